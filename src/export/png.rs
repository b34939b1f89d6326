//! PNG, still or animated.

use std::io::{self, Write};

use crate::preset::Size;
use crate::render::Image;

pub fn write_png(image: Image, out: impl Write) -> io::Result<()> {
    encode(image.size, false, None, [image.rgb].into_iter(), out)
}

/// `animation` is a frame count and a rate.
pub(super) fn encode(
    size: Size,
    has_alpha: bool,
    animation: Option<(u32, u32)>,
    frames: impl Iterator<Item = Vec<u8>>,
    out: impl Write,
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, size.width, size.height);
    encoder.set_color(if has_alpha { png::ColorType::Rgba } else { png::ColorType::Rgb });
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    // Dither defeats the slower settings anyway.
    encoder.set_compression(png::Compression::Fast);
    if let Some((count, fps)) = animation {
        encoder.set_animated(count, 0)?;
        encoder.set_frame_delay(1, fps as u16)?;
    }
    let mut writer = encoder.write_header()?;
    for frame in frames {
        writer.write_image_data(&frame)?;
    }
    Ok(writer.finish()?)
}
