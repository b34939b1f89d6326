//! The engine's motion as a pure function of preset, drive, display and frame number.
//!
//! Arithmetic is single precision and in the engine's order: its rounding decides which frame a spawn falls in.

pub mod clock;
mod curves;
mod display;
mod drive;
mod drive_spec;
mod evaluator;
mod flight;
mod groove;
mod mark;
mod pool;
mod random;
mod recording;
mod recording_csv;
mod schedule;
mod signal;

use std::collections::VecDeque;
use std::sync::Arc;

pub use curves::ParamCurves;
pub use display::{Display, Size, Tier};
pub use drive::{Drive, Levels};
pub use drive_spec::{DriveError, DriveSpec};
pub use evaluator::ParamEvaluator;
pub use flight::{Flight, Launcher, RETIREMENT_BOUND, prewarm_secs};
pub use groove::Groove;
pub use mark::{Appearance, HALF_SIZE, Mark, envelope};
pub use pool::Object;
pub use schedule::{Attempt, Batch, Schedule};
pub use signal::Signal;

use self::pool::Pool;
use crate::preset::{ColorTable, Emitter, Param, Preset, Values};

/// Frames between the saved states that seeking backwards starts from.
const CHECKPOINT_SPACING: u32 = 300;
const MAX_CHECKPOINTS: usize = 32;

/// A preset and the conditions it is played under.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub preset: Arc<Preset>,
    pub drive: Drive,
    pub display: Display,
}

impl Scene {
    /// What `frame` fixes into the marks that it spawns, given its values.
    pub fn launcher<'a>(&'a self, frame: u32, values: &'a Values) -> Launcher<'a> {
        // The engine has drawn nothing yet when it spawns on frame 1, and assumes 16:9.
        let aspect = if frame == 1 { 16.0 / 9.0 } else { self.display.size.aspect() };
        Launcher { values, source: self.preset.source_of(values.emitter()), aspect }
    }
}

/// Whether two presets make the same spawn attempts at the same times, so that each mark has a twin.
pub fn marks_pair_up(a: &Preset, b: &Preset, emitter: Emitter) -> bool {
    let [rate, prewarm, life, life_spread] =
        [Param::SpawnRate, Param::Prewarm, Param::Lifetime, Param::LifetimeSpread].map(|param| param.of(emitter));
    let same = |param| match (a.moves(param), b.moves(param)) {
        (false, false) => a.show(param) == b.show(param),
        _ => a.bindings.get(&param) == b.bindings.get(&param),
    };
    // How far back prewarm reaches depends on the life.
    let is_prewarmed = a.moves(prewarm) || a.base(prewarm) > 0.0;
    let longest_life_matters = is_prewarmed && a.base(prewarm) > 1.0;
    same(rate) && same(prewarm) && (!is_prewarmed || same(life)) && (!longest_life_matters || same(life_spread))
}

/// One emitter of a scene, which can be sought to any frame, in either direction.
pub struct Simulation {
    scene: Scene,
    evaluator: ParamEvaluator,
    palettes: [ColorTable; 2],
    pool: Pool,
    checkpoints: VecDeque<Pool>,
}

impl Simulation {
    pub fn new(scene: Scene, emitter: Emitter) -> Self {
        Self {
            evaluator: ParamEvaluator::new(scene.preset.clone(), scene.drive.clone(), emitter),
            palettes: ColorTable::both_of(&scene.preset),
            pool: Pool::new(scene.display.tier.pool()),
            checkpoints: VecDeque::new(),
            scene,
        }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Param values, which can be read for any frame without moving the objects.
    pub fn evaluator(&mut self) -> &mut ParamEvaluator {
        &mut self.evaluator
    }

    /// Frames count from 1.
    pub fn at(&mut self, frame: u32) -> Snapshot<'_> {
        let frame = frame.clamp(1, clock::LAST_FRAME);
        let nearest = self.checkpoints.iter().rfind(|saved| saved.frame <= frame);
        if let Some(saved) = nearest.filter(|saved| frame < self.pool.frame || saved.frame > self.pool.frame) {
            self.pool.clone_from(saved);
        } else if frame < self.pool.frame {
            self.pool = Pool::new(self.scene.display.tier.pool());
            self.checkpoints.clear();
        }
        while self.pool.frame < frame {
            self.pool.step(&self.evaluator.used(self.pool.frame + 1), &self.scene);
            if self.pool.frame == self.checkpoints.back().map_or(0, |saved| saved.frame) + CHECKPOINT_SPACING {
                self.pool.sweep();
                self.checkpoints.push_back(self.pool.clone());
                self.checkpoints.drain(..self.checkpoints.len().saturating_sub(MAX_CHECKPOINTS));
            }
        }
        self.pool.sweep();
        Snapshot { values: self.evaluator.used(frame), palettes: &self.palettes, pool: &self.pool }
    }
}

/// One frame of a simulation.
pub struct Snapshot<'a> {
    /// After fallbacks and clamps.
    pub values: Values,
    pub palettes: &'a [ColorTable; 2],
    pool: &'a Pool,
}

impl<'a> Snapshot<'a> {
    pub fn frame(&self) -> u32 {
        self.pool.frame
    }

    pub fn time(&self) -> f32 {
        clock::time(self.pool.frame)
    }

    /// In order of birth.
    pub fn objects(&self) -> &'a [Object] {
        &self.pool.objects
    }

    /// How each object looks `between` frames (0 up to 1) after this one.
    pub fn marks(&self, between: f32) -> impl Iterator<Item = Mark> + use<'a> {
        let later_secs = between * clock::DT;
        let appearance = Appearance {
            values: self.values,
            palettes: self.palettes,
            time: self.time() + later_secs,
            spin_total: self.pool.spin_total + self.values[Param::Spin] * later_secs,
        };
        self.objects().iter().map(move |object| appearance.of(object))
    }
}
