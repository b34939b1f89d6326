//! A four-on-the-floor pattern that gives every audio variable a plausible value at any time.
//!
//! `docs/drives.md` states these formulas.

use std::ops::RangeInclusive;

use glam::FloatExt;

use super::clock::FRAMES_PER_SECOND;
use crate::expr::{Inputs, Scope, Variable};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Groove {
    pub bpm: f32,
    /// Scales the levels, 0 to 1.
    pub energy: f32,
}

impl Default for Groove {
    fn default() -> Self {
        Self { bpm: 120.0, energy: 1.0 }
    }
}

impl Groove {
    pub const TEMPOS: RangeInclusive<f32> = 20.0..=400.0;

    /// Frame 1 is on the first beat.
    fn beats(self, frame: u32) -> f64 {
        (f64::from(frame) - 1.0) * f64::from(self.bpm) / f64::from(60 * FRAMES_PER_SECOND)
    }

    pub(super) fn inputs(self, frame: u32) -> Inputs {
        let beats = self.beats(frame);
        let beat = beats as u32;
        let phase = (beats - f64::from(beat)) as f32;
        let cycle = |length: u32| ((beat % length) as f32 + phase) / length as f32;
        let triangle = |length| 1.0 - (2.0 * cycle(length) - 1.0).abs();
        let kick = (1.0 - phase).powi(3);
        let snare = if beat % 2 == 1 { kick } else { 0.0 };
        let hat = (1.0 - if phase < 0.5 { 2.0 * phase } else { 2.0 * phase - 1.0 }).powi(4);
        let (swell, sway) = (triangle(32), 2.0 * triangle(8) - 1.0);

        let mut inputs = Inputs::default();
        for (scaled, raw, level, peak) in [
            (Variable::Bass, Variable::BassRaw, 0.2 + 0.8 * kick, 0.12),
            (Variable::Mid, Variable::MidRaw, 0.25 + 0.3 * swell + 0.45 * snare, 0.05),
            (Variable::Treb, Variable::TrebRaw, 0.15 + 0.2 * swell + 0.65 * hat, 0.02),
            (Variable::Onset, Variable::OnsetRaw, 0.05 + 0.95 * (kick * kick).max(0.4 * hat), 2.0),
        ] {
            inputs[scaled] = level * self.energy;
            inputs[raw] = inputs[scaled] * peak;
        }
        for (variable, value) in [
            (Variable::Beat, f32::from(self.beats(frame - 1) < f64::from(beat))),
            (Variable::Bar, phase),
            (Variable::Tempo, self.bpm),
            (Variable::BeatIndex, beat as f32),
            (Variable::TimeSinceBeat, phase * 60.0 / self.bpm),
            (Variable::BeatInBar, (beat % 4) as f32),
            (Variable::BarIndex, (beat / 4) as f32),
            (Variable::BarPhase, cycle(4)),
            (Variable::Novelty, self.energy * (1.0 - 8.0 * cycle(32)).max(0.0).powi(2)),
            (Variable::Balance, 0.2 * sway),
            (Variable::BassBalance, 0.05 * sway),
            (Variable::MidBalance, 0.3 * sway),
            (Variable::TrebBalance, -0.5 * sway),
            (Variable::Spread, 0.2 + 0.3 * swell),
        ] {
            inputs[variable] = value;
        }
        inputs
    }

    /// The spectrum runs from the bass through the mids to the treble.
    pub(super) fn band(inputs: &Inputs, band: usize) -> f32 {
        let position = 2.0 * band as f32 / (Scope::BANDS - 1) as f32;
        inputs[Variable::Bass]
            .lerp(inputs[Variable::Mid], position.min(1.0))
            .lerp(inputs[Variable::Treb], (position - 1.0).max(0.0))
    }
}
