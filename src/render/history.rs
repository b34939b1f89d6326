//! How far into the past a frame's trails can still be seen.

use super::marks::MAX_LIGHT;
use crate::preset::{Param, Values};
use crate::sim::{HALF_SIZE, ParamEvaluator};

/// Light this faint moves no pixel by a level.
const INVISIBLE: f32 = 1.0 / 20_000.0;
/// Scattered marks sum to about this many times the brightest of them.
const USUAL_OVERLAP: f32 = 2.6;
/// No more than a full pool can lie on one spot.
const MOST_OVERLAP: f32 = 6000.0;

/// The earlier frames that drew into the trails, latest first, each with the share of it left at `frame`.
pub(super) fn fading_frames(evaluator: &mut ParamEvaluator, frame: u32) -> impl Iterator<Item = (u32, Values, f32)> {
    let mut left = evaluator.used(frame)[Param::Trails];
    // While trails are off the past is frozen, so those frames neither draw nor fade it.
    (1..frame)
        .rev()
        .map(|earlier| (earlier, evaluator.used(earlier)))
        .filter(|(_, values)| values[Param::Trails] > 0.0)
        .map(move |(earlier, values)| {
            let share = left;
            left *= values[Param::Trails];
            (earlier, values, share)
        })
}

/// The first frame that must be drawn for `frame` to look as if it had been played to.
pub(super) fn first_visible_frame(evaluator: &mut ParamEvaluator, frame: u32) -> u32 {
    let now = evaluator.used(frame);
    if now[Param::Trails] == 0.0 {
        return frame;
    }
    // A low ink gamma magnifies the faintest light.
    let magnification = match now[Param::InkGamma] {
        gamma if gamma >= 1.0 || now[Param::InkAmount] == 0.0 => 1.0,
        0.3.. => 10.0,
        _ => 1e6,
    };
    let faintest = INVISIBLE / (magnification * now[Param::Exposure].max(1.0));
    fading_frames(evaluator, frame)
        .take_while(|(_, _, share)| share * MAX_LIGHT > faintest)
        .filter(|(_, values, share)| share * peak_light(values) > faintest)
        .last()
        .map_or(frame, |(earliest, ..)| earliest)
}

/// A generous guess at the brightest spot of a frame's marks.
fn peak_light(values: &Values) -> f32 {
    let single =
        values[Param::Brightness].abs() * (1.0 + values[Param::Twinkle]) * values[Param::Saturation].abs().max(1.0);
    // At a point source, marks pile up for as long as each takes to clear its own width.
    let piled = values[Param::SpawnRate] * 2.0 * HALF_SIZE * values[Param::Size].abs()
        / values[Param::LaunchSpeed].abs().max(0.05);
    (single * piled.clamp(USUAL_OVERLAP, MOST_OVERLAP)).max(1.0)
}
