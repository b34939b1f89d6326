//! What measures the sound against its own recent past.

use super::{decay, dot, sum_pairs};
use crate::expr::Scope;

#[derive(Default)]
pub(super) struct RecentPeak(f32);

impl RecentPeak {
    /// The peak, unless it is no more than `quietest`.
    pub fn step(&mut self, value: f32, quietest: f32) -> Option<f32> {
        self.0 = value.max(self.0 * decay(2.5));
        (self.0 > quietest).then_some(self.0)
    }
}

/// How far the bands are from their running average.
#[derive(Default)]
pub(super) struct Novelty(Option<[f32; Scope::BANDS]>);

impl Novelty {
    pub fn step(&mut self, bands: &[f32; Scope::BANDS]) -> f32 {
        let average = self.0.get_or_insert(*bands);
        let distance = sum_pairs(bands, average, |band, average| (band - average).powi(2)).sqrt();
        let (novelty, share) = (distance / (dot(average, average).sqrt() + 0.001), 1.0 - decay(2.0));
        average.iter_mut().zip(bands).for_each(|(average, band)| *average += (band - *average) * share);
        novelty
    }
}
