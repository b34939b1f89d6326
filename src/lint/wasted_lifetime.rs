//! Nothing retires a mark at the top, so one that leaves that way holds its slot until it dies of age.

use super::{Code, Finding, Fix, percent, secs, up_to};
use crate::analysis::{Playthrough, mean, share};
use crate::preset::Param::Lifetime;

pub fn check(playthrough: &Playthrough) -> Vec<Finding> {
    let useful = mean(playthrough.seen().filter_map(|mark| mark.in_view.span()).map(|[_, last]| last));
    let whole = mean(playthrough.seen().map(|mark| mark.flight().duration_secs));
    if useful >= whole / 2.0 || share(playthrough.seen().map(|mark| mark.flight().ends_by_age())) <= 0.5 {
        return Vec::new();
    }
    let message = format!(
        "Marks are out of sight for good after {} and live for {}, so {} of the pool holds marks that nobody sees. A shorter life also dims them sooner.",
        secs(useful),
        secs(whole),
        percent(1.0 - useful / whole),
    );
    let shorter = Fix::shifting(playthrough, &[(Lifetime, playthrough.typical(Lifetime), up_to(0.1, useful * 1.5))]);
    vec![Finding::of(playthrough, Code::WastedLifetime, &[Lifetime], message).with_fixes([shorter])]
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
