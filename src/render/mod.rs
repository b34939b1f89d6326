//! Objects to pixels, on wgpu. The viewport, thumbnails and exports all draw through here.

mod adapter;
mod backdrop;
mod background;
mod batch;
mod bindings;
mod bloom;
mod bounds;
mod canvas;
mod copy;
mod draft;
mod exact;
mod feedback;
mod gpu;
mod grid;
mod history;
mod join;
mod marks;
mod pass;
mod pipelines;
mod preview;
mod program;
mod recording;
mod reel;
mod settings;
mod silhouette;
mod surface;
mod texture;

pub use adapter::{ADAPTER_ADVICE, adapter_for};
pub use background::BackgroundRenderer;
pub use exact::{ExactRenderer, Trails};
pub use gpu::{Gpu, RenderError};
pub use preview::{Detail, Effort, Preview, Quality, Refine, silhouette, thumbnail};
pub use reel::{Reel, Stopped, Take};
pub use surface::{Meshes, Surface};
pub use texture::{Image, Texture};

/// A place on the timeline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playhead {
    pub frame: u32,
    /// How far towards the next frame, from 0 up to 1. Slow motion draws marks at these in-between ages.
    pub between: f32,
}

impl From<u32> for Playhead {
    fn from(frame: u32) -> Self {
        Self { frame, between: 0.0 }
    }
}
