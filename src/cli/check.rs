//! `check`: findings for files and folders.

use std::io::Write;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::{Value, json};

use super::args::CheckArgs;
use super::{Failure, Outcome, diagnostic, say, wrong_call};
use crate::files::{self, FileError};
use crate::lint::{Checker, Finding, Severity};
use crate::preset::syntax::Lines;
use crate::preset::{ParsedPreset, file};

struct Checked {
    path: PathBuf,
    parsed: ParsedPreset,
    findings: Vec<Finding>,
    repairs_made: usize,
}

pub fn run(args: &CheckArgs) -> Outcome {
    let checker = Checker { drive: args.conditions.drive()?, ..Checker::default() };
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
        say(format!("{}: made {}", file.path.display(), counted(file.repairs_made, "repair")));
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
            files.par_iter().map(as_text).collect::<String>(),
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
    let (mut parsed, mut repairs_made) = (file::read(path)?, 0);
    while args.fix && parsed.needs_repair() && repairs_made == 0 {
        (repairs_made, parsed) =
            match files::write_if_unchanged(path, parsed.text.as_bytes(), parsed.repaired_text().as_bytes())? {
                true => (parsed.repairable.len(), ParsedPreset::new(parsed.repaired_text())),
                false => (0, file::read(path)?),
            };
    }
    let checker = Checker { path: Some(path.to_owned()), display: args.conditions.display(&parsed), ..checker.clone() };
    let mut findings = if args.json { checker.check_unproven(&parsed) } else { checker.check(&parsed) };
    findings.retain(|finding| !finding.allowed);
    Ok(Checked { path: path.to_owned(), parsed, findings, repairs_made })
}

fn as_text(file: &Checked) -> String {
    let unknown =
        |what| format!("{}: Ritmolux's verdict is unknown, since only it can check {what}.\n\n", file.path.display());
    diagnostic::render(&file.path, &file.parsed.text, &file.findings)
        + &file.parsed.unchecked.as_ref().map(unknown).unwrap_or_default()
}

fn as_json(file: &Checked) -> Value {
    let lines = Lines::new(&file.parsed.text);
    let finding = |finding: &Finding| {
        json!({
            "code": finding.code.name(),
            "severity": finding.severity.name(),
            "line": lines.line(finding.span.start),
            "column": lines.column(finding.span.start),
            "message": finding.message,
        })
    };
    json!({ "file": file.path.to_string_lossy(), "engine": file.parsed.verdict, "findings": file.findings.iter().map(finding).collect::<Value>() })
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
