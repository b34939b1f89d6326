//! Latches, and the moments in the music that controls set them off on.

use super::{Address, Edit, EditError, Preset, Reaction, ReactionEdit};
use crate::expr::{Expr, MAX_LATCHES, form, is_builtin};

#[derive(Clone, Debug, PartialEq)]
pub struct Latch {
    pub name: String,
    pub arm: Expr,
    pub fire: Expr,
    pub hold_secs: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trigger {
    /// A hit on which the bass passes this level.
    Kick(f32),
    /// A hit on which the onset passes this level. At 0 it is every one.
    Hit(f32),
    Bar,
    /// This many seconds apart.
    Interval(f32),
}

/// Real levels peak up to three frames after their hit.
const JUST_HIT: &str = "time_since_beat < 0.06";
const KICK: [&str; 2] = [JUST_HIT, "(time_since_beat < 0.06) * (bass > #)"];
const STRONG_HIT: [&str; 2] = [JUST_HIT, "(time_since_beat < 0.06) * (onset > #)"];
const HIT: [&str; 2] = ["beat", "beat"];
const BAR: [&str; 2] = ["bar_phase < 0.5", "beat"];
const INTERVAL: [&str; 2] = ["mod(time, #) < #", "(mod(time, #) < #)"];

impl Latch {
    /// Prewarm invents its whole past from the first frame, which must therefore not be a firing.
    pub const AFTER_THE_START: &str = " * (time > 0.1)";
}

impl Trigger {
    pub const USUAL: [Self; 4] = [Self::Kick(0.9), Self::Hit(0.0), Self::Bar, Self::Interval(2.0)];

    pub fn label(self) -> &'static str {
        match self {
            Self::Kick(_) => "Kick",
            Self::Hit(_) => "Hit",
            Self::Bar => "Bar",
            Self::Interval(_) => "Interval",
        }
    }

    /// `None` for a latch that was written by hand.
    pub fn of(latch: &Latch) -> Option<Self> {
        let read = |[arm, fire]: [&str; 2]| {
            form::read(arm, latch.arm.text())?;
            let later = Latch::AFTER_THE_START;
            let fires = [fire.to_owned(), format!("{fire}{later}"), format!("({fire}){later}")];
            let numbers = fires.iter().find_map(|fire| form::read(fire, latch.fire.text()))?;
            Some(numbers.first().map_or(0.0, |(_, number)| *number))
        };
        let is_armed_alike =
            |secs: &f32| form::numbers(INTERVAL[0], latch.arm.text()).is_some_and(|[armed, _]| armed == *secs);
        read(KICK)
            .map(Self::Kick)
            .or(read(STRONG_HIT).or(read(HIT)).map(Self::Hit))
            .or(read(BAR).map(|_| Self::Bar))
            .or(read(INTERVAL).filter(is_armed_alike).map(Self::Interval))
    }

    pub fn latch(self, name: &str, hold_secs: f32) -> Latch {
        let ([arm, fire], number) = match self {
            Self::Kick(level) => (KICK, level),
            Self::Hit(..=0.0) => (HIT, 0.0),
            Self::Hit(level) => (STRONG_HIT, level),
            Self::Bar => (BAR, 0.0),
            Self::Interval(secs) => (INTERVAL, secs),
        };
        let expr = |form: &str| {
            Expr::parse(&form::write(form, &[number, number / 2.0]), &[]).unwrap_or_else(|_| Expr::of_number(0.0))
        };
        Latch {
            name: name.to_owned(),
            arm: expr(arm),
            fire: expr(&format!("{fire}{}", Latch::AFTER_THE_START)),
            hold_secs,
        }
    }
}

impl Preset {
    pub fn latch(&self, name: &str) -> Option<&Latch> {
        self.latches.iter().find(|latch| latch.name == name)
    }

    /// `wanted`, with a number after it if that is taken.
    pub fn unused_latch_name(&self, wanted: &str) -> String {
        let names = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted}{number}")));
        names.into_iter().find(|name| self.latch(name).is_none() && !is_builtin(name)).unwrap_or_default()
    }

    pub(super) fn require_room_for_latches(&self, count: usize) -> Result<(), EditError> {
        match self.latches.len() + count <= MAX_LATCHES {
            true => Ok(()),
            false => Err(EditError(format!(
                "Ritmolux allows {MAX_LATCHES} latches. The preset has {}, and this needs {count} more.",
                self.latches.len()
            ))),
        }
    }

    /// The params whose expressions read this latch.
    pub fn readers_of(&self, name: &str) -> impl Iterator<Item = (Address, &Expr)> {
        let index = self.latches.iter().position(|latch| latch.name == name);
        let exprs = self.bindings.iter().map(|(param, binding)| (*param, &binding.expr));
        exprs.filter(move |(_, expr)| index.is_some_and(|index| expr.mentions_latch(index)))
    }

    /// The engine warns of a latch that nothing reads, so a new one comes with a reaction to it.
    pub(super) fn steps_to_add_latch(&self, param: Address, trigger: Trigger) -> Result<Vec<Edit>, EditError> {
        self.require_room_for_latches(1)?;
        let name = self.unused_latch_name("pulse");
        let (latch, reaction) = (trigger.latch(&name, 0.1), Reaction::Latch(name));
        let amount = reaction.usual_amount(param, self);
        Ok(vec![Edit::Latch(latch), Edit::React(param, ReactionEdit::Add(reaction, amount))])
    }

    /// It takes its burst or its reactions with it, one at a time. Elsewhere it is left at 0, as between firings.
    pub(super) fn steps_to_remove_latch(&self, name: &str) -> Vec<Edit> {
        let Some((param, expr)) = self.readers_of(name).next() else {
            return vec![Edit::Remove(vec!["latch".to_owned(), name.to_owned()])];
        };
        let reaction = self.reactions(param).iter().position(|it| it.reaction == Reaction::Latch(name.to_owned()));
        let step = match (reaction, self.burst_timed_by(name)) {
            (_, Some(emitter)) => Edit::Burst(emitter, None),
            (Some(index), None) => Edit::React(param, ReactionEdit::Remove(index)),
            (None, None) => Edit::Expression(param, expr.renamed(name, "0")),
        };
        vec![step, Edit::RemoveLatch(name.to_owned())]
    }
}
