//! Findings: what is wrong with a preset, in a designer's words, and how to fix it.

mod beaded_trails;
mod checker;
mod clamped;
mod code;
mod crest_in_frame;
mod dies_in_view;
mod finding;
mod fix;
mod never_visible;
mod no_variation;
mod not_finite;
mod not_previewed;
mod pool_overflow;
mod prewarm_flood;
mod shape_not_in_engine;
mod sheets;
mod slow_start;
mod spawn_pop;
mod stalled_source;
#[cfg(test)]
mod testing;
mod tiny_marks;
mod twin_emitters;
mod unpayable_pop;
mod wasted_lifetime;
mod written;
mod wrong_extension;

use self::fix::Leeway;
use crate::analysis::Playthrough;
use crate::expr::number::{self, percent, secs};
use crate::sim::clock;

pub use checker::{Checker, Trial};
pub use code::Code;
pub use finding::{Finding, Severity};
pub use fix::Fix;

type Rule = fn(&Playthrough) -> Vec<Finding>;

const RULES: [Rule; 19] = [
    spawn_pop::check,
    unpayable_pop::check,
    never_visible::check,
    pool_overflow::check,
    prewarm_flood::check,
    clamped::check,
    not_finite::check,
    stalled_source::check,
    twin_emitters::check,
    tiny_marks::check,
    shape_not_in_engine::check,
    crest_in_frame::check,
    sheets::check,
    beaded_trails::check,
    dies_in_view::check,
    slow_start::check,
    wasted_lifetime::check,
    no_variation::check,
    not_previewed::check,
];

/// "At 1:42" in a song, which is counted from its top, and otherwise "after 2.5 s".
fn when(playthrough: &Playthrough, frame: u32) -> String {
    let drive = &playthrough.scene.drive;
    match drive.song().is_some() || drive.rows_before() > 0 {
        true => format!("at {}", number::show_time(clock::seconds(drive.rows_before() + frame), 0)),
        false => format!("after {}", secs(clock::seconds(frame) as f32)),
    }
}

/// Rounds up to a multiple of `step`.
fn up_to(step: f32, value: f32) -> f32 {
    number::round((value / step - 1e-4).ceil() * step, 3)
}
