//! `cargo bench [-- WORD]` prints the figures of `docs/performance.md`, or those whose section has that word.
//!
//! With `REFERENCE_FILES` set it times the engine author's presets; otherwise, ours.

#[path = "../integration/driver.rs"]
#[expect(dead_code, reason = "the tests use more of it")]
mod driver;
mod exports;
mod songs;
#[path = "../integration/waiting.rs"]
mod waiting;

use std::fmt::Write;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command as Process, Stdio};
use std::sync::mpsc;
use std::time::Instant;
use std::{env, fs, thread};

use eframe::App;
use emitter_studio::analysis::TimelineStats;
use emitter_studio::analysis::edit_for_rate;
use emitter_studio::jobs::{self, Progress};
use emitter_studio::lint::Checker;
use emitter_studio::preset::{Edit, Emitter, Param, ParsedPreset, Size, builtin};
use emitter_studio::render::{BackgroundRenderer, Detail, Effort, ExactRenderer, Gpu, Preview, Refine};
use emitter_studio::review::{Review, Reviewer};
use emitter_studio::sim::{Display, DriveSpec, Scene, Simulation};
use emitter_studio::ui::Command;
use emitter_studio::workspace::{Action, Change};

use self::driver::Window;

/// The conditions under which the engine was timed.
const DRIVE: &str = "bass=0.6,mid=0.45,treb=0.3,onset=0.4";
const SIZE: Size = Size::new(1280, 720);
/// Rates that raise findings whose fixes have to be proved.
const BURSTS: [&str; 4] = ["5 + 2000 * beat", "4600 * pow(bass, 8)", "12000 * (mod(time, 4) < 0.6)", "200 * bass"];

struct Bench {
    /// Names and texts. The first is used wherever one will do.
    presets: Vec<(String, String)>,
    folder: tempfile::TempDir,
}

type Section = (&'static str, fn(&Bench));

fn main() {
    let reference = env::var_os("REFERENCE_FILES").map(|folder| PathBuf::from(folder).join("engine/presets"));
    let presets = match reference {
        Some(folder) => ["emberjet", "driftfield", "petalfall", "perseids", "heartfall"]
            .map(|name| (name.to_owned(), fs::read_to_string(folder.join(format!("emitter_{name}.toml"))).unwrap()))
            .into(),
        None => {
            builtin::ALL.iter().take(5).map(|builtin| (builtin.file_name.to_owned(), builtin.text.to_owned())).collect()
        }
    };
    let bench = Bench { presets, folder: tempfile::tempdir().unwrap() };
    let wanted = env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let sections: [Section; 9] = [
        ("frames", frames),
        ("edits", edits),
        ("drafts", drafts),
        ("window", window),
        ("review", review),
        ("beside a review", beside_a_review),
        ("commands", commands),
        ("songs", songs::run),
        ("exports", exports::run),
    ];
    for (name, section) in sections.into_iter().filter(|(name, _)| name.contains(&wanted)) {
        println!("\n{name}");
        section(&bench);
    }
}

/// Prints the median and the worst of `runs`, after one more to warm up. `work` is given the number of the run.
fn time(name: &str, runs: u32, mut work: impl FnMut(u32)) {
    work(0);
    let mut timed = |run| {
        let start = Instant::now();
        work(run);
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<f64> = (1..=runs).map(&mut timed).collect();
    times.sort_by(f64::total_cmp);
    println!("  {name:<62} {:>9.2} ms   worst {:>9.2}", times[times.len() / 2], times[times.len() - 1]);
}

fn scene(parsed: &ParsedPreset) -> Scene {
    Scene {
        preset: parsed.preset.clone().unwrap(),
        drive: DRIVE.parse::<DriveSpec>().unwrap().without_loading().unwrap(),
        display: Display { size: SIZE, ..Display::default() },
    }
}

fn with(text: &str, params: &[(Param, f32)]) -> ParsedPreset {
    ParsedPreset::new(text)
        .edited(&params.iter().map(|(param, value)| Edit::Base(param.of(Emitter::Main), *value)).collect::<Vec<_>>())
        .unwrap()
}

fn polyline(points: u32) -> String {
    let mut text =
        format!("{}\n[source]\ntype = \"polyline\"\npoints = [\n", with(builtin::NEW, &[(Param::SourceY, 0.0)]).text);
    for t in (0..points).map(|index| index as f32 / points as f32) {
        writeln!(text, "  [{:.4}, {:.4}],", t * (60.0 * t).cos(), t * (60.0 * t).sin()).unwrap();
    }
    text + "]\n"
}

fn frames(bench: &Bench) {
    let gpu = Gpu::headless().unwrap();
    println!("  {}", gpu.describe());
    let stages = ["kaleido_fold", "fb_swirl", "layer_under", "layer_add"].map(|name| {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/cases/stage_{name}.toml"));
        (format!("stage_{name}"), fs::read_to_string(path).unwrap())
    });
    for (name, text) in bench.presets.iter().chain(&stages) {
        let mut renderer = ExactRenderer::new(&gpu, scene(&ParsedPreset::new(text.as_str()))).unwrap();
        time(&format!("a frame of {name}"), 120, |run| drop(renderer.draw(240 + run).unwrap()));
    }
}

fn edits(bench: &Bench) {
    let text = &bench.presets[0].1;
    let fullest = [
        (Param::SpawnRate, 20_000.0),
        (Param::Lifetime, 60.0),
        (Param::Gravity, 0.0),
        (Param::Spread, 0.0),
        (Param::Prewarm, 2.0),
    ];
    for (name, parsed) in [
        (bench.presets[0].0.as_str(), with(text, &[])),
        ("the highest rate with the longest life", with(text, &fullest)),
        ("the highest rate with a short life", with(text, &[(Param::SpawnRate, 20_000.0), (Param::Lifetime, 0.25)])),
        ("a 10,000-point polyline", ParsedPreset::new(polyline(10_000))),
    ] {
        time(&format!("an edit at 60 s, to its objects: {name}"), 30, |run| {
            let edited = parsed.edited(&[Edit::Base(Param::Size.of(Emitter::Main), 1.0 + run as f32)]).unwrap();
            black_box(
                Simulation::new(Scene { drive: Default::default(), ..scene(&edited) }, Emitter::Main)
                    .at(3600)
                    .marks(0.0)
                    .last(),
            );
        });
    }
    let parsed = with(text, &[]);
    let scene = Scene { drive: Default::default(), ..scene(&parsed) };
    let bursts = parsed
        .edited(&[Edit::Expression(Param::SpawnRate.of(Emitter::Main), BURSTS[0].to_owned())])
        .unwrap()
        .preset
        .unwrap();
    time("solving for a typed population", 30, |_| {
        drop(edit_for_rate(&bursts, Emitter::Main, &Default::default(), 3600, 400.0))
    });
    time("findings (off the window's thread)", 30, |_| drop(Checker::default().check(&parsed)));
    time("figures and counts over the timeline (off the window's thread)", 30, |_| {
        drop(TimelineStats::of(&scene, Emitter::Main, 3600, &Default::default()).unwrap())
    });
}

fn drafts(bench: &Bench) {
    let (gpu, text, screen) = (Gpu::headless().unwrap(), &bench.presets[0].1, Size::new(810, 456));
    let full_size = |parsed: &ParsedPreset| Scene { display: Display::default(), ..scene(parsed) };
    for (name, parsed) in [
        ("as it is", with(text, &[])),
        ("with trails at 0.98", with(text, &[(Param::Trails, 0.98)])),
        ("with marks 100 times the size", with(text, &[(Param::Size, 100.0)])),
    ] {
        let mut preview = Preview::new(&gpu, full_size(&parsed), Detail::Display).unwrap();
        time(&format!("a picture while scrubbing, {name}"), 40, |run| {
            preview.update((300 + run * 997 % 3300).into(), screen, Effort { share: 1.0, refine: Refine::Yes });
            gpu.wait().unwrap();
        });
    }
    let sweep = (0..6_u8).map(|step| {
        Preview::new(&gpu, full_size(&with(text, &[(Param::SpawnFade, f32::from(step) / 10.0)])), Detail::Tile).unwrap()
    });
    let mut sweep: Vec<Preview> = sweep.collect();
    time("six pictures of a sweep", 40, |run| {
        sweep.iter_mut().for_each(|preview| {
            drop(preview.update(
                (300 + 4 * run).into(),
                Size::new(270, 152),
                Effort { share: 1.0 / 6.0, refine: Refine::No },
            ))
        });
        gpu.wait().unwrap();
    });
}

/// One frame's input, layout and tessellation. The harness's own step would also build the accessibility
/// tree, which a real window does only for a screen reader.
fn bare_frame(window: &mut Window, events: Vec<egui::Event>) {
    let ctx = window.harness.ctx.clone();
    let input = egui::RawInput { screen_rect: Some(ctx.content_rect()), focused: true, events, ..Default::default() };
    ctx.disable_accesskit();
    let mut output = ctx.run_ui(input, |ui| window.harness.state_mut().ui(ui, &mut eframe::Frame::_new_kittest()));
    ctx.enable_accesskit();
    black_box(ctx.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point));
    output.drop_without_applying_deltas();
}

/// The window's own work, with no adapter.
fn window(bench: &Bench) {
    let open = |name: &str, text: &str| {
        let mut window = Window::on(&bench.write(name, text));
        window.press(Command::ToggleLibrary);
        window.wait_for_library();
        window.press(Command::PlayPause);
        window
    };
    let steps = |name: &str, window: &mut Window| time(name, 200, |_| bare_frame(window, Vec::new()));
    let mut window = open("usual.toml", &bench.presets[0].1);
    steps("a frame of the window", &mut window);
    window.unfold_everything();
    window.click("Animate Speed");
    steps("with every group and an expression editor open", &mut window);
    time("making 10,000 undo steps", 1, |_| {
        (0..10_000_u16).for_each(|step| {
            window.workspace().perform(Action::Change(Change::of([Edit::Base(
                Param::Gravity.of(Emitter::Main),
                f32::from(step) / 1e3,
            )])))
        })
    });
    window.settle();
    steps("with 10,000 steps in the history", &mut window);
    time("jumping 10,000 steps", 10, |run| window.workspace().perform(Action::GoToStep(10_000 * (run as usize % 2))));

    let mut window = open(
        "long.toml",
        &format!(
            "{}{}",
            "# A line of comment, of about the length that people write.\n".repeat(5000),
            bench.presets[0].1
        ),
    );
    window.press(Command::ToggleText);
    steps("with 5,000 lines in the text view", &mut window);
    window.control("Preset text").focus();
    window.settle();
    time("a key typed there", 40, |_| bare_frame(&mut window, vec![egui::Event::Text("#".to_owned())]));
    steps("with a 10,000-point polyline", &mut open("polyline.toml", &polyline(10_000)));

    fs::create_dir(bench.path("shelf")).unwrap();
    (0..1000)
        .for_each(|index| drop(bench.write(&format!("shelf/{index}.toml"), &format!("# {index}\n{}", builtin::NEW))));
    let mut window = open("usual.toml", &bench.presets[0].1);
    time("listing a folder of 1,000 presets in the library", 1, |run| {
        window.workspace().settings.folders = if run == 0 { Vec::new() } else { vec![bench.path("shelf")] };
        window.wait_for(|window| {
            window.workspace().library.shelves().iter().any(|shelf| shelf.entries.len() == 1000) == (run > 0)
        });
    });
    steps("with that folder on show", &mut window);
}

/// From the start of the work, which in the window follows the last edit by 0.12 s.
fn review(bench: &Bench) {
    let (renderer, ours) = (BackgroundRenderer::default(), builtin::ALL.iter().map(|it| (it.file_name, it.text)));
    for (name, text) in bench.presets.iter().map(|(name, text)| (&**name, &**text)).chain(ours) {
        let parsed = ParsedPreset::new(text);
        let (reviewer, mut times) =
            (Reviewer { checker: Checker::usual_for(&parsed), ..Reviewer::default() }, [f32::NAN; 2]);
        // The first run compiles its shaders.
        for _ in 0..2 {
            let (start, progress) = (Instant::now(), Progress::default());
            let note = |review: &Review| match (&review.scores.light, &review.scores.response) {
                (None, _) => times[0] = start.elapsed().as_secs_f32(),
                (_, None) => {}
                _ => {
                    times[1] = start.elapsed().as_secs_f32();
                    progress.cancel();
                }
            };
            reviewer.review_with_fixes(&parsed, &renderer, &progress, note).ok();
        }
        println!("{name:28} gates {:.2} s, all scores {:.2} s", times[0], times[1]);
    }
}

fn beside_a_review(bench: &Bench) {
    let (gpu, parsed) = (Gpu::headless().unwrap(), ParsedPreset::new(bench.presets[0].1.as_str()));
    let full_size = Scene { display: Display::default(), ..scene(&parsed) };
    let play = |name: &str| {
        let mut preview = Preview::new(&gpu, full_size.clone(), Detail::Display).unwrap();
        time(name, 300, |run| {
            preview.update((300 + run).into(), Size::new(810, 456), Effort { share: 1.0, refine: Refine::No });
            gpu.wait().unwrap();
        });
    };
    play("a frame of the viewport");
    let (progress, (tell, has_compiled)) = (Progress::default(), mpsc::channel());
    thread::scope(|scope| {
        scope.spawn(|| {
            jobs::give_way();
            let renderer = BackgroundRenderer::default();
            while Reviewer::default().review(&parsed, &renderer, &progress).is_ok() {
                tell.send(()).unwrap();
            }
        });
        has_compiled.recv().unwrap();
        play("the same, while one review follows another");
        progress.cancel();
    });
    play("the same, alone again");
}

fn commands(bench: &Bench) {
    let run = |name: &str, runs, args: &str| bench.time_command(name, runs, args);
    bench.write("a.toml", &bench.presets[0].1);
    bench.write("polyline.toml", &polyline(10_000));
    bench.write("trails.toml", &with(&bench.presets[0].1, &[(Param::Trails, 0.98)]).text);
    let render = format!("render a.toml --size {}x{} --drive {DRIVE} -o", SIZE.width, SIZE.height);
    run("render, frame 240", 5, &format!("{render} a.png"));
    run("render, frame 3600", 5, &format!("{render} a.png --frame 3600"));
    run(
        "render, frame 3600, trails at 0.98",
        1,
        &format!("{} a.png --frame 3600", render.replace("a.toml", "trails.toml")),
    );
    run("render, 8192×4608", 1, "render a.toml --size 8192x4608 -o a.png");
    run("objects, an hour in", 3, "objects a.toml --time 3600");
    run("check, a 10,000-point polyline", 3, "check polyline.toml");
    run("convert, a 10,000-point polyline", 3, "convert polyline.toml a.particle.json --force");
    for count in [1000, 10_000] {
        fs::create_dir(bench.path(format!("{count}"))).unwrap();
        (0..count).for_each(|index| {
            drop(bench.write(&format!("{count}/{index}.toml"), &bench.presets[index % bench.presets.len()].1))
        });
        run(&format!("check, {count} presets"), 1, &format!("check {count}"));
    }
    fs::create_dir(bench.path("bursts")).unwrap();
    for (index, rate) in (0..1000).zip(BURSTS.iter().cycle()) {
        let edit = Edit::Expression(Param::SpawnRate.of(Emitter::Main), (*rate).to_owned());
        let parsed = ParsedPreset::new(bench.presets[index % bench.presets.len()].1.as_str());
        bench.write(&format!("bursts/{index}.toml"), &parsed.edited(&[edit]).unwrap().text);
    }
    run("check, 1000 presets that stall or overflow", 1, "check bursts");
    let hour =
        Process::new(env!("CARGO_BIN_EXE_emitter-studio")).args(["levels", "groove", "--duration", "3600"]).output();
    fs::write(bench.path("hour.csv"), hour.unwrap().stdout).unwrap();
    run("levels, an hour", 1, "levels groove --duration 3600");
    run("check, on that hour as a CSV", 1, "check a.toml --drive hour.csv");
}

impl Bench {
    fn time_command(&self, name: &str, runs: u32, args: &str) {
        time(name, runs, |_| self.run(env!("CARGO_BIN_EXE_emitter-studio"), args));
    }

    fn run(&self, program: &str, args: &str) {
        let mut process = Process::new(program);
        process.args(args.split(' ')).current_dir(self.path("")).stdout(Stdio::null()).stderr(Stdio::null());
        assert!(process.status().unwrap().success(), "{args}");
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }
}
