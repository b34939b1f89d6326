//! Pops that `spawn_fade` cannot hide: a life too short to fade in, or a cut at death.

use super::{Code, Finding, percent, secs, up_to};
use crate::analysis::{ARRIVAL_SECS, Birth, Death, Survey, paying_fade};
use crate::preset::Param::{Lifetime, LifetimeSpread, PanX, PanY, SpawnFade, Zoom};
use crate::sim::RETIREMENT_BOUND;

pub fn check(survey: &mut Survey) -> Vec<Finding> {
    let (pops, lifetime) = (survey.pops, secs(survey.extent(Lifetime).min));
    let cut = percent(pops.cut_in_view);
    let finding = match (pops.birth, pops.death) {
        (Birth::Unpayable, _) => short_life(survey, format!("Marks are born in view and live only {lifetime}, so no spawn fade is long enough to read as an arrival.")),
        (_, Death::CutAtBound) => at_bound(survey, &cut),
        (Birth::SoftSpark, _) => short_life(survey, format!("Marks are born in view and live only {lifetime}. With this fade each reads as a soft spark, not an arrival.")).softened(),
        (_, Death::CutByShortLife) => short_life(survey, format!("{cut} of the marks vanish in view while still bright: a life of {lifetime} is too short to dim, and no param fades a mark out.")),
        _ => return Vec::new(),
    };
    vec![finding]
}

fn short_life(survey: &Survey, message: String) -> Finding {
    let lifetime = up_to(0.05, ARRIVAL_SECS / (1.0 - survey.extent(LifetimeSpread).max / 2.0));
    let mut shifts = vec![(Lifetime, survey.extent(Lifetime).min, lifetime)];
    let fade = survey.extent(SpawnFade).min;
    if survey.pops.birth != Birth::NothingToPay && fade < paying_fade(lifetime) {
        shifts.push((SpawnFade, fade, paying_fade(lifetime)));
    }
    Finding::new(Code::UnpayablePop, &[Lifetime, SpawnFade], message).with_shifts(survey, &shifts)
}

fn at_bound(survey: &Survey, cut: &str) -> Finding {
    let message = format!(
        "{cut} of the marks vanish in view while still bright: zoom or pan shows the bound where the engine retires them, and no param fades a mark out."
    );
    let reach = |param| survey.extent(param).max.max(-survey.extent(param).min);
    let needed = (1.0 + reach(PanY)).max(1.0 + reach(PanX) / survey.scene.display.size.aspect()) / RETIREMENT_BOUND;
    let soonest = survey
        .samples
        .iter()
        .filter(|sample| sample.pops_at_death())
        .map(|sample| sample.flight.duration_secs)
        .fold(f32::INFINITY, f32::min);
    let lifetime = -up_to(0.05, -soonest / (1.0 + survey.extent(LifetimeSpread).max / 2.0));
    let shorter = (Lifetime, survey.extent(Lifetime).max, lifetime);
    Finding::new(Code::UnpayablePop, &[Zoom, PanY, PanX], message)
        .with_shifts(survey, &[(Zoom, survey.extent(Zoom).min, up_to(0.05, needed + 0.01))])
        .with_shifts(survey, &[shorter])
        .with_shifts(survey, &[shorter, (SpawnFade, survey.extent(SpawnFade).min, paying_fade(lifetime))])
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;

    use crate::lint::Severity;

    #[test]
    fn a_short_life_in_view_is_lengthened_and_faded_in_one_step() {
        check_fix(Code::UnpayablePop, "source_y=0; lifetime=0.3", "spawn_fade = \"0.8\"\nlifetime = \"0.65\"");
        not_raised(Code::UnpayablePop, "source_y=0; lifetime=0.5; lifetime_spread=0");
    }

    #[test]
    fn a_faded_spark_is_only_a_note() {
        assert_eq!(raised(Code::UnpayablePop, "source_y=0; lifetime=0.3; spawn_fade=0.35").severity, Severity::Note);
    }

    #[test]
    fn a_bound_on_screen_is_named_and_hidden() {
        assert!(raised(Code::UnpayablePop, "zoom=0.5; spawn_fade=0.35").message.contains("zoom or pan"));
        check_fix(Code::UnpayablePop, "zoom=0.5; spawn_fade=0.35", "zoom = \"0.65\"");
        not_raised(Code::UnpayablePop, "zoom=0.63; spawn_fade=0.35");
    }
}
