//! What running work shares with whoever waits for it.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Instant;

#[derive(Debug, Default)]
pub struct Progress {
    is_cancelled: AtomicBool,
    deadline: OnceLock<Instant>,
    done: AtomicUsize,
    total: AtomicUsize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("It was cancelled.")]
pub struct Cancelled;

impl Progress {
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Only the first deadline counts.
    pub(super) fn cancel_at(&self, deadline: Instant) {
        self.deadline.set(deadline).ok();
    }

    /// Work calls this between its steps, and stops at an error.
    pub fn check(&self) -> Result<(), Cancelled> {
        let is_late = self.deadline.get().is_some_and(|deadline| Instant::now() >= *deadline);
        if is_late || self.is_cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    pub fn report(&self, done: usize, total: usize) {
        self.total.store(total, Relaxed);
        self.done.store(done, Relaxed);
    }

    pub fn done(&self) -> usize {
        self.done.load(Relaxed)
    }

    pub fn total(&self) -> usize {
        self.total.load(Relaxed)
    }

    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        self.done() as f32 / self.total().max(1) as f32
    }

    /// Runs `work` with nobody to cancel it.
    pub fn unwatched<T>(work: impl FnOnce(&Self) -> Result<T, Cancelled>) -> T {
        work(&Self::default()).expect("nobody else has its progress")
    }
}
