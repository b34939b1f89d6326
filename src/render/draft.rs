//! A picture that always fits in one frame's budget: smaller, and with its trails sketched in one pass.

use super::canvas::Canvas;
use super::grid::Geometry;
use super::history::fading_frames;
use super::marks::Quad;
use super::program::Overlap;
use super::{Gpu, Playhead, Texture};
use crate::preset::{Param, Values};
use crate::sim::{Display, Simulation};

/// A longer step forwards is a jump, after which the old trails would mislead.
const LONGEST_PLAYED_STEP: u32 = 60;
/// Earlier frames fainter than this are not worth sketching.
const FAINT: f32 = 0.02;
/// Even a fast adapter waits for the processor to place each mark.
const MAX_SKETCHED_MARKS: f32 = 60_000.0;

#[derive(Default)]
pub(super) struct Draft {
    canvas: Option<Canvas>,
    trails_through: Option<u32>,
}

impl Draft {
    pub fn forget_trails(&mut self) {
        self.trails_through = None;
    }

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
        let (frame, values) = (playhead.frame, simulation.track().used(playhead.frame));
        let current = self.canvas.as_ref().map(|canvas| canvas.geometry);
        let geometry = affordable_geometry(simulation.scene().display, &values, quads, largest_scale, budget, current);
        if current != Some(geometry) {
            *self = Self::default();
        }
        let canvas = self.canvas.get_or_insert_with(|| Canvas::new(gpu, geometry));
        canvas.draw_marks(&values, quads, None);
        if values[Param::Trails] > 0.0 {
            let kept =
                self.trails_through.filter(|through| (1..=LONGEST_PLAYED_STEP).contains(&frame.wrapping_sub(*through)));
            let is_slow_motion = playhead.between > 0.0 && self.trails_through == Some(frame);
            if !is_slow_motion {
                let fade = sketch_past(canvas, simulation, frame, kept, budget / 3.0);
                canvas.add_to_trails(fade);
                self.trails_through = Some(frame);
            }
        }
        let snapshot = simulation.at(frame);
        canvas.finish(&values, snapshot.palettes, playhead.between);
        canvas.output()
    }
}

/// Draws the frames since `kept` over the marks, as many as fit, and returns the share of `kept` that is left.
fn sketch_past(canvas: &mut Canvas, simulation: &mut Simulation, frame: u32, kept: Option<u32>, budget: f32) -> f32 {
    let (mut skipped, mut left) = (Vec::new(), 0.0);
    for (earlier, _, share) in fading_frames(simulation.track(), frame).take_while(|(.., share)| *share > FAINT) {
        if kept.is_some_and(|kept| earlier <= kept) {
            left = share;
            break;
        }
        skipped.push((earlier, share));
    }
    let cost: f32 = Canvas::quads(simulation, frame, 0.0, 1.0).iter().map(|quad| quad.cost(canvas.geometry.grid)).sum();
    skipped.truncate((budget.min(MAX_SKETCHED_MARKS * Quad::SETUP_COST) / cost.max(1.0)) as usize);
    let quads: Vec<Quad> =
        skipped.into_iter().rev().flat_map(|(earlier, share)| Canvas::quads(simulation, earlier, 0.0, share)).collect();
    if !quads.is_empty() {
        canvas.draw_marks(&simulation.track().used(frame), &quads, Some(Overlap::KeepBrighter));
    }
    left
}

fn affordable_geometry(
    display: Display,
    values: &Values,
    quads: &[Quad],
    largest_scale: f32,
    budget: f32,
    current: Option<Geometry>,
) -> Geometry {
    let covered: f32 = quads.iter().map(Quad::area).sum();
    let cost = |geometry: &Geometry| {
        let trails = if values[Param::Trails] > 0.0 { geometry.trails_cost() } else { 0.0 };
        geometry.finish_cost(values) + trails + covered * geometry.grid.pixels()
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
