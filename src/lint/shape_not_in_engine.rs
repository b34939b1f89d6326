//! Ritmolux has only its line. But it reads params every frame, so the line can jump about and paint an area.

use std::f32::consts::TAU;

use glam::Vec3;

use super::{Code, Finding, Fix};
use crate::analysis::Playthrough;
use crate::expr::number;
use crate::preset::Param::{self, LaunchAngle, LaunchSpeed, SourceWidth, SourceY, Spread};
use crate::preset::{Edit, Emitter, Smoothing, SourceEdit};
use crate::shape::{Direction, Kind, Shape, Source};

const FLAT: f32 = 1e-4;

/// What the engine's line needs in order to stand in for a shape.
enum Playable {
    Line { half_width: f32, height: f32 },
    Area { height_term: String, width: String },
}

pub fn check(playthrough: &Playthrough) -> Vec<Finding> {
    let preset = &playthrough.scene.preset;
    let Some(source) = preset.source_of(playthrough.emitter()) else { return Vec::new() };
    let size = playthrough.scene.display.size;
    let mut message =
        format!("Ritmolux ignores [source], so the show will use its line and not this {}.", source.shape.kind.name());
    let mut edits = vec![Edit::Source(SourceEdit::Line)];
    let label = match playable(&source.shape, size.aspect()) {
        None => return vec![Finding::new(Code::ShapeNotInEngine, message)],
        Some(Playable::Line { half_width, height }) => {
            edits.push(Edit::Expression(playthrough.address(SourceWidth), short(half_width / size.aspect())));
            edits.extend((height != 0.0).then(|| {
                Edit::Base(playthrough.address(SourceY), number::round(playthrough.base(SourceY) + height, 4))
            }));
            "Use the engine's line"
        }
        Some(Playable::Area { height_term, width }) => {
            message += &format!(
                " Two expressions can make the line paint the same area. Marks born in one frame then share a height, a prewarm is all one line, the width is right only at the aspect of {size}, and neither param can be smoothed or held."
            );
            let height = playthrough
                .expr(SourceY)
                .map_or_else(|| format!("{} + {height_term}", SourceY.spec().default), |expr| expr.plus(&height_term));
            for (param, text) in [(SourceY, height), (SourceWidth, width)] {
                edits.extend([
                    Edit::Expression(playthrough.address(param), text),
                    Edit::Smoothing(playthrough.address(param), Smoothing::default()),
                    Edit::Hold(playthrough.address(param), None),
                ]);
            }
            "Paint it with expressions"
        }
    };
    if playthrough.moves(SourceWidth) {
        message += " The fix replaces the expression in `source_width`, which the shape does not use.";
    }
    edits.extend(throw(source));
    if source.speed_spread != 0.0 {
        message += " The line throws a frame's marks at one speed, so the fix draws a new one for each frame.";
        let speed = playthrough
            .expr(LaunchSpeed)
            .map_or(short(LaunchSpeed.spec().default), |expr| expr.text().trim().to_owned());
        let speed = if playthrough.moves(LaunchSpeed) || speed.contains(['+', '-', '<', '>', '=']) {
            format!("({speed})")
        } else {
            speed
        };
        let varied = format!("{speed} * (1 + {} * (hash(time + 0.5) - 0.5))", short(source.speed_spread));
        edits.push(Edit::Expression(playthrough.address(LaunchSpeed), varied));
    }
    vec![Finding::new(Code::ShapeNotInEngine, message).with_fixes([Fix::new(label, edits)])]
}

/// The line's nearest to the way that marks leave the shape.
fn throw(source: &Source) -> Vec<Edit> {
    let set = |param: Param, radians: f32| Edit::Expression(param.of(Emitter::Main), short(radians));
    match (source.direction, source.shape.heading()) {
        (Direction::Throw, _) => Vec::new(),
        (Direction::Outward, _) | (Direction::Shape, None) => vec![set(Spread, TAU)],
        (Direction::Shape, Some(heading)) => vec![set(LaunchAngle, heading.x.atan2(heading.y)), set(Spread, 0.0)],
    }
}

fn short(value: f32) -> String {
    number::write(number::round(value, 4))
}

fn playable(shape: &Shape, aspect: f32) -> Option<Playable> {
    let (low, high) = shape.bounds();
    let is_level_line = high.y - low.y < FLAT && (low.x + high.x).abs() < FLAT;
    let is_solid_facing_disc = shape.inner_radius == 0.0 && shape.unit_axis().abs() == Vec3::Z;
    match shape.kind {
        Kind::Box if shape.is_hollow_box() => None,
        Kind::Point | Kind::Polyline | Kind::Box if is_level_line => {
            Some(Playable::Line { half_width: high.x, height: high.y })
        }
        Kind::Box => Some(Playable::Area {
            height_term: format!("{} * (2 * hash(time) - 1)", short(high.y)),
            width: short(high.x / aspect),
        }),
        // The height is that of a uniform point of the disc, and the width is the chord through it.
        Kind::Circle | Kind::Cylinder if is_solid_facing_disc => Some(Playable::Area {
            height_term: format!("{} * sqrt(hash(time)) * sin(tau * hash(-time))", short(shape.outer_radius.abs())),
            width: format!(
                "{} * sqrt(1 - hash(time) * pow(sin(tau * hash(-time)), 2))",
                short(shape.outer_radius.abs() / aspect)
            ),
        }),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;

    fn shaped(table: &str) -> String {
        format!("source_y=0; spawn_fade=0.35\n[source]\n{table}\n")
    }

    #[test]
    fn shapes_that_the_line_can_paint_are_converted() {
        let code = Code::ShapeNotInEngine;
        check_fix(code, &shaped("type = 'point'"), "source_width = \"0\"");
        check_fix(code, &shaped("type = 'polyline'\npoints = [[-0.8, 0], [0.8, 0]]"), "source_width = \"0.45\"");
        check_fix(code, &shaped("type = 'box'\nsize = [0.8, 0.3, 1]"), "source_y = \"0 + 0.3 * (2 * hash(time) - 1)\"");
        check_fix(code, &shaped("type = 'circle'\nradius = 0.6"), "source_width = \"0.3375 * sqrt(1 - ");
    }

    #[test]
    fn the_way_that_marks_leave_is_kept() {
        let code = Code::ShapeNotInEngine;
        check_fix(code, &shaped("type = 'point'\ndirection = 'outward'"), "spread = \"6.2832\"");
        check_fix(
            code,
            &shaped("type = 'polyline'\npoints = [[-1, 0], [1, 0]]\naxis = [1, 1, 0]\ndirection = 'shape'"),
            "launch_angle = \"0.7854\"",
        );
        check_fix(code, &shaped("type = 'point'\nspeed_spread = 1"), "1.75 * (1 + 1 * (hash(");
        assert!(
            raised(code, &format!("gravity=0; {}", shaped("type = 'circle'\nradius = 0.1\ndirection = 'shape'")))
                .fixes
                .is_empty()
        );
    }

    #[test]
    fn a_ring_has_no_fix_and_the_line_no_finding() {
        assert!(raised(Code::ShapeNotInEngine, &shaped("type = 'circle'\nfrom_shell = true")).fixes.is_empty());
        not_raised(Code::ShapeNotInEngine, "source_width=0");
    }
}
