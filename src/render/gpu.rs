//! The device, and the one way that every pass is run on it.

use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use eframe::wgpu;
use parking_lot::Mutex;

use super::ADAPTER_ADVICE;
use super::marks::Quad;
use super::program::{INPUTS, Overlap, Program, bind_group_layout};
use super::texture::{Format, Texture};
use crate::jobs;
use crate::sim::Size;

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
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// Fills the inputs that a pass does not use.
    blank: Texture,
    probe: wgpu::Buffer,
    pipelines: Mutex<HashMap<Program, wgpu::RenderPipeline>>,
    /// wgpu's default is to panic, as when memory runs out; we report it instead.
    failure: Arc<Mutex<Option<RenderError>>>,
}

/// One draw into one texture.
pub(super) struct Pass<'a> {
    pub program: Program,
    pub uniforms: &'a [u8],
    pub inputs: &'a [&'a Texture],
    pub target: &'a Texture,
    /// Blend onto what the target holds, instead of starting from zeros.
    pub keep: bool,
    /// `None` covers the whole target.
    pub quads: Option<&'a [Quad]>,
    /// Draws only into the upper half of the target, 0, or the lower, 1.
    pub half: Option<u32>,
}

impl<'a> Pass<'a> {
    pub fn over(
        target: &'a Texture,
        program: Program,
        uniforms: &'a impl bytemuck::Pod,
        inputs: &'a [&'a Texture],
    ) -> Self {
        Self { program, uniforms: bytemuck::bytes_of(uniforms), inputs, target, keep: false, quads: None, half: None }
    }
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
        let linear = wgpu::FilterMode::Linear;
        Self(Arc::new(Shared {
            layout: bind_group_layout(&device),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: linear,
                min_filter: linear,
                ..Default::default()
            }),
            blank: Texture::new(&device, Size::new(1, 1), Format::Light),
            probe: new_buffer(&device, PROBE_BYTES.get(), wgpu::BufferUsages::empty()),
            pipelines: Mutex::default(),
            failure,
            device,
            queue,
            adapter,
        }))
    }

    /// A device may open and yet build no pipeline, as when its shader compiler is missing.
    pub(super) fn test_compiler(&self) -> Result<(), RenderError> {
        let program = Program::Lay(Overlap::Add);
        self.0.pipelines.lock().insert(program, program.compile(&self.0.device, &self.0.layout));
        self.check()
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
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }
    }

    pub fn describe(&self) -> String {
        format!("{} on {}", self.0.adapter.name, self.0.adapter.backend)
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

    pub(super) fn run(&self, encoder: &mut wgpu::CommandEncoder, pass: Pass<'_>) {
        let Shared { device, queue, layout, sampler, blank, pipelines, .. } = &*self.0;
        // `create_buffer_init` would panic on a lost device.
        let buffer = |contents: &[u8], usage| {
            let buffer = new_buffer(device, contents.len() as u64, usage);
            queue.write_buffer(&buffer, 0, contents);
            buffer
        };
        let uniforms = buffer(pass.uniforms, wgpu::BufferUsages::UNIFORM);
        let textures = (0..INPUTS)
            .map(|index| wgpu::BindingResource::TextureView(pass.inputs.get(index).unwrap_or(&blank).view()));
        let resources =
            [uniforms.as_entire_binding(), wgpu::BindingResource::Sampler(sampler)].into_iter().chain(textures);
        let entries: Vec<_> =
            (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        let load = if pass.keep { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT) };
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let mut render = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: pass.target.view(),
                depth_slice: None,
                resolve_target: None,
                ops,
            })],
            ..Default::default()
        });
        if let Some(half) = pass.half {
            let Size { width, height } = pass.target.size();
            render.set_viewport(0.0, (half * height / 2) as f32, width as f32, (height / 2) as f32, 0.0, 1.0);
        }
        let mut pipelines = pipelines.lock();
        render.set_pipeline(pipelines.entry(pass.program).or_insert_with(|| pass.program.compile(device, layout)));
        render.set_bind_group(
            0,
            &device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries }),
            &[],
        );
        match pass.quads {
            None => render.draw(0..3, 0..1),
            Some([]) => {}
            Some(quads) => {
                render.set_vertex_buffer(0, buffer(bytemuck::cast_slice(quads), wgpu::BufferUsages::VERTEX).slice(..));
                render.draw(0..4, 0..quads.len() as u32);
            }
        }
    }
}

pub(super) fn new_buffer(device: &wgpu::Device, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}
