//! A source shape's outline, and handles for the fields that it reads.

use egui::{Align2, CursorIcon, Rect, vec2};
use glam::{Vec2, Vec3};
use lucide_icons::Icon;

use super::gizmo::{Gizmo, Grab};
use crate::expr::number::{round, show_fixed};
use crate::preset::{Edit, SourceEdit};
use crate::shape::{Direction, Field, Kind, Shape, Source};
use crate::ui::{theme, widgets};
use crate::workspace::Change;

/// World units.
const AXIS_LENGTH: f32 = 0.3;
const CONE_LENGTH: f32 = 0.45;
/// Of a long polyline, only the points nearest the pointer get handles.
const MAX_POINT_HANDLES: usize = 48;

fn rounded(value: f32) -> f32 {
    round(value, 2)
}

pub fn show(gizmo: &mut Gizmo<'_, '_>, source: &Source) {
    let (shape, origin) = (&source.shape, gizmo.origin());
    let across = if shape.kind == Kind::Sphere { Vec2::X } else { shape.across().0.truncate().normalize_or(Vec2::X) };
    let along = shape.unit_axis().truncate();
    for field in shape.kind.fields() {
        let mut handle = |offset: Vec2, value: String, edit: &dyn Fn(&Grab) -> SourceEdit| {
            // A hollow of no size would lie under the source's own handle.
            let (world, middle) = (origin + offset, gizmo.pinned(origin));
            let at = if gizmo.pinned(world).distance(middle) < 12.0 {
                middle - vec2(16.0, 0.0)
            } else {
                gizmo.pinned(world)
            };
            if let (_, Some(grab)) = gizmo.handle_at(field.label(), world, at, theme::SOURCE_GUIDE, &value) {
                gizmo.adjust([Edit::Source(edit(&grab))]);
            }
        };
        match field {
            Field::OuterRadius | Field::InnerRadius => {
                let (radius, way) = if field == Field::OuterRadius {
                    (shape.outer_radius, across)
                } else {
                    (shape.inner_radius, -across)
                };
                handle(way * radius, show_fixed(radius, 2), &|grab| {
                    SourceEdit::Number(field, rounded(grab.offset().dot(way).max(0.0)))
                });
            }
            Field::OuterExtents | Field::InnerExtents => {
                let (extents, corner) = if field == Field::OuterExtents {
                    (shape.outer_extents, Vec2::ONE)
                } else {
                    (shape.inner_extents, Vec2::new(-1.0, 1.0))
                };
                let value = format!("{} × {}", show_fixed(extents.x, 2), show_fixed(extents.y, 2));
                handle(extents.truncate() * corner, value, &|grab| {
                    SourceEdit::Vector(field, (grab.offset() * corner).max(Vec2::ZERO).map(rounded).extend(extents.z))
                });
            }
            Field::Length if along.length() > 0.1 => {
                let length = |grab: &Grab| (-2.0 * grab.offset().dot(along) / along.length_squared()).max(0.0);
                handle(-along * shape.length / 2.0, show_fixed(shape.length, 2), &|grab| {
                    SourceEdit::Number(field, rounded(length(grab)))
                });
            }
            Field::Angle => {
                let (middle, half_angle) = (along.normalize_or(Vec2::Y), shape.half_spread());
                let edges = [-half_angle, half_angle].map(|turn| Vec2::from_angle(turn).rotate(middle) * CONE_LENGTH);
                handle(edges[0], format!("{}°", shape.half_angle_degrees), &|grab| {
                    SourceEdit::Number(field, middle.angle_to(grab.offset()).abs().to_degrees().round())
                });
                gizmo.line([origin + edges[0], origin, origin + edges[1]], theme::SOURCE_GUIDE.gamma_multiply(0.6));
            }
            Field::Axis if shape.kind != Kind::Polyline || source.direction == Direction::Shape => axis(gizmo, shape),
            Field::Points => points(gizmo, shape),
            Field::Axis | Field::Length | Field::SpeedSpread => {}
        }
    }
}

/// The tip moves over a ball seen from the front: at its rim the axis lies in the picture, and at its middle it faces us.
fn axis(gizmo: &mut Gizmo<'_, '_>, shape: &Shape) {
    let (origin, unit) = (gizmo.origin(), shape.unit_axis());
    let (tip, middle) = (origin + unit.truncate() * AXIS_LENGTH, gizmo.pinned(origin));
    let at = if gizmo.pinned(tip).distance(middle) < 12.0 { middle + vec2(0.0, 16.0) } else { gizmo.pinned(tip) };
    gizmo.line([origin, tip], theme::LIVE);
    if let (_, Some(grab)) =
        gizmo.handle_at("Axis", tip, at, theme::LIVE, &unit.to_array().map(|part| show_fixed(part, 2)).join(", "))
    {
        let flat = (grab.offset() / AXIS_LENGTH).clamp_length_max(1.0);
        let stays_flat =
            shape.kind != Kind::Circle && grab.preset.source.as_ref().is_some_and(|source| source.shape.axis.z == 0.0);
        let axis: Vec3 = if stays_flat {
            flat.normalize_or(Vec2::Y).extend(0.0)
        } else {
            flat.extend((1.0 - flat.length_squared()).max(0.0).sqrt())
        };
        gizmo.adjust([Edit::Source(SourceEdit::Vector(Field::Axis, axis.map(rounded)))]);
    }
}

fn points(gizmo: &mut Gizmo<'_, '_>, shape: &Shape) {
    let (origin, points) = (gizmo.origin(), shape.chain.points());
    let mut near: Vec<usize> = (0..points.len()).collect();
    if near.len() > MAX_POINT_HANDLES {
        let pointer = gizmo.ui.input(|input| input.pointer.latest_pos()).unwrap_or_default();
        near.select_nth_unstable_by_key(MAX_POINT_HANDLES, |index| {
            gizmo.lens.screen_from_world(origin + points[*index]).distance_sq(pointer).to_bits()
        });
        near.truncate(MAX_POINT_HANDLES);
        near.sort_unstable();
    }
    // A new point goes in the middle of a segment, or beyond either end.
    let beyond = |end: Vec2, before: Option<&Vec2>, way: f32| {
        end + before.map_or(Vec2::X * way, |before| (end - *before).normalize_or(Vec2::X * way)) * 0.15
    };
    let first = points.first().map(|first| ("Add first point".to_owned(), 0, beyond(*first, points.get(1), -1.0)));
    let last = (
        "Add last point".to_owned(),
        usize::MAX,
        beyond(points.last().copied().unwrap_or_default(), points.iter().nth_back(1), 1.0),
    );
    let is_roomy = |index: usize| {
        gizmo.ui.ctx().dragged_id().is_some()
            || gizmo.pinned(origin + points[index - 1]).distance(gizmo.pinned(origin + points[index])) > 28.0
    };
    let middles = near
        .iter()
        .filter(|index| **index > 0 && is_roomy(**index))
        .map(|index| (format!("Add point {}", index + 1), *index, points[index - 1].midpoint(points[*index])));
    for (name, index, point) in middles.chain(first).chain([last]).collect::<Vec<_>>() {
        let at = gizmo.pinned(origin + point);
        let (response, grab) =
            gizmo.area(&name, origin + point, Rect::from_center_size(at, vec2(14.0, 14.0)), CursorIcon::Copy);
        if gizmo.ui.ctx().dragged_id().is_none() {
            widgets::paint_icon(
                &gizmo.painter,
                at,
                Icon::CirclePlus,
                if response.hovered() { theme::TEXT } else { theme::TEXT_DIM },
            );
            if response.hovered() {
                widgets::chip(
                    &gizmo.painter,
                    at - vec2(0.0, 12.0),
                    Align2::CENTER_BOTTOM,
                    "Click or drag to add a point",
                    theme::TEXT,
                );
            }
        }
        if let Some(point) = grab.as_ref().map(Grab::offset).or(response.clicked().then_some(point)) {
            gizmo
                .cx
                .change(Change::of([Edit::Source(SourceEdit::AddPoint(index, point.map(rounded)))]), grab.is_some());
        }
    }
    for index in near {
        let (point, world) = (points[index], origin + points[index]);
        let value = format!("{}, {}  ·  right-click deletes", show_fixed(point.x, 2), show_fixed(point.y, 2));
        let (response, grab) =
            gizmo.handle_at(&format!("Point {}", index + 1), world, gizmo.pinned(world), theme::SOURCE_GUIDE, &value);
        if let Some(grab) = grab {
            gizmo.adjust([Edit::Source(SourceEdit::MovePoint(index, grab.offset().map(rounded)))]);
        } else if response.secondary_clicked() {
            gizmo.adjust([Edit::Source(SourceEdit::DeletePoint(index))]);
        }
    }
}
