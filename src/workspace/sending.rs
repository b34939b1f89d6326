//! Putting a copy of a preset in the player's folder, where it reloads live.

use std::path::{Path, PathBuf};

use super::{DocumentId, Purpose, Question, Workspace};
use crate::files;
use crate::preset::file;

impl Workspace {
    pub fn send_to_player(&mut self) {
        self.document_mut().commit();
        let document = self.document();
        // Making the folder could strand an older version's presets, so only the player may.
        let Some(folder) = self.places.player.clone().filter(|folder| folder.is_dir()) else {
            let expected =
                self.places.player.as_deref().map(|folder| format!(" at {}", folder.display())).unwrap_or_default();
            let advice =
                "Run Ritmolux once so that it makes the folder, or name the folder in RLX_PRESET_DIR.".to_owned();
            return self.report("Cannot send to Ritmolux", [format!("There is no preset folder{expected}."), advice]);
        };
        let is_there =
            |own: &&PathBuf| is_read_by_player(own) && own.parent().is_some_and(|own| files::is_same(own, &folder));
        let copy = || folder.join(format!("emitter_{}.toml", document.file_stem().trim_start_matches("emitter_")));
        let (id, path) = (document.id, document.path.as_ref().filter(is_there).cloned().unwrap_or_else(copy));
        let name = document.a().parsed.player_name.clone().unwrap_or_default();
        let was_agreed = document.sent.as_ref().is_some_and(|sent| sent.path == path && sent.name == name);
        match namesake(&folder, &name, &path).filter(|_| !was_agreed) {
            Some(other) => self.ask(Question::SameName { id, path, name, other: files::name_of(&other) }),
            None => self.send_as(id, path),
        }
    }

    pub(super) fn send_as(&mut self, id: DocumentId, path: PathBuf) {
        let Some(document) = self.find(id) else { return };
        if document.path.as_ref() == Some(&path) {
            return self.save(id);
        }
        let is_ours = |bytes: Vec<u8>| {
            bytes == document.text().as_bytes()
                || document.sent.as_ref().is_some_and(|sent| sent.path == path && bytes == sent.text.as_bytes())
        };
        if path.exists() && !files::read(&path, file::MAX_BYTES).is_ok_and(is_ours) {
            return self.ask(Question::Replace { path, purpose: Purpose::Send(id) });
        }
        self.fulfil(Purpose::Send(id), path);
    }
}

/// What was last sent to the player, which may be replaced without asking.
pub(super) struct Sent {
    pub path: PathBuf,
    pub name: String,
    pub text: String,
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
