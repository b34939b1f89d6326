//! A polyline's points as numbers, one at a time: for exact places, and for the keyboard.

use egui::Ui;
use glam::Vec2;
use lucide_icons::Icon;

use crate::expr::number::round;
use crate::preset::{Edit, SourceEdit};
use crate::ui::context::Cx;
use crate::ui::number_field::NumberField;
use crate::ui::widgets::{Explained, IconButton};
use crate::workspace::Side;

/// From the last point to one that is added after it, in world units.
const STEP: Vec2 = Vec2::new(0.15, 0.0);
const BUTTONS_WIDTH: f32 = 48.0;

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, points: &[Vec2], chosen: &mut usize, help: &str) {
    let index = (*chosen).min(points.len().saturating_sub(1));
    let (point, width) = (points.get(index).copied(), (ui.available_width() - BUTTONS_WIDTH) / 3.0 - 4.0);
    if let Some(point) = point {
        let count = format!("/{}", points.len());
        let field = NumberField::new("Point number", index as f32 + 1.0, 1.0..=points.len().max(2) as f32, 0);
        let (response, entered) = field.symbol(&count).bar(None).width(width).show(ui);
        response.explained(help);
        *chosen = entered.map_or(index, |entered| (entered.value - 1.0) as usize);
        for (axis, letter) in [" x", " y"].into_iter().enumerate() {
            let name = format!("Point{letter}");
            let field = NumberField::new(&name, point[axis], -2.0..=2.0, 2);
            let (response, entered) = field.symbol(letter).bar(None).width(width).show(ui);
            response.explained("From the middle of the source, in world units");
            cx.enter(Side::A, entered, |value| {
                let mut moved = point;
                moved[axis] = value;
                Edit::Source(SourceEdit::MovePoint(index, moved))
            });
        }
    }
    let mut button = |icon, name: &str, is_enabled| {
        ui.add_enabled(is_enabled, IconButton::new(icon, name).small()).explained(name).clicked()
    };
    if button(Icon::CirclePlus, "Add a point after this one", true) {
        let place = point.map(|point| points.get(index + 1).map_or(point + STEP, |next| point.midpoint(*next)));
        *chosen = index + 1;
        cx.edit(Edit::Source(SourceEdit::AddPoint(*chosen, place.unwrap_or_default().map(|part| round(part, 3)))));
    }
    if button(Icon::Trash2, "Delete this point", point.is_some()) {
        cx.edit(Edit::Source(SourceEdit::DeletePoint(index)));
    }
}
