//! Songs: analysing them, opening them in the window, and editing far into them. It needs ffmpeg.

use std::hint::black_box;
use std::path::Path;

use emitter_studio::analysis::{TimelineStats, edit_for_rate};
use emitter_studio::jobs::Jobs;
use emitter_studio::lint::Checker;
use emitter_studio::preset::{Edit, Emitter, Param};
use emitter_studio::sim::{CatchUp, DriveSpec, Scene, Simulation};
use emitter_studio::ui::Command;
use emitter_studio::workspace::Action;

use super::driver::Window;
use super::{BURSTS, Bench, bare_frame, scene, time, with};

pub fn run(bench: &Bench) {
    let tune = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/audio/audio_song.flac");
    std::fs::copy(tune, bench.path("tune.flac")).unwrap();
    bench.run("ffmpeg", "-stream_loop 14 -i tune.flac -t 300 five.wav");
    bench.run("ffmpeg", "-i five.wav -ar 44100 -b:a 192k five.mp3");
    bench.run("ffmpeg", "-stream_loop 12 -i five.mp3 -t 3600 -c copy hour.mp3");
    let path = bench.write("a.toml", &bench.presets[0].1);
    bench.time_command("levels, a five-minute WAV", 5, "levels five.wav");
    bench.time_command("levels, a five-minute MP3", 5, "levels five.mp3");
    bench.time_command("check, on that MP3", 5, "check a.toml --drive five.mp3");

    let mut window = Window::on(&path);
    let mut open = |name: &str, is_done: fn(&mut Window) -> bool| {
        window.workspace().perform(Action::ChooseDrive(DriveSpec::Silence));
        window.workspace().perform(Action::OpenAny(bench.path(name)));
        while !is_done(&mut window) {
            std::thread::sleep(std::time::Duration::from_millis(16));
            bare_frame(&mut window, Vec::new());
        }
    };
    let is_loaded = |window: &mut Window| window.workspace().playback.loading().is_none();
    time("from a drop until that MP3 plays", 5, |_| {
        open("five.mp3", |window| window.workspace().playback.drive().song().is_some())
    });
    time("until it is wholly analysed", 5, |_| open("five.mp3", is_loaded));
    time("the same for an hour's MP3", 1, |run| open(["five.mp3", "hour.mp3"][run as usize], is_loaded));
    window.settle();
    time("a frame of the window, on that hour", 200, |_| bare_frame(&mut window, Vec::new()));
    window.press(Command::ZoomInTimeline);
    time("and while its timeline is panned", 40, |run| {
        window.workspace().perform(Action::Seek(1 + run % 2 * 200_000));
        bare_frame(&mut window, Vec::new());
    });
    edits(bench, &window.workspace().playback.drive().clone());
}

fn edits(bench: &Bench, drive: &emitter_studio::sim::Drive) {
    let (name, text) = &bench.presets[0];
    let under_song = |parsed| Scene { drive: drive.clone(), ..scene(&parsed) };
    let resized = |params: &[(Param, f32)], run: u32| {
        under_song(with(text, &[params, &[(Param::Size, 1.0 + run as f32)]].concat()))
    };
    time(&format!("an edit at 5:00, to its exact objects: {name}"), 30, |run| {
        black_box(Simulation::new(resized(&[], run), Emitter::Main).at(18_000).marks(0.0).last());
    });
    for (name, params) in [
        (name.as_str(), &[][..]),
        ("the highest rate, a short life", &[(Param::SpawnRate, 20_000.0), (Param::Lifetime, 0.25)]),
        (
            "the highest rate, the longest life",
            &[(Param::SpawnRate, 20_000.0), (Param::Lifetime, 60.0), (Param::Gravity, 0.0), (Param::Spread, 0.0)],
        ),
    ] {
        let (mut simulation, mut catch_up) = (Simulation::new(resized(params, 0), Emitter::Main), CatchUp::default());
        let mut bring =
            |simulation: &mut Simulation| catch_up.bring(simulation, 215_000, 1.0, &Jobs::default()).unwrap();
        time(&format!("an edit an hour in, to a draft: {name}"), 30, |run| {
            simulation.set_scene(&resized(params, run));
            bring(&mut simulation);
            black_box(simulation.at(215_000).marks(0.0).last());
        });
        time("  and to the exact objects (off the window's thread)", 3, |run| {
            simulation.set_scene(&resized(params, run));
            while (bring(&mut simulation), simulation.is_rough()).1 {
                std::thread::sleep(std::time::Duration::from_millis(1));
            }
        });
    }
    let parsed = with(text, &[]);
    let bursts = parsed.edited(&[Edit::Expression(Param::SpawnRate.of(Emitter::Main), BURSTS[0].to_owned())]).unwrap();
    let (bursts, frames) = (bursts.preset.unwrap(), drive.frames_left().unwrap());
    time("solving for a typed population over the hour", 10, |_| {
        drop(edit_for_rate(&bursts, Emitter::Main, drive, frames, 400.0))
    });
    time("findings over the hour (off the window's thread)", 3, |_| {
        drop(Checker { drive: drive.clone(), ..Checker::default() }.check(&parsed))
    });
    time("figures over the hour (off the window's thread)", 3, |_| {
        drop(TimelineStats::of(&under_song(with(text, &[])), Emitter::Main, frames, &Default::default()).unwrap())
    });
}
