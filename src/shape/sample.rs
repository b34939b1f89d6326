//! One random birthplace on a shape, with Modoki's distributions.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec2, Vec3};

use super::{Kind, Shape};

/// A birthplace relative to the shape's centre, and the shape's own direction there.
#[derive(Clone, Copy, Debug)]
pub struct Emission {
    pub position: Vec3,
    pub direction: Vec3,
}

impl Shape {
    /// `draw(n)` is the nth of up to five independent uniform values in 0..1.
    pub fn sample(&self, draw: impl Fn(u32) -> f32) -> Emission {
        let heading = self.heading().unwrap_or_default();
        let along_heading = |position| Emission { position, direction: heading };
        match self.kind {
            Kind::Point => along_heading(Vec3::ZERO),
            Kind::Polyline => along_heading(self.chain.at(draw(0)).extend(0.0)),
            Kind::Box => along_heading(self.in_box(draw)),
            Kind::Circle => along_heading(self.on_disc(draw(0), draw(1))),
            Kind::Cylinder => along_heading(self.on_disc(draw(0), draw(1)) + heading * self.length * (draw(2) - 0.5)),
            Kind::Cone => {
                // Uniform in angle, not in solid angle, so the middle of the cone is denser.
                let (sin, cos) = (self.half_angle_degrees.to_radians() * draw(2)).sin_cos();
                Emission {
                    position: self.on_disc(draw(0), draw(1)),
                    direction: heading * cos + self.ring(draw(3)) * sin,
                }
            }
            Kind::Sphere => {
                let y = 2.0 * draw(1) - 1.0;
                let level = Vec2::from_angle(TAU * draw(2)) * (1.0 - y * y).sqrt();
                let direction = Vec3::new(level.x, y, level.y);
                let radius = self.inner_radius.powi(3).lerp(self.outer_radius.powi(3), draw(0)).cbrt();
                Emission { position: direction * radius, direction }
            }
        }
    }

    /// The unit vector across the axis at this fraction of a turn.
    pub(super) fn ring(&self, turn: f32) -> Vec3 {
        let (first, second) = self.across();
        let (sin, cos) = (TAU * turn).sin_cos();
        first * cos + second * sin
    }

    fn on_disc(&self, area: f32, turn: f32) -> Vec3 {
        // Area grows with r², so blend the squares; blending the radii would crowd the inner edge.
        self.ring(turn) * self.inner_radius.powi(2).lerp(self.outer_radius.powi(2), area).sqrt()
    }

    fn in_box(&self, draw: impl Fn(u32) -> f32) -> Vec3 {
        let mut unit = Vec3::new(draw(0), draw(1), draw(2)) * 2.0 - 1.0;
        if !self.is_hollow_box() {
            return unit * self.outer_extents;
        }
        // Every layer and every face is as likely as any other, whatever its area.
        let face = (draw(3) * 6.0) as usize % 6;
        unit[face / 2] = if face.is_multiple_of(2) { 1.0 } else { -1.0 };
        unit * self.inner_extents.lerp(self.outer_extents, draw(4))
    }
}
