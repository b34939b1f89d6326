//! The one way to do work off the window's thread.
//!
//! A [`Job`] runs once. [`Latest`] keeps a result up to date as its input changes, and [`Deferred`] acts on a value
//! that changes often. A panic in any of them comes back as a [`Crash`], like any other result.

mod deferred;
mod latest;
mod progress;

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use parking_lot::Mutex;
use thread_priority::{ThreadPriority, ThreadPriorityValue};

pub use deferred::{Deferred, Pace};
pub use latest::Latest;
pub use progress::{Cancelled, Progress};

/// Starts jobs, and passes on that one has news. Clones are the same.
#[derive(Clone, Default)]
pub struct Jobs(Arc<Mutex<Hooks>>);

#[derive(Clone, Default)]
struct Hooks {
    waker: Option<Arc<dyn Fn() + Send + Sync>>,
    prelude: Option<Arc<dyn Fn(JobName) + Send + Sync>>,
}

/// What a job is doing, as it would follow "while".
pub type JobName = &'static str;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("The studio hit a bug of its own while {name}: {cause}")]
pub struct Crash {
    name: JobName,
    cause: String,
}

impl Crash {
    fn catch<T>(name: JobName, work: impl FnOnce() -> T) -> Result<T, Self> {
        panic::catch_unwind(AssertUnwindSafe(work)).map_err(|panic| Self { name, cause: message_of(&*panic) })
    }
}

pub fn message_of(panic: &dyn Any) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    text.unwrap_or("a panic with no message").to_owned()
}

/// Lets the window's work go before this thread's. On Linux that holds for the threads that it starts, too, such as a
/// software adapter's.
pub fn give_way() {
    // On Linux this is nice 15. Any lower, and a busy machine would starve the work. macOS has nothing under 15.
    const LOW: u8 = if cfg!(target_os = "macos") { 15 } else { 9 };
    if let Ok(low) = ThreadPriorityValue::try_from(LOW) {
        thread_priority::set_current_thread_priority(ThreadPriority::Crossplatform(low)).ok();
    }
}

impl Jobs {
    /// `waker` is called, on any thread, when there is news.
    pub fn set_waker(&self, waker: impl Fn() + Send + Sync + 'static) {
        self.0.lock().waker = Some(Arc::new(waker));
    }

    /// `prelude` runs at the start of each job, as part of it. A test can hold a job up there, or make it fail.
    pub fn set_prelude(&self, prelude: impl Fn(JobName) + Send + Sync + 'static) {
        self.0.lock().prelude = Some(Arc::new(prelude));
    }

    pub fn wake(&self) {
        let waker = self.0.lock().waker.clone();
        if let Some(wake) = waker {
            wake();
        }
    }

    pub fn start<T: Send + 'static>(
        &self,
        name: JobName,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Job<T> {
        let (progress, (sender, result)) = (Arc::new(Progress::default()), mpsc::channel());
        let (jobs, prelude, shared) = (self.clone(), self.0.lock().prelude.clone(), Arc::clone(&progress));
        let run = move || {
            let outcome = Crash::catch(name, || {
                if let Some(prelude) = prelude {
                    prelude(name);
                }
                work(&shared)
            });
            if sender.send(outcome).is_ok() {
                jobs.wake();
            }
        };
        let thread = thread::Builder::new().name(name.to_owned()).spawn(run).ok();
        Job { name, progress, result, thread, is_awaited: false }
    }
}

/// Work that is under way. Dropping it cancels it.
pub struct Job<T> {
    name: JobName,
    progress: Arc<Progress>,
    result: Receiver<Result<T, Crash>>,
    thread: Option<JoinHandle<()>>,
    is_awaited: bool,
}

impl<T> Job<T> {
    /// Makes dropping it also wait for it: for work that must tidy up, and for work on the GPU, since some drivers
    /// crash if the process ends while a device is busy.
    pub fn awaited(mut self) -> Self {
        self.is_awaited = true;
        self
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// The result, if it has come. There is only one, so drop the job then.
    pub fn poll(&self) -> Option<Result<T, Crash>> {
        self.wait(Duration::ZERO)
    }

    pub fn wait(&self, at_most: Duration) -> Option<Result<T, Crash>> {
        match self.result.recv_timeout(at_most) {
            Ok(result) => Some(result),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                Some(Err(Crash { name: self.name, cause: "its thread gave no result".to_owned() }))
            }
        }
    }
}

impl<T, E: std::fmt::Display> Job<Result<T, E>> {
    /// [`Self::poll`], with its own failure or its crash in words.
    pub fn poll_or_cause(&self) -> Option<Result<T, String>> {
        Some(self.poll()?.map_err(|crash| crash.to_string()).and_then(|result| result.map_err(|it| it.to_string())))
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
        if self.is_awaited
            && let Some(thread) = self.thread.take()
        {
            thread.join().ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_a_result() {
        let job: Job<()> = Jobs::default().start("counting", |_| panic!("out of fingers"));
        let crash = job.wait(Duration::MAX).unwrap().unwrap_err().to_string();
        assert!(crash.ends_with("while counting: out of fingers"), "{crash}");
    }

    #[test]
    fn dropping_an_awaited_job_cancels_it_and_lets_it_tidy_up() {
        let (tidied, is_tidied) = mpsc::channel();
        let job = Jobs::default().start("waiting", move |progress| {
            while progress.check().is_ok() {
                thread::yield_now();
            }
            tidied.send(()).unwrap();
        });
        drop(job.awaited());
        assert_eq!(is_tidied.try_recv(), Ok(()));
    }
}
