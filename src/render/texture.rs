//! Images on the GPU, and copies of them in memory.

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
                | wgpu::TextureUsages::COPY_SRC
                | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        Self::from(&texture)
    }

    pub fn view(&self) -> &wgpu::TextureView {
        &self.0
    }

    pub fn size(&self) -> Size {
        Size::new(self.0.texture().width(), self.0.texture().height())
    }
}

impl From<&wgpu::Texture> for Texture {
    fn from(texture: &wgpu::Texture) -> Self {
        Self(texture.create_view(&Default::default()))
    }
}
