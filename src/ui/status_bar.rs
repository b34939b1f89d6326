//! The live count, the state of the file, the latest notice and the progress of long jobs.

use std::time::Duration;

use egui::Ui;

use super::context::Cx;
use super::{theme, widgets};
use crate::expr::number;
use crate::files;
use crate::jobs::Progress;
use crate::workspace::Action;

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    ui.horizontal(|ui| {
        let (document, display) = (cx.document(), cx.workspace.playback.display);
        let counts: Vec<String> = cx.sides().map(|(_, now)| now.live_count.to_string()).collect();
        let live = if counts.is_empty() { "0".to_owned() } else { counts.join(" and ") };
        let state = match (document.path(), document.is_dirty()) {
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
            if let Some(running) = cx.workspace.exporter.running() {
                let (name, done) = (files::name_of(&running.export.path), running.progress().done());
                let left = running
                    .time_left()
                    .map(|left| format!(", {} left", number::show_time(left.as_secs_f64().ceil(), 0)));
                let text =
                    format!("Exporting {name}: {done} of {}{}", running.export.frame_count(), left.unwrap_or_default());
                if job(ui, text, running.progress(), ["Cancel export", "Stop, and leave no file"]) {
                    cx.act(Action::CancelExport);
                }
            }
            if let Some(loading) = cx.workspace.playback.loading() {
                let text = format!("Loading {}", loading.path().map_or_default(files::name_of));
                if job(ui, text, loading.progress(), ["Cancel loading", "Go back to what was playing before"]) {
                    cx.act(Action::CancelLoadingDrive);
                }
            }
            if cx.workspace.exporter.is_copying() {
                widgets::caption(ui, "Drawing the picture for the clipboard…", theme::TEXT);
            }
            if let Some(progress) = cx.workspace.listener.saving() {
                bar(ui, "Saving the recording".to_owned(), progress);
            }
            if let Some(notice) = &cx.workspace.prompts.notice {
                widgets::caption(ui, &notice.text, if notice.is_problem { theme::WARNING } else { theme::TEXT });
            }
        });
    });
}

/// Returns whether it is to be cancelled.
fn job(ui: &mut Ui, text: String, progress: &Progress, [cancel, help]: [&str; 2]) -> bool {
    let is_cancelled = ui.small_button(cancel).on_hover_text(help).clicked();
    bar(ui, text, progress);
    is_cancelled
}

fn bar(ui: &mut Ui, text: String, progress: &Progress) {
    ui.add(egui::ProgressBar::new(progress.share()).desired_width(160.0).desired_height(8.0).fill(theme::ACCENT));
    widgets::caption(ui, text, theme::TEXT);
    ui.ctx().request_repaint_after(Duration::from_millis(250));
}
