//! A full pool drops new marks, so the source stutters.

use super::{Code, Finding, secs};
use crate::analysis::Survey;
use crate::preset::Param::{Lifetime, SpawnRate};
use crate::sim::Tier;

pub fn check(survey: &mut Survey) -> Vec<Finding> {
    let (population, tier) = (survey.peak_population, survey.scene.display.tier);
    let Some(passed) = [tier, Tier::Floor].into_iter().find(|tier| population.steady > tier.pool() as f32) else {
        return Vec::new();
    };
    let rate = population.steady / population.flight_secs;
    let consequence = if passed == tier {
        "New marks are dropped, so the source stutters."
    } else {
        "A slower machine falls to that tier and drops the rest."
    };
    let message = format!(
        "{rate:.0} a second for {} asks for {:.0} marks, and the {} tier holds {}. {consequence}",
        secs(population.flight_secs),
        population.steady,
        passed.name(),
        passed.pool(),
    );
    let mut finding = Finding::new(Code::PoolOverflow, &[SpawnRate, Lifetime], message);
    if let Some(fitting) = population.rate_for(0.98 * Tier::Floor.pool() as f32) {
        finding = finding.with_shifts(survey, &[(SpawnRate, rate.round(), fitting.floor())]);
    }
    vec![if passed == tier { finding } else { finding.softened() }]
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
        not_raised(Code::PoolOverflow, "spawn_rate=780");
    }

    #[test]
    fn a_burst_counts_only_for_as_long_as_it_lasts() {
        not_raised(Code::PoolOverflow, "spawn_rate=100 + beat * 5000");
    }

    #[test]
    fn the_fix_lowers_only_the_base() {
        check_fix(Code::PoolOverflow, "spawn_rate=2500 + bass * 100", " + bass * 100\"");
    }
}
