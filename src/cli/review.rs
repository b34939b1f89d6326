//! `review`: scores and findings from the drawn picture, for files and folders.

use std::path::Path;

use serde_json::{Value, json};

use super::args::ReportArgs;
use super::report::{Judged, Report};
use super::{Outcome, progress};
use crate::expr::number;
use crate::expr::number::percent;
use crate::jobs::Progress;
use crate::lint::Finding;
use crate::preset::file;
use crate::render::BackgroundRenderer;
use crate::review::{Band, Gate, Gates, Reading, Reviewer, Scan, Scores};
use crate::sim::{DriveSpec, clock};

pub fn run(args: &ReportArgs) -> Outcome {
    let (drive, (mut report, paths)) = (args.conditions.drive()?, Report::begin(args));
    let (renderer, bar) = (BackgroundRenderer::default(), progress::bar(paths.len(), "files")?);
    for path in bar.wrap_iter(paths.into_iter()) {
        let parsed = match file::read(&path) {
            Ok(parsed) => parsed,
            Err(error) => {
                report.add(Err(error));
                continue;
            }
        };
        let checker = args.checker(&path, &parsed, &drive);
        let mut findings = args.findings(&checker, &parsed);
        let reviewer =
            Reviewer { checker, drive: args.conditions.drive.is_some().then(|| drive.clone()), timeline: None };
        let (reviewed, renderer) = (parsed.clone(), renderer.clone());
        let show = |scanned: &Progress| {
            bar.set_message(if scanned.total() > 600 { percent(scanned.share()) } else { String::new() });
        };
        let work = move |progress: &Progress| reviewer.review(&reviewed, &renderer, progress);
        let review = progress::watch("reviewing", work, show)??;
        findings.extend(review.findings);
        findings.sort_by_key(Finding::rank);
        let (text, json) = (as_text(&path, &review.scores), as_json(&review.scores));
        report.add(Ok::<_, String>(Judged { path, parsed, findings, text, json }));
    }
    bar.finish_and_clear();
    report.print(args)
}

/// As it would be given to `--drive`.
fn drive_name(scan: &Scan) -> String {
    match scan.drive.spec() {
        Some(DriveSpec::Groove(groove)) if groove.energy == 1.0 => format!("groove:{}", groove.bpm),
        spec => spec.map_or_default(|spec| spec.to_string()),
    }
}

fn as_text(path: &Path, scores: &Scores) -> String {
    let Scores { gates: Some(gates), light: Some(light), response: Some(response), .. } = scores else {
        return String::new();
    };
    let mut lines = Vec::from_iter(Gate::all().map(|gate| {
        let reading = gates.reading(gate);
        let verdict = if reading.passes() { "passes" } else { "FAILS" };
        (gate.words()[0], format!("{verdict:6}  {}, needs {}", reading.show(), Reading::show_limits([reading])))
    }));
    lines.extend(response.0.iter().map(|(input, readings)| (input.label(), readings.to_string())));
    lines.push(("Light", format!("marks light {}, {} is burnt", percent(light.seen), percent(light.burnt))));
    lines.extend(scores.scans().map(|scan| {
        let (share, limit) = (percent(scan.share()), percent(Scan::LIMIT));
        let [from, to] = [scan.frames.start() - 1, *scan.frames.end()]
            .map(|frame| number::show_time(clock::seconds(scan.drive.rows_before() + frame), 0));
        let scanned = format!("on {} from {from} to {to}", drive_name(scan));
        ("Flashing", format!("{share} of the worst tenth of the frame, limit {limit}, {scanned}. It is only a guide."))
    }));
    let table: String = lines.iter().map(|(label, text)| format!("  {label:12} {text}\n")).collect();
    format!("{}:\n{table}\n", path.display())
}

/// As a double, it would gain digits that were never measured.
fn figure(value: f32) -> Value {
    number::show(value, 4).parse().unwrap_or_default()
}

fn as_json(scores: &Scores) -> Value {
    let details = |gates: &Gates| {
        json!({
            "shells": gates.shells,
            "quadrants": gates.quadrants,
            "flatness": figure(gates.flatness),
            "edge": figure(gates.edge),
            "moderate": figure(gates.moderate),
            "driven": figure(gates.driven),
            "bands": Value::from_iter(Band::all().map(|band| (band.name(), figure(gates.bands[band as usize])))),
            "ceiling": figure(gates.ceiling),
            "fails": Value::from_iter(gates.failed().map(Gate::name)),
        })
    };
    let flash =
        |scan: &Scan| (drive_name(scan), json!({ "general": figure(scan.shares[0]), "red": figure(scan.shares[1]) }));
    json!({
        "gates": scores.gates.as_ref().map(|gates| json!({
            "coverage": figure(gates.coverage),
            "motion": figure(gates.motion),
            "reactivity": figure(gates.reactivity()),
        })),
        "gate_details": scores.gates.as_ref().map(details),
        "response": scores.response.as_ref().map(|response| {
            Value::from_iter(response.0.iter().map(|(input, readings)| (input.name(), Vec::from(readings.0.map(figure)))))
        }),
        "seen": scores.light.map(|light| figure(light.seen)),
        "burnt": scores.light.map(|light| figure(light.burnt)),
        "flash": scores.light.map(|_| Value::from_iter(scores.scans().map(flash))),
    })
}
