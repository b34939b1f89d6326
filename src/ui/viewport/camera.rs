//! Zoom and pan of the viewport, and the one place where the world (y up) meets the screen (y down).

use egui::{Pos2, Rect, Sense, Ui};
use glam::Vec2;

use super::Pane;
use crate::analysis::View;
use crate::preset::Param;
use crate::sim::RETIREMENT_BOUND;
use crate::ui::context::CurrentFrame;
use crate::ui::widgets::Described;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framing {
    Frame,
    Everything,
    Source,
}

pub struct Camera {
    /// 1 fits the frame.
    zoom: f32,
    /// In the frame's units.
    centre: Vec2,
    /// Asked for, and taken up once the pane's size is known.
    pub framing: Option<Framing>,
}

impl Default for Camera {
    fn default() -> Self {
        Self { zoom: 1.0, centre: Vec2::ZERO, framing: None }
    }
}

fn fitting_scale(pane: Rect, half_extents: Vec2) -> f32 {
    // In the frame's units. A large pane has room for the default source, just below, and a small one pins its handles.
    let margin = Vec2::new(0.03, egui::remap_clamp(pane.height(), 440.0..=640.0, 0.05..=0.16));
    (Vec2::new(pane.width(), pane.height()) / (2.0 * (half_extents + margin))).min_element().max(1.0)
}

impl Camera {
    pub fn is_zoomed_out(&self) -> bool {
        self.zoom < 0.95
    }

    pub fn follow_input(&mut self, ui: &Ui, pane: &Pane, now: &CurrentFrame) {
        let view = now.moment().view();
        let response = ui
            .interact(
                pane.clip.shrink(ui.style().interaction.resize_grab_radius_side),
                ui.make_persistent_id(("camera", pane.side)),
                Sense::CLICK | Sense::DRAG,
            )
            .described(egui::Role::Image, "Picture");
        let lens = Lens::new(self, pane.view, view);
        self.centre -= lens.frame_step(response.drag_delta());
        if let Some(pointer) = response.hover_pos() {
            let (held, factor) = (
                lens.frame_from_screen(pointer),
                ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp()),
            );
            let zoom = (self.zoom * factor).clamp(0.1, 20.0);
            self.centre = if zoom == self.zoom { self.centre } else { held + (self.centre - held) * self.zoom / zoom };
            self.zoom = zoom;
        }
        let source = view.frame_from_world(Vec2::Y * now.values[Param::SourceY]);
        match self.framing.take().or(response.double_clicked().then_some(Framing::Frame)) {
            Some(Framing::Source) if source.is_finite() => (self.zoom, self.centre) = (3.0, source),
            Some(Framing::Everything) => {
                let top = now.crest.map_or(1.0, |crest| crest.band[1].clamp(1.0, 5.0));
                let corners = [
                    Vec2::new(-view.half_extents.x, -1.0) * RETIREMENT_BOUND,
                    Vec2::new(view.half_extents.x * RETIREMENT_BOUND, top),
                ];
                let [a, b] = corners.map(|corner| view.frame_from_world(corner));
                let (low, high) = (
                    a.min(b).min(-view.half_extents).max(Vec2::splat(-20.0)),
                    a.max(b).max(view.half_extents).min(Vec2::splat(20.0)),
                );
                (self.zoom, self.centre) = (
                    fitting_scale(pane.view, (high - low) / 2.0) / fitting_scale(pane.view, view.half_extents),
                    low.midpoint(high),
                );
            }
            Some(_) => *self = Self::default(),
            None => {}
        }
    }
}

/// The camera's mapping for one pane.
#[derive(Clone, Copy)]
pub struct Lens {
    /// Where the frame's centre is on screen.
    origin: Pos2,
    /// Points in one of the frame's units.
    pub scale: f32,
    pub view: View,
}

impl Lens {
    pub fn new(camera: &Camera, pane: Rect, view: View) -> Self {
        let scale = fitting_scale(pane, view.half_extents) * camera.zoom;
        Self { origin: pane.center() - egui::vec2(camera.centre.x, -camera.centre.y) * scale, scale, view }
    }

    pub fn frame_rect(&self) -> Rect {
        use egui::emath::GuiRounding;
        Rect::from_center_size(self.origin, egui::vec2(self.view.half_extents.x, 1.0) * 2.0 * self.scale)
            .round_to_pixels(1.0)
    }

    pub fn screen_from_world(&self, world: Vec2) -> Pos2 {
        // An absurd value must not reach the tessellator.
        let frame = self.view.frame_from_world(world).max(Vec2::splat(-100.0)).min(Vec2::splat(100.0));
        self.origin + egui::vec2(frame.x, -frame.y) * self.scale
    }

    fn frame_step(&self, screen: egui::Vec2) -> Vec2 {
        Vec2::new(screen.x, -screen.y) / self.scale
    }

    fn frame_from_screen(&self, screen: Pos2) -> Vec2 {
        self.frame_step(screen - self.origin)
    }

    pub fn world_step(&self, screen: egui::Vec2) -> Vec2 {
        self.frame_step(screen) / self.view.zoom
    }
}
