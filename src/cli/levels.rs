//! `levels`: a drive as CSV, which is itself a drive.

use std::io::{self, Write};
use std::ops::Range;

use rayon::prelude::*;

use super::args::{Length, LevelsArgs};
use super::{Outcome, input};
use crate::sim::{Drive, Signal, clock};

/// Rows are worded this many at a time on each core, and this many such batches are held at once.
const BATCH: u32 = 256;
const BATCHES: usize = 32;

pub fn run(args: &LevelsArgs) -> Outcome {
    let (drive, signals) = (input::load_drive(&args.drive, &args.start, None)?, Vec::from_iter(Signal::all()));
    let frames = match args.duration {
        Some(Length::Seconds(seconds)) => clock::frame_at(seconds.into()),
        Some(Length::All) | None => drive.frames_left().unwrap_or(Drive::USUAL_FRAMES),
    };
    let mut out = io::stdout().lock();
    writeln!(out, "{}", signals.iter().map(Signal::to_string).collect::<Vec<_>>().join(","))?;
    let starts = Vec::from_iter((1..=frames).step_by(BATCH as usize));
    for starts in starts.chunks(BATCHES) {
        let batch = |start: &u32| rows(&drive, &signals, *start..(start + BATCH).min(frames + 1));
        starts.par_iter().map(batch).collect::<Vec<_>>().iter().try_for_each(|text| out.write_all(text.as_bytes()))?;
    }
    Ok(out.flush()?)
}

/// Each number has the fewest digits that read back exactly.
fn rows(drive: &Drive, signals: &[Signal], frames: Range<u32>) -> String {
    let (mut text, mut digits) = (String::new(), zmij::Buffer::new());
    for frame in frames {
        for level in drive.levels(frame, signals.iter().copied()) {
            let number = digits.format(level + 0.0);
            text.push_str(number.trim_suffix(".0"));
            text.push(',');
        }
        text.pop();
        text.push('\n');
    }
    text
}
