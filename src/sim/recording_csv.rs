//! A recording as CSV: perhaps some titles, a header of variables, then a row for each frame.

use csv::StringRecord;

use super::signal::Signal;
use crate::expr::number;
use crate::jobs::Progress;

const MAX_LINE_BYTES: usize = 64 << 10;
const MAX_LINES_ABOVE_HEADER: usize = 1000;
/// Spreadsheets use the second where the comma is the decimal mark.
const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// Columns that number the rows, which their order already does, and columns that are plainly for people.
const UNHEARD: [&str; 11] =
    ["", "time", "frame", "note", "notes", "comment", "comments", "remark", "remarks", "label", "section"];

#[derive(Debug, PartialEq)]
pub(super) struct Fault {
    pub line: usize,
    pub cause: String,
}

/// The signals, and their levels row after row.
pub(super) fn parse(text: &str, progress: &Progress) -> Result<(Vec<Signal>, Vec<f32>), Fault> {
    let fault = |offset: usize, cause: String| Fault { line: line_at(text, offset), cause };
    if let Some((offset, _)) = lines(text).find(|(_, line)| line.len() > MAX_LINE_BYTES) {
        return Err(fault(offset, "this line is over the limit of 64 KiB".to_owned()));
    }
    let (start, delimiter) = find_header(text).ok_or_else(|| {
        let within = if lines(text).nth(MAX_LINES_ABOVE_HEADER).is_some() { " of the first 1,000" } else { "" };
        fault(0, format!("no line{within} names the variables, as in `bass,mid,treb`"))
    })?;
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(&text.as_bytes()[start..]);
    let mut read = |record: &mut StringRecord| {
        let offset = start + reader.position().byte() as usize;
        reader
            .read_record(record)
            .map(|found| found.then_some(offset))
            .map_err(|error| fault(offset, error.to_string()))
    };

    let mut record = StringRecord::new();
    read(&mut record)?;
    let mut table = Table::new(&record, delimiter).map_err(|cause| fault(start, cause))?;
    while let Some(offset) = read(&mut record)? {
        progress.report(offset, text.len());
        progress.check().map_err(|cancelled| fault(offset, cancelled.to_string()))?;
        table.add_row(&record).map_err(|cause| fault(offset, cause))?;
    }
    table.finish().map_err(|cause| fault(start, cause))
}

/// The lines that hold anything, with their offsets.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.split('\n').flat_map(|line| line.split('\r')).filter(|line| !line.is_empty());
    lines.filter_map(|line| Some((text.substr_range(line)?.start, line)))
}

/// Counted from 1, for the first line that holds anything from `offset` on.
fn line_at(text: &str, offset: usize) -> usize {
    let before = &text[..text.len() - text[offset..].trim_start_matches(['\r', '\n']).len()];
    1 + before.matches(['\r', '\n']).count() - before.matches("\r\n").count()
}

/// A spreadsheet's `#DIV/0!` is a missing value, and skipping its row would shift every frame after it.
fn is_comment(first_cell: &str) -> bool {
    first_cell == "#" || first_cell.starts_with("# ")
}

/// The header's offset and delimiter. A title can name a variable too, so it is the last such line above the numbers.
fn find_header(text: &str) -> Option<(usize, char)> {
    fn cells(line: &str, delimiter: char) -> impl Iterator<Item = &str> {
        line.split(delimiter).map(|cell| cell.trim().trim_matches('"'))
    }
    let mut header: Option<(usize, &str, char)> = None;
    for (offset, line) in lines(text).take(MAX_LINES_ABOVE_HEADER + 1) {
        let is_first_row = header.is_some_and(|(_, names, delimiter)| {
            let mut pairs = cells(names, delimiter).zip(cells(line, delimiter));
            pairs.any(|(name, cell)| number::read(cell).is_some() && Signal::named(name).is_some())
        });
        let delimiter = DELIMITERS.into_iter().max_by_key(|delimiter| line.matches(*delimiter).count())?;
        if line.starts_with("# ") {
            continue;
        } else if is_first_row {
            break;
        } else if cells(line, delimiter).any(|cell| Signal::named(cell).is_some())
            && cells(line, delimiter).all(|cell| number::read(cell).is_none())
        {
            header = Some((offset, line, delimiter));
        }
    }
    header.map(|(offset, _, delimiter)| (offset, delimiter))
}

/// A column whose name is not a variable's, and what has been found in it.
struct Stranger {
    index: usize,
    has_numbers: bool,
    has_words: bool,
}

struct Table {
    names: Vec<String>,
    delimiter: char,
    columns: Vec<(usize, Signal)>,
    strangers: Vec<Stranger>,
    levels: Vec<f32>,
}

impl Table {
    fn new(header: &StringRecord, delimiter: char) -> Result<Self, String> {
        let names: Vec<String> = header.iter().map(|name| name.trim().to_owned()).collect();
        let (mut columns, mut strangers) = (Vec::new(), Vec::new());
        for (index, name) in names.iter().enumerate().filter(|(_, name)| !UNHEARD.contains(&&*name.to_lowercase())) {
            match Signal::named(name) {
                _ if name.contains(['\r', '\n']) => return Err(OPEN_QUOTE.to_owned()),
                Some(signal) if columns.iter().any(|(_, known)| *known == signal) => {
                    return Err(format!("there are two columns named `{name}`"));
                }
                Some(signal) => columns.push((index, signal)),
                None => strangers.push(Stranger { index, has_numbers: false, has_words: false }),
            }
        }
        Ok(Self { names, delimiter, columns, strangers, levels: Vec::new() })
    }

    fn level(&self, cell: &str) -> Option<f32> {
        // Beside semicolons, a comma can only be a decimal mark.
        number::read(cell).or_else(|| number::read(&cell.replace(',', ".")).filter(|_| self.delimiter == ';'))
    }

    /// A remark may run over several lines, but not over lines that are rows themselves.
    fn swallows_rows(&self, cell: &str) -> bool {
        let is_row = |line: &str| {
            let cells: Vec<&str> = line.split(self.delimiter).collect();
            self.columns.iter().all(|(index, _)| cells.get(*index).is_some_and(|cell| self.level(cell).is_some()))
        };
        cell.split(['\r', '\n']).skip(1).any(is_row)
    }

    fn add_row(&mut self, row: &StringRecord) -> Result<(), String> {
        let spans_lines = row.as_slice().contains('\n') || row.as_slice().contains('\r');
        if spans_lines && row.iter().any(|cell| self.swallows_rows(cell)) {
            return Err(OPEN_QUOTE.to_owned());
        }
        let cell = |index: usize| row.get(index).unwrap_or_default().trim();
        if row.as_slice().trim().is_empty() || is_comment(cell(0)) {
            return Ok(());
        }
        if (self.names.len()..row.len()).any(|index| !cell(index).is_empty()) {
            return Err(format!("this row has {} values, and the header names {}", row.len(), self.names.len()));
        }
        for (index, _) in &self.columns {
            let level = self.level(cell(*index)).ok_or_else(|| match (cell(*index), &self.names[*index]) {
                ("", name) => format!("`{name}` has no value"),
                (cell, name) => format!("`{cell}` under `{name}` is not a clear number"),
            })?;
            self.levels.push(level);
        }
        for stranger in self.strangers.iter_mut().take_while(|stranger| stranger.index < row.len()) {
            let cell = cell(stranger.index);
            let is_number = number::read(cell).is_some();
            stranger.has_numbers |= is_number;
            stranger.has_words |= !is_number && !cell.is_empty();
        }
        Ok(())
    }

    fn finish(self) -> Result<(Vec<Signal>, Vec<f32>), String> {
        // A column of remarks is passed over, but one of numbers was surely meant to be heard.
        for Stranger { index, has_numbers, has_words } in self.strangers {
            let name = &self.names[index];
            if has_numbers && (!has_words || Signal::nearest(name).is_some()) {
                return Err(Signal::why_unknown(name));
            }
        }
        if self.levels.is_empty() {
            return Err("there are no rows under the header".to_owned());
        }
        Ok((self.columns.into_iter().map(|(_, signal)| signal).collect(), self.levels))
    }
}

const OPEN_QUOTE: &str = "a quote opens on this line and is not closed, so the rows after it would be lost";

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<(Vec<Signal>, Vec<f32>), Fault> {
        super::parse(text, &Progress::default())
    }

    #[test]
    fn spreadsheet_spellings_read_as_the_clean_file_does() {
        let clean = parse("bass,mid\n0.5,1.125\n1,0\n");
        assert!(clean.is_ok());
        for text in [
            "bass,notes,mid\n# verse\n0.5,quiet,1.125\n1,,0",
            "Bass;Mid\r\n0,5;1,125\r\n1;0",
            "My song\n\n\"bass\"\t\"mid\"\n.5\t1.125\n\n1\t0\n\t\n",
            "time, bass, mid,\n0, 0.5, 1.125,\n1, 1, 0,\n",
            "Bass, drums; and more\nTempo;128\n\"An open title\nbass,mid\r0.5,1.125\r1,0",
            "bass,mid,cue\n0.5,1.125,\"two\nlines\"\n1,0,808",
            "bass,mid,cue\n0.5,1.125,bass\n1,0,\"open to the end",
        ] {
            assert_eq!(parse(text), clean, "{text}");
        }
    }

    #[test]
    fn faults_name_the_line_and_the_cause() {
        for (text, line, cause) in [
            ("Song\nbass,treble\n1,1", 2, "`treb`"),
            ("bass,volume\n1,1", 1, "`volume`"),
            ("bass,mid\r\n1,1\r\n\r\n1,loud", 4, "`loud`"),
            ("bass,mid\r1,1\r1,", 3, "no value"),
            ("bass,mid\n#DIV/0!,1", 2, "`#DIV/0!`"),
            ("bass,mid\n0,5,0,5", 2, "4 values"),
            ("cue,bass\n\"a,1\nb,2\nc\",3", 2, "quote"),
            ("bass,\"cue\n1,a", 1, "quote"),
        ] {
            let fault = parse(text).unwrap_err();
            assert!(fault.line == line && fault.cause.contains(cause), "{text}: {fault:?}");
        }
    }
}
