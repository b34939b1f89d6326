//! The whole timeline run through once: counts over time, and how far each figure and param ranges.

use std::collections::BTreeMap;

use super::{Crest, Moment, Population};
use crate::preset::Param;
use crate::sim::{Scene, Simulation, Snapshot, clock};

const COUNTS: u32 = 300;

/// The least and greatest of some finite numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub min: f32,
    pub max: f32,
}

impl Default for Extent {
    fn default() -> Self {
        Self { min: f32::INFINITY, max: f32::NEG_INFINITY }
    }
}

impl Extent {
    pub fn include(&mut self, value: f32) {
        if value.is_finite() {
            *self = Self { min: self.min.min(value), max: self.max.max(value) };
        }
    }

    pub fn is_wider_than(&self, width: f32) -> bool {
        self.max - self.min > width
    }
}

impl FromIterator<f32> for Extent {
    fn from_iter<I: IntoIterator<Item = f32>>(values: I) -> Self {
        let mut extent = Self::default();
        values.into_iter().for_each(|value| extent.include(value));
        extent
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Count {
    pub frame: u32,
    pub in_pool: usize,
    pub in_view: usize,
}

impl Count {
    fn of(frame: u32, snapshot: &Snapshot<'_>, moment: &Moment<'_>) -> Self {
        let (view, time) = (moment.view(), snapshot.time());
        let in_view =
            snapshot.objects().iter().filter(|object| view.contains(object.flight.position(time - object.birth)));
        Self { frame, in_pool: snapshot.objects().len(), in_view: in_view.count() }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Census {
    pub counts: Vec<Count>,
    pub crest_y: Extent,
    pub population: Extent,
    pub mean_population: f32,
    pub arrival_secs: Extent,
    /// Raw values of the params that move.
    pub params: BTreeMap<Param, Extent>,
}

impl Census {
    pub fn take(scene: &Scene, last_frame: u32) -> Self {
        let mut simulation = Simulation::new(scene.clone());
        let mut census = Self::default();
        let (last_frame, mut flight_secs) = (last_frame.min(clock::LAST_FRAME), 0.0);
        // An odd spacing drifts across the beat, so that its peaks are caught.
        let spacing = (last_frame / COUNTS) | 1;
        for frame in 1..=last_frame {
            let track = simulation.track();
            track.moving(frame).for_each(|(param, value)| census.params.entry(param).or_default().include(value));
            let moment = Moment::new(scene, track.used(frame));
            census.arrival_secs.include(moment.values.arrival_secs());
            if (frame - 1).is_multiple_of(spacing) || frame == last_frame {
                census.counts.push(Count::of(frame, &simulation.at(frame), &moment));
                census.crest_y.include(Crest::of(&moment).map_or(f32::NAN, |crest| crest.y));
                flight_secs = Population::mean_flight_secs(&moment);
                census.population.include(moment.rate() * flight_secs);
            }
            // Every frame counts here, or a rate that bursts on the beat would be sampled in step with it.
            census.mean_population += (moment.rate() * flight_secs - census.mean_population) / frame as f32;
        }
        census
    }
}
