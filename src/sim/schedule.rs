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
    pub fn prewarm(&mut self, first_frame: u32, values: &Values) -> Batch {
        self.next.birth = clock::time(first_frame) - prewarm_secs(values);
        let allowance = if values[Param::Prewarm] > 0.0 { self.allowance } else { 0 };
        Batch { is_prewarm: true, ..self.take_due(first_frame, values[Param::SpawnRate], allowance) }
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
            batch.count += self.leap(batch.period_secs, now, allowance - batch.count - 1) + 1;
            self.next.birth += batch.period_secs;
        }
        self.next.number += u64::from(batch.count);
        batch
    }

    /// Makes up to `at_most` additions at once, without passing `now`, and returns how many.
    ///
    /// Between two powers of two, each addition rounds to the same number of steps of the last bit, once any tie has
    /// made the sum even. So a frame costs the same at any rate.
    fn leap(&mut self, period_secs: f32, now: f32, at_most: u32) -> u32 {
        const EXPONENT: u32 = f32::MANTISSA_DIGITS - 1;
        let (next, after) = (self.next.birth + period_secs, self.next.birth + period_secs + period_secs);
        let [birth, next, after, now] = [self.next.birth, next, after, now].map(f32::to_bits);
        if after > now || birth >> EXPONENT != now >> EXPONENT || next - birth != after - next {
            return 0;
        }
        let count = (now - birth).checked_div(next - birth).map_or(at_most, |count| count.min(at_most));
        self.next.birth = f32::from_bits(birth + count * (next - birth));
        count
    }

    /// As if it had been running up to `frame`, perhaps as an `earlier` one really had.
    pub(super) fn resumed(pool: usize, frame: u32, earlier: Option<&Self>) -> Self {
        let (mut schedule, now) = (Self::new(pool), clock::time(frame));
        schedule.next = earlier.map_or(schedule.next, |earlier| earlier.next);
        schedule.next.birth = schedule.next.birth.clamp(now, now + 1.0);
        schedule
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leaping_is_the_same_as_adding() {
        let mut rng = fastrand::Rng::with_seed(5);
        for _ in 0..20_000 {
            let frame = 1 + (clock::LAST_FRAME as f32).powf(rng.f32()) as u32;
            // Some periods fall just between two steps of the clock's last bit.
            let tie = 2_f32.powi(rng.i32(12..22)) / (2 * rng.u32(..40) + 1) as f32;
            let (rate, now) = (if rng.bool() { tie } else { 20_000_f32.powf(rng.f32()) }, clock::time(frame));
            let (mut schedule, mut count) = (Schedule::new(6000), 0);
            schedule.next.birth = now - 0.1 * rng.f32();
            let mut birth = schedule.next.birth;
            while birth <= now && count < 6000 {
                (birth, count) = (birth + 1.0 / rate, count + 1);
            }
            assert_eq!(
                (schedule.step(frame, rate).count, schedule.booked()),
                (count, birth.max(now)),
                "{rate} on {frame}"
            );
        }
    }
}
