//! The window's adapter, and what the renderer paints for egui.

use std::ops::Range;
use std::sync::Arc;

use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait, RenderState};
use eframe::wgpu::RenderPass;
use egui::epaint::{ClippedShape, Primitive};
use egui::{Color32, Mesh, PaintCallbackInfo, Painter, Rect, Shape, TextureId};
use glam::{UVec2, Vec2};

use crate::render::{Gpu, Meshes, Surface, Texture};

/// egui cuts a viewport down to the window.
const WHOLE_WINDOW: Rect = Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1e5, 1e5));

/// Tests of the controls run without one.
#[derive(Clone)]
pub struct Screen {
    pub gpu: Gpu,
    state: Arc<RenderState>,
}

impl Screen {
    pub fn new(state: &RenderState) -> Self {
        let gpu = Gpu::new(state.device.clone(), state.queue.clone(), state.adapter.get_info());
        gpu.warm_up();
        Self { gpu, state: Arc::new(state.clone()) }
    }

    pub fn of(ctx: &egui::Context) -> Option<Self> {
        ctx.with_plugin(|screen: &mut Self| screen.clone())
    }

    fn shape(&self, rect: Rect, content: Content) -> Shape {
        let surface = Surface { gpu: self.gpu.clone(), format: self.state.target_format };
        Callback::new_paint_callback(rect, Painting { surface, content }).into()
    }

    /// Has the renderer draw egui's triangles. A software adapter runs every branch of egui's own shader, whose
    /// unused one takes half of each frame.
    fn take_over_meshes(&self, ctx: &egui::Context, output: &mut egui::FullOutput) {
        let (RenderState { device, queue, renderer, .. }, glyphs) = (&*self.state, TextureId::default());
        let mut renderer = renderer.write();
        for delta in output.textures_delta.set.remove(&glyphs).into_iter().flatten() {
            renderer.update_texture(device, queue, glyphs, &delta);
        }
        let Some(texture) = renderer.texture(&glyphs).and_then(|glyphs| glyphs.texture.as_ref()) else { return };
        let (primitives, mut all) =
            (ctx.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point), Mesh::default());
        for clipped in &primitives {
            if let Primitive::Mesh(mesh) = &clipped.primitive
                && mesh.texture_id == glyphs
            {
                all.append_ref(mesh);
            }
        }
        let (meshes, mut end) = (Arc::new(Meshes::new(&self.gpu, &all.vertices, &all.indices, texture)), 0);
        let mut shape_of = |primitive| match primitive {
            Primitive::Mesh(mesh) if mesh.texture_id == glyphs => {
                let start = end;
                end = start + mesh.indices.len() as u32;
                self.shape(WHOLE_WINDOW, Content::Mesh(Arc::clone(&meshes), start..end))
            }
            Primitive::Mesh(mesh) => mesh.into(),
            Primitive::Callback(callback) => callback.into(),
            Primitive::Clear(rect) => Shape::Clear(rect),
        };
        output.shapes.extend(
            primitives.into_iter().map(|clipped| ClippedShape::new(clipped.clip_rect, shape_of(clipped.primitive))),
        );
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
        } else if self.gpu.is_software() {
            self.take_over_meshes(ctx, output);
        }
    }
}

pub fn paint_picture(painter: &Painter, picture: &Texture, rect: Rect) {
    let place =
        [rect.min.to_vec2(), rect.size()].map(|points| Vec2::new(points.x, points.y) * painter.pixels_per_point());
    let seen = rect.intersect(painter.clip_rect());
    if let Some(screen) = Screen::of(painter.ctx()).filter(|_| seen.is_positive()) {
        painter.add(screen.shape(seen, Content::Picture(picture.clone(), place)));
    }
}

/// Fills only what `picture` will not cover.
pub fn fill_around(painter: &Painter, room: Rect, picture: Rect, color: Color32) {
    let beside = room.with_min_y(picture.top()).with_max_y(picture.bottom());
    let [above, below] = [room.with_max_y(picture.top()), room.with_min_y(picture.bottom())];
    for bar in [above, below, beside.with_max_x(picture.left()), beside.with_min_x(picture.right())] {
        if bar.intersect(room).is_positive() {
            let mut mesh = Mesh::default();
            mesh.add_colored_rect(bar.intersect(room), color);
            painter.add(mesh);
        }
    }
}

struct Painting {
    surface: Surface,
    content: Content,
}

enum Content {
    /// With its corner and its size, in pixels.
    Picture(Texture, [Vec2; 2]),
    Mesh(Arc<Meshes>, Range<u32>),
}

impl CallbackTrait for Painting {
    fn paint(&self, info: PaintCallbackInfo, render: &mut RenderPass<'static>, _: &CallbackResources) {
        let window = UVec2::from(info.screen_size_px).as_vec2() / info.pixels_per_point;
        match &self.content {
            Content::Picture(picture, place) => self.surface.draw_picture(render, picture, *place),
            Content::Mesh(meshes, indices) => self.surface.draw_mesh(render, meshes, indices.clone(), window),
        }
    }
}
