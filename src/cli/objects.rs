//! `objects`: one frame's pool as CSV.

use std::io::{self, BufWriter, Write};

use super::Outcome;
use super::args::EmitterArgs;
use crate::sim::Simulation;

pub fn run(args: &EmitterArgs) -> Outcome {
    let (scene, emitter) = args.scene()?;
    let mut simulation = Simulation::new(scene, emitter);
    let snapshot = simulation.at(args.frame.when.frame());
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "birth,death,x,y,size,angle,r,g,b")?;
    for (object, mark) in snapshot.objects().iter().zip(snapshot.marks(0.0)) {
        let ([x, y], [r, g, b]) = (mark.position.to_array(), mark.color.to_array());
        writeln!(out, "{},{},{x},{y},{},{},{r},{g},{b}", object.birth, object.death(), mark.half_size, mark.angle)?;
    }
    Ok(out.flush()?)
}
