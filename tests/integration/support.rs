//! What the tests share.

use std::fs;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use emitter_studio::analysis::{Crest, Moment, Playthrough, Pops, Population};
use emitter_studio::preset::{Emitter, ParsedPreset, Size};
use emitter_studio::render::{Gpu, Image};
use emitter_studio::sim::{Display, Drive, DriveSpec, Scene, Tier};
use emitter_studio::workspace::{Action, Origin};
use serde::Deserialize;

pub use crate::shorthand::preset;

pub static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().expect("tests/run installs a software adapter"));

pub fn cases() -> PathBuf {
    // Built on Linux for Windows, it would lack a drive.
    std::path::absolute(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")).unwrap()
}

pub fn text_of(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

pub fn fault(name: &str) -> String {
    text_of(cases().join("faults").join(name))
}

pub fn scene_of(text: &str) -> Scene {
    let parsed = ParsedPreset::new(text);
    let preset = parsed.preset.unwrap_or_else(|| panic!("{:?}\n{text}", parsed.problems));
    Scene { preset, drive: Drive::default(), display: Display::default() }
}

pub fn scene(params: &str) -> Scene {
    scene_of(&preset(params))
}

pub fn drive(spec: &str) -> Drive {
    spec.parse::<DriveSpec>().unwrap().load(None, &Default::default(), |_| ()).unwrap()
}

/// Each column of what `levels` prints.
pub fn columns(csv: &str) -> Vec<(&str, Vec<f32>)> {
    let rows: Vec<Vec<&str>> = csv.lines().map(|line| line.split(',').collect()).collect();
    let column = |(index, name): (usize, &&str)| {
        (rows[0][index], rows[1..].iter().map(|row| row[index].parse().expect(name)).collect())
    };
    rows[0].iter().enumerate().map(column).collect()
}

/// One of the recorded signals.
pub fn sound(name: &str) -> PathBuf {
    cases().join(format!("audio/audio_{name}.flac"))
}

pub fn opening(path: &Path) -> Action {
    Action::Open(Origin::File(path.to_owned()))
}

pub fn choosing_display(size: Size) -> Action {
    Action::ChooseDisplaySize { size, is_gesture: false }
}

pub fn small(scene: Scene) -> Scene {
    Scene { display: Display { size: Size::new(320, 180), ..scene.display }, ..scene }
}

/// What `info` prints.
pub struct Figures {
    pub crest: Option<Crest>,
    pub population: Population,
    pub pops: Pops,
}

pub fn figures(scene: &Scene) -> Figures {
    let playthrough = Playthrough::new(scene.clone(), Emitter::Main, 0);
    let crest = Crest::of(&Moment::new(scene, playthrough.curves.used(240)));
    Figures { crest, population: Population::of(&playthrough), pops: playthrough.pops() }
}

pub fn between(rng: &mut fastrand::Rng, low: f32, high: f32) -> f32 {
    low + rng.f32() * (high - low)
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32, what: &str) {
    assert!((found - expected).abs() <= tolerance, "{what}: found {found}, expected {expected} ± {tolerance}");
}

/// A row of a list of recordings.
#[derive(Deserialize)]
pub struct Case {
    pub name: String,
    preset: String,
    pub frames: u32,
    size: Size,
    tier: Tier,
    drive: String,
    #[serde(skip)]
    folder: PathBuf,
}

impl Case {
    pub fn all(list: &Path) -> Vec<Self> {
        let cases: Vec<Self> = serde_json::from_str(&text_of(list)).unwrap();
        assert!(!cases.is_empty());
        cases.into_iter().map(|case| Self { folder: list.parent().unwrap().to_owned(), ..case }).collect()
    }

    pub fn recording(&self, suffix: &str) -> PathBuf {
        self.folder.join(format!("{}.{suffix}", self.name))
    }

    pub fn scene(&self) -> Scene {
        let spec = if self.drive.ends_with(".csv") {
            self.folder.join(&self.drive).display().to_string()
        } else {
            self.drive.clone()
        };
        Scene {
            drive: drive(&spec),
            display: Display { size: self.size, tier: self.tier },
            ..scene_of(&text_of(self.folder.join(&self.preset)))
        }
    }
}

/// Every frame of a PNG, with its delay in seconds.
pub fn png_frames(path: &Path) -> Vec<(Image, f32)> {
    let mut reader = png::Decoder::new(BufReader::new(fs::File::open(path).unwrap())).read_info().unwrap();
    let count = reader.info().animation_control.map_or(1, |animation| animation.num_frames);
    let mut frame = || {
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        let rgb = bytes.chunks(info.color_type.samples()).flat_map(|pixel| pixel[..3].to_vec()).collect();
        let delay = reader
            .info()
            .frame_control
            .map_or(0.0, |control| f32::from(control.delay_num) / f32::from(control.delay_den));
        (Image { size: Size::new(info.width, info.height), rgb }, delay)
    };
    (0..count).map(|_| frame()).collect()
}

/// Every frame of a GIF as a viewer shows it, with its delay in hundredths of a second.
pub fn gif_frames(path: &Path) -> Vec<(Image, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(fs::File::open(path).unwrap()).unwrap();
    let size = Size::new(decoder.width().into(), decoder.height().into());
    let mut screen = Image { size, rgb: vec![0; 3 * size.pixels() as usize] };
    let show = |frame: gif::Frame<'_>| {
        for (shown, pixel) in screen.rgb.chunks_mut(3).zip(frame.buffer.chunks(4)).filter(|(_, pixel)| pixel[3] > 0) {
            shown.copy_from_slice(&pixel[..3]);
        }
        (screen.clone(), frame.delay)
    };
    decoder.into_iter().map(Result::unwrap).map(show).collect()
}

/// In 8-bit levels.
#[derive(Debug)]
pub struct Difference {
    pub mean: f32,
    pub largest: u8,
    pub share_over_two: f32,
}

pub fn difference(a: &Image, b: &Image) -> Difference {
    assert_eq!(a.size, b.size);
    let errors: Vec<u8> = a.rgb.iter().zip(&b.rgb).map(|(a, b)| a.abs_diff(*b)).collect();
    Difference {
        mean: errors.iter().map(|error| u64::from(*error)).sum::<u64>() as f32 / errors.len() as f32,
        largest: errors.iter().copied().max().unwrap(),
        share_over_two: errors.chunks(3).filter(|pixel| pixel.iter().any(|error| *error > 2)).count() as f32
            / a.size.pixels(),
    }
}

/// A scratch folder, and the program run inside it.
pub struct Folder(tempfile::TempDir);

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    /// Copies one of the small inputs that stand for a kind of fault.
    pub fn with_fault(self, name: &str) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        self.write(name, fault(name));
        self
    }

    /// Copies one of the recorded signals, as `NAME.flac`.
    pub fn with_sound(self, name: &str) -> Self {
        fs::copy(sound(name), self.path(&format!("{name}.flac"))).unwrap();
        self
    }

    /// A WAV file at 48 kHz.
    pub fn write_sound(&self, name: &str, samples: impl IntoIterator<Item = [f32; 2]>) -> PathBuf {
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: 48_000,
            bits_per_sample: 32,
            sample_format: hound::SampleFormat::Float,
        };
        let mut wav = hound::WavWriter::create(self.path(name), spec).unwrap();
        samples.into_iter().flatten().for_each(|sample| wav.write_sample(sample).unwrap());
        wav.finalize().unwrap();
        self.path(name)
    }

    /// Returns what it prints. `args` are split at spaces.
    #[track_caller]
    pub fn ffmpeg(&self, args: &str) -> Vec<u8> {
        let mut command = Command::new("ffmpeg");
        let output =
            command.args(["-v", "error", "-y"]).args(args.split(' ')).current_dir(self.0.path()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    pub fn read(&self, name: &str) -> String {
        text_of(self.path(name))
    }

    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(self.0.path())
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// `args` are split at spaces.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_emitter-studio"));
        command.args(args.split_whitespace()).current_dir(self.0.path());
        command.env("EMITTER_STUDIO_HOME", self.0.path());
        command
    }

    pub fn run(&self, args: &str) -> Run {
        run(&mut self.command(args))
    }
}

impl Run {
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{}", self.stderr))
    }

    #[track_caller]
    pub fn assert(&self, code: i32, says: &str) {
        assert!(self.code == code && self.stderr.contains(says), "exit {}: {}", self.code, self.stderr);
    }
}

pub fn run(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}
