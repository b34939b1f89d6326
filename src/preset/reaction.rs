//! Ready-made ways for a param to follow the music.

use super::{Address, Edit, Preset, Smoothing};
use crate::expr::number;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reaction {
    label: &'static str,
    /// An expression from 0 to 1.
    signal: &'static str,
    /// A pulse is gone in a frame or two, so it needs a slow return to be seen.
    return_secs: f32,
}

impl Reaction {
    pub const ALL: [Self; 6] = [
        Self { label: "bass", signal: "bass", return_secs: 0.0 },
        Self { label: "mid", signal: "mid", return_secs: 0.0 },
        Self { label: "treble", signal: "treb", return_secs: 0.0 },
        Self { label: "onset", signal: "onset", return_secs: 0.2 },
        Self { label: "beat", signal: "beat", return_secs: 0.25 },
        Self { label: "slow noise", signal: "noise(time * 0.2)", return_secs: 0.0 },
    ];

    pub fn label(self) -> &'static str {
        self.label
    }

    /// Enough to be seen, and not so much as to lose the look.
    pub fn usual_amount(param: Address, preset: &Preset) -> f32 {
        let (spec, base) = (param.spec(), preset.base(param));
        let width = spec.slider.end() - spec.slider.start();
        let amount =
            if base > 0.0 && *spec.slider.start() >= 0.0 { (base * 0.4).min(width / 4.0) } else { width / 10.0 };
        // Near its limit, a param can only go the other way.
        spec.snapped(if base + amount > *spec.limits.end() { -amount } else { amount })
    }

    pub fn term(self, amount: f32) -> String {
        format!("{} * {}", self.signal, number::write(amount))
    }

    /// How much of it `param` has, if its expression has such a term.
    pub fn amount_in(self, preset: &Preset, param: Address) -> Option<f32> {
        preset.expr(param)?.weight_of(self.signal)
    }

    /// Adds the reaction to whatever the param already does, or changes its amount if it is there.
    pub fn edits(self, preset: &Preset, param: Address, amount: f32) -> Vec<Edit> {
        let binding = preset.bindings.get(&param);
        let text = binding.map_or_else(
            || format!("{} + {}", number::write(param.spec().default), self.term(amount)),
            |binding| binding.expr.with_weight(self.signal, amount),
        );
        let (now, wanted) = (binding.map(|binding| binding.smoothing).unwrap_or_default(), self.smoothing(amount));
        // Timing that the designer has chosen stays.
        let is_ours = match self.amount_in(preset, param) {
            Some(_) => now == self.smoothing(1.0) || now == self.smoothing(-1.0),
            None => now == Smoothing::default(),
        };
        let timing = (is_ours && now != wanted).then_some(Edit::Smoothing(param, wanted));
        [Edit::Expression(param, text)].into_iter().chain(timing).collect()
    }

    /// At once on the way out, and slowly back. A dip goes out by falling, which is the release.
    fn smoothing(self, amount: f32) -> Smoothing {
        match amount < 0.0 {
            true => Smoothing { attack: self.return_secs, release: 0.0 },
            false => Smoothing { attack: 0.0, release: self.return_secs },
        }
    }
}
