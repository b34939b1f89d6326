//! How an object looks on one frame.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::Object;
use super::random::channel;
use crate::preset::{ColorTable, Param, Values};

/// The half-size of a mark at `size = 1`, in world units.
pub const HALF_SIZE: f32 = 0.019;
/// The share of life over which every mark rises from black.
const ATTACK: f32 = 0.08;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    /// World units, before zoom and pan.
    pub position: Vec2,
    pub half_size: f32,
    /// Radians anticlockwise.
    pub angle: f32,
    /// Linear light.
    pub color: Vec3,
}

/// The share of its light that a mark has at `life` (0 to 1), with `spawn_fade` applied.
pub fn envelope(life: f32, spawn_fade: f32) -> f32 {
    let ramp = if spawn_fade == 0.0 { 1.0 } else { (life / spawn_fade).clamp(0.0, 1.0) };
    (life / ATTACK).clamp(0.0, 1.0) * (1.0 - life).clamp(0.0, 1.0).sqrt() * ramp
}

/// What all the marks of a frame share.
#[derive(Clone, Copy)]
pub struct Appearance<'a> {
    pub values: Values,
    pub palettes: &'a [ColorTable; 2],
    pub time: f32,
    pub spin_total: f32,
}

impl Appearance<'_> {
    pub fn of(&self, object: &Object) -> Mark {
        let values = &self.values;
        let draw = |channel| object.key.draw(channel);
        let age = self.time - object.birth;
        let flicker = if values[Param::Twinkle] > 0.0 {
            let hertz = 0.35 + draw(channel::TWINKLE_RATE) * 1.25;
            (1.0 + values[Param::Twinkle] * (TAU * (hertz * self.time + draw(channel::TWINKLE_PHASE))).sin()).max(0.0)
        } else {
            1.0
        };
        let light =
            values[Param::Brightness] * envelope(age / object.flight.life_secs, values[Param::SpawnFade]) * flicker;
        Mark {
            position: object.flight.position(age),
            half_size: values[Param::Size]
                * HALF_SIZE
                * (1.0 + (draw(channel::SIZE) - 0.5) * values[Param::SizeSpread]),
            angle: draw(channel::ANGLE) * TAU
                + (draw(channel::SPIN) * 2.0 - 1.0) * (self.spin_total - object.spin_total_at_birth),
            color: ColorTable::color(self.palettes, values, values.hue_of(draw(channel::COLOR))) * light,
        }
    }
}
