//! The value of every param that acts on one emitter, on each frame that has been worked out.

use crate::preset::{Emitter, Param, Values};

#[derive(Clone, Debug)]
pub struct ParamCurves {
    still_raw: Values,
    still_used: Values,
    moving: Vec<Param>,
    /// One raw value for each moving param, for each frame.
    rows: Vec<f32>,
    /// The frames before the first that was worked out, which have its values.
    skipped: u32,
    frames: u32,
}

impl ParamCurves {
    pub(super) fn new(emitter: Emitter, skipped: u32) -> Self {
        let defaults = Values::defaults(emitter);
        Self {
            still_raw: defaults,
            still_used: defaults,
            moving: Vec::new(),
            rows: Vec::new(),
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

    pub(super) fn push_frame(&mut self, row: impl Iterator<Item = f32>) {
        self.rows.extend(row);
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

    /// The raw values frame by frame, or just once if the param never moves.
    pub fn raw_series(&self, param: Param) -> impl Iterator<Item = f32> {
        match self.column(param) {
            Some(column) => self.rows[column..].iter().step_by(self.moving.len()).copied(),
            None => std::slice::from_ref(&self.still_raw[param]).iter().step_by(1).copied(),
        }
    }

    /// Whether the engine really uses more than one value of it.
    pub fn varies(&self, param: Param) -> bool {
        let (spec, first) = (param.spec(), self.value(1, param));
        self.raw_series(param).any(|raw| spec.used(raw).to_bits() != first.to_bits())
    }
}
