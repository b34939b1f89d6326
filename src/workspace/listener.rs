//! Listen: recording into a song that plays as it grows, and saving that if the designer asks.

use std::path::PathBuf;

use super::growing::Growing;
use super::transport::Growth;
use super::{Notice, Playback, Prompts, Question, Settings};
use crate::audio::{self, DeviceError, Input, Song, SoundSystem};
use crate::files::{self, FileError, Replacement};
use crate::jobs::{Job, Jobs, Latest, Progress};

pub struct Listener {
    system: SoundSystem,
    spool_folder: PathBuf,
    running: Option<(Input, Growing<Result<Song, String>>)>,
    /// Each time that they are asked for has its own number.
    inputs: Latest<u32, Result<Vec<Input>, DeviceError>>,
    times_asked: u32,
    saving: Option<Job<Result<Song, FileError>>>,
}

impl Listener {
    pub(super) fn new(system: SoundSystem, spool_folder: PathBuf) -> Self {
        let inputs = Latest::new("listing the sound inputs");
        Self { system, spool_folder, running: None, inputs, times_asked: 0, saving: None }
    }

    /// What is being recorded, if anything.
    pub fn input(&self) -> Option<&Input> {
        self.running.as_ref().map(|(input, _)| input)
    }

    /// As they were when last looked for.
    pub fn inputs(&self) -> Option<&Result<Vec<Input>, DeviceError>> {
        self.inputs.get()
    }

    pub fn saving(&self) -> Option<&Progress> {
        self.saving.as_ref().map(Job::progress)
    }

    pub(super) fn look_for_inputs(&mut self) {
        self.times_asked += 1;
    }

    pub(super) fn start(&mut self, input: Input, playback: &mut Playback, jobs: &Jobs) {
        self.stop(playback);
        playback.cancel_loading();
        // Or it would record the end of its own song.
        if playback.drive().song().is_some() {
            playback.transport.set_playing(false);
        }
        let (system, heard, folder) = (self.system.clone(), input.clone(), self.spool_folder.clone());
        let growing = Growing::start(jobs, "listening", move |progress, show| {
            audio::listen(&system, &heard, &folder, progress, show)
        });
        self.running = Some((input, growing));
    }

    pub(super) fn stop(&mut self, playback: &mut Playback) {
        self.running = None;
        playback.transport.stop_growing_live();
    }

    /// It is finished even if the studio closes meanwhile.
    pub(super) fn save(&mut self, song: &Song, path: PathBuf, jobs: &Jobs) {
        let Some(sound) = song.sound().cloned() else { return };
        let saved = song.saved_as(files::absolute(&path));
        let save = move |progress: &Progress| {
            let mut file = Replacement::begin(&path)?;
            let report = |done: u64| {
                progress.report(done as usize, sound.samples() as usize);
                Ok(())
            };
            sound.write_wav(0..sound.samples(), file.file(), report).map_err(FileError::writing(&path))?;
            file.finish().map(|()| saved)
        };
        self.saving = Some(jobs.start("saving the recording", save).awaited());
    }

    pub(super) fn tick(
        &mut self,
        playback: &mut Playback,
        settings: &mut Settings,
        prompts: &mut Prompts,
        jobs: &Jobs,
    ) {
        if self.times_asked > 0 {
            let system = self.system.clone();
            self.inputs.update(jobs, self.times_asked, move |_, _| Ok(system.inputs()));
        }
        self.take_in_sound(playback, prompts);
        let Some(outcome) = self.saving.as_ref().and_then(Job::poll_or_cause) else { return };
        self.saving = None;
        match outcome {
            Ok(song) => {
                prompts.notice = song.path().map(|path| Notice::news(format!("Saved {}", files::name_of(path))));
                song.path().inspect(|path| settings.remember_song(path));
                if playback.drive().song().is_some_and(|playing| playing.is_same_as(&song)) {
                    playback.take_on(song.into(), Growth::Done);
                    playback.store_drive(settings);
                }
            }
            Err(cause) => prompts.ask(Question::report("The recording was not saved", [format!("{cause}.")])),
        }
    }

    fn take_in_sound(&mut self, playback: &mut Playback, prompts: &mut Prompts) {
        let Some((_, growing)) = &self.running else { return };
        if let Some(song) = growing.take_latest() {
            playback.take_on(song.into(), Growth::Live);
        }
        let Some(outcome) = growing.job.poll_or_cause() else { return };
        self.stop(playback);
        match outcome {
            Ok(song) => prompts.complain(song.remarks().join(" ")),
            Err(cause) => prompts.ask(Question::report("Cannot listen", [format!("{cause}.")])),
        }
    }
}
