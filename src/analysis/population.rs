//! How many marks there are once births and deaths balance: rate × mean flight time.

use super::{Moment, SAMPLES, Sample, mean};

/// What the preset asks for, before the pool's cap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Population {
    pub flight_secs: f32,
    pub steady: f32,
    pub in_view: f32,
}

impl Population {
    pub fn of(rate: f32, samples: &[Sample]) -> Self {
        let flight_secs = mean(samples, |sample| sample.flight.duration_secs);
        Self { flight_secs, steady: rate * flight_secs, in_view: rate * mean(samples, |sample| sample.in_view.secs()) }
    }

    /// The same figure as `flight_secs`, without the cost of finding what is in view.
    pub(super) fn mean_flight_secs(moment: &Moment<'_>) -> f32 {
        moment.flights(0..SAMPLES).map(|flight| flight.duration_secs).sum::<f32>() / SAMPLES as f32
    }

    /// The rate that gives this steady count, unless the marks die at birth.
    pub fn rate_for(&self, steady: f32) -> Option<f32> {
        (self.flight_secs > 0.0).then(|| steady.max(0.0) / self.flight_secs)
    }
}
