//! New presets that are made from others: a starter, and a copy for another display.

use crate::analysis::{adapted, kick_threshold};
use crate::preset::builtin::Starter;
use crate::preset::{Burst, Edit, EditError, Emitter, ParsedPreset, Size, Trigger};
use crate::sim::{Display, Drive};

/// Starters are written for the usual display, and for the groove's kicks.
pub fn starter_for(starter: &Starter, size: Size, drive: &Drive) -> ParsedPreset {
    let (parsed, usual) = (ParsedPreset::new(starter.text), Display::default());
    let is_alike = (size.aspect() / usual.size.aspect() - 1.0).abs() < 0.05;
    let parsed = (!is_alike).then(|| adapted(&parsed, usual, size).ok()).flatten().unwrap_or(parsed);
    let fitted = || {
        let burst = parsed.editable().ok()?.burst(Emitter::Main)?;
        let trigger = Some(Trigger::Kick(kick_threshold(drive)?));
        parsed.edited(&[Edit::Burst(Emitter::Main, Some(Burst { trigger, ..burst }))]).ok()
    };
    fitted().unwrap_or(parsed)
}

/// It has a name of its own, since the player can select only one of two with the same.
pub(super) fn adapted_copy(parsed: &ParsedPreset, from: Display, to: Size) -> Result<ParsedPreset, EditError> {
    let title = parsed.editable()?.title();
    let stem = title.strip_suffix(&format!(" {}", from.size)).unwrap_or(title);
    let identity = Edit::Remove(["studio", "modoki_id"].map(str::to_owned).into());
    adapted(parsed, from, to)?.edited(&[Edit::Name(format!("{stem} {to}")), identity])
}
