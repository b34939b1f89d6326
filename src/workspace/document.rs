//! One open preset: its text, its history, and what has been worked out from them.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use undo::Record;

use super::background::{Latest, Waker};
use super::disk::OnDisk;
use super::history::{State, Step};
use super::sending::Sent;
use super::shape_trial::ShapeTrial;
use super::{Change, Comparison, Origin, Side};
use crate::analysis::TimelineStats;
use crate::files;
use crate::lint::{Checker, Finding};
use crate::preset::builtin::Builtin;
use crate::preset::{EditError, Emitter, ParsedPreset, Preset};
use crate::sim::Scene;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DocumentId(u64);

/// One side's text, read.
pub struct Version {
    pub parsed: Arc<ParsedPreset>,
    /// What the picture shows, which stays while the text does not load.
    pub last_good: Option<Arc<Preset>>,
    stats: Latest<(Scene, u32), TimelineStats>,
}

impl Version {
    fn new(parsed: Arc<ParsedPreset>) -> Self {
        Self { last_good: parsed.preset.clone(), parsed, stats: Latest::default() }
    }

    fn set(&mut self, parsed: Arc<ParsedPreset>) {
        self.last_good = parsed.preset.clone().or(self.last_good.take());
        self.parsed = parsed;
    }

    /// It may be a moment behind the text.
    pub fn stats(&self) -> Option<&TimelineStats> {
        self.stats.get()
    }
}

/// A change that shows but is not yet in the history.
struct Gesture {
    label: String,
    state: State,
    /// A and B as the gesture found them.
    start: (Arc<ParsedPreset>, Option<Arc<ParsedPreset>>),
    /// A control is changing the text, which must load for that, so any repairs come first.
    is_control: bool,
}

pub struct Document {
    pub id: DocumentId,
    pub path: Option<PathBuf>,
    /// The text as it was last read or written, or as an untitled document began.
    pub(super) saved: String,
    pub(super) on_disk: OnDisk,
    pub(super) sent: Option<Sent>,
    pub(super) shape_trial: Option<ShapeTrial>,
    /// What its tab was called before it was restored, if it has no file.
    pub(super) former_title: Option<String>,
    builtin: Option<&'static Builtin>,
    state: State,
    history: Record<Step>,
    gesture: Option<Gesture>,
    a: Version,
    b: Option<Version>,
    findings: Latest<(Arc<ParsedPreset>, Checker), Vec<Finding>>,
}

impl Document {
    pub fn new(path: Option<PathBuf>, parsed: ParsedPreset) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self {
            id: DocumentId(NEXT_ID.fetch_add(1, Ordering::Relaxed)),
            path,
            saved: parsed.text.clone(),
            on_disk: OnDisk::AsSaved,
            sent: None,
            shape_trial: None,
            former_title: None,
            builtin: None,
            state: State { text: parsed.text.clone(), comparison: None },
            history: Record::new(),
            gesture: None,
            a: Version::new(Arc::new(parsed)),
            b: None,
            findings: Latest::default(),
        }
    }

    pub(super) fn of_builtin(builtin: &'static Builtin) -> Self {
        Self { builtin: Some(builtin), ..Self::new(None, ParsedPreset::new(builtin.text)) }
    }

    /// Where it can be opened from again.
    pub fn origin(&self) -> Option<Origin> {
        self.path
            .clone()
            .map(Origin::File)
            .or(self.builtin.map(|builtin| Origin::Builtin(builtin.file_name.to_owned())))
    }

    /// The file's name, or for an untitled document, the preset's.
    pub fn title(&self) -> String {
        let name = self.a.last_good.as_ref().and_then(|preset| preset.given_name());
        self.path
            .as_deref()
            .map(files::name_of)
            .or(self.former_title.clone())
            .or(name)
            .unwrap_or_else(|| "Untitled".to_owned())
    }

    pub fn text(&self) -> &str {
        &self.a.parsed.text
    }

    pub fn a(&self) -> &Version {
        &self.a
    }

    pub fn version(&self, side: Side) -> Option<&Version> {
        match side {
            Side::A => Some(&self.a),
            Side::B => self.b.as_ref(),
        }
    }

    pub fn comparison(&self) -> Option<&Comparison> {
        self.gesture.as_ref().map_or(&self.state, |gesture| &gesture.state).comparison.as_ref()
    }

    pub fn is_dirty(&self) -> bool {
        self.text() != self.saved || self.on_disk != OnDisk::AsSaved
    }

    /// B's text, if it holds work that is nowhere else.
    pub fn unsaved_b(&self) -> Option<&str> {
        let text = self.b.as_ref()?.parsed.text.as_str();
        (self.comparison()?.has_work && text != self.text() && text != self.saved).then_some(text)
    }

    pub(super) fn mark_b_saved(&mut self) {
        self.state.comparison.iter_mut().for_each(|comparison| comparison.has_work = false);
    }

    /// Untitled, and never changed: nothing is lost if it goes.
    pub(super) fn is_pristine(&self) -> bool {
        self.path.is_none() && !self.is_dirty() && self.history.is_empty()
    }

    /// They may be a moment behind the text.
    pub fn findings(&self) -> Option<&[Finding]> {
        self.findings.get().map(Vec::as_slice)
    }

    pub(super) fn analyse(&mut self, scenes: [Option<Scene>; 2], checker: Checker, waker: &Waker) {
        let last_frame = checker.timeline_frames;
        self.findings.update((Arc::clone(&self.a.parsed), checker), waker, |(parsed, checker)| checker.check(&parsed));
        for (version, scene) in [Some(&mut self.a), self.b.as_mut()]
            .into_iter()
            .zip(scenes)
            .filter_map(|(version, scene)| version.zip(scene))
        {
            version.stats.update((scene, last_frame), waker, |(scene, last_frame)| {
                TimelineStats::of(&scene, Emitter::Main, last_frame)
            });
        }
    }

    pub(super) fn is_analysed(&self) -> bool {
        self.findings.is_current()
            && Side::BOTH
                .iter()
                .filter_map(|side| self.version(*side))
                .all(|version| version.last_good.is_none() || version.stats.is_current())
    }

    pub fn is_mid_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// Shows `change` as applied to the state before the gesture, so a drag leaves no trace of its path.
    pub fn adjust(&mut self, change: Change) -> Result<(), EditError> {
        let current = || (Arc::clone(&self.a.parsed), self.b.as_ref().map(|b| Arc::clone(&b.parsed)));
        let start = self.gesture.as_ref().map_or_else(current, |gesture| gesture.start.clone());
        let is_control = matches!(&change, Change::Edit { side: Side::A, .. } | Change::MeanRate { .. });
        let (label, a, comparison) = change.applied(&start.0, start.1.as_ref(), self.state.comparison.clone())?;
        self.gesture = Some(Gesture { label, state: State { text: a.text.clone(), comparison }, start, is_control });
        self.show(a);
        Ok(())
    }

    /// Makes the gesture one step, or none if it changed nothing.
    pub fn commit(&mut self) {
        let Some(Gesture { label, state, start: (start, _), is_control }) = self.gesture.take() else { return };
        if is_control {
            self.record("Repair".to_owned(), State { text: start.repaired_text().to_owned(), ..self.state.clone() });
        }
        self.record(label, state);
    }

    fn record(&mut self, label: String, state: State) {
        if state != self.state {
            let step = Step::new(label, &self.state, state);
            self.history.edit(&mut self.state, step);
        }
    }

    pub fn cancel(&mut self) {
        if let Some(gesture) = self.gesture.take() {
            self.show(gesture.start.0);
        }
    }

    fn show(&mut self, a: Arc<ParsedPreset>) {
        match (self.comparison().map(|comparison| comparison.b(&a)), &mut self.b) {
            // While A does not load, neither does a B that is built on it, and the last that did holds the work.
            (Some(parsed), Some(_)) if parsed.preset.is_none() => {}
            (Some(parsed), Some(b)) => b.set(parsed),
            (parsed, b) => *b = parsed.map(Version::new),
        }
        self.a.set(a);
    }

    pub fn step_count(&self) -> usize {
        self.history.len()
    }

    pub fn step_label(&self, index: usize) -> Option<&str> {
        self.history.get_entry(index).map(|entry| entry.as_ref().label.as_str())
    }

    /// How many of the steps are applied.
    pub fn head(&self) -> usize {
        self.history.head()
    }

    pub fn go_to(&mut self, head: usize) {
        self.commit();
        self.history.go_to(&mut self.state, head);
        self.show(Arc::new(ParsedPreset::new(self.state.text.as_str())));
    }

    pub fn undo(&mut self) {
        self.commit();
        self.go_to(self.head().saturating_sub(1));
    }

    pub fn redo(&mut self) {
        self.commit();
        self.go_to((self.head() + 1).min(self.step_count()));
    }
}
