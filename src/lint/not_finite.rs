//! An expression that turns NaN or infinite.

use super::{Code, Finding, Fix, Leeway, when};
use crate::analysis::Playthrough;
use crate::preset::{Edit, Group, Param};
use crate::sim::ParamCurves;

pub fn check(playthrough: &Playthrough) -> Vec<Finding> {
    playthrough.written_params().filter_map(|param| check_param(playthrough, param)).collect()
}

fn check_param(playthrough: &Playthrough, param: Param) -> Option<Finding> {
    let (spec, moves) = (param.spec(), playthrough.moves(param));
    let first_fault = |curves: &ParamCurves| (1..).zip(curves.raw_series(param)).find(|(_, value)| !value.is_finite());
    let (value, moment) = match first_fault(&playthrough.curves) {
        Some((frame, value)) => (value, moves.then_some(frame)),
        None if moves => (first_fault(playthrough.curves_with_break()?)?.1, None),
        None => return None,
    };
    let when = match moment {
        Some(frame) => format!(" {}", when(playthrough, frame)),
        None if moves => " when the music goes quiet".to_owned(),
        None => String::new(),
    };
    let what = if value.is_nan() { "not a number" } else { "infinite" };
    let outcome = if spec.falls_back {
        format!("the engine uses {} instead", spec.show(spec.default))
    } else if param == Param::BgPaper {
        format!("paper is {}", if value > 0.0 { "on" } else { "off" })
    } else if spec.group == Group::Feedback {
        "the trails stand still".to_owned()
    } else {
        "the picture may go black".to_owned()
    };
    let message = format!(
        "`{}` is {what}{when}, and {outcome}. Look for a division by 0, or the root or log of a negative number.",
        spec.key
    );
    let reset = Fix::new(format!("Reset {}", spec.label.to_lowercase()), vec![Edit::Reset(playthrough.address(param))]);
    Some(
        Finding::of(playthrough, Code::NotFinite, &[param], message)
            .at(playthrough, moment)
            .with_fixes((!moves).then(|| reset.changing(Leeway::Everything))),
    )
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;

    #[test]
    fn a_constant_that_is_not_a_number_is_reset() {
        check_fix(Code::NotFinite, "size=0/0; spin=1", "[params]\nspin");
    }

    #[test]
    fn a_quiet_break_can_be_the_cause() {
        raised(Code::NotFinite, "size=sqrt(bass - 0.1)");
        not_raised(Code::NotFinite, "size=1 / bass");
    }
}
