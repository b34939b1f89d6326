//! New presets that are made from others: a starter, and a copy for another display.

use crate::analysis::adapted;
use crate::preset::builtin::Starter;
use crate::preset::{Edit, EditError, ParsedPreset, Size};
use crate::sim::Display;

/// Starters are written for the usual display.
pub fn starter_for(starter: &Starter, size: Size) -> ParsedPreset {
    let (parsed, usual) = (ParsedPreset::new(starter.text), Display::default());
    let is_alike = (size.aspect() / usual.size.aspect() - 1.0).abs() < 0.05;
    (!is_alike).then(|| adapted(&parsed, usual, size).ok()).flatten().unwrap_or(parsed)
}

/// It has a name of its own, since the player can select only one of two with the same.
pub(super) fn adapted_copy(parsed: &ParsedPreset, from: Display, to: Size) -> Result<ParsedPreset, EditError> {
    let title = parsed.editable()?.title();
    let stem = title.strip_suffix(&format!(" {}", from.size)).unwrap_or(title);
    let identity = Edit::Remove(["studio", "modoki_id"].map(str::to_owned).into());
    adapted(parsed, from, to)?.edited(&[Edit::Name(format!("{stem} {to}")), identity])
}
