//! Edits to a gradient. Stops are changed one value at a time, so they keep their comments.

use super::{set_number, toml_number};
use crate::preset::color::hex;
use crate::preset::syntax::{Form, TomlText, quote};
use crate::preset::{Gradient, NamedGradient, Preset, Slot, Stop};

/// Editing the stops of a named gradient first writes them out.
#[derive(Clone, Debug, PartialEq)]
pub enum PaletteEdit {
    Named(NamedGradient),
    /// Removes the table.
    Clear,
    /// Replaces all of the stops.
    Stops(Vec<Stop>),
    /// Adds a stop in the colour that the gradient has there.
    Add(f32),
    /// Moves a stop, past its neighbours if need be.
    Move(usize, f32),
    Recolor(usize, [u8; 3]),
    Delete(usize),
}

impl PaletteEdit {
    pub(super) fn describe(&self) -> String {
        match self {
            Self::Named(named) => format!("Palette {}", named.name()),
            Self::Clear => "Remove palette".to_owned(),
            Self::Stops(_) => "Replace palette".to_owned(),
            Self::Add(_) => "Add colour stop".to_owned(),
            Self::Move(..) => "Move colour stop".to_owned(),
            Self::Recolor(_, bytes) => format!("Stop colour {}", hex(*bytes)),
            Self::Delete(_) => "Delete colour stop".to_owned(),
        }
    }

    pub(super) fn apply(&self, text: &mut TomlText, preset: &Preset, slot: Slot) {
        let (table, gradient) = (slot.key(), preset.gradient(slot));
        let stops = gradient.stops();
        let list = [table, "stops"];
        match self {
            Self::Clear => return text.remove(&[table]),
            Self::Stops(new) => {
                return match preset.written_gradient(slot) {
                    Some(Gradient::Stops(old)) => replace_stops(text, table, old, new),
                    _ => write_stops(text, table, new),
                };
            }
            Self::Named(named) => {
                text.set_string(&[table, "name"], named.name(), &[]);
                return text.remove(&list);
            }
            _ if matches!(preset.written_gradient(slot), Some(Gradient::Stops(_))) => {}
            _ => write_stops(text, table, &stops),
        }
        match *self {
            Self::Add(at) => {
                let stop = gradient.stop_at(at.clamp(0.0, 1.0));
                insert(text, table, stops.partition_point(|other| other.at <= stop.at), &stop);
            }
            Self::Move(index, at) if index < stops.len() => {
                let at = at.clamp(0.0, 1.0);
                place(text, table, index, at);
                let passed_down = (0..index).rev().take_while(|other| stops[*other].at > at);
                let passed_up =
                    (index + 1..stops.len()).take_while(|other| stops[*other].at < at).map(|other| other - 1);
                for first in passed_down.chain(passed_up) {
                    let [a, b] = [first, first + 1].map(|index| index.to_string());
                    let parts: &[&[&str]] = if has_sections(text, table) { &[&["at"], &["color"]] } else { &[&[]] };
                    for part in parts {
                        text.swap(&[&[table, "stops", &a], *part].concat(), &[&[table, "stops", &b], *part].concat());
                    }
                }
            }
            Self::Recolor(index, bytes) if index < stops.len() => recolor(text, table, index, bytes),
            Self::Delete(index) if stops.len() > 2 => text.remove(&[table, "stops", &index.to_string()]),
            _ => {}
        }
    }
}

fn has_sections(text: &TomlText, table: &str) -> bool {
    text.layout().get(&[table, "stops", "0"]).is_some_and(|first| first.form == Form::Header)
}

/// A stop may be written as a pair, with places instead of keys.
fn path_of<'a>(text: &TomlText, table: &'a str, index: &'a str, [key, place]: [&'a str; 2]) -> [&'a str; 4] {
    [table, "stops", index, if text.layout().contains(&[table, "stops", index, key]) { key } else { place }]
}

fn place(text: &mut TomlText, table: &str, index: usize, at: f32) {
    set_number(text, &path_of(text, table, &index.to_string(), ["at", "0"]), at);
}

fn recolor(text: &mut TomlText, table: &str, index: usize, bytes: [u8; 3]) {
    let index = index.to_string();
    let path = path_of(text, table, &index, ["color", "1"]);
    text.set(&path, &quote(&hex(bytes), text.raw(&path).unwrap_or_default()));
}

fn insert(text: &mut TomlText, table: &str, index: usize, stop: &Stop) {
    match has_sections(text, table) {
        true => text.insert_section(&[table, "stops"], index, &fields(stop)),
        false => text.insert_item(&[table, "stops"], index, &inline(stop)),
    }
}

/// Only the stops that differ are written.
fn replace_stops(text: &mut TomlText, table: &str, old: &[Stop], new: &[Stop]) {
    /// Each stop that is written reads the whole file again.
    const MOST_ONE_BY_ONE: usize = 64;
    if old.len().max(new.len()) > MOST_ONE_BY_ONE {
        text.remove(&[table, "stops"]);
        return write_stops(text, table, new);
    }
    let is_same = |(old, new): &(&Stop, &Stop)| (old.at, old.bytes()) == (new.at, new.bytes());
    let kept_after = old.iter().rev().zip(new.iter().rev()).take_while(is_same).count();
    let (old, new) = (&old[..old.len() - kept_after], &new[..new.len() - kept_after]);
    for (index, stop) in new.iter().enumerate() {
        let Some(was) = old.get(index) else {
            insert(text, table, index, stop);
            continue;
        };
        place(text, table, index, stop.at);
        if was.bytes() != stop.bytes() {
            recolor(text, table, index, stop.bytes());
        }
    }
    (new.len()..old.len()).rev().for_each(|index| text.remove(&[table, "stops", &index.to_string()]));
}

fn fields(stop: &Stop) -> [String; 2] {
    [format!("at = {}", toml_number(stop.at)), format!("color = \"{}\"", hex(stop.bytes()))]
}

fn inline(stop: &Stop) -> String {
    format!("{{ {} }}", fields(stop).join(", "))
}

fn write_stops(text: &mut TomlText, table: &str, stops: &[Stop]) {
    let lines: String = stops.iter().map(|stop| format!("  {},\n", inline(stop))).collect();
    text.set(&[table, "stops"], &format!("[\n{lines}]"));
    text.remove(&[table, "name"]);
}
