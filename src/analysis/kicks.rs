//! A drive's tempo, and how strong its kicks are.

use std::ops::RangeInclusive;

use crate::expr::{Variable, number};
use crate::sim::{Drive, clock};

/// The bass peaks within this many frames of its hit.
const PEAK_FRAMES: u32 = 4;
/// Below this it is a hat's spill, and above it no kick is surer.
const THRESHOLDS: [f32; 2] = [0.25, 0.9];

/// The usual one over `frames`, in beats a minute, if any is heard.
pub fn tempo(drive: &Drive, frames: RangeInclusive<u32>) -> Option<f32> {
    let tempos = Vec::from_iter(frames.step_by(30).map(|at| drive.inputs(at)[Variable::Tempo]).filter(|it| *it > 0.0));
    (!tempos.is_empty()).then(|| super::quantile(tempos, 0.5))
}

/// The threshold that about one hit to a beat passes. There is none without a recording that has a tempo.
pub fn kick_threshold(drive: &Drive) -> Option<f32> {
    let frames = 1..=drive.frames_left()?;
    let level = |frame: u32, variable| drive.inputs(frame)[variable];
    let tempo = tempo(drive, frames.clone())?;
    let beats = (clock::seconds(*frames.end()) as f32 * tempo / 60.0) as usize;
    let peak = |hit: u32| (hit..hit + PEAK_FRAMES).map(|frame| level(frame, Variable::Bass)).fold(0.0, f32::max);
    let mut peaks = Vec::from_iter(frames.filter(|frame| level(*frame, Variable::Beat) > 0.5).map(peak));
    peaks.sort_by(|a, b| b.total_cmp(a));
    let weakest = peaks.get(beats * 9 / 10).or(peaks.last())?;
    Some(number::round((weakest - 0.01).clamp(THRESHOLDS[0], THRESHOLDS[1]), 2))
}
