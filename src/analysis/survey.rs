//! A preset judged over a fixed stretch of music, so that findings hold still while the viewport plays.

use std::ops::RangeInclusive;

use super::{Extent, Moment, Pops, Population, Sample};
use crate::preset::{Param, Values};
use crate::sim::{Drive, Scene, Track, clock};

const PROBE_FRAMES: RangeInclusive<u32> = 1..=16 * clock::FRAMES_PER_SECOND;
const MOMENTS: u32 = 128;
const SAMPLES_PER_MOMENT: u32 = 16;

pub struct Survey {
    /// Its drive is the probe.
    pub scene: Scene,
    /// The values in use on each frame of the probe.
    pub frames: Vec<Values>,
    /// An even draw from all the marks born.
    pub samples: Vec<Sample>,
    pub pops: Pops,
    /// At the highest rate kept up for a flight's length.
    pub peak_population: Population,
    /// The values at the births that were sampled.
    births: Vec<Values>,
    track: Track,
    /// The probe with a near-silent break in it.
    stressed: Track,
}

impl Survey {
    /// `stressed` is the drive under which to look for what only a quiet moment brings out.
    pub fn new(scene: Scene, stressed: Drive) -> Self {
        let mut track = Track::new(scene.preset.clone(), scene.drive.clone());
        let frames: Vec<Values> = PROBE_FRAMES.map(|frame| track.used(frame)).collect();
        let born_by: Vec<f32> = (frames.iter())
            .scan(0.0, |born, values| {
                *born += values[Param::SpawnRate] * clock::DT;
                Some(*born)
            })
            .collect();
        let total = born_by[born_by.len() - 1];

        // Stepping by the golden ratio keeps the moments from falling in step with the beat.
        let birth = |index: u32| {
            let place = (index as f32 * 0.618_034 + 0.5).fract() * total;
            frames[born_by.partition_point(|born| *born <= place).min(frames.len() - 1)]
        };
        let births: Vec<Values> = (0..MOMENTS).map(birth).collect();
        let mut samples = Vec::new();
        for (index, values) in (0..).zip(&births).filter(|_| total > 0.0) {
            samples.extend(
                Moment::new(&scene, *values).samples(index * SAMPLES_PER_MOMENT..(index + 1) * SAMPLES_PER_MOMENT),
            );
        }

        let flight_frames =
            ((Population::of(0.0, &samples).flight_secs / clock::DT) as usize).clamp(1, frames.len() - 1);
        let most_born =
            born_by.iter().zip(&born_by[flight_frames..]).map(|(before, after)| after - before).fold(0.0, f32::max);
        Self {
            peak_population: Population::of(most_born / (flight_frames as f32 * clock::DT), &samples),
            pops: Pops::of(&samples),
            stressed: Track::new(scene.preset.clone(), stressed),
            scene,
            frames,
            samples,
            births,
            track,
        }
    }

    /// The median of `param` over the marks born.
    pub fn typical(&self, param: Param) -> f32 {
        let mut values: Vec<f32> = self.births.iter().map(|values| values[param]).collect();
        *values.select_nth_unstable_by(self.births.len() / 2, f32::total_cmp).1
    }

    /// Every param at its median.
    pub fn typical_moment(&self) -> Moment<'_> {
        let mut values = self.frames[0];
        for param in self.scene.preset.bindings.keys().filter(|param| self.scene.preset.moves(**param)) {
            values[*param] = self.typical(*param);
        }
        Moment::new(&self.scene, values)
    }

    /// The range of `param` in use over the probe.
    pub fn extent(&self, param: Param) -> Extent {
        self.frames.iter().map(|values| values[param]).collect()
    }

    /// `param` before fallbacks and clamps, frame by frame; just once if it never moves.
    pub fn raw(&mut self, param: Param) -> Vec<f32> {
        series(&mut self.track, param, self.scene.preset.moves(param))
    }

    /// The same, under the probe that has a near-silent break.
    pub fn raw_with_break(&mut self, param: Param) -> Vec<f32> {
        series(&mut self.stressed, param, self.scene.preset.moves(param))
    }
}

fn series(track: &mut Track, param: Param, moves: bool) -> Vec<f32> {
    PROBE_FRAMES.take(if moves { usize::MAX } else { 1 }).map(|frame| track.raw(frame, param)).collect()
}
