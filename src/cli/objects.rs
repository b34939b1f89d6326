//! `objects`: one frame's pool as CSV.

use std::io::{self, BufWriter, Write};

use super::Outcome;
use super::args::FrameArgs;
use crate::preset::Emitter;
use crate::sim::Simulation;

pub fn run(args: &FrameArgs) -> Outcome {
    let mut simulation = Simulation::new(args.scene()?, Emitter::Main);
    let snapshot = simulation.at(args.when.frame());
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "birth,death,x,y,size,angle,r,g,b")?;
    for (object, mark) in snapshot.objects().iter().zip(snapshot.marks(0.0)) {
        let ([x, y], [r, g, b]) = (mark.position.to_array(), mark.color.to_array());
        writeln!(out, "{},{},{x},{y},{},{},{r},{g},{b}", object.birth, object.death(), mark.half_size, mark.angle)?;
    }
    Ok(out.flush()?)
}
