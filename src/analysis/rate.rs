//! Changing how many marks are thrown without changing when.

use std::sync::Arc;

use super::{Extent, Throughput};
use crate::expr::number;
use crate::preset::Param::{Lifetime, LifetimeSpread, Prewarm, SpawnRate};
use crate::preset::{Address, Edit, Emitter, Preset};
use crate::sim::{Drive, ParamCurves, ParamEvaluator, clock};

/// A clamp or a stall can make the marks thrown lag behind the rate, so a first guess may need correcting.
const MAX_GUESSES: u32 = 8;
/// It is solved while the hand moves, so of a longer drive it plays only this much, in excerpts.
const MAX_FRAMES: u32 = 3 * 60 * clock::FRAMES_PER_SECOND;
const CLOSE_ENOUGH: f32 = 0.005;
const ACCEPTABLE: f32 = 0.02;

/// Multiplies a rate that is `now` on average and `peak` at most.
///
/// One that is mostly its base moves that, as its slider would. Any other is scaled whole: a larger base
/// would add a steady stream to a burst.
pub fn rate_scaled(preset: &Preset, rate: Address, now: f32, peak: f32, factor: f32) -> Edit {
    let (base, wanted) = (preset.base(rate), now * factor);
    let swing = peak - base;
    match preset.expr(rate) {
        Some(expr) if preset.moves(rate) && swing > base.min(base + wanted - now) => {
            Edit::Expression(rate, expr.scaled(factor))
        }
        _ => Edit::Base(rate, number::significant(base + wanted - now, 3)),
    }
}

/// The edit after which `wanted` marks are thrown each second, on average over these `frames` of `drive`.
pub fn edit_for_rate(preset: &Preset, emitter: Emitter, drive: &Drive, frames: u32, wanted: f32) -> Edit {
    let rate = SpawnRate.of(emitter);
    if !preset.moves(rate) {
        let now = play(preset, emitter, drive, 1).raw(1, SpawnRate);
        return Edit::shift(preset, rate, now, number::significant(wanted, 4));
    }
    let (drive, frames) = &drive.excerpts(frames, MAX_FRAMES);
    let curves = play(preset, emitter, drive, *frames);
    let (before, peak) = (Throughput::of(&curves), Extent::in_use(&curves, SpawnRate).max);
    let now = before.rate.thrown;
    if now == 0.0 {
        return Edit::Base(rate, number::significant(wanted, 4));
    }
    let goal = Goal { preset, emitter, drive, frames: *frames, before, wanted };
    let whole = goal.search(0.0, |factor| rate_scaled(preset, rate, now, peak, factor));
    // A small base sets how long a burst waits to begin, so one that is scaled can swallow bursts or let them through.
    let base = preset.base(rate);
    match preset.expr(rate) {
        Some(expr) if whole.miss > ACCEPTABLE && (0.0..wanted.min(now)).contains(&base) => {
            let bursts = goal.search(base, |factor| Edit::Expression(rate, expr.scaled_above_base(factor)));
            if bursts.miss < whole.miss { bursts.edit } else { whole.edit }
        }
        _ => whole.edit,
    }
}

struct Goal<'a> {
    preset: &'a Preset,
    emitter: Emitter,
    drive: &'a Drive,
    frames: u32,
    before: Throughput,
    wanted: f32,
}

struct Guess {
    edit: Edit,
    /// The share of the wanted rate that it misses by, plus the share of bursts that it newly swallows.
    miss: f32,
}

impl Goal<'_> {
    /// The best factor for `edit`, which scales the part of the rate that is above `fixed`.
    fn search(&self, fixed: f32, edit: impl Fn(f32) -> Edit) -> Guess {
        let mut factor = (self.wanted - fixed) / (self.before.rate.thrown - fixed);
        let mut best = Guess { edit: edit(1.0), miss: f32::INFINITY };
        for _ in 0..MAX_GUESSES {
            let edit = edit(factor);
            let Some(preset) = with_rate(self.preset, &edit) else { break };
            let after = Throughput::of(&play(&preset, self.emitter, self.drive, self.frames));
            let swallowed = after.swallowed_bursts.saturating_sub(self.before.swallowed_bursts);
            let miss = (after.rate.thrown / self.wanted - 1.0).abs() + swallowed as f32 / after.bursts.max(1) as f32;
            if miss < best.miss {
                best = Guess { edit, miss };
            }
            if miss <= CLOSE_ENOUGH || after.rate.thrown <= fixed {
                break;
            }
            factor *= (self.wanted - fixed) / (after.rate.thrown - fixed);
        }
        best
    }
}

/// Only what the schedule reads.
fn play(preset: &Preset, emitter: Emitter, drive: &Drive, frames: u32) -> ParamCurves {
    let mut preset = preset.clone();
    preset.bindings.retain(|param, _| [SpawnRate, Prewarm, Lifetime, LifetimeSpread].contains(&param.param()));
    ParamEvaluator::new(Arc::new(preset), drive.clone(), emitter).finish(frames)
}

fn with_rate(preset: &Preset, edit: &Edit) -> Option<Preset> {
    let (rate, text) = match edit {
        Edit::Base(rate, base) => (rate, preset.expr(*rate)?.with_base(*base)),
        Edit::Expression(rate, text) => (rate, text.clone()),
        _ => return None,
    };
    let mut changed = preset.clone();
    changed.bindings.get_mut(rate)?.expr = preset.parse(&text).ok()?;
    Some(changed)
}
