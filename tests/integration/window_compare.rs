//! Comparing, sweeping and exporting in the window.

use egui::{Key, PointerButton};
use emitter_studio::preset::Emitter;
use emitter_studio::ui::Command;
use emitter_studio::workspace::Side::{A, B};
use emitter_studio::workspace::{Action, CompareWith};

use crate::driver::Window;
use crate::support::*;
use crate::window::open;

fn sides(window: &mut Window) -> [String; 2] {
    [window.text(A), window.text(B)]
}

#[test]
fn the_toolbar_the_field_and_the_finding_each_open_the_comparison() {
    for control in ["Compare A/B", "Compare Spawn fade", "Compare fades"] {
        let (mut window, _folder) = open(&preset("source_y=0"));
        window.click(control);
        assert_eq!(sides(&mut window), [preset("source_y=0"), preset("source_y=0; spawn_fade=0.35")]);
        assert!(
            window.shows("Birth: pops in")
                && window.shows("Birth: fades in")
                && !window.workspace().document().is_dirty()
        );
    }
    let (mut window, _folder) = open(&preset("spawn_fade=0.2"));
    window.press(Command::CompareFade);
    assert_eq!(window.text(B), preset("spawn_fade=0"));
}

#[test]
fn each_side_is_edited_alone_a_shared_param_reaches_both_and_keep_b_can_be_undone() {
    let (mut window, _folder) = open(&preset("source_y=0"));
    window.press(Command::CompareFade);
    window.enter("Spawn fade of A", "0.1");
    window.enter("Spawn fade of B", "0.5");
    window.enter("Gravity", "2");
    let both = [preset("source_y=0; spawn_fade=0.1; gravity=2"), preset("source_y=0; spawn_fade=0.5; gravity=2")];
    assert_eq!(sides(&mut window), both);

    window.click("Keep B");
    assert!(window.text(A) == both[1] && window.workspace().document().comparison().is_none());
    window.press(Command::Undo);
    assert_eq!(sides(&mut window), both);
    window.click("Swap");
    assert_eq!(sides(&mut window), [both[1].clone(), both[0].clone()]);
}

#[test]
fn leaving_asks_about_work_on_b_which_can_be_saved() {
    let (mut window, folder) = open(&preset(""));
    window.click("Compare Gravity");
    window.enter("Gravity of B", "4");
    window.click("Keep A");
    window.click("Save B as…");
    window.enter("Path", folder.path("other").to_str().unwrap());
    assert_eq!((folder.read("other.toml"), window.text(A)), (preset("gravity=4"), preset("")));
    assert!(window.workspace().document().comparison().is_none());
}

#[test]
fn another_file_stays_apart_and_values_are_taken_across() {
    let (mut window, folder) = open(&preset("size=2"));
    window.workspace().perform(Action::Compare(CompareWith::File(
        folder.write("b.toml", preset("spawn_rate=50; size=3\n\n[palette]\nname = \"ice\"\n")),
    )));
    window.settle();
    window.enter("Gravity", "1");
    window.click("Take Palette to A");
    window.click("Take Size to B");
    assert_eq!(
        sides(&mut window),
        ["gravity=1; size=2", "spawn_rate=50; size=2"]
            .map(|params| preset(&format!("{params}\n\n[palette]\nname = \"ice\"\n")))
    );
    let [a, b] = sides(&mut window).map(|text| scene_of(&text).preset);
    assert!(
        !emitter_studio::sim::marks_pair_up(&a, &b, Emitter::Main)
            && emitter_studio::sim::marks_pair_up(&a, &scene("size=9").preset, Emitter::Main)
    );
}

#[test]
fn a_shape_is_compared_with_what_the_engine_would_draw() {
    let (mut window, _folder) = open(&preset("size=2\n\n[source]\ntype = \"sphere\"\n"));
    window.click("See what it draws");
    assert_eq!(window.text(B), preset("size=2"));
    let before = window.text(A);
    (0..2).for_each(|_| window.press(Command::Swap));
    assert_eq!(window.text(A), before);
}

#[test]
fn clicking_a_picture_of_a_sweep_takes_its_value() {
    let (mut window, _folder) = open(&preset(""));
    window.click_with("Spawn fade", PointerButton::Secondary);
    window.click("Sweep several values");
    window.click("Take 0.3 life");
    assert!(window.text(A) == preset("spawn_fade=0.3") && !window.shows("Close sweep"));
}

#[test]
fn a_sweep_outlasts_an_escape_meant_for_something_else_and_gives_way_to_a_comparison() {
    let (mut window, _folder) = open(&preset(""));
    window.press(Command::SweepFade);
    window.type_into("Sweep from", "0.2");
    window.key(Key::Escape);
    window.press(Command::Palette);
    window.key(Key::Escape);
    assert!(window.shows("Close sweep"));
    window.key(Key::Escape);
    assert!(!window.shows("Close sweep"));

    window.press(Command::SweepFade);
    window.press(Command::CompareFade);
    assert!(!window.shows("Close sweep"));
}

#[test]
fn the_arrows_move_the_wipe_and_it_can_be_dragged_to_the_edge() {
    let (mut window, _folder) = open(&preset(""));
    window.press(Command::CompareFade);
    window.press(Command::NextView);
    let before = window.reach("Wipe divider");
    window.control("Wipe divider").focus();
    window.settle();
    window.key(Key::ArrowRight);
    assert!(window.reach("Wipe divider").x > before.x + 10.0);
    window.drag("Wipe divider", [-2000.0, 0.0]);
    assert!(window.reach("Wipe divider").x < before.x - 300.0);
}

#[test]
fn the_window_exports_in_the_background_what_the_command_line_does() {
    let (mut window, folder) = open(&preset("size=3; trails=0.5"));
    window.press(Command::Export);
    window.enter("Export width", "200");
    window.enter("Export height", "100");
    window.click("Export…");
    window.enter("Path", folder.path("still").to_str().unwrap());
    window.wait_for(|window| window.workspace().exporter.running().is_none());
    folder.run("render a.toml -o same.png --size 200x100");
    assert_eq!(png_frames(&folder.path("still.png")), png_frames(&folder.path("same.png")));

    window.press(Command::Export);
    window.click("GIF");
    window.enter("Duration", "600");
    window.click("Export…");
    window.enter("Path", folder.path("long").to_str().unwrap());
    window.press(Command::Quit);
    window.click("Don't quit");
    assert!(!window.workspace().may_quit());
    window.click("Cancel export");
    window.wait_for(|window| window.workspace().exporter.running().is_none());
    assert_eq!(folder.names(), ["a.toml", "same.png", "still.png"]);
}
