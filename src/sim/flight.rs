//! One mark's path, which is fixed at birth and is a closed form in its age.

use std::f32::consts::TAU;

use glam::Vec2;

use super::random::channel;
use crate::preset::{Param, Values};
use crate::shape::{Direction, Source};

/// Marks are retired this many half-frames out, at the sides and the bottom but never the top.
pub const RETIREMENT_BOUND: f32 = 1.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    pub origin: Vec2,
    pub velocity: Vec2,
    pub gravity: f32,
    /// The life that its light is stretched over.
    pub life_secs: f32,
    /// Its life, or less if it reaches a retirement bound first.
    pub duration_secs: f32,
}

impl Flight {
    pub fn position(&self, age_secs: f32) -> Vec2 {
        self.origin + self.velocity * age_secs - Vec2::new(0.0, 0.5 * self.gravity * age_secs * age_secs)
    }

    /// The age at which it turns over, whether or not it lives that long.
    pub fn crest_age(&self) -> Option<f32> {
        (self.gravity > 0.0 && self.velocity.y > 0.0).then(|| self.velocity.y / self.gravity)
    }

    pub fn ends_by_age(&self) -> bool {
        self.duration_secs >= self.life_secs
    }
}

/// The params that a frame fixes into the marks it spawns.
#[derive(Clone, Copy)]
pub struct Launcher<'a> {
    pub values: &'a Values,
    pub source: Option<&'a Source>,
    pub aspect: f32,
}

impl Launcher<'_> {
    /// `draw` gives the mark's uniform value for each random channel.
    #[inline(always)] // It runs for every mark, and a call costs a tenth of that.
    pub fn launch(&self, draw: impl Fn(u32) -> f32) -> Flight {
        let values = self.values;
        let around = |heading: f32| {
            let (sin, cos) = (heading + (draw(channel::HEADING) - 0.5) * values[Param::Spread]).sin_cos();
            Vec2::new(sin, cos)
        };
        let (offset, velocity) = match self.source {
            None => {
                let x = (draw(channel::PLACE) * 2.0 - 1.0) * (self.aspect * values[Param::SourceWidth]);
                (Vec2::new(x, 0.0), around(values[Param::LaunchAngle]) * values[Param::LaunchSpeed])
            }
            Some(source) => {
                let emission = source.shape.sample(|index| draw(channel::FIRST_OF_SHAPE + index));
                let offset = emission.position.truncate();
                let direction = match source.direction {
                    Direction::Throw => around(values[Param::LaunchAngle]),
                    Direction::Shape => emission.direction.truncate(),
                    // From the very centre, every way is outward.
                    Direction::Outward if offset == Vec2::ZERO => around(TAU * draw(channel::PLACE)),
                    Direction::Outward => around(offset.x.atan2(offset.y)),
                };
                (
                    offset,
                    direction * values[Param::LaunchSpeed] * (1.0 + (draw(channel::SPEED) - 0.5) * source.speed_spread),
                )
            }
        };
        let life_secs = self.life(draw(channel::LIFE));
        let (origin, gravity) = (Vec2::new(offset.x, values[Param::SourceY] + offset.y), values[Param::Gravity]);
        Flight {
            origin,
            velocity,
            gravity,
            life_secs,
            duration_secs: life_secs.min(self.time_to_exit(origin, velocity, gravity)),
        }
    }

    /// The life of a mark whose draw is `u`: 0 gives the shortest and 1 the longest.
    pub fn life(&self, u: f32) -> f32 {
        let limits = &Param::Lifetime.spec().limits;
        (self.values[Param::Lifetime] * (1.0 + (u - 0.5) * self.values[Param::LifetimeSpread]))
            .clamp(*limits.start(), *limits.end())
    }

    fn time_to_exit(&self, origin: Vec2, velocity: Vec2, gravity: f32) -> f32 {
        let (side, drop) = (self.aspect * RETIREMENT_BOUND, origin.y + RETIREMENT_BOUND);
        if !(origin.x.abs() <= side && drop >= 0.0) {
            return 0.0;
        }
        let to_side =
            if velocity.x == 0.0 { f32::INFINITY } else { (side.copysign(velocity.x) - origin.x) / velocity.x };
        let to_bottom = if gravity > 0.0 {
            (velocity.y + (velocity.y * velocity.y + 2.0 * gravity * drop).sqrt()) / gravity
        } else if gravity == 0.0 && velocity.y < 0.0 {
            drop / -velocity.y
        } else {
            f32::INFINITY
        };
        to_side.max(0.0).min(to_bottom.max(0.0))
    }
}

/// How far back prewarm invents births.
pub fn prewarm_secs(values: &Values) -> f32 {
    let lifetime = values[Param::Lifetime];
    (values[Param::Prewarm] * lifetime).min(lifetime * (1.0 + values[Param::LifetimeSpread] * 0.5))
}
