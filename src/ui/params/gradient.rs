//! The gradient editor, with the stretch of it that the marks really take their colours from.

use egui::{Color32, Mesh, Rect, Role, Sense, Shape, Stroke, Ui, pos2, vec2};
use lucide_icons::Icon;

use super::{colors, stretch};
use crate::expr::number;
use crate::preset::{Edit, Gradient, NamedGradient, PaletteEdit, Slot, Stop};
use crate::ui::color_picker::{self, Picked};
use crate::ui::context::{CurrentFrame, Cx};
use crate::ui::number_field::NumberField;
use crate::ui::theme;
use crate::ui::widgets::{self, Described, Explained, IconButton};
use crate::workspace::{Change, Side};

#[derive(Default)]
pub struct GradientEditor {
    slot: Slot,
    selected: usize,
    /// The stop being moved: its index when the gesture began, and the place that it was last sent to.
    moving: Option<(usize, f32)>,
    /// It opens on a stop of the marks', and not one of the background's.
    has_opened: bool,
}

fn color_of(stop: &Stop) -> Color32 {
    let [r, g, b] = stop.bytes();
    Color32::from_rgb(r, g, b)
}

pub fn paint_gradient(ui: &Ui, rect: Rect, gradient: &Gradient) {
    const STEPS: u32 = 96;
    let mut mesh = Mesh::default();
    for step in 0..=STEPS {
        let t = step as f32 / STEPS as f32;
        [0.0, 1.0]
            .into_iter()
            .for_each(|y| mesh.colored_vertex(rect.lerp_inside([t, y]), color_of(&gradient.stop_at(t))));
    }
    (0..2 * STEPS).for_each(|first| mesh.add_triangle(first, first + 1, first + 2));
    ui.painter().add(mesh);
}

impl GradientEditor {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame) {
        let slots = [
            (Slot::A, Slot::A.label(), "[palette]"),
            (Slot::B, Slot::B.label(), "[palette_b], which Palette mix blends towards"),
        ];
        // What is picked counts only after the fields, since the same click ends their typing.
        let (mut picked_slot, mut picked_stop, mut dragged_to) = (None, None, None);
        ui.horizontal(|ui| {
            picked_slot = widgets::segmented(ui, self.slot, &slots);
            widgets::from_right(ui, |ui| self.chooser(ui, cx, now));
        });
        let (slot, gradient) = (self.slot, now.preset().gradient(self.slot));
        let (_, whole) = ui.allocate_space(vec2(ui.available_width(), 56.0));
        let bar = Rect::from_x_y_ranges(whole.shrink(8.0).x_range(), whole.top() + 16.0..=whole.top() + 38.0);
        let place_of = |x: f32| number::round(egui::remap_clamp(x, bar.x_range(), 0.0..=1.0), 2);
        paint_gradient(ui, bar, gradient);
        let behind = now.preset().stretch_of_background();
        stretch::show(ui, cx, now, bar, behind);

        let stops = gradient.stops();
        let adder = ui
            .interact(bar.with_max_y(whole.bottom()), ui.make_persistent_id("gradient"), Sense::click())
            .described(Role::Button, "Add a colour stop");
        let added = adder.clicked().then(|| adder.interact_pointer_pos().map_or(0.5, |pointer| place_of(pointer.x)));
        adder.on_hover_cursor(egui::CursorIcon::Copy).explained("Click to add a stop");
        // A stop that passes its neighbour changes its index, and the selection goes with it.
        if let Some((_, at)) = self.moving.filter(|(_, at)| stops.get(self.selected).is_none_or(|stop| stop.at != *at))
        {
            self.selected = stops.iter().position(|stop| stop.at == at).unwrap_or(self.selected);
        }
        self.moving.take_if(|_| !cx.document().is_mid_gesture());
        if !std::mem::replace(&mut self.has_opened, true) {
            let is_behind = |stop: &Stop| behind.is_some_and(|[from, to]| (from - 0.01..=to + 0.01).contains(&stop.at));
            self.selected = stops.iter().position(|stop| !is_behind(stop)).unwrap_or(0);
        }
        self.selected = self.selected.min(stops.len() - 1);
        for (index, stop) in stops.iter().enumerate() {
            let tip = pos2(egui::lerp(bar.x_range(), stop.at), bar.bottom());
            let response = ui
                .interact(
                    Rect::from_center_size(tip + vec2(0.0, 8.0), vec2(13.0, 17.0)),
                    ui.make_persistent_id(("stop", index)),
                    Sense::click_and_drag(),
                )
                .described(Role::Button, format!("Colour stop {}", index + 1));
            if response.clicked() || response.drag_started() || response.gained_focus() {
                picked_stop = Some(index);
            }
            dragged_to = dragged_to.or(response.interact_pointer_pos().filter(|_| response.dragged()));
            let outline = if index == self.selected {
                Stroke::new(2.0, theme::TEXT)
            } else {
                Stroke::new(1.0, theme::TEXT_FAINT)
            };
            let corners =
                [(0.0, 1.0), (5.5, 6.0), (5.5, 15.0), (-5.5, 15.0), (-5.5, 6.0)].map(|(x, y)| tip + vec2(x, y));
            ui.painter().add(Shape::convex_polygon(corners.into(), color_of(stop), outline));
        }
        self.stop_fields(ui, cx, &stops);
        ui.add_space(4.0);
        if let Some(at) = added {
            picked_stop = Some(stops.partition_point(|stop| stop.at <= at));
            cx.edit(Edit::Palette(slot, PaletteEdit::Add(at)));
        }
        if picked_slot.is_some() || picked_stop.is_some() {
            *self = Self {
                slot: picked_slot.unwrap_or(slot),
                selected: picked_stop.unwrap_or(self.selected),
                moving: None,
                has_opened: true,
            };
            ui.ctx().request_repaint();
        }
        if let Some(pointer) = dragged_to {
            cx.adjust([self.move_selected(place_of(pointer.x))]);
        }
    }

    fn move_selected(&mut self, at: f32) -> Edit {
        let (index, at) = (self.moving.map_or(self.selected, |(index, _)| index), at.clamp(0.0, 1.0));
        self.moving = Some((index, at));
        Edit::Palette(self.slot, PaletteEdit::Move(index, at))
    }

    fn chooser(&self, ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame) {
        let written = now.preset().written_gradient(self.slot);
        let current = match written {
            Some(Gradient::Named(named)) => named.name(),
            Some(Gradient::Stops(_)) => "own stops",
            None if self.slot == Slot::B => "as the first",
            None => NamedGradient::Spectrum.name(),
        };
        let button = ui.button((current, widgets::icon(Icon::ChevronDown))).accessible_name("Palettes");
        let button = button.explained("Choose a palette, or reverse, copy or save this one");
        widgets::popover(&button, colors::POPOVER_WIDTH, |ui| colors::palettes(ui, cx, now, self.slot));
    }

    fn stop_fields(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, stops: &[Stop]) {
        let (slot, index, stop) = (self.slot, self.selected, &stops[self.selected]);
        widgets::labelled(ui, &format!("Stop {} of {}", index + 1, stops.len()), |ui| {
            if let Some(Picked { color, is_gesture }) = color_picker::show(ui, "Stop colour", color_of(stop)) {
                cx.change(
                    Change::of([Edit::Palette(slot, PaletteEdit::Recolor(index, [color.r(), color.g(), color.b()]))]),
                    is_gesture,
                );
            }
            let (response, entered) =
                NumberField::new("Stop position", stop.at, 0.0..=1.0, 2).width(ui.available_width() - 24.0).show(ui);
            response.explained("at: its place in the gradient");
            cx.enter(Side::A, entered, |at| self.move_selected(at));
            let delete = ui.add_enabled(stops.len() > 2, IconButton::new(Icon::Trash2, "Delete stop").small());
            if delete.explained("Delete this stop").on_disabled_hover_text("A gradient needs two stops").clicked() {
                cx.edit(Edit::Palette(slot, PaletteEdit::Delete(index)));
            }
        });
    }
}
