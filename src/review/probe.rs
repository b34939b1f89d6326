//! Measuring one preset, a stage at a time.

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use super::flashes::{self, CellLights, Scanner};
use super::{Gates, Light, Readings, Response, Reviewer, Scan};
use crate::jobs::Progress;
use crate::lint::Code;
use crate::preset::{Emitter, Param, Preset};
use crate::render::{BackgroundRenderer, Reel, Stopped, Take, Trails};
use crate::sim::{Drive, Emitters, Groove, Scene, clock};

/// The frame before a downbeat of the groove, late enough for most pictures to have filled.
pub(super) const LULL: u32 = 960;
/// Two bars.
pub(super) const WATCHED: RangeInclusive<u32> = LULL + 1..=LULL + 240;
const FRAMES_PER_LIGHT_SAMPLE: usize = 7;
/// Real bass is busier than its tempo, while the groove's rises only once a beat.
const FAST_GROOVE: Groove = Groove { bpm: 200.0, energy: 1.0 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Gates,
    /// Its light, and its flashes at both tempos.
    Groove,
    Response,
    /// The flashes of the reviewer's own drive.
    Drive,
    /// Those of its timeline, where the groove's two bars cannot speak for it.
    Timeline,
}

impl Stage {
    pub const SCORES: [Self; 3] = [Self::Gates, Self::Groove, Self::Response];
    pub const LONG_SCANS: [Self; 2] = [Self::Drive, Self::Timeline];
}

/// Those that have been measured so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scores {
    pub gates: Option<Gates>,
    pub light: Option<Light>,
    pub response: Option<Response>,
    /// Of the groove, the slower tempo first.
    pub groove_scans: Vec<Scan>,
    pub drive_scan: Option<Scan>,
    pub timeline_scan: Option<Scan>,
}

impl Scores {
    /// Those that the verdict on flashing rests on.
    pub fn scans(&self) -> impl Iterator<Item = &Scan> {
        self.drive_scan.as_ref().map_or(&*self.groove_scans, std::slice::from_ref).iter().chain(&self.timeline_scan)
    }

    pub fn failing_scan(&self) -> Option<&Scan> {
        self.scans().find(|scan| scan.fails())
    }

    pub(super) fn is_visible(&self) -> bool {
        self.light.is_none_or(|light| !light.is_blank() && !light.is_washed_out())
    }

    pub(super) fn raises(&self, code: Code) -> bool {
        let best = self.response.as_ref().filter(|_| self.is_visible()).map(Response::best);
        match code {
            Code::UnderGate => self.gates.as_ref().is_some_and(|gates| gates.failed().next().is_some()),
            Code::IgnoresMusic => best.is_some_and(|best| best.swell() < Readings::NOTICED),
            Code::LateResponse => best.is_some_and(|best| best.hit() < Readings::NOTICED && best.lag_secs().is_some()),
            Code::Blank => self.light.is_some_and(Light::is_blank),
            Code::WashedOut => self.light.is_some_and(Light::is_washed_out),
            Code::Flashing => self.failing_scan().is_some(),
            _ => false,
        }
    }
}

pub(super) struct Probe<'a> {
    /// Small, and under the groove.
    pub scene: Scene,
    reviewer: &'a Reviewer,
    pub renderer: &'a BackgroundRenderer,
    progress: &'a Progress,
    at_lull: OnceLock<Result<Trails, Stopped>>,
}

impl<'a> Probe<'a> {
    pub fn new(
        reviewer: &'a Reviewer,
        preset: Arc<Preset>,
        renderer: &'a BackgroundRenderer,
        progress: &'a Progress,
    ) -> Self {
        let display = flashes::small_display(reviewer.checker.display.size);
        Self {
            scene: Scene { preset, drive: Drive::default(), display },
            reviewer,
            renderer,
            progress,
            at_lull: OnceLock::new(),
        }
    }

    pub fn measure(&self, stage: Stage, scores: &mut Scores) -> Result<(), Stopped> {
        match stage {
            Stage::Gates => scores.gates = Some(Gates::of(&self.scene.preset, self.renderer, self.progress)?),
            Stage::Groove => {
                let fast = Drive::from(FAST_GROOVE);
                let (watched, scan) = self.renderer.side_by_side(
                    |renderer| self.watch_the_groove(renderer),
                    |renderer| {
                        (!self.plays_like_the_groove(&fast)).then(|| self.scan(&fast, WATCHED, renderer)).transpose()
                    },
                );
                let (light, slow) = watched?;
                let fast = scan?.unwrap_or_else(|| Scan { drive: fast, ..slow.clone() });
                (scores.light, scores.groove_scans) = (Some(light), vec![slow, fast]);
            }
            Stage::Response => scores.response = Some(Response::of(self)?),
            Stage::Drive => {
                let Some(drive) = &self.reviewer.drive else { return Ok(()) };
                scores.drive_scan = Some(match scores.groove_scans.first() {
                    Some(slow) if self.plays_like_the_groove(drive) => Scan { drive: drive.clone(), ..slow.clone() },
                    _ => self.scan(drive, frames_to_scan(drive), self.renderer)?,
                });
            }
            Stage::Timeline => {
                let scan = |drive| self.scan(drive, 1..=Drive::USUAL_FRAMES, self.renderer);
                scores.timeline_scan =
                    self.reviewer.timeline_to_scan(&self.scene.preset, scores).map(scan).transpose()?;
            }
        }
        Ok(())
    }

    /// For `emitters` that play the groove up to the lull, which is drawn only once.
    pub fn reel_from_lull<'r>(
        &'r self,
        emitters: Emitters,
        renderer: &'r BackgroundRenderer,
    ) -> Result<Reel<'r>, Stopped> {
        let reel = |emitters| Reel::new(renderer, emitters, self.progress);
        let trails = self.at_lull.get_or_init(|| reel(Emitters::new(self.scene.clone()))?.trails_at(LULL));
        Ok(reel(emitters)?.going_on_from(trails.as_ref().map_err(Clone::clone)?))
    }

    /// Whether its scan would be of the same pictures.
    fn plays_like_the_groove(&self, drive: &Drive) -> bool {
        let emitters = |drive: &Drive| Emitters::new(Scene { drive: drive.clone(), ..self.scene.clone() });
        drive.frames_left().is_none() && emitters(drive).plays_like(&mut emitters(&self.scene.drive), *WATCHED.end())
    }

    fn scan(&self, drive: &Drive, frames: RangeInclusive<u32>, renderer: &BackgroundRenderer) -> Result<Scan, Stopped> {
        super::scan(&Scene { drive: drive.clone(), ..self.scene.clone() }, frames, renderer, self.progress)
    }

    fn watch_the_groove(&self, renderer: &BackgroundRenderer) -> Result<(Light, Scan), Stopped> {
        let is_set = |param: Param| self.scene.preset.expr(param.of(Emitter::Main)).is_some();
        let has_paper = is_set(Param::InkAmount) || is_set(Param::BgPaper);
        let takes = |frame: u32| match WATCHED.step_by(FRAMES_PER_LIGHT_SAMPLE).any(|sampled| sampled == frame) {
            true => &[Take::Whole, Take::WithoutMarks, Take::WithoutPaper][..2 + usize::from(has_paper)],
            false => &[Take::Whole],
        };
        let mut reel = self.reel_from_lull(Emitters::new(self.scene.clone()), renderer)?;
        let mut pictures = reel.play(WATCHED.flat_map(|frame| takes(frame).iter().map(move |take| (frame, *take))));
        let (mut scanner, mut samples) = (Scanner::new(self.scene.drive.clone(), WATCHED), Vec::new());
        for frame in WATCHED {
            let shots = pictures.by_ref().take(takes(frame).len()).collect::<Result<Vec<_>, _>>()?;
            scanner.take(frame, &CellLights::of(&shots[0]));
            if let [whole, bare, light @ ..] = &shots[..] {
                samples.push([whole, bare, light.first().unwrap_or(whole)].map(Clone::clone));
            }
        }
        Ok((Light::of(&samples), scanner.scan))
    }
}

/// The whole of a recording, and the join where one repeats. A short one is played on, since the preset would be.
fn frames_to_scan(drive: &Drive) -> RangeInclusive<u32> {
    let last = drive.repeats_after().map(|pass| pass + clock::FRAMES_PER_SECOND).or(drive.frames_left());
    last.map_or(WATCHED, |last| 1..=last.clamp(*WATCHED.end(), clock::LAST_FRAME))
}
