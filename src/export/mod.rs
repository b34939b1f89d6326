//! Stills and animations of one preset, or of several under their labels.

mod alpha;
mod fonts;
mod format;
mod gif;
mod looping;
mod mount;
pub mod numbered;
mod png;
mod subject;
mod video;

use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

pub use self::png::write_png;
pub use fonts::{strong_family, text_fonts};
pub use format::Format;
pub use looping::whole_bars;
pub use mount::SIDE_COLORS;
pub use subject::Subject;
pub use video::VideoEncoder;

use self::looping::Dissolve;
use self::mount::Mount;
use self::video::Stream;
use crate::audio::{RATE, SAMPLES_PER_FRAME};
use crate::files::{FileError, Replacement};
use crate::jobs::Progress;
use crate::render::{BackgroundRenderer, Image, Reel, RenderError, Stopped, Take};
use crate::sim::{Emitters, clock};

/// The longest animation.
pub const MAX_SECONDS: f64 = 3600.0;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("The export was cancelled.")]
    Cancelled,
    #[error("{} needs ffmpeg, which is not on the PATH. {}", .0.words()[0], video::ADVICE)]
    NoFfmpeg(Format),
    #[error("{} needs an ffmpeg with {} encoder, and this one has none. {}", .0.words()[0], .1, video::ADVICE)]
    NoEncoder(Format, &'static str),
    #[error("The animation would run past the first hour, which is as far as the clock goes.")]
    TooLate,
    #[error(transparent)]
    Render(#[from] RenderError),
    #[error(transparent)]
    File(#[from] FileError),
}

impl From<Stopped> for ExportError {
    fn from(stopped: Stopped) -> Self {
        match stopped {
            Stopped::Cancelled(_) => Self::Cancelled,
            Stopped::Failed(error) => error.into(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Export {
    pub subject: Subject,
    pub path: PathBuf,
    pub format: Format,
    pub first_frame: u32,
    /// A still ignores this, `fps` and `is_loop`.
    pub seconds: f64,
    pub fps: u32,
    pub is_loop: bool,
    /// A format that cannot hold it ignores this.
    pub wants_alpha: bool,
}

/// What is being written, which appears only once it is whole.
enum Destination {
    File(Replacement),
    Frames(numbered::Frames),
}

impl Export {
    fn true_fps(&self) -> u32 {
        self.fps.clamp(1, self.format.max_fps())
    }

    fn has_alpha(&self) -> bool {
        self.wants_alpha && self.format.holds_alpha()
    }

    pub fn frame_count(&self) -> u32 {
        if self.format.moves() { ((self.seconds * f64::from(self.true_fps())).round() as u32).max(1) } else { 1 }
    }

    /// The timeline's frame nearest to the picture in this place, which may be before the first.
    fn frame(&self, place: i32) -> u32 {
        let frames = f64::from(place) * f64::from(clock::FRAMES_PER_SECOND) / f64::from(self.true_fps());
        self.first_frame.saturating_add_signed((frames + 0.5).floor() as i32)
    }

    /// Those of the timeline that it spans.
    pub fn frames(&self) -> RangeInclusive<u32> {
        self.first_frame..=self.frame(self.frame_count().cast_signed() - 1)
    }

    /// For a picture of a loop's dissolve, the frame that is mixed into it, and that frame's share.
    fn partner(&self, index: u32) -> Option<(u32, f32)> {
        let dissolve = self.is_loop.then(|| Dissolve::new(self.frame_count(), self.true_fps(), self.first_frame));
        dissolve?.partner(index).map(|(place, share)| (self.frame(place), share))
    }

    /// `progress` counts the pictures.
    pub fn run(&self, background: &BackgroundRenderer, progress: &Progress) -> Result<(), ExportError> {
        let partners = (0..self.frame_count()).filter_map(|index| self.partner(index));
        if partners.fold(*self.frames().end(), |last, (frame, _)| last.max(frame)) > clock::LAST_FRAME {
            return Err(ExportError::TooLate);
        }
        let video = self.format.is_video().then(|| VideoEncoder::find(self.format)).transpose()?;
        let mut destination = match self.format {
            Format::PngFrames => Destination::Frames(numbered::Frames::begin(&self.path)?),
            _ => Destination::File(Replacement::begin(&self.path)?),
        };
        let sound = if video.is_some() { self.sound(progress) } else { Ok(None) };
        progress.check().or(Err(ExportError::Cancelled))?;
        let sound = sound?;
        let video = video.map(|video| (video, sound.as_ref().map(Replacement::temporary_path)));

        // Encoding overlaps drawing and reading back, and the short queue keeps memory flat.
        let (sender, pictures) = mpsc::sync_channel::<Image>(2);
        let (drawn, encoded) = std::thread::scope(|scope| {
            let encoder = scope.spawn(|| self.encode(video, pictures.into_iter(), &mut destination));
            // The encoder hangs up only when it has failed, and it has the reason.
            let drawn = self.draw(background, progress, move |picture| sender.send(picture).is_ok());
            (drawn, encoder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        drawn?;
        progress.check().or(Err(ExportError::Cancelled))?;
        encoded.map_err(FileError::writing(&self.path))?;
        Ok(match destination {
            Destination::File(file) => file.finish(),
            Destination::Frames(frames) => frames.finish(),
        }?)
    }

    /// The song from the first picture to the end of the last, as a WAV file that goes when it is dropped.
    fn sound(&self, progress: &Progress) -> Result<Option<Replacement>, FileError> {
        let drive = &self.subject.scenes()[0].drive;
        let Some(sound) = drive.song().and_then(|song| song.sound()) else { return Ok(None) };
        let start = u64::from(drive.rows_before() + self.first_frame - 1) * SAMPLES_PER_FRAME;
        let length = u64::from(self.frame_count()) * u64::from(RATE) / u64::from(self.true_fps());
        let mut wav = Replacement::begin(&self.path)?;
        sound
            .write_wav(start..start + length, wav.file(), |_| progress.check().map_err(io::Error::other))
            .map_err(FileError::writing(&self.path))?;
        Ok(Some(wav))
    }

    /// Gives each picture to `take`, for as long as that returns true.
    pub fn draw(
        &self,
        background: &BackgroundRenderer,
        progress: &Progress,
        mut take: impl FnMut(Image) -> bool,
    ) -> Result<(), Stopped> {
        let (scenes, mount) = (self.subject.scenes(), Mount::of(&self.subject, self.has_alpha()));
        let reel = |scene| {
            let scene = if self.has_alpha() { alpha::on_black(scene) } else { Clone::clone(scene) };
            Reel::new(background, Emitters::new(scene), progress)
        };
        let reels = || scenes.iter().copied().map(reel).collect::<Result<Vec<_>, _>>();
        let (mut own, mut others, indices) = (reels()?, reels()?, 0..self.frame_count());
        let shots = indices.clone().map(|index| (self.frame(index.cast_signed()), Take::Whole));
        let partners = indices.clone().filter_map(|index| self.partner(index)).map(|(frame, _)| (frame, Take::Whole));
        let plays =
            own.iter_mut().zip(&mut others).map(|(own, other)| (own.play(shots.clone()), other.play(partners.clone())));
        let mut plays = Vec::from_iter(plays);
        for index in indices {
            let mut pictures = Vec::new();
            for (own, other) in &mut plays {
                let Some(mut picture) = own.next().transpose()? else { continue };
                if let Some((_, share)) = self.partner(index)
                    && let Some(other) = other.next().transpose()?
                {
                    looping::mix_into(&mut picture, &other, share);
                }
                pictures.push(picture);
            }
            if !take(mount.as_ref().map(|mount| mount.with(&pictures)).unwrap_or_else(|| pictures.remove(0))) {
                break;
            }
            progress.report(index as usize + 1, self.frame_count() as usize);
        }
        Ok(())
    }

    fn encode(
        &self,
        video: Option<(VideoEncoder, Option<&Path>)>,
        pictures: impl Iterator<Item = Image>,
        destination: &mut Destination,
    ) -> io::Result<()> {
        let (mut pictures, fps, has_alpha) = (pictures.peekable(), self.true_fps(), self.has_alpha());
        let Some(size) = pictures.peek().map(|first| first.size) else { return Ok(()) };
        let mut frames = pictures.map(|picture| if has_alpha { alpha::keyed(&picture) } else { picture.rgb });
        let file = match destination {
            Destination::Frames(files) => return frames.try_for_each(|bytes| files.add(size, has_alpha, bytes)),
            Destination::File(file) => file,
        };
        if let Some((video, sound)) = video {
            return video.encode(Stream { size, fps, has_alpha }, frames, sound, file);
        }
        let mut out = BufWriter::new(file.file());
        match self.format {
            Format::Gif => self::gif::encode(size, fps, frames, &mut out)?,
            format => self::png::encode(
                size,
                has_alpha,
                format.moves().then_some((self.frame_count(), fps)),
                frames,
                &mut out,
            )?,
        }
        out.flush()
    }
}
