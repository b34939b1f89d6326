//! The player's folder scan is exact about case, whatever the system is.

use std::path::Path;

use super::{Code, Finding};
use crate::files;
use crate::preset::file::EXTENSION;

pub fn check(path: &Path) -> Option<Finding> {
    let (name, meant) = (files::name_of(path), files::name_of(&path.with_extension(EXTENSION)));
    (files::has_extension(path, EXTENSION) && !name.ends_with(EXTENSION)).then(|| {
        let message = format!("Ritmolux reads only files that end in `.{EXTENSION}`, in lower case, so it will never see {name}. Rename it to {meant}.");
        Finding::new(Code::WrongExtension, message)
    })
}
