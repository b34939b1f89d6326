//! Many frames in order, copied to memory. The adapter draws the next ones while the last are being read.

use std::collections::VecDeque;
use std::time::Instant;

use super::batch::{Batch, Route};
use super::grid::Geometry;
use super::{BackgroundRenderer, ExactRenderer, Image, RenderError, Trails};
use crate::jobs::{Cancelled, Progress};
use crate::preset::{Emitter, Param};
use crate::sim::Emitters;

/// Pictures are drawn together for as long as their trails come to no more than this many pixels.
const PIXELS_TOGETHER: f32 = 8.0 * 256.0 * 256.0;
/// Sheets of pictures on their way from the adapter.
const IN_FLIGHT: usize = 2;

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

impl Stopped {
    /// For a job, to which a failure is a result like any other.
    pub fn into_failure(self) -> Result<RenderError, Cancelled> {
        match self {
            Self::Failed(error) => Ok(error),
            Self::Cancelled(cancelled) => Err(cancelled),
        }
    }
}

pub struct Reel<'a> {
    background: &'a BackgroundRenderer,
    progress: &'a Progress,
    exact: ExactRenderer,
}

impl<'a> Reel<'a> {
    pub fn new(
        background: &'a BackgroundRenderer,
        emitters: Emitters,
        progress: &'a Progress,
    ) -> Result<Self, Stopped> {
        let lanes = (PIXELS_TOGETHER / Geometry::exact(emitters.scene().display).grid.pixels()).max(1.0) as u32;
        let exact = background.take_turn(|gpu| ExactRenderer::of(gpu, emitters, lanes))?;
        Ok(Self { background, progress, exact })
    }

    /// The trails of `frame`.
    pub fn trails_at(mut self, frame: u32) -> Result<Trails, Stopped> {
        self.wind_to(frame)?;
        Ok(self.background.carry_on(|| self.exact.save_trails())?)
    }

    /// They must be of the same past, on the same display.
    pub fn going_on_from(mut self, trails: &Trails) -> Self {
        self.background.carry_on(|| self.exact.load_trails(trails));
        self
    }

    /// Draws the marks of `frame`, and all that its trails show.
    fn wind_to(&mut self, frame: u32) -> Result<(), Stopped> {
        let gpu = self.exact.canvas.gpu.clone();
        loop {
            self.progress.check()?;
            match self.background.carry_on(|| self.exact.gather_light(frame.into(), 4.0 * gpu.frame_budget())) {
                Some(()) => return Ok(()),
                None => self.background.carry_on(|| gpu.wait())?,
            }
        }
    }

    /// The pictures of `shots`, which are quickest in the order of their frames.
    pub fn play(
        &mut self,
        shots: impl IntoIterator<Item = (u32, Take)>,
    ) -> impl Iterator<Item = Result<Image, Stopped>> {
        let (gpu, lanes) = (self.exact.canvas.gpu.clone(), self.exact.canvas.lanes());
        let (mut shots, mut waiting, mut read) = (shots.into_iter().peekable(), VecDeque::new(), VecDeque::new());
        let mut next = move || {
            if read.is_empty() {
                // The adapter can rest only if it has been given nothing more.
                let (start, in_flight) = (Instant::now(), if self.progress.is_easing_off() { 1 } else { IN_FLIGHT });
                while waiting.len() < in_flight && shots.peek().is_some() {
                    let together = Vec::from_iter(shots.by_ref().take(lanes as usize));
                    together.iter().try_for_each(|(frame, take)| self.shoot(*frame, *take))?;
                    let readback = self.background.carry_on(|| gpu.start_reading(&self.exact.canvas.output()));
                    waiting.push_back((readback, together.len()));
                }
                if let Some((readback, count)) = waiting.pop_front() {
                    read.extend(self.background.carry_on(|| readback.finish(lanes))?.into_iter().take(count));
                }
                self.progress.rest_after(start.elapsed());
            }
            Ok(read.pop_front())
        };
        std::iter::from_fn(move || next().transpose())
    }

    fn shoot(&mut self, frame: u32, take: Take) -> Result<(), Stopped> {
        let mut values = self.exact.emitters.stage_values(frame);
        if take != Take::WithoutMarks {
            self.wind_to(frame)?;
        }
        let ExactRenderer { canvas, emitters, .. } = &mut self.exact;
        self.background.carry_on(|| {
            match take {
                Take::Whole => {}
                Take::WithoutPaper => {
                    values[Param::InkAmount] = 0.0;
                    if values.stages().paper {
                        (values[Param::BgBright], values[Param::BgBandAmount]) = (0.0, 0.0);
                    }
                }
                Take::WithoutMarks => {
                    (values[Param::Trails], values[Param::BloomAmount]) = (0.0, 0.0);
                    canvas.start_marks(values.stages(), &Batch::empty(emitters, Route::BOTH), [0; 2]);
                }
            }
            canvas.finish(&values, emitters.of(Emitter::Main).palettes(), 0.0);
        });
        Ok(())
    }
}
