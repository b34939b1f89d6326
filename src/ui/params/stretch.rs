//! The bracket over the palette that shows the stretch that the marks use. Its middle and its ends can be dragged.

use egui::{CursorIcon, Rect, Role, Sense, Shape, Stroke, Ui, pos2, vec2};

use crate::expr::number;
use crate::preset::Edit;
use crate::preset::Param::{Hue, HueCenter, HueSpread};
use crate::ui::context::{CurrentFrame, Cx};
use crate::ui::theme;
use crate::ui::widgets::{self, Described, Explained};
use crate::workspace::{Action, Change, Side};

const HEIGHT: f32 = 16.0;

/// At the press: the bases of the centre and the spread, and the spread's value.
#[derive(Clone, Copy, Default)]
struct Start([f32; 3]);

/// The stretch wraps, so it may come in two parts. `behind` is the background's, which is only labelled.
pub fn show(ui: &Ui, cx: &mut Cx<'_>, now: &CurrentFrame, bar: Rect, behind: Option<[f32; 2]>) {
    if let Some([from, to]) = behind {
        let place = pos2(egui::lerp(bar.x_range(), from.midpoint(to)), bar.center().y);
        widgets::chip(&ui.painter_at(bar), place, egui::Align2::CENTER_CENTER, "bg", theme::TEXT);
    }
    let (middle, width) = (now.values[HueCenter] + now.values[Hue], now.values[HueSpread].abs().min(1.0));
    let start = (middle - width / 2.0 + 1e-4).rem_euclid(1.0) - 1e-4;
    if !(start + width).is_finite() {
        return;
    }
    let (x_of, y) = (|t: f32| egui::lerp(bar.x_range(), t), bar.top() - 4.0);
    let wraps = start + width > 1.001;
    let end = if wraps { start + width - 1.0 } else { start + width };
    let strip = bar.with_min_y(bar.top() - HEIGHT).with_max_y(bar.top());
    let grip = |at: f32| Rect::from_center_size(pos2(x_of(at), strip.center().y), vec2(11.0, HEIGHT));
    // How far each moves the centre and the spread, as it goes to the right.
    let handles = [
        ("Marks' stretch", strip, [1.0, 0.0], CursorIcon::Grab),
        ("Start of the marks' stretch", grip(start), [0.5, -1.0], CursorIcon::ResizeHorizontal),
        ("End of the marks' stretch", grip(end), [0.5, 1.0], CursorIcon::ResizeHorizontal),
    ];
    let mut is_lit = false;
    for (name, rect, gains, cursor) in handles {
        let response = ui.interact(rect, ui.make_persistent_id(name), Sense::DRAG).described(Role::Button, name);
        is_lit |= response.hovered() || response.dragged();
        let [centre, spread] = [HueCenter, HueSpread].map(|param| now.address(param));
        if response.drag_started() {
            let start = Start([now.preset().base(centre), now.preset().base(spread), width]);
            ui.data_mut(|data| data.insert_temp(response.id, start));
        }
        if let Some(travel) = response.total_drag_delta().filter(|travel| response.dragged() && travel.x != 0.0) {
            let Start([centre_was, spread_was, width_was]) =
                ui.data(|data| data.get_temp(response.id)).unwrap_or_default();
            let moved = number::round(travel.x / bar.width(), 2);
            let widening = (gains[1] * moved).clamp(-width_was, 1.0 - width_was);
            let shift = if gains[1] == 0.0 { moved } else { gains[0] * gains[1] * widening };
            let mut edits = vec![Edit::Base(centre, number::round(centre_was + shift, 3))];
            edits.extend((widening != 0.0).then(|| Edit::Base(spread, number::round(spread_was + widening, 3))));
            cx.act(Action::Adjust(Change::Edit {
                side: Side::A,
                edits,
                label: Some("Marks' stretch of the palette".to_owned()),
            }));
        }
        response
            .on_hover_and_drag_cursor(cursor)
            .explained("The marks take their colours from this stretch. Drag it, or either end.");
    }

    let color = if is_lit { theme::ACCENT } else { theme::TEXT };
    let parts = if wraps { vec![[start, 1.0], [0.0, end]] } else { vec![[start, end]] };
    for [from, to] in parts {
        ui.painter().add(Shape::line(vec![pos2(x_of(from), y), pos2(x_of(to), y)], Stroke::new(1.5, color)));
    }
    for at in [start, end] {
        ui.painter().rect_filled(Rect::from_center_size(pos2(x_of(at), y - 1.0), vec2(4.0, 10.0)), 1, color);
    }
    let caption = if wraps { "marks use this, wrapping round" } else { "marks use this" };
    let galley = ui.painter().layout_no_wrap(caption.to_owned(), theme::TINY, theme::TEXT_DIM);
    let left = (x_of(start) + 6.0).min(bar.right() - galley.size().x - 6.0);
    ui.painter().galley(pos2(left, y - 1.0 - galley.size().y), galley, theme::TEXT_DIM);
}
