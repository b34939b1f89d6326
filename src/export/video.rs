//! Videos, made by ffmpeg: H.264 in MP4, and ProRes or HAP in MOV.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use re_mp4::{BoxHeader, BoxType};

use super::{ExportError, Format};
use crate::files::Replacement;
use crate::preset::Size;

/// For the encoders that take a rate and not a quality. Fine sparks and dither need this much.
const BITS_PER_PIXEL: f32 = 0.5;

/// How to get an ffmpeg that has every encoder that we use.
pub(super) const ADVICE: &str = if cfg!(windows) {
    "Run `winget install Gyan.FFmpeg`, then start the studio again."
} else if cfg!(target_os = "macos") {
    "With Homebrew, run `brew install ffmpeg`, or `ffmpeg-full` for HAP."
} else {
    "On Debian or Ubuntu run `sudo apt install ffmpeg`; on Fedora, install `ffmpeg` from RPM Fusion."
};

/// An encoder that the ffmpeg on the PATH has.
#[derive(Clone, Copy, Debug)]
pub struct VideoEncoder {
    format: Format,
    name: &'static str,
}

/// What the pictures that are fed to it are.
#[derive(Clone, Copy)]
pub(super) struct Stream {
    pub size: Size,
    pub fps: u32,
    pub has_alpha: bool,
}

impl VideoEncoder {
    pub fn find(format: Format) -> Result<Self, ExportError> {
        // Best first. Left to itself, an ffmpeg with no x264 would write MPEG-4 Part 2, which many players refuse.
        let (codec, names): (_, &[_]) = match format {
            Format::ProRes => ("a ProRes", &["prores_ks"]),
            Format::Hap => ("a HAP", &["hap"]),
            _ => ("an H.264", &["libx264", "libopenh264", "h264_videotoolbox", "h264_mf"]),
        };
        let listing = ffmpeg().args(["-hide_banner", "-encoders"]).stdin(Stdio::null()).output();
        let listing = listing.ok().filter(|output| output.status.success()).ok_or(ExportError::NoFfmpeg(format))?;
        let listing = String::from_utf8_lossy(&listing.stdout);
        let is_listed = |name: &&&str| listing.lines().any(|line| line.split_whitespace().nth(1) == Some(name));
        names.iter().find(is_listed).map(|name| Self { format, name }).ok_or(ExportError::NoEncoder(format, codec))
    }

    /// The size that it must be given, and its options for the picture and for the sound.
    fn options(self, Stream { size, fps, has_alpha }: Stream) -> (Size, String, &'static str) {
        let multiple_of = |step| Size::new(size.width.next_multiple_of(step), size.height.next_multiple_of(step));
        // Players want their colours stated.
        let yuv = |pixels: &str| {
            format!(
                "-vf scale=out_color_matrix=bt709:out_range=tv,format={pixels},\
                 setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv -c:v {}",
                self.name
            )
        };
        let (pcm, aac) = ("-c:a pcm_s16le -f mov", "-c:a aac -b:a 256k -movflags +faststart -f mp4");
        match self.format {
            Format::ProRes => {
                let pixels = if has_alpha { "yuva444p10le" } else { "yuv444p10le" };
                // A fixed quantiser spares it a search that takes most of its time.
                (size, format!("{} -profile:v 4444 -qscale:v 4 -vendor apl0 -movflags +write_colr", yuv(pixels)), pcm)
            }
            // It works in blocks of four by four.
            Format::Hap => {
                (multiple_of(4), format!("-c:v hap -format {}", if has_alpha { "hap_alpha" } else { "hap_q" }), pcm)
            }
            _ if self.name == "libx264" => (multiple_of(2), yuv("yuv420p") + " -crf 16 -preset veryfast", aac),
            _ => {
                let bit_rate = ((size.pixels() * fps as f32 * BITS_PER_PIXEL) as u64).clamp(1_000_000, 100_000_000);
                (multiple_of(2), format!("{} -b:v {bit_rate}", yuv("yuv420p")), aac)
            }
        }
    }

    pub(super) fn encode(
        self,
        stream: Stream,
        mut frames: impl Iterator<Item = Vec<u8>>,
        sound: Option<&Path>,
        file: &Replacement,
    ) -> io::Result<()> {
        let (Size { width, height }, picture_options, sound_options) = self.options(stream);
        let pixels = if stream.has_alpha { "rgba" } else { "rgb24" };
        let input =
            format!("-f rawvideo -pixel_format {pixels} -video_size {width}x{height} -framerate {} -i -", stream.fps);
        let mut ffmpeg = ffmpeg()
            .args(["-y", "-xerror", "-loglevel", "error"])
            .args(input.split(' '))
            .args(
                sound
                    .into_iter()
                    .flat_map(|wav| ["-f", "wav", "-i"].map(OsStr::new).into_iter().chain([wav.as_os_str()])),
            )
            .args(picture_options.split(' ').chain(sound_options.split(' ')))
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
            let fed = input.map_or(Ok(()), |mut input| {
                frames.try_for_each(|frame| input.write_all(&padded(frame, stream.size, Size::new(width, height))))
            });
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

fn ffmpeg() -> Command {
    let mut command = Command::new("ffmpeg");
    // A launch from Finder has neither Homebrew nor MacPorts on its PATH.
    if cfg!(target_os = "macos") {
        let mut path = std::env::var_os("PATH").unwrap_or_else(|| "/usr/bin".into());
        path.push(":/opt/homebrew/bin:/usr/local/bin:/opt/local/bin");
        command.env("PATH", path);
    }
    // Started from the window, it would open a console of its own.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, /* CREATE_NO_WINDOW */ 0x0800_0000);
    command
}

/// Repeats the last column and row as far as `size`.
fn padded(bytes: Vec<u8>, own: Size, size: Size) -> Vec<u8> {
    if own == size {
        return bytes;
    }
    let rows = bytes.chunks_exact(bytes.len() / own.height as usize);
    let last = rows.clone().next_back().into_iter().cycle();
    let mut padded = Vec::with_capacity(2 * bytes.len());
    for row in rows.chain(last).take(size.height as usize) {
        padded.extend_from_slice(row);
        padded.extend(row[row.len() - row.len() / own.width as usize..].repeat((size.width - own.width) as usize));
    }
    padded
}

/// Whether the file is a run of boxes that ends just where it does, with the index and the pictures among them.
fn is_whole(file: &mut File) -> io::Result<bool> {
    let (length, mut at, mut names) = (file.metadata()?.len(), 0, Vec::new());
    while length.saturating_sub(at) >= 8 {
        file.seek(SeekFrom::Start(at))?;
        let Some(header) = BoxHeader::read(file).ok().filter(|header| header.size >= 8) else { return Ok(false) };
        at = file.stream_position()?.saturating_add(header.size - 8);
        names.push(header.name);
    }
    Ok(at == length && names.contains(&BoxType::MoovBox) && names.contains(&BoxType::MdatBox))
}
