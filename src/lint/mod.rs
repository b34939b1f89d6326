//! Findings: what is wrong with a preset, in a designer's words, and how to fix it.

mod beaded_trails;
mod clamped;
mod code;
mod crest_in_frame;
mod dies_in_view;
mod fix;
mod never_visible;
mod no_variation;
mod not_finite;
mod not_previewed;
mod pool_overflow;
mod prewarm_flood;
mod shape_not_in_engine;
mod sheets;
mod slow_start;
mod spawn_pop;
mod stalled_source;
#[cfg(test)]
mod testing;
mod tiny_marks;
mod twin_emitters;
mod unpayable_pop;
mod wasted_lifetime;
mod written;
mod wrong_extension;

use std::ops::Range;
use std::path::PathBuf;

use strum::IntoStaticStr;

use self::fix::Leeway;
use crate::analysis::{Look, Playthrough};
use crate::expr::number;
use crate::jobs::{Cancelled, Progress};
use crate::preset::table::{LAYER, PARAMS};
use crate::preset::{Address, Emitter, Param, ParsedPreset};
use crate::sim::{Display, Drive, Scene, clock};

pub use code::Code;
pub use fix::Fix;

type Rule = fn(&Playthrough) -> Vec<Finding>;

const RULES: [Rule; 19] = [
    spawn_pop::check,
    unpayable_pop::check,
    never_visible::check,
    pool_overflow::check,
    prewarm_flood::check,
    clamped::check,
    not_finite::check,
    stalled_source::check,
    twin_emitters::check,
    tiny_marks::check,
    shape_not_in_engine::check,
    crest_in_frame::check,
    sheets::check,
    beaded_trails::check,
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
    /// The one that it is about, where the preset has two.
    pub emitter: Option<Emitter>,
    /// The params it concerns, most telling first.
    pub params: Vec<Address>,
    /// In the text as written.
    pub span: Range<usize>,
    /// Where on the timeline it shows, if it is tied to a moment. That counts from the top of the drive.
    pub moment: Option<u32>,
    /// Best first. After [`Checker::check`] there is at most one, and it is proven.
    pub fixes: Vec<Fix>,
    /// Dismissed by `[studio] allow`.
    pub allowed: bool,
    /// It says why there is little or nothing to see, so it comes before others as grave.
    explains_emptiness: bool,
}

impl Finding {
    fn new(code: Code, message: impl Into<String>) -> Self {
        Self {
            code,
            severity: code.severity(),
            message: message.into(),
            emitter: None,
            params: Vec::new(),
            span: 0..0,
            moment: None,
            fixes: Vec::new(),
            allowed: false,
            explains_emptiness: false,
        }
    }

    pub fn about(code: Code, params: Vec<Address>, message: impl Into<String>) -> Self {
        Self { params, ..Self::new(code, message) }
    }

    /// One about these params, as they act on the emitter that was played.
    fn of(playthrough: &Playthrough, code: Code, params: &[Param], message: impl Into<String>) -> Self {
        Self::about(code, params.iter().map(|param| playthrough.address(*param)).collect(), message)
    }

    /// Points those about the look at the text, marks those that it dismisses, and puts them in order.
    pub fn place_all(findings: &mut [Self], parsed: &ParsedPreset) {
        locate(parsed, findings.iter_mut().filter(|finding| finding.code.is_about_the_look()));
        for finding in findings.iter_mut().filter(|finding| finding.severity < Severity::Error) {
            finding.allowed = parsed.preset.as_ref().is_some_and(|preset| finding.code.is_allowed_by(preset));
        }
        findings.sort_by_key(Self::rank);
    }

    /// The gravest come first.
    pub fn rank(&self) -> impl Ord + use<> {
        let code = self.code.is_about_the_look().then_some(self.code);
        (std::cmp::Reverse(self.severity), !self.explains_emptiness, code, self.span.start)
    }

    /// `frame` is the preset's.
    fn at(self, playthrough: &Playthrough, frame: Option<u32>) -> Self {
        Self { moment: frame.map(|frame| playthrough.scene.drive.rows_before() + frame), ..self }
    }

    pub fn softened(self) -> Self {
        Self { severity: Severity::Note, ..self }
    }

    fn first_if(self, explains_emptiness: bool) -> Self {
        Self { explains_emptiness, ..self }
    }

    fn with_fixes(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        self.fixes.extend(fixes);
        self
    }
}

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

/// Points each finding at the first of its params that is written, or else at the table it concerns.
fn locate<'a>(parsed: &ParsedPreset, findings: impl Iterator<Item = &'a mut Finding>) {
    let span_of = std::cell::LazyCell::new(|| parsed.locator());
    for finding in findings {
        let tables: &[&str] = match finding.code {
            Code::ShapeNotInEngine => &["source"],
            Code::NotPreviewed => &[LAYER],
            _ if finding.params.first().is_some_and(|param| param.written_with() == Emitter::Layer) => &[LAYER],
            _ => &[PARAMS, "system"],
        };
        let param = finding.params.iter().find_map(|param| span_of(&param.path(PARAMS)));
        finding.span = param.or_else(|| tables.iter().find_map(|table| span_of(&[table]))).unwrap_or_default();
    }
}

pub fn percent(share: f32) -> String {
    format!("{:.0} %", share * 100.0)
}

pub fn secs(seconds: f32) -> String {
    format!("{} s", number::show(seconds, if seconds < 2.0 { 2 } else { 1 }))
}

/// "At 1:42" in a song, which is counted from its top, and otherwise "after 2.5 s".
fn when(playthrough: &Playthrough, frame: u32) -> String {
    let drive = &playthrough.scene.drive;
    match drive.song().is_some() || drive.rows_before() > 0 {
        true => format!("at {}", number::show_time(clock::seconds(drive.rows_before() + frame), 0)),
        false => format!("after {}", secs(clock::seconds(frame) as f32)),
    }
}

/// Rounds up to a multiple of `step`.
fn up_to(step: f32, value: f32) -> f32 {
    number::round((value / step - 1e-4).ceil() * step, 3)
}
