//! All that can be learnt from a preset's text alone.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::load::{Problem, ProblemKind, Verdict, load};
use super::recognise::is_meant_as_preset;
use super::repair::repairs;
use super::syntax::{Layout, Lines, TomlText};
use super::table::PARAMS;
use super::{Address, Preset, Splice, file};

#[derive(Clone, Debug)]
pub struct ParsedPreset {
    pub text: String,
    /// The engine's verdict on the text as it stands.
    pub verdict: Verdict,
    /// What the repairs fix. Spans here and in `problems` are in `text`.
    pub repairable: Vec<Problem>,
    /// What is still wrong after the repairs.
    pub problems: Vec<Problem>,
    /// The repaired text's preset, if that has an emitter and loads.
    pub preset: Option<Arc<Preset>>,
    /// The system of a preset that has no emitter, even in its layer.
    pub other_system: Option<&'static str>,
    /// What the player calls it: its name, or else its system. `None` if the player would refuse it.
    pub player_name: Option<String>,
    /// What keeps the verdict unknown, if that is something that only the engine can check.
    pub unchecked: Option<String>,
    repaired: Option<String>,
    /// One repair can uncover another, so they come in rounds, each on the text that the last one left.
    rounds: Vec<Vec<Splice>>,
}

const MAX_ROUNDS: usize = 3;

/// Everything else follows from the text.
impl PartialEq for ParsedPreset {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for ParsedPreset {}

impl ParsedPreset {
    /// What making the repairs is called, as a fix and as a step of the history.
    pub const REPAIR_LABEL: &str = "Fix formatting errors";

    pub fn new(text: impl Into<String>) -> Self {
        let text = text.into();
        let mut loaded = load(&text);
        let (verdict, unchecked) = (loaded.verdict(), loaded.unchecked().map(str::to_owned));
        let player_name = loaded.player_name.take();
        let is_preset = verdict != Verdict::Error || loaded.system.is_some() || is_meant_as_preset(&text);
        if !is_preset && loaded.lacks_system {
            let message = "This is not a Ritmolux preset, which would have a line such as `system = \"emitter\"`.";
            loaded.problems = vec![Problem::new(ProblemKind::Refused, 0..0, message)];
        }
        let (mut repaired, mut repairable, mut rounds): (Option<String>, Vec<Problem>, Vec<Vec<Splice>>) =
            Default::default();
        while is_preset && loaded.verdict() == Verdict::Error && rounds.len() < MAX_ROUNDS {
            let current = repaired.as_deref().unwrap_or(&text);
            let (splices, causes): (Vec<Splice>, Vec<_>) =
                repairs(current).into_iter().map(|repair| (repair.splice, repair.cause)).unzip();
            let next = spliced(current, &splices);
            if splices.is_empty() || next.len() > file::MAX_BYTES {
                break;
            }
            let unrepair = span_mapper(&rounds);
            repairable.extend(splices.iter().zip(causes).filter_map(|(splice, cause)| {
                Some(Problem::new(ProblemKind::Refused, unrepair(splice.span()), cause?))
            }));
            (loaded, repaired) = (load(&next), Some(next));
            rounds.push(splices);
        }
        let unrepair = span_mapper(&rounds);
        let problems = loaded.problems.into_iter().map(|problem| Problem { span: unrepair(problem.span), ..problem });
        Self {
            text,
            verdict,
            repairable,
            problems: problems.collect(),
            preset: loaded.preset.map(Arc::new),
            other_system: loaded.system.filter(|_| !loaded.has_emitter),
            player_name,
            unchecked,
            repaired,
            rounds,
        }
    }

    /// For a file that could not be read as text. `text` is what can be shown of it.
    pub(super) fn unreadable(text: String, problem: Problem) -> Self {
        Self {
            text,
            verdict: problem.kind.verdict(),
            repairable: Vec::new(),
            problems: vec![problem],
            preset: None,
            other_system: None,
            player_name: None,
            unchecked: None,
            repaired: None,
            rounds: Vec::new(),
        }
    }

    /// The text that `preset` was read from and that edits apply to.
    pub fn repaired_text(&self) -> &str {
        self.repaired.as_deref().unwrap_or(&self.text)
    }

    pub fn needs_repair(&self) -> bool {
        self.repaired.is_some()
    }

    /// Why the studio has nothing to offer this file, if it is for another system.
    pub fn why_declined(&self) -> Option<String> {
        self.other_system.map(|system| {
            format!("This is a preset for Ritmolux's `{system}` scene, and the studio edits only emitters.")
        })
    }

    /// The first fault that no repair fixes.
    pub fn fault(&self) -> Option<&Problem> {
        self.problems.iter().find(|problem| problem.stops_loading())
    }

    /// The first fault with its line, or nothing if there is none.
    pub fn fault_in_words(&self) -> String {
        let placed = |fault: &Problem| match fault.span {
            Range { start: 0, end: 0 } => fault.message.clone(),
            _ => format!("Line {}: {}", Lines::new(&self.text).line(fault.span.start), fault.message),
        };
        self.fault().map(placed).or(self.why_declined()).unwrap_or_default()
    }

    /// What the file's comments say about each param that has any.
    pub fn comments(&self) -> BTreeMap<Address, String> {
        let (text, params) =
            (TomlText::new(self.repaired_text()), self.preset.iter().flat_map(|preset| preset.bindings.keys()));
        params.filter_map(|param| Some((*param, text.comment_on(&param.path(PARAMS))?))).collect()
    }

    /// Returns a way to find where an entry of the repaired text is written in `text`.
    pub fn locator(&self) -> impl Fn(&[&str]) -> Option<Range<usize>> {
        let (layout, unrepair) = (Layout::of(self.repaired_text()), span_mapper(&self.rounds));
        move |path| layout.within(path).next().map(|entry| unrepair(entry.span.clone()))
    }
}

/// Maps spans of the repaired text back to the text as written.
fn span_mapper(rounds: &[Vec<Splice>]) -> impl Fn(Range<usize>) -> Range<usize> + use<> {
    let mappers: Vec<_> = rounds.iter().rev().map(|round| round_mapper(round)).collect();
    move |span| mappers.iter().fold(span, |span, map| map(span))
}

fn round_mapper(repairs: &[Splice]) -> impl Fn(Range<usize>) -> Range<usize> + use<> {
    let mut growth = 0;
    let landed: Vec<(Range<usize>, Range<usize>)> = repairs
        .iter()
        .map(|splice| {
            let start = splice.start.strict_add_signed(growth);
            growth += splice.inserted.len().cast_signed() - splice.removed.len().cast_signed();
            (start..start + splice.inserted.len(), splice.span())
        })
        .collect();
    move |span| {
        let original = |offset: usize| match landed[..landed.partition_point(|(new, _)| new.start <= offset)].last() {
            Some((new, old)) if offset >= new.end => old.end + offset - new.end,
            Some((_, old)) => old.start,
            None => offset,
        };
        original(span.start)..original(span.end)
    }
}

/// `splices` are in order, and all refer to the original text.
fn spliced(text: &str, splices: &[Splice]) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for splice in splices {
        result.extend([&text[copied..splice.start], &splice.inserted]);
        copied = splice.span().end;
    }
    result + &text[copied..]
}
