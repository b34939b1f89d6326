//! What a preset will do, from the marks that it really throws. Plots, findings and `info` all read these figures.

mod adapt;
mod births;
mod crest;
mod extent;
mod fold;
mod kicks;
mod look;
mod moment;
mod playthrough;
mod pops;
mod population;
mod rate;
mod shading;
mod sheet;
mod throughput;
mod timeline;
mod view;

pub use adapt::adapted;
pub use births::Counts;
pub use crest::Crest;
pub use extent::Extent;
pub use fold::{Fold, pans_into_slice, slice_cover};
pub use kicks::{kick_threshold, tempo};
pub use look::Look;
pub use moment::Moment;
pub use playthrough::{Playthrough, Thrown};
pub use pops::{
    ARRIVAL_SECS, Arrival, Birth, Death, Ending, JUDGED_FADE, Pop, Pops, is_noticed, paying_fade, peak_light,
};
pub use population::Population;
pub use rate::{edit_for_rate, rate_scaled};
pub use shading::{LUMINANCE, Shading};
pub use sheet::Sheet;
pub use throughput::Throughput;
pub use timeline::{Count, TimelineStats};
pub use view::View;

/// 0 if there are none.
pub fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0_u32), |(sum, count), value| (sum + f64::from(value), count + 1));
    (sum / f64::from(count.max(1))) as f32
}

/// The value that this share of them are no higher than. `values` must not be empty.
pub fn quantile(mut values: Vec<f32>, share: f32) -> f32 {
    let place = (share * (values.len() - 1) as f32).round() as usize;
    *values.select_nth_unstable_by(place, f32::total_cmp).1
}

/// The share that are true.
pub fn share(flags: impl IntoIterator<Item = bool>) -> f32 {
    mean(flags.into_iter().map(f32::from))
}

/// Evenly spread over 0 to 1 for any run of indices, and never in step with a beat.
fn golden_fraction(index: usize) -> f32 {
    (index as f64 * 0.618_033_988_749_895 + 0.5).fract() as f32
}

/// The same angle, from −π to π.
pub fn wrapped_angle(angle: f32) -> f32 {
    use std::f32::consts::{PI, TAU};
    (angle + PI).rem_euclid(TAU) - PI
}
