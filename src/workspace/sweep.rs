//! One param at several values, side by side.

use std::sync::Arc;

use crate::expr::number;
use crate::preset::{Address, Edit, ParsedPreset, Preset};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    pub param: Address,
    pub from: f32,
    pub to: f32,
    /// At least 2.
    pub count: usize,
}

impl Sweep {
    /// Six values in round steps, of which the present one is the third unless the slider ends sooner.
    pub fn around(param: Address, preset: &Preset) -> Self {
        let (spec, base) = (param.spec(), preset.base(param));
        let [low, high, shown] =
            [spec.slider.start().min(base), spec.slider.end().max(base), base].map(|value| spec.unit.shown(value));
        let rough = if shown == 0.0 {
            (high - low) / 12.0
        } else {
            (shown.abs() / 5.0).clamp((high - low) / 200.0, (high - low) / 12.0)
        };
        let step = (number::round_up(rough.into()) as f32).max(0.1_f32.powi(spec.decimals() as i32));
        let below = (5.0 - ((high - shown) / step).floor()).max(2.0).min(((shown - low) / step + 1e-3).floor());
        let [from, to] = [-below, 5.0 - below].map(|steps| spec.unit.stored(shown + steps * step));
        Self { param, from: number::tidy(from), to: number::tidy(to), count: 6 }
    }

    /// Each value of the param's base, and the preset that it gives.
    pub fn variants(&self, parsed: &ParsedPreset) -> Vec<(f32, Arc<Preset>)> {
        let value = |index: usize| {
            self.param.spec().snapped(self.from + (self.to - self.from) * index as f32 / (self.count - 1) as f32)
        };
        (0..self.count)
            .map(value)
            .filter_map(|value| Some((value, parsed.edited(&[Edit::Base(self.param, value)]).ok()?.preset?)))
            .collect()
    }
}
