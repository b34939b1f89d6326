//! The spectrum of the latest 2048 samples: the raw levels, their balances, and the 64 bands.

use std::ops::Range;
use std::sync::Arc;

use realfft::num_complex::Complex32;
use realfft::{RealFftPlanner, RealToComplex};

use super::bass_spectrum::{self, BassSpectrum};
use super::{HOP, hann, mean, stereo, sum_pairs};
use crate::audio::{Levels, Stereo};
use crate::expr::Variable::{self, *};

const WINDOW: usize = 2048;
const BINS: usize = WINDOW / 2;
/// A raw level, its balance, and the bins that they are the mean of.
const RANGES: [(Variable, Variable, Range<usize>); 3] =
    [(BassRaw, BassBalance, 1..11), (MidRaw, MidBalance, 11..171), (TrebRaw, TrebBalance, 171..768)];
/// Of the bands above the bass spectrum's.
const EDGES: [usize; 45] = [
    11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 61, 67, 74, 81, 90, 99, 109, 120, 133, 146,
    161, 178, 196, 216, 238, 263, 290, 319, 352, 388, 428, 472, 520, 573, 632, 697, 768,
];

pub(super) struct Spectrum {
    /// Left and right, oldest first.
    samples: [Vec<f32>; 2],
    transforms: [Transform; 2],
    bass: BassSpectrum,
    /// The magnitudes of the step before.
    previous: Option<[f32; BINS]>,
}

impl Default for Spectrum {
    fn default() -> Self {
        let window = || (0..WINDOW).map(|index| hann(index as f64, WINDOW) * 4.0 / WINDOW as f32).collect();
        Self {
            samples: [(); 2].map(|()| vec![0.0; WINDOW]),
            transforms: [(); 2].map(|()| Transform::new(window())),
            bass: BassSpectrum::default(),
            previous: None,
        }
    }
}

impl Spectrum {
    pub fn take_in(&mut self, hop: &[Stereo]) {
        for (channel, samples) in self.samples.iter_mut().enumerate() {
            samples.drain(..HOP);
            samples.extend(hop.iter().map(|sample| sample[channel]));
        }
        self.bass.take_in(hop);
    }

    /// The bands are left unscaled.
    pub fn measure(&mut self, Levels { inputs, bands }: &mut Levels) {
        let [left, right] = &mut self.transforms;
        let (left, right) = (&left.of(&self.samples[0])[..BINS], &right.of(&self.samples[1])[..BINS]);
        // The transform is linear, so the mix needs none of its own.
        let mix: [f32; BINS] = std::array::from_fn(|bin| 0.5 * magnitude(left[bin] + right[bin]));
        let sides = [left, right].map(|side| std::array::from_fn::<_, BINS, _>(|bin| magnitude(side[bin])));
        for (raw, balance, bins) in RANGES {
            inputs[raw] = mean(&mix[bins.clone()]);
            inputs[balance] = stereo::balance(sides.each_ref().map(|side| mean(&side[bins.clone()])));
        }
        let rise = |previous: &[f32; BINS]| sum_pairs(&mix, previous, |now, before| (now - before).max(0.0));
        inputs[OnsetRaw] = self.previous.as_ref().map_or(0.0, rise) / BINS as f32;

        let (low, high) = bands.split_at_mut(bass_spectrum::BANDS);
        self.bass.measure(low);
        gather(&mix, &EDGES, high);
        self.previous = Some(mix);
    }
}

/// Each band is the largest of the magnitudes between its edges.
pub(super) fn gather(magnitudes: &[f32], edges: &[usize], bands: &mut [f32]) {
    for (band, [low, high]) in bands.iter_mut().zip(edges.array_windows()) {
        *band = magnitudes[*low..*high].iter().copied().fold(0.0, f32::max);
    }
}

/// `norm` guards against overflow, at many times the cost.
pub(super) fn magnitude(bin: Complex32) -> f32 {
    bin.norm_sqr().sqrt()
}

/// A windowed Fourier transform, and the room that it works in.
pub(super) struct Transform {
    window: Vec<f32>,
    fft: Arc<dyn RealToComplex<f32>>,
    input: Vec<f32>,
    output: Vec<Complex32>,
    scratch: Vec<Complex32>,
}

impl Transform {
    pub fn new(window: Vec<f32>) -> Self {
        let fft = RealFftPlanner::new().plan_fft_forward(window.len());
        Self {
            window,
            input: fft.make_input_vec(),
            output: fft.make_output_vec(),
            scratch: fft.make_scratch_vec(),
            fft,
        }
    }

    pub fn of(&mut self, samples: &[f32]) -> &[Complex32] {
        for ((input, sample), weight) in self.input.iter_mut().zip(samples).zip(&self.window) {
            *input = sample * weight;
        }
        self.fft
            .process_with_scratch(&mut self.input, &mut self.output, &mut self.scratch)
            .expect("the transform made these buffers");
        &self.output
    }
}
