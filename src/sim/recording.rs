//! A drive read from a CSV file: a header of variables, then a row for each frame.

use std::path::{Path, PathBuf};

use super::drive::{DriveError, Signal};
use crate::expr::{Inputs, number};
use crate::preset::file;

const MAX_BYTES: usize = 64 << 20;
/// Spreadsheets use the second where the comma is the decimal mark.
const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// Columns that number the rows, which their order already does.
const COUNTERS: [&str; 3] = ["", "time", "frame"];

#[derive(Debug, PartialEq)]
pub struct Recording {
    pub path: PathBuf,
    signals: Vec<Signal>,
    /// Row after row; never empty.
    levels: Vec<f32>,
}

/// Levels are finite. Saying so lets two handles to the same recording compare at once.
impl Eq for Recording {}

impl Recording {
    pub(super) fn read(path: &Path) -> Result<Self, DriveError> {
        let bytes = file::read_bytes(path, MAX_BYTES).map_err(|error| DriveError(error.to_string()))?;
        let parsed = if bytes.len() > MAX_BYTES {
            Err((1, "the file is over the limit of 64 MiB".to_owned()))
        } else {
            parse(&file::decode(&bytes))
        };
        let (signals, levels) =
            parsed.map_err(|(line, cause)| DriveError(format!("{}:{line}: {cause}", path.display())))?;
        Ok(Self { path: std::path::absolute(path).unwrap_or_else(|_| path.to_owned()), signals, levels })
    }

    fn row(&self, frame: u32) -> impl Iterator<Item = (&Signal, &f32)> {
        self.signals.iter().zip(&self.levels[(frame as usize - 1) * self.signals.len() % self.levels.len()..])
    }

    pub(super) fn inputs(&self, frame: u32) -> Inputs {
        let mut inputs = Inputs::default();
        for (signal, level) in self.row(frame) {
            if let Signal::Variable(variable) = signal {
                inputs[*variable] = *level;
            }
        }
        inputs
    }

    pub(super) fn band(&self, frame: u32, band: usize) -> f32 {
        self.row(frame).find(|(signal, _)| **signal == Signal::Band(band)).map_or(0.0, |(_, level)| *level)
    }
}

/// A spreadsheet's `#DIV/0!` is a missing value, and skipping its row would shift every frame after it.
fn is_comment(first_cell: &str) -> bool {
    first_cell == "#" || first_cell.starts_with("# ")
}

/// An error is a line number and a cause.
fn parse(text: &str) -> Result<(Vec<Signal>, Vec<f32>), (u64, String)> {
    // A title may stand above the header, which is the first line that names a variable.
    let names_signal =
        |line: &str| line.split(DELIMITERS).any(|cell| Signal::named(cell.trim().trim_matches('"')).is_ok());
    let header_line = text
        .split(['\n', '\r'])
        .find(|line| names_signal(line))
        .ok_or((1, "no line names a variable, as in `bass,mid,treb`".to_owned()))?;
    let delimiter =
        DELIMITERS.into_iter().max_by_key(|delimiter| header_line.matches(*delimiter).count()).unwrap_or(',');
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter as u8)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());

    let (mut columns, mut levels): (Vec<(usize, Signal)>, _) = (Vec::new(), Vec::new());
    // A column of remarks is passed over, but one of numbers was surely meant to be heard.
    let mut unknown: Vec<(usize, (u64, String))> = Vec::new();
    let mut header = csv::StringRecord::new();
    for record in reader.records() {
        let record = record.map_err(|error| (error.position().map_or(1, csv::Position::line), error.to_string()))?;
        let fault = |cause: String| (record.position().map_or(1, csv::Position::line), cause);
        if columns.is_empty() {
            if record.iter().any(|cell| Signal::named(cell).is_ok()) {
                for (index, name) in
                    record.iter().enumerate().filter(|(_, name)| !COUNTERS.contains(&name.to_lowercase().as_str()))
                {
                    let signal = match Signal::named(name) {
                        Ok(signal) => signal,
                        Err(cause) => {
                            unknown.push((index, fault(cause)));
                            continue;
                        }
                    };
                    if columns.iter().any(|(_, known)| *known == signal) {
                        return Err(fault(format!("there are two columns named `{name}`")));
                    }
                    columns.push((index, signal));
                }
                header = record;
            }
        } else if record.iter().any(|cell| !cell.is_empty()) && !is_comment(&record[0]) {
            if let Some((_, fault)) =
                unknown.iter().find(|(index, _)| record.get(*index).and_then(number::read).is_some())
            {
                return Err(fault.clone());
            }
            if record.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
                return Err(fault(format!(
                    "this row has {} values, and the header names {}",
                    record.len(),
                    header.len()
                )));
            }
            for (index, _) in &columns {
                let (name, cell) = (&header[*index], record.get(*index).unwrap_or_default());
                let cause = || {
                    if cell.is_empty() {
                        format!("`{name}` has no value")
                    } else {
                        format!("`{cell}` under `{name}` is not a clear number")
                    }
                };
                // Beside semicolons, a comma can only be a decimal mark.
                let level = if delimiter == ';' { number::read(&cell.replace(',', ".")) } else { number::read(cell) };
                levels.push(level.ok_or_else(|| fault(cause()))?);
            }
        }
    }
    if levels.is_empty() {
        return Err((1, "there are no rows under the header".to_owned()));
    }
    Ok((columns.into_iter().map(|(_, signal)| signal).collect(), levels))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spreadsheet_spellings_read_as_the_clean_file_does() {
        let clean = parse("bass,mid\n0.5,1.125\n1,0\n");
        for text in [
            "bass,notes,mid\n# verse\n0.5,quiet,1.125\n1,,0",
            "Bass;Mid\r\n0,5;1,125\r\n1;0",
            "My song\n\n\"bass\"\t\"mid\"\n.5\t1.125\n\n1\t0\n\t\n",
            "time, bass, mid,\n0, 0.5, 1.125,\n1, 1, 0,\n",
        ] {
            assert_eq!(parse(text), clean, "{text}");
        }
    }

    #[test]
    fn faults_name_the_line_and_the_cause() {
        for (text, line, cause) in [
            ("bass,treble\n1,1", 1, "`treb`"),
            ("bass,mid\n1,1\n1,loud", 3, "`loud`"),
            ("bass,mid\n#DIV/0!,1", 2, "`#DIV/0!`"),
            ("bass,mid\n0,5,0,5", 2, "4 values"),
        ] {
            let (at, message) = parse(text).unwrap_err();
            assert!(at == line && message.contains(cause), "{at}: {message}");
        }
    }
}
