//! Hearing from the system that an open file may have changed.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use notify::{Config, ErrorKind, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::Prompts;
use crate::jobs::{Deferred, Jobs, Pace};

/// A file caught in the middle of being written is given this long to settle.
const SETTLING: Duration = Duration::from_millis(200);

pub(super) struct Watcher {
    paths: Vec<PathBuf>,
    system: Option<RecommendedWatcher>,
    changes: Deferred<()>,
    has_news: Arc<AtomicBool>,
    has_complained: bool,
}

impl Watcher {
    pub fn start(jobs: &Jobs) -> Self {
        let has_news = Arc::new(AtomicBool::new(false));
        let (news, waker) = (Arc::clone(&has_news), jobs.clone());
        let changes = Deferred::start(jobs, "watching files", Pace::OnceSettled(SETTLING), move |()| {
            news.store(true, Ordering::Relaxed);
            waker.wake();
            Ok(())
        });
        Self { paths: Vec::new(), system: None, changes, has_news, has_complained: false }
    }

    /// For changes that the system does not report, such as another machine's in a network folder.
    pub fn look_again(&self) {
        self.changes.set(());
    }

    /// Watches these files, and returns whether it is time to look at them.
    pub fn follow<'a>(&mut self, paths: impl Iterator<Item = &'a Path> + Clone, prompts: &mut Prompts) -> bool {
        let (has_news, are_new) = (self.has_news.swap(false, Ordering::Relaxed), !self.paths.iter().eq(paths.clone()));
        if are_new {
            self.paths = paths.map(Path::to_owned).collect();
            // One may have changed between being read and being watched.
            self.look_again();
        }
        // After any change a name may lead somewhere else, so the watches are made again.
        if has_news || are_new {
            match (!self.paths.is_empty()).then(|| self.watch()).transpose() {
                Ok(system) => self.system = system,
                Err(error) if !self.has_complained => {
                    self.has_complained = true;
                    prompts.complain(format!("Other programs' changes will show only when you come back to this window. Files cannot be watched: {error}."));
                }
                Err(_) => {}
            }
        }
        has_news
    }

    fn watch(&self) -> notify::Result<RecommendedWatcher> {
        let files: Vec<PathBuf> =
            self.paths.iter().flat_map(|path| [Some(path.clone()), path.canonicalize().ok()]).flatten().collect();
        // The folder sees a file replaced, and the file sees a write through another of its names.
        let nearest_folder =
            |file: &PathBuf| file.ancestors().skip(1).find(|folder| folder.is_dir()).map(Path::to_owned);
        let watched: HashSet<PathBuf> = files.iter().filter_map(nearest_folder).chain(files.clone()).collect();
        let note_change = self.changes.setter();
        let handler = move |event: notify::Result<Event>| {
            let leads_to_ours = |changed: &PathBuf| files.iter().any(|file| file.starts_with(changed));
            if event.map_or(true, |event| event.need_rescan() || event.paths.iter().any(leads_to_ours)) {
                note_change(());
            }
        };
        // Our own reading must not count as news.
        let mut system = RecommendedWatcher::new(handler, Config::default().with_event_kinds(EventKindMask::CORE))?;
        for path in watched {
            match system.watch(&path, RecursiveMode::NonRecursive) {
                Err(error) if matches!(error.kind, ErrorKind::MaxFilesWatch) => return Err(error),
                // A file that is missing or unreadable is reported when it is looked at.
                _ => {}
            }
        }
        Ok(system)
    }
}
