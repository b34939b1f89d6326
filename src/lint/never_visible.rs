//! A preset whose marks never show.

use std::f32::consts::PI;

use super::{Code, Finding, up_to};
use crate::analysis::Survey;
use crate::expr::number;
use crate::preset::Param::{Brightness, Gravity, LaunchAngle, LaunchSpeed, SourceY, SpawnRate};

/// A mark that only grazes the edge does not count as seen.
const MARGIN: f32 = 0.1;

pub fn check(survey: &mut Survey) -> Vec<Finding> {
    let lit = || survey.samples.iter().filter(|sample| sample.is_lit);
    if lit().any(|sample| sample.view.inset(MARGIN).stretches(&sample.flight).secs() > 0.0) {
        return Vec::new();
    }
    let to = |param, wanted| (param, survey.typical(param), wanted);
    let to_default = |param: crate::preset::Param, message| {
        Finding::new(Code::NeverVisible, &[param], message).with_shifts(survey, &[to(param, param.spec().default)])
    };
    let finding = if survey.samples.is_empty() {
        to_default(SpawnRate, "The rate never rises above 0, so no mark is born.")
    } else if lit().next().is_none() {
        to_default(Brightness, "The brightness never rises above 0, so every mark is black.")
    } else {
        let (angle, height) = (survey.typical(LaunchAngle), survey.typical(SourceY));
        let hint =
            if angle.cos().abs() < 0.3 { " Angles start from straight up, so this one throws sideways." } else { "" };
        let message = format!(
            "No mark gets inside the frame, thrown at {} with speed {} from a height of {}.{hint}",
            LaunchAngle.spec().show(angle),
            number::show(survey.typical(LaunchSpeed), 2),
            number::show(height, 2),
        );
        let inward = to(LaunchAngle, if height > 0.0 { LaunchAngle.spec().snapped(PI) } else { 0.0 });
        // Enough to reach the middle of the frame, by its rise or by its drift.
        let speed = up_to(0.05, (2.0 * survey.typical(Gravity).max(0.2) * height.abs()).sqrt());
        Finding::new(Code::NeverVisible, &[LaunchAngle, LaunchSpeed, SourceY], message)
            .with_shifts(survey, &[inward])
            .with_shifts(survey, &[to(LaunchSpeed, speed)])
            .with_shifts(survey, &[inward, to(LaunchSpeed, speed)])
    };
    vec![finding]
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;

    #[test]
    fn a_quarter_turn_meant_as_up_is_turned_up() {
        check_fix(Code::NeverVisible, "launch_angle=1.57", "launch_angle = \"0\"");
        not_raised(Code::NeverVisible, "launch_angle=1.2");
    }

    #[test]
    fn other_causes_get_their_own_fixes() {
        check_fix(Code::NeverVisible, "launch_speed=0.5", "launch_speed = \"1.85\"");
        check_fix(Code::NeverVisible, "brightness=0", "brightness = \"1\"");
        check_fix(Code::NeverVisible, "spawn_rate=0", "spawn_rate = \"120\"");
    }
}
