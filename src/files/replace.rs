//! Writing beside a file, then taking its place.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{FileError, identity, is_same, lock, name_of};

/// Replaces the file at `path` in one step.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    Replacement::holding(path, bytes)?.finish()
}

/// Like [`write`], but returns false and writes nothing if the file no longer holds `expected`.
pub fn write_if_unchanged(path: &Path, expected: &[u8], bytes: &[u8]) -> Result<bool, FileError> {
    let replacement = Replacement::holding(path, bytes)?;
    let swap = || {
        let (locked, mut found) = (lock::open_locked(&replacement.destination)?, Vec::new());
        if let Some(old) = &locked.old {
            old.take(expected.len() as u64 + 1).read_to_end(&mut found)?;
            if found != expected {
                return Ok(false);
            }
        }
        replacement.take_place_of(locked).map(|()| true)
    };
    swap().map_err(FileError::writing(path))
}

/// Refuses a path that leads to one of the `inputs`, or by a link to another kind of file.
pub fn check_destination<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<(), FileError> {
    let target = link_target(path);
    let kind = |path: &Path| path.extension().map(|extension| extension.to_ascii_lowercase());
    let cause = if let Some(input) = inputs.into_iter().find(|input| is_same(input, path)) {
        format!("it is the same file as {}", name_of(input))
    } else if kind(&target) != kind(path) && target.is_file() {
        format!("it is a link to {}, which is another kind of file", name_of(&target))
    } else {
        return Ok(());
    };
    Err(FileError::writing(path)(io::Error::other(cause)))
}

/// Refuses what is there if it is read-only, or no ordinary file.
pub fn require_replaceable(path: &Path) -> Result<(), FileError> {
    lock::open_to_change(path).map(drop).map_err(FileError::writing(path))
}

/// A file being written beside its destination. Dropping it unfinished leaves nothing behind.
pub struct Replacement {
    temporary: NamedTempFile,
    destination: PathBuf,
}

impl Replacement {
    pub fn begin(path: &Path) -> Result<Self, FileError> {
        let create = || {
            let destination = std::path::absolute(link_target(path))?;
            let old = lock::open_to_change(&destination)?;
            // The player loads every `.toml` in its folder, so the temporary name is not one.
            let temporary = tempfile::Builder::new()
                .prefix(".emitter-studio-")
                .suffix(".part")
                .make_in(destination.parent().unwrap_or(&destination), |path| File::create_new(path))?;
            // What is private stays so while it is being written.
            if let Some(old) = old {
                temporary.as_file().set_permissions(old.metadata()?.permissions())?;
            }
            Ok(Self { temporary, destination })
        };
        create().map_err(FileError::writing(path))
    }

    fn holding(path: &Path, bytes: &[u8]) -> Result<Self, FileError> {
        let mut replacement = Self::begin(path)?;
        replacement.file().write_all(bytes).map_err(FileError::writing(path))?;
        Ok(replacement)
    }

    pub fn file(&mut self) -> &mut File {
        self.temporary.as_file_mut()
    }

    /// For another program to write to.
    pub fn temporary_path(&self) -> &Path {
        self.temporary.path()
    }

    pub fn finish(self) -> Result<(), FileError> {
        let destination = self.destination.clone();
        lock::open_locked(&destination)
            .and_then(|locked| self.take_place_of(locked))
            .map_err(FileError::writing(&destination))
    }

    fn take_place_of(mut self, mut locked: lock::Locked) -> io::Result<()> {
        let new = self.temporary.as_file();
        new.sync_all()?;
        if let Some(old) = &locked.old
            && !identity::hand_over(old, new)?
        {
            return copy_over(new, old);
        }
        // Windows may not replace a file that is open.
        locked.old.take_if(|_| cfg!(windows));
        lock::rename(self.temporary.path(), &self.destination)?;
        self.temporary.disable_cleanup(true);
        Ok(())
    }
}

/// Writes into the old file itself. It grows first, so a full disk stops this before any old byte has changed.
fn copy_over(mut new: &File, mut old: &File) -> io::Result<()> {
    let (old_length, new_length) = (old.metadata()?.len(), new.metadata()?.len());
    let shared = old_length.min(new_length);
    let mut copy = |start: u64, end: u64| {
        new.seek(SeekFrom::Start(start))?;
        old.seek(SeekFrom::Start(start))?;
        io::copy(&mut new.take(end - start), &mut old)
    };
    if let Err(error) = copy(shared, new_length) {
        return old.set_len(old_length).and(Err(error));
    }
    copy(0, shared)?;
    old.set_len(new_length)?;
    old.sync_all()
}

/// The file that `path` leads to, which need not exist yet.
fn link_target(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last().unwrap_or_default()
}
