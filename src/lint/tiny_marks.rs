//! Marks smaller than a pixel flicker in and out as they cross pixel centres. Dark ones on paper must be larger still.

use super::{Code, Finding, Fix, Leeway, up_to};
use crate::analysis::Playthrough;
use crate::expr::number;
use crate::preset::Edit;
use crate::preset::Param::{InkAmount, Size};
use crate::sim::HALF_SIZE;

pub fn check(playthrough: &Playthrough) -> Vec<Finding> {
    let (size, display) = (playthrough.typical(Size), playthrough.scene.display.size);
    let pixels_at_size_one = HALF_SIZE * display.height as f32;
    let pixels = size.abs() * pixels_at_size_one;
    let is_ink = playthrough.typical(InkAmount) >= 0.5;
    let (least, enough, fault) = match is_ink {
        true => (3.0, 8.0, "too small to read as ink"),
        false => (1.0, 4.0, "so they flicker or vanish"),
    };
    if pixels >= least {
        return Vec::new();
    }
    let message = format!(
        "Marks are {} pixels across at {display}, {fault}. `size` is a multiplier: 1 is {pixels_at_size_one:.0} pixels.",
        number::show(pixels, 2)
    );
    let wanted = up_to(0.05, enough / pixels_at_size_one);
    let larger = Fix::setting(vec![Edit::raise(&playthrough.scene.preset, playthrough.address(Size), size, wanted)]);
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
        check_fix(Code::TinyMarks, "size=0.02 + 0.02 * (time > -1)", "size = \"0.1 + 0.1 * (time > -1)\"");
        not_raised(Code::TinyMarks, "size=-0.05");
    }

    #[test]
    fn ink_needs_larger_marks_than_light() {
        check_fix(Code::TinyMarks, "size=0.085; ink_amount=1; brightness=16", "size = \"0.4\"");
        not_raised(Code::TinyMarks, "size=0.085; brightness=16");
    }
}
