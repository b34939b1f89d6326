//! A burst is the rate `(1 - cut) * (steady + count / secs * burst)`, where both names are latches with one trigger.
//!
//! The engine books each spawn at the rate of the one before, so a slow steady rate would swallow the start of a burst.
//! `cut` holds for one frame, and a rate of 0 clears the booking.

use super::{Address, Edit, EditError, Emitter, Latch, Param, Preset, Smoothing, Trigger};
use crate::expr::{Expr, Term, form, number};

/// The rate that the engine's latches are read at.
const FRAMES_PER_SECOND: f32 = 60.0;
/// A latch that holds this much longer than the burst is on for the cut's frame too.
const HALF_A_FRAME: f32 = 0.008;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Burst {
    /// It throws this many or one more, on top of the steady rate.
    pub count: u32,
    pub secs: f32,
    /// `None` leaves one that was written by hand.
    pub trigger: Option<Trigger>,
}

/// Where a burst is written.
struct Written<'a> {
    rate: &'a Expr,
    term: Term,
    go: &'a Latch,
    cut: &'a Latch,
    marks_per_second: f32,
}

impl Burst {
    /// Lengths come in steps of three frames, so that each is a short number and still whole frames.
    pub const STEP_SECS: f32 = 0.05;

    /// One that stands out from the emitter's steady rate.
    pub fn usual(preset: &Preset, emitter: Emitter, trigger: Trigger) -> Self {
        let count = number::significant(0.5 * preset.base(Param::SpawnRate.of(emitter)), 1).clamp(40.0, 400.0);
        Self { count: count as u32, secs: 0.1, trigger: Some(trigger) }
    }

    pub(super) fn describe(emitter: Emitter, before: &Preset, after: &Preset) -> String {
        let Some(Self { count, secs, trigger }) = after.burst(emitter) else { return "Remove the burst".to_owned() };
        let rate = Param::SpawnRate.of(emitter);
        let lost = if before.timing(rate) != after.timing(rate) { ", in place of the rate's timing" } else { "" };
        match trigger.filter(|_| trigger != before.burst(emitter).and_then(|old| old.trigger)) {
            Some(Trigger::Kick(level)) => format!("Burst on kicks over {level}{lost}"),
            Some(Trigger::Hit(level)) => format!("Burst on hits over {level}{lost}"),
            Some(Trigger::Bar) => format!("Burst on each bar{lost}"),
            Some(Trigger::Interval(secs)) => format!("Burst every {secs} s{lost}"),
            None => format!("Burst of {count} in {secs} s"),
        }
    }

    pub(super) fn steps(self, preset: &Preset, emitter: Emitter) -> Result<Vec<Edit>, EditError> {
        let (rate, old) = (Param::SpawnRate.of(emitter), Written::of(preset, emitter));
        let secs = match preset.burst(emitter) {
            Some(old) if old.secs == self.secs => self.secs,
            _ => number::round((self.secs / Self::STEP_SECS).round().max(1.0) * Self::STEP_SECS, 2),
        };
        // The engine's highest rate bounds the count.
        let count = (self.count.max(1) as f32).min((Param::SpawnRate.spec().limits.end() * secs * 0.9).floor());
        let hold_secs = number::round(secs + HALF_A_FRAME, 3);
        let term = |go: &str| format!("{count} / {} * {go}", number::write(secs));
        let Some(old) = old else {
            preset.require_room_for_latches(2)?;
            let [go, cut] = ["burst", "cut"].map(|name| preset.unused_latch_name(name));
            let (trigger, steady) = (self.trigger.unwrap_or(Trigger::USUAL[0]), preset.expr_or_default(rate));
            let sum = if steady.gate().is_some() {
                format!("{} + {}", steady.text(), term(&go))
            } else {
                steady.plus(&term(&go))
            };
            return Ok(vec![
                Edit::Latch(trigger.latch(&go, hold_secs)),
                Edit::Latch(trigger.latch(&cut, 0.0)),
                Edit::Expression(rate, crate::expr::gated(&cut, &sum)),
                Edit::Smoothing(rate, Smoothing::default()),
                Edit::Hold(rate, None),
            ]);
        };
        // A duplicated emitter starts with the same latches, and needs its own to be timed differently.
        let is_shared = Written::of(preset, emitter.other()).is_some_and(|other| other.go == old.go);
        if is_shared && preset.burst(emitter).is_some_and(|old| (old.secs, old.trigger) != (secs, self.trigger)) {
            preset.require_room_for_latches(2)?;
            let [go, cut] =
                [old.go, old.cut].map(|it| Latch { name: preset.unused_latch_name(&it.name), ..it.clone() });
            let sum = preset.parse(old.rate.ungated()).map(|sum| sum.renamed(&old.go.name, &go.name));
            let text = crate::expr::gated(&cut.name, &sum.unwrap_or_default());
            return Ok(vec![
                Edit::Latch(go),
                Edit::Latch(cut),
                Edit::Expression(rate, text),
                Edit::Burst(emitter, Some(self)),
            ]);
        }
        let latch = |old: &Latch, hold_secs| match self.trigger.filter(|trigger| Some(*trigger) != Trigger::of(old)) {
            Some(trigger) => Edit::Latch(trigger.latch(&old.name, hold_secs)),
            None => Edit::Latch(Latch { hold_secs, ..old.clone() }),
        };
        let is_resized = preset.burst(emitter).is_none_or(|old| (old.count as f32, old.secs) != (count, secs));
        let resized =
            is_resized.then(|| Edit::Expression(rate, old.rate.with(old.term.unsigned(), &term(&old.go.name))));
        let hold_secs = if is_resized { hold_secs } else { old.go.hold_secs };
        Ok([latch(old.go, hold_secs), latch(old.cut, 0.0)].into_iter().chain(resized).collect())
    }

    /// What is left is the steady rate, or if that is nothing, one that shows about as much.
    pub(super) fn steps_to_remove(preset: &Preset, emitter: Emitter) -> Vec<Edit> {
        let (Some(old), Some(burst)) = (Written::of(preset, emitter), preset.burst(emitter)) else { return Vec::new() };
        let steady = preset.parse(&old.rate.without(&old.term)).map_or(String::new(), |rest| rest.ungated().to_owned());
        let steady = if number::read(&steady) == Some(0.0) { burst.count.to_string() } else { steady };
        vec![Edit::Expression(Param::SpawnRate.of(emitter), steady)]
    }
}

impl<'a> Written<'a> {
    fn of(preset: &'a Preset, emitter: Emitter) -> Option<Self> {
        let rate = preset.expr(Param::SpawnRate.of(emitter))?;
        let cut = preset.latches.get(rate.gate()?).filter(|cut| cut.hold_secs == 0.0)?;
        let is_twin =
            |go: &&Latch| (&go.arm, &go.fire) == (&cut.arm, &cut.fire) && go.hold_secs > 1.0 / FRAMES_PER_SECOND;
        preset.latches.iter().filter(is_twin).find_map(|go| {
            rate.moving_terms().into_iter().filter(|term| term.weight > 0.0).find_map(|term| {
                let spread_over = form::numbers(&format!("# / # * {}", go.name), &rate.text()[term.unsigned()]);
                let plain = (rate.text()[term.signal.clone()] == go.name).then_some(term.weight);
                let marks_per_second = spread_over.map(|[count, secs]| count / secs).or(plain)?;
                Some(Self { rate, term, go, cut, marks_per_second })
            })
        })
    }
}

impl Preset {
    pub fn burst(&self, emitter: Emitter) -> Option<Burst> {
        let Written { go, marks_per_second, .. } = Written::of(self, emitter)?;
        let secs = (go.hold_secs * FRAMES_PER_SECOND).floor() / FRAMES_PER_SECOND;
        let count = (marks_per_second * secs).round() as u32;
        Some(Burst { count, secs: number::round(secs, 4), trigger: Trigger::of(go) })
    }

    /// The place among the latches of the one that is on while this emitter bursts.
    pub fn burst_latch(&self, emitter: Emitter) -> Option<usize> {
        let go = Written::of(self, emitter)?.go;
        self.latches.iter().position(|latch| latch == go)
    }

    /// The emitter whose burst this latch is one of the two of.
    pub fn burst_timed_by(&self, latch: &str) -> Option<Emitter> {
        let is_timed = |written: Written<'_>| written.go.name == latch || written.cut.name == latch;
        self.emitters().find(|emitter| Written::of(self, *emitter).is_some_and(is_timed))
    }

    pub(super) fn burst_term(&self, param: Address) -> Option<Term> {
        Some(Written::of(self, param.emitter().filter(|_| param.param() == Param::SpawnRate)?)?.term)
    }
}
