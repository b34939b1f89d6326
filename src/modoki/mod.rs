//! Modoki's `.particle.json` effects, in and out. Every conversion says what it could not carry over.

mod effect;
mod export;
mod export_shape;
mod import;
mod unread;

use std::fmt;
use std::path::Path;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use strum::EnumString;

pub use export::export;
pub use import::import;

use crate::expr::number;
use crate::files;
use crate::preset::{file, srgb_from_linear};
use crate::shape::Kind;

pub const EXTENSION: &str = "particle.json";
/// A mark's full width at `size = 1`, in world units.
const MARK_WIDTH: f32 = 2.0 * crate::sim::HALF_SIZE;
/// Modoki's kill box must have a top, so ours is put this far above its floor.
const KILL_BOX_HEIGHT: f32 = 200.0;

/// Whether Modoki fires this shape along +Y whatever its axis, so that only the speed's sign can turn it.
fn has_fixed_direction(kind: Kind) -> bool {
    matches!(kind, Kind::Point | Kind::Box | Kind::Circle)
}

fn numbers(values: &[f32]) -> serde_json::Value {
    values.iter().map(|value| number::json(number::tidy(*value))).collect()
}

pub fn is_effect(path: &Path) -> bool {
    files::has_extension(path, "json")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Space {
    /// Pixels, with y down.
    #[serde(rename = "2d")]
    #[strum(serialize = "2d")]
    TwoD,
    /// World units, with y up.
    #[serde(rename = "3d")]
    #[strum(serialize = "3d")]
    ThreeD,
}

/// What the user chose; the rest comes from the effect, or is the usual.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub space: Option<Space>,
    /// Modoki units in one of ours.
    pub scale: Option<f32>,
}

#[derive(Clone, Copy, Debug)]
struct Units {
    space: Space,
    scale: f32,
}

impl Options {
    fn units(self, otherwise: Space) -> Units {
        let space = self.space.unwrap_or(otherwise);
        // In 2D, a frame 1080 pixels high.
        Units { space, scale: self.scale.unwrap_or(if space == Space::TwoD { 540.0 } else { 4.0 }) }
    }
}

impl Units {
    /// The sign of Modoki's y for a step up the screen.
    fn up(self) -> f32 {
        if self.space == Space::TwoD { -1.0 } else { 1.0 }
    }

    fn flip(self, vector: Vec3) -> Vec3 {
        vector * Vec3::new(1.0, self.up(), 1.0)
    }

    /// Modoki's colours are sRGB in 2D, and linear light in 3D.
    fn color_from_linear(self, linear: Vec3) -> Vec3 {
        if self.space == Space::TwoD { srgb_from_linear(linear) } else { linear.clamp(Vec3::ZERO, Vec3::ONE) }
    }

    fn srgb_from_color(self, color: Vec3) -> Vec3 {
        if self.space == Space::TwoD { color.clamp(Vec3::ZERO, Vec3::ONE) } else { srgb_from_linear(color) }
    }

    /// Modoki's `startSize` for our `size = 1`. In 2D it counts widths of a 64-pixel sprite.
    fn sprite_size(self) -> f32 {
        MARK_WIDTH * self.scale / if self.space == Space::TwoD { 64.0 } else { 1.0 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Conversion {
    pub text: String,
    pub losses: Vec<Loss>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Loss {
    Approximated(String),
    Dropped(String),
}

impl fmt::Display for Loss {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Approximated(what) => write!(formatter, "Approximated: {what}"),
            Self::Dropped(what) => write!(formatter, "Dropped: {what}"),
        }
    }
}

#[derive(Default)]
struct Losses(Vec<Loss>);

impl Losses {
    fn approximated(&mut self, when: bool, what: impl Into<String>) {
        self.0.extend(when.then(|| Loss::Approximated(what.into())));
    }

    fn dropped(&mut self, when: bool, what: impl Into<String>) {
        self.0.extend(when.then(|| Loss::Dropped(what.into())));
    }

    fn into_sorted(mut self) -> Vec<Loss> {
        self.0.sort_by_key(|loss| matches!(loss, Loss::Dropped(_)));
        self.0
    }
}

/// Why a file is not an effect that we can import.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ImportError(String);

/// The `id` of the effect at `path`, which scenes use to find it and so must survive being replaced.
pub fn id_of(path: &Path) -> Option<String> {
    let effect: serde_json::Value =
        serde_json::from_str(&files::decode(&files::read(path, file::MAX_BYTES).ok()?)).ok()?;
    effect["id"].as_str().map(str::to_owned)
}
