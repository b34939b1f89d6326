//! Presets as files: the limit on their size, their encoding, and finding them in a folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::{ParsedPreset, Problem, ProblemKind};
use crate::files::{self, FileError};

/// The largest preset or effect that we read.
pub const MAX_BYTES: usize = 1 << 20;
/// The player reads no other spelling.
pub const EXTENSION: &str = "toml";

pub(super) fn too_large() -> Problem {
    Problem::new(ProblemKind::OverLimit, 0..0, "The file is over the studio's limit of 1 MiB.")
}

/// What a preset's bytes hold. `Err` is a file that we cannot take as text, and says why.
pub fn interpret(bytes: &[u8]) -> Result<ParsedPreset, Box<ParsedPreset>> {
    if bytes.len() > MAX_BYTES {
        return Err(Box::new(ParsedPreset::unreadable(String::new(), too_large())));
    }
    str::from_utf8(bytes).map(ParsedPreset::new).map_err(|error| {
        let at = error.valid_up_to();
        let message = format!(
            "The file is not UTF-8 (byte 0x{:02X} cannot stand here), so Ritmolux refuses it. Save it as UTF-8.",
            bytes[at]
        );
        let problem = Problem::new(ProblemKind::Refused, at..at, message);
        Box::new(ParsedPreset::unreadable(String::from_utf8_lossy(bytes).into_owned(), problem))
    })
}

/// Reads a preset. Bytes that are not a preset come back as its problems.
pub fn read(path: &Path) -> Result<ParsedPreset, FileError> {
    Ok(interpret(&files::read(path, MAX_BYTES)?).unwrap_or_else(|unreadable| *unreadable))
}

/// The presets directly in `folder`, by name. Like the engine, this does not look into subfolders.
///
/// Those that cannot be read are listed too, so that trying to read them says why.
pub fn presets_in(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let listed = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listed.map_err(FileError::reading(folder))?;
    paths.retain(|path| files::has_extension(path, EXTENSION) && !path.is_dir());
    paths.sort();
    Ok(paths)
}
