//! A song in the window: opening it, the timeline, and what stays as it is.

use std::sync::Arc;

use egui::{Key, PointerButton, vec2};
use emitter_studio::jobs::Jobs;
use emitter_studio::preset::{Edit, Emitter, Param};
use emitter_studio::sim::{CatchUp, Drive, DriveSpec, Scene, Simulation};
use emitter_studio::ui::Command;
use emitter_studio::workspace::{Action, Change, Cue, Places, Workspace};

use crate::driver::Window;
use crate::losing_work::settle;
use crate::support::*;
use crate::window::open;

fn with_song(params: &str) -> (Window, Folder) {
    let (mut window, folder) = open(&preset(params));
    window.press(Command::OpenSong);
    window.enter("Path", sound("song").to_str().unwrap());
    window.workspace().playback.transport.pause_at(600);
    window.settle();
    (window, folder)
}

fn frame(window: &mut Window) -> u32 {
    window.workspace().playback.transport.playhead().frame
}

#[test]
fn presets_come_and_go_and_change_while_the_song_stays_where_it_is() {
    let (mut window, folder) = with_song("");
    assert!(window.shows("Sound over time") && window.shows("Treble over time"));
    window.wait_for(|window| window.shows("Playing silently. There is no sound device"));
    window.workspace().perform(opening(&folder.write("b.toml", preset("size=2"))));
    [Command::New, Command::PreviousTab, Command::CompareFade].into_iter().for_each(|command| window.press(command));
    window.workspace().perform(Action::Change(Change::of([Edit::Base(Param::Prewarm.of(Emitter::Main), 1.0)])));
    window.settle();
    assert_eq!((frame(&mut window), window.workspace().playback.transport.last_frame()), (600, 1320));

    window.click("Drive");
    window.click("Groove");
    assert!(window.workspace().playback.transport.last_frame() == 3600 && !window.shows("Sound over time"));
    window.click("Play audio_song.flac");
    assert_eq!(window.workspace().playback.drive().path(), Some(sound("song").as_path()));
}

#[test]
fn the_marker_is_where_the_preset_comes_on() {
    let (mut window, _folder) = with_song("spawn_rate=500 * bass");
    window.press(Command::ComeOnHere);
    window.enter("Time", "0:12.5");
    let playback = &window.workspace().playback;
    assert_eq!((playback.playhead().frame, playback.drive().rows_before()), (151, 599));
    assert_eq!(
        playback.drive().inputs(1)[emitter_studio::expr::Variable::Bass],
        drive(sound("song").to_str().unwrap()).inputs(600)[emitter_studio::expr::Variable::Bass]
    );

    window.drag("Preset comes on", [-100.0, 0.0]);
    let rows = window.workspace().playback.drive().rows_before();
    assert!((350..500).contains(&rows), "{rows}");
    window.key(Key::Home);
    assert!((rows + 1..rows + 30).contains(&frame(&mut window)));
}

#[test]
fn a_loop_is_dragged_out_and_the_timeline_zooms_to_single_frames() {
    let (mut window, _folder) = with_song("");
    window.drag("Timeline", [120.0, 0.0]);
    let range = window.workspace().playback.transport.loop_range().unwrap().clone();
    assert!((600..650).contains(range.start()) && (140..170).contains(&range.clone().count()), "{range:?}");
    assert!(range.contains(&frame(&mut window)));

    window.workspace().perform(Action::Seek(1000));
    (0..8).for_each(|_| window.press(Command::ZoomInTimeline));
    let middle = window.reach("Timeline");
    let click = |window: &mut Window, offset: f32| {
        [true, false]
            .into_iter()
            .for_each(|pressed| window.button(middle + vec2(offset, 0.0), PointerButton::Primary, pressed));
        window.settle();
        frame(window)
    };
    let [left, right] = [0.0, 80.0].map(|offset| click(&mut window, offset));
    assert!((990..1010).contains(&left) && right == left + 2, "{left} {right}");
    window.drag("Timeline scroll bar", [-200.0, 0.0]);
    let panned = click(&mut window, 0.0);
    assert!((700..760).contains(&panned), "{panned}");
    window.press(Command::WholeTimeline);
    assert!(!window.shows("Timeline scroll bar"));
}

#[test]
fn a_param_gets_a_lane_and_a_finding_goes_to_its_moment() {
    let (mut window, _folder) = with_song("spawn_rate=select(time > 15, 20000, 100); source_y=-1.2");
    window.click("Lanes");
    window.click("Rate lane");
    window.click("Bass lane");
    window.key(Key::Escape);
    assert!(window.shows("Rate over time") && !window.shows("Bass over time"));
    window.click(emitter_studio::lint::Code::PoolOverflow.title());
    let scene =
        window.workspace().document().a().last_good.clone().map(|preset| window.workspace().playback.scene(preset));
    let (mut simulation, moment) = (Simulation::new(scene.unwrap(), Emitter::Main), frame(&mut window));
    assert!(simulation.at(moment - 1).objects().len() < 6000 && simulation.at(moment).objects().len() == 6000);
    assert!(window.shows("Go to 0:15"));
}

#[test]
fn a_chosen_song_comes_back_paused_and_one_for_this_run_does_not() {
    let folder = Folder::new().with_sound("song").with_sound("mono");
    let places = Places::under(&folder.path("home"));
    let mut workspace = Workspace::new(&places);
    workspace.perform(Action::OpenAny(folder.path("song.flac")));
    settle(&mut workspace);
    workspace.perform(Action::ComeOnAt(301));
    workspace.playback.load_for_this_run(DriveSpec::File(folder.path("mono.flac")), &workspace.jobs);
    workspace.playback.cue(Cue { rows_before: Some(30), pause_at: Some(10) });
    settle(&mut workspace);
    assert_eq!(workspace.playback.transport.playhead().frame, 40);
    workspace.perform(Action::ComeOnAt(5));
    workspace.tick();
    drop(workspace);

    let mut workspace = Workspace::new(&places);
    settle(&mut workspace);
    let playback = &workspace.playback;
    assert_eq!(
        (playback.drive().path(), playback.drive().rows_before()),
        (Some(folder.path("song.flac").as_path()), 300)
    );
    assert!(!playback.transport.is_playing());

    workspace.perform(Action::OpenAny(folder.write("empty.mp3", "")));
    settle(&mut workspace);
    assert!(workspace.prompts.question().unwrap().lines()[0].contains("it is empty"));
    assert_eq!(workspace.playback.drive().rows_before(), 300);
}

#[test]
fn a_song_plays_before_it_has_loaded_and_cancelling_brings_the_old_drive_back() {
    let folder = Folder::new();
    folder.ffmpeg("-f lavfi -i anullsrc=r=48000:cl=mono:d=900 -compression_level 0 long.flac");
    let mut workspace = Workspace::new(&Places::under(&folder.path("home")));
    workspace.playback.transport.pause_at(77);
    workspace.perform(Action::OpenAny(folder.path("long.flac")));
    while workspace.playback.drive().song().is_none() {
        std::thread::yield_now();
        workspace.tick();
    }
    assert!(workspace.playback.transport.is_playing() && workspace.playback.loading().is_some());
    workspace.perform(Action::CancelLoadingDrive);
    workspace.tick();
    assert_eq!((workspace.playback.drive(), workspace.playback.transport.playhead().frame), (&Drive::default(), 77));
    assert!(workspace.settings.recent_songs.is_empty());
}

#[test]
fn a_growing_song_gives_the_marks_of_the_whole_one_without_starting_again() {
    let stages = std::cell::RefCell::new(Vec::new());
    let show = |song: &emitter_studio::audio::Song| stages.borrow_mut().push(Drive::from(song.clone()));
    let whole = DriveSpec::File(sound("song")).load(None, &Default::default(), show).unwrap();
    let under = |drive: &Drive| Scene { drive: drive.clone(), ..scene("spawn_rate=900 * onset") };
    let (stages, mut exact) = (stages.into_inner(), Simulation::new(under(&whole), Emitter::Main));
    let mut growing = Simulation::new(under(&stages[0]), Emitter::Main);
    for stage in &stages[..10] {
        assert!(!growing.set_scene(&under(stage)));
        let end = stage.frames_left().unwrap();
        assert_eq!(growing.at(end).objects(), exact.at(end).objects());
    }
    // Having heard silence where there is now sound, it must start again.
    growing.at(1000);
    assert!(growing.set_scene(&under(&whole)));
    assert_eq!(growing.at(1000).objects(), exact.at(1000).objects());
}

#[test]
fn a_late_edit_shows_its_marks_at_once_and_the_exact_ones_follow() {
    let (jobs, gate) = (Jobs::default(), Arc::new(std::sync::Barrier::new(2)));
    let held = Arc::clone(&gate);
    jobs.set_prelude(move |_| _ = held.wait());
    let [before, after] = ["size=1", "size=2"].map(|size| scene(&format!("spawn_rate=300 + 900 * bass; {size}")));
    let (late, mut catch_up) = (90_000, CatchUp::default());
    let mut simulation = Simulation::new(before, Emitter::Main);
    simulation.at(late);
    simulation.set_scene(&after);
    let expected = Vec::from_iter(Simulation::new(after, Emitter::Main).at(late).marks(0.0));

    // With no time to spare, a stand-in has to serve. The rate is as it was, so even its marks are the real ones.
    assert!(catch_up.bring(&mut simulation, late, 0.0, &jobs).unwrap() && simulation.is_rough());
    let standing_in = Vec::from_iter(simulation.at(late).marks(0.0));
    assert!(standing_in.len() > 1000 && standing_in == expected);
    gate.wait();
    while simulation.is_rough() {
        catch_up.bring(&mut simulation, late, 0.0, &jobs).unwrap();
    }
    assert!(Vec::from_iter(simulation.at(late).marks(0.0)) == expected);
}

#[test]
fn seeking_about_gives_what_playing_frame_by_frame_does() {
    let mut rng = fastrand::Rng::with_seed(4);
    // The later ones fill the pool now and then, or only just do not, or outlive what is thrown after them.
    for params in [
        "spawn_rate=30 * bass; spin=bass; lifetime=9",
        "spawn_rate=20 + 9000 * (mod(time, 41) < 1.5); lifetime=3; gravity=0; launch_speed=0.1",
        "spawn_rate=1990; lifetime=3; lifetime_spread=0; gravity=0; launch_speed=0.1; prewarm=1",
        "spawn_rate=40; lifetime=select(mod(time, 90) < 2, 60, 0.5); gravity=0; launch_speed=0.01; spin=sin(time)",
    ] {
        let [mut sought, mut played] = [(); 2].map(|()| Simulation::new(scene(params), Emitter::Main));
        let frames = (0..40).map(|_| rng.u32(1..=30_000));
        let found = std::collections::HashMap::<_, _>::from_iter(
            frames.map(|frame| (frame, sought.at(frame).objects().to_vec())),
        );
        for frame in (1..=30_000).filter(|frame| frame % 500 == 0 || found.contains_key(frame)) {
            let objects = played.at(frame).objects();
            assert!(found.get(&frame).is_none_or(|found| found == objects), "{params} on frame {frame}");
        }
    }
}
