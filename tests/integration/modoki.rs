//! Conversions to and from Modoki's effects.

use emitter_studio::modoki::{Conversion, Options, Space, export, import};
use emitter_studio::preset::{Emitter, Param};
use emitter_studio::sim::Simulation;
use glam::Vec2;
use serde_json::{Value, json};

use crate::support::*;

const THROW: &str = "spawn_rate=217; gravity=-0.7; launch_speed=1.3; lifetime=2.5; lifetime_spread=0.3; size=1.7; size_spread=0.4; spin=1.2; spawn_fade=0.3; prewarm=0.8; source_y=0.2";

fn exported(params: &str, space: Space) -> Conversion {
    export(&scene(params), Emitter::Main, 240, Options { space: Some(space), scale: None }, None)
}

fn lists(conversion: &Conversion, word: &str) -> bool {
    conversion.losses.iter().any(|loss| loss.to_string().contains(word))
}

#[test]
fn export_then_import_gives_back_what_is_exact() {
    let own = |table: &str| format!("\n[source]\ndirection = 'shape'\nspeed_spread = 0.5\n{table}");
    for source in [
        own("type = 'point'"),
        own("type = 'sphere'\nradius_start = 0.1\nradius = 0.3"),
        own("type = 'cone'\nradius = 0.2\nangle = 33\naxis = [1, 2, 0]"),
        own("type = 'cylinder'\nradius = 0.2\nlength = 0.7\naxis = [1, -1, 1]"),
        own("type = 'circle'\nradius = 0.4"),
        own("type = 'circle'\nradius = 0.4\naxis = [0, 1, 0]"),
        own("type = 'box'\nsize = [0.5, 0.3, 0.1]\nsize_start = [0.4, 0.2, 0]"),
        own("type = 'polyline'\npoints = [[0, 0.5], [0.5, 0], [1, 0.1]]\naxis = [1, 1, 0]"),
        "; spread=0; launch_angle=0.4; source_width=0.5".to_owned(),
        "; spread=0; launch_angle=pi\n[source]\ntype = 'box'\nsize = [0.5, 0.3, 0.1]".to_owned(),
    ] {
        for space in [Space::TwoD, Space::ThreeD] {
            let params = format!("{THROW}{source}");
            let back = import(exported(&params, space).text.as_bytes(), Options::default()).unwrap();
            assert_eq!(back.losses, []);
            let (before, after) = (scene(&params), scene_of(&back.text));
            for param in before
                .preset
                .bindings
                .keys()
                .filter(|param| ![Param::LaunchAngle, Param::Spread].contains(&param.param()))
            {
                assert_near(
                    after.preset.base(*param),
                    before.preset.base(*param),
                    1e-4,
                    &format!("{param:?} of {source}"),
                );
            }
            // Turned about its axis or mirrored, a shape throws other marks but the same crowd.
            let [before, after] = [before, after].map(|scene| {
                let (mut simulation, mut sums) = (Simulation::new(scene, Emitter::Main), Vec::new());
                for frame in (200..3000).step_by(150) {
                    sums.extend(
                        simulation
                            .at(frame)
                            .objects()
                            .iter()
                            .map(|object| [object.flight.origin, object.flight.velocity]),
                    );
                }
                let mean =
                    |measure: &dyn Fn(&[Vec2; 2]) -> Vec2| sums.iter().map(measure).sum::<Vec2>() / sums.len() as f32;
                [
                    mean(&|[at, _]| *at),
                    mean(&|[at, _]| at.abs()),
                    mean(&|[_, velocity]| *velocity),
                    mean(&|[_, velocity]| velocity.abs()),
                ]
            });
            assert!(
                before.iter().zip(after).all(|(a, b)| a.distance(b) < 0.03),
                "{source} in {space:?}: {before:?} became {after:?}"
            );
        }
    }
}

#[test]
fn a_spread_becomes_a_cone_for_a_small_source_and_is_dropped_for_a_wide_one() {
    let shape = |conversion: &Conversion| serde_json::from_str::<Value>(&conversion.text).unwrap()["shape"].clone();
    let (jet, shower) = (exported("source_width=0; spread=1", Space::TwoD), exported("twinkle=bass", Space::TwoD));
    assert_eq!((&shape(&jet)["type"], &shape(&jet)["axis"]), (&json!("cone"), &json!([0, -1, 0])));
    assert_eq!(shape(&shower)["points"], json!([[-960, 0], [960, 0]]));
    assert!(
        ["angle spread", "twinkle, frozen", "y = 604.8"].iter().all(|word| lists(&shower, word)),
        "{:?}",
        shower.losses
    );
    assert!(!lists(&jet, "angle spread") && !lists(&jet, "twinkle"));
}

#[test]
fn an_import_names_what_it_drops_and_keeps_the_id() {
    let effect = json!({ "id": "abc", "drag": 1, "gravity": [1, -4, 0], "emission": { "bursts": [{ "time": 0, "count": 50 }] }, "trail": { "enabled": false } });
    let imported = import(effect.to_string().as_bytes(), Options::default()).unwrap();
    assert!(["drag", "sideways", "bursts"].iter().all(|word| lists(&imported, word)) && !lists(&imported, "trails"));
    let scene = scene_of(&imported.text);
    assert_eq!(
        (scene.preset.base(Param::SpawnRate.of(Emitter::Main)), scene.preset.base(Param::Gravity.of(Emitter::Main))),
        (60.0, 1.0)
    );
    assert!(export(&scene, Emitter::Main, 1, Options::default(), None).text.contains("\"id\": \"abc\""));
}

#[test]
fn effects_are_read_as_editors_save_them_and_faults_are_placed() {
    let text = "{\r\n\t\"name\": \"流星\"\r\n}";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(import(&utf16, Options::default()).unwrap(), import(text.as_bytes(), Options::default()).unwrap());
    for (text, cause) in [
        ("{\n\"drag\": 1,\n}", "line 3"),
        ("[]", "object"),
        ("{\"shape\": {\"type\": \"box\", \"size\": [1, 2]}}", "shape.size"),
    ] {
        assert!(import(text.as_bytes(), Options::default()).unwrap_err().to_string().contains(cause), "{text}");
    }
}
