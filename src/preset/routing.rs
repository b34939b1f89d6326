//! What a preset chooses by a word and not by an expression: how the layer joins, and how trails feed back.

use strum::{EnumString, IntoStaticStr, VariantNames};

use super::table::LAYER;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Routing {
    pub join: Join,
    /// Only of a layer that joins over.
    pub blend: Blend,
    pub warp: Warp,
    pub trail_blend: TrailBlend,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Join {
    /// Among the main emitter's marks, and through every stage.
    #[default]
    Under,
    /// After trails and the kaleidoscope.
    Over,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Blend {
    Add,
    #[default]
    Screen,
    Multiply,
    Overlay,
}

impl Blend {
    /// Whether it gives no light where there is none beneath.
    pub fn needs_light(self) -> bool {
        matches!(self, Self::Multiply | Self::Overlay)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Warp {
    #[default]
    None,
    Swirl,
    Ripple,
    Fisheye,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum TrailBlend {
    #[default]
    Max,
    Add,
}

/// One of the keys behind a [`Routing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Choice {
    Join,
    Blend,
    Warp,
    TrailBlend,
}

impl Choice {
    pub const ALL: [Self; 4] = [Self::Join, Self::Blend, Self::Warp, Self::TrailBlend];

    pub fn path(self) -> [&'static str; 2] {
        match self {
            Self::Join => [LAYER, "join"],
            Self::Blend => [LAYER, "blend"],
            Self::Warp => ["feedback", "warp"],
            Self::TrailBlend => ["feedback", "blend"],
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Join => "Join",
            Self::Blend => "Blend",
            Self::Warp => "Warp",
            Self::TrailBlend => "Trail blend",
        }
    }

    pub fn words(self) -> &'static [&'static str] {
        match self {
            Self::Join => Join::VARIANTS,
            Self::Blend => Blend::VARIANTS,
            Self::Warp => Warp::VARIANTS,
            Self::TrailBlend => TrailBlend::VARIANTS,
        }
    }
}

impl Routing {
    pub fn word(self, choice: Choice) -> &'static str {
        match choice {
            Choice::Join => self.join.into(),
            Choice::Blend => self.blend.into(),
            Choice::Warp => self.warp.into(),
            Choice::TrailBlend => self.trail_blend.into(),
        }
    }

    /// `word` is one of the choice's.
    pub(super) fn choose(&mut self, choice: Choice, word: &str) {
        match choice {
            Choice::Join => self.join = word.parse().unwrap_or_default(),
            Choice::Blend => self.blend = word.parse().unwrap_or_default(),
            Choice::Warp => self.warp = word.parse().unwrap_or_default(),
            Choice::TrailBlend => self.trail_blend = word.parse().unwrap_or_default(),
        }
    }
}
