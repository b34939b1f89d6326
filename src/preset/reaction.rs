//! Ready-made ways for a param to move. Each is a term that is added to its expression, and is read back from there.

use super::{Address, Edit, Emitter, Param, Preset, Smoothing};
use crate::expr::{Term, form, number};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reaction {
    Bass,
    Mid,
    Treble,
    Onset,
    Beat,
    EachHit,
    Wobble,
    Cycle,
    SlowNoise,
    Variety,
    Latch(String),
}

/// A reaction as it stands in an expression.
#[derive(Clone, Debug, PartialEq)]
pub struct Reacting {
    pub reaction: Reaction,
    pub amount: f32,
    /// For one that keeps its own time.
    pub period_secs: Option<f32>,
    term: Term,
}

/// Those that change a reaction have its place among the param's.
#[derive(Clone, Debug, PartialEq)]
pub enum ReactionEdit {
    Add(Reaction, f32),
    /// The amount of the first of its kind, which is added if there is none.
    Set(Reaction, f32),
    Amount(usize, f32),
    Period(usize, f32),
    Replace(usize, Reaction),
    Remove(usize),
}

impl Reaction {
    const READY_MADE: [Self; 10] = [
        Self::Bass,
        Self::Mid,
        Self::Treble,
        Self::Onset,
        Self::Beat,
        Self::EachHit,
        Self::Wobble,
        Self::Cycle,
        Self::SlowNoise,
        Self::Variety,
    ];

    pub fn all(preset: &Preset) -> impl Iterator<Item = Self> {
        Self::READY_MADE.into_iter().chain(preset.latches.iter().map(|latch| Self::Latch(latch.name.clone())))
    }

    /// Its label, its form and its help.
    fn spec(&self) -> [&str; 3] {
        match self {
            Self::Bass => ["bass", "bass", "Follows the low end: kicks and the bass line"],
            Self::Mid => ["mid", "mid", "Follows voices, chords and snares"],
            Self::Treble => ["treble", "treb", "Follows hats and cymbals"],
            Self::Onset => ["onset", "onset", "Jumps with any sharp change in the sound, and eases back"],
            Self::Beat => ["beat", "beat", "Jumps on each hit, and eases back"],
            Self::EachHit => {
                ["random per hit", "(2 * hash(beat_index + #) - 1)", "Takes a new value on each hit, to either side"]
            }
            Self::Wobble => ["wobble", "(2 * noise(time / # + #) - 1)", "Wanders smoothly to either side"],
            Self::Cycle => ["cycle", "sin(tau * time / #)", "Swings to either side and back, at a steady pace"],
            Self::SlowNoise => ["slow noise", "noise(time * 0.2)", "Drifts slowly, to one side only"],
            Self::Variety => [
                "variety",
                "(2 * hash(time + #) - 1)",
                "Takes a new value on each frame, so marks born on different frames differ",
            ],
            Self::Latch(name) => [name, name, "Jumps while this latch holds, and eases back"],
        }
    }

    pub fn label(&self) -> &str {
        self.spec()[0]
    }

    fn form(&self) -> &str {
        self.spec()[1]
    }

    pub fn help(&self) -> &str {
        self.spec()[2]
    }

    /// Whether it goes as far below the base as above it.
    pub fn is_centred(&self) -> bool {
        matches!(self, Self::EachHit | Self::Wobble | Self::Cycle | Self::Variety)
    }

    /// Whether it can be seen on `param`. A new value on every frame only flickers, unless a mark keeps it from birth.
    pub fn suits(&self, param: Param) -> bool {
        use Param::*;
        *self != Self::Variety || matches!(param, Gravity | LaunchSpeed | LaunchAngle | Lifetime | SourceY)
    }

    fn usual_period_secs(&self) -> Option<f32> {
        match self {
            Self::Wobble => Some(2.0),
            Self::Cycle => Some(8.0),
            _ => None,
        }
    }

    /// A pulse is gone in a frame or two, so it needs a slow return to be seen.
    fn return_secs(&self) -> f32 {
        match self {
            Self::Onset => 0.2,
            Self::Beat | Self::Latch(_) => 0.25,
            _ => 0.0,
        }
    }

    /// Where the form has a place for it, each param draws from its own place among the random numbers, or two that wobble would do so in step.
    fn signal(&self, param: Address) -> String {
        let place =
            7.0 * f32::from(param.param() as u8) + if param.written_with() == Emitter::Layer { 3.5 } else { 0.5 };
        form::write(self.form(), &Vec::from_iter(self.usual_period_secs().into_iter().chain([place])))
    }

    /// Enough to be seen, and not so much as to lose the look.
    pub fn usual_amount(&self, param: Address, preset: &Preset) -> f32 {
        let (spec, base) = (param.spec(), preset.base(param));
        let width = spec.slider.end() - spec.slider.start();
        let share = if param.param() == Param::SpawnRate && !self.is_centred() { 1.0 } else { 0.4 };
        let amount =
            if base > 0.0 && *spec.slider.start() >= 0.0 { (base * share).min(width / 4.0) } else { width / 20.0 };
        // Near its limit, a param can only go the other way.
        spec.snapped(if base + amount > *spec.limits.end() && !self.is_centred() { -amount } else { amount })
    }
}

impl Preset {
    /// In the order that they are written in. A burst's own term is not one of them.
    pub fn reactions(&self, param: Address) -> Vec<Reacting> {
        let Some(expr) = self.expr(param) else { return Vec::new() };
        let burst = self.burst_term(param);
        let read = |term: Term| {
            let signal = &expr.text()[term.signal.clone()];
            let (numbers, reaction) =
                Reaction::all(self).find_map(|reaction| Some((form::read(reaction.form(), signal)?, reaction)))?;
            let period_secs = reaction.usual_period_secs().map(|_| numbers[0].1);
            Some(Reacting { reaction, amount: term.weight, period_secs, term })
        };
        expr.moving_terms().into_iter().filter(|term| Some(term) != burst.as_ref()).filter_map(read).collect()
    }

    /// `text` as the expression, but for a burst or a painted area, which have controls of their own.
    pub fn retyped(&self, param: Address, text: &str) -> Edit {
        let keeping = || {
            let (old, typed) = (self.expr(param)?, self.parse(text).ok()?);
            let kept = &old.text()[self.burst_term(param).or(self.painting_term(param))?.unsigned()];
            (typed.gate().is_none() && !text.contains(kept)).then(|| old.with_body(&typed.plus(kept)))
        };
        Edit::Expression(param, keeping().unwrap_or(text.to_owned()))
    }

    /// Whether `param`'s expression holds anything but a base and what the controls show.
    pub fn is_written_by_hand(&self, param: Address) -> bool {
        let shown = self.reactions(param).len()
            + usize::from(self.burst_term(param).is_some())
            + usize::from(self.is_painted(param));
        self.expr(param).is_some_and(|expr| {
            expr.moving_terms().len() > shown || expr.gate().is_some() && self.burst_term(param).is_none()
        })
    }
}

impl ReactionEdit {
    pub(super) fn describe(&self, before: &Preset, param: Address) -> String {
        let (name, reactions) = (param.label(), before.reactions(param));
        let label = |index: &usize| reactions.get(*index).map_or("", |reacting| reacting.reaction.label());
        let by = |label: &str, amount: f32| format!("{name} reacts to {label} by {}", param.spec().show(amount));
        match self {
            Self::Add(reaction, amount) | Self::Set(reaction, amount) => by(reaction.label(), *amount),
            Self::Amount(index, amount) => by(label(index), *amount),
            Self::Period(index, secs) => format!("{name} {} over {secs} s", label(index)),
            Self::Replace(_, reaction) => format!("{name} reacts to {}", reaction.label()),
            Self::Remove(index) => format!("Remove {} from {name}", label(index)),
        }
    }

    pub(super) fn steps(&self, preset: &Preset, param: Address) -> Option<Vec<Edit>> {
        let (expr, before) = (&*preset.expr_or_default(param), preset.reactions(param));
        let pulse = |reaction: &Reaction, amount: f32| (reaction.return_secs(), amount);
        let was = Vec::from_iter(before.iter().map(|reacting| pulse(&reacting.reaction, reacting.amount)));
        let mut now = was.clone();
        let text = match self {
            Self::Set(reaction, amount) => {
                let present = before.iter().position(|reacting| reacting.reaction == *reaction);
                let edit = present.map_or(Self::Add(reaction.clone(), *amount), |index| Self::Amount(index, *amount));
                return edit.steps(preset, param);
            }
            Self::Add(reaction, amount) => {
                now.push(pulse(reaction, *amount));
                expr.plus(&format!("{} * {}", reaction.signal(param), number::write(*amount)))
            }
            Self::Amount(index, amount) => {
                now.get_mut(*index)?.1 = *amount;
                expr.with_weight(&before[*index].term, *amount)
            }
            Self::Period(index, secs) => {
                let Reacting { reaction, term, .. } = before.get(*index).filter(|it| it.period_secs.is_some())?;
                let (span, _) = form::read(reaction.form(), &expr.text()[term.signal.clone()])?.swap_remove(0);
                expr.with(term.signal.start + span.start..term.signal.start + span.end, &number::write(*secs))
            }
            Self::Replace(index, reaction) => {
                now.get_mut(*index)?.0 = reaction.return_secs();
                expr.with(before[*index].term.signal.clone(), &reaction.signal(param))
            }
            Self::Remove(index) => {
                let term = &before.get(*index)?.term;
                now.remove(*index);
                expr.without(term)
            }
        };
        // Timing that the designer has chosen stays. A value that is meant to jump on each frame must not be smoothed.
        let has_variety = |text: &str| text.contains("hash(time");
        let ours = |reactions: &[(f32, f32)], text: &str| {
            if has_variety(text) { Smoothing::default() } else { smoothing_for(reactions) }
        };
        let (smoothing, wanted) = (preset.timing(param).0, ours(&now, &text));
        let is_ours = smoothing == ours(&was, expr.text()) && expr.gate().is_none();
        let timing = (is_ours && smoothing != wanted).then_some(Edit::Smoothing(param, wanted));
        Some([Edit::Expression(param, text)].into_iter().chain(timing).collect())
    }
}

/// For the first of these return times and amounts that is a pulse's: at once on the way out, and slowly back.
fn smoothing_for(reactions: &[(f32, f32)]) -> Smoothing {
    match reactions.iter().find(|(return_secs, _)| *return_secs > 0.0) {
        // A dip goes out by falling, which is the release.
        Some(&(secs, ..0.0)) => Smoothing { attack: secs, release: 0.0 },
        Some(&(secs, _)) => Smoothing { attack: 0.0, release: secs },
        None => Smoothing::default(),
    }
}
