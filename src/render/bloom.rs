//! The halo: the bright light, blurred at several sizes and summed.

use glam::Vec2;

use super::Texture;
use super::canvas::{Canvas, Role};
use super::pass::Pass;
use super::program::Program;
use super::settings::Selection;
use crate::preset::{Param, Values};

impl Canvas {
    /// The halo, already scaled by `bloom_amount`.
    pub(super) fn bloom(&mut self, light: &Texture, values: &Values) -> Texture {
        let levels = self.geometry.first_bloom_level..self.geometry.bloom_levels();
        let falloff = 0.05 + 0.2375 * values[Param::BloomRadius];
        let weight_below = |end: u32| (0..end).map(|level| falloff.powi(level as i32)).sum::<f32>();
        // The first level stands in for any finer ones that a draft leaves out.
        let first_weight = weight_below(levels.start + 1);
        let gain = values[Param::BloomAmount] * first_weight / weight_below(levels.end);

        let selection = Selection { exposure: values[Param::Exposure], threshold: values[Param::BloomThreshold], gain };

        let first = self.texture(Role::Bloom(levels.start));
        self.recording.put_off(Pass::over(&first, Program::BloomSelect, &selection, &[light]));
        let mut pyramid: Vec<Texture> = Vec::new();
        for level in levels.clone() {
            let (scratch, blurred) = (self.texture(Role::BloomScratch(level)), self.texture(Role::Bloom(level)));
            let pixel = 1.0 / blurred.size().as_vec2();
            if let Some(larger) = pyramid.last() {
                self.recording.put_off(Pass::over(&blurred, Program::Copy, &1_f32, &[larger]));
            }
            self.recording.put_off(Pass::over(&scratch, Program::BloomBlur, &(pixel * Vec2::X), &[&blurred]));
            self.recording.put_off(Pass::over(&blurred, Program::BloomBlur, &(pixel * Vec2::Y), &[&scratch]));
            pyramid.push(blurred);
        }
        for (index, [larger, smaller]) in pyramid.array_windows().enumerate().rev() {
            let weight = if index == 0 { falloff.powi(levels.start as i32 + 1) / first_weight } else { falloff };
            self.recording.put_off(Pass::over(larger, Program::Lay, &weight, &[smaller]));
        }
        first
    }
}
