//! What every score asks of a picture's bytes.

use crate::render::Image;

pub(super) type Pixel = [u8; 3];

pub(super) const BLACK: Pixel = [0; 3];

pub(super) fn pixels(image: &Image) -> &[Pixel] {
    image.rgb.as_chunks().0
}

/// Whether it can be told from `ground`.
pub(super) fn is_lit(pixel: Pixel, ground: Pixel) -> bool {
    pixel.iter().zip(ground).any(|(level, ground)| level.abs_diff(ground) > 10)
}

/// Summed over the channels.
pub(super) fn distance(a: Pixel, b: Pixel) -> u32 {
    a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b))).sum()
}

pub(super) fn pairs<'a>(a: &'a Image, b: &'a Image) -> impl Iterator<Item = (Pixel, Pixel)> + 'a {
    pixels(a).iter().copied().zip(pixels(b).iter().copied())
}
