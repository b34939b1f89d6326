//! What is handed to the device: the song from a cursor, with a short crossfade wherever that jumps.
//!
//! The stream never stops, so a pause is silence. The mixer notes which of its output was which part of the song.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::{Heard, RATE, Spool, Stereo};

/// 5 ms: too long to click, and too short to blunt a kick.
const FADE: f32 = 240.0;
/// Longer than any device lags.
const REMEMBERED: u64 = 10 * RATE as u64;

pub(super) struct Mixer {
    pub looped: Range<u64>,
    pub gain: f32,
    playing: Option<Voice>,
    fading: Vec<Voice>,
    /// Samples handed to the device since it was opened.
    written: u64,
    /// Since the last call of `play`, oldest first.
    runs: VecDeque<Run>,
    scratch: Vec<Stereo>,
}

struct Voice {
    sound: Arc<Spool>,
    cursor: u64,
    gain: f32,
}

/// From this much output on, the song plays from this sample, or rests on it.
struct Run {
    written: u64,
    sample: u64,
    is_moving: bool,
}

impl Default for Mixer {
    fn default() -> Self {
        Self {
            looped: 0..u64::MAX,
            gain: 1.0,
            playing: None,
            fading: Vec::new(),
            written: 0,
            runs: VecDeque::new(),
            scratch: Vec::new(),
        }
    }
}

impl Mixer {
    /// For a new device.
    pub fn reset(&mut self) {
        *self = Self { looped: self.looped.clone(), gain: self.gain, ..Self::default() };
    }

    pub fn play(&mut self, sound: Arc<Spool>, sample: u64) {
        self.runs.clear();
        self.jump(sound, sample);
    }

    fn jump(&mut self, sound: Arc<Spool>, sample: u64) {
        let old = self.playing.replace(Voice { sound, cursor: sample, gain: 0.0 });
        self.fading.extend(old.filter(|voice| voice.gain > 0.0));
        self.runs.push_back(Run { written: self.written, sample, is_moving: true });
        while self.runs.get(1).is_some_and(|next| next.written + REMEMBERED < self.written) {
            self.runs.pop_front();
        }
    }

    pub fn pause(&mut self) {
        if let Some(voice) = self.playing.take() {
            self.runs.push_back(Run { written: self.written, sample: voice.cursor, is_moving: false });
            self.fading.push(voice);
        }
    }

    pub fn fill(&mut self, mut output: &mut [Stereo]) {
        output.fill([0.0; 2]);
        while !output.is_empty() {
            if let Some(voice) = self.playing.as_ref().filter(|voice| voice.cursor >= self.looped.end) {
                self.jump(Arc::clone(&voice.sound), self.looped.start);
            }
            let until_loop =
                self.playing.as_ref().map_or(u64::MAX, |voice| self.looped.end.saturating_sub(voice.cursor));
            let (now, later) = output.split_at_mut(until_loop.clamp(1, output.len() as u64) as usize);
            self.playing.iter_mut().for_each(|voice| voice.add_to(now, self.gain, &mut self.scratch));
            self.fading.iter_mut().for_each(|voice| voice.add_to(now, 0.0, &mut self.scratch));
            self.fading.retain(|voice| voice.gain > 0.0);
            now.as_flattened_mut().iter_mut().for_each(|sample| *sample = sample.clamp(-1.0, 1.0));
            (self.written, output) = (self.written + now.len() as u64, later);
        }
    }

    /// Where the song is when this much of the output has been heard. It waits at its start until that is.
    pub fn song_at(&self, heard: f64) -> Option<Heard> {
        let run = self.runs.iter().rfind(|run| run.written as f64 <= heard).or(self.runs.front())?;
        let since = if run.is_moving { (heard - run.written as f64).max(0.0) } else { 0.0 };
        Some(Heard { sample: run.sample as f64 + since, has_stopped: !run.is_moving })
    }
}

impl Voice {
    fn add_to(&mut self, output: &mut [Stereo], wanted_gain: f32, scratch: &mut Vec<Stereo>) {
        scratch.resize(output.len(), [0.0; 2]);
        if self.sound.read(self.cursor, scratch).is_err() {
            scratch.fill([0.0; 2]);
        }
        // A song may end in mid-wave.
        let left = self.sound.samples().saturating_sub(self.cursor) as f32;
        for (index, (output, sample)) in output.iter_mut().zip(scratch).enumerate() {
            self.gain = wanted_gain.clamp(self.gain - 1.0 / FADE, self.gain + 1.0 / FADE);
            let gain = self.gain * ((left - index as f32) / FADE).min(1.0);
            *output = [output[0] + gain * sample[0], output[1] + gain * sample[1]];
        }
        self.cursor += output.len() as u64;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A slow ramp, so that each sample tells its own place and any jump is a step.
    fn ramp() -> Arc<Spool> {
        let spool = Spool::new_in(&std::env::temp_dir()).unwrap();
        spool.append(&Vec::from_iter((0..65_536).map(|index| [index as f32 / 65_536.0; 2]))).unwrap();
        Arc::new(spool)
    }

    fn take(mixer: &mut Mixer, samples: usize, output: &mut Vec<f32>) {
        let mut block = vec![[9.0; 2]; samples];
        block.chunks_mut(333).for_each(|piece| mixer.fill(piece));
        output.extend(block.iter().map(|sample| sample[0]));
    }

    #[test]
    fn a_loop_is_exact_and_says_where_it_is() {
        let (mut mixer, mut output) = (Mixer { looped: 40_000..41_000, ..Mixer::default() }, Vec::new());
        mixer.play(ramp(), 39_000);
        take(&mut mixer, 9000, &mut output);
        for index in (0..9000).filter(|index| index % 1000 > 250) {
            let expected = if index < 1000 { 39_000 + index } else { 40_000 + index % 1000 };
            assert_eq!(output[index] * 65_536.0, expected as f32);
            assert_eq!(mixer.song_at(index as f64).unwrap().sample, expected as f64);
        }
    }

    #[test]
    fn nothing_clicks() {
        let (mut mixer, mut output, sound) = (Mixer::default(), vec![0.0], ramp());
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..400 {
            match rng.u8(..5) {
                0 => mixer.pause(),
                1 => mixer.gain = f32::from(rng.bool()),
                2 => mixer.looped = rng.u64(..30_000)..rng.u64(31_000..66_000),
                _ => mixer.play(Arc::clone(&sound), rng.u64(..66_000)),
            }
            take(&mut mixer, rng.usize(..2000), &mut output);
        }
        let steepest = output.array_windows().map(|[a, b]| (a - b).abs()).fold(0.0, f32::max);
        assert!(steepest < 3.0 / FADE && output.iter().any(|sample| *sample > 0.9), "{steepest}");
    }
}
