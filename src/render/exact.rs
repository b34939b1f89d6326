//! The exact picture, drawn in slices of work so that a window stays responsive and an export can be cancelled.

use super::canvas::Canvas;
use super::grid::Geometry;
use super::history::first_visible_frame;
use super::marks::Quad;
use super::program::Overlap;
use super::{Gpu, Image, Playhead, RenderError, Texture};
use crate::jobs::Progress;
use crate::preset::{Emitter, Param};
use crate::sim::{Scene, Simulation};

pub struct ExactRenderer {
    gpu: Gpu,
    pub(super) simulation: Simulation,
    canvas: Canvas,
    /// The first and last frames that the trails hold.
    trails_hold: Option<(u32, u32)>,
    /// The marks being drawn, and how many of them are done.
    drawing: Option<(Playhead, usize)>,
    /// What the output shows.
    finished: Option<Playhead>,
}

impl ExactRenderer {
    pub fn new(gpu: &Gpu, scene: Scene) -> Result<Self, RenderError> {
        gpu.check_size(scene.display.size)?;
        let canvas = Canvas::new(gpu, Geometry::exact(scene.display));
        Ok(Self {
            gpu: gpu.clone(),
            simulation: Simulation::new(scene, Emitter::Main),
            canvas,
            trails_hold: None,
            drawing: None,
            finished: None,
        })
    }

    /// Keeps the textures if the display is the same. Returns whether the picture may have changed.
    pub fn set_scene(&mut self, scene: &Scene) -> Result<bool, RenderError> {
        if scene.display != self.canvas.geometry.display {
            self.gpu.check_size(scene.display.size)?;
            self.set_geometry(Geometry::exact(scene.display));
        }
        let has_changed = self.simulation.set_scene(scene);
        if has_changed {
            self.forget();
        }
        Ok(has_changed)
    }

    pub(super) fn forget(&mut self) {
        (self.trails_hold, self.drawing, self.finished) = (None, None, None);
    }

    /// Draws a frame and waits for it, unless it is cancelled first, which gives `None`.
    pub fn draw(&mut self, frame: u32, progress: &Progress) -> Result<Option<Texture>, RenderError> {
        while progress.check().is_ok() {
            let picture = self.work_towards(frame.into(), 8.0 * self.gpu.frame_budget());
            self.gpu.wait()?;
            if picture.is_some() {
                return Ok(picture);
            }
        }
        Ok(None)
    }

    /// The same, copied to memory.
    pub fn image_as_job(&mut self, frame: u32, progress: &Progress) -> Result<Option<Image>, RenderError> {
        self.draw(frame, progress)?.map(|picture| self.gpu.read(&picture)).transpose()
    }

    pub fn image(&mut self, frame: u32) -> Result<Image, RenderError> {
        Ok(self.image_as_job(frame, &Progress::default())?.expect("nobody else has its progress"))
    }

    /// Draws at these sizes from now on.
    pub(super) fn set_geometry(&mut self, geometry: Geometry) {
        if geometry != self.canvas.geometry {
            self.canvas = Canvas::new(&self.gpu, geometry);
            self.forget();
        }
    }

    /// The first frame still to be added to the trails, and whether it starts them afresh.
    fn resume_point(&mut self, frame: u32) -> (u32, bool) {
        let first = first_visible_frame(self.simulation.evaluator(), frame);
        match self.trails_hold {
            Some((from, through)) if from <= first && (first - 1..=frame).contains(&through) => (through + 1, false),
            _ => (first, true),
        }
    }

    /// Roughly the work left before `playhead` is finished, given this frame's `quads`.
    pub(super) fn cost_to(&mut self, playhead: Playhead, quads: &[Quad]) -> f32 {
        if self.finished == Some(playhead) {
            return 0.0;
        }
        let (stages, geometry) = (self.simulation.evaluator().used(playhead.frame).stages(), self.canvas.geometry);
        let marks: f32 = quads.iter().map(|quad| quad.cost(geometry.marks_size(stages))).sum();
        let frames = if stages.trails { playhead.frame + 2 - self.resume_point(playhead.frame).0 } else { 1 };
        frames as f32 * (marks + geometry.trails_cost()) + geometry.finish_cost(stages)
    }

    /// Submits about `budget` of work, and returns the picture if that finishes it.
    pub(super) fn work_towards(&mut self, playhead: Playhead, mut budget: f32) -> Option<Texture> {
        if self.finished == Some(playhead) {
            return Some(self.canvas.output());
        }
        let has_trails = self.simulation.evaluator().used(playhead.frame).stages().trails;
        if has_trails {
            let (first, afresh) = self.resume_point(playhead.frame);
            self.trails_hold.take_if(|_| afresh);
            for frame in first..=playhead.frame {
                let values = self.simulation.evaluator().used(frame);
                if values.stages().trails {
                    self.draw_marks(frame.into(), &mut budget)?;
                    self.canvas.add_to_trails(if self.trails_hold.is_some() { values[Param::Trails] } else { 0.0 });
                    self.trails_hold = Some((self.trails_hold.map_or(frame, |(from, _)| from), frame));
                    budget -= self.canvas.geometry.trails_cost();
                }
            }
        }
        if !has_trails || playhead.between > 0.0 {
            self.draw_marks(playhead, &mut budget)?;
        }
        let snapshot = self.simulation.at(playhead.frame);
        self.canvas.finish(&snapshot.values, snapshot.palettes, playhead.between);
        self.finished = Some(playhead);
        Some(self.canvas.output())
    }

    /// `None` if the budget ran out first; huge marks can take many slices.
    fn draw_marks(&mut self, playhead: Playhead, budget: &mut f32) -> Option<()> {
        if *budget <= 0.0 {
            return None;
        }
        let values = self.simulation.evaluator().used(playhead.frame);
        let (quads, size) = (
            Canvas::quads(&mut self.simulation, playhead.frame, playhead.between, 1.0),
            self.canvas.geometry.marks_size(values.stages()),
        );
        let done = self.drawing.filter(|(drawing, _)| *drawing == playhead).map_or(0, |(_, done)| done);
        let affordable = |quad: &&Quad| {
            let affordable = *budget > 0.0;
            *budget -= quad.cost(size);
            affordable
        };
        let end = done + quads[done..].iter().take_while(affordable).count();
        self.canvas.draw_marks(&values, &quads[done..end], (done > 0).then_some(Overlap::Add));
        self.drawing = (end < quads.len()).then_some((playhead, end));
        self.drawing.is_none().then_some(())
    }
}
