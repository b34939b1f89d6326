//! Keeping two writers of one file apart.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use same_file::Handle;

use super::require_ordinary;

const PATIENCE: Duration = Duration::from_secs(10);
const RETRY: Duration = Duration::from_millis(2);

/// The file at `path`, if there is one and we may change it.
pub(super) fn open_to_change(path: &Path) -> io::Result<Option<File>> {
    let metadata = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        found => found?,
    };
    require_ordinary(&metadata)?;
    // Root could open it anyway, but its owner has asked for it not to be changed.
    if metadata.permissions().readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    File::options().read(true).write(true).open(path).map(Some)
}

/// The same, with every other studio kept out until it is dropped.
pub(super) fn open_locked(path: &Path) -> io::Result<Option<File>> {
    let deadline = Instant::now() + PATIENCE;
    while Instant::now() < deadline {
        let Some(file) = open_to_change(path)? else { return Ok(None) };
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(RETRY),
            // The last holder may have put a new file there since this one was opened.
            Ok(()) if Handle::from_file(file.try_clone()?)? != Handle::from_path(path)? => {}
            // Some network disks have no locks, and saving must still work there.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(Some(file)),
        }
    }
    Err(io::Error::other("another program is keeping it locked"))
}
