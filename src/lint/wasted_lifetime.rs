//! Nothing retires a mark at the top, so one that leaves that way holds its slot until it dies of age.

use super::{Code, Finding, percent, secs, up_to};
use crate::analysis::{Sample, Survey, mean, share};
use crate::preset::Param::Lifetime;

pub fn check(survey: &mut Survey) -> Vec<Finding> {
    let samples = &survey.samples;
    let last_seen = |sample: &Sample| sample.in_view.span().map_or(0.0, |[_, last]| last);
    let (useful, whole) = (mean(samples, last_seen), mean(samples, |sample| sample.flight.duration_secs));
    // With nothing ever seen, `never-visible` has more to say.
    if useful == 0.0 || useful >= whole / 2.0 || share(samples, |sample| sample.flight.ends_by_age()) <= 0.5 {
        return Vec::new();
    }
    let message = format!(
        "Marks are out of sight for good after {} and live for {}, so {} of the pool holds marks that nobody sees. A shorter life also dims them sooner.",
        secs(useful),
        secs(whole),
        percent(1.0 - useful / whole),
    );
    vec![
        Finding::new(Code::WastedLifetime, &[Lifetime], message)
            .with_shifts(survey, &[(Lifetime, survey.typical(Lifetime), up_to(0.1, useful * 1.5))]),
    ]
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;

    #[test]
    fn a_life_spent_above_the_frame_is_shortened() {
        check_fix(Code::WastedLifetime, "gravity=0; spread=0; lifetime=10", "lifetime = \"1.9\"");
        not_raised(Code::WastedLifetime, "gravity=0; spread=0; lifetime=2.3");
    }

    #[test]
    fn marks_that_fall_out_waste_nothing() {
        not_raised(Code::WastedLifetime, "lifetime=20");
    }
}
