//! What `check` and `review` share: files and folders in, findings and an exit status out.

use std::io::Write;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::{Value, json};

use super::args::ReportArgs;
use super::{Failure, Outcome, diagnostic, say, wrong_call};
use crate::lint::{Checker, Finding, Severity};
use crate::preset::syntax::Lines;
use crate::preset::{ParsedPreset, file};
use crate::sim::Drive;

pub struct Judged {
    pub path: PathBuf,
    pub parsed: ParsedPreset,
    pub findings: Vec<Finding>,
    /// What the command has to say besides, as text and as the keys of an object.
    pub text: String,
    pub json: Value,
}

#[derive(Default)]
pub struct Report {
    files: Vec<Judged>,
    failures: Vec<String>,
}

impl ReportArgs {
    pub(super) fn checker(&self, path: &Path, parsed: &ParsedPreset, drive: &Drive) -> Checker {
        let (drive, display) = (drive.clone(), self.conditions.display(parsed));
        Checker { drive, display, path: Some(path.to_owned()), ..Checker::default() }
    }

    /// JSON has no place for a fix.
    pub(super) fn findings(&self, checker: &Checker, parsed: &ParsedPreset) -> Vec<Finding> {
        if self.json { checker.check_unproven(parsed) } else { checker.check(parsed) }
    }
}

impl Report {
    /// An empty one, and the files that it is to be of.
    pub fn begin(args: &ReportArgs) -> (Self, Vec<PathBuf>) {
        let (mut report, mut paths) = (Self::default(), Vec::new());
        for path in &args.paths {
            match path.is_dir().then(|| file::presets_in(path)) {
                None => paths.push(path.clone()),
                Some(Ok(found)) if found.is_empty() => {
                    say(format!("warning: {} has no presets. Its subfolders are not looked into.", path.display()));
                }
                Some(Ok(found)) => paths.extend(found),
                Some(Err(error)) => report.failures.push(error.to_string()),
            }
        }
        (report, paths)
    }

    pub fn add(&mut self, file: Result<Judged, impl ToString>) {
        match file {
            Ok(mut file) => {
                file.findings.retain(|finding| !finding.allowed);
                self.files.push(file);
            }
            Err(error) => self.failures.push(error.to_string()),
        }
    }

    pub fn print(self, args: &ReportArgs) -> Outcome {
        let count =
            |severity| self.files.iter().flat_map(|file| &file.findings).filter(|it| it.severity == severity).count();
        let report = if args.json {
            format!("{:#}\n", self.files.iter().map(Judged::as_json).collect::<Value>())
        } else {
            let totals = [Severity::Error, Severity::Warning, Severity::Note]
                .map(|severity| counted(count(severity), severity.name()));
            let files: String = self.files.par_iter().map(Judged::as_text).collect();
            format!("{files}{}: {}\n", counted(self.files.len(), "file"), totals.join(", "))
        };
        let printed = anstream::stdout().write_all(report.as_bytes());
        if !self.failures.is_empty() {
            return wrong_call(self.failures.join("\nerror: "));
        }
        if count(Severity::Error) > 0 || args.strict && count(Severity::Warning) > 0 {
            return Err(Failure::Findings);
        }
        Ok(printed?)
    }
}

impl Judged {
    fn as_text(&self) -> String {
        let path = self.path.display();
        let unknown = |what| format!("{path}: Ritmolux's verdict is unknown, since only it can check {what}.\n\n");
        let unknown = self.parsed.unchecked.as_ref().map_or_default(unknown);
        format!("{}{}{unknown}", self.text, diagnostic::render(&self.path, &self.parsed.text, &self.findings))
    }

    fn as_json(&self) -> Value {
        let lines = Lines::new(&self.parsed.text);
        let finding = |finding: &Finding| {
            json!({
                "code": finding.code.name(),
                "severity": finding.severity.name(),
                "line": lines.line(finding.span.start),
                "column": lines.column(finding.span.start),
                "message": finding.message,
            })
        };
        let file = ("file".to_owned(), json!(self.path.to_string_lossy()));
        let findings = ("findings".to_owned(), self.findings.iter().map(finding).collect());
        [file].into_iter().chain(self.json.as_object().cloned().unwrap_or_default()).chain([findings]).collect()
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
