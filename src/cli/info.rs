//! `info`: the crest at one frame, and the population and the verdicts over the whole drive.

use std::io::{self, Write};

use serde_json::json;

use super::Outcome;
use super::args::InfoArgs;
use crate::analysis::{Crest, Moment, Playthrough, Population};
use crate::expr::number::{self, show_fixed};
use crate::preset::Emitter;
use crate::sim::ParamEvaluator;

pub fn run(args: &InfoArgs) -> Outcome {
    let ((scene, emitter), frame) = (args.subject.scene()?, args.subject.frame.when.frame());
    let values = ParamEvaluator::new(scene.preset.clone(), scene.drive.clone(), emitter).used(frame);
    let (crest, playthrough) = (Crest::of(&Moment::new(&scene, values)), Playthrough::new(scene.clone(), emitter, 0));
    let (population, pops) = (Population::of(&playthrough), playthrough.pops());
    let (arrival, mut out) = (values.arrival_secs(), io::stdout().lock());
    if args.json {
        let figure = |value: f32| number::json(number::tidy(value));
        let report = json!({
            "name": scene.preset.title(),
            "frame": frame,
            "crest_y": crest.map(|crest| figure(crest.y)),
            "crest_y_vertical": crest.map(|crest| figure(crest.y_vertical)),
            "crest_band": crest.map(|crest| crest.band.map(figure)),
            "crest_reached": crest.map(|crest| crest.is_reached),
            "time_to_crest": crest.map(|crest| figure(crest.time_secs)),
            "flight_time": figure(population.flight_secs),
            "population": figure(population.mean),
            "population_peak": figure(population.peak),
            "population_in_view": figure(population.in_view),
            "arrival_time": figure(arrival),
            "birth": pops.birth().json_value(),
            "death": pops.death().json_value(),
        });
        return Ok(writeln!(out, "{report:#}")?);
    }
    let whose = if scene.preset.has(Emitter::Layer) { format!(", {}", emitter.name()) } else { String::new() };
    writeln!(out, "{}{whose}, at frame {frame}", scene.preset.title().escape_debug())?;
    match crest {
        Some(crest) => {
            writeln!(out, "Crest       {} (rise v²/2g − source depth)", crest.arithmetic())?;
            let band = format!(
                "from {} to {} over the whole throw, after {} s",
                show_fixed(crest.band[0], 2),
                show_fixed(crest.band[1], 2),
                show_fixed(crest.time_secs, 2)
            );
            crest.remarks().into_iter().chain([band]).try_for_each(|remark| writeln!(out, "            {remark}"))?;
        }
        None => writeln!(out, "Crest       none: the marks never turn over")?,
    }
    writeln!(out, "Population  {}, {:.0} of them in view", population.arithmetic(), population.in_view)?;
    if !population.is_steady {
        writeln!(out, "            the mean over the drive; it peaks at {:.0}", population.peak)?;
    }
    writeln!(out, "Birth       {} (arrival {} s)", pops.birth().label(), show_fixed(arrival, 2))?;
    Ok(writeln!(out, "Death       {}", pops.death().label())?)
}
