//! How much the picture answers a step in the music, and how soon.
//!
//! Every run plays the groove up to a lull, and is compared with one that stays there.

use std::fmt::{self, Display, Formatter};
use std::sync::Arc;

use glam::Vec3A;
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use super::pixels::pixels;
use super::probe::{LULL, Probe};
use crate::expr::number::{percent, secs};
use crate::expr::{Inputs, Variable};
use crate::preset::{Emitter, Param, Preset};
use crate::render::{BackgroundRenderer, Image, Stopped, Take};
use crate::sim::{Drive, Emitters, Groove, ParamEvaluator, Rig, Scene, clock};

/// Reading `i` ends 2^`i` frames after the step.
const READINGS: usize = 9;
const LAST_FRAME: u32 = LULL + (1 << (READINGS - 1));
/// Differences of this many levels are dither.
const NOISE: f32 = 2.0;
const WIDEST_BLUR: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Input {
    Bass,
    Mid,
    Treb,
    Beat,
    All,
}

/// The change as a share of what the marks draw, at ever later times.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Readings(pub [f32; READINGS]);

/// Of the inputs that the preset reads.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Response(pub Vec<(Input, Readings)>);

impl Input {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> &'static str {
        ["Bass", "Mid", "Treble", "Hits", "Together"][self as usize]
    }

    fn levels(self) -> &'static [Variable] {
        const ALL: [Variable; 4] = [Variable::Bass, Variable::Mid, Variable::Treb, Variable::Onset];
        if self == Self::All { &ALL } else { &ALL[self as usize..][..1] }
    }

    fn is_read_by(self, preset: &Preset) -> bool {
        let (lull, stepped) = (Groove::default().inputs(LULL), self.inputs(LULL + 1));
        let moves = |variable: Variable| self == Self::All || lull[variable] != stepped[variable];
        Variable::iter().any(|variable| variable.is_audio() && moves(variable) && preset.reads(variable))
            || self != Self::Beat && preset.reads_spectrum()
    }

    fn inputs(self, frame: u32) -> Inputs {
        use Variable::*;
        let (groove, playing) = (Groove::default(), Groove::default().inputs(frame));
        let mut inputs = if self == Self::All { playing } else { groove.inputs(LULL) };
        if self == Self::Beat {
            [Beat, Bar, BeatIndex, TimeSinceBeat, BeatInBar, BarIndex, BarPhase]
                .into_iter()
                .for_each(|variable| inputs[variable] = playing[variable]);
        }
        self.levels().iter().for_each(|level| groove.set_level(&mut inputs, *level, 1.0));
        inputs
    }
}

impl Readings {
    pub const COUNT: usize = READINGS;
    /// So many of them come soon enough to be felt as part of the sound.
    pub const PROMPT: usize = 5;
    /// Less than this is not seen as an answer.
    pub const NOTICED: f32 = 0.075;

    pub fn secs(index: usize) -> f32 {
        clock::seconds(1 << index) as f32
    }

    pub fn hit(&self) -> f32 {
        self.0[..Self::PROMPT].iter().copied().fold(0.0, f32::max)
    }

    pub fn swell(&self) -> f32 {
        self.0.into_iter().fold(0.0, f32::max)
    }

    pub fn lag_secs(&self) -> Option<f32> {
        self.0.iter().position(|reading| *reading >= Self::NOTICED).map(Self::secs)
    }
}

impl Display for Readings {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let sizes = format!("{} at once and {} at most", percent(self.hit()), percent(self.swell()));
        match self.lag_secs() {
            Some(lag) => write!(out, "answers in {}, by {sizes}", secs(lag)),
            None => write!(out, "no answer that would be noticed: {sizes}"),
        }
    }
}

impl Response {
    pub fn of_input(&self, input: Input) -> Option<Readings> {
        self.0.iter().find_map(|(own, readings)| (*own == input).then_some(*readings))
    }

    /// At each time, that of the input that has the most effect.
    pub fn best(&self) -> Readings {
        Readings(std::array::from_fn(|index| self.0.iter().map(|(_, it)| it.0[index]).fold(0.0, f32::max)))
    }

    pub(super) fn of(probe: &Probe<'_>) -> Result<Self, Stopped> {
        let scene = &probe.scene;
        let inputs = Vec::from_iter(Input::all().filter(|input| input.is_read_by(&scene.preset)));
        let drive = |after: &dyn Fn(u32) -> Inputs| {
            let row = |frame| if frame <= LULL { Groove::default().inputs(frame) } else { after(frame) };
            Drive::like_the_groove((1..=LAST_FRAME).map(row).collect())
        };
        let at_rest = drive(&|_| Groove::default().inputs(LULL));
        let stepped = Vec::from_iter(inputs.iter().map(|input| drive(&|frame| input.inputs(frame))));
        let rates = Emitter::BOTH.map(|emitter| highest_rates(scene, emitter, stepped.iter().chain([&at_rest])));
        let run = |drive: &Drive| {
            let rig = |emitter| Rig { shared_rates: Some(Arc::clone(&rates[emitter as usize])), ..Rig::default() };
            Emitters::rigged(Scene { drive: drive.clone(), ..scene.clone() }, rig)
        };
        let mut frames = Vec::from_iter((0..READINGS).flat_map(frames_of));
        frames.dedup();

        // Runs that give every param the same values need be drawn only once.
        let mut distinct = vec![&at_rest];
        let twins = Vec::from_iter(stepped.iter().map(|drive| {
            let twin = distinct.iter().position(|other| run(drive).plays_like(&mut run(other), LAST_FRAME));
            twin.unwrap_or_else(|| {
                distinct.push(drive);
                distinct.len() - 1
            })
        }));
        let mut readings = vec![Readings::default()];
        if distinct.len() > 1 {
            let takes = distinct.iter().map(|drive| (*drive, Take::Whole)).chain([(&at_rest, Take::WithoutMarks)]);
            let draw = |(drive, take): (&Drive, Take), renderer: &BackgroundRenderer| -> Result<Vec<Image>, Stopped> {
                probe.reel_from_lull(run(drive), renderer)?.play(frames.iter().map(|frame| (*frame, take))).collect()
            };
            let drawn = probe.renderer.share_out(takes, draw).into_iter().collect::<Result<Vec<_>, _>>()?;
            if let [rest, runs @ .., bare] = &drawn[..] {
                readings.extend(runs.iter().map(|run| compare(&frames, [run, rest, bare])));
            }
        }
        Ok(Self(inputs.into_iter().zip(twins.into_iter().map(|twin| readings[twin])).collect()))
    }
}

fn highest_rates<'a>(scene: &Scene, emitter: Emitter, drives: impl Iterator<Item = &'a Drive>) -> Arc<[f32]> {
    let mut highest = vec![0.0; LAST_FRAME as usize];
    for drive in drives {
        let curves = ParamEvaluator::new(scene.preset.clone(), drive.clone(), emitter).finish(LAST_FRAME);
        let rates = curves.values(1..=LAST_FRAME, Param::SpawnRate);
        highest.iter_mut().zip(rates).for_each(|(highest, rate)| *highest = rate.max(*highest));
    }
    highest.into()
}

/// Up to four, from the later half of the time so far.
fn frames_of(reading: usize) -> impl Iterator<Item = u32> {
    let span = 1_u32 << reading;
    let step = (span / 8).max(1);
    (LULL + span / 2 + step..=LULL + span).step_by(step as usize)
}

/// The pictures are of `frames`: in the run, at rest, and at rest with no marks.
fn compare(frames: &[u32], [run, rest, bare]: [&Vec<Image>; 3]) -> Readings {
    let levels = |pixel: &[u8; 3]| Vec3A::from(pixel.map(f32::from));
    Readings(std::array::from_fn(|reading| {
        let shots = Vec::from_iter(frames_of(reading).filter_map(|frame| frames.binary_search(&frame).ok()));
        let (mut change, mut drawn) = (vec![Vec3A::ZERO; pixels(&run[0]).len()], 0.0);
        for shot in &shots {
            let [run, rest, bare] = [run, rest, bare].map(|pictures| pixels(&pictures[*shot]).iter().map(levels));
            for (change, ((a, b), ground)) in change.iter_mut().zip(run.zip(rest).zip(bare)) {
                *change += ((a - b).abs() - NOISE).max(Vec3A::ZERO).copysign(a - b);
                drawn += f64::from((a - ground).abs().max((b - ground).abs()).element_sum());
            }
        }
        // The blur grows with time, so a sudden shift counts and marks that only drift to other places do not.
        let blurred = box_blurred(change, run[0].size.width as usize, ((1 << reading) / 2).min(WIDEST_BLUR));
        let changed: f64 = blurred.iter().map(|change| f64::from(change.abs().element_sum())).sum();
        (changed / (0.5 * (3 * blurred.len() * shots.len()) as f64 + drawn)) as f32
    }))
}

/// With nothing beyond the edges.
fn box_blurred(values: Vec<Vec3A>, width: usize, radius: usize) -> Vec<Vec3A> {
    let blur_rows_and_transpose = |values: Vec<Vec3A>, width: usize| {
        let (height, mut turned) = (values.len() / width, vec![Vec3A::ZERO; values.len()]);
        for (y, row) in values.chunks(width).enumerate() {
            let mut sum: Vec3A = row.iter().take(radius).sum();
            for x in 0..width {
                sum += row.get(x + radius).copied().unwrap_or_default();
                turned[x * height + y] = sum / (2 * radius + 1) as f32;
                sum -= x.checked_sub(radius).map_or(Vec3A::ZERO, |behind| row[behind]);
            }
        }
        turned
    };
    let height = values.len() / width;
    blur_rows_and_transpose(blur_rows_and_transpose(values, width), height)
}
