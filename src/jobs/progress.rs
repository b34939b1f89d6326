//! What running work shares with whoever waits for it.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

/// Work that rests still looks this often to see whether it is wanted.
const NAP: Duration = Duration::from_millis(5);

#[derive(Debug, Default)]
pub struct Progress {
    is_cancelled: AtomicBool,
    deadline: OnceLock<Instant>,
    eases_off: AtomicBool,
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

    /// For when a low priority is not enough: on some machines, even work in idle time slows the window.
    pub fn ease_off(&self, eases_off: bool) {
        self.eases_off.store(eases_off, Relaxed);
    }

    pub fn is_easing_off(&self) -> bool {
        self.eases_off.load(Relaxed)
    }

    /// While it is easing off, rests for four times as long as it has worked.
    pub fn rest_after(&self, worked: Duration) {
        let until = Instant::now() + 4 * worked;
        while self.is_easing_off() && self.check().is_ok() && Instant::now() < until {
            std::thread::sleep(NAP);
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rest_ends_when_the_work_is_wanted_or_cancelled() {
        for end in [Progress::cancel, |progress: &Progress| progress.ease_off(false)] {
            let progress = Progress::default();
            progress.ease_off(true);
            std::thread::scope(|scope| {
                let rest = scope.spawn(|| progress.rest_after(Duration::from_hours(1)));
                std::thread::sleep(2 * NAP);
                assert!(!rest.is_finished());
                end(&progress);
            });
        }
    }
}
