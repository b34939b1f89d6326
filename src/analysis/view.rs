//! The frame as zoom and pan place it over the world.

use glam::Vec2;

use crate::preset::{Param, Values};
use crate::sim::Flight;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub zoom: f32,
    pub pan: Vec2,
    /// The frame's half-width and half-height.
    pub half_extents: Vec2,
}

/// The stretches of a flight that are in view, as ages. An arc can leave by the top and come back, so up to two.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct InView([[f32; 2]; 2]);

impl InView {
    pub fn secs(&self) -> f32 {
        self.secs_before(f32::INFINITY)
    }

    pub fn secs_before(&self, age: f32) -> f32 {
        self.0.iter().map(|[from, to]| (to.min(age) - from).max(0.0)).sum()
    }

    /// The first and last ages in view.
    pub fn span(&self) -> Option<[f32; 2]> {
        let mut stretches = self.0.iter().filter(|[from, to]| to > from);
        let first = stretches.next()?;
        Some([first[0], stretches.next().unwrap_or(first)[1]])
    }
}

impl View {
    pub fn new(values: &Values, aspect: f32) -> Self {
        Self {
            zoom: values[Param::Zoom],
            pan: Vec2::new(values[Param::PanX], values[Param::PanY]),
            half_extents: Vec2::new(aspect, 1.0),
        }
    }

    pub fn frame_from_world(&self, world: Vec2) -> Vec2 {
        world * self.zoom + self.pan
    }

    pub fn world_from_frame(&self, frame: Vec2) -> Vec2 {
        (frame - self.pan) / self.zoom
    }

    pub fn contains(&self, world: Vec2) -> bool {
        self.frame_from_world(world).abs().cmple(self.half_extents).all()
    }

    pub fn inset(self, margin: f32) -> Self {
        Self { half_extents: (self.half_extents - margin).max(Vec2::splat(margin / 10.0)), ..self }
    }

    /// The lowest and highest corners of the frame, in world units.
    pub fn world_corners(&self) -> (Vec2, Vec2) {
        let [a, b] = [-self.half_extents, self.half_extents].map(|corner| self.world_from_frame(corner));
        (a.min(b), a.max(b))
    }

    pub fn stretches(&self, flight: &Flight) -> InView {
        // It can only enter or leave where it crosses the line of an edge.
        let (low, high) = self.world_corners();
        let (origin, velocity, gravity) = (flight.origin, flight.velocity, flight.gravity);
        let at_x = |x: f32| (x - origin.x) / velocity.x;
        let at_y = |y: f32| {
            // This form of the roots keeps its precision as gravity nears 0.
            let rise = y - origin.y;
            let q = velocity.y + (velocity.y * velocity.y - 2.0 * gravity * rise).sqrt().copysign(velocity.y);
            [2.0 * rise / q, q / gravity]
        };
        let ([a, b], [c, d]) = (at_y(low.y), at_y(high.y));
        let end = flight.duration_secs;
        let mut ages = [0.0, at_x(low.x), at_x(high.x), a, b, c, d, end].map(|age| age.max(0.0).min(end));
        ages.sort_unstable_by(f32::total_cmp);

        let (mut stretches, mut count) = ([[0.0; 2]; 2], 0);
        for &[from, to] in
            ages.array_windows().filter(|[from, to]| to > from && self.contains(flight.position(from.midpoint(*to))))
        {
            if count == 2 || count == 1 && stretches[0][1] == from {
                stretches[count - 1][1] = to;
            } else {
                stretches[count] = [from, to];
                count += 1;
            }
        }
        InView(stretches)
    }
}
