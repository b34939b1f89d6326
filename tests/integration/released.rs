//! What each release stored still opens whole.

use std::fs;

use emitter_studio::lint::{Checker, Code};
use emitter_studio::preset::ParsedPreset;
use emitter_studio::shape::{Direction, Kind};
use emitter_studio::workspace::{Action, Answer, Question};
use serde_json::Value;

use crate::losing_work::start;
use crate::support::*;

fn stored(name: &str) -> String {
    text_of(cases().join("released/0.1.0").join(name))
}

#[test]
fn the_settings_and_recovery_copies_of_0_1_0_come_back() {
    let folder = Folder::new();
    // The samples' paths were made relative.
    let path = serde_json::to_string(&folder.write("halo.toml", stored("halo.toml"))).unwrap();
    let placed = |name: &str| stored(name).replace("\"halo.toml\"", &path);
    fs::create_dir(folder.path("recovery")).unwrap();
    folder.write("recovery/old.json", placed("recovery.json"));
    folder.write("settings.json", placed("settings.json"));

    let mut workspace = start(&folder.path(""));
    assert_eq!(workspace.playback.drive(), &drive("groove:128:0.8"));
    assert_eq!(
        (workspace.playback.display.size.to_string().as_str(), workspace.playback.display.tier.name()),
        ("640×360", "floor")
    );
    assert_eq!(workspace.document().text(), stored("halo.toml"));
    workspace.tick();
    assert_holds(&serde_json::to_value(&workspace.settings).unwrap(), &placed("settings.json").parse().unwrap());

    assert!(matches!(workspace.prompts.question(), Some(Question::Recover { .. })));
    workspace.perform(Action::Answer(Answer::Accept));
    let copies: Value = stored("recovery.json").parse().unwrap();
    let texts: Vec<&str> = workspace.tabs.all().iter().map(|document| document.text()).collect();
    assert_eq!(texts, [0, 1].map(|index| copies["documents"][index]["text"].as_str().unwrap()));
    assert!(
        workspace.prompts.question().is_none() && workspace.tabs.all()[0].path() == Some(&folder.path("halo.toml"))
    );
}

#[test]
fn the_tables_of_0_1_0_mean_what_they_did() {
    let parsed = ParsedPreset::new(stored("halo.toml"));
    let source = parsed.preset.as_ref().unwrap().source.clone().unwrap();
    assert_eq!((source.shape.kind, source.direction, source.speed_spread), (Kind::Circle, Direction::Outward, 1.8));
    assert_eq!((source.shape.inner_radius, source.shape.outer_radius), (0.46, 0.47));
    let findings = Checker::default().check(&parsed);
    assert!(
        parsed.problems.is_empty()
            && findings.iter().any(|finding| finding.code == Code::DiesInView && finding.allowed)
    );
}

/// A later release may have added keys.
fn assert_holds(now: &Value, stored: &Value) {
    match stored.as_object() {
        Some(stored) => stored.iter().for_each(|(key, value)| assert_holds(&now[key], value)),
        None => assert_eq!(now, stored),
    }
}
