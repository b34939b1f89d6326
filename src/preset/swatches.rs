//! Colours to start from, and lists of colours as people pass them round.

use super::{Background, Gradient, Stop};
use crate::expr::number;

/// More than this is not a palette, but some other text that is full of hex digits.
const MAX_COLORS: usize = 32;

/// Marks are light, so none of these goes down to black.
const PALETTES: [(&str, &[u32]); 20] = [
    ("Gold", &[0xc25a08, 0xf59a14, 0xffc83c, 0xfff0b4]),
    ("Snow", &[0x8fb4f0, 0xcfe2ff, 0xffffff]),
    ("Rain", &[0x3c6ec8, 0x6cb0ec, 0xd2f0ff]),
    ("Fire", &[0xb01008, 0xff4a0c, 0xffa01e, 0xffec9c]),
    ("Ocean", &[0x1434d2, 0x1090ff, 0x2ce6e0, 0xd4fff4]),
    ("Neon", &[0xff1ea0, 0x9a2cff, 0x2c64ff, 0x1ef0ff]),
    ("Sunset", &[0x6a20c8, 0xe82c78, 0xff7830, 0xffd264]),
    ("Blossom", &[0xf0488c, 0xff96be, 0xffe4ec]),
    ("Forest", &[0x0c8246, 0x46c83c, 0xc8f05a, 0xfaffc8]),
    ("Amethyst", &[0x4a1ee0, 0x9646ff, 0xdc96ff, 0xfae6ff]),
    ("Ruby", &[0x96061e, 0xf01432, 0xff6478, 0xffd2c8]),
    ("Lagoon", &[0x067896, 0x0cd2b4, 0x96ffc8, 0xfff0b4]),
    ("Candy", &[0xff5aa0, 0xffb45a, 0xfff078, 0x6ef0c8, 0x78aaff]),
    ("Rainbow", &[0xff2828, 0xff9614, 0xf0f028, 0x28e650, 0x28a0ff, 0x9646ff]),
    ("Autumn", &[0x962810, 0xdc5a14, 0xe6a028, 0xb4b43c]),
    ("Northern", &[0x7832e6, 0x1e8cdc, 0x14e696, 0xbeff96]),
    ("Acid", &[0x14c83c, 0xaaff14, 0xfaff3c]),
    ("Hot and cold", &[0x1464ff, 0x8cd2ff, 0xffffff, 0xffb45a, 0xff4614]),
    ("Copper", &[0x8c3c1e, 0xd2784b, 0xffc8a0, 0x64d2be]),
    ("Silver", &[0x78808c, 0xc0c6d0, 0xffffff]),
];

/// From the bottom up. All are dark, so that marks stand out on them.
const BACKGROUNDS: [(&str, [u32; 2]); 10] = [
    ("Black", [0, 0]),
    ("Night", [0x18244e, 0x04061a]),
    ("Dusk", [0x5a2448, 0x100c34]),
    ("Deep sea", [0x021020, 0x063c54]),
    ("Pine", [0x0c3428, 0x020e12]),
    ("Embers", [0x48140a, 0x0c0406]),
    ("Wine", [0x3c0a24, 0x12040e]),
    ("Violet", [0x2c1258, 0x0a041c]),
    ("Storm", [0x0c1218, 0x2c3846]),
    ("Charcoal", [0x222226, 0x0c0c0e]),
];

fn bytes(hex: u32) -> [u8; 3] {
    let [_, bytes @ ..] = hex.to_be_bytes();
    bytes
}

impl Gradient {
    pub fn ready_made() -> impl Iterator<Item = (&'static str, Self)> {
        PALETTES
            .into_iter()
            .filter_map(|(name, colors)| Some((name, Self::through(colors.iter().copied().map(bytes))?)))
    }

    /// Evenly spaced. One colour makes a flat gradient.
    pub fn through(colors: impl IntoIterator<Item = [u8; 3]>) -> Option<Self> {
        let mut colors = Vec::from_iter(colors);
        colors.resize(colors.len().max(2), *colors.first()?);
        let place = |index: usize| number::round(index as f32 / (colors.len() - 1) as f32, 3);
        Some(Self::Stops(
            colors.iter().enumerate().map(|(index, color)| Stop::from_bytes(place(index), *color)).collect(),
        ))
    }

    /// From the hex colours in any text: a list, a style sheet, or the address of a palette on the web.
    pub fn of_hex_colors(text: &str) -> Option<Self> {
        let words = text.split_inclusive(|c: char| !c.is_alphanumeric()).scan(false, |follows_mark, piece| {
            let is_marked = std::mem::replace(follows_mark, piece.ends_with('#'));
            Some((is_marked, piece.trim_end_matches(|c: char| !c.is_alphanumeric())))
        });
        let words = Vec::from_iter(words);
        // Where some have their `#`, a bare word such as "facade" is not meant as one.
        let needs_mark = words.iter().any(|(is_marked, word)| *is_marked && hex_color(word, true).is_some());
        let meant = words.into_iter().filter(|(is_marked, _)| *is_marked || !needs_mark);
        let colors = Vec::from_iter(meant.filter_map(|(is_marked, word)| hex_color(word, is_marked)));
        (colors.len() <= MAX_COLORS).then(|| Self::through(colors))?
    }
}

/// After a `#`, it may also be short or have an alpha.
fn hex_color(word: &str, is_marked: bool) -> Option<[u8; 3]> {
    let digits = word.trim_prefix("0x");
    let value = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some(bytes(value)),
        8 if is_marked => Some(bytes(value >> 8)),
        3 if is_marked => Some([8, 4, 0].map(|shift| 17 * ((value >> shift) & 15) as u8)),
        _ => None,
    }
}

impl Background {
    pub fn ready_made() -> impl Iterator<Item = (&'static str, Self)> {
        BACKGROUNDS.into_iter().map(|(name, ends)| (name, Self(ends.map(bytes))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_of_colours_is_read_however_it_was_copied() {
        let expected = Gradient::through([[0xff, 0xaa, 0], [0x11, 0x22, 0x33]]);
        for text in [
            "#ffaa00 #112233",
            "FFAA00,112233\r\n",
            "[\"#FA0\", \"#123\"]",
            "https://example.com/palette/ffaa00-112233",
            "--facade: #ffaa00ff;\n--sky: #112233ff;",
            "\u{feff}0xffaa00\u{a0}0x112233",
        ] {
            assert_eq!(Gradient::of_hex_colors(text), expected, "{text}");
        }
        for text in ["", "a bad cafe", "#ffaa0", &"#ffaa00 ".repeat(33)] {
            assert_eq!(Gradient::of_hex_colors(text), None, "{text}");
        }
    }
}
