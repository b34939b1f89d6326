//! The shaders, and the switches that specialise them.
//!
//! A software adapter runs both sides of every branch, so what a frame does not use is compiled out.

use eframe::wgpu::{self, BlendComponent, BlendFactor, BlendOperation, BlendState};

use super::backdrop::BackdropSwitches;
use super::join::JoinSwitches;
use super::marks::{Corner, Quad};
use super::silhouette::SilhouetteSwitches;
use super::surface::Meshes;
use super::texture::Format;
use crate::preset::{Stages, Warp};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(strum::EnumIter))]
pub(super) enum Program {
    Marks {
        silhouette: SilhouetteSwitches,
        overlap: Overlap,
    },
    Trails {
        /// None if the past stands still.
        movement: Option<Warp>,
        overlap: Overlap,
    },
    Join(JoinSwitches),
    BloomSelect,
    BloomBlur,
    /// Adds a weighted copy of the input, of any size, to the target.
    Lay,
    /// The same, in place of what is there.
    Copy,
    /// The target, with one value. A software adapter's own way to clear is slower, and takes in the whole sheet.
    Fill,
    /// Multiplies the target by one value.
    Dim,
    Finish(FinishSwitches),
    Shrink,
    /// These two draw on the window, which has this format.
    #[cfg_attr(test, strum(disabled))]
    Picture(wgpu::TextureFormat),
    #[cfg_attr(test, strum(disabled))]
    Mesh(wgpu::TextureFormat),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct FinishSwitches {
    pub join: JoinSwitches,
    pub bloom: bool,
    pub reads_halo: bool,
    pub paper: bool,
    pub ink: bool,
    pub backdrop: BackdropSwitches,
}

/// What happens where marks land on what is already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Overlap {
    #[default]
    Add,
    KeepBrighter,
}

impl Overlap {
    pub fn of_trails(stages: Stages) -> Self {
        if stages.sums_trails { Self::Add } else { Self::KeepBrighter }
    }
}

macro_rules! shader {
    ($($name:literal),+) => {
        concat!(include_str!("shaders/common.wgsl"), $(include_str!(concat!("shaders/", $name, ".wgsl"))),+)
    };
}

impl Program {
    /// Those that a preset's params do not change.
    pub const FIXED: [Self; 6] = [Self::Fill, Self::BloomSelect, Self::BloomBlur, Self::Lay, Self::Copy, Self::Shrink];

    /// The source and its fragment entry point.
    fn shader(self) -> (&'static str, &'static str) {
        match self {
            Self::Marks { silhouette, .. } if silhouette.is_rough_star => (shader!("marks"), "spike_light"),
            Self::Marks { .. } => (shader!("marks"), "mark_light"),
            Self::Trails { .. } => (shader!("trails"), "trails"),
            Self::Join(_) => (shader!("join", "finish"), "join"),
            Self::BloomSelect => (shader!("bloom_select"), "select_bright"),
            Self::BloomBlur => (shader!("bloom_blur"), "blur"),
            Self::Lay | Self::Copy => (shader!("lay"), "lay"),
            Self::Fill | Self::Dim => (shader!("lay"), "fill"),
            Self::Finish(_) => (shader!("join", "finish"), "finish"),
            Self::Picture(_) => (shader!("surface"), "picture"),
            Self::Mesh(_) => (shader!("surface"), "mesh"),
            Self::Shrink => (shader!("shrink"), "shrink"),
        }
    }

    fn constants(self) -> Vec<(&'static str, f64)> {
        match self {
            Self::Marks { silhouette, .. } => silhouette.constants().to_vec(),
            Self::Trails { movement, .. } => {
                vec![("MOVES", movement.is_some().into()), ("WARP", (movement.unwrap_or_default() as u8).into())]
            }
            Self::Join(join) => Self::Finish(FinishSwitches { join, ..Default::default() }).constants(),
            Self::Picture(format) | Self::Mesh(format) => vec![("DECODES", format.is_srgb().into())],
            Self::Finish(FinishSwitches { join, bloom, reads_halo, paper, ink, backdrop }) => {
                let switches = [("BLOOM", bloom), ("READS_HALO", reads_halo), ("PAPER", paper), ("INK", ink)];
                let switches = switches.into_iter().chain(backdrop.constants());
                switches.map(|(name, on)| (name, f64::from(on))).chain(join.constants()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether it reads its first input at other places than it writes.
    pub fn displaces(self) -> bool {
        match self {
            Self::Trails { movement, .. } => movement.is_some(),
            Self::Join(join) | Self::Finish(FinishSwitches { join, .. }) => join.fold.is_some(),
            _ => self == Self::Shrink,
        }
    }

    fn blend(self) -> Option<BlendState> {
        let with = |operation| BlendComponent { src_factor: BlendFactor::One, dst_factor: BlendFactor::One, operation };
        let (add, max) = (with(BlendOperation::Add), with(BlendOperation::Max));
        let multiply = BlendComponent { src_factor: BlendFactor::Zero, dst_factor: BlendFactor::Src, ..add };
        match self {
            Self::Marks { overlap: Overlap::Add, .. } => Some(BlendState { color: add, alpha: BlendComponent::OVER }),
            Self::Marks { overlap: Overlap::KeepBrighter, .. }
            | Self::Trails { overlap: Overlap::KeepBrighter, .. } => Some(BlendState { color: max, alpha: max }),
            Self::Lay | Self::Trails { overlap: Overlap::Add, .. } => Some(BlendState { color: add, alpha: add }),
            Self::Dim => Some(BlendState { color: multiply, alpha: multiply }),
            Self::Mesh(_) => Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            _ => None,
        }
    }

    pub fn compile(self, device: &wgpu::Device, layout: &wgpu::BindGroupLayout) -> wgpu::RenderPipeline {
        let (source, fragment) = self.shader();
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(fragment),
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        let constants = self.constants();
        let options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let (vertex, buffers) = match self {
            Self::Marks { silhouette, .. } if silhouette.is_rough_star => ("spike", &[Some(Quad::LAYOUT)][..]),
            Self::Marks { .. } => ("mark_corner", &[Some(Corner::LAYOUT)][..]),
            Self::Mesh(_) => ("mesh_corner", &[Some(Meshes::LAYOUT)][..]),
            _ => ("whole_target", &[][..]),
        };
        let format = match self {
            Self::Picture(format) | Self::Mesh(format) => format,
            Self::Finish(_) | Self::Shrink => Format::Bytes.into(),
            _ => Format::Light.into(),
        };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(&device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &[Some(layout)],
                ..Default::default()
            })),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some(vertex),
                compilation_options: options.clone(),
                buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: Some(fragment),
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState {
                    format,
                    blend: self.blend(),
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

#[cfg(test)]
mod tests {
    use naga::back::pipeline_constants::process_overrides;
    use naga::back::{hlsl, msl};
    use naga::valid::{Capabilities, ValidationFlags, Validator};
    use strum::IntoEnumIterator;

    use super::*;

    /// The most values that a switch has.
    const VALUES: usize = 5;

    /// A switch becomes a constant, and both sides of its branches are written whatever it is. So each value of each
    /// switch covers the variants, which run to millions.
    #[test]
    fn every_shader_translates_for_direct3d_and_metal() {
        for program in Program::iter().chain([Program::Mesh(Format::Bytes.into())]) {
            let module = naga::front::wgsl::parse_str(program.shader().0).unwrap();
            let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module).unwrap();
            for (entry, turn) in module.entry_points.iter().flat_map(|entry| (0..VALUES).map(move |turn| (entry, turn)))
            {
                let switches = program.constants().into_iter().enumerate();
                let switches =
                    switches.map(|(at, (name, _))| (name.to_owned(), ((at + turn) % VALUES) as f64)).collect();
                let (module, info) =
                    process_overrides(&module, &info, Some((entry.stage, &entry.name)), &switches).unwrap();
                let (mut direct3d, options, stage) = (String::new(), Default::default(), Default::default());
                let written = hlsl::Writer::new(&mut direct3d, &options, &stage).write(&module, &info, None).unwrap();
                assert!(direct3d.contains(written.entry_point_names[0].as_ref().unwrap()), "{}", entry.name);
                let options = msl::Options { lang_version: (2, 0), ..Default::default() };
                let (metal, written) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
                assert!(metal.contains(written.entry_point_names[0].as_ref().unwrap()), "{}", entry.name);
            }
        }
    }
}
