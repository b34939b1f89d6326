//! The screen that the show will run on.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use crate::preset::{Preset, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Display {
    pub size: Size,
    pub tier: Tier,
}

impl Display {
    /// The preset's own, if it has one.
    pub fn usual_for(preset: Option<&Preset>) -> Self {
        Self { size: preset.and_then(|preset| preset.display).unwrap_or_default(), ..Self::default() }
    }
}

/// The engine's quality level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Tier {
    Floor,
    #[default]
    Rich,
}

impl Tier {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The most objects alive at once.
    pub fn pool(self) -> usize {
        match self {
            Self::Floor => 2000,
            Self::Rich => 6000,
        }
    }
}
