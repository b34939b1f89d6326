//! Playing one emitter to any frame.

use super::pool::Pool;
use super::{Appearance, Mark, Object, ParamEvaluator, Rig, Scene, Schedule, clock};
use crate::preset::{ColorTable, Emitter, Param, Values};

/// Frames between the saved states that seeking starts from.
const CHECKPOINT_SPACING: u32 = 300;
const MAX_CHECKPOINTS: usize = 32;
const SHORTEST_LEAP: u32 = 4 * CHECKPOINT_SPACING;
/// Frames between the saved schedules that a rough simulation starts from.
const BOOKING_SPACING: u32 = 60;

/// One emitter of a scene, which can be sought to any frame, in either direction.
pub struct Simulation {
    scene: Scene,
    evaluator: ParamEvaluator,
    palettes: [ColorTable; 2],
    pool: Pool,
    /// In order, from the start, and closest together near the frames last played.
    checkpoints: Vec<Pool>,
    bookings: Bookings,
}

/// The schedule every so often, from the start. Those not yet reached are of the scene before an edit.
#[derive(Clone, Default)]
struct Bookings(Vec<Schedule>);

impl Bookings {
    fn on(&self, frame: u32) -> Option<&Schedule> {
        self.0.get((frame / BOOKING_SPACING).checked_sub(1)? as usize)
    }

    fn note(&mut self, frame: u32, schedule: &Schedule) {
        if !frame.is_multiple_of(BOOKING_SPACING) {
            return;
        }
        match (frame / BOOKING_SPACING - 1) as usize {
            index if index < self.0.len() => self.0[index].clone_from(schedule),
            index if index == self.0.len() => self.0.push(schedule.clone()),
            _ => {}
        }
    }
}

impl Simulation {
    pub fn new(scene: Scene, emitter: Emitter) -> Self {
        Self::rigged(scene, emitter, Rig::default())
    }

    pub fn rigged(scene: Scene, emitter: Emitter, rig: Rig) -> Self {
        let evaluator = ParamEvaluator::skipping(rig.frames_before, scene.preset.clone(), scene.drive.clone(), emitter);
        let mut pool = Pool::new(scene.display.tier.pool());
        (pool.frame, pool.rig) = (rig.frames_before, rig);
        Self::of(pool, evaluator, scene)
    }

    fn of(pool: Pool, evaluator: ParamEvaluator, scene: Scene) -> Self {
        let (palettes, bookings) = (ColorTable::both_of(&scene.preset), Bookings::default());
        Self { scene, evaluator, palettes, checkpoints: vec![pool.clone()], pool, bookings }
    }

    /// One that starts empty, no later than `frame`, and so costs the same however late that is.
    ///
    /// Its marks are the real ones if this has been there, before any edits that left the rate alone. Otherwise they
    /// only look like them.
    pub(super) fn rough_from(&self, frame: u32) -> Self {
        let (Scene { preset, drive, display }, emitter) = (self.scene.clone(), self.emitter());
        let mut pool = Pool::new(display.tier.pool());
        pool.frame = frame - frame % BOOKING_SPACING;
        pool.schedule = Schedule::resumed(display.tier.pool(), pool.frame, self.bookings.on(pool.frame));
        let evaluator = ParamEvaluator::rough(pool.frame, preset, drive, emitter);
        Self { bookings: self.bookings.clone(), ..Self::of(pool, evaluator, self.scene.clone()) }
    }

    pub fn is_rough(&self) -> bool {
        self.first_frame() > self.pool.rig.frames_before + 1
    }

    pub(super) fn first_frame(&self) -> u32 {
        self.checkpoints[0].frame + 1
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub(super) fn emitter(&self) -> Emitter {
        self.evaluator.emitter()
    }

    /// Returns whether the frames played so far have changed. They have not if a song has only grown.
    pub fn set_scene(&mut self, scene: &Scene) -> bool {
        let is_same_look = (&scene.preset, scene.display) == (&self.scene.preset, self.scene.display);
        if is_same_look && (scene.drive == self.scene.drive || self.evaluator.lengthen(&scene.drive)) {
            self.scene.drive.clone_from(&scene.drive);
            return false;
        }
        let bookings = std::mem::take(&mut self.bookings);
        *self = Self { bookings, ..Self::new(scene.clone(), self.emitter()) };
        true
    }

    pub fn palettes(&self) -> &[ColorTable; 2] {
        &self.palettes
    }

    /// Param values, which can be read for any frame without moving the objects.
    pub fn evaluator(&mut self) -> &mut ParamEvaluator {
        &mut self.evaluator
    }

    /// Frames count from 1.
    pub fn at(&mut self, frame: u32) -> Snapshot<'_> {
        self.work_towards(frame, || true);
        self.pool.sweep();
        Snapshot { values: self.evaluator.used(self.pool.frame), palettes: &self.palettes, pool: &self.pool }
    }

    /// How many frames must be played to reach `frame`.
    pub(super) fn distance_to(&self, frame: u32) -> u32 {
        frame.saturating_sub(self.nearest_to(frame).frame)
    }

    /// Whether `frame` is no further from a checkpoint than they are apart.
    pub(super) fn remembers(&self, frame: u32) -> bool {
        self.checkpoints.iter().any(|saved| (saved.frame..=saved.frame + CHECKPOINT_SPACING).contains(&frame))
    }

    fn nearest_to(&self, frame: u32) -> &Pool {
        let saved = self.checkpoints.iter().rfind(|saved| saved.frame <= frame).unwrap_or(&self.checkpoints[0]);
        if (saved.frame..=frame).contains(&self.pool.frame) { &self.pool } else { saved }
    }

    /// Plays for as long as `go_on` allows, which is asked now and then. Returns whether it got there.
    pub(super) fn work_towards(&mut self, frame: u32, mut go_on: impl FnMut() -> bool) -> bool {
        let frame = frame.min(clock::LAST_FRAME).max(self.first_frame());
        if self.nearest_to(frame).frame != self.pool.frame {
            self.pool = self.nearest_to(frame).clone();
        }
        let mut may_leap = true;
        while self.pool.frame < frame {
            self.pool.step(&self.evaluator.used(self.pool.frame + 1), &self.scene);
            if std::mem::take(&mut may_leap) && frame - self.pool.frame > SHORTEST_LEAP && !self.leap(frame, &mut go_on)
            {
                break;
            }
            if self.pool.frame.is_multiple_of(BOOKING_SPACING) {
                self.bookings.note(self.pool.frame, &self.pool.schedule);
                self.save(frame);
                if !go_on() {
                    break;
                }
            }
        }
        self.pool.frame == frame
    }

    /// To the last checkpoint before `frame`, if the pool can. Returns whether there was time to try.
    fn leap(&mut self, frame: u32, mut go_on: impl FnMut() -> bool) -> bool {
        let landing = frame - frame % CHECKPOINT_SPACING;
        while self.evaluator.through(1).frames() < landing {
            let next = self.evaluator.through(1).frames() + CHECKPOINT_SPACING;
            self.evaluator.through(next.min(landing));
            if !go_on() {
                return false;
            }
        }
        let note = |frame, schedule: &Schedule| self.bookings.note(frame, schedule);
        if let Some(pool) = self.pool.leap_to(landing, self.evaluator.through(landing), &self.scene, note) {
            self.pool = pool;
        }
        true
    }

    fn save(&mut self, wanted_frame: u32) {
        let frame = self.pool.frame;
        // Far from where it is going, one that would only be thinned out again is not worth the copy.
        let spacing = CHECKPOINT_SPACING * ((wanted_frame - frame) / (4 * CHECKPOINT_SPACING)).next_power_of_two();
        let Err(place) = self.checkpoints.binary_search_by_key(&frame, |saved| saved.frame) else { return };
        if !frame.is_multiple_of(spacing) {
            return;
        }
        self.pool.sweep();
        self.checkpoints.insert(place, self.pool.clone());
        if self.checkpoints.len() > MAX_CHECKPOINTS {
            let frame_of = |index: usize| self.checkpoints[index].frame;
            let loss = |index: &usize| {
                let distance = frame_of(*index).abs_diff(frame) + CHECKPOINT_SPACING;
                1000 * (frame_of(index + 1) - frame_of(index - 1)) / distance
            };
            if let Some(least_missed) = (1..MAX_CHECKPOINTS).min_by_key(loss) {
                self.checkpoints.remove(least_missed);
            }
        }
    }
}

/// One frame of a simulation.
pub struct Snapshot<'a> {
    /// After fallbacks and clamps.
    pub values: Values,
    pub palettes: &'a [ColorTable; 2],
    pool: &'a Pool,
}

impl<'a> Snapshot<'a> {
    pub fn frame(&self) -> u32 {
        self.pool.frame
    }

    pub fn time(&self) -> f32 {
        clock::time(self.pool.frame)
    }

    /// In order of birth.
    pub fn objects(&self) -> &'a [Object] {
        &self.pool.objects
    }

    /// How each object looks `between` frames (0 up to 1) after this one.
    pub fn marks(&self, between: f32) -> impl Iterator<Item = Mark> + use<'a> {
        let later_secs = between * clock::DT;
        let appearance = Appearance {
            values: self.values,
            palettes: self.palettes,
            time: self.time() + later_secs,
            spin_total: self.pool.spin_total + self.values[Param::Spin] * later_secs,
        };
        self.objects().iter().map(move |object| appearance.of(object))
    }
}
