//! A result that follows its input, where only the latest request matters.

use std::time::{Duration, Instant};

use super::{Cancelled, Crash, Job, JobName, Jobs, Progress};

/// A run that has been overtaken may still finish within this long of its start, and twice as long after each that
/// did not. If every one were cancelled, nothing would come back during a drag.
const GRACE: Duration = Duration::from_millis(250);

/// One run goes at a time, and the old result stands until the next is ready.
pub struct Latest<I, O> {
    name: JobName,
    is_awaited: bool,
    first_grace: Duration,
    grace: Duration,
    /// What the run under way, or else the result, is of.
    input: Option<I>,
    running: Option<(Job<Result<O, Cancelled>>, Instant)>,
    result: Option<Result<O, Crash>>,
}

impl<I: Clone + PartialEq + Send + 'static, O: Send + 'static> Latest<I, O> {
    pub fn new(name: JobName) -> Self {
        Self { name, is_awaited: false, first_grace: GRACE, grace: GRACE, input: None, running: None, result: None }
    }

    /// See [`Job::awaited`].
    pub fn awaited(self) -> Self {
        Self { is_awaited: true, ..self }
    }

    /// A run that has been overtaken is cancelled at once.
    pub fn impatient(self) -> Self {
        Self { first_grace: Duration::ZERO, grace: Duration::ZERO, ..self }
    }

    /// Of the run under way.
    pub fn progress(&self) -> Option<&Progress> {
        self.running.as_ref().map(|(job, _)| job.progress())
    }

    /// How long the run under way has taken so far.
    pub fn elapsed(&self) -> Option<Duration> {
        self.running.as_ref().map(|(_, started)| started.elapsed())
    }

    /// Takes in a finished run, and starts `work` if the result is not that of `input`.
    pub fn update(
        &mut self,
        jobs: &Jobs,
        input: I,
        work: impl FnOnce(I, &Progress) -> Result<O, Cancelled> + Send + 'static,
    ) {
        if let Some(outcome) = self.running.as_ref().and_then(|(job, _)| job.poll()) {
            self.running = None;
            match outcome {
                Ok(Ok(output)) => (self.result, self.grace) = (Some(Ok(output)), self.first_grace),
                Ok(Err(Cancelled)) => (self.input, self.grace) = (None, 2 * self.grace),
                Err(crash) => self.result = Some(Err(crash)),
            }
        }
        if self.input.as_ref() == Some(&input) {
            return;
        }
        if let Some((job, started)) = &self.running {
            return job.progress().cancel_at(*started + self.grace);
        }
        self.input = Some(input.clone());
        let job = jobs.start(self.name, move |progress| work(input, progress));
        self.running = Some((if self.is_awaited { job.awaited() } else { job }, Instant::now()));
    }

    /// None before the first run ends, or after one that crashed.
    pub fn get(&self) -> Option<&O> {
        self.result.as_ref()?.as_ref().ok()
    }

    pub fn crash(&self) -> Option<&Crash> {
        self.result.as_ref()?.as_ref().err()
    }

    /// Whether the result, or the crash, is that of the last input given.
    pub fn is_current(&self) -> bool {
        self.running.is_none() && self.result.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 0 never ends unless it is cancelled, and 1 panics.
    fn double(input: u32, progress: &Progress) -> Result<u32, Cancelled> {
        if input == 0 {
            loop {
                progress.check()?;
                std::thread::yield_now();
            }
        }
        assert_ne!(input, 1);
        Ok(2 * input)
    }

    fn settle(latest: &mut Latest<u32, u32>, input: u32) {
        latest.update(&Jobs::default(), input, double);
        while !latest.is_current() {
            std::thread::yield_now();
            latest.update(&Jobs::default(), input, double);
        }
    }

    #[test]
    fn a_later_request_cancels_one_that_would_never_end() {
        let mut latest = Latest::new("doubling");
        latest.update(&Jobs::default(), 0, double);
        settle(&mut latest, 4);
        assert_eq!(latest.get(), Some(&8));
    }

    #[test]
    fn a_crash_takes_the_old_results_place_until_the_next_input() {
        let mut latest = Latest::new("doubling");
        [2, 1].into_iter().for_each(|input| settle(&mut latest, input));
        assert!(latest.get().is_none() && latest.crash().is_some());
        settle(&mut latest, 3);
        assert_eq!((latest.get(), latest.crash()), (Some(&6), None));
    }
}
