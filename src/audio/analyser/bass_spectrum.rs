//! The lowest 20 bands, which the engine takes from a transform of the latest 8192 samples.
//!
//! They all lie under 250 Hz, so the sound is thinned to every 16th sample first and the transform is a sixteenth of
//! the size. What folds down past the filter is under a ten-thousandth of its source.

use std::f64::consts::PI;

use super::spectrum::{Transform, gather, magnitude};
use super::{HOP, dot, hann};
use crate::audio::Stereo;

pub(super) const BANDS: usize = 20;
const EDGES: [usize; BANDS + 1] = [6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 19, 21, 23, 26, 28, 31, 35, 38, 42];
const BINS: usize = EDGES[BANDS];
const WINDOW: usize = 8192;
const THINNING: usize = 16;
/// The filter is a moving average of `THINNING` samples, taken this many times over.
const PASSES: usize = 4;
const TAPS: usize = PASSES * (THINNING - 1) + 1;

pub(super) struct BassSpectrum {
    filter: Vec<f32>,
    /// How much of each bin the filter lets through.
    passed: [f32; BINS],
    /// The latest hop, and what the filter needs before it.
    mix: Vec<f32>,
    thinned: Vec<f32>,
    transform: Transform,
}

impl Default for BassSpectrum {
    fn default() -> Self {
        let averaged = |taps: Vec<f32>, _| {
            let padded = [&[0.0; THINNING - 1][..], &taps, &[0.0; THINNING - 1]].concat();
            padded.windows(THINNING).map(|run| run.iter().sum::<f32>() / THINNING as f32).collect()
        };
        let passed = |bin: usize| {
            let angle = PI * bin.max(1) as f64 / WINDOW as f64;
            ((THINNING as f64 * angle).sin() / (THINNING as f64 * angle.sin())).powi(PASSES as i32) as f32
        };
        // Each thinned sample stands for the middle of its filter.
        let weight = |index: usize| {
            let middle = ((index + 1) * THINNING - 1).saturating_sub(TAPS / 2);
            hann(middle as f64, WINDOW) * (4 * THINNING) as f32 / WINDOW as f32
        };
        Self {
            filter: (0..PASSES).fold(vec![1.0], averaged),
            passed: std::array::from_fn(passed),
            mix: vec![0.0; HOP + TAPS - THINNING],
            thinned: vec![0.0; WINDOW / THINNING],
            transform: Transform::new((0..WINDOW / THINNING).map(weight).collect()),
        }
    }
}

impl BassSpectrum {
    pub fn take_in(&mut self, hop: &[Stereo]) {
        self.mix.drain(..HOP);
        self.mix.extend(hop.iter().map(|[left, right]| 0.5 * (left + right)));
        self.thinned.drain(..HOP / THINNING);
        self.thinned.extend(self.mix.windows(TAPS).step_by(THINNING).map(|run| dot(run, &self.filter)));
    }

    pub fn measure(&mut self, bands: &mut [f32]) {
        let bins = self.transform.of(&self.thinned);
        gather(&std::array::from_fn::<_, BINS, _>(|bin| magnitude(bins[bin]) / self.passed[bin]), &EDGES, bands);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_full_transform_on_noise_and_on_the_worst_tone() {
        let mut rng = fastrand::Rng::with_seed(1);
        let noise: Vec<f32> = (0..2 * WINDOW).map(|_| rng.f32() * 2.0 - 1.0).collect();
        let folding = (WINDOW / THINNING - BINS + 1) as f64 / WINDOW as f64;
        let tone = (0..2 * WINDOW).map(|index| (2.0 * PI * folding * index as f64).sin() as f32).collect();
        for samples in [noise, tone] {
            let mut spectrum = BassSpectrum::default();
            samples.chunks(HOP).for_each(|hop| spectrum.take_in(&Vec::from_iter(hop.iter().map(|x| [*x; 2]))));
            let mut full = Transform::new((0..WINDOW).map(|i| hann(i as f64, WINDOW) * 4.0 / WINDOW as f32).collect());
            let (mut found, mut expected) = ([0.0; BANDS], [0.0; BANDS]);
            spectrum.measure(&mut found);
            gather(&Vec::from_iter(full.of(&samples[WINDOW..]).iter().map(|bin| bin.norm())), &EDGES, &mut expected);
            assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4), "{found:?} {expected:?}");
        }
    }
}
