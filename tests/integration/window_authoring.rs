//! From an idea to a look in the window, with no formula typed.

use egui::{Event, Key};
use emitter_studio::export::write_png;
use emitter_studio::lint::Severity;
use emitter_studio::preset::Emitter::Main;
use emitter_studio::preset::{Burst, Gradient, Param, Preset, Reaction, Size, Slot, Trigger, builtin};
use emitter_studio::render::Image;
use emitter_studio::ui::Command;
use emitter_studio::workspace::Side::A;
use emitter_studio::workspace::{Action, Places, Workspace};

use crate::driver::Window;
use crate::support::*;
use crate::window::{base, open};

fn starting_with(starter: &str) -> Window {
    let mut window = Window::new([1440.0, 900.0], false);
    window.press(Command::New);
    window.click(&format!("Start with {starter}"));
    window
}

fn made(window: &mut Window) -> Preset {
    Preset::clone(&scene_of(&window.text(A)).preset)
}

#[track_caller]
fn assert_no_warning(window: &mut Window) {
    let findings = window.workspace().document().findings().unwrap();
    assert!(findings.iter().all(|finding| finding.severity == Severity::Note), "{findings:?}");
}

fn paste(window: &mut Window, text: &str) {
    window.harness.event(Event::Paste(text.to_owned()));
    window.settle();
}

#[test]
fn slow_snow() {
    let mut window = starting_with("Fall");
    let speed = base(&mut window, Param::LaunchSpeed);
    window.enter("Speed", "0.2");
    assert!(base(&mut window, Param::LaunchSpeed) < speed && window.steps().len() == 1);
    assert_no_warning(&mut window);
}

#[test]
fn a_gold_burst_on_each_kick_from_a_preset_that_has_none() {
    let mut window = starting_with("Fountain");
    for name in ["Kick", "Marks colours", "Palette Gold"] {
        window.click(name);
    }
    window.key(Key::Escape);
    window.enter("Burst marks", "150");
    window.drag("Speed variety", [40.0, 0.0]);
    assert_eq!(made(&mut window).reactions(Param::LaunchSpeed.of(Main))[1].reaction, Reaction::Variety);
    let preset = made(&mut window);
    assert_eq!(preset.burst(Main), Some(Burst { count: 150, secs: 0.1, trigger: Some(Trigger::Kick(0.9)) }));
    assert!(preset.colors_of_marks(Main, Slot::A).at(0.5).z < 0.1 && window.shows("Fires 119 times a minute"));
    assert_no_warning(&mut window);
    window.workspace().perform(Action::GoToStep(0));
    assert_eq!(window.text(A), builtin::STARTERS[3].text);
}

#[test]
fn sideways_rain_that_gets_heavier_with_the_music() {
    let mut window = starting_with("Rain");
    window.enter("Angle", "125");
    window.click("Cover the frame");
    window.drag("Amount of bass on Rate", [30.0, 0.0]);
    window.click("Animate Rate");
    window.click("mid");
    let reactions = made(&mut window).reactions(Param::SpawnRate.of(Main));
    assert!(reactions[0].amount > 150.0 && reactions[1].reaction == Reaction::Mid, "{reactions:?}");
    window.click("Remove mid on Rate");
    assert_eq!(made(&mut window).reactions(Param::SpawnRate.of(Main)).len(), 1);
    assert_no_warning(&mut window);
}

#[test]
fn a_variation_is_one_step_and_is_bred_from() {
    let mut window = starting_with("Rise");
    window.press(Command::Variations);
    let first = window.workspace().variations.all()[7].clone();
    window.click(&format!("Take {}", first.variant.label));
    assert!(made(&mut window) == *first.preset && window.steps().len() == 1);
    assert!(window.workspace().variations.all().iter().all(|next| next.preset != first.preset));
    window.press(Command::Undo);
    assert_eq!(window.workspace().variations.all()[7].preset, first.preset);
    window.key(Key::Escape);
    assert!(window.text(A) == builtin::STARTERS[4].text && !window.workspace().variations.is_open());
}

#[test]
fn a_latch_is_made_and_removed_in_the_panel() {
    let (mut window, _folder) = open(&preset("size=2"));
    for name in ["Burst section", "Latches section", "Add a latch", "Latch for Size", "Bar"] {
        window.click(name);
    }
    assert_eq!(Trigger::of(&made(&mut window).latches[0]), Some(Trigger::Bar));
    assert!(window.shows("Signal of pulse") && window.shows("Moves: Size"));
    window.click("Remove the latch pulse");
    assert_eq!(window.text(A), preset("size=2"));
}

#[test]
fn a_group_goes_between_tabs_by_the_clipboard() {
    let mut window = starting_with("Burst");
    let (burst, at) = (made(&mut window).burst(Main), window.reach("Copy Throw"));
    [true, false].into_iter().for_each(|pressed| window.button(at, egui::PointerButton::Primary, pressed));
    let [egui::OutputCommand::CopyText(text)] = &window.harness.output().platform_output.commands.clone()[..] else {
        panic!("nothing was copied")
    };
    window.press(Command::New);
    window.click("Start with Rise");
    paste(&mut window, text);
    assert!(made(&mut window).burst(Main) == burst && window.steps() == ["Paste throw"]);
}

#[test]
fn palettes_come_from_a_list_or_a_picture_and_are_kept() {
    let (mut window, folder) = open(&preset(""));
    let ends = |window: &mut Window| {
        let stops = made(window).colors_of_marks(Main, Slot::A).stops();
        [stops[0].bytes(), stops[stops.len() - 1].bytes()]
    };
    paste(&mut window, "#ff0000, #00F");
    window.click("Marks colours");
    window.click("Reverse");
    assert_eq!(ends(&mut window), [[0, 0, 255], [255, 0, 0]]);
    window.enter("Save as", "../\"mine\"");
    assert!(window.shows("Palette ../\"mine\""));

    let rgb = [[10, 10, 10], [200, 40, 0], [250, 240, 120]].repeat(100).concat();
    let path = folder.path("sunset.png");
    write_png(Image { size: Size::new(30, 10), rgb }, std::fs::File::create(&path).unwrap()).unwrap();
    window.workspace().perform(Action::OpenAny(path));
    window.settle();
    assert_eq!(ends(&mut window), [[200, 40, 0], [250, 240, 120]]);
    window.workspace().perform(Action::OpenAny(folder.write("broken.png", "no picture")));
    window.settle();
    assert!(window.shows("Cannot take colours from that picture") && window.shows("broken.png"));

    let places = Places::under(&folder.path("home"));
    let colors = Gradient::through([[1, 2, 3], [4, 5, 6]]).unwrap();
    Workspace::new(&places).perform(Action::SavePalette { name: "Sea".into(), colors: colors.clone() });
    assert_eq!(Workspace::new(&places).palettes.saved()[0].colors, colors);
}

#[test]
fn the_stretch_of_the_palette_is_dragged_by_an_end() {
    let (mut window, _folder) = open(&preset("hue_center=0.5 + 0 * bass; hue_spread=0.4"));
    window.click("Colour section");
    window.drag("End of the marks' stretch", [60.0, 0.0]);
    let [centre, spread] = [Param::HueCenter, Param::HueSpread].map(|param| base(&mut window, param));
    assert_near(centre - spread / 2.0, 0.3, 0.002, "the other end");
    assert!(spread > 0.5 && window.text(A).contains(" + 0 * bass") && window.steps().len() == 1);
}

#[test]
fn a_bypass_changes_the_picture_and_not_the_file() {
    let (mut window, folder) = (Window::with_viewport(), Folder::new());
    window.open(&folder.write("a.toml", preset("size=6\n[studio]\ndisplay = \"320x180\"\n")));
    let whole = window.picture_at_rest();
    window.click("Bypass Size and light");
    assert!(difference(&whole, &window.picture_at_rest()).share_over_two > 0.02 && window.steps().is_empty());
    window.click("Without size and light");
    assert!(window.workspace().document().bypassed.is_empty());
}

#[test]
fn the_panel_shows_comments_and_can_show_only_what_is_set() {
    let (mut window, _folder) = open(crate::edits::SPELLINGS[0]);
    assert!(window.shows("gentle") && window.shows("Lifetime"));
    window.click("Changed only");
    assert!(window.shows("Gravity") && !window.shows("Animate Lifetime"));
    window.click("Changed only");
    for (word, found) in [("color", "Hue centre"), ("glow", "Bloom"), ("burst", "Kick"), ("background", "Top colour")] {
        window.type_into("Find a param", word);
        assert!(window.shows(found) && !window.shows("Animate Gravity"), "{word}");
    }
}

#[test]
fn the_text_view_finds_and_completes() {
    let (mut window, _folder) = open(&preset("size=1; size_spread=1"));
    window.press(Command::ToggleText);
    window.press(Command::Find);
    window.write("SIZE");
    window.key(Key::Enter);
    assert!(window.shows("2 of 2"));
    window.click("Preset text");
    window.write("twin");
    window.key(Key::Tab);
    window.write("0.5 * ons");
    window.key(Key::Enter);
    assert!(window.text(A).ends_with("twinkle = \"0.5 * onset\""), "{}", window.text(A));
}

#[test]
fn adapting_makes_a_copy_and_each_tab_has_its_own_display() {
    let mut window = starting_with("Rain");
    window.press(Command::AdaptToDisplay);
    window.click("Make the copy");
    assert!(
        window.workspace().playback.display.size == Size::new(1080, 1920) && window.workspace().document().is_dirty()
    );
    window.press(Command::PreviousTab);
    assert_eq!(window.workspace().playback.display.size, Size::new(1920, 1080));
    assert_eq!(window.text(A), builtin::STARTERS[1].text);
}

#[test]
fn a_new_burst_fires_about_once_to_a_beat_of_the_song() {
    let mut window = Window::new([1440.0, 900.0], false);
    window.workspace().perform(Action::OpenAny(sound("song")));
    window.settle();
    window.press(Command::New);
    window.click("Start with Burst");
    let latch = made(&mut window).burst_latch(Main).unwrap();
    let song = window.workspace().playback.drive().clone();
    let (frames, curves) = (song.frames_left().unwrap(), &window.workspace().document().a().stats().unwrap().curves);
    let beats = frames as f32 / 3600.0 * song.inputs(frames - 60)[emitter_studio::expr::Variable::Tempo];
    assert_near(curves.firings(1..=frames, latch).count() as f32 / beats, 1.0, 0.2, "firings to a beat");
}

#[test]
fn a_divider_keeps_its_place_and_no_other_drag_moves_one() {
    let (mut window, _folder) = open(&preset("prewarm=1; launch_speed=2.7"));
    let usual = window.workspace().settings.layout.clone();
    window.drag("Gravity", [-5.0, 0.0]);
    assert!(window.workspace().settings.layout == usual);
    let edge = egui::pos2(window.control("Params").rect().left() - 8.0, 300.0);
    window.button(edge, egui::PointerButton::Primary, true);
    window.harness.run_steps(2);
    window.harness.hover_at(edge - egui::vec2(80.0, 0.0));
    window.harness.run_steps(3);
    window.release(edge - egui::vec2(80.0, 0.0));
    assert_near(window.control("Params").rect().left() - 8.0, edge.x - 80.0, 3.0, "the divider");
}
