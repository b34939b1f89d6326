//! Exports that run beside the window, one at a time.

use super::{Notice, Question};
use crate::export::{Export, ExportError};
use crate::jobs::{self, Job, Jobs, Progress};
use crate::render::BackgroundRenderer;

pub(super) type ExportOutcome = Result<Notice, Question>;

pub struct Exporter {
    renderer: BackgroundRenderer,
    running: Option<RunningExport>,
}

pub struct RunningExport {
    pub export: Export,
    job: Job<Result<(), ExportError>>,
}

impl RunningExport {
    /// It counts frames.
    pub fn progress(&self) -> &Progress {
        self.job.progress()
    }
}

impl Exporter {
    pub(super) fn new(renderer: BackgroundRenderer) -> Self {
        Self { renderer, running: None }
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
        self.running = Some(RunningExport { export, job: job.awaited() });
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
