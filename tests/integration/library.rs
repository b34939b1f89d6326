//! Our own presets, the library's shelves, and sending to the player.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use emitter_studio::lint::{Checker, Severity};
use emitter_studio::preset::{Edit, Emitter, Param, ParsedPreset, builtin, file};
use emitter_studio::workspace::{Answer, Change, Origin, Places, Question, Workspace};

use crate::losing_work::{start, wait_until};
use crate::support::*;

#[test]
fn our_presets_are_all_built_in_alive_and_free_of_unmeant_findings() {
    assert_eq!(
        file::presets_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("presets")).unwrap().len(),
        builtin::ALL.len()
    );
    for builtin in builtin::ALL {
        let findings = Checker::default().check(&ParsedPreset::new(builtin.text));
        let codes: Vec<&str> = findings
            .iter()
            .filter(|finding| !finding.allowed || finding.severity > Severity::Note)
            .map(|finding| finding.code.name())
            .collect();
        let preset = scene_of(builtin.text).preset;
        let meant: &[&str] = match builtin.file_name {
            "emitter_popping_sky.toml" => &["spawn-pop"],
            _ if preset.source.is_some() => &["shape-not-in-engine"],
            _ => &[],
        };
        assert_eq!(codes, meant, "{}", builtin.file_name);
        assert!(Param::ALL.into_iter().any(|param| preset.moves(param.of(Emitter::Main))));
    }
    assert_eq!(Checker::default().check(&ParsedPreset::new(builtin::NEW)), []);
}

#[test]
fn our_presets_and_a_new_one_follow_the_engines_style_rules() {
    for text in builtin::ALL.iter().map(|builtin| builtin.text).chain([builtin::NEW]) {
        assert!(
            text.starts_with('#')
                && text.ends_with('\n')
                && !text.ends_with("\n\n")
                && !text.contains('\t')
                && !text.contains(" \n")
        );
        assert!(text.split("\"#").skip(1).all(|color| color[..6] == color[..6].to_lowercase()));
    }
}

#[test]
fn a_folder_is_listed_searched_pictured_and_badged() {
    let folder = Folder::new();
    folder.write("pops.toml", format!("# A dusky sky\n{}", preset("source_y=0")));
    folder.write("swarm.toml", "system = \"swarm\"");
    let mut workspace = start(&folder.path("home"));
    workspace.open_path(&folder.path(""));
    wait_until(|| {
        workspace.tick();
        workspace.library.shelves().len() == 2
    });
    let [pops, swarm] = <[_; 2]>::try_from(workspace.library.shelves()[1].entries.clone()).unwrap();
    assert!(pops.matches("dusky pop") && !swarm.matches("dusky") && swarm.other_system == Some("swarm"));

    let card_in = |workspace: &mut Workspace| {
        workspace.library.want_cards(vec![(pops.fingerprint, pops.origin.clone())]);
        wait_until(|| {
            workspace.tick();
            workspace.library.card(&pops).is_some()
        });
        workspace.library.card(&pops).cloned().unwrap()
    };
    let (drawn, cached) = (card_in(&mut workspace), card_in(&mut start(&folder.path("home"))));
    assert_eq!(drawn.trouble, Some((Severity::Warning, vec!["Marks pop into view"])));
    assert!(drawn.thumbnail == cached.thumbnail && drawn.thumbnail.unwrap().rgb.iter().any(|byte| *byte > 100));
    assert_eq!(fs::read_dir(folder.path("home/thumbnails")).unwrap().count(), 1);

    workspace.open(&swarm.origin);
    assert!(workspace.question().unwrap().lines()[0].contains("only emitters") && workspace.documents().len() == 1);
}

#[test]
fn sending_never_makes_the_players_folder_and_asks_before_replacing_anothers_file() {
    let folder = Folder::new();
    let mut workspace = Workspace::new(
        Places { player: Some(folder.path("Ritmolux")), ..Places::under(&folder.path("home")) },
        Arc::new(|| {}),
    );
    workspace.open(&Origin::Builtin("emitter_comets.toml".to_owned()));
    workspace.send_to_player();
    assert!(
        workspace.document().path.is_none()
            && matches!(workspace.question(), Some(Question::Report { .. }))
            && !folder.path("Ritmolux").exists()
    );
    workspace.answer(Answer::Cancel);

    fs::create_dir(folder.path("Ritmolux")).unwrap();
    folder.write("Ritmolux/emitter_comets.toml", "another");
    workspace.send_to_player();
    assert_eq!(folder.read("Ritmolux/emitter_comets.toml"), "another");
    workspace.answer(Answer::Accept);
    workspace.change(Change::of([Edit::Base(Param::Size.of(Emitter::Main), 7.0)]));
    workspace.send_to_player();
    assert!(
        workspace.question().is_none() && folder.read("Ritmolux/emitter_comets.toml") == workspace.document().text()
    );
}
