//! A four-on-the-floor pattern that gives every audio variable, at any time, a value on the scale of real music's.
//!
//! `docs/drives.md` states these formulas.

use std::ops::RangeInclusive;

use glam::FloatExt;

use super::clock::FRAMES_PER_SECOND;
use crate::expr::{Inputs, Scope, Variable};

const FRAMES_PER_MINUTE: f64 = 60.0 * FRAMES_PER_SECOND as f64;
/// Any faster, and the engine's detector would miss the hats between the kicks.
const FASTEST_WITH_HAT_HITS: f64 = 280.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Groove {
    pub bpm: f32,
    /// 0 to 1. Less makes the sound quieter and sparser. Levels follow their own recent peak, so those still reach 1.
    pub energy: f32,
}

impl Default for Groove {
    fn default() -> Self {
        Self { bpm: 120.0, energy: 1.0 }
    }
}

impl Groove {
    pub const TEMPOS: RangeInclusive<f32> = 20.0..=400.0;

    /// Frame 1 is on the first kick.
    pub fn inputs(self, frame: u32) -> Inputs {
        let (bpm, energy, elapsed) = (f64::from(self.bpm), f64::from(self.energy), f64::from(frame - 1));
        let beats = elapsed * bpm / FRAMES_PER_MINUTE;
        let half_beat = (2.0 * beats) as u32;
        let beat = half_beat / 2;
        // In beats, from the whole frame on which that half-beat fell.
        let age = |half_beat: u32| {
            let frame = (FRAMES_PER_MINUTE / 2.0 * f64::from(half_beat) / bpm).ceil();
            (elapsed - frame).max(0.0) * bpm / FRAMES_PER_MINUTE
        };
        let decay = |spent: f64| (1.0 - spent).powf(3.0 - 2.0 * energy);
        let (kick, tick) = (decay(age(2 * beat)), decay(2.0 * age(half_beat)));
        let triangle = |length: f64| 1.0 - (2.0 * (beats / length).fract() - 1.0).abs();
        let (swell, sway) = (triangle(32.0), 2.0 * triangle(8.0) - 1.0);
        let level = |floor: f64, pulse: f64| energy * floor + (1.0 - energy * floor) * pulse;
        // A bar's last half-beat is a rest.
        let (hit, hit_index) = if bpm > FASTEST_WITH_HAT_HITS {
            (2 * beat, beat)
        } else {
            let hit = half_beat - u32::from(half_beat % 8 == 7);
            (hit, hit - hit / 8)
        };
        let (snare, is_offbeat) = (kick * f64::from(beat % 2), f64::from(half_beat % 2));

        let mut inputs = Inputs::default();
        for (variable, level) in [
            (Variable::Bass, level(0.3, kick)),
            (Variable::Mid, level(0.3 + 0.3 * swell, snare.max(0.7 * tick))),
            (Variable::Treb, level(0.1 + 0.1 * swell, tick * tick)),
            (Variable::Onset, level(0.15, tick * tick / (1.0 + is_offbeat))),
        ] {
            self.set_level(&mut inputs, variable, level);
        }
        for (variable, value) in [
            (Variable::Novelty, level(0.4, kick * kick)),
            (Variable::Beat, f64::from(age(hit) == 0.0)),
            (Variable::Bar, age(hit)),
            (Variable::TimeSinceBeat, age(hit) * 60.0 / bpm),
            (Variable::Tempo, bpm),
            (Variable::BeatIndex, hit_index.into()),
            (Variable::BeatInBar, (beat % 4).into()),
            (Variable::BarIndex, (beat / 4).into()),
            (Variable::BarPhase, (f64::from(beat % 4) + age(2 * beat)) / 4.0),
            (Variable::Balance, 0.1 * sway),
            (Variable::BassBalance, 0.05 * sway),
            (Variable::MidBalance, 0.15 * sway),
            (Variable::TrebBalance, -0.15 * sway),
            (Variable::Spread, 0.05 + 0.2 * swell),
        ] {
            inputs[variable] = value as f32;
        }
        inputs
    }

    /// Sets the bass, the mid, the treble or the onset, with its raw level.
    pub fn set_level(self, inputs: &mut Inputs, variable: Variable, level: f64) {
        let (raw, peak) = match variable {
            Variable::Bass => (Variable::BassRaw, 0.16),
            Variable::Mid => (Variable::MidRaw, 0.018),
            Variable::Treb => (Variable::TrebRaw, 0.006),
            _ => (Variable::OnsetRaw, 0.0027),
        };
        (inputs[variable], inputs[raw]) = (level as f32, (level * f64::from(self.energy) * peak) as f32);
    }

    /// The spectrum runs from the bass through the mids to the treble, and falls away as real music's does.
    pub(super) fn band(inputs: &Inputs, band: usize) -> f32 {
        let position = band as f32 / (Scope::BANDS - 1) as f32;
        let level = inputs[Variable::Bass]
            .lerp(inputs[Variable::Mid], (2.0 * position).min(1.0))
            .lerp(inputs[Variable::Treb], (2.0 * position - 1.0).max(0.0));
        0.45 * 16_f32.powf(-position) * level
    }
}
