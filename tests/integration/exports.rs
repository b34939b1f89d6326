//! Exported files, decoded again.

use std::process::Command;
use std::time::Duration;

use emitter_studio::export::{Export, ExportError, Format, Subject, VideoEncoder};
use emitter_studio::jobs::Jobs;
use emitter_studio::preset::Size;
use emitter_studio::render::{ExactRenderer, Image};

use crate::support::*;

const SPARKS: &str = "size=4; brightness=2; trails=0.5; prewarm=1";

fn rendered(args: &str) -> Folder {
    let folder = Folder::new();
    folder.write("a.toml", preset(SPARKS));
    let run = folder.run(&format!("render a.toml --size 320x180 --frame 100 {args}"));
    assert_eq!(run.code, 0, "{}", run.stderr);
    folder
}

fn still(params: &str, frame: u32) -> Image {
    ExactRenderer::new(&GPU, small(scene(params))).unwrap().image(frame).unwrap()
}

/// For lossy formats: much more like this frame than like the next.
fn assert_shows(image: &Image, frame: u32) {
    assert!(difference(image, &still(SPARKS, frame)).mean < 0.7 * difference(image, &still(SPARKS, frame + 1)).mean);
}

#[test]
fn an_apng_holds_the_exact_frames() {
    let frames = png_frames(&rendered("-o a.apng --duration 0.5 --fps 20").path("a.apng"));
    assert_eq!(frames.len(), 10);
    for (index, (image, delay)) in (0..).zip(&frames) {
        assert!(*delay == 0.05 && difference(image, &still(SPARKS, 100 + 3 * index)).largest <= 1);
    }
}

#[test]
fn a_gif_plays_at_the_true_speed() {
    for (fps, count) in [(30, 30), (60, 50)] {
        let folder = rendered(&format!("-o a.gif --duration 1 --fps {fps}"));
        let frames = gif_frames(&folder.path("a.gif"));
        assert_eq!((frames.len(), frames.iter().map(|(_, delay)| delay).sum::<u16>()), (count, 100));
        assert!(frames.iter().all(|(_, delay)| *delay >= 2));
        assert_shows(&frames[count / 2].0, 130);
    }
}

#[test]
fn an_mp4_holds_the_frames() {
    assert!(VideoEncoder::find(Format::Mp4).is_ok(), "tests/run installs ffmpeg");
    let folder = rendered("--output=-a:b.mp4 --duration 0.5");
    let decoded = Command::new("ffmpeg")
        .arg("-i")
        .arg(folder.path("-a:b.mp4"))
        .args(["-f", "rawvideo", "-pix_fmt", "rgb24", "-"])
        .output()
        .unwrap();
    let frames: Vec<&[u8]> = decoded.stdout.chunks(320 * 180 * 3).collect();
    assert!(frames.len() == 15 && String::from_utf8_lossy(&decoded.stderr).contains("Duration: 00:00:00.50"));
    assert_shows(&Image { size: Size::new(320, 180), rgb: frames[10].to_vec() }, 120);
}

#[test]
fn with_no_ffmpeg_an_mp4_says_so() {
    let folder = Folder::new();
    folder.write("a.toml", preset(""));
    let run = run(folder.command("render a.toml -o a.mp4").env("PATH", ""));
    assert!(run.code == 2 && run.stderr.contains("needs ffmpeg") && folder.names() == ["a.toml"]);
}

#[test]
fn a_pair_is_both_exact_pictures_under_their_labels() {
    let (pair, _) = png_frames(&rendered("-o ab.png --b spawn_fade=0.35").path("ab.png")).remove(0);
    let rows: Vec<&[u8]> = pair.rgb.chunks(3 * pair.size.width as usize).collect();
    let (strip, pictures) = rows.split_at(rows.len() - 180);
    for (left, params) in
        [(0, SPARKS.to_owned()), (pair.size.width as usize - 320, format!("{SPARKS}; spawn_fade=0.35"))]
    {
        let columns =
            |rows: &[&[u8]]| rows.iter().flat_map(|row| row[3 * left..][..3 * 320].to_vec()).collect::<Vec<u8>>();
        assert_eq!(columns(pictures), still(&params, 100).rgb);
        assert!(columns(strip).iter().filter(|byte| **byte > 128).count() > 200, "the label is drawn");
    }
}

#[test]
fn a_cancelled_export_leaves_the_old_file_and_nothing_else() {
    for format in Format::all().filter(|format| format.moves()) {
        let folder = Folder::new();
        folder.write("out1", "old");
        let export = Export {
            subject: Subject::One(small(scene(SPARKS))),
            path: if format == Format::PngFrames { folder.path("out%01d") } else { folder.path("out1") },
            format,
            first_frame: 1,
            seconds: 60.0,
            fps: 30,
            is_loop: true,
            wants_alpha: true,
        };
        let job = Jobs::default().start("exporting", move |progress| export.run(&Default::default(), progress));
        crate::waiting::wait_until(|| job.progress().done() >= 3);
        job.progress().cancel();
        let result = job.wait(Duration::MAX).unwrap().unwrap();
        assert!(matches!(result, Err(ExportError::Cancelled)));
        assert_eq!((folder.names(), folder.read("out1").as_str()), (vec!["out1".to_owned()], "old"));
    }
}
