//! What the tests of every finding share. Presets are given as `key=expression; key=expression`.

#[path = "../../tests/integration/shorthand.rs"]
mod shorthand;

pub use shorthand::preset;

use super::{Checker, Code, Finding, Severity};
use crate::preset::ParsedPreset;

fn findings(text: &str) -> Vec<Finding> {
    Checker::default().check(&ParsedPreset::new(text))
}

#[track_caller]
pub fn raised(code: Code, params: &str) -> Finding {
    raised_by_text(code, &preset(params))
}

#[track_caller]
pub fn raised_by_text(code: Code, text: &str) -> Finding {
    findings(text).into_iter().find(|finding| finding.code == code).expect("the finding is raised")
}

#[track_caller]
pub fn not_raised(code: Code, params: &str) {
    assert!(ParsedPreset::new(preset(params)).preset.is_some());
    assert_eq!(findings(&preset(params)).into_iter().find(|finding| finding.code == code), None);
}

#[track_caller]
pub fn check_fix(code: Code, params: &str, expected: &str) {
    check_fix_of_text(code, &preset(params), expected);
}

/// The fix writes `expected`, removes the finding and adds no warning.
#[track_caller]
pub fn check_fix_of_text(code: Code, text: &str, expected: &str) {
    let finding = raised_by_text(code, text);
    let fixed = ParsedPreset::new(text).edited(&finding.fixes.first().expect("a fix is offered").edits).unwrap().text;
    assert!(fixed.contains(expected), "{fixed}");
    let before = findings(text);
    for after in findings(&fixed) {
        assert!(after.code != code || after.severity < finding.severity, "{after:?}");
        assert!(after.severity == Severity::Note || before.iter().any(|known| known.code == after.code), "{after:?}");
    }
}
