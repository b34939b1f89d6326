//! Findings as a compiler prints them.

use std::fmt::Write;
use std::path::Path;

use annotate_snippets::renderer::AnsiColor;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::lint::{Finding, Severity};
use crate::preset::syntax::{Lines, line_around};

/// Past this, one file's findings are counted and not printed; `check --json` has them all.
const MAX_PRINTED: usize = 100;

/// The first line of each is `path:line:column: severity[code]: message`, which editors can jump to.
/// It is coloured; `anstream` takes that out where it is not wanted.
pub fn render(path: &Path, text: &str, findings: &[Finding]) -> String {
    let (lines, mut out) = (Lines::new(text), String::new());
    for finding in findings.iter().take(MAX_PRINTED) {
        let (start, severity) = (finding.span.start, finding.severity.name());
        let (level, color) = match finding.severity {
            Severity::Error => (Level::ERROR, AnsiColor::Red),
            Severity::Warning => (Level::WARNING, AnsiColor::Yellow),
            Severity::Note => (Level::NOTE, AnsiColor::Green),
        };
        // The message can quote the file, which must not be able to drive the terminal.
        let message = finding.message.replace(char::is_control, "\u{fffd}");
        let style = color.on_default().bold();
        let heading = format!("{style}{severity}[{}]{style:#}", finding.code.name());
        let line = line_around(text, start);
        let within = |offset: usize| text.floor_char_boundary(offset.clamp(line.start, line.end)) - line.start;
        let label = finding
            .fixes
            .first()
            .map(|fix| if fix.is_repair() { "--fix repairs this".to_owned() } else { format!("fix: {}", fix.label) });
        let mark = AnnotationKind::Primary.span(within(start)..within(finding.span.end)).label(label);
        let snippet = Snippet::source(&text[line.clone()]).line_start(lines.line(start)).annotation(mark);
        let source = Renderer::styled().render(&[Group::with_level(level).element(snippet)]);
        writeln!(
            out,
            "{}:{}:{}: {heading}: {message}\n{source}\n",
            path.display(),
            lines.line(start),
            lines.column(start)
        )
        .expect("strings grow");
    }
    if findings.len() > MAX_PRINTED {
        out += &format!("{}: and {} more\n\n", path.display(), findings.len() - MAX_PRINTED);
    }
    out
}
