//! What stands in for the music.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use super::recording::Recording;
use super::{Groove, Signal, clock};
use crate::expr::{Inputs, Scope, Variable, number};

#[derive(Clone, Debug, PartialEq)]
pub enum Drive {
    Silence,
    Held(Arc<Levels>),
    Groove(Groove),
    /// Repeats when it runs out.
    Recorded(Arc<Recording>),
    /// All but silent during [`Drive::BREAK_SECS`].
    GrooveWithBreak(Groove),
}

impl Default for Drive {
    fn default() -> Self {
        Self::Groove(Groove::default())
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct DriveError(String);

/// Everything that the music gives on one frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Levels {
    pub inputs: Inputs,
    bands: [f32; Scope::BANDS],
}

impl Default for Levels {
    fn default() -> Self {
        Self { inputs: Inputs::default(), bands: [0.0; Scope::BANDS] }
    }
}

impl Drive {
    /// How long a drive with no end of its own is taken to be.
    pub const USUAL_FRAMES: u32 = 60 * clock::FRAMES_PER_SECOND;
    pub const BREAK_SECS: Range<f64> = 8.0..10.0;

    /// One pass of it, as far as the clock goes.
    pub fn frames(&self) -> u32 {
        match self {
            Self::Recorded(recording) => recording.frames().min(clock::LAST_FRAME),
            _ => Self::USUAL_FRAMES,
        }
    }

    pub fn why_cut_short(&self) -> Option<String> {
        let Self::Recorded(recording) = self else { return None };
        (recording.frames() > self.frames()).then(|| {
            format!(
                "{} has {} rows, and only the first hour's {} are used.",
                recording.path.display(),
                recording.frames(),
                self.frames()
            )
        })
    }

    /// The groove never goes quiet, as songs do. Any other drive is taken as it is.
    pub fn with_break(&self) -> Option<Self> {
        match self {
            Self::Groove(groove) => Some(Self::GrooveWithBreak(*groove)),
            _ => None,
        }
    }

    /// The file that it was read from.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Recorded(recording) => Some(&recording.path),
            _ => None,
        }
    }

    /// The variables on `frame`, `time` included.
    pub fn inputs(&self, frame: u32) -> Inputs {
        let mut inputs = match self {
            Self::Silence => Inputs::default(),
            Self::Held(levels) => levels.inputs,
            Self::Groove(groove) => groove.inputs(frame),
            Self::Recorded(recording) => recording.inputs(frame),
            Self::GrooveWithBreak(groove) if Self::BREAK_SECS.contains(&clock::seconds(frame)) => {
                let mut inputs = Groove { energy: 0.001, ..*groove }.inputs(frame);
                for level in [Variable::Bass, Variable::Mid, Variable::Treb, Variable::Onset] {
                    inputs[level] = 0.001;
                }
                inputs[Variable::Beat] = 0.0;
                inputs
            }
            Self::GrooveWithBreak(groove) => groove.inputs(frame),
        };
        inputs[Variable::Time] = clock::time(frame);
        inputs
    }

    /// `inputs` are those of the same frame.
    pub(super) fn band(&self, frame: u32, inputs: &Inputs, band: usize) -> f32 {
        match self {
            Self::Silence => 0.0,
            Self::Held(levels) => levels.bands[band],
            Self::Groove(_) | Self::GrooveWithBreak(_) => Groove::band(inputs, band),
            Self::Recorded(recording) => recording.band(frame, band),
        }
    }

    /// The level of each of [`Signal::all`] on `frame`.
    pub fn levels(&self, frame: u32) -> impl Iterator<Item = f32> {
        let inputs = self.inputs(frame);
        Signal::all().map(move |signal| match signal {
            Signal::Variable(variable) => inputs[variable],
            Signal::Band(band) => self.band(frame, &inputs, band),
        })
    }

    pub fn from_csv(path: &Path) -> Result<Self, DriveError> {
        Recording::read(path).map(Arc::new).map(Self::Recorded).map_err(DriveError)
    }
}

/// `groove`, `groove:BPM`, `groove:BPM:ENERGY`, `silence`, `k=v,…` or the path of a CSV file.
impl FromStr for Drive {
    type Err = DriveError;

    fn from_str(text: &str) -> Result<Self, DriveError> {
        let path = Path::new(text);
        match text.trim() {
            "" | "silence" => Ok(Self::Silence),
            "groove" => Ok(Self::default()),
            _ if crate::files::has_extension(path, "csv") || path.is_file() || path.starts_with("/dev") => Self::from_csv(path),
            text if text.contains('=') => held(text).map_err(DriveError),
            text => match text.strip_prefix("groove:") {
                Some(settings) => groove(settings).map(Self::Groove).ok_or_else(|| {
                    let (slowest, fastest) = Groove::TEMPOS.into_inner();
                    DriveError(format!("a groove has a tempo from {slowest} to {fastest}, and may have an energy from 0 to 1, as in groove:128:0.8"))
                }),
                None => Err(DriveError("a drive is groove, groove:BPM, silence, levels such as bass=0.6,mid=0.4, or a .csv file".to_owned())),
            },
        }
    }
}

fn groove(settings: &str) -> Option<Groove> {
    let (bpm, energy) = settings.split_once(':').unwrap_or((settings, "1"));
    let groove = Groove { bpm: number::read(bpm)?, energy: number::read(energy)? };
    (Groove::TEMPOS.contains(&groove.bpm) && (0.0..=1.0).contains(&groove.energy)).then_some(groove)
}

fn held(text: &str) -> Result<Drive, String> {
    let mut levels = Levels::default();
    for pair in text.split(',').filter(|pair| !pair.trim().is_empty()) {
        let (name, value) =
            pair.split_once('=').ok_or_else(|| format!("`{pair}` is not name=value; decimals take a point here"))?;
        let value = number::read(value).ok_or_else(|| format!("`{value}` is not a number, in `{pair}`"))?;
        match Signal::named(name).ok_or_else(|| Signal::why_unknown(name))? {
            Signal::Variable(variable) => levels.inputs[variable] = value,
            Signal::Band(band) => levels.bands[band] = value,
        }
    }
    Ok(Drive::Held(Arc::new(levels)))
}

/// The form that `from_str` reads.
impl fmt::Display for Drive {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Silence => write!(formatter, "silence"),
            Self::Groove(groove) | Self::GrooveWithBreak(groove) => {
                write!(formatter, "groove:{}:{}", groove.bpm, groove.energy)
            }
            Self::Recorded(recording) => write!(formatter, "{}", recording.path.display()),
            Self::Held(_) => {
                let is_named =
                    |(signal, level): &(Signal, f32)| *level != 0.0 || *signal == Signal::Variable(Variable::Bass);
                let set = Signal::all().zip(self.levels(1)).filter(is_named);
                write!(
                    formatter,
                    "{}",
                    set.map(|(signal, level)| format!("{signal}={level}")).collect::<Vec<_>>().join(",")
                )
            }
        }
    }
}
