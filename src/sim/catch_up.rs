//! Reaching a late frame without holding up the window.
//!
//! An edit plays the preset again from frame 1, which an hour into a song can take seconds. What is not done within a
//! few milliseconds goes on in a job, and a rough simulation stands in for it meanwhile.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use super::random::Key;
use super::{ParamEvaluator, Simulation, clock};
use crate::jobs::{Crash, Job, Jobs};

/// For all the pictures on screen together.
const PATIENCE: Duration = Duration::from_millis(6);
/// How far back the drawing of trails may look.
const TRAIL_FRAMES: u32 = 15 * clock::FRAMES_PER_SECOND;
/// A rough simulation has this much more past than its marks need, for a draft of their trails.
const ROUGH_TRAIL_FRAMES: u32 = clock::FRAMES_PER_SECOND;
const SAMPLED_FLIGHTS: u64 = 32;

#[derive(Default)]
pub struct CatchUp(Option<Running>);

struct Running {
    job: Job<Simulation>,
    wanted_frame: Arc<AtomicU32>,
    /// How long the stand-in must have run to be full.
    lead_frames: u32,
}

impl CatchUp {
    /// Leaves `simulation` quick to get to `frame`, in this `share` of the time. Returns whether it is another one.
    pub fn bring(&mut self, simulation: &mut Simulation, frame: u32, share: f32, jobs: &Jobs) -> Result<bool, Crash> {
        self.0.take_if(|_| !simulation.is_rough());
        let mut is_another = false;
        if let Some(running) = &self.0 {
            running.wanted_frame.store(frame, Ordering::Relaxed);
            let Some(outcome) = running.job.poll() else { return Ok(running.keep_standing_in(simulation, frame)) };
            let scene = simulation.scene().clone();
            (self.0, is_another) = (None, true);
            *simulation = outcome?;
            simulation.set_scene(&scene);
        }
        let deadline = Instant::now() + PATIENCE.mul_f32(share);
        // Playing on is never handed over, however slow the machine.
        let is_next = simulation.distance_to(frame) <= ROUGH_TRAIL_FRAMES
            && simulation.remembers(frame.saturating_sub(TRAIL_FRAMES));
        if is_next || reach(simulation, frame, || Instant::now() < deadline) {
            return Ok(is_another);
        }
        let lead_frames = lead_frames(simulation, frame);
        let rough = simulation.rough_from(frame.saturating_sub(lead_frames));
        // Near the start, a stand-in would take just as long.
        if !rough.is_rough() {
            return Ok(is_another);
        }
        let (mut exact, wanted_frame) = (std::mem::replace(simulation, rough), Arc::new(AtomicU32::new(frame)));
        let wanted = Arc::clone(&wanted_frame);
        let job = jobs.start("catching up with the playhead", move |progress| {
            // It must not listen past the end of a song that is still growing.
            let last = exact.scene().drive.song_frames_left().unwrap_or(u32::MAX);
            while progress.check().is_ok() {
                let frame = wanted.load(Ordering::Relaxed);
                let is_still_wanted = || progress.check().is_ok() && wanted.load(Ordering::Relaxed) == frame;
                if reach(&mut exact, frame.min(last), is_still_wanted) {
                    break;
                }
            }
            exact
        });
        self.0 = Some(Running { job, wanted_frame, lead_frames });
        Ok(true)
    }
}

impl Running {
    fn keep_standing_in(&self, rough: &mut Simulation, frame: u32) -> bool {
        let start = frame.saturating_sub(self.lead_frames);
        let is_of_use = start + 1 >= rough.first_frame() && rough.distance_to(frame) <= 2 * self.lead_frames;
        if !is_of_use {
            *rough = rough.rough_from(start);
        }
        !is_of_use
    }
}

/// By way of the frames that its trails will need.
fn reach(simulation: &mut Simulation, frame: u32, mut go_on: impl FnMut() -> bool) -> bool {
    let earlier = frame.saturating_sub(TRAIL_FRAMES);
    (simulation.remembers(earlier) || simulation.work_towards(earlier, &mut go_on))
        && simulation.work_towards(frame, go_on)
}

fn lead_frames(simulation: &Simulation, frame: u32) -> u32 {
    let scene = simulation.scene();
    let values =
        ParamEvaluator::rough(frame, scene.preset.clone(), scene.drive.clone(), simulation.emitter()).used(frame);
    let flight = |number| scene.launcher(frame, &values).launch(|channel| Key::of_attempt(number).draw(channel));
    let longest_secs = (1..=SAMPLED_FLIGHTS).map(|number| flight(number).duration_secs).fold(0.0, f32::max);
    clock::frame_at(longest_secs.into()) + ROUGH_TRAIL_FRAMES
}
