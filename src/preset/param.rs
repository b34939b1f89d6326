//! What is known about a param, and a full set of their values.

use std::ops::{Index, IndexMut, RangeInclusive};

use strum::EnumIter;

use super::Param;
use crate::expr::number;

/// The marks that whole values of `shape` select: our label, and the words people write for it.
pub const SILHOUETTES: [(&str, &[&str]); 5] = [
    ("Glint (disc)", &["glint", "disc", "disk"]),
    ("Ring", &["ring"]),
    ("Polygon", &["polygon"]),
    ("Star", &["star"]),
    ("Heart", &["heart"]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter)]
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
    Ink,
    /// Legal, kept, and not drawn.
    NotPreviewed,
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
            Self::NotPreviewed => "Not previewed",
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

#[derive(Clone, Debug)]
pub struct ParamSpec {
    pub key: &'static str,
    pub label: &'static str,
    pub group: Group,
    pub unit: Unit,
    pub default: f32,
    /// The ends of the slider. Typing may pass them.
    pub slider: RangeInclusive<f32>,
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

    pub(super) const fn off_at_zero(mut self, max: f32) -> Self {
        self.off_below = true;
        self.limited(0.0, max)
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

/// One number for every param.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Values([f32; Param::ALL.len()]);

impl Default for Values {
    fn default() -> Self {
        Self(Param::ALL.map(|param| param.spec().default))
    }
}

impl Index<Param> for Values {
    type Output = f32;

    fn index(&self, param: Param) -> &f32 {
        &self.0[param as usize]
    }
}

impl IndexMut<Param> for Values {
    fn index_mut(&mut self, param: Param) -> &mut f32 {
        &mut self.0[param as usize]
    }
}

impl Values {
    /// How long a mark of the usual lifetime takes to fade in.
    pub fn arrival_secs(&self) -> f32 {
        self[Param::SpawnFade] * self[Param::Lifetime]
    }

    pub fn has_backdrop(&self) -> bool {
        self[Param::BgBright] > 0.0 || self[Param::BgBandAmount] > 0.0
    }

    /// Whether marks go onto the grid and are laid over the backdrop, instead of being added straight to it.
    pub fn is_layered(&self) -> bool {
        self[Param::Trails] > 0.0 || self[Param::BloomAmount] > 0.0
    }

    /// How much of the backdrop a mark's core hides, however dim the mark is.
    pub fn occlusion(&self) -> f32 {
        if self.is_layered() { self[Param::Occlude] } else { 0.0 }
    }

    /// The place in the palette of a mark whose colour draw is `u`, from 0 to 1.
    pub fn hue_of(&self, u: f32) -> f32 {
        let hue = self[Param::HueCenter] + (u - 0.5) * self[Param::HueSpread] + self[Param::Hue];
        let steps = self[Param::PaletteSteps];
        if steps < 2.0 { hue } else { ((hue * steps).floor() + 0.5) / steps }
    }

    /// Why `param` has no effect on the picture at these values, if it has none.
    pub fn why_idle(&self, param: Param) -> Option<&'static str> {
        use Param::*;
        let shape_between = |low: f32, high: f32| self[Shape] > low && self[Shape] < high;
        let (idle, reason) = match (param, param.spec().group) {
            (Points, _) => (!shape_between(1.0, 4.0), "Only polygons and stars have points."),
            (StarValley | StarCurve | StarJitter | StarWobble | StarWobbleFreq | StarSeed, _) => {
                (!shape_between(2.0, 4.0), "Only stars use this.")
            }
            (BloomThreshold | BloomRadius, _) => (self[BloomAmount] <= 0.0, "Bloom is off."),
            (Occlude, _) => (!self.is_layered(), "This needs trails or bloom."),
            (BgBright | BgBandAmount | InkAmount, _) => return None,
            (_, Group::Backdrop) if self[BgBright] == 0.0 => (true, "The backdrop's brightness is 0."),
            (BgCenterX | BgCenterY, _) => (self[BgCoordMode] == 0.0, "Only a fan has a centre."),
            (_, Group::Band) => (self[BgBandAmount] <= 0.0, "The band's amount is 0."),
            (_, Group::Ink) => (self[InkAmount] <= 0.0, "The ink's amount is 0."),
            _ => return None,
        };
        idle.then_some(reason)
    }
}
