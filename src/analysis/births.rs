//! Every spawn attempt of a drive, on the engine's own schedule, and the count of marks that follows from them.

use std::collections::VecDeque;

use super::golden_fraction;
use crate::preset::Param;
use crate::sim::{Batch, Object, ParamCurves, Scene, Schedule};

/// In order. Frames that attempt nothing are left out.
pub(super) struct Births(Vec<Batch>);

/// How many marks are alive on each frame.
#[derive(Clone, Debug)]
pub struct Counts {
    /// From frame 1.
    pub live: Vec<u32>,
    /// The share of the marks that found the pool full.
    pub dropped: f32,
    pub longest_flight_frames: u32,
}

impl Counts {
    /// The highest count from `frame` on.
    pub fn peak_from(&self, frame: u32) -> u32 {
        self.live.iter().skip(frame as usize - 1).copied().max().unwrap_or(0)
    }

    /// Frame 1 can also hold marks that a prewarm made already dead, which nobody sees.
    pub fn peak(&self) -> u32 {
        self.peak_from(2)
    }

    /// The highest count once the start has been forgotten.
    pub fn settled_peak(&self) -> u32 {
        self.peak_from(self.longest_flight_frames + 1)
    }
}

impl Births {
    pub fn of(scene: &Scene, curves: &ParamCurves) -> Self {
        let mut schedule = Schedule::new(scene.display.tier.pool());
        let history = schedule.prewarm(1, &curves.used(1));
        let played = (1..=curves.frames()).map(|frame| schedule.step(frame, curves.value(frame, Param::SpawnRate)));
        Self([history].into_iter().chain(played).filter(|batch| batch.count > 0).collect())
    }

    /// Those that are seen to be born, unless frame 1 makes the only marks that there are.
    fn after_the_start(&self) -> &[Batch] {
        let later = &self.0[self.0.partition_point(|batch| batch.frame == 1)..];
        if later.is_empty() { &self.0 } else { later }
    }

    pub fn total(&self) -> usize {
        self.after_the_start().iter().map(|batch| batch.count as usize).sum()
    }

    /// The most attempts that are made within any run of this many frames.
    pub fn most_within(&self, frames: u32) -> u32 {
        let (mut window, mut sum, mut most) = (VecDeque::new(), 0, 0);
        for batch in &self.0 {
            window.push_back(batch);
            sum += batch.count;
            while let Some(old) = window.pop_front_if(|old| old.frame + frames <= batch.frame) {
                sum -= old.count;
            }
            most = most.max(sum);
        }
        most
    }

    /// Up to `count` of the marks, drawn evenly from first to last.
    pub fn sample(&self, count: usize, scene: &Scene, curves: &ParamCurves) -> Vec<Object> {
        let (total, mut objects) = (self.total(), Vec::with_capacity(count));
        let stride = (total as f64 / count as f64).max(1.0);
        let pick = |index: usize| ((index as f64 + f64::from(golden_fraction(index))) * stride) as usize;
        let (mut picks, mut passed) = ((0..count).map(pick).peekable(), 0);
        for batch in self.after_the_start() {
            while let Some(pick) = picks.next_if(|pick| *pick < passed + batch.count as usize) {
                let values = curves.used(batch.frame);
                let spawn = |attempt| Object::spawn(attempt, batch, &scene.launcher(batch.frame, &values));
                objects.extend(batch.attempts().nth(pick - passed).and_then(spawn));
            }
            passed += batch.count as usize;
        }
        objects
    }

    /// Follows every mark to its death, in a pool of this size or in one with no limit.
    pub fn count(&self, pool: Option<usize>, scene: &Scene, curves: &ParamCurves) -> Counts {
        let frames = curves.frames();
        let mut counts = Counts { live: Vec::with_capacity(frames as usize), dropped: 0.0, longest_flight_frames: 0 };
        let (mut batches, mut deaths) = (self.0.iter().peekable(), vec![0; frames as usize + 2]);
        let (mut live, mut kept, mut dropped) = (0, 0_usize, 0_usize);
        for frame in 1..=frames {
            live -= deaths[frame as usize];
            while let Some(batch) = batches.next_if(|batch| batch.frame == frame) {
                let values = curves.used(frame);
                let (launcher, mut attempts) = (scene.launcher(frame, &values), batch.attempts());
                let objects = attempts.by_ref().filter_map(|attempt| Object::spawn(attempt, batch, &launcher));
                for object in objects.take(pool.map_or(usize::MAX, |pool| pool - live as usize)) {
                    deaths[object.expires.min(frames + 1) as usize] += 1;
                    counts.longest_flight_frames = counts.longest_flight_frames.max(object.expires - frame);
                    (live, kept) = (live + 1, kept + 1);
                }
                dropped += attempts.count();
            }
            counts.live.push(live);
        }
        Counts { dropped: dropped as f32 / (kept + dropped).max(1) as f32, ..counts }
    }
}
