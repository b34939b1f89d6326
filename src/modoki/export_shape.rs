//! The nearest Modoki shape to a source and its throw. There, the shape decides the direction.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use serde_json::{Value, json};

use super::{Losses, Units, has_fixed_direction, numbers};
use crate::analysis::{Extent, Moment};
use crate::expr::number::{json as number, show};
use crate::preset::Param;
use crate::shape::{Direction, Field, Kind, Shape};

/// The shape's JSON, and the sign that speeds need in order to leave it the right way.
pub(super) fn shape(moment: &Moment<'_>, units: Units, losses: &mut Losses) -> (Value, f32) {
    let (values, half_width) = (&moment.values, moment.source_half_width());
    let (spread, (sin, cos)) = (values[Param::Spread].abs(), values[Param::LaunchAngle].sin_cos());
    let heading = Vec3::new(sin, cos, 0.0);
    let axis = numbers(&units.flip(heading).to_array());
    let polyline =
        |points: &[Vec2]| (json!({ "type": "polyline", "points": point_list(points, units), "axis": axis }), 1.0);
    let lost_spread =
        format!("the angle spread of {}; in Modoki only a cone has one", Param::Spread.spec().show(spread));

    match moment.source.map(|source| (source.direction, &source.shape)) {
        Some((Direction::Shape, shape)) => own_direction(shape, units),
        Some((Direction::Outward, shape)) => {
            losses.approximated(true, "the outward throw, as a sphere, the only shape that fires outward; part of its size and speed lies along z, so it fills the middle");
            own_direction(&sphere_around(shape), units)
        }
        _ if spread > 0.0
            && half_width <= values[Param::LaunchSpeed].abs() * values[Param::Lifetime] * spread / 4.0 =>
        {
            losses.approximated(
                true,
                format!("the throw, as a cone of radius {}, whose fan is denser in the middle", show(half_width, 2)),
            );
            let cone = json!({ "type": "cone", "axis": axis, "angle": number(spread.to_degrees() / 2.0), "radiusStart": 0, "radiusEnd": number(half_width * units.scale) });
            (cone, 1.0)
        }
        None => {
            losses.dropped(spread > 0.0, lost_spread);
            polyline(&[Vec2::X * -half_width, Vec2::X * half_width])
        }
        Some((_, shape)) => {
            losses.dropped(spread > 0.0, lost_spread);
            let agreement = shape.heading().map_or(0.0, |own| own.dot(heading));
            match shape.kind {
                Kind::Point => polyline(&[Vec2::ZERO]),
                Kind::Polyline => polyline(shape.chain.points()),
                _ if agreement.abs() > 1.0 - 1e-6 => {
                    let (json, sign) = own_direction(&Shape { half_angle_degrees: 0.0, ..shape.clone() }, units);
                    (json, sign * agreement.signum())
                }
                // Its own direction is along z, where marks would seem to stand still.
                _ if shape.heading().is_some_and(|own| own.truncate() == Vec2::ZERO) => {
                    losses.approximated(true, "the disc, as a spiral that covers it");
                    polyline(&spiral_over(shape))
                }
                _ => {
                    losses.approximated(true, "the launch angle, as the shape's own direction");
                    let (json, sign) = own_direction(shape, units);
                    (json, if agreement < 0.0 { -sign } else { sign })
                }
            }
        }
    }
}

/// The hollow sphere that reaches as near to the centre, and as far from it, as `shape` does.
fn sphere_around(shape: &Shape) -> Shape {
    let sphere = Shape { kind: Kind::Sphere, ..shape.clone() };
    if matches!(shape.kind, Kind::Circle | Kind::Sphere) {
        return sphere;
    }
    let reach: Extent = shape.outline().iter().flatten().map(|point| point.length()).collect();
    let inner = if shape.kind == Kind::Polyline { reach.min } else { 0.0 };
    Shape { outer_radius: reach.max.max(0.0), inner_radius: inner.min(reach.max.max(0.0)), ..sphere }
}

/// Its turns are evenly spaced, so points that are even along it are even over the disc.
fn spiral_over(shape: &Shape) -> Vec<Vec2> {
    const STEPS_PER_TURN: u16 = 64;
    let (inner, outer) = (shape.inner_radius.abs(), shape.outer_radius.abs());
    let turns = (16.0 * (outer - inner).abs() / outer.max(inner)).ceil().max(1.0);
    let point = |step: u16| {
        let turn = f32::from(step) / f32::from(STEPS_PER_TURN);
        Vec2::from_angle(TAU * turn) * (inner + (outer - inner) * turn / turns)
    };
    (0..=turns as u16 * STEPS_PER_TURN).map(point).collect()
}

fn point_list(points: &[Vec2], units: Units) -> Value {
    points.iter().map(|point| numbers(&[point.x * units.scale, point.y * units.up() * units.scale])).collect()
}

fn own_direction(shape: &Shape, units: Units) -> (Value, f32) {
    // Modoki's circle only lies flat; any other is a cylinder of no length.
    if shape.kind == Kind::Circle && shape.unit_axis().abs() != Vec3::Y {
        return own_direction(&Shape { kind: Kind::Cylinder, length: 0.0, ..shape.clone() }, units);
    }
    let mut json = json!({ "type": shape.kind });
    for field in shape.kind.fields() {
        let (key, value) = match field {
            Field::OuterRadius => ("radiusEnd", number(shape.outer_radius * units.scale)),
            Field::InnerRadius => ("radiusStart", number(shape.inner_radius * units.scale)),
            Field::Length => ("length", number(shape.length * units.scale)),
            Field::Angle => ("angle", number(shape.half_angle_degrees)),
            Field::Axis if shape.kind != Kind::Circle => ("axis", numbers(&units.flip(shape.axis).to_array())),
            Field::OuterExtents => ("sizeEnd", numbers(&(shape.outer_extents * units.scale).to_array())),
            Field::InnerExtents => ("sizeStart", numbers(&(shape.inner_extents * units.scale).to_array())),
            Field::Points => ("points", point_list(shape.chain.points(), units)),
            Field::Axis | Field::SpeedSpread => continue,
        };
        json[key] = value;
    }
    (json, shape.heading().filter(|_| has_fixed_direction(shape.kind)).map_or(1.0, |heading| heading.y * units.up()))
}
