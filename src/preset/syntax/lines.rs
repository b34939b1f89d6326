//! From byte offsets to lines and columns.

use std::ops::Range;

pub(super) const BOM: char = '\u{feff}';
/// TOML has no lone carriage return, but an editor shows one as a line end.
const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let ends = text.match_indices(LINE_ENDS).map(|(at, _)| at).filter(|at| !text[*at..].starts_with("\r\n"));
        let starts = std::iter::once(0).chain(ends.map(|at| at + 1)).collect();
        Self { text, starts }
    }

    /// The line that holds `offset`, counted from 1.
    pub fn line(&self, offset: usize) -> usize {
        self.starts.partition_point(|start| *start <= offset)
    }

    /// The column of `offset` in characters, counted from 1.
    pub fn column(&self, offset: usize) -> usize {
        let before = &self.text[self.starts[self.line(offset) - 1]..self.text.floor_char_boundary(offset)];
        before.trim_start_matches(BOM).chars().count() + 1
    }
}

/// The line that holds `offset`, without its line end or a byte-order mark.
pub fn line_around(text: &str, offset: usize) -> Range<usize> {
    let offset = text.floor_char_boundary(offset);
    let offset = offset - usize::from(text[..offset].ends_with('\r') && text[offset..].starts_with('\n'));
    let first = if text.starts_with(BOM) { BOM.len_utf8() } else { 0 };
    let start = text[..offset].rfind(LINE_ENDS).map_or(first, |at| at + 1);
    start..text[start..].find(LINE_ENDS).map_or(text.len(), |at| start + at)
}

/// The line end that the text's first line uses.
pub fn line_ending(text: &str) -> &'static str {
    if text.find('\n').is_some_and(|at| text[..at].ends_with('\r')) { "\r\n" } else { "\n" }
}
