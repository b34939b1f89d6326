//! Copies of a texture: a smaller one, and one in memory.

use eframe::wgpu;

use super::gpu::new_buffer;
use super::pass::Pass;
use super::program::Program;
use super::recording::Recording;
use super::settings::Footprint;
use super::{Gpu, Image, RenderError, Texture};
use crate::preset::Size;

impl Gpu {
    /// Averages `picture` down into `smaller`. One bilinear sample would miss small marks.
    pub(super) fn shrink(&self, picture: &Texture, smaller: &Texture) {
        let (from, to) = (picture.size(), smaller.size());
        let footprint = Footprint {
            size: 1.0 / to.as_vec2(),
            taps: (from.width as f32 / to.width as f32 / 2.0).ceil().clamp(2.0, 8.0),
        };
        let mut recording = Recording::new(self);
        recording.add(Pass::over(smaller, Program::Shrink, &footprint, &[picture]));
        recording.submit();
    }

    /// Waits for a finished picture and copies it to memory.
    pub fn read(&self, picture: &Texture) -> Result<Image, RenderError> {
        Ok(self.start_reading(picture).finish(1)?.remove(0))
    }

    /// The picture may be drawn over as soon as this returns.
    pub(super) fn start_reading(&self, picture: &Texture) -> Readback {
        let (texture, size) = (picture.view().texture(), picture.size());
        let stride = (size.width * texture.format().block_copy_size(None).unwrap_or(0))
            .next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer =
            new_buffer(self.device(), u64::from(stride) * u64::from(size.height), wgpu::BufferUsages::MAP_READ);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
        let submission = self.submit(|encoder| {
            encoder.copy_texture_to_buffer(
                texture.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
                texture.size(),
            );
            encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., drop);
        });
        Readback { gpu: self.clone(), buffer, size, submission }
    }
}

/// A picture on its way to memory.
pub(super) struct Readback {
    gpu: Gpu,
    buffer: wgpu::Buffer,
    size: Size,
    submission: wgpu::SubmissionIndex,
}

impl Readback {
    /// Cut into this many `tiles`, from the top.
    pub fn finish(self, tiles: u32) -> Result<Vec<Image>, RenderError> {
        let (size, mapped) = (Size::new(self.size.width, self.size.height / tiles), self.padded_rows()?);
        Ok(mapped.chunks_exact(mapped.len() / tiles as usize).map(|tile| image_of(tile, size)).collect())
    }

    pub fn padded_rows(&self) -> Result<wgpu::BufferView, RenderError> {
        self.gpu.wait_for(Some(self.submission.clone()))?;
        self.buffer.get_mapped_range(..).map_err(|error| RenderError::Device(error.to_string()))
    }
}

fn image_of(padded_rgba: &[u8], size: Size) -> Image {
    let mut rgb = vec![0; size.width as usize * size.height as usize * 3];
    let padded_rows = padded_rgba.chunks_exact(padded_rgba.len() / size.height as usize);
    for (row, padded) in rgb.chunks_exact_mut(size.width as usize * 3).zip(padded_rows) {
        for (pixel, [r, g, b, _]) in row.as_chunks_mut().0.iter_mut().zip(padded.as_chunks::<4>().0) {
            *pixel = [*r, *g, *b];
        }
    }
    Image { size, rgb }
}
