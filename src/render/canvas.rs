//! The textures of one picture, and the passes between them.
//!
//! Small pictures are quicker several at a time. Each then has a lane of its own, until they are all submitted.

use std::collections::HashMap;

use super::backdrop::{Backdrop, BackdropSwitches};
use super::batch::{Batch, Route};
use super::bounds::Bounds;
use super::feedback::Feedback;
use super::grid::Geometry;
use super::join::{FoldSwitches, Join, JoinSwitches};
use super::marks::Quad;
use super::pass::{Pass, Triangles};
use super::program::{FinishSwitches, Overlap, Program};
use super::recording::Recording;
use super::settings::Look;
use super::silhouette::{Silhouette, SilhouetteSwitches, Spike};
use super::texture::Format;
use super::{Gpu, RenderError, Texture};
use crate::preset::{ColorTable, Param, Pigment, Size, Stages, Values};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    /// The two take turns: while one holds the trails, the next marks go on the other.
    Marks(Size, bool),
    /// The marks of a layer that joins over.
    Layer,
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
    pub recording: Recording,
    lanes: u32,
    lane: u32,
    /// Made when first needed, since most presets use only some of the stages.
    textures: HashMap<Slot, Texture>,
    /// Of the marks and the trails. The rest of each is black.
    lit: HashMap<Slot, Bounds>,
    trails: Slot,
}

/// With the lane that it belongs to, which is the first for a shared sheet.
type Slot = (Role, u32);

pub(super) struct SavedLight {
    rows: Vec<u8>,
    lit: Bounds,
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
        Self::with_lanes(gpu, geometry, 1)
    }

    pub fn with_lanes(gpu: &Gpu, geometry: Geometry, lanes: u32) -> Self {
        Self {
            gpu: gpu.clone(),
            geometry,
            recording: Recording::new(gpu),
            lanes,
            lane: 0,
            textures: HashMap::new(),
            lit: HashMap::new(),
            trails: (Role::Marks(geometry.grid, true), 0),
        }
    }

    pub fn lanes(&self) -> u32 {
        self.lanes
    }

    /// An empty one of the same sizes.
    pub fn like(&self) -> Self {
        Self::with_lanes(&self.gpu, self.geometry, self.lanes)
    }

    /// Waits for the trails, and copies them to memory.
    pub fn save_trails(&mut self) -> Result<SavedLight, RenderError> {
        self.recording.submit();
        let trails = self.texture_in(self.trails);
        Ok(SavedLight { rows: self.gpu.start_reading(&trails).padded_rows()?.to_vec(), lit: self.lit(self.trails) })
    }

    /// Before anything is drawn.
    pub fn load_trails(&mut self, saved: &SavedLight) {
        let trails = self.texture_in(self.trails);
        self.gpu.write(&trails, &saved.rows);
        self.lit.insert(self.trails, saved.lit);
    }

    /// The present lane's. Where passes can be taken in step, it is a tile of a sheet that all the lanes share.
    pub fn texture(&mut self, role: Role) -> Texture {
        match role {
            Role::Marks(..) | Role::Layer | Role::Stack(_) => self.texture_in((role, self.lane)),
            _ => self.sheet((role, 0), self.lanes).tile(self.lane, self.lanes),
        }
    }

    fn texture_in(&mut self, slot: Slot) -> Texture {
        self.sheet(slot, 1)
    }

    fn sheet(&mut self, slot: Slot, tiles: u32) -> Texture {
        let (size, format) = match slot.0 {
            Role::Marks(size, _) | Role::Joined(size) => (size, Format::Light),
            Role::Stack(size) => (Size::new(size.width, 2 * size.height), Format::Light),
            Role::Bloom(level) | Role::BloomScratch(level) => (self.geometry.bloom_size(level), Format::Light),
            Role::Layer | Role::Haloed => (self.geometry.output, Format::Light),
            Role::Output => (self.geometry.output, Format::Bytes),
        };
        let new = || Texture::new(self.gpu.device(), Size::new(size.width, tiles * size.height), format);
        self.textures.entry(slot).or_insert_with(new).clone()
    }

    fn lit(&self, slot: Slot) -> Bounds {
        self.lit.get(&slot).copied().unwrap_or(Bounds::NONE)
    }

    /// The lanes' pictures, one below another. The next picture goes in the first lane.
    pub fn output(&mut self) -> Texture {
        self.recording.submit();
        self.lane = 0;
        self.sheet((Role::Output, 0), self.lanes)
    }

    fn marks(&self, stages: Stages, route: Route) -> Slot {
        let slot = |turn| (Role::Marks(self.geometry.marks_size(stages, route), turn), self.lane);
        match route {
            Route::Under => slot(self.trails == slot(false)),
            Route::Over => (Role::Layer, self.lane),
        }
    }

    /// With no `overlap`, starts a new frame of marks. `quads` are some of the batch's.
    pub fn draw_marks(&mut self, stages: Stages, batch: &Batch, quads: &[Quad], overlap: Option<Overlap>) {
        let slot = self.marks(stages, batch.route());
        let target = self.texture_in(slot);
        if overlap.is_none()
            && let Some(bounds) = self.lit.remove(&slot)
        {
            self.recording.add(Pass { bounds, ..Pass::over(&target, Program::Fill, &0_f32, &[]) });
        }
        let bounds = quads.iter().map(Quad::bounds).fold(self.lit(slot), Bounds::union);
        self.lit.insert(slot, bounds);
        let (switches, silhouette) = (SilhouetteSwitches::of(&batch.values), Silhouette::new(&batch.values));
        let program = Program::Marks { silhouette: switches, overlap: overlap.unwrap_or(Overlap::Add) };
        let pass = Pass { bounds, ..Pass::over(&target, program, &silhouette, &[]) };
        if switches.is_rough_star {
            let spikes = silhouette.spikes(&batch.values);
            let (vertices, instances) = (Spike::VERTICES * spikes.len() as u32, quads.len() as u32);
            let triangles = Triangles { data: bytemuck::cast_slice(quads), vertices, instances };
            self.recording.add(Pass { triangles, table: bytemuck::cast_slice(&spikes), ..pass });
        } else {
            let (triangle, width) = (Silhouette::triangle(&batch.values), Silhouette::width(&batch.values));
            let outline = if Quad::are_small(&batch.quads, target.size()) { &triangle[..] } else { &Quad::SQUARE };
            let mut corners = Vec::with_capacity(quads.len() * outline.len());
            quads.iter().for_each(|quad| corners.extend(outline.iter().map(|local| quad.corner(*local, width))));
            let triangles =
                Triangles { data: bytemuck::cast_slice(&corners), vertices: corners.len() as u32, instances: 1 };
            self.recording.add(Pass { triangles, ..pass });
        }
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
        self.trails = self.lay_past_on_marks(values, fade, frames as f32);
    }

    /// The past itself is left as it is.
    fn lay_past_on_marks(&mut self, values: &Values, fade: f32, frames: f32) -> Slot {
        let slot = self.marks(values.stages(), Route::Under);
        let past = self.trails;
        let (mut feedback, movement) = Feedback::over(frames, values, self.geometry.display.size.aspect());
        feedback.fade = fade;
        // Even where the past is black, it takes the place of negative light.
        let bounds = match movement {
            _ if fade == 0.0 => self.lit(slot),
            None => self.lit(slot).union(self.lit(past)),
            Some(_) => Bounds::WHOLE,
        };
        self.lit.insert(slot, bounds);
        let program = Program::Trails { movement, overlap: Overlap::of_trails(values.stages()) };
        let [marks, past] = [slot, past].map(|slot| self.texture_in(slot));
        self.recording.add(Pass { bounds, ..Pass::over(&marks, program, &feedback, &[&past]) });
        slot
    }

    /// What the stages after the trails start from.
    fn light(&mut self, values: &Values, between: f32) -> Texture {
        let (stages, marks) = (values.stages(), self.marks(values.stages(), Route::Under));
        if stages.trails && between > 0.0 {
            if stages.sums_trails {
                let marks = self.texture_in(marks);
                self.recording.add(Pass::over(&marks, Program::Dim, &between, &[]));
            }
            self.lay_past_on_marks(values, values[Param::Trails].powf(between), between);
        }
        self.texture_in(if stages.trails && between == 0.0 { self.trails } else { marks })
    }

    /// From the kaleidoscope to ink, which fills a lane. With trails on, the marks must already be in them, unless they
    /// were drawn `between` frames.
    pub fn finish(&mut self, values: &Values, palettes: &[ColorTable; 2], between: f32) {
        let stages = values.stages();
        let (mut light, aspect) = (self.light(values, between), self.geometry.display.size.aspect());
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
        // The last pass joins as it reads, unless the bloom needs the result first.
        if stages.bloom && join != JoinSwitches::default() || join.over.is_some() && !self.gpu.reads_two_textures() {
            light = self.join(&light, std::mem::take(&mut join), stages.bloom, &look);
        }
        let mut halo = stages.bloom.then(|| self.bloom(&light, values));
        if let Some(halo) = halo.take_if(|_| !self.gpu.reads_two_textures()) {
            let haloed = self.texture(Role::Haloed);
            self.recording.put_off(Pass::over(&haloed, Program::Copy, &1_f32, &[&light]));
            self.recording.put_off(Pass::over(&haloed, Program::Lay, &1_f32, &[&halo]));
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
        let (second, output) = (halo.or(join.over.map(|_| self.texture(Role::Layer))), self.texture(Role::Output));
        let (inputs, table) = ([&light, second.as_ref().unwrap_or(&light)], bytemuck::cast_slice(&palette));
        self.recording.put_off(Pass { table, ..Pass::over(&output, Program::Finish(switches), &look, &inputs) });
        self.recording.end_picture();
        self.lane = (self.lane + 1) % self.lanes;
        if self.lane == 0 {
            self.recording.submit();
        }
    }

    fn join(&mut self, light: &Texture, join: JoinSwitches, bloom: bool, look: &Look) -> Texture {
        let size = if bloom { self.geometry.grid } else { self.geometry.output };
        let (joined, layer) = (self.texture(Role::Joined(size)), join.over.map(|_| self.texture(Role::Layer)));
        match layer {
            Some(layer) if !self.gpu.reads_two_textures() => {
                let stack = self.texture(Role::Stack(size));
                let fold = Program::Join(JoinSwitches { over: None, ..join });
                self.recording.put_off(Pass::over(&stack.tile(0, 2), fold, look, &[light]));
                self.recording.put_off(Pass::over(&stack.tile(1, 2), Program::Copy, &1_f32, &[&layer]));
                let blend = JoinSwitches { fold: None, is_stacked: true, ..join };
                self.recording.put_off(Pass::over(&joined, Program::Join(blend), look, &[&stack]));
            }
            _ => {
                let inputs = [light, layer.as_ref().unwrap_or(light)];
                self.recording.put_off(Pass::over(&joined, Program::Join(join), look, &inputs));
            }
        }
        joined
    }
}
