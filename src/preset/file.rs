//! Reading files within a limit, and replacing them so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{Problem, ProblemKind, Reading};

/// The largest preset or effect that we read.
pub const MAX_BYTES: usize = 1 << 20;

/// A failure to read or write, in words that name the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("Cannot {action} {}: {}", path.display(), plain_cause(cause))]
pub struct FileError {
    action: &'static str,
    path: PathBuf,
    pub cause: io::Error,
}

impl FileError {
    pub fn reading(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self { action: "read", path: path.to_owned(), cause }
    }

    pub fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self { action: "write", path: path.to_owned(), cause }
    }
}

fn plain_cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        io::ErrorKind::PermissionDenied => "it is read-only, or you lack permission".to_owned(),
        io::ErrorKind::StorageFull => "the disk is full".to_owned(),
        io::ErrorKind::ReadOnlyFilesystem => "the disk is read-only".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        _ => error.to_string(),
    }
}

/// Reads one byte more than `limit` at most, so that a huge file is refused at once.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(FileError::reading(path))?;
    Ok(bytes)
}

/// Text from another program, which may be UTF-16 or start with a byte-order mark.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

pub(super) fn too_large() -> Problem {
    Problem::new(ProblemKind::OverLimit, 0..0, "The file is over the studio's limit of 1 MiB.")
}

/// What a preset's bytes hold. `Err` is a file that we cannot take as text, and says why.
pub fn interpret(bytes: &[u8]) -> Result<Reading, Box<Reading>> {
    if bytes.len() > MAX_BYTES {
        return Err(Box::new(Reading::unreadable(String::new(), too_large())));
    }
    str::from_utf8(bytes).map(Reading::new).map_err(|error| {
        let at = error.valid_up_to();
        let message = format!(
            "The file is not UTF-8 (byte 0x{:02X} cannot stand here), so Ritmolux refuses it. Save it as UTF-8.",
            bytes[at]
        );
        let problem = Problem::new(ProblemKind::Refused, at..at, message);
        Box::new(Reading::unreadable(String::from_utf8_lossy(bytes).into_owned(), problem))
    })
}

/// Reads a preset. Bytes that are not a preset come back as the reading's problems.
pub fn read(path: &Path) -> Result<Reading, FileError> {
    Ok(interpret(&read_bytes(path, MAX_BYTES)?).unwrap_or_else(|unreadable| *unreadable))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The file's name, for showing.
pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Whether both lead to one existing file.
pub fn is_same(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// The presets directly in `folder`, by name. Like the engine, this does not look into subfolders.
pub fn presets_in(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let entries = fs::read_dir(folder).map_err(FileError::reading(folder))?;
    let mut paths: Vec<PathBuf> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| has_extension(path, "toml") && path.is_file())
        .collect();
    paths.sort();
    Ok(paths)
}

/// Replaces the file at `path` in one step.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let mut replacement = Replacement::begin(path)?;
    replacement.file().write_all(bytes).map_err(FileError::writing(path))?;
    replacement.finish()
}

/// A file being written beside its destination. Dropping it unfinished leaves nothing behind.
pub struct Replacement {
    temporary: NamedTempFile,
    destination: PathBuf,
}

impl Replacement {
    pub fn begin(path: &Path) -> Result<Self, FileError> {
        Self::create(path).map_err(FileError::writing(path))
    }

    fn create(path: &Path) -> io::Result<Self> {
        let destination = std::path::absolute(link_target(path))?;
        let existing = fs::metadata(&destination).ok();
        // A rename would succeed over a read-only file, which its owner has asked us not to change.
        match &existing {
            Some(metadata) if metadata.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Some(metadata) if !metadata.is_file() => return Err(io::Error::other("it is not an ordinary file")),
            Some(metadata) if metadata.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
            _ => {}
        }
        // The player loads every `.toml` in its folder, so the temporary name is not one.
        let temporary = tempfile::Builder::new()
            .prefix(".emitter-studio-")
            .suffix(".part")
            .make_in(destination.parent().unwrap_or(&destination), |path| File::create_new(path))?;
        if let Some(metadata) = existing {
            temporary.as_file().set_permissions(metadata.permissions())?;
        }
        Ok(Self { temporary, destination })
    }

    pub fn file(&mut self) -> &mut File {
        self.temporary.as_file_mut()
    }

    /// For another program to write to.
    pub fn temporary_path(&self) -> &Path {
        self.temporary.path()
    }

    pub fn finish(self) -> Result<(), FileError> {
        let Self { temporary, destination } = self;
        temporary
            .as_file()
            .sync_all()
            .and_then(|()| Ok(temporary.persist(&destination).map(drop)?))
            .map_err(FileError::writing(&destination))
    }
}

/// The file that `path` leads to, which need not exist yet.
fn link_target(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last().unwrap_or_default()
}
