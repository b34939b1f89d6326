//! The engine's motion as a pure function of preset, drive, display and frame number.
//!
//! Arithmetic is single precision and in the engine's order: its rounding decides which frame a spawn falls in.

mod catch_up;
pub mod clock;
mod curves;
mod display;
mod drive;
mod drive_spec;
mod emitters;
mod evaluator;
mod flight;
mod groove;
mod mark;
mod pool;
mod random;
mod recording;
mod recording_csv;
mod rig;
mod schedule;
mod signal;
mod simulation;

use std::sync::Arc;

use crate::preset::{Emitter, Param, Preset, Values};

pub use catch_up::CatchUp;
pub use curves::ParamCurves;
pub use display::{Display, Tier};
pub use drive::Drive;
pub use drive_spec::{DriveError, DriveSpec};
pub use emitters::{Emitters, Monitor};
pub use evaluator::ParamEvaluator;
pub use flight::{Flight, Launcher, RETIREMENT_BOUND, prewarm_secs};
pub use groove::Groove;
pub use mark::{Appearance, HALF_SIZE, Mark, envelope};
pub use pool::Object;
pub use rig::Rig;
pub use schedule::{Attempt, Batch, Schedule};
pub use signal::Signal;
pub use simulation::{Simulation, Snapshot};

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
