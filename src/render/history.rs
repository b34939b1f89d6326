//! How far into the past a frame's trails can still be seen.
//!
//! Trails keep the brighter of each frame and the faded past. So a frame can be left out once its brightest spot has
//! faded to light that would move no pixel. Moving the past never brightens it, but where trails are summed, so is
//! all that is left out.

use super::marks::MAX_LIGHT;
use crate::preset::{Emitter, Param, Values};
use crate::sim::{Emitters, HALF_SIZE, ParamEvaluator, Tier};

/// The light of one 8-bit level next to black, where sRGB is steepest, with a slope of 12.92.
const DARKEST_LEVEL: f32 = 1.0 / (255.0 * 12.92);
/// Half a level would round away. A third of that leaves room for the guess at the brightest spot to be 3 times too low.
const INVISIBLE: f32 = DARKEST_LEVEL / 6.0;
/// Marks that are well scattered seldom have more cores than this on one pixel.
const SCATTERED_OVERLAP: f32 = 3.0;
/// In world units a second. Slower marks are parted by gravity and spread more than by their throw.
const SLOWEST_PARTING: f32 = 0.05;

/// The earlier frames that drew into the trails, latest first, each with the share of it left at `frame`.
pub(super) fn fading_frames(evaluator: &mut ParamEvaluator, frame: u32) -> impl Iterator<Item = (u32, Values, f32)> {
    let (mut left, first) = (evaluator.used(frame)[Param::Trails], evaluator.through(frame).first_frame());
    // While trails are off the past is frozen, so those frames neither draw nor fade it.
    (first..frame)
        .rev()
        .map(|earlier| (earlier, evaluator.used(earlier)))
        .filter(|(_, values)| values.stages().trails)
        .map(move |(earlier, values)| {
            let share = left;
            left *= values[Param::Trails];
            (earlier, values, share)
        })
}

/// The first frame that must be drawn for `frame` to look as if it had been played to.
pub(super) fn first_visible_frame(emitters: &mut Emitters, frame: u32) -> u32 {
    let now = emitters.stage_values(frame);
    if !now.stages().trails {
        return frame;
    }
    let faintest = INVISIBLE / magnification(&now);
    let fading = fading_frames(emitters.of(Emitter::Main).evaluator(), frame);
    let shares =
        fading.map(|(earlier, _, share)| (earlier, share)).take_while(|(_, share)| share * MAX_LIGHT > faintest);
    let (shares, drawn) = (Vec::from_iter(shares), Vec::from_iter(emitters.drawn()));
    let is_visible = |(earlier, share): &(u32, f32)| {
        let values = drawn.iter().map(|emitter| emitters.of(*emitter).evaluator().used(*earlier));
        share * values.filter(|values| values.blend_over().is_none()).map(|values| peak_light(&values)).sum::<f32>()
            > faintest
    };
    shares.into_iter().rfind(is_visible).map_or(frame, |(earliest, _)| earliest)
}

/// How much the later stages enlarge a change in the faintest light.
fn magnification(values: &Values) -> f32 {
    // Ink reads bytes, and turns the darkest level d into a density of d^gamma.
    let ink = if values.stages().ink { DARKEST_LEVEL.powf(values[Param::InkGamma] - 1.0) } else { 1.0 };
    let summed = if values.stages().sums_trails { 1.0 / (1.0 - Param::Trails.spec().limits.end()) } else { 1.0 };
    values[Param::Exposure].max(1.0) * ink.max(1.0) * summed
}

/// A generous guess at the brightest spot of a frame's marks.
fn peak_light(values: &Values) -> f32 {
    let single =
        values[Param::Brightness].abs() * (1.0 + values[Param::Twinkle]) * values[Param::Saturation].abs().max(1.0);
    // At a point source, marks pile up for as long as each takes to clear its own width.
    let clearing_secs =
        2.0 * HALF_SIZE * values[Param::Size].abs() / values[Param::LaunchSpeed].abs().max(SLOWEST_PARTING);
    let piled = (values[Param::SpawnRate] * clearing_secs).clamp(SCATTERED_OVERLAP, Tier::Rich.pool() as f32);
    // Coverage fades with the light, and is 1 however dim the marks are.
    (single * piled).max(1.0)
}
