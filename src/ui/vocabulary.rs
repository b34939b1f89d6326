//! The words that can be completed, in an expression or in the file.

use egui::TextFormat;
use egui::text::LayoutJob;
use strum::IntoEnumIterator;

use super::theme;
use crate::expr::{CONSTANTS, Function, Variable};
use crate::preset::table::{HOLD, PARAMS, SMOOTHING};
use crate::preset::{Param, Preset, Sharing};

pub struct Word {
    pub name: String,
    /// What is written after it, before the caret and after that.
    pub trimmings: [&'static str; 2],
    help: &'static str,
}

impl Word {
    pub fn row(&self) -> LayoutJob {
        let mut row = LayoutJob::default();
        row.append(&self.name, 0.0, TextFormat::simple(theme::CODE, theme::TEXT));
        row.append(self.help, 8.0, TextFormat::simple(theme::SMALL, theme::TEXT_DIM));
        row
    }
}

pub fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Those that start with `typed`. A finished word needs no help, and Enter should then do its usual work.
fn starting_with<'a>(
    typed: &str,
    words: impl Iterator<Item = (&'a str, [&'static str; 2], &'static str)>,
) -> Vec<Word> {
    let matching = words.filter(|(name, ..)| !typed.is_empty() && name.starts_with(typed));
    let words = Vec::from_iter(matching.map(|(name, trimmings, help)| Word { name: name.to_owned(), trimmings, help }));
    if words.iter().any(|word| word.name == typed && word.trimmings[0].is_empty()) { Vec::new() } else { words }
}

pub fn in_expression(typed: &str, preset: &Preset) -> Vec<Word> {
    let variables = Variable::iter().filter_map(|variable| Some((variable.name(), ["", ""], variable.help()?)));
    let functions = Function::iter().map(|function| (function.name(), ["(", ""], function.help()));
    let constants = CONSTANTS.iter().map(|(name, _)| (*name, ["", ""], "A constant"));
    let latches =
        preset.latches.iter().map(|latch| (latch.name.as_str(), ["", ""], "A latch of this preset: 1 while it holds"));
    starting_with(typed, variables.chain(functions).chain(constants).chain(latches))
}

/// `before` is all of the file up to the word. It is being typed, so it may not parse.
pub fn in_file(before: &str, typed: &str, preset: &Preset) -> Vec<Word> {
    let (above, line) = before.rsplit_once('\n').unwrap_or(("", before));
    let heading = above.lines().rev().find_map(|line| line.trim_start().strip_prefix('[')?.split_once(']'));
    let mut path = heading.map_or("", |(heading, _)| heading).split('.').map(str::trim);
    let (first, table) = (path.clone().next(), path.next_back().unwrap_or_default());
    let is_in_quotes = line.matches(['"', '\'']).count() % 2 == 1 && !line.contains('#');
    if is_in_quotes && (table == PARAMS || first == Some("latch")) {
        return in_expression(typed, preset);
    } else if !line.trim().is_empty() || ![PARAMS, SMOOTHING, HOLD].contains(&table) {
        return Vec::new();
    }
    let is_allowed = |param: &Param| match param.spec().sharing {
        Sharing::PerEmitter => true,
        Sharing::Shared => first == Some(table),
        Sharing::OfLayer => false,
    };
    let trimmings = if table == SMOOTHING { [" = ", ""] } else { [" = \"", "\""] };
    starting_with(
        typed,
        Param::ALL.into_iter().filter(is_allowed).map(|param| (param.key(), trimmings, param.spec().help)),
    )
}
