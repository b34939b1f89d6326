//! The marks that a rate asks for, against those that the schedule throws.
//!
//! Each spawn books the next at the rate of that moment. A rate that then rises has to wait, and loses what falls due.

use crate::preset::Param::SpawnRate;
use crate::sim::{ParamCurves, Schedule, Tier, clock};

/// A rate that jumps to this many times the one that booked the next spawn is a burst.
const BURST_RISE: f32 = 3.0;
/// Fewer marks than this are not missed.
const NOTICED_MARKS: f32 = 4.0;
/// A burst that throws less than this share of its marks is swallowed.
const WHOLE_ENOUGH: f32 = 2.0 / 3.0;

/// In marks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub asked: f32,
    pub thrown: f32,
}

impl Tally {
    fn add(&mut self, other: Self) {
        (self.asked, self.thrown) = (self.asked + other.asked, self.thrown + other.thrown);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Throughput {
    /// Each second, on average.
    pub rate: Tally,
    /// The longest that the source stays silent after its rate has come back.
    pub longest_stall_secs: f32,
    /// The frame on which that silence is first noticed.
    pub longest_stall_frame: u32,
    pub bursts: u32,
    pub swallowed_bursts: u32,
    /// The frame on which the first of those ends.
    pub first_swallowed_frame: u32,
    /// All of those together.
    pub swallowed: Tally,
    /// The highest rate from which one of them rose.
    pub swallowing_rate: f32,
}

impl Throughput {
    pub fn of(curves: &ParamCurves) -> Self {
        let (mut throughput, mut schedule) = (Self::default(), Schedule::new(Tier::Rich.pool()));
        schedule.prewarm(1, &curves.used(1));
        // What is left of a prewarm is history, and not part of the rate.
        schedule.step(1, curves.value(1, SpawnRate));
        // Of the present wait: the rate that booked it, the marks asked for since, and how much too long it is.
        let (mut booking_rate, mut missed, mut overdue_secs) = (curves.value(1, SpawnRate), 0.0, 0.0_f32);
        let (mut asked, mut thrown) = (0.0, 0.0);
        // The rate that it rose from, and its marks so far.
        let mut burst: Option<(f32, Tally)> = None;
        for frame in 2..=curves.frames() {
            let rate = curves.value(frame, SpawnRate);
            let now = Tally { asked: rate * clock::DT, thrown: schedule.step(frame, rate).count as f32 };
            (asked, thrown) = (asked + f64::from(now.asked), thrown + f64::from(now.thrown));
            if let Some((floor, marks)) = burst.take_if(|(floor, _)| rate <= BURST_RISE * *floor) {
                throughput.add_burst(floor, marks, frame);
            }
            if burst.is_some() || rate > BURST_RISE * booking_rate {
                burst.get_or_insert((booking_rate, Tally::default())).1.add(now);
            }
            if now.thrown > 0.0 || rate == 0.0 {
                (booking_rate, missed, overdue_secs) = (rate, 0.0, 0.0);
                continue;
            }
            missed += now.asked;
            overdue_secs = overdue_secs.max(schedule.booked() - clock::time(frame) - 1.0 / rate);
            if missed >= NOTICED_MARKS && overdue_secs > throughput.longest_stall_secs {
                (throughput.longest_stall_secs, throughput.longest_stall_frame) = (overdue_secs, frame);
            }
        }
        burst.into_iter().for_each(|(floor, marks)| throughput.add_burst(floor, marks, curves.frames()));
        let per_second = |marks: f64| (marks / clock::seconds(curves.frames() - 1)) as f32;
        Self { rate: Tally { asked: per_second(asked), thrown: per_second(thrown) }, ..throughput }
    }

    fn add_burst(&mut self, floor: f32, marks: Tally, frame: u32) {
        self.bursts += u32::from(marks.asked >= NOTICED_MARKS);
        if marks.asked >= NOTICED_MARKS && marks.thrown < WHOLE_ENOUGH * marks.asked {
            if self.swallowed_bursts == 0 {
                self.first_swallowed_frame = frame;
            }
            self.swallowed_bursts += 1;
            self.swallowed.add(marks);
            self.swallowing_rate = self.swallowing_rate.max(floor);
        }
    }
}
