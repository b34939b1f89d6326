//! A scene that plays, and its picture.

use egui::{Color32, Rect};

use super::screen::{self, Screen};
use crate::jobs::{Crash, Jobs};
use crate::preset::Size;
use crate::render::{Detail, Effort, Playhead, Preview, Quality, RenderError, Texture};
use crate::sim::{CatchUp, Emitters, Monitor, Scene};

pub struct SceneView {
    canvas: Canvas,
    catch_ups: [CatchUp; 2],
}

enum Canvas {
    Drawn {
        preview: Box<Preview>,
        /// The latest, which stays while a shader is being compiled.
        picture: Option<Texture>,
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
        let canvas = match screen.map(|screen| Preview::new(&screen.gpu, scene.clone(), detail)) {
            Some(Ok(preview)) => Canvas::Drawn { preview: Box::new(preview), picture: None },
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

    /// Whether it has at least a draft of `playhead`.
    pub fn shows(&self, playhead: Playhead) -> bool {
        matches!(&self.canvas, Canvas::Drawn { preview, .. } if preview.shows(playhead))
    }

    /// Frees its textures while something else is shown in its place.
    pub fn put_away(&mut self) {
        if let Canvas::Drawn { preview, picture: picture @ Some(_) } = &mut self.canvas {
            preview.start_afresh();
            *picture = None;
        }
    }

    /// Paints the picture into `frame`, and asks for more frames while there is refining to do.
    pub fn paint(
        &mut self,
        painter: &egui::Painter,
        frame: Rect,
        playhead: Playhead,
        effort: Effort,
    ) -> Option<Quality> {
        let (preview, picture) = match &mut self.canvas {
            Canvas::Drawn { preview, picture } => (preview, picture),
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
        let pixels = Size::new(pixels.x as u32, pixels.y as u32);
        let (latest, quality) = preview.try_update(playhead, pixels, effort).unzip();
        *picture = latest.or(picture.take());
        match picture {
            Some(picture) => screen::paint_picture(painter, picture, frame),
            None => _ = painter.rect_filled(frame, 0, Color32::BLACK),
        }
        if quality.is_none() || preview.is_refining() {
            painter.ctx().request_repaint();
        }
        quality.or(Some(Quality::Draft(pixels)))
    }
}
