//! Steps in the window that must do what they seem to, and no more.

use std::fs;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use clap::Parser;
use egui::{Event, Key, Modifiers};
use emitter_studio::cli::Cli;
use emitter_studio::modoki::Space;
use emitter_studio::preset::{Edit, Emitter, Param, Size, Smoothing, builtin};
use emitter_studio::sim::{Display, Drive, Tier};
use emitter_studio::ui::Command;
use emitter_studio::workspace::Side::A;
use emitter_studio::workspace::{Action, Answer, Change, Places, Purpose, Question, Workspace};

use crate::driver::Window;
use crate::losing_work::{settle, start, stop, tick_until};
use crate::support::*;
use crate::window::open;

#[test]
fn after_an_undo_the_caret_is_at_the_undone_edit() {
    let plain = fault("plain.toml");
    let (mut window, _folder) = open(&plain);
    window.press(Command::ToggleText);
    window.control("Preset text").focus();
    window.settle();
    (0..5).for_each(|_| window.harness.key_press(Key::ArrowUp));
    window.key(Key::End);
    window.write(" # a remark that is undone");
    window.press(Command::Undo);
    window.write(" # again");
    assert_eq!(window.text(A), plain.replace("spawn_rate = \"60\"", "spawn_rate = \"60\" # again"));
}

#[test]
fn keys_typed_in_the_same_frame_as_save_are_saved() {
    let key = |key, modifiers| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    let typed = |text: &str| Event::Text(text.to_owned());
    let (mut window, folder) = open(&preset(""));
    window.click("Gravity");
    window.harness.input_mut().events.extend([
        typed("2"),
        typed("."),
        typed("2"),
        typed("5"),
        key(Key::S, Modifiers::COMMAND),
    ]);
    window.settle();
    assert_eq!(folder.read("a.toml"), preset("gravity=2.25"));

    window.click("Speed");
    window.harness.input_mut().events.extend([
        typed("3"),
        key(Key::Enter, Modifiers::NONE),
        typed("4"),
        key(Key::S, Modifiers::COMMAND),
    ]);
    window.settle();
    assert_eq!(folder.read("a.toml"), preset("gravity=2.25; launch_speed=4"));
}

#[test]
fn a_key_typed_in_the_same_frame_as_the_close_button_is_asked_about() {
    let (mut window, _folder) = open(&preset(""));
    window.click("Gravity");
    let input = window.harness.input_mut();
    input.events.push(Event::Text("3".to_owned()));
    input.viewports.entry(egui::ViewportId::ROOT).or_default().events.push(egui::ViewportEvent::Close);
    window.settle();
    assert!(window.text(A) == preset("gravity=3") && window.shows("Save the changes"));
}

#[test]
fn trying_shapes_and_going_back_leaves_the_preset_as_it_was() {
    let halo = builtin::ALL.iter().find(|builtin| builtin.file_name.contains("halo")).unwrap().text;
    for (text, tried, home) in
        [(builtin::ALL[0].text, "circle", "point"), (builtin::NEW, "sphere", "line"), (halo, "line", "circle")]
    {
        let (mut window, _folder) = open(text);
        for shape in [tried, "box", home] {
            window.click(&format!("Source shape {shape}"));
        }
        assert_eq!((window.text(A).as_str(), window.steps().len()), (text, 3));
    }

    let (mut window, _folder) = open(&preset("launch_speed=2.50; size=2"));
    window.click("Source shape circle");
    window.enter("Radius", "0.7");
    window.enter("Gravity", "0.3");
    window.click("Source shape sphere");
    window.click("Source shape line");
    assert_eq!(window.text(A), preset("gravity=0.3; launch_speed=2.50; size=2"));
}

#[test]
fn an_outward_point_is_played_as_a_burst_in_every_direction() {
    let (mut window, _folder) = open(&preset("\n[source]\ntype = 'point'\n"));
    for control in ["Outward", "Write it as Ritmolux plays it"] {
        window.click(control);
    }
    let preset = scene_of(&window.text(A)).preset;
    assert_eq!(
        (
            &preset.source,
            preset.show(Param::SourceWidth.of(Emitter::Main)).as_str(),
            preset.show(Param::Spread.of(Emitter::Main)).as_str()
        ),
        (&None, "0", "360°")
    );
}

#[test]
fn a_reactions_amount_stays_live_and_a_dip_comes_back_slowly() {
    let (mut window, _folder) = open(&preset("trails=0.9"));
    window.unfold_everything();
    window.click("Animate Trails");
    window.click("beat");
    let trails = |window: &mut Window| {
        let preset = scene_of(&window.text(A)).preset;
        (preset.show(Param::Trails.of(Emitter::Main)), preset.timing(Param::Trails.of(Emitter::Main)).0)
    };
    assert_eq!(trails(&mut window), ("0.9 + beat * -0.25".to_owned(), Smoothing { attack: 0.25, release: 0.0 }));
    window.enter("Amount of beat on Trails", "0.05");
    assert_eq!(trails(&mut window), ("0.9 + beat * 0.05".to_owned(), Smoothing { attack: 0.0, release: 0.25 }));
}

#[test]
fn a_typed_population_scales_a_burst() {
    let (mut window, _folder) = open(&preset("spawn_rate=2000 * beat"));
    window.enter("Steady population", "900");
    let scene = scene_of(&window.text(A));
    assert!(
        scene.preset.base(Param::SpawnRate.of(Emitter::Main)) == 0.0
            && scene.preset.show(Param::SpawnRate.of(Emitter::Main)).ends_with(" * beat")
    );
    assert_near(figures(&scene).population.mean, 900.0, 9.0, "population");
}

#[test]
fn the_findings_hear_the_drive_that_is_playing() {
    let (mut window, _folder) = open(&preset("spawn_rate=100 + 9000 * (mid > 0.99) * (treb < 0.1)"));
    assert!(!window.shows("More marks than the pool holds"));
    window.workspace().perform(Action::ChooseDrive("mid=1".parse().unwrap()));
    window.settle();
    assert!(window.shows("More marks than the pool holds"));
}

/// What the last frame painted within a control.
fn painted(window: &Window, name: &str) -> Vec<egui::Shape> {
    // The picture's control stops short of its edge, which is left to the dividers.
    let rect = window.control(name).rect().expand(egui::Style::default().interaction.resize_grab_radius_side);
    let within = window.harness.output().shapes.iter().filter(|clipped| rect.contains_rect(clipped.clip_rect));
    within.map(|clipped| clipped.shape.clone()).collect()
}

#[test]
fn dismissing_a_pop_takes_its_rings_away() {
    let (mut window, _folder) = open(&preset("source_y=0; launch_speed=2.4; lifetime=5"));
    let rings = |window: &Window| {
        painted(window, "Picture").iter().filter(|shape| matches!(shape, egui::Shape::Circle(_))).count()
    };
    assert!(rings(&window) > 3);
    window.workspace().perform(Action::Change(Change::of([Edit::Allow("spawn-pop".to_owned(), true)])));
    window.settle();
    assert_eq!(rings(&window), 0);
}

#[test]
fn the_crest_plot_draws_the_frame_in_its_true_shape() {
    for size in [Size::new(1080, 1920), Size::new(3440, 1440)] {
        let (mut window, _folder) = open(&preset(""));
        window.workspace().perform(choosing_display(size));
        window.settle();
        let is_frame = |shape: &&egui::Shape| matches!(shape, egui::Shape::Path(path) if path.points.len() == 5);
        let frame = painted(&window, "Crest plot").iter().find(is_frame).unwrap().visual_bounding_rect().shrink(0.5);
        assert_near(frame.aspect_ratio() / size.aspect(), 1.0, 0.03, "the frame's aspect");
    }
}

#[test]
fn a_chosen_name_gets_the_ending_that_is_read() {
    let folder = Folder::new();
    let mut workspace = start(&folder.path("home"));
    let id = workspace.document().id;
    workspace.perform(Action::UsePath {
        purpose: Purpose::Save(id, A),
        path: Some(folder.path("Sky.TOML")),
        is_confirmed: false,
    });
    workspace.perform(Action::UsePath {
        purpose: Purpose::ExportEffect(id, Space::TwoD),
        path: Some(folder.path("sky.json")),
        is_confirmed: false,
    });
    assert_eq!(folder.names(), ["Sky.toml", "sky.particle.json"]);
}

#[test]
fn a_file_dialog_that_is_cancelled_at_once_is_tried_again() {
    static SHOWN: AtomicUsize = AtomicUsize::new(0);
    let (mut window, _folder) = open(&fault("plain.toml"));
    window.harness.state_mut().use_file_dialog(Some(|_, _| {
        SHOWN.fetch_add(1, Relaxed);
        Box::pin(async { None })
    }));
    window.wait_for(|window| {
        window.press(Command::Open);
        assert!(!window.shows("This system has no file dialog"));
        SHOWN.load(Relaxed) >= 3
    });
}

#[test]
fn options_last_for_one_run() {
    let folder = Folder::new();
    let mut workspace = start(&folder.path("home"));
    let cli = Cli::parse_from("studio --size 640x360 --tier floor --drive silence --time 200".split(' '));
    let code = cli.window.run(
        |start| {
            start(&mut workspace);
            Ok(())
        },
        emitter_studio::cli::say,
    );
    assert_eq!(code, std::process::ExitCode::SUCCESS);
    assert_eq!((workspace.playback.display.size.width, workspace.playback.drive()), (640, &drive("silence")));
    workspace.perform(choosing_display(Size::new(800, 600)));
    stop(workspace);
    let again = start(&folder.path("home"));
    assert_eq!(again.playback.display, Display { size: Size::new(800, 600), tier: Tier::Rich });
    assert_eq!((again.playback.drive().clone(), again.playback.transport.length_secs()), (Drive::default(), 60));
}

#[test]
fn what_cannot_be_brought_back_at_the_start_is_named() {
    let folder = Folder::new();
    fs::create_dir(folder.path("shelf")).unwrap();
    let mut workspace = start(&folder.path("home"));
    workspace.perform(opening(&folder.write("a.toml", preset(""))));
    workspace.perform(opening(&folder.path("shelf")));
    workspace.perform(Action::OpenAny(folder.write("a.csv", "bass\n1")));
    stop(workspace);
    ["a.toml", "a.csv"].iter().for_each(|name| fs::remove_file(folder.path(name)).unwrap());
    fs::remove_dir(folder.path("shelf")).unwrap();

    let mut workspace = start(&folder.path("home"));
    settle(&mut workspace);
    for name in ["a.toml", "a.csv"] {
        assert!(workspace.prompts.question().unwrap().lines()[0].contains(&format!("{name}: there is no such file")));
        workspace.perform(Action::Answer(Answer::Cancel));
    }
    tick_until(&mut workspace, |workspace| workspace.library.shelves().len() == 2);
    assert!(workspace.library.shelves()[1].failures[0].contains("shelf: there is no such file or folder"));
}

#[test]
fn sending_a_name_that_the_player_already_has_asks_first() {
    let (folder, home) = (Folder::new(), Folder::new());
    folder.write("swarm.toml", "system = 'swarm'\nname = 'Fountain'");
    let mut workspace = Workspace::new(&Places { player: Some(folder.path("")), ..Places::under(&home.path("")) });
    workspace.perform(Action::Send);
    assert!(
        matches!(workspace.prompts.question(), Some(Question::SameName { other, .. }) if other == "swarm.toml")
            && folder.names().len() == 1
    );
    workspace.perform(Action::Answer(Answer::Accept));
    workspace.perform(Action::Send);
    assert!(workspace.prompts.question().is_none() && folder.names() == ["emitter_fountain.toml", "swarm.toml"]);
}
