//! The editor without its widgets. Panels get it only by `&`, and ask for changes with an [`Action`].

mod action;
mod answers;
mod change;
mod closing;
mod compare_with;
mod comparison;
mod copies;
mod disk;
mod document;
mod exporter;
mod flash_check;
mod growing;
mod history;
mod library;
mod listener;
mod live;
mod loading;
mod mutation;
mod opening;
mod origin;
mod palettes;
mod perform;
mod places;
mod playback;
mod prompts;
mod purpose;
mod question;
mod recovery;
mod reviews;
mod saving;
mod sending;
mod settings;
mod shape_trial;
mod speakers;
pub mod stage_edits;
mod sweep;
mod tabs;
mod thumbnails;
mod transport;
mod variations;
mod watcher;

pub use action::{Action, Showing};
pub use change::Change;
pub use compare_with::CompareWith;
pub use comparison::{Comparison, PresetPart, Side};
pub use copies::starter_for;
pub use document::{Document, DocumentId, Version};
pub use exporter::{ExportChoices, Exporter, RunningExport};
pub use flash_check::FlashCheck;
pub use library::{Entry, Library, Shelf};
pub use listener::Listener;
pub use live::Live;
pub use loading::{Cue, LoadingDrive};
pub use mutation::groups_of as varied_groups;
pub use origin::Origin;
pub use palettes::{PICTURE_EXTENSIONS, Palettes, Recipient};
pub use places::Places;
pub use playback::{Clock, Playback};
pub use prompts::{Notice, Prompts};
pub use purpose::{PathRequest, Purpose};
pub use question::{Answer, Question};
pub use reviews::{Reviews, Standing};
pub use settings::{Layout, Settings};
pub use speakers::SoundSettings;
pub use sweep::Sweep;
pub use tabs::Tabs;
pub use thumbnails::{Card, THUMBNAIL_SIZE};
pub use transport::Transport;
pub use variations::{Recipe, Variation, Variations};

use self::closing::Closing;
use self::recovery::Recovery;
use self::settings::SettingsFile;
use self::watcher::Watcher;
use crate::jobs::Jobs;
use crate::render::BackgroundRenderer;

pub struct Workspace {
    pub tabs: Tabs,
    pub playback: Playback,
    pub listener: Listener,
    pub prompts: Prompts,
    pub settings: Settings,
    pub library: Library,
    pub palettes: Palettes,
    pub variations: Variations,
    pub reviews: Reviews,
    pub exporter: Exporter,
    pub live: Live,
    pub showing: std::collections::BTreeSet<Showing>,
    /// It waits to hear whether the picture flashes, unless it is asked for again.
    pub about_to_show: Option<Showing>,
    pub jobs: Jobs,
    closing: Option<Closing>,
    settings_file: SettingsFile,
    recovery: Recovery,
    watcher: Watcher,
}

impl Workspace {
    /// Brings back the last run's tabs and settings.
    pub fn new(places: &Places) -> Self {
        let (settings, jobs, renderer) = (Settings::load(places), Jobs::default(), BackgroundRenderer::default());
        let mut prompts = Prompts::default();
        Self {
            tabs: Tabs::reopen(&settings, &mut prompts),
            playback: Playback::resume(&settings, places, &jobs),
            listener: Listener::new(places.sound.clone(), places.spool.clone()),
            library: Library::new(places, renderer.clone()),
            reviews: Reviews::new(renderer.clone()),
            exporter: Exporter::new(renderer),
            palettes: Palettes::new(places.palettes.clone()),
            variations: Variations::closed(),
            live: Live::start(places, &jobs),
            showing: Default::default(),
            about_to_show: None,
            closing: None,
            settings_file: SettingsFile::start(places, &settings, &jobs),
            recovery: Recovery::start(places, &jobs, &mut prompts),
            watcher: Watcher::start(&jobs),
            prompts,
            settings,
            jobs,
        }
    }

    /// The active one.
    pub fn document(&self) -> &Document {
        self.tabs.active()
    }

    /// Takes in what jobs have finished and starts those now needed. Call it after any change.
    pub fn tick(&mut self) {
        if self.watcher.follow(self.tabs.paths(), &mut self.prompts) {
            disk::reconcile(&mut self.tabs, &mut self.prompts);
        }
        self.listener.tick(&mut self.playback, &mut self.settings, &mut self.prompts, &self.jobs);
        self.playback.tick(&mut self.settings, &mut self.prompts, &self.jobs);
        if let Some(outcome) = self.exporter.take_finished() {
            self.after_export(outcome);
        }
        if let Some((id, edit)) = self.palettes.take_read() {
            self.after_picture(id, edit);
        }
        // What the designer has agreed to lose is not offered again.
        let at_stake = if self.may_quit() { &[] } else { self.tabs.all() };
        self.recovery.keep(at_stake, &mut self.prompts);
        self.tabs.note_in(&mut self.settings);
        self.settings_file.keep(&self.settings, &mut self.prompts);
        self.library.update(&self.settings, &self.jobs);
        self.live.follow(&self.tabs.active().a().parsed, &self.settings.player_address, &mut self.prompts);
        self.follow_display();
        let document = self.tabs.active_mut();
        document.analyse(&self.playback, &self.jobs);
        self.reviews.update(document, &self.playback, &self.jobs);
        self.variations.update(document, document.checker(&self.playback), &self.jobs);
        if let Some(showing) = self.about_to_show.take() {
            self.perform(Action::Show(showing, true));
        }
    }

    fn follow_display(&mut self) {
        let own = self.document().a().last_good.as_ref().and_then(|preset| preset.display);
        self.playback.follow_display(own, &self.settings);
    }

    /// Moves the playhead on by what has been heard, or else by the wall. Call it once a frame.
    pub fn follow_clock(&mut self) {
        self.playback.follow_clock(self.settings.sound);
    }

    /// For tests to wait on: whether the findings and the figures are those of the active document's text, under the chosen drive.
    pub fn is_settled(&self) -> bool {
        self.playback.loading().is_none()
            && !self.palettes.is_reading()
            && self.variations.are_current()
            && self.document().is_analysed()
    }

    /// Whether quitting now would lose anything.
    pub fn has_work_at_stake(&self) -> bool {
        self.exporter.running().is_some()
            || self.tabs.all().iter().any(|document| document.is_dirty() || document.unsaved_b().is_some())
    }

    /// Whether all unsaved work has been saved or given up, so that the window may close.
    pub fn may_quit(&self) -> bool {
        self.closing.as_ref().is_some_and(|closing| closing.is_agreed)
    }
}
