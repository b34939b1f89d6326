//! The spawn schedule and the objects it has made.

use super::random::Key;
use super::{Flight, Launcher, Scene, clock};
use crate::preset::{Param, Values};

/// The engine has drawn nothing yet when it spawns on frame 1, and assumes this.
const FIRST_FRAME_ASPECT: f32 = 16.0 / 9.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Object {
    /// Clock time.
    pub birth: f32,
    pub flight: Flight,
    pub(super) key: Key,
    pub(super) spin_total_at_birth: f32,
    /// The first frame without it.
    expires: u32,
}

impl Object {
    /// Clock time.
    pub fn death(&self) -> f32 {
        self.birth + self.flight.duration_secs
    }
}

/// Deaths are known at birth, so they are tallied by frame and the list is swept only now and then.
/// A frame then costs its births, not its population, which is what makes seeking quick.
#[derive(Clone)]
pub(super) struct Pool {
    pub frame: u32,
    pub spin_total: f32,
    /// Includes the dead until the next sweep.
    pub objects: Vec<Object>,
    live: usize,
    /// A ring, indexed by frame.
    deaths_due: Vec<u16>,
    next_attempt_time: f32,
    attempts: u64,
}

impl Pool {
    pub fn new() -> Self {
        let deaths_due = vec![0; clock::LONGEST_LIFE_FRAMES as usize];
        Self {
            frame: 0,
            spin_total: 0.0,
            objects: Vec::new(),
            live: 0,
            deaths_due,
            next_attempt_time: 0.0,
            attempts: 0,
        }
    }

    pub fn step(&mut self, values: &Values, scene: &Scene) {
        self.frame += 1;
        let (now, capacity) = (clock::time(self.frame), scene.display.tier.pool());
        let aspect = if self.frame == 1 { FIRST_FRAME_ASPECT } else { scene.display.size.aspect() };
        let launcher = Launcher { values, source: scene.preset.source.as_ref(), aspect };
        self.spin_total += values[Param::Spin] * clock::DT;
        self.live -= usize::from(std::mem::take(self.deaths_on(self.frame)));
        if values[Param::SpawnRate] == 0.0 {
            self.next_attempt_time = now;
            return;
        }
        if self.frame == 1 {
            self.next_attempt_time = now - launcher.prewarm_secs();
            if values[Param::Prewarm] > 0.0 {
                self.spawn_due(&launcher, capacity, |object| object.death() > now);
            }
        }
        self.spawn_due(&launcher, capacity, |_| true);
        self.next_attempt_time = self.next_attempt_time.max(now);
        if self.objects.len() > 2 * capacity {
            self.sweep();
        }
    }

    fn deaths_on(&mut self, frame: u32) -> &mut u16 {
        &mut self.deaths_due[(frame % clock::LONGEST_LIFE_FRAMES) as usize]
    }

    fn spawn_due(&mut self, launcher: &Launcher<'_>, capacity: usize, keep: impl Fn(&Object) -> bool) {
        let (now, period) = (clock::time(self.frame), 1.0 / launcher.values[Param::SpawnRate]);
        for _ in 0..capacity {
            let birth = self.next_attempt_time;
            if birth > now {
                break;
            }
            self.next_attempt_time += period;
            // An attempt dropped by a full pool still uses up its random numbers.
            self.attempts += 1;
            if self.live == capacity {
                continue;
            }
            let key = Key::of_attempt(self.attempts);
            let flight = launcher.launch(|channel| key.draw(channel));
            let spin_total_at_birth = self.spin_total - launcher.values[Param::Spin] * (now - birth);
            let expires = clock::first_frame_reaching(birth + flight.duration_secs, self.frame);
            let object = Object { birth, flight, key, spin_total_at_birth, expires };
            if keep(&object) {
                self.objects.push(object);
                self.live += 1;
                *self.deaths_on(expires) += 1;
            }
        }
    }

    pub fn sweep(&mut self) {
        if self.objects.len() > self.live {
            self.objects.retain(|object| object.expires > self.frame);
        }
    }
}
