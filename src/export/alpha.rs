//! Marks on a transparent background.
//!
//! They are light, drawn on black. So a pixel is as opaque as its brightest channel, and its colour is what gives the
//! pixel back when it is laid over black. That colour is always at full brightness, which leaves no dark fringe.

use std::sync::Arc;

use glam::UVec3;

use crate::preset::{Emitter, Group};
use crate::render::Image;
use crate::sim::Scene;

pub(super) fn on_black(scene: &Scene) -> Scene {
    let behind = [Group::Backdrop, Group::Band, Group::Ink].into_iter().flat_map(Group::params);
    Scene { preset: Arc::new(scene.preset.without(behind.map(|param| param.of(Emitter::Main)))), ..scene.clone() }
}

/// RGBA, with straight alpha.
pub(super) fn keyed(image: &Image) -> Vec<u8> {
    let pixels = image.rgb.as_chunks::<3>().0;
    let brightened = |color: UVec3| (255 * color + color.max_element() / 2) / color.max_element().max(1);
    let levels = |pixel: &[u8; 3]| glam::U8Vec3::from(*pixel).as_uvec3();
    // Scaling and block compression let clear pixels bleed into their neighbours, so they have the marks' own colour.
    let clear = brightened(pixels.iter().step_by((pixels.len() / 4096) | 1).map(levels).sum::<UVec3>().max(UVec3::ONE));
    let key = |pixel: &[u8; 3]| {
        let alpha = levels(pixel).max_element();
        if alpha == 0 { clear } else { brightened(levels(pixel)) }.extend(alpha).as_u8vec4().to_array()
    };
    Vec::from_iter(pixels.iter().map(key)).into_flattened()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pair_of_levels_comes_back_over_black() {
        let rgb = Vec::from_iter((0..=255).flat_map(|high| (0..=high).flat_map(move |low| [low, high, 0])));
        let rgba = keyed(&Image { size: crate::preset::Size::new(1, 1), rgb: rgb.clone() });
        let over_black =
            |pixel: &[u8]| [0, 1, 2].map(|at| (f32::from(pixel[at]) * f32::from(pixel[3]) / 255.0).round() as u8);
        assert!(rgba.chunks(4).flat_map(over_black).eq(rgb));
    }
}
