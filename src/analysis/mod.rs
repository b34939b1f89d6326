//! What a preset will do, worked out from its closed form. Plots, findings and `info` all read these figures.

mod census;
mod crest;
mod moment;
mod pops;
mod population;
mod survey;
mod view;

pub use census::{Census, Count, Extent};
pub use crest::Crest;
pub use moment::{Moment, Sample};
pub use pops::{ARRIVAL_SECS, Birth, Death, JUDGED_FADE, Pop, Pops, paying_fade, peak_light};
pub use population::Population;
pub use survey::Survey;
pub use view::View;

/// Enough marks to put a mean within a few parts in a thousand.
const SAMPLES: u32 = 1024;

/// The figures for one frame's param values, as if they held for ever.
#[derive(Clone, Debug)]
pub struct Figures {
    pub crest: Option<Crest>,
    pub population: Population,
    pub pops: Pops,
    /// The mean ages, as fractions of life, at which marks that are seen first and last are in view.
    pub life_in_view: Option<[f32; 2]>,
}

impl Figures {
    pub fn of(moment: &Moment<'_>) -> Self {
        let samples: Vec<Sample> = moment.samples(0..SAMPLES).collect();
        let seen: Vec<glam::Vec2> = samples
            .iter()
            .filter_map(|sample| Some(glam::Vec2::from(sample.in_view.span()?) / sample.flight.life_secs))
            .collect();
        Self {
            crest: Crest::of(moment),
            population: Population::of(moment.rate(), &samples),
            pops: Pops::of(&samples),
            life_in_view: (!seen.is_empty()).then(|| (seen.iter().sum::<glam::Vec2>() / seen.len() as f32).into()),
        }
    }
}

/// The mean of `measure` over the samples, or 0 if there are none.
pub fn mean(samples: &[Sample], measure: impl Fn(&Sample) -> f32) -> f32 {
    samples.iter().map(measure).sum::<f32>() / samples.len().max(1) as f32
}

/// The share of the samples that pass `test`.
pub fn share(samples: &[Sample], test: impl Fn(&Sample) -> bool) -> f32 {
    mean(samples, |sample| f32::from(test(sample)))
}
