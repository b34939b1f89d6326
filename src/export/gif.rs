//! GIF, with each frame painting only the pixels that have changed. What is still then cannot flicker, and costs nothing.

use std::io::{self, Write};

use quantette::PaletteSize;
use quantette::color_map::IndexedColorMap;
use quantette::deps::palette::Srgb;
use quantette::deps::palette::cast::from_component_slice;
use quantette::kmeans::{Kmeans, KmeansOptions};
use quantette::wu::{BinnerU8x3, WuU8x3};

use crate::preset::Size;

/// The last of the 256 indices, which leaves a pixel as it is.
const UNCHANGED: u8 = 255;
/// A pixel is painted again once the picture has drifted this many levels from when it last was.
const DRIFT: u8 = 2;
/// A pixel within this many levels of its neighbour is part of a gradient.
const SMOOTH: u8 = 3;
const BUSY_PER_VOTE: usize = 7;
/// The most error that a pixel takes from its neighbours, so that a spark does not stain the sky beside it.
const MAX_CARRIED: f32 = 2.5;

pub(super) fn encode(size: Size, fps: u32, frames: impl Iterator<Item = Vec<u8>>, out: impl Write) -> io::Result<()> {
    let (width, height) = (size.width as u16, size.height as u16);
    let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    // Delays are whole hundredths of a second. Rounding the running total, not each delay, keeps the true speed.
    let starts_at = |index: u32| (index * 100 + fps / 2) / fps;
    // What each pixel was meant to be when it was last painted.
    let mut painted: Vec<Srgb<u8>> = Vec::new();
    for (index, rgb) in (0..).zip(frames) {
        let pixels: &[Srgb<u8>] = from_component_slice(&rgb);
        let has_drifted = |at: &usize| painted.get(*at).is_none_or(|old| distance(*old, pixels[*at]) >= DRIFT);
        let changed: Vec<usize> = (0..pixels.len()).filter(has_drifted).collect();
        painted.resize(pixels.len(), Srgb::default());
        changed.iter().for_each(|at| painted[*at] = pixels[*at]);

        let (palette, indices) = quantize(pixels, size.width as usize, &changed)?;
        let frame = gif::Frame {
            delay: (starts_at(index + 1) - starts_at(index)) as u16,
            dispose: gif::DisposalMethod::Keep,
            ..gif::Frame::from_palette_pixels(width, height, indices, palette, Some(UNCHANGED))
        };
        encoder.write_frame(&frame).map_err(io::Error::other)?;
    }
    encoder.into_inner().map(drop).map_err(io::Error::other)
}

fn distance(a: Srgb<u8>, b: Srgb<u8>) -> u8 {
    a.red.abs_diff(b.red).max(a.green.abs_diff(b.green)).max(a.blue.abs_diff(b.blue))
}

fn levels(color: Srgb<u8>) -> glam::Vec3 {
    glam::Vec3::from([color.red, color.green, color.blue].map(f32::from))
}

/// A palette for the `changed` pixels, and an index for every pixel, with Sierra Lite's error diffusion.
fn quantize(pixels: &[Srgb<u8>], width: usize, changed: &[usize]) -> io::Result<(Vec<u8>, Vec<u8>)> {
    let (mut palette, mut indices) = (vec![0; 3 * 256], vec![UNCHANGED; pixels.len()]);
    if changed.is_empty() {
        return Ok((palette, indices));
    }
    // A coarse step shows in a smooth sky and not in a spark, so only some of the busy pixels have a say.
    let is_smooth = |at: usize| distance(pixels[at], pixels[at.saturating_sub(1)]) <= SMOOTH;
    let voters = changed.iter().enumerate().filter(|(index, at)| index % BUSY_PER_VOTE == 0 || is_smooth(**at));
    let colors: Vec<Srgb<u8>> = voters.map(|(_, at)| pixels[*at]).collect();
    let failed = |error| io::Error::other(format!("{error}"));
    let rough = WuU8x3::run_slice(&colors, BinnerU8x3::<64, 64, 64>::new()).map_err(failed)?;
    let rough = rough.palette(PaletteSize::from_u8_clamped(UNCHANGED));
    let nearest =
        Kmeans::run_slice(&colors, rough, KmeansOptions::new().max_samples(30_000)).map_err(failed)?.into_color_map();
    for (entry, color) in palette.as_chunks_mut::<3>().0.iter_mut().zip(nearest.palette().iter()) {
        entry.copy_from_slice(&[color.red, color.green, color.blue]);
    }

    let mut carried = vec![glam::Vec3::ZERO; pixels.len() + width + 1];
    for &at in changed {
        let wanted =
            levels(pixels[at]) + carried[at].clamp(glam::Vec3::splat(-MAX_CARRIED), glam::Vec3::splat(MAX_CARRIED));
        let [red, green, blue] = wanted.round().to_array().map(|level| level as u8);
        indices[at] = nearest.palette_index(&Srgb::new(red, green, blue));
        let error = wanted - levels(nearest.palette()[indices[at]]);
        for (neighbour, share) in [(at + 1, 0.5), (at + width - 1, 0.25), (at + width, 0.25)] {
            carried[neighbour] += error * share;
        }
    }
    Ok((palette, indices))
}
