//! One draw into one texture, and the bindings that every program shares.

use std::ops::Range;

use bytemuck::Pod;
use eframe::wgpu::{self, BindingResource, BufferUsages, FilterMode};
use glam::Vec2;

use super::Gpu;
use super::bounds::Bounds;
use super::gpu::new_buffer;
use super::marks::Quad;
use super::program::Program;
use super::texture::{Format, Texture};
use crate::preset::Size;

/// The most textures that a pass reads.
const INPUTS: usize = 2;
/// As `common.wgsl` declares them.
const SETTINGS_BYTES: u64 = 13 * 16;
const TABLE_BYTES: u64 = 256 * 16;

pub(super) struct Pass<'a> {
    pub program: Program,
    pub settings: &'a [u8],
    pub table: &'a [u8],
    pub inputs: &'a [&'a Texture],
    pub target: &'a Texture,
    /// Draw onto what the target holds, instead of starting from zeros.
    pub keep: bool,
    /// With the vertices of each. `None` covers the whole target.
    pub marks: Option<(&'a [Quad], Range<u32>)>,
    /// Nothing is drawn outside these.
    pub bounds: Bounds,
    /// Draws only into the upper half of the target, 0, or the lower, 1.
    pub half: Option<u32>,
}

impl<'a> Pass<'a> {
    /// Of the whole target.
    pub fn over(target: &'a Texture, program: Program, settings: &'a impl Pod, inputs: &'a [&'a Texture]) -> Self {
        let settings = bytemuck::bytes_of(settings);
        Self {
            program,
            settings,
            table: &[],
            inputs,
            target,
            keep: false,
            marks: None,
            bounds: Bounds::WHOLE,
            half: None,
        }
    }

    /// A scale and then an offset.
    fn uv_from_pixel(&self) -> [Vec2; 2] {
        let scale = Vec2::new(1.0, if self.half.is_some() { 2.0 } else { 1.0 }) / self.target.size().as_vec2();
        [scale, Vec2::NEG_Y * self.half.unwrap_or(0) as f32]
    }

    /// Where pixels line up, the nearest is the same as a bilinear sample, and half the work in software.
    fn filtered_inputs(&self) -> Vec<(&Texture, FilterMode)> {
        let filtered = |(index, input): (usize, &&'a Texture)| {
            let is_displaced = self.half.is_some() || index == 0 && self.program.displaces();
            let lines_up = input.size() == self.target.size() && !is_displaced;
            (*input, if lines_up { FilterMode::Nearest } else { FilterMode::Linear })
        };
        self.inputs.iter().enumerate().map(filtered).collect()
    }

    fn load(&self) -> wgpu::LoadOp<wgpu::Color> {
        let replaces_all = self.marks.is_none() && self.program.blend().is_none();
        if self.keep || replaces_all { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT) }
    }
}

pub(super) struct Bindings {
    pub layout: wgpu::BindGroupLayout,
    nearest: wgpu::Sampler,
    bilinear: wgpu::Sampler,
    /// These two fill what a pass does not use.
    no_input: Texture,
    no_table: wgpu::Buffer,
}

impl Bindings {
    pub fn new(device: &wgpu::Device) -> Self {
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let texture = wgpu::BindingType::Texture {
            sample_type: Default::default(),
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let input = [texture, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering)];
        let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: if ty == uniform { wgpu::ShaderStages::VERTEX_FRAGMENT } else { wgpu::ShaderStages::FRAGMENT },
            ty,
            count: None,
        };
        let entries = &Vec::from_iter((0..).zip([[uniform; 2], input, input].concat()).map(entry));
        let sampler = |filter| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: filter,
                min_filter: filter,
                ..Default::default()
            })
        };
        Self {
            layout: device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries }),
            nearest: sampler(FilterMode::Nearest),
            bilinear: sampler(FilterMode::Linear),
            no_input: Texture::new(device, Size::new(1, 1), Format::Light),
            no_table: new_buffer(device, TABLE_BYTES, BufferUsages::UNIFORM),
        }
    }
}

impl Gpu {
    pub(super) fn bind(
        &self,
        uv_from_pixel: [Vec2; 2],
        settings: &[u8],
        table: &[u8],
        inputs: &[(&Texture, FilterMode)],
    ) -> wgpu::BindGroup {
        let Bindings { layout, nearest, bilinear, no_input, no_table } = self.bindings();
        let settings = [bytemuck::bytes_of(&uv_from_pixel), settings].concat();
        let settings = self.upload(&settings, SETTINGS_BYTES, BufferUsages::UNIFORM);
        let table = (!table.is_empty()).then(|| self.upload(table, TABLE_BYTES, BufferUsages::UNIFORM));
        let input = |index: usize| {
            let (texture, filter) = inputs.get(index).copied().unwrap_or((no_input, FilterMode::Nearest));
            let sampler = if filter == FilterMode::Nearest { nearest } else { bilinear };
            [BindingResource::TextureView(texture.view()), BindingResource::Sampler(sampler)]
        };
        let uniforms = [&settings, table.as_ref().unwrap_or(no_table)].map(wgpu::Buffer::as_entire_binding);
        let resources = (0..).zip(uniforms.into_iter().chain((0..INPUTS).flat_map(input)));
        let entries = &Vec::from_iter(resources.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }));
        self.device().create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
    }

    pub(super) fn run(&self, encoder: &mut wgpu::CommandEncoder, pass: Pass<'_>) {
        let Some(pipeline) = self.pipelines().get(pass.program) else { return };
        let mut render = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: pass.target.view(),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: pass.load(), store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        if let Some(half) = pass.half {
            let Size { width, height } = pass.target.size();
            render.set_viewport(0.0, (half * height / 2) as f32, width as f32, (height / 2) as f32, 0.0, 1.0);
        }
        let [left, top, width, height] = pass.bounds.in_pixels(pass.target.size());
        render.set_scissor_rect(left, top, width, height);
        render.set_pipeline(&pipeline);
        render.set_bind_group(
            0,
            &self.bind(pass.uv_from_pixel(), pass.settings, pass.table, &pass.filtered_inputs()),
            &[],
        );
        match pass.marks {
            None => render.draw(0..3, 0..1),
            Some(([], _)) => {}
            Some((quads, vertices)) => {
                let bytes = bytemuck::cast_slice(quads);
                render.set_vertex_buffer(0, self.upload(bytes, bytes.len() as u64, BufferUsages::VERTEX).slice(..));
                render.draw(vertices, 0..quads.len() as u32);
            }
        }
    }
}
