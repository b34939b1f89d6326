//! `levels`: a drive as CSV, which is itself a drive.

use std::io::{self, BufWriter, Write};

use super::args::LevelsArgs;
use super::{Outcome, input};
use crate::sim::{Signal, clock};

pub fn run(args: &LevelsArgs) -> Outcome {
    let drive = input::load_drive(&args.drive)?;
    let frames = args.duration.map_or(drive.frames(), |seconds| clock::frame_at(seconds.into()));
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{}", Signal::all().map(|signal| signal.to_string()).collect::<Vec<_>>().join(","))?;
    for frame in 1..=frames {
        for (column, level) in drive.levels(frame).enumerate() {
            let comma = if column == 0 { "" } else { "," };
            // Both forms read back exactly, and the second keeps a tiny or a huge number short.
            match level.abs() {
                0.0 | 1e-4..1e9 => write!(out, "{comma}{}", level + 0.0)?,
                _ => write!(out, "{comma}{level:e}")?,
            }
        }
        writeln!(out)?;
    }
    Ok(out.flush()?)
}
