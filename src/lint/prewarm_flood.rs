//! Prewarm invents its whole history at the rate of frame 1, even if that frame is the top of a burst.

use super::{Code, Finding, Fix};
use crate::analysis::{Playthrough, mean};
use crate::expr::number;
use crate::preset::Edit;
use crate::preset::Param::{Prewarm, SpawnRate};
use crate::sim::prewarm_secs;

/// A start with this many times the marks of any later moment is a flood.
const FLOOD: f32 = 2.0;
/// A few marks more are not.
const FEWEST: f32 = 20.0;

pub fn check(playthrough: &Playthrough) -> Vec<Finding> {
    let Some((at_start, later)) = flood(playthrough) else { return Vec::new() };
    let message = format!(
        "The rate is {:.0} on the first frame and {:.0} on average, and prewarm fills the whole past at the first. That asks for {at_start:.0} marks at the start, against at most {later:.0} later.",
        playthrough.curves.value(1, SpawnRate),
        playthrough.mean_rate(),
    );
    vec![Finding::of(playthrough, Code::PrewarmFlood, &[Prewarm, SpawnRate], message).with_fixes(fixes(playthrough))]
}

/// The count that prewarm asks for, and the highest that comes later.
pub(super) fn flood(playthrough: &Playthrough) -> Option<(f32, f32)> {
    let first = playthrough.curves.used(1);
    let history_secs = prewarm_secs(&first);
    if history_secs == 0.0 || first[SpawnRate] <= FLOOD * playthrough.mean_rate() {
        return None;
    }
    let flights = playthrough.marks().iter().map(|mark| mark.flight().duration_secs.min(history_secs));
    let (at_start, later) = (first[SpawnRate] * mean(flights), playthrough.asked_counts().settled_peak() as f32);
    let pool = playthrough.scene.display.tier.pool() as f32;
    (at_start > FEWEST && (at_start > FLOOD * later || at_start > pool && later <= pool)).then_some((at_start, later))
}

pub(super) fn fixes(playthrough: &Playthrough) -> Vec<Fix> {
    let calm = number::write(number::significant(playthrough.mean_rate() - playthrough.base(SpawnRate), 2));
    let at_mean = playthrough.expr(SpawnRate).map(|expr| {
        let text = expr.with_moving_part(|moving| format!("select(time > 0.1, {moving}, {calm})"));
        Fix::new("Prewarm at the mean rate", vec![Edit::Expression(playthrough.address(SpawnRate), text)])
    });
    at_mean
        .into_iter()
        .chain([Fix::setting(vec![Edit::Expression(playthrough.address(Prewarm), "0".to_owned())])])
        .collect()
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;

    #[test]
    fn a_burst_on_the_first_frame_is_kept_out_of_the_prewarm() {
        check_fix(Code::PrewarmFlood, "spawn_rate=9000 * beat; prewarm=1", "select(time > 0.1, 9000 * beat, 530)");
        check_fix(
            Code::PrewarmFlood,
            "spawn_rate=400 + 3000 * beat; prewarm=1",
            "400 + select(time > 0.1, 3000 * beat, ",
        );
    }

    #[test]
    fn a_start_that_later_moments_match_is_no_flood() {
        not_raised(Code::PrewarmFlood, "spawn_rate=9000 * beat");
        not_raised(Code::PrewarmFlood, "spawn_rate=300 * (mod(time, 20) < 5); prewarm=1");
        not_raised(Code::PrewarmFlood, "spawn_rate=70 + 220 * bass; prewarm=1");
    }
}
