//! Marks as the shader wants them: a quad each.

use bytemuck::{Pod, Zeroable};
use eframe::wgpu;
use glam::{Vec2, Vec3, vec2};

use super::bounds::Bounds;
use super::feedback::Flow;
use crate::analysis::View;
use crate::preset::{Size, Values};
use crate::sim::Mark;

/// Just under the most that a 16-bit float holds.
pub(super) const MAX_LIGHT: f32 = 65000.0;
/// A mark this large shows only its flat middle, and a larger one would upset the clipper.
const MAX_HALF_SIZE: f32 = 1000.0;
/// In the frame's units, more than a pixel of the smallest picture.
const SAMPLE_REACH: f32 = 0.05;
/// In pixels. A smaller mark is quicker as one triangle, though that is larger than its square.
const SMALL_AREA: f32 = 200.0;

/// One mark, in the frame's units after zoom and pan.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Quad {
    /// Colour, and the gain on coverage.
    light: [f32; 4],
    /// As fractions of the frame's half-width and half-height, like the two axes.
    centre: Vec2,
    along: Vec2,
    across: Vec2,
}

/// Marks are drawn from these, and not as instances, since a software adapter starts afresh for each instance.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Corner {
    light: [f32; 4],
    position: Vec2,
    /// Where it is on the figure.
    local: Vec2,
}

impl Corner {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Float32x2],
    };
}

impl Quad {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Float32x2, 3 => Float32x2],
    };
    /// As two triangles, in the terms of [`Corner::local`].
    pub const SQUARE: [Vec2; 6] =
        [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(1.0, 1.0)];
    /// Setting up a quad takes a software adapter as long as this many pixels.
    pub const SETUP_COST: f32 = 250.0;

    /// The marks that touch the frame, or the kaleidoscope's slice of it. `fade` dims their light and their coverage.
    pub fn all(
        marks: impl Iterator<Item = Mark>,
        values: &Values,
        display: Size,
        fade: f32,
    ) -> impl Iterator<Item = Self> {
        let view = View::new(values, display.width as f32 / display.height as f32);
        // A trail might be wanted by a later fold.
        let slice = view.fold.filter(|_| !values.stages().trails);
        marks.filter_map(move |mark| {
            let (centre, half_size) =
                (view.frame_from_world(mark.position), mark.half_size.clamp(-MAX_HALF_SIZE, MAX_HALF_SIZE));
            let touches = (centre.abs() - 1.5 * half_size.abs()).cmplt(view.half_extents).all()
                && slice.is_none_or(|slice| slice.may_show(centre, 1.5 * half_size.abs() + SAMPLE_REACH));
            (touches && !mark.color.is_nan() && mark.angle.is_finite()).then(|| {
                let along = Vec2::from_angle(mark.angle) * half_size;
                Self {
                    light: (mark.color.clamp(Vec3::splat(-MAX_LIGHT), Vec3::splat(MAX_LIGHT)).extend(1.0) * fade)
                        .into(),
                    centre: centre / view.half_extents,
                    along: along / view.half_extents,
                    across: along.perp() / view.half_extents,
                }
            })
        })
    }

    /// Where feedback has taken it, unless that is out of the frame.
    pub fn carried(self, flow: &Flow) -> Option<Self> {
        // Its bright middle is followed, since a ripple moves one side of a mark quite unlike the other.
        let ends = |axis: Vec2| [0.5, -0.5].map(|share| flow.carry(self.centre + share * axis).0);
        let ([front, back], [left, right], (_, is_gone)) =
            (ends(self.along), ends(self.across), flow.carry(self.centre));
        let centre = (front + back + left + right) / 4.0;
        (!is_gone).then_some(Self { centre, along: front - back, across: left - right, ..self })
    }

    /// Whether `all` of these are drawn sooner as a triangle each.
    pub fn are_small(all: &[Self], target: Size) -> bool {
        all.iter().map(Self::area).sum::<f32>() * target.pixels() < SMALL_AREA * all.len() as f32
    }

    /// With the figure squeezed to this `width`.
    pub fn corner(&self, local: Vec2, width: f32) -> Corner {
        let position = self.centre + self.along * local.x + self.across * (local.y * width);
        Corner { light: self.light, position, local }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.centre, self.along.abs() + self.across.abs())
    }

    /// The share of the frame that it covers.
    pub fn area(&self) -> f32 {
        self.along.perp_dot(self.across).abs().min(1.0)
    }

    pub fn cost(&self, target: Size) -> f32 {
        Self::SETUP_COST + self.area() * target.pixels()
    }
}
