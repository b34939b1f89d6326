//! Our own presets, the library's shelves, and sending to the player.

use std::fs;
use std::path::Path;

use emitter_studio::export::write_png;
use emitter_studio::lint::{Checker, Severity};
use emitter_studio::preset::{Edit, Emitter, Param, ParsedPreset, builtin, file};
use emitter_studio::render::Image;
use emitter_studio::workspace::{Action, Answer, Change, Origin, Places, Question, THUMBNAIL_SIZE, Workspace};

use crate::losing_work::{start, tick_until};
use crate::support::*;

#[test]
fn our_presets_are_all_built_in_alive_and_free_of_unmeant_findings() {
    assert_eq!(
        file::presets_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("presets")).unwrap().len(),
        builtin::ALL.len()
    );
    for builtin in builtin::ALL {
        let parsed = ParsedPreset::new(builtin.text);
        let findings = Checker::usual_for(&parsed).check(&parsed);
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
        assert!(Param::ALL.into_iter().any(|param| preset.moves(param.of(preset.leading_emitter()))));
    }
}

#[test]
fn no_starter_and_at_most_three_of_the_library_carry_a_warning() {
    let warns = |text: &str| {
        let parsed = ParsedPreset::new(text);
        Checker::usual_for(&parsed).check_unproven(&parsed).iter().any(|finding| finding.severity > Severity::Note)
    };
    assert!(builtin::ALL.len() >= 24 && builtin::ALL.iter().filter(|builtin| warns(builtin.text)).count() <= 3);
    builtin::STARTERS.iter().for_each(|starter| assert!(!warns(starter.text), "{}", starter.name));
}

#[test]
fn our_presets_and_starters_follow_the_engines_style_rules() {
    for text in
        builtin::ALL.iter().map(|builtin| builtin.text).chain(builtin::STARTERS.iter().map(|starter| starter.text))
    {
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
    workspace.perform(opening(&folder.path("")));
    tick_until(&mut workspace, |workspace| workspace.library.shelves().len() == 2);
    let [pops, swarm] = <[_; 2]>::try_from(workspace.library.shelves()[1].entries.clone()).unwrap();
    assert!(pops.matches("dusky pop") && !swarm.matches("dusky") && swarm.other_system == Some("swarm"));

    let card_in = |workspace: &mut Workspace| {
        workspace.library.want_cards(vec![(pops.fingerprint, pops.origin.clone())]);
        tick_until(workspace, |workspace| workspace.library.card(&pops).is_some());
        workspace.library.card(&pops).cloned().unwrap()
    };
    let drawn = card_in(&mut workspace);
    assert_eq!(drawn.trouble, Some((Severity::Warning, vec!["Marks pop into view"])));
    assert!(drawn.thumbnail.as_ref().unwrap().rgb.iter().any(|byte| *byte > 100));
    let cached = fs::read_dir(folder.path("home/thumbnails")).unwrap().next().unwrap().unwrap().path();
    assert_eq!(Some(png_frames(&cached).remove(0).0), drawn.thumbnail);
    // Only a picture that comes from the cache can be this one.
    let planted = Image { size: THUMBNAIL_SIZE, rgb: vec![7; 3 * THUMBNAIL_SIZE.pixels() as usize] };
    write_png(planted.clone(), fs::File::create(&cached).unwrap()).unwrap();
    assert_eq!(card_in(&mut start(&folder.path("home"))).thumbnail, Some(planted));
    fs::write(&cached, "damaged").unwrap();
    assert_eq!(card_in(&mut start(&folder.path("home"))).thumbnail, drawn.thumbnail);

    workspace.perform(Action::Open(swarm.origin));
    assert!(
        workspace.prompts.question().unwrap().lines()[0].contains("only emitters") && workspace.tabs.all().len() == 1
    );
}

#[test]
fn sending_never_makes_the_players_folder_and_asks_before_replacing_anothers_file() {
    let folder = Folder::new();
    let mut workspace =
        Workspace::new(&Places { player: Some(folder.path("Ritmolux")), ..Places::under(&folder.path("home")) });
    workspace.perform(Action::Open(Origin::Builtin("emitter_comets.toml".to_owned())));
    workspace.perform(Action::Send);
    assert!(
        workspace.document().path().is_none()
            && matches!(workspace.prompts.question(), Some(Question::NoPlayerFolder { .. }))
            && !folder.path("Ritmolux").exists()
    );
    workspace.perform(Action::Answer(Answer::Cancel));

    fs::create_dir(folder.path("Ritmolux")).unwrap();
    folder.write("Ritmolux/emitter_comets.toml", "another");
    workspace.perform(Action::Send);
    assert_eq!(folder.read("Ritmolux/emitter_comets.toml"), "another");
    workspace.perform(Action::Answer(Answer::Accept));
    workspace.perform(Action::Change(Change::of([Edit::Base(Param::Size.of(Emitter::Main), 7.0)])));
    workspace.perform(Action::Send);
    assert!(
        workspace.prompts.question().is_none()
            && folder.read("Ritmolux/emitter_comets.toml") == workspace.document().text()
    );
}
