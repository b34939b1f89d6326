//! A drive as it is typed and stored. Nothing is read until it is loaded.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::drive::Music;
use super::recording::Recording;
use super::{Drive, Groove, Signal};
use crate::audio::{self, Levels, Song, SongFile};
use crate::expr::{Variable, number};
use crate::files;
use crate::jobs::Progress;

const FORMS: &str = "a drive is a song, groove, groove:BPM, silence, levels such as bass=0.6,mid=0.4, or a .csv file";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum DriveSpec {
    Silence,
    Held(Arc<Levels>),
    Groove(Groove),
    File(PathBuf),
}

impl Default for DriveSpec {
    fn default() -> Self {
        Self::Groove(Groove::default())
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct DriveError(String);

impl DriveSpec {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            _ => None,
        }
    }

    /// The drive, unless a file must be read for it.
    pub fn without_loading(&self) -> Option<Drive> {
        let music = match self {
            Self::Silence => Music::Silence,
            Self::Held(levels) => Music::Held(Arc::clone(levels)),
            Self::Groove(groove) => Music::Groove(*groove),
            Self::File(_) => return None,
        };
        Some(music.into())
    }

    /// The song, if it is one, opened but not yet read.
    pub fn open_song(&self) -> Result<Option<SongFile>, DriveError> {
        let Some(path) = self.path() else { return Ok(None) };
        if !files::has_extension(path, "csv") && !path.exists() {
            let forms = if audio::has_sound_extension(path) { String::new() } else { format!("; {FORMS}") };
            return Err(DriveError(format!("there is no file `{}`{forms}", path.display())));
        }
        audio::is_sound(path).then(|| SongFile::open(path)).transpose().map_err(|error| DriveError(error.to_string()))
    }

    /// A song's sound is kept in `spool_folder`, if there is one, and `show` is given the song as it grows.
    pub fn load(
        &self,
        spool_folder: Option<&Path>,
        progress: &Progress,
        show: impl Fn(&Song),
    ) -> Result<Drive, DriveError> {
        let Some(path) = self.path() else { return Ok(self.without_loading().unwrap_or_default()) };
        match self.open_song()? {
            Some(file) => file.load(spool_folder, progress, show).map(Drive::from).map_err(|error| error.to_string()),
            None => Recording::read(path, progress).map(|recording| Music::Recorded(Arc::new(recording)).into()),
        }
        .map_err(DriveError)
    }
}

/// `groove`, `groove:BPM`, `groove:BPM:ENERGY`, `silence`, `k=v,…` or a path.
impl FromStr for DriveSpec {
    type Err = DriveError;

    fn from_str(text: &str) -> Result<Self, DriveError> {
        let path = Path::new(text);
        let is_plainly_a_path = files::has_extension(path, "csv")
            || audio::has_sound_extension(path)
            || path.has_root()
            || path.starts_with(".");
        match (text.trim(), text.trim().strip_prefix("groove:")) {
            ("" | "silence", _) => Ok(Self::Silence),
            ("groove", _) => Ok(Self::default()),
            (_, Some(settings)) if !is_plainly_a_path => groove(settings).map(Self::Groove),
            (pairs, _) if pairs.contains('=') && !is_plainly_a_path => held(pairs).map(Arc::new).map(Self::Held),
            _ => Ok(Self::File(path.to_owned())),
        }
        .map_err(DriveError)
    }
}

fn groove(settings: &str) -> Result<Groove, String> {
    let (bpm, energy) = settings.split_once(':').unwrap_or((settings, "1"));
    let groove = number::read(bpm).zip(number::read(energy)).map(|(bpm, energy)| Groove { bpm, energy });
    groove.filter(|groove| Groove::TEMPOS.contains(&groove.bpm) && (0.0..=1.0).contains(&groove.energy)).ok_or_else(|| {
        let (slowest, fastest) = Groove::TEMPOS.into_inner();
        format!("a groove has a tempo from {slowest} to {fastest}, and may have an energy from 0 to 1, as in groove:128:0.8")
    })
}

fn held(text: &str) -> Result<Levels, String> {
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
    Ok(levels)
}

/// The form that `from_str` reads.
impl fmt::Display for DriveSpec {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Silence => write!(formatter, "silence"),
            Self::Groove(groove) => write!(formatter, "groove:{}:{}", groove.bpm, groove.energy),
            Self::File(path) => write!(formatter, "{}", path.display()),
            Self::Held(levels) => {
                // With no name at all, it would read back as silence.
                let is_named =
                    |(signal, level): &(Signal, f32)| *level != 0.0 || *signal == Signal::Variable(Variable::Bass);
                let drive = Drive::from(Music::Held(Arc::clone(levels)));
                let named = Signal::all().zip(drive.levels(1, Signal::all())).filter(is_named);
                write!(
                    formatter,
                    "{}",
                    named.map(|(signal, level)| format!("{signal}={level}")).collect::<Vec<_>>().join(",")
                )
            }
        }
    }
}

impl TryFrom<String> for DriveSpec {
    type Error = DriveError;

    fn try_from(text: String) -> Result<Self, DriveError> {
        text.parse()
    }
}

impl From<DriveSpec> for String {
    fn from(spec: DriveSpec) -> Self {
        spec.to_string()
    }
}
