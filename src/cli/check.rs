//! `check`: findings for files and folders.

use std::path::Path;

use rayon::prelude::*;
use serde_json::json;

use super::args::CheckArgs;
use super::report::{Judged, Report, counted};
use super::{Outcome, say};
use crate::files::{self, FileError};
use crate::preset::{ParsedPreset, file};
use crate::sim::Drive;

pub fn run(args: &CheckArgs) -> Outcome {
    let (drive, (mut report, paths)) = (args.report.conditions.drive()?, Report::begin(&args.report));
    let files: Vec<_> = paths.par_iter().map(|path| check(path, &drive, args)).collect();
    files.into_iter().for_each(|file| report.add(file));
    report.print(&args.report)
}

fn check(path: &Path, drive: &Drive, args: &CheckArgs) -> Result<Judged, FileError> {
    let mut parsed = file::read(path)?;
    while args.fix && parsed.needs_repair() {
        if files::write_if_unchanged(path, parsed.text.as_bytes(), parsed.repaired_text().as_bytes())? {
            say(format!("{}: made {}", path.display(), counted(parsed.repairable.len(), "repair")));
            parsed = ParsedPreset::new(parsed.repaired_text());
            break;
        }
        parsed = file::read(path)?;
    }
    let findings = args.report.findings(&args.report.checker(path, &parsed, drive), &parsed);
    Ok(Judged {
        path: path.to_owned(),
        json: json!({ "engine": parsed.verdict }),
        parsed,
        findings,
        text: String::new(),
    })
}
