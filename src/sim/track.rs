//! Every param's value on every frame: latches, then expressions, holds and smoothing.

use std::sync::Arc;

use super::{Drive, clock};
use crate::expr::{Inputs, Scope, Variable};
use crate::preset::{Binding, Hold, Latch, Param, Preset, Values};

/// Frames are worked out in order as far as they are asked for, and kept.
pub struct Track {
    preset: Arc<Preset>,
    drive: Drive,
    scope: Scope,
    still_raw: Values,
    still_used: Values,
    latches: Vec<LatchState>,
    channels: Vec<Channel>,
    /// One value for each channel, for each frame so far.
    rows: Vec<f32>,
    frames: u32,
}

impl Track {
    pub fn new(preset: Arc<Preset>, drive: Drive) -> Self {
        let mut scope = Scope::new(preset.salt);
        let (mut still_raw, mut still_used, mut channels) = (Values::default(), Values::default(), Vec::new());
        for (param, binding) in &preset.bindings {
            if binding.expr.is_constant() {
                still_raw[*param] = scope.eval(&binding.expr, &|_| 0.0);
                still_used[*param] = param.spec().used(still_raw[*param]);
            } else {
                channels.push(Channel::new(*param, binding));
            }
        }
        let latches = vec![LatchState::default(); preset.latches.len()];
        Self { preset, drive, scope, still_raw, still_used, latches, channels, rows: Vec::new(), frames: 0 }
    }

    /// The values that the engine uses, after fallbacks and clamps.
    pub fn used(&mut self, frame: u32) -> Values {
        let mut values = self.still_used;
        self.moving(frame).for_each(|(param, raw)| values[param] = param.spec().used(raw));
        values
    }

    /// One param as its expression, hold and smoothing leave it.
    pub fn raw(&mut self, frame: u32, param: Param) -> f32 {
        let still = self.still_raw[param];
        self.moving(frame).find(|(moving, _)| *moving == param).map_or(still, |(_, raw)| raw)
    }

    /// The raw values of the params that can change.
    pub fn moving(&mut self, frame: u32) -> impl Iterator<Item = (Param, f32)> {
        let frame = frame.clamp(1, clock::LAST_FRAME);
        while self.frames < frame && !self.channels.is_empty() {
            self.advance();
        }
        let row = &self.rows[(frame as usize - 1) * self.channels.len()..];
        self.channels.iter().map(|channel| channel.param).zip(row.iter().copied())
    }

    fn advance(&mut self) {
        self.frames += 1;
        let frame = self.frames;
        let band = |index| self.drive.band(frame, index);
        self.scope.inputs = self.drive.inputs(frame);
        for (index, (latch, state)) in self.preset.latches.iter().zip(&mut self.latches).enumerate() {
            let [arm, fire] = [&latch.arm, &latch.fire].map(|expr| self.scope.eval(expr, &band) > 0.5);
            self.scope.latches[index] = f32::from(state.update(latch, arm, fire));
        }
        for channel in &mut self.channels {
            if channel.takes_new_value(&self.scope.inputs) {
                channel.target = self.scope.eval(&channel.binding.expr, &band);
            }
            self.rows.push(channel.smooth());
        }
    }
}

#[derive(Clone, Default)]
struct LatchState {
    armed: bool,
    secs_left: f32,
    arm_was_true: bool,
    fire_was_true: bool,
}

impl LatchState {
    fn update(&mut self, latch: &Latch, arm: bool, fire: bool) -> bool {
        self.secs_left = (self.secs_left - clock::DT).max(0.0);
        self.armed |= arm && !self.arm_was_true;
        let fires = self.armed && arm && fire && !self.fire_was_true;
        if fires {
            self.armed = false;
            self.secs_left = latch.hold_secs;
        }
        (self.arm_was_true, self.fire_was_true) = (arm, fire);
        fires || self.secs_left > 0.0
    }
}

/// A moving param and what it remembers between frames.
struct Channel {
    param: Param,
    binding: Binding,
    /// The share of the gap closed in a frame, rising and falling. `None` closes all of it.
    attack_share: Option<f32>,
    release_share: Option<f32>,
    /// The time and bar at which a hold last took a value.
    taken: Option<(f32, f32)>,
    target: f32,
    output: f32,
}

impl Channel {
    fn new(param: Param, binding: &Binding) -> Self {
        let share = |secs: f32| (secs > 0.0).then(|| 1.0 - (-clock::DT / secs).exp());
        let (attack_share, release_share) = (share(binding.smoothing.attack), share(binding.smoothing.release));
        // A NaN output makes the first frame take its value outright.
        Self {
            param,
            binding: binding.clone(),
            attack_share,
            release_share,
            taken: None,
            target: 0.0,
            output: f32::NAN,
        }
    }

    fn takes_new_value(&mut self, inputs: &Inputs) -> bool {
        let Some(hold) = self.binding.hold else { return true };
        let (time, bar) = (inputs[Variable::Time], inputs[Variable::BarIndex]);
        let takes = self.taken.is_none_or(|(taken_time, taken_bar)| match hold {
            Hold::Beat => inputs[Variable::Beat] > 0.5,
            Hold::Bar => bar != taken_bar,
            Hold::Seconds(period) => time - taken_time >= period,
        });
        if takes {
            self.taken = Some((time, bar));
        }
        takes
    }

    fn smooth(&mut self) -> f32 {
        let (from, to) = (self.output, self.target);
        let share = if to > from { self.attack_share } else { self.release_share };
        self.output = match share.filter(|_| from.is_finite() && to.is_finite()) {
            Some(share) => {
                let eased = from + share * (to - from);
                // Rounding would leave it just short for ever, so it lands.
                if eased == from && share > 0.0 { to } else { eased }
            }
            None => to,
        };
        self.output
    }
}
