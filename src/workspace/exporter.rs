//! Exports that run beside the window, one at a time.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::{Notice, Question};
use crate::export::{Export, ExportError, Format};
use crate::jobs::{self, Job, Jobs, Progress};
use crate::preset::Size;
use crate::render::{BackgroundRenderer, Image, Reel, Stopped, Take};
use crate::sim::{Emitters, Scene};

pub(super) type ExportOutcome = Result<Notice, Question>;

pub struct Exporter {
    renderer: BackgroundRenderer,
    running: Option<RunningExport>,
    copying: Option<Job<Result<Option<Image>, Stopped>>>,
}

pub struct RunningExport {
    pub export: Export,
    job: Job<Result<(), ExportError>>,
    started: Instant,
}

/// What the export dialog was last left with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ExportChoices {
    pub format: Format,
    /// The size that was chosen, and the display that it was chosen for.
    pub size: Option<[Size; 2]>,
    pub seconds: f32,
    pub fps: f32,
    pub is_loop: bool,
    pub wants_alpha: bool,
}

impl Default for ExportChoices {
    fn default() -> Self {
        Self { format: Format::Png, size: None, seconds: 4.0, fps: 30.0, is_loop: false, wants_alpha: false }
    }
}

impl RunningExport {
    /// It counts frames.
    pub fn progress(&self) -> &Progress {
        self.job.progress()
    }

    /// At its pace so far, once there is enough of that to go by.
    pub fn time_left(&self) -> Option<Duration> {
        let (share, elapsed) = (self.progress().share(), self.started.elapsed());
        (share > 0.0 && elapsed.as_secs() >= 1).then(|| elapsed.mul_f32((1.0 - share) / share))
    }
}

impl Exporter {
    pub(super) fn new(renderer: BackgroundRenderer) -> Self {
        Self { renderer, running: None, copying: None }
    }

    pub fn running(&self) -> Option<&RunningExport> {
        self.running.as_ref()
    }

    pub fn renderer(&self) -> &BackgroundRenderer {
        &self.renderer
    }

    pub(super) fn start(&mut self, export: Export, jobs: &Jobs) {
        let (renderer, exported) = (self.renderer.clone(), export.clone());
        let job = jobs.start("exporting", move |progress| {
            jobs::give_way();
            exported.run(&renderer, progress)
        });
        self.running = Some(RunningExport { export, job: job.awaited(), started: Instant::now() });
    }

    /// Starts drawing a still for the clipboard.
    pub(super) fn copy(&mut self, scene: Scene, frame: u32, jobs: &Jobs) {
        let renderer = self.renderer.clone();
        let draw = move |progress: &Progress| {
            jobs::give_way();
            Reel::new(&renderer, Emitters::new(scene), progress)?.play([(frame, Take::Whole)]).next().transpose()
        };
        self.copying = Some(jobs.start("copying the picture", draw).awaited());
    }

    pub fn is_copying(&self) -> bool {
        self.copying.is_some()
    }

    /// The still, or why there is none.
    pub fn take_copied(&mut self) -> Option<Result<Image, String>> {
        let outcome = self.copying.as_ref()?.poll_or_cause()?;
        self.copying = None;
        outcome.transpose()
    }

    pub(super) fn cancel(&self) {
        if let Some(running) = &self.running {
            running.progress().cancel();
        }
    }

    /// Cancels it, and waits for it to clear away its unfinished file.
    pub(super) fn stop(&mut self) {
        self.running = None;
    }

    pub(super) fn take_finished(&mut self) -> Option<ExportOutcome> {
        let outcome = self.running.as_ref()?.job.poll()?;
        let (path, failed) =
            (self.running.take()?.export.path, |cause| Err(Question::report("The export failed", [cause])));
        Some(match outcome {
            Ok(Ok(())) => Ok(Notice::news(format!("Exported {}", path.display()))),
            Ok(Err(cancelled @ ExportError::Cancelled)) => Ok(Notice::news(cancelled.to_string())),
            Ok(Err(error)) => failed(error.to_string()),
            Err(crash) => failed(crash.to_string()),
        })
    }
}
