//! The least and greatest of some finite numbers.

use crate::preset::Param;
use crate::sim::ParamCurves;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub min: f32,
    pub max: f32,
}

impl Default for Extent {
    fn default() -> Self {
        Self { min: f32::INFINITY, max: f32::NEG_INFINITY }
    }
}

impl Extent {
    /// Of the values of `param` that the engine uses.
    pub(super) fn in_use(curves: &ParamCurves, param: Param) -> Self {
        curves.raw_series(param).map(|raw| param.spec().used(raw)).collect()
    }

    pub fn include(&mut self, value: f32) {
        if value.is_finite() {
            *self = Self { min: self.min.min(value), max: self.max.max(value) };
        }
    }

    pub fn is_wider_than(&self, width: f32) -> bool {
        self.max - self.min > width
    }
}

impl FromIterator<f32> for Extent {
    fn from_iter<I: IntoIterator<Item = f32>>(values: I) -> Self {
        let mut extent = Self::default();
        values.into_iter().for_each(|value| extent.include(value));
        extent
    }
}
