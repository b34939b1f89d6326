//! The closed-form figures against the simulation.

use emitter_studio::analysis::{Birth, Moment, TimelineStats};
use emitter_studio::lint::{Checker, Code};
use emitter_studio::preset::{Emitter, Param, ParsedPreset, Values};
use emitter_studio::sim::Simulation;

use crate::support::*;

const SHAPES: [&str; 4] = [
    "",
    "[source]\ntype = 'circle'\nradius = 0.5\ndirection = 'outward'\nspeed_spread = 0.6",
    "[source]\ntype = 'cone'\nradius = 0.3\nangle = 50\naxis = [1, 2, 1]\ndirection = 'shape'",
    "[source]\ntype = 'box'\nsize = [3.5, 0.6, 1]",
];

#[test]
fn the_manuals_crest_is_1_48() {
    let crest = figures(&scene("launch_speed=2.6; gravity=1.3")).crest.unwrap();
    assert_eq!(crest.arithmetic(), "2.60 − 1.12 = 1.48, 0.48 above the frame");
    let leaning = figures(&scene("launch_speed=2.6; gravity=1.3; launch_angle=0.55")).crest.unwrap();
    assert_eq!(leaning.remarks(), ["straight up 1.48; at 32°, 0.77"]);
    assert_near(leaning.speed_for(leaning.y).unwrap(), 2.6, 1e-5, "solved speed");
    assert!(figures(&scene("gravity=0")).crest.is_none() && figures(&scene("launch_angle=3")).crest.is_none());
    assert!(!figures(&scene("lifetime=1")).crest.unwrap().is_reached);
    assert!(!figures(&scene("launch_angle=1.4; launch_speed=6; gravity=0.5")).crest.unwrap().is_reached);
    assert!(figures(&scene("zoom=0/0")).crest.unwrap().arithmetic().ends_with("not in view"));
}

#[test]
fn the_population_is_within_two_percent_of_the_simulated_mean() {
    let mut rng = fastrand::Rng::with_seed(2);
    for round in 0..40 {
        let ranges = [
            ("spawn_rate", 300.0, 600.0),
            ("gravity", -1.0, 4.0),
            ("launch_speed", 0.0, 4.0),
            ("launch_angle", -3.0, 3.0),
            ("spread", 0.0, 4.0),
            ("lifetime", 0.3, 5.0),
            ("lifetime_spread", 0.0, 1.0),
            ("source_y", -1.2, 1.2),
            ("source_width", 0.0, 1.5),
            ("zoom", 0.7, 1.3),
        ];
        let params = ranges.map(|(key, low, high)| format!("{key}={}", between(&mut rng, low, high))).join(";");
        let scene = scene(&format!("{params}\n{}", SHAPES[round % 4]));
        let predicted = figures(&scene).population;
        let counts: Vec<_> = TimelineStats::of(&scene, Emitter::Main, 4200, &Default::default())
            .unwrap()
            .counts
            .into_iter()
            .filter(|count| count.frame > 480)
            .collect();
        let mean = |count: fn(&_) -> usize| counts.iter().map(count).sum::<usize>() as f32 / counts.len() as f32;
        assert_near(predicted.mean / mean(|count| count.in_pool), 1.0, 0.02, &params);
        assert_near(predicted.in_view, mean(|count| count.in_view), 0.02 * predicted.mean, &params);
    }
}

#[test]
fn the_crest_is_the_highest_simulated_point() {
    let mut rng = fastrand::Rng::with_seed(3);
    let highest = |scene| {
        let mut simulation = Simulation::new(scene, Emitter::Main);
        (1..900)
            .flat_map(|frame| simulation.at(frame).marks(0.0).collect::<Vec<_>>())
            .map(|mark| mark.position.y)
            .fold(f32::MIN, f32::max)
    };
    for _ in 0..12 {
        let [speed, gravity, angle] =
            [(1.0, 3.0), (1.0, 4.0), (-0.6, 0.6)].map(|(low, high)| between(&mut rng, low, high));
        let scene =
            scene(&format!("spread=0; lifetime=6; launch_speed={speed}; gravity={gravity}; launch_angle={angle}"));
        assert_near(figures(&scene).crest.unwrap().y, highest(scene), 0.01, "crest");
    }
    for shape in SHAPES {
        let scene = scene(&format!("spawn_rate=900; source_y=0; launch_speed=1\n{shape}"));
        let gap = figures(&scene).crest.unwrap().band[1] - highest(scene);
        assert!((-1e-3..0.05).contains(&gap), "{gap} under the band's top with {shape}");
    }
}

#[test]
fn the_manuals_pop_is_paid_by_its_fade() {
    let birth = |params| figures(&scene(params)).pops.birth();
    assert_eq!(
        ["", "source_y=0", "source_y=0; spawn_fade=0.35"].map(birth),
        [Birth::NothingToPay, Birth::Unpaid, Birth::Paid]
    );
}

#[test]
fn the_manuals_slow_sky_is_full_on_frame_one_after_its_fix() {
    let sky = ParsedPreset::new(preset("source_y=-1.05; launch_speed=0.3; lifetime=8; gravity=0"));
    let finding = Checker::default().check(&sky).into_iter().find(|finding| finding.code == Code::SlowStart).unwrap();
    let scene = scene_of(&sky.edited(&finding.fixes[0].edits).unwrap().text);
    assert!(
        TimelineStats::of(&scene, Emitter::Main, 1, &Default::default()).unwrap().counts[0].in_view as f32
            > 0.9 * figures(&scene).population.in_view
    );
}

#[test]
fn moving_params_give_ranges() {
    let scene = scene("launch_speed=2 + bass; gravity=2");
    let stats = TimelineStats::of(&scene, Emitter::Main, 600, &Default::default()).unwrap();
    assert_near(stats.params[&Param::LaunchSpeed.of(Emitter::Main)].max, 3.0, 1e-6, "fastest");
    assert_near(stats.crest_y.max, 9.0 / 4.0 - 1.12, 1e-5, "highest crest");
    assert!(!stats.population.is_steady && stats.population.peak > stats.population.mean);
    assert_eq!(Moment::new(&scene, Values::defaults(Emitter::Main)).source_half_width(), 16.0 / 9.0);
}

#[test]
fn the_mean_of_a_rate_that_bursts_is_the_same_on_every_timeline() {
    // Seven hits in each bar of two seconds, each of 50 or 51 marks.
    let even = figures(&scene("spawn_rate=175")).population.mean;
    for last_frame in [600, 1200, 7200] {
        let mean = TimelineStats::of(&scene("spawn_rate=3000*beat"), Emitter::Main, last_frame, &Default::default())
            .unwrap()
            .population
            .mean;
        assert_near(mean / even, 1.01, 0.01, "mean population");
    }
}

#[test]
fn a_dismissed_finding_stays_dismissed() {
    let findings = Checker::default().check(&ParsedPreset::new(preset("\n[studio]\nallow = [\"crest-in-frame\"]")));
    assert_eq!(
        findings.iter().map(|finding| (finding.code, finding.allowed)).collect::<Vec<_>>(),
        [(Code::CrestInFrame, true)]
    );
}
