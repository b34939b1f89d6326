//! The halo: the bright light, blurred at several sizes and summed.

use eframe::wgpu::CommandEncoder;
use glam::Vec2;

use super::Texture;
use super::canvas::{Canvas, Role};
use super::pass::Pass;
use super::program::{Overlap, Program};
use super::settings::Selection;
use crate::preset::{Param, Values};

impl Canvas {
    /// The halo, already scaled by `bloom_amount`.
    pub(super) fn bloom(&mut self, encoder: &mut CommandEncoder, light: &Texture, values: &Values) -> Texture {
        let levels = self.geometry.first_bloom_level..self.geometry.bloom_levels();
        let falloff = 0.05 + 0.2375 * values[Param::BloomRadius];
        let weight_below = |end: u32| (0..end).map(|level| falloff.powi(level as i32)).sum::<f32>();
        // The first level stands in for any finer ones that a draft leaves out.
        let first_weight = weight_below(levels.start + 1);
        let gain = values[Param::BloomAmount] * first_weight / weight_below(levels.end);

        let selection = Selection { exposure: values[Param::Exposure], threshold: values[Param::BloomThreshold], gain };

        let first = self.texture(Role::Bloom(levels.start));
        self.gpu.run(encoder, Pass::over(&first, Program::BloomSelect, &selection, &[light]));
        let mut pyramid: Vec<Texture> = Vec::new();
        for level in levels.clone() {
            let (scratch, blurred) = (self.texture(Role::BloomScratch(level)), self.texture(Role::Bloom(level)));
            let pixel = 1.0 / blurred.size().as_vec2();
            let across = Program::BloomBlur { halves: !pyramid.is_empty() };
            self.gpu
                .run(encoder, Pass::over(&scratch, across, &(pixel * Vec2::X), &[pyramid.last().unwrap_or(&first)]));
            self.gpu.run(
                encoder,
                Pass::over(&blurred, Program::BloomBlur { halves: false }, &(pixel * Vec2::Y), &[&scratch]),
            );
            pyramid.push(blurred);
        }
        for (index, [larger, smaller]) in pyramid.array_windows().enumerate().rev() {
            let weight = if index == 0 { falloff.powi(levels.start as i32 + 1) / first_weight } else { falloff };
            self.gpu.run(
                encoder,
                Pass { keep: true, ..Pass::over(larger, Program::Lay(Overlap::Add), &weight, &[smaller]) },
            );
        }
        first
    }
}
