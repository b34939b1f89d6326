//! The value of every param that acts on one emitter, on each frame that has been worked out.

use std::ops::RangeInclusive;

use super::clock;
use crate::preset::{Emitter, Param, Routing, Values};

#[derive(Clone, Debug)]
pub struct ParamCurves {
    still_raw: Values,
    still_used: Values,
    moving: Vec<Param>,
    /// One raw value for each moving param, for each frame.
    rows: Vec<f32>,
    /// For each frame, a bit for each latch that holds on it.
    latches: Vec<u8>,
    /// The frames before the first that was worked out, which have its values.
    skipped: u32,
    frames: u32,
}

impl ParamCurves {
    pub(super) fn new(emitter: Emitter, routing: Routing, skipped: u32) -> Self {
        let mut defaults = Values::defaults(emitter);
        defaults.routing = routing;
        Self {
            still_raw: defaults,
            still_used: defaults,
            moving: Vec::new(),
            rows: Vec::new(),
            latches: Vec::new(),
            skipped,
            frames: skipped,
        }
    }

    pub fn emitter(&self) -> Emitter {
        self.still_used.emitter()
    }

    pub(super) fn set_still(&mut self, param: Param, raw: f32) {
        (self.still_raw[param], self.still_used[param]) = (raw, param.spec().used(raw));
    }

    pub(super) fn add_moving(&mut self, param: Param) {
        self.moving.push(param);
    }

    pub(super) fn push_frame(&mut self, row: impl Iterator<Item = f32>, latches: &[f32]) {
        self.rows.extend(row);
        self.latches.push(latches.iter().rev().fold(0, |bits, value| 2 * bits + *value as u8));
        self.frames += 1;
    }

    pub fn first_frame(&self) -> u32 {
        self.skipped + 1
    }

    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// Past the last frame, values stay as they were on it.
    fn row(&self, frame: u32) -> &[f32] {
        &self.rows[frame.min(self.frames).saturating_sub(self.first_frame()) as usize * self.moving.len()..]
    }

    fn column(&self, param: Param) -> Option<usize> {
        self.moving.iter().position(|moving| *moving == param)
    }

    /// The values that the engine uses, after fallbacks and clamps.
    pub fn used(&self, frame: u32) -> Values {
        let mut values = self.still_used;
        self.moving.iter().zip(self.row(frame)).for_each(|(param, raw)| values[*param] = param.spec().used(*raw));
        values
    }

    /// Whether the latch in this place holds. It does not on a frame that has not been worked out.
    pub fn holds(&self, frame: u32, latch: usize) -> bool {
        let bits = frame.checked_sub(self.first_frame()).and_then(|row| self.latches.get(row as usize));
        bits.is_some_and(|bits| bits >> latch & 1 == 1)
    }

    /// Those of `frames` on which it starts to.
    pub fn firings(&self, frames: RangeInclusive<u32>, latch: usize) -> impl Iterator<Item = u32> {
        frames.filter(move |frame| self.holds(*frame, latch) && !self.holds(frame.saturating_sub(1), latch))
    }

    /// The values before fallbacks and clamps.
    pub fn all_raw(&self, frame: u32) -> Values {
        let mut values = self.still_raw;
        self.moving.iter().zip(self.row(frame)).for_each(|(param, raw)| values[*param] = *raw);
        values
    }

    /// One param as its expression, hold and smoothing leave it.
    pub fn raw(&self, frame: u32, param: Param) -> f32 {
        self.column(param).map_or(self.still_raw[param], |column| self.row(frame)[column])
    }

    pub fn value(&self, frame: u32, param: Param) -> f32 {
        param.spec().used(self.raw(frame, param))
    }

    /// What [`Self::value`] gives on each of `frames`, which must have been worked out.
    pub fn values(&self, frames: RangeInclusive<u32>, param: Param) -> impl Iterator<Item = f32> {
        let (column, still, spec) = (self.column(param), self.still_used[param], param.spec());
        frames.map(move |frame| column.map_or(still, |column| spec.used(self.row(frame)[column])))
    }

    /// No mark that is born on one of `frames` is drawn on more frames than this.
    pub fn longest_life_frames(&self, frames: RangeInclusive<u32>) -> u32 {
        let highest = |param| self.values(frames.clone(), param).fold(0.0, f32::max);
        let longest =
            Param::Lifetime.spec().used(highest(Param::Lifetime) * (1.0 + highest(Param::LifetimeSpread) / 2.0));
        // The clock's rounding makes a frame a little shorter late in the hour.
        clock::frame_at(1.01 * f64::from(longest)) + 2
    }

    /// The raw values frame by frame, or just once if the param never moves.
    pub fn raw_series(&self, param: Param) -> impl Iterator<Item = f32> {
        match self.column(param) {
            Some(column) => self.rows[column..].iter().step_by(self.moving.len()).copied(),
            None => std::slice::from_ref(&self.still_raw[param]).iter().step_by(1).copied(),
        }
    }

    /// `other` must be of the same preset. Only the frames that both have are compared.
    pub(super) fn has_values_of(&self, other: &Self) -> bool {
        self.rows.iter().zip(&other.rows).all(|(a, b)| a.to_bits() == b.to_bits())
    }

    /// Whether the engine really uses more than one value of it.
    pub fn varies(&self, param: Param) -> bool {
        let (spec, first) = (param.spec(), self.value(1, param));
        self.raw_series(param).any(|raw| spec.used(raw).to_bits() != first.to_bits())
    }
}
