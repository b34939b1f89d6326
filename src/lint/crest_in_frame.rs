//! Marks slow down and pile up where they turn over, so a wide source draws a ceiling there.

use super::{Code, Finding, Fix, percent, up_to};
use crate::analysis::{Crest, Playthrough, Thrown, share};
use crate::expr::number;
use crate::preset::Param::{Gravity, LaunchSpeed, SourceY};

/// Narrower than this, as a share of the frame, it is a fountain, and the crest is its point.
const WIDE: f32 = 0.25;

pub fn check(playthrough: &Playthrough) -> Vec<Finding> {
    let moment = playthrough.typical_moment();
    let crests_in_view = |mark: &Thrown| {
        let flight = mark.flight();
        let is_seen =
            |age| age <= flight.duration_secs && playthrough.view(mark.frame_at(age)).contains(flight.position(age));
        flight.crest_age().is_some_and(is_seen)
    };
    let (cresting, view) = (share(playthrough.seen().map(crests_in_view)), moment.view());
    let is_wide = moment.source_half_width() / moment.aspect * view.zoom.abs() >= WIDE - 1e-6;
    let Some(crest) = Crest::of(&moment).filter(|_| is_wide && cresting >= 0.5) else { return Vec::new() };
    let message = format!(
        "{} of the marks turn over inside the frame, near a height of {}, and pile up there as a ceiling.",
        percent(cresting),
        number::show(crest.y, 2)
    );
    let finding = Finding::of(playthrough, Code::CrestInFrame, &[LaunchSpeed, Gravity, SourceY], message);
    let speeds = [0.2, 0.8].into_iter().filter_map(|margin| crest.speed_for(view.world_corners().1.y + margin));
    let faster = |speed| Fix::shifting(playthrough, &[(LaunchSpeed, moment.values[LaunchSpeed], up_to(0.05, speed))]);
    vec![finding.with_fixes(speeds.map(faster))]
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;

    #[test]
    fn a_ceiling_is_thrown_past_the_top() {
        check_fix(Code::CrestInFrame, "launch_speed=2", "launch_speed = \"2.65\"");
    }

    #[test]
    fn a_fountain_may_crest_in_view() {
        raised(Code::CrestInFrame, "source_width=0.25");
        not_raised(Code::CrestInFrame, "source_width=0.24");
    }
}
