//! Loops, transparency, sheets and videos for other programs, decoded again.

use std::sync::Arc;

use egui::Key;
use emitter_studio::export::Format;
use emitter_studio::preset::Size;
use emitter_studio::render::{ExactRenderer, Image};
use emitter_studio::sim::{Display, Scene};
use emitter_studio::ui::Command;
use emitter_studio::workspace::Showing;
use serde_json::Value;

use crate::driver::Window;
use crate::support::*;
use crate::window::open;

const SIZE: Size = Size::new(160, 92);
const MARKS: &str =
    "size=7 + 2 * bass; spawn_rate=30; brightness=2; trails=0.5; bloom_amount=0.6; prewarm=1; launch_speed=2.4";
const BEHIND: &str = "bg_bright=0.4; bg_hue=0.3; bg_band_amount=0.2; ink_amount=1";

fn rendered(params: &str, args: &str) -> Folder {
    let folder = Folder::new().with_sound("song");
    folder.write("a.toml", preset(params));
    folder.run(&format!("render a.toml --size 160x92 {args}")).assert(0, "");
    folder
}

fn still(params: &str, frame: u32) -> Image {
    let scene = Scene { display: Display { size: SIZE, ..Display::default() }, ..scene(params) };
    ExactRenderer::new(&GPU, scene).unwrap().image(frame).unwrap()
}

/// RGBA, by ffmpeg.
fn decoded(folder: &Folder, name: &str) -> Vec<Vec<u8>> {
    let bytes = folder.ffmpeg(&format!("-i {name} -vsync 0 -f rawvideo -pix_fmt rgba -"));
    bytes.chunks(4 * SIZE.pixels() as usize).map(<[u8]>::to_vec).collect()
}

fn over(rgba: &[u8], ground: f32) -> Image {
    let mix = |level: u8, alpha: u8| (ground + (f32::from(level) - ground) * f32::from(alpha) / 255.0).round() as u8;
    Image { size: SIZE, rgb: rgba.chunks(4).flat_map(|pixel| [0, 1, 2].map(|at| mix(pixel[at], pixel[3]))).collect() }
}

fn streams(folder: &Folder, name: &str) -> Vec<Value> {
    let mut probe = std::process::Command::new("ffprobe");
    let listing = run(probe.args(["-v", "error", "-show_streams", "-of", "json"]).arg(folder.path(name))).json();
    listing["streams"].as_array().unwrap().clone()
}

#[test]
fn with_alpha_every_format_is_the_marks_alone_and_has_no_dark_fringe() {
    let alone = [240, 246].map(|frame| still(MARKS, frame));
    // The tolerance is the mean error in levels, which only the lossy codecs have.
    for (name, options, count, tolerance) in [
        ("a.png", "", 1, 0.02),
        ("a.apng", "", 5, 0.02),
        ("a_%03d.png", "", 5, 0.02),
        ("a.mov", "", 5, 1.0),
        ("a.mov", "--codec hap", 5, 5.0),
    ] {
        let folder =
            rendered(&format!("{MARKS}; {BEHIND}"), &format!("-o {name} {options} --alpha --duration 0.5 --fps 10"));
        let frames = decoded(&folder, name);
        assert_eq!(frames.len(), count, "{name}");
        for (frame, expected) in frames.iter().zip(&alone) {
            let error = difference(&over(frame, 0.0), expected);
            assert!(error.mean <= tolerance, "{name} {options}: {error:?}");
            let brightest = over(frame, 255.0).rgb.chunks(3).map(|pixel| *pixel.iter().max().unwrap()).min().unwrap();
            assert!(
                brightest >= if tolerance < 1.0 { 254 } else { 150 },
                "{name} {options} darkens white to {brightest}"
            );
            assert!(frame.chunks(4).filter(|pixel| pixel[3] < 8).count() > 2000);
        }
    }
}

#[test]
fn a_mov_has_its_codec_its_timing_its_colours_and_the_song() {
    for (options, tag) in [("", "ap4h"), ("--codec hap", "HapY"), ("--codec hap --alpha", "Hap5")] {
        let folder =
            rendered(MARKS, &format!("-o a.mov {options} --drive song.flac --from 2 --frame 1 --duration 1 --fps 25"));
        let [video, sound] = &streams(&folder, "a.mov")[..] else { panic!("{options}") };
        let facts = [&video["codec_tag_string"], &video["nb_frames"], &video["avg_frame_rate"], &sound["duration"]];
        assert_eq!(facts, [tag, "25", "25/1", "1.000000"]);
        let samples = |args: &str| {
            let bytes = folder.ffmpeg(&format!("{args} -t 1 -f s16le -ac 2 -ar 48000 -"));
            Vec::from_iter(bytes.as_chunks().0.iter().map(|pair| i16::from_le_bytes(*pair)))
        };
        let (heard, song) = (samples("-i a.mov"), samples("-i song.flac -ss 2"));
        assert!(heard.len() == 96_000 && heard.iter().zip(&song).all(|(a, b)| a.abs_diff(*b) <= 2));
    }
    let backed = format!("{MARKS}; bg_bright=0.4; bg_hue=0.3");
    for (options, tolerance) in [("", 1.2), ("--codec hap", 3.5)] {
        let frames = decoded(&rendered(&backed, &format!("-o a.mov {options} --duration 0.1")), "a.mov");
        let error = difference(&over(&frames[0], 0.0), &still(&backed, 240));
        assert!(error.mean < tolerance, "{options}: {error:?}");
    }
}

#[test]
fn the_seam_of_a_loop_is_an_ordinary_step() {
    let slow = "size=8 + 3 * bass; spawn_rate=12; launch_speed=0.4; gravity=0; lifetime=7; prewarm=1.2; bg_bright=0.2; hue=time / 9";
    for (name, options) in [("a.apng", ""), ("a.gif", "--frame 1"), ("a.mp4", "--frame 900"), ("a.mov", "--alpha")] {
        let steps = |options: &str| {
            let folder = rendered(slow, &format!("-o {name} --duration 2 {options}"));
            let frames = Vec::from_iter(decoded(&folder, name).iter().map(|frame| over(frame, 0.0)));
            let mut steps = Vec::from_iter(frames.array_windows().map(|[a, b]| difference(a, b).mean));
            steps.sort_by(f32::total_cmp);
            assert_eq!(frames.len(), 60);
            [difference(&frames[59], &frames[0]).mean, steps[30], steps[58]]
        };
        let ([cut, usual, largest], [seam, _, dissolving]) = (steps(options), steps(&format!("{options} --loop")));
        assert!(
            cut > 4.0 * usual && seam.max(dissolving) <= 1.5 * largest,
            "{name}: {cut} {usual} {largest} {seam} {dissolving}"
        );
    }
}

#[test]
fn a_loop_is_a_whole_number_of_bars_unless_it_is_given_a_length() {
    for (options, count) in
        [("--drive groove:100", 48), ("--drive groove:30", 80), ("--drive silence", 40), ("--duration 3", 30)]
    {
        let frames = png_frames(&rendered("", &format!("-o a.apng --loop --fps 10 {options}")).path("a.apng"));
        assert_eq!(frames.len(), count, "{options}");
    }
}

#[test]
fn a_call_that_cannot_be_met_says_why_and_a_percent_sign_is_only_a_name() {
    let folder = rendered("", "-o 100%done.png");
    for (args, cause) in [
        ("a.gif --alpha", "transparency"),
        ("a.mp4 --alpha", "transparency"),
        ("a.png --loop", "a still"),
        ("a.mp4 --codec hap", "is for a .mov"),
        ("missing/a_%04d.png", "missing"),
    ] {
        folder.run(&format!("render a.toml --size 32x18 --duration 0.1 -o {args}")).assert(2, cause);
    }
    assert_eq!(folder.names(), ["100%done.png", "a.toml", "song.flac"]);
}

#[test]
#[cfg(unix)]
fn a_full_disk_leaves_any_earlier_file_whole() {
    for (name, old, options) in [
        ("a.png", "a.png", ""),
        ("a.gif", "a.gif", ""),
        ("a.apng", "a.apng", ""),
        ("a%02d.png", "a01.png", ""),
        ("a.mp4", "a.mp4", ""),
        ("a.mov", "a.mov", ""),
        ("a.mov", "a.mov", "--codec hap"),
    ] {
        let folder = Folder::new();
        folder.write("a.toml", preset(MARKS));
        folder.write(old, "old");
        // No file may grow past 4 KiB, and a write that would take one there fails.
        let script = format!(
            "trap '' XFSZ; ulimit -f 8; exec \"$0\" render a.toml --size 320x180 --duration 0.5 -o {name} {options}"
        );
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_emitter-studio")]).current_dir(folder.path(""));
        run(shell.env("MESA_SHADER_CACHE_DISABLE", "true").env("EMITTER_STUDIO_HOME", folder.path("")))
            .assert(2, "Cannot write");
        assert!(folder.read(old) == "old" && folder.names().len() == 2, "{name}: {:?}", folder.names());
    }
}

fn export_to(window: &mut Window, folder: &Folder, name: &str) {
    window.click("Export…");
    window.enter("Path", folder.path(name).to_str().unwrap());
    window.wait_for(|window| window.workspace().exporter.running().is_none());
}

#[test]
fn a_sweep_is_one_sheet_under_captions_that_can_be_edited() {
    let (mut window, folder) = open(&preset(&format!("{MARKS}\n[studio]\ndisplay = \"480x276\"\n")));
    window.press(Command::SweepFade);
    let mut sheet = |caption: Option<&str>, name: &str| {
        window.press(Command::Export);
        caption.inspect(|caption| window.type_into("Caption 6", caption));
        export_to(&mut window, &folder, name);
        png_frames(&folder.path(name)).remove(0).0
    };
    let (plain, edited) = (sheet(None, "a.png"), sheet(Some("The client's choice"), "b.png"));
    assert_eq!(plain.size, Size::new(3 * 164 - 4, 2 * (92 + 24)));
    let part = |image: &Image, left: usize, rows: std::ops::Range<usize>| {
        Vec::from_iter(rows.flat_map(|row| image.rgb[3 * (row * 488 + left)..][..480].to_vec()))
    };
    assert_eq!(part(&plain, 0, 24..116), still(MARKS, 240).rgb);
    assert!(
        part(&plain, 328, 116..140) != part(&edited, 328, 116..140)
            && part(&plain, 0, 0..232) == part(&edited, 0, 0..232)
    );
}

#[test]
fn the_dialog_remembers_its_choices_and_asks_before_replacing_frames() {
    let (mut window, folder) = open(&preset("\n[studio]\ndisplay = \"64x36\"\n"));
    window.press(Command::Export);
    ["Frames", "Transparent", "Seamless loop"].into_iter().for_each(|name| window.click(name));
    window.enter("Frame rate", "2");
    export_to(&mut window, &folder, "sky");
    assert!(folder.path("sky_0008.png").exists() && folder.names().len() == 9);
    let choices = window.workspace().settings.export.clone();
    assert!(choices.format == Format::PngFrames && choices.is_loop && choices.wants_alpha && choices.fps == 2.0);
    window.press(Command::Export);
    export_to(&mut window, &folder, "sky");
    assert!(window.shows("Replace sky_%04d.png?"));
}

#[test]
fn the_frame_is_copied_to_the_clipboard() {
    let (mut window, _folder) = open(&preset(&format!("{MARKS}\n[studio]\ndisplay = \"160x92\"\n")));
    window.harness.key_press_modifiers(egui::Modifiers::SHIFT, Key::C);
    let copied = |window: &mut Window| {
        window.harness.output().platform_output.commands.iter().find_map(|command| match command {
            egui::OutputCommand::CopyImage(image) => Some(Arc::new(image.clone())),
            _ => None,
        })
    };
    window.wait_for(|window| copied(window).is_some());
    let rgb = Vec::from_iter(copied(&mut window).unwrap().as_raw().chunks(4).flat_map(|pixel| pixel[..3].to_vec()));
    assert_eq!(rgb, still(MARKS, 240).rgb);
}

#[test]
fn full_screen_is_the_picture_alone_and_answers_only_to_the_shows_keys() {
    let (mut window, folder) = (Window::with_viewport(), Folder::new());
    let text = preset("size=3; source_y=0\n[studio]\ndisplay = \"1280x720\"\n");
    window.open(&folder.write("a.toml", &text));
    [Command::ShowAll, Command::FullScreen, Command::DuplicateEmitter, Command::StepForward]
        .into_iter()
        .for_each(|it| window.press(it));
    window.harness.run_steps(10);
    let scene = Scene { display: window.workspace().playback.display, ..scene_of(&text) };
    let exact = ExactRenderer::new(&GPU, scene).unwrap().image(241).unwrap();
    // The picture is as wide as the window, with black above and below.
    let light = |image: &Image| {
        image.rgb.iter().map(|level| f64::from(*level)).sum::<f64>() / f64::from(image.size.width.pow(2))
    };
    assert_near((light(&window.picture_at_rest()) / light(&exact)) as f32, 1.0, 0.05, "the light in the window");
    assert!(window.steps().is_empty() && !window.shows("handle") && !window.shows("Gravity"));
    window.key(Key::Escape);
    assert!(window.shows("Gravity"));
}

#[test]
fn a_picture_that_flashes_is_not_shown_to_others_unasked() {
    let (mut window, _folder) = open(&crate::review::case("red_strobe"));
    window.review();
    window.press(Command::FullScreen);
    assert!(window.shows("This preset flashes") && window.workspace().showing.is_empty());
    window.click("Show it anyway");
    assert!(window.workspace().showing.contains(&Showing::FullScreen));
}

#[test]
fn a_look_at_gif_does_not_lower_the_frame_rate_of_other_formats() {
    let (mut window, folder) = open(&preset("\n[studio]\ndisplay = \"64x36\"\n"));
    window.press(Command::Export);
    window.click("Frames");
    window.enter("Frame rate", "60");
    window.enter("Duration", "0.1");
    ["GIF", "Frames"].into_iter().for_each(|name| window.click(name));
    export_to(&mut window, &folder, "sky");
    assert!(folder.path("sky_0006.png").exists());
}

#[test]
fn a_compared_file_is_drawn_on_the_first_ones_display() {
    let folder = Folder::new();
    folder.write("a.toml", preset("size=4\n[studio]\ndisplay = \"320x180\"\n"));
    folder.write("b.toml", preset("size=6\n[studio]\ndisplay = \"90x160\"\n"));
    let [own, given] = ["", " --size 320x180"].map(|size| {
        folder.run(&format!("render a.toml --compare b.toml -o ab.png{size}")).assert(0, "");
        png_frames(&folder.path("ab.png")).remove(0).0
    });
    assert!(own == given);
}
