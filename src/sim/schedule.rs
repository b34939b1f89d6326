//! When the engine tries to spawn. It books each attempt at the rate of the one before, and never books again.

use super::clock;
use super::flight::prewarm_secs;
use super::random::Key;
use crate::preset::{Param, Values};

/// One try at spawning a mark, which a full pool may drop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attempt {
    /// From 1. It decides the mark's random draws.
    number: u64,
    /// Clock time.
    pub birth: f32,
}

impl Attempt {
    pub(super) fn key(self) -> Key {
        Key::of_attempt(self.number)
    }
}

/// The attempts that one frame makes in one go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Batch {
    pub frame: u32,
    pub count: u32,
    /// Prewarm keeps only the marks that are still alive.
    pub is_prewarm: bool,
    first: Attempt,
    period_secs: f32,
}

impl Batch {
    pub fn attempts(&self) -> impl Iterator<Item = Attempt> + use<> {
        // A running sum, as in the engine: a product would round differently.
        let period_secs = self.period_secs;
        let next = move |last: &Attempt| Some(Attempt { number: last.number + 1, birth: last.birth + period_secs });
        std::iter::successors(Some(self.first), next).take(self.count as usize)
    }
}

#[derive(Clone, Debug)]
pub struct Schedule {
    next: Attempt,
    /// The most attempts in a batch, which is the size of the pool.
    allowance: u32,
}

impl Schedule {
    pub fn new(pool: usize) -> Self {
        Self { next: Attempt { number: 1, birth: 0.0 }, allowance: pool as u32 }
    }

    /// The clock time of the attempt that is booked.
    pub fn booked(&self) -> f32 {
        self.next.birth
    }

    /// Starts the clock from the first frame's values, and returns the history that they invent.
    pub fn prewarm(&mut self, values: &Values) -> Batch {
        self.next.birth = clock::time(1) - prewarm_secs(values);
        let allowance = if values[Param::Prewarm] > 0.0 { self.allowance } else { 0 };
        Batch { is_prewarm: true, ..self.take_due(1, values[Param::SpawnRate], allowance) }
    }

    /// Call it for every frame in turn, after [`Self::prewarm`].
    pub fn step(&mut self, frame: u32, rate: f32) -> Batch {
        let (batch, now) = (self.take_due(frame, rate, self.allowance), clock::time(frame));
        self.next.birth = if rate == 0.0 { now } else { self.next.birth.max(now) };
        batch
    }

    fn take_due(&mut self, frame: u32, rate: f32, allowance: u32) -> Batch {
        let mut batch = Batch { frame, count: 0, is_prewarm: false, first: self.next, period_secs: 1.0 / rate };
        let now = clock::time(frame);
        while rate > 0.0 && self.next.birth <= now && batch.count < allowance {
            self.next.birth += batch.period_secs;
            batch.count += 1;
        }
        self.next.number += u64::from(batch.count);
        batch
    }
}
