//! One replacement in a text, which can be taken back.

use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Splice {
    pub start: usize,
    pub removed: String,
    pub inserted: String,
}

impl Splice {
    pub fn new(text: &str, span: Range<usize>, inserted: impl Into<String>) -> Self {
        Self { start: span.start, removed: text[span].to_owned(), inserted: inserted.into() }
    }

    /// The smallest splice that turns `before` into `after`.
    pub fn between(before: &str, after: &str) -> Self {
        fn shared(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
            a.zip(b).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
        }
        let head = shared(before.chars(), after.chars());
        let tail = shared(before[head..].chars().rev(), after[head..].chars().rev());
        Self::new(before, head..before.len() - tail, &after[head..after.len() - tail])
    }

    /// What it replaces, in the text before.
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.removed.len()
    }

    pub fn apply(&self, text: &mut String) {
        text.replace_range(self.span(), &self.inserted);
    }

    pub fn revert(&self, text: &mut String) {
        text.replace_range(self.start..self.start + self.inserted.len(), &self.removed);
    }
}
