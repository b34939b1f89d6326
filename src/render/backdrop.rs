//! The backdrop's params as the finishing shader wants them.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

use crate::analysis::View;
use crate::preset::Param::{self, *};
use crate::preset::{ColorTable, Values};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct BackdropSwitches {
    ground: bool,
    fan: bool,
    bends: bool,
    varies_in_hue: bool,
    band: bool,
}

impl BackdropSwitches {
    pub fn of(values: &Values) -> Self {
        let (band, ground) = (values.stages().band, values.stages().have_backdrop());
        let differs = |param: Param| ground && values[param] != param.spec().default;
        Self { ground, fan: differs(BgCoordMode), bends: differs(BgRampGamma), varies_in_hue: differs(BgHueSpan), band }
    }

    pub fn constants(self) -> [(&'static str, bool); 5] {
        [
            ("GROUND", self.ground),
            ("FAN", self.fan),
            ("RAMP_BENDS", self.bends),
            ("RAMP_VARIES_IN_HUE", self.varies_in_hue),
            ("BAND", self.band),
        ]
    }
}

/// Has the numbers of `Backdrop` in `finish.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Backdrop {
    start_color: Vec3,
    bright: f32,
    ramp_axis: Vec2,
    fan_centre: Vec2,
    band_across: Vec2,
    band_along: Vec2,
    hue: f32,
    hue_span: f32,
    angle: f32,
    shade: f32,
    shade_end: f32,
    ramp_gamma: f32,
    vignette: f32,
    band_amount: f32,
    band_pos: f32,
    band_width: f32,
    band_curve: f32,
    band_hue: f32,
    band_hue_span: f32,
    aspect: f32,
}

impl Backdrop {
    /// And its palette, for the shader's table.
    pub fn new(values: &Values, palettes: &[ColorTable; 2], aspect: f32) -> (Self, [Vec4; ColorTable::LEN]) {
        let palette = ColorTable::blend(&palettes.each_ref().map(ColorTable::in_eight_bits), values);
        let axis = |dx: f32, dy: f32| View::of_frame(aspect).ramp_axis(Vec2::new(dx, dy));
        let (ramp, band) = (values[BgAngle].sin_cos(), values[BgBandAngle].sin_cos());
        let backdrop = Self {
            start_color: palette.lookup(values[BgHue]),
            ramp_axis: axis(ramp.0, ramp.1),
            fan_centre: Vec2::new(values[BgCenterX], values[BgCenterY]),
            band_across: axis(band.0, band.1),
            band_along: axis(band.1, -band.0),
            bright: values[BgBright],
            hue: values[BgHue],
            hue_span: values[BgHueSpan],
            angle: values[BgAngle],
            shade: values[BgShade],
            shade_end: values[BgShadeEnd],
            ramp_gamma: values[BgRampGamma],
            vignette: values[BgVignette],
            band_amount: values[BgBandAmount],
            band_pos: values[BgBandPos],
            band_width: values[BgBandWidth],
            band_curve: values[BgBandCurve],
            band_hue: values[BgBandHue],
            band_hue_span: values[BgBandHueSpan],
            aspect,
        };
        (backdrop, palette.0.map(|color| color.extend(0.0)))
    }
}
