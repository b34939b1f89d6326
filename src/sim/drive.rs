//! What stands in for the music.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use strum::IntoEnumIterator;

use super::recording::Recording;
use super::{Groove, clock};
use crate::expr::{Inputs, Scope, Variable, nearest, number};

#[derive(Clone, Debug, PartialEq)]
pub enum Drive {
    Silence,
    Held(Arc<Levels>),
    Groove(Groove),
    /// Repeats when it runs out.
    Recorded(Arc<Recording>),
    /// The default groove, all but silent for two seconds from its eighth.
    GrooveWithBreak,
}

impl Default for Drive {
    fn default() -> Self {
        Self::Groove(Groove::default())
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct DriveError(pub(super) String);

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

/// One of the numbers that a drive can set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Signal {
    Variable(Variable),
    Band(usize),
}

impl Signal {
    fn variables() -> impl Iterator<Item = Variable> {
        Variable::iter().filter(|variable| variable.help().is_some() && *variable != Variable::Time)
    }

    pub(super) fn named(name: &str) -> Result<Self, String> {
        let lower = name.trim().to_lowercase();
        let band = lower.strip_prefix("bin").and_then(|index| index.parse().ok()).filter(|index| *index < Scope::BANDS);
        let variable = Self::variables().find(|variable| variable.name() == lower);
        variable.map(Self::Variable).or(band.map(Self::Band)).ok_or_else(|| {
            match nearest(&lower, Self::variables().map(Variable::name)) {
                Some(near) => format!("`{name}` is not an audio variable; did you mean `{near}`?"),
                None => {
                    format!("`{name}` is not an audio variable, such as bass, mid, treb, onset, beat or bin0 to bin63")
                }
            }
        })
    }
}

impl Drive {
    /// The variables on `frame`, `time` included.
    pub fn inputs(&self, frame: u32) -> Inputs {
        let mut inputs = match self {
            Self::Silence => Inputs::default(),
            Self::Held(levels) => levels.inputs,
            Self::Groove(groove) => groove.inputs(frame),
            Self::Recorded(recording) => recording.inputs(frame),
            Self::GrooveWithBreak if (8.0..10.0).contains(&clock::seconds(frame)) => {
                let mut inputs = Groove { energy: 0.001, ..Groove::default() }.inputs(frame);
                for level in [Variable::Bass, Variable::Mid, Variable::Treb, Variable::Onset] {
                    inputs[level] = 0.001;
                }
                inputs[Variable::Beat] = 0.0;
                inputs
            }
            Self::GrooveWithBreak => Groove::default().inputs(frame),
        };
        inputs[Variable::Time] = clock::time(frame);
        inputs
    }

    pub(super) fn band(&self, frame: u32, band: usize) -> f32 {
        match self {
            Self::Silence => 0.0,
            Self::Held(levels) => levels.bands[band],
            Self::Groove(_) | Self::GrooveWithBreak => Groove::band(&self.inputs(frame), band),
            Self::Recorded(recording) => recording.band(frame, band),
        }
    }

    pub fn from_csv(path: &Path) -> Result<Self, DriveError> {
        Recording::read(path).map(Arc::new).map(Self::Recorded)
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
            _ if crate::preset::file::has_extension(path, "csv") || path.is_file() => Self::from_csv(path),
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
        match Signal::named(name)? {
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
            Self::GrooveWithBreak => write!(formatter, "groove"),
            Self::Groove(Groove { bpm, energy }) => write!(formatter, "groove:{bpm}:{energy}"),
            Self::Recorded(recording) => write!(formatter, "{}", recording.path.display()),
            Self::Held(levels) => {
                let variables =
                    Signal::variables().map(|variable| (variable.name().to_owned(), levels.inputs[variable]));
                let bands = levels.bands.iter().enumerate().map(|(band, level)| (format!("bin{band}"), *level));
                let set = variables.chain(bands).filter(|(name, level)| *level != 0.0 || name == "bass");
                write!(
                    formatter,
                    "{}",
                    set.map(|(name, level)| format!("{name}={level}")).collect::<Vec<_>>().join(",")
                )
            }
        }
    }
}
