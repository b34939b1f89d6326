//! The frame as zoom and pan place it over the world, and the part of it that a kaleidoscope shows.

use glam::Vec2;
use smallvec::SmallVec;

use super::Fold;
use crate::preset::{Param, Values};
use crate::sim::Flight;

const FOLDED_STEPS: u8 = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub zoom: f32,
    pub pan: Vec2,
    /// The frame's half-width and half-height.
    pub half_extents: Vec2,
    pub fold: Option<Fold>,
}

/// The stretches of a flight that are in view, as ages in order. An arc can leave by the top and come back.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InView(SmallVec<[f32; 2], 2>);

impl InView {
    pub fn secs(&self) -> f32 {
        self.secs_before(f32::INFINITY)
    }

    pub fn secs_before(&self, age: f32) -> f32 {
        self.0.iter().map(|[from, to]| (to.min(age) - from).max(0.0)).sum()
    }

    /// The first and last ages in view.
    pub fn span(&self) -> Option<[f32; 2]> {
        Some([self.0.first()?[0], self.0.last()?[1]])
    }

    /// The age by which this share of its time in view has passed.
    pub fn age_at(&self, share: f32) -> f32 {
        let (mut left, mut age) = (share * self.secs(), 0.0);
        for [from, to] in &self.0 {
            if left >= 0.0 {
                (age, left) = (to.min(from + left), left - (to - from));
            }
        }
        age
    }
}

impl View {
    pub const PARAMS: [Param; 3] = [Param::Zoom, Param::PanX, Param::PanY];

    pub fn new(values: &Values, aspect: f32) -> Self {
        let fold =
            Fold::new(values, aspect).filter(|fold| values.blend_over().is_none() && !fold.is_fed_by_trails(values));
        Self { fold, ..Self::from_params(Self::PARAMS.map(|param| values[param]), aspect) }
    }

    /// With no zoom or pan, so that the world's units are the frame's.
    pub fn of_frame(aspect: f32) -> Self {
        Self::from_params([1.0, 0.0, 0.0], aspect)
    }

    pub fn unfolded(self) -> Self {
        Self { fold: None, ..self }
    }

    pub(super) fn from_params([zoom, pan_x, pan_y]: [f32; 3], aspect: f32) -> Self {
        Self { zoom, pan: Vec2::new(pan_x, pan_y), half_extents: Vec2::new(aspect, 1.0), fold: None }
    }

    /// A direction, scaled so that 0.5 + its dot product with a place (−1 to 1 each way) runs from 0 to 1 over the frame.
    pub fn ramp_axis(&self, way: Vec2) -> Vec2 {
        let stretched = way * self.half_extents;
        0.5 * stretched / stretched.abs().element_sum()
    }

    pub fn frame_from_world(&self, world: Vec2) -> Vec2 {
        world * self.zoom + self.pan
    }

    pub fn world_from_frame(&self, frame: Vec2) -> Vec2 {
        (frame - self.pan) / self.zoom
    }

    pub fn contains(&self, world: Vec2) -> bool {
        let place = self.frame_from_world(world);
        place.abs().cmple(self.half_extents).all() && self.fold.is_none_or(|fold| fold.shows(place))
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
        let mut in_view = InView::default();
        self.follow(flight, [0.0, flight.duration_secs], &mut in_view);
        in_view
    }

    /// Adds to `in_view` the stretches between two ages, which are later than any that it holds.
    pub(super) fn follow(&self, flight: &Flight, [start, end]: [f32; 2], in_view: &mut InView) {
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
        let mut ages = [start, at_x(low.x), at_x(high.x), a, b, c, d, end].map(|age| age.max(start).min(end));
        ages.sort_unstable_by(f32::total_cmp);

        // A slice has too many edges for that, so what is in the frame is walked in short steps.
        let steps = if self.fold.is_some() { FOLDED_STEPS } else { 1 };
        let is_seen = |view: Self, [from, to]: [f32; 2]| to > from && view.contains(flight.position(from.midpoint(to)));
        let in_frame = ages.array_windows().filter(|stretch| is_seen(self.unfolded(), **stretch));
        let stepped = in_frame.flat_map(|&[from, to]| {
            let age = move |step: u8| {
                if step == steps { to } else { from + (to - from) * f32::from(step) / f32::from(steps) }
            };
            (0..steps).map(move |step| [age(step), age(step + 1)])
        });
        for [from, to] in stepped.filter(|stretch| steps == 1 || is_seen(*self, *stretch)) {
            match in_view.0.last_mut() {
                Some([_, last]) if *last == from => *last = to,
                _ => in_view.0.push([from, to]),
            }
        }
    }
}
