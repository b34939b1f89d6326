//! H.264, and AAC for a song, in MP4, made by ffmpeg.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use super::ExportError;
use crate::files::Replacement;
use crate::render::Image;
use crate::sim::Size;

/// Best first. Left to itself, an ffmpeg with no x264 would write MPEG-4 Part 2, which many players refuse.
const ENCODERS: [&str; 4] = ["libx264", "libopenh264", "h264_videotoolbox", "h264_mf"];
/// For the encoders that take a rate and not a quality. Fine sparks and dither need this much.
const BITS_PER_PIXEL: f32 = 0.5;

/// An H.264 encoder that the ffmpeg on the PATH has.
#[derive(Clone, Copy, Debug)]
pub struct H264Encoder(&'static str);

impl H264Encoder {
    pub fn find() -> Result<Self, ExportError> {
        let listing = Command::new("ffmpeg").args(["-hide_banner", "-encoders"]).stdin(Stdio::null()).output();
        let listing = listing.ok().filter(|output| output.status.success()).ok_or(ExportError::NoFfmpeg)?;
        let listing = String::from_utf8_lossy(&listing.stdout);
        let is_listed = |name: &&str| listing.lines().any(|line| line.split_whitespace().nth(1) == Some(name));
        ENCODERS.into_iter().find(is_listed).map(Self).ok_or(ExportError::NoH264)
    }

    pub(super) fn encode(
        self,
        size: Size,
        fps: u32,
        mut frames: impl Iterator<Item = Image>,
        sound: Option<&Path>,
        file: &Replacement,
    ) -> io::Result<()> {
        // Players want even sides, 4:2:0 and stated colours.
        let even = Size::new(size.width.next_multiple_of(2), size.height.next_multiple_of(2));
        let filters = "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,\
                       setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";
        let bit_rate = ((even.pixels() * fps as f32 * BITS_PER_PIXEL) as u64).clamp(1_000_000, 100_000_000).to_string();
        let quality =
            if self.0 == "libx264" { &["-crf", "16", "-preset", "veryfast"][..] } else { &["-b:v", &bit_rate] };
        let sound = sound.into_iter().flat_map(|wav| {
            let words = |words: &'static str| words.split(' ').map(OsStr::new);
            words("-f wav -i").chain([wav.as_os_str()]).chain(words("-c:a aac -b:a 256k"))
        });
        let mut ffmpeg = Command::new("ffmpeg")
            .args(["-y", "-xerror", "-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgb24"])
            .args([
                "-video_size",
                &format!("{}x{}", even.width, even.height),
                "-framerate",
                &fps.to_string(),
                "-i",
                "-",
            ])
            .args(sound)
            .args(["-vf", filters, "-c:v", self.0])
            .args(quality)
            .args(["-movflags", "+faststart", "-f", "mp4"])
            // The paths are absolute, so ffmpeg cannot take one for an option or a protocol.
            .arg(file.temporary_path())
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()?;
        let input = ffmpeg.stdin.take();
        // Its complaints are read while it is fed, or each could wait on the other.
        let (fed, output) = std::thread::scope(|scope| {
            let output = scope.spawn(|| ffmpeg.wait_with_output());
            let fed =
                input.map_or(Ok(()), |mut input| frames.try_for_each(|frame| input.write_all(&padded(frame, even))));
            (fed, output.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        let output = output?;
        // Some versions exit with 0 after failing to write the end of the file.
        if !output.status.success() || !is_whole(&mut File::open(file.temporary_path())?)? {
            let complaint = String::from_utf8_lossy(&output.stderr);
            let first = complaint.lines().next().unwrap_or("it left the file unfinished");
            return Err(io::Error::other(format!("ffmpeg failed: {first}")));
        }
        fed
    }
}

/// Repeats the last column and row as far as `size`.
fn padded(image: Image, size: Size) -> Vec<u8> {
    if image.size == size {
        return image.rgb;
    }
    let rows = image.rgb.chunks_exact(3 * image.size.width as usize);
    let mut rgb = Vec::with_capacity(3 * size.pixels() as usize);
    for row in rows.clone().chain(rows.last()).take(size.height as usize) {
        rgb.extend_from_slice(row);
        rgb.extend_from_slice(&row[row.len() - 3 * (size.width - image.size.width) as usize..]);
    }
    rgb
}

/// Whether the file is a run of boxes that ends just where it does, with the index and the pictures among them.
fn is_whole(file: &mut File) -> io::Result<bool> {
    let (length, mut at, mut names) = (file.metadata()?.len(), 0, Vec::new());
    while length.saturating_sub(at) >= 8 {
        let (mut size, mut name, mut large_size) = ([0; 4], [0; 4], [0; 8]);
        file.seek(SeekFrom::Start(at))?;
        file.read_exact(&mut size)?;
        file.read_exact(&mut name)?;
        at = at.saturating_add(match u32::from_be_bytes(size) {
            1 if file.read_exact(&mut large_size).is_ok() => u64::from_be_bytes(large_size).max(16),
            0..8 => return Ok(false),
            size => size.into(),
        });
        names.push(name);
    }
    Ok(at == length && names.contains(b"moov") && names.contains(b"mdat"))
}
