//! A scene that plays, and its picture as a texture that egui can show.

use std::sync::Arc;

use eframe::egui_wgpu::RenderState;
use eframe::wgpu::FilterMode;
use egui::{Color32, Rect, TextureId, pos2};

use crate::jobs::{Crash, Jobs};
use crate::render::{Detail, Effort, Gpu, Playhead, Preview, Quality, RenderError, Texture};
use crate::sim::{CatchUp, Emitters, Monitor, Scene, Size};

/// The window's adapter. Tests of the controls run without one.
#[derive(Clone)]
pub struct Screen {
    pub gpu: Gpu,
    state: Arc<RenderState>,
}

impl Screen {
    pub fn new(state: &RenderState) -> Self {
        Self {
            gpu: Gpu::new(state.device.clone(), state.queue.clone(), state.adapter.get_info()),
            state: Arc::new(state.clone()),
        }
    }

    pub fn register(&self, texture: Texture) -> Picture {
        let id =
            self.state.renderer.write().register_native_texture(&self.state.device, texture.view(), FilterMode::Linear);
        Picture { id, texture, state: self.state.clone() }
    }
}

impl egui::Plugin for Screen {
    fn debug_name(&self) -> &'static str {
        "screen"
    }

    /// egui's painter panics if it is given anything to draw on a lost device.
    fn output_hook(&mut self, ctx: &egui::Context, output: &mut egui::FullOutput) {
        self.gpu.test_for_loss();
        if self.gpu.is_lost() {
            output.shapes.clear();
            ctx.request_repaint();
        }
    }
}

/// A texture that egui knows, until this is dropped.
pub struct Picture {
    id: TextureId,
    texture: Texture,
    state: Arc<RenderState>,
}

impl Picture {
    /// Keeps the id, which shapes already painted in this frame may hold.
    pub fn replace(&mut self, texture: Texture) {
        if texture != self.texture {
            self.state.renderer.write().update_egui_texture_from_wgpu_texture(
                &self.state.device,
                texture.view(),
                FilterMode::Linear,
                self.id,
            );
            self.texture = texture;
        }
    }

    pub fn paint(&self, painter: &egui::Painter, rect: Rect) {
        paint_texture(painter, self.id, rect);
    }
}

impl Drop for Picture {
    fn drop(&mut self) {
        self.state.renderer.write().free_texture(&self.id);
    }
}

pub fn paint_texture(painter: &egui::Painter, id: TextureId, rect: Rect) {
    painter.image(id, rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
}

pub struct SceneView {
    canvas: Canvas,
    catch_ups: [CatchUp; 2],
}

enum Canvas {
    Drawn {
        preview: Box<Preview>,
        screen: Screen,
        picture: Option<Picture>,
    },
    /// The marks still move and are counted. There may be a reason to give for the lack of a picture.
    Blind(Box<Emitters>, Option<RenderError>),
}

impl Canvas {
    fn emitters(&mut self) -> &mut Emitters {
        match self {
            Self::Drawn { preview, .. } => preview.emitters(),
            Self::Blind(emitters, _) => emitters,
        }
    }
}

impl SceneView {
    pub fn new(screen: Option<&Screen>, scene: Scene, detail: Detail) -> Self {
        let canvas = match screen.map(|screen| Ok((Preview::new(&screen.gpu, scene.clone(), detail)?, screen.clone())))
        {
            Some(Ok((preview, screen))) => Canvas::Drawn { preview: Box::new(preview), screen, picture: None },
            failed => Canvas::Blind(Box::new(Emitters::new(scene)), failed.and_then(Result::err)),
        };
        Self { canvas, catch_ups: Default::default() }
    }

    /// The one in `slot`, made if there is none, and turned to `scene`.
    pub fn showing<'a>(
        slot: &'a mut Option<Self>,
        screen: Option<&Screen>,
        scene: Scene,
        detail: Detail,
    ) -> &'a mut Self {
        let view = slot.get_or_insert_with(|| Self::new(screen, scene.clone(), detail));
        view.set_scene(screen, scene, detail);
        view
    }

    pub fn set_scene(&mut self, screen: Option<&Screen>, scene: Scene, detail: Detail) {
        let is_set = match &mut self.canvas {
            Canvas::Drawn { preview, .. } => preview.set_scene(&scene).is_ok(),
            // Another display may be one that can be drawn.
            Canvas::Blind(emitters, Some(_)) if emitters.scene().display != scene.display => false,
            Canvas::Blind(emitters, _) => {
                emitters.set_scene(&scene);
                true
            }
        };
        if !is_set {
            *self = Self::new(screen, scene, detail);
        }
    }

    /// Gets ready to show `frame` within this `share` of the time that a frame of the window can spare.
    pub fn prepare(&mut self, frame: u32, monitor: Monitor, share: f32, jobs: &Jobs) -> Result<(), Crash> {
        if let Canvas::Drawn { preview, .. } = &mut self.canvas {
            preview.set_monitor(monitor);
        }
        let (share, mut is_another) = (share / self.emitters().all().count() as f32, false);
        for (simulation, catch_up) in self.canvas.emitters().all().zip(&mut self.catch_ups) {
            is_another |= catch_up.bring(simulation, frame, share, jobs)?;
        }
        if let (true, Canvas::Drawn { preview, .. }) = (is_another, &mut self.canvas) {
            preview.forget();
        }
        Ok(())
    }

    pub fn emitters(&mut self) -> &mut Emitters {
        self.canvas.emitters()
    }

    /// Paints the picture into `frame`, and asks for more frames while there is refining to do.
    pub fn paint(
        &mut self,
        painter: &egui::Painter,
        frame: Rect,
        playhead: Playhead,
        effort: Effort,
    ) -> Option<Quality> {
        let (preview, screen, picture) = match &mut self.canvas {
            Canvas::Drawn { preview, screen, picture } => (preview, screen, picture),
            Canvas::Blind(_, reason) => {
                painter.rect_filled(frame, 0, Color32::BLACK);
                if let Some(reason) = reason {
                    super::widgets::chip(
                        painter,
                        frame.center(),
                        egui::Align2::CENTER_CENTER,
                        reason.to_string(),
                        super::theme::ERROR,
                    );
                }
                return None;
            }
        };
        let pixels = (frame.size() * painter.ctx().pixels_per_point()).round().max(egui::Vec2::splat(1.0));
        let (texture, quality) = preview.update(playhead, Size::new(pixels.x as u32, pixels.y as u32), effort);
        let picture = picture.get_or_insert_with(|| screen.register(texture.clone()));
        picture.replace(texture);
        picture.paint(painter, frame);
        if quality != Quality::Exact && effort.refine && !preview.emitters().is_rough() {
            painter.ctx().request_repaint();
        }
        Some(quality)
    }
}
