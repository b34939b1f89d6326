//! One open preset: its text, its history, and what has been worked out from them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use undo::Record;

use super::history::{MAX_STEPS, State, Step};
use super::shape_trial::ShapeTrial;
use super::{Change, Comparison, Origin, Playback, Side};
use crate::analysis::TimelineStats;
use crate::files;
use crate::jobs::{Crash, Jobs, Latest};
use crate::lint::{Checker, Finding};
use crate::preset::builtin::{self, Builtin};
use crate::preset::{Address, EditError, Emitter, Group, Param, ParsedPreset, Preset, file};
use crate::sim::{Monitor, Scene, clock};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DocumentId(u64);

/// One side's text, read.
pub struct Version {
    pub parsed: Arc<ParsedPreset>,
    /// What the picture shows, which stays while the text does not load.
    pub last_good: Option<Arc<Preset>>,
    stats: Latest<(Scene, Emitter, u32), TimelineStats>,
}

impl Version {
    fn new(parsed: Arc<ParsedPreset>) -> Self {
        Self { last_good: parsed.preset.clone(), parsed, stats: Latest::new("working out the figures") }
    }

    fn set(&mut self, parsed: Arc<ParsedPreset>) {
        self.last_good = parsed.preset.clone().or(self.last_good.take());
        self.parsed = parsed;
    }

    /// The last preset that loaded, under the present drive and display.
    pub fn scene(&self, playback: &Playback) -> Option<Scene> {
        Some(playback.scene(self.last_good.clone()?))
    }

    /// It may be a moment behind the text.
    pub fn stats(&self) -> Option<&TimelineStats> {
        self.stats.get()
    }
}

/// How a document's file stands against what the document last read or wrote.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum OnDisk {
    AsSaved,
    /// Gone, or never written although the document holds work.
    Missing,
    Changed(Vec<u8>),
    /// Something is there, and this is why it cannot be read.
    Unreadable(String),
}

impl OnDisk {
    pub fn has_been_changed(&self) -> bool {
        matches!(self, Self::Changed(_) | Self::Unreadable(_))
    }
}

/// What was last sent to the player, which may be replaced without asking.
pub(super) struct Sent {
    pub path: PathBuf,
    pub name: String,
    pub text: String,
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
    /// It rises with every change to what a recovery copy would hold.
    revision: u64,
    path: Option<PathBuf>,
    /// The text as it was last read or written, or as an untitled document began.
    saved: String,
    on_disk: OnDisk,
    pub(super) sent: Option<Sent>,
    pub(super) shape_trial: Option<ShapeTrial>,
    /// What its tab was called before it was restored, if it has no file.
    former_title: Option<String>,
    builtin: Option<&'static Builtin>,
    /// The emitter that was last chosen for editing.
    selected: Option<Emitter>,
    pub monitor: Monitor,
    /// Left out of the picture for now, to see what they do. Each is a group as it acts on that emitter.
    pub bypassed: BTreeSet<(Group, Emitter)>,
    /// The param whose value was last set.
    touched: Option<Address>,
    /// It is new, and the starters are shown in its place.
    offers_starters: bool,
    state: State,
    history: Record<Step>,
    gesture: Option<Gesture>,
    a: Version,
    b: Option<Version>,
    findings: Latest<(Arc<ParsedPreset>, Checker), Vec<Finding>>,
}

impl Document {
    pub(super) fn new(path: Option<PathBuf>, parsed: ParsedPreset) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self {
            id: DocumentId(NEXT_ID.fetch_add(1, Ordering::Relaxed)),
            revision: 0,
            path,
            saved: parsed.text.clone(),
            on_disk: OnDisk::AsSaved,
            sent: None,
            shape_trial: None,
            former_title: None,
            builtin: None,
            selected: None,
            monitor: Monitor::default(),
            bypassed: BTreeSet::new(),
            touched: None,
            offers_starters: false,
            state: State { text: parsed.text.clone(), comparison: None },
            history: Record::builder().limit(MAX_STEPS).build(),
            gesture: None,
            a: Version::new(Arc::new(parsed)),
            b: None,
            findings: Latest::new("checking the preset"),
        }
    }

    pub(super) fn of_builtin(builtin: &'static Builtin) -> Self {
        Self { builtin: Some(builtin), ..Self::new(None, ParsedPreset::new(builtin.text)) }
    }

    pub(super) fn blank() -> Self {
        Self { offers_starters: true, ..Self::new(None, ParsedPreset::new(builtin::NEW)) }
    }

    /// Until one is chosen, or work begins on the blank one.
    pub fn offers_starters(&self) -> bool {
        self.offers_starters && self.is_pristine() && !self.is_mid_gesture()
    }

    /// Work that is in no file.
    pub(super) fn unsaved(text: String, former_title: Option<String>) -> Self {
        Self { on_disk: OnDisk::Missing, former_title, ..Self::new(None, ParsedPreset::new(text)) }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub(super) fn revision(&self) -> u64 {
        self.revision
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

    /// The preset's name, or failing that, the title.
    pub fn name(&self) -> String {
        self.a.last_good.as_ref().and_then(|preset| preset.given_name()).unwrap_or_else(|| self.title())
    }

    /// The file's own, or one in the engine's style made from the preset's name.
    pub(super) fn file_stem(&self) -> String {
        let from_name = || {
            let title = self.title().to_lowercase();
            let words: Vec<&str> =
                title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
            format!("emitter_{}", words.join("_").chars().take(60).collect::<String>())
        };
        self.path().and_then(Path::file_stem).map_or_else(from_name, |stem| stem.to_string_lossy().into_owned())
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

    /// The emitter that is being edited, or the nearest that this side has to it.
    pub fn emitter(&self, side: Side) -> Emitter {
        let Some(preset) = self.version(side).and_then(|version| version.last_good.as_ref()) else {
            return Emitter::Main;
        };
        let wanted = if side == Side::A { self.selected } else { Some(self.emitter(Side::A)) };
        wanted.filter(|emitter| preset.has(*emitter)).unwrap_or(preset.leading_emitter())
    }

    pub(super) fn select(&mut self, emitter: Emitter) {
        self.selected = Some(emitter);
    }

    /// What a comparison starts on.
    pub fn param_to_compare(&self) -> Address {
        let emitter = self.emitter(Side::A);
        self.touched.filter(|param| param.acts_on(emitter)).unwrap_or(Param::SpawnFade.of(emitter))
    }

    pub fn comparison(&self) -> Option<&Comparison> {
        self.gesture.as_ref().map_or(&self.state, |gesture| &gesture.state).comparison.as_ref()
    }

    pub fn is_dirty(&self) -> bool {
        // Away from the saved step, edits may still have led back to the saved text.
        let is_at_saved_step = self.history.is_saved() && self.gesture.is_none();
        self.on_disk != OnDisk::AsSaved || !is_at_saved_step && self.text() != self.saved
    }

    pub(super) fn saved_text(&self) -> &str {
        &self.saved
    }

    /// Reads the file itself, since a timestamp can be old, the same, or a lie.
    pub(super) fn look_at_file(&self) -> OnDisk {
        match self.path().map(|path| files::read(path, file::MAX_BYTES)) {
            Some(Ok(bytes)) if bytes == self.saved.as_bytes() => OnDisk::AsSaved,
            Some(Ok(bytes)) => OnDisk::Changed(bytes),
            Some(Err(error)) if error.is_missing() => OnDisk::Missing,
            Some(Err(error)) => OnDisk::Unreadable(error.to_string()),
            None => self.on_disk.clone(),
        }
    }

    /// Returns whether that is news.
    pub(super) fn note_on_disk(&mut self, found: &OnDisk) -> bool {
        let is_news = std::mem::replace(&mut self.on_disk, found.clone()) != *found;
        self.revision += u64::from(is_news);
        is_news
    }

    /// The file at `path` holds the present text.
    pub(super) fn mark_saved(&mut self, path: PathBuf) {
        self.commit();
        self.history.set_saved();
        (self.path, self.saved, self.on_disk) = (Some(path), self.text().to_owned(), OnDisk::AsSaved);
        self.revision += 1;
    }

    pub(super) fn lose_file(&mut self) {
        (self.path, self.on_disk) = (None, OnDisk::Missing);
        self.revision += 1;
    }

    /// B's text, if it holds work that is nowhere else.
    pub fn unsaved_b(&self) -> Option<&str> {
        let text = self.b.as_ref()?.parsed.text.as_str();
        (self.comparison()?.has_work && text != self.text() && text != self.saved).then_some(text)
    }

    pub(super) fn mark_b_saved(&mut self) {
        self.state.comparison.iter_mut().for_each(|comparison| comparison.has_work = false);
        self.revision += 1;
    }

    /// Untitled, and never changed: nothing is lost if it goes.
    pub(super) fn is_pristine(&self) -> bool {
        self.path.is_none() && !self.is_dirty() && self.history.is_empty()
    }

    /// They may be a moment behind the text.
    pub fn findings(&self) -> Option<&[Finding]> {
        self.findings.get().map(Vec::as_slice)
    }

    /// Why there are no findings, or no figures.
    pub fn crash(&self) -> Option<&Crash> {
        self.findings.crash().or(self.a.stats.crash()).or(self.b.as_ref().and_then(|b| b.stats.crash()))
    }

    pub(super) fn checker(&self, playback: &Playback) -> Checker {
        let drive = playback.judged_drive().clone();
        let timeline_frames = match drive.song() {
            Some(_) => drive.frames_left().unwrap_or(1),
            None => (playback.transport.length_secs() * clock::FRAMES_PER_SECOND).saturating_sub(drive.rows_before()),
        };
        Checker { drive, display: playback.display, timeline_frames, path: self.path.clone() }
    }

    pub(super) fn analyse(&mut self, playback: &Playback, jobs: &Jobs) {
        let (emitters, checker) = (Side::BOTH.map(|side| self.emitter(side)), self.checker(playback));
        let (drive, timeline_frames) = (playback.judged_drive(), checker.timeline_frames);
        self.findings.update(jobs, (Arc::clone(&self.a.parsed), checker), |(parsed, checker), progress| {
            checker.check_as_job(&parsed, progress)
        });
        for (version, emitter) in [&mut self.a].into_iter().chain(&mut self.b).zip(emitters) {
            let Some(scene) = version.scene(playback) else { continue };
            let scene = Scene { drive: drive.clone(), ..scene };
            version.stats.update(jobs, (scene, emitter, timeline_frames), |(scene, emitter, frames), progress| {
                TimelineStats::of(&scene, emitter, frames, progress)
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

    /// Makes `change` as one step.
    pub(super) fn change(&mut self, change: Change) -> Result<(), EditError> {
        self.commit();
        self.adjust(change).map(|()| self.commit())
    }

    /// With text that is within the limit.
    pub(super) fn replace_text(&mut self, text: String, label: &str) {
        self.change(Change::Text { text, label: label.to_owned() }).ok();
    }

    /// Shows `change` as applied to the state before the gesture, so a drag leaves no trace of its path.
    pub(super) fn adjust(&mut self, change: Change) -> Result<(), EditError> {
        let current = || (Arc::clone(&self.a.parsed), self.b.as_ref().map(|b| Arc::clone(&b.parsed)));
        let start = self.gesture.as_ref().map_or_else(current, |gesture| gesture.start.clone());
        let is_control = matches!(&change, Change::Edit { side: Side::A, .. } | Change::MeanRate { .. });
        self.touched = change.only_param().or(self.touched);
        let (label, a, comparison) = change.applied(&start.0, start.1.as_ref(), self.state.comparison.clone())?;
        // Dragging the main emitter's rate to 0 must not take the panel to the layer, but moving it there must.
        let leaves_main = a
            .preset
            .as_ref()
            .zip(start.0.preset.as_ref())
            .is_some_and(|(now, was)| now.is_idle(Emitter::Main) && !was.has(Emitter::Layer));
        self.selected = Some(if leaves_main { Emitter::Layer } else { self.emitter(Side::A) });
        self.gesture = Some(Gesture { label, state: State { text: a.text.clone(), comparison }, start, is_control });
        self.show(a);
        Ok(())
    }

    /// Makes the gesture one step, or none if it changed nothing.
    pub(super) fn commit(&mut self) {
        let Some(Gesture { label, state, start: (start, _), is_control }) = self.gesture.take() else { return };
        if is_control {
            self.record(
                ParsedPreset::REPAIR_LABEL.to_owned(),
                State { text: start.repaired_text().to_owned(), ..self.state.clone() },
            );
        }
        self.record(label, state);
    }

    fn record(&mut self, label: String, state: State) {
        if state != self.state {
            let step = Step::new(label, &self.state, state);
            self.history.edit(&mut self.state, step);
        }
    }

    pub(super) fn cancel(&mut self) {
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
        self.revision += 1;
    }

    pub fn step_count(&self) -> usize {
        self.history.len()
    }

    pub fn step_label(&self, index: usize) -> Option<&str> {
        self.history.get_entry(index).map(|entry| entry.as_ref().label.as_str())
    }

    /// Whether there is no room for more steps, so that the oldest are being forgotten.
    pub fn is_history_full(&self) -> bool {
        self.history.len() == MAX_STEPS
    }

    /// How many steps were applied when its file was last read or written, if the history still goes there.
    pub fn saved_head(&self) -> Option<usize> {
        self.history.saved().filter(|_| self.path.is_some() && self.on_disk == OnDisk::AsSaved)
    }

    /// How many of the steps are applied.
    pub fn head(&self) -> usize {
        self.history.head()
    }

    pub(super) fn go_to(&mut self, head: usize) {
        self.commit();
        self.history.go_to(&mut self.state, head);
        self.show(Arc::new(ParsedPreset::new(self.state.text.as_str())));
    }

    pub(super) fn undo(&mut self) {
        self.commit();
        self.go_to(self.head().saturating_sub(1));
    }

    pub(super) fn redo(&mut self) {
        self.commit();
        self.go_to((self.head() + 1).min(self.step_count()));
    }
}
