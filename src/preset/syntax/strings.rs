//! TOML's four kinds of string.

use std::fmt::Write;
use std::ops::Range;

/// The opening and closing quotes of `raw`, if it is a string.
fn delimiters(raw: &str) -> Option<(&str, &str)> {
    let quotes = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quotes| raw.starts_with(quotes))?;
    let inside = raw[quotes.len()..].strip_suffix(quotes)?;
    // A line end straight after three quotes is not part of the string.
    let skipped = ["\r\n", "\n"].into_iter().find(|end| inside.starts_with(end)).map_or(0, str::len);
    Some((&raw[..quotes.len() + skipped], quotes))
}

/// Where `content` stands in the string `raw`, if it is written there without escapes.
pub fn verbatim_span(raw: &str, content: &str) -> Option<Range<usize>> {
    let (open, close) = delimiters(raw)?;
    let span = open.len()..raw.len() - close.len();
    (raw[span.clone()] == *content).then_some(span)
}

/// `content` as a TOML string, in the same quotes as `like` where they can hold it.
pub fn quote(content: &str, like: &str) -> String {
    if let Some((open, close)) = delimiters(like) {
        let unescaped = content.replace("\r\n", "\n");
        let fits = |c: char| {
            !"\\\"'".contains(c) && (!c.is_control() || c == '\t' && like.contains(c) || c == '\n' && close.len() == 3)
        };
        if unescaped.chars().all(fits) && (open != close || !unescaped.starts_with('\n')) {
            return format!("{open}{content}{close}");
        }
    }
    let mut quoted = String::from('"');
    for c in content.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            '\n' => quoted.push_str("\\n"),
            _ if c.is_control() || c == '\u{feff}' => write!(quoted, "\\u{:04x}", u32::from(c)).expect("strings grow"),
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}
