//! A stream of pictures into each file format.

use std::io::{self, BufWriter, Write};
use std::process::{Command, Stdio};

use quantette::deps::palette::cast::from_component_slice;
use quantette::{ImageRef, Pipeline};

use super::Format;
use crate::preset::file::Replacement;
use crate::render::Image;
use crate::sim::Size;

pub fn has_ffmpeg() -> bool {
    Command::new("ffmpeg").arg("-version").stdin(Stdio::null()).output().is_ok_and(|output| output.status.success())
}

pub(super) fn encode(
    format: Format,
    fps: u32,
    count: u32,
    frames: impl Iterator<Item = Image>,
    file: &mut Replacement,
) -> io::Result<()> {
    let mut frames = frames.peekable();
    let Some(size) = frames.peek().map(|first| first.size) else { return Ok(()) };
    if format == Format::Mp4 {
        return mp4(size, fps, frames, file);
    }
    let mut out = BufWriter::new(file.file());
    match format {
        Format::Gif => gif(size, fps, frames, &mut out)?,
        _ => png(size, (format == Format::Apng).then_some((count, fps)), frames, &mut out)?,
    }
    out.flush()
}

pub fn write_png(image: Image, out: impl Write) -> io::Result<()> {
    png(image.size, None, [image].into_iter(), out)
}

/// `animation` is a frame count and a rate.
fn png(
    size: Size,
    animation: Option<(u32, u32)>,
    frames: impl Iterator<Item = Image>,
    out: impl Write,
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, size.width, size.height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    // Dither defeats the slower settings anyway.
    encoder.set_compression(png::Compression::Fast);
    if let Some((count, fps)) = animation {
        encoder.set_animated(count, 0)?;
        encoder.set_frame_delay(1, fps as u16)?;
    }
    let mut writer = encoder.write_header()?;
    for frame in frames {
        writer.write_image_data(&frame.rgb)?;
    }
    Ok(writer.finish()?)
}

fn gif(size: Size, fps: u32, frames: impl Iterator<Item = Image>, out: impl Write) -> io::Result<()> {
    let (width, height) = (size.width as u16, size.height as u16);
    let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    // Delays are whole hundredths of a second. Rounding the running total, not each delay, keeps the true speed.
    let starts_at = |index: u32| (index * 100 + fps / 2) / fps;
    for (index, frame) in (0..).zip(frames) {
        let pixels = ImageRef::new(size.width, size.height, from_component_slice(&frame.rgb))
            .map_err(|error| io::Error::other(error.to_string()))?;
        // The picture is already dithered, and more would shimmer from frame to frame.
        let (palette, indices) =
            Pipeline::new().ditherer(None).input_image(pixels).output_srgb8_indexed_image().into_parts();
        let palette: Vec<u8> = palette.iter().flat_map(|color| [color.red, color.green, color.blue]).collect();
        let delay = (starts_at(index + 1) - starts_at(index)) as u16;
        encoder
            .write_frame(&gif::Frame {
                delay,
                ..gif::Frame::from_palette_pixels(width, height, indices, palette, None)
            })
            .map_err(io::Error::other)?;
    }
    encoder.into_inner().map(drop).map_err(io::Error::other)
}

fn mp4(size: Size, fps: u32, mut frames: impl Iterator<Item = Image>, file: &Replacement) -> io::Result<()> {
    let mut ffmpeg = Command::new("ffmpeg")
        .args(["-y", "-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgb24"])
        .args(["-video_size", &format!("{}x{}", size.width, size.height), "-framerate", &fps.to_string(), "-i", "-"])
        // Players want even sides, 4:2:0 and a stated colour matrix.
        .args(["-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p"])
        .args(["-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"])
        .args(["-crf", "16", "-preset", "veryfast", "-movflags", "+faststart", "-f", "mp4"])
        // The path is absolute, so ffmpeg cannot take it for an option or a protocol.
        .arg(file.temporary_path())
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()?;
    let fed = ffmpeg.stdin.take().map_or(Ok(()), |mut input| frames.try_for_each(|frame| input.write_all(&frame.rgb)));
    let output = ffmpeg.wait_with_output()?;
    if !output.status.success() {
        return Err(io::Error::other(format!("ffmpeg failed: {}", String::from_utf8_lossy(&output.stderr).trim())));
    }
    fed
}
