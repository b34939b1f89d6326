//! Presets as tiles that all play on the one clock, and the heading above them.

use std::sync::Arc;

use egui::{Align2, Rect, Role, Sense, Ui, vec2};

use crate::preset::Preset;
use crate::render::{Detail, Effort, Quality, Refine};
use crate::ui::context::Cx;
use crate::ui::scene_view::SceneView;
use crate::ui::screen::Screen;
use crate::ui::theme;
use crate::ui::widgets::{self, Described};

const GAP: f32 = 8.0;
const LABEL_HEIGHT: f32 = 22.0;

pub struct Tile {
    pub label: String,
    pub preset: Arc<Preset>,
    /// It is the document as it stands.
    pub is_present: bool,
}

#[derive(Default)]
pub struct Tiles {
    views: Vec<SceneView>,
    /// The labels and the presets that were last shown.
    pub shown: Vec<(String, Arc<Preset>)>,
    /// Of a picture that is not finished yet, if there is one.
    quality: Option<Quality>,
    /// A field, a menu or a dialog was open on the last frame, and Esc is meant for that.
    is_escape_taken: bool,
}

impl Tiles {
    /// `controls`, and a button with this label and help. Returns whether that, or Esc, was pressed.
    pub fn header(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx<'_>,
        [close, help]: [&str; 2],
        controls: impl FnOnce(&mut Ui, &mut Cx<'_>),
    ) -> bool {
        let is_escaped = !self.is_escape_taken
            && ui.input(|input| input.key_pressed(egui::Key::Escape) && !input.pointer.any_down());
        self.is_escape_taken = ui.ctx().text_edit_focused()
            || ui.ctx().any_popup_open()
            || ui.memory(|memory| memory.top_modal_layer().is_some());
        let quality = self.quality.take();
        let row = |ui: &mut Ui| {
            ui.set_height(24.0);
            widgets::from_right(ui, |ui| {
                let close = ui.button(close).on_hover_text(format!("{help} (Esc)"));
                super::header::draft_badge(ui, cx, quality);
                widgets::from_left(ui, |ui| controls(ui, cx));
                close.clicked()
            })
        };
        super::strip(egui::Panel::top("tiles header")).show(ui, |ui| ui.horizontal(row).inner).inner || is_escaped
    }

    /// Fills the room, and returns the place of the one that was clicked. `verb` says what that does.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx<'_>,
        screen: Option<&Screen>,
        verb: &str,
        tiles: &[Tile],
    ) -> Option<usize> {
        let playback = &cx.workspace.playback;
        self.views.truncate(tiles.len());
        self.shown = tiles.iter().map(|tile| (tile.label.clone(), Arc::clone(&tile.preset))).collect();
        let frames = frames(ui.available_rect_before_wrap().shrink(GAP), tiles.len(), playback.display.size.aspect());
        let share = 1.0 / frames.len() as f32;
        let mut refine = if playback.transport.is_playing() { Refine::No } else { Refine::Yes };
        let mut clicked = None;
        for (index, (tile, frame)) in tiles.iter().zip(frames).enumerate() {
            let scene = playback.scene(Arc::clone(&tile.preset));
            match self.views.get_mut(index) {
                Some(view) => view.set_scene(screen, scene, Detail::Tile),
                None => self.views.push(SceneView::new(screen, scene, Detail::Tile)),
            }
            let view = &mut self.views[index];
            cx.prepare(view, cx.document().monitor, share);
            // They are refined one at a time, since that takes most of their memory.
            let has_turn = refine == Refine::Yes && view.shows(playback.playhead());
            let effort = Effort { share: if has_turn { 1.0 } else { share }, refine };
            let quality = view.paint(ui.painter(), frame, playback.playhead(), effort);
            if quality != Some(Quality::Exact) {
                refine = refine.min(Refine::IfNear);
            }
            self.quality = self.quality.or(quality.filter(|quality| *quality != Quality::Exact));
            clicked = clicked.or(button(ui, index, frame, verb, tile).then_some(index));
        }
        clicked
    }
}

/// In as many columns as make the pictures largest. A short last row is centred.
fn frames(room: Rect, count: usize, aspect: f32) -> Vec<Rect> {
    let cells = |columns: usize| vec2(columns as f32, count.div_ceil(columns) as f32);
    let picture_width = |columns: usize| {
        let cell = (room.size() + vec2(GAP, GAP)) / cells(columns);
        (cell.x - GAP).min((cell.y - GAP - LABEL_HEIGHT) * aspect).max(8.0).floor()
    };
    let columns = (1..=count).max_by_key(|columns| picture_width(*columns) as u32).unwrap_or(1);
    let picture = vec2(picture_width(columns), (picture_width(columns) / aspect).round());
    let pitch = picture + vec2(GAP, GAP + LABEL_HEIGHT);
    let corner = (room.center() - (pitch * cells(columns) - vec2(GAP, GAP)) / 2.0).round();
    let frame = |index: usize| {
        let (row, column) = (index / columns, index % columns);
        let missing = ((row + 1) * columns).saturating_sub(count);
        Rect::from_min_size((corner + pitch * vec2(column as f32 + missing as f32 / 2.0, row as f32)).round(), picture)
    };
    (0..count).map(frame).collect()
}

/// The border and the label of a tile. Returns whether it was clicked.
fn button(ui: &Ui, index: usize, frame: Rect, verb: &str, Tile { label, is_present, .. }: &Tile) -> bool {
    let response = ui
        .interact(frame, ui.make_persistent_id(("tile", index)), Sense::click())
        .on_hover_cursor(egui::CursorIcon::PointingHand)
        .described(Role::Button, format!("{verb} {label}"));
    let (stroke, color) = match (response.hovered() || response.has_focus(), is_present) {
        (true, _) => ((2.0, theme::ACCENT), theme::ACCENT),
        (false, true) => ((1.0, theme::TEXT_DIM), theme::TEXT),
        (false, false) => ((1.0, theme::RULE), theme::TEXT),
    };
    ui.painter().rect_stroke(frame, 0, stroke, egui::StrokeKind::Outside);
    let text = if *is_present { format!("{label}  (as it is)") } else { label.clone() };
    let galley = widgets::one_line(ui, text, theme::BODY, color, frame.width() + GAP);
    let place = Align2::CENTER_TOP.anchor_size(frame.center_bottom() + vec2(0.0, 5.0), galley.size());
    ui.painter().galley(place.min, galley, color);
    response.clicked()
}
