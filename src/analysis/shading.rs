//! The colour of the one pixel at a mark's core, so that a verdict can say what is seen with no graphics adapter.
//!
//! It follows `render/shaders/finish.wgsl`, less the bloom and the dither, and the tests hold the two together.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec2, Vec3};

use super::View;
use crate::preset::Param::*;
use crate::preset::{Blend, ColorTable, Pigment, Size, Values, srgb_from_linear, tonemapped};
use crate::sim::{Appearance, Mark, Object, clock};

pub const LUMINANCE: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

/// One frame's light.
#[derive(Clone, Copy)]
pub struct Shading<'a> {
    pub(super) appearance: Appearance<'a>,
    backdrop_palettes: &'a [ColorTable; 2],
    /// The saturation and the palette mix of the backdrop, which are the main emitter's.
    backdrop_tint: [f32; 2],
    pub view: View,
    display: Size,
}

/// What meets at the pixel under a mark's core.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    backdrop: Vec3,
    light: Vec3,
    /// The share of the backdrop that the mark hides.
    pub hidden: f32,
}

impl Spot {
    /// With only `share` of the mark left, as in its trail.
    pub fn faded(self, share: f32) -> Self {
        Self { light: self.light * share, hidden: self.hidden * share, ..self }
    }

    /// The mark's light alone, as if it hid nothing.
    pub fn unhidden(self) -> Self {
        Self { hidden: 0.0, ..self }
    }

    fn sum(self) -> Vec3 {
        self.light + self.backdrop * (1.0 - self.hidden)
    }
}

impl<'a> Shading<'a> {
    /// The marks' tables, then the backdrop's.
    pub fn palettes(exact: [ColorTable; 2]) -> [[ColorTable; 2]; 2] {
        let rounded = exact.each_ref().map(ColorTable::in_eight_bits);
        [exact, rounded]
    }

    pub fn new(
        values: Values,
        [palettes, backdrop_palettes]: &'a [[ColorTable; 2]; 2],
        frame: u32,
        display: Size,
    ) -> Self {
        let appearance = Appearance { values, palettes, time: clock::time(frame), spin_total: 0.0 };
        Self {
            appearance,
            backdrop_palettes,
            backdrop_tint: [values[Saturation], values[PaletteMix]],
            view: View::new(&values, display.aspect()),
            display,
        }
    }

    pub fn with_backdrop_of(self, main: &Values) -> Self {
        Self { backdrop_tint: [main[Saturation], main[PaletteMix]], ..self }
    }

    /// The share of a mark that its trail keeps from one frame to the next.
    pub(super) fn trails(&self) -> f32 {
        if self.values().blend_over().is_some() { 0.0 } else { self.values()[Trails] }
    }

    pub fn values(&self) -> &Values {
        &self.appearance.values
    }

    pub fn mark(&self, object: &Object) -> Mark {
        self.appearance.of(object)
    }

    /// How far a mark stands out from what is behind it, in 8-bit levels, given that it covers a pixel.
    pub fn contrast(&self, mark: &Mark) -> f32 {
        let spot = self.spot_covered(mark, f32::from(mark.half_size != 0.0));
        self.step(spot.faded(0.0), spot)
    }

    pub(super) fn spot(&self, mark: &Mark) -> Spot {
        let values = self.values();
        // A silhouette falls away from its core, and the nearest pixel is about half a pixel from that.
        let core = if values[Shape].round() == 3.0 { values[StarValley] } else { 0.7 };
        let core_pixels = core * mark.half_size.abs() * self.display.height as f32 / 2.0;
        self.spot_covered(mark, (1.0 - 0.5 / core_pixels).max(0.0).powi(2))
    }

    fn spot_covered(&self, mark: &Mark, coverage: f32) -> Spot {
        let (values, place) = (self.values(), self.view.frame_from_world(mark.position) / self.view.half_extents);
        let coverage = if mark.color.is_nan() { 0.0 } else { coverage };
        // What multiply and overlay do depends on the light beneath, so they are judged as they are shown alone.
        let (color, coverage) = match values.blend_over() {
            None => (mark.color, coverage),
            Some(Blend::Add) => (mark.color, coverage * values[Mix]),
            Some(_) => (mark.color.clamp(Vec3::ZERO, Vec3::ONE), coverage * values[Mix]),
        };
        Spot {
            backdrop: if values.stages().have_backdrop() { self.backdrop(place) } else { Vec3::ZERO },
            light: if coverage > 0.0 { color * coverage } else { Vec3::ZERO },
            hidden: values.occlusion() * coverage,
        }
    }

    /// The largest change in any channel, in 8-bit levels.
    pub(super) fn step(&self, from: Spot, to: Spot) -> f32 {
        255.0 * (self.on_screen(to) - self.on_screen(from)).abs().max_element()
    }

    /// `place` runs from −1 to 1 over the frame.
    fn backdrop(&self, place: Vec2) -> Vec3 {
        let mut values = *self.values();
        [values[Saturation], values[PaletteMix]] = self.backdrop_tint;
        let values = &values;
        let color = |t: f32| ColorTable::color(self.backdrop_palettes, values, t);
        let axis = |way: Vec2| 0.5 + place.dot(self.view.ramp_axis(way));
        let ramp = if values[BgCoordMode] == 0.0 {
            axis(values[BgAngle].sin_cos().into()).clamp(0.0, 1.0)
        } else {
            let ray = (place - Vec2::new(values[BgCenterX], values[BgCenterY])) * self.view.half_extents;
            ((ray.x.atan2(ray.y) - values[BgAngle]) / TAU).rem_euclid(1.0)
        };
        let ramp = ramp.powf(values[BgRampGamma]);
        let vignette = 1.0 - values[BgVignette] * place.length_squared().min(1.0);
        let gain = values[BgBright] * values[BgShade].lerp(values[BgShadeEnd], ramp) * vignette;
        let ground = color(values[BgHue] + values[BgHueSpan] * ramp) * gain;
        if !values.stages().band {
            return ground;
        }
        let way = Vec2::from(values[BgBandAngle].sin_cos());
        let (across, along) = (axis(way), axis(-way.perp()));
        let off_middle =
            (across - values[BgBandPos] - 4.0 * values[BgBandCurve] * along * (1.0 - along)) / values[BgBandWidth];
        ground
            + color(values[BgBandHue] + values[BgBandHueSpan] * along)
                * values[BgBandAmount]
                * (-off_middle * off_middle).exp()
    }

    /// Linear, after exposure and the tonemap. A page has neither.
    pub(super) fn toned(&self, spot: Spot) -> Vec3 {
        let tone = |light: Vec3| tonemapped((light.max(Vec3::ZERO) * self.values()[Exposure]).min(Vec3::splat(1e30)));
        match self.values().stages().paper {
            true => {
                (tone(spot.light) + spot.backdrop.clamp(Vec3::ZERO, Vec3::ONE) * (1.0 - spot.hidden)).min(Vec3::ONE)
            }
            false => tone(spot.sum()),
        }
    }

    /// With ink, and in sRGB.
    fn on_screen(&self, spot: Spot) -> Vec3 {
        let (values, mut seen) = (self.values(), self.toned(spot));
        if values.stages().ink {
            let density = seen.dot(LUMINANCE).min(1.0).powf(values[InkGamma]);
            seen =
                seen.lerp(Pigment::Paper.linear(values).lerp(Pigment::Ink.linear(values), density), values[InkAmount]);
        }
        srgb_from_linear(seen)
    }
}
