//! The device, and what may go wrong with it.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use eframe::wgpu;
use parking_lot::Mutex;

use super::ADAPTER_ADVICE;
use super::bindings::Bindings;
use super::pipelines::Pipelines;
use super::program::Program;
use super::texture::{Format, Image, Texture};
use crate::jobs;
use crate::preset::Size;

const PROBE_BYTES: wgpu::BufferSize = wgpu::BufferSize::new(wgpu::COPY_BUFFER_ALIGNMENT).unwrap();

#[derive(Clone, Debug, thiserror::Error)]
pub enum RenderError {
    #[error("No graphics adapter was found. {ADAPTER_ADVICE}{0}")]
    NoAdapter(String),
    #[error("This graphics adapter draws at most {limit} pixels a side, so it cannot draw {size}.")]
    TooLarge { size: Size, limit: u32 },
    #[error("The graphics adapter failed: {0}")]
    Device(String),
    #[error("The graphics device was lost, as happens when its driver restarts. {0}")]
    Lost(String),
}

/// A cheap handle; clones share the device and its compiled pipelines.
#[derive(Clone)]
pub struct Gpu(Arc<Shared>);

struct Shared {
    device: wgpu::Device,
    queue: wgpu::Queue,
    adapter: wgpu::AdapterInfo,
    bindings: Bindings,
    pipelines: Pipelines,
    probe: wgpu::Buffer,
    /// wgpu's default is to panic, as when memory runs out; we report it instead.
    failure: Arc<Mutex<Option<RenderError>>>,
}

impl Gpu {
    /// Shares a device that a window already has.
    pub fn new(device: wgpu::Device, queue: wgpu::Queue, adapter: wgpu::AdapterInfo) -> Self {
        let failure = Arc::new(Mutex::new(None));
        let report = Arc::clone(&failure);
        device.on_uncaptured_error(Arc::new(move |error| {
            report.lock().get_or_insert(RenderError::Device(error.to_string()));
        }));
        let report = Arc::clone(&failure);
        device.set_device_lost_callback(move |_, message| {
            *report.lock() = Some(RenderError::Lost(message));
        });
        let bindings = Bindings::new(&device);
        Self(Arc::new(Shared {
            pipelines: Pipelines::new(&device, &bindings.layout),
            bindings,
            probe: new_buffer(&device, PROBE_BYTES.get(), wgpu::BufferUsages::empty()),
            failure,
            device,
            queue,
            adapter,
        }))
    }

    /// A device may open and yet build no pipeline, as when its shader compiler is missing.
    pub(super) fn test_compiler(&self) -> Result<(), RenderError> {
        self.0.pipelines.wait_for(Program::Lay);
        self.check()
    }

    /// For the window's thread, since a compiler can take a second. If `draw` needs a pipeline that is not ready, that
    /// is compiled on another thread, and this gives `None`: its passes from there on were left out.
    pub fn without_waiting<T>(&self, draw: impl FnOnce() -> T) -> Option<T> {
        // GL does one thing at a time, whichever thread asks.
        if self.0.adapter.backend == wgpu::Backend::Gl { Some(draw()) } else { self.0.pipelines.without_waiting(draw) }
    }

    /// Starts to compile what would otherwise be missed late in an exact picture.
    pub fn warm_up(&self) {
        self.without_waiting(|| Program::FIXED.map(|program| self.0.pipelines.get(program)));
    }

    pub fn instance_descriptor() -> wgpu::InstanceDescriptor {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        // We make no indirect draws, and the shader that would check them does not compile on NVIDIA's GL.
        descriptor.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
        descriptor
    }

    /// On NVIDIA's GL, wgpu binds every texture of a pass to the first unit. All GL takes the slower way
    /// round, so that the tests on Mesa cover it.
    pub(super) fn reads_two_textures(&self) -> bool {
        self.0.adapter.backend != wgpu::Backend::Gl
    }

    /// The least that any backend offers, but with the adapter's largest textures.
    pub fn device_descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()),
            // A larger texture has memory of its own, which goes back to the system with it.
            memory_hints: wgpu::MemoryHints::Manual { suballocated_device_memory_block_size: 4 << 20..4 << 20 },
            ..Default::default()
        }
    }

    pub fn describe(&self) -> String {
        format!("{} on {}", self.0.adapter.name, self.0.adapter.backend)
    }

    pub fn is_software(&self) -> bool {
        self.0.adapter.device_type == wgpu::DeviceType::Cpu
    }

    /// The work that fits in one frame of the window, counted in simple passes over a pixel.
    pub fn frame_budget(&self) -> f32 {
        match self.0.adapter.device_type {
            wgpu::DeviceType::Cpu => 2.4e6,
            wgpu::DeviceType::DiscreteGpu => 200e6,
            _ => 40e6,
        }
    }

    pub fn check_size(&self, size: Size) -> Result<(), RenderError> {
        let limit = self.0.device.limits().max_texture_dimension_2d;
        if size.width.max(size.height) > limit { Err(RenderError::TooLarge { size, limit }) } else { Ok(()) }
    }

    /// The first failure, after which no picture can be trusted.
    pub fn check(&self) -> Result<(), RenderError> {
        self.0.failure.lock().clone().map_or(Ok(()), Err)
    }

    /// Takes a failure that drawing may get over, as when memory ran out. A lost device stays lost.
    pub fn take_passing_failure(&self) -> Option<RenderError> {
        self.0.failure.lock().take_if(|failure| !matches!(failure, RenderError::Lost(_)))
    }

    pub fn is_lost(&self) -> bool {
        matches!(*self.0.failure.lock(), Some(RenderError::Lost(_)))
    }

    /// Finds out now, as wgpu may report a loss only some time after uploads have begun to fail.
    pub fn test_for_loss(&self) {
        let Shared { queue, probe, .. } = &*self.0;
        if queue.write_buffer_with(probe, 0, PROBE_BYTES).is_none() && !self.is_lost() {
            *self.0.failure.lock() = Some(RenderError::Lost(String::new()));
        }
    }

    /// A device may have been lost long ago, while it was idle.
    pub(super) fn is_sound(&self) -> bool {
        self.test_for_loss();
        self.check().is_ok()
    }

    /// Blocks until all submitted work is done.
    pub fn wait(&self) -> Result<(), RenderError> {
        self.wait_for(None)
    }

    pub(super) fn wait_for(&self, submission_index: Option<wgpu::SubmissionIndex>) -> Result<(), RenderError> {
        let until = wgpu::PollType::Wait { submission_index, timeout: None };
        // wgpu panics if this is where it finds that the device is lost.
        let polled = panic::catch_unwind(AssertUnwindSafe(|| self.0.device.poll(until)))
            .map_err(|panic| self.0.failure.lock().insert(RenderError::Lost(jobs::message_of(&*panic))).clone())?;
        self.test_for_loss();
        self.check().and(polled.map(drop).map_err(|error| RenderError::Device(error.to_string())))
    }

    pub fn device(&self) -> &wgpu::Device {
        &self.0.device
    }

    /// Submits whatever `record` records.
    pub(super) fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) -> wgpu::SubmissionIndex {
        let mut encoder = self.0.device.create_command_encoder(&Default::default());
        record(&mut encoder);
        self.0.queue.submit([encoder.finish()])
    }

    /// A picture from memory.
    pub fn texture_of(&self, image: &Image) -> Texture {
        let texture = Texture::new(&self.0.device, image.size, Format::Bytes);
        let rgba = Vec::from_iter(image.rgb.as_chunks().0.iter().flat_map(|&[r, g, b]| [r, g, b, u8::MAX]));
        self.write(&texture, &rgba);
        texture
    }

    /// The `rows` may be padded.
    pub(super) fn write(&self, sheet: &Texture, rows: &[u8]) {
        let target = sheet.view().texture();
        let bytes_per_row = Some(rows.len() as u32 / target.height());
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        self.0.queue.write_texture(target.as_image_copy(), rows, layout, target.size());
    }

    pub(super) fn bindings(&self) -> &Bindings {
        &self.0.bindings
    }

    pub(super) fn pipelines(&self) -> &Pipelines {
        &self.0.pipelines
    }

    /// `create_buffer_init` would panic on a lost device.
    pub(super) fn upload(&self, contents: &[u8], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let buffer = new_buffer(&self.0.device, contents.len() as u64, usage);
        self.0.queue.write_buffer(&buffer, 0, contents);
        buffer
    }
}

pub(super) fn new_buffer(device: &wgpu::Device, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}
