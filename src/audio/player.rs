//! Playing a song on whatever device there is, and telling which sample is being heard.

use std::ops::Range;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::mixer::Mixer;
use super::{DeviceError, RATE, SoundSystem, Spool};
use crate::jobs::{Job, Jobs, Progress};

const BETWEEN_READINGS: Duration = Duration::from_millis(40);
const BETWEEN_ATTEMPTS: Duration = Duration::from_secs(1);
/// A device that has not moved on for this long has hung. A sound server can take two seconds to wake one.
const LONGEST_STALL: Duration = Duration::from_secs(3);
/// Readings jitter, so each moves the clock by only this share of its error, unless that is over the limit.
const SMOOTHING: f64 = 0.2;
const LARGEST_JITTER: f64 = 0.02 * RATE as f64;
/// With no new reading, the clock runs on by the wall for this long.
const LONGEST_GUESS: Duration = Duration::from_millis(500);

/// Dropping it gives the device up.
pub struct Player {
    shared: Arc<Shared>,
    /// So that the clock never runs backwards.
    last_heard: f64,
    _keeper: Job<()>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heard {
    pub sample: f64,
    /// A pause has reached the ears.
    pub has_stopped: bool,
}

#[derive(Default)]
struct Shared {
    mixer: Mutex<Mixer>,
    /// None until the first attempt to open a device has ended.
    reading: Mutex<Option<Result<Reading, DeviceError>>>,
}

/// How much of the mixer's output had been heard, and when.
#[derive(Clone, Copy)]
struct Reading {
    samples: f64,
    at: Instant,
}

impl Reading {
    fn samples_at(self, now: Instant) -> f64 {
        self.samples + now.saturating_duration_since(self.at).as_secs_f64() * f64::from(RATE)
    }
}

impl Player {
    /// It opens the device in the background, and again whenever that is lost.
    pub fn start(system: SoundSystem, jobs: &Jobs) -> Self {
        let shared = Arc::<Shared>::default();
        let (kept, waker) = (Arc::clone(&shared), jobs.clone());
        let keeper = jobs.start("playing the song", move |progress| {
            while progress.check().is_ok() {
                let Err(error) = keep_playing(&system, &kept, &waker, progress);
                kept.report(Err(error), &waker);
                thread::sleep(BETWEEN_ATTEMPTS);
            }
        });
        Self { shared, last_heard: f64::MIN, _keeper: keeper }
    }

    /// Why nothing can be heard, if that is so.
    pub fn trouble(&self) -> Option<DeviceError> {
        match self.shared.reading.lock().as_ref()? {
            Ok(reading) => (reading.at.elapsed() > LONGEST_GUESS).then_some(DeviceError::Stalled),
            Err(error) => Some(error.clone()),
        }
    }

    pub fn is_ready(&self) -> bool {
        self.reading().is_some()
    }

    fn reading(&self) -> Option<Reading> {
        self.shared.reading.lock().clone()?.ok().filter(|reading| reading.at.elapsed() <= LONGEST_GUESS)
    }

    pub fn play(&mut self, sound: &Arc<Spool>, sample: u64) {
        self.shared.mixer.lock().play(Arc::clone(sound), sample);
        self.last_heard = f64::MIN;
    }

    pub fn pause(&self) {
        self.shared.mixer.lock().pause();
    }

    /// `looped` is in samples, and `gain` from 0 to 1.
    pub fn adjust(&self, looped: Range<u64>, gain: f32) {
        let mut mixer = self.shared.mixer.lock();
        (mixer.looped, mixer.gain) = (looped, gain);
    }

    /// Through speakers that add this much delay. None if the device has been lost since the last `play`.
    pub fn heard(&mut self, latency_secs: f64) -> Option<Heard> {
        self.last_heard = self.reading()?.samples_at(Instant::now()).max(self.last_heard);
        self.shared.mixer.lock().song_at(self.last_heard - latency_secs * f64::from(RATE))
    }
}

impl Shared {
    fn report(&self, reading: Result<Reading, DeviceError>, jobs: &Jobs) {
        let (trouble, old) = (reading.clone().err(), self.reading.lock().replace(reading));
        if old.map(Result::err) != Some(trouble) {
            jobs.wake();
        }
    }
}

fn keep_playing(
    system: &SoundSystem,
    shared: &Arc<Shared>,
    jobs: &Jobs,
    progress: &Progress,
) -> Result<!, DeviceError> {
    shared.mixer.lock().reset();
    let source = Arc::clone(shared);
    let output = system.play(move |samples| source.mixer.lock().fill(samples))?;
    let (mut smoothed, mut furthest) =
        (None::<Reading>, Reading { samples: output.samples_heard()?, at: Instant::now() });
    loop {
        thread::sleep(if smoothed.is_some() { BETWEEN_READINGS } else { BETWEEN_READINGS / 8 });
        progress.check().or(Err(DeviceError::Gone))?;
        let asked = Instant::now();
        let reading = Reading { samples: output.samples_heard()?, at: asked + asked.elapsed() / 2 };
        // Only a device that is moving on keeps the time.
        if reading.samples <= furthest.samples {
            if furthest.at.elapsed() > LONGEST_STALL {
                return Err(DeviceError::Stalled);
            }
            continue;
        }
        furthest = reading;
        let expected = smoothed.map_or(reading.samples, |smoothed| smoothed.samples_at(reading.at));
        let error = reading.samples - expected;
        // A slow answer could be from any moment of the wait, so it counts for no more than jitter does.
        let doubt = LARGEST_JITTER + asked.elapsed().as_secs_f64() * f64::from(RATE);
        let samples = expected + if error.abs() > doubt { error } else { SMOOTHING * error };
        shared.report(Ok(*smoothed.insert(Reading { samples, ..reading })), jobs);
    }
}
