//! One emitter of a scene, played through its whole drive. Each part is worked out when it is first asked for.

use std::cell::OnceCell;

use super::births::{Births, Counts};
use super::view::InView;
use super::{Extent, Fold, Look, Moment, Pops, Shading, Throughput, View};
use crate::expr::Expr;
use crate::preset::{Address, ColorTable, Emitter, Join, Param, Stages};
use crate::sim::{Drive, Flight, Object, ParamCurves, ParamEvaluator, Scene, clock};

/// Enough to put a share within about one part in a hundred.
const SAMPLED_MARKS: usize = 1024;
/// A mean needs at least this long after the longest life has passed.
const SHORTEST_MEAN_FRAMES: u32 = 5 * clock::FRAMES_PER_SECOND;
/// The break, and time to see what comes of it.
const FRAMES_WITH_BREAK: u32 = 16 * clock::FRAMES_PER_SECOND;
/// Where zoom or pan moves, a flight is followed in this many parts, each under the view at its middle.
const PARTS_OF_A_FLIGHT: u8 = 8;

pub struct Playthrough {
    pub scene: Scene,
    pub curves: ParamCurves,
    /// The end of the stretch that means are taken over: one pass of the drive, or more if that is too short.
    pub drive_frames: u32,
    births: Births,
    palettes: OnceCell<[[ColorTable; 2]; 2]>,
    with_break: OnceCell<Option<ParamCurves>>,
    may_fold: OnceCell<bool>,
    /// The main emitter's, where this is the layer.
    backdrop_curves: OnceCell<ParamCurves>,
    marks: OnceCell<Vec<Thrown>>,
    pops: OnceCell<Pops>,
    look: OnceCell<Option<Look>>,
    throughput: OnceCell<Throughput>,
    asked_counts: OnceCell<Counts>,
    real_counts: OnceCell<Option<Counts>>,
}

/// A mark that is really thrown, and when it is in view.
#[derive(Clone, Debug)]
pub struct Thrown {
    pub object: Object,
    pub in_view: InView,
}

impl Thrown {
    pub fn flight(&self) -> &Flight {
        &self.object.flight
    }

    /// The frame, of those that draw it, nearest to this age.
    pub fn frame_at(&self, age_secs: f32) -> u32 {
        let Object { birth, appears, expires, .. } = self.object;
        let later = (birth + age_secs - clock::time(appears)) * clock::FRAMES_PER_SECOND as f32;
        (appears + later.round() as u32).min(expires - 1)
    }
}

impl Playthrough {
    /// It covers the rest of a song. Of any other drive it covers a whole pass, the timeline, and at least a minute.
    pub fn new(scene: Scene, emitter: Emitter, timeline_frames: u32) -> Self {
        let song_frames = scene.drive.song_frames_left();
        let played = song_frames.unwrap_or(timeline_frames.max(Drive::USUAL_FRAMES));
        let pass = scene.drive.repeats_after().unwrap_or(played);
        let mut evaluator = ParamEvaluator::new(scene.preset.clone(), scene.drive.clone(), emitter);
        let needed = longest_life_frames(evaluator.through(pass.max(played))) + SHORTEST_MEAN_FRAMES;
        let drive_frames = match song_frames {
            Some(_) => pass.max(needed),
            None if pass >= needed => pass,
            None => needed.max(played).next_multiple_of(pass),
        };
        let curves = evaluator.finish(drive_frames.max(played));
        Self {
            births: Births::of(&scene, &curves),
            scene,
            curves,
            drive_frames,
            palettes: OnceCell::new(),
            with_break: OnceCell::new(),
            may_fold: OnceCell::new(),
            backdrop_curves: OnceCell::new(),
            marks: OnceCell::new(),
            pops: OnceCell::new(),
            look: OnceCell::new(),
            throughput: OnceCell::new(),
            asked_counts: OnceCell::new(),
            real_counts: OnceCell::new(),
        }
    }

    pub fn emitter(&self) -> Emitter {
        self.curves.emitter()
    }

    /// `param` as it acts on this emitter.
    pub fn address(&self, param: Param) -> Address {
        param.of(self.emitter())
    }

    pub fn expr(&self, param: Param) -> Option<&Expr> {
        self.scene.preset.expr(self.address(param))
    }

    pub fn base(&self, param: Param) -> f32 {
        self.scene.preset.base(self.address(param))
    }

    pub fn moves(&self, param: Param) -> bool {
        self.scene.preset.moves(self.address(param))
    }

    /// Those that the file sets, and the engine reads.
    pub fn written_params(&self) -> impl Iterator<Item = Param> {
        let is_read = |param: &Param| *param != Param::Mix || self.scene.preset.routing.join == Join::Over;
        self.scene.preset.bindings_of(self.emitter()).map(|(param, _)| param).filter(is_read)
    }

    pub fn frames(&self) -> u32 {
        self.curves.frames()
    }

    /// Marks born each second, over all the frames.
    pub fn mean_rate(&self) -> f32 {
        self.births.total() as f32 / clock::seconds(self.frames()) as f32
    }

    /// An even draw from all the marks born.
    pub fn marks(&self) -> &[Thrown] {
        self.marks.get_or_init(|| {
            let parts = if self.view_moves() { PARTS_OF_A_FLIGHT } else { 1 };
            let follow = |object: Object| {
                let mut mark = Thrown { object, in_view: InView::default() };
                let age = |part: u8| object.flight.duration_secs * f32::from(part) / f32::from(parts);
                for [from, to] in (0..parts).map(|part| [age(part), age(part + 1)]) {
                    self.view(mark.frame_at(from.midpoint(to))).follow(&object.flight, [from, to], &mut mark.in_view);
                }
                mark
            };
            self.births.sample(SAMPLED_MARKS, &self.scene, &self.curves).into_iter().map(follow).collect()
        })
    }

    /// Those of the marks that reach the view. Shares are of these.
    pub fn seen(&self) -> impl Iterator<Item = &Thrown> {
        self.marks().iter().filter(|mark| mark.in_view.span().is_some())
    }

    pub fn pops(&self) -> Pops {
        *self.pops.get_or_init(|| Pops::of(self))
    }

    /// `None` if no mark reaches the view.
    pub fn look(&self) -> Option<Look> {
        *self.look.get_or_init(|| Look::of(self))
    }

    /// With no limit on the pool.
    pub fn asked_counts(&self) -> &Counts {
        self.asked_counts.get_or_init(|| self.births.count(None, &self.scene, &self.curves))
    }

    /// Whether more marks than this are ever alive at once. Most presets are too far under it to need counting.
    pub fn ever_exceeds(&self, count: usize, from_frame: u32) -> bool {
        self.births.most_within(longest_life_frames(&self.curves)) as usize > count
            && self.asked_counts().peak_from(from_frame) as usize > count
    }

    /// What the pool really holds, if it ever drops a mark.
    pub fn overflow(&self) -> Option<&Counts> {
        let pool = self.scene.display.tier.pool();
        let count = || self.ever_exceeds(pool, 1).then(|| self.births.count(Some(pool), &self.scene, &self.curves));
        self.real_counts.get_or_init(count).as_ref()
    }

    pub fn throughput(&self) -> Throughput {
        *self.throughput.get_or_init(|| Throughput::of(&self.curves))
    }

    /// The start of the groove with a near-silent break in it, for what only a quiet moment brings out.
    pub fn curves_with_break(&self) -> Option<&ParamCurves> {
        let play =
            |drive| ParamEvaluator::new(self.scene.preset.clone(), drive, self.emitter()).finish(FRAMES_WITH_BREAK);
        self.with_break.get_or_init(|| self.scene.drive.with_break().map(play)).as_ref()
    }

    pub fn view_moves(&self) -> bool {
        View::PARAMS.into_iter().chain(Fold::PARAMS).any(|param| self.curves.varies(param))
    }

    pub fn view(&self, frame: u32) -> View {
        let aspect = self.scene.display.size.aspect();
        match *self.may_fold.get_or_init(|| self.stages_at_most().kaleidoscope) {
            true => View::new(&self.curves.used(frame), aspect),
            false => View::from_params(View::PARAMS.map(|param| self.curves.value(frame, param)), aspect),
        }
    }

    /// With every param at its highest.
    pub fn stages_at_most(&self) -> Stages {
        Stages::of(self.scene.preset.routing, |param| self.extent(param).max)
    }

    pub fn shading(&self, frame: u32) -> Shading<'_> {
        let palettes = self.palettes.get_or_init(|| Shading::palettes(ColorTable::both_of(&self.scene.preset)));
        let shading = Shading::new(self.curves.used(frame), palettes, frame, self.scene.display.size);
        if self.emitter() == Emitter::Main || !shading.values().stages().have_backdrop() {
            return shading;
        }
        let play = || {
            ParamEvaluator::new(self.scene.preset.clone(), self.scene.drive.clone(), Emitter::Main)
                .finish(self.frames())
        };
        shading.with_backdrop_of(&self.backdrop_curves.get_or_init(play).used(frame))
    }

    /// The median of `param` over the marks born, or its first value if there are none.
    pub fn typical(&self, param: Param) -> f32 {
        if !self.moves(param) || self.marks().is_empty() {
            return self.curves.value(1, param);
        }
        super::quantile(self.marks().iter().map(|mark| self.curves.value(mark.object.appears, param)).collect(), 0.5)
    }

    /// Every param at its median.
    pub fn typical_moment(&self) -> Moment<'_> {
        let mut values = self.curves.used(1);
        self.written_params().for_each(|param| values[param] = self.typical(param));
        Moment::new(&self.scene, values)
    }

    /// The range of `param` in use.
    pub fn extent(&self, param: Param) -> Extent {
        Extent::in_use(&self.curves, param)
    }
}

fn longest_life_frames(curves: &ParamCurves) -> u32 {
    curves.longest_life_frames(1..=curves.frames())
}
