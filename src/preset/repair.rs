//! Repairs for files that the engine refuses although their meaning is plain.

use std::collections::HashSet;
use std::ops::Range;

use strum::VariantNames;
use toml::de::DeValue;

use super::load::{HEADINGS, SYSTEMS};
use super::syntax::{Entry, Form, Layout, line_around, line_ending, quote};
use super::{NamedGradient, Param, SILHOUETTES, Splice};
use crate::expr::{Expr, TokenKind, is_builtin, number, tokens};
use crate::preset::table::{HOLD, PARAMS, SMOOTHING};

#[derive(Clone, Debug)]
pub(super) struct Repair {
    pub splice: Splice,
    /// Why the engine refuses what is there. `None` for the later parts of a repair that has several.
    pub cause: Option<String>,
}

/// The repairs in order of position, none overlapping.
pub(super) fn repairs(text: &str) -> Vec<Repair> {
    let mut cause = Some("Lines end in a lone carriage return, which TOML does not allow.".to_owned());
    let lone = text.match_indices('\r').map(|(at, _)| at).filter(|at| !text[*at..].starts_with("\r\n"));
    let newline = line_ending(text);
    let line_ends: Vec<Repair> =
        lone.map(|at| Repair { splice: Splice::new(text, at..at + 1, newline), cause: cause.take() }).collect();
    if !line_ends.is_empty() {
        return line_ends;
    }
    let layout = Layout::of(text);
    let written = layout
        .entries
        .iter()
        .flat_map(|entry| (1..=entry.path.len().min(5)).map(|length| entry.names().take(length).collect()))
        .collect();
    let mut repairer = Repairer { text, written, repairs: Vec::new() };
    let flat_from = repairer.missing_header(&layout);
    let latches: Vec<&str> =
        layout.within(&["latch"]).filter_map(|entry| entry.path.get(1)).map(|name| &**name).take(32).collect();
    for entry in layout.entries.iter().filter(|entry| entry.form != Form::Header) {
        let mut path: Vec<&str> = entry.names().take(8).collect();
        if flat_from.is_some_and(|start| entry.span.start >= start) && is_loose_param(entry) {
            path.insert(0, PARAMS);
        }
        repairer.entry(entry, &path, &latches);
    }
    let mut repairs = repairer.repairs;
    repairs.sort_by_key(|repair| (repair.splice.start, repair.splice.span().end));
    repairs.dedup_by(|next, previous| next.splice.start < previous.splice.span().end);
    repairs
}

/// Whether this is a top-level `key = value` that is, or is nearly, a param.
fn is_loose_param(entry: &Entry) -> bool {
    let is_heading = |key: &str| HEADINGS.iter().any(|heading| heading.eq_ignore_ascii_case(key));
    entry.form == Form::Line
        && entry.path.len() == 1
        && !is_heading(&entry.path[0])
        && Param::nearest(&entry.path[0]).is_some()
}

struct Repairer<'a> {
    text: &'a str,
    /// The path of every key and table.
    written: HashSet<Vec<&'a str>>,
    repairs: Vec<Repair>,
}

impl Repairer<'_> {
    fn replace(&mut self, span: Range<usize>, with: String, cause: impl Into<String>) {
        self.repairs.push(Repair { splice: Splice::new(self.text, span, with), cause: Some(cause.into()) });
    }

    /// Adds `system` to a list of emitter params. If it adds `[params]` too, returns where.
    fn missing_header(&mut self, layout: &Layout) -> Option<usize> {
        let newline = line_ending(self.text);
        let is_param =
            |entry: &&Entry| entry.path.last().is_some_and(|key| Param::from_key(&key.to_lowercase()).is_some());
        if layout.entries.iter().any(|entry| entry.path.len() == 1 && entry.path[0].eq_ignore_ascii_case("system")) {
            return None;
        }
        let system = format!("system = \"emitter\"{newline}");
        if layout.contains(&[PARAMS]) {
            layout.within(&[PARAMS]).find(is_param)?;
            let at = line_around(self.text, layout.entries[0].span.start).start;
            self.replace(at..at, system, "`system = \"emitter\"` is missing from the top of the file.");
            return None;
        }
        let root = || {
            layout
                .entries
                .iter()
                .take_while(|entry| entry.form != Form::Header)
                .filter(|entry| entry.form == Form::Line)
        };
        root().find(is_param)?;
        let at = line_around(self.text, root().find(|entry| is_loose_param(entry))?.span.start).start;
        let mut header = system;
        // Left where they are, these would fall under the new heading.
        for entry in root().filter(|entry| entry.span.start > at && !is_loose_param(entry)) {
            let lines = line_around(self.text, entry.span.start).start..line_around(self.text, entry.span.end).end;
            header += &format!("{}{newline}", &self.text[lines.clone()]);
            let with_line_end =
                lines.start..self.text[lines.end..].find('\n').map_or(self.text.len(), |end| lines.end + end + 1);
            self.repairs.push(Repair { splice: Splice::new(self.text, with_line_end, ""), cause: None });
        }
        let cause =
            "This is a bare list of params. A preset needs `system = \"emitter\"`, then a [params] heading above them.";
        self.replace(at..at, format!("{header}{newline}[params]{newline}"), cause);
        Some(at)
    }

    fn entry(&mut self, entry: &Entry, path: &[&str], latches: &[&str]) {
        let Some(written_key) = path.last() else { return };
        let key = written_key.to_lowercase().replace("colour", "color");
        let mut path = path.to_vec();
        path.pop();
        path.push(&key);
        // Beside the right key, or its alternative, this one is just an unknown key.
        let has = |key| self.written.contains(&[&path[..path.len() - 1], &[key]].concat());
        if key != *written_key
            && path[0] != PARAMS
            && (has(&key) || matches!(&*key, "name" | "stops") && (has("name") || has("stops")))
        {
            return;
        }
        let value = Written::new(self.text, entry);
        // A misspelt param is only a warning, so renaming one is a fix and not a repair.
        let (key_matters, repaired) = match path.trim_prefix(&["layer"]) {
            [PARAMS | "per_vertex", _] | ["mix"] => (false, value.as_expression(&key, latches)),
            ["latch", _, "arm" | "fire"] => (true, value.as_expression(&key, &[])),
            ["system"] => (true, value.as_word(&SYSTEMS)),
            ["palette" | "palette_b", "name"] => (true, value.as_word(NamedGradient::VARIANTS)),
            ["palette" | "palette_b", "stops"] => (true, None),
            ["palette" | "palette_b", "stops", _, "color"] => (true, value.as_color()),
            ["palette" | "palette_b", "stops", _, "at"]
            | [SMOOTHING, _, "attack" | "release"]
            | ["latch", _, "hold"] => (true, value.as_number()),
            [SMOOTHING, _] => (false, value.as_number()),
            [HOLD, _] if value.string.as_ref().is_some_and(|text| text.parse::<f32>().is_ok()) => (false, None),
            [HOLD, _] => (false, value.as_word(&["beat", "bar"]).or_else(|| value.as_number())),
            _ => (false, None),
        };
        if let Some(span) = entry.keys.last().filter(|_| key_matters && key != *written_key) {
            self.replace(span.clone(), key.clone(), format!("`{written_key}` must be written exactly as `{key}`."));
        }
        if let Some((raw, cause)) = repaired {
            let shown = if raw.len() < 60 { format!(" Write {raw}.") } else { String::new() };
            self.replace(value.span, raw, format!("`{written_key}`: {cause}.{shown}"));
        }
    }
}

/// New TOML for a value, and what was wrong with the old.
type Repaired = Option<(String, &'static str)>;

/// A value as it was typed, which need not be TOML.
struct Written<'a> {
    span: Range<usize>,
    raw: &'a str,
    /// Its content, if it is a well-formed string.
    string: Option<String>,
}

impl<'a> Written<'a> {
    fn new(text: &'a str, entry: &Entry) -> Self {
        let mut span = entry.value.clone();
        if entry.form == Form::Line && !text[span.start..].starts_with(['"', '\'', '[', '{']) {
            // The parser stops at the comma of `0,5`; the designer meant the rest of the line.
            let rest = text[span.start..].split(['#', '\n']).next().unwrap_or_default();
            span.end = span.start + rest.trim_end().len();
        }
        let raw = &text[span.clone()];
        let parsed = raw.starts_with(['"', '\'']).then(|| DeValue::parse(raw).ok()).flatten();
        Self { span, raw, string: parsed.and_then(|value| value.get_ref().as_str().map(str::to_owned)) }
    }

    fn content(&self) -> &str {
        self.string.as_deref().unwrap_or(self.raw.trim_matches(['“', '”', '„', '‘', '’']))
    }

    fn missing_quotes(&self) -> &'static str {
        if self.content() == self.raw {
            "Ritmolux takes this value only in quotes"
        } else {
            "curly quotes are not quotes in TOML"
        }
    }

    fn as_word(&self, words: &[&str]) -> Repaired {
        let word = words.iter().find(|word| word.eq_ignore_ascii_case(self.content().trim()))?;
        let cause = if self.string.is_some() { "names are exact, and in lower case" } else { self.missing_quotes() };
        (self.string.as_deref() != Some(word)).then(|| (quote(word, self.raw), cause))
    }

    fn as_number(&self) -> Repaired {
        let cause = match DeValue::parse(self.raw) {
            Ok(value) if value.get_ref().is_str() => "this is a plain number, without quotes",
            Ok(_) => return None,
            Err(_) if self.raw.contains(',') => "decimals take a point, not a comma",
            Err(_) => "TOML wants a digit on each side of the point, and no leading zeros",
        };
        Some((number::write(number::read(self.content())?), cause))
    }

    fn as_color(&self) -> Repaired {
        let digits = self.string.as_ref()?.trim_start_matches('#');
        let doubled: String = digits.chars().flat_map(|digit| [digit.to_ascii_lowercase(); 2]).collect();
        let is_short_hex = digits.len() == 3 && digits.chars().all(|digit| digit.is_ascii_hexdigit());
        is_short_hex.then(|| (quote(&format!("#{doubled}"), self.raw), "a colour needs six hex digits, not three"))
    }

    fn as_expression(&self, key: &str, latches: &[&str]) -> Repaired {
        let content = self.content();
        let (text, cause) = match Expr::parse(content, latches) {
            Ok(_) if self.string.is_some() => return None,
            Ok(_) => (content.to_owned(), self.missing_quotes()),
            Err(error) if error.over_limit => return None,
            Err(_) => silhouette_number(key, content).or_else(|| respell(content, latches))?,
        };
        Expr::parse(&text, latches).ok().map(|_| (quote(&text, self.raw), cause))
    }
}

fn silhouette_number(key: &str, name: &str) -> Option<(String, &'static str)> {
    let name = name.trim().to_lowercase();
    let index =
        SILHOUETTES.iter().position(|(_, words)| key == Param::Shape.key() && words.contains(&name.as_str()))?;
    Some((index.to_string(), "a shape is a number in quotes, not a name"))
}

/// Rewrites the numbers and names of an expression that are spelt as other languages spell them.
fn respell(text: &str, latches: &[&str]) -> Option<(String, &'static str)> {
    let mut cause = text.contains(['−', '×']).then_some("`−` and `×` are written `-` and `*`");
    let text = text.replace('−', "-").replace('×', "*");
    let (mut respelt, mut copied) = (String::new(), 0);
    // For each open bracket, whether it is a call, in which a comma separates values.
    let mut calls: Vec<bool> = Vec::new();
    let mut previous = TokenKind::Comma;
    for token in tokens(&text) {
        let word = &text[token.span.clone()];
        let replacement = match token.kind {
            _ if token.span.start < copied => None,
            TokenKind::Open => {
                calls.push(previous == TokenKind::Name);
                None
            }
            TokenKind::Close => calls.pop().and(None),
            TokenKind::Name if !is_builtin(word) && !latches.contains(&word) => {
                Some((word.len(), word.to_lowercase(), "names are in lower case"))
            }
            TokenKind::Number(_) => {
                let spelt = foreign_number(&text[token.span.start..], calls.last() != Some(&true));
                let why = match spelt {
                    _ if spelt.contains(',') => "decimals take a point, not a comma",
                    _ if spelt.contains('_') => "numbers in expressions take no `_`",
                    _ => "numbers in expressions take no exponent",
                };
                let value = number::read(&spelt.replace('_', "")).filter(|_| spelt != word);
                value.map(|value| (spelt.len(), number::write(value), why))
            }
            _ => None,
        };
        if let Some((length, with, why)) = replacement {
            respelt += &text[copied..token.span.start];
            respelt += &with;
            copied = token.span.start + length;
            cause = cause.or(Some(why));
        }
        previous = token.kind;
    }
    Some((respelt + &text[copied..], cause?))
}

/// The number at the start of `text`, with any exponent, underscores or decimal comma.
fn foreign_number(text: &str, allow_comma: bool) -> &str {
    let mut previous = ' ';
    let ends_number = |c: char| {
        let is_exponent_sign = "+-".contains(c) && "eE".contains(previous);
        previous = c;
        !(c.is_ascii_digit() || "._eE".contains(c) || is_exponent_sign || c == ',' && allow_comma)
    };
    // No number is longer, and a chain of commas must not be scanned again from each.
    text[..text.floor_char_boundary(64)].split(ends_number).next().unwrap_or_default()
}
