//! The live count, the state of the file, the latest notice and any export's progress.

use std::time::Duration;

use egui::Ui;

use super::context::Cx;
use super::{theme, widgets};
use crate::files;
use crate::workspace::ExportJob;

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    ui.horizontal(|ui| {
        let (document, display) = (cx.document(), cx.workspace.display);
        let counts: Vec<String> = cx.sides().map(|(_, now)| now.live_count.to_string()).collect();
        let live = if counts.is_empty() { "0".to_owned() } else { counts.join(" and ") };
        let state = match (&document.path, document.is_dirty()) {
            (_, true) => "unsaved changes",
            (Some(_), false) => "saved",
            (None, false) => "not saved to a file",
        };
        // The count changes on every frame, and must not push the rest about.
        let (_, rect) = ui.allocate_space(egui::vec2(340.0, theme::ROW_HEIGHT));
        widgets::paint_line(
            ui,
            rect,
            format!("{state}  ·  {}  ·  {live} live of {}", display.size, display.tier.pool()),
            theme::SMALL,
            theme::TEXT_DIM,
        );
        widgets::from_right(ui, |ui| {
            if let Some(job) = &cx.workspace.export {
                progress(ui, job);
            }
            if let Some(notice) = &cx.workspace.notice {
                widgets::caption(ui, &notice.text, if notice.is_problem { theme::WARNING } else { theme::TEXT });
            }
        });
    });
}

fn progress(ui: &mut Ui, job: &ExportJob) {
    if ui.small_button("Cancel export").on_hover_text("Stop, and leave no file").clicked() {
        job.cancel();
    }
    let (done, total) = (job.frames_done(), job.export.frame_count());
    ui.add(
        egui::ProgressBar::new(done as f32 / total as f32).desired_width(160.0).desired_height(8.0).fill(theme::ACCENT),
    );
    widgets::caption(ui, format!("Exporting {}: {done} of {total}", files::name_of(&job.export.path)), theme::TEXT);
    ui.ctx().request_repaint_after(Duration::from_millis(250));
}
