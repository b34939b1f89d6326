//! Many frames in order, copied to memory. The adapter draws the next ones while the last are being read.

use std::collections::VecDeque;

use super::batch::{Batch, Route};
use super::canvas::Canvas;
use super::{BackgroundRenderer, ExactRenderer, Image, RenderError, Texture};
use crate::jobs::{Cancelled, Progress};
use crate::preset::{Emitter, Param};
use crate::sim::Emitters;

/// Pictures on their way from the adapter hold about this many pixels, and are at least two.
const PIXELS_IN_FLIGHT: f32 = 150_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Take {
    Whole,
    /// The light alone, with no ink and no page.
    WithoutPaper,
    WithoutMarks,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Stopped {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    Failed(#[from] RenderError),
}

pub struct Reel<'a> {
    background: &'a BackgroundRenderer,
    progress: &'a Progress,
    exact: ExactRenderer,
    /// For takes with no marks, which must leave the trails alone.
    empty: Canvas,
}

impl<'a> Reel<'a> {
    pub fn new(
        background: &'a BackgroundRenderer,
        emitters: Emitters,
        progress: &'a Progress,
    ) -> Result<Self, Stopped> {
        let exact = background.take_turn(|gpu| ExactRenderer::of(gpu, emitters))?;
        Ok(Self { background, progress, empty: exact.canvas.like(), exact })
    }

    /// One that goes on from here with `emitters`, which must have had the same past.
    pub fn branch(&mut self, emitters: Emitters) -> Self {
        let exact = self.background.carry_on(|| self.exact.branch(emitters));
        Self { empty: exact.canvas.like(), exact, ..*self }
    }

    /// Draws `frame`, and all that its trails show.
    pub fn wind_to(&mut self, frame: u32) -> Result<Texture, Stopped> {
        let gpu = self.exact.canvas.gpu.clone();
        loop {
            self.progress.check()?;
            let slice = || self.exact.work_towards(frame.into(), 4.0 * gpu.frame_budget());
            match self.background.carry_on(slice) {
                Some(picture) => return Ok(picture),
                None => self.background.carry_on(|| gpu.wait())?,
            }
        }
    }

    /// The pictures of `shots`, which are quickest in the order of their frames.
    pub fn play(
        &mut self,
        shots: impl IntoIterator<Item = (u32, Take)>,
    ) -> impl Iterator<Item = Result<Image, Stopped>> {
        let (gpu, mut shots, mut waiting) = (self.exact.canvas.gpu.clone(), shots.into_iter().fuse(), VecDeque::new());
        let depth = ((PIXELS_IN_FLIGHT / self.exact.canvas.geometry.output.pixels()) as usize).max(2);
        let mut next = move || {
            for (frame, take) in shots.by_ref().take(depth - waiting.len()) {
                let picture = self.shoot(frame, take)?;
                waiting.push_back(self.background.carry_on(|| gpu.start_reading(&picture)));
            }
            let oldest = waiting.pop_front().map(|readback| self.background.carry_on(|| readback.finish()));
            Ok(oldest.transpose()?)
        };
        std::iter::from_fn(move || next().transpose())
    }

    fn shoot(&mut self, frame: u32, take: Take) -> Result<Texture, Stopped> {
        let mut values = self.exact.emitters.stage_values(frame);
        match take {
            Take::Whole => self.wind_to(frame),
            Take::WithoutPaper => {
                self.wind_to(frame)?;
                values[Param::InkAmount] = 0.0;
                if values.stages().paper {
                    (values[Param::BgBright], values[Param::BgBandAmount]) = (0.0, 0.0);
                }
                Ok(self.background.carry_on(|| self.exact.refinish(&values)))
            }
            Take::WithoutMarks => Ok(self.background.carry_on(|| {
                (values[Param::Trails], values[Param::BloomAmount]) = (0.0, 0.0);
                let batches = Batch::empty(&self.exact.emitters, Route::BOTH);
                self.empty.start_marks(values.stages(), &batches, [0; 2]);
                self.empty.finish(&values, self.exact.emitters.of(Emitter::Main).palettes(), 0.0);
                self.empty.output()
            })),
        }
    }
}
