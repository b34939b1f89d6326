//! Other people's files, read where they lie. They are not part of this project, so these tests run only
//! when `REFERENCE_FILES` names the folder that holds `engine/presets` and `shapes/effects`.

use std::path::PathBuf;

use emitter_studio::lint::{Checker, Code};
use emitter_studio::modoki::{Options, import};
use emitter_studio::preset::{Verdict, file};
use emitter_studio::ui::Command;

use crate::support::*;

fn folder(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("REFERENCE_FILES").expect("REFERENCE_FILES is set")).join(name)
}

#[test]
#[ignore = "needs REFERENCE_FILES"]
fn frames_match_the_recordings() {
    crate::pictures::assert_frames_match(&folder("engine/presets/cases.json"));
}

#[test]
#[ignore = "needs REFERENCE_FILES"]
fn the_engine_authors_presets_raise_nothing_false() {
    for drive in
        ["groove", "groove:174", "silence", "bass=0.6,mid=0.45,treb=0.3,onset=0.4", "bass=1,mid=1,treb=1,onset=1"]
    {
        for path in [folder("engine/presets"), folder("engine/presets/other")]
            .iter()
            .flat_map(|folder| file::presets_in(folder).unwrap())
        {
            let parsed = file::read(&path).unwrap();
            let findings = Checker { drive: crate::support::drive(drive), ..Checker::default() }.check(&parsed);
            let expected: &[Code] = match path.file_stem().unwrap().to_str().unwrap() {
                "emitter_heartfall" => &[Code::Clamped, Code::CrestInFrame],
                "emitter_driftfield" => &[Code::PrewarmOnce],
                "emitter_squall" if drive.starts_with("bass=1") => &[Code::BeadedTrails],
                _ => &[],
            };
            assert_eq!(parsed.verdict, if parsed.other_system.is_some() { Verdict::Unknown } else { Verdict::Ok });
            assert_eq!(
                findings.iter().map(|finding| finding.code).collect::<Vec<_>>(),
                expected,
                "{path:?} under {drive}"
            );
        }
    }
    let perseids = scene_of(&text_of(folder("engine/presets/emitter_perseids.toml")));
    assert_near(figures(&perseids).crest.unwrap().y_vertical, 1.48, 1e-4, "straight-up crest");
}

#[test]
#[ignore = "needs REFERENCE_FILES"]
fn modokis_effects_import_and_reach_their_figures() {
    let imported = |name: &str| {
        let bytes = std::fs::read(folder("shapes/effects").join(format!("{name}.particle.json"))).unwrap();
        figures(&scene_of(&import(&bytes, Options::default()).unwrap().text))
    };
    for name in ["magic-swirl-2d", "firework-shell-3d", "made_legacy_noise"] {
        assert!(imported(name).population.mean > 100.0);
    }
    for (name, population, highest) in
        [("confetti", 132.0, 0.352), ("emit-line", 392.0, 0.235), ("made_default", 100.0, 1.561)]
    {
        assert_near(imported(name).population.mean / population, 1.0, 0.03, name);
        assert_near(imported(name).crest.unwrap().band[1] / highest, 1.0, 0.03, name);
    }
}

#[test]
#[ignore = "needs REFERENCE_FILES"]
fn each_preset_is_saved_as_it_was_and_one_edit_changes_one_line() {
    for path in file::presets_in(&folder("engine/presets")).unwrap() {
        let original = text_of(path);
        let (mut window, scratch) = crate::window::open(&original);
        window.unfold_everything();
        window.click("Animate Brightness");
        (0..2).for_each(|_| window.press(Command::ToggleText));
        std::fs::remove_file(scratch.path("a.toml")).unwrap();
        window.press(Command::Save);
        assert_eq!(scratch.read("a.toml"), original);

        window.drag("Rate", [20.0, 0.0]);
        window.press(Command::Save);
        let edited = scratch.read("a.toml");
        assert_eq!(
            (edited.lines().count(), edited.lines().zip(original.lines()).filter(|(a, b)| a != b).count()),
            (original.lines().count(), 1)
        );
    }
}
