//! Work beside the window: what is shown while it runs, when it fails, and when the graphics device is lost.

use std::sync::{Arc, Barrier};

use emitter_studio::jobs::JobName;
use emitter_studio::render::RenderError;
use emitter_studio::sim::Drive;
use emitter_studio::ui::Command;
use emitter_studio::workspace::Action;
use emitter_studio::workspace::Side::A;

use crate::driver::Window;
use crate::support::*;
use crate::window::open;

fn break_jobs(window: &mut Window, broken: JobName) {
    window.workspace().jobs.set_prelude(move |name| assert_ne!(name, broken, "a planted fault"));
}

/// Each such job waits at its start until the test waits too.
fn hold_jobs(window: &mut Window, held: JobName) -> Arc<Barrier> {
    let gate = Arc::new(Barrier::new(2));
    let shared = Arc::clone(&gate);
    window.workspace().jobs.set_prelude(move |name| _ = (name == held).then(|| shared.wait()));
    gate
}

fn export_still(window: &mut Window, folder: &Folder, name: &str) {
    window.press(Command::Export);
    window.enter("Export width", "64");
    window.enter("Export height", "36");
    window.click("Export…");
    window.enter("Path", folder.path(name).to_str().unwrap());
}

fn finish_export(window: &mut Window) {
    window.wait_for(|window| window.workspace().exporter.running().is_none());
    window.settle();
}

#[test]
fn findings_that_cannot_be_worked_out_say_so_in_place_of_the_old_ones() {
    let (mut window, _folder) = open(&preset("source_y=0"));
    assert!(window.shows("Marks pop into view"));
    break_jobs(&mut window, "checking the preset");
    window.enter("Gravity", "2");
    assert!(window.shows("while checking the preset") && !window.shows("Marks pop into view"));
    assert!(!window.shows("No problems found"));

    break_jobs(&mut window, "nothing");
    window.enter("Gravity", "3");
    assert!(window.shows("Marks pop into view") && !window.shows("while checking the preset"));
}

#[test]
fn an_export_that_crashes_is_reported_and_the_next_one_works() {
    let (mut window, folder) = open(&preset(""));
    break_jobs(&mut window, "exporting");
    export_still(&mut window, &folder, "first");
    finish_export(&mut window);
    assert!(window.shows("The export failed") && window.shows("a planted fault"));
    window.click("OK");

    break_jobs(&mut window, "nothing");
    export_still(&mut window, &folder, "second");
    finish_export(&mut window);
    assert_eq!(folder.names(), ["a.toml", "second.png"]);
}

#[test]
fn an_export_that_fails_leaves_a_question_about_a_tab_standing() {
    let (mut window, folder) = open(&preset(""));
    window.enter("Gravity", "2");
    let gate = hold_jobs(&mut window, "exporting");
    export_still(&mut window, &folder, "gone/still");
    window.press(Command::CloseTab);
    gate.wait();
    finish_export(&mut window);
    window.click("Don't save");
    assert!(window.shows("The export failed") && window.workspace().document().path().is_none());
}

#[test]
fn quitting_waits_for_an_export() {
    let (mut window, folder) = open(&preset(""));
    let gate = hold_jobs(&mut window, "exporting");
    export_still(&mut window, &folder, "still");
    window.press(Command::Quit);
    let (is_asked, may_quit) = (window.shows("still.png is still being exported"), window.workspace().may_quit());
    gate.wait();
    assert!(is_asked && !may_quit);
    window.wait_for(|window| window.workspace().may_quit());
    assert_eq!(folder.names(), ["a.toml", "still.png"]);
}

#[test]
fn the_old_drive_plays_while_a_file_loads_and_stays_if_that_is_cancelled() {
    let (mut window, folder) = open(&preset(""));
    let (gate, path) = (hold_jobs(&mut window, "loading the drive"), folder.write("song.csv", "bass\n1"));
    window.workspace().perform(Action::OpenAny(path.clone()));
    window.harness.run_steps(3);
    assert!(window.shows("Loading song.csv") && !Command::Export.is_enabled(window.workspace()));
    window.click("Cancel loading");
    gate.wait();
    assert_eq!(window.workspace().playback.drive(), &Drive::default());

    window.workspace().perform(Action::OpenAny(path.clone()));
    gate.wait();
    window.settle();
    assert_eq!(window.workspace().playback.drive().path(), Some(path.as_path()));
}

#[test]
fn an_export_after_a_lost_device_gets_a_new_one() {
    let (mut window, folder) = open(&preset("size=9"));
    export_still(&mut window, &folder, "before");
    finish_export(&mut window);
    window
        .workspace()
        .exporter
        .renderer()
        .take_turn(|gpu| {
            gpu.device().destroy();
            Ok::<_, RenderError>(())
        })
        .unwrap();
    export_still(&mut window, &folder, "after");
    finish_export(&mut window);
    assert_eq!(png_frames(&folder.path("before.png")), png_frames(&folder.path("after.png")));
}

#[test]
fn a_window_that_loses_its_device_hands_its_work_and_history_to_the_next() {
    let (folder, mut window) = (Folder::new(), Window::with_viewport());
    window.open(&folder.write("a.toml", preset("")));
    window.enter("Gravity", "2");
    // So that the viewport draws on the lost device before anything has noticed.
    window.press(Command::PlayPause);
    window.harness.state().gpu().unwrap().device().destroy();
    window.harness.run_steps(2);
    let closes = |viewport: &egui::ViewportOutput| viewport.commands.contains(&egui::ViewportCommand::Close);
    assert!(window.harness.output().viewport_output.values().any(closes) && window.harness.output().shapes.is_empty());

    let mut window = window.reopened();
    assert!(window.text(A) == preset("gravity=2") && !window.harness.state().has_lost_device());
    window.press(Command::Undo);
    assert_eq!(window.text(A), preset(""));
}
