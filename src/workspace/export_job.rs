//! An export running beside the window.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread::JoinHandle;

use super::{Question, Waker, Workspace};
use crate::export::{Export, ExportError};

pub struct ExportJob {
    pub export: Export,
    cancelled: Arc<AtomicBool>,
    frames_done: Arc<AtomicU32>,
    result: Receiver<Result<(), ExportError>>,
    thread: Option<JoinHandle<()>>,
}

impl ExportJob {
    pub(super) fn start(export: Export, waker: Waker) -> Self {
        let (sender, result) = mpsc::channel();
        let mut job = Self {
            export: export.clone(),
            cancelled: Arc::default(),
            frames_done: Arc::default(),
            result,
            thread: None,
        };
        let (cancelled, frames_done) = (Arc::clone(&job.cancelled), Arc::clone(&job.frames_done));
        job.thread = Some(std::thread::spawn(move || {
            let result = export.run(&cancelled, &|done| frames_done.store(done, Ordering::Relaxed));
            if sender.send(result).is_ok() {
                waker();
            }
        }));
        job
    }

    pub fn frames_done(&self) -> u32 {
        self.frames_done.load(Ordering::Relaxed)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

/// Waits for the export to clear away its unfinished file.
impl Drop for ExportJob {
    fn drop(&mut self) {
        self.cancel();
        self.thread.take().map(JoinHandle::join);
    }
}

impl Workspace {
    pub(super) fn finish_export(&mut self) {
        let Some((result, path)) =
            self.export.as_ref().and_then(|job| Some((job.result.try_recv().ok()?, job.export.path.clone())))
        else {
            return;
        };
        self.export = None;
        if let Some(index) = self.questions.iter().position(|question| matches!(question, Question::Exporting { .. })) {
            self.questions.remove(index);
            // A failure is to be read before the studio quits.
            self.closing.take_if(|_| result.is_err());
            self.continue_closing();
        }
        match result {
            Ok(()) => self.tell(format!("Exported {}", path.display())),
            Err(cancelled @ ExportError::Cancelled) => self.tell(cancelled.to_string()),
            Err(error) => self.report("The export failed", [error.to_string()]),
        }
    }
}
