//! Between bytes, sRGB and light.

use std::sync::LazyLock;

use glam::Vec3;

/// The weights of the grey that `saturation` works about.
pub(super) const GREY: Vec3 = Vec3::new(0.299, 0.587, 0.114);

pub(super) fn hex([r, g, b]: [u8; 3]) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}

pub fn linear_from_srgb(srgb: Vec3) -> Vec3 {
    srgb.map(|x| if x <= 0.04045 { x / 12.92 } else { ((x + 0.055) / 1.055).powf(2.4) })
}

/// The light of each level of a picture's channel.
pub static LINEAR_LEVELS: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|level| linear_from_srgb(Vec3::splat(level as f32 / 255.0)).x));

pub fn srgb_from_linear(linear: Vec3) -> Vec3 {
    linear
        .clamp(Vec3::ZERO, Vec3::ONE)
        .map(|c| if c <= 0.003_130_8 { 12.92 * c } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 })
}

pub fn srgb_from_bytes(bytes: [u8; 3]) -> Vec3 {
    Vec3::from(bytes.map(f32::from)) / 255.0
}

pub(super) fn bytes_from_srgb(srgb: Vec3) -> [u8; 3] {
    srgb.to_array().map(|channel| (channel * 255.0).round() as u8)
}

/// Where the tonemap leaves light as it is.
const KNEE: f32 = 0.6;

/// All three channels scale together, so a bright colour keeps its hue.
pub fn tonemapped(exposed: Vec3) -> Vec3 {
    let peak = exposed.max_element();
    if peak > KNEE { exposed * (1.0 - 0.16 / (peak - 0.2)) / peak } else { exposed }
}

/// White itself would take endless light.
pub(super) fn before_tonemap(seen: Vec3) -> Vec3 {
    let peak = seen.max_element();
    if peak > KNEE { seen * (0.2 + 0.16 / (1.0 - peak.min(0.97))) / peak } else { seen }
}
