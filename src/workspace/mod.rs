//! The editor without its widgets: open documents, their history, the transport, and everything kept between runs.

mod background;
mod change;
mod closing;
mod comparison;
mod disk;
mod document;
mod export_job;
mod history;
mod library;
mod opening;
mod places;
mod question;
mod recovery;
mod saving;
mod sending;
mod settings;
mod shape_trial;
mod sweep;
mod thumbnails;
mod transport;

use std::collections::VecDeque;

pub use background::Waker;
pub use change::Change;
pub use comparison::{Comparison, PresetPart, Side};
pub use document::{Document, DocumentId, Version};
pub use export_job::ExportJob;
pub use library::{Entry, Library, Origin, Shelf};
pub use places::Places;
pub use question::{Answer, Question};
pub use saving::{PathRequest, Purpose};
pub use settings::{Layout, Settings};
pub use sweep::Sweep;
pub use thumbnails::{Card, THUMBNAIL_SIZE};
pub use transport::Transport;

use self::closing::Closing;
use self::disk::Watcher;
use self::recovery::Recovery;
use crate::lint::Checker;
use crate::preset::{Address, Emitter, Param, builtin};
use crate::sim::{Display, Drive, Scene};

pub struct Workspace {
    /// Never empty.
    documents: Vec<Document>,
    active: usize,
    pub transport: Transport,
    /// In use now. Only what goes through [`Self::choose_drive`] and its like is also stored.
    pub drive: Drive,
    pub display: Display,
    pub settings: Settings,
    pub library: Library,
    pub export: Option<ExportJob>,
    /// The latest thing worth saying that needs no answer.
    pub notice: Option<Notice>,
    /// A path that the window should ask for and pass to [`Workspace::path_chosen`].
    pub path_request: Option<PathRequest>,
    questions: VecDeque<Question>,
    closing: Option<Closing>,
    places: Places,
    stored_settings: Settings,
    recovery: Recovery,
    watcher: Watcher,
    waker: Waker,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    pub is_problem: bool,
}

impl Workspace {
    /// Brings back the last run's tabs and settings. `waker` is called when background work has news.
    pub fn new(places: Places, waker: Waker) -> Self {
        let settings = Settings::load(&places);
        let mut workspace = Self {
            documents: vec![Document::of_builtin(&builtin::ALL[0])],
            active: 0,
            transport: Transport::new(settings.timeline_secs),
            drive: Drive::default(),
            display: settings.display,
            library: Library::new(&places, waker.clone()),
            export: None,
            notice: None,
            path_request: None,
            questions: VecDeque::new(),
            closing: None,
            recovery: Recovery::start(&places, waker.clone()),
            watcher: Watcher::start(waker.clone()),
            stored_settings: settings.clone(),
            settings,
            places,
            waker,
        };
        match workspace.settings.drive.parse() {
            Ok(drive) => workspace.drive = drive,
            Err(error) => {
                workspace.report(
                    "The last drive cannot be used",
                    [format!("{error}."), "The groove plays in its place.".to_owned()],
                );
                workspace.choose_drive(Drive::default());
            }
        }
        workspace.reopen_tabs();
        workspace.offer_recovery();
        workspace
    }

    pub fn documents(&self) -> &[Document] {
        &self.documents
    }

    pub fn document(&self) -> &Document {
        &self.documents[self.active]
    }

    pub fn document_mut(&mut self) -> &mut Document {
        &mut self.documents[self.active]
    }

    pub fn activate(&mut self, id: DocumentId) {
        self.document_mut().commit();
        self.active = self.documents.iter().position(|document| document.id == id).unwrap_or(self.active);
    }

    /// Goes `step` tabs to the right, round the end.
    pub fn cycle_tabs(&mut self, step: isize) {
        let index = (self.active.cast_signed() + step).rem_euclid(self.documents.len().cast_signed());
        self.activate(self.documents[index.cast_unsigned()].id);
    }

    /// The last preset of this version that loaded, under the present drive and display.
    pub fn scene(&self, version: &Version) -> Option<Scene> {
        Some(Scene { preset: version.last_good.clone()?, drive: self.drive.clone(), display: self.display })
    }

    pub fn choose_drive(&mut self, drive: Drive) {
        drive.why_cut_short().into_iter().for_each(|reason| self.complain(reason));
        (self.settings.drive, self.drive) = (drive.to_string(), drive);
    }

    /// Only the part that changes is stored, since the other may have been given for this run alone.
    pub fn choose_display(&mut self, display: Display) {
        if display.size != self.display.size {
            self.settings.display.size = display.size;
        }
        if display.tier != self.display.tier {
            self.settings.display.tier = display.tier;
        }
        self.display = display;
    }

    pub fn choose_timeline_secs(&mut self, seconds: u32) {
        self.transport.set_length_secs(seconds);
        self.settings.timeline_secs = self.transport.length_secs();
    }

    /// Makes `change` to the active document as one step.
    pub fn change(&mut self, change: Change) {
        self.document_mut().commit();
        self.adjust(change);
        self.document_mut().commit();
    }

    /// Makes `change` as part of a gesture, in place of whatever that gesture has done so far.
    pub fn adjust(&mut self, change: Change) {
        // Prewarm acts only at the start, so that is where it can be seen.
        if matches!(&change, Change::Edit { edits, .. } if edits.iter().any(|edit| edit.param().map(Address::param) == Some(Param::Prewarm)))
        {
            self.transport.seek(1);
            self.transport.set_playing(true);
        }
        if let Err(error) = self.document_mut().adjust(change) {
            self.complain(error.to_string());
        }
    }

    pub fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_problem: false });
    }

    pub fn complain(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_problem: true });
    }

    /// Takes in what background work has finished and hands out what is now needed. Call it after any change.
    pub fn tick(&mut self) {
        self.watcher.watch(self.documents.iter().filter_map(|document| document.path.as_deref()));
        if self.watcher.take_news() {
            self.look_at_disk();
        }
        self.finish_export();
        if let Err(error) = self.recovery.keep(self.unsaved_copies()) {
            self.complain(format!("Unsaved work has no recovery copy. {error}"));
        }
        self.library.update(&self.settings);
        let scenes = Side::BOTH.map(|side| self.document().version(side).and_then(|version| self.scene(version)));
        let checker = Checker {
            emitter: Emitter::Main,
            drive: self.drive.clone(),
            display: self.display,
            timeline_frames: self.transport.last_frame(),
            path: self.document().path.clone(),
        };
        self.documents[self.active].analyse(scenes, checker, &self.waker);
    }

    /// Whether the active document's findings and stats are those of its present text.
    pub fn is_settled(&self) -> bool {
        self.document().is_analysed()
    }

    /// Writes the settings if they have changed. They are a convenience, so a failure only costs that.
    pub fn store_settings(&mut self) {
        let origins: Vec<_> = self.documents.iter().map(Document::origin).collect();
        self.settings.active_tab = origins[self.active].clone();
        self.settings.tabs = origins.into_iter().flatten().collect();
        if self.settings != self.stored_settings {
            self.stored_settings = self.settings.clone();
            if let Err(error) = self.settings.store(&self.places) {
                self.complain(format!("Settings will not be remembered. {error}"));
            }
        }
    }
}
