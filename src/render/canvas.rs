//! The textures of one picture, and the passes between them.

use std::collections::HashMap;

use eframe::wgpu::CommandEncoder;

use super::backdrop::{Backdrop, BackdropSwitches};
use super::batch::{Batch, Route};
use super::bounds::Bounds;
use super::feedback::Feedback;
use super::grid::Geometry;
use super::join::{FoldSwitches, Join, JoinSwitches};
use super::marks::Quad;
use super::pass::Pass;
use super::program::{FinishSwitches, Overlap, Program};
use super::settings::Look;
use super::silhouette::{Silhouette, SilhouetteSwitches, Spike};
use super::texture::Format;
use super::{Gpu, Texture};
use crate::preset::{ColorTable, Param, Pigment, Size, Stages, Values};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Marks(Size),
    /// The marks of a layer that joins over.
    Layer,
    /// The two take turns at holding the past.
    Trails(bool),
    /// The folded marks above the layer's, where one pass cannot read both.
    Stack(Size),
    /// Folded, and with the layer.
    Joined(Size),
    Bloom(u32),
    BloomScratch(u32),
    /// The light with its halo, where one pass cannot read both.
    Haloed,
    Output,
}

pub(super) struct Canvas {
    pub gpu: Gpu,
    pub geometry: Geometry,
    /// Made when first needed, since most presets use only some of the stages.
    textures: HashMap<Role, Texture>,
    current_trails: bool,
    /// Of the marks that go under the trails, and of each texture of trails.
    marked: Bounds,
    trailed: [Bounds; 2],
}

impl Geometry {
    pub fn marks_size(&self, stages: Stages, route: Route) -> Size {
        if stages.use_grid() && route == Route::Under { self.grid } else { self.output }
    }

    /// In the units of [`Gpu::frame_budget`], like the next.
    pub fn trails_cost(&self, stages: Stages) -> f32 {
        self.grid.pixels() * f32::from(u8::from(stages.trails) + u8::from(stages.feedback))
    }

    pub fn finish_cost(&self, stages: Stages) -> f32 {
        let extras = [stages.ink, stages.band, stages.paper, stages.kaleidoscope, stages.over.is_some()];
        self.output.pixels() * f32::from(2 + 2 * u8::from(stages.bloom) + extras.map(u8::from).iter().sum::<u8>())
    }
}

impl Canvas {
    pub fn new(gpu: &Gpu, geometry: Geometry) -> Self {
        Self {
            gpu: gpu.clone(),
            geometry,
            textures: HashMap::new(),
            current_trails: false,
            marked: Bounds::NONE,
            trailed: [Bounds::NONE; 2],
        }
    }

    /// An empty one of the same sizes.
    pub fn like(&self) -> Self {
        Self::new(&self.gpu, self.geometry)
    }

    /// Another with the same past in its trails.
    pub fn branch(&self) -> Self {
        let mut other = self.like();
        if let Some(past) = self.textures.get(&Role::Trails(self.current_trails)) {
            other.trailed[usize::from(other.current_trails)] = self.trailed[usize::from(self.current_trails)];
            let copy = other.texture(Role::Trails(other.current_trails));
            self.gpu.submit(|encoder| {
                self.gpu.run(encoder, Pass::over(&copy, Program::Lay(Overlap::Add), &1_f32, &[past]))
            });
        }
        other
    }

    pub fn texture(&mut self, role: Role) -> Texture {
        let (size, format) = match role {
            Role::Marks(size) | Role::Joined(size) => (size, Format::Light),
            Role::Stack(size) => (Size::new(size.width, 2 * size.height), Format::Light),
            Role::Trails(_) => (self.geometry.grid, Format::Light),
            Role::Bloom(level) | Role::BloomScratch(level) => (self.geometry.bloom_size(level), Format::Light),
            Role::Layer | Role::Haloed => (self.geometry.output, Format::Light),
            Role::Output => (self.geometry.output, Format::Bytes),
        };
        self.textures.entry(role).or_insert_with(|| Texture::new(self.gpu.device(), size, format)).clone()
    }

    pub fn output(&mut self) -> Texture {
        self.texture(Role::Output)
    }

    /// With no `overlap`, starts a new frame of marks. `quads` are some of the batch's.
    pub fn draw_marks(&mut self, stages: Stages, batch: &Batch, quads: &[Quad], overlap: Option<Overlap>) {
        if quads.is_empty() && overlap.is_some() {
            return;
        }
        let target = match batch.route() {
            Route::Under => self.texture(Role::Marks(self.geometry.marks_size(stages, Route::Under))),
            Route::Over => self.texture(Role::Layer),
        };
        if batch.route() == Route::Under {
            let earlier = if overlap.is_some() { self.marked } else { Bounds::NONE };
            self.marked = quads.iter().map(Quad::bounds).fold(earlier, Bounds::union);
        }
        let (switches, silhouette) = (SilhouetteSwitches::of(&batch.values), Silhouette::new(&batch.values));
        let spikes = if switches.is_rough_star { silhouette.spikes(&batch.values) } else { Vec::new() };
        let vertices =
            if spikes.is_empty() { Quad::vertices(&batch.quads, target.size()) } else { Spike::vertices(&spikes) };
        let program = Program::Marks { silhouette: switches, overlap: overlap.unwrap_or(Overlap::Add) };
        let pass = Pass {
            keep: overlap.is_some(),
            marks: Some((quads, vertices)),
            table: bytemuck::cast_slice(&spikes),
            ..Pass::over(&target, program, &silhouette, &[])
        };
        self.gpu.submit(|encoder| self.gpu.run(encoder, pass));
    }

    /// A new frame of marks, of which this many of each batch are drawn.
    pub fn start_marks(&mut self, stages: Stages, batches: &[Batch], counts: impl IntoIterator<Item = usize>) {
        for (index, (batch, count)) in batches.iter().zip(counts).enumerate() {
            let is_second = batches[..index].iter().any(|earlier| earlier.route() == batch.route());
            self.draw_marks(
                stages,
                batch,
                &batch.quads[..count.min(batch.quads.len())],
                is_second.then_some(Overlap::Add),
            );
        }
    }

    /// Makes the marks part of the past, of which `fade` is kept, after it has moved for this many frames.
    pub fn add_to_trails(&mut self, values: &Values, fade: f32, frames: u32) {
        self.combine_with_trails(values, fade, frames as f32, 1.0);
        self.current_trails ^= true;
    }

    /// The marks over the past, which is left as it is. Where they are summed, the marks count by `gain`.
    fn combine_with_trails(&mut self, values: &Values, fade: f32, frames: f32, gain: f32) -> Texture {
        let [marks, past, target] =
            [Role::Marks(self.geometry.grid), Role::Trails(self.current_trails), Role::Trails(!self.current_trails)]
                .map(|role| self.texture(role));
        let (mut feedback, movement) = Feedback::over(frames, values, self.geometry.display.size.aspect());
        let (sums, reads_marks) = (values.stages().sums_trails, self.gpu.reads_two_textures());
        (feedback.fade, feedback.gain) = (fade, if sums { gain } else { 1.0 });
        let [kept, stale] = [self.current_trails, !self.current_trails].map(usize::from);
        let lit = match movement {
            _ if fade == 0.0 => self.marked,
            None => self.marked.union(self.trailed[kept]),
            Some(_) => Bounds::WHOLE,
        };
        let bounds = lit.union(std::mem::replace(&mut self.trailed[stale], lit));
        let program = Program::Trails { movement, sums, reads_marks };
        self.gpu.submit(|encoder| {
            let inputs = [&past, if reads_marks { &marks } else { &past }];
            self.gpu.run(encoder, Pass { bounds, ..Pass::over(&target, program, &feedback, &inputs) });
            if !reads_marks {
                let lay = Program::Lay(Overlap::of_trails(values.stages()));
                self.gpu
                    .run(encoder, Pass { keep: true, bounds, ..Pass::over(&target, lay, &feedback.gain, &[&marks]) });
            }
        });
        target
    }

    /// From the kaleidoscope to ink. With trails on, the marks must already be in them, unless they were drawn
    /// `between` frames.
    pub fn finish(&mut self, values: &Values, palettes: &[ColorTable; 2], between: f32) {
        let stages = values.stages();
        let mut light = if !stages.trails {
            self.texture(Role::Marks(self.geometry.marks_size(stages, Route::Under)))
        } else if between > 0.0 {
            self.combine_with_trails(values, values[Param::Trails].powf(between), between, between)
        } else {
            self.texture(Role::Trails(self.current_trails))
        };
        let (gpu, output, aspect) = (self.gpu.clone(), self.output(), self.geometry.display.size.aspect());
        let (backdrop, palette) = Backdrop::new(values, palettes, aspect);
        let look = Look {
            paper: Pigment::Paper.linear(values),
            ink: Pigment::Ink.linear(values),
            exposure: values[Param::Exposure],
            occlude: values.occlusion(),
            ink_amount: values[Param::InkAmount],
            ink_gamma: values[Param::InkGamma],
            join: Join::new(values, aspect),
            backdrop,
        };
        let mut join = JoinSwitches { fold: FoldSwitches::of(values), over: stages.over, ..JoinSwitches::default() };
        gpu.submit(|encoder| {
            // The last pass joins as it reads, unless the bloom needs the result first.
            if stages.bloom && join != JoinSwitches::default() || join.over.is_some() && !gpu.reads_two_textures() {
                light = self.join(encoder, &light, std::mem::take(&mut join), stages.bloom, &look);
            }
            let mut halo = stages.bloom.then(|| self.bloom(encoder, &light, values));
            if let Some(halo) = halo.take_if(|_| !gpu.reads_two_textures()) {
                let haloed = self.texture(Role::Haloed);
                for (part, keep) in [(&light, false), (&halo, true)] {
                    gpu.run(encoder, Pass { keep, ..Pass::over(&haloed, Program::Lay(Overlap::Add), &1_f32, &[part]) });
                }
                light = haloed;
            }
            let switches = FinishSwitches {
                join,
                bloom: stages.bloom,
                reads_halo: halo.is_some(),
                paper: stages.paper,
                ink: stages.ink,
                backdrop: BackdropSwitches::of(values),
            };
            let second = halo.or(join.over.map(|_| self.texture(Role::Layer)));
            let (inputs, table) = ([&light, second.as_ref().unwrap_or(&light)], bytemuck::cast_slice(&palette));
            gpu.run(encoder, Pass { table, ..Pass::over(&output, Program::Finish(switches), &look, &inputs) });
        });
    }

    fn join(
        &mut self,
        encoder: &mut CommandEncoder,
        light: &Texture,
        join: JoinSwitches,
        bloom: bool,
        look: &Look,
    ) -> Texture {
        let size = if bloom { self.geometry.grid } else { self.geometry.output };
        let (joined, layer) = (self.texture(Role::Joined(size)), join.over.map(|_| self.texture(Role::Layer)));
        match layer {
            Some(layer) if !self.gpu.reads_two_textures() => {
                let (stack, fold) =
                    (self.texture(Role::Stack(size)), Program::Join(JoinSwitches { over: None, ..join }));
                let lay = Program::Lay(Overlap::Add);
                self.gpu.run(encoder, Pass { half: Some(0), ..Pass::over(&stack, fold, look, &[light]) });
                self.gpu.run(encoder, Pass { half: Some(1), keep: true, ..Pass::over(&stack, lay, &1_f32, &[&layer]) });
                let blend = JoinSwitches { fold: None, is_stacked: true, ..join };
                self.gpu.run(encoder, Pass::over(&joined, Program::Join(blend), look, &[&stack]));
            }
            _ => self.gpu.run(
                encoder,
                Pass::over(&joined, Program::Join(join), look, &[light, layer.as_ref().unwrap_or(light)]),
            ),
        }
        joined
    }
}
