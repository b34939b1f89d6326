//! Findings: what is wrong with a preset, in a designer's words, and how to mend it.

mod clamped;
mod code;
mod crest_in_frame;
mod dies_in_view;
mod never_visible;
mod no_variation;
mod not_finite;
mod not_previewed;
mod pool_overflow;
mod shape_not_in_engine;
mod slow_start;
mod spawn_pop;
mod stalled_source;
#[cfg(test)]
mod testing;
mod tiny_marks;
mod unpayable_pop;
mod wasted_lifetime;
mod written;

use std::ops::Range;

use strum::IntoStaticStr;

pub use code::Code;

use crate::analysis::Survey;
use crate::expr::number;
use crate::preset::{Edit, Param, Reading};
use crate::sim::{Display, Drive, Scene};

type Rule = fn(&mut Survey) -> Vec<Finding>;

const RULES: [Rule; 15] = [
    spawn_pop::check,
    unpayable_pop::check,
    never_visible::check,
    pool_overflow::check,
    clamped::check,
    not_finite::check,
    stalled_source::check,
    tiny_marks::check,
    shape_not_in_engine::check,
    crest_in_frame::check,
    dies_in_view::check,
    slow_start::check,
    wasted_lifetime::check,
    no_variation::check,
    not_previewed::check,
];

/// Proving a fix means checking the whole file again, so in a file full of faults only the first get theirs.
const MAX_PROVEN_FINDINGS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    /// A look that some want.
    Note,
    /// Almost surely not what was meant.
    Warning,
    /// The file does not load.
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub code: Code,
    pub severity: Severity,
    pub message: String,
    /// The params it concerns, most telling first.
    pub params: Vec<Param>,
    /// In the text as written.
    pub span: Range<usize>,
    /// Best first. After [`Checker::check`] there is at most one, and it is proven.
    pub fixes: Vec<Fix>,
    /// Dismissed by `[studio] allow`.
    pub allowed: bool,
}

/// One undoable step.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub label: String,
    pub edits: Vec<Edit>,
}

impl Fix {
    /// Edits apply to the repaired text, so a fix that needs none of its own is just the repairs.
    pub fn is_repair(&self) -> bool {
        self.edits.is_empty()
    }
}

impl Finding {
    fn new(code: Code, params: &[Param], message: impl Into<String>) -> Self {
        Self {
            code,
            severity: code.severity(),
            message: message.into(),
            params: params.to_vec(),
            span: 0..0,
            fixes: Vec::new(),
            allowed: false,
        }
    }

    fn softened(self) -> Self {
        Self { severity: Severity::Note, ..self }
    }

    fn with_fix(mut self, label: impl Into<String>, edits: Vec<Edit>) -> Self {
        self.fixes.push(Fix { label: label.into(), edits });
        self
    }

    /// Offers to move each param from a value that it has to a value that is wanted.
    fn with_shifts(self, survey: &Survey, shifts: &[(Param, f32, f32)]) -> Self {
        let preset = &survey.scene.preset;
        let edit = |&(param, now, wanted): &(Param, f32, f32)| Edit::shift(preset, param, now, wanted);
        let edits: Vec<Edit> = shifts.iter().map(edit).collect();
        let describe = |edit: &Edit| match edit {
            Edit::Base(param, base) => {
                Some(format!("{} to {}", param.label().to_lowercase(), param.spec().show(*base)))
            }
            _ => None,
        };
        let label = format!("Set {}", edits.iter().filter_map(describe).collect::<Vec<_>>().join(", "));
        self.with_fix(label, edits)
    }
}

/// The conditions that presets are judged under.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Checker {
    /// In place of the groove and its quiet break.
    pub probe: Option<Drive>,
    pub display: Display,
}

impl Checker {
    /// Every finding, gravest first, each with a fix if one is proven to work.
    pub fn check(&self, reading: &Reading) -> Vec<Finding> {
        let mut findings = self.check_unproven(reading);
        let before = findings.clone();
        let mut proofs = 0;
        for finding in findings.iter_mut().filter(|finding| finding.fixes.iter().any(|fix| !fix.is_repair())) {
            proofs += usize::from(!finding.allowed);
            let candidates = std::mem::take(&mut finding.fixes)
                .into_iter()
                .filter(|_| !finding.allowed && proofs <= MAX_PROVEN_FINDINGS);
            finding.fixes = candidates.filter(|fix| self.mends(reading, fix, finding, &before)).take(1).collect();
        }
        findings
    }

    /// Quicker, for when no fix will be offered: those that come back are unproven.
    pub fn check_unproven(&self, reading: &Reading) -> Vec<Finding> {
        let mut findings = written::check(reading);
        if let Some(preset) = &reading.preset {
            let scene =
                Scene { preset: preset.clone(), drive: self.probe.clone().unwrap_or_default(), display: self.display };
            let mut survey = Survey::new(scene, self.probe.clone().unwrap_or(Drive::GrooveWithBreak));
            let mut looks: Vec<Finding> = RULES.iter().flat_map(|rule| rule(&mut survey)).collect();
            if !looks.is_empty() {
                locate(reading, &mut looks);
            }
            findings.append(&mut looks);
            for finding in findings.iter_mut().filter(|finding| finding.severity < Severity::Error) {
                finding.allowed = preset.allowed.iter().any(|code| code == finding.code.name());
            }
        }
        findings.sort_by_key(|finding| {
            (
                std::cmp::Reverse(finding.severity),
                finding.code.is_about_the_look().then_some(finding.code),
                finding.span.start,
            )
        });
        findings
    }

    /// Whether the finding is gone after the fix, with no new warning in its place.
    fn mends(&self, reading: &Reading, fix: &Fix, finding: &Finding, before: &[Finding]) -> bool {
        let Ok(fixed) = reading.edited(&fix.edits) else { return false };
        let after = self.check_unproven(&fixed);
        let count = |findings: &[Finding], code, least| {
            findings.iter().filter(|other| other.code == code && other.severity >= least).count()
        };
        count(&after, finding.code, Severity::Note) < count(before, finding.code, Severity::Note)
            && Code::all().all(|code| count(&after, code, Severity::Warning) <= count(before, code, Severity::Warning))
    }
}

/// Points each finding at the first of its params that is written, or else at the table it concerns.
fn locate(reading: &Reading, findings: &mut [Finding]) {
    let span_of = reading.locator();
    for finding in findings {
        let tables: &[&str] = match finding.code {
            Code::ShapeNotInEngine => &["source"],
            Code::NotPreviewed => &["layer", "feedback"],
            _ => &["params", "system"],
        };
        let param = finding.params.iter().find_map(|param| span_of(&["params", param.key()]));
        finding.span = param.or_else(|| tables.iter().find_map(|table| span_of(&[table]))).unwrap_or_default();
    }
}

fn percent(share: f32) -> String {
    format!("{:.0} %", share * 100.0)
}

fn secs(seconds: f32) -> String {
    format!("{} s", number::show(seconds, if seconds < 2.0 { 2 } else { 1 }))
}

/// Rounds up to a multiple of `step`.
fn up_to(step: f32, value: f32) -> f32 {
    number::round((value / step - 1e-4).ceil() * step, 3)
}
