//! Telling a preset with a faulty `system` line from some other program's TOML, which must never be repaired.

use std::collections::HashSet;

use super::Param;
use super::load::{HEADINGS, SYSTEMS};
use super::syntax::{Form, Layout};
use crate::preset::table::PARAMS;

/// Params that any program's settings might have.
const COMMON_WORDS: [Param; 11] = {
    use Param::*;
    [Size, Zoom, Shape, Points, Hue, Saturation, Brightness, Exposure, Spread, Spin, Lifetime]
};

pub(super) fn is_meant_as_preset(text: &str) -> bool {
    let text = text.replace('\r', "\n");
    let layout = Layout::of(&text);
    let (mut params, mut strangers) = (HashSet::new(), HashSet::new());
    for entry in &layout.entries {
        let names: Vec<String> = entry.names().take(2).map(str::to_lowercase).collect();
        let key = match &names[..] {
            [system] if system == "system" && entry.form != Form::Header => {
                let word = text[entry.value.clone()].trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
                if SYSTEMS.contains(&word.as_str()) || strsim::osa_distance(&word, SYSTEMS[0]) <= 2 {
                    return true;
                }
                system
            }
            [table, key] if table == PARAMS => key,
            [heading, ..] if HEADINGS.contains(&heading.as_str()) => continue,
            [key, ..] => key,
            [] => continue,
        };
        match Param::from_key(key).filter(|_| entry.form != Form::Header) {
            Some(param) => params.insert(param),
            None => strangers.insert(key.clone()),
        };
    }
    // Most of its keys must be params, and where some are not, one must be a word that only an emitter would use.
    params.len() > strangers.len() && (strangers.is_empty() || params.iter().any(|param| !COMMON_WORDS.contains(param)))
}
