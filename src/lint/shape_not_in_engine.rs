//! Ritmolux has only its line. But it reads params every frame, so the line can jump about and paint an area.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::{Code, Finding, Fix};
use crate::analysis::Playthrough;
use crate::expr::number;
use crate::preset::Param::{self, LaunchAngle, LaunchSpeed, SourceWidth, SourceY, Spread};
use crate::preset::{Edit, Emitter, Painted, Reaction, ReactionEdit, SourceEdit};
use crate::shape::{Direction, Kind, Shape, Source};

const FLAT: f32 = 1e-4;

pub fn check(playthrough: &Playthrough) -> Vec<Finding> {
    let preset = &playthrough.scene.preset;
    let Some(source) = preset.source_of(playthrough.emitter()) else { return Vec::new() };
    let size = playthrough.scene.display.size;
    let (kind, playable) = (source.shape.kind, playable(&source.shape));
    let mut message = match playable {
        Some(_) => format!("Ritmolux can play this {}, but not from [source], which it does not read.", kind.name()),
        None => format!("Ritmolux has no such {}, so the show will use its line.", kind.name()),
    };
    let Some((painted_as, [low, high])) = playable else { return vec![Finding::new(Code::ShapeNotInEngine, message)] };
    let (is_a_line, width) = (high.y - low.y < FLAT, playthrough.address(SourceWidth));
    let is_played_alike = kind == Kind::Point && source.direction == Direction::Throw && source.speed_spread == 0.0;
    if is_played_alike && preset.painted(Emitter::Main).is_some_and(|painted| painted.kind == kind) {
        return Vec::new();
    }
    let mut edits = vec![Edit::Source(SourceEdit::Line)];
    if is_a_line {
        edits.push(Edit::Expression(width, short(high.x / size.aspect())));
        edits.extend(
            (high.y != 0.0).then(|| {
                Edit::Base(playthrough.address(SourceY), number::round(playthrough.base(SourceY) + high.y, 4))
            }),
        );
    } else {
        message += &format!(
            " Its line can paint the same area. Marks born in one frame then share a height, a prewarm is all one line, the width is right only at the aspect of {size}, and neither param can be smoothed or held."
        );
        edits.push(Edit::Paint(Emitter::Main, Some(Painted::new(painted_as, high, size.aspect()))));
    }
    let label = "Write it as Ritmolux plays it";
    if playthrough.moves(SourceWidth) {
        message += " The fix replaces the expression in `source_width`, which the shape does not use.";
    }
    edits.extend(throw(source));
    if source.speed_spread != 0.0 {
        message += " The line throws a frame's marks at one speed, so the fix draws a new one for each frame.";
        let variety = number::significant(playthrough.typical(LaunchSpeed) * source.speed_spread / 2.0, 3);
        edits.push(Edit::React(playthrough.address(LaunchSpeed), ReactionEdit::Set(Reaction::Variety, variety)));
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

/// What the engine's line can paint in its place, and the corners of that.
fn playable(shape: &Shape) -> Option<(Kind, [Vec2; 2])> {
    let (low, high) = shape.bounds();
    let is_level_line = high.y - low.y < FLAT && (low.x + high.x).abs() < FLAT;
    let is_solid_facing_disc = shape.inner_radius == 0.0 && shape.unit_axis().abs() == Vec3::Z;
    match shape.kind {
        Kind::Box if shape.is_hollow_box() => None,
        Kind::Box => Some((Kind::Box, [low, high])),
        Kind::Point | Kind::Polyline if is_level_line => Some((Kind::Box, [low, high])),
        Kind::Circle | Kind::Cylinder if is_solid_facing_disc => {
            Some((Kind::Circle, [-1.0, 1.0].map(|way| Vec2::splat(way * shape.outer_radius.abs()))))
        }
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
        check_fix(code, &shaped("type = 'point'\nspeed_spread = 1"), "1.75 + (2 * hash(time + 42.5) - 1) * 0.875");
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
        not_raised(Code::ShapeNotInEngine, &format!("source_width=0; {}", shaped("type = 'point'")));
    }
}
