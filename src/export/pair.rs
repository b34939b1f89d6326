//! Two pictures side by side, under a strip that labels them.

use std::sync::Arc;

use egui_system_font_provider::SystemFontProvider;
use epaint::text::{FontId, Fonts, LayoutJob, TextOptions, TextWrapping};
use epaint::{Color32, vec2};

use super::text_fonts;
use crate::preset::{Address, Hold, Preset};
use crate::render::Image;
use crate::sim::Size;

/// A and B, wherever they are told apart.
pub const SIDE_COLORS: [[u8; 3]; 2] = [[0x5a, 0xb0, 0xff], [0xff, 0x8f, 0xc8]];
const BACKGROUND: [u8; 3] = [0x1b, 0x1c, 0x1f];
const TEXT: [u8; 3] = [0xe4, 0xe5, 0xe8];
const GAP: u32 = 4;

/// What differs, if that is only a few params. Otherwise the `names`.
pub(super) fn labels(names: [String; 2], [a, b]: [&Preset; 2]) -> [String; 2] {
    let params = a.differing_params(b);
    if !(1..=3).contains(&params.len()) || (Preset { bindings: b.bindings.clone(), ..a.clone() }) != *b {
        return names;
    }
    let facts = |preset: &Preset, param: Address| {
        let (key, (smoothing, hold)) = (param.key(), preset.timing(param));
        let hold = match hold {
            None => "not held".to_owned(),
            Some(Hold::Beat) => "held for a hit".to_owned(),
            Some(Hold::Bar) => "held for a bar".to_owned(),
            Some(Hold::Seconds(seconds)) => format!("held for {seconds} s"),
        };
        let written = preset.expr(param).map_or(format!("{key} not set"), |expr| format!("{key} = {}", expr.text()));
        [
            format!("{key} = {}", preset.show(param)),
            format!("{key} attack {} s, release {} s", smoothing.attack, smoothing.release),
            format!("{key} {hold}"),
            written,
        ]
    };
    let mut labels = [Vec::new(), Vec::new()];
    for param in params {
        let differing = facts(a, param).into_iter().zip(facts(b, param)).enumerate().filter(|(_, (a, b))| a != b);
        // The last, the spelling, is worth saying only if nothing else differs.
        for (_, (_, (a, b))) in differing.enumerate().filter(|(found, (index, _))| *index < 3 || *found == 0) {
            labels[0].push(a);
            labels[1].push(b);
        }
    }
    labels.map(|facts| facts.join(", "))
}

/// The labelled card that each frame's pictures are laid on.
pub(super) struct Mount {
    card: Image,
    picture: Size,
}

impl Mount {
    pub fn new(labels: [&String; 2], picture: Size) -> Self {
        let strip = (picture.height / 32 * 2).max(24);
        let size = Size::new(2 * picture.width + GAP, picture.height + strip);
        let mut mount =
            Self { card: Image { size, rgb: BACKGROUND.repeat(size.width as usize * size.height as usize) }, picture };
        let mut fonts = Fonts::new(TextOptions::default(), text_fonts())
            .with_font_providers(vec![Arc::new(SystemFontProvider::new())]);
        let strip = strip as f32;
        for (side, (letter, label)) in ["A", "B"].into_iter().zip(labels).enumerate() {
            let left = mount.left_of(side) as f32;
            let mut write = |text: &str, color, from: f32| {
                let room = picture.width as f32 - from * strip;
                mount.write(&mut fonts, text, color, [left + from * strip, room], strip);
            };
            write(letter, SIDE_COLORS[side], 0.4);
            write(&label.replace(char::is_control, " "), TEXT, 1.2);
        }
        mount
    }

    fn left_of(&self, side: usize) -> u32 {
        side as u32 * (self.picture.width + GAP)
    }

    /// One line in the strip, cut short to fit its `width`.
    fn write(&mut self, fonts: &mut Fonts, text: &str, color: [u8; 3], [left, width]: [f32; 2], strip: f32) {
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
                let pixel = &mut self.card.rgb[3 * (at.y as usize * self.card.size.width as usize + at.x as usize)..];
                for ((level, ink), share) in pixel.iter_mut().zip(color).zip(texel) {
                    *level = (f32::from(*level) * (1.0 - texel[3]) + f32::from(ink) * share) as u8;
                }
            }
        }
    }

    pub fn with(&self, pictures: &[Image]) -> Image {
        let mut card = self.card.clone();
        let (card_row, picture_row) = (3 * card.size.width as usize, 3 * self.picture.width as usize);
        for (side, picture) in pictures.iter().enumerate() {
            for (onto, row) in
                card.rgb.chunks_exact_mut(card_row).rev().zip(picture.rgb.chunks_exact(picture_row).rev())
            {
                onto[3 * self.left_of(side) as usize..][..picture_row].copy_from_slice(row);
            }
        }
        card
    }
}
