//! Edits to a gradient. Stops are changed one value at a time, so they keep their comments.

use super::{set_number, toml_number};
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
            Self::Stops(stops) => return write_stops(text, table, stops),
            Self::Named(named) => {
                text.set_string(&[table, "name"], named.name(), &[]);
                return text.remove(&list);
            }
            _ if matches!(preset.written_gradient(slot), Some(Gradient::Stops(_))) => {}
            _ => write_stops(text, table, &stops),
        }
        // A stop may be written as a pair, with places instead of keys.
        let field = |text: &TomlText, index: &str, key, place| {
            if text.layout().contains(&[table, "stops", index, key]) { key } else { place }
        };
        let has_sections =
            |text: &TomlText| text.layout().get(&[table, "stops", "0"]).is_some_and(|first| first.form == Form::Header);
        match *self {
            Self::Add(at) => {
                let stop = gradient.stop_at(at.clamp(0.0, 1.0));
                let index = stops.partition_point(|other| other.at <= stop.at);
                if has_sections(text) {
                    text.insert_section(&list, index, &fields(&stop));
                } else {
                    text.insert_item(&list, index, &inline(&stop));
                }
            }
            Self::Move(index, at) if index < stops.len() => {
                let (at, written) = (at.clamp(0.0, 1.0), index.to_string());
                set_number(text, &[table, "stops", &written, field(text, &written, "at", "0")], at);
                let passed_down = (0..index).rev().take_while(|other| stops[*other].at > at);
                let passed_up =
                    (index + 1..stops.len()).take_while(|other| stops[*other].at < at).map(|other| other - 1);
                for first in passed_down.chain(passed_up) {
                    let [a, b] = [first, first + 1].map(|index| index.to_string());
                    let parts: &[&[&str]] = if has_sections(text) { &[&["at"], &["color"]] } else { &[&[]] };
                    for part in parts {
                        text.swap(&[&[table, "stops", &a], *part].concat(), &[&[table, "stops", &b], *part].concat());
                    }
                }
            }
            Self::Recolor(index, bytes) if index < stops.len() => {
                let index = index.to_string();
                let path = [table, "stops", &index, field(text, &index, "color", "1")];
                text.set(&path, &quote(&hex(bytes), text.raw(&path).unwrap_or_default()));
            }
            Self::Delete(index) if stops.len() > 2 => text.remove(&[table, "stops", &index.to_string()]),
            _ => {}
        }
    }
}

fn hex([r, g, b]: [u8; 3]) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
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
