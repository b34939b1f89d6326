//! The one figure that all of an emitter's marks share, as `marks.wgsl` wants it.

use std::f32::consts::{PI, SQRT_2, TAU};

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use crate::preset::{Param, Values};

const EDGE_SEGMENTS: usize = 8;
/// A glint is a circle on a narrower quad.
const GLINT_WIDTH: f32 = 0.55;
/// No figure but a rough star reaches further from its centre than a heart's lobes.
const REACH: f32 = 1.04;

/// Which silhouettes the shader must work out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct SilhouetteSwitches {
    shape: u8,
    blends_with_next: bool,
    has_many_points: bool,
    pub is_rough_star: bool,
}

impl SilhouetteSwitches {
    pub fn of(values: &Values) -> Self {
        let shape = values[Param::Shape];
        let is_rough =
            [Param::StarCurve, Param::StarJitter, Param::StarWobble].iter().any(|param| values[*param] != 0.0);
        Self {
            shape: shape as u8,
            blends_with_next: shape >= 0.5 && shape.fract() > 0.0,
            has_many_points: shape > 1.0 && shape < 4.0 && values[Param::Points] > 8.0,
            is_rough_star: is_rough && shape > 2.0 && shape < 4.0,
        }
    }

    pub fn constants(self) -> [(&'static str, f64); 4] {
        [
            ("SHAPE", self.shape.into()),
            ("BLEND", self.blends_with_next.into()),
            ("MANY_POINTS", self.has_many_points.into()),
            ("ROUGH_STAR", self.is_rough_star.into()),
        ]
    }
}

/// Has the numbers of the shader's struct of the same name.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Silhouette {
    /// The normals of the lines at 8, 4, 2 and 1 times half the angle between two points, or zero past half a turn.
    /// Their length is √2, which saves a pixel from doubling its distance.
    mirrors: [Vec2; 4],
    valley: f32,
    blend: f32,
    /// The depth of a rough star's centre.
    core_radius: f32,
}

/// One of a rough star's, as rows of the shader's table.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Spike {
    /// From tip to valley, as if it pointed along x.
    edge: Edge,
    heading: Vec2,
    /// With the centre, these are the corners of a kite that holds it.
    sides: [Vec2; 2],
    tip: Vec2,
    padding: Vec2,
}

type Edge = [Vec2; EDGE_SEGMENTS + 1];

impl Spike {
    /// Two triangles.
    pub const VERTICES: u32 = 6;
}

impl Silhouette {
    /// Of its quad, as a share of the length.
    pub fn width(values: &Values) -> f32 {
        if values[Param::Shape] >= 0.5 { 1.0 } else { GLINT_WIDTH }
    }

    /// A small equilateral one that holds any figure but a rough star.
    pub fn triangle(values: &Values) -> [Vec2; 3] {
        let (shape, points) = (values[Param::Shape], values[Param::Points]);
        // From the first tip round, the corners are tips and valleys by turns.
        let valley = if shape == 3.0 { values[Param::StarValley] } else { 0.0 };
        let corner = |step: usize| [1.0, valley][step % 2] * Vec2::from_angle(PI * step as f32 / points);
        let reach = |way: Vec2| match shape {
            2.0 | 3.0 => (0..2 * points as usize).map(|step| corner(step).dot(way)).fold(0.0, f32::max),
            _ if shape > 3.0 => REACH,
            _ => 1.0,
        };
        let sides = [0.0, 1.0, 2.0].map(|third| Vec2::from_angle((PI / points) + third * TAU / 3.0));
        let meet = |a: Vec2, b: Vec2| (reach(b) * a.perp() - reach(a) * b.perp()) / a.perp_dot(b);
        std::array::from_fn(|side| meet(sides[side], sides[(side + 1) % 3]))
    }

    pub fn new(values: &Values) -> Self {
        let points = values[Param::Points];
        let mirror =
            |steps: f32| if steps < points { Vec2::from_angle(PI * steps / points).perp() } else { Vec2::ZERO };
        let distance_from_centre =
            |&[a, b]: &[Vec2; 2]| a.lerp(b, (-a.dot(b - a) / (b - a).length_squared()).clamp(0.0, 1.0)).length();
        let even_edge = curve(Vec2::X, values);
        let core_radius = even_edge.array_windows().map(distance_from_centre).fold(f32::INFINITY, f32::min);
        Self {
            mirrors: [8.0, 4.0, 2.0, 1.0].map(|steps| SQRT_2 * mirror(steps)),
            valley: values[Param::StarValley],
            blend: values[Param::Shape].fract(),
            core_radius,
        }
    }

    pub fn spikes(&self, values: &Values) -> Vec<Spike> {
        let count = values[Param::Points] as u32;
        let edges = Vec::from_iter((0..count).map(|spike| rough_edge(spike, values)));
        // A blend must also hold the other figure.
        let kite = |edge: &Edge| match self.blend > 0.0 {
            true => (Vec2::X, sector_edge(values)),
            false => (Vec2::X * edge[0].x.max(self.valley), self.valley * sector_edge(values)),
        };
        let growth_for = |edge: &Edge| {
            let (tip, side) = kite(edge);
            let outwards = (tip - side).perp() / (tip - side).perp().dot(tip);
            let for_other_figure = if self.blend > 0.0 { REACH * outwards.length() } else { 0.0 };
            edge.iter().map(|point| point.dot(outwards)).fold(for_other_figure, f32::max)
        };
        let growth = edges.iter().map(growth_for).fold(1.0, f32::max);
        let heading = |spike: u32| Vec2::from_angle(TAU * (spike % count) as f32 / count as f32);
        let spike = |(index, edge): (u32, &Edge)| {
            let (tip, side) = kite(edge);
            // Neighbours get the very same corner, so no pixel is missed or drawn twice.
            let sides = [index + count - 1, index].map(|before| heading(before).rotate(side) * growth);
            let tip = heading(index).rotate(tip) * growth;
            Spike { edge: *edge, heading: heading(index), sides, tip, padding: Vec2::ZERO }
        };
        (0..).zip(&edges).map(spike).collect()
    }
}

fn sector_edge(values: &Values) -> Vec2 {
    Vec2::from_angle(PI / values[Param::Points])
}

fn rough_edge(spike: u32, values: &Values) -> Edge {
    let key = (values[Param::StarSeed] as u32).wrapping_mul(2_654_435_761).wrapping_add(spike);
    let tip = Vec2::X * (1.0 + values[Param::StarJitter] * (2.0 * hash(key) - 1.0));
    let (smooth, phase) = (curve(tip, values), hash(key.wrapping_add(1_640_531_527)));
    std::array::from_fn(|step| {
        let t = step as f32 / EDGE_SEGMENTS as f32;
        let wave = (TAU * (values[Param::StarWobbleFreq] * t + phase)).sin() * (PI * t).sin();
        smooth[step] * (1.0 + 0.25 * values[Param::StarWobble] * wave)
    })
}

fn curve(tip: Vec2, values: &Values) -> Edge {
    let valley = values[Param::StarValley] * sector_edge(values);
    let control = (1.0 - values[Param::StarCurve]) * (tip + valley) / 2.0;
    std::array::from_fn(|step| {
        let t = step as f32 / EDGE_SEGMENTS as f32;
        tip.lerp(control, t).lerp(control.lerp(valley, t), t)
    })
}

/// PCG, in 0..1.
fn hash(key: u32) -> f32 {
    let a = key.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
    let b = (a ^ (a >> (4 + (a >> 28)))).wrapping_mul(277_803_737);
    (b ^ (b >> 22)) as f32 / 2_f32.powi(32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::preset::Emitter;

    #[test]
    fn a_triangle_holds_its_figure_and_touches_it() {
        let figures = [(1.0, 0.5), (2.0, 0.5), (3.0, 0.05), (3.0, 0.95)];
        for ((shape, valley), points) in figures.into_iter().flat_map(|it| (3..=12).map(move |points| (it, points))) {
            let mut values = Values::defaults(Emitter::Main);
            (values[Param::Shape], values[Param::StarValley], values[Param::Points]) = (shape, valley, points as f32);
            let radii = match shape {
                1.0 => vec![1.0; 720],
                2.0 => vec![1.0; points],
                _ => [1.0, valley].repeat(points),
            };
            let outline =
                || (0..radii.len()).map(|at| radii[at] * Vec2::from_angle(TAU * at as f32 / radii.len() as f32));
            let [a, b, c] = Silhouette::triangle(&values);
            for (from, to) in [(a, b), (b, c), (c, a)] {
                let gap =
                    outline().map(|point| (to - from).normalize().perp_dot(point - from)).fold(f32::MAX, f32::min);
                assert!(gap.abs() < 1e-4, "shape {shape} with {points} points is {gap} inside");
            }
        }
    }
}
