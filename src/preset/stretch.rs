//! The marks, the backdrop and the band all take their colours from one palette. These are the stretches that they use.

use super::Param::*;
use super::background::{BAND, GROUND};
use super::{Emitter, Gradient, Preset, Slot, Stop};
use crate::expr::number;

/// A lookup blends the two nearest of the table's entries, so it reads this far beyond its place.
const BLUR: f32 = 0.006;

/// It may run past the palette's ends, and then wraps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    pub from: f32,
    pub to: f32,
}

impl Stretch {
    pub const WHOLE: Self = Self { from: 0.0, to: 1.0 };

    fn between(a: f32, b: f32) -> Self {
        Self { from: a.min(b), to: a.max(b) }
    }

    pub fn width(self) -> f32 {
        self.to - self.from
    }

    /// The same colours, whole turns along, so that it starts within a turn after `start`.
    pub(super) fn after(self, start: f32) -> Self {
        let turns = (self.from - start + 1e-4).floor();
        Self { from: self.from - turns, to: self.to - turns }
    }

    pub(super) fn touches(self, other: Self) -> bool {
        let other = other.after(self.from - BLUR);
        !(other.from > self.to + BLUR && other.to < self.from + 1.0 - BLUR)
    }

    /// The place that is this share of the way along it.
    pub(super) fn at(self, share: f32) -> f32 {
        number::round(self.from + share * self.width(), 4)
    }
}

impl Gradient {
    /// The colour just before `at`, or just after it. They differ at a hard edge.
    fn edge(&self, stops: &[Stop], at: f32, is_after: bool) -> Stop {
        let mut here = stops.iter().filter(|stop| stop.at == at);
        (if is_after { here.next_back() } else { here.next() }).copied().unwrap_or_else(|| self.stop_at(at))
    }

    /// What is in `stretch`, as stops from 0 to 1.
    pub(super) fn cropped(&self, stretch: Stretch) -> Vec<Stop> {
        let (stops, stretch) = (self.stops(), stretch.after(0.0));
        let turn = |turn: f32| {
            let (from, to) = ((stretch.from - turn).max(0.0), (stretch.to - turn).min(1.0));
            let within = stops.iter().copied().filter(move |stop| from < stop.at && stop.at < to);
            let all = [self.edge(&stops, from, true)].into_iter().chain(within).chain([self.edge(&stops, to, false)]);
            all.map(move |stop| Stop {
                at: ((stop.at + turn - stretch.from) / stretch.width()).clamp(0.0, 1.0),
                ..stop
            })
        };
        (0..(stretch.to - 1e-4).ceil().max(1.0) as u8).map(f32::from).flat_map(turn).collect()
    }

    /// With `inlay`, whose stops are within `stretch`, in place of what was there. The rest is as it was.
    pub(super) fn inlaid(&self, stretch: Stretch, inlay: impl IntoIterator<Item = Stop>) -> Vec<Stop> {
        let stops = self.stops();
        let before = stops.iter().copied().filter(|stop| stop.at < stretch.from);
        let after = stops.iter().copied().filter(|stop| stop.at > stretch.to);
        before
            .chain((stretch.from > 0.0).then(|| self.edge(&stops, stretch.from, false)))
            .chain(inlay)
            .chain((stretch.to < 1.0).then(|| self.edge(&stops, stretch.to, true)))
            .chain(after)
            .collect()
    }

    pub fn reversed(&self) -> Self {
        Self::Stops(
            self.stops().into_iter().rev().map(|stop| Stop { at: number::round(1.0 - stop.at, 4), ..stop }).collect(),
        )
    }
}

impl Preset {
    /// As far as any music can take it.
    pub(super) fn stretch_of_marks(&self, emitter: Emitter) -> Stretch {
        let [centre, shift, spread, steps] =
            [HueCenter, Hue, HueSpread, PaletteSteps].map(|param| self.reach(param.of(emitter)));
        let half =
            spread[0].abs().max(spread[1].abs()) / 2.0 + if steps[1] >= 2.0 { 0.5 / steps[0].max(2.0) } else { 0.0 };
        Stretch { from: centre[0] + shift[0] - half, to: centre[1] + shift[1] + half }
    }

    /// Of the backdrop or the band, given its brightness, hue and span, if it ever shows.
    pub(super) fn stretch_of(&self, params: [super::Param; 3]) -> Option<Stretch> {
        let [light, hue, span] = params.map(|param| self.reach(param.of(Emitter::Main)));
        (light[1] > 0.0).then(|| Stretch::between(hue[0] + span[0].min(0.0), hue[1] + span[1].max(0.0)))
    }

    /// What a new palette for this emitter's marks takes the place of: their own stretch, if anything else uses the rest.
    fn room_of_marks(&self, emitter: Emitter) -> Stretch {
        let Stretch { from, to } = self.stretch_of_marks(emitter).after(0.0);
        let is_shared = self.has(emitter.other()) && !self.is_idle(emitter.other())
            || [GROUND, BAND].into_iter().any(|params| self.stretch_of(params).is_some());
        if !(is_shared && to <= 1.0 + 1e-4) {
            return Stretch::WHOLE;
        }
        let [from, to] = [from - BLUR, to + BLUR].map(|end| number::round(end, 3));
        Stretch { from: if from < 0.02 { 0.0 } else { from }, to: if to > 0.98 { 1.0 } else { to } }
    }

    /// Whether new colours for this emitter's marks would leave the backdrop as it is.
    pub fn can_color_marks_alone(&self, emitter: Emitter) -> bool {
        let marks = self.stretch_of_marks(emitter);
        self.stretch_of(GROUND)
            .is_none_or(|ground| self.room_of_marks(emitter) != Stretch::WHOLE && !marks.touches(ground))
    }

    /// The part of a palette that is this emitter's marks' own.
    pub fn colors_of_marks(&self, emitter: Emitter, slot: Slot) -> Gradient {
        match self.room_of_marks(emitter) {
            Stretch::WHOLE => self.gradient(slot).clone(),
            room => {
                let stops = self.gradient(slot).cropped(room).into_iter();
                Gradient::Stops(stops.map(|stop| Stop { at: number::round(stop.at, 3), ..stop }).collect())
            }
        }
    }

    /// The whole palette in this slot, with `colors` as the marks' own part.
    pub(super) fn with_colors_of_marks(&self, emitter: Emitter, slot: Slot, colors: &Gradient) -> Gradient {
        match self.room_of_marks(emitter) {
            Stretch::WHOLE => colors.clone(),
            room => {
                let inlay =
                    colors.cropped(Stretch::WHOLE).into_iter().map(|stop| Stop { at: room.at(stop.at), ..stop });
                Gradient::Stops(self.gradient(slot).inlaid(room, inlay))
            }
        }
    }

    /// The part of the palette that the backdrop uses, if it shows and the marks leave that to it.
    pub fn stretch_of_background(&self) -> Option<[f32; 2]> {
        let ground = self.stretch_of(GROUND)?.after(0.0);
        let is_its_own = !self.throwing_emitters().any(|emitter| self.stretch_of_marks(emitter).touches(ground));
        (is_its_own && ground.to <= 1.0).then_some([ground.from, ground.to])
    }
}
