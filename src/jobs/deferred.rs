//! Acting on a value that changes often, such as writing it to disk, a little after it changes.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::{Crash, Job, JobName, Jobs};

/// A full disk may clear.
const RETRY: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug)]
pub enum Pace {
    /// This long after a change, even if more keep coming.
    Within(Duration),
    /// Once there has been no change for this long.
    OnceSettled(Duration),
}

/// Only the latest value is acted on. One that is still waiting when this is dropped is acted on then.
pub struct Deferred<T> {
    /// `None` says to finish.
    values: Sender<Option<T>>,
    failures: Receiver<String>,
    _job: Job<()>,
}

impl<T: Send + 'static> Deferred<T> {
    pub fn start(
        jobs: &Jobs,
        name: JobName,
        pace: Pace,
        mut act: impl FnMut(&T) -> Result<(), String> + Send + 'static,
    ) -> Self {
        let ((values, received), (failed, failures), waker) = (mpsc::channel(), mpsc::channel(), jobs.clone());
        let job = jobs.start(name, move |_| {
            serve(&received, pace, |value, is_retry| {
                let outcome = Crash::catch(name, || act(value)).unwrap_or_else(|crash| Err(crash.to_string()));
                if let (Err(failure), false) = (&outcome, is_retry) {
                    failed.send(failure.clone()).ok();
                    waker.wake();
                }
                outcome.is_ok()
            });
        });
        Self { values, failures, _job: job.awaited() }
    }

    pub fn set(&self, value: T) {
        self.values.send(Some(value)).ok();
    }

    /// [`Self::set`] for another thread.
    pub fn setter(&self) -> impl Fn(T) + Send + use<T> {
        let values = self.values.clone();
        move |value| drop(values.send(Some(value)))
    }

    /// A value that fails is tried again from time to time, but its failure comes only once.
    pub fn take_failure(&self) -> Option<String> {
        self.failures.try_iter().last()
    }
}

impl<T> Drop for Deferred<T> {
    fn drop(&mut self) {
        self.values.send(None).ok();
    }
}

struct Waiting<T> {
    value: T,
    due: Instant,
    has_failed: bool,
}

/// `act` hears whether this value has failed before, and returns whether it succeeded.
fn serve<T>(values: &Receiver<Option<T>>, pace: Pace, mut act: impl FnMut(&T, bool) -> bool) {
    let mut waiting: Option<Waiting<T>> = None;
    loop {
        let next = match waiting.as_ref().map(|waiting| waiting.due.checked_duration_since(Instant::now())) {
            Some(Some(time_left)) => values.recv_timeout(time_left),
            Some(None) => Err(RecvTimeoutError::Timeout),
            None => values.recv().map_err(RecvTimeoutError::from),
        };
        waiting = match next {
            Ok(Some(value)) => {
                let due = match (pace, waiting.filter(|waiting| !waiting.has_failed)) {
                    (Pace::Within(_), Some(earlier)) => earlier.due,
                    (Pace::Within(delay) | Pace::OnceSettled(delay), _) => Instant::now() + delay,
                };
                Some(Waiting { value, due, has_failed: false })
            }
            Err(RecvTimeoutError::Timeout) => waiting.and_then(|Waiting { value, has_failed, .. }| {
                let has_failed = !act(&value, has_failed);
                has_failed.then(|| Waiting { value, due: Instant::now() + RETRY, has_failed })
            }),
            Ok(None) | Err(RecvTimeoutError::Disconnected) => {
                if let Some(last) = waiting {
                    act(&last.value, last.has_failed);
                }
                return;
            }
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_of_changes_is_acted_on_once_and_the_last_is_never_lost() {
        let (done, seen) = mpsc::channel();
        let pace = Pace::OnceSettled(Duration::from_secs(3600));
        let deferred = Deferred::start(&Jobs::default(), "noting", pace, move |value: &u32| {
            done.send(*value).map_err(|error| error.to_string())
        });
        (1..=100).for_each(|value| deferred.set(value));
        drop(deferred);
        assert_eq!(seen.try_iter().collect::<Vec<_>>(), [100]);
    }

    #[test]
    fn it_says_that_it_crashed_and_carries_on() {
        let (done, seen) = mpsc::channel();
        let deferred = Deferred::start(&Jobs::default(), "noting", Pace::Within(Duration::ZERO), move |value: &u32| {
            done.send(100 / value).map_err(|error| error.to_string())
        });
        deferred.set(0);
        assert!(deferred.failures.recv().unwrap().contains("divide by zero"));
        deferred.set(4);
        assert_eq!(seen.recv(), Ok(25));
    }
}
