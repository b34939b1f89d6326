//! A shape's edges as they are seen in the picture.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::{Kind, Shape};

const RING_SEGMENTS: usize = 64;

impl Shape {
    /// Open paths around the shape's centre. There is always at least one point.
    pub fn outline(&self) -> Vec<Vec<Vec2>> {
        let turns = || (0..=RING_SEGMENTS).map(|step| step as f32 / RING_SEGMENTS as f32);
        let radii = [self.outer_radius, self.inner_radius].into_iter().filter(|radius| *radius != 0.0);
        let rings = |centre: Vec3| {
            radii
                .clone()
                .map(move |radius| turns().map(|turn| (centre + self.ring(turn) * radius).truncate()).collect())
        };
        let rectangle = |extents: Vec3| {
            let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (1.0, 1.0)];
            corners.map(|corner| Vec2::from(corner) * extents.truncate()).to_vec()
        };
        let mut paths: Vec<Vec<Vec2>> = match self.kind {
            Kind::Point => Vec::new(),
            Kind::Polyline => vec![self.chain.points().to_vec()],
            Kind::Circle | Kind::Cone => rings(Vec3::ZERO).collect(),
            Kind::Sphere => {
                radii.map(|radius| turns().map(|turn| Vec2::from_angle(TAU * turn) * radius).collect()).collect()
            }
            Kind::Box if self.is_hollow_box() => vec![rectangle(self.outer_extents), rectangle(self.inner_extents)],
            Kind::Box => vec![rectangle(self.outer_extents)],
            Kind::Cylinder => {
                let end = self.unit_axis() * self.length / 2.0;
                let side = self.across().0 * self.outer_radius;
                let walls = [side, -side].map(|side| vec![(side - end).truncate(), (side + end).truncate()]);
                rings(end).chain(rings(-end)).chain(walls).collect()
            }
        };
        paths.retain(|path| !path.is_empty());
        if paths.is_empty() {
            paths.push(vec![Vec2::ZERO]);
        }
        paths
    }

    /// The lowest and highest corners of the outline's bounding box.
    pub fn bounds(&self) -> (Vec2, Vec2) {
        let points = self.outline().into_iter().flatten();
        points.fold((Vec2::INFINITY, Vec2::NEG_INFINITY), |(low, high), point| (low.min(point), high.max(point)))
    }

    /// How far the outline reaches to either side of the centre.
    pub fn half_width(&self) -> f32 {
        let (low, high) = self.bounds();
        high.x.max(-low.x)
    }
}
