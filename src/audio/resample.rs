//! A change of sample rate, a piece at a time, that neither delays the sound nor changes its length.

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Fft, FixedSync, Resampler as _};

use super::Stereo;

/// A smaller one dulls the top of the treble enough to move the levels.
const CHUNK: usize = 2048;

pub(super) struct Resampler {
    /// None between equal rates.
    fft: Option<Fft<f32>>,
    rates: [u32; 2],
    waiting: Vec<Stereo>,
    delay_left: usize,
    taken: u64,
    given: u64,
}

impl Resampler {
    /// Neither rate may be 0.
    pub fn new(from: u32, to: u32) -> Self {
        let fft = (from != to)
            .then(|| Fft::new(from as usize, to as usize, CHUNK, 2, FixedSync::Both).expect("both rates are above 0"));
        let delay_left = fft.as_ref().map_or(0, Fft::output_delay);
        Self { fft, rates: [from, to], waiting: Vec::new(), delay_left, taken: 0, given: 0 }
    }

    /// Adds to `output` as much as can be worked out so far.
    pub fn push(&mut self, input: &[Stereo], output: &mut Vec<Stereo>) {
        let Some(fft) = &mut self.fft else { return output.extend_from_slice(input) };
        self.waiting.extend_from_slice(input);
        self.taken += input.len() as u64;
        let (wanted, made) = (fft.input_frames_next(), fft.output_frames_next());
        for chunk in self.waiting.chunks_exact(wanted) {
            let start = output.len();
            output.resize(start + made, [0.0; 2]);
            let from = InterleavedSlice::new(chunk.as_flattened(), 2, wanted).expect("it is that long");
            let mut to = InterleavedSlice::new_mut(output[start..].as_flattened_mut(), 2, made).expect("and so is it");
            fft.process_into_buffer(&from, &mut to, None).expect("these are the sizes that it asked for");
            let early = made.min(self.delay_left);
            output.drain(start..start + early);
            (self.delay_left, self.given) = (self.delay_left - early, self.given + (made - early) as u64);
        }
        self.waiting.drain(..self.waiting.len() / wanted * wanted);
    }

    /// Adds the rest.
    pub fn finish(mut self, output: &mut Vec<Stereo>) {
        let [from, to] = self.rates.map(u64::from);
        let length = (self.taken * to).div_ceil(from);
        while self.given < length {
            self.push(&[[0.0; 2]; CHUNK], output);
        }
        output.truncate(output.len().saturating_sub((self.given - length) as usize));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tone_keeps_its_place_and_its_length_at_any_rate() {
        let tone =
            |rate: u32, index: usize| (std::f64::consts::TAU * 440.0 * index as f64 / f64::from(rate)).sin() as f32;
        for rate in [8000, 11_025, 22_050, 44_100, 44_101, 48_000, 96_000, 192_000] {
            let input: Vec<Stereo> = (0..rate as usize / 2 + 1).map(|index| [tone(rate, index), 0.0]).collect();
            let (mut resampler, mut output) = (Resampler::new(rate, 48_000), Vec::new());
            input.chunks(999).for_each(|piece| resampler.push(piece, &mut output));
            resampler.finish(&mut output);
            assert_eq!(output.len(), (input.len() * 48_000).div_ceil(rate as usize), "{rate}");
            let worst = (4000..20_000).map(|index| (output[index][0] - tone(48_000, index)).abs()).fold(0.0, f32::max);
            // Half a sample at the lower of the two rates.
            assert!(worst < 1.1 * std::f32::consts::PI * 440.0 / rate.min(48_000) as f32, "{rate}: {worst}");
        }
    }
}
