//! Seamless loops. The end dissolves into the pictures that come just before the start, so the seam is an ordinary step.

use glam::Vec3;

use crate::analysis::tempo;
use crate::preset::{LINEAR_LEVELS, srgb_from_linear};
use crate::render::Image;
use crate::sim::{Drive, clock};

const DISSOLVE_SECS: u32 = 1;
const BEATS_PER_BAR: f64 = 4.0;
/// The tempo is taken from this much of the music.
const HEARD_FRAMES: u32 = 30 * clock::FRAMES_PER_SECOND;

/// The nearest whole number of bars, so that both ends are at the same place in the beat. With no tempo it is `seconds`.
pub fn whole_bars(seconds: f64, drive: &Drive, first_frame: u32) -> f64 {
    let frames = first_frame..=(first_frame + HEARD_FRAMES).min(clock::LAST_FRAME);
    let bar_secs = tempo(drive, frames).map(|bpm| BEATS_PER_BAR * 60.0 / f64::from(bpm));
    bar_secs.map_or(seconds, |bar| (seconds / bar).round().max(1.0) * bar)
}

/// The pictures that are mixed with those one loop away.
#[derive(Clone, Copy)]
pub(super) struct Dissolve {
    count: u32,
    length: u32,
    /// The preset has not been on for long enough to have pictures before the start. So the start takes over from what
    /// comes after the end.
    is_at_the_start: bool,
}

impl Dissolve {
    /// `count` is the loop's pictures.
    pub fn new(count: u32, fps: u32, first_frame: u32) -> Self {
        let is_at_the_start = first_frame <= (DISSOLVE_SECS + 1) * clock::FRAMES_PER_SECOND;
        Self { count, length: (DISSOLVE_SECS * fps).min(count / 2), is_at_the_start }
    }

    /// The place of the picture that is mixed into picture `index`, and its share.
    pub fn partner(self, index: u32) -> Option<(i32, f32)> {
        let (from_seam, away) = match self.is_at_the_start {
            true => (index, self.count.cast_signed()),
            false => (self.count - 1 - index, -self.count.cast_signed()),
        };
        let share = 1.0 - from_seam as f32 / self.length as f32;
        (from_seam < self.length).then(|| (index.cast_signed() + away, share * share * (3.0 - 2.0 * share)))
    }
}

/// In linear light, so that the picture does not dip while the two are mixed.
pub(super) fn mix_into(image: &mut Image, other: &Image, share: f32) {
    let lights = &*LINEAR_LEVELS;
    let mix = |pair: usize| lights[pair >> 8] + share * (lights[pair & 255] - lights[pair >> 8]);
    let table =
        Vec::from_iter((0..1 << 16).map(|pair| (255.0 * srgb_from_linear(Vec3::splat(mix(pair))).x).round() as u8));
    for (level, other) in image.rgb.iter_mut().zip(&other.rgb) {
        *level = table[usize::from(*level) << 8 | usize::from(*other)];
    }
}
