//! `check`: findings for files and folders.

use std::io::Write;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::{Value, json};

use super::args::CheckArgs;
use super::{Failure, Outcome, diagnostic, wrong_call};
use crate::lint::{Checker, Finding, Severity};
use crate::preset::Reading;
use crate::preset::file::{self, FileError};
use crate::preset::syntax::Lines;

struct Checked {
    path: PathBuf,
    reading: Reading,
    findings: Vec<Finding>,
    repairs_made: usize,
}

pub fn run(args: &CheckArgs) -> Outcome {
    let checker = Checker { probe: args.conditions.drive.clone(), display: args.conditions.display() };
    let (mut paths, mut failures) = (Vec::new(), Vec::new());
    for path in &args.paths {
        match path.is_dir().then(|| file::presets_in(path)) {
            None => paths.push(path.clone()),
            Some(Ok(found)) => paths.extend(found),
            Some(Err(error)) => failures.push(error.to_string()),
        }
    }
    let results: Vec<_> = paths.par_iter().map(|path| check(path, &checker, args)).collect();
    let files: Vec<Checked> = results
        .into_iter()
        .filter_map(|result| result.map_err(|error| failures.push(error.to_string())).ok())
        .collect();

    for file in files.iter().filter(|file| file.repairs_made > 0) {
        eprintln!("{}: made {}", file.path.display(), counted(file.repairs_made, "repair"));
    }
    let count =
        |severity| files.iter().flat_map(|file| &file.findings).filter(|finding| finding.severity == severity).count();
    let report = if args.json {
        format!("{:#}\n", files.iter().map(as_json).collect::<Value>())
    } else {
        let totals = [Severity::Error, Severity::Warning, Severity::Note]
            .map(|severity| counted(count(severity), severity.name()));
        format!(
            "{}{}: {}\n",
            files
                .par_iter()
                .map(|file| diagnostic::render(&file.path, &file.reading.text, &file.findings))
                .collect::<String>(),
            counted(files.len(), "file"),
            totals.join(", ")
        )
    };
    let printed = anstream::stdout().write_all(report.as_bytes());
    if !failures.is_empty() {
        return wrong_call(failures.join("\nerror: "));
    }
    if count(Severity::Error) > 0 || args.strict && count(Severity::Warning) > 0 {
        return Err(Failure::Findings);
    }
    Ok(printed?)
}

fn check(path: &Path, checker: &Checker, args: &CheckArgs) -> Result<Checked, FileError> {
    let (mut reading, mut repairs_made) = (file::read(path)?, 0);
    if args.fix && reading.needs_repair() {
        file::write(path, reading.repaired_text().as_bytes())?;
        (repairs_made, reading) = (reading.repairable.len(), Reading::new(reading.repaired_text()));
    }
    let mut findings = if args.json { checker.check_unproven(&reading) } else { checker.check(&reading) };
    findings.retain(|finding| !finding.allowed);
    Ok(Checked { path: path.to_owned(), reading, findings, repairs_made })
}

fn as_json(file: &Checked) -> Value {
    let lines = Lines::new(&file.reading.text);
    let finding = |finding: &Finding| {
        json!({
            "code": finding.code.name(),
            "severity": finding.severity.name(),
            "line": lines.line(finding.span.start),
            "column": lines.column(finding.span.start),
            "message": finding.message,
        })
    };
    json!({ "file": file.path.to_string_lossy(), "engine": file.reading.verdict, "findings": file.findings.iter().map(finding).collect::<Value>() })
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
