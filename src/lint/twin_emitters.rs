//! Both emitters draw the same random numbers, so two that are alike look like one.

use std::collections::HashMap;

use super::{Code, Finding, Fix, percent};
use crate::analysis::{Playthrough, View, share};
use crate::preset::Param::{LaunchSpeed, SpawnRate};
use crate::preset::{Edit, Emitter, EmitterEdit};
use crate::sim::{Drive, Simulation};

/// Frames that are looked at, spread over the first minute. An odd count keeps them off the beat.
const GLANCES: u32 = 7;

pub fn check(playthrough: &Playthrough) -> Vec<Finding> {
    if playthrough.emitter() != Emitter::Layer || !playthrough.scene.preset.has(Emitter::Main) {
        return Vec::new();
    }
    let coinciding = share(coincidences(playthrough));
    if coinciding <= 0.5 {
        return Vec::new();
    }
    let message = format!(
        "{} of its marks lie on one of the main emitter's, so the two look like one. Both draw the same random numbers, and only a different rate parts them.",
        percent(coinciding)
    );
    let rate = playthrough.address(SpawnRate);
    let slower = Edit::scale(&playthrough.scene.preset, rate, EmitterEdit::PARTING_RATE);
    vec![
        Finding::of(playthrough, Code::TwinEmitters, &[SpawnRate, LaunchSpeed], message)
            .with_fixes([Fix::setting(vec![slower])]),
    ]
}

/// For each of the layer's marks in view at each glance, whether it overlaps its twin.
fn coincidences(playthrough: &Playthrough) -> Vec<bool> {
    let (scene, last) = (&playthrough.scene, playthrough.frames().min(Drive::USUAL_FRAMES));
    let mut simulations = Emitter::BOTH.map(|emitter| Simulation::new(scene.clone(), emitter));
    let glance = |index: u32| {
        let [main, layer] = simulations.each_mut().map(|simulation| {
            let snapshot = simulation.at(index * last / GLANCES);
            let view = View::new(&snapshot.values, scene.display.size.aspect());
            let seen =
                snapshot.objects().iter().zip(snapshot.marks(0.0)).filter(|(_, mark)| view.contains(mark.position));
            let placed = seen
                .map(|(object, mark)| (object.draws(), (view.frame_from_world(mark.position), mark.half_size.abs())));
            placed.collect::<HashMap<_, _>>()
        });
        let overlaps = |(draws, (place, size))| {
            main.get(&draws).is_some_and(|(twin, twin_size)| twin.distance(place) <= twin_size.max(size))
        };
        layer.into_iter().map(overlaps).collect::<Vec<_>>()
    };
    (1..=GLANCES).flat_map(glance).collect()
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;

    fn with_layer(main: &str, layer: &str) -> String {
        format!("{main}\n[layer]\nsystem = 'emitter'\n[layer.params]\n{layer}\n")
    }

    #[test]
    fn emitters_that_differ_only_in_their_look_are_parted_by_the_rate() {
        check_fix(Code::TwinEmitters, &with_layer("", "size = '3'\nhue = '0.5'"), "spawn_rate = '96'");
        let rate = "40 + 200 * bass";
        check_fix(
            Code::TwinEmitters,
            &with_layer(&format!("spawn_rate={rate}"), &format!("spawn_rate = '{rate}'")),
            "32 + 160 * bass",
        );
    }

    #[test]
    fn twins_that_are_apart_do_not_count() {
        for layer in ["spawn_rate = '100'", "prewarm = '2'", "launch_speed = '2.4'", "pan_x = '0.3'"] {
            not_raised(Code::TwinEmitters, &with_layer("", layer));
        }
    }
}
