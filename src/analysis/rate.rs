//! Changing how many marks are thrown without changing when.

use std::sync::Arc;

use super::{Extent, Throughput};
use crate::expr::number;
use crate::preset::Param::{Lifetime, LifetimeSpread, Prewarm, SpawnRate};
use crate::preset::{Edit, Preset};
use crate::sim::{Drive, ParamCurves, Track};

/// A clamp or a stall can make the marks thrown lag behind the rate, so a first guess may need correcting.
const MAX_GUESSES: u32 = 6;
const CLOSE_ENOUGH: f32 = 0.005;

/// Multiplies a rate that is `now` on average and `peak` at most.
///
/// One that is mostly its base moves that, as its slider would. Any other is scaled whole: a larger base
/// would add a steady stream to a burst.
pub fn rate_scaled(preset: &Preset, now: f32, peak: f32, factor: f32) -> Edit {
    let (base, wanted) = (preset.base(SpawnRate), now * factor);
    let swing = peak - base;
    match preset.expr(SpawnRate) {
        Some(expr) if preset.moves(SpawnRate) && swing > base.min(base + wanted - now) => {
            Edit::Expression(SpawnRate, expr.scaled(factor))
        }
        _ => Edit::Base(SpawnRate, number::significant(base + wanted - now, 3)),
    }
}

/// The edit after which `wanted` marks are thrown each second, on average over these `frames` of `drive`.
pub fn edit_for_rate(preset: &Preset, drive: &Drive, frames: u32, wanted: f32) -> Edit {
    if !preset.moves(SpawnRate) {
        let now = play(preset, drive, 1).raw(1, SpawnRate);
        return Edit::shift(preset, SpawnRate, now, number::significant(wanted, 4));
    }
    let curves = play(preset, drive, frames);
    let (now, peak) = (Throughput::of(&curves).rate.thrown, Extent::in_use(&curves, SpawnRate).max);
    if now == 0.0 {
        return Edit::Base(SpawnRate, number::significant(wanted, 4));
    }
    let (mut factor, mut best) = (wanted / now, (f32::INFINITY, rate_scaled(preset, now, peak, 1.0)));
    for _ in 0..MAX_GUESSES {
        let edit = rate_scaled(preset, now, peak, factor);
        let thrown =
            with_rate(preset, &edit).map_or(0.0, |preset| Throughput::of(&play(&preset, drive, frames)).rate.thrown);
        let miss = (thrown - wanted).abs();
        if miss < best.0 {
            best = (miss, edit);
        }
        if miss <= CLOSE_ENOUGH * wanted || thrown == 0.0 {
            break;
        }
        factor *= wanted / thrown;
    }
    best.1
}

/// Only what the schedule reads.
fn play(preset: &Preset, drive: &Drive, frames: u32) -> ParamCurves {
    let mut preset = preset.clone();
    preset.bindings.retain(|param, _| [SpawnRate, Prewarm, Lifetime, LifetimeSpread].contains(param));
    Track::new(Arc::new(preset), drive.clone()).finish(frames)
}

fn with_rate(preset: &Preset, edit: &Edit) -> Option<Preset> {
    let text = match edit {
        Edit::Base(_, base) => preset.expr(SpawnRate)?.with_base(*base),
        Edit::Expression(_, text) => text.clone(),
        _ => return None,
    };
    let mut changed = preset.clone();
    changed.bindings.get_mut(&SpawnRate)?.expr = preset.parse(&text).ok()?;
    Some(changed)
}
