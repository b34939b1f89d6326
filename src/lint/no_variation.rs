//! With the spreads closed, a shower is a column of identical beads.

use super::{Code, Finding, Fix, Leeway};
use crate::analysis::Playthrough;
use crate::preset::Edit;
use crate::preset::Param::{SizeSpread, Spread};

pub fn check(playthrough: &Playthrough) -> Vec<Finding> {
    let Some(first) = playthrough.seen().next().map(|mark| mark.flight()) else { return Vec::new() };
    let same_arc = playthrough
        .seen()
        .all(|mark| mark.flight().velocity == first.velocity && mark.flight().gravity == first.gravity);
    if !same_arc || playthrough.extent(SizeSpread).max > 0.0 {
        return Vec::new();
    }
    let message = "With both spreads at 0, every mark rides the same arc at the same size, like beads on a string.";
    let fix = Fix::new(
        "Use the default spreads",
        vec![Edit::Reset(playthrough.address(Spread)), Edit::Reset(playthrough.address(SizeSpread))],
    );
    vec![
        Finding::of(playthrough, Code::NoVariation, &[Spread, SizeSpread], message)
            .with_fixes([fix.changing(Leeway::Layout)]),
    ]
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;

    #[test]
    fn closed_spreads_are_opened() {
        check_fix(Code::NoVariation, "spread=0; size_spread=0; spin=1", "[params]\nspin");
        not_raised(Code::NoVariation, "spread=0; size_spread=0.1");
        not_raised(Code::NoVariation, "spread=0; size_spread=0; launch_angle=sin(time)");
    }
}
