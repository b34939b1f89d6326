//! Flashing, after WCAG 2.2 and ITU-R BT.1702. It is a guide: what passes here is not thereby safe.

use std::ops::RangeInclusive;

use glam::Vec3;

use super::pixels::pixels;
use crate::analysis::LUMINANCE;
use crate::preset::{LINEAR_LEVELS, Size};
use crate::render::Image;
use crate::sim::clock::FRAMES_PER_SECOND;
use crate::sim::{Display, Drive, Tier};

/// In pixels.
const CELL_SIDE: usize = 8;
const CELLS: f32 = 16.0 * 9.0;
/// In cells, along the display's longer side and its shorter. A quarter of it is WCAG's area.
const FIELD: [usize; 2] = [5, 3];
/// Two make a flash, and more than three flashes in a second are too many.
const BUSY_TRANSITIONS: usize = 7;
/// Transitions this many frames apart, or more, do not add up.
const TOGETHER_FRAMES: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flash {
    General,
    Red,
}

/// The worst of some frames of one drive.
#[derive(Clone, Debug, PartialEq)]
pub struct Scan {
    pub drive: Drive,
    pub frames: RangeInclusive<u32>,
    /// For each kind, the largest share of a field that flashes together.
    pub shares: [f32; 2],
    /// The largest share of the whole frame that does.
    pub frame_share: f32,
    /// In the preset's frames, each from the first flash of a run to the last.
    pub moments: Vec<RangeInclusive<u32>>,
}

impl Flash {
    pub const BOTH: [Self; 2] = [Self::General, Self::Red];

    fn step(self) -> f32 {
        [0.1, 0.0625][self as usize]
    }

    fn sample(self, light: Vec3) -> Sample {
        match self {
            Self::General => Sample { level: light.dot(LUMINANCE), qualifies: light.dot(LUMINANCE) < 0.8 },
            Self::Red => Sample {
                level: (light.x - light.y - light.z).max(0.0),
                qualifies: light.x > 0.0 && light.x >= 0.8 * light.element_sum(),
            },
        }
    }
}

impl Scan {
    pub const LIMIT: f32 = 0.25;

    pub fn share(&self) -> f32 {
        self.shares[0].max(self.shares[1])
    }

    pub fn fails(&self) -> bool {
        self.share() >= Self::LIMIT
    }

    /// As in "It flashes in red at …".
    pub fn kind(&self) -> Flash {
        if self.shares[Flash::Red as usize] > self.shares[Flash::General as usize] {
            Flash::Red
        } else {
            Flash::General
        }
    }
}

/// Whole cells, in about the shape of `display`. For 16:9 it is 128×72.
pub(super) fn small_display(display: Size) -> Display {
    let columns = (CELLS * display.aspect()).sqrt().round().clamp(3.0, CELLS / 3.0);
    let [width, height] = [columns, (CELLS / columns).round()].map(|cells| cells as u32 * CELL_SIDE as u32);
    Display { size: Size::new(width, height), tier: Tier::Rich }
}

#[derive(Clone, Copy)]
struct Sample {
    level: f32,
    qualifies: bool,
}

#[derive(Clone, Default)]
struct Cell {
    /// The lowest and the highest since the last transition.
    ends: Option<[Sample; 2]>,
    /// The frames of the latest fall and the latest rise.
    turned: [Option<u32>; 2],
    /// The frames of the latest transitions, the oldest first.
    transitions: [Option<u32>; BUSY_TRANSITIONS],
}

impl Cell {
    fn take(&mut self, frame: u32, now: Sample, step: f32) {
        let [low, high] = self.ends.get_or_insert([now; 2]);
        let is_a_step = |from: &Sample| (now.level - from.level).abs() >= step && (now.qualifies || from.qualifies);
        let [fell, rose] = self.turned;
        let rises = now.level > low.level && is_a_step(low) && rose <= fell;
        if rises || now.level < high.level && is_a_step(high) && fell <= rose {
            (*low, *high, self.turned[usize::from(rises)]) = (now, now, Some(frame));
            self.transitions.rotate_left(1);
            self.transitions[BUSY_TRANSITIONS - 1] = Some(frame);
        } else if now.level < low.level {
            *low = now;
        } else if now.level > high.level {
            *high = now;
        }
    }

    /// If it is busy and has just turned this way, the frame that it has been busy since.
    fn flashing_since(&self, frame: u32, way: usize) -> Option<u32> {
        self.turned[way].filter(|turned| frame - turned < TOGETHER_FRAMES)?;
        self.transitions[0].filter(|oldest| frame - oldest < FRAMES_PER_SECOND)
    }
}

/// Takes every frame in turn.
pub(super) struct Scanner {
    pub scan: Scan,
    cells: [Vec<Cell>; 2],
}

impl Scanner {
    pub fn new(drive: Drive, frames: RangeInclusive<u32>) -> Self {
        Self {
            scan: Scan { drive, frames, shares: [0.0; 2], frame_share: 0.0, moments: Vec::new() },
            cells: Default::default(),
        }
    }

    pub fn take(&mut self, frame: u32, CellLights { lights, columns }: &CellLights) {
        for (flash, cells) in Flash::BOTH.into_iter().zip(&mut self.cells) {
            cells.resize(lights.len(), Cell::default());
            cells.iter_mut().zip(lights).for_each(|(cell, light)| cell.take(frame, flash.sample(*light), flash.step()));
            for way in 0..2 {
                let marked = Vec::from_iter(cells.iter().map(|cell| cell.flashing_since(frame, way)));
                let Some(since) = marked.iter().flatten().min() else { continue };
                let (scan, share) = (&mut self.scan, largest_field_share(&marked, *columns));
                scan.shares[flash as usize] = scan.shares[flash as usize].max(share);
                if share >= Scan::LIMIT {
                    scan.frame_share = scan.frame_share.max(crate::analysis::share(marked.iter().map(Option::is_some)));
                    let earlier = scan.moments.pop_if(|last| last.end() >= since);
                    scan.moments.push(earlier.map_or(*since, |earlier| *earlier.start())..=frame);
                }
            }
        }
    }
}

/// The mean light in each cell of a picture, row by row.
pub(super) struct CellLights {
    lights: Vec<Vec3>,
    columns: usize,
}

impl CellLights {
    pub fn of(image: &Image) -> Self {
        let (linear, width) = (&*LINEAR_LEVELS, image.size.width as usize);
        let mut lights = vec![Vec3::ZERO; pixels(image).len() / CELL_SIDE.pow(2)];
        for (cells, rows) in lights.chunks_mut(width / CELL_SIDE).zip(pixels(image).chunks(width * CELL_SIDE)) {
            for row in rows.chunks(width) {
                for (cell, run) in cells.iter_mut().zip(row.as_chunks::<CELL_SIDE>().0) {
                    let sum: Vec3 =
                        run.iter().map(|pixel| Vec3::from(pixel.map(|level| linear[usize::from(level)]))).sum();
                    *cell += sum / CELL_SIDE.pow(2) as f32;
                }
            }
        }
        Self { lights, columns: width / CELL_SIDE }
    }
}

fn largest_field_share(marked: &[Option<u32>], columns: usize) -> f32 {
    let rows = marked.len() / columns;
    let [across, down] = if columns >= rows { FIELD } else { [FIELD[1], FIELD[0]] };
    let count = |left: usize, top: usize| {
        (top..top + down).flat_map(|row| marked[row * columns + left..][..across].iter().flatten()).count()
    };
    let counts = (0..=rows - down).flat_map(|top| (0..=columns - across).map(move |left| count(left, top)));
    counts.max().unwrap_or(0) as f32 / (across * down) as f32
}
