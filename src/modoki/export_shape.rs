//! The nearest Modoki shape to a source and its throw. There, the shape decides the direction.

use glam::{Vec2, Vec3};
use serde_json::{Value, json};

use super::export::numbers;
use super::{Losses, Units, has_fixed_direction};
use crate::analysis::Moment;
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
            losses.approximated(true, "the outward throw, as the shape's own direction");
            own_direction(shape, units)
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
                _ => {
                    let way = if shape.heading().is_some_and(|own| own.truncate() == Vec2::ZERO) {
                        ", which is along z and so is not seen in 2D"
                    } else {
                        ""
                    };
                    losses.approximated(true, format!("the launch angle, as the shape's own direction{way}"));
                    let (json, sign) = own_direction(shape, units);
                    (json, if agreement < 0.0 { -sign } else { sign })
                }
            }
        }
    }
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
