//! Reading any file within a limit, and replacing it so that a failure leaves the old one whole.

mod identity;
mod lock;
mod replace;

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use lock::rename;
pub use replace::{Replacement, check_destination, require_replaceable, write, write_if_unchanged};

/// A failure to read or write, in words that name the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("Cannot {action} {}: {}", path.display(), self.plain_cause())]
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

    pub fn is_missing(&self) -> bool {
        self.cause.kind() == io::ErrorKind::NotFound
    }

    fn plain_cause(&self) -> String {
        match self.cause.kind() {
            io::ErrorKind::NotFound => "there is no such file or folder",
            io::ErrorKind::PermissionDenied if self.action == "read" => "you lack permission",
            io::ErrorKind::PermissionDenied => "it is read-only, or you lack permission",
            io::ErrorKind::StorageFull => "the disk is full",
            io::ErrorKind::ReadOnlyFilesystem => "the disk is read-only",
            io::ErrorKind::IsADirectory => "it is a folder",
            _ => return self.cause.to_string(),
        }
        .to_owned()
    }
}

/// Opening a named pipe would wait for ever, and a device may never end.
fn require_ordinary(metadata: &fs::Metadata) -> io::Result<()> {
    match metadata {
        _ if metadata.is_file() => Ok(()),
        _ if metadata.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        _ => Err(io::Error::other("it is not an ordinary file")),
    }
}

/// A pipe from the shell, which already has its writer.
pub fn is_handed_over(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path == Path::new("/dev/stdin")
}

/// For reading.
pub fn open(path: &Path) -> Result<File, FileError> {
    let open = || {
        if !is_handed_over(path) {
            require_ordinary(&fs::metadata(path)?)?;
        }
        File::open(path)
    };
    open().map_err(FileError::reading(path))
}

/// Reads one byte more than `limit` at most, so that a huge file is refused at once.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(FileError::reading(path))?;
    Ok(bytes)
}

/// Text from another program, which may be UTF-16 or start with a byte-order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// In any case. `extension` may have several parts, as `particle.json` does.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    name_of(path).to_lowercase().ends_with(&format!(".{extension}"))
}

/// As it is, if the working folder has gone.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// The file's name, for showing.
pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Whether both lead to one existing file or folder, by any kind of link.
pub fn is_same(a: &Path, b: &Path) -> bool {
    // Comparing opens them, which a named pipe would not survive.
    [a, b].iter().all(|path| path.is_file() || path.is_dir()) && same_file::is_same_file(a, b).unwrap_or(false)
}
