//! Drawing a run of frames, such as a whole song, for its flashes.

use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;
use std::sync::mpsc;

use super::Scan;
use super::flashes::{CellLights, Scanner, small_display};
use crate::expr::number;
use crate::jobs::{Cancelled, Progress};
use crate::render::{BackgroundRenderer, Reel, Stopped, Take};
use crate::sim::{Emitters, Scene, clock};

/// In frames. Each must first draw its trails, and the cells of one are held in memory.
const STRETCHES: RangeInclusive<usize> = 300..=3600;

/// When an animation first flashes, in frames from its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FirstFlash(u32);

impl Display for FirstFlash {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let at = number::show_time(clock::seconds(self.0), 0);
        write!(out, "{at} into this animation it flashes more than three times a second, which can cause seizures.")
    }
}

/// Of the first of `scenes` that flashes at all. `progress` counts the frames of each in turn.
pub fn first_flash(
    scenes: &[Scene],
    frames: RangeInclusive<u32>,
    renderer: &BackgroundRenderer,
    progress: &Progress,
) -> Result<Option<FirstFlash>, Stopped> {
    // An export that runs past the clock's end is refused.
    for scene in scenes.iter().filter(|_| *frames.end() <= clock::LAST_FRAME) {
        if let Some(moment) = scan(scene, frames.clone(), renderer, progress)?.moments.first() {
            return Ok(Some(FirstFlash(moment.start() - frames.start())));
        }
    }
    Ok(None)
}

/// `progress` counts the frames.
pub fn scan(
    scene: &Scene,
    frames: RangeInclusive<u32>,
    renderer: &BackgroundRenderer,
    progress: &Progress,
) -> Result<Scan, Stopped> {
    let scene = Scene { display: small_display(scene.display.size), ..scene.clone() };
    let (first, count) = (*frames.start(), frames.clone().count());
    let stretch = stretch_for(count);
    let is_own = |frame: &u32| ((frame - first) as usize / stretch).is_multiple_of(2);
    let emitters = || Emitters::new(scene.clone());
    let (sender, drawn_ahead) = mpsc::sync_channel(stretch);
    let draw_ahead = |renderer: &BackgroundRenderer| {
        let (sender, shots) = (sender, frames.clone().filter(|frame| !is_own(frame)).map(|it| (it, Take::Whole)));
        if count > stretch {
            for image in Reel::new(renderer, emitters(), progress)?.play(shots) {
                sender.send(CellLights::of(&image?)).map_err(|_| Cancelled)?;
            }
        }
        Ok::<_, Stopped>(())
    };
    let draw_and_scan = |renderer: &BackgroundRenderer| {
        let (mut reel, mut scanner) =
            (Reel::new(renderer, emitters(), progress)?, Scanner::new(scene.drive.clone(), frames.clone()));
        let mut own = reel.play(frames.clone().filter(is_own).map(|frame| (frame, Take::Whole)));
        let mut drawn_ahead = drawn_ahead.into_iter();
        for (index, frame) in frames.clone().enumerate() {
            let lights = match is_own(&frame) {
                true => own.next().transpose()?.as_ref().map(CellLights::of),
                false => drawn_ahead.next(),
            };
            // They end early only if the other device has failed, which it says itself.
            let Some(lights) = lights else { break };
            scanner.take(frame, &lights);
            progress.report(index, count);
        }
        Ok::<_, Stopped>(scanner.scan)
    };
    let (scan, other) = renderer.side_by_side(draw_and_scan, draw_ahead);
    progress.report(0, 0);
    scan.and_then(|scan| other.map(|()| scan))
}

/// Two devices draw stretches of this many frames by turns, and get an equal share of `count`.
fn stretch_for(count: usize) -> usize {
    count.div_ceil(2 * count.div_ceil(2 * STRETCHES.end()).max(1)).max(*STRETCHES.start())
}
