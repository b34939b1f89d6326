//! From a file to a song, with the decoding on one thread and the analysis on another.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};

use super::decode::{Decoder, Refusal};
use super::resample::Resampler;
use super::song::SongBuilder;
use super::{MAX_SAMPLES, RATE, SAMPLES_PER_FRAME, Song, Stereo};
use crate::expr::number;
use crate::files::{self, FileError};
use crate::jobs::{Cancelled, Progress};

/// What is handed from one thread to the other at a time.
const BLOCK: usize = RATE as usize / 2;

#[derive(Debug, thiserror::Error)]
pub enum SongError {
    #[error("Cannot play {}: {refusal}", path.display())]
    Refused { path: PathBuf, refusal: Refusal },
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// A file that is known to hold sound that can be played.
pub struct SongFile {
    path: PathBuf,
    decoder: Decoder,
}

impl SongFile {
    /// It reads only as far as the first sound.
    pub fn open(path: &Path) -> Result<Self, SongError> {
        let refused = |refusal| SongError::Refused { path: path.to_owned(), refusal };
        let decoder = Decoder::open(files::open(path)?, path).map_err(refused)?;
        Ok(Self { path: crate::files::absolute(path), decoder })
    }

    /// The sound is kept only if there is a `spool_folder` for it. `show` is given the song as it grows.
    ///
    /// `progress` counts frames.
    pub fn load(
        self,
        spool_folder: Option<&Path>,
        progress: &Progress,
        show: impl Fn(&Song),
    ) -> Result<Song, SongError> {
        let name = files::name_of(&self.path);
        let mut song = SongBuilder::new(Some(self.path), spool_folder)?;
        let stated_samples = (self.decoder.stated_secs().unwrap_or(0.0) * f64::from(RATE)) as u64;
        let expected_frames = (stated_samples.min(MAX_SAMPLES) / SAMPLES_PER_FRAME) as usize;
        let (sender, blocks) = mpsc::sync_channel(4);
        let (is_too_long, decoder) = std::thread::scope(|scope| {
            let decoding = scope.spawn(|| decode(self.decoder, sender));
            let mut analyse = |blocks: mpsc::Receiver<Vec<Stereo>>| {
                for block in blocks {
                    progress.check()?;
                    if !song.push(&block)? {
                        return Ok::<_, SongError>(true);
                    }
                    let frames = song.so_far().frames() as usize;
                    progress.report(frames, expected_frames.max(frames));
                    show(song.so_far());
                }
                Ok(false)
            };
            (analyse(blocks), decoding.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        let mut remarks = Vec::new();
        if is_too_long? {
            remarks.push(format!("{name} is over an hour long, and only its first hour is used."));
        } else if decoder.is_cut_off() {
            let length = number::show_time(decoder.decoded_secs(), 0);
            remarks.push(format!("{name} is cut off or damaged, and has only {length} of sound that can be read."));
        }
        if let Some(secs) = decoder.first_damage_secs() {
            remarks.push(format!(
                "{name} is damaged, first at {}. Silence takes the place of the damage.",
                number::show_time(secs, 0)
            ));
        }
        Ok(song.finish(remarks))
    }
}

/// Stops early if nobody is receiving.
fn decode(mut decoder: Decoder, blocks: SyncSender<Vec<Stereo>>) -> Decoder {
    let (mut resampler, mut block) = (Resampler::new(decoder.rate(), RATE), Vec::new());
    while let Some(samples) = decoder.next_samples() {
        resampler.push(samples, &mut block);
        if block.len() >= BLOCK && blocks.send(std::mem::replace(&mut block, Vec::with_capacity(2 * BLOCK))).is_err() {
            return decoder;
        }
    }
    resampler.finish(&mut block);
    blocks.send(block).ok();
    decoder
}
