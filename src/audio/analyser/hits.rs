//! Hits, which the engine calls beats: onsets that stand out from the last half-second.

use super::{HOP_SECS, mean, remember};
use crate::expr::Inputs;
use crate::expr::Variable::{Bar, Beat, BeatIndex, OnsetRaw, Tempo, TimeSinceBeat};

const REMEMBERED_STEPS: usize = 43;
/// In standard deviations over the mean.
const THRESHOLD: f32 = 1.5;
const FAINTEST: f32 = 1e-6;
/// The steps after a hit that cannot have another.
const DEAF_STEPS: u32 = 9;

#[derive(Default)]
pub(super) struct Hits {
    onsets: Vec<f32>,
    count: u32,
    steps_since: u32,
}

impl Hits {
    /// Returns whether this step has one.
    pub fn step(&mut self, inputs: &mut Inputs) -> bool {
        let (onset, usual) = (inputs[OnsetRaw], mean(&self.onsets));
        let squares: f32 = self.onsets.iter().map(|onset| (onset - usual).powi(2)).sum();
        let deviation = (squares / self.onsets.len().max(1) as f32).sqrt();
        remember(&mut self.onsets, onset, REMEMBERED_STEPS);

        let is_listening = self.count == 0 || self.steps_since >= DEAF_STEPS;
        let is_hit = is_listening && onset > FAINTEST.max(usual + THRESHOLD * deviation);
        if is_hit {
            (self.count, self.steps_since) = (self.count + 1, 0);
            (inputs[Beat], inputs[Bar]) = (1.0, 0.0);
        } else {
            self.steps_since += 1;
            inputs[Bar] = (inputs[Bar] + inputs[Tempo] * HOP_SECS / 60.0).fract();
        }
        inputs[BeatIndex] = self.count.saturating_sub(1) as f32;
        inputs[TimeSinceBeat] = self.steps_since as f32 * HOP_SECS;
        is_hit
    }
}
