//! Stills and animations of one preset, or of a labelled pair.

mod fonts;
mod gif;
mod mp4;
mod pair;
mod png;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use strum::{EnumIter, IntoEnumIterator};

pub use self::png::write_png;
pub use fonts::{strong_family, text_fonts};
pub use mp4::H264Encoder;
pub use pair::SIDE_COLORS;

use self::pair::Mount;
use crate::audio::{RATE, SAMPLES_PER_FRAME};
use crate::files::{self, FileError, Replacement};
use crate::jobs::Progress;
use crate::render::{BackgroundRenderer, ExactRenderer, Image, RenderError};
use crate::sim::{Drive, Scene, clock};

/// The longest animation.
pub const MAX_SECONDS: f64 = 3600.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumIter)]
pub enum Format {
    #[default]
    Png,
    Gif,
    Apng,
    Mp4,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
            Self::Apng => "apng",
            Self::Mp4 => "mp4",
        }
    }

    pub fn of(path: &Path) -> Option<Self> {
        Self::iter().find(|format| files::has_extension(path, format.extension()))
    }

    /// Viewers slow down a GIF whose frames are shorter than 20 ms.
    pub fn max_fps(self) -> u32 {
        if self == Self::Gif { 50 } else { clock::FRAMES_PER_SECOND }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("The export was cancelled.")]
    Cancelled,
    #[error("MP4 needs ffmpeg, which is not on the PATH. Install it, or export a GIF or an APNG.")]
    NoFfmpeg,
    #[error(
        "MP4 needs an ffmpeg with an H.264 encoder such as libx264 or libopenh264, and this one has none. Install a fuller build, or export a GIF or an APNG."
    )]
    NoH264,
    #[error("The animation would run past the first hour, which is as far as the clock goes.")]
    TooLate,
    #[error(transparent)]
    Render(#[from] RenderError),
    #[error(transparent)]
    File(#[from] FileError),
}

#[derive(Clone, Debug)]
pub enum Subject {
    One(Scene),
    /// A beside B under their labels, each at its display's full size.
    Pair([(String, Scene); 2]),
}

impl Subject {
    pub fn scenes(&self) -> Vec<&Scene> {
        match self {
            Self::One(scene) => vec![scene],
            Self::Pair(sides) => sides.iter().map(|(_, scene)| scene).collect(),
        }
    }

    /// Both sides of a pair have the same.
    fn drive(&self) -> &Drive {
        match self {
            Self::One(scene) | Self::Pair([(_, scene), _]) => &scene.drive,
        }
    }

    /// Labels the sides by the params that differ if that is all, and if they are few; otherwise by `names`.
    pub fn pair(names: [String; 2], [a, b]: [Scene; 2]) -> Self {
        let [a_label, b_label] = pair::labels(names, [&a.preset, &b.preset]);
        Self::Pair([(a_label, a), (b_label, b)])
    }
}

#[derive(Clone, Debug)]
pub struct Export {
    pub subject: Subject,
    pub path: PathBuf,
    pub format: Format,
    pub first_frame: u32,
    /// A still ignores this and `fps`.
    pub seconds: f64,
    pub fps: u32,
}

impl Export {
    fn true_fps(&self) -> u32 {
        self.fps.clamp(1, self.format.max_fps())
    }

    pub fn frame_count(&self) -> u32 {
        if self.format == Format::Png { 1 } else { ((self.seconds * f64::from(self.true_fps())).round() as u32).max(1) }
    }

    /// The timeline's frame nearest to picture `index`.
    fn frame(&self, index: u32) -> u32 {
        self.first_frame + (index * clock::FRAMES_PER_SECOND + self.true_fps() / 2) / self.true_fps()
    }

    /// Those of the timeline that it spans.
    pub fn frames(&self) -> std::ops::RangeInclusive<u32> {
        self.first_frame..=self.frame(self.frame_count() - 1)
    }

    /// Streams the frames to the file, which appears only once it is whole. `progress` counts them.
    pub fn run(&self, background: &BackgroundRenderer, progress: &Progress) -> Result<(), ExportError> {
        match self.attempt(background, progress) {
            // The device may have been lost long before, while it was idle. The next turn has a new one.
            Err(ExportError::Render(RenderError::Lost(_))) => self.attempt(background, progress),
            result => result,
        }
    }

    fn attempt(&self, background: &BackgroundRenderer, progress: &Progress) -> Result<(), ExportError> {
        if self.frame(self.frame_count() - 1) > clock::LAST_FRAME {
            return Err(ExportError::TooLate);
        }
        let h264 = (self.format == Format::Mp4).then(H264Encoder::find).transpose()?;
        let mut file = Replacement::begin(&self.path)?;
        let sound = if h264.is_some() { self.sound(progress) } else { Ok(None) };
        progress.check().or(Err(ExportError::Cancelled))?;
        let sound = sound?;
        let h264 = h264.map(|h264| (h264, sound.as_ref().map(Replacement::temporary_path)));

        // Encoding overlaps drawing, and the short queue keeps memory flat.
        let (sender, frames) = mpsc::sync_channel::<Image>(1);
        let (drawn, encoded) = std::thread::scope(|scope| {
            let encoder = scope.spawn(|| self.encode(h264, frames.into_iter(), &mut file));
            let drawn = self.draw(background, progress, sender);
            (drawn, encoder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        drawn?;
        progress.check().or(Err(ExportError::Cancelled))?;
        encoded.map_err(FileError::writing(&self.path))?;
        Ok(file.finish()?)
    }

    /// The song from the first picture to the end of the last, as a WAV file that goes when it is dropped.
    fn sound(&self, progress: &Progress) -> Result<Option<Replacement>, FileError> {
        let drive = self.subject.drive();
        let Some(sound) = drive.song().and_then(|song| song.sound()) else { return Ok(None) };
        let start = u64::from(drive.rows_before() + self.first_frame - 1) * SAMPLES_PER_FRAME;
        let length = u64::from(self.frame_count()) * u64::from(RATE) / u64::from(self.true_fps());
        let mut wav = Replacement::begin(&self.path)?;
        sound
            .write_wav(start..start + length, wav.file(), |_| progress.check().map_err(io::Error::other))
            .map_err(FileError::writing(&self.path))?;
        Ok(Some(wav))
    }

    fn encode(
        &self,
        h264: Option<(H264Encoder, Option<&Path>)>,
        frames: impl Iterator<Item = Image>,
        file: &mut Replacement,
    ) -> io::Result<()> {
        let (mut frames, fps) = (frames.peekable(), self.true_fps());
        let Some(size) = frames.peek().map(|first| first.size) else { return Ok(()) };
        if let Some((h264, sound)) = h264 {
            return h264.encode(size, fps, frames, sound, file);
        }
        let mut out = BufWriter::new(file.file());
        match self.format {
            Format::Gif => self::gif::encode(size, fps, frames, &mut out)?,
            format => self::png::encode(
                size,
                (format == Format::Apng).then_some((self.frame_count(), fps)),
                frames,
                &mut out,
            )?,
        }
        out.flush()
    }

    fn draw(
        &self,
        background: &BackgroundRenderer,
        progress: &Progress,
        frames: mpsc::SyncSender<Image>,
    ) -> Result<(), ExportError> {
        let (scenes, mount) = match &self.subject {
            Subject::One(scene) => (vec![scene], None),
            Subject::Pair([(a_label, a), (b_label, b)]) => {
                (vec![a, b], Some(Mount::new([a_label, b_label], a.display.size)))
            }
        };
        let mut renderers: Vec<ExactRenderer> = background
            .take_turn(|gpu| scenes.into_iter().map(|scene| ExactRenderer::new(gpu, scene.clone())).collect())?;
        for index in 0..self.frame_count() {
            let mut pictures = Vec::new();
            for renderer in &mut renderers {
                let picture = background.carry_on(|| renderer.image_as_job(self.frame(index), progress))?;
                pictures.push(picture.ok_or(ExportError::Cancelled)?);
            }
            let picture = mount.as_ref().map(|mount| mount.with(&pictures)).unwrap_or_else(|| pictures.remove(0));
            // The encoder hangs up only when it has failed, and it has the reason.
            if frames.send(picture).is_err() {
                break;
            }
            progress.report(index as usize + 1, self.frame_count() as usize);
        }
        Ok(())
    }
}
