//! The named steps, any of which can be jumped to.

use egui::{Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::context::Cx;
use super::{Command, theme, widgets};
use crate::workspace::Action;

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
    let mut area = egui::ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false);
    if std::mem::replace(known_head, head) != head {
        area = area
            .vertical_scroll_offset(((count - head) as f32 * theme::ROW_HEIGHT - ui.available_height() / 2.0).max(0.0));
    }
    // The latest is at the top.
    area.show_rows(ui, theme::ROW_HEIGHT, count + 1, |ui, rows| {
        for applied in rows.map(|row| count - row) {
            let label = applied
                .checked_sub(1)
                .and_then(|step| document.step_label(step))
                .unwrap_or(if document.is_history_full() { "The oldest step kept" } else { "Opened" });
            let (rect, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW_HEIGHT), Sense::click());
            response.widget_info(|| WidgetInfo::selected(Role::Button, true, applied == head, label));
            widgets::highlight(ui, &response, applied == head);
            let mut line = rect.shrink2(vec2(6.0, 0.0));
            if document.saved_head() == Some(applied) {
                let mark = ui.painter().text(
                    line.right_center(),
                    egui::Align2::RIGHT_CENTER,
                    "saved",
                    theme::SMALL,
                    theme::TEXT_DIM,
                );
                line.max.x = mark.left() - 4.0;
            }
            widgets::paint_line(
                ui,
                line,
                label,
                theme::BODY,
                if applied > head { theme::TEXT_FAINT } else { theme::TEXT },
            );
            if response.on_hover_text(label).clicked() {
                cx.act(Action::GoToStep(applied));
            }
        }
    });
}
