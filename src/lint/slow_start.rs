//! The pool starts empty and fills at the spawn rate, which takes a whole flight.

use super::{Code, Finding, Fix, Leeway, secs, up_to};
use crate::analysis::{Playthrough, mean};
use crate::preset::Param::{Lifetime, Prewarm, SpawnRate};
use crate::preset::{Edit, Emitter, EmitterEdit};
use crate::sim::prewarm_secs;

const PATIENCE_SECS: f32 = 3.0;
const FULL_ENOUGH: f32 = 0.8;

pub fn check(playthrough: &Playthrough) -> Vec<Finding> {
    let (first, is_layer) = (playthrough.curves.used(1), playthrough.emitter() == Emitter::Layer);
    let Some(cold_secs) = slow_fill_secs(playthrough, 0.0) else { return Vec::new() };
    let finding = match slow_fill_secs(playthrough, prewarm_secs(&first)) {
        Some(fill_secs) => {
            let advice = if first[SpawnRate] < playthrough.mean_rate() / 2.0 {
                "Prewarm can do little, since it uses the rate of the first frame, which is low here."
            } else if is_layer {
                "Prewarm starts it full."
            } else {
                "Prewarm starts it full, though Ritmolux prewarms only the first emitter after its launch."
            };
            let message = format!("The picture takes {} to become 80 % full. {advice}", secs(fill_secs));
            let prewarm = up_to(0.05, longest_flight_secs(playthrough) / first[Lifetime]);
            Finding::of(playthrough, Code::SlowStart, &[Prewarm, Lifetime], message)
                .with_fixes([Fix::shifting(playthrough, &[(Prewarm, first[Prewarm], prewarm)])])
        }
        None if is_layer => return Vec::new(),
        None => {
            let message = format!(
                "Ritmolux prewarms only the first emitter after its launch. Coming on later, this one takes {} to become 80 % full.",
                secs(cold_secs)
            );
            // The picture is the very same, though no mark is the main emitter's any more.
            let edit = EmitterEdit::MoveToLayer;
            let fix = Fix::new(edit.label(), vec![Edit::Emitters(edit)]).changing(Leeway::Everything);
            Finding::of(playthrough, Code::PrewarmOnce, &[Prewarm, Lifetime], message).with_fixes([fix])
        }
    };
    vec![finding]
}

fn longest_flight_secs(playthrough: &Playthrough) -> f32 {
    playthrough.marks().iter().map(|mark| mark.flight().duration_secs).fold(0.0, f32::max)
}

/// How long the view takes to fill after this much history, if that tries the patience.
fn slow_fill_secs(playthrough: &Playthrough, history_secs: f32) -> Option<f32> {
    // The history is thrown at the first frame's rate, whatever the mean is.
    let history_share = (playthrough.curves.value(1, SpawnRate) / playthrough.mean_rate()).min(1.0);
    let younger_than = |age: f32| mean(playthrough.seen().map(|mark| mark.in_view.secs_before(age)));
    let in_view_after = |seconds: f32| {
        let played = younger_than(seconds);
        played + history_share * (younger_than(seconds + history_secs) - played)
    };
    let enough = FULL_ENOUGH * younger_than(f32::INFINITY);
    (in_view_after(PATIENCE_SECS) < enough).then(|| {
        let (too_soon, late_enough) =
            (0..10).fold((PATIENCE_SECS, longest_flight_secs(playthrough)), |(early, late), _| {
                let middle = early.midpoint(late);
                if in_view_after(middle) < enough { (middle, late) } else { (early, middle) }
            });
        too_soon.midpoint(late_enough)
    })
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

    #[test]
    fn a_sky_that_leans_on_its_prewarm_is_told_that_it_comes_only_once() {
        let message =
            raised(Code::PrewarmOnce, "source_y=-1.05; launch_speed=0.3; lifetime=8; gravity=0; prewarm=1.25").message;
        assert!(message.contains("takes 5.5 s"), "{message}");
        check_fix(
            Code::PrewarmOnce,
            "source_y=-1.05; launch_speed=0.3; lifetime=8; gravity=0; prewarm=1.25",
            "[layer.params]",
        );
        not_raised(Code::PrewarmOnce, "prewarm=1");
        not_raised(Code::PrewarmOnce, "source_y=-1.05; launch_speed=0.3; lifetime=8; gravity=0");
    }
}
