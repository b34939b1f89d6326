//! The engine's recorded objects, params and verdicts, and seeking.

use emitter_studio::preset::{Emitter, Param, ParsedPreset};
use emitter_studio::sim::{Simulation, clock};
use serde_json::Value;

use crate::support::*;

fn assert_matches(recording: &str, rows: &[Vec<f32>], name: &str) {
    assert_eq!(rows.len(), recording.lines().count() - 1, "{name}: rows");
    for (line, (recorded, row)) in (2..).zip(recording.lines().skip(1).zip(rows)) {
        let recorded: Vec<f32> = recorded.split(',').map(|cell| cell.parse().unwrap()).collect();
        let agrees = |(recorded, ours): (&f32, &f32)| {
            recorded == ours
                || recorded.is_nan() && ours.is_nan()
                || recorded.is_finite() && (recorded - ours).abs() <= 1e-4 * recorded.abs().max(1.0)
        };
        assert!(
            recorded.len() == row.len() && recorded.iter().zip(row).all(agrees),
            "{name}:{line}: {row:?} is not {recorded:?}"
        );
    }
}

/// The cases whose params were recorded too.
const WITH_PARAMS: [&str; 9] = [
    "motion_attack_release",
    "motion_expr_edges",
    "motion_expr_functions",
    "motion_expr_variables",
    "motion_hold",
    "motion_latch",
    "motion_smoothing",
    "motion_smoothing_lands",
    "motion_spin",
];

#[test]
fn objects_and_params_match_the_recordings() {
    let mut with_params = 0;
    for case in Case::all(&cases().join("motion.json")) {
        let mut simulation = Simulation::new(case.scene(), Emitter::Main);
        let snapshot = simulation.at(case.frames);
        let rows = snapshot.objects().iter().zip(snapshot.marks(0.0)).map(|(object, mark)| {
            [
                &[object.birth, object.death()][..],
                &mark.position.to_array(),
                &[mark.half_size, mark.angle],
                &mark.color.to_array(),
            ]
            .concat()
        });
        assert_matches(&text_of(case.recording("objects.csv")), &rows.collect::<Vec<_>>(), &case.name);

        if WITH_PARAMS.contains(&case.name.as_str()) {
            let recording = text_of(case.recording("params.csv"));
            with_params += 1;
            let params: Vec<Param> =
                recording.lines().next().unwrap().split(',').skip(1).map(|key| Param::from_key(key).unwrap()).collect();
            let row = |frame| {
                [clock::time(frame)]
                    .into_iter()
                    .chain(params.iter().map(|param| simulation.evaluator().raw(frame, *param)))
                    .collect()
            };
            assert_matches(&recording, &(1..=case.frames).map(row).collect::<Vec<_>>(), &case.name);
        }
    }
    assert_eq!(with_params, WITH_PARAMS.len());
}

#[test]
fn verdicts_match_the_engines() {
    let verdicts: Vec<Value> = serde_json::from_str(&text_of(cases().join("verdicts.json"))).unwrap();
    for case in verdicts {
        let parsed = ParsedPreset::new(case["toml"].as_str().unwrap());
        assert_eq!(
            serde_json::to_value(parsed.verdict).unwrap(),
            case["engine"],
            "{}: {:?}",
            case["name"],
            parsed.problems
        );
    }
}

#[test]
fn seeking_to_a_frame_equals_playing_to_it() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..6 {
        let scene = scene(&format!(
            "spawn_rate={} * bass * (1 - drop); lifetime={}; spin=4 * mid; prewarm={}; gravity=noise(time) * 3 - 1\n\
             [smoothing]\nspin = 0.3\n[hold]\ngravity = \"bar\"\n[latch]\ndrop = {{ arm = \"bar_phase > 0.5\", fire = \"beat\", hold = 0.2 }}",
            rng.u32(10..6000),
            rng.u32(1..9),
            rng.u32(0..3),
        ));
        let targets: Vec<u32> = (0..12).map(|_| rng.u32(1..1300)).collect();
        let (mut played, mut sought) =
            (Simulation::new(scene.clone(), Emitter::Main), Simulation::new(scene, Emitter::Main));
        let seen: Vec<(u32, Vec<_>)> = (1..1300)
            .filter_map(|frame| {
                let snapshot = played.at(frame);
                targets.contains(&frame).then(|| (frame, snapshot.marks(0.0).collect()))
            })
            .collect();
        for target in &targets {
            let expected = &seen.iter().find(|(frame, _)| frame == target).unwrap().1;
            assert!(sought.at(*target).marks(0.0).eq(expected.iter().copied()), "frame {target}");
        }
    }
}

#[test]
fn a_fade_changes_only_the_light_of_young_marks() {
    let [mut a, mut b] =
        ["0", "0.35"].map(|fade| Simulation::new(scene(&format!("source_y=0; spawn_fade={fade}")), Emitter::Main));
    for frame in (10..600).step_by(37) {
        let (a, b) = (a.at(frame), b.at(frame));
        assert_eq!(a.objects(), b.objects());
        for (object, (plain, faded)) in a.objects().iter().zip(a.marks(0.0).zip(b.marks(0.0))) {
            let life = (a.time() - object.birth) / object.flight.life_secs;
            assert_eq!(plain.position, faded.position);
            assert_eq!(plain.color != faded.color, life > 0.0 && life < 0.35, "at {life} of life");
        }
    }
}

#[test]
fn in_between_ages_lead_to_the_next_frame() {
    let mut simulation = Simulation::new(scene("lifetime=20; gravity=0.1; spin=2"), Emitter::Main);
    let almost: Vec<_> = simulation.at(30).marks(0.999).collect();
    for (almost, next) in almost.iter().zip(simulation.at(31).marks(0.0)) {
        assert!(almost.position.distance(next.position) < 1e-4 && (almost.angle - next.angle).abs() < 1e-4);
    }
}
