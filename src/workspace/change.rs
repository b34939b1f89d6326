//! The steps of a document's history, and what each does to the two sides.

use std::sync::Arc;

use super::{Comparison, PresetPart, Side, stage_edits};
use crate::analysis::edit_for_rate;
use crate::preset::{Address, Edit, EditError, Emitter, ParsedPreset, Preset, file};
use crate::sim::Drive;

/// Anything that can be undone.
#[derive(Clone, Debug)]
pub enum Change {
    /// Fixes the formatting errors whose meaning is plain, even if other faults remain.
    Repair,
    /// With no label, the first edit names the step.
    Edit {
        side: Side,
        edits: Vec<Edit>,
        label: Option<String>,
    },
    /// Makes an emitter of A throw this many marks a second, on average over these frames of the drive.
    MeanRate {
        emitter: Emitter,
        per_second: f32,
        drive: Drive,
        frames: u32,
    },
    Text {
        text: String,
        label: String,
    },
    Compare(Comparison),
    /// Puts another param's sliders under the pictures.
    Focus(Address),
    /// Makes one side like the other in one thing.
    Take {
        part: PresetPart,
        to: Side,
    },
    Swap,
    /// Ends the comparison.
    Keep(Side),
}

impl Change {
    pub fn of(edits: impl Into<Vec<Edit>>) -> Self {
        Self::Edit { side: Side::A, edits: edits.into(), label: None }
    }

    pub fn named(label: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self::Edit { side: Side::A, edits, label: Some(label.into()) }
    }

    /// Those whose values it sets.
    pub(super) fn params(&self) -> impl Iterator<Item = Address> {
        let edits = if let Self::Edit { edits, .. } = self { &edits[..] } else { &[] };
        edits.iter().filter_map(Edit::param)
    }

    /// The param whose value it sets, if it is about just that one.
    pub(super) fn only_param(&self) -> Option<Address> {
        let mut params = self.params();
        params.next().filter(|first| params.all(|other| other == *first))
    }

    /// The step's name, the new A and the new comparison.
    pub(super) fn applied(
        self,
        a: &Arc<ParsedPreset>,
        b: Option<&Arc<ParsedPreset>>,
        comparison: Option<Comparison>,
    ) -> Result<(String, Arc<ParsedPreset>, Option<Comparison>), EditError> {
        let same_a = Arc::clone(a);
        Ok(match (self, b.zip(comparison.clone())) {
            (Self::Text { text, .. }, _) if text.len() > file::MAX_BYTES => {
                return Err(EditError("That would take the file over the limit of 1 MiB.".to_owned()));
            }
            (Self::Text { text, label }, _) => (label, Arc::new(ParsedPreset::new(text)), comparison),
            (Self::Repair, _) => {
                (ParsedPreset::REPAIR_LABEL.to_owned(), Arc::new(ParsedPreset::new(a.repaired_text())), comparison)
            }
            (Self::Edit { side: Side::A, mut edits, label }, _) => {
                edits.extend(stage_edits::companions(a.editable()?, &edits));
                let edited = a.edited(&edits)?;
                let label = label.unwrap_or(describe(&edits, a.editable()?, edited.editable()?));
                (label, Arc::new(edited), comparison)
            }
            (Self::MeanRate { emitter, per_second, drive, frames }, _) => {
                return Self::of([edit_for_rate(a.editable()?, emitter, &drive, frames, per_second)])
                    .applied(a, b, comparison);
            }
            (Self::Compare(mut new), _) => {
                // What B starts with stays as it is, wherever A's own value goes.
                new.pin_overrides(new.b(a).editable()?);
                let label = format!("Compare {}", new.subject());
                (label, same_a, Some(new))
            }
            (_, None) => return Err(EditError("There is no comparison open.".to_owned())),
            (Self::Edit { edits, .. }, Some((b, mut comparison))) => {
                let edited = b.edited(&edits)?;
                let after: &Preset = edited.editable()?;
                edits.iter().filter_map(Edit::param).for_each(|param| comparison.pin(PresetPart::Param(param), after));
                if edits.iter().any(|edit| matches!(edit, Edit::Source(_) | Edit::Paint(..))) {
                    let changed = PresetPart::differing(b.editable()?, after);
                    changed.into_iter().for_each(|part| comparison.pin(part, after));
                }
                comparison.has_work = true;
                (format!("B: {}", describe(&edits, b.editable()?, after)), same_a, Some(comparison))
            }
            (Self::Focus(focus), Some((b, mut comparison))) => {
                comparison.focus = focus;
                comparison.pin(PresetPart::Param(focus), b.editable()?);
                (format!("Compare {}", focus.label().to_lowercase()), same_a, Some(comparison))
            }
            (Self::Take { part, to }, Some((b, mut comparison))) => {
                let a = if to == Side::A { Arc::new(a.edited(&part.edits_to_match(b.editable()?))?) } else { same_a };
                comparison.follow(part, a.editable()?);
                (format!("{} from {} to {}", part.label(), to.other().letter(), to.letter()), a, Some(comparison))
            }
            (Self::Swap, Some((b, comparison))) => {
                ("Swap A and B".to_owned(), Arc::clone(b), Some(comparison.swapped(a, b)?))
            }
            (Self::Keep(Side::A), _) => ("Keep A".to_owned(), same_a, None),
            (Self::Keep(Side::B), Some((b, _))) => ("Keep B".to_owned(), Arc::clone(b), None),
        })
    }
}

fn describe(edits: &[Edit], before: &Preset, after: &Preset) -> String {
    edits.first().map_or_default(|edit| edit.describe(before, after))
}
