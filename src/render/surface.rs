//! Drawing on the window itself, within the toolkit's own pass.

use std::ops::Range;
use std::sync::OnceLock;

use bytemuck::Pod;
use eframe::wgpu::{self, BufferUsages, FilterMode, RenderPass};
use glam::Vec2;

use super::bindings::{Placement, UNIFORM_BYTES};
use super::program::Program;
use super::{Gpu, Texture};

#[derive(Clone)]
pub struct Surface {
    pub gpu: Gpu,
    pub format: wgpu::TextureFormat,
}

/// Triangles that share a texture.
pub struct Meshes {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    texture: Texture,
    bindings: OnceLock<wgpu::BindGroup>,
}

impl Meshes {
    /// A place in the window, a place in the texture, and a premultiplied sRGB tint.
    pub(super) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: 20,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
    };

    pub fn new(gpu: &Gpu, vertices: &[impl Pod], indices: &[u32], texture: &wgpu::Texture) -> Self {
        Self {
            vertices: gpu.upload(bytemuck::cast_slice(vertices), BufferUsages::VERTEX),
            indices: gpu.upload(bytemuck::cast_slice(indices), BufferUsages::INDEX),
            texture: texture.into(),
            bindings: OnceLock::new(),
        }
    }
}

impl Surface {
    /// Fills the viewport with its part of a picture, whose top left corner and size are in the window's pixels.
    pub fn draw_picture(&self, render: &mut RenderPass<'_>, picture: &Texture, [corner, size]: [Vec2; 2]) {
        let bindings = self.bind(picture, corner, size);
        self.start(render, Program::Picture(self.format), &bindings);
        render.draw(0..3, 0..1);
    }

    /// The viewport is the whole window, whose size is in the units of the vertices.
    pub fn draw_mesh(&self, render: &mut RenderPass<'_>, meshes: &Meshes, indices: Range<u32>, window: Vec2) {
        let bind = || self.bind(&meshes.texture, Vec2::ZERO, window);
        self.start(render, Program::Mesh(self.format), meshes.bindings.get_or_init(bind));
        render.set_vertex_buffer(0, meshes.vertices.slice(..));
        render.set_index_buffer(meshes.indices.slice(..), wgpu::IndexFormat::Uint32);
        render.draw_indexed(indices, 0, 0..1);
    }

    fn bind(&self, texture: &Texture, corner: Vec2, size: Vec2) -> wgpu::BindGroup {
        let mut uniforms = bytemuck::bytes_of(&Placement::new(corner, size, &[texture])).to_vec();
        uniforms.resize(UNIFORM_BYTES[1], 0);
        let buffer = self.gpu.upload(&uniforms, BufferUsages::UNIFORM);
        self.gpu.bindings().group(&buffer, &[(texture.clone(), FilterMode::Linear)])
    }

    fn start(&self, render: &mut RenderPass<'_>, program: Program, bindings: &wgpu::BindGroup) {
        render.set_pipeline(&self.gpu.pipelines().wait_for(program));
        render.set_bind_group(0, bindings, &[0; 2]);
    }
}
