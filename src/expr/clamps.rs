//! Which calls of `clamp` an evaluation reaches, and whether each is held at its ceiling.

use super::{Expr, Function, Op, Scope};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReachedClamp {
    /// It tells one call in an expression from another.
    pub place: usize,
    pub is_pinned: bool,
}

impl Scope {
    /// `select` reaches only the branch that it takes. With no spectrum to read, a clamp of `bin` is never pinned.
    pub fn clamps(&self, expr: &Expr) -> Vec<ReachedClamp> {
        // Each operand is its value and the clamps that went into it.
        let mut operands: Vec<(f32, Vec<ReachedClamp>)> = Vec::new();
        let mut scope = self.clone();
        for (place, op) in expr.ops.iter().enumerate() {
            let mut own = operands.split_off(operands.len() - op.arity());
            let value = scope.apply(*op, own.iter().map(|(value, _)| *value), &|_| f32::NAN);
            match (op, &mut own[..]) {
                (Op::Call(Function::Clamp), [(level, reached), _, (ceiling, _)]) => {
                    let is_pinned = ceiling.is_finite() && *ceiling > 0.0 && level >= ceiling;
                    reached.push(ReachedClamp { place, is_pinned });
                }
                (Op::Call(Function::Select), [(condition, _), (_, chosen), (_, otherwise)]) => {
                    if *condition != 0.0 { otherwise } else { chosen }.clear();
                }
                _ => {}
            }
            operands.push((value, own.into_iter().flat_map(|(_, reached)| reached).collect()));
        }
        operands.pop().map_or_default(|(_, reached)| reached)
    }
}

impl Op {
    fn arity(self) -> usize {
        match self {
            Self::Number(_) | Self::Variable(_) | Self::Latch(_) => 0,
            Self::Negate => 1,
            Self::Binary(_) => 2,
            Self::Call(function) => function.arity(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_clamp_that_is_reached_and_has_a_real_ceiling_is_pinned() {
        for (text, pinned) in [
            ("1 + clamp(3, 0, 2) * clamp(-1, 0, 2)", &[true, false][..]),
            ("select(0, clamp(3, 0, 2), clamp(1, 0, 2))", &[false]),
            ("clamp(3, -1, 0) + clamp(bin(0) + 5, 0, 1)", &[false, false]),
        ] {
            let reached = Scope::new(Default::default()).clamps(&Expr::parse(text, &[]).unwrap());
            assert_eq!(Vec::from_iter(reached.iter().map(|clamp| clamp.is_pinned)), pinned, "{text}");
        }
    }
}
