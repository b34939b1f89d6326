//! How many marks there are once births and deaths balance.

use super::{Moment, Playthrough, mean};
use crate::preset::Param::{self, *};

/// Enough marks to put a steady figure within a few parts in a thousand.
const STEADY_SAMPLES: u32 = 1024;
/// What decides how many marks are born, and how long each stays.
const DECIDING: [Param; 9] =
    [SpawnRate, Gravity, LaunchSpeed, LaunchAngle, Spread, Lifetime, LifetimeSpread, SourceY, SourceWidth];

/// What the preset asks for, with no limit on the pool.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Population {
    /// Nothing that decides it moves, so `mean` is exactly the rate times the flight.
    pub is_steady: bool,
    /// Marks born each second, on average.
    pub rate: f32,
    pub flight_secs: f32,
    /// Over the drive, once the longest flight has passed.
    pub mean: f32,
    pub peak: f32,
    pub in_view: f32,
    /// How many frames `rate` is the average of.
    pub frames: u32,
}

impl Population {
    pub fn of(playthrough: &Playthrough) -> Self {
        let (counts, moment) =
            (playthrough.asked_counts(), Moment::new(&playthrough.scene, playthrough.curves.used(1)));
        let is_steady = !DECIDING.into_iter().any(|param| playthrough.curves.varies(param));
        let (flight_secs, secs_in_view) = if playthrough.marks().is_empty() || is_steady && !playthrough.view_moves() {
            let flights = || moment.flights(0..STEADY_SAMPLES);
            let in_view = flights().map(|flight| moment.view().stretches(&flight).secs());
            (mean(flights().map(|flight| flight.duration_secs)), mean(in_view))
        } else {
            let marks = || playthrough.marks().iter();
            (mean(marks().map(|mark| mark.flight().duration_secs)), mean(marks().map(|mark| mark.in_view.secs())))
        };
        let (rate, mean) = if is_steady {
            (moment.rate(), moment.rate() * flight_secs)
        } else {
            let settled =
                counts.live.iter().take(playthrough.drive_frames as usize).skip(counts.longest_flight_frames as usize);
            (playthrough.throughput().rate.thrown, mean(settled.map(|count| *count as f32)))
        };
        Self {
            is_steady,
            rate,
            flight_secs,
            mean,
            peak: mean.max(counts.peak() as f32),
            in_view: if flight_secs > 0.0 { mean * secs_in_view / flight_secs } else { 0.0 },
            frames: playthrough.frames(),
        }
    }

    /// The mean rate that gives this mean count, unless the marks die at birth.
    pub fn rate_for(&self, wanted: f32) -> Option<f32> {
        let per_mark = if self.mean > 0.0 { self.rate / self.mean } else { 1.0 / self.flight_secs };
        per_mark.is_finite().then(|| wanted.max(0.0) * per_mark)
    }

    /// The sum behind it: "120/s × 2.53 s = 304".
    pub fn arithmetic(&self) -> String {
        let rate = crate::expr::number::show(self.rate, usize::from(self.rate < 100.0));
        format!("{rate}/s × {:.2} s {} {:.0}", self.flight_secs, if self.is_steady { '=' } else { '≈' }, self.mean)
    }
}
