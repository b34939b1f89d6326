//! A full pool drops new marks, so the source stutters.

use super::{Code, Finding, Fix, Leeway, percent, prewarm_flood, up_to, when};
use crate::analysis::{Counts, Playthrough, rate_scaled};
use crate::preset::Edit;
use crate::preset::Param::{Lifetime, Prewarm, SpawnRate};
use crate::sim::{Tier, clock};

/// A lower rate draws other lives for the same marks, so the new peak is not quite in proportion.
const HEADROOMS: [f32; 3] = [0.97, 0.9, 0.7];

pub fn check(playthrough: &Playthrough) -> Vec<Finding> {
    let tier = playthrough.scene.display.tier;
    let finding = if let Some(real) = playthrough.overflow() {
        if playthrough.asked_counts().settled_peak() as usize <= tier.pool()
            && playthrough.curves.value(1, Prewarm) > 0.0
        {
            at_the_start(playthrough, real)
        } else {
            let dropped = if real.dropped < 0.01 { "Some".to_owned() } else { percent(real.dropped) };
            over(
                playthrough,
                tier,
                &format!("{dropped} of the marks are dropped, so the source stutters."),
                Leeway::None,
            )
        }
    } else if playthrough.ever_exceeds(Tier::Floor.pool(), 2) {
        over(playthrough, Tier::Floor, "A slower machine falls to that tier and drops the rest.", Leeway::Count)
            .softened()
    } else {
        return Vec::new();
    };
    vec![finding]
}

fn over(playthrough: &Playthrough, tier: Tier, consequence: &str, leeway: Leeway) -> Finding {
    let (counts, pool) = (playthrough.asked_counts(), tier.pool());
    let first_over = counts.live.iter().position(|count| *count as usize > pool).unwrap_or(0) as u32 + 1;
    let message = format!(
        "The preset asks for up to {} marks at once, and the {} tier holds {pool}, which it passes {}. {consequence}",
        counts.peak_from(1),
        tier.name(),
        when(playthrough, first_over),
    );
    let (preset, fitting) = (&playthrough.scene.preset, pool as f32 / counts.peak().max(1) as f32);
    // What the rate is over the limit of 20,000 would take up the whole of the cut.
    let highest = playthrough.curves.raw_series(SpawnRate).filter(|rate| rate.is_finite()).fold(0.0, f32::max);
    let clamped = playthrough.extent(SpawnRate).max / highest.max(playthrough.extent(SpawnRate).max);
    let lower = |headroom: f32| {
        Fix::setting(vec![rate_scaled(
            preset,
            playthrough.address(SpawnRate),
            playthrough.mean_rate() / clamped,
            highest,
            headroom * fitting * clamped,
        )])
    };
    // Where only a rare burst is too much, the rest can stay as it is.
    let base_marks = playthrough.base(SpawnRate).max(0.0) * clock::seconds(counts.longest_flight_frames) as f32;
    let burst_share = 0.95 * clamped * (pool as f32 - base_marks) / (counts.peak() as f32 - base_marks);
    let smaller_bursts =
        playthrough.expr(SpawnRate).filter(|_| playthrough.moves(SpawnRate) && base_marks > 0.0 && burst_share > 0.0);
    let smaller_bursts = smaller_bursts.map(|expr| {
        Fix::setting(vec![Edit::Expression(playthrough.address(SpawnRate), expr.scaled_above_base(burst_share))])
    });
    let fixes = HEADROOMS.map(lower).into_iter().chain(smaller_bursts);
    Finding::of(playthrough, Code::PoolOverflow, &[SpawnRate, Lifetime], message)
        .at(playthrough, Some(first_over))
        .with_fixes(fixes.map(|fix| fix.changing(leeway)))
}

fn at_the_start(playthrough: &Playthrough, real: &Counts) -> Finding {
    let (tier, first) = (playthrough.scene.display.tier, playthrough.curves.used(1));
    let message = format!(
        "The {} tier holds {} marks, which is enough later on. But prewarm fills it at the start, and marks are dropped.",
        tier.name(),
        tier.pool()
    );
    let finding = Finding::of(playthrough, Code::PoolOverflow, &[Prewarm, SpawnRate], message);
    if prewarm_flood::flood(playthrough).is_some() {
        return finding.with_fixes(prewarm_flood::fixes(playthrough));
    }
    // The engine gives up on a history of more than a poolful of spawns, and keeps the rest whether alive or dead.
    let needed = up_to(0.01, clock::seconds(real.longest_flight_frames) as f32 / first[Lifetime]);
    let fitting = -up_to(0.01, -(tier.pool() as f32) / first[SpawnRate] / first[Lifetime]);
    finding
        .with_fixes([needed, fitting].map(|prewarm| Fix::shifting(playthrough, &[(Prewarm, first[Prewarm], prewarm)])))
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;

    use crate::lint::Severity;

    #[test]
    fn the_tier_that_is_passed_sets_the_severity() {
        assert_eq!(raised(Code::PoolOverflow, "spawn_rate=2500").severity, Severity::Warning);
        assert_eq!(raised(Code::PoolOverflow, "spawn_rate=800").severity, Severity::Note);
        not_raised(Code::PoolOverflow, "spawn_rate=770");
    }

    #[test]
    fn a_burst_counts_only_for_as_long_as_it_lasts() {
        not_raised(Code::PoolOverflow, "spawn_rate=100 + beat * 5000");
    }

    #[test]
    fn the_fix_lowers_the_base_of_a_stream_and_the_whole_of_a_burst() {
        check_fix(Code::PoolOverflow, "spawn_rate=2500 + bass * 100", " + bass * 100\"");
        check_fix(Code::PoolOverflow, "spawn_rate=9000 * (mod(time, 4) < 1)", " * (mod(time, 4) < 1)\"");
    }

    #[test]
    fn a_pool_that_only_the_prewarm_fills_is_mended_there() {
        check_fix(Code::PoolOverflow, "spawn_rate=9000 * beat; prewarm=1", "select(");
    }
}
