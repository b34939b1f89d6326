//! What every program is given: its settings, a table, and up to two textures.

use bytemuck::{Pod, Zeroable};
use eframe::wgpu::{self, BindingResource, FilterMode};
use glam::Vec2;

use super::texture::{Format, Texture};
use crate::preset::Size;

/// The most textures that a pass reads.
pub(super) const INPUTS: usize = 2;
/// Of the settings and the table, as `common.wgsl` declares them.
pub(super) const UNIFORM_BYTES: [usize; 2] = [15 * 16, 256 * 16];

/// What comes before a pass's own rows in the shader's `Settings`.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(super) struct Placement {
    /// Of what is drawn, in the target's pixels.
    corner: Vec2,
    uv_per_pixel: Vec2,
    inputs: [[f32; 4]; INPUTS],
}

impl Placement {
    pub fn new(corner: Vec2, size: Vec2, inputs: &[&Texture]) -> Self {
        let rows = |index: usize| inputs.get(index).map_or_default(|input| input.rows_in_sheet());
        Self { corner, uv_per_pixel: 1.0 / size, inputs: std::array::from_fn(rows) }
    }
}

pub(super) struct Bindings {
    device: wgpu::Device,
    pub layout: wgpu::BindGroupLayout,
    nearest: wgpu::Sampler,
    bilinear: wgpu::Sampler,
    /// Fills what a pass does not use.
    no_input: Texture,
}

impl Bindings {
    pub fn new(device: &wgpu::Device) -> Self {
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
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
            device: device.clone(),
            layout: device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries }),
            nearest: sampler(FilterMode::Nearest),
            bilinear: sampler(FilterMode::Linear),
            no_input: Texture::new(device, Size::new(1, 1), Format::Light),
        }
    }

    /// The settings and the table are both in `buffer`, at offsets that are given with the group.
    pub fn group(&self, buffer: &wgpu::Buffer, inputs: &[(Texture, FilterMode)]) -> wgpu::BindGroup {
        let input = |index: usize| {
            let (texture, filter) = inputs.get(index).map_or((&self.no_input, FilterMode::Nearest), |it| (&it.0, it.1));
            let sampler = if filter == FilterMode::Nearest { &self.nearest } else { &self.bilinear };
            [BindingResource::TextureView(texture.view()), BindingResource::Sampler(sampler)]
        };
        let uniforms = UNIFORM_BYTES.map(|bytes| {
            BindingResource::Buffer(wgpu::BufferBinding {
                buffer,
                offset: 0,
                size: wgpu::BufferSize::new(bytes as u64),
            })
        });
        let resources = (0..).zip(uniforms.into_iter().chain((0..INPUTS).flat_map(input)));
        let entries = &Vec::from_iter(resources.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }));
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &self.layout, entries })
    }
}
