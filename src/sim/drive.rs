//! The music, or what stands in for it: the levels on every frame, ready to be read.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::recording::Recording;
use super::{DriveSpec, Groove, Signal, clock};
use crate::audio::{Levels, Song};
use crate::expr::{Inputs, Variable};

/// A preset's frames count from where it comes on. The drive's own, from its top, are its rows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drive {
    music: Music,
    /// The rows that pass before the preset comes on.
    from: u32,
    /// The rows that are passed over after each excerpt.
    skipped: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Music {
    Silence,
    Held(Arc<Levels>),
    Groove(Groove),
    /// Repeats when it runs out.
    Recorded(Arc<Recording>),
    /// Silence comes after it.
    Song(Arc<Song>),
    /// All but silent during [`Drive::BREAK_SECS`].
    GrooveWithBreak(Groove),
    /// Row by row, with the groove's spectrum. The last row stays.
    Listed(Arc<[Inputs]>),
}

impl Default for Music {
    fn default() -> Self {
        Self::Groove(Groove::default())
    }
}

impl From<Music> for Drive {
    fn from(music: Music) -> Self {
        Self { music, from: 0, skipped: 0 }
    }
}

impl From<Song> for Drive {
    fn from(song: Song) -> Self {
        Music::Song(Arc::new(song)).into()
    }
}

impl From<Groove> for Drive {
    fn from(groove: Groove) -> Self {
        Music::Groove(groove).into()
    }
}

const EXCERPT_FRAMES: u32 = 2 * clock::FRAMES_PER_SECOND;

impl Drive {
    /// How long a drive with no end of its own is taken to be.
    pub const USUAL_FRAMES: u32 = 60 * clock::FRAMES_PER_SECOND;
    pub const BREAK_SECS: Range<f64> = 8.0..10.0;

    pub fn held(levels: Levels) -> Self {
        Music::Held(Arc::new(levels)).into()
    }

    /// `rows` must not be empty.
    pub fn like_the_groove(rows: Arc<[Inputs]>) -> Self {
        Music::Listed(rows).into()
    }

    /// One that is part of the program.
    pub fn of_our_csv(text: &str) -> Self {
        let recording = Recording::of_text(Path::new(""), text, &Default::default());
        Music::Recorded(Arc::new(recording.expect("the tests read it"))).into()
    }

    /// With the preset coming on after this many rows.
    pub fn starting_after(&self, from: u32) -> Self {
        Self { from, ..self.clone() }
    }

    pub fn rows_before(&self) -> u32 {
        self.from
    }

    /// Short excerpts from all through the first `frames`, about `at_most` in all, and how many that is.
    pub fn excerpts(&self, frames: u32, at_most: u32) -> (Self, u32) {
        let (count, stride) = (at_most / EXCERPT_FRAMES, frames / (at_most / EXCERPT_FRAMES));
        match frames > at_most {
            true => (Self { skipped: stride - EXCERPT_FRAMES, ..self.clone() }, count * EXCERPT_FRAMES),
            false => (self.clone(), frames),
        }
    }

    /// None for levels that are in no file and have no name.
    pub fn spec(&self) -> Option<DriveSpec> {
        Some(match &self.music {
            Music::Silence => DriveSpec::Silence,
            Music::Held(levels) => DriveSpec::Held(Arc::clone(levels)),
            Music::Groove(groove) | Music::GrooveWithBreak(groove) => DriveSpec::Groove(*groove),
            Music::Recorded(_) | Music::Song(_) => DriveSpec::File(self.path()?.to_owned()),
            Music::Listed(_) => return None,
        })
    }

    /// The file that it was read from.
    pub fn path(&self) -> Option<&Path> {
        match &self.music {
            Music::Recorded(recording) => Some(&recording.path),
            Music::Song(song) => song.path(),
            _ => None,
        }
    }

    pub fn song(&self) -> Option<&Song> {
        if let Music::Song(song) = &self.music { Some(song) } else { None }
    }

    /// One pass of a CSV file, as far as the clock goes.
    pub fn repeats_after(&self) -> Option<u32> {
        if let Music::Recorded(recording) = &self.music {
            Some(recording.frames().min(clock::LAST_FRAME))
        } else {
            None
        }
    }

    pub fn song_frames_left(&self) -> Option<u32> {
        self.song().and(self.frames_left())
    }

    /// The frames up to the end of a song, or of this pass of a CSV file.
    pub fn frames_left(&self) -> Option<u32> {
        match &self.music {
            Music::Song(song) => Some(song.frames().saturating_sub(self.from)),
            Music::Recorded(csv) => Some((csv.frames() - self.from % csv.frames()).min(clock::LAST_FRAME)),
            _ => None,
        }
    }

    /// Whether it is `earlier` with no less of the same song, so that their first `frames` agree.
    pub fn continues(&self, earlier: &Self, frames: u32) -> bool {
        let is_same_song = self.song().zip(earlier.song()).is_some_and(|(song, other)| song.is_same_as(other));
        let shared = self.frames_left().min(earlier.frames_left());
        is_same_song && (self.from, self.skipped) == (earlier.from, earlier.skipped) && shared >= Some(frames)
    }

    /// What is missing from it and why, in sentences.
    pub fn remarks(&self) -> Vec<String> {
        match &self.music {
            Music::Song(song) => song.remarks().to_vec(),
            Music::Recorded(recording) if recording.frames() > clock::LAST_FRAME => vec![format!(
                "{} has {} rows, and only the first hour's {} are used.",
                recording.path.display(),
                recording.frames(),
                clock::LAST_FRAME
            )],
            _ => Vec::new(),
        }
    }

    /// The groove never goes quiet, as songs do. Any other drive is taken as it is.
    pub fn with_break(&self) -> Option<Self> {
        let Music::Groove(groove) = self.music else { return None };
        Some(Self { music: Music::GrooveWithBreak(groove), ..*self })
    }

    fn row(&self, frame: u32) -> u32 {
        self.from + frame + (frame - 1) / EXCERPT_FRAMES * self.skipped
    }

    /// The variables on `frame`, `time` included.
    pub fn inputs(&self, frame: u32) -> Inputs {
        let row = self.row(frame);
        let mut inputs = match &self.music {
            Music::GrooveWithBreak(groove) if Self::BREAK_SECS.contains(&clock::seconds(frame)) => {
                let mut inputs = Groove { energy: 0.001, ..*groove }.inputs(row);
                for level in [Variable::Bass, Variable::Mid, Variable::Treb, Variable::Onset] {
                    inputs[level] = 0.001;
                }
                inputs[Variable::Beat] = 0.0;
                inputs
            }
            _ => self.inputs_of_row(row),
        };
        inputs[Variable::Time] = clock::time(row - self.from);
        inputs
    }

    /// What the music gives there, wherever the preset comes on.
    pub fn inputs_of_row(&self, row: u32) -> Inputs {
        match &self.music {
            Music::Silence => Inputs::default(),
            Music::Held(levels) => levels.inputs,
            Music::Groove(groove) | Music::GrooveWithBreak(groove) => groove.inputs(row),
            Music::Recorded(recording) => recording.inputs(row),
            Music::Song(song) => song.inputs(row),
            Music::Listed(rows) => rows[(row as usize).min(rows.len()) - 1],
        }
    }

    /// `inputs` are those of the same frame.
    pub(super) fn band(&self, frame: u32, inputs: &Inputs, band: usize) -> f32 {
        match &self.music {
            Music::Silence => 0.0,
            Music::Held(levels) => levels.bands[band],
            Music::Groove(_) | Music::GrooveWithBreak(_) | Music::Listed(_) => Groove::band(inputs, band),
            Music::Recorded(recording) => recording.band(self.row(frame), band),
            Music::Song(song) => song.band(self.row(frame), band),
        }
    }

    /// The level of each of `signals` on `frame`.
    pub fn levels(&self, frame: u32, signals: impl IntoIterator<Item = Signal>) -> impl Iterator<Item = f32> {
        let inputs = self.inputs(frame);
        signals.into_iter().map(move |signal| match signal {
            Signal::Variable(variable) => inputs[variable],
            Signal::Band(band) => self.band(frame, &inputs, band),
        })
    }
}
