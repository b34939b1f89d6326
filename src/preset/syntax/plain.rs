//! A text as an editor shows it, with no byte-order mark and plain line ends, and the way back.

use super::line_ending;
use super::lines::BOM;
use crate::preset::Splice;

pub struct PlainText<'a> {
    original: &'a str,
    pub shown: String,
    /// Where each byte that is not shown stands in the original.
    hidden: Vec<usize>,
}

impl<'a> PlainText<'a> {
    pub fn new(original: &'a str) -> Self {
        let body = original.trim_prefix(BOM);
        let hidden = (0..original.len() - body.len()).chain(original.match_indices("\r\n").map(|(at, _)| at)).collect();
        Self { original, shown: body.replace("\r\n", "\n"), hidden }
    }

    pub fn shown_offset(&self, original: usize) -> usize {
        original - self.hidden.partition_point(|at| *at < original)
    }

    fn original_offset(&self, shown: usize) -> usize {
        let is_before = |at: usize, offset: usize| at < offset || at == offset && self.original.as_bytes()[at] != b'\r';
        self.hidden.iter().fold(shown, |offset, at| offset + usize::from(is_before(*at, offset)))
    }

    /// The original with the change that turns `shown` into `edited`, and no other.
    pub fn with_edit(&self, edited: &str) -> String {
        let change = Splice::between(&self.shown, edited);
        let span = self.original_offset(change.start)..self.original_offset(change.span().end);
        let mut text = self.original.to_owned();
        text.replace_range(span, &change.inserted.replace("\r\n", "\n").replace('\n', line_ending(self.original)));
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typing_keeps_the_mark_and_every_line_end() {
        let plain = PlainText::new("\u{feff}a\r\nb\nc\r\n");
        assert_eq!(plain.shown, "a\nb\nc\n");
        assert_eq!(plain.with_edit("za\nb\nc\n"), "\u{feff}za\r\nb\nc\r\n");
        assert_eq!(plain.with_edit("a!\nx\nb\nc\n"), "\u{feff}a!\r\nx\r\nb\nc\r\n");
        assert_eq!(plain.with_edit("ab\nc\n"), "\u{feff}ab\nc\r\n");
        assert_eq!(plain.shown_offset(6), 2);
    }
}
