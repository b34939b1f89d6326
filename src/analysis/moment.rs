//! One frame's param values, and an even spread of the marks that they would throw.

use std::ops::Range;

use glam::Vec2;

use super::View;
use crate::preset::{Param, Values};
use crate::shape::Source;
use crate::sim::{Flight, Launcher, Scene};

/// Stepping each random channel by the root of a different prime covers all of them evenly at once.
const PRIMES: [u8; 15] = [2, 3, 47, 5, 43, 41, 37, 31, 29, 7, 11, 13, 17, 19, 23];

#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub values: Values,
    pub source: Option<&'a Source>,
    pub aspect: f32,
}

impl<'a> Moment<'a> {
    pub fn new(scene: &'a Scene, values: Values) -> Self {
        Self { values, source: scene.preset.source_of(values.emitter()), aspect: scene.display.size.aspect() }
    }

    pub fn launcher(&self) -> Launcher<'_> {
        Launcher { values: &self.values, source: self.source, aspect: self.aspect }
    }

    pub fn view(&self) -> View {
        View::new(&self.values, self.aspect)
    }

    pub fn rate(&self) -> f32 {
        self.values[Param::SpawnRate]
    }

    /// How far the source reaches to either side, in world units.
    pub fn source_half_width(&self) -> f32 {
        self.source.map_or(self.values[Param::SourceWidth] * self.aspect, |source| source.shape.half_width())
    }

    /// The source's edges, in world units.
    pub fn source_outline(&self) -> Vec<Vec<Vec2>> {
        let half = Vec2::X * self.values[Param::SourceWidth] * self.aspect;
        let mut paths = self.source.map_or(vec![vec![-half, half]], |source| source.shape.outline());
        paths.iter_mut().flatten().for_each(|point| point.y += self.values[Param::SourceY]);
        paths
    }

    /// Any run of `indices` is evenly spread over the source, the cone and the lives.
    pub fn flights(&self, indices: Range<u32>) -> impl Iterator<Item = Flight> {
        let strides = PRIMES.map(|prime| (f64::from(prime).sqrt().fract() * 2_f64.powi(32)) as u32);
        let draw = move |index: u32, channel: u32| {
            (index.wrapping_mul(strides[channel as usize]).wrapping_add(1 << 31) >> 8) as f32 / (1 << 24) as f32
        };
        indices.map(move |index| self.launcher().launch(|channel| draw(index, channel)))
    }
}
