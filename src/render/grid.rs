//! The sizes that trails and bloom work at, which depend on the display and its tier.

use crate::preset::Size;
use crate::sim::{Display, Tier};

/// Every size that a canvas draws at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Geometry {
    pub display: Display,
    pub output: Size,
    /// Where marks are drawn when trails or bloom are on.
    pub grid: Size,
    /// A draft leaves out the bloom levels that are finer than it is, and keeps the rest at the
    /// display's sizes, so that its halo reaches as far as the real one.
    pub first_bloom_level: u32,
}

impl Geometry {
    pub fn exact(display: Display) -> Self {
        Self { display, output: display.size, grid: grid(display), first_bloom_level: 0 }
    }

    pub fn draft(display: Display, scale: f32) -> Self {
        let exact = Self::exact(display);
        let output = display.size.scaled(scale);
        let skipped = (exact.grid.width as f32 / output.width as f32).log2().round().max(0.0) as u32;
        Self { output, grid: output, first_bloom_level: skipped.min(exact.bloom_levels() - 1), ..exact }
    }

    pub fn bloom_levels(&self) -> u32 {
        match self.display.tier {
            Tier::Floor => 4,
            Tier::Rich => 6,
        }
    }

    pub fn bloom_size(&self, level: u32) -> Size {
        let grid = grid(self.display);
        Size::new(grid.width >> (level + 1), grid.height >> (level + 1))
    }
}

fn grid(display: Display) -> Size {
    let (cap_width, cap_height) = match display.tier {
        Tier::Floor => (1920, 1080),
        Tier::Rich => (2560, 1440),
    };
    let Size { width, height } = display.size;
    let (width, height) = if width <= cap_width && height <= cap_height {
        (width, height)
    } else if width * cap_height >= height * cap_width {
        (cap_width, height * cap_width / width)
    } else {
        (width * cap_height / height, cap_height)
    };
    let rounded = |side: u32| ((side + 64) / 128 * 128).max(256);
    Size::new(rounded(width), rounded(height))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grids_are_capped_then_rounded() {
        for (size, floor, rich) in [
            ("300x200", "256×256", "256×256"),
            ("1280x720", "1280×768", "1280×768"),
            ("3440x1440", "1920×768", "2560×1024"),
            ("1080x1920", "640×1024", "768×1408"),
        ] {
            let grids =
                [Tier::Floor, Tier::Rich].map(|tier| grid(Display { size: size.parse().unwrap(), tier }).to_string());
            assert_eq!(grids, [floor, rich]);
        }
    }
}
