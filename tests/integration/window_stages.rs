//! Two emitters, the kaleidoscope and feedback, authored from the panels and the handles.

use emitter_studio::preset::Emitter::{Layer, Main};
use emitter_studio::preset::Param::*;
use emitter_studio::preset::{Blend, Join, Preset, Warp};
use emitter_studio::ui::Command;
use emitter_studio::workspace::{Action, CompareWith, Side};

use crate::driver::Window;
use crate::support::*;
use crate::window::open;

fn now(window: &mut Window) -> Preset {
    Preset::clone(&scene_of(&window.text(Side::A)).preset)
}

#[test]
fn the_controls_and_handles_are_those_of_the_emitter_being_edited() {
    let original = preset("spawn_rate=60");
    let (mut window, _folder) = open(&original);
    window.click("Add an emitter");
    assert!(window.shows("Editing the layer"));
    window.enter("Layer rate", "31");
    window.drag("Throw handle", [30.0, 30.0]);
    window.click("Over");
    window.click("Add");
    window.enter("Layer mix", "0.5");
    window.click("Edit the main emitter");
    window.enter("Rate", "77");
    let preset = now(&mut window);
    assert_eq!(
        [SpawnRate.of(Main), SpawnRate.of(Layer), Mix.of(Layer)].map(|param| preset.base(param)),
        [77.0, 31.0, 0.5]
    );
    assert_eq!((preset.routing.join, preset.routing.blend), (Join::Over, Blend::Add));
    assert!(preset.expr(LaunchSpeed.of(Main)).is_none() && preset.base(LaunchSpeed.of(Layer)) != 0.3);

    window.press(Command::SwapEmitters);
    assert!(window.shows("Editing the layer") && now(&mut window).base(SpawnRate.of(Layer)) == 77.0);
    window.press(Command::RemoveEmitter);
    let preset = now(&mut window);
    assert!(!preset.has(Layer) && preset.base(SpawnRate.of(Main)) == 31.0);
    (0..window.steps().len()).for_each(|_| window.press(Command::Undo));
    assert_eq!(window.text(Side::A), original);
}

#[test]
fn mute_and_solo_change_no_file_and_make_no_step() {
    let (mut window, _folder) = open(&preset(""));
    window.press(Command::DuplicateEmitter);
    let text = window.text(Side::A);
    window.click("Solo the layer");
    assert!(window.shows("Main is muted"));
    window.click("Solo the layer");
    window.click("Mute the layer");
    assert!(window.shows("Layer is muted") && !window.shows("Main is muted"));
    assert_eq!((window.text(Side::A), window.steps().len()), (text, 1));
}

#[test]
fn a_comparison_is_of_the_emitter_being_edited() {
    let (mut window, _folder) = open(&preset(""));
    window.press(Command::AddEmitter);
    window.press(Command::CompareFade);
    let b = scene_of(&window.text(Side::B)).preset;
    assert_eq!(now(&mut window).differing_params(&b), [SpawnFade.of(Layer)]);
}

#[test]
fn a_kaleidoscope_comes_on_with_marks_in_its_slice_and_has_handles() {
    let (mut window, _folder) =
        open(&preset("source_width=0; spread=0.1; pan_x=-0.3; launch_speed=2.4; gravity=1.2; prewarm=1"));
    window.click("Kaleidoscope section");
    window.click("Kaleidoscope on");
    assert!(now(&mut window).base(PanX.of(Main)) > 0.0 && !window.shows("miss the one slice"));
    window.click("Kaleidoscope section");
    window.drag("Wedge angle handle", [0.0, -60.0]);
    window.drag("Fold centre handle", [-40.0, 20.0]);
    let preset = now(&mut window);
    let [angle, x, y] = [KaleidoAngle, KaleidoCenterX, KaleidoCenterY].map(|param| preset.base(param.of(Main)));
    assert!(angle > 0.1 && x < 0.48 && y > 0.52, "{angle} {x} {y}");
    assert_eq!(window.steps().len(), 3);
}

#[test]
fn feedback_switches_trails_on_in_the_same_step_and_has_a_drift_arrow() {
    let (mut window, _folder) = open(&preset(""));
    window.click("Feedback section");
    assert!(window.shows("It needs trails"));
    window.click("Swirl");
    window.drag("Trail drift handle", [50.0, -40.0]);
    let preset = now(&mut window);
    let [trails, warp, across, down] = [Trails, FbWarp, FbDx, FbDy].map(|param| preset.base(param.of(Main)));
    assert!(trails > 0.0 && warp > 0.0 && across > 0.0 && down < 0.0 && preset.routing.warp == Warp::Swirl);
    assert_eq!(window.steps().len(), 2);
}

#[test]
fn feedback_that_is_written_is_kept_when_it_is_switched_on_or_compared() {
    let (mut window, _folder) = open(&preset("fb_zoom=0.6"));
    window.click("Feedback section");
    window.click("Feedback on");
    assert_eq!([FbZoom, FbRotate, Trails].map(|param| now(&mut window).base(param.of(Main))), [0.6, 0.0, 0.92]);
    window.press(Command::Undo);
    window.workspace().perform(Action::Compare(CompareWith::Param(FbZoom.of(Main))));
    assert!(Side::BOTH.iter().all(|side| window.text(*side).contains("trails")));
}

#[test]
fn handles_that_share_a_place_can_each_be_dragged() {
    let (mut window, _folder) = open(&preset("source_y=0; source_width=0; kaleido_order=6; trails=0.9; fb_zoom=2"));
    for (handle, param) in
        [("Trail drift", FbDy), ("Trail centre", FbCenterY), ("Fold centre", KaleidoCenterY), ("Source", SourceY)]
    {
        let before = now(&mut window);
        window.drag(&format!("{handle} handle"), [0.0, -50.0]);
        assert!(now(&mut window).base(param.of(Main)) != before.base(param.of(Main)), "{handle}");
        window.press(Command::Undo);
    }
}
