//! What a file has besides its bytes: an owner, permissions, attributes and other names.

use std::fs::File;
use std::io;

/// Makes `new` fit to take the place of `old`. Returns false if that cannot be done, so that `old` must stay.
#[cfg(unix)]
pub(super) fn hand_over(old: &File, new: &File) -> io::Result<bool> {
    use std::os::unix::fs::{MetadataExt, fchown};

    use xattr::FileExt;

    let (theirs, ours) = (old.metadata()?, new.metadata()?);
    let has_owner = (theirs.uid(), theirs.gid()) == (ours.uid(), ours.gid())
        || fchown(new, Some(theirs.uid()), Some(theirs.gid())).is_ok();
    // Access lists and security labels are attributes too. A disk that cannot list them has none.
    let has_attributes = old.list_xattr().into_iter().flatten().all(|name| {
        let value = old.get_xattr(&name).ok().flatten();
        value.is_some_and(|value| new.set_xattr(&name, &value).is_ok())
    });
    new.set_permissions(theirs.permissions())?;
    Ok(has_owner && has_attributes && theirs.nlink() == 1)
}

#[cfg(not(unix))]
pub(super) fn hand_over(old: &File, new: &File) -> io::Result<bool> {
    new.set_permissions(old.metadata()?.permissions()).map(|()| true)
}
