//! The objects that the schedule has made and that are still alive.

use super::random::Key;
use super::{Attempt, Batch, Flight, Launcher, ParamCurves, Rig, Scene, Schedule, clock};
use crate::preset::{Param, Values};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Object {
    /// Clock time.
    pub birth: f32,
    pub flight: Flight,
    /// The first frame with it.
    pub appears: u32,
    /// The first frame without it.
    pub expires: u32,
    pub(super) key: Key,
    pub(super) spin_total_at_birth: f32,
}

impl Object {
    /// What an attempt of `batch` makes, given room. Prewarm makes nothing of one that would be dead already.
    // Inlined, a count of marks skips the parts that it does not read.
    #[inline(always)]
    pub fn spawn(attempt: Attempt, batch: &Batch, launcher: &Launcher<'_>) -> Option<Self> {
        let (birth, key) = (attempt.birth, attempt.key());
        let flight = launcher.launch(|channel| key.draw(channel));
        let death = birth + flight.duration_secs;
        (!batch.is_prewarm || death > clock::time(batch.frame)).then(|| Self {
            birth,
            flight,
            appears: batch.frame,
            expires: clock::first_frame_reaching(death, batch.frame),
            key,
            spin_total_at_birth: 0.0,
        })
    }

    /// The same for the marks of both emitters that have the same random draws.
    pub fn draws(&self) -> impl Eq + std::hash::Hash + use<> {
        self.key
    }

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
    capacity: usize,
    live: usize,
    /// A ring, indexed by frame.
    deaths_due: Vec<u16>,
    pub schedule: Schedule,
    pub rig: Rig,
}

impl Pool {
    pub fn new(capacity: usize) -> Self {
        Self {
            frame: 0,
            spin_total: 0.0,
            objects: Vec::new(),
            capacity,
            live: 0,
            deaths_due: vec![0; clock::LONGEST_LIFE_FRAMES as usize],
            schedule: Schedule::new(capacity),
            rig: Rig::default(),
        }
    }

    pub fn step(&mut self, values: &Values, scene: &Scene) {
        self.frame += 1;
        let (own_frame, rate) = (self.frame - self.rig.frames_before, values[Param::SpawnRate]);
        let launcher = scene.launcher(own_frame, values);
        self.spin_total += values[Param::Spin] * clock::DT;
        self.live -= usize::from(std::mem::take(self.deaths_on(self.frame)));
        if own_frame == 1 {
            let history = self.schedule.prewarm(self.frame, values);
            self.spawn(&history, &launcher, 1.0);
        }
        let scheduled = self.rig.scheduled_rate(self.frame, rate);
        let batch = self.schedule.step(self.frame, scheduled);
        self.spawn(&batch, &launcher, rate / scheduled);
        if self.objects.len() > 2 * self.capacity {
            self.sweep();
        }
    }

    /// The pool on a much later `frame`, without making the marks that are dead by then.
    ///
    /// Those matter only by taking up room, so there is none unless the pool cannot have been full lately.
    /// `note` is given the schedule after each frame.
    pub fn leap_to(
        &self,
        frame: u32,
        curves: &ParamCurves,
        scene: &Scene,
        mut note: impl FnMut(u32, &Schedule),
    ) -> Option<Self> {
        let frames = self.frame + 1..=frame;
        let life = curves.longest_life_frames(frames.clone());
        let start = frame.checked_sub(life).filter(|start| *start > self.frame + life && self.frame > 0)?;
        if self.rig != Rig::default() || self.objects.iter().any(|object| object.expires > start) {
            return None;
        }
        let (mut schedule, mut spin_total, mut pool) =
            (self.schedule.clone(), self.spin_total, Self::new(self.capacity));
        let (mut attempts, mut made) = (Vec::with_capacity(2 * life as usize + 1), 0);
        let values = curves.values(frames.clone(), Param::SpawnRate).zip(curves.values(frames.clone(), Param::Spin));
        for (now, (rate, spin)) in frames.zip(values) {
            made += u64::from(schedule.step(now, rate).count);
            spin_total += spin * clock::DT;
            note(now, &schedule);
            if now + life >= start {
                attempts.push(made);
            }
            if now == start {
                (pool.frame, pool.spin_total, pool.schedule) = (now, spin_total, schedule.clone());
            }
        }
        if attempts.iter().zip(&attempts[life as usize..]).any(|(before, after)| after - before > self.capacity as u64)
        {
            return None;
        }
        (start + 1..=frame).for_each(|now| pool.step(&curves.used(now), scene));
        Some(pool)
    }

    fn deaths_on(&mut self, frame: u32) -> &mut u16 {
        &mut self.deaths_due[(frame % clock::LONGEST_LIFE_FRAMES) as usize]
    }

    fn spawn(&mut self, batch: &Batch, launcher: &Launcher<'_>, share_kept: f32) {
        let (now, spin) = (clock::time(self.frame), launcher.values[Param::Spin]);
        let attempts = batch.attempts().filter(|attempt| Rig::keeps(*attempt, share_kept));
        let objects = attempts.filter_map(|attempt| Object::spawn(attempt, batch, launcher));
        for object in objects.take(self.capacity - self.live) {
            self.objects.push(Object { spin_total_at_birth: self.spin_total - spin * (now - object.birth), ..object });
            self.live += 1;
            *self.deaths_on(object.expires) += 1;
        }
    }

    pub fn sweep(&mut self) {
        if self.objects.len() > self.live {
            self.objects.retain(|object| object.expires > self.frame);
        }
    }
}
