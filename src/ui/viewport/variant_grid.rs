//! Variants of the document as tiles that all play on the one clock.

use std::sync::Arc;

use egui::{Align2, Rect, Role, Sense, Ui, vec2};

use crate::preset::{ParsedPreset, Preset, Variant};
use crate::render::{Detail, Effort, Quality};
use crate::ui::context::Cx;
use crate::ui::scene_view::{SceneView, Screen};
use crate::ui::theme;
use crate::ui::widgets::Described;
use crate::workspace::Action;

const GAP: f32 = 8.0;
const LABEL_HEIGHT: f32 = 22.0;

#[derive(Default)]
pub struct VariantGrid {
    made_from: Option<(Vec<Variant>, Arc<ParsedPreset>)>,
    tiles: Vec<Tile>,
    views: Vec<SceneView>,
    /// Of a picture that is not finished yet, if there is one.
    pub quality: Option<Quality>,
}

struct Tile {
    variant: Variant,
    preset: Arc<Preset>,
}

impl VariantGrid {
    /// Fills the room, and returns the variant that was clicked. Those that cannot be applied are left out.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx<'_>,
        screen: Option<&Screen>,
        variants: Vec<Variant>,
        is_present: impl Fn(&Preset) -> bool,
    ) -> Option<Variant> {
        let (playback, source) = (&cx.workspace.playback, (variants, Arc::clone(&cx.document().a().parsed)));
        if self.made_from.as_ref() != Some(&source) {
            let tile = |variant: &Variant| {
                Some(Tile { preset: variant.applied_to(&source.1).ok()?.preset?, variant: variant.clone() })
            };
            self.tiles = source.0.iter().filter_map(tile).collect();
            self.made_from = Some(source);
        }
        self.views.truncate(self.tiles.len());
        let frames =
            frames(ui.available_rect_before_wrap().shrink(GAP), self.tiles.len(), playback.display.size.aspect());
        let effort = Effort { share: 1.0 / frames.len() as f32, refine: !playback.transport.is_playing() };
        let mut clicked = None;
        for (index, (tile, frame)) in self.tiles.iter().zip(frames).enumerate() {
            let scene = playback.scene(Arc::clone(&tile.preset));
            match self.views.get_mut(index) {
                Some(view) => view.set_scene(screen, scene, Detail::Tile),
                None => self.views.push(SceneView::new(screen, scene, Detail::Tile)),
            }
            if let Err(crash) = self.views[index].prepare(
                playback.playhead().frame,
                cx.document().monitor,
                effort.share,
                &cx.workspace.jobs,
            ) {
                cx.act(Action::Complain(crash.to_string()));
            }
            let quality = self.views[index].paint(ui.painter(), frame, playback.playhead(), effort);
            self.quality = self.quality.or(quality.filter(|quality| *quality != Quality::Exact));
            if button(ui, index, frame, &tile.variant.label, is_present(&tile.preset)) {
                clicked = Some(tile.variant.clone());
            }
        }
        clicked
    }
}

/// In as many columns as make the pictures largest.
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
        Rect::from_min_size(corner + pitch * vec2((index % columns) as f32, (index / columns) as f32), picture)
    };
    (0..count).map(frame).collect()
}

/// The border and the label of a tile. Returns whether it was clicked.
fn button(ui: &Ui, index: usize, frame: Rect, label: &str, is_present: bool) -> bool {
    let response = ui
        .interact(frame, ui.make_persistent_id(("variant", index)), Sense::click())
        .on_hover_cursor(egui::CursorIcon::PointingHand)
        .described(Role::Button, format!("Take {label}"));
    let (text, stroke, color) = match (response.hovered() || response.has_focus(), is_present) {
        (true, _) => (format!("Take {label}"), (2.0, theme::ACCENT), theme::ACCENT),
        (false, true) => (format!("{label}  (as it is)"), (1.0, theme::RULE), theme::TEXT),
        (false, false) => (label.to_owned(), (1.0, theme::RULE), theme::TEXT),
    };
    ui.painter().rect_stroke(frame, 0, stroke, egui::StrokeKind::Outside);
    ui.painter().text(frame.center_bottom() + vec2(0.0, 5.0), Align2::CENTER_TOP, text, theme::BODY, color);
    response.clicked()
}
