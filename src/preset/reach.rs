//! What a param's expression can give, with no drive to play it under.

use strum::IntoEnumIterator;

use super::{Address, Emitter, Preset, Values};
use crate::expr::{MAX_LATCHES, Scope, Variable};

const TRIALS: u32 = 200;

impl Preset {
    /// The value that the engine uses in silence, at the start.
    pub fn at_rest(&self, param: Address) -> f32 {
        let spec = param.spec();
        self.expr(param).map_or(spec.default, |expr| spec.used(Scope::new(self.salt).eval(expr, &|_| 0.0)))
    }

    pub fn values_at_rest(&self, emitter: Emitter) -> Values {
        let mut values = Values::defaults(emitter);
        values.routing = self.routing;
        self.bindings_of(emitter).for_each(|(param, _)| values[param] = self.at_rest(param.of(emitter)));
        values
    }

    /// About the least and the most that the engine uses, under any music in an hour's show.
    pub(super) fn reach(&self, param: Address) -> [f32; 2] {
        let rest = self.at_rest(param);
        let Some(expr) = self.expr(param).filter(|expr| !expr.is_constant()) else { return [rest; 2] };
        let (mut scope, mut rng) = (Scope::new(self.salt), fastrand::Rng::with_seed(0));
        // Half of the levels are at one end or the other, where sums of them are at theirs.
        let mut level = move || (2.0 * rng.f32() - 0.5).clamp(0.0, 1.0);
        let mut trial = || {
            Variable::iter().for_each(|variable| scope.inputs[variable] = within_range(variable, level()));
            scope.latches = [(); MAX_LATCHES].map(|()| level().round());
            let band = level();
            param.spec().used(scope.eval(expr, &|_| band))
        };
        (0..TRIALS).map(|_| trial()).fold([rest; 2], |[low, high], value| [low.min(value), high.max(value)])
    }
}

fn within_range(variable: Variable, share: f32) -> f32 {
    use Variable::*;
    match variable {
        Time | BeatIndex | BarIndex => 3600.0 * share,
        Tempo => 200.0 * share,
        BeatInBar => (3.0 * share).round(),
        BassRaw => 0.3 * share,
        MidRaw | TrebRaw | OnsetRaw => 0.03 * share,
        Balance | BassBalance | MidBalance | TrebBalance => 2.0 * share - 1.0,
        Index | X | Y | Rad | Ang => 0.0,
        _ => share,
    }
}
