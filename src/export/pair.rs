//! Two pictures side by side, under a strip that labels them.

use ab_glyph::{Font, FontRef, ScaleFont, point};

use crate::render::Image;
use crate::sim::Size;

/// A and B, wherever they are told apart.
pub const SIDE_COLORS: [[u8; 3]; 2] = [[0x5a, 0xb0, 0xff], [0xff, 0x8f, 0xc8]];
const BACKGROUND: [u8; 3] = [0x1b, 0x1c, 0x1f];
const TEXT: [u8; 3] = [0xe4, 0xe5, 0xe8];
const GAP: u32 = 4;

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
        for (side, (letter, label)) in ["A", "B"].into_iter().zip(labels).enumerate() {
            let left = mount.left_of(side);
            let letters = letter
                .chars()
                .map(|c| (c, SIDE_COLORS[side]))
                .chain(format!("   {label}").chars().map(|c| (c, TEXT)).collect::<Vec<_>>());
            mount.write(letters, left..left + picture.width, strip as f32);
        }
        mount
    }

    fn left_of(&self, side: usize) -> u32 {
        side as u32 * (self.picture.width + GAP)
    }

    fn write(&mut self, letters: impl Iterator<Item = (char, [u8; 3])>, columns: std::ops::Range<u32>, strip: f32) {
        let font = FontRef::try_from_slice(damascene_fonts_inter::INTER_VARIABLE).expect("the bundled font is valid");
        let font = font.as_scaled(0.62 * strip);
        let mut pen = point(columns.start as f32 + 0.4 * strip, 0.68 * strip);
        for (letter, color) in letters {
            let glyph =
                ab_glyph::Glyph { position: pen, ..font.scaled_glyph(if letter.is_control() { ' ' } else { letter }) };
            pen.x += font.h_advance(glyph.id);
            if pen.x > columns.end as f32 {
                break;
            }
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                let at = 3
                    * ((corner.y + y as f32) as usize * self.card.size.width as usize + (corner.x + x as f32) as usize);
                for (channel, ink) in self.card.rgb.iter_mut().skip(at).zip(color) {
                    *channel = (f32::from(*channel) + (f32::from(ink) - f32::from(*channel)) * coverage.min(1.0)) as u8;
                }
            });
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
