//! How the past moves: backwards for the shader, and forwards for the marks that a draft sketches.
//!
//! Places are in frame heights from the top left, with y down.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use crate::preset::Param::{FbCenterX, FbCenterY, FbDx, FbDy, FbRotate, FbWarp, FbZoom};
use crate::preset::{Values, Warp};
use crate::sim::clock;

/// Has the numbers of `Feedback` in `trails.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(super) struct Feedback {
    centre: Vec2,
    slide: Vec2,
    /// Undoes the turn and the zoom, as a complex factor.
    unturn: Vec2,
    warp: f32,
    aspect: f32,
    /// The share of the past that is kept.
    pub fade: f32,
}

impl Feedback {
    /// The movement over this many frames at these values, and the warp to apply, unless the past stands still.
    pub fn over(frames: f32, values: &Values, aspect: f32) -> (Self, Option<Warp>) {
        let (secs, zoom) = (frames * clock::DT, if values[FbZoom] > 0.0 { values[FbZoom] } else { 1.0 });
        let feedback = Self {
            centre: Vec2::new(values[FbCenterX] * aspect, values[FbCenterY]),
            slide: Vec2::new(values[FbDx], values[FbDy]) * secs,
            unturn: Vec2::from_angle(-values[FbRotate] * secs) / zoom.powf(secs),
            warp: values[FbWarp] * secs,
            aspect,
            ..Self::default()
        };
        let warp = if feedback.warp == 0.0 { Warp::None } else { values.routing.warp };
        (feedback, (values.stages().feedback && frames > 0.0).then_some(warp))
    }

    /// Where what is at `place` goes. One frame's warp is so slight that its opposite undoes it.
    fn carry(&self, warp: Warp, place: Vec2) -> Vec2 {
        let (ray, strength) = (place - self.centre, -self.warp);
        let unwarped = match warp {
            Warp::None => ray,
            Warp::Swirl => Vec2::from_angle(-strength * (-ray.length_squared() / 0.245).exp()).rotate(ray),
            Warp::Ripple => ray * (1.0 - strength * (18.0 * ray.length()).sin() / ray.length().max(1e-4)),
            Warp::Fisheye => ray * (1.0 + strength * ray.length_squared()),
        };
        let turn = Vec2::new(self.unturn.x, -self.unturn.y) / self.unturn.length_squared();
        self.centre + self.slide + turn.rotate(unwarped)
    }
}

/// Fine enough for a ripple's rings.
const NODES: [usize; 2] = [49, 29];

/// Where each part of an earlier frame has been carried to by now, as a net over the frame.
#[derive(Clone)]
pub(super) struct Flow {
    /// Row by row, with whether each has left the frame, and so is gone for good.
    nodes: Vec<(Vec2, bool)>,
    aspect: f32,
}

impl Flow {
    pub fn new(aspect: f32) -> Self {
        let share = |index: usize, axis: usize| index as f32 / (NODES[axis] - 1) as f32;
        let node = |index| (Vec2::new(aspect * share(index % NODES[0], 0), share(index / NODES[0], 1)), false);
        Self { nodes: (0..NODES[0] * NODES[1]).map(node).collect(), aspect }
    }

    /// Adds one frame's movement. Their order is not kept, which matters only while it is changing fast.
    pub fn add(&mut self, values: &Values) {
        let (feedback, Some(warp)) = Feedback::over(1.0, values, self.aspect) else { return };
        let (middle, reach) = (Vec2::new(self.aspect, 1.0) / 2.0, Vec2::new(self.aspect, 1.0) / 2.0 + 0.02);
        for (place, is_gone) in &mut self.nodes {
            *place = feedback.carry(warp, *place).clamp(Vec2::splat(-9.0), Vec2::splat(9.0));
            *is_gone |= !(*place - middle).abs().cmple(reach).all();
        }
    }

    /// Where a place has gone, and whether it has left the frame. Places run from −1 to 1 over the frame, with y up.
    pub fn carry(&self, place: Vec2) -> (Vec2, bool) {
        let cells = Vec2::from(NODES.map(|nodes| (nodes - 1) as f32));
        let (at, half) = ((Vec2::new(place.x, -place.y) + 1.0) / 2.0 * cells, Vec2::new(self.aspect, -1.0) / 2.0);
        let corner = at.floor().clamp(Vec2::ZERO, cells - 1.0);
        let (first, within) = (corner.y as usize * NODES[0] + corner.x as usize, at - corner);
        let corners = [0, 1, NODES[0], NODES[0] + 1].map(|offset| self.nodes[first + offset]);
        let [a, b, c, d] = corners.map(|(node, _)| node);
        let carried = a.lerp(b, within.x).lerp(c.lerp(d, within.x), within.y);
        ((carried - half.abs()) / half, corners.iter().all(|(_, is_gone)| *is_gone))
    }
}
