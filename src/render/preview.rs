//! A live picture: exact when that fits in a frame, else a draft that refines once things hold still.

use std::ops::RangeInclusive;

use glam::{Vec2, Vec3};

use super::batch::{Batch, Route};
use super::canvas::Canvas;
use super::draft::DraftRenderer;
use super::grid::Geometry;
use super::marks::Quad;
use super::texture::Format;
use super::{ExactRenderer, Gpu, Image, Playhead, RenderError, Texture};
use crate::preset::{ColorTable, Emitter, Param, Size, Values};
use crate::sim::{Display, Emitters, Mark, Monitor, Scene, clock};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    Draft(Size),
    Exact,
}

/// How much of the adapter a preview may take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effort {
    /// Of one frame's budget; previews on screen together divide it.
    pub share: f32,
    pub refine: Refine,
}

/// Whether to go on from a draft to the exact picture, slice by slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Refine {
    No,
    /// One that is far off waits, and meanwhile the draft gets its whole trails.
    IfNear,
    Yes,
}

/// What a preview refines to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Every pixel of the display, just as `render` writes it.
    Display,
    /// Only what a small tile can show, so that many cost less memory than one display.
    Tile,
}

/// Slices of the exact picture, in frames' budgets. The window answers only between them, so the first are short, for
/// a hand that has paused in a drag. But each costs a repaint.
const SLICES: RangeInclusive<f32> = 2.0..=8.0;
/// An exact picture that takes more frames' budgets than this is far off.
const NEAR: f32 = 12.0;
/// A tile is drawn this much larger each way and averaged, so that small marks are not missed.
const TILE_SAMPLES: f32 = 2.0;

pub struct Preview {
    gpu: Gpu,
    detail: Detail,
    exact: ExactRenderer,
    draft: DraftRenderer,
    shrunk: Option<Texture>,
    shown: Option<Shown>,
    next_slice: f32,
    is_refining: bool,
}

struct Shown {
    playhead: Playhead,
    screen: Size,
    texture: Texture,
    quality: Quality,
}

impl Preview {
    pub fn new(gpu: &Gpu, scene: Scene, detail: Detail) -> Result<Self, RenderError> {
        Ok(Self {
            gpu: gpu.clone(),
            detail,
            exact: ExactRenderer::new(gpu, scene)?,
            draft: DraftRenderer::default(),
            shrunk: None,
            shown: None,
            next_slice: *SLICES.start(),
            is_refining: false,
        })
    }

    pub fn set_scene(&mut self, scene: &Scene) -> Result<(), RenderError> {
        if self.exact.set_scene(scene)? {
            self.shown = None;
        }
        Ok(())
    }

    /// Call it after putting another simulation in this one's place.
    pub fn forget(&mut self) {
        self.exact.forget();
        self.shown = None;
    }

    /// Frees its textures, and draws its next picture from nothing.
    pub fn start_afresh(&mut self) {
        self.free_textures();
        self.shown = None;
    }

    /// All but that of the picture last shown.
    fn free_textures(&mut self) {
        self.exact.free_textures();
        (self.draft, self.shrunk) = Default::default();
    }

    pub fn shows(&self, playhead: Playhead) -> bool {
        self.shown.as_ref().is_some_and(|shown| shown.playhead == playhead)
    }

    /// Whether another update like the last would bring the picture on.
    pub fn is_refining(&self) -> bool {
        self.is_refining
    }

    pub fn emitters(&mut self) -> &mut Emitters {
        &mut self.exact.emitters
    }

    pub fn set_monitor(&mut self, monitor: Monitor) {
        if std::mem::replace(&mut self.exact.emitters.monitor, monitor) != monitor {
            self.forget();
            self.draft = DraftRenderer::default();
        }
    }

    /// The best picture to be had now, for a frame that covers `screen` pixels.
    pub fn update(&mut self, playhead: Playhead, screen: Size, effort: Effort) -> (Texture, Quality) {
        let (budget, display) = (self.gpu.frame_budget() * effort.share, self.exact.emitters.scene().display);
        if self.detail == Detail::Tile {
            let scale = TILE_SAMPLES * scale_to_cover(screen, display.size);
            self.exact.set_geometry(if scale < 1.0 {
                Geometry::draft(display, scale)
            } else {
                Geometry::exact(display)
            });
        }
        self.is_refining = effort.refine != Refine::No && !self.exact.emitters.is_rough();
        let shown = match self.shown.take().filter(|shown| shown.playhead == playhead) {
            None => self.first_picture(playhead, screen, budget),
            Some(shown) if shown.quality == Quality::Exact && shown.screen == screen => shown,
            Some(shown) if shown.quality == Quality::Exact => self.slice(playhead, screen, budget).unwrap_or(shown),
            Some(draft) if self.is_refining => self.improve(playhead, screen, budget, effort.refine).unwrap_or(draft),
            Some(draft) => draft,
        };
        self.is_refining &= shown.quality != Quality::Exact;
        let shown = self.shown.insert(shown);
        (shown.texture.clone(), shown.quality)
    }

    /// The same for the window's thread. `None` while a shader that it needs is being compiled.
    pub fn try_update(&mut self, playhead: Playhead, screen: Size, effort: Effort) -> Option<(Texture, Quality)> {
        let drawn = self.gpu.clone().without_waiting(|| self.update(playhead, screen, effort));
        if drawn.is_none() {
            // The passes that were left out have left its textures in no known state.
            self.start_afresh();
        }
        drawn
    }

    fn first_picture(&mut self, playhead: Playhead, screen: Size, budget: f32) -> Shown {
        self.next_slice = *SLICES.start();
        let batches = Batch::all(&mut self.exact.emitters, playhead, Route::BOTH, 1.0);
        if !self.exact.emitters.is_rough()
            && self.exact.cost_to(playhead, &batches) <= budget
            && let Some(exact) = self.refine(playhead, screen, 2.0 * budget)
        {
            return exact;
        }
        let largest_scale = scale_to_cover(screen, self.exact.emitters.scene().display.size);
        let texture = self.draft.draw(&self.gpu, &mut self.exact.emitters, playhead, &batches, largest_scale, budget);
        Shown { playhead, screen, quality: Quality::Draft(texture.size()), texture }
    }

    /// A step on from a draft. When the exact picture is far off, whole trails at the draft's size come first.
    fn improve(&mut self, playhead: Playhead, screen: Size, budget: f32, refine: Refine) -> Option<Shown> {
        let may_lengthen = self.draft.may_lengthen(playhead);
        // Costing it takes the simulation to the playhead, from where the next slice must go back.
        if !may_lengthen && refine == Refine::Yes {
            return self.slice(playhead, screen, budget);
        }
        let batches = Batch::all(&mut self.exact.emitters, playhead, Route::BOTH, 1.0);
        if self.exact.cost_to(playhead, &batches) > NEAR * budget {
            if may_lengthen
                && self.draft.lengthen_trails(&mut self.exact.emitters, playhead.frame, &batches, 2.0 * budget)
            {
                return None;
            } else if refine == Refine::IfNear {
                self.is_refining = false;
                return None;
            }
        }
        self.slice(playhead, screen, budget)
    }

    fn slice(&mut self, playhead: Playhead, screen: Size, budget: f32) -> Option<Shown> {
        let exact = self.refine(playhead, screen, self.next_slice * budget);
        self.next_slice = SLICES.end().min(self.next_slice + 1.0);
        if exact.is_some() && self.detail == Detail::Tile {
            self.free_textures();
        }
        exact
    }

    fn refine(&mut self, playhead: Playhead, screen: Size, budget: f32) -> Option<Shown> {
        let mut texture = self.exact.work_towards(playhead, budget)?;
        if texture.size().width as f32 > 1.25 * screen.width as f32 {
            let shrunk = self
                .shrunk
                .take()
                .filter(|shrunk| shrunk.size() == screen)
                .unwrap_or_else(|| Texture::new(self.gpu.device(), screen, Format::Bytes));
            self.gpu.shrink(&texture, &shrunk);
            texture = self.shrunk.insert(shrunk).clone();
        }
        Some(Shown { playhead, screen, texture, quality: Quality::Exact })
    }
}

/// In steps, so that resizing the window does not make new textures on every frame.
fn scale_to_cover(screen: Size, display: Size) -> f32 {
    ((32.0 * screen.width as f32 / display.width as f32).ceil() / 32.0).min(1.0)
}

/// A small picture of a scene once it has settled, with its display's bloom reach.
pub fn thumbnail(gpu: &Gpu, scene: Scene, size: Size) -> Result<Image, RenderError> {
    /// The same on every adapter, and enough for a few frames of trails.
    const BUDGET: f32 = 12e6;
    // Drawn larger than it is shown, so that small marks are not missed.
    let scale = 3.0 * size.width as f32 / scene.display.size.width as f32;
    let mut emitters = Emitters::new(scene);
    let batches = Batch::all(&mut emitters, clock::SETTLED_FRAME.into(), Route::BOTH, 1.0);
    let small = Texture::new(gpu.device(), size, Format::Bytes);
    let large = DraftRenderer::default().draw(gpu, &mut emitters, clock::SETTLED_FRAME.into(), &batches, scale, BUDGET);
    gpu.shrink(&large, &small);
    gpu.read(&small)
}

/// One white mark of this `shape`, with the points and star params of `values`, filling a square.
pub fn silhouette(gpu: &Gpu, values: &Values, shape: f32, side: u32) -> Texture {
    let mut plain = Values::defaults(Emitter::Main);
    crate::preset::Group::Mark.params().for_each(|param| plain[param] = values[param]);
    plain[Param::Shape] = shape;
    let size = Size::new(side, side);
    let mut canvas = Canvas::new(gpu, Geometry::exact(Display { size, ..Display::default() }));
    // Bright enough that the soft edge shows its whole outline.
    let mark = Mark { position: Vec2::ZERO, half_size: 0.92, angle: 0.0, color: Vec3::splat(6.0) };
    let batch = Batch { values: plain, quads: Quad::all([mark].into_iter(), &plain, size, 1.0).collect() };
    canvas.start_marks(plain.stages(), &[batch], [1]);
    canvas.finish(&plain, &[const { ColorTable([Vec3::ZERO; ColorTable::LEN]) }; 2], 0.0);
    canvas.output()
}
