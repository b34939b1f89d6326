//! The numbers that a drive can set, and their names.

use std::fmt;

use strum::IntoEnumIterator;

use crate::expr::{Scope, Variable, nearest};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Variable(Variable),
    Band(usize),
}

impl Signal {
    fn variables() -> impl Iterator<Item = Variable> {
        Variable::iter().filter(|variable| variable.help().is_some() && *variable != Variable::Time)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Self::variables().map(Self::Variable).chain((0..Scope::BANDS).map(Self::Band))
    }

    /// In any case.
    pub(super) fn named(name: &str) -> Option<Self> {
        let name = name.trim().to_lowercase();
        let band = name.strip_prefix("bin").and_then(|index| index.parse().ok()).filter(|index| *index < Scope::BANDS);
        Self::variables().find(|variable| variable.name() == name).map(Self::Variable).or(band.map(Self::Band))
    }

    /// The variable that `name` is most likely a misspelling of.
    pub(super) fn nearest(name: &str) -> Option<&'static str> {
        nearest(name.trim(), Self::variables().map(Variable::name))
    }

    pub(super) fn why_unknown(name: &str) -> String {
        match Self::nearest(name) {
            Some(near) => format!("`{name}` is not an audio variable; did you mean `{near}`?"),
            None => format!("`{name}` is not an audio variable, such as bass, mid, treb, onset, beat or bin0 to bin63"),
        }
    }
}

impl fmt::Display for Signal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Variable(variable) => formatter.write_str(variable.name()),
            Self::Band(band) => write!(formatter, "bin{band}"),
        }
    }
}
