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
    /// Raw values of the params that move.
    pub params: BTreeMap<Param, Extent>,
}

impl Census {
    pub fn take(scene: &Scene, last_frame: u32) -> Self {
        let mut simulation = Simulation::new(scene.clone());
        let mut census = Self::default();
        for frame in 1..=last_frame.min(clock::LAST_FRAME) {
            simulation
                .track()
                .moving(frame)
                .for_each(|(param, value)| census.params.entry(param).or_default().include(value));
        }
        // An odd spacing drifts across the beat, so that its peaks are caught.
        for frame in (1..=last_frame).step_by((last_frame / COUNTS) as usize | 1).chain([last_frame]) {
            let snapshot = simulation.at(frame);
            let moment = Moment::new(scene, snapshot.values);
            census.counts.push(Count::of(frame, &snapshot, &moment));
            census.crest_y.include(Crest::of(&moment).map_or(f32::NAN, |crest| crest.y));
            let steady = Population::steady_count(&moment);
            census.population.include(steady);
            census.mean_population += (steady - census.mean_population) / census.counts.len() as f32;
        }
        census
    }
}
