//! Which part of the timeline is in sight, and where each frame is on screen.

use egui::{PointerButton, Rangef, Rect, Response, Role, Sense, Ui};

use crate::sim::{Drive, clock};
use crate::ui::theme;
use crate::ui::widgets::{self, Described};
use crate::workspace::Playback;

const FEWEST_FRAMES: f64 = 20.0;
/// A recording is followed through a window this long.
const LIVE_FRAMES: f64 = 20.0 * clock::FRAMES_PER_SECOND as f64;
/// The share of the view that is left behind the playhead when it turns a page.
const LEAD_IN: f64 = 0.05;

/// Places are in frames, and frame k is at k.
#[derive(Default)]
pub struct View {
    /// The first place and the width. None is everything.
    zoomed: Option<(f64, f64)>,
    /// The end of everything.
    end: f64,
    last_frame: u32,
    playhead: u32,
    /// A new song is shown whole.
    drive: Drive,
    was_live: bool,
}

/// From frames to the screen.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Scale {
    pub start: f64,
    pub frames: f64,
    pub x: Rangef,
    pub last_frame: u32,
}

impl Scale {
    pub fn x_of(self, frame: impl Into<f64>) -> f32 {
        self.x.min + ((frame.into() - self.start) / self.frames) as f32 * self.x.span()
    }

    pub fn place_at(self, x: f32) -> f64 {
        self.start + f64::from((x - self.x.min) / self.x.span()) * self.frames
    }

    pub fn frame_at(self, x: f32) -> u32 {
        (self.place_at(x).round() as u32).clamp(1, self.last_frame)
    }

    pub fn points_per_frame(self) -> f32 {
        self.x.span() / self.frames as f32
    }
}

impl View {
    fn window(&self) -> (f64, f64) {
        self.zoomed.unwrap_or((0.0, self.end))
    }

    pub(super) fn scale(&self, track: Rect) -> Scale {
        let (start, frames) = self.window();
        Scale { start, frames, x: track.x_range(), last_frame: self.last_frame }
    }

    pub fn show_all(&mut self) {
        self.zoomed = None;
    }

    fn show(&mut self, start: f64, frames: f64) {
        self.zoomed = (frames < self.end).then(|| (start.clamp(0.0, self.end - frames), frames));
    }

    /// `place` stays where it is on screen, or comes to the middle if it is out of sight.
    pub fn zoom(&mut self, factor: f64, place: f64) {
        let (start, frames) = self.window();
        let share = Some((place - start) / frames).filter(|share| (0.0..=1.0).contains(share)).unwrap_or(0.5);
        let frames = (frames / factor).max(FEWEST_FRAMES);
        self.show(place - share * frames, frames);
    }

    /// Keeps up with the timeline's length, and with a playhead that plays or jumps out of sight.
    pub(super) fn follow(&mut self, playback: &Playback, is_held: bool) {
        let (transport, frame) = (&playback.transport, playback.transport.playhead().frame);
        let is_same_song = playback.drive().continues(&self.drive.starting_after(transport.rows_before()), 0);
        let is_another = !is_same_song && (playback.drive().song().is_some() || self.drive.song().is_some());
        let was_live = std::mem::replace(&mut self.was_live, transport.is_live());
        (self.drive, self.last_frame) = (playback.drive().clone(), transport.last_frame());
        let expected =
            playback.loading().filter(|_| transport.is_growing()).map_or(0, |loading| loading.progress().total());
        self.end = f64::from(self.last_frame).max(expected as f64).max(if transport.is_live() {
            LIVE_FRAMES + 1.0
        } else {
            1.0
        });
        if is_another || was_live && !transport.is_live() {
            self.zoomed = transport.is_live().then_some((0.0, LIVE_FRAMES));
        }
        let (before, now) = (f64::from(std::mem::replace(&mut self.playhead, frame)), f64::from(frame));
        let Some((start, frames)) = self.zoomed else { return };
        let is_in_sight = |place: f64| (start..=start + frames).contains(&place);
        // A view that was moved away from the playhead is left there until that jumps.
        let has_jumped =
            !(0.0..=f64::from(clock::FRAMES_PER_SECOND)).contains(&(now - before)) || !transport.is_playing();
        let has_left = now != before && !is_in_sight(now) && (is_in_sight(before) || has_jumped) && !is_held;
        let start = match transport.is_playing() {
            true if transport.is_live() => now - frames,
            true if has_left => now - frames * LEAD_IN,
            false if has_left => now - frames / 2.0,
            _ => start,
        };
        self.show(start, frames);
    }

    pub(super) fn take_input(&mut self, ui: &Ui, response: &Response, track: Rect) {
        let dragged =
            [PointerButton::Middle, PointerButton::Secondary].into_iter().any(|button| response.dragged_by(button));
        let mut travel = if dragged { response.drag_delta().x } else { 0.0 };
        if let Some(pointer) = ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(response.rect)) {
            let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
            let factor = f64::from(pinch * (scroll.y / 200.0).exp());
            if factor != 1.0 {
                self.zoom(factor, self.scale(track).place_at(track.x_range().clamp(pointer.x)));
            }
            travel += scroll.x;
        }
        let (start, frames) = self.window();
        self.show(start - f64::from(travel / track.width()) * frames, frames);
    }

    pub(super) fn scroll_bar(&mut self, ui: &Ui, track: Rect) {
        let Some((start, frames)) = self.zoomed else { return };
        let width = ((frames / self.end) as f32 * track.width()).max(24.0);
        let points_per_frame = f64::from(track.width() - width) / (self.end - frames);
        let left = track.left() + (start * points_per_frame) as f32;
        let thumb = Rect::from_x_y_ranges(left..=left + width, track.bottom() - 7.0..=track.bottom() - 3.0);
        let response = ui
            .interact(thumb.expand(2.0), ui.make_persistent_id("timeline scroll bar"), Sense::DRAG)
            .described(Role::ScrollBar, "Timeline scroll bar");
        let is_lit = response.hovered() || response.dragged();
        ui.painter().rect_filled(thumb, 2, if is_lit { theme::TEXT } else { theme::TEXT_FAINT });
        if response.dragged() && points_per_frame > 0.0 {
            self.show(start + f64::from(widgets::drag_travel(&response).x) / points_per_frame, frames);
        }
    }
}
