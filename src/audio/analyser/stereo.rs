//! Where the sound is between the speakers, and how wide.

use crate::audio::Stereo;
use crate::expr::{Inputs, Variable};

/// Sound that is under this on both sides has no position.
const QUIETEST: f32 = 0.001;

pub(super) fn measure(hop: &[Stereo], inputs: &mut Inputs) {
    let add =
        |[ll, rr, lr]: [f32; 3], [left, right]: &Stereo| [ll + left * left, rr + right * right, lr + left * right];
    let [left_power, right_power, shared] = hop.iter().fold([0.0; 3], add).map(|sum| sum / hop.len() as f32);
    let [left, right] = [left_power, right_power].map(f32::sqrt);
    let correlation = if left * right > 0.0 { (shared / (left * right)).clamp(-1.0, 1.0) } else { 0.0 };
    inputs[Variable::Balance] = balance([left, right]);
    inputs[Variable::Spread] = if left.max(right) < QUIETEST { 0.0 } else { (1.0 - correlation) / 2.0 };
}

pub(super) fn balance([left, right]: [f32; 2]) -> f32 {
    if left.max(right) < QUIETEST { 0.0 } else { (right - left) / (right + left) }
}
