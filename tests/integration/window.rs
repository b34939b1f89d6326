//! Editing in the window.

use egui::{Key, PointerButton};
use emitter_studio::preset::{Edit, Emitter, EmitterEdit, Gradient, Param, Slot};
use emitter_studio::ui::Command;
use emitter_studio::workspace::Side::A;
use emitter_studio::workspace::{Action, Change};

use crate::driver::Window;
use crate::support::*;

pub fn open(text: &str) -> (Window, Folder) {
    let folder = Folder::new();
    (Window::on(&folder.write("a.toml", text)), folder)
}

pub fn base(window: &mut Window, param: Param) -> f32 {
    scene_of(&window.text(A)).preset.base(param.of(Emitter::Main))
}

#[test]
fn open_drag_undo_redo_save_and_reopen() {
    let (folder, original) = (Folder::new(), preset("gravity=1.50; size=2"));
    let path = folder.write("流星 é.toml", &original);
    let mut window = Window::new([1440.0, 900.0], false);
    window.press(Command::Open);
    window.enter("Path", path.to_str().unwrap());
    window.drag("Gravity", [20.0, 0.0]);
    let edited = original.replace("1.50", "2.7");
    assert_eq!((window.text(A), window.steps()), (edited.clone(), vec!["Gravity 1.5 → 2.7".to_owned()]));
    window.press(Command::Undo);
    assert!(window.text(A) == original && !window.workspace().document().is_dirty());
    window.press(Command::Redo);
    assert!(window.shows("流星 é.toml") && window.workspace().document().is_dirty());
    window.press(Command::Save);
    window.press(Command::CloseTab);
    window.open(&path);
    assert_eq!(window.text(A), edited);
}

#[test]
fn a_stop_can_be_dragged_past_its_neighbour_and_stays_selected() {
    let (mut window, _folder) = open(&preset("\n[palette]\nname = \"ember\"\n"));
    window.click("Colour section");
    window.drag("Colour stop 1", [200.0, 0.0]);
    window.enter("Stop colour hex", "#00ff00");
    let stops = scene_of(&window.text(A)).preset.gradient(Slot::A).stops();
    assert!(stops[0].at == 0.45 && stops[1].at > 0.55 && stops[1].bytes() == [0, 255, 0], "{stops:?}");
}

#[test]
fn the_windows_close_button_asks_about_unsaved_work() {
    let (mut window, _folder) = open(&preset(""));
    window.type_into("Gravity", "2");
    window
        .harness
        .input_mut()
        .viewports
        .entry(egui::ViewportId::ROOT)
        .or_default()
        .events
        .push(egui::ViewportEvent::Close);
    window.settle();
    window.click("Don't save");
    assert!(window.workspace().may_quit());
}

#[test]
fn react_hold_and_freeze() {
    let (mut window, _folder) = open(&preset("size=2"));
    window.click("Animate Size");
    window.click("beat");
    window.click("Bar");
    assert_eq!(
        window.text(A),
        preset("size=2 + beat * 0.8\n\n[smoothing]\nsize = { attack = 0, release = 0.25 }\n\n[hold]\nsize = \"bar\"\n")
    );
    window.click("Freeze");
    assert_eq!(window.text(A), preset("size=2.8"));
}

#[test]
fn the_history_jumps_to_any_step() {
    let (mut window, _folder) = open(&preset(""));
    window.press(Command::ToggleLibrary);
    window.enter("Gravity", "2.2");
    window.enter("Size", "3");
    window.click("Gravity 1.5 → 2.2");
    assert_eq!(window.text(A), preset("gravity=2.2"));
}

#[test]
fn going_to_the_start_while_paused_stays_paused() {
    let (mut window, _folder) = open(&preset(""));
    window.press(Command::Restart);
    assert_eq!(window.workspace().playback.playhead().frame, 1);
}

#[test]
fn handles_move_bases_one_step_each() {
    let (mut window, _folder) = open(&preset("source_y=-1.02; launch_speed=2 + bass * 0.1"));
    for (index, (handle, travel, param, grows)) in [
        ("Source handle", [0.0, -40.0], Param::SourceY, true),
        ("Source handle", [60.0, 0.0], Param::PanX, true),
        ("Right end handle", [-90.0, 0.0], Param::SourceWidth, false),
        ("Right edge handle", [40.0, 0.0], Param::Spread, true),
        ("Crest handle", [0.0, 30.0], Param::LaunchSpeed, false),
        ("Throw handle", [50.0, 0.0], Param::LaunchAngle, true),
    ]
    .into_iter()
    .enumerate()
    {
        let (before, at) = (base(&mut window, param), window.control(handle).rect().center());
        window.drag(handle, travel);
        assert!((base(&mut window, param) > before) == grows && window.steps().len() == index + 1, "{handle}");
        let followed = window.control(handle).rect().center() - at;
        assert!(param == Param::Spread || (followed - travel.into()).length() < 5.0, "{handle} went {followed:?}");
    }
    assert!(window.text(A).contains(" + bass * 0.1\""));
    window.press(Command::ToggleHandles);
    assert!(!window.shows("Throw handle"));
}

#[test]
fn a_wanted_crest_and_population_are_solved_for() {
    let (mut window, _folder) = open(&preset("gravity=1.3"));
    window.enter("Crest height", "1.48");
    window.enter("Steady population", "500");
    assert_eq!(base(&mut window, Param::LaunchSpeed), 2.6);
    assert_near(figures(&scene_of(&window.text(A))).population.mean, 500.0, 0.5, "population");
    assert!(window.shows("2.60 − 1.12 = 1.48, 0.48 above the frame"));

    window.click("Population plot");
    assert!(window.workspace().playback.transport.playhead().frame.abs_diff(1800) < 30);
    window.click("Crest against speed");
    window.drag("Crest against speed plot", [20.0, 0.0]);
    assert!(base(&mut window, Param::LaunchSpeed) > 3.2);
}

#[test]
fn a_fix_is_one_step_and_the_list_follows_a_drag() {
    let (mut window, _folder) = open(&preset("source_y=0; launch_speed=2.4"));
    assert!(window.shows("Marks pop into view"));
    let at = window.hold("Spawn fade", [80.0, 0.0]);
    window.settle();
    assert!(window.workspace().document().is_mid_gesture() && !window.shows("Marks pop into view"));
    window.release(at);
    window.press(Command::Undo);
    window.click("Set spawn fade to 0.35");
    assert_eq!((window.steps().len(), base(&mut window, Param::SpawnFade)), (1, 0.35));
}

#[test]
fn editing_prewarm_restarts_the_clock() {
    let (mut window, _folder) = open(&preset(""));
    window.enter("Prewarm", "1");
    assert!(
        window.workspace().playback.transport.playhead().frame < 240
            && window.workspace().playback.transport.is_playing()
    );
}

#[test]
fn the_first_edit_repairs_as_a_step_of_its_own() {
    let (mut window, _folder) = open("size = 2\n");
    window.drag("Gravity", [20.0, 0.0]);
    assert_eq!(window.steps(), ["Fix formatting errors", "Gravity 1.5 → 2.7"]);
}

#[test]
fn a_broken_file_opens_at_its_fault_and_typing_shares_the_history() {
    let broken = "\u{feff}system = \"emitter\"\r\n[params]\r\nsize = \"2 bass\"\r\n";
    let (mut window, folder) = open(broken);
    window.write("+");
    window.write(" ");
    window.press(Command::Save);
    assert_eq!(folder.read("a.toml"), broken.replace("2 bass", "2 + bass"));
    window.press(Command::ToggleText);
    window.enter("Size", "3");
    assert_eq!(window.steps(), ["Typing", "Size 2 → 3"]);
    window.press(Command::Undo);
    window.press(Command::Undo);
    assert!(window.text(A) == broken && window.shows("The controls are off"));
}

#[test]
fn colours_silhouettes_and_the_filter() {
    let (mut window, _folder) = open(&preset("\n[palette]\nname = \"mono\"\n"));
    window.unfold_everything();
    window.click("Heart");
    window.click("Add a colour stop");
    window.enter("Stop colour hex", "f80");
    window.drag("Colour stop 2", [-60.0, 0.0]);
    let preset = scene_of(&window.text(A)).preset;
    assert!(
        matches!(preset.gradient(Slot::A), Gradient::Stops(stops) if stops.len() == 3 && stops[1].bytes() == [255, 136, 0] && stops[1].at < 0.4)
    );
    assert_eq!(preset.base(Param::Shape.of(Emitter::Main)), 4.0);

    window.press(Command::Find);
    window.write("kaleido_tile");
    assert!(window.shows("Tiles") && !window.shows("Gravity"));
}

#[test]
fn a_picked_shape_is_in_view_and_its_points_are_edited_in_place() {
    let (mut window, _folder) = open(&preset(""));
    window.click("Source shape circle");
    window.drag("Radius handle", [40.0, 0.0]);
    let scene = scene_of(&window.text(A));
    assert!(figures(&scene).pops.born_in_view == 1.0 && scene.preset.painted(Emitter::Main).unwrap().half_height > 0.5);
    assert!(scene.preset.source.is_none(), "Ritmolux can play a disc");

    window.click("Source shape polyline");
    window.click("Add point 2 handle");
    window.drag("Point 2 handle", [0.0, -50.0]);
    window.click_with("Point 5 handle", PointerButton::Secondary);
    assert!(
        window.text(A).contains("points = [[-0.9, -0.4], [-0.65, 0.05], [-0.4, 0.1], [0.3, -0.5]]"),
        "{}",
        window.text(A)
    );
}

#[test]
fn points_are_edited_from_their_fields() {
    let (mut window, _folder) = open(&preset("\n[source]\ntype = 'polyline'\npoints = [[0, 0], [1, 0]]\n"));
    window.click("Add a point after this one");
    window.enter("Point y", "0.25");
    window.enter("Point number", "1");
    window.click("Delete this point");
    let source = scene_of(&window.text(A)).preset.source.clone().unwrap();
    assert_eq!(source.shape.chain.points(), [[0.5, 0.25], [1.0, 0.0]].map(glam::Vec2::from));
}

#[test]
fn the_palette_goes_to_a_param_in_a_closed_group() {
    let (mut window, _folder) = open(&preset(""));
    window.press(Command::Palette);
    window.write("Trail zoom");
    window.key(Key::Enter);
    assert!(window.control("Trail zoom").is_focused());
}

#[test]
fn a_window_with_no_room_for_the_picture_still_works() {
    for height in (200..420).step_by(20) {
        let mut window = Window::new([512.0, height as f32], false);
        [Command::ShowAll, Command::CompareFade, Command::NextView]
            .into_iter()
            .for_each(|command| window.press(command));
        assert!(window.workspace().document().comparison().is_some());
    }
}

#[test]
fn every_command_runs_and_every_dialog_closes() {
    // A recording needs a sound server, and is saved in the tests that have one.
    for command in Command::ALL.iter().filter(|command| **command != Command::SaveRecording) {
        // Two tabs, a comparison, a shape, a repair to make and steps in both directions enable them all.
        let (mut window, folder) = open(&preset(""));
        window.open(&folder.write("b.toml", "system = 'emitter'\n[params]\nsize = 2\n[source]\ntype = 'cone'\n"));
        window.press(Command::CompareFade);
        [Action::Change(Change::Repair), Action::Undo]
            .into_iter()
            .for_each(|action| window.workspace().perform(action));
        if matches!(command, Command::SwapEmitters | Command::RemoveEmitter | Command::OtherEmitter | Command::Unfold) {
            let edits = [Edit::Emitters(EmitterEdit::Add), Edit::Base(Param::KaleidoOrder.of(Emitter::Main), 6.0)];
            [Action::Redo, Action::Change(Change::of(edits))]
                .into_iter()
                .for_each(|action| window.workspace().perform(action));
        }
        if *command == Command::Variations {
            window.press(Command::KeepA);
        }
        assert!(command.is_enabled(window.workspace()), "{command:?}");
        window.press(*command);
        window.wait_for(|window| window.workspace().listener.input().is_none());
        window.settle();
        window.key(Key::Escape);
        let tabs = window.workspace().tabs.all().len();
        window.press(Command::New);
        assert_eq!(window.workspace().tabs.all().len(), tabs + 1, "{command:?}");
    }
}

#[test]
fn a_disabled_command_does_nothing() {
    let (mut window, _folder) = open("system = 'emitter'\n[params]\nsize = '1 +'\n");
    let disabled: Vec<Command> =
        Command::ALL.iter().copied().filter(|command| !command.is_enabled(window.workspace())).collect();
    assert!(disabled.len() > 15);
    for command in disabled {
        window.press(command);
        window.key(Key::Escape);
        assert!(
            window.steps().is_empty() && window.workspace().prompts.notice.is_none() && !window.shows("Close sweep"),
            "{command:?}"
        );
    }
}

#[test]
fn the_main_controls_plots_and_findings_need_no_scrolling() {
    let mut window = Window::new([1440.0, 900.0], false);
    let findings = window.control("FINDINGS").rect();
    assert!(
        window.control("Brightness").rect().bottom() < findings.top()
            && window.control("Population plot").rect().height() > 120.0
    );
    window.harness.set_size(egui::vec2(1280.0, 720.0));
    window.settle();
    assert!(window.reach("Brightness").y < window.control("FINDINGS").rect().top());
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_window_says_what_to_do() {
    let run = run(Folder::new().command("").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"));
    assert!(run.code == 2 && run.stderr.contains("no display") && !run.stderr.contains("panic"), "{}", run.stderr);
}
