//! Scores from the drawn picture, the findings that they raise, and their fixes.

use std::sync::LazyLock;

use emitter_studio::jobs::Progress;
use emitter_studio::lint::{Checker, Code, Finding, Severity};
use emitter_studio::preset::{ParsedPreset, Size, builtin};
use emitter_studio::render::{BackgroundRenderer, ExactRenderer, Reel, Take};
use emitter_studio::review::{Review, Reviewer};
use emitter_studio::sim::{Display, Emitters, Scene};
use serde_json::Value;

use crate::support::*;

static RENDERER: LazyLock<BackgroundRenderer> = LazyLock::new(BackgroundRenderer::default);

fn scored_cases() -> Vec<Value> {
    serde_json::from_str(&text_of(cases().join("scores.json"))).unwrap()
}

pub fn case(name: &str) -> String {
    scored_cases().iter().find(|case| case["name"] == name).unwrap()["toml"].as_str().unwrap().to_owned()
}

/// Numbers within `tolerance`, and counts, names and keys exactly.
#[track_caller]
fn assert_alike(found: &Value, expected: &Value, tolerance: f32, what: &str) {
    match (found, expected) {
        (Value::Object(found), Value::Object(expected)) => {
            assert!(found.keys().eq(expected.keys()), "{what}: {found:?}");
            found.iter().for_each(|(key, it)| assert_alike(it, &expected[key], tolerance, &format!("{what}.{key}")));
        }
        (Value::Array(found), Value::Array(expected)) if found.len() == expected.len() => {
            found.iter().zip(expected).for_each(|(found, expected)| assert_alike(found, expected, tolerance, what));
        }
        (_, Value::Number(number)) if number.is_f64() => {
            assert_near(found.as_f64().unwrap() as f32, number.as_f64().unwrap() as f32, tolerance, what);
        }
        _ => assert_eq!(found, expected, "{what}"),
    }
}

#[test]
fn every_recorded_score_holds() {
    let folder = Folder::new();
    for case in scored_cases() {
        let name = case["name"].as_str().unwrap();
        folder.write("a.toml", case["toml"].as_str().unwrap());
        let drive = case["drive"].as_str().map(|drive| format!("--drive {drive}")).unwrap_or_default();
        let found = &folder.run(&format!("review a.toml --json {drive}")).json()[0];
        for key in ["gates", "gate_details", "response", "seen", "burnt", "flash"] {
            let tolerance = case["tolerance"][key.replace("_details", "s")].as_f64().unwrap();
            assert_alike(&found[key], &case[key], tolerance as f32, &format!("{name}: {key}"));
        }
        let raises = |code: &Value| found["findings"].as_array().unwrap().iter().any(|it| it["code"] == *code);
        let codes = |key: &str| case[key].as_array().unwrap().iter();
        assert!(codes("raises").all(raises) && !codes("quiet").any(raises), "{name}: {}", found["findings"]);
    }
}

fn review(reviewer: &Reviewer, parsed: &ParsedPreset) -> Review {
    reviewer.review(parsed, &RENDERER, &Progress::default()).unwrap()
}

fn warnings(findings: &[Finding]) -> Vec<Code> {
    findings.iter().filter(|it| it.severity > Severity::Note).map(|it| it.code).collect()
}

/// The finding says `cause`, and its fix has `label`, removes it and adds no warning. Returns the finding.
#[track_caller]
fn check_fix(reviewer: &Reviewer, text: &str, code: Code, cause: &str, label: &str) -> Finding {
    let parsed = ParsedPreset::new(text);
    let before = reviewer.review_with_fixes(&parsed, &RENDERER, &Progress::default(), |_| ()).unwrap().findings;
    let finding = before.iter().find(|finding| finding.code == code).unwrap_or_else(|| panic!("{before:?}"));
    assert!(finding.message.contains(cause) && finding.fixes.iter().any(|it| it.label.contains(label)), "{finding:?}");
    let fixed = parsed.edited(&finding.fixes[0].edits).unwrap();
    let after = [review(reviewer, &fixed).findings, reviewer.checker.check_unproven(&fixed)].concat();
    let known = warnings(&[before.clone(), reviewer.checker.check_unproven(&parsed)].concat());
    assert!(
        after.iter().all(|it| it.code != code) && warnings(&after).iter().all(|it| known.contains(it)),
        "{after:?}"
    );
    finding.clone()
}

const SHOWER: &str = "spawn_rate=100; launch_speed=2.6; gravity=1.3; lifetime=2.8; prewarm=1.25";

fn shower(more: &str) -> String {
    preset(&format!("{SHOWER}; {more}"))
}

#[test]
fn a_preset_that_does_not_answer_is_told_why_and_made_to() {
    let usual = Reviewer::default();
    let deaf = check_fix(&usual, &case("deaf"), Code::IgnoresMusic, "No param reads", "Pulse the size");
    let weak =
        check_fix(&usual, &shower("size=2 + 0.02 * bass"), Code::IgnoresMusic, "`size` changes too little", "Pulse");
    assert_eq!([deaf.severity, weak.severity], [Severity::Note, Severity::Warning]);
    check_fix(
        &usual,
        &case("late_jet"),
        Code::LateResponse,
        "`launch_speed` reaches only the marks that are born",
        "Pulse",
    );
    let slow = shower("size=2 + bass\n[smoothing]\nsize = 3\n");
    check_fix(&usual, &slow, Code::LateResponse, "`size` is behind a slow attack", "Shorten the attack");
}

#[test]
fn a_blank_or_washed_out_picture_is_brought_back() {
    let usual = Reviewer::default();
    check_fix(&usual, &shower("size=0.06; brightness=0.1"), Code::Blank, "no pixel", "size to 1");
    check_fix(&usual, &case("blown"), Code::WashedOut, "100 %", "size");
    check_fix(&usual, &shower("size=2 + bass; bg_bright=0.3; exposure=40"), Code::WashedOut, "brightness", "exposure");
    check_fix(&usual, &shower("size=2; brightness=0.001 + 0.002 * bass"), Code::Blank, "no pixel", "1 + 2 * bass");
    // Its size is the look, and once it can be seen, its bass is too slight.
    let clouds = preset("launch_speed=2.7; spawn_rate=400; prewarm=1; size=14; brightness=4 + 0.1 * bass");
    let fix = &check_fix(&usual, &clouds, Code::WashedOut, "brightness", ", and pulse").fixes[0];
    assert!(fix.label.starts_with("Set brightness"), "{}", fix.label);
    check_fix(&usual, &case("white_on_white"), Code::Blank, "The ink", "Turn the ink off");
    let unseen = review(&usual, &ParsedPreset::new(preset("launch_angle=3.14")));
    assert!(unseen.scores.light.unwrap().is_blank() && warnings(&unseen.findings).is_empty());
}

#[test]
fn flashes_are_calmed() {
    let usual = Reviewer::default();
    check_fix(&usual, &case("kick_flash"), Code::Flashing, "At 200 BPM, up to 100 %", "release");
    check_fix(
        &usual,
        &case("red_strobe"),
        Code::Flashing,
        "At 120 BPM, up to 100 % of the frame flashes in deep red",
        "release",
    );
}

#[test]
fn an_empty_start_is_got_through_the_gates() {
    let sky = preset("launch_speed=0.3; gravity=0; lifetime=8; spawn_rate=40; size=2 + 2 * bass");
    check_fix(&Reviewer::default(), &sky, Code::UnderGate, "reactivity is 0", "prewarm");
    let sparse = preset("spawn_rate=60; launch_speed=2.6; prewarm=1.25; size=0.8 + 0.8 * bass");
    check_fix(&Reviewer::default(), &sparse, Code::UnderGate, "larger marks", "size");
    let exempt = ParsedPreset::new(case("pinned") + "[occupancy]\nexempt = [\"size\"]\n");
    assert_eq!(review(&Reviewer::default(), &exempt).scores.gates.unwrap().failed().count(), 0);
}

#[test]
fn the_whole_of_a_recording_is_scanned_and_its_flashes_are_placed() {
    // Ten flashes a second, from 20 s to 22 s of half a minute.
    let rows = (0..1800).map(|row| format!("{}\n", u8::from((1200..1320).contains(&row) && row % 6 < 3)));
    let folder = Folder::new();
    let drive = drive(folder.write("a.csv", format!("bass\n{}", String::from_iter(rows))).to_str().unwrap());
    let reviewer = Reviewer { drive: Some(drive.starting_after(600)), ..Reviewer::default() };
    let finding = check_fix(&reviewer, &case("kick_flash"), Code::Flashing, "At 0:20, up to", "release");
    let scan = review(&reviewer, &ParsedPreset::new(case("kick_flash"))).scores.drive_scan.unwrap();
    assert_eq!((finding.moment, scan.moments.as_array()), (Some(1201), Some(&[601..=721; 1])));
    // Wherever one device hands over to the other, the run of flashes is whole.
    let scene = Scene { drive, ..scene_of(&case("kick_flash")) };
    for frames in [900..=1499, 900..=1650, 1100..=1450] {
        let scan = emitter_studio::review::scan(&scene, frames, &RENDERER, &Progress::default()).unwrap();
        assert_eq!(scan.moments.as_array(), Some(&[1201..=1321; 1]));
    }
}

/// It strobes at 8 Hz `when` that holds.
pub fn strobe(when: &str) -> String {
    preset(&format!("spawn_rate=20; size=1 + bass; prewarm=1; bg_bright=0.8 * ({when}) * (sin(time * 50) > 0)"))
}

#[test]
fn a_strobe_is_found_anywhere_on_the_timeline_and_under_any_recording() {
    let reviewer = Reviewer { timeline: Some(drive("groove")), ..Reviewer::default() };
    let finding = check_fix(&reviewer, &strobe("time > 30"), Code::Flashing, "At 0:30, up to", "release");
    assert!(finding.moment.is_some_and(|frame| (1800..1830).contains(&frame)), "{finding:?}");
    assert!(review(&reviewer, &ParsedPreset::new(case("pulse"))).scores.timeline_scan.is_none());

    let (folder, song) = (Folder::new(), drive(sound("song").to_str().unwrap()));
    let short = drive(folder.write("a.csv", "bass\n0.5\n0.5\n0.5\n").to_str().unwrap());
    for drive in [short, song.starting_after(song.frames_left().unwrap())] {
        let reviewer = Reviewer { drive: Some(drive), ..Reviewer::default() };
        assert!(review(&reviewer, &ParsedPreset::new(strobe("1"))).scores.drive_scan.unwrap().fails());
    }
}

#[test]
fn frames_match_when_a_reel_goes_on_from_the_trails_of_another_device() {
    let elsewhere = BackgroundRenderer::default();
    let (progress, size) = (Progress::default(), Size::new(128, 72));
    for text in builtin::ALL.iter().step_by(4).map(|builtin| builtin.text) {
        let scene = Scene { display: Display { size, ..Display::default() }, ..scene_of(text) };
        let reel = |renderer| Reel::new(renderer, Emitters::new(scene.clone()), &progress).unwrap();
        let trails = reel(&elsewhere).trails_at(300).unwrap();
        let shots = [(301, Take::WithoutMarks), (302, Take::WithoutPaper), (302, Take::Whole), (310, Take::Whole)];
        let pictures = Vec::from_iter(reel(&RENDERER).going_on_from(&trails).play(shots).map(Result::unwrap));
        for (picture, frame) in pictures[2..].iter().zip([302, 310]) {
            let exact = ExactRenderer::new(&GPU, scene.clone()).unwrap().image(frame).unwrap();
            assert!(difference(picture, &exact).largest <= 2, "{:?}\n{text}", difference(picture, &exact));
        }
    }
}

#[test]
fn our_presets_follow_the_music_pass_the_gates_and_do_not_flash() {
    let texts = builtin::ALL.iter().map(|it| it.text).chain(builtin::STARTERS.iter().map(|it| it.text));
    for parsed in texts.map(ParsedPreset::new) {
        let reviewer = Reviewer { checker: Checker::usual_for(&parsed), drive: None, timeline: Some(drive("groove")) };
        for finding in review(&reviewer, &parsed).findings {
            let says_why = |line: &str| line.contains(finding.code.name()) && line.contains("  # ");
            assert!(finding.allowed && parsed.text.lines().any(says_why), "{}\n{}", finding.message, parsed.text);
        }
    }
}

#[test]
fn review_reports_as_check_does_and_only_it_needs_an_adapter() {
    let folder = Folder::new();
    folder.write("flash.toml", case("hit_flash"));
    folder.write("wrong.toml", "system = ");
    let text = folder.run("review flash.toml --strict");
    assert!(text.code == 1 && text.stdout.contains("warning[flashing]") && text.stdout.contains("Reactivity   passes"));
    let broken = folder.run("review wrong.toml missing.toml --json");
    broken.assert(2, "missing.toml");
    assert!(broken.json()[0]["gates"].is_null() && broken.json()[0]["findings"][0]["code"] == "load-error");
    std::fs::create_dir(folder.path("empty")).unwrap();
    folder.run("review empty").assert(0, "empty has no presets");
    let blind = |args: &str| run(folder.command(args).env("WGPU_BACKEND", "none"));
    blind("check flash.toml").assert(0, "");
    blind("review flash.toml").assert(2, "No graphics adapter");
}
