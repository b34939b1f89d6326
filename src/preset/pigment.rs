//! The two colours of the ink stage, each held in three params as HSV in linear light.

use glam::Vec3;

use super::{Param, Values};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pigment {
    Ink,
    Paper,
}

impl Pigment {
    /// Hue, saturation and brightness.
    pub fn params(self) -> [Param; 3] {
        match self {
            Self::Ink => [Param::InkHue, Param::InkSat, Param::InkBright],
            Self::Paper => [Param::PaperHue, Param::PaperSat, Param::PaperBright],
        }
    }

    pub fn linear(self, values: &Values) -> Vec3 {
        let [hue, saturation, brightness] = self.params().map(|param| values[param]);
        let pure = Vec3::new(0.0, 4.0, 2.0)
            .map(|offset| (((6.0 * (hue - hue.floor()) + offset) % 6.0 - 3.0).abs() - 1.0).clamp(0.0, 1.0));
        brightness * Vec3::ONE.lerp(pure, saturation)
    }
}
