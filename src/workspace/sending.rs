//! Putting a copy of a preset in the player's folder, where it reloads live.

use std::path::{Path, PathBuf};

use super::document::Sent;
use super::{Action, Document, Notice, Question, saving};
use crate::files;
use crate::preset::file;

/// Making the folder could strand an older version's presets, so only the player may. `then` is what it is needed for.
pub(super) fn existing(folder: Option<&Path>, then: Action) -> Result<&Path, Question> {
    let missing = || Question::NoPlayerFolder { expected: folder.map(Path::to_owned), then: Box::new(then) };
    folder.filter(|folder| folder.is_dir()).ok_or_else(missing)
}

/// Where `document` would go in the player's `folder`.
pub(super) fn destination(document: &Document, folder: &Path) -> Result<PathBuf, Question> {
    let is_there = |own: &&Path| is_read_by_player(own) && own.parent().is_some_and(|own| files::is_same(own, folder));
    let copy = || folder.join(format!("emitter_{}.toml", document.file_stem().trim_start_matches("emitter_")));
    let (path, name) = (document.path().filter(is_there).map_or_else(copy, Path::to_owned), player_name(document));
    if document.sent.as_ref().is_some_and(|sent| sent.path == path && sent.name == name) {
        return Ok(path);
    }
    match namesake(folder, &name, &path) {
        Some(other) => Err(Question::SameName { id: document.id, path, name, other: files::name_of(&other) }),
        None => Ok(path),
    }
}

/// Whether `path` holds nothing but what this document put there.
pub(super) fn may_replace(document: &Document, path: &Path) -> bool {
    let is_ours = |bytes: Vec<u8>| {
        bytes == document.text().as_bytes()
            || document.sent.as_ref().is_some_and(|sent| sent.path == path && bytes == sent.text.as_bytes())
    };
    !path.exists() || files::read(path, file::MAX_BYTES).is_ok_and(is_ours)
}

pub(super) fn send(document: &mut Document, path: PathBuf) -> Result<Notice, Question> {
    files::write(&path, document.text().as_bytes()).map_err(saving::failure(&path))?;
    let notice = saving::notice("Sent", &document.a().parsed, &path);
    document.sent = Some(Sent { path, name: player_name(document), text: document.text().to_owned() });
    Ok(notice)
}

fn player_name(document: &Document) -> String {
    document.a().parsed.player_name.clone().unwrap_or_default()
}

fn is_read_by_player(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == file::EXTENSION)
}

/// Another preset in `folder` that the player knows by `name`.
fn namesake(folder: &Path, name: &str, own: &Path) -> Option<PathBuf> {
    let has_name = |path: &PathBuf| file::read(path).is_ok_and(|parsed| parsed.player_name.as_deref() == Some(name));
    file::presets_in(folder)
        .ok()?
        .into_iter()
        .filter(|path| is_read_by_player(path) && !files::is_same(path, own))
        .find(has_name)
}
