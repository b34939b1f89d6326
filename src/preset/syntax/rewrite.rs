//! Setting, adding and removing entries of a valid TOML text, in the text's own style.

use std::collections::HashSet;
use std::ops::Range;

use super::{Entry, Form, Layout, line_around, line_ending, quote};

const BLANK: [char; 2] = [' ', '\t'];

pub struct TomlText {
    text: String,
    layout: Layout,
}

/// What was written about an entry that is being moved.
#[derive(Default)]
pub struct Comments {
    above: String,
    beside: String,
}

impl TomlText {
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), layout: Layout::of(text) }
    }

    pub fn into_text(self) -> String {
        self.text
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The value at `path` as it is written.
    pub fn raw(&self, path: &[&str]) -> Option<&str> {
        self.value_entry(path).map(|entry| &self.text[entry.value.clone()])
    }

    fn value_entry(&self, path: &[&str]) -> Option<&Entry> {
        self.layout.get(path).filter(|entry| entry.form != Form::Header)
    }

    /// The spans must be in order and must not overlap.
    fn replace<const N: usize>(&mut self, replacements: [(Range<usize>, &str); N]) {
        for (span, with) in replacements.into_iter().rev() {
            self.text.replace_range(span, with);
        }
        self.layout = Layout::of(&self.text);
    }

    /// Sets `path` to the TOML value `raw`. A new key goes last in its table.
    pub fn set(&mut self, path: &[&str], raw: &str) {
        self.set_near(path, raw, &[]);
    }

    /// A new key goes beside the first of `neighbours` that exists: after it if its flag is set, else before.
    pub fn set_near(&mut self, path: &[&str], raw: &str, neighbours: &[(&str, bool)]) {
        let raw = raw.replace("\r\n", "\n").replace('\n', line_ending(&self.text));
        if let Some(entry) = self.value_entry(path) {
            return self.replace([(entry.value.clone(), &raw)]);
        }
        self.remove(path);
        let (key, table) = path.split_last().expect("a path has a key");
        let siblings: Vec<&Entry> = self.siblings(table).collect();
        let named = |(name, after): &(&str, bool)| {
            Some((*siblings.iter().rfind(|entry| *entry.path[table.len()] == **name)?, *after))
        };
        match neighbours.iter().find_map(named).or(siblings.last().map(|last| (*last, true))) {
            Some((anchor, after)) => {
                let anchor = anchor.clone();
                let item = self.key_like(&anchor, &siblings, table.len(), key) + &raw;
                self.insert_beside(&anchor, after, &item);
            }
            None => self.insert_first(table, &format!("{key} = {raw}")),
        }
    }

    /// Sets a string, in the quotes that it or its siblings already use.
    pub fn set_string(&mut self, path: &[&str], content: &str, neighbours: &[(&str, bool)]) {
        let literal = self
            .siblings(&path[..path.len() - 1])
            .last()
            .is_some_and(|entry| self.text[entry.value.clone()].starts_with('\''));
        let like = self.raw(path).unwrap_or(if literal { "''" } else { "" });
        self.set_near(path, &quote(content, like), neighbours);
    }

    /// The entries that write a key directly in `table`.
    fn siblings<'a>(&'a self, table: &'a [&str]) -> impl Iterator<Item = &'a Entry> {
        self.layout.within(table).filter(|entry| entry.form != Form::Header && entry.key_at(table.len()).is_some())
    }

    /// `key = `, with the anchor's dotted prefix and spacing, and in line with it if keys are aligned.
    fn key_like(&self, anchor: &Entry, siblings: &[&Entry], depth: usize, key: &str) -> String {
        let separator = |entry: &Entry| {
            let between = &self.text[entry.keys[entry.keys.len() - 1].end..entry.value.start];
            between.split_once('=').unwrap_or((" ", " "))
        };
        let equals_column = |entry: &Entry| entry.value.start - separator(entry).1.len() - 1 - entry.span.start;
        let (before, after) = separator(anchor);
        let written = format!(
            "{}{key}",
            &self.text[anchor.span.start..anchor.key_at(depth).map_or(anchor.span.start, |key| key.start)]
        );
        let column = equals_column(anchor);
        let aligned =
            siblings.iter().any(|entry| separator(entry).0.starts_with("  ") && equals_column(entry) == column);
        if aligned { format!("{:column$}={after}", written + " ") } else { format!("{written}{before}={after}") }
    }

    fn insert_beside(&mut self, anchor: &Entry, after: bool, item: &str) {
        let newline = line_ending(&self.text);
        let line = line_around(&self.text, anchor.span.start);
        let indent = self.text[line.start..anchor.span.start].to_owned();
        let starts_line = indent.trim_start_matches(BLANK).is_empty();
        let line_end = line_around(&self.text, anchor.span.end).end;
        let comma = self.comma_after(anchor.span.end);
        let owns_lines = starts_line && self.remark_after(anchor).is_some() && comma.is_none_or(|at| at < line_end);
        let (start, end) = (anchor.span.start..anchor.span.start, anchor.span.end..anchor.span.end);
        let separator = if anchor.form == Form::Inline { "," } else { "" };
        match (owns_lines, after) {
            (true, true) => {
                let (added, trailing) = if comma.is_some() { ("", separator) } else { (separator, "") };
                let at = self.end_of_comment(line_end);
                self.replace([(end, added), (at..at, &format!("{newline}{indent}{item}{trailing}"))]);
            }
            (true, false) => {
                // A comment above a key is about that key, unless it heads the whole file.
                let at = Some(self.start_of_comment(line.start))
                    .filter(|at| self.text[..*at].contains('\n'))
                    .unwrap_or(line.start);
                self.replace([(at..at, &format!("{indent}{item}{separator}{newline}"))]);
            }
            (false, true) => self.replace([(end, &format!(", {item}"))]),
            (false, false) => self.replace([(start, &format!("{item}, "))]),
        }
    }

    /// Moves up over the comment lines directly above the line that starts at `start`.
    fn start_of_comment(&self, mut start: usize) -> usize {
        while self.text[..start].ends_with('\n') {
            let above = line_around(&self.text, start - 1);
            let comment = above.end - self.text[above.clone()].trim_start().len();
            if self.layout.comments.binary_search_by_key(&comment, |comment| comment.start).is_err() {
                break;
            }
            start = above.start;
        }
        start
    }

    /// Moves down over indented lines that carry on the comment at the end of a line.
    fn end_of_comment(&self, mut end: usize) -> usize {
        while let Some(next) = self.text[end..].find('\n').map(|at| line_around(&self.text, end + at + 1)) {
            let line = &self.text[next.clone()];
            if !line.starts_with("        ") || !line.trim_start().starts_with('#') {
                break;
            }
            end = next.end;
        }
        end
    }

    fn comma_after(&self, mut at: usize) -> Option<usize> {
        loop {
            let rest = self.text[at..].trim_start();
            at = self.text.len() - rest.len();
            if !rest.starts_with('#') {
                return rest.starts_with(',').then_some(at);
            }
            at = line_around(&self.text, at).end;
        }
    }

    /// Adds `item` to a table that has no keys yet, and may not exist.
    fn insert_first(&mut self, table: &[&str], item: &str) {
        let newline = line_ending(&self.text);
        match self.layout.get(table).cloned() {
            Some(header) if header.form == Form::Header => {
                let at = line_around(&self.text, header.span.end).end;
                self.replace([(at..at, &format!("{newline}{item}"))]);
            }
            Some(empty) => {
                let at = empty.value.start + 1;
                self.replace([(
                    at..at,
                    &if empty.value.len() == 2 { format!(" {item} ") } else { format!(" {item}") },
                )]);
            }
            // Braces cannot be added to from outside.
            None if (1..table.len()).any(|depth| self.value_entry(&table[..depth]).is_some()) => {
                self.set(table, &format!("{{ {item} }}"));
            }
            None => {
                let body = if self.text.ends_with('\n') { format!("{item}{newline}") } else { item.to_owned() };
                let gap = newline
                    .repeat(2 - self.text.split('\n').rev().take(2).take_while(|line| line.trim().is_empty()).count());
                let at = self.text.len();
                self.replace([(at..at, &format!("{gap}[{}]{newline}{body}", table.join(".")))]);
            }
        }
    }

    /// Inserts the TOML value `raw` at `index` of an existing inline list.
    pub fn insert_item(&mut self, list: &[&str], index: usize, raw: &str) {
        let items: Vec<Entry> =
            self.layout.within(list).filter(|entry| entry.path.len() == list.len() + 1).cloned().collect();
        match (items.get(index.saturating_sub(1)).or(items.last()), self.layout.get(list)) {
            (Some(anchor), _) => self.insert_beside(anchor, index > 0, raw),
            (None, Some(empty)) => self.replace([(empty.value.start + 1..empty.value.start + 1, raw)]),
            (None, None) => self.set(list, &format!("[{raw}]")),
        }
    }

    /// Inserts a `[[list]]` section with these lines at `index` of its fellows.
    pub fn insert_section(&mut self, list: &[&str], index: usize, lines: &[String]) {
        let newline = line_ending(&self.text);
        let section = format!("[[{}]]{newline}{}", list.join("."), lines.join(newline));
        if let Some(next) = self.layout.get(&[list, &[&index.to_string()]].concat()) {
            let at = self.start_of_comment(line_around(&self.text, next.span.start).start);
            self.replace([(at..at, &format!("{section}{newline}{newline}"))]);
        } else if let Some(end) = self.layout.within(list).map(|entry| entry.span.end).max() {
            let at = line_around(&self.text, end).end;
            self.replace([(at..at, &format!("{newline}{newline}{section}"))]);
        }
    }

    /// Removes everything at or beneath `path`, and keeps the comments above and beside it.
    pub fn remove(&mut self, path: &[&str]) {
        self.remove_all(&[path.to_vec()]);
    }

    /// The same, and leaves no more than one blank line where a paragraph has been emptied.
    pub fn remove_with_gap(&mut self, path: &[&str]) {
        let start = self
            .layout
            .get(path)
            .filter(|entry| entry.form == Form::Line)
            .map(|entry| line_around(&self.text, entry.span.start).start);
        self.remove(path);
        let Some(start) = start.filter(|start| (1..self.text.len()).contains(start)) else { return };
        let (above, here) = (line_around(&self.text, start - 1), line_around(&self.text, start));
        let is_blank = |line: &Range<usize>| self.text[line.clone()].trim().is_empty();
        if is_blank(&above) && is_blank(&here) {
            self.replace([(above.start..start, "")]);
        }
    }

    /// The paths are those of the text as it is now, so places in a list do not shift between them.
    pub fn remove_all(&mut self, paths: &[Vec<&str>]) {
        let paths: HashSet<&[&str]> = paths.iter().map(Vec::as_slice).collect();
        // What is inside braces that are themselves removed goes with them.
        let is_outermost = |entry: &&Entry| {
            let (names, deepest_container) = (
                entry.names().collect::<Vec<_>>(),
                if entry.form == Form::Inline { entry.container_depth() } else { 0 },
            );
            (1..=names.len())
                .find(|length| paths.contains(&names[..*length]))
                .is_some_and(|length| length > deepest_container)
        };
        // Later entries go first, so that the earlier ones stay where the layout says they are.
        let doomed: Vec<Entry> = self.layout.entries.iter().filter(is_outermost).rev().cloned().collect();
        for entry in &doomed {
            self.cut(entry);
        }
        if !doomed.is_empty() {
            self.layout = Layout::of(&self.text);
        }
    }

    fn cut(&mut self, entry: &Entry) {
        let Range { mut start, mut end } = entry.span;
        if entry.form == Form::Inline {
            let before = self.text[..start].trim_end_matches(BLANK);
            match self.comma_after(end) {
                Some(comma) if self.text[end..comma].trim_start_matches(BLANK).is_empty() => end = comma + 1,
                Some(comma) => drop(self.text.remove(comma)),
                None if before.ends_with(',') => return self.text.replace_range(before.len() - 1..end, ""),
                None => {}
            }
        }
        end = self.text.len() - self.text[end..].trim_start_matches(BLANK).len();
        let line_start = line_around(&self.text, start).start;
        if end == line_around(&self.text, end).end {
            start = line_start + self.text[line_start..start].trim_end_matches(BLANK).len();
            if start == line_start {
                match self.text[end..].find('\n') {
                    Some(at) => end += at + 1,
                    None => start = line_around(&self.text, start.saturating_sub(1)).end.min(start),
                }
            }
        }
        self.text.replace_range(start..end, "");
    }

    /// Removes the table at `path` if nothing is left in it, not even a comment.
    pub fn remove_if_empty(&mut self, path: &[&str]) {
        // A heading that comes after the tables within it holds none of them.
        let Some(table) = self.layout.within(path).last().filter(|last| last.is_at(path)) else { return };
        if table.form != Form::Header {
            if self.text[table.value.clone()].trim_matches(['{', '}', ' ']).is_empty() {
                self.remove(path);
            }
            return;
        }
        let rest = self.text[table.span.end..].trim_start();
        if rest.starts_with('[') {
            self.replace([(table.span.start..self.text.len() - rest.len(), "")]);
        } else if rest.is_empty() {
            let kept = line_around(&self.text, self.text[..table.span.start].trim_end().len()).end;
            let ending = if self.text.ends_with('\n') { line_ending(&self.text) } else { "" };
            self.replace([(kept..self.text.len(), ending)]);
        }
    }

    /// Exchanges two values, the first written before the second, with the comments that end their lines.
    pub fn swap(&mut self, first: &[&str], second: &[&str]) {
        let Some((a, b)) = self.value_entry(first).zip(self.value_entry(second)) else { return };
        let (remarks, values) = ([a, b].map(|entry| self.remark_after(entry)), [a, b].map(|entry| entry.value.clone()));
        let text = self.text.clone();
        let [a, b] = values;
        match remarks {
            [Some(x), Some(y)] => self.replace([
                (a.clone(), &text[b.clone()]),
                (x.clone(), &text[y.clone()]),
                (b, &text[a]),
                (y, &text[x]),
            ]),
            _ => self.replace([(a.clone(), &text[b.clone()]), (b, &text[a])]),
        }
    }

    /// The rest of the entry's last line, past any comma, if that holds at most a comment.
    fn remark_after(&self, entry: &Entry) -> Option<Range<usize>> {
        let end = line_around(&self.text, entry.span.end).end;
        let start = self.comma_after(entry.span.end).filter(|at| *at < end).map_or(entry.span.end, |at| at + 1);
        let rest = self.text[start..end].trim_start();
        (rest.is_empty() || rest.starts_with('#')).then_some(start..end)
    }

    /// Where the comments above and beside an entry are, if it has its lines to itself.
    fn comment_spans(&self, path: &[&str]) -> Option<[Range<usize>; 2]> {
        let entry = self.layout.get(path).filter(|entry| entry.form != Form::Inline)?;
        let line_start = line_around(&self.text, entry.span.start).start;
        // What heads the whole file is not about its first key.
        let above = Some(self.start_of_comment(line_start)).filter(|at| self.text[..*at].contains('\n'));
        let beside = self
            .remark_after(entry)
            .map_or(entry.span.end..entry.span.end, |rest| rest.start..self.end_of_comment(rest.end));
        Some([above.unwrap_or(line_start)..line_start, beside])
    }

    /// What those comments say, as one line.
    pub fn comment_on(&self, path: &[&str]) -> Option<String> {
        let lines = self.comment_spans(path)?.into_iter().flat_map(|span| self.text[span].lines());
        let words = Vec::from_iter(lines.flat_map(|line| line.trim_start().trim_start_matches('#').split_whitespace()));
        // A rule of dashes only sets a part of the file off.
        let said =
            Vec::from_iter(words.into_iter().filter(|word| word.len() < 3 || word.contains(char::is_alphanumeric)));
        (!said.is_empty()).then(|| said.join(" "))
    }

    pub fn take_comments(&mut self, path: &[&str]) -> Comments {
        let Some([above, beside]) = self.comment_spans(path) else { return Comments::default() };
        let comments =
            Comments { above: self.text[above.clone()].to_owned(), beside: self.text[beside.clone()].to_owned() };
        self.replace([(above, ""), (beside, "")]);
        comments
    }

    /// An entry inside braces has them all above the line that those start on.
    pub fn put_comments(&mut self, path: &[&str], Comments { mut above, mut beside }: Comments) {
        let holders = (1..=path.len()).rev().filter_map(|depth| self.layout.get(&path[..depth]));
        let Some(holder) = holders.into_iter().find(|entry| entry.form != Form::Inline) else { return };
        let rest =
            self.remark_after(holder).filter(|rest| holder.is_at(path) && self.text[rest.clone()].trim().is_empty());
        if rest.is_none() && !beside.trim().is_empty() {
            above += &format!("{}{}", std::mem::take(&mut beside).trim_start(), line_ending(&self.text));
        }
        let start = line_around(&self.text, holder.span.start).start;
        match rest {
            Some(rest) => self.replace([(start..start, &above), (rest, &beside)]),
            None => self.replace([(start..start, &above)]),
        }
    }

    /// Writes the comments that are inside an entry's braces above it too, so that they outlast it.
    pub fn lift_comments(&mut self, path: &[&str]) {
        let Some(entry) = self.value_entry(path).filter(|entry| entry.form == Form::Line) else { return };
        let inside = self.layout.comments.iter().filter(|comment| entry.value.contains(&comment.start));
        let above =
            inside.map(|comment| [self.text[comment.clone()].trim_end(), line_ending(&self.text)].concat()).collect();
        self.put_comments(path, Comments { above, beside: String::new() });
    }

    /// Renames the last key of `path`, wherever it is written.
    pub fn rename(&mut self, path: &[&str], to: &str) {
        let keys: Vec<_> = self.layout.within(path).filter_map(|entry| entry.key_at(path.len() - 1)).rev().collect();
        for key in keys {
            self.text.replace_range(key, to);
        }
        self.layout = Layout::of(&self.text);
    }
}
