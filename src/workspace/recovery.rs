//! Copies of unsaved work, which outlive a crash.
//!
//! Each running studio has one file of copies, and holds a lock beside it. The system frees the lock
//! however the process ends, so a file whose lock is free belongs to a studio that is gone.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Answer, Document, DocumentId, Places, Prompts, Question, Tabs};
use crate::files::{self, FileError};
use crate::jobs::{Deferred, Jobs, Pace};
use crate::preset::ParsedPreset;

const VERSION: u32 = 1;
/// Gathers the changes of a drag into one write.
const GATHER: Duration = Duration::from_millis(400);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Unsaved {
    title: String,
    /// Left out if it is not Unicode, which JSON cannot hold.
    path: Option<String>,
    /// What the work started from, so that a file changed since then is noticed.
    saved: String,
    text: String,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    documents: Vec<Unsaved>,
}

/// A dead studio's file, which we hold locked while we offer it.
struct Orphan {
    path: PathBuf,
    documents: Vec<Unsaved>,
    _lock: File,
}

struct Update {
    copies: Vec<Unsaved>,
    /// They are removed once the copies that take their place are safe.
    superseded: Vec<Arc<Orphan>>,
}

pub(super) struct Recovery {
    /// The revision of each document that the last update was made from, unless an update is due anyway.
    kept: Option<Vec<(DocumentId, u64)>>,
    offered: Vec<Orphan>,
    superseded: Vec<Arc<Orphan>>,
    writer: Deferred<Update>,
}

impl Recovery {
    /// Offers whatever a studio that is gone has left.
    pub fn start(places: &Places, jobs: &Jobs, prompts: &mut Prompts) -> Self {
        let (offered, unreadable) = orphans(&places.recovery);
        let titles: Vec<String> =
            offered.iter().flat_map(|orphan| &orphan.documents).map(|copy| copy.title.clone()).collect();
        if !titles.is_empty() {
            prompts.ask(Question::Recover { titles });
        }
        if let Some(cause) = unreadable.first() {
            prompts.complain(format!("A recovery copy cannot be offered, and has been left alone. {cause}."));
        }
        let mut file = OwnFile { path: places.recovery.join(format!("{}.json", uuid::Uuid::new_v4())), lock: None };
        let write = move |update: &Update| file.write(update).map_err(|error| error.to_string());
        let writer = Deferred::start(jobs, "keeping a recovery copy", Pace::Within(GATHER), write);
        Self { kept: None, offered, superseded: Vec::new(), writer }
    }

    /// Has the unsaved work of these written shortly, if any of them has changed.
    pub fn keep(&mut self, documents: &[Document], prompts: &mut Prompts) {
        let revisions = Some(documents.iter().map(|document| (document.id, document.revision())).collect());
        if revisions != self.kept {
            self.kept = revisions;
            self.writer.set(Update {
                copies: documents.iter().flat_map(copies_of).collect(),
                superseded: self.superseded.clone(),
            });
        }
        if let Some(cause) = self.writer.take_failure() {
            prompts.complain(format!("Unsaved work has no recovery copy. {cause}"));
        }
    }

    pub fn settle(&mut self, answer: Answer, tabs: &mut Tabs) {
        let offered = std::mem::take(&mut self.offered);
        if answer == Answer::Accept {
            offered.iter().flat_map(|orphan| &orphan.documents).for_each(|copy| restore(copy, tabs));
        }
        if answer != Answer::Cancel {
            self.superseded.extend(offered.into_iter().map(Arc::new));
            self.kept = None;
        }
    }
}

/// This studio's file of copies, which exists only while there are any.
struct OwnFile {
    path: PathBuf,
    lock: Option<File>,
}

impl OwnFile {
    fn write(&mut self, update: &Update) -> Result<(), FileError> {
        let path = &self.path;
        if update.copies.is_empty() {
            if self.lock.take().is_some() {
                remove(path);
            }
        } else {
            if self.lock.is_none() {
                let locked = fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| lock(path));
                self.lock = Some(locked.map_err(FileError::writing(path))?);
            }
            let stored = Stored { version: VERSION, documents: update.copies.clone() };
            files::write(path, &serde_json::to_vec(&stored).expect("strings are JSON"))?;
        }
        update.superseded.iter().for_each(|orphan| remove(&orphan.path));
        Ok(())
    }
}

fn lock(copies: &Path) -> std::io::Result<File> {
    let file = File::create(copies.with_extension("lock"))?;
    file.try_lock()?;
    Ok(file)
}

fn remove(copies: &Path) {
    for path in [copies.to_owned(), copies.with_extension("lock")] {
        fs::remove_file(path).ok();
    }
}

/// The files that can be offered, and why each of the others cannot.
fn orphans(folder: &Path) -> (Vec<Orphan>, Vec<String>) {
    let (mut orphans, mut unreadable) = (Vec::new(), Vec::new());
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    for path in paths.filter(|path| files::has_extension(path, "json")) {
        let Ok(lock) = lock(&path) else { continue };
        match fs::read(&path).and_then(|bytes| Ok(serde_json::from_slice::<Stored>(&bytes)?)) {
            Ok(stored) if stored.version <= VERSION => {
                orphans.push(Orphan { path, documents: stored.documents, _lock: lock })
            }
            // One that a later version wrote is left for that version.
            Ok(_) => {}
            Err(cause) => unreadable.push(FileError::reading(&path)(cause).to_string()),
        }
    }
    (orphans, unreadable)
}

fn copies_of(document: &Document) -> impl Iterator<Item = Unsaved> {
    let (title, path) = (document.title(), document.path().and_then(Path::to_str).map(str::to_owned));
    let b = document.unsaved_b().map(|text| Unsaved {
        title: format!("{title} (side B)"),
        path: None,
        saved: String::new(),
        text: text.to_owned(),
    });
    let a = document.is_dirty().then(|| Unsaved {
        title,
        path,
        saved: document.saved_text().to_owned(),
        text: document.text().to_owned(),
    });
    a.into_iter().chain(b)
}

fn restore(copy: &Unsaved, tabs: &mut Tabs) {
    let path = copy.path.as_ref().map(PathBuf::from);
    let open = path.as_deref().and_then(|path| tabs.of_file(path));
    // Two studios may each have left work on one file; the second comes back untitled.
    let is_taken = open.is_some_and(Document::is_dirty);
    let replaced = open.filter(|_| !is_taken).map(|document| document.id);
    tabs.show(match path.filter(|_| !is_taken) {
        Some(path) => {
            let mut document = Document::new(Some(path), ParsedPreset::new(copy.saved.as_str()));
            document.replace_text(copy.text.clone(), "Restore unsaved work");
            document
        }
        None => Document::unsaved(copy.text.clone(), Some(copy.title.clone())),
    });
    let twin = tabs.all().iter().find(|other| other.is_pristine() && other.text() == copy.saved).map(|other| other.id);
    if let Some(id) = replaced.or(twin) {
        tabs.remove(id);
    }
}
