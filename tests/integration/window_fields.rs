//! Finding a param's field, dragging it and typing into it.

use egui::{Key, Modifiers};
use emitter_studio::preset::{Param, Slot};
use emitter_studio::ui::Command;
use emitter_studio::workspace::Side::A;

use crate::support::*;
use crate::window::{base, open};

#[test]
fn a_gesture_is_one_step_however_long_and_a_cancelled_one_is_none() {
    let (mut window, _folder) = open(&preset(""));
    let at = window.hold("Gravity", [20.0, 0.0]);
    window.harness.run_steps(300);
    window.harness.hover_at(at + egui::vec2(10.0, 0.0));
    window.release(at + egui::vec2(10.0, 0.0));
    assert_eq!(window.steps(), ["Gravity 1.5 → 3.3"]);
    window.press(Command::Undo);

    let at = window.hold("Speed", [30.0, 0.0]);
    assert_ne!(window.text(A), preset(""));
    window.harness.key_press(Key::Escape);
    window.release(at);
    assert_eq!(window.text(A), preset(""));
    window.press(Command::Redo);
    assert_eq!(window.steps(), ["Gravity 1.5 → 3.3"]);
}

#[test]
fn typing_takes_commas_fractions_degrees_and_values_past_the_slider() {
    let (mut window, _folder) = open(&preset(""));
    for (name, typed) in
        [("Spawn fade", "0,5"), ("Rate", "5000"), ("Gravity", "7/8"), ("Angle", "90°"), ("Size", "NaN")]
    {
        window.enter(name, typed);
    }
    window.key(Key::Escape);
    assert_eq!(window.text(A), preset("spawn_fade=0.5; spawn_rate=5000; gravity=0.875; launch_angle=1.5708"));
}

#[test]
fn arrows_step_and_shift_is_fine() {
    let (mut window, _folder) = open(&preset("gravity=1"));
    window.control("Gravity").focus();
    window.settle();
    window.key(Key::ArrowRight);
    window.harness.key_press_modifiers(Modifiers::SHIFT, Key::ArrowUp);
    window.settle();
    assert_eq!(
        (base(&mut window, Param::Gravity), window.workspace().playback.transport.playhead().frame),
        (1.011, 240)
    );
}

#[test]
fn the_keyboard_alone_finds_a_param_and_types_its_value() {
    let (mut window, _folder) = open(&preset(""));
    window.press(Command::Find);
    window.write("grav");
    window.key(Key::Enter);
    ["2", ".5"].iter().for_each(|text| window.write(text));
    window.key(Key::Enter);
    window.key(Key::ArrowUp);
    assert_eq!(window.text(A), preset("gravity=2.51"));
}

#[test]
fn showing_a_value_or_clicking_in_and_out_never_changes_it() {
    let text = preset("gravity=99.123456; launch_angle=0.123456; points=4.4; size=0/0; bg_hue=-7");
    let (mut window, _folder) = open(&text);
    window.unfold_everything();
    for name in ["Gravity", "Angle", "Points"] {
        window.click(name);
        window.key(Key::Enter);
    }
    assert_eq!((window.text(A), window.steps().len()), (text, 0));
}

#[test]
fn a_value_being_typed_is_committed_by_save_by_a_change_of_tab_and_by_quit() {
    let (mut window, folder) = open(&preset(""));
    window.type_into("Gravity", "2");
    window.press(Command::Save);
    assert_eq!(folder.read("a.toml"), preset("gravity=2"));

    window.press(Command::New);
    window.type_into("Gravity", "3");
    window.click("Tab a.toml");
    assert_eq!(window.text(A), preset("gravity=2"));
    assert!(window.workspace().tabs.all()[1].text().contains("gravity = \"3\""));

    window.type_into("Name", "Typed");
    window.press(Command::Quit);
    window.click("Save");
    assert!(folder.read("a.toml").contains("name = \"Typed\"") && window.shows("Save the changes to Untitled?"));
    window.click("Cancel");
    assert!(!window.workspace().may_quit());
}

#[test]
fn a_drag_is_in_proportion_passes_the_usual_range_and_wraps_an_angle() {
    let (mut window, _folder) = open(&preset("spawn_rate=18; size=9; launch_angle=3; spawn_fade=0.9"));
    for (name, travel, param, expected) in [
        ("Rate", -20.0, Param::SpawnRate, 8.0..=11.0),
        ("Size", 40.0, Param::Size, 15.0..=22.0),
        ("Angle", 20.0, Param::LaunchAngle, -2.9..=-2.5),
        ("Spawn fade", 60.0, Param::SpawnFade, 1.0..=1.0),
        ("Brightness", -160.0, Param::Brightness, 0.0..=0.0),
    ] {
        window.drag(name, [travel, 0.0]);
        let value = base(&mut window, param);
        assert!(expected.contains(&value), "{name} is {value}");
    }
}

#[test]
fn an_expression_can_be_typed_into_a_params_field_and_a_faulty_one_waits() {
    let (mut window, _folder) = open(&preset("size=2"));
    window.enter("Size", "2 + bas");
    assert!(window.steps().is_empty());
    window.write("s");
    window.key(Key::Enter);
    assert_eq!((window.text(A), window.steps().len()), (preset("size=2 + bass"), 1));
}

#[test]
fn params_are_found_by_a_designers_words() {
    let (mut window, _folder) = open(&preset(""));
    for (word, found) in [
        ("color", "Saturation"),
        ("glow", "Bloom"),
        ("background", "Paper backdrop"),
        ("wind", "Drift across"),
        ("burst", "Rate"),
        ("mirror", "Wedges"),
    ] {
        window.type_into("Find a param", word);
        assert!(window.shows(&format!("Animate {found}")) && !window.shows("Animate Lifetime"), "{word}");
    }
}

#[test]
fn an_expression_keeps_its_music_and_only_a_whole_one_reaches_the_file() {
    let (mut window, _folder) = open(&preset("spawn_rate=38 + clamp(bass * 35, 0, 30)"));
    window.enter("Rate", "50");
    window.click("Animate Rate");
    window.enter("Number 2 of Rate", "20");
    assert_eq!(window.text(A), preset("spawn_rate=50 + clamp(bass * 20, 0, 30)"));

    window.enter("Expression for Rate", "60 + ");
    assert!(window.shows("Not applied") && window.steps().len() == 2);
    window.write("tre");
    window.key(Key::Tab);
    window.key(Key::Enter);
    assert_eq!(window.text(A), preset("spawn_rate=60 + treb"));
}

#[test]
fn what_is_being_typed_lands_in_its_own_field_whatever_is_clicked_next() {
    let (mut window, _folder) = open(&preset("\n[palette]\nname = \"mono\"\n"));
    window.type_into("Gravity", "5");
    window.key(Key::ArrowUp);
    assert_eq!(base(&mut window, Param::Gravity), 5.01);
    window.type_into("Speed", "3");
    window.click("Throw section");
    assert_eq!(base(&mut window, Param::LaunchSpeed), 3.0);

    window.click("Throw section");
    window.click("Animate Gravity");
    window.type_into("Expression for Gravity", "2 + bass");
    window.click("Animate Rate");
    assert!(window.text(A).contains("2 + bass"));

    window.unfold_everything();
    window.type_into("Stop colour hex", "f00");
    window.click("Colour stop 2");
    let stops = scene_of(&window.text(A)).preset.gradient(Slot::A).stops().to_vec();
    assert!(stops[0].bytes() == [255, 0, 0] && stops[1].bytes() != [255, 0, 0]);
}

#[test]
fn an_expression_that_is_half_typed_stays_with_its_own_document() {
    let (mut window, folder) = open(&preset(""));
    window.click("Animate Gravity");
    window.type_into("Expression for Gravity", "2 + ");
    window.press(Command::NextTab);
    window.open(&folder.write("b.toml", preset("")));
    window.click("Animate Gravity");
    assert!(!window.shows("Not applied"));
    window.click("Tab a.toml");
    assert!(window.shows("Not applied"));
}

#[test]
fn an_entry_reaches_its_own_document_before_a_click_or_a_key_changes_the_tab() {
    let (mut window, folder) = open(&preset(""));
    window.open(&folder.write("b.toml", preset("")));
    window.type_into("Gravity", "7");
    window.click("Tab a.toml");
    window.type_into("Speed", "3");
    window.press(Command::NextTab);
    let texts: Vec<&str> = window.workspace().tabs.all().iter().map(|document| document.text()).collect();
    assert_eq!(texts, [preset("launch_speed=3"), preset("gravity=7")]);
}
