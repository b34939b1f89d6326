//! A PNG file for each picture, named by a pattern such as `sky_%04d.png`.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::png;
use crate::files::{self, FileError};
use crate::preset::Size;

/// The file of picture `number`, if `pattern` is one. A percent sign in any other form is just part of the name.
pub fn path_of(pattern: &Path, number: u32) -> Option<PathBuf> {
    let (before, rest) = pattern.file_name()?.to_str()?.rsplit_once("%0")?;
    let (digits, after) = rest.split_once('d')?;
    let width = digits.parse().ok().filter(|width| (1..=9).contains(width) && digits.len() == 1)?;
    Some(pattern.with_file_name(format!("{before}{number:0width$}{after}")))
}

/// `path` if it is a pattern, and otherwise one that is made from it.
pub fn pattern_from(path: PathBuf) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    if path_of(&path, 1).is_some() { path } else { path.with_file_name(format!("{stem}_%04d.png")) }
}

/// They wait in a folder of their own until all are whole. Dropping them unfinished leaves nothing behind.
pub(super) struct Frames {
    waiting: TempDir,
    pattern: PathBuf,
    count: u32,
}

impl Frames {
    pub fn begin(pattern: &Path) -> Result<Self, FileError> {
        let create = || {
            let pattern = std::path::absolute(pattern)?;
            let waiting =
                tempfile::Builder::new().prefix(".emitter-studio-").tempdir_in(pattern.parent().unwrap_or(&pattern))?;
            Ok(Self { waiting, pattern, count: 0 })
        };
        create().map_err(FileError::writing(pattern))
    }

    pub fn add(&mut self, size: Size, has_alpha: bool, bytes: Vec<u8>) -> io::Result<()> {
        self.count += 1;
        let mut out = BufWriter::new(File::create_new(self.waiting.path().join(self.count.to_string()))?);
        png::encode(size, has_alpha, None, [bytes].into_iter(), &mut out)?;
        out.flush()
    }

    pub fn finish(self) -> Result<(), FileError> {
        let paths = || (1..=self.count).filter_map(|number| Some((number, path_of(&self.pattern, number)?)));
        // One that could not be replaced would leave a mixture of old and new.
        paths().try_for_each(|(_, path)| files::require_replaceable(&path))?;
        paths().try_for_each(|(number, path)| {
            files::rename(&self.waiting.path().join(number.to_string()), &path).map_err(FileError::writing(&path))
        })
    }
}
