//! Whether an export would flash, from the very frames that it spans.

use std::ops::RangeInclusive;

use super::Workspace;
use crate::export::Export;
use crate::jobs::{self, Latest};
use crate::render::RenderError;
use crate::review::{self, FirstFlash};
use crate::sim::Scene;

type Span = (Vec<Scene>, RangeInclusive<u32>);

pub struct FlashCheck(Latest<Span, Result<Option<FirstFlash>, RenderError>>);

impl Default for FlashCheck {
    fn default() -> Self {
        Self(Latest::new("looking for flashes").awaited().impatient())
    }
}

impl FlashCheck {
    /// `None` until it is known.
    pub fn of(&mut self, export: &Export, workspace: &Workspace) -> Option<Option<FirstFlash>> {
        let (scenes, renderer) = (export.subject.scenes().into_iter().cloned(), workspace.exporter.renderer().clone());
        self.0.update(&workspace.jobs, (scenes.collect(), export.frames()), move |(scenes, frames), progress| {
            jobs::give_way();
            match review::first_flash(&scenes, frames, &renderer, progress) {
                Ok(flash) => Ok(Ok(flash)),
                Err(stopped) => Ok(Err(stopped.into_failure()?)),
            }
        });
        self.0.get().filter(|_| self.0.is_current())?.clone().ok()
    }
}
