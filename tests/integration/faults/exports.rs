//! Exports that must look as the picture does, or say why they cannot.

use std::process::Command;

use emitter_studio::export::Subject;
use emitter_studio::preset::{Emitter, Size, Slot, builtin};
use emitter_studio::render::{ExactRenderer, Image};
use emitter_studio::sim::{Display, Scene};
use serde_json::Value;

use crate::support::*;

#[test]
fn a_gifs_still_sky_is_smooth_close_and_steady() {
    let folder = Folder::new().with_fault("still_sky.toml");
    folder.run("render still_sky.toml -o a.gif --size 480x270 --duration 1").assert(0, "");
    let scene = Scene {
        display: Display { size: Size::new(480, 270), ..Display::default() },
        ..scene_of(&fault("still_sky.toml"))
    };
    let sky = |image: &Image| Image { size: Size::new(480, 120), rgb: image.rgb[..3 * 480 * 120].to_vec() };
    let (exact, frames) =
        (sky(&ExactRenderer::new(&GPU, scene).unwrap().image(240).unwrap()), gif_frames(&folder.path("a.gif")));
    let first = sky(&frames[0].0);
    assert!(difference(&first, &exact).largest <= 8, "{:?}", difference(&first, &exact));
    assert!(frames.iter().all(|(frame, _)| sky(frame) == first));
    // A ring is an error that the pixels of a block share. Dither averages out, here to within two levels.
    for (top, left) in (0..120).step_by(8).flat_map(|top| (0..480).step_by(8).map(move |left| (top, left))) {
        let green = (top..top + 8).flat_map(|y| (left..left + 8).map(move |x| 3 * (y * 480 + x) + 1));
        assert!(green.map(|at| i32::from(first.rgb[at]) - i32::from(exact.rgb[at])).sum::<i32>().abs() <= 2 * 64);
    }
}

#[test]
fn an_mp4_of_odd_sides_repeats_its_edge_and_states_its_colours() {
    let folder = Folder::new().with_fault("pale_page.toml");
    folder.run("render pale_page.toml -o a.mp4 --size 321x181 --duration 0.1").assert(0, "");
    let decoded = Command::new("ffmpeg")
        .arg("-i")
        .arg(folder.path("a.mp4"))
        .args(["-frames:v", "1", "-f", "rawvideo", "-pix_fmt", "gray", "-"])
        .output()
        .unwrap();
    let rows: Vec<&[u8]> = decoded.stdout.chunks(322).collect();
    assert!(rows.len() == 182 && rows[..60].iter().all(|row| row[321] > 240));
    assert!(rows[181].iter().zip(rows[180]).map(|(a, b)| u32::from(a.abs_diff(*b))).sum::<u32>() < 3 * 322);
    let account = String::from_utf8_lossy(&decoded.stderr);
    assert!(account.contains("h264") && account.contains("bt709/bt709/iec61966-2-1"), "{account}");
}

#[cfg(unix)]
mod with_a_stand_in_for_ffmpeg {
    use std::os::unix::fs::PermissionsExt;

    use super::*;
    use crate::waiting::wait_until;

    /// It lists `encoder`, and runs `encode` with its arguments in `$*` and the output in `$out`.
    fn render(encoder: &str, encode: &str) -> (Run, Folder) {
        let (folder, tools) = (Folder::new(), Folder::new());
        let script = format!(
            "#!/bin/sh\ncase \"$*\" in *-encoders*) echo ' V....D {encoder} x'; exit;; esac\nfor out; do :; done\ncat >/dev/null\n{encode}\n"
        );
        std::fs::set_permissions(tools.write("ffmpeg", script), PermissionsExt::from_mode(0o755)).unwrap();
        // A process that another test is starting can hold it open for a moment, and it cannot run until then.
        wait_until(|| Command::new(tools.path("ffmpeg")).arg("-encoders").output().is_ok());
        folder.write("a.toml", preset(""));
        folder.write("a.mp4", "the good video");
        let path = format!("{}:/usr/bin:/bin", tools.path("").display());
        (run(folder.command("render a.toml -o a.mp4 --size 32x18 --duration 0.1").env("PATH", path)), folder)
    }

    #[test]
    fn a_video_that_is_cut_short_never_replaces_the_old_one() {
        let (run, folder) = render(
            "libx264",
            "printf '\\0\\0\\0\\10moov\\0\\0\\1\\0mdat..' >\"$out\"; echo 'No space left on device' >&2",
        );
        run.assert(2, "No space left");
        assert_eq!((folder.read("a.mp4").as_str(), folder.names().len()), ("the good video", 2));
    }

    #[test]
    fn the_codec_is_h264_or_there_is_no_video() {
        render("mpeg4", "").0.assert(2, "H.264 encoder");
        render("libopenh264", "echo \"$*\" >&2; exit 1").0.assert(2, "iec61966-2-1:range=tv -c:v libopenh264 -b:v");
    }
}

#[test]
fn the_sides_of_a_pair_are_told_apart() {
    let labels = |a: &str, b: &str| match Subject::pair(["a".to_owned(), "b".to_owned()], [scene(a), scene(b)]) {
        Subject::Pair(sides) => sides.map(|(label, _)| label),
        _ => unreachable!(),
    };
    assert_eq!(
        labels("size=bass", "size=bass\n[smoothing]\nsize = 0.5"),
        ["size attack 0 s, release 0 s", "size attack 0.5 s, release 0.5 s"]
    );
    assert_eq!(
        labels("size=bass", "size=mid\n[hold]\nsize = 'bar'"),
        ["size = bass, size not held", "size = mid, size held for a bar"]
    );
    assert_eq!(labels("", "size=1"), ["size not set", "size = 1"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_label_in_another_script_is_drawn_in_its_own_letters() {
    let folder = Folder::new();
    let strip = |name: &str| {
        folder.write("a.toml", preset(""));
        folder.write(name, preset("\n[palette]\nname = 'ice'"));
        folder.run(&format!("render a.toml --compare {name} -o ab.png --size 320x180")).assert(0, "");
        let (pair, _) = png_frames(&folder.path("ab.png")).remove(0);
        pair.rgb[..3 * 24 * pair.size.width as usize].to_vec()
    };
    // As boxes they would be the same. `tests/run` installs a font that has them.
    assert_ne!(strip("夜の雪.toml"), strip("朝の雨.toml"));
}

fn effect_of(text: &str, options: &str) -> (Value, String) {
    let folder = Folder::new();
    folder.write("a.toml", text);
    let run = folder.run(&format!("convert a.toml a.particle.json {options}"));
    (folder.read("a.particle.json").parse().unwrap(), run.stderr)
}

fn builtin_text(name: &str) -> &'static str {
    builtin::ALL.iter().find(|builtin| builtin.file_name.contains(name)).unwrap().text
}

fn imported(effect: &Value) -> Scene {
    scene_of(&emitter_studio::modoki::import(effect.to_string().as_bytes(), Default::default()).unwrap().text)
}

#[test]
fn colours_are_linear_in_3d_both_ways() {
    let grey = preset("\n[palette]\nstops = [{ at = 0, color = '#808080' }, { at = 1, color = '#808080' }]");
    for (space, level) in [("2d", 0.502), ("3d", 0.216)] {
        let (effect, _) = effect_of(&grey, &format!("--space {space}"));
        assert_near(effect["startColor"]["g"].as_f64().unwrap() as f32, level, 1e-3, space);
        assert_eq!(imported(&effect).preset.gradient(Slot::A).stops()[0].bytes(), [128; 3]);
    }
}

#[test]
fn an_effect_has_as_many_marks_as_its_preset() {
    let fireworks = builtin_text("fireworks");
    let (effect, losses) = effect_of(fireworks, "");
    let [here, there] = [scene_of(fireworks), imported(&effect)].map(|scene| figures(&scene).population.mean);
    assert!((there / here - 1.0).abs() < 0.05 && losses.contains("as its mean"), "{here} became {there}");

    let (effect, losses) = effect_of(&preset("spawn_rate=5000; lifetime=10; gravity=0; launch_speed=0.1"), "");
    assert!(effect["maxParticles"] == 6000 && losses.contains("6000 that the rich tier"), "{losses}");
}

#[test]
fn marks_that_fly_here_fly_there() {
    let disc = preset("spread=0; launch_speed=1\n[source]\ntype = 'circle'\nradius = 0.4");
    for (text, is_outward) in [(builtin_text("halo"), true), (&disc, false)] {
        let mut simulation = emitter_studio::sim::Simulation::new(imported(&effect_of(text, "").0), Emitter::Main);
        let flights: Vec<_> = simulation.at(200).objects().iter().map(|object| object.flight).collect();
        let way =
            |flight: &emitter_studio::sim::Flight| if is_outward { flight.origin.normalize() } else { glam::Vec2::Y };
        assert!(
            flights.len() > 100 && flights.iter().all(|flight| flight.velocity.normalize().dot(way(flight)) > 0.99)
        );
    }
}

#[test]
fn an_effect_is_written_only_under_a_name_that_modoki_reads() {
    let folder = Folder::new();
    folder.write("a.toml", preset(""));
    folder.run("convert a.toml x.json").assert(2, ".particle.json");
    assert_eq!(folder.names(), ["a.toml"]);
}
