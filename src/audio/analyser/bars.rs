//! Musical beats and bars: a grid that runs at the tempo and leans towards the onsets, and a guess at the downbeat.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{HOP_SECS, decay, remember};
use crate::expr::Inputs;
use crate::expr::Variable::{Bar, BarIndex, BarPhase, Bass, BeatInBar, BeatIndex, Onset, OnsetRaw, Tempo};

const BEATS_IN_BAR: u32 = 4;
/// The phase at which the grid likes its onsets to fall, and the share of its error that it corrects in a step.
const ONSET_PHASE: f32 = 0.12;
const CORRECTION: f32 = 0.02;

const REMEMBERED_ACCENTS: usize = 32;
/// The downbeat is trusted once this many accents have this share of their variance explained by their places.
const FEWEST_ACCENTS: usize = 8;
const CONFIDENT: f32 = 0.25;
/// Another place becomes the downbeat once it has been this much stronger for this many hits.
const RIVAL_MARGIN: f32 = 1.15;
const RIVAL_HITS: u32 = 12;

#[derive(Default)]
pub(super) struct Bars {
    beats: u32,
    phase: f32,
    /// Points to the phase at which recent onsets fell. There is none until there is a tempo.
    onsets: Option<Vec2>,
    downbeat: Downbeat,
}

impl Bars {
    pub fn step(&mut self, inputs: &mut Inputs, is_hit: bool) {
        self.advance(inputs);
        if is_hit {
            self.downbeat.hear(self.beats % BEATS_IN_BAR, 0.7 * inputs[Bass] + 0.3 * inputs[Onset]);
        }
        let beats = self.beats.saturating_sub(if self.downbeat.is_locked { self.downbeat.place } else { 0 });
        inputs[BeatInBar] = (beats % BEATS_IN_BAR) as f32;
        inputs[BarIndex] = (beats / BEATS_IN_BAR) as f32;
        inputs[BarPhase] = (inputs[BeatInBar] + self.phase) / BEATS_IN_BAR as f32;
    }

    fn advance(&mut self, inputs: &Inputs) {
        if inputs[Tempo] == 0.0 {
            (self.beats, self.phase) = (inputs[BeatIndex] as u32, inputs[Bar]);
            return;
        }
        if self.onsets.is_none() {
            (self.beats, self.phase) = ((inputs[BeatIndex] as u32).next_multiple_of(BEATS_IN_BAR), 0.0);
        }
        let onsets = self.onsets.get_or_insert_default();
        *onsets = *onsets * decay(2.0) + inputs[OnsetRaw] * Vec2::from_angle(TAU * self.phase);
        let error = onsets.to_angle() / TAU - ONSET_PHASE;
        let error = if error < -0.5 { error + 1.0 } else { error };
        self.phase += (inputs[Tempo] * HOP_SECS / 60.0 - CORRECTION * error).max(0.0);
        if self.phase >= 1.0 {
            (self.beats, self.phase) = (self.beats + 1, self.phase - 1.0);
        }
    }
}

#[derive(Default)]
struct Downbeat {
    place: u32,
    is_locked: bool,
    /// Each with its place in the bar.
    accents: Vec<(u32, f32)>,
    rival: usize,
    rival_hits: u32,
}

impl Downbeat {
    fn hear(&mut self, place: u32, accent: f32) {
        remember(&mut self.accents, (place, accent), REMEMBERED_ACCENTS);
        let means: [f32; BEATS_IN_BAR as usize] = std::array::from_fn(|at| self.mean(|place| place == at as u32));
        self.is_locked = self.is_explained_by(&means);

        let strongest = (0..means.len()).fold(0, |best, place| if means[place] > means[best] { place } else { best });
        self.rival_hits = match means[strongest] > RIVAL_MARGIN * means[self.place as usize] {
            true if strongest == self.rival => self.rival_hits + 1,
            true => 1,
            false => 0,
        };
        self.rival = strongest;
        if self.rival_hits == RIVAL_HITS {
            (self.place, self.rival_hits) = (strongest as u32, 0);
        }
    }

    fn mean(&self, is_counted: impl Fn(u32) -> bool) -> f32 {
        let counted = || self.accents.iter().filter(|(place, _)| is_counted(*place));
        counted().map(|(_, accent)| accent).sum::<f32>() / counted().count().max(1) as f32
    }

    fn is_explained_by(&self, means: &[f32; BEATS_IN_BAR as usize]) -> bool {
        let scatter = |means: &[f32]| -> f32 {
            self.accents.iter().map(|(place, accent)| (accent - means[*place as usize]).powi(2)).sum()
        };
        let (total, unexplained) = (scatter(&[self.mean(|_| true); BEATS_IN_BAR as usize]), scatter(means));
        let by_chance = (BEATS_IN_BAR - 1) as f32 / (self.accents.len() - 1) as f32;
        self.accents.len() >= FEWEST_ACCENTS
            && total > f32::EPSILON
            && (1.0 - unexplained / total - by_chance) / (1.0 - by_chance) >= CONFIDENT
    }
}
