//! One param at several values, side by side.

use std::sync::Arc;

use crate::preset::{Edit, Param, Preset, Reading};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    pub param: Param,
    pub from: f32,
    pub to: f32,
    /// At least 2.
    pub count: usize,
}

impl Sweep {
    /// Half of the slider, as nearly centred on the present value as it can be.
    pub fn around(param: Param, preset: &Preset) -> Self {
        let (spec, base) = (param.spec(), preset.base(param));
        let (low, high) = (spec.slider.start().min(base), spec.slider.end().max(base));
        let width = (high - low) / 2.0;
        let from = (base - width / 2.0).min(high - width).max(low);
        Self { param, from: spec.snapped(from), to: spec.snapped(from + width), count: 6 }
    }

    /// Each value of the param's base, and the preset that it gives.
    pub fn variants(&self, reading: &Reading) -> Vec<(f32, Arc<Preset>)> {
        let value = |index: usize| {
            self.param.spec().snapped(self.from + (self.to - self.from) * index as f32 / (self.count - 1) as f32)
        };
        (0..self.count)
            .map(value)
            .filter_map(|value| Some((value, reading.edited(&[Edit::Base(self.param, value)]).ok()?.preset?)))
            .collect()
    }
}
