//! One param at several values, all playing. Clicking one takes it.

use std::sync::Arc;

use egui::{Align2, Rect, Role, Sense, Ui, vec2};

use crate::preset::{Edit, ParsedPreset, Preset};
use crate::render::{Effort, Quality};
use crate::sim::Scene;
use crate::ui::context::Cx;
use crate::ui::number_field::NumberField;
use crate::ui::scene_view::{SceneView, Screen};
use crate::ui::widgets::Described;
use crate::ui::{theme, widgets};
use crate::workspace::{Side, Sweep};

const GAP: f32 = 8.0;
const LABEL_HEIGHT: f32 = 22.0;

pub struct SweepStrip {
    sweep: Sweep,
    /// What the variants were made from.
    made_from: Option<(Sweep, Arc<ParsedPreset>)>,
    variants: Vec<(f32, Arc<Preset>)>,
    scene_views: Vec<SceneView>,
    /// Of a picture that is not exact yet, if there is one.
    quality: Option<Quality>,
    /// A field, a menu or a dialog was open on the last frame, and Esc is meant for that.
    is_escape_taken: bool,
}

impl SweepStrip {
    pub fn new(sweep: Sweep) -> Self {
        Self {
            sweep,
            made_from: None,
            variants: Vec::new(),
            scene_views: Vec::new(),
            quality: None,
            is_escape_taken: false,
        }
    }

    /// Returns whether the sweep is still wanted, as does [`Self::show`].
    pub fn header(&mut self, ui: &mut Ui, cx: &Cx<'_>) -> bool {
        let is_escaped = !self.is_escape_taken
            && ui.input(|input| input.key_pressed(egui::Key::Escape) && !input.pointer.any_down());
        self.is_escape_taken = ui.ctx().text_edit_focused()
            || ui.ctx().any_popup_open()
            || ui.memory(|memory| memory.top_modal_layer().is_some());
        let (sweep, quality) = (&mut self.sweep, self.quality.take());
        let row = |ui: &mut Ui| {
            ui.set_height(24.0);
            ui.label(egui::RichText::new(sweep.param.label()).font(theme::strong(12.5)));
            for (word, name, end) in [("from", "Sweep from", &mut sweep.from), ("to", "Sweep to", &mut sweep.to)] {
                ui.weak(word);
                let (response, entered) = NumberField::of_param(name, sweep.param, *end).width(90.0).show(ui);
                response.on_hover_text("The value at this end of the sweep");
                *end = entered.map_or(*end, |entered| entered.value);
            }
            ui.weak("in");
            let counts = [(4, "4", "Four values"), (5, "5", "Five values"), (6, "6", "Six values")];
            sweep.count = widgets::segmented(ui, sweep.count, &counts).unwrap_or(sweep.count);
            ui.weak("pictures. Click one to take its value.");
            widgets::from_right(ui, |ui| {
                let close = ui.button("Close sweep").on_hover_text("Leave the value as it is (Esc)");
                super::header::draft_badge(ui, cx, quality);
                close.clicked()
            })
        };
        !(ui.horizontal(row).inner || is_escaped)
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, screen: Option<&Screen>) -> bool {
        let (workspace, param, source) =
            (cx.workspace, self.sweep.param, (self.sweep, Arc::clone(&cx.document().a().parsed)));
        if self.made_from.as_ref() != Some(&source) {
            self.variants = self.sweep.variants(&source.1);
            self.made_from = Some(source);
        }
        let (room, count, aspect) =
            (ui.available_rect_before_wrap().shrink(GAP), self.variants.len(), workspace.display.size.aspect());
        // As many columns as make the pictures largest.
        let picture_width = |columns: usize| {
            let cell = (room.size() + vec2(GAP, GAP)) / vec2(columns as f32, count.div_ceil(columns) as f32);
            (cell.x - GAP).min((cell.y - GAP - LABEL_HEIGHT) * aspect).max(8.0).floor()
        };
        let Some(columns) = (1..=count).max_by_key(|columns| picture_width(*columns) as u32) else { return false };
        let picture = vec2(picture_width(columns), (picture_width(columns) / aspect).round());
        let pitch = picture + vec2(GAP, GAP + LABEL_HEIGHT);
        let corner = (room.center()
            - (pitch * vec2(columns as f32, count.div_ceil(columns) as f32) - vec2(GAP, GAP)) / 2.0)
            .round();

        self.scene_views.truncate(count);
        let mut is_wanted = true;
        for (index, (value, preset)) in self.variants.iter().enumerate() {
            let scene =
                Scene { preset: Arc::clone(preset), drive: workspace.drive.clone(), display: workspace.display };
            match self.scene_views.get_mut(index) {
                Some(scene_view) => scene_view.set_scene(screen, scene),
                None => self.scene_views.push(SceneView::new(screen, scene)),
            }
            let frame =
                Rect::from_min_size(corner + pitch * vec2((index % columns) as f32, (index / columns) as f32), picture);
            let quality = self.scene_views[index].paint(
                ui.painter(),
                frame,
                workspace.transport.playhead(),
                Effort { share: 1.0 / count as f32, refine: !workspace.transport.is_playing() },
            );
            self.quality = self.quality.or(quality.filter(|quality| *quality != Quality::Exact));
            let label = format!(
                "{}{}",
                param.spec().show(*value),
                if param.spec().unit.is_angular() { "" } else { param.spec().unit.symbol() }
            );
            let response = ui
                .interact(frame, ui.make_persistent_id(("sweep", index)), Sense::click())
                .on_hover_cursor(egui::CursorIcon::PointingHand)
                .described(Role::Button, format!("Take {label}"));
            let is_lit = response.hovered() || response.has_focus();
            ui.painter().rect_stroke(
                frame,
                0,
                (if is_lit { 2.0 } else { 1.0 }, if is_lit { theme::ACCENT } else { theme::RULE }),
                egui::StrokeKind::Outside,
            );
            let is_present =
                cx.now(Side::A).is_some_and(|now| param.spec().snapped(now.preset().base(param)) == *value);
            let text = if is_lit {
                format!("Take {label}")
            } else if is_present {
                format!("{label}  (as it is)")
            } else {
                label
            };
            ui.painter().text(
                frame.center_bottom() + vec2(0.0, 5.0),
                Align2::CENTER_TOP,
                text,
                theme::BODY,
                if is_lit { theme::ACCENT } else { theme::TEXT },
            );
            if response.clicked() {
                cx.edit(Edit::Base(param, *value));
                is_wanted = false;
            }
        }
        is_wanted
    }
}
