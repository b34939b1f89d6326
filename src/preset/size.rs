//! The size of a screen or a picture.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// In pixels. Neither side is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub const MAX_SIDE: u32 = 8192;

    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// Half the frame's width in world units.
    pub fn aspect(self) -> f32 {
        (self.width as f32 / self.height as f32).max(0.1)
    }

    pub fn as_vec2(self) -> glam::Vec2 {
        glam::Vec2::new(self.width as f32, self.height as f32)
    }

    pub fn pixels(self) -> f32 {
        self.width as f32 * self.height as f32
    }

    /// The largest of this shape that fits.
    pub fn fitted_into(self, room: Self) -> Self {
        self.scaled((room.width as f32 / self.width as f32).min(room.height as f32 / self.height as f32))
    }

    pub fn scaled(self, factor: f32) -> Self {
        let side = |side: u32| ((side as f32 * factor).round() as u32).max(1);
        Self::new(side(self.width), side(self.height))
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::new(1920, 1080)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}×{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=Self::MAX_SIDE).contains(side));
        let size =
            text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(Self::new(side(width)?, side(height)?)));
        size.ok_or_else(|| format!("a size is written as 1920x1080, with each side from 1 to {}", Self::MAX_SIDE))
    }
}

impl TryFrom<String> for Size {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Size> for String {
    fn from(size: Size) -> Self {
        size.to_string()
    }
}
