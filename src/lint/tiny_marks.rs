//! Marks smaller than a pixel flicker in and out as they cross pixel centres.

use super::{Code, Finding, Fix, Leeway, up_to};
use crate::analysis::Playthrough;
use crate::expr::number;
use crate::preset::Param::Size;
use crate::sim::HALF_SIZE;

pub fn check(playthrough: &Playthrough) -> Vec<Finding> {
    let (size, display) = (playthrough.typical(Size), playthrough.scene.display.size);
    let pixels_at_size_one = HALF_SIZE * display.height as f32;
    let pixels = size.abs() * pixels_at_size_one;
    if pixels >= 1.0 {
        return Vec::new();
    }
    let message = format!(
        "Marks are {} of a pixel across at {display}, so they flicker or vanish. `size` is a multiplier: 1 is {pixels_at_size_one:.0} pixels.",
        number::show(pixels, 2)
    );
    let larger = Fix::shifting(playthrough, &[(Size, size, up_to(0.05, 4.0 / pixels_at_size_one))]);
    vec![
        Finding::of(playthrough, Code::TinyMarks, &[Size], message)
            .first_if(true)
            .with_fixes([larger.changing(Leeway::Light)]),
    ]
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;

    #[test]
    fn a_size_meant_in_world_units_is_raised() {
        check_fix(Code::TinyMarks, "size=0.02", "size = \"0.2\"");
        not_raised(Code::TinyMarks, "size=-0.05");
    }
}
