//! What a finding offers to do, and how much of the look that may change.

use crate::analysis::{Look, Playthrough};
use crate::preset::{Edit, Param};

/// One undoable step.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub label: String,
    pub edits: Vec<Edit>,
    pub(super) leeway: Leeway,
}

/// The part of the look that is itself the fault, and so cannot be kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Leeway {
    None,
    /// It must bring back about as many marks as the rate asked for.
    LostMarks,
    Count,
    Light,
    Layout,
    /// What was drawn was never what was meant.
    Everything,
}

impl Fix {
    pub fn new(label: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self { label: label.into(), edits, leeway: Leeway::None }
    }

    /// Named for the values that it sets.
    pub fn setting(edits: Vec<Edit>) -> Self {
        let describe = |edit: &Edit| match edit {
            Edit::Base(param, base) => {
                Some(format!("{} to {}", param.label().to_lowercase(), param.spec().show(*base)))
            }
            Edit::Expression(param, text) => Some(format!("{} to {text}", param.label().to_lowercase())),
            _ => None,
        };
        Self::new(format!("Set {}", edits.iter().filter_map(describe).collect::<Vec<_>>().join(", ")), edits)
    }

    /// Moves each param from a value that it has to a value that is wanted.
    pub(super) fn shifting(playthrough: &Playthrough, shifts: &[(Param, f32, f32)]) -> Self {
        let edit = |&(param, now, wanted): &(Param, f32, f32)| {
            Edit::shift(&playthrough.scene.preset, playthrough.address(param), now, wanted)
        };
        Self::setting(shifts.iter().map(edit).collect())
    }

    /// The same with one more value set.
    pub(super) fn and(self, edit: Edit) -> Self {
        Self { leeway: self.leeway, ..Self::setting([self.edits, vec![edit]].concat()) }
    }

    pub(super) fn changing(self, leeway: Leeway) -> Self {
        Self { leeway, ..self }
    }

    /// Edits apply to the repaired text, so a fix that needs none of its own is just the repairs.
    pub fn is_repair(&self) -> bool {
        self.edits.is_empty()
    }
}

impl Leeway {
    /// Whether the rest of the look is kept.
    pub fn allows(self, before: &Playthrough, after: &Playthrough) -> bool {
        let looks = || before.look().map(|before| (before, after.look()));
        let keeps = |parts: &[fn(&Look, &Look) -> bool]| {
            looks()
                .is_none_or(|(before, after)| after.is_some_and(|after| parts.iter().all(|kept| kept(&after, &before))))
        };
        match self {
            Self::None => keeps(&[Look::has_count_of, Look::has_light_of, Look::has_layout_of]),
            Self::LostMarks => {
                let (was, now) = (before.throughput().rate, after.throughput().rate.thrown);
                now >= 0.98 * was.thrown && (0.7..=1.4).contains(&(now / was.asked))
            }
            Self::Count => keeps(&[Look::has_light_of, Look::has_layout_of]),
            Self::Light => keeps(&[Look::has_count_of, Look::has_layout_of]),
            Self::Layout => keeps(&[Look::has_count_of, Look::has_light_of]),
            Self::Everything => true,
        }
    }
}
