//! What the plots show: the verdicts over the whole drive, and the counts and ranges along the timeline.

use std::collections::BTreeMap;

use glam::Vec2;

use super::{Crest, Extent, Moment, Playthrough, Pops, Population};
use crate::jobs::{Cancelled, Progress};
use crate::preset::{Address, Emitter};
use crate::sim::{Drive, ParamCurves, Scene, Simulation, Snapshot, clock};

const COUNTS: u32 = 300;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Count {
    pub frame: u32,
    pub in_pool: usize,
    pub in_view: usize,
}

impl Count {
    fn of(frame: u32, snapshot: &Snapshot<'_>, moment: &Moment<'_>) -> Self {
        let (view, time) = (moment.view(), snapshot.time());
        let in_view =
            snapshot.objects().iter().filter(|object| view.contains(object.flight.position(time - object.birth)));
        Self { frame, in_pool: snapshot.objects().len(), in_view: in_view.count() }
    }
}

#[derive(Clone, Debug)]
pub struct TimelineStats {
    pub population: Population,
    pub pops: Pops,
    /// The mean ages, as fractions of life, at which marks are first and last in view.
    pub life_in_view: Option<[f32; 2]>,
    /// What the pool really holds.
    pub counts: Vec<Count>,
    pub crest_y: Extent,
    pub arrival_secs: Extent,
    /// Raw values of the params that move.
    pub params: BTreeMap<Address, Extent>,
    pub curves: ParamCurves,
    /// What all this is of.
    pub drive: Drive,
}

impl TimelineStats {
    pub fn of(scene: &Scene, emitter: Emitter, timeline_frames: u32, progress: &Progress) -> Result<Self, Cancelled> {
        let last_frame = timeline_frames.clamp(1, clock::LAST_FRAME);
        let (playthrough, mut simulation) =
            (Playthrough::new(scene.clone(), emitter, last_frame), Simulation::new(scene.clone(), emitter));
        let (mut counts, mut crest_y) = (Vec::new(), Extent::default());
        // An odd spacing drifts across the beat, so that its peaks are caught.
        for frame in (1..last_frame).step_by((last_frame / COUNTS) as usize | 1).chain([last_frame]) {
            progress.check()?;
            let moment = Moment::new(scene, playthrough.curves.used(frame));
            counts.push(Count::of(frame, &simulation.at(frame), &moment));
            crest_y.include(Crest::of(&moment).map_or(f32::NAN, |crest| crest.y));
        }
        let spans: Vec<Vec2> = playthrough
            .seen()
            .filter_map(|mark| Some(Vec2::from(mark.in_view.span()?) / mark.flight().life_secs))
            .collect();
        let moving = emitter.addresses().filter(|param| scene.preset.moves(*param));
        Ok(Self {
            population: Population::of(&playthrough),
            pops: playthrough.pops(),
            life_in_view: (!spans.is_empty()).then(|| (spans.iter().sum::<Vec2>() / spans.len() as f32).into()),
            counts,
            crest_y,
            arrival_secs: (1..=playthrough.frames())
                .map(|frame| playthrough.curves.used(frame).arrival_secs())
                .collect(),
            params: moving.map(|param| (param, playthrough.curves.raw_series(param.param()).collect())).collect(),
            curves: playthrough.curves,
            drive: scene.drive.clone(),
        })
    }
}
