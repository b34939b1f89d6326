//! Images on the GPU, and copies of them in memory.

use eframe::wgpu;

use super::gpu::Pass;
use super::program::Program;
use super::{Gpu, RenderError};
use crate::sim::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    /// Linear and unbounded, with coverage in alpha.
    Light,
    /// Encoded as sRGB by the shader, which is also how egui wants it.
    Bytes,
}

impl From<Format> for wgpu::TextureFormat {
    fn from(format: Format) -> Self {
        match format {
            Format::Light => Self::Rgba16Float,
            Format::Bytes => Self::Rgba8Unorm,
        }
    }
}

/// A cheap handle. Two are equal if they are the same texture.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture(wgpu::TextureView);

/// Opaque sRGB pixels, three bytes each, from the top left.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    pub size: Size,
    pub rgb: Vec<u8>,
}

impl Texture {
    pub(super) fn new(device: &wgpu::Device, size: Size, format: Format) -> Self {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size.width, height: size.height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: format.into(),
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT
                | wgpu::TextureUsages::TEXTURE_BINDING
                | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        Self(texture.create_view(&Default::default()))
    }

    pub fn view(&self) -> &wgpu::TextureView {
        &self.0
    }

    pub fn size(&self) -> Size {
        Size::new(self.0.texture().width(), self.0.texture().height())
    }

    /// Averages a finished picture down into `smaller`. One bilinear sample would miss small marks.
    pub(super) fn shrink_into(&self, gpu: &Gpu, smaller: &Self) {
        let (from, to) = (self.size(), smaller.size());
        let taps = (from.width as f32 / to.width as f32 / 2.0).ceil().clamp(2.0, 8.0);
        let uniforms = [1.0 / to.width as f32, 1.0 / to.height as f32, taps, 0.0];
        gpu.submit(|encoder| gpu.run(encoder, Pass::over(smaller, Program::Shrink, &uniforms, &[self])));
    }

    /// Waits for a finished picture and copies it to memory.
    pub fn read(&self, gpu: &Gpu) -> Result<Image, RenderError> {
        let (texture, size) = (self.0.texture(), self.size());
        let stride = (size.width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.device().create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(stride) * u64::from(size.height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
        gpu.submit(|encoder| {
            encoder.copy_texture_to_buffer(
                texture.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
                texture.size(),
            )
        });
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        gpu.wait()?;
        let mapped = buffer.get_mapped_range(..).map_err(|error| RenderError::Device(error.to_string()))?;
        let mut rgb = vec![0; size.width as usize * size.height as usize * 3];
        for (row, padded) in rgb.chunks_exact_mut(size.width as usize * 3).zip(mapped.chunks_exact(stride as usize)) {
            for (pixel, [r, g, b, _]) in row.as_chunks_mut().0.iter_mut().zip(padded.as_chunks::<4>().0) {
                *pixel = [*r, *g, *b];
            }
        }
        Ok(Image { size, rgb })
    }
}
