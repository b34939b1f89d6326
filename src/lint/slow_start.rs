//! The pool starts empty and fills at the spawn rate, which takes a whole flight.

use super::{Code, Finding, secs, up_to};
use crate::analysis::{Moment, Survey, mean};
use crate::preset::Param::{Lifetime, Prewarm, SpawnRate};

const PATIENCE_SECS: f32 = 3.0;
const FULL_ENOUGH: f32 = 0.8;

pub fn check(survey: &mut Survey) -> Vec<Finding> {
    let first = survey.frames[0];
    // Prewarm is lost if the rate is 0 on the first frame.
    let head_start =
        if first[SpawnRate] > 0.0 { Moment::new(&survey.scene, first).launcher().prewarm_secs() } else { 0.0 };
    let in_view_after = |seconds: f32| mean(&survey.samples, |sample| sample.in_view.secs_before(head_start + seconds));
    let enough = FULL_ENOUGH * in_view_after(f32::INFINITY);
    if in_view_after(PATIENCE_SECS) >= enough {
        return Vec::new();
    }
    let longest = survey.samples.iter().map(|sample| sample.flight.duration_secs).fold(0.0, f32::max);
    let (too_soon, late_enough) = (0..10).fold((PATIENCE_SECS, longest), |(early, late), _| {
        let middle = early.midpoint(late);
        if in_view_after(middle) < enough { (middle, late) } else { (early, middle) }
    });
    let message = format!(
        "The picture takes {} to become 80 % full. Prewarm starts it full, though Ritmolux prewarms only the first emitter after its launch.",
        secs(too_soon.midpoint(late_enough))
    );
    let prewarm = up_to(0.05, longest / first[Lifetime]);
    vec![
        Finding::new(Code::SlowStart, &[Prewarm, Lifetime], message)
            .with_shifts(survey, &[(Prewarm, first[Prewarm], prewarm)]),
    ]
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;

    #[test]
    fn a_slow_sky_is_prewarmed_for_its_longest_flight() {
        check_fix(Code::SlowStart, "source_y=-1.05; launch_speed=0.3; lifetime=8; gravity=0", "prewarm = \"1.25\"");
        not_raised(Code::SlowStart, "source_y=-1.05; launch_speed=0.3; lifetime=3.4; gravity=0");
    }
}
