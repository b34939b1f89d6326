//! The tempo: the lag at which the last four seconds of onsets are most like themselves.

use std::ops::RangeInclusive;

use super::{HOP_SECS, dot, mean, remember};

const REMEMBERED_STEPS: usize = 384;
/// In steps: 201 down to 60 beats a minute.
const LAGS: RangeInclusive<usize> = 28..=94;
/// Another lag takes over once it has been this much stronger for this many steps.
const RIVAL_MARGIN: f32 = 1.15;
const RIVAL_STEPS: u32 = 48;

#[derive(Default)]
pub(super) struct Tempo {
    onsets: Vec<f32>,
    held: Option<usize>,
    rival: usize,
    rival_steps: u32,
    bpm: f32,
}

impl Tempo {
    /// 0 until there is one.
    pub fn step(&mut self, onset: f32) -> f32 {
        remember(&mut self.onsets, onset, REMEMBERED_STEPS);
        let Some(onsets) = self.onsets.as_array::<REMEMBERED_STEPS>() else { return 0.0 };
        let usual = mean(onsets);
        let (centred, mut likeness) = (onsets.map(|onset| onset - usual), [0.0; *LAGS.end() + 1]);
        LAGS.for_each(|lag| likeness[lag] = dot(&centred, &centred[lag..]));
        let best = LAGS.fold(*LAGS.start(), |best, lag| if likeness[lag] > likeness[best] { lag } else { best });
        if likeness[best] > 0.0 {
            let held = self.hold(best, &likeness);
            self.bpm = 60.0 / ((held as f32 + fraction(held, &likeness)) * HOP_SECS);
        }
        self.bpm
    }

    fn hold(&mut self, best: usize, likeness: &[f32]) -> usize {
        let mut held = self.held.filter(|held| held.abs_diff(best) > 1).unwrap_or(best);
        if likeness[best] <= RIVAL_MARGIN * likeness[held] {
            self.rival_steps = 0;
        } else {
            self.rival_steps = if self.rival.abs_diff(best) <= 1 { self.rival_steps + 1 } else { 1 };
            self.rival = best;
            if self.rival_steps == RIVAL_STEPS {
                (held, self.rival_steps) = (best, 0);
            }
        }
        *self.held.insert(held)
    }
}

/// How far from `lag` the top of a parabola through it and its neighbours is.
fn fraction(lag: usize, likeness: &[f32]) -> f32 {
    if lag == *LAGS.start() || lag == *LAGS.end() {
        return 0.0;
    }
    let (before, after) = (likeness[lag - 1], likeness[lag + 1]);
    let bend = before - 2.0 * likeness[lag] + after;
    // Quiet music falls under this guard, and its tempo then moves in whole lags.
    if bend.abs() <= f32::EPSILON { 0.0 } else { ((before - after) / (2.0 * bend)).clamp(-0.5, 0.5) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_rival_that_stays_put_takes_over() {
        let (mut tempo, mut likeness) = (Tempo { held: Some(40), ..Tempo::default() }, [2.0; 95]);
        likeness[40] = 1.0;
        assert!((0..200).all(|step| tempo.hold([60, 80][step % 2], &likeness) == 40));
        assert_eq!((0..200).position(|step| tempo.hold([60, 61][step % 2], &likeness) != 40), Some(47));
    }
}
