//! What a preset reads of the music, directly or through its latches and holds.

use strum::IntoEnumIterator;

use super::{Address, Binding, Hold, Param, Preset};
use crate::expr::{Expr, Function, Variable};

impl Preset {
    pub fn reads(&self, variable: Variable) -> bool {
        self.bindings.values().any(|binding| self.binding_reads(binding, variable))
    }

    pub fn reads_spectrum(&self) -> bool {
        self.bindings.values().flat_map(|binding| self.exprs_behind(binding)).any(|expr| expr.calls(Function::Bin))
    }

    /// Whether the music moves this param.
    pub fn listens(&self, param: Address) -> bool {
        self.bindings.get(&param).is_some_and(|binding| {
            Variable::iter().any(|variable| variable.is_audio() && self.binding_reads(binding, variable))
                || self.exprs_behind(binding).any(|expr| expr.calls(Function::Bin))
        })
    }

    fn binding_reads(&self, binding: &Binding, variable: Variable) -> bool {
        matches!((binding.hold, variable), (Some(Hold::Beat), Variable::Beat) | (Some(Hold::Bar), Variable::BarIndex))
            || self.exprs_behind(binding).any(|expr| expr.mentions(variable))
    }

    /// Its own, and those of the latches that it reads.
    fn exprs_behind<'a>(&'a self, binding: &'a Binding) -> impl Iterator<Item = &'a Expr> {
        let latches = self.latches.iter().enumerate().filter(|(index, _)| binding.expr.mentions_latch(*index));
        latches.flat_map(|(_, latch)| [&latch.arm, &latch.fire]).chain([&binding.expr])
    }
}

impl Param {
    /// Whether a change to it reaches only the marks that are born afterwards.
    pub fn acts_at_birth(self) -> bool {
        use Param::*;
        let is_of_the_source = matches!(self, SourceY | SourceWidth | Prewarm);
        is_of_the_source
            || matches!(self, SpawnRate | Gravity | LaunchSpeed | LaunchAngle | Lifetime | Spread | LifetimeSpread)
    }
}
