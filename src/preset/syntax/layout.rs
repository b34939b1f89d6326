//! Where each key, value and header is written. It is built from the parser's events, since the
//! parsed tables no longer know how they were spelt, and it survives syntax errors.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use toml_parser::Source;
use toml_parser::parser::{Event, EventKind, RecursionGuard, parse_document};

/// The depth at which `toml`, and so the engine, gives up.
const MAX_NESTING: u32 = 80;
/// Nothing that a preset means lies deeper, and each entry holds its whole path.
const MAX_DEPTH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `[table]` or `[[table]]`.
    Header,
    /// `key = value` on a line of its own.
    Line,
    /// Inside braces or brackets.
    Inline,
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// From the root, with places in lists as numbers.
    pub path: Vec<Rc<str>>,
    pub form: Form,
    /// The keys written in this entry: several if dotted, none for an item of a list.
    pub keys: Vec<Range<usize>>,
    pub span: Range<usize>,
    /// For a header, the header itself.
    pub value: Range<usize>,
}

impl Entry {
    pub fn names(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.path.iter().map(|name| &**name)
    }

    pub fn is_at(&self, path: &[&str]) -> bool {
        self.path.len() == path.len() && self.is_within(path)
    }

    /// Whether this is at `path` or somewhere beneath it.
    pub fn is_within(&self, path: &[&str]) -> bool {
        self.path.len() >= path.len() && self.names().zip(path).all(|(name, wanted)| name == *wanted)
    }

    /// The depth of the table or list that this is written in.
    pub fn container_depth(&self) -> usize {
        self.path.len() - self.keys.len().max(1)
    }

    /// Where the key at `depth` of the path is written, if this entry writes it.
    pub fn key_at(&self, depth: usize) -> Option<Range<usize>> {
        let first = if self.form == Form::Header { 0 } else { self.container_depth() };
        self.keys.get(depth.checked_sub(first)?).cloned()
    }
}

/// Entries are in the order in which they start.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub entries: Vec<Entry>,
    pub comments: Vec<Range<usize>>,
}

impl Layout {
    pub fn of(text: &str) -> Self {
        let source = Source::new(text);
        let mut events: Vec<Event> = Vec::new();
        parse_document(&source.lex().into_vec(), &mut RecursionGuard::new(&mut events, MAX_NESTING), &mut ());
        let mut builder = Builder::default();
        for event in events {
            builder.take(source, event);
        }
        builder.layout
    }

    pub fn get(&self, path: &[&str]) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.is_at(path))
    }

    pub fn within<'a>(&'a self, path: &'a [&str]) -> impl DoubleEndedIterator<Item = &'a Entry> {
        self.entries.iter().filter(move |entry| entry.is_within(path))
    }

    pub fn contains(&self, path: &[&str]) -> bool {
        self.within(path).next().is_some()
    }
}

#[derive(Default)]
struct Builder {
    layout: Layout,
    section: Vec<Rc<str>>,
    header_start: usize,
    /// Keys read that have no value yet.
    keys: Vec<(Rc<str>, Range<usize>)>,
    /// Each open inline table or list: its entry unless it is too deep, and how many items it has so far.
    open: Vec<(Option<usize>, usize)>,
    /// How many times each `[[table]]` has appeared.
    repeats: HashMap<Vec<Rc<str>>, usize>,
}

impl Builder {
    fn take(&mut self, source: Source<'_>, event: Event) {
        let span = event.span().start()..event.span().end();
        match event.kind() {
            EventKind::SimpleKey => {
                let mut name = String::new();
                source.get(event).inspect(|raw| raw.decode_key(&mut name, &mut ()));
                self.keys.push((name.into(), span));
            }
            EventKind::StdTableOpen | EventKind::ArrayTableOpen => {
                self.header_start = span.start;
                self.keys.clear();
            }
            EventKind::StdTableClose => self.header(span.end, false),
            EventKind::ArrayTableClose => self.header(span.end, true),
            EventKind::Scalar => _ = self.value(span),
            EventKind::InlineTableOpen | EventKind::ArrayOpen => {
                let index = self.value(span);
                self.open.push((index, 0));
            }
            EventKind::InlineTableClose | EventKind::ArrayClose => {
                if let Some((Some(index), _)) = self.open.pop() {
                    let entry = &mut self.layout.entries[index];
                    entry.value.end = entry.value.end.max(span.end);
                    entry.span.end = entry.value.end;
                }
            }
            EventKind::Comment => self.layout.comments.push(span),
            EventKind::Newline if self.open.is_empty() => self.keys.clear(),
            _ => {}
        }
    }

    fn header(&mut self, end: usize, repeats: bool) {
        let (mut path, keys): (Vec<_>, Vec<_>) = self.keys.drain(..).unzip();
        if repeats {
            let count = self.repeats.entry(path.clone()).or_default();
            path.push(count.to_string().into());
            *count += 1;
        }
        self.section.clone_from(&path);
        let span = self.header_start.min(end)..end;
        self.layout.entries.push(Entry { path, form: Form::Header, keys, value: span.clone(), span });
    }

    /// Returns the index of its entry.
    fn value(&mut self, value: Range<usize>) -> Option<usize> {
        let (mut names, keys): (Vec<_>, Vec<_>) = self.keys.drain(..).unzip();
        let (parent, form, place) = match self.open.last_mut() {
            Some((index, items)) => {
                *items += 1;
                (&self.layout.entries[(*index)?].path, Form::Inline, *items - 1)
            }
            None => (&self.section, Form::Line, 0),
        };
        if names.is_empty() {
            names.push(place.to_string().into());
        }
        if parent.len() + names.len() > MAX_DEPTH {
            return None;
        }
        let path = parent.iter().cloned().chain(names).collect();
        let span = keys.first().map_or(value.start, |key| key.start.min(value.start))..value.end;
        self.layout.entries.push(Entry { path, form, keys, span, value });
        Some(self.layout.entries.len() - 1)
    }
}
