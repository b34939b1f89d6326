//! What can be dragged along the timeline: the ends of the loop, and the marker at which the preset comes on.

use egui::{CursorIcon, Painter, Rect, Response, Role, Sense, Shape, Stroke, Ui, pos2};

use super::view::Scale;
use super::{loop_end, snapped};
use crate::expr::number;
use crate::sim::clock;
use crate::ui::context::Cx;
use crate::ui::widgets::Described;
use crate::ui::{Command, theme};
use crate::workspace::Action;

pub(super) fn show(ui: &Ui, painter: &Painter, cx: &mut Cx<'_>, ruler: Rect, body: Rect, scale: Scale) {
    let (transport, height) = (&cx.workspace.playback.transport, ruler.union(body).y_range());
    if let Some(range) = transport.loop_range() {
        let ends = [*range.start(), *range.end()];
        for (index, name) in ["Loop start", "Loop end"].into_iter().enumerate() {
            let x = scale.x_of(ends[index]);
            painter.vline(x, height, Stroke::new(2.0, theme::ACCENT));
            let end = grip(ui, painter, Rect::from_x_y_ranges(x - 2.0..=x + 2.0, height), name);
            if let Some(pointer) = end.interact_pointer_pos().filter(|_| end.drag_delta().x != 0.0) {
                let (moved, other) = (snapped(ui, cx, scale, pointer.x), ends[1 - index]);
                let moved = if index == 0 { moved.min(other - 1) } else { loop_end(cx, moved).max(other + 1) };
                cx.act(Action::SetLoop([moved, other]));
            }
        }
    }
    // With no lanes there is little room, so it shows only once it has been moved.
    if body.height() > 0.0 || transport.rows_before() > 0 {
        marker(ui, painter, cx, ruler, height.max, scale);
    }
}

fn marker(ui: &Ui, painter: &Painter, cx: &mut Cx<'_>, ruler: Rect, bottom: f32, scale: Scale) {
    let rows_before = cx.workspace.playback.transport.rows_before();
    let (x, top) = (scale.x_of(rows_before + 1), ruler.top() + 12.0);
    painter.vline(x, top..=bottom, Stroke::new(1.0, theme::MARKER));
    let flag = vec![pos2(x, top), pos2(x + 10.0, top + 6.0), pos2(x, top + 12.0)];
    painter.add(Shape::convex_polygon(flag, theme::MARKER, Stroke::NONE));
    let response = grip(ui, painter, Rect::from_x_y_ranges(x - 3.0..=x + 10.0, top..=top + 12.0), "Preset comes on");
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.drag_delta().x != 0.0) {
        cx.act(Action::ComeOnAt(snapped(ui, cx, scale, pointer.x)));
    }
    response.on_hover_text(format!(
        "The preset comes on at {}. Drag this, or press {} to bring it to the playhead.",
        number::show_time(clock::seconds(rows_before), 2),
        Command::ComeOnHere.shortcut(ui.ctx())
    ));
}

fn grip(ui: &Ui, painter: &Painter, rect: Rect, name: &str) -> Response {
    ui.interact(rect.intersect(painter.clip_rect()), ui.make_persistent_id(name), Sense::DRAG)
        .described(Role::Splitter, name)
        .on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal)
}
