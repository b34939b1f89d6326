//! Damaged and extreme input: no panic, no hang, and no byte changed outside an edit.

use emitter_studio::analysis::TimelineStats;
use emitter_studio::files;
use emitter_studio::lint::{Checker, Code};
use emitter_studio::modoki::{self, Options};
use emitter_studio::preset::{Edit, Emitter, Param, ParsedPreset, Size, Verdict, builtin, file};
use emitter_studio::render::ExactRenderer;
use emitter_studio::sim::{Scene, Simulation};

use crate::edits::{SPELLINGS, random_edit, spellings_with_a_layer};
use crate::support::*;

const DEBRIS: [&str; 24] = [
    "\"",
    "'",
    "[",
    "]",
    "{",
    "}",
    ",",
    ".",
    "=",
    "#",
    "\n",
    "\r",
    "\u{feff}",
    "é",
    "(",
    ")",
    "-",
    "/0",
    "e9",
    "99999999999",
    "\\",
    " ",
    "null",
    "\"\"\"",
];

fn mutated(rng: &mut fastrand::Rng, text: &str) -> String {
    let mut text = text.to_owned();
    for _ in 0..rng.u32(1..4) {
        let start = text.floor_char_boundary(rng.usize(0..=text.len()));
        let end = text.floor_char_boundary(start + rng.usize(0..4));
        text.replace_range(start..end, if rng.u32(0..4) == 0 { "" } else { rng.choice(DEBRIS).unwrap() });
    }
    text
}

fn exercise(scene: &Scene) {
    figures(scene);
    let mut simulation = Simulation::new(scene.clone(), Emitter::Main);
    assert!(simulation.at(20).marks(0.5).count() <= scene.display.tier.pool());
    modoki::export(scene, Emitter::Main, 20, Options::default(), None);
}

#[test]
fn mutated_presets_load_check_play_and_save() {
    let (mut rng, folder) = (fastrand::Rng::with_seed(5), Folder::new());
    let layered = spellings_with_a_layer();
    let originals: Vec<&str> = SPELLINGS
        .into_iter()
        .chain(layered.iter().map(String::as_str))
        .chain(builtin::ALL.iter().map(|builtin| builtin.text))
        .chain(["size = 2\nshape = star\n"])
        .collect();
    for round in 0..1500 {
        let text = mutated(&mut rng, originals[round % originals.len()]);
        let parsed = ParsedPreset::new(text.as_str());
        for finding in Checker::default().check_unproven(&parsed) {
            assert!(text.get(finding.span.clone()).is_some(), "{finding:?} in {text:?}");
        }
        if parsed.preset.is_none() {
            continue;
        }
        exercise(&scene_of(&text));
        if let Ok(edited) = parsed.edited(&[random_edit(&mut rng)]) {
            assert!(edited.verdict <= Verdict::Warning);
        }
        // One value changes, or some text is added: never both, and nothing else.
        let (before, after) = (
            parsed.repaired_text(),
            parsed.edited(&[Edit::Base(Param::StarSeed.of(Emitter::Main), 77.0)]).unwrap().text,
        );
        let mut rest = after.chars();
        assert!(
            before.contains("star_seed") || before.chars().all(|kept| rest.any(|found| found == kept)),
            "{before:?} became {after:?}"
        );
        if round % 50 == 0 {
            files::write(&folder.path("saved.toml"), after.as_bytes()).unwrap();
            assert_eq!(folder.read("saved.toml"), after);
        }
    }
}

#[test]
fn mutated_expressions_parse_or_point_at_their_fault() {
    let (mut rng, preset) = (fastrand::Rng::with_seed(6), scene("").preset);
    for _ in 0..5000 {
        let text = mutated(&mut rng, "-38 + clamp(bass * 35, 0, .3) / noise(time) - 2 * (bin(0.5) >= pi)");
        match preset.parse(&text) {
            Ok(expr) => assert_eq!(preset.parse(&expr.with_base(-0.25)).unwrap().base(), -0.25, "{text}"),
            Err(error) => assert!(text.get(error.span).is_some()),
        }
    }
}

#[test]
fn mutated_effects_import_cleanly_or_not_at_all() {
    let mut rng = fastrand::Rng::with_seed(7);
    let effect = modoki::export(&scene("source_width=0"), Emitter::Main, 1, Options::default(), Some("id".to_owned()))
        .text
        .replace([' ', '\n'], "");
    for _ in 0..600 {
        if let Ok(imported) = modoki::import(mutated(&mut rng, &effect).as_bytes(), Options::default()) {
            assert_eq!(ParsedPreset::new(imported.text.as_str()).verdict, Verdict::Ok);
            exercise(&scene_of(&imported.text));
        }
    }
}

#[test]
fn any_param_may_be_nan_infinite_or_huge() {
    let everything_on = ParsedPreset::new(preset(
        "trails=0.1; bloom_amount=1; ink_amount=0.5; bg_bright=0.1; bg_band_amount=0.1; prewarm=1; spawn_rate=20; fb_zoom=2; kaleido_order=3; kaleido_radial=2\n[layer]\nsystem = 'emitter'\njoin = 'over'\n",
    ));
    for param in Param::ALL {
        for value in ["0/0", "1/0", "-1/0", "pow(10, 38)", "-pow(10, 38) * bass", "0"] {
            let parsed = everything_on.edited(&[Edit::Expression(param.of(Emitter::Main), value.to_owned())]).unwrap();
            let mut scene = scene_of(&parsed.text);
            scene.display.size = Size::new(32, 18);
            Checker::default().check_unproven(&parsed);
            exercise(&scene);
            if value.ends_with("/0") || param == Param::Size {
                ExactRenderer::new(&GPU, scene).unwrap().image(2).unwrap();
            }
        }
    }
}

#[test]
fn the_highest_rate_with_the_longest_life_fills_the_pool_and_no_more() {
    let stats = TimelineStats::of(
        &scene("spawn_rate=20000; lifetime=60; prewarm=2; gravity=0; launch_speed=0"),
        Emitter::Main,
        3600,
        &Default::default(),
    )
    .unwrap();
    assert_eq!(stats.counts.iter().map(|count| count.in_pool).max(), Some(6000));
}

#[test]
fn files_and_polylines_past_the_limits_are_refused() {
    let polyline = |points| preset(&format!("\n[source]\ntype = 'polyline'\npoints = [{}]", "[0, 1], ".repeat(points)));
    assert!(ParsedPreset::new(polyline(10_000)).preset.is_some());
    for text in [polyline(10_001), preset("") + &"#".repeat(file::MAX_BYTES)] {
        let parsed = file::read(&Folder::new().write("a.toml", text)).unwrap();
        assert_eq!((parsed.verdict, Checker::default().check(&parsed)[0].code), (Verdict::Unknown, Code::OverLimit));
    }
}
