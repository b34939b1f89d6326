//! Images on the GPU, and copies of them in memory.

use std::ops::Range;

use eframe::wgpu;

use crate::preset::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    /// Linear and unbounded, with coverage in alpha.
    Light,
    /// Encoded as sRGB by the shader.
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

/// A cheap handle to a sheet of pixels, or to one of several tiles that lie one below another on it. Two are equal if
/// they are the same pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    sheet: wgpu::TextureView,
    rows: Range<u32>,
}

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
                | wgpu::TextureUsages::COPY_SRC
                | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        Self::from(&texture)
    }

    pub(super) fn tile(&self, index: u32, count: u32) -> Self {
        let edge = |index| self.top() + index * self.size().height / count;
        Self { sheet: self.sheet.clone(), rows: edge(index)..edge(index + 1) }
    }

    /// Of the whole sheet.
    pub fn view(&self) -> &wgpu::TextureView {
        &self.sheet
    }

    pub fn size(&self) -> Size {
        Size::new(self.sheet.texture().width(), self.rows.end - self.rows.start)
    }

    pub(super) fn top(&self) -> u32 {
        self.rows.start
    }

    /// As shares of the sheet's height: its own height, its top, and the middles of its first and last rows.
    pub(super) fn rows_in_sheet(&self) -> [f32; 4] {
        let (top, bottom) = (self.rows.start as f32, self.rows.end as f32);
        [bottom - top, top, top + 0.5, bottom - 0.5].map(|rows| rows / self.sheet.texture().height() as f32)
    }
}

impl From<&wgpu::Texture> for Texture {
    fn from(texture: &wgpu::Texture) -> Self {
        Self { sheet: texture.create_view(&Default::default()), rows: 0..texture.height() }
    }
}
