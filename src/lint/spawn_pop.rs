//! A mark born in view with too short a fade seems to switch on.

use super::{Code, Finding, percent, secs};
use crate::analysis::{ARRIVAL_SECS, Birth, Survey, paying_fade, peak_light};
use crate::preset::Param::{Lifetime, SourceY, SpawnFade};

pub fn check(survey: &mut Survey) -> Vec<Finding> {
    if survey.pops.birth != Birth::Unpaid {
        return Vec::new();
    }
    let worst = survey
        .samples
        .iter()
        .filter(|sample| sample.birth_pop().is_some())
        .min_by(|a, b| a.arrival_secs().total_cmp(&b.arrival_secs()));
    let Some(worst) = worst else { return Vec::new() };
    let lifetime = survey.extent(Lifetime).min.max(ARRIVAL_SECS);
    let fade = paying_fade(lifetime);
    let message = format!(
        "{} of the marks are born in view with {} to arrive, so they seem to switch on. A fade of {fade} gives them {} and leaves {} of their light at its peak.",
        percent(survey.pops.born_in_view),
        secs(worst.arrival_secs()),
        secs(fade * lifetime),
        percent(peak_light(fade)),
    );
    vec![
        Finding::new(Code::SpawnPop, &[SpawnFade, SourceY], message)
            .with_shifts(survey, &[(SpawnFade, worst.spawn_fade, fade)]),
    ]
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;

    #[test]
    fn a_mid_frame_source_pops_until_it_is_faded() {
        check_fix(Code::SpawnPop, "source_y=0", "spawn_fade = \"0.35\"");
        not_raised(Code::SpawnPop, "source_y=0; spawn_fade=0.35");
        not_raised(Code::SpawnPop, "source_y=-1.01");
    }

    #[test]
    fn the_fade_suits_the_lifetime() {
        check_fix(Code::SpawnPop, "source_y=0; lifetime=10", "spawn_fade = \"0.1\"");
        check_fix(Code::SpawnPop, "source_y=0; lifetime=1", "spawn_fade = \"0.5\"");
    }

    #[test]
    fn the_source_is_judged_after_pan() {
        raised(Code::SpawnPop, "pan_y=0.3");
    }

    #[test]
    fn a_fade_that_only_passes_through_zero_is_fine() {
        not_raised(Code::SpawnPop, "source_y=0; spawn_fade=min(time * 0.5, 0.4)");
    }
}
