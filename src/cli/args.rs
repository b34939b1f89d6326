//! The arguments. Their doc comments are the text of `--help`.

use std::path::PathBuf;

use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};

use crate::expr::number;
use crate::modoki::Space;
use crate::preset::Size;
use crate::sim::{Display, DriveSpec, Tier, clock};

const EXAMPLES: &str = "\
Examples:
  emitter-studio sky.toml song.mp3                open a preset in the window, to a song
  emitter-studio check presets/ --strict          list what is wrong with a folder of presets
  emitter-studio review sky.toml --drive song.mp3  see whether it follows the music, or flashes
  emitter-studio info sky.toml --drive silence    print its crest and population
  emitter-studio set sky.toml gravity=2.2         change one value and nothing else
  emitter-studio render sky.toml -o sky.png --time 10
  emitter-studio render sky.toml -o ab.gif --b spawn_fade=0.35 --size 640x360
  emitter-studio render sky.toml -o sky.mp4 --drive song.mp3 --from 1:42 --duration all
  emitter-studio render sky.toml -o sky.mov --codec hap --alpha --loop
  emitter-studio levels song.mp3 > song.csv
  emitter-studio convert sky.toml sky.particle.json

Exit status: 0 done, 1 the file is at fault, 2 the call or the machine is.";

/// An editor for the emitter presets of the Ritmolux music visualizer. With no command, it opens the window.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub window: WindowArgs,
}

#[derive(Args)]
pub struct WindowArgs {
    /// Presets, Modoki effects or a song to open
    pub files: Vec<PathBuf>,
    /// Open this preset as side B of a comparison
    #[arg(long, value_name = "FILE")]
    pub compare: Option<PathBuf>,
    #[command(flatten)]
    pub when: When,
    #[command(flatten)]
    pub conditions: Conditions,
}

#[derive(Subcommand)]
pub enum Command {
    /// List what is wrong with presets, as a compiler would
    Check(CheckArgs),
    /// Draw presets, and score the picture: the engine's gates, response to the music, and flashing
    Review(ReportArgs),
    /// Print a preset's crest, population and pop verdicts
    Info(InfoArgs),
    /// Change params in place, and leave every other byte alone
    Set(SetArgs),
    /// Draw a still or an animation: .png, .gif, .apng, .mp4 or .mov
    Render(RenderArgs),
    /// Print one frame's objects as CSV
    Objects(EmitterArgs),
    /// Print a drive's levels as CSV, a row for each frame
    Levels(LevelsArgs),
    /// Turn a preset into a Modoki .particle.json, or back
    Convert(ConvertArgs),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Conditions {
    /// The display, in pixels [default: the preset's own, or 1920x1080]
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// The engine's quality tier [default: rich]
    #[arg(long, value_name = "floor|rich", value_parser = |text: &str| text.parse::<Tier>().or(Err("the tiers are floor and rich")))]
    pub tier: Option<Tier>,
    /// The music: a song, groove, groove:BPM, silence, levels such as bass=0.6,mid=0.4, or a CSV file [default: groove]
    #[arg(long, value_parser = drive())]
    pub drive: Option<DriveSpec>,
    #[command(flatten)]
    pub start: Start,
}

#[derive(Args)]
pub struct Start {
    /// Where in the drive the preset comes on, as 102.5 or 1:42.5. Times and frames count from there [default: 0]
    #[arg(long, value_name = "SECONDS", value_parser = |text: &str| time_from(text, 0.0))]
    from: Option<f32>,
}

impl Start {
    pub fn rows_before(&self) -> Option<u32> {
        self.from.map(|seconds| clock::frames_in(seconds.into()))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Length {
    Seconds(f32),
    /// To the end of the song.
    All,
}

impl Conditions {
    pub fn display(&self, parsed: &crate::preset::ParsedPreset) -> Display {
        Display {
            size: self.size.unwrap_or(Display::usual_for(parsed.preset.as_deref()).size),
            tier: self.tier.unwrap_or_default(),
        }
    }
}

#[derive(Args)]
pub struct When {
    /// The frame, counted from 1 at 60 a second [default: 240]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(clock::LAST_FRAME)))]
    frame: Option<u32>,
    /// The frame nearest to this time
    #[arg(long, value_name = "SECONDS", conflicts_with = "frame", value_parser = |text: &str| time_from(text, 0.0))]
    time: Option<f32>,
}

impl When {
    pub fn given(&self) -> Option<u32> {
        self.frame.or(self.time.map(|seconds| clock::frame_at(seconds.into())))
    }

    pub fn frame(&self) -> u32 {
        self.given().unwrap_or(clock::SETTLED_FRAME)
    }
}

/// One frame of one file.
#[derive(Args)]
pub struct FrameArgs {
    pub file: PathBuf,
    #[command(flatten)]
    pub when: When,
    #[command(flatten)]
    pub conditions: Conditions,
}

/// One frame of one emitter.
#[derive(Args)]
pub struct EmitterArgs {
    /// The second emitter, in [layer]
    #[arg(long)]
    pub layer: bool,
    #[command(flatten)]
    pub frame: FrameArgs,
}

#[derive(Args)]
pub struct CheckArgs {
    /// Apply the repairs whose meaning is plain; they never change a look
    #[arg(long)]
    pub fix: bool,
    #[command(flatten)]
    pub report: ReportArgs,
}

#[derive(Args)]
pub struct ReportArgs {
    /// Presets, or folders of them
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Print a JSON list with an entry for each file
    #[arg(long)]
    pub json: bool,
    /// Also fail on warnings
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub conditions: Conditions,
}

#[derive(Args)]
pub struct InfoArgs {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub subject: EmitterArgs,
}

#[derive(Args)]
pub struct SetArgs {
    pub file: PathBuf,
    /// A param and a number or an expression, in the file's units. layer.KEY is the second emitter's, or its mix, join or blend
    #[arg(required = true, value_name = "KEY=VALUE")]
    pub assignments: Vec<String>,
    /// Let a number move only the base of an expression, as its slider does
    #[arg(long)]
    pub base: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Codec {
    Prores,
    Hap,
}

#[derive(Args)]
pub struct RenderArgs {
    /// The file to write; its extension chooses the format. A name such as sky_%04d.png writes numbered frames
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Draw this preset beside it, as side B
    #[arg(long, value_name = "FILE", conflicts_with = "b")]
    pub compare: Option<PathBuf>,
    /// Draw a side B that differs in these params
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    pub b: Vec<String>,
    /// An animation's length. `all` is to the end of the song, from frame 1 unless --frame or --time is given [default: 4, or for a loop the nearest whole number of bars]
    #[arg(long, value_name = "SECONDS|all", value_parser = length)]
    pub duration: Option<Length>,
    /// Make the end run into the start with no seam
    #[arg(long = "loop")]
    pub is_loop: bool,
    /// Draw the marks alone on a transparent background, with straight alpha
    #[arg(long)]
    pub alpha: bool,
    /// The codec of a .mov [default: prores]
    #[arg(long)]
    pub codec: Option<Codec>,
    /// An animation's frames a second
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..=i64::from(clock::FRAMES_PER_SECOND)))]
    pub fps: u32,
    #[command(flatten)]
    pub subject: FrameArgs,
}

#[derive(Args)]
pub struct LevelsArgs {
    /// A song, groove, groove:BPM, groove:BPM:ENERGY, silence, levels such as bass=0.6,mid=0.4, or a CSV file
    #[arg(value_parser = drive())]
    pub drive: DriveSpec,
    /// How much to print [default: all of a file, or 60]
    #[arg(long, value_name = "SECONDS", value_parser = length)]
    pub duration: Option<Length>,
    #[command(flatten)]
    pub start: Start,
}

#[derive(Args)]
pub struct ConvertArgs {
    #[command(flatten)]
    pub subject: EmitterArgs,
    /// The file to write
    #[arg(value_name = "OUT")]
    pub output: PathBuf,
    /// Replace OUT if it exists
    #[arg(long)]
    pub force: bool,
    /// Which of Modoki's renderers the effect is for [default: the effect's own; 2d for an export]
    #[arg(long, value_name = "2d|3d", value_parser = |text: &str| text.parse::<Space>().or(Err("the spaces are 2d and 3d")))]
    pub space: Option<Space>,
    /// Modoki units in one world unit [default: 540 in 2d, 4 in 3d]
    #[arg(long, value_name = "K", value_parser = |text: &str| number_within(text, 0.001, 1e6))]
    pub scale: Option<f32>,
}

fn number_within(text: &str, min: f32, max: f32) -> Result<f32, String> {
    number::read(text)
        .filter(|value| (min..=max).contains(value))
        .ok_or_else(|| format!("expected a number from {min} to {max}"))
}

fn time_from(text: &str, min: f32) -> Result<f32, String> {
    let max = clock::seconds(clock::LAST_FRAME) as f32;
    number::read_time(text)
        .filter(|seconds| (min..=max).contains(seconds))
        .ok_or_else(|| format!("expected a number from {min} to {max}, or a time such as 1:42"))
}

fn length(text: &str) -> Result<Length, String> {
    if text.eq_ignore_ascii_case("all") { Ok(Length::All) } else { time_from(text, 0.01).map(Length::Seconds) }
}

/// A name that is not Unicode can only be a file's.
fn drive() -> impl TypedValueParser<Value = DriveSpec> {
    OsStringValueParser::new()
        .try_map(|text| text.to_str().map_or(Ok(DriveSpec::File(text.clone().into())), str::parse))
}
