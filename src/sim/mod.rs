//! The engine's motion as a pure function of preset, drive, display and frame number.
//!
//! Arithmetic is single precision and in the engine's order: its rounding decides which frame a spawn falls in.

pub mod clock;
mod display;
mod drive;
mod flight;
mod groove;
mod mark;
mod pool;
mod random;
mod recording;
mod track;

use std::collections::VecDeque;
use std::sync::Arc;

pub use display::{Display, Size, Tier};
pub use drive::{Drive, DriveError, Levels};
pub use flight::{Flight, Launcher, RETIREMENT_BOUND};
pub use groove::Groove;
pub use mark::{HALF_SIZE, Mark, envelope};
pub use pool::Object;
pub use track::Track;

use self::mark::Appearance;
use self::pool::Pool;
use crate::preset::{ColorTable, Param, Preset, Slot, Values};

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

/// Whether two presets make the same spawn attempts at the same times, so that each mark has a twin.
pub fn marks_pair_up(a: &Preset, b: &Preset) -> bool {
    let same = |param| match (a.moves(param), b.moves(param)) {
        (false, false) => a.show(param) == b.show(param),
        _ => a.bindings.get(&param) == b.bindings.get(&param),
    };
    // How far back prewarm reaches depends on the life.
    let is_prewarmed = a.moves(Param::Prewarm) || a.base(Param::Prewarm) > 0.0;
    let longest_life_matters = is_prewarmed && a.base(Param::Prewarm) > 1.0;
    same(Param::SpawnRate)
        && same(Param::Prewarm)
        && (!is_prewarmed || same(Param::Lifetime))
        && (!longest_life_matters || same(Param::LifetimeSpread))
}

/// A scene that can be sought to any frame, in either direction.
pub struct Simulation {
    scene: Scene,
    track: Track,
    palettes: [ColorTable; 2],
    pool: Pool,
    checkpoints: VecDeque<Pool>,
}

impl Simulation {
    pub fn new(scene: Scene) -> Self {
        Self {
            track: Track::new(scene.preset.clone(), scene.drive.clone()),
            palettes: Slot::BOTH.map(|slot| ColorTable::bake(scene.preset.gradient(slot))),
            pool: Pool::new(),
            checkpoints: VecDeque::new(),
            scene,
        }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Param values, which can be read for any frame without moving the objects.
    pub fn track(&mut self) -> &mut Track {
        &mut self.track
    }

    /// Frames count from 1.
    pub fn at(&mut self, frame: u32) -> Snapshot<'_> {
        let frame = frame.clamp(1, clock::LAST_FRAME);
        let nearest = self.checkpoints.iter().rfind(|saved| saved.frame <= frame);
        if let Some(saved) = nearest.filter(|saved| frame < self.pool.frame || saved.frame > self.pool.frame) {
            self.pool.clone_from(saved);
        } else if frame < self.pool.frame {
            self.pool = Pool::new();
            self.checkpoints.clear();
        }
        while self.pool.frame < frame {
            self.pool.step(&self.track.used(self.pool.frame + 1), &self.scene);
            if self.pool.frame == self.checkpoints.back().map_or(0, |saved| saved.frame) + CHECKPOINT_SPACING {
                self.pool.sweep();
                self.checkpoints.push_back(self.pool.clone());
                self.checkpoints.drain(..self.checkpoints.len().saturating_sub(MAX_CHECKPOINTS));
            }
        }
        self.pool.sweep();
        Snapshot { values: self.track.used(frame), palettes: &self.palettes, pool: &self.pool }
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
    pub fn time(&self) -> f32 {
        clock::time(self.pool.frame)
    }

    /// In order of birth.
    pub fn objects(&self) -> &'a [Object] {
        &self.pool.objects
    }

    /// How each object looks `between` frames (0 up to 1) after this one.
    pub fn marks(&self, between: f32) -> impl Iterator<Item = Mark> + use<'a> {
        let appearance = Appearance::new(self, between * clock::DT);
        self.objects().iter().map(move |object| appearance.of(object))
    }
}
