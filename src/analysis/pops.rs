//! Marks that switch on or off where the eye can see, and whether `spawn_fade` can pay for it.

use super::shading::{LUMINANCE, Spot};
use super::{Playthrough, Shading, share};
use crate::expr::number;
use crate::preset::Param::{Lifetime, SpawnFade};
use crate::sim::{Object, clock, envelope};

/// A fade-in at least this long reads as an arrival.
pub const ARRIVAL_SECS: f32 = 0.5;
/// The fade that the engine's author found to hide a pop in the middle of the frame.
pub const JUDGED_FADE: f32 = 0.35;
/// Fewer of the marks than this go unnoticed.
const NOTICED_SHARE: f32 = 0.05;
/// A mark that still has this much of its light, this long before it goes, is seen to vanish.
const ABRUPT_LIGHT: f32 = 1.0 / 3.0;
const ABRUPT_SECS: f32 = 0.05;
/// A pixel that changes by this many 8-bit levels from one frame to the next is seen to switch.
const JUMP_LEVELS: f32 = 20.0;
/// A mark that lights by this much in its first frame has not faded in, however long its fade is.
const FLASH_LEVELS: f32 = 64.0;
/// One that has lit by less than this after `ONSET_SECS` has crept in, however short.
const ONSET_LEVELS: f32 = 12.0;
const ONSET_SECS: f32 = 0.1;
/// Lets 0.1 × 5 count as 0.5.
const ROUNDING: f32 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pop {
    /// A longer `spawn_fade` would hide it.
    Payable,
    Unpayable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Birth {
    NothingToPay,
    Paid,
    Unpaid,
    /// Life is too short for any fade to be an arrival.
    Unpayable,
    /// Marks hide the backdrop before they have any light.
    DarkSpot,
    /// Unpayable, but faded enough to read as a spark.
    SoftSpark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Death {
    NothingToPay,
    /// Born and dying in view, covered only by the engine's own dimming.
    DimsInView,
    /// Life is so short that the dimming reads as a cut.
    CutByShortLife,
    /// Zoom or pan has brought the retirement bound on screen.
    CutAtBound,
    /// Marks still hide the backdrop when they have no light left.
    DarkSpot,
}

/// How a mark that is born in view comes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    /// Its light seems to switch on.
    pub pop: Option<Pop>,
    /// Its life is too short for an arrival, but it has a long enough fade to read as a spark.
    pub is_soft_spark: bool,
    pub is_dark_spot: bool,
}

/// How a mark that ends in view goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Dimmed,
    Cut,
    DarkSpot,
}

impl Shading<'_> {
    /// `self` is the frame that first draws `object`, or stands in for it.
    pub fn arrival(&self, object: &Object) -> Option<Arrival> {
        if object.flight.duration_secs <= 0.0 || !self.view.contains(object.flight.origin) {
            return None;
        }
        let (lifetime, fade) = (self.values()[Lifetime], self.values()[SpawnFade]);
        // The usual life, so that marks thrown together share a verdict.
        let mut usual = *object;
        usual.flight.life_secs = lifetime;
        let lit_by = |age_secs: f32, fade: f32| {
            let mut shading = *self;
            shading.appearance.values[SpawnFade] = fade;
            let spot = shading.spot_at(&usual, age_secs).unhidden();
            self.step(spot.faded(0.0), spot)
        };
        let pops = if fade * lifetime < ARRIVAL_SECS - ROUNDING {
            lit_by(ONSET_SECS.min(lifetime / 2.0), fade) >= ONSET_LEVELS
        } else {
            lit_by(clock::DT, fade) >= FLASH_LEVELS
        };
        let is_payable = || lifetime >= ARRIVAL_SECS && lit_by(clock::DT, 1.0) < FLASH_LEVELS;
        let first = || self.spot_at(object, clock::time(object.appears) - object.birth);
        Some(Arrival {
            pop: pops.then(|| if is_payable() { Pop::Payable } else { Pop::Unpayable }),
            is_soft_spark: lifetime < ARRIVAL_SECS && fade >= JUDGED_FADE - ROUNDING,
            is_dark_spot: self.may_darken() && self.is_dark_jump(first(), 0.0),
        })
    }

    /// `self` is the frame that last draws `object`, or stands in for it.
    pub fn ending(&self, object: &Object) -> Option<Ending> {
        let flight = &object.flight;
        if !self.view.contains(flight.position(flight.duration_secs)) {
            return None;
        }
        let last = || self.spot_at(object, clock::time(object.expires - 1) - object.birth);
        let trails = self.trails();
        let is_bright =
            envelope((flight.duration_secs - ABRUPT_SECS) / flight.life_secs, self.values()[SpawnFade]) > ABRUPT_LIGHT;
        let is_cut = |spot: Spot| self.step(spot, spot.faded(trails)) >= JUMP_LEVELS;
        Some(if is_bright && is_cut(last().unhidden()) {
            Ending::Cut
        } else if self.may_darken() && self.is_dark_jump(last(), trails) {
            Ending::DarkSpot
        } else {
            Ending::Dimmed
        })
    }

    fn spot_at(&self, object: &Object, age_secs: f32) -> Spot {
        let mut appearance = self.appearance;
        appearance.time = object.birth + age_secs;
        self.spot(&appearance.of(object))
    }

    fn may_darken(&self) -> bool {
        self.values().stages().occlusion
    }

    /// Whether `spot` is darker than its backdrop, and its pixel jumps when only `left` of the mark is there.
    fn is_dark_jump(&self, spot: Spot, left: f32) -> bool {
        let without = spot.faded(left);
        let is_darker = |than: Spot| self.toned(spot).dot(LUMINANCE) < self.toned(than).dot(LUMINANCE);
        is_darker(without) && is_darker(spot.unhidden()) && self.step(without, spot) >= JUMP_LEVELS
    }
}

/// Shares are of the marks that reach the view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pops {
    /// The verdicts on the marks' own light, whatever they hide.
    pub light_birth: Birth,
    pub light_death: Death,
    pub born_in_view: f32,
    pub born_and_ending_in_view: f32,
    /// Those whose light switches on.
    pub popping_in: f32,
    /// Those that vanish while they are still bright.
    pub cut_in_view: f32,
    pub dark_at_birth: f32,
    pub dark_at_death: f32,
}

/// Whether a share of the marks is enough to be seen.
pub fn is_noticed(share: f32) -> bool {
    share >= NOTICED_SHARE
}

impl Pops {
    pub(super) fn of(playthrough: &Playthrough) -> Self {
        let follow = |object: &Object| {
            (
                playthrough.shading(object.appears).arrival(object),
                playthrough.shading(object.expires - 1).ending(object),
            )
        };
        let marks: Vec<_> =
            playthrough.seen().map(|mark| (follow(&mark.object), mark.flight().ends_by_age())).collect();
        let arriving =
            |test: fn(Arrival) -> bool| share(marks.iter().map(|((arrival, _), _)| arrival.is_some_and(test)));
        let ending = |how: Ending| share(marks.iter().map(|((_, ending), _)| *ending == Some(how)));

        let (born_in_view, popping_in) = (arriving(|_| true), arriving(|arrival| arrival.pop.is_some()));
        let light_birth = if !is_noticed(born_in_view) {
            Birth::NothingToPay
        } else if is_noticed(arriving(|arrival| arrival.pop == Some(Pop::Unpayable) && !arrival.is_soft_spark)) {
            Birth::Unpayable
        } else if is_noticed(arriving(|arrival| arrival.pop == Some(Pop::Unpayable))) {
            Birth::SoftSpark
        } else if is_noticed(popping_in) {
            Birth::Unpaid
        } else {
            Birth::Paid
        };

        let cut_in_view = ending(Ending::Cut);
        let born_and_ending_in_view =
            share(marks.iter().map(|((arrival, ending), _)| arrival.is_some() && ending.is_some()));
        let light_death = if is_noticed(cut_in_view) {
            let by_age = share(marks.iter().map(|((_, ending), by_age)| *ending == Some(Ending::Cut) && *by_age));
            if by_age > cut_in_view / 2.0 { Death::CutByShortLife } else { Death::CutAtBound }
        } else if is_noticed(born_in_view) && born_and_ending_in_view > born_in_view / 2.0 {
            Death::DimsInView
        } else {
            Death::NothingToPay
        };
        Self {
            light_birth,
            light_death,
            born_in_view,
            born_and_ending_in_view,
            popping_in,
            cut_in_view,
            dark_at_birth: arriving(|arrival| arrival.is_dark_spot),
            dark_at_death: ending(Ending::DarkSpot),
        }
    }

    pub fn birth(&self) -> Birth {
        if is_noticed(self.dark_at_birth) { Birth::DarkSpot } else { self.light_birth }
    }

    pub fn death(&self) -> Death {
        if is_noticed(self.dark_at_death) && !self.light_death.is_unpayable() {
            Death::DarkSpot
        } else {
            self.light_death
        }
    }
}

impl Birth {
    pub fn label(self) -> &'static str {
        match self {
            Self::NothingToPay => "out of view",
            Self::Paid => "fades in",
            Self::Unpaid => "pops in",
            Self::Unpayable | Self::DarkSpot => "unpayable pop",
            Self::SoftSpark => "a soft spark",
        }
    }

    /// What scripts read.
    pub fn json_value(self) -> &'static str {
        match self {
            Self::NothingToPay => "nothing to pay",
            Self::Paid => "paid",
            Self::Unpaid => "unpaid",
            Self::Unpayable | Self::DarkSpot => "unpayable",
            Self::SoftSpark => "a soft spark",
        }
    }

    pub fn is_unpayable(self) -> bool {
        matches!(self, Self::Unpayable | Self::DarkSpot)
    }
}

impl Death {
    pub fn label(self) -> &'static str {
        match self {
            Self::NothingToPay => "no pop",
            Self::DimsInView => "dims in view",
            Self::CutByShortLife | Self::CutAtBound | Self::DarkSpot => "cut off",
        }
    }

    /// What scripts read.
    pub fn json_value(self) -> &'static str {
        match self {
            Self::NothingToPay => "nothing to pay",
            Self::DimsInView => "dims in view",
            Self::CutByShortLife | Self::CutAtBound | Self::DarkSpot => "unpayable",
        }
    }

    pub fn is_unpayable(self) -> bool {
        matches!(self, Self::CutByShortLife | Self::CutAtBound | Self::DarkSpot)
    }
}

/// A fade, in steps of 0.05, that gives about a second of arrival but passes the judged fade only if it must.
pub fn paying_fade(lifetime: f32) -> f32 {
    const STEP: f32 = 0.05;
    let least = (ARRIVAL_SECS / lifetime / STEP - ROUNDING).ceil() * STEP;
    let leisurely = ((1.0 / lifetime / STEP).round() * STEP).min(JUDGED_FADE);
    number::round(leisurely.max(least).min(1.0), 2)
}

/// The most light that a mark reaches with this fade.
pub fn peak_light(spawn_fade: f32) -> f32 {
    (0..=200).map(|step| envelope(step as f32 / 200.0, spawn_fade)).fold(0.0, f32::max)
}
