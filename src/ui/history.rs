//! The named steps, any of which can be jumped to.

use egui::{Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::context::Cx;
use super::{Command, theme, widgets};

/// `known_head` is where the history stood when it was last shown, so that a new step is scrolled to.
pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, known_head: &mut usize) {
    let document = cx.document();
    ui.horizontal(|ui| {
        ui.label(widgets::title("History"));
        widgets::from_right(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            cx.icon_button(ui, Command::Redo, Icon::Redo2);
            cx.icon_button(ui, Command::Undo, Icon::Undo2);
        });
    });
    ui.spacing_mut().item_spacing.y = 0.0;
    let (head, count) = (document.head(), document.step_count());
    let mut area = egui::ScrollArea::vertical().auto_shrink(false);
    if std::mem::replace(known_head, head) != head {
        area = area
            .vertical_scroll_offset(((count - head) as f32 * theme::ROW_HEIGHT - ui.available_height() / 2.0).max(0.0));
    }
    // The latest is at the top.
    area.show_rows(ui, theme::ROW_HEIGHT, count + 1, |ui, rows| {
        for applied in rows.map(|row| count - row) {
            let label = applied.checked_sub(1).and_then(|step| document.step_label(step)).unwrap_or("Opened");
            let (rect, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW_HEIGHT), Sense::click());
            response.widget_info(|| WidgetInfo::selected(Role::Button, true, applied == head, label));
            widgets::highlight(ui, &response, applied == head);
            widgets::paint_line(
                ui,
                rect.shrink2(vec2(6.0, 0.0)),
                label,
                theme::BODY,
                if applied > head { theme::TEXT_FAINT } else { theme::TEXT },
            );
            if response.on_hover_text(label).clicked() {
                cx.act(move |workspace| workspace.document_mut().go_to(applied));
            }
        }
    });
}
