//! A source in view undoes the margin that usually hides a mark's end.

use super::{Code, Finding, percent};
use crate::analysis::{Death, Playthrough};
use crate::preset::Param::{Lifetime, SourceY};

pub fn check(playthrough: &Playthrough) -> Vec<Finding> {
    if playthrough.pops().light_death != Death::DimsInView {
        return Vec::new();
    }
    let both = percent(playthrough.pops().born_and_ending_in_view);
    let message = format!(
        "{both} of the marks are born in view and end there. Spawn fade cannot hide that; only the engine's own dimming covers it."
    );
    vec![Finding::of(playthrough, Code::DiesInView, &[Lifetime, SourceY], message)]
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;

    #[test]
    fn only_marks_that_stay_in_view_count() {
        raised(Code::DiesInView, "source_y=0; gravity=0; launch_speed=0.1");
        not_raised(Code::DiesInView, "source_y=0; gravity=0; launch_speed=0.5");
    }
}
