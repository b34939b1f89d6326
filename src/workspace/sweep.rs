//! One param at several values, side by side.

use crate::expr::number;
use crate::preset::{Address, Edit, Preset, Variant};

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

    /// One for each value of the param's base.
    pub fn variants(&self) -> Vec<Variant> {
        let spec = self.param.spec();
        let variant = |index: usize| {
            let value = spec.snapped(self.from + (self.to - self.from) * index as f32 / (self.count - 1) as f32);
            let symbol = if spec.unit.is_angular() { "" } else { spec.unit.symbol() };
            Variant { label: format!("{}{symbol}", spec.show(value)), edits: vec![Edit::Base(self.param, value)] }
        };
        (0..self.count).map(variant).collect()
    }
}
