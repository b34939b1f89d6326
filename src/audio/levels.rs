//! What an expression can know of the music.

use crate::expr::{Inputs, Scope};

/// Everything that the music gives on one frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Levels {
    pub inputs: Inputs,
    pub bands: [f32; Scope::BANDS],
}

impl Default for Levels {
    fn default() -> Self {
        Self { inputs: Inputs::default(), bands: [0.0; Scope::BANDS] }
    }
}
