//! What running work shares with whoever waits for it.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

/// Work that eases off takes turns of this long with rests of twice that.
const TURN: Duration = Duration::from_millis(4);

#[derive(Debug, Default)]
pub struct Progress {
    is_cancelled: AtomicBool,
    deadline: OnceLock<Instant>,
    /// The start of its turn, while it is easing off.
    turn: Mutex<Option<Instant>>,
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

    /// Has the work leave most of the processor to something that a low priority does not protect enough.
    pub fn ease_off(&self, eases_off: bool) {
        let turn = &mut *self.turn.lock();
        *turn = eases_off.then(|| turn.unwrap_or_else(Instant::now));
    }

    /// Work calls this between its steps, and stops at an error.
    pub fn check(&self) -> Result<(), Cancelled> {
        let is_spent = self.turn.lock().is_some_and(|start| start.elapsed() > TURN);
        if is_spent {
            std::thread::sleep(2 * TURN);
            self.turn.lock().iter_mut().for_each(|start| *start = Instant::now());
        }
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
