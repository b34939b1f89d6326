//! A trail is the mark drawn once a frame, so one that moves more than its own width leaves a row of beads.

use super::{Code, Finding, Fix, Leeway};
use crate::analysis::{Playthrough, Thrown, quantile};
use crate::expr::number;
use crate::preset::Edit;
use crate::preset::Param::{Gravity, LaunchSpeed, Lifetime, Size, SpawnRate, Trails};
use crate::sim::{HALF_SIZE, clock};

/// Trails that keep less than this are gone before they can form a row.
const LONG_TRAILS: f32 = 0.6;
/// Marks that are made larger by more than this are other marks.
const MOST_GROWTH: f32 = 1.6;

pub fn check(playthrough: &Playthrough) -> Vec<Finding> {
    let moment = playthrough.typical_moment();
    let (trails, width) = (moment.values[Trails], 2.0 * HALF_SIZE * moment.values[Size].abs());
    let has_trails = trails >= LONG_TRAILS && moment.values.blend_over().is_none();
    if !has_trails || width == 0.0 || playthrough.seen().next().is_none() {
        return Vec::new();
    }
    let widths_per_frame = |mark: &Thrown| {
        [0.1, 0.3, 0.5, 0.7, 0.9].map(|share| {
            let (flight, age) = (mark.flight(), mark.in_view.age_at(share));
            flight.position(age).distance(flight.position(age + clock::DT)) * moment.view().zoom.abs() / width
        })
    };
    let steps = Vec::from_iter(playthrough.seen().flat_map(widths_per_frame));
    let usual = quantile(steps.clone(), 0.5);
    if !(usual > 1.0 && usual.is_finite()) {
        return Vec::new();
    }
    let message = format!(
        "Marks move {} times their own width in a frame, so their trails are rows of beads.",
        number::show(usual.max(1.1), 1)
    );
    let scaled = |(param, factor)| {
        let is_nothing = !playthrough.moves(param) && playthrough.typical(param) == 0.0;
        (!is_nothing).then(|| Edit::scale(&playthrough.scene.preset, playthrough.address(param), factor))
    };
    // In slow motion they take the same paths, and are as many.
    let slowed = |by: f32| [(LaunchSpeed, 1.0 / by), (Gravity, 1.0 / (by * by)), (Lifetime, by), (SpawnRate, 1.0 / by)];
    let needed = quantile(steps, 0.75) / 0.8;
    let growth = needed.min(MOST_GROWTH);
    let (label, slower) = match needed > growth {
        true => ("Make them larger and slower", Some(slowed(needed / growth))),
        false => ("Make them larger", None),
    };
    let larger = [(Size, growth)].into_iter().chain(slower.into_iter().flatten()).filter_map(scaled);
    let fixes = [
        Fix::new(label, larger.collect()).changing(Leeway::Light),
        Fix::new("Slow them down", slowed(needed).into_iter().filter_map(scaled).collect()),
    ];
    vec![Finding::of(playthrough, Code::BeadedTrails, &[Trails, Size, LaunchSpeed], message).with_fixes(fixes)]
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;

    const JET: &str = "gravity=0; launch_speed=2.5; source_width=0; lifetime=1.5";

    #[test]
    fn beads_are_joined_up() {
        check_fix(Code::BeadedTrails, &format!("{JET}; trails=0.9"), "size = \"1.37\"");
        check_fix(Code::BeadedTrails, &format!("{JET}; trails=0.9; size=0.3"), "launch_speed = \"0.8");
    }

    #[test]
    fn short_trails_and_large_marks_have_none() {
        not_raised(Code::BeadedTrails, &format!("{JET}; trails=0.4"));
        not_raised(Code::BeadedTrails, &format!("{JET}; trails=0.9; size=1.2"));
    }
}
