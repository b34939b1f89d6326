//! Gradients, and the tables of light that the engine bakes from them.

use std::f32::consts::TAU;

use glam::Vec3;
use strum::{EnumIter, EnumString, IntoStaticStr, VariantNames};

use super::color::{GREY, bytes_from_srgb, linear_from_srgb, srgb_from_bytes, srgb_from_linear};
use super::{Param, Preset, Values};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    #[default]
    A,
    B,
}

impl Slot {
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    pub fn label(self) -> &'static str {
        match self {
            Self::A => "Palette",
            Self::B => "Second palette",
        }
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::A => "palette",
            Self::B => "palette_b",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Gradient {
    Named(NamedGradient),
    /// Two or more, in order.
    Stops(Vec<Stop>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum NamedGradient {
    Spectrum,
    Ember,
    Ice,
    Mono,
    Aurora,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    pub at: f32,
    pub srgb: Vec3,
}

impl Stop {
    pub fn from_bytes(at: f32, bytes: [u8; 3]) -> Self {
        Self { at, srgb: srgb_from_bytes(bytes) }
    }

    pub fn bytes(&self) -> [u8; 3] {
        bytes_from_srgb(self.srgb)
    }
}

impl NamedGradient {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Places and linear colours. The spectrum is a formula and has none.
    fn linear_stops(self) -> &'static [(f32, [f32; 3])] {
        match self {
            Self::Spectrum => &[],
            Self::Ember => &[
                (0.0, [0.05, 0.01, 0.0]),
                (0.45, [0.6, 0.12, 0.02]),
                (0.75, [1.0, 0.42, 0.06]),
                (1.0, [1.0, 0.86, 0.52]),
            ],
            Self::Ice => &[
                (0.0, [0.0, 0.05, 0.18]),
                (0.5, [0.09, 0.42, 0.72]),
                (0.8, [0.4, 0.75, 0.92]),
                (1.0, [0.85, 0.95, 1.0]),
            ],
            Self::Mono => &[(0.0, [0.0; 3]), (1.0, [1.0; 3])],
            Self::Aurora => {
                &[(0.0, [0.0, 0.1, 0.06]), (0.4, [0.0, 0.8, 0.45]), (0.7, [0.0, 0.5, 0.7]), (1.0, [0.5, 0.1, 0.75])]
            }
        }
    }
}

impl Gradient {
    /// The linear colour at `t` in 0..1.
    pub fn at(&self, t: f32) -> Vec3 {
        match self {
            Self::Named(NamedGradient::Spectrum) => {
                Vec3::new(0.10, 0.42, 0.62).map(|phase| 0.5 + 0.5 * (TAU * (t + phase)).cos())
            }
            Self::Named(named) => between(named.linear_stops(), t, |stop| stop.0, |stop| stop.1.into()),
            Self::Stops(stops) => between(stops, t, |stop| stop.at, |stop| linear_from_srgb(stop.srgb)),
        }
    }

    /// A stop that would leave the gradient as it is.
    pub fn stop_at(&self, at: f32) -> Stop {
        Stop { at, srgb: srgb_from_linear(self.at(at)) }
    }

    /// Its own stops, or for a named gradient, stops that look the same.
    pub fn stops(&self) -> Vec<Stop> {
        match self {
            Self::Named(NamedGradient::Spectrum) => (0..=10).map(|step| self.stop_at(step as f32 / 10.0)).collect(),
            Self::Named(named) => named.linear_stops().iter().map(|(at, _)| self.stop_at(*at)).collect(),
            Self::Stops(stops) => stops.clone(),
        }
    }
}

fn between<S>(stops: &[S], t: f32, place: impl Fn(&S) -> f32, linear: impl Fn(&S) -> Vec3) -> Vec3 {
    let next = stops.partition_point(|stop| place(stop) <= t);
    let (from, to) = (&stops[next.saturating_sub(1)], &stops[next.min(stops.len() - 1)]);
    let width = place(to) - place(from);
    linear(from).lerp(linear(to), if width > 0.0 { (t - place(from)) / width } else { 0.0 })
}

/// A gradient baked to linear light. Lookups wrap round.
#[derive(Clone, Debug)]
pub struct ColorTable(pub [Vec3; Self::LEN]);

impl ColorTable {
    pub const LEN: usize = 256;

    pub fn bake(gradient: &Gradient) -> Self {
        Self(std::array::from_fn(|entry| gradient.at((entry as f32 + 0.5) / Self::LEN as f32)))
    }

    /// The place near `t` whose lookup is of one entry alone.
    pub(super) fn nearest_entry(t: f32) -> f32 {
        crate::expr::number::round(((t * Self::LEN as f32).floor() + 0.5) / Self::LEN as f32, 4)
    }

    pub fn both_of(preset: &Preset) -> [Self; 2] {
        Slot::BOTH.map(|slot| Self::bake(preset.gradient(slot)))
    }

    /// The backdrop reads its palettes from 8-bit textures.
    pub fn in_eight_bits(&self) -> Self {
        Self(self.0.map(|color| (color * 255.0).round() / 255.0))
    }

    /// Applies `palette_mix` and `saturation`. Both are linear, so they can precede the lookup.
    pub fn blend([a, b]: &[Self; 2], values: &Values) -> Self {
        Self(std::array::from_fn(|entry| mixed(a.0[entry], || b.0[entry], values)))
    }

    /// One colour of that blend.
    pub fn color([a, b]: &[Self; 2], values: &Values, t: f32) -> Vec3 {
        mixed(a.lookup(t), || b.lookup(t), values)
    }

    pub fn lookup(&self, t: f32) -> Vec3 {
        let position = Self::LEN as f32 * (t - t.floor()) - 0.5;
        let below = position.floor();
        let entry = |offset: i32| self.0[(below as i32 + offset).rem_euclid(Self::LEN as i32) as usize];
        entry(0).lerp(entry(1), position - below)
    }
}

fn mixed(first: Vec3, second: impl FnOnce() -> Vec3, values: &Values) -> Vec3 {
    let color = if values[Param::PaletteMix] == 0.0 { first } else { first.lerp(second(), values[Param::PaletteMix]) };
    let grey = color.dot(GREY);
    grey + (color - grey) * values[Param::Saturation]
}
