//! Copies of unsaved work, which outlive a crash.
//!
//! Each running studio has one file of copies, and holds a lock beside it. The system frees the lock
//! however the process ends, so a file whose lock is free belongs to a studio that is gone.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::disk::OnDisk;
use super::{Answer, Document, Places, Question, Waker, Workspace};
use crate::files::{self, FileError};
use crate::preset::ParsedPreset;

const VERSION: u32 = 1;
/// Gathers the changes of a drag into one write.
const GATHER: Duration = Duration::from_millis(400);
/// A full disk may clear.
const RETRY: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Unsaved {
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

/// The copies to keep, and the orphans that they take the place of.
type Update = (Vec<Unsaved>, Vec<Orphan>);

pub(super) struct Recovery {
    kept: Vec<Unsaved>,
    orphans: Vec<Orphan>,
    /// Why each of the other files of copies cannot be offered.
    unreadable: Vec<String>,
    superseded: Vec<Orphan>,
    failures: Receiver<FileError>,
    writer: Option<(Sender<Update>, JoinHandle<()>)>,
}

impl Recovery {
    pub fn start(places: &Places, waker: Waker) -> Self {
        let path = places.recovery.join(format!("{}.json", uuid::Uuid::new_v4()));
        let ((sender, updates), (failed, failures)) = (mpsc::channel(), mpsc::channel());
        let writer = std::thread::spawn(move || write_updates(&path, &updates, &failed, &waker));
        let (orphans, unreadable) = orphans(&places.recovery);
        Self { kept: Vec::new(), orphans, unreadable, superseded: Vec::new(), failures, writer: Some((sender, writer)) }
    }

    /// Has `copies` written shortly, and returns the failure of any earlier write.
    pub fn keep(&mut self, copies: Vec<Unsaved>) -> Result<(), FileError> {
        if let Some((sender, _)) = self.writer.as_ref().filter(|_| copies != self.kept || !self.superseded.is_empty()) {
            self.kept.clone_from(&copies);
            sender.send((copies, std::mem::take(&mut self.superseded))).ok();
        }
        self.failures.try_recv().map_or(Ok(()), Err)
    }
}

/// Lets the last update reach the disk.
impl Drop for Recovery {
    fn drop(&mut self) {
        if let Some((sender, writer)) = self.writer.take() {
            drop(sender);
            writer.join().ok();
        }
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

fn write_updates(path: &Path, updates: &Receiver<Update>, failed: &Sender<FileError>, waker: &Waker) {
    let mut held: Option<File> = None;
    let mut write = |documents: Vec<Unsaved>| {
        if documents.is_empty() {
            held = None;
            remove(path);
            return Ok(());
        }
        if held.is_none() {
            held = Some(
                fs::create_dir_all(path.parent().unwrap_or(path))
                    .and_then(|()| lock(path))
                    .map_err(FileError::writing(path))?,
            );
        }
        files::write(path, &serde_json::to_vec(&Stored { version: VERSION, documents }).expect("strings are JSON"))
    };
    let mut unwritten: Option<Update> = None;
    loop {
        let next = if unwritten.is_some() {
            updates.recv_timeout(RETRY)
        } else {
            updates.recv().map_err(RecvTimeoutError::from)
        };
        let is_last = matches!(next, Err(RecvTimeoutError::Disconnected));
        let deadline = Instant::now() + GATHER;
        let gathered =
            std::iter::from_fn(|| updates.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok());
        let merge = |(_, mut superseded): Update, (documents, more): Update| {
            superseded.extend(more);
            (documents, superseded)
        };
        if let Some((documents, superseded)) = unwritten.take().into_iter().chain(next).chain(gathered).reduce(merge) {
            match write(documents.clone()) {
                Ok(()) => superseded.into_iter().for_each(|Orphan { path, .. }| remove(&path)),
                Err(error) => {
                    unwritten = Some((documents, superseded));
                    failed.send(error).ok();
                    waker();
                }
            }
        }
        if is_last {
            return;
        }
    }
}

impl Workspace {
    pub(super) fn unsaved_copies(&self) -> Vec<Unsaved> {
        let copies = |document: &Document| {
            let (title, path) = (document.title(), document.path.as_deref().and_then(Path::to_str).map(str::to_owned));
            let b = document.unsaved_b().map(|text| Unsaved {
                title: format!("{title} (side B)"),
                path: None,
                saved: String::new(),
                text: text.to_owned(),
            });
            let a = document.is_dirty().then(|| Unsaved {
                title,
                path,
                saved: document.saved.clone(),
                text: document.text().to_owned(),
            });
            [a, b]
        };
        self.documents.iter().filter(|_| !self.may_quit()).flat_map(copies).flatten().collect()
    }

    pub(super) fn offer_recovery(&mut self) {
        let titles: Vec<String> =
            self.recovery.orphans.iter().flat_map(|orphan| &orphan.documents).map(|copy| copy.title.clone()).collect();
        if !titles.is_empty() {
            self.ask(Question::Recover { titles });
        }
        if let Some(cause) = self.recovery.unreadable.first() {
            self.complain(format!("A recovery copy cannot be offered, and has been left alone. {cause}."));
        }
    }

    pub(super) fn settle_recovery(&mut self, answer: Answer) {
        let orphans = std::mem::take(&mut self.recovery.orphans);
        if answer == Answer::Accept {
            orphans.iter().flat_map(|orphan| &orphan.documents).for_each(|copy| self.restore(copy));
            self.look_at_disk();
        }
        if answer != Answer::Cancel {
            self.recovery.superseded.extend(orphans);
        }
    }

    fn restore(&mut self, copy: &Unsaved) {
        let mut path = copy.path.as_ref().map(PathBuf::from);
        let open = path.as_deref().and_then(|path| self.tab_of(path));
        // Two studios may each have left work on one file; the second comes back untitled.
        let clean = open.filter(|id| self.find(*id).is_some_and(|document| !document.is_dirty()));
        path = path.filter(|_| open == clean);
        let started_from = if path.is_some() { &copy.saved } else { &copy.text };
        let mut document = Document::new(path, ParsedPreset::new(started_from.as_str()));
        document.replace_text(copy.text.clone(), "Restore unsaved work");
        if document.path.is_none() {
            (document.on_disk, document.former_title) = (OnDisk::Missing, Some(copy.title.clone()));
        }
        self.show(document);
        let twin =
            self.documents.iter().find(|other| other.is_pristine() && other.text() == copy.saved).map(|other| other.id);
        clean.or(twin).inspect(|id| self.remove(*id));
    }
}
