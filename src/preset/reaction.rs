//! Ready-made ways for a param to follow the music.

use super::{Edit, Param, Preset, Smoothing};
use crate::expr::number;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reaction {
    label: &'static str,
    /// An expression from 0 to 1.
    signal: &'static str,
    /// A pulse is gone in a frame or two, so it needs a release to be seen.
    release_secs: f32,
}

impl Reaction {
    pub const ALL: [Self; 6] = [
        Self { label: "bass", signal: "bass", release_secs: 0.0 },
        Self { label: "mid", signal: "mid", release_secs: 0.0 },
        Self { label: "treble", signal: "treb", release_secs: 0.0 },
        Self { label: "onset", signal: "onset", release_secs: 0.2 },
        Self { label: "beat", signal: "beat", release_secs: 0.25 },
        Self { label: "slow noise", signal: "noise(time * 0.2)", release_secs: 0.0 },
    ];

    pub fn label(self) -> &'static str {
        self.label
    }

    /// Enough to be seen, and not so much as to lose the look.
    pub fn usual_amount(param: Param, preset: &Preset) -> f32 {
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

    /// Adds the reaction to whatever the param already does.
    pub fn edits(self, preset: &Preset, param: Param, amount: f32) -> Vec<Edit> {
        let binding = preset.bindings.get(&param);
        let term = self.term(amount);
        let text = binding.map_or_else(
            || format!("{} + {term}", number::write(param.spec().default)),
            |binding| binding.expr.plus(&term),
        );
        let needs_release =
            self.release_secs > 0.0 && binding.is_none_or(|binding| binding.smoothing == Smoothing::default());
        let release =
            needs_release.then_some(Edit::Smoothing(param, Smoothing { attack: 0.0, release: self.release_secs }));
        [Edit::Expression(param, text)].into_iter().chain(release).collect()
    }
}
