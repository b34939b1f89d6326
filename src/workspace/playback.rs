//! What every picture is played under: the transport and its clock, the drive, and the display.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use super::{Prompts, Question, Settings, Transport};
use crate::jobs::{Job, Jobs, Progress};
use crate::preset::Preset;
use crate::sim::{Display, Drive, DriveError, DriveSpec, Scene};

/// A longer gap between frames means that the window was hidden, and nobody saw the marks stand still.
const LONGEST_FRAME_SECS: f64 = 2.0;

/// What playback keeps time by: the wall, or anything else that counts seconds.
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
    drive: Drive,
    loading: Option<LoadingDrive>,
    clock: Box<dyn Clock>,
    /// What the clock said on the last frame, if that one was playing.
    played_at: Option<f64>,
}

/// The old drive plays until this one is ready.
pub struct LoadingDrive {
    spec: DriveSpec,
    job: Job<Result<Drive, DriveError>>,
}

impl LoadingDrive {
    pub fn path(&self) -> Option<&Path> {
        self.spec.path()
    }

    pub fn progress(&self) -> &Progress {
        self.job.progress()
    }
}

impl Playback {
    pub(super) fn resume(settings: &Settings, jobs: &Jobs) -> Self {
        let mut playback = Self {
            transport: Transport::new(settings.timeline_secs),
            display: settings.display,
            drive: Drive::default(),
            loading: None,
            clock: Box::new(Instant::now()),
            played_at: None,
        };
        playback.load(settings.drive.clone(), jobs);
        playback
    }

    pub fn set_clock(&mut self, clock: impl Clock + 'static) {
        (self.clock, self.played_at) = (Box::new(clock), None);
    }

    /// Moves the playhead on by what the clock has counted. Call it once a frame.
    pub fn follow_clock(&mut self) {
        let now = self.clock.secs();
        if let Some(then) = self.played_at {
            self.transport.advance((now - then).min(LONGEST_FRAME_SECS));
        }
        self.played_at = self.transport.is_playing().then_some(now);
    }

    pub(super) fn start_over(&mut self) {
        self.transport = Transport::new(self.transport.length_secs());
    }

    pub fn drive(&self) -> &Drive {
        &self.drive
    }

    /// `preset` under the present drive and display.
    pub fn scene(&self, preset: Arc<Preset>) -> Scene {
        Scene { preset, drive: self.drive.clone(), display: self.display }
    }

    /// In place of any that is loading.
    pub fn set_drive(&mut self, drive: Drive) {
        (self.drive, self.loading) = (drive, None);
    }

    pub fn loading(&self) -> Option<&LoadingDrive> {
        self.loading.as_ref()
    }

    pub(super) fn cancel_loading(&mut self) {
        self.loading = None;
    }

    fn load(&mut self, spec: DriveSpec, jobs: &Jobs) {
        if let Some(drive) = spec.without_loading() {
            return self.set_drive(drive);
        }
        let loaded = spec.clone();
        self.loading =
            Some(LoadingDrive { spec, job: jobs.start("loading the drive", move |progress| loaded.load(progress)) });
    }

    /// One that must be loaded is stored only once it has been.
    pub(super) fn choose_drive(&mut self, spec: DriveSpec, settings: &mut Settings, jobs: &Jobs) {
        self.load(spec.clone(), jobs);
        if self.loading.is_none() {
            settings.drive = spec;
        }
    }

    pub(super) fn take_loaded_drive(&mut self, settings: &mut Settings, prompts: &mut Prompts) {
        let Some(outcome) = self.loading.as_ref().and_then(|loading| loading.job.poll()) else { return };
        let was_stored = self.loading.take().is_some_and(|loading| loading.spec == settings.drive);
        match outcome.map_err(|crash| crash.to_string()).and_then(|loaded| loaded.map_err(|error| error.to_string())) {
            Ok(drive) => {
                if let Some(reason) = drive.why_cut_short() {
                    prompts.complain(reason);
                }
                self.drive = drive;
            }
            Err(cause) if was_stored && self.drive == Drive::default() => {
                let lines = [format!("{cause}."), "The groove plays in its place.".to_owned()];
                prompts.ask(Question::report("The last drive cannot be used", lines));
            }
            Err(cause) => return prompts.ask(Question::report("Cannot use that drive", [cause])),
        }
        settings.drive = (&self.drive).into();
    }

    /// Only the part that changes is stored, since the other may have been given for this run alone.
    pub(super) fn choose_display(&mut self, display: Display, settings: &mut Settings) {
        if display.size != self.display.size {
            settings.display.size = display.size;
        }
        if display.tier != self.display.tier {
            settings.display.tier = display.tier;
        }
        self.display = display;
    }

    pub(super) fn choose_length(&mut self, seconds: u32, settings: &mut Settings) {
        self.transport.set_length_secs(seconds);
        settings.timeline_secs = self.transport.length_secs();
    }
}
