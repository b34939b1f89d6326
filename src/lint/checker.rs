//! Running every rule on a preset, and proving the fixes that they offer.

use std::path::PathBuf;

use super::fix::Leeway;
use super::{Code, Finding, Fix, RULES, Severity, written, wrong_extension};
use crate::analysis::{Look, Playthrough};
use crate::jobs::{Cancelled, Progress};
use crate::preset::ParsedPreset;
use crate::sim::{Display, Drive, Scene};

/// Proving a fix means checking the whole file again, so in a file full of faults only the first get theirs.
const MAX_PROVEN_FINDINGS: usize = 24;

/// The conditions that presets are judged under.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Checker {
    pub drive: Drive,
    pub display: Display,
    /// To judge more than the usual minute of a drive that has no end.
    pub timeline_frames: u32,
    /// Where the preset is kept, if anywhere.
    pub path: Option<PathBuf>,
}

/// What came of playing a preset.
pub struct Trial {
    findings: Vec<Finding>,
    /// Of each emitter that is meant to throw marks.
    pub looks: Vec<Option<Look>>,
}

impl Trial {
    pub fn raises(&self, code: Code) -> bool {
        self.findings.iter().any(|finding| finding.code == code)
    }

    pub fn adds_no_warning_to(&self, other: &Self) -> bool {
        adds_no_warning(&self.findings, &other.findings)
    }
}

fn count(findings: &[Finding], code: Code, least: Severity) -> usize {
    findings.iter().filter(|finding| finding.code == code && finding.severity >= least).count()
}

fn adds_no_warning(after: &[Finding], before: &[Finding]) -> bool {
    Code::all().all(|code| count(after, code, Severity::Warning) <= count(before, code, Severity::Warning))
}

impl Checker {
    /// Under the groove, on the preset's own display.
    pub fn usual_for(parsed: &ParsedPreset) -> Self {
        Self { display: Display::usual_for(parsed.preset.as_deref()), ..Self::default() }
    }

    pub fn try_out(&self, parsed: &ParsedPreset) -> Trial {
        let playthroughs = self.playthroughs(parsed);
        Trial {
            findings: self.findings(parsed, &playthroughs),
            looks: playthroughs.iter().map(Playthrough::look).collect(),
        }
    }

    /// Every finding, gravest first, each with a fix if one is proven to work.
    pub fn check(&self, parsed: &ParsedPreset) -> Vec<Finding> {
        Progress::unwatched(|progress| self.check_as_job(parsed, progress))
    }

    pub fn check_as_job(&self, parsed: &ParsedPreset, progress: &Progress) -> Result<Vec<Finding>, Cancelled> {
        let playthroughs = self.playthroughs(parsed);
        let before = self.findings(parsed, &playthroughs);
        let (mut findings, mut proofs) = (before.clone(), 0);
        for finding in findings.iter_mut().filter(|finding| finding.fixes.iter().any(|fix| !fix.is_repair())) {
            progress.check()?;
            proofs += usize::from(!finding.allowed);
            let candidates = std::mem::take(&mut finding.fixes);
            let is_proven = |fix: &Fix| self.is_proven(parsed, &playthroughs, &before, finding, fix);
            if !finding.allowed && proofs <= MAX_PROVEN_FINDINGS {
                finding.fixes = candidates.into_iter().find(is_proven).into_iter().collect();
            }
        }
        Ok(findings)
    }

    /// Quicker, for when no fix will be offered: those that come back are unproven.
    pub fn check_unproven(&self, parsed: &ParsedPreset) -> Vec<Finding> {
        self.findings(parsed, &self.playthroughs(parsed))
    }

    /// One for each emitter that is meant to throw marks.
    fn playthroughs(&self, parsed: &ParsedPreset) -> Vec<Playthrough> {
        let Some(preset) = &parsed.preset else { return Vec::new() };
        let scene = Scene { preset: preset.clone(), drive: self.drive.clone(), display: self.display };
        let play = |emitter| Playthrough::new(scene.clone(), emitter, self.timeline_frames);
        preset.throwing_emitters().map(play).collect()
    }

    fn findings(&self, parsed: &ParsedPreset, playthroughs: &[Playthrough]) -> Vec<Finding> {
        let mut findings = written::check(parsed);
        findings.extend(self.path.as_deref().and_then(wrong_extension::check));
        let mut looks = Vec::new();
        for playthrough in playthroughs {
            for finding in RULES.iter().flat_map(|rule| rule(playthrough)) {
                add(&mut looks, finding, playthrough);
            }
        }
        findings.append(&mut looks);
        Finding::place_all(&mut findings, parsed);
        findings
    }

    /// Plays the fixed preset. The look must be kept and the fault gone, with no new warning in its place.
    fn is_proven(
        &self,
        parsed: &ParsedPreset,
        playthroughs: &[Playthrough],
        before: &[Finding],
        finding: &Finding,
        fix: &Fix,
    ) -> bool {
        let Ok(fixed) = parsed.edited(&fix.edits) else { return false };
        let replayed = self.playthroughs(&fixed);
        let is_kept = |before: &Playthrough| match replayed.iter().find(|after| after.emitter() == before.emitter()) {
            Some(after) if finding.emitter.is_none_or(|emitter| emitter == before.emitter()) => {
                fix.leeway.allows(before, after)
            }
            Some(after) => Leeway::None.allows(before, after) || fix.leeway == Leeway::Everything,
            None => fix.leeway == Leeway::Everything,
        };
        if !playthroughs.iter().all(is_kept) {
            return false;
        }
        let after = self.findings(&fixed, &replayed);
        count(&after, finding.code, finding.severity) < count(before, finding.code, finding.severity)
            && adds_no_warning(&after, before)
    }
}

/// Says whose it is, if that could be in doubt. What is wrong with a shared param is said only once.
fn add(findings: &mut Vec<Finding>, mut finding: Finding, playthrough: &Playthrough) {
    let is_of_a_param = matches!(finding.code, Code::Clamped | Code::NotFinite);
    let is_shared = is_of_a_param && finding.params[0].emitter().is_none() || finding.code == Code::NotPreviewed;
    if is_shared && findings.iter().any(|known| (known.code, &known.params) == (finding.code, &finding.params)) {
        return;
    }
    if !is_shared && playthrough.scene.preset.emitters().count() > 1 {
        finding.emitter = Some(playthrough.emitter());
        finding.message = format!("In {}: {}", playthrough.emitter().name(), finding.message);
    }
    findings.push(finding);
}
