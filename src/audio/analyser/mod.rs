//! The engine's analysis: a step every 512 samples, and on each frame the levels of the latest step.

mod bars;
mod bass_spectrum;
mod hits;
mod scaling;
mod spectrum;
mod stereo;
mod tempo;

use self::bars::Bars;
use self::hits::Hits;
use self::scaling::{Novelty, RecentPeak};
use self::spectrum::Spectrum;
use self::tempo::Tempo;
use super::{Levels, RATE, SAMPLES_PER_FRAME, Stereo};
use crate::expr::Variable::{self, *};

const HOP: usize = 512;
const HOP_SECS: f32 = HOP as f32 / RATE as f32;
/// Nothing is heard until the longest window is full.
const FIRST_STEP: u64 = 16;
/// A level, its raw form, and the peak at or under which it reads 0.
const SCALED: [(Variable, Variable, f32); 4] =
    [(Bass, BassRaw, QUIETEST), (Mid, MidRaw, QUIETEST), (Treb, TrebRaw, QUIETEST), (Onset, OnsetRaw, 1e-5)];
const QUIETEST: f32 = 1e-4;

#[derive(Default)]
pub(super) struct Analyser {
    samples: u64,
    hop: Vec<Stereo>,
    spectrum: Spectrum,
    peaks: [RecentPeak; SCALED.len()],
    band_peak: RecentPeak,
    novelty: Novelty,
    hits: Hits,
    tempo: Tempo,
    bars: Bars,
    levels: Levels,
}

impl Analyser {
    /// Takes in a frame's samples and gives its levels. Only the last frame may be short.
    pub fn frame(&mut self, mut samples: &[Stereo]) -> Levels {
        debug_assert!(self.samples.is_multiple_of(SAMPLES_PER_FRAME));
        // A hit waits for the next frame, as in the live player, so none is lost.
        self.levels.inputs[Beat] = 0.0;
        while !samples.is_empty() {
            let (now, later) = samples.split_at(samples.len().min(HOP - self.hop.len()));
            self.hop.extend_from_slice(now);
            (self.samples, samples) = (self.samples + now.len() as u64, later);
            if self.hop.len() == HOP {
                self.spectrum.take_in(&self.hop);
                if self.samples >= FIRST_STEP * HOP as u64 {
                    self.step();
                }
                self.hop.clear();
            }
        }
        self.levels.clone()
    }

    fn step(&mut self) {
        self.spectrum.measure(&mut self.levels);
        let Levels { inputs, bands } = &mut self.levels;
        stereo::measure(&self.hop, inputs);

        inputs[Variable::Novelty] = self.novelty.step(bands);
        let loudest = self.band_peak.step(bands.iter().copied().fold(0.0, f32::max), QUIETEST);
        bands.iter_mut().for_each(|band| *band = loudest.map_or(0.0, |peak| *band / peak));
        for ((level, raw, quietest), peak) in SCALED.into_iter().zip(&mut self.peaks) {
            inputs[level] = peak.step(inputs[raw], quietest).map_or(0.0, |peak| inputs[raw] / peak);
        }

        inputs[Variable::Tempo] = self.tempo.step(inputs[OnsetRaw]);
        let is_hit = self.hits.step(inputs);
        self.bars.step(inputs, is_hit);
    }
}

/// What is left, after one step, of something that decays with this time constant.
fn decay(secs: f32) -> f32 {
    (-HOP_SECS / secs).exp()
}

/// A Hann window of `length` samples, at one of them.
fn hann(index: f64, length: usize) -> f32 {
    (0.5 - 0.5 * (std::f64::consts::TAU * index / (length - 1) as f64).cos()) as f32
}

/// The sum of `term` over the pairs, in lanes so that it is vectorised.
#[inline(always)]
fn sum_pairs(a: &[f32], b: &[f32], term: impl Fn(f32, f32) -> f32) -> f32 {
    const LANES: usize = 16;
    let length = a.len().min(b.len());
    let ((a, a_rest), (b, b_rest)) = (a[..length].as_chunks::<LANES>(), b[..length].as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        (0..LANES).for_each(|lane| sums[lane] += term(a[lane], b[lane]));
    }
    sums.into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| term(*a, *b))).sum()
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    sum_pairs(a, b, |a, b| a * b)
}

fn mean(values: &[f32]) -> f32 {
    sum_pairs(values, values, |value, _| value) / values.len().max(1) as f32
}

/// Adds `value` to a history of at most `length`, oldest first.
fn remember<T>(history: &mut Vec<T>, value: T, length: usize) {
    if history.len() == length {
        history.remove(0);
    }
    history.push(value);
}
