//! Pictures in rows, each under a strip that labels it.

use std::sync::Arc;

use egui_system_font_provider::SystemFontProvider;
use epaint::text::{FontId, Fonts, LayoutJob, TextOptions, TextWrapping};
use epaint::{Color32, vec2};

use super::{Subject, text_fonts};
use crate::preset::Size;
use crate::render::Image;

/// A and B, wherever they are told apart.
pub const SIDE_COLORS: [[u8; 3]; 2] = [[0x5a, 0xb0, 0xff], [0xff, 0x8f, 0xc8]];
const BACKGROUND: [u8; 3] = [0x1b, 0x1c, 0x1f];
const TEXT: [u8; 3] = [0xe4, 0xe5, 0xe8];
const GAP: u32 = 4;

/// The labelled card that each frame's pictures are laid on.
pub(super) struct Mount {
    card: Image,
    picture: Size,
    strip: u32,
    columns: usize,
}

impl Mount {
    /// One picture needs none. Black is what becomes clear in an export with alpha.
    pub fn of(subject: &Subject, is_on_black: bool) -> Option<Self> {
        let (tiles, picture) = (subject.captioned(), subject.captioned().first()?.1.display.size);
        let columns = match tiles.len() {
            count if count <= 3 || picture.aspect() < 1.0 && count <= 6 => count,
            4 => 2,
            _ => 3,
        };
        let (strip, rows) = ((picture.height / 32 * 2).max(24), tiles.len().div_ceil(columns) as u32);
        let size = Size::new(columns as u32 * (picture.width + GAP) - GAP, rows * (picture.height + strip));
        let background = if is_on_black { [0; 3] } else { BACKGROUND };
        let card = Image { size, rgb: background.repeat(size.width as usize * size.height as usize) };
        let mut mount = Self { card, picture, strip, columns };
        let mut fonts = Fonts::new(TextOptions::default(), text_fonts())
            .with_font_providers(vec![Arc::new(SystemFontProvider::new())]);
        for (index, (label, _)) in tiles.iter().enumerate() {
            let is_lettered = matches!(subject, Subject::Pair(_));
            if is_lettered {
                mount.write(&mut fonts, ["A", "B"][index], SIDE_COLORS[index], index, 0.4);
            }
            mount.write(
                &mut fonts,
                &label.replace(char::is_control, " "),
                TEXT,
                index,
                if is_lettered { 1.2 } else { 0.4 },
            );
        }
        Some(mount)
    }

    /// The byte at the top left of this picture's strip.
    fn start_of(&self, index: usize) -> usize {
        let [left, top] = [
            (index % self.columns) as u32 * (self.picture.width + GAP),
            (index / self.columns) as u32 * (self.picture.height + self.strip),
        ];
        3 * (top as usize * self.card.size.width as usize + left as usize)
    }

    /// One line in a picture's strip, cut short to fit. `indent` is in the strip's heights.
    fn write(&mut self, fonts: &mut Fonts, text: &str, color: [u8; 3], index: usize, indent: f32) {
        let (start, strip) = (self.start_of(index), self.strip as f32);
        let (left, width) = (indent * strip, self.picture.width as f32 - indent * strip);
        let mut job = LayoutJob::simple_singleline(text.to_owned(), FontId::proportional(0.52 * strip), Color32::WHITE);
        job.wrap = TextWrapping::truncate_at_width(width.max(0.0));
        let galley = fonts.layout_uncached(1.0, Arc::new(job));
        let (atlas, corner) = (fonts.image(), vec2(left, (strip - galley.size().y) / 2.0));
        for glyph in galley.rows.iter().flat_map(|row| &row.glyphs) {
            let (origin, uv) = ((glyph.pos + corner + glyph.uv_rect.offset).round(), glyph.uv_rect);
            for (u, v) in (uv.min[1]..uv.max[1]).flat_map(|v| (uv.min[0]..uv.max[0]).map(move |u| (u, v))) {
                let at = origin + vec2(f32::from(u - uv.min[0]), f32::from(v - uv.min[1]));
                if !(0.0..strip).contains(&at.y) || !(0.0..left + width).contains(&at.x) {
                    continue;
                }
                // The atlas is premultiplied: white for letters, and their own colours for emoji.
                let texel = atlas[(u.into(), v.into())].to_normalized_gamma_f32();
                let pixel =
                    &mut self.card.rgb[start + 3 * (at.y as usize * self.card.size.width as usize + at.x as usize)..];
                for ((level, ink), share) in pixel.iter_mut().zip(color).zip(texel) {
                    *level = (f32::from(*level) * (1.0 - texel[3]) + f32::from(ink) * share) as u8;
                }
            }
        }
    }

    pub fn with(&self, pictures: &[Image]) -> Image {
        let mut card = self.card.clone();
        let (card_row, picture_row) = (3 * card.size.width as usize, 3 * self.picture.width as usize);
        for (index, picture) in pictures.iter().enumerate() {
            let rows = card.rgb[self.start_of(index)..].chunks_mut(card_row).skip(self.strip as usize);
            rows.zip(picture.rgb.chunks_exact(picture_row))
                .for_each(|(onto, row)| onto[..picture_row].copy_from_slice(row));
        }
        card
    }
}
