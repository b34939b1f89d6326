//! The textures of one picture, and the passes between them.

use std::collections::HashMap;

use eframe::wgpu::CommandEncoder;

use super::backdrop::{Backdrop, BackdropSwitches};
use super::gpu::Pass;
use super::grid::Geometry;
use super::marks::{Quad, SilhouetteSwitches, SilhouetteUniforms};
use super::program::{Overlap, Program};
use super::texture::Format;
use super::uniforms::{Blur, Look, Selection, Weight};
use super::{Gpu, Texture};
use crate::preset::{ColorTable, Param, Pigment, Stages, Values};
use crate::sim::{Simulation, Size};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Marks(Size),
    /// The two take turns at holding the past.
    Trails(bool),
    Bloom(u32),
    BloomScratch(u32),
    /// The light with its halo, where one pass cannot read both.
    Haloed,
    Output,
}

pub(super) struct Canvas {
    gpu: Gpu,
    pub geometry: Geometry,
    /// Made when first needed, since most presets use only some of the stages.
    textures: HashMap<Role, Texture>,
    current_trails: bool,
}

impl Geometry {
    pub fn marks_size(&self, stages: Stages) -> Size {
        if stages.use_grid() { self.grid } else { self.output }
    }

    /// In the units of [`Gpu::frame_budget`], like the next.
    pub fn trails_cost(&self) -> f32 {
        self.grid.pixels()
    }

    pub fn finish_cost(&self, stages: Stages) -> f32 {
        let extra_passes = 2 * u8::from(stages.bloom) + u8::from(stages.ink) + u8::from(stages.band);
        self.output.pixels() * f32::from(2 + extra_passes)
    }
}

impl Canvas {
    pub fn new(gpu: &Gpu, geometry: Geometry) -> Self {
        Self { gpu: gpu.clone(), geometry, textures: HashMap::new(), current_trails: false }
    }

    fn texture(&mut self, role: Role) -> Texture {
        let (size, format) = match role {
            Role::Marks(size) => (size, Format::Light),
            Role::Trails(_) => (self.geometry.grid, Format::Light),
            Role::Bloom(level) | Role::BloomScratch(level) => (self.geometry.bloom_size(level), Format::Light),
            Role::Haloed => (self.geometry.output, Format::Light),
            Role::Output => (self.geometry.output, Format::Bytes),
        };
        self.textures.entry(role).or_insert_with(|| Texture::new(self.gpu.device(), size, format)).clone()
    }

    pub fn output(&mut self) -> Texture {
        self.texture(Role::Output)
    }

    /// The quads of a frame, or of a moment `between` it and the next.
    pub fn quads(simulation: &mut Simulation, frame: u32, between: f32, fade: f32) -> Vec<Quad> {
        let display = simulation.scene().display.size;
        let snapshot = simulation.at(frame);
        Quad::all(snapshot.marks(between), &snapshot.values, display, fade).collect()
    }

    /// With no `overlap`, starts a new frame of marks.
    pub fn draw_marks(&mut self, values: &Values, quads: &[Quad], overlap: Option<Overlap>) {
        let target = self.texture(Role::Marks(self.geometry.marks_size(values.stages())));
        let program =
            Program::Marks { silhouette: SilhouetteSwitches::of(values), overlap: overlap.unwrap_or(Overlap::Add) };
        let uniforms = SilhouetteUniforms::new(values);
        let pass = Pass { keep: overlap.is_some(), quads: Some(quads), ..Pass::over(&target, program, &uniforms, &[]) };
        self.gpu.submit(|encoder| self.gpu.run(encoder, pass));
    }

    /// Makes the marks part of the past, of which `fade` is kept.
    pub fn add_to_trails(&mut self, fade: f32) {
        self.combine_with_trails(fade);
        self.current_trails ^= true;
    }

    /// The marks over the faded past, which is left as it is.
    fn combine_with_trails(&mut self, fade: f32) -> Texture {
        let [marks, past, target] =
            [Role::Marks(self.geometry.grid), Role::Trails(self.current_trails), Role::Trails(!self.current_trails)]
                .map(|role| self.texture(role));
        self.gpu.submit(|encoder| match self.gpu.reads_two_textures() {
            true => self.gpu.run(encoder, Pass::over(&target, Program::Trails, &Weight::of(fade), &[&marks, &past])),
            false => self.lay_in_turn(encoder, &target, [(&past, fade), (&marks, 1.0)], Overlap::KeepBrighter),
        });
        target
    }

    /// Combines two weighted textures, one pass each.
    fn lay_in_turn(
        &self,
        encoder: &mut CommandEncoder,
        target: &Texture,
        layers: [(&Texture, f32); 2],
        overlap: Overlap,
    ) {
        for ((layer, weight), (overlap, keep)) in layers.into_iter().zip([(Overlap::Add, false), (overlap, true)]) {
            self.gpu.run(
                encoder,
                Pass { keep, ..Pass::over(target, Program::Lay(overlap), &Weight::of(weight), &[layer]) },
            );
        }
    }

    /// Bloom, backdrop, tonemap and ink. With trails on, the marks must already be in them, unless
    /// they were drawn `between` frames.
    pub fn finish(&mut self, values: &Values, palettes: &[ColorTable; 2], between: f32) {
        let stages = values.stages();
        let mut light = if !stages.trails {
            self.texture(Role::Marks(self.geometry.marks_size(stages)))
        } else if between > 0.0 {
            self.combine_with_trails(values[Param::Trails].powf(between))
        } else {
            self.texture(Role::Trails(self.current_trails))
        };
        let (gpu, output, display) = (self.gpu.clone(), self.output(), self.geometry.display.size);
        let uniforms = Look {
            paper: Pigment::Paper.linear(values).extend(0.0),
            ink: Pigment::Ink.linear(values).extend(0.0),
            exposure: values[Param::Exposure],
            occlude: values.occlusion(),
            ink_amount: values[Param::InkAmount],
            ink_gamma: values[Param::InkGamma],
            backdrop: Backdrop::new(values, palettes, display.width as f32 / display.height as f32),
        };
        gpu.submit(|encoder| {
            let mut halo = stages.bloom.then(|| self.bloom(encoder, &light, values));
            if let Some(halo) = halo.take_if(|_| !gpu.reads_two_textures()) {
                let haloed = self.texture(Role::Haloed);
                self.lay_in_turn(encoder, &haloed, [(&light, 1.0), (&halo, 1.0)], Overlap::Add);
                light = haloed;
            }
            let program = Program::Finish {
                same_width: light.size().width == output.size().width,
                same_height: light.size().height == output.size().height,
                bloom: halo.is_some(),
                ink: stages.ink,
                backdrop: BackdropSwitches::of(values),
            };
            gpu.run(encoder, Pass::over(&output, program, &uniforms, &[&light, halo.as_ref().unwrap_or(&light)]));
        });
    }

    /// The halo, already scaled by `bloom_amount`.
    fn bloom(&mut self, encoder: &mut CommandEncoder, light: &Texture, values: &Values) -> Texture {
        let levels = self.geometry.first_bloom_level..self.geometry.bloom_levels();
        let falloff = 0.05 + 0.2375 * values[Param::BloomRadius];
        let weight_below = |end: u32| (0..end).map(|level| falloff.powi(level as i32)).sum::<f32>();
        // The first level stands in for any finer ones that a draft leaves out.
        let first_weight = weight_below(levels.start + 1);
        let gain = values[Param::BloomAmount] * first_weight / weight_below(levels.end);

        let selection = Selection {
            exposure: values[Param::Exposure],
            threshold: values[Param::BloomThreshold],
            gain,
            padding: 0.0,
        };

        let first = self.texture(Role::Bloom(levels.start));
        self.gpu.run(encoder, Pass::over(&first, Program::BloomSelect, &selection, &[light]));
        let mut pyramid: Vec<Texture> = Vec::new();
        for level in levels.clone() {
            let (scratch, blurred) = (self.texture(Role::BloomScratch(level)), self.texture(Role::Bloom(level)));
            let across = Program::BloomBlur { halves: !pyramid.is_empty() };
            self.gpu.run(encoder, Pass::over(&scratch, across, &Blur::ACROSS, &[pyramid.last().unwrap_or(&first)]));
            self.gpu.run(encoder, Pass::over(&blurred, Program::BloomBlur { halves: false }, &Blur::DOWN, &[&scratch]));
            pyramid.push(blurred);
        }
        for (index, [larger, smaller]) in pyramid.array_windows().enumerate().rev() {
            let weight = if index == 0 { falloff.powi(levels.start as i32 + 1) / first_weight } else { falloff };
            self.gpu.run(
                encoder,
                Pass { keep: true, ..Pass::over(larger, Program::Lay(Overlap::Add), &Weight::of(weight), &[smaller]) },
            );
        }
        first
    }
}
