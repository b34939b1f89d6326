//! Each format beside drawing alone. `EXPORT_SECS` sets the length of the MP4, and the others are a tenth of it.

use std::time::Instant;
use std::{env, fs};

use emitter_studio::export::{Export, Format, Subject};
use emitter_studio::jobs::Progress;
use emitter_studio::preset::ParsedPreset;
use emitter_studio::render::BackgroundRenderer;
use emitter_studio::sim::{DriveSpec, Scene};

use super::Bench;

fn secs(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

pub fn run(bench: &Bench) {
    let long = env::var("EXPORT_SECS").map_or(180.0, |text| text.parse().unwrap());
    let song = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/audio/audio_song.flac");
    fs::copy(song, bench.path("short.flac")).unwrap();
    bench.run("ffmpeg", &format!("-y -stream_loop -1 -i short.flac -t {long} song.flac"));
    let (renderer, progress) = (BackgroundRenderer::default(), Progress::default());
    let drive = DriveSpec::File(bench.path("song.flac")).load(Some(&bench.path("")), &progress, |_| ()).unwrap();
    // One with no trails draws quickly, and so hides the least of the encoding.
    let scene = Scene { drive, ..super::scene(&ParsedPreset::new(bench.presets[bench.presets.len() - 1].1.as_str())) };
    let export = |format: Format, seconds, wants_alpha| Export {
        subject: Subject::One(scene.clone()),
        path: bench.path(format!("a%05d.{}", format.extension())),
        format,
        first_frame: 1,
        seconds,
        fps: 30,
        is_loop: false,
        wants_alpha,
    };
    for format in Format::all().filter(|format| format.moves()) {
        let export = export(format, if format == Format::Mp4 { long } else { long / 10.0 }, true);
        let drawing = secs(|| export.draw(&renderer, &progress, |_| true).unwrap());
        let whole = secs(|| export.run(&renderer, &progress).unwrap());
        let name = format!("{} s of {}", export.seconds, format.words()[0]);
        println!("{name:20} {whole:6.1} s, {:.2} times the {drawing:.1} s of drawing alone", whole / drawing);
    }
}
