//! A song as far as it has been heard, and the making of one from samples.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::analyser::Analyser;
use super::chunked::Chunked;
use super::{Levels, MAX_SAMPLES, SAMPLES_PER_FRAME, Spool, Stereo};
use crate::expr::{Inputs, Scope};
use crate::files::{self, FileError};

/// In each frame.
pub const WAVE_SLICES: usize = 8;
/// Far above any sound, and low enough that no sum of squares overflows.
const LOUDEST: f32 = 1e6;

/// It never changes. One that is still being loaded or recorded is a series of these, each longer than the last.
#[derive(Clone)]
pub struct Song {
    /// The same through such a series.
    id: u64,
    /// None for a recording that has not been saved.
    path: Option<PathBuf>,
    inputs: Chunked<Inputs>,
    bands: Chunked<[Band; Scope::BANDS]>,
    wave: Chunked<[WaveSlice; WAVE_SLICES]>,
    sound: Option<Arc<Spool>>,
    remarks: Vec<String>,
}

/// A level from 0 to 1 in half the room, to within 0.00002. It is kept as a root, so that the faintest are not lost.
#[derive(Clone, Copy)]
struct Band(u16);

impl Band {
    fn of(level: f32) -> Self {
        Self((level.sqrt() * f32::from(u16::MAX) + 0.5) as u16)
    }

    fn level(self) -> f32 {
        (f32::from(self.0) / f32::from(u16::MAX)).powi(2)
    }
}

/// How loud a moment is, in 255ths of full scale.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WaveSlice {
    pub peak: u8,
    pub rms: u8,
}

impl WaveSlice {
    fn of(samples: &[Stereo]) -> Self {
        let add = |(peak, power): (f32, f32), [left, right]: &Stereo| {
            let loudest = left.abs().max(right.abs());
            (peak.max(loudest), power + loudest * loudest)
        };
        let (peak, power) = samples.iter().fold((0.0, 0.0), add);
        Self { peak: (255.0 * peak).ceil() as u8, rms: (255.0 * (power / samples.len() as f32).sqrt()).round() as u8 }
    }
}

impl Song {
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn name(&self) -> String {
        self.path().map_or_else(|| "Recording".to_owned(), files::name_of)
    }

    pub fn saved_as(&self, path: PathBuf) -> Self {
        Self { path: Some(path), ..self.clone() }
    }

    pub fn frames(&self) -> u32 {
        self.inputs.len() as u32
    }

    /// Frames count from 1, and after the last there is silence.
    pub fn inputs(&self, frame: u32) -> Inputs {
        self.inputs.get(frame as usize - 1).copied().unwrap_or_default()
    }

    pub fn band(&self, frame: u32, band: usize) -> f32 {
        self.bands.get(frame as usize - 1).map_or(0.0, |bands| bands[band].level())
    }

    /// Slices count from 0.
    pub fn wave(&self, slice: usize) -> WaveSlice {
        self.wave.get(slice / WAVE_SLICES).map_or_else(WaveSlice::default, |frame| frame[slice % WAVE_SLICES])
    }

    /// Unless only its levels were kept.
    pub fn sound(&self) -> Option<&Arc<Spool>> {
        self.sound.as_ref()
    }

    /// Whether both are the one song, perhaps at different lengths.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.id == other.id
    }

    /// What is missing from it and why, in sentences.
    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }
}

impl PartialEq for Song {
    fn eq(&self, other: &Self) -> bool {
        (self.id, self.frames(), &self.path) == (other.id, other.frames(), &other.path)
    }
}

impl fmt::Debug for Song {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}, {} frames", self.name(), self.frames())
    }
}

pub(super) struct SongBuilder {
    song: Song,
    analyser: Analyser,
    /// Less than a frame, between calls.
    waiting: Vec<Stereo>,
    samples: u64,
    spool_folder: PathBuf,
}

impl SongBuilder {
    /// With no `spool_folder`, only the levels are kept.
    pub fn new(path: Option<PathBuf>, spool_folder: Option<&Path>) -> Result<Self, FileError> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let spool = |folder| Spool::new_in(folder).map(Arc::new).map_err(FileError::writing(folder));
        let song = Song {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            path,
            inputs: Chunked::new(),
            bands: Chunked::new(),
            wave: Chunked::new(),
            sound: spool_folder.map(spool).transpose()?,
            remarks: Vec::new(),
        };
        let spool_folder = spool_folder.map_or_default(Path::to_owned);
        Ok(Self { song, analyser: Analyser::default(), waiting: Vec::new(), samples: 0, spool_folder })
    }

    /// Returns whether there was room for them all within the hour.
    pub fn push(&mut self, samples: &[Stereo]) -> Result<bool, FileError> {
        let fitting = &samples[..samples.len().min((MAX_SAMPLES - self.samples) as usize)];
        let sound = |sample: f32| if sample.abs() <= LOUDEST { sample } else { 0.0 };
        let (mut waiting, start) = (std::mem::take(&mut self.waiting), self.samples % SAMPLES_PER_FRAME);
        waiting.extend(fitting.iter().map(|sample| sample.map(sound)));
        if let Some(spool) = &self.song.sound
            && let Err(error) = spool.append(&waiting[start as usize..])
        {
            return Err(FileError::writing(&self.spool_folder)(error));
        }
        let (frames, rest) = waiting.as_chunks::<{ SAMPLES_PER_FRAME as usize }>();
        frames.iter().for_each(|frame| self.add_frame(frame));
        waiting.drain(..waiting.len() - rest.len());
        (self.waiting, self.samples) = (waiting, self.samples + fitting.len() as u64);
        Ok(fitting.len() == samples.len())
    }

    fn add_frame(&mut self, samples: &[Stereo]) {
        let mut slices = samples.chunks(SAMPLES_PER_FRAME as usize / WAVE_SLICES).map(WaveSlice::of);
        self.song.wave.push(std::array::from_fn(|_| slices.next().unwrap_or_default()));
        let Levels { inputs, bands } = self.analyser.frame(samples);
        self.song.inputs.push(inputs);
        self.song.bands.push(bands.map(Band::of));
    }

    pub fn so_far(&self) -> &Song {
        &self.song
    }

    pub fn finish(mut self, remarks: Vec<String>) -> Song {
        let last = std::mem::take(&mut self.waiting);
        if !last.is_empty() {
            self.add_frame(&last);
        }
        Song { remarks, ..self.song }
    }
}
