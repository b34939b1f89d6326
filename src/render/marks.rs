//! Marks as the shader wants them: a quad each, and the one silhouette that they all share.

use std::f32::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};
use eframe::wgpu;
use glam::{Vec2, Vec3, Vec4};

use super::feedback::Flow;
use crate::analysis::View;
use crate::preset::{Param, Values};
use crate::sim::{Mark, Size};

/// Just under the most that a 16-bit float holds.
pub(super) const MAX_LIGHT: f32 = 65000.0;
/// A mark this large shows only its flat middle, and a larger one would upset the clipper.
const MAX_HALF_SIZE: f32 = 1000.0;
/// In the frame's units, more than a pixel of the smallest picture.
const SAMPLE_REACH: f32 = 0.05;
const MAX_POINTS: usize = 12;
const EDGE_SEGMENTS: usize = 8;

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

impl Quad {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Float32x2, 3 => Float32x2],
    };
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

    /// The share of the frame that it covers.
    pub fn area(&self) -> f32 {
        self.along.perp_dot(self.across).abs().min(1.0)
    }

    pub fn cost(&self, target: Size) -> f32 {
        Self::SETUP_COST + self.area() * target.pixels()
    }
}

/// Which silhouettes the shader must work out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct SilhouetteSwitches {
    /// `None` is the glint.
    shape: Option<u8>,
    blends_with_next: bool,
    rough_star: bool,
}

impl SilhouetteSwitches {
    pub fn of(values: &Values) -> Self {
        let shape = values[Param::Shape];
        let is_rough =
            [Param::StarCurve, Param::StarJitter, Param::StarWobble].iter().any(|param| values[*param] != 0.0);
        Self {
            shape: (shape >= 0.5).then_some(shape as u8),
            blends_with_next: shape >= 0.5 && shape.fract() > 0.0,
            rough_star: is_rough && shape > 2.0 && shape < 4.0,
        }
    }

    pub fn constants(self) -> [(&'static str, f64); 4] {
        [
            ("GLINT", self.shape.is_none().into()),
            ("SHAPE", self.shape.unwrap_or(0).into()),
            ("BLEND", self.blends_with_next.into()),
            ("ROUGH_STAR", self.rough_star.into()),
        ]
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct SilhouetteUniforms {
    /// Half the angle between two points, and the unit vector at that angle.
    half_sector: f32,
    points: f32,
    sector_edge: Vec2,
    valley: Vec2,
    blend: f32,
    /// The depth of a rough star's centre.
    core_radius: f32,
    /// For each spike, the points of its edge from tip to valley.
    edges: [[Vec4; EDGE_SEGMENTS + 1]; MAX_POINTS],
}

impl SilhouetteUniforms {
    pub fn new(values: &Values) -> Self {
        let half_sector = PI / values[Param::Points];
        let sector_edge = Vec2::from_angle(half_sector);
        let valley = sector_edge * values[Param::StarValley];
        let edge = |spike: usize, jitter: f32, wobble: f32| -> [Vec2; EDGE_SEGMENTS + 1] {
            let key = (values[Param::StarSeed] as u32).wrapping_mul(2_654_435_761).wrapping_add(spike as u32);
            let tip = Vec2::X * (1.0 + jitter * (2.0 * hash(key) - 1.0));
            let control = (1.0 - values[Param::StarCurve]) * (tip + valley) / 2.0;
            let point = |step: usize| {
                let t = step as f32 / EDGE_SEGMENTS as f32;
                let wave = (TAU * (values[Param::StarWobbleFreq] * t + hash(key.wrapping_add(1_640_531_527)))).sin()
                    * (PI * t).sin();
                tip.lerp(control, t).lerp(control.lerp(valley, t), t) * (1.0 + 0.25 * wobble * wave)
            };
            std::array::from_fn(point)
        };
        let distance_from_centre =
            |&[a, b]: &[Vec2; 2]| a.lerp(b, (-a.dot(b - a) / (b - a).length_squared()).clamp(0.0, 1.0)).length();
        Self {
            half_sector,
            points: values[Param::Points],
            sector_edge,
            valley,
            blend: values[Param::Shape].fract(),
            core_radius: edge(0, 0.0, 0.0).array_windows().map(distance_from_centre).fold(f32::INFINITY, f32::min),
            edges: std::array::from_fn(|spike| {
                edge(spike, values[Param::StarJitter], values[Param::StarWobble])
                    .map(|point| Vec4::from((point, Vec2::ZERO)))
            }),
        }
    }
}

/// PCG, in 0..1.
fn hash(key: u32) -> f32 {
    let a = key.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
    let b = (a ^ (a >> (4 + (a >> 28)))).wrapping_mul(277_803_737);
    (b ^ (b >> 22)) as f32 / 2_f32.powi(32)
}
