//! The part of the frame that can hold any light, so that trails can leave the rest out.

use glam::Vec2;

use crate::preset::Size;

/// The frame runs from −1 to 1, with y up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    min: Vec2,
    max: Vec2,
}

impl Bounds {
    pub const NONE: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
    pub const WHOLE: Self = Self { min: Vec2::NEG_ONE, max: Vec2::ONE };

    pub fn around(centre: Vec2, half_size: Vec2) -> Self {
        Self { min: centre - half_size, max: centre + half_size }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The left, top, width and height of the pixels that it touches.
    pub fn in_pixels(self, target: Size) -> [u32; 4] {
        let place = |x: f32, y: f32| ((Vec2::new(x, -y) + 1.0) / 2.0).clamp(Vec2::ZERO, Vec2::ONE) * target.as_vec2();
        let corner = place(self.min.x, self.max.y).floor().as_uvec2();
        let size = place(self.max.x, self.min.y).ceil().as_uvec2().saturating_sub(corner);
        [corner.x, corner.y, size.x, size.y]
    }
}
