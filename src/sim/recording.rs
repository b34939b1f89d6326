//! Levels that were recorded frame by frame.

use std::path::{Path, PathBuf};

use super::recording_csv::{Fault, parse};
use super::signal::Signal;
use crate::expr::{Inputs, Scope};
use crate::files;
use crate::jobs::Progress;

/// Holds an hour of what `levels` prints, however many digits its numbers need.
const MAX_BYTES: usize = 320 << 20;

#[derive(Debug, PartialEq)]
pub struct Recording {
    pub path: PathBuf,
    signals: Vec<Signal>,
    band_columns: [Option<usize>; Scope::BANDS],
    /// Row after row; never empty.
    levels: Vec<f32>,
}

/// Levels are finite. Saying so lets two handles to the same recording compare at once.
impl Eq for Recording {}

impl Recording {
    /// An error names the file, the line and the cause.
    pub(super) fn read(path: &Path, progress: &Progress) -> Result<Self, String> {
        let too_large = || format!("{} is over the limit of {} MiB", path.display(), MAX_BYTES >> 20);
        if path.metadata().is_ok_and(|metadata| metadata.len() > MAX_BYTES as u64) {
            return Err(too_large());
        }
        let bytes = files::read(path, MAX_BYTES).map_err(|error| error.to_string())?;
        if bytes.len() > MAX_BYTES {
            return Err(too_large());
        }
        Self::of_text(path, &files::decode(&bytes), progress)
    }

    pub(super) fn of_text(path: &Path, text: &str, progress: &Progress) -> Result<Self, String> {
        let (signals, levels) =
            parse(text, progress).map_err(|Fault { line, cause }| format!("{}:{line}: {cause}", path.display()))?;
        Ok(Self {
            path: files::absolute(path),
            band_columns: std::array::from_fn(|band| signals.iter().position(|signal| *signal == Signal::Band(band))),
            signals,
            levels,
        })
    }

    pub fn frames(&self) -> u32 {
        (self.levels.len() / self.signals.len()) as u32
    }

    fn row(&self, frame: u32) -> &[f32] {
        &self.levels[((frame - 1) % self.frames()) as usize * self.signals.len()..]
    }

    pub(super) fn inputs(&self, frame: u32) -> Inputs {
        let mut inputs = Inputs::default();
        for (signal, level) in self.signals.iter().zip(self.row(frame)) {
            if let Signal::Variable(variable) = signal {
                inputs[*variable] = *level;
            }
        }
        inputs
    }

    pub(super) fn band(&self, frame: u32, band: usize) -> f32 {
        self.band_columns[band].map_or(0.0, |column| self.row(frame)[column])
    }
}
