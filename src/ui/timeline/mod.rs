//! The timeline: a ruler, the loop and the marker, over the song's waveform and lanes of levels and params.

mod columns;
mod handles;
mod lanes;
mod ruler;
mod view;

use egui::{PointerButton, Rect, Response, Sense, Stroke, Ui, Vec2, WidgetInfo};

use self::lanes::Lanes;
use self::view::{Scale, View};
use super::context::Cx;
use super::theme;
use crate::expr::Variable;
use crate::workspace::Action;

pub use columns::LEVELS;

const RULER_HEIGHT: f32 = 18.0;
/// For the names of the lanes.
const GUTTER: f32 = 62.0;
/// In points. A loop's end or the marker that is let go this near a hit lands on it.
const SNAP: f32 = 4.0;

#[derive(Default)]
pub struct Timeline {
    pub view: View,
    pub lanes: Lanes,
    /// The frame on which the drag of a new loop began.
    loop_anchor: Option<u32>,
}

impl Timeline {
    /// Whether it needs a panel of its own, and not just a place among the controls.
    pub fn is_tall(&self, cx: &Cx<'_>) -> bool {
        cx.workspace.listener.input().is_some() || !self.lanes.shown(cx).is_empty()
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, size: Vec2) {
        let (playback, is_tall) = (&cx.workspace.playback, self.is_tall(cx));
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        let frame = playback.transport.playhead().frame;
        response.widget_info(|| WidgetInfo::slider(true, frame.into(), "Timeline"));
        let track = rect.with_min_x(rect.left() + if is_tall { GUTTER } else { 5.0 }).with_max_x(rect.right() - 5.0);
        let (ruler, body) =
            track.split_top_bottom_at_y(if is_tall { rect.top() + RULER_HEIGHT } else { rect.bottom() });

        self.view.follow(playback, response.is_pointer_button_down_on());
        self.view.take_input(ui, &response, track);
        let (scale, painter) = (self.view.scale(track), ui.painter_at(track.expand2(egui::vec2(5.0, 0.0))));
        ui.painter().rect_filled(rect, theme::RADIUS, theme::SUNKEN);
        if let Some(range) = playback.transport.loop_range() {
            let looped = Rect::from_x_y_ranges(scale.x_of(*range.start())..=scale.x_of(*range.end()), rect.y_range());
            painter.rect_filled(looped, 0, theme::SELECTED.gamma_multiply(0.55));
            painter.rect_filled(looped.intersect(ruler), 0, theme::SELECTED);
        }
        ruler::paint(&painter, ruler, scale, playback.drive().song().is_some());
        self.lanes.paint(ui, cx, if is_tall { body } else { ruler }, scale);
        let before = rect.with_max_x(scale.x_of(playback.transport.rows_before() + 1)).with_min_x(track.left());
        painter.rect_filled(before.with_min_y(body.top()), 0, theme::SUNKEN.gamma_multiply(0.55));
        ruler::moments(&painter, ruler, scale, cx);
        handles::show(ui, &painter, cx, ruler, body, scale);
        painter.vline(scale.x_of(frame), rect.y_range(), Stroke::new(if is_tall { 1.5 } else { 2.0 }, theme::TEXT));
        self.view.scroll_bar(ui, track);

        self.point(ui, cx, &response, ruler, scale);
        let help = match is_tall {
            true => {
                "Click to go there, or drag the ruler to scrub. Drag under it to choose a loop. Scroll to zoom, and with Shift to pan."
            }
            false => {
                "Drag to scrub. Shift-drag to choose a loop. Scroll to zoom. The ticks are the drive's hits, and any in gold are bursts."
            }
        };
        response.on_hover_text_at_pointer(help);
    }

    fn point(&mut self, ui: &Ui, cx: &mut Cx<'_>, response: &Response, ruler: Rect, scale: Scale) {
        let Some(pointer) = response.interact_pointer_pos() else { return self.loop_anchor = None };
        let (origin, is_primary, has_shift) =
            ui.input(|input| (input.pointer.press_origin(), input.pointer.primary_down(), input.modifiers.shift));
        let transport = &cx.workspace.playback.transport;
        if let Some(origin) = origin.filter(|_| is_primary) {
            if !has_shift && origin.y <= ruler.bottom() && self.loop_anchor.is_none() {
                cx.act(Action::Seek(scale.frame_at(pointer.x)));
            } else if response.dragged() && (self.loop_anchor.is_some() || (pointer.x - origin.x).abs() > 2.0 * SNAP) {
                let anchor = *self.loop_anchor.get_or_insert_with(|| snapped(ui, cx, scale, origin.x));
                let other = snapped(ui, cx, scale, pointer.x);
                cx.act(Action::SetLoop([anchor.min(other), loop_end(cx, anchor.max(other))]));
            }
        } else if response.clicked_by(PointerButton::Primary) && !has_shift {
            cx.act(Action::Seek(scale.frame_at(pointer.x)));
        } else if let Some(range) = self.loop_anchor.take().and(transport.loop_range())
            && !range.contains(&transport.playhead().frame)
        {
            cx.act(Action::Seek(*range.start()));
        }
    }
}

/// The frame at `x`, or in a song that of a hit close by, unless Alt is held.
fn snapped(ui: &Ui, cx: &Cx<'_>, scale: Scale, x: f32) -> u32 {
    let (drive, frame) = (cx.workspace.playback.drive(), scale.frame_at(x));
    let is_at_an_end = frame == 1 || frame >= cx.workspace.playback.transport.last_frame();
    if drive.song().is_none() || is_at_an_end || ui.input(|input| input.modifiers.alt) {
        return frame;
    }
    let near = scale.frame_at(x - SNAP)..=scale.frame_at(x + SNAP);
    near.filter(|row| drive.inputs_of_row(*row)[Variable::Beat] > 0.5)
        .min_by_key(|row| row.abs_diff(frame))
        .unwrap_or(frame)
}

/// A loop stops just short of a hit at its end, since its first is heard next.
fn loop_end(cx: &Cx<'_>, frame: u32) -> u32 {
    frame - u32::from(frame > 1 && cx.workspace.playback.drive().inputs_of_row(frame)[Variable::Beat] > 0.5)
}
