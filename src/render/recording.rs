//! Passes that go to the adapter together.
//!
//! Starting on a target costs more than drawing a small one. So the passes that finish a picture are put off, and those
//! of several pictures are then taken in step, which brings together the ones that draw tiles of the same sheet.

use std::ops::Range;

use eframe::wgpu::{self, BufferUsages, FilterMode};
use glam::Vec2;
use smallvec::SmallVec;

use super::bindings::{INPUTS, Placement, UNIFORM_BYTES};
use super::pass::{Pass, Triangles};
use super::{Gpu, Texture};

/// With this much recorded, the adapter may as well make a start.
const MAX_BYTES: usize = 1 << 20;
/// If any is clipped, a software adapter takes time in the square of their number.
const VERTICES_AT_ONCE: u32 = 3 * 64;
/// The most that any adapter asks of a uniform's offset.
const ALIGNMENT: usize = 256;

pub(super) struct Recording {
    gpu: Gpu,
    draws: Vec<Draw>,
    /// The settings, tables and vertices of them all.
    data: Vec<u8>,
    /// Of the picture that is being finished.
    steps_put_off: u32,
}

struct Draw {
    /// 0 unless it is put off.
    step: u32,
    pipeline: wgpu::RenderPipeline,
    target: Texture,
    scissor: [u32; 4],
    inputs: SmallVec<(Texture, FilterMode), INPUTS>,
    uniform_offsets: [u32; 2],
    vertex_bytes: Range<u64>,
    vertices: u32,
    instances: u32,
}

impl Recording {
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), draws: Vec::new(), data: Vec::new(), steps_put_off: 0 }
    }

    pub fn add(&mut self, pass: Pass<'_>) {
        let is_still_needed = |draw: &Draw| draw.step > 0 && draw.inputs.iter().any(|(input, _)| input == pass.target);
        if self.data.len() > MAX_BYTES || self.draws.iter().any(is_still_needed) {
            self.submit();
        }
        self.record(0, pass);
    }

    /// It must draw on nothing that another picture of this recording uses.
    pub fn put_off(&mut self, pass: Pass<'_>) {
        self.steps_put_off += 1;
        self.record(self.steps_put_off, pass);
    }

    pub fn end_picture(&mut self) {
        self.steps_put_off = 0;
    }

    fn record(&mut self, step: u32, pass: Pass<'_>) {
        let Some(pipeline) = self.gpu.pipelines().get(pass.program) else { return };
        let (size, top) = (pass.target.size(), pass.target.top());
        let ([x, y, width, height], Triangles { data, vertices, instances }) =
            (pass.bounds.in_pixels(size), pass.triangles);
        if [width, height, vertices, instances].contains(&0) {
            return;
        }
        let placement = Placement::new(Vec2::Y * top as f32, size.as_vec2(), pass.inputs);
        let settings = self.append(bytemuck::bytes_of(&placement));
        self.data.extend_from_slice(pass.settings);
        let uniform_offsets = [settings, self.append(pass.table)].map(|bytes| bytes.start as u32);
        let vertex_bytes = self.append(data);
        self.draws.push(Draw {
            step,
            pipeline,
            target: pass.target.clone(),
            scissor: [x, top + y, width, height],
            inputs: pass.filtered_inputs().collect(),
            uniform_offsets,
            vertex_bytes,
            vertices,
            instances,
        });
    }

    fn append(&mut self, bytes: &[u8]) -> Range<u64> {
        let start = self.data.len().next_multiple_of(ALIGNMENT);
        self.data.resize(start, 0);
        self.data.extend_from_slice(bytes);
        start as u64..self.data.len() as u64
    }

    pub fn submit(&mut self) {
        if self.draws.is_empty() {
            return;
        }
        // A table is bound whole, however little of it is used.
        self.append(&[0; UNIFORM_BYTES[1]]);
        let buffer = self.gpu.upload(&self.data, BufferUsages::UNIFORM | BufferUsages::VERTEX);
        self.draws.sort_by_key(|draw| draw.step);
        self.gpu.submit(|encoder| {
            let sheets = self.draws.chunk_by(|a, b| a.target.view() == b.target.view());
            sheets.for_each(|draws| self.encode(encoder, &buffer, draws));
        });
        self.draws.clear();
        self.data.clear();
    }

    /// Of `draws` on one sheet.
    fn encode(&self, encoder: &mut wgpu::CommandEncoder, buffer: &wgpu::Buffer, draws: &[Draw]) {
        let mut render = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: draws[0].target.view(),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        for alike in draws.chunk_by(|a, b| a.sheets_read().eq(b.sheets_read())) {
            let group = self.gpu.bindings().group(buffer, &alike[0].inputs);
            for draw in alike {
                let (size, [x, y, width, height]) = (draw.target.size().as_vec2(), draw.scissor);
                render.set_viewport(0.0, draw.target.top() as f32, size.x, size.y, 0.0, 1.0);
                render.set_scissor_rect(x, y, width, height);
                render.set_pipeline(&draw.pipeline);
                render.set_bind_group(0, &group, &draw.uniform_offsets);
                if !draw.vertex_bytes.is_empty() {
                    render.set_vertex_buffer(0, buffer.slice(draw.vertex_bytes.clone()));
                }
                for first in (0..draw.vertices).step_by(VERTICES_AT_ONCE as usize) {
                    render.draw(first..draw.vertices.min(first + VERTICES_AT_ONCE), 0..draw.instances);
                }
            }
        }
    }
}

impl Draw {
    fn sheets_read(&self) -> impl Iterator<Item = (&wgpu::TextureView, FilterMode)> {
        self.inputs.iter().map(|(input, filter)| (input.view(), *filter))
    }
}
