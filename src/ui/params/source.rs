//! The shape picker, and the fields that the chosen shape reads.

use egui::{Painter, Pos2, Shape, Stroke, Ui, vec2};
use strum::IntoEnumIterator;

use super::row::{BUTTONS_WIDTH, labelled_field};
use crate::expr::number;
use crate::lint::Code;
use crate::preset::{Edit, Emitter, Painted, SourceEdit};
use crate::shape::{Direction, Field, FieldSpec, FieldValue, Kind, Source};
use crate::ui::context::{CurrentFrame, Cx};
use crate::ui::number_field::NumberField;
use crate::ui::widgets::Explained;
use crate::ui::{Command, theme, widgets};
use crate::workspace::{Action, Side};

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame, point: &mut usize) {
    let (source, chosen) = (now.moment().source, now.preset().shape_kind(now.emitter()));
    widgets::labelled(ui, "Shape", |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        let width = (ui.available_width() / 8.0 - 1.0).min(30.0);
        let is_playable = |kind: &Option<Kind>| kind.is_none_or(|kind| Painted::KINDS.contains(&kind));
        let (playable, others): (Vec<_>, Vec<_>) =
            [None].into_iter().chain(Kind::iter().map(Some)).partition(is_playable);
        // Only the main emitter has a `[source]`.
        for kind in playable.into_iter().chain(others.into_iter().filter(|_| now.emitter() == Emitter::Main)) {
            let name = kind.map_or("line", Kind::name);
            let response = widgets::tile(ui, vec2(width, 27.0), &format!("Source shape {name}"), kind == chosen);
            let color = if kind == chosen {
                theme::TEXT
            } else if is_playable(&kind) {
                theme::TEXT_DIM
            } else {
                theme::TEXT_FAINT
            };
            draw(ui.painter(), response.rect.center() - vec2(0.0, 2.0), kind, color);
            let help = if is_playable(&kind) {
                let foot = response.rect.shrink2(vec2(5.0, 2.0));
                ui.painter().hline(foot.x_range(), foot.bottom(), (2.0, theme::GOOD.gamma_multiply(0.8)));
                format!("A {name}. Ritmolux plays this, as it does all that are underlined.")
            } else {
                format!("A {name}, for the studio and Modoki only. Ritmolux would draw its line instead.")
            };
            if response.explained(help).clicked() && kind != chosen {
                cx.act(Action::PickShape(kind));
            }
        }
    });
    match (source, now.preset().painted(now.emitter())) {
        (Some(source), _) => fields(ui, cx, source, point),
        (None, Some(painted)) => painted_fields(ui, cx, now, painted),
        (None, None) => {}
    }
    if source.is_some()
        && cx.document().findings().unwrap_or_default().iter().any(|it| it.code == Code::ShapeNotInEngine)
    {
        ui.horizontal(|ui| {
            ui.add_space(9.0);
            widgets::caption(ui, "Ritmolux does not read [source].", theme::WARNING);
            cx.control(
                ui,
                Command::CompareLine,
                egui::Button::new(egui::RichText::new("See what it draws").font(theme::SMALL)),
            );
        });
    }
}

fn painted_fields(ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame, painted: Painted) {
    let (emitter, aspect, kind) = (now.emitter(), now.moment().aspect, painted.kind);
    let (label, help, field) = match kind {
        Kind::Circle => (
            "Radius",
            "The disc is round on this display, and stretches with one of another shape.",
            SourceEdit::Number(Field::OuterRadius, painted.half_height),
        ),
        Kind::Box => {
            let size = painted.half_extents(aspect).map(|half| number::round(half, 3)).extend(0.0);
            ("Half-height", "From the middle of the box to its top.", SourceEdit::Vector(Field::OuterExtents, size))
        }
        _ => return,
    };
    let (response, entered) = labelled_field(
        ui,
        label,
        NumberField::new(label, painted.half_height, 0.0..=1.5, 2).reaching(6.0).symbol(" u"),
    );
    response.explained(help);
    cx.enter(Side::A, entered, |half_height| {
        let disc = Painted::new(kind, glam::Vec2::splat(half_height), aspect);
        Edit::Paint(emitter, Some(if kind == Kind::Circle { disc } else { Painted { half_height, ..painted } }))
    });
    if emitter == Emitter::Main {
        let more = egui::Button::new(egui::RichText::new("Make it hollow or outward").font(theme::SMALL));
        let help = "Write it as [source], which has more fields. Ritmolux does not read that, so it is for the studio and Modoki only.";
        if widgets::labelled(ui, "", |ui| ui.add(more)).explained(help).clicked() {
            let edits = vec![Edit::Paint(emitter, None), Edit::Source(SourceEdit::Kind(kind)), Edit::Source(field)];
            cx.edit_as(format!("Write the {} as [source]", kind.name()), edits);
        }
    }
}

fn fields(ui: &mut Ui, cx: &mut Cx<'_>, source: &Source, point: &mut usize) {
    let directions = [
        (Direction::Throw, "Throw", "direction: along the launch angle, within the spread"),
        (Direction::Outward, "Outward", "direction: away from the centre, within the spread"),
        (
            Direction::Shape,
            "Shape",
            "direction: the shape's own, as in Modoki. That is along its axis, or out of a sphere.",
        ),
    ];
    if let Some(direction) =
        widgets::labelled(ui, "Direction", |ui| widgets::segmented(ui, source.direction, &directions))
    {
        cx.edit(Edit::Source(SourceEdit::Direction(direction)));
    }
    for field in source.shape.kind.fields() {
        let FieldSpec { slider: range, decimals, symbol, help, value, .. } = field.spec();
        let (help, reach) =
            (format!("{}: {help}", field.key()), range.end() * if field.is_length() { 4.0 } else { 1.0 });
        widgets::labelled(ui, field.label(), |ui| {
            let (whole_width, width) = (ui.available_width(), ui.available_width() - BUTTONS_WIDTH);
            match value(source) {
                FieldValue::Number(value) => {
                    let (response, entered) = NumberField::new(field.label(), value, range, decimals)
                        .reaching(reach)
                        .symbol(symbol)
                        .width(width)
                        .show(ui);
                    response.explained(help);
                    cx.enter(Side::A, entered, |value| Edit::Source(SourceEdit::Number(field, value)));
                }
                FieldValue::Vector(vector) => {
                    for (axis, letter) in [" x", " y", " z"].into_iter().enumerate() {
                        let name = format!("{}{letter}", field.label());
                        let (response, entered) = NumberField::new(&name, vector[axis], range.clone(), decimals)
                            .reaching(reach)
                            .symbol(letter)
                            .width(whole_width / 3.0 - 2.0)
                            .show(ui);
                        response.explained(&help);
                        cx.enter(Side::A, entered, |value| {
                            let mut vector = vector;
                            vector[axis] = value;
                            Edit::Source(SourceEdit::Vector(field, vector))
                        });
                    }
                }
                FieldValue::Points(points) => super::points::show(ui, cx, points, point, &help),
            }
        });
        if field == Field::Angle && source.direction != Direction::Shape {
            widgets::labelled(ui, "", |ui| widgets::hint(ui, "Only the Shape direction uses this."));
        }
    }
}

/// A small drawing of each shape.
fn draw(painter: &Painter, centre: Pos2, kind: Option<Kind>, color: egui::Color32) {
    let stroke = Stroke::new(1.3, color);
    let path = |points: &[(f32, f32)]| {
        painter.add(Shape::line(points.iter().map(|(x, y)| centre + vec2(*x, *y)).collect(), stroke));
    };
    let oval = |y: f32, width: f32, height: f32| {
        painter.add(Shape::ellipse_stroke(centre + vec2(0.0, y), vec2(width, height), stroke));
    };
    match kind {
        None => path(&[(-8.0, 0.0), (8.0, 0.0)]),
        Some(Kind::Point) => [0.7, 1.7].into_iter().for_each(|radius| oval(0.0, radius, radius)),
        Some(Kind::Circle) => oval(0.0, 7.0, 7.0),
        Some(Kind::Sphere) => [7.0, 2.5].into_iter().for_each(|height| oval(0.0, 7.0, height)),
        Some(Kind::Cone) => {
            oval(-5.0, 7.0, 2.2);
            path(&[(-7.0, -4.5), (0.0, 7.0), (7.0, -4.5)]);
        }
        Some(Kind::Cylinder) => {
            [-5.0, 5.0].into_iter().for_each(|y| oval(y, 5.5, 2.0));
            [-5.5, 5.5].into_iter().for_each(|x| path(&[(x, -5.0), (x, 5.0)]));
        }
        Some(Kind::Box) => path(&[(0.0, -5.0), (7.0, -5.0), (7.0, 5.0), (-7.0, 5.0), (-7.0, -5.0), (0.0, -5.0)]),
        Some(Kind::Polyline) => path(&[(-8.0, 5.0), (-3.0, -5.0), (2.0, 4.0), (8.0, -4.0)]),
    }
}
