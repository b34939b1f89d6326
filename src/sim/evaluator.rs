//! Every param's value on every frame: latches, then expressions, holds and smoothing.

use std::sync::Arc;

use super::{Drive, ParamCurves, clock};
use crate::expr::{Inputs, Scope, Variable};
use crate::preset::{Binding, Emitter, Hold, Latch, Param, Preset, Values};

const MEMORY_FRAMES: u32 = 10 * clock::FRAMES_PER_SECOND;

/// Frames are worked out in order as far as they are asked for, and kept.
pub struct ParamEvaluator {
    preset: Arc<Preset>,
    drive: Drive,
    scope: Scope,
    latches: Vec<LatchState>,
    channels: Vec<Channel>,
    curves: ParamCurves,
}

impl ParamEvaluator {
    pub fn new(preset: Arc<Preset>, drive: Drive, emitter: Emitter) -> Self {
        Self::skipping(0, preset, drive, emitter)
    }

    /// Quick to reach a late `frame`, but only near the truth where holds or smoothing remember more than a few seconds.
    pub fn rough(frame: u32, preset: Arc<Preset>, drive: Drive, emitter: Emitter) -> Self {
        Self::skipping(frame.saturating_sub(MEMORY_FRAMES), preset, drive, emitter)
    }

    pub(super) fn skipping(frames: u32, preset: Arc<Preset>, drive: Drive, emitter: Emitter) -> Self {
        let (mut scope, mut curves, mut channels) =
            (Scope::new(preset.salt), ParamCurves::new(emitter, preset.routing, frames), Vec::new());
        for (param, binding) in preset.bindings_of(emitter) {
            if binding.expr.is_constant() {
                curves.set_still(param, scope.eval(&binding.expr, &|_| 0.0));
            } else {
                curves.add_moving(param);
                channels.push(Channel::new(binding));
            }
        }
        let latches = vec![LatchState::default(); preset.latches.len()];
        Self { preset, drive, scope, latches, channels, curves }
    }

    pub fn emitter(&self) -> Emitter {
        self.curves.emitter()
    }

    /// The curves at least as far as `frame`.
    pub fn through(&mut self, frame: u32) -> &ParamCurves {
        while self.curves.frames() < frame.min(clock::LAST_FRAME).max(self.curves.first_frame()) {
            if !self.channels.is_empty() || !self.latches.is_empty() {
                self.listen(self.curves.frames() + 1);
            }
            self.curves.push_frame(self.channels.iter_mut().map(Channel::smooth), &self.scope.latches);
        }
        &self.curves
    }

    /// Carries on under `drive`, if that has only added frames that have not been asked for yet.
    pub(super) fn lengthen(&mut self, drive: &Drive) -> bool {
        let continues = drive.continues(&self.drive, self.curves.frames());
        if continues {
            self.drive = drive.clone();
        }
        continues
    }

    pub fn finish(mut self, frame: u32) -> ParamCurves {
        self.through(frame);
        self.curves
    }

    /// The values that the engine uses, after fallbacks and clamps.
    pub fn used(&mut self, frame: u32) -> Values {
        self.through(frame).used(frame)
    }

    /// One param as its expression, hold and smoothing leave it.
    pub fn raw(&mut self, frame: u32, param: Param) -> f32 {
        self.through(frame).raw(frame, param)
    }

    /// Updates the latches, and each channel's target.
    fn listen(&mut self, frame: u32) {
        let inputs = self.drive.inputs(frame);
        let band = |index| self.drive.band(frame, &inputs, index);
        self.scope.inputs = inputs;
        for (index, (latch, state)) in self.preset.latches.iter().zip(&mut self.latches).enumerate() {
            let [arm, fire] = [&latch.arm, &latch.fire].map(|expr| self.scope.eval(expr, &band) > 0.5);
            self.scope.latches[index] = f32::from(state.update(latch, arm, fire));
        }
        for channel in &mut self.channels {
            if channel.takes_new_value(&self.scope.inputs) {
                channel.target = self.scope.eval(&channel.binding.expr, &band);
            }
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
    fn new(binding: &Binding) -> Self {
        let share = |secs: f32| (secs > 0.0).then(|| 1.0 - (-clock::DT / secs).exp());
        let (attack_share, release_share) = (share(binding.smoothing.attack), share(binding.smoothing.release));
        // A NaN output makes the first frame take its value outright.
        Self { binding: binding.clone(), attack_share, release_share, taken: None, target: 0.0, output: f32::NAN }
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
