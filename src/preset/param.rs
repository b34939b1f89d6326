//! What is known about a param.

use std::ops::RangeInclusive;

use strum::EnumIter;

use super::Param;
use crate::expr::number;

/// The marks that whole values of `shape` select: our label, and the words people write for it.
pub const SILHOUETTES: [(&str, &[&str]); 5] = [
    ("Glint", &["glint", "disc", "disk"]),
    ("Ring", &["ring"]),
    ("Polygon", &["polygon"]),
    ("Star", &["star"]),
    ("Heart", &["heart"]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, EnumIter)]
pub enum Group {
    Source,
    Throw,
    Distribution,
    Look,
    Mark,
    Colour,
    View,
    Backdrop,
    Band,
    Effects,
    Feedback,
    Kaleidoscope,
    Ink,
    Layer,
    /// Legal, and does nothing.
    Unused,
}

impl Group {
    pub fn label(self) -> &'static str {
        match self {
            Self::Source => "Source",
            Self::Throw => "Throw",
            Self::Distribution => "Distribution",
            Self::Look => "Size and light",
            Self::Mark => "Mark",
            Self::Colour => "Colour",
            Self::View => "View",
            Self::Backdrop => "Backdrop",
            Self::Band => "Backdrop band",
            Self::Effects => "Trails and bloom",
            Self::Ink => "Ink and paper",
            Self::Feedback => "Feedback",
            Self::Kaleidoscope => "Kaleidoscope",
            Self::Layer => "Layer",
            Self::Unused => "No effect",
        }
    }

    pub fn params(self) -> impl Iterator<Item = Param> {
        Param::ALL.into_iter().filter(move |param| param.spec().group == self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Plain,
    /// A whole number.
    Count,
    Times,
    /// Half-heights of the frame.
    World,
    Speed,
    Acceleration,
    PerSecond,
    Seconds,
    /// A fraction of a mark's lifetime.
    Life,
    /// Radians in the file, degrees on screen.
    Angle,
    /// Radians a second in the file, degrees a second on screen.
    Turning,
}

impl Unit {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Plain | Self::Count => "",
            Self::Times => "×",
            Self::World => " u",
            Self::Speed => " u/s",
            Self::Acceleration => " u/s²",
            Self::PerSecond => " /s",
            Self::Seconds => " s",
            Self::Life => " life",
            Self::Angle => "°",
            Self::Turning => "°/s",
        }
    }

    /// For the units that a designer would not know.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::World | Self::Speed | Self::Acceleration => "1 u is half the frame's height.",
            Self::Life => "1 life is the lifetime.",
            _ => "",
        }
    }

    pub fn is_angular(self) -> bool {
        matches!(self, Self::Angle | Self::Turning)
    }

    /// The number on screen for a number in the file.
    pub fn shown(self, stored: f32) -> f32 {
        if self.is_angular() { number::round(stored.to_degrees(), 1) } else { stored }
    }

    /// The number in the file for a number on screen.
    pub fn stored(self, shown: f32) -> f32 {
        if self.is_angular() { number::round(shown.to_radians(), 4) } else { shown }
    }
}

/// How many of a param a preset has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    PerEmitter,
    /// One, for a stage that acts on everything drawn.
    Shared,
    /// One, if there is a layer. It is written straight under `[layer]`.
    OfLayer,
}

#[derive(Clone, Debug)]
pub struct ParamSpec {
    pub key: &'static str,
    pub label: &'static str,
    pub group: Group,
    pub sharing: Sharing,
    pub unit: Unit,
    pub default: f32,
    /// The usual values. A drag or typing may pass them.
    pub slider: RangeInclusive<f32>,
    /// For a param that spans decades, about the least that is of use.
    pub decades_from: Option<f32>,
    /// The engine's clamp.
    pub limits: RangeInclusive<f32>,
    /// Going under the lower limit is a way to say "off", not a mistake.
    pub off_below: bool,
    /// The engine replaces NaN and infinity with the default.
    pub falls_back: bool,
    pub help: &'static str,
}

impl ParamSpec {
    pub(super) const fn limited(mut self, min: f32, max: f32) -> Self {
        self.limits = min..=max;
        self
    }

    pub(super) const fn off_at_zero(self, max: f32) -> Self {
        self.off_at(0.0, max)
    }

    pub(super) const fn off_at(mut self, min: f32, max: f32) -> Self {
        self.off_below = true;
        self.limited(min, max)
    }

    pub(super) const fn in_decades(mut self, from: f32) -> Self {
        self.decades_from = Some(from);
        self
    }

    pub(super) const fn sharing(mut self, sharing: Sharing) -> Self {
        self.sharing = sharing;
        self
    }

    pub(super) const fn without_fallback(mut self) -> Self {
        self.falls_back = false;
        self
    }

    /// The value that the engine uses when an expression gives `raw`.
    pub fn used(&self, raw: f32) -> f32 {
        let (min, max) = (*self.limits.start(), *self.limits.end());
        if self.falls_back && !raw.is_finite() {
            self.default
        } else if raw.is_nan() && max.is_finite() {
            max
        } else {
            self.rounded(raw).clamp(min, max)
        }
    }

    /// How far a drag may go. A slider that starts at or above 0 has nothing of use below its start.
    pub fn reach(&self) -> RangeInclusive<f32> {
        let (start, end) = (*self.slider.start(), *self.slider.end());
        let is_a_choice = self.unit == Unit::Count && self.limits.end().is_infinite();
        (if start < 0.0 { *self.limits.start() } else { start })..=if is_a_choice {
            end
        } else {
            self.limits.end().max(end)
        }
    }

    pub fn rounded(&self, raw: f32) -> f32 {
        if self.unit == Unit::Count { raw.round() } else { raw }
    }

    /// Decimal places fine enough for one pixel of the slider, in the unit on screen.
    pub fn decimals(&self) -> usize {
        match self.unit.shown(self.slider.end() - self.slider.start()) {
            _ if self.unit == Unit::Count => 0,
            50.0.. => 0,
            15.0.. => 1,
            0.6.. => 2,
            _ => 3,
        }
    }

    /// Rounds a computed value to what a drag of the slider would write.
    pub fn snapped(&self, stored: f32) -> f32 {
        self.unit.stored(number::round(self.unit.shown(stored), self.decimals()))
    }

    /// A value as it reads in a sentence.
    pub fn show(&self, stored: f32) -> String {
        let symbol = if self.unit.is_angular() { self.unit.symbol() } else { "" };
        format!("{}{symbol}", number::show(self.unit.shown(stored), 4))
    }
}
