//! Figures and findings where the music moves things.

use emitter_studio::lint::{Checker, Code, Finding, Severity};
use emitter_studio::preset::{Emitter, ParsedPreset, Size, Verdict, builtin};
use emitter_studio::render::ExactRenderer;
use emitter_studio::sim::{Display, Scene, Simulation};

use crate::support::*;

fn finding(text: &str, code: Code) -> Option<Finding> {
    Checker::default().check(&ParsedPreset::new(text)).into_iter().find(|finding| finding.code == code)
}

#[track_caller]
fn fixed(text: &str, code: Code) -> String {
    ParsedPreset::new(text).edited(&finding(text, code).expect("it is raised").fixes[0].edits).unwrap().text
}

/// What the pool holds on each frame of a minute.
fn counts(scene: Scene) -> Vec<usize> {
    let mut simulation = Simulation::new(scene, Emitter::Main);
    (1..=3600).map(|frame| simulation.at(frame).objects().len()).collect()
}

fn mean_count(text: &str) -> f32 {
    counts(scene_of(text))[360..].iter().sum::<usize>() as f32 / 3240.0
}

#[test]
fn black_stars_are_an_unpayable_pop_and_the_fix_ends_the_jump() {
    let info = Folder::new().with_fault("dark_pop.toml").run("info dark_pop.toml --json").json();
    assert_eq!(info["birth"], "unpayable");
    let red_before_and_after = |text: &str| {
        let scene = Scene { display: Display { size: Size::new(640, 360), ..Display::default() }, ..scene_of(text) };
        let mut renderer = ExactRenderer::new(&GPU, scene).unwrap();
        [234, 235].map(|frame| renderer.image(frame).unwrap().rgb[3 * (179 * 640 + 44)])
    };
    let mended = fixed(&fault("dark_pop.toml"), Code::UnpayablePop);
    assert_eq!(mended, fault("dark_pop.toml") + "occlude = \"0\"\n");
    let ([lit, dark], [before, after]) = (red_before_and_after(&fault("dark_pop.toml")), red_before_and_after(&mended));
    assert!(lit - dark > 100 && before.abs_diff(after) <= 1, "{lit} to {dark}, and then {before} to {after}");
}

#[test]
fn the_population_of_a_burst_is_its_mean_count() {
    for builtin in builtin::ALL
        .iter()
        .filter(|builtin| ["fireworks", "heartbeat"].iter().any(|name| builtin.file_name.contains(name)))
    {
        let folder = Folder::new();
        folder.write("a.toml", builtin.text);
        let info = folder.run("info a.toml --json").json();
        assert_near(
            info["population"].as_f64().unwrap() as f32 / mean_count(builtin.text),
            1.0,
            0.01,
            builtin.file_name,
        );
        assert_eq!(info["population_peak"], *counts(scene_of(builtin.text)).iter().max().unwrap());
    }
}

#[test]
fn the_fix_for_a_stall_brings_the_marks_back() {
    let (bursts, trickle) = (mean_count(&preset("spawn_rate=2000 * beat")), mean_count(&preset("spawn_rate=5")));
    let mended = mean_count(&fixed(&fault("beat_burst_lost.toml"), Code::StalledSource));
    assert_near(mended / (bursts + trickle), 1.0, 0.05, "bursts on top of their base");
    let stalling = fault("stalled_fix_worse.toml");
    assert!(mean_count(&fixed(&stalling, Code::StalledSource)) > 1.3 * mean_count(&stalling));
}

#[test]
fn a_ceiling_is_judged_by_the_marks_in_view_and_never_fixed_by_emptying_it() {
    assert_eq!(finding(&fault("sideways_ceiling.toml"), Code::CrestInFrame).unwrap().fixes, []);
    assert!(finding(&fault("wide_ceiling.toml"), Code::CrestInFrame).is_some());
}

#[test]
fn overflow_is_what_the_pool_really_does() {
    let missed = fault("burst_overflow_missed.toml");
    assert_eq!(finding(&missed, Code::PoolOverflow).unwrap().severity, Severity::Warning);
    assert_eq!(counts(scene_of(&missed)).into_iter().max(), Some(6000));
    assert!((5500..6000).contains(&counts(scene_of(&fixed(&missed, Code::PoolOverflow))).into_iter().max().unwrap()));

    let display = Display { size: Size::new(1080, 1920), ..Display::default() };
    let peak = counts(Scene { display, ..scene_of(&fault("false_overflow.toml")) }).into_iter().max().unwrap();
    let findings = Checker { display, ..Checker::default() }.check(&ParsedPreset::new(fault("false_overflow.toml")));
    let overflow = findings.iter().find(|finding| finding.code == Code::PoolOverflow).unwrap();
    assert!(
        overflow.severity == Severity::Note && overflow.message.contains(&format!("up to {peak} marks")),
        "{overflow:?}"
    );
}

#[test]
fn a_flooded_prewarm_is_named_and_starts_at_its_usual_count() {
    let counts = counts(scene_of(&fixed(&fault("prewarm_flood.toml"), Code::PrewarmFlood)));
    assert_near(counts[0] as f32 / mean_count(&preset("spawn_rate=9000 * beat")), 1.0, 0.1, "the first frame");
}

#[test]
fn an_empty_picture_is_explained_first() {
    let text = fault("black_no_finding.toml") + "gravty = \"1\"\nsource_width = \"9\"\n";
    assert_eq!(Checker::default().check(&ParsedPreset::new(text))[0].code, Code::NeverVisible);
}

#[test]
fn the_whole_drive_is_judged_on_the_scale_of_real_music() {
    assert_eq!(finding(&fault("late_start.toml"), Code::NeverVisible), None);
    assert_eq!([Code::PoolOverflow, Code::Clamped].map(|code| finding(&fault("raw_onset.toml"), code)), [None, None]);
    let folder = Folder::new();
    folder.write("a.toml", preset("spawn_rate=100 + 9000 * bass"));
    for (quiet_secs, loud_secs) in [(20, 5), (100, 3)] {
        folder.write("a.csv", format!("bass\n{}{}", "0\n".repeat(60 * quiet_secs), "1\n".repeat(60 * loud_secs)));
        let run = folder.run("check a.toml --drive a.csv --strict");
        assert!(run.code == 1 && run.stdout.contains(&format!("passes after {quiet_secs}.")), "{}", run.stdout);
    }
}

#[test]
fn the_engines_verdict_is_unknown_where_only_it_can_tell() {
    use Verdict::*;
    const LAYER: &str = "system = 'emitter'\n[layer]\nsystem = 'emitter'\n";
    for (text, verdict) in [
        ("system = 'swarm'\n[params]\ntrails = '0.5'".to_owned(), Ok),
        ("system = 'swarm'\n[params]\nsize = '2'".to_owned(), Unknown),
        ("system = 'swarm'\n[params]\nsize = 'x'".to_owned(), Warning),
        ("system = 'swarm'\n[params]\nsize = '1 +'".to_owned(), Error),
        ("system = 'lsystem'".to_owned(), Error),
        ("system = 'lsystem'\n[generator]\nmax_depth = 'x'".to_owned(), Unknown),
        ("system = 'emitter'\n[curve]\nfamily = 'what'\n[params]\ngravty = '1'".to_owned(), Unknown),
        ("system = 'emitter'\n[layer]\nsystem = 'star_pattern'".to_owned(), Error),
        ("system = 'emitter'\n[layer]\nsystem = 'swarm'\n[layer.params]\nsize = '2'".to_owned(), Unknown),
        (format!("{LAYER}mix = 'bass'\n[layer.hold]\nmix = 'bar'\n[layer.smoothing]\nmix = 1"), Ok),
        (format!("{LAYER}[layer.hold]\nmix = 'bar'"), Warning),
        (format!("{LAYER}[layer.hold]\nsize = 'bar'"), Warning),
        (format!("{LAYER}mix = 'index'\n[layer.hold]\nmix = 'bar'"), Error),
        (format!("{LAYER}[layer.params]\ntrails = '0.5'"), Warning),
        (format!("{LAYER}[layer.per_vertex]\nzoom = '1'"), Warning),
        (format!("{LAYER}size = 2\n[layer.palette]\nname = 'none'"), Ok),
    ] {
        let parsed = ParsedPreset::new(text.as_str());
        assert!(parsed.verdict == verdict && (verdict != Ok || parsed.problems.is_empty()), "{text}: {parsed:?}");
    }
    assert!(ParsedPreset::new("system = 'emitter'\n[curve]\nfamily = 'what'").preset.is_some());
}
