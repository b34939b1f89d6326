//! The exact picture, drawn in slices of work so that a window stays responsive and an export can be cancelled.

use super::batch::{Batch, Route};
use super::canvas::{Canvas, SavedLight};
use super::grid::Geometry;
use super::history::first_visible_frame;
use super::program::Overlap;
use super::{Gpu, Image, Playhead, RenderError, Texture};
use crate::preset::{Emitter, Param};
use crate::sim::{Emitters, Scene};

pub struct ExactRenderer {
    pub(super) emitters: Emitters,
    pub(super) canvas: Canvas,
    /// The first and last frames that the trails hold.
    trails_hold: Option<(u32, u32)>,
    drawing: Option<Drawing>,
    /// What the output shows.
    finished: Option<Playhead>,
}

/// Kept in memory, so that a renderer on any device can go on from them.
pub struct Trails {
    frames: Option<(u32, u32)>,
    light: SavedLight,
}

/// Marks that are being drawn, and how many of each batch are done.
struct Drawing {
    playhead: Playhead,
    routes: &'static [Route],
    done: [usize; 2],
}

impl ExactRenderer {
    pub fn new(gpu: &Gpu, scene: Scene) -> Result<Self, RenderError> {
        Self::of(gpu, Emitters::new(scene), 1)
    }

    pub(super) fn of(gpu: &Gpu, emitters: Emitters, lanes: u32) -> Result<Self, RenderError> {
        let display = emitters.scene().display;
        gpu.check_size(display.size)?;
        let canvas = Canvas::with_lanes(gpu, Geometry::exact(display), lanes);
        Ok(Self { emitters, canvas, trails_hold: None, drawing: None, finished: None })
    }

    pub(super) fn save_trails(&mut self) -> Result<Trails, RenderError> {
        Ok(Trails { frames: self.trails_hold, light: self.canvas.save_trails()? })
    }

    pub(super) fn load_trails(&mut self, trails: &Trails) {
        self.canvas.load_trails(&trails.light);
        self.trails_hold = trails.frames;
    }

    /// Keeps the textures if the display is the same. Returns whether the picture may have changed.
    pub fn set_scene(&mut self, scene: &Scene) -> Result<bool, RenderError> {
        if scene.display != self.canvas.geometry.display {
            self.canvas.gpu.check_size(scene.display.size)?;
            self.set_geometry(Geometry::exact(scene.display));
        }
        let has_changed = self.emitters.set_scene(scene);
        if has_changed {
            self.forget();
        }
        Ok(has_changed)
    }

    pub(super) fn forget(&mut self) {
        (self.trails_hold, self.drawing, self.finished) = (None, None, None);
    }

    pub(super) fn free_textures(&mut self) {
        self.canvas = self.canvas.like();
        self.forget();
    }

    /// Draws a frame and waits for it.
    pub fn draw(&mut self, frame: u32) -> Result<Texture, RenderError> {
        loop {
            let picture = self.work_towards(frame.into(), 8.0 * self.canvas.gpu.frame_budget());
            self.canvas.gpu.wait()?;
            if let Some(picture) = picture {
                return Ok(picture);
            }
        }
    }

    /// The same, copied to memory.
    pub fn image(&mut self, frame: u32) -> Result<Image, RenderError> {
        let picture = self.draw(frame)?;
        self.canvas.gpu.read(&picture)
    }

    /// Draws at these sizes from now on.
    pub(super) fn set_geometry(&mut self, geometry: Geometry) {
        if geometry != self.canvas.geometry {
            self.canvas = Canvas::new(&self.canvas.gpu, geometry);
            self.forget();
        }
    }

    /// The first frame still to be added to the trails, and whether it starts them afresh.
    fn resume_point(&mut self, frame: u32) -> (u32, bool) {
        let first = first_visible_frame(&mut self.emitters, frame);
        match self.trails_hold {
            Some((from, through)) if from <= first && (first - 1..=frame).contains(&through) => (through + 1, false),
            _ => (first, true),
        }
    }

    /// Roughly the work left before `playhead` is finished, given this frame's `batches`.
    pub(super) fn cost_to(&mut self, playhead: Playhead, batches: &[Batch]) -> f32 {
        if self.finished == Some(playhead) {
            return 0.0;
        }
        let (stages, geometry) = (self.emitters.stage_values(playhead.frame).stages(), self.canvas.geometry);
        let [under, over] =
            [Route::Under, Route::Over].map(|route| Batch::cost(batches, route, geometry.marks_size(stages, route)));
        let frames = if stages.trails { playhead.frame + 2 - self.resume_point(playhead.frame).0 } else { 1 };
        frames as f32 * (under + geometry.trails_cost(stages)) + over + geometry.finish_cost(stages)
    }

    /// Submits about `budget` of work, and returns the picture if that finishes it.
    pub(super) fn work_towards(&mut self, playhead: Playhead, budget: f32) -> Option<Texture> {
        if self.finished != Some(playhead) {
            self.gather_light(playhead, budget)?;
            let values = self.emitters.stage_values(playhead.frame);
            self.canvas.finish(&values, self.emitters.of(Emitter::Main).palettes(), playhead.between);
            self.finished = Some(playhead);
        }
        Some(self.canvas.output())
    }

    /// The marks and the trails that a picture is finished from. `None` if they need more than `budget`.
    pub(super) fn gather_light(&mut self, playhead: Playhead, budget: f32) -> Option<()> {
        let gathered = self.record_light(playhead, budget);
        if gathered.is_none() {
            self.canvas.recording.submit();
        }
        gathered
    }

    fn record_light(&mut self, playhead: Playhead, mut budget: f32) -> Option<()> {
        let now = self.emitters.stage_values(playhead.frame);
        if now.stages().trails {
            let (first, afresh) = self.resume_point(playhead.frame);
            self.trails_hold.take_if(|_| afresh);
            for frame in first..=playhead.frame {
                let values = self.emitters.stage_values(frame);
                if values.stages().trails {
                    self.draw_marks(frame.into(), &[Route::Under], &mut budget)?;
                    let fade = if self.trails_hold.is_some() { values[Param::Trails] } else { 0.0 };
                    self.canvas.add_to_trails(&values, fade, 1);
                    self.trails_hold = Some((self.trails_hold.map_or(frame, |(from, _)| from), frame));
                    budget -= self.canvas.geometry.trails_cost(values.stages());
                }
            }
        }
        if !now.stages().trails || playhead.between > 0.0 {
            self.draw_marks(playhead, Route::BOTH, &mut budget)?;
        } else if now.stages().over.is_some() {
            self.draw_marks(playhead, &[Route::Over], &mut budget)?;
        }
        Some(())
    }

    /// `None` if the budget ran out first; huge marks can take many slices.
    fn draw_marks(&mut self, playhead: Playhead, routes: &'static [Route], budget: &mut f32) -> Option<()> {
        if *budget <= 0.0 {
            return None;
        }
        let (stages, batches) = (
            self.emitters.stage_values(playhead.frame).stages(),
            Batch::all(&mut self.emitters, playhead, routes, 1.0),
        );
        let begun = self.drawing.take().filter(|drawing| (drawing.playhead, drawing.routes) == (playhead, routes));
        let (done, mut ends) = (begun.as_ref().map_or([0; 2], |drawing| drawing.done), [0; 2]);
        for ((batch, done), end) in batches.iter().zip(done).zip(&mut ends) {
            let size = self.canvas.geometry.marks_size(stages, batch.route());
            let affordable = batch.quads[done..]
                .iter()
                .take_while(|quad| std::mem::replace(budget, *budget - quad.cost(size)) > 0.0);
            *end = done + affordable.count();
            if begun.is_some() {
                self.canvas.draw_marks(stages, batch, &batch.quads[done..*end], Some(Overlap::Add));
            }
        }
        if begun.is_none() {
            self.canvas.start_marks(stages, &batches, ends);
        }
        let is_finished = batches.iter().zip(ends).all(|(batch, end)| end == batch.quads.len());
        self.drawing = (!is_finished).then_some(Drawing { playhead, routes, done: ends });
        is_finished.then_some(())
    }
}
