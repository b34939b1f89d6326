//! Faults in how the file is written, which the loader has already found.

use super::{Code, Finding, Fix, Leeway};
use crate::preset::{ParsedPreset, Problem, ProblemKind};

pub fn check(parsed: &ParsedPreset) -> Vec<Finding> {
    let label = if parsed.repairable.len() == 1 {
        ParsedPreset::REPAIR_LABEL.to_owned()
    } else {
        format!("Repair all {}", parsed.repairable.len())
    };
    let repairable =
        parsed.repairable.iter().map(|problem| finding(problem).with_fixes([Fix::new(&label, Vec::new())]));
    repairable.chain(parsed.problems.iter().map(finding)).collect()
}

fn finding(problem: &Problem) -> Finding {
    let code = match problem.kind {
        ProblemKind::Refused => Code::LoadError,
        ProblemKind::OverLimit => Code::OverLimit,
        ProblemKind::UnknownParam | ProblemKind::UnknownSmoothing => Code::UnknownParam,
        ProblemKind::Misplaced => Code::MisplacedParam,
        ProblemKind::EngineWarning => Code::EngineWarning,
        ProblemKind::BadSource => Code::BadSource,
    };
    let finding = Finding { span: problem.span.clone(), ..Finding::new(code, &problem.message) };
    finding.with_fixes(
        problem.remedy.iter().map(|(label, edits)| Fix::new(label, edits.clone()).changing(Leeway::Everything)),
    )
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::Code;

    #[test]
    fn a_refused_file_is_repaired() {
        check_fix_of_text(
            Code::LoadError,
            "system = \"emitter\"\n[params]\nsize = 1.50 # big",
            "size = \"1.50\" # big",
        );
        not_raised(Code::LoadError, "size=1.5");
    }

    #[test]
    fn an_expression_past_the_limits_is_ours_to_refuse() {
        let nested = |depth| format!("size={}1{}", "(".repeat(depth), ")".repeat(depth));
        raised(Code::OverLimit, &nested(201));
        not_raised(Code::OverLimit, &nested(200));
    }

    #[test]
    fn a_misspelt_param_is_renamed_with_its_smoothing() {
        check_fix(
            Code::UnknownParam,
            "gravty=1\n[smoothing]\ngravty = 1\n",
            "gravity = \"1\"\n[smoothing]\ngravity = 1",
        );
        check_fix(Code::UnknownParam, "size=1\n[smoothing]\nSize = 1\n", "size = 1");
        not_raised(Code::UnknownParam, "gravity=1\n[smoothing]\nsize = 1\n");
    }

    #[test]
    fn a_stray_param_is_taken_in() {
        check_fix_of_text(Code::MisplacedParam, "system = \"emitter\"\ngravity = 2\n", "[params]\ngravity = \"2\"");
        check_fix_of_text(Code::MisplacedParam, "system = \"emitter\"\n[Params]\nsize = \"2\"\n", "[params]\nsize");
        check_fix(Code::MisplacedParam, "spin=1\n[palette]\nname = \"ice\"\nsize = \"2\"\n", "size = \"2\"\n[palette]");
        check_fix_of_text(Code::MisplacedParam, &format!("size = 2\n{}", preset("size=bass")), &preset("size=bass"));
        not_raised(Code::MisplacedParam, "size=1\n[notes]\nsize = \"large\"\n");
    }

    #[test]
    fn an_orphaned_hold_is_removed() {
        check_fix(Code::EngineWarning, "size=bass\n[hold]\nhue = 1\nsize = 1\n", "[hold]\nsize = 1");
        not_raised(Code::EngineWarning, "size=bass\n[hold]\nsize = 1\n");
    }

    #[test]
    fn a_malformed_shape_is_reported_on_its_key() {
        let text = preset("\n[source]\ntype = \"box\"\nsize = [1, 2]\n");
        assert_eq!(&text[raised_by_text(Code::BadSource, &text).span], "size");
        not_raised(Code::BadSource, "\n[source]\ntype = \"box\"\nsize = [1, 2, 0]\nfromShell = true\n");
    }

    #[test]
    fn a_quoted_or_misspelt_field_of_a_shape_names_the_cause() {
        assert!(
            raised(Code::BadSource, "\n[source]\ntype = 'circle'\nradius = '0.4'").message.contains("without quotes")
        );
        assert!(raised(Code::BadSource, "\n[source]\ntype = 'circle'\nradious = 0.4").message.contains("`radius`?"));
    }
}
