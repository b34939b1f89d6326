//! Source shapes against Modoki's measured statistics, and in the simulation.

use emitter_studio::lint::{Checker, Code};
use emitter_studio::modoki::{self, Options};
use emitter_studio::preset::{Emitter, ParsedPreset};
use emitter_studio::shape::{Emission, Shape, SourceTable};
use emitter_studio::sim::Simulation;
use glam::{DVec3, Vec2};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::support::*;

fn emissions(shape: &Shape, count: usize) -> Vec<Emission> {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut emit = || {
        let draws: [f32; 5] = std::array::from_fn(|_| rng.f32());
        shape.sample(|index| draws[index as usize])
    };
    (0..count).map(|_| emit()).collect()
}

fn shape(table: &str) -> Shape {
    scene(&format!("\n[source]\n{table}")).preset.source.clone().unwrap().shape
}

fn mean(values: impl ExactSizeIterator<Item = DVec3>) -> DVec3 {
    let count = values.len() as f64;
    values.sum::<DVec3>() / count
}

fn deciles(points: impl Iterator<Item = Vec2>) -> Vec<f64> {
    let mut radii: Vec<f64> = points.map(|point| point.length().into()).collect();
    radii.sort_by(f64::total_cmp);
    (1..10).map(|tenth| radii[radii.len() * tenth / 10]).collect()
}

#[test]
fn statistics_match_modokis() {
    let file: Value = serde_json::from_str(&text_of(cases().join("shapes.json"))).unwrap();
    for case in file["cases"].as_array().unwrap() {
        let mut table = case["shape"].clone();
        if table["type"] == "circle" {
            table["axis"] = json!([0, 1, 0]);
        }
        let shape = if case["loaded_from_file"] == true {
            let imported = modoki::import(
                json!({ "shape": table }).to_string().as_bytes(),
                Options { scale: Some(1.0), space: None },
            )
            .unwrap();
            scene_of(&imported.text).preset.source.clone().unwrap().shape
        } else {
            SourceTable::deserialize(&table).unwrap().resolve().shape
        };
        let (all, scale) = (emissions(&shape, 200_000), case["scale"].as_f64().unwrap());
        let check = |found: &[f64], recorded: &Value, tolerance: f64| {
            let recorded: Vec<f64> = serde_json::from_value(recorded.clone()).unwrap();
            assert!(
                found.iter().zip(&recorded).all(|(a, b)| (a - b).abs() <= tolerance),
                "{}: {found:?} is not {recorded:?}",
                case["name"]
            );
        };
        let positions = || all.iter().map(|emission| emission.position.as_dvec3());
        let directions: Vec<DVec3> = all.iter().map(|emission| emission.direction.as_dvec3()).collect();
        for (values, recorded, tolerance) in
            [(positions().collect(), &case["position"], 0.01 * scale), (directions, &case["direction"], 0.01)]
        {
            let middle = mean(values.iter().copied());
            check(&middle.to_array(), &recorded["mean"], tolerance);
            check(
                &mean(values.iter().map(|value| (*value - middle).powf(2.0))).map(f64::sqrt).to_array(),
                &recorded["std"],
                tolerance,
            );
        }
        let middle = mean(positions());
        let covariance = mean(positions().map(|p| p - middle).map(|p| DVec3::new(p.x * p.y, p.x * p.z, p.y * p.z)));
        check(&covariance.to_array(), &case["position"]["cov_xy_xz_yz"], 0.01 * scale * scale);
        check(&positions().reduce(DVec3::min).unwrap().to_array(), &case["position"]["min"], 0.05 * scale);
        check(&positions().reduce(DVec3::max).unwrap().to_array(), &case["position"]["max"], 0.05 * scale);
        check(
            &deciles(all.iter().map(|emission| emission.position.truncate())),
            &case["radius_xy_deciles"],
            0.015 * scale,
        );
        let along = mean(all.iter().map(|emission| (emission.position * emission.direction).as_dvec3())).element_sum();
        check(&[along], &json!([case["direction"]["mean_dot_position"]]), 0.01 * scale);
    }
}

#[test]
fn equal_areas_of_a_disc_and_a_ring_fill_evenly() {
    for inner in [0.0_f32, 0.6] {
        let mut bins = [0_u32; 16];
        for emission in emissions(&shape(&format!("type = 'circle'\nradiusStart = {inner}")), 160_000) {
            let point = emission.position;
            let band =
                ((point.length_squared() - inner * inner) / (1.0 - inner * inner) * 4.0).clamp(0.0, 3.0) as usize;
            bins[band * 4 + usize::from(point.x > 0.0) * 2 + usize::from(point.y > 0.0)] += 1;
        }
        assert!(bins.iter().all(|count| count.abs_diff(10_000) < 400), "{bins:?}");
    }
}

#[test]
fn an_uneven_polyline_fills_by_length() {
    let all = emissions(&shape("type = 'polyline'\npoints = [[0, 0], [0.1, 0], 'junk', [0.1, 0.9]]"), 100_000);
    assert!(all.iter().filter(|emission| emission.position.y == 0.0).count().abs_diff(10_000) < 400);
}

#[test]
fn a_mark_keeps_the_size_life_and_colour_it_had_on_the_line() {
    let [mut line, mut ring] = ["", "[source]\ntype = 'circle'\nradius = 0.3\nspeed_spread = 1"].map(|table| {
        Simulation::new(scene(&format!("source_y=0; gravity=0; launch_speed=0.1\n{table}")), Emitter::Main)
    });
    let look = |simulation: &mut Simulation| {
        simulation.at(200).marks(0.0).map(|mark| (mark.half_size, mark.angle, mark.color)).collect::<Vec<_>>()
    };
    assert_eq!(look(&mut line), look(&mut ring));
}

#[test]
fn outward_marks_leave_the_centre_and_those_beyond_a_bound_die_at_birth() {
    let mut simulation = Simulation::new(
        scene("source_y=0; spread=0; spawn_rate=900\n[source]\ntype = 'circle'\nradius = 2\ndirection = 'outward'"),
        Emitter::Main,
    );
    let objects = simulation.at(3).objects();
    assert!(
        objects.iter().all(|object| object.flight.velocity.distance(object.flight.origin.normalize() * 1.75) < 1e-4)
    );
    assert!(
        simulation
            .at(200)
            .objects()
            .iter()
            .all(|object| (object.flight.origin.y < -1.6) == (object.flight.duration_secs == 0.0))
    );
}

#[test]
fn the_playable_disc_is_a_uniform_disc() {
    let disc = ParsedPreset::new(preset(
        "source_y=0; spawn_fade=0.35; gravity=0; launch_speed=0; lifetime=40\n[source]\ntype = 'circle'\nradius = 0.6",
    ));
    let finding =
        Checker::default().check(&disc).into_iter().find(|finding| finding.code == Code::ShapeNotInEngine).unwrap();
    let scene = scene_of(&disc.edited(&finding.fixes[0].edits).unwrap().text);
    assert!(scene.preset.source.is_none());
    for (tenth, radius) in
        (1_u8..).zip(deciles(Simulation::new(scene, Emitter::Main).at(3000).marks(0.0).map(|mark| mark.position)))
    {
        assert_near(radius as f32, 0.6 * (f32::from(tenth) / 10.0).sqrt(), 0.01, "radius");
    }
}
