//! A job that makes a song, and shows it as it grows.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::audio::Song;
use crate::jobs::{Job, JobName, Jobs, Progress};

pub(super) struct Growing<T> {
    pub job: Job<T>,
    latest: Arc<Mutex<Option<Song>>>,
}

impl<T: Send + 'static> Growing<T> {
    pub fn start(
        jobs: &Jobs,
        name: JobName,
        work: impl FnOnce(&Progress, &dyn Fn(&Song)) -> T + Send + 'static,
    ) -> Self {
        let latest = Arc::new(Mutex::new(None));
        let (shown, waker) = (Arc::clone(&latest), jobs.clone());
        let show = move |song: &Song| {
            let song = song.clone();
            if shown.lock().replace(song).is_none() {
                waker.wake();
            }
        };
        Self { job: jobs.start(name, move |progress| work(progress, &show)), latest }
    }

    /// The song, if it has grown since the last call.
    pub fn take_latest(&self) -> Option<Song> {
        self.latest.lock().take()
    }
}
