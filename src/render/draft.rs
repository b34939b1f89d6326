//! A picture that always fits in one frame's budget: smaller, and with as much of its trails as fits in one pass.

use super::canvas::Canvas;
use super::grid::Geometry;
use super::history::fading_frames;
use super::marks::Quad;
use super::program::Overlap;
use super::{Gpu, Playhead, Texture};
use crate::preset::Stages;
use crate::sim::{Display, Simulation};

/// A longer step forwards is a jump, after which the old trails would mislead.
const LONGEST_PLAYED_STEP: u32 = 60;
/// Earlier frames fainter than this are not worth sketching.
const FAINT: f32 = 0.02;
/// Even a fast adapter waits for the processor to place each mark.
const MAX_SKETCHED_MARKS: f32 = 60_000.0;
/// A draft that is held still gets no more than this many passes of trails, since they delay the exact picture.
const MAX_LENGTHENINGS: u32 = 24;

#[derive(Default)]
pub(super) struct DraftRenderer {
    canvas: Option<Canvas>,
    trails_through: Option<u32>,
    /// How many earlier frames the last picture has drawn, and in how many passes beyond its first.
    sketched: usize,
    lengthenings: u32,
}

impl DraftRenderer {
    /// `quads` are the marks at the playhead. The draft is at most `largest_scale` of the display.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        simulation: &mut Simulation,
        playhead: Playhead,
        quads: &[Quad],
        largest_scale: f32,
        budget: f32,
    ) -> Texture {
        let (frame, values) = (playhead.frame, simulation.evaluator().used(playhead.frame));
        let current = self.canvas.as_ref().map(|canvas| canvas.geometry);
        let geometry =
            affordable_geometry(simulation.scene().display, values.stages(), quads, largest_scale, budget, current);
        if current != Some(geometry) {
            *self = Self::default();
        }
        let canvas = self.canvas.get_or_insert_with(|| Canvas::new(gpu, geometry));
        canvas.draw_marks(&values, quads, None);
        if values.stages().trails {
            let kept =
                self.trails_through.filter(|through| (1..=LONGEST_PLAYED_STEP).contains(&frame.wrapping_sub(*through)));
            let is_slow_motion = playhead.between > 0.0 && self.trails_through == Some(frame);
            if !is_slow_motion {
                let (past, fade) = past_since(simulation, frame, kept);
                self.sketched = sketch(canvas, simulation, &past, quads, budget / 3.0);
                canvas.add_to_trails(fade);
                (self.trails_through, self.lengthenings) = (Some(frame), 0);
            }
        }
        let snapshot = simulation.at(frame);
        canvas.finish(&values, snapshot.palettes, playhead.between);
        canvas.output()
    }

    /// Whether the last picture was of `frame`, and may lack some of its trails.
    pub fn may_lengthen(&self, frame: u32) -> bool {
        self.trails_through == Some(frame) && self.lengthenings < MAX_LENGTHENINGS
    }

    /// Adds more of the past to such a picture. Returns whether there was any to add.
    pub fn lengthen_trails(&mut self, simulation: &mut Simulation, frame: u32, quads: &[Quad], budget: f32) -> bool {
        let Some(canvas) = &mut self.canvas else { return false };
        let (values, (past, _)) = (simulation.evaluator().used(frame), past_since(simulation, frame, None));
        canvas.draw_marks(&values, &[], None);
        let added = sketch(canvas, simulation, past.get(self.sketched..).unwrap_or_default(), quads, budget);
        if added == 0 {
            self.lengthenings = MAX_LENGTHENINGS;
            return false;
        }
        (self.sketched, self.lengthenings) = (self.sketched + added, self.lengthenings + 1);
        canvas.add_to_trails(1.0);
        canvas.finish(&values, simulation.at(frame).palettes, 0.0);
        true
    }
}

/// The frames after `kept` that can still be seen, latest first and with their shares, and the share of `kept`.
fn past_since(simulation: &mut Simulation, frame: u32, kept: Option<u32>) -> (Vec<(u32, f32)>, f32) {
    let mut past = Vec::new();
    for (earlier, _, share) in fading_frames(simulation.evaluator(), frame).take_while(|(.., share)| *share > FAINT) {
        if kept.is_some_and(|kept| earlier <= kept) {
            return (past, share);
        }
        past.push((earlier, share));
    }
    (past, 0.0)
}

/// Draws as many of the `past` frames as fit over the marks, taking each to cost what `quads` do. Returns how many.
fn sketch(canvas: &mut Canvas, simulation: &mut Simulation, past: &[(u32, f32)], quads: &[Quad], budget: f32) -> usize {
    let cost: f32 = quads.iter().map(|quad| quad.cost(canvas.geometry.grid)).sum();
    let past = &past[..past.len().min((budget.min(MAX_SKETCHED_MARKS * Quad::SETUP_COST) / cost.max(1.0)) as usize)];
    let Some((latest, _)) = past.first() else { return 0 };
    let quads: Vec<Quad> =
        past.iter().rev().flat_map(|(earlier, share)| Canvas::quads(simulation, *earlier, 0.0, *share)).collect();
    canvas.draw_marks(&simulation.evaluator().used(*latest), &quads, Some(Overlap::KeepBrighter));
    past.len()
}

fn affordable_geometry(
    display: Display,
    stages: Stages,
    quads: &[Quad],
    largest_scale: f32,
    budget: f32,
    current: Option<Geometry>,
) -> Geometry {
    let covered: f32 = quads.iter().map(Quad::area).sum();
    let cost = |geometry: &Geometry| {
        let trails = if stages.trails { geometry.trails_cost() } else { 0.0 };
        geometry.finish_cost(stages) + trails + covered * geometry.grid.pixels()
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
