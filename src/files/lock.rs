//! Keeping two writers of one file apart.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use super::require_ordinary;

const PATIENCE: Duration = Duration::from_secs(10);
const BRIEFLY: Duration = Duration::from_secs(2);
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
    retry_while_held(BRIEFLY, || File::options().read(true).write(true).open(path)).map(Some)
}

/// Puts `from` in the place of `to`, waiting for either if it is briefly held open.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry_while_held(BRIEFLY, || fs::rename(from, to))
}

/// Windows refuses to change a file that the player, a virus scanner or an indexer has open, as each may for a moment.
fn retry_while_held<T>(patience: Duration, mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let deadline = Instant::now() + patience;
    loop {
        let outcome = attempt();
        let code = outcome.as_ref().err().and_then(io::Error::raw_os_error);
        if !cfg!(windows) || !matches!(code, Some(ACCESS_DENIED | SHARING_VIOLATION)) || Instant::now() > deadline {
            return outcome;
        }
        std::thread::sleep(RETRY);
    }
}

/// The file that is about to be replaced, if there is one. Every other studio is kept out until this is dropped.
pub(super) struct Locked {
    pub old: Option<File>,
    #[cfg(windows)]
    _turn: File,
}

/// Windows replaces an open file only on some disks, and its locks keep readers out too. So what is held there is
/// another file, which the system deletes however the studio ends.
#[cfg(windows)]
pub(super) fn open_locked(path: &Path) -> io::Result<Locked> {
    use std::os::windows::fs::OpenOptionsExt;

    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(DELETE_ON_CLOSE);
    let _turn = retry_while_held(PATIENCE, || options.open(path.with_file_name(".emitter-studio-lock")))?;
    Ok(Locked { old: open_to_change(path)?, _turn })
}

#[cfg(not(windows))]
pub(super) fn open_locked(path: &Path) -> io::Result<Locked> {
    use std::fs::TryLockError;

    use same_file::Handle;

    let deadline = Instant::now() + PATIENCE;
    while Instant::now() < deadline {
        let Some(file) = open_to_change(path)? else { return Ok(Locked { old: None }) };
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(RETRY),
            // The last holder may have put a new file there since this one was opened.
            Ok(()) if Handle::from_file(file.try_clone()?)? != Handle::from_path(path)? => {}
            // Some network disks have no locks, and saving must still work there.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(Locked { old: Some(file) }),
        }
    }
    Err(io::Error::other("another program is keeping it locked"))
}
