//! Whether there is anything to see, and whether it is all burnt out.

use super::pixels::{is_lit, pairs, pixels};
use crate::analysis::share;
use crate::render::Image;

const BURNT_LEVEL: u8 = 240;

/// Shares of the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// The most that the marks ever light.
    pub seen: f32,
    /// What is usually at or near full brightness.
    pub burnt: f32,
}

impl Light {
    pub const LEAST_SEEN: f32 = 0.0005;
    pub const MOST_BURNT: f32 = 0.5;

    pub fn is_blank(self) -> bool {
        self.seen < Self::LEAST_SEEN
    }

    pub fn is_washed_out(self) -> bool {
        self.burnt >= Self::MOST_BURNT
    }

    /// It does well before it is washed out.
    pub(super) fn looks_burnt(self) -> bool {
        self.burnt >= Self::MOST_BURNT / 3.0
    }

    /// Each sample is one frame whole, with no marks, and with no paper.
    pub(super) fn of(samples: &[[Image; 3]]) -> Self {
        let seen = samples.iter().map(|[whole, bare, _]| share(pairs(whole, bare).map(|(a, b)| is_lit(a, b))));
        let is_burnt = |pixel: &[u8; 3]| pixel.iter().any(|level| *level >= BURNT_LEVEL);
        let mut burnt = Vec::from_iter(samples.iter().map(|[.., light]| share(pixels(light).iter().map(is_burnt))));
        burnt.sort_by(f32::total_cmp);
        Self { seen: seen.fold(0.0, f32::max), burnt: burnt[(burnt.len() - 1) / 2].midpoint(burnt[burnt.len() / 2]) }
    }
}
