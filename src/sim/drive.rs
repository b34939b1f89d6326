//! What stands in for the music: the levels on every frame, ready to be read.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::recording::Recording;
use super::{Groove, Signal, clock};
use crate::expr::{Inputs, Scope, Variable};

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

/// Everything that the music gives on one frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Levels {
    pub inputs: Inputs,
    pub(super) bands: [f32; Scope::BANDS],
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
}
