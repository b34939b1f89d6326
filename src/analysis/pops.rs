//! Marks that switch on or off where the eye can see, and whether `spawn_fade` can pay for it.

use super::{Sample, share};
use crate::expr::number;
use crate::sim::envelope;

/// A fade-in at least this long reads as an arrival.
pub const ARRIVAL_SECS: f32 = 0.5;
/// The fade that the engine's author found to hide a pop in the middle of the frame.
pub const JUDGED_FADE: f32 = 0.35;
/// Fewer of the marks than this go unnoticed.
const NOTICED_SHARE: f32 = 0.05;
/// A mark that still has this much of its light, this long before it goes, is seen to vanish.
const ABRUPT_LIGHT: f32 = 1.0 / 3.0;
const ABRUPT_SECS: f32 = 0.05;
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
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pops {
    pub birth: Birth,
    pub death: Death,
    pub born_in_view: f32,
    /// The share of all marks that vanish abruptly in view.
    pub cut_in_view: f32,
}

impl Sample {
    pub fn is_born_in_view(&self) -> bool {
        self.flight.duration_secs > 0.0 && self.view.contains(self.flight.origin)
    }

    pub fn ends_in_view(&self) -> bool {
        self.view.contains(self.flight.position(self.flight.duration_secs))
    }

    pub fn arrival_secs(&self) -> f32 {
        self.spawn_fade * self.lifetime
    }

    pub fn birth_pop(&self) -> Option<Pop> {
        let pops = self.is_born_in_view() && self.arrival_secs() < ARRIVAL_SECS - ROUNDING;
        pops.then_some(if self.lifetime < ARRIVAL_SECS { Pop::Unpayable } else { Pop::Payable })
    }

    /// No param fades a mark out, so a pop at death is always unpayable.
    pub fn pops_at_death(&self) -> bool {
        let life = (self.flight.duration_secs - ABRUPT_SECS) / self.flight.life_secs;
        self.ends_in_view() && envelope(life, self.spawn_fade) > ABRUPT_LIGHT
    }
}

impl Pops {
    pub fn of(samples: &[Sample]) -> Self {
        let born_in_view = share(samples, Sample::is_born_in_view);
        let too_brief = |sample: &Sample| sample.birth_pop() == Some(Pop::Unpayable);
        let birth = if born_in_view < NOTICED_SHARE {
            Birth::NothingToPay
        } else if share(samples, |sample| too_brief(sample) && sample.spawn_fade < JUDGED_FADE - ROUNDING)
            >= NOTICED_SHARE
        {
            Birth::Unpayable
        } else if share(samples, too_brief) >= NOTICED_SHARE {
            Birth::SoftSpark
        } else if share(samples, |sample| sample.birth_pop().is_some()) >= NOTICED_SHARE {
            Birth::Unpaid
        } else {
            Birth::Paid
        };

        let cut_in_view = share(samples, Sample::pops_at_death);
        let death = if cut_in_view >= NOTICED_SHARE {
            let by_age = share(samples, |sample| sample.pops_at_death() && sample.flight.ends_by_age());
            if by_age > cut_in_view / 2.0 { Death::CutByShortLife } else { Death::CutAtBound }
        } else if born_in_view >= NOTICED_SHARE
            && share(samples, |sample| sample.is_born_in_view() && sample.ends_in_view()) > born_in_view / 2.0
        {
            Death::DimsInView
        } else {
            Death::NothingToPay
        };
        Self { birth, death, born_in_view, cut_in_view }
    }
}

impl Birth {
    pub fn label(self) -> &'static str {
        match self {
            Self::NothingToPay => "nothing to pay",
            Self::Paid => "paid",
            Self::Unpaid => "unpaid",
            Self::Unpayable => "unpayable",
            Self::SoftSpark => "a soft spark",
        }
    }
}

impl Death {
    pub fn label(self) -> &'static str {
        match self {
            Self::NothingToPay => "nothing to pay",
            Self::DimsInView => "dims in view",
            Self::CutByShortLife | Self::CutAtBound => "unpayable",
        }
    }

    pub fn is_cut(self) -> bool {
        matches!(self, Self::CutByShortLife | Self::CutAtBound)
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
