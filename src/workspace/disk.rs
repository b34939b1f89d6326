//! Noticing when another program changes or removes an open file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::{Change, Document, DocumentId, Question, Waker, Workspace};
use crate::files;
use crate::preset::file;

const POLL: Duration = Duration::from_millis(300);

/// How a document's file stands against what the document last read or wrote.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum OnDisk {
    AsSaved,
    /// Gone, or never written although the document holds work.
    Missing,
    Changed(Vec<u8>),
    /// Something is there, and this is why it cannot be read.
    Unreadable(String),
}

impl Document {
    /// Reads the file itself, since a timestamp can be old, the same, or a lie.
    pub(super) fn look_at_file(&self) -> OnDisk {
        match self.path.as_deref().map(|path| files::read(path, file::MAX_BYTES)) {
            Some(Ok(bytes)) if bytes == self.saved.as_bytes() => OnDisk::AsSaved,
            Some(Ok(bytes)) => OnDisk::Changed(bytes),
            Some(Err(error)) if error.is_missing() => OnDisk::Missing,
            Some(Err(error)) => OnDisk::Unreadable(error.to_string()),
            None => self.on_disk.clone(),
        }
    }
}

impl Workspace {
    /// Reloads clean documents whose files have changed, and asks about the others.
    pub fn look_at_disk(&mut self) {
        for index in 0..self.documents.len() {
            let document = &mut self.documents[index];
            let (id, title, found) = (document.id, document.title(), document.look_at_file());
            if std::mem::replace(&mut document.on_disk, found.clone()) == found {
                continue;
            }
            match found {
                OnDisk::Changed(bytes)
                    if bytes == document.text().as_bytes()
                        || document.text() == document.saved && file::interpret(&bytes).is_ok() =>
                {
                    self.reload(id)
                }
                OnDisk::Changed(_) => self.ask(Question::ChangedOnDisk { id, title }),
                OnDisk::Missing => {
                    self.complain(format!("{title} has gone from its folder. It is still open here, unsaved."))
                }
                OnDisk::Unreadable(cause) => self.complain(format!("{cause}. It is still open here, unsaved.")),
                OnDisk::AsSaved => {}
            }
        }
    }

    /// Takes the file's new text as a step that can be undone.
    pub(super) fn reload(&mut self, id: DocumentId) {
        let Some(document) = self.documents.iter_mut().find(|document| document.id == id) else { return };
        let title = document.title();
        let bytes = match document.look_at_file() {
            OnDisk::Changed(bytes) => bytes,
            OnDisk::Unreadable(cause) => return self.report(format!("Cannot reload {title}"), [cause]),
            OnDisk::AsSaved | OnDisk::Missing => return,
        };
        match file::interpret(&bytes) {
            Ok(parsed) => {
                document.replace_text(parsed.text.clone(), "Reload from disk");
                (document.saved, document.on_disk) = (parsed.text, OnDisk::AsSaved);
                self.tell(format!("Reloaded {title}, which another program changed."));
            }
            Err(unreadable) => self.report(format!("Cannot reload {title}"), [unreadable.fault_in_words()]),
        }
    }
}

impl Document {
    pub(super) fn replace_text(&mut self, text: String, label: &str) {
        self.commit();
        if self.adjust(Change::Text { text, label: label.to_owned() }).is_ok() {
            self.commit();
        }
    }
}

/// Wakes the window when a watched file's content changes. Presets are small, so it simply reads them;
/// that also sees through renames, links and network folders.
pub(super) struct Watcher(Arc<Watched>);

#[derive(Default)]
struct Watched {
    paths: Mutex<Vec<PathBuf>>,
    has_news: AtomicBool,
}

impl Watcher {
    pub fn start(waker: Waker) -> Self {
        let watched = Arc::new(Watched::default());
        let weak = Arc::downgrade(&watched);
        std::thread::spawn(move || {
            let (mut previous, mut reported) = (HashMap::new(), HashMap::new());
            while let Some(watched) = weak.upgrade() {
                let paths = watched.paths.lock().unwrap_or_else(PoisonError::into_inner).clone();
                let contents: HashMap<_, _> = paths
                    .into_iter()
                    .map(|path| (path.clone(), files::read(&path, file::MAX_BYTES).map_err(|error| error.cause.kind())))
                    .collect();
                // A file caught in the middle of being written is given time to settle.
                if contents == previous && contents != reported {
                    reported.clone_from(&contents);
                    watched.has_news.store(true, Ordering::Relaxed);
                    waker();
                }
                previous = contents;
                std::thread::sleep(POLL);
            }
        });
        Self(watched)
    }

    pub fn watch<'a>(&self, paths: impl Iterator<Item = &'a Path>) {
        *self.0.paths.lock().unwrap_or_else(PoisonError::into_inner) = paths.map(Path::to_owned).collect();
    }

    pub fn take_news(&self) -> bool {
        self.0.has_news.swap(false, Ordering::Relaxed)
    }
}
