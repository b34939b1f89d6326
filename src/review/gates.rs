//! The tests that the engine's author puts his own presets through. `docs/review.md` defines each figure.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use strum::{EnumCount, EnumIter, IntoEnumIterator, IntoStaticStr};

use super::pixels::{BLACK, Pixel, distance, is_lit, pairs, pixels};
use crate::analysis::share;
use crate::audio::Levels;
use crate::expr::{Function, Scope, Variable, number};
use crate::jobs::Progress;
use crate::preset::{Address, Emitter, Group, Preset, Size};
use crate::render::{BackgroundRenderer, Image, Reel, Stopped, Take};
use crate::sim::{Display, Drive, Emitters, Rig, Scene, Tier};

const SIDE: usize = 96;
const DISPLAY: Display = Display { size: Size::new(SIDE as u32, SIDE as u32), tier: Tier::Floor };
const TONES: usize = 16;
const RINGS: usize = 10;
/// The recorded signals are this long, and the clock has run for a while before them.
const SIGNAL_FRAMES: u32 = 24;
const FRAMES_BEFORE_SIGNAL: u32 = 16;
/// Of the long signal's rows.
const ROW_SECS: f32 = 512.0 / 48_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Gate {
    Coverage,
    Quadrants,
    Blot,
    Moderate,
    Motion,
    Reactivity,
    Ceiling,
}

/// The test signals of reactivity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Band {
    Bass,
    Mid,
    Treb,
    Onset,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gates {
    pub coverage: f32,
    pub shells: usize,
    pub quadrants: usize,
    pub flatness: f32,
    pub edge: f32,
    pub moderate: f32,
    pub motion: f32,
    pub driven: f32,
    pub bands: [f32; Band::COUNT],
    /// The most that any clamp is pinned, and whose it is.
    pub ceiling: f32,
    pub pinned: Option<Address>,
}

impl Band {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Gate {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Its label, and what it asks for.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Self::Coverage => {
                ["Coverage", "After half a second of loud music, a quarter of the frame is lit, or 4 of its 10 rings"]
            }
            Self::Quadrants => ["Quadrants", "By then, marks are in two quarters of the frame"],
            Self::Blot => ["No blot", "What is lit is not one flat shape: it has several tones, or plenty of edge"],
            Self::Moderate => ["Quiet cover", "Something is lit in moderate music too"],
            Self::Motion => ["Motion", "The picture changes in silence, or else between silence and loud music"],
            Self::Reactivity => [
                "Reactivity",
                "Some test sound changes the picture within 24 frames. Moving every mark a little will do",
            ],
            Self::Ceiling => ["Clamps", "No clamp is held at its ceiling for nine tenths of a song"],
        }
    }
}

/// A figure beside the limit that it is held to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub value: f32,
    pub limit: f32,
    pub is_floor: bool,
    /// Where the gate's name does not say what the figure is.
    pub unit: &'static str,
}

impl Reading {
    pub fn passes(self) -> bool {
        (self.value >= self.limit) == self.is_floor
    }

    pub fn show(self) -> String {
        // Rounded to the nearest, one that just fails could read the same as its floor.
        format!("{}{}", number::show((self.value * 1000.0 + 1e-3).floor() / 1000.0, 3), self.unit)
    }

    /// Of readings that may pass in different ways, as `≥ 0.25/4`. What they share is said once.
    pub fn show_limits(readings: impl IntoIterator<Item = Self>) -> String {
        let mut limits = Vec::from_iter(readings.into_iter().map(|it| (it.is_floor, number::show(it.limit, 3))));
        limits.dedup();
        let show = |alike: &[(bool, String)]| {
            let figures = Vec::from_iter(alike.iter().map(|(_, figure)| figure.as_str()));
            format!("{} {}", if alike[0].0 { '≥' } else { '<' }, figures.join("/"))
        };
        Vec::from_iter(limits.chunk_by(|a, b| a.0 == b.0).map(show)).join("/")
    }
}

impl Gates {
    pub(super) const LEAST_COVERAGE: f32 = 0.25;

    pub fn reactivity(&self) -> f32 {
        self.bands.into_iter().fold(0.0, f32::max)
    }

    /// Where a gate has a second way to pass, that is given if it alone does.
    pub fn reading(&self, gate: Gate) -> Reading {
        let floor = |value, limit, unit| Reading { value, limit, is_floor: true, unit };
        let ceiling = |value, limit, unit| Reading { value, limit, is_floor: false, unit };
        let (first, second) = match gate {
            Gate::Coverage => {
                (floor(self.coverage, Self::LEAST_COVERAGE, ""), Some(floor(self.shells as f32, 4.0, " rings")))
            }
            Gate::Quadrants => (floor(self.quadrants as f32, 2.0, ""), None),
            Gate::Blot => (ceiling(self.flatness, 0.9_f32.next_up(), " flat"), Some(floor(self.edge, 0.23, " edge"))),
            Gate::Moderate => (floor(self.moderate, 0.04, ""), None),
            Gate::Motion => (floor(self.motion, 0.01, ""), Some(floor(self.driven, 0.017, " driven"))),
            Gate::Reactivity => (floor(self.reactivity(), 0.02, ""), None),
            Gate::Ceiling => (ceiling(self.ceiling, 0.9, " pinned"), None),
        };
        second.filter(|second| second.passes() && !first.passes()).unwrap_or(first)
    }

    pub fn failed(&self) -> impl Iterator<Item = Gate> {
        Gate::all().filter(|gate| !self.reading(*gate).passes())
    }

    pub(super) fn of(preset: &Preset, renderer: &BackgroundRenderer, progress: &Progress) -> Result<Self, Stopped> {
        let whole = Arc::new(Preset { source: None, ..preset.clone() });
        let (own, bands) = renderer.side_by_side(
            |renderer| Self::of_stripped(&whole, renderer, progress),
            |renderer| reactivities(&whole, renderer, progress),
        );
        let (pinned, ceiling) = most_pinned(preset).unzip();
        Ok(Self { bands: bands?, ceiling: ceiling.unwrap_or(0.0), pinned, ..own? })
    }

    /// The figures that are taken with no backdrop.
    fn of_stripped(preset: &Preset, renderer: &BackgroundRenderer, progress: &Progress) -> Result<Self, Stopped> {
        let backdrop = [Group::Backdrop, Group::Band].into_iter().flat_map(Group::params);
        let preset = Arc::new(preset.without(backdrop.map(|param| param.of(Emitter::Main))));
        let draw = |drive: Drive, frames: &[u32]| {
            pictures(
                Emitters::new(Scene { preset: Arc::clone(&preset), drive, display: DISPLAY }),
                frames,
                renderer,
                progress,
            )
        };
        let (loud, moderate) = (draw(held_at(1.0), &[30, 48])?, draw(held_at(0.4), &[30])?);
        let silent = draw(Drive::held(Levels::default()), &[24, 48])?;
        Ok(Self {
            moderate: share(lit_against(&moderate[0], ground(&moderate[0]))),
            motion: change(&silent[0], &silent[1]),
            driven: change(&silent[1], &loud[1]),
            ..Self::of_cover(&loud[0])
        })
    }

    fn of_cover(image: &Image) -> Self {
        let lit = lit_against(image, ground(image));
        let from_middle = |index: usize| [index % SIDE, index / SIDE].map(|at| at as f32 + 0.5 - SIDE as f32 / 2.0);
        let (mut rings, mut quadrants, mut tones) = ([[0_u32; 2]; RINGS], [false; 4], [0_u32; TONES]);
        for (index, (pixel, is_lit)) in pixels(image).iter().zip(&lit).enumerate() {
            let [x, y] = from_middle(index);
            if let Some([lit, all]) = rings.get_mut((x.hypot(y) / 4.8) as usize) {
                (*lit, *all) = (*lit + u32::from(*is_lit), *all + 1);
            }
            quadrants[usize::from(x > 0.0) + 2 * usize::from(y > 0.0)] |= is_lit;
            tones[tone(*pixel)] += u32::from(*is_lit);
        }
        let (count, on_black) = (tones.iter().sum::<u32>() as f32, lit_against(image, BLACK));
        let is_black_the_ground = on_black.iter().filter(|is_lit| **is_lit).count() as f32 >= 1.17 * count;
        Self {
            coverage: count / lit.len() as f32,
            shells: rings.iter().filter(|[lit, all]| 50 * lit >= *all).count(),
            quadrants: quadrants.into_iter().filter(|is_lit| *is_lit).count(),
            flatness: tones.into_iter().fold(0, u32::max) as f32 / count.max(1.0),
            edge: edge(if is_black_the_ground { &on_black } else { &lit }),
            ..Self::default()
        }
    }
}

fn pictures(
    emitters: Emitters,
    frames: &[u32],
    renderer: &BackgroundRenderer,
    progress: &Progress,
) -> Result<Vec<Image>, Stopped> {
    Reel::new(renderer, emitters, progress)?.play(frames.iter().map(|frame| (*frame, Take::Whole))).collect()
}

/// For each test sound, the most that a frame differs from the same frame of silence.
fn reactivities(
    preset: &Arc<Preset>,
    renderer: &BackgroundRenderer,
    progress: &Progress,
) -> Result<[f32; Band::COUNT], Stopped> {
    let frames = Vec::from_iter((1..=SIGNAL_FRAMES).map(|frame| FRAMES_BEFORE_SIGNAL + frame));
    let hearing = |signal: &Drive| {
        let scene = Scene { preset: Arc::clone(preset), drive: signal.clone(), display: DISPLAY };
        Emitters::rigged(scene, |_| Rig { frames_before: FRAMES_BEFORE_SIGNAL, ..Rig::default() })
    };
    let (unheard, mut scores) = (pictures(hearing(&SIGNALS.silence), &frames, renderer, progress)?, [0.0; Band::COUNT]);
    for (score, signal) in scores.iter_mut().zip(&SIGNALS.bands) {
        if !hearing(signal).plays_like(&mut hearing(&SIGNALS.silence), FRAMES_BEFORE_SIGNAL + SIGNAL_FRAMES) {
            let heard = pictures(hearing(signal), &frames, renderer, progress)?;
            let sums = heard.iter().zip(&unheard).map(|(a, b)| pairs(a, b).map(|(a, b)| distance(a, b)).sum());
            *score = sums.fold(0, u32::max) as f32 / (765 * SIDE * SIDE) as f32;
        }
    }
    Ok(scores)
}

fn held_at(level: f32) -> Drive {
    use Variable::*;
    let mut levels = Levels { bands: [level; Scope::BANDS], ..Levels::default() };
    for (variable, value) in [(Bass, level), (Mid, level), (Treb, level), (Onset, level), (Beat, 1.0), (Bar, 0.5)] {
        levels.inputs[variable] = value;
    }
    Drive::held(levels)
}

/// The author's test sounds, as the engine analyses them.
struct Signals {
    bands: [Drive; Band::COUNT],
    silence: Drive,
    song: Drive,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let short = |csv| Drive::of_our_csv(csv).starting_after(SIGNAL_FRAMES - FRAMES_BEFORE_SIGNAL);
    let bands = [
        include_str!("drives/bass.csv"),
        include_str!("drives/mid.csv"),
        include_str!("drives/treb.csv"),
        include_str!("drives/onset.csv"),
    ];
    Signals {
        bands: bands.map(short),
        silence: short(include_str!("drives/silence.csv")),
        song: Drive::of_our_csv(include_str!("drives/dynamic.csv")),
    }
});

fn tone([red, green, blue]: Pixel) -> usize {
    (299 * usize::from(red) + 587 * usize::from(green) + 114 * usize::from(blue)) / (1000 * TONES)
}

/// The mean colour of the commonest tone, if that is common enough.
fn ground(image: &Image) -> Pixel {
    let mut tones = [(0, glam::UVec3::ZERO); TONES];
    for pixel in pixels(image) {
        let (count, sum) = &mut tones[tone(*pixel)];
        (*count, *sum) = (*count + 1, *sum + glam::U8Vec3::from(*pixel).as_uvec3());
    }
    let commonest = tones.into_iter().max_by_key(|(count, _)| *count);
    let common = commonest.filter(|(count, _)| *count as usize > SIDE * SIDE / TONES);
    common.map_or(BLACK, |(count, sum)| (sum / count).as_u8vec3().into())
}

fn lit_against(image: &Image, ground: Pixel) -> Vec<bool> {
    pixels(image).iter().map(|pixel| is_lit(*pixel, ground)).collect()
}

/// The share of the lit pixels that have the dark or the border beside them.
fn edge(lit: &[bool]) -> f32 {
    let is_within = |index: usize| {
        [index % SIDE, index / SIDE].iter().all(|at| (1..SIDE - 1).contains(at))
            && [index - 1, index + 1, index - SIDE, index + SIDE].iter().all(|beside| lit[*beside])
    };
    share((0..lit.len()).filter(|index| lit[*index]).map(|index| !is_within(index)))
}

fn change(a: &Image, b: &Image) -> f32 {
    const FEWEST_PIXELS: u32 = 139;
    let lit = pairs(a, b).filter(|(a, b)| is_lit(*a, BLACK) || is_lit(*b, BLACK));
    let (sum, count) = lit.fold((0, 0), |(sum, count), (a, b)| (sum + distance(a, b), count + 1));
    sum as f32 / (765 * count.max(FEWEST_PIXELS)) as f32
}

fn most_pinned(preset: &Preset) -> Option<(Address, f32)> {
    let (song, mut scope, mut tallies) = (&SIGNALS.song, Scope::new(preset.salt), BTreeMap::new());
    let is_judged = |param: &Address| param.written_with() == Emitter::Main && !preset.exempt.contains(&param.key());
    let judged = preset.bindings.iter().filter(|(param, it)| is_judged(param) && it.expr.calls(Function::Clamp));
    for (param, binding) in judged {
        for row in 0..song.repeats_after().unwrap_or(0) {
            scope.inputs = song.inputs_of_row(row + 1);
            scope.inputs[Variable::Time] = ROW_SECS * row as f32;
            for clamp in scope.clamps(&binding.expr) {
                let [pinned, reached] = tallies.entry((*param, clamp.place)).or_insert([0.0; 2]);
                (*pinned, *reached) = (*pinned + f32::from(clamp.is_pinned), *reached + 1.0);
            }
        }
    }
    let shares = tallies.into_iter().map(|((param, _), [pinned, reached])| (param, pinned / reached));
    shares.max_by(|a, b| a.1.total_cmp(&b.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limits_of_two_sides_say_once_what_they_share() {
        let reading = |is_floor, limit| Reading { value: 0.0, limit, is_floor, unit: "" };
        assert_eq!(Reading::show_limits([reading(true, 0.25), reading(true, 0.25)]), "≥ 0.25");
        assert_eq!(Reading::show_limits([reading(true, 0.25), reading(true, 4.0)]), "≥ 0.25/4");
        assert_eq!(Reading::show_limits([reading(false, 0.9), reading(true, 0.23)]), "< 0.9/≥ 0.23");
    }
}
