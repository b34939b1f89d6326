//! One draw into one texture.

use bytemuck::Pod;
use eframe::wgpu::FilterMode;

use super::bounds::Bounds;
use super::program::Program;
use super::texture::Texture;

pub(super) struct Pass<'a> {
    pub program: Program,
    pub settings: &'a [u8],
    pub table: &'a [u8],
    pub inputs: &'a [&'a Texture],
    pub target: &'a Texture,
    pub triangles: Triangles<'a>,
    /// Nothing is drawn outside these.
    pub bounds: Bounds,
}

#[derive(Clone, Copy)]
pub(super) struct Triangles<'a> {
    /// In the program's layout.
    pub data: &'a [u8],
    pub vertices: u32,
    pub instances: u32,
}

impl<'a> Pass<'a> {
    /// Of the whole target.
    pub fn over(target: &'a Texture, program: Program, settings: &'a impl Pod, inputs: &'a [&'a Texture]) -> Self {
        let (settings, triangles) = (bytemuck::bytes_of(settings), Triangles { data: &[], vertices: 3, instances: 1 });
        Self { program, settings, table: &[], inputs, target, triangles, bounds: Bounds::WHOLE }
    }

    /// Where pixels line up, the nearest is the same as a bilinear sample, and half the work in software.
    pub fn filtered_inputs(&self) -> impl Iterator<Item = (Texture, FilterMode)> {
        self.inputs.iter().enumerate().map(|(index, input)| {
            let lines_up = input.size() == self.target.size() && !(index == 0 && self.program.displaces());
            ((*input).clone(), if lines_up { FilterMode::Nearest } else { FilterMode::Linear })
        })
    }
}
