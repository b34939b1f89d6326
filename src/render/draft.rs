//! A picture that always fits in one frame's budget: smaller, and with as much of its trails as fits in one pass.

use super::batch::{Batch, Route};
use super::canvas::Canvas;
use super::feedback::Flow;
use super::grid::Geometry;
use super::history::fading_frames;
use super::marks::Quad;
use super::program::Overlap;
use super::{Gpu, Playhead, Texture};
use crate::preset::{Emitter, Stages, Values};
use crate::sim::{Display, Emitters};

/// A longer step forwards is a jump, after which the old trails would mislead.
const LONGEST_PLAYED_STEP: u32 = 60;
/// Feedback moves the old trails over the whole step at once, which is near enough only for a short one.
const LONGEST_MOVED_STEP: u32 = 15;
/// Earlier frames fainter than this are not worth sketching.
const FAINT: f32 = 0.02;
/// Even a fast adapter waits for the processor to place each mark.
const MAX_SKETCHED_MARKS: f32 = 60_000.0;
/// And to follow the feedback through each frame.
const MAX_MOVED_FRAMES: usize = 120;
/// A draft that is held still gets no more than this many passes of trails, since they delay the exact picture.
const MAX_LENGTHENINGS: u32 = 24;

#[derive(Default)]
pub(super) struct DraftRenderer {
    canvas: Option<Canvas>,
    trails_through: Option<u32>,
    sketched: Sketched,
    /// The passes that the last picture has had beyond its first.
    lengthenings: u32,
}

/// How many earlier frames have been drawn, and how far feedback has carried the last of them.
#[derive(Default)]
struct Sketched {
    frames: usize,
    flow: Option<Flow>,
}

/// An earlier frame, with the share of it that is left and the values that have moved it on to the next.
struct Past {
    frame: u32,
    share: f32,
    moved_by: Values,
}

impl DraftRenderer {
    /// `batches` are the marks at the playhead. The draft is at most `largest_scale` of the display.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        emitters: &mut Emitters,
        playhead: Playhead,
        batches: &[Batch],
        largest_scale: f32,
        budget: f32,
    ) -> Texture {
        let (frame, values) = (playhead.frame, emitters.stage_values(playhead.frame));
        let (stages, current) = (values.stages(), self.canvas.as_ref().map(|canvas| canvas.geometry));
        let geometry = affordable_geometry(emitters.scene().display, stages, batches, largest_scale, budget, current);
        if current != Some(geometry) {
            *self = Self::default();
        }
        let canvas = self.canvas.get_or_insert_with(|| Canvas::new(gpu, geometry));
        canvas.start_marks(stages, batches, [usize::MAX; 2]);
        let is_slow_motion = playhead.between > 0.0 && self.trails_through == Some(frame);
        if stages.trails && !is_slow_motion {
            let longest = if stages.feedback { LONGEST_MOVED_STEP } else { LONGEST_PLAYED_STEP };
            let kept = self.trails_through.filter(|through| (1..=longest).contains(&frame.wrapping_sub(*through)));
            let (past, fade) = past_since(emitters, frame, kept);
            self.sketched = Sketched::default();
            self.sketched.add(canvas, emitters, stages, &past, batches, budget / 3.0);
            canvas.add_to_trails(&values, fade, kept.map_or(0, |kept| frame - kept));
            (self.trails_through, self.lengthenings) = (Some(frame), 0);
            // Summed trails that were kept hold the past already, and must not be given it again.
            if kept.is_some() && stages.sums_trails {
                self.lengthenings = MAX_LENGTHENINGS;
            }
        }
        let between = if is_slow_motion { playhead.between } else { 0.0 };
        canvas.finish(&values, emitters.of(Emitter::Main).palettes(), between);
        canvas.output()
    }

    /// Whether the last picture was of `playhead`, and may lack some of its trails.
    pub fn may_lengthen(&self, Playhead { frame, between }: Playhead) -> bool {
        between == 0.0 && self.trails_through == Some(frame) && self.lengthenings < MAX_LENGTHENINGS
    }

    /// Adds more of the past to such a picture. Returns whether there was any to add.
    pub fn lengthen_trails(&mut self, emitters: &mut Emitters, frame: u32, batches: &[Batch], budget: f32) -> bool {
        let Some(canvas) = &mut self.canvas else { return false };
        let (values, (past, _)) = (emitters.stage_values(frame), past_since(emitters, frame, None));
        // The main emitter's batch is first, and its marks are in the trails already.
        canvas.start_marks(values.stages(), batches, [0]);
        if !self.sketched.add(canvas, emitters, values.stages(), &past, batches, budget) {
            self.lengthenings = MAX_LENGTHENINGS;
            return false;
        }
        self.lengthenings += 1;
        canvas.add_to_trails(&values, 1.0, 0);
        canvas.finish(&values, emitters.of(Emitter::Main).palettes(), 0.0);
        true
    }
}

/// The frames after `kept` that can still be seen, latest first, and the share of `kept`.
fn past_since(emitters: &mut Emitters, frame: u32, kept: Option<u32>) -> (Vec<Past>, f32) {
    let (mut past, mut later) = (Vec::new(), emitters.stage_values(frame));
    let fading = fading_frames(emitters.of(Emitter::Main).evaluator(), frame);
    for (earlier, values, share) in fading.take_while(|(.., share)| *share > FAINT) {
        if kept.is_some_and(|kept| earlier <= kept) {
            return (past, share);
        }
        past.push(Past { frame: earlier, share, moved_by: std::mem::replace(&mut later, values) });
    }
    (past, 0.0)
}

impl Sketched {
    /// Draws as many more of the `past` frames as fit, taking each to cost what `batches` do. Returns whether any did.
    fn add(
        &mut self,
        canvas: &mut Canvas,
        emitters: &mut Emitters,
        stages: Stages,
        past: &[Past],
        batches: &[Batch],
        budget: f32,
    ) -> bool {
        let cost = Batch::cost(batches, Route::Under, canvas.geometry.grid).max(1.0);
        let count = (budget.min(MAX_SKETCHED_MARKS * Quad::SETUP_COST) / cost) as usize;
        let past = past.get(self.frames..).unwrap_or_default();
        let past = &past[..past.len().min(count).min(if stages.feedback { MAX_MOVED_FRAMES } else { usize::MAX })];
        // The simulation is quick only forwards, and the flow is known only backwards.
        let frames = past.iter().rev().map(|past| Batch::all(emitters, past.frame.into(), &[Route::Under], past.share));
        let (frames, mut sketch) = (Vec::from_iter(frames), Vec::<Batch>::new());
        for (past, mut batches) in past.iter().zip(frames.into_iter().rev()) {
            if past.moved_by.stages().feedback {
                self.flow.get_or_insert_with(|| Flow::new(canvas.geometry.display.size.aspect())).add(&past.moved_by);
            }
            if let Some(flow) = &self.flow {
                batches
                    .iter_mut()
                    .for_each(|batch| batch.quads = batch.quads.iter().filter_map(|quad| quad.carried(flow)).collect());
            }
            match sketch.is_empty() {
                true => sketch = batches,
                false => sketch.iter_mut().zip(batches).for_each(|(all, batch)| all.quads.extend(batch.quads)),
            }
        }
        sketch
            .iter()
            .for_each(|batch| canvas.draw_marks(stages, batch, &batch.quads, Some(Overlap::of_trails(stages))));
        self.frames += past.len();
        !past.is_empty()
    }
}

fn affordable_geometry(
    display: Display,
    stages: Stages,
    batches: &[Batch],
    largest_scale: f32,
    budget: f32,
    current: Option<Geometry>,
) -> Geometry {
    let covered: f32 = batches.iter().flat_map(|batch| &batch.quads).map(Quad::area).sum();
    let cost = |geometry: &Geometry| {
        geometry.finish_cost(stages) + geometry.trails_cost(stages) + covered * geometry.grid.pixels()
    };
    let ladder = || (0..24).map(|step| Geometry::draft(display, largest_scale * 0.8_f32.powi(step)));
    let best = ladder().position(|geometry| cost(&geometry) <= budget).unwrap_or(23);
    // Changing size drops the trails, so a size that is nearly right is kept while the music swells and falls.
    let nearly_right = ladder()
        .skip(best.saturating_sub(1))
        .take(3)
        .find(|geometry| Some(*geometry) == current && cost(geometry) <= 1.3 * budget);
    nearly_right.or(ladder().nth(best)).unwrap_or(Geometry::draft(display, largest_scale))
}
