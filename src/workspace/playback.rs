//! What every picture is played under: the transport and its clock, the drive, and the display.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::loading::{Arrival, Reason};
use super::speakers::Speakers;
use super::transport::Growth;
use super::{Cue, LoadingDrive, Places, Prompts, Question, Settings, SoundSettings, Transport};
use crate::audio::{DeviceError, Song};
use crate::jobs::Jobs;
use crate::preset::{Preset, Size};
use crate::render::Playhead;
use crate::sim::{Display, Drive, DriveSpec, Scene, Tier, clock};

/// A longer gap between frames means that the window was hidden, and nobody saw the marks stand still.
const LONGEST_FRAME_SECS: f64 = 2.0;
/// A song that is growing is judged again this often.
const BETWEEN_VERDICTS: Duration = Duration::from_secs(2);

/// What playback keeps time by while no sound is heard: the wall, or anything else that counts seconds.
pub trait Clock {
    /// From any start.
    fn secs(&self) -> f64;
}

/// The wall.
impl Clock for Instant {
    fn secs(&self) -> f64 {
        self.elapsed().as_secs_f64()
    }
}

pub struct Playback {
    pub transport: Transport,
    /// In use now, like the drive. Only what is chosen through an action is also stored.
    pub display: Display,
    /// From the command line. Until another is chosen, it comes before a preset's own.
    given_size: Option<Size>,
    drive: Drive,
    /// The drive that the findings and figures are of, and since when.
    judged: (Drive, Instant),
    loading: Option<LoadingDrive>,
    spool_folder: PathBuf,
    speakers: Speakers,
    clock: Box<dyn Clock>,
    /// What the clock said on the last frame, if that one was playing.
    played_at: Option<f64>,
}

impl Playback {
    pub(super) fn resume(settings: &Settings, places: &Places, jobs: &Jobs) -> Self {
        let mut playback = Self {
            transport: Transport::new(settings.timeline_secs),
            display: settings.display,
            given_size: None,
            drive: Drive::default(),
            judged: (Drive::default(), Instant::now()),
            loading: None,
            spool_folder: places.spool.clone(),
            speakers: Speakers::new(places.sound.clone()),
            clock: Box::new(Instant::now()),
            played_at: None,
        };
        playback.load(settings.drive.clone(), Reason::Restored, jobs);
        // The studio never starts with a noise.
        let is_song = settings.drive.path().is_some_and(|path| settings.recent_songs.iter().any(|song| song == path));
        playback
            .cue(Cue { rows_before: Some(settings.rows_before), pause_at: is_song.then_some(clock::SETTLED_FRAME) });
        playback
    }

    pub fn set_clock(&mut self, clock: impl Clock + 'static) {
        (self.clock, self.played_at) = (Box::new(clock), None);
    }

    pub(super) fn follow_clock(&mut self, sound: SoundSettings) {
        let (now, is_led) = (self.clock.secs(), self.speakers.lead(&mut self.transport, self.drive.song(), sound));
        if let Some(then) = self.played_at.filter(|_| !is_led) {
            self.transport.advance((now - then).min(LONGEST_FRAME_SECS));
        }
        self.played_at = self.transport.is_playing().then_some(now);
    }

    /// Whether the playhead will move by itself. After a pause it follows the last of the sound.
    pub fn is_moving(&self) -> bool {
        self.transport.is_playing() || self.speakers.is_sounding()
    }

    /// Why the song cannot be heard, if that is so.
    pub fn sound_trouble(&self) -> Option<DeviceError> {
        self.speakers.trouble().filter(|_| self.drive.song().is_some() && !self.transport.is_live())
    }

    /// The preset's frame, which counts from where it comes on. Until then it is the first.
    pub fn playhead(&self) -> Playhead {
        let playhead = self.transport.playhead();
        match playhead.frame.saturating_sub(self.transport.rows_before()) {
            0 => 1.into(),
            frame => Playhead { frame, ..playhead },
        }
    }

    /// How many of the timeline's frames the preset is on for.
    pub fn preset_frames(&self) -> u32 {
        self.transport.last_frame() - self.transport.rows_before()
    }

    /// For a preset that has just been opened. A song plays on.
    pub(super) fn start_over(&mut self) {
        if self.drive.song().is_none() {
            self.transport.start_over();
        }
    }

    pub fn drive(&self) -> &Drive {
        &self.drive
    }

    /// The same, except that it lags behind a song that is growing.
    pub fn judged_drive(&self) -> &Drive {
        &self.judged.0
    }

    /// `preset` under the present drive and display.
    pub fn scene(&self, preset: Arc<Preset>) -> Scene {
        Scene { preset, drive: self.drive.clone(), display: self.display }
    }

    /// In place of any that is loading.
    pub fn set_drive(&mut self, drive: Drive) {
        self.loading = None;
        self.take_on(drive, Growth::Done);
    }

    /// Going to or from a song starts the timeline afresh, unless that song is only longer.
    pub(super) fn take_on(&mut self, drive: Drive, growth: Growth) {
        let carries_on = match (drive.song(), self.drive.song()) {
            (Some(new), Some(old)) => new.is_same_as(old),
            (new, old) => new.is_none() && old.is_none(),
        };
        if !carries_on {
            self.speakers.silence();
            (self.transport, self.judged.1) = (Transport::new(self.transport.length_secs()), Instant::now());
        }
        self.transport.set_song(drive.song().map(Song::frames), growth);
        self.drive = drive.starting_after(self.transport.rows_before());
    }

    /// It waits for a drive that is loading.
    pub fn cue(&mut self, cue: Cue) {
        if let Some(loading) = self.loading.as_mut().filter(|loading| loading.replaced.is_none()) {
            let old = loading.cue;
            loading.cue =
                Cue { rows_before: cue.rows_before.or(old.rows_before), pause_at: cue.pause_at.or(old.pause_at) };
            return;
        }
        if let Some(rows) = cue.rows_before {
            self.transport.make_room_after(rows);
            self.set_rows_before(rows);
            self.transport.seek(self.transport.rows_before() + 1);
        }
        if let Some(frame) = cue.pause_at {
            self.transport.pause_at(self.transport.rows_before() + frame);
        }
    }

    fn set_rows_before(&mut self, rows: u32) {
        self.transport.set_rows_before(rows);
        self.drive = self.drive.starting_after(self.transport.rows_before());
    }

    /// It is stored along with its drive, and so not for one that was given for this run.
    pub(super) fn choose_rows_before(&mut self, rows: u32, settings: &mut Settings) {
        self.set_rows_before(rows);
        if self.drive.spec().as_ref() == Some(&settings.drive) {
            self.store_drive(settings);
        }
    }

    pub(super) fn store_drive(&self, settings: &mut Settings) {
        if let Some(spec) = self.drive.spec() {
            (settings.drive, settings.rows_before) = (spec, self.drive.rows_before());
        }
    }

    pub fn loading(&self) -> Option<&LoadingDrive> {
        self.loading.as_ref()
    }

    pub(super) fn cancel_loading(&mut self) {
        if let Some((drive, transport)) = self.loading.take().and_then(|loading| loading.replaced) {
            self.speakers.silence();
            (self.drive, self.transport) = (drive, transport);
        }
    }

    fn load(&mut self, spec: DriveSpec, reason: Reason, jobs: &Jobs) {
        self.cancel_loading();
        match spec.without_loading() {
            Some(drive) => self.set_drive(drive),
            None => self.loading = Some(LoadingDrive::start(spec, reason, self.spool_folder.clone(), jobs)),
        }
    }

    pub fn load_for_this_run(&mut self, spec: DriveSpec, jobs: &Jobs) {
        self.load(spec, Reason::ForThisRun, jobs);
    }

    /// One that must be loaded is stored only once it has been.
    pub(super) fn choose_drive(&mut self, spec: DriveSpec, settings: &mut Settings, jobs: &Jobs) {
        self.load(spec, Reason::Chosen, jobs);
        if self.loading.is_none() {
            self.store_drive(settings);
        }
    }

    pub(super) fn tick(&mut self, settings: &mut Settings, prompts: &mut Prompts, jobs: &Jobs) {
        if let Some(arrival) = self.loading.as_ref().and_then(LoadingDrive::poll) {
            self.take_in(arrival, settings, prompts);
        }
        // Opened while a file loads, the device is ready for its first sound.
        self.speakers.want_device(self.drive.song().is_some() || self.loading.is_some(), jobs);
        let is_due = self.judged.1.elapsed() >= BETWEEN_VERDICTS && self.preset_frames() >= clock::SETTLED_FRAME;
        if self.judged.0 != self.drive && (is_due || !self.transport.is_growing()) {
            self.judged = (self.drive.clone(), Instant::now());
        }
    }

    fn take_in(&mut self, arrival: Arrival, settings: &mut Settings, prompts: &mut Prompts) {
        let Some(loading) = &mut self.loading else { return };
        let (reason, cue, path) = (loading.reason, loading.cue, loading.path().map(PathBuf::from));
        let (drive, growth) = match arrival {
            Arrival::Part(drive) => (drive, Growth::Loading),
            Arrival::Whole(drive) => (drive, Growth::Done),
            Arrival::Failure(cause) => {
                self.cancel_loading();
                settings.recent_songs.retain(|song| Some(song) != path.as_ref() || song.exists());
                if reason != Reason::Restored {
                    return prompts.ask(Question::report("Cannot use that drive", [format!("{cause}.")]));
                }
                let lines = [format!("{cause}."), "The groove plays in its place.".to_owned()];
                prompts.ask(Question::report("The last drive cannot be used", lines));
                return self.store_drive(settings);
            }
        };
        let is_first = loading.replaced.is_none();
        loading.replaced.get_or_insert_with(|| (self.drive.clone(), self.transport.clone()));
        self.take_on(drive, growth);
        if is_first {
            self.cue(cue);
        }
        if growth == Growth::Done {
            self.loading = None;
            if let remarks @ [_, ..] = &self.drive.remarks()[..] {
                prompts.complain(remarks.join(" "));
            }
            if reason == Reason::Chosen {
                self.drive.song().and_then(Song::path).inspect(|path| settings.remember_song(path));
                self.store_drive(settings);
            }
        }
    }

    pub fn use_size_for_this_run(&mut self, size: Option<Size>) {
        self.given_size = size;
        self.display.size = size.unwrap_or(self.display.size);
    }

    pub(super) fn follow_display(&mut self, own: Option<Size>, settings: &Settings) {
        self.display.size = self.given_size.or(own).unwrap_or(settings.display.size);
    }

    pub(super) fn choose_tier(&mut self, tier: Tier, settings: &mut Settings) {
        (self.display.tier, settings.display.tier) = (tier, tier);
    }

    pub(super) fn choose_length(&mut self, seconds: u32, settings: &mut Settings) {
        self.transport.set_length_secs(seconds);
        settings.timeline_secs = self.transport.length_secs();
        self.choose_rows_before(self.transport.rows_before(), settings);
    }
}
