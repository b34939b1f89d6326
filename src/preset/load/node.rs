//! Typed reads from parsed TOML that note a problem and carry on, so that all are reported at once.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::{Doubt, Problem, ProblemKind, Verdict};
use crate::expr::{Expr, MAX_LATCHES};
use crate::preset::syntax::verbatim_span;

pub fn root_value(table: Spanned<DeTable<'_>>) -> Spanned<DeValue<'_>> {
    Spanned::new(0..0, DeValue::Table(table.into_inner()))
}

/// A value and the key it stands under.
#[derive(Clone)]
pub struct Node<'a> {
    pub key: &'a str,
    key_span: Range<usize>,
    spanned: &'a Spanned<DeValue<'a>>,
}

impl<'a> Node<'a> {
    pub fn root(spanned: &'a Spanned<DeValue<'a>>) -> Self {
        Self { key: "", key_span: 0..0, spanned }
    }

    pub fn value(&self) -> &'a DeValue<'a> {
        self.spanned.get_ref()
    }

    pub fn deserializer(&self) -> ValueDeserializer<'a> {
        self.spanned.clone().into()
    }

    pub fn span(&self) -> Range<usize> {
        self.spanned.span()
    }

    pub fn key_span(&self) -> Range<usize> {
        self.key_span.clone()
    }

    pub fn get(&self, key: &str) -> Option<Self> {
        let (key, spanned) = self.value().as_table()?.get_key_value(key)?;
        Some(Self { key: key.get_ref(), key_span: key.span(), spanned })
    }

    /// The entries of a table; anything else has none.
    pub fn entries(&self) -> impl Iterator<Item = Self> + use<'a> {
        let entries = self.value().as_table().into_iter().flatten();
        entries.map(|(key, spanned)| Self { key: key.get_ref(), key_span: key.span(), spanned })
    }

    /// The items of a list, each under the list's key.
    pub fn items(&self) -> Option<Vec<Self>> {
        let items = self.value().as_array()?.iter();
        Some(items.map(|spanned| Self { key: self.key, key_span: spanned.span(), spanned }).collect())
    }

    pub fn as_number(&self) -> Option<f32> {
        match self.value() {
            DeValue::Float(float) => float.as_str().parse::<f64>().ok().map(|value| value as f32),
            _ => self.as_integer().map(|value| value as f32),
        }
    }

    pub fn as_integer(&self) -> Option<i128> {
        self.value().as_integer().and_then(|integer| i128::from_str_radix(integer.as_str(), integer.radix()).ok())
    }
}

pub struct Reader<'a> {
    pub text: &'a str,
    pub problems: Vec<Problem>,
    pub(super) doubts: Vec<Doubt>,
    /// The latches that expressions may mention.
    pub latches: Vec<String>,
    pub mentioned: [bool; MAX_LATCHES],
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, problems: Vec::new(), doubts: Vec::new(), latches: Vec::new(), mentioned: [false; MAX_LATCHES] }
    }

    pub fn note(&mut self, kind: ProblemKind, span: Range<usize>, message: impl Into<String>) -> &mut Problem {
        self.problems.push_mut(Problem::new(kind, span, message))
    }

    pub fn doubt(&mut self, what: String, at_worst: Verdict) {
        self.doubts.push(Doubt { what, at_worst });
    }

    pub fn refuse(&mut self, span: Range<usize>, message: impl Into<String>) {
        self.note(ProblemKind::Refused, span, message);
    }

    pub fn mistyped(&mut self, node: &Node<'_>, wanted: &str) {
        self.refuse(node.span(), format!("`{}` must be {wanted}.", node.key));
    }

    /// Passes `value` through, and notes what was wanted if there is none.
    pub fn expect<T>(&mut self, node: &Node<'_>, value: Option<T>, wanted: &str) -> Option<T> {
        if value.is_none() {
            self.mistyped(node, wanted);
        }
        value
    }

    pub fn string<'n>(&mut self, node: &Node<'n>) -> Option<&'n str> {
        self.expect(node, node.value().as_str(), "text in quotes")
    }

    pub fn seconds(&mut self, node: &Node<'_>) -> Option<f32> {
        let seconds = node.as_number().filter(|seconds| seconds.is_finite() && *seconds >= 0.0);
        self.expect(node, seconds, "a number of seconds, 0 or more, without quotes")
    }

    /// The table under `key`, if there is one.
    pub fn table<'n>(&mut self, parent: &Node<'n>, key: &str) -> Option<Node<'n>> {
        let node = parent.get(key)?;
        self.expect(&node, node.value().as_table(), "a table").map(|_| node)
    }

    pub fn required<'n>(&mut self, table: &Node<'n>, key: &str) -> Option<Node<'n>> {
        let node = table.get(key);
        if node.is_none() {
            self.refuse(table.key_span(), format!("`{key}` is missing from `{}`.", table.key));
        }
        node
    }

    pub fn only_keys(&mut self, table: &Node<'_>, known: &[&str]) {
        for entry in table.entries().filter(|entry| !known.contains(&entry.key)) {
            self.refuse(
                entry.key_span(),
                format!("`{}` does not belong here; the keys are {}.", entry.key, known.join(", ")),
            );
        }
    }

    /// The string under `key`, if there is one. It must be one of `words`.
    pub fn word<'n>(&mut self, table: &Node<'n>, key: &str, words: &[&str]) -> Option<&'n str> {
        let node = table.get(key)?;
        let word = node.value().as_str().filter(|word| words.contains(word));
        self.expect(&node, word, &format!("one of \"{}\"", words.join("\", \"")))
    }

    pub fn expression(&mut self, node: &Node<'_>) -> Option<Expr> {
        let text = self.expect(node, node.value().as_str(), "an expression in quotes, such as \"1.5\"")?;
        let text = &text.replace("\r\n", "\n");
        match Expr::parse(text, &self.latches.iter().map(String::as_str).collect::<Vec<_>>()) {
            Ok(expr) => {
                for (index, mentioned) in self.mentioned.iter_mut().enumerate() {
                    *mentioned |= expr.mentions_latch(index);
                }
                Some(expr)
            }
            Err(error) => {
                let start = verbatim_span(&self.text[node.span()], text).map(|inside| node.span().start + inside.start);
                let span = start.map_or(node.span(), |start| start + error.span.start..start + error.span.end);
                let kind = if error.over_limit { ProblemKind::OverLimit } else { ProblemKind::Refused };
                let stop = if error.message.ends_with('?') { "" } else { "." };
                self.note(kind, span, format!("In `{}`, {error}{stop}", node.key));
                None
            }
        }
    }
}
