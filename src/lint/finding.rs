//! One thing that is wrong, and where.

use std::ops::Range;

use strum::IntoStaticStr;

use super::{Code, Fix};
use crate::analysis::Playthrough;
use crate::preset::table::{LAYER, PARAMS};
use crate::preset::{Address, Emitter, Param, ParsedPreset};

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
    pub(super) explains_emptiness: bool,
}

impl Finding {
    pub(super) fn new(code: Code, message: impl Into<String>) -> Self {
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
    pub(super) fn of(playthrough: &Playthrough, code: Code, params: &[Param], message: impl Into<String>) -> Self {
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
    pub(super) fn at(self, playthrough: &Playthrough, frame: Option<u32>) -> Self {
        Self { moment: frame.map(|frame| playthrough.scene.drive.rows_before() + frame), ..self }
    }

    pub fn softened(self) -> Self {
        Self { severity: Severity::Note, ..self }
    }

    pub(super) fn first_if(self, explains_emptiness: bool) -> Self {
        Self { explains_emptiness, ..self }
    }

    pub(super) fn with_fixes(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        self.fixes.extend(fixes);
        self
    }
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
