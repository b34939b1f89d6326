//! Evaluation in single precision, one rounding per operation, as the engine does it.

use std::ops::{Index, IndexMut};

use strum::EnumCount;

use super::lex::Operator;
use super::{Expr, Function, MAX_LATCHES, Op, Variable};

/// The value of every variable on one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Inputs([f32; Variable::COUNT]);

impl Index<Variable> for Inputs {
    type Output = f32;

    fn index(&self, variable: Variable) -> &f32 {
        &self.0[variable as usize]
    }
}

impl IndexMut<Variable> for Inputs {
    fn index_mut(&mut self, variable: Variable) -> &mut f32 {
        &mut self.0[variable as usize]
    }
}

/// What a preset's seed adds to `hash` and `noise`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Salt(u32);

impl Salt {
    pub fn from_seed(seed: u64) -> Self {
        Self(mix(seed as u32 ^ (seed >> 32) as u32))
    }

    fn random(self, n: u32) -> f32 {
        (mix(n ^ self.0) >> 8) as f32 / (1 << 24) as f32
    }

    fn hash(self, a: f32) -> f32 {
        // Adding 0 turns −0 into +0.
        self.random((a + 0.0).to_bits())
    }

    fn noise(self, a: f32) -> f32 {
        if !a.is_finite() {
            return 0.5;
        }
        let floor = a.floor();
        let cell = floor as i32 as u32;
        lerp(self.random(cell), self.random(cell.wrapping_add(1)), ease(a - floor))
    }
}

fn mix(v: u32) -> u32 {
    let b = (v ^ (v >> 16)).wrapping_mul(0x7FEB_352D);
    let c = (b ^ (b >> 15)).wrapping_mul(0x846C_A68B);
    c ^ (c >> 16)
}

fn lerp(a: f32, b: f32, t: f32) -> f32 {
    a + (b - a) * t
}

fn ease(s: f32) -> f32 {
    s * s * (3.0 - 2.0 * s)
}

/// Unlike `f32::clamp`, this takes NaN as `low` and accepts crossed bounds.
fn clamp(a: f32, low: f32, high: f32) -> f32 {
    a.max(low).min(high)
}

/// Everything an expression can read, apart from the spectrum.
#[derive(Clone, Debug)]
pub struct Scope {
    pub inputs: Inputs,
    pub latches: [f32; MAX_LATCHES],
    salt: Salt,
    stack: Vec<f32>,
}

impl Scope {
    /// The number of spectrum bands that `bin` reads.
    pub const BANDS: usize = 64;

    pub fn new(salt: Salt) -> Self {
        Self { inputs: Inputs::default(), latches: [0.0; MAX_LATCHES], salt, stack: Vec::new() }
    }

    /// `band` gives the level of one spectrum band; few presets ask, so it is worked out on demand.
    pub fn eval(&mut self, expr: &Expr, band: &impl Fn(usize) -> f32) -> f32 {
        self.stack.clear();
        // The top of the stack stays in a register.
        expr.ops.iter().fold(0.0, |top, op| self.step(top, *op, band))
    }

    /// One operation on its own.
    pub(super) fn apply(&mut self, op: Op, operands: impl Iterator<Item = f32>, band: &impl Fn(usize) -> f32) -> f32 {
        self.stack.clear();
        let top = operands.fold(0.0, |top, operand| self.push(top, operand));
        self.step(top, op, band)
    }

    #[inline(always)]
    fn step(&mut self, top: f32, op: Op, band: &impl Fn(usize) -> f32) -> f32 {
        match op {
            Op::Number(value) => self.push(top, value),
            Op::Variable(variable) => self.push(top, self.inputs[variable]),
            Op::Latch(index) => self.push(top, self.latches[index]),
            Op::Negate => -top,
            Op::Binary(operator) => binary(operator, self.pop(), top),
            Op::Call(function) => self.call(function, top, band),
        }
    }

    fn push(&mut self, old_top: f32, new_top: f32) -> f32 {
        self.stack.push(old_top);
        new_top
    }

    fn pop(&mut self) -> f32 {
        self.stack.pop().expect("the parser counts operands")
    }

    fn call(&mut self, function: Function, last: f32, band: &impl Fn(usize) -> f32) -> f32 {
        let (a, b, c) = match function.arity() {
            1 => (last, 0.0, 0.0),
            2 => (self.pop(), last, 0.0),
            _ => {
                let middle = self.pop();
                (self.pop(), middle, last)
            }
        };
        match function {
            Function::Sin => a.sin(),
            Function::Cos => a.cos(),
            Function::Abs => a.abs(),
            Function::Floor => a.floor(),
            Function::Sqrt => a.sqrt(),
            Function::Log => a.ln(),
            Function::Pow => a.powf(b),
            Function::Min => a.min(b),
            Function::Max => a.max(b),
            Function::Mod => a - b * (a / b).floor(),
            Function::Clamp => clamp(a, b, c),
            Function::Lerp => lerp(a, b, c),
            Function::Smoothstep => ease(clamp((c - a) / (b - a), 0.0, 1.0)),
            Function::Select if a != 0.0 => b,
            Function::Select => c,
            Function::Hash => self.salt.hash(a),
            Function::Noise => self.salt.noise(a),
            Function::Bin => {
                let highest = Self::BANDS - 1;
                let position = clamp(a, 0.0, 1.0) * highest as f32;
                let below = position as usize;
                lerp(band(below), band((below + 1).min(highest)), position - below as f32)
            }
        }
    }
}

fn binary(operator: Operator, a: f32, b: f32) -> f32 {
    match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => a / b,
        Operator::Less => f32::from(a < b),
        Operator::LessOrEqual => f32::from(a <= b),
        Operator::Greater => f32::from(a > b),
        Operator::GreaterOrEqual => f32::from(a >= b),
        Operator::Equal => f32::from(a == b),
        Operator::NotEqual => f32::from(a != b),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hash_and_noise_give_the_engines_values() {
        let values = |salt: Salt| [salt.hash(1.0), salt.hash(-2.5), salt.noise(1.0), salt.noise(-0.25)];
        assert_eq!(values(Salt::from_seed(0)), [0.8841683, 0.05539143, 0.40834904, 0.06311539]);
        assert_eq!(values(Salt::from_seed(42)), [0.8085159, 0.9588255, 0.5626922, 0.41102707]);
    }
}
