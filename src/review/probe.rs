//! Measuring one preset, a stage at a time.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::flashes::{self, Scanner};
use super::{Gates, Light, Readings, Response, Reviewer, Scan};
use crate::jobs::Progress;
use crate::lint::Code;
use crate::preset::Preset;
use crate::render::{BackgroundRenderer, Reel, Stopped, Take};
use crate::sim::{Drive, Emitters, Groove, Scene};

/// The frame before a downbeat of the groove, late enough for most pictures to have filled.
pub(super) const LULL: u32 = 960;
/// Two bars.
const WATCHED: RangeInclusive<u32> = LULL + 1..=LULL + 240;
const FRAMES_PER_LIGHT_SAMPLE: usize = 7;
/// Real bass is busier than its tempo, while the groove's rises only once a beat.
const FAST_GROOVE: Groove = Groove { bpm: 200.0, energy: 1.0 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Gates,
    /// Its light and its flashes.
    Groove,
    Response,
    FastGroove,
    /// The flashes of the reviewer's own drive.
    Drive,
}

impl Stage {
    pub const OF_THE_GROOVE: [Self; 4] = [Self::Gates, Self::Groove, Self::Response, Self::FastGroove];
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
}

impl Scores {
    /// Those that the verdict on flashing rests on.
    pub fn scans(&self) -> &[Scan] {
        self.drive_scan.as_ref().map_or(&self.groove_scans, std::slice::from_ref)
    }

    pub fn failing_scan(&self) -> Option<&Scan> {
        self.scans().iter().find(|scan| scan.fails())
    }

    pub(super) fn raises(&self, code: Code) -> bool {
        let is_visible = self.light.is_none_or(|light| !light.is_blank() && !light.is_washed_out());
        let best = self.response.as_ref().filter(|_| is_visible).map(Response::best);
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
    pub scores: Scores,
    /// Small, and under the groove.
    scene: Scene,
    drive: Option<&'a Drive>,
    /// Wound to the lull, which several stages start from.
    trunk: Option<Reel<'a>>,
    renderer: &'a BackgroundRenderer,
    progress: &'a Progress,
}

impl<'a> Probe<'a> {
    pub fn new(
        reviewer: &'a Reviewer,
        preset: Arc<Preset>,
        renderer: &'a BackgroundRenderer,
        progress: &'a Progress,
    ) -> Self {
        let display = flashes::small_display(reviewer.checker.display.size);
        let (scene, drive) = (Scene { preset, drive: Drive::default(), display }, reviewer.drive.as_ref());
        Self { scores: Scores::default(), scene, drive, trunk: None, renderer, progress }
    }

    pub fn measure(&mut self, stage: Stage) -> Result<(), Stopped> {
        let scene = self.scene.clone();
        match stage {
            Stage::Gates => self.scores.gates = Some(Gates::of(&scene.preset, self.renderer, self.progress)?),
            Stage::Groove => self.watch_the_groove()?,
            Stage::Response => self.scores.response = Some(Response::of(&scene, self.trunk()?)?),
            Stage::FastGroove => {
                let scan = self.scan(FAST_GROOVE.into())?;
                self.scores.groove_scans.push(scan);
            }
            Stage::Drive => self.scores.drive_scan = self.drive.map(|drive| self.scan(drive.clone())).transpose()?,
        }
        Ok(())
    }

    /// The whole of a recording.
    fn scan(&self, drive: Drive) -> Result<Scan, Stopped> {
        let frames = drive.frames_left().map_or(WATCHED, |last| 1..=last);
        let scene = Scene { drive, ..self.scene.clone() };
        let is_like_the_groove = || Emitters::new(scene.clone()).plays_like(&mut self.emitters(), *WATCHED.end());
        match self.scores.groove_scans.first().filter(|scan| scan.drive == self.scene.drive) {
            Some(known) if frames == WATCHED && is_like_the_groove() => {
                Ok(Scan { drive: scene.drive, ..known.clone() })
            }
            _ => flashes::scan(&scene, frames, self.renderer, self.progress),
        }
    }

    fn emitters(&self) -> Emitters {
        Emitters::new(self.scene.clone())
    }

    fn trunk(&mut self) -> Result<&mut Reel<'a>, Stopped> {
        let mut reel =
            self.trunk.take().map_or_else(|| Reel::new(self.renderer, self.emitters(), self.progress), Ok)?;
        reel.wind_to(LULL)?;
        Ok(self.trunk.insert(reel))
    }

    fn watch_the_groove(&mut self) -> Result<(), Stopped> {
        let (emitters, mut scanner) = (self.emitters(), Scanner::new(self.scene.drive.clone()));
        let has_ink = super::findings::has_ink(&self.scene.preset);
        let takes = |frame: u32| match WATCHED.step_by(FRAMES_PER_LIGHT_SAMPLE).any(|sampled| sampled == frame) {
            true => &[Take::Whole, Take::WithoutMarks, Take::WithoutInk][..2 + usize::from(has_ink)],
            false => &[Take::Whole],
        };
        let (mut reel, mut samples) = (self.trunk()?.branch(emitters), Vec::new());
        let mut pictures = reel.play(WATCHED.flat_map(|frame| takes(frame).iter().map(move |take| (frame, *take))));
        for frame in WATCHED {
            let shots = pictures.by_ref().take(takes(frame).len()).collect::<Result<Vec<_>, _>>()?;
            scanner.take(frame, &shots[0]);
            if let [whole, bare, inkless @ ..] = &shots[..] {
                samples.push([whole, bare, inkless.first().unwrap_or(whole)].map(Clone::clone));
            }
        }
        self.scores.light = Some(Light::of(&samples));
        self.scores.groove_scans.insert(0, scanner.scan);
        Ok(())
    }
}
