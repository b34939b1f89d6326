//! An expression that turns NaN or infinite.

use super::{Code, Finding, secs};
use crate::analysis::Survey;
use crate::preset::{Edit, Param};
use crate::sim::clock;

pub fn check(survey: &mut Survey) -> Vec<Finding> {
    let params: Vec<Param> = survey.scene.preset.bindings.keys().copied().collect();
    params.into_iter().filter_map(|param| check_param(survey, param)).collect()
}

fn check_param(survey: &mut Survey, param: Param) -> Option<Finding> {
    let first_fault = |values: Vec<f32>| (1..).zip(values).find(|(_, value)| !value.is_finite());
    let (frame, value) = first_fault(survey.raw(param)).or_else(|| first_fault(survey.raw_with_break(param)))?;
    let (spec, moves) = (param.spec(), survey.scene.preset.moves(param));
    let what = if value.is_nan() { "not a number" } else { "infinite" };
    let when = if moves { format!(" at {} into the test music", secs(clock::time(frame))) } else { String::new() };
    let outcome = if spec.falls_back {
        format!("the engine uses {} instead", spec.show(spec.default))
    } else {
        "the picture may go black".to_owned()
    };
    let message = format!(
        "`{}` is {what}{when}, and {outcome}. Look for a division by 0, or the root or log of a negative number.",
        spec.key
    );
    let finding = Finding::new(Code::NotFinite, &[param], message);
    Some(if moves {
        finding
    } else {
        finding.with_fix(format!("Reset {}", spec.label.to_lowercase()), vec![Edit::Reset(param)])
    })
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
