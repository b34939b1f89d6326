//! Figures, findings and fixes on random presets, against the marks really thrown and the pixels really drawn.

use emitter_studio::analysis::{Birth, Death, View, edit_for_rate};
use emitter_studio::lint::{Checker, Code, Finding, Severity};
use emitter_studio::preset::{Emitter, Param, ParsedPreset, Size};
use emitter_studio::render::{ExactRenderer, Image};
use emitter_studio::sim::{Display, Object, ParamEvaluator, Scene, Simulation, Tier, clock};
use fastrand::Rng;
use glam::Vec2;

use crate::support::*;

const MINUTE: u32 = 3600;

/// A gated, bursting or smoothed rate that averages very roughly `mean`, and the tables that it needs.
fn random_rate(rng: &mut Rng, mean: f32) -> (String, String) {
    let (base, period) = (rng.choice([0.0, 0.0, 2.0, 5.0, 40.0, 0.3 * mean]).unwrap().round(), between(rng, 0.7, 6.0));
    let (term, latch) = match rng.u32(0..6) {
        0 => (format!("{:.0} * beat", 17.0 * mean), ""),
        1 => (format!("{:.0} * (mod(time, {period:.1}) < {:.2})", 6.0 * mean, period / 6.0), ""),
        2 => (format!("{:.0} * pow(bass, 8)", 5.0 * mean), ""),
        3 => (format!("{:.0} * (onset > 0.5)", 4.0 * mean), ""),
        4 => (format!("{mean:.0} * (time > {:.0})", 5.0 * period), ""),
        _ => (
            format!("{:.0} * go", 15.0 * mean),
            "[latch]\ngo = { arm = 'bar_phase < 0.5', fire = 'beat', hold = 0.125 }\n",
        ),
    };
    let smoothing =
        format!("[smoothing]\nspawn_rate = {{ attack = 0.01, release = {:.2} }}\n", between(rng, 0.02, 0.4));
    (format!("{base} + {term}"), format!("{latch}{}", if rng.u32(0..3) == 0 { &smoothing } else { "" }))
}

fn random_preset(rng: &mut Rng, mean_rate: f32) -> String {
    let (rate, tables) = random_rate(rng, mean_rate);
    let ranges = [
        ("gravity", -0.5, 3.0),
        ("launch_speed", 0.2, 3.0),
        ("launch_angle", -1.2, 1.2),
        ("spread", 0.0, 2.0),
        ("lifetime", 0.3, 5.0),
        ("lifetime_spread", 0.0, 1.0),
        ("source_y", -1.3, 0.5),
        ("source_width", 0.0, 1.5),
        ("zoom", 0.5, 1.3),
    ];
    let mut params = ranges.map(|(key, low, high)| format!("{key}={:.2}", between(rng, low, high))).to_vec();
    if rng.u32(0..3) == 0 {
        *rng.choice(&mut params[..5]).unwrap() += " + 0.5 * bass";
    }
    params.push(format!("prewarm={}", rng.choice([0, 0, 1]).unwrap()));
    preset(&format!("spawn_rate={rate}; {}\n{tables}", params.join(";")))
}

/// What playing a minute in the real pool shows.
#[derive(Debug, Default)]
struct Played {
    /// On each frame.
    counts: Vec<usize>,
    born: usize,
    asked: f32,
    /// Summed over some frames, once the start has been forgotten.
    in_view: f32,
    /// Of the marks in view.
    centre: Vec2,
    births: Vec<u32>,
    longest_flight_secs: f32,
}

fn play(scene: &Scene) -> Played {
    let (mut simulation, mut played) = (Simulation::new(scene.clone(), Emitter::Main), Played::default());
    for frame in 1..=MINUTE {
        let snapshot = simulation.at(frame);
        let fresh = snapshot.objects().iter().rev().take_while(|object| object.appears == frame);
        played.longest_flight_secs =
            fresh.clone().map(|object| object.flight.duration_secs).fold(played.longest_flight_secs, f32::max);
        let fresh = fresh.count();
        played.counts.push(snapshot.objects().len());
        played.births.push(fresh as u32);
        if frame > 1 {
            (played.born, played.asked) =
                (played.born + fresh, played.asked + snapshot.values[Param::SpawnRate] * clock::DT);
        }
        if frame % 17 == 0 && frame > 500 {
            let view = View::new(&snapshot.values, scene.display.size.aspect());
            let places = snapshot.objects().iter().map(|object| object.flight.position(snapshot.time() - object.birth));
            for place in places.filter(|place| view.contains(*place)) {
                (played.in_view, played.centre) = (played.in_view + 1.0, played.centre + view.frame_from_world(place));
            }
        }
    }
    Played { centre: played.centre / played.in_view, ..played }
}

/// Whether the pool gave birth to fewer marks than the schedule, worked out afresh from the engine's rules, attempted.
fn drops_marks(scene: &Scene, played: &Played) -> bool {
    let (mut evaluator, pool) =
        (ParamEvaluator::new(scene.preset.clone(), scene.drive.clone(), Emitter::Main), scene.display.tier.pool());
    let mut next = clock::time(1);
    (1..=MINUTE).zip(&played.births).any(|(frame, born)| {
        let (rate, now, mut attempts) = (evaluator.used(frame)[Param::SpawnRate], clock::time(frame), 0);
        while rate > 0.0 && next <= now && attempts < pool as u32 {
            (next, attempts) = (next + 1.0 / rate, attempts + 1);
        }
        next = if rate == 0.0 { now } else { next.max(now) };
        *born < attempts
    })
}

fn without_prewarm(text: &str) -> String {
    text.replace("prewarm = \"1\"", "prewarm = \"0\"")
}

#[test]
fn the_population_is_the_simulated_mean_and_peak() {
    let mut rng = Rng::with_seed(11);
    for _ in 0..40 {
        let mean_rate = between(&mut rng, 30.0, 220.0);
        let text = without_prewarm(&random_preset(&mut rng, mean_rate));
        let scene = scene_of(&text);
        let (population, played) = (figures(&scene).population, play(&scene));
        let peak = *played.counts.iter().max().unwrap();
        assert!(peak < Tier::Rich.pool(), "the pool must not cap the count");
        let settled = &played.counts[clock::frame_at(played.longest_flight_secs.into()) as usize..];
        let mean = settled.iter().sum::<usize>() as f32 / settled.len() as f32;
        assert_near(population.mean, mean, 0.05 * mean, &text);
        assert_eq!(population.peak, peak as f32, "{text}");
    }
}

#[test]
fn a_wanted_population_is_reached_and_a_burst_stays_a_burst() {
    let mut rng = Rng::with_seed(12);
    for _ in 0..25 {
        let parsed = ParsedPreset::new(random_preset(&mut rng, 200.0));
        let before = scene_of(&parsed.text);
        if Checker::default().check_unproven(&parsed).iter().any(|finding| finding.code == Code::StalledSource) {
            continue;
        }
        let population = figures(&before).population;
        let wanted = population.mean * between(&mut rng, 0.4, 2.5);
        let edit = edit_for_rate(
            &before.preset,
            Emitter::Main,
            &before.drive,
            population.frames,
            population.rate_for(wanted).unwrap(),
        );
        let after = figures(&scene_of(&parsed.edited(&[edit]).unwrap().text)).population;
        assert_near(after.mean / wanted, 1.0, 0.03, &parsed.text);
        if !parsed.text.contains("prewarm = \"1\"") {
            assert_near(after.peak / after.mean / (population.peak / population.mean), 1.0, 0.15, &parsed.text);
        }
    }
}

#[test]
fn the_pool_overflows_exactly_when_it_drops_marks() {
    let (mut rng, mut overflows) = (Rng::with_seed(13), 0);
    for _ in 0..40 {
        let mean_rate = between(&mut rng, 300.0, 1400.0);
        let text = without_prewarm(&random_preset(&mut rng, mean_rate));
        let display =
            Display { size: rng.choice([Size::default(), Size::new(1080, 1920)]).unwrap(), tier: Tier::Floor };
        let scene = Scene { display, ..scene_of(&text) };
        let findings = Checker { display, ..Checker::default() }.check_unproven(&ParsedPreset::new(text.as_str()));
        let warns =
            findings.iter().any(|finding| finding.code == Code::PoolOverflow && finding.severity == Severity::Warning);
        assert_eq!(warns, drops_marks(&scene, &play(&scene)), "{text}");
        overflows += usize::from(warns);
    }
    assert!((10..30).contains(&overflows), "{overflows} of 40 is no fair test");
}

#[test]
fn every_offered_fix_is_borne_out_by_the_marks() {
    let (mut rng, mut proved) = (Rng::with_seed(14), Vec::new());
    let checker = Checker { display: Display { tier: Tier::Floor, ..Display::default() }, ..Checker::default() };
    let staged = |text: &str| Scene { display: checker.display, ..scene_of(text) };
    for _ in 0..45 {
        let mean_rate = rng.choice([60.0, 200.0, 900.0]).unwrap();
        let parsed = ParsedPreset::new(random_preset(&mut rng, mean_rate));
        let (findings, before) = (checker.check(&parsed), play(&staged(&parsed.text)));
        for (Finding { code, .. }, fix) in findings.iter().filter_map(|finding| Some((finding, finding.fixes.first()?)))
        {
            let fixed = parsed.edited(&fix.edits).unwrap();
            let (after, what) = (play(&staged(&fixed.text)), format!("{code:?}: {}\n{}", fix.label, parsed.text));
            // A source that stalls for good shows nothing either way.
            let keeps_look = after.in_view + before.in_view == 0.0
                || (0.5..2.0).contains(&(after.in_view / before.in_view)) && after.centre.distance(before.centre) < 0.9;
            let is_borne_out = match code {
                Code::StalledSource => {
                    // In a pool that holds them all: that this one does not is a finding of its own.
                    let [before, after] = [&parsed, &fixed].map(|parsed| play(&scene_of(&parsed.text)));
                    after.born as f32 >= 0.97 * before.born as f32 && after.born as f32 > 0.7 * before.asked
                }
                Code::NeverVisible => after.in_view > before.in_view,
                Code::PoolOverflow => {
                    let has_room = after.counts[1..].iter().all(|count| *count < Tier::Floor.pool());
                    (has_room || after.born.abs_diff(play(&scene_of(&fixed.text)).born) <= 1) && keeps_look
                }
                Code::PrewarmFlood => after.counts[0] <= 2 * after.counts[500..].iter().max().unwrap() && keeps_look,
                _ => keeps_look,
            };
            assert!(
                is_borne_out,
                "{what}\n{} of {} in view, {} of {} born",
                after.in_view, before.in_view, after.born, before.born
            );
            let count = |findings: &[Finding]| findings.iter().filter(|finding| finding.code == *code).count();
            assert!(count(&checker.check_unproven(&fixed)) < count(&findings), "{what}");
            proved.push(*code);
        }
    }
    use Code::*;
    for code in [StalledSource, PoolOverflow, PrewarmFlood, SpawnPop, UnpayablePop, CrestInFrame] {
        assert!(proved.contains(&code), "{code:?} was never tried");
    }
}

/// The largest fall and the largest rise, in levels, between two frames, near where `object` is on the frame `at`.
pub fn jump(scene: &Scene, object: &Object, at: u32, [from, to]: [&Image; 2]) -> [i16; 2] {
    let size = scene.display.size;
    let place = object.flight.position(clock::time(at) - object.birth) / Vec2::new(size.aspect(), -1.0);
    let [x, y] =
        ((place + 1.0) / 2.0 * Vec2::new(size.width as f32, size.height as f32)).to_array().map(|part| part as i32);
    let near = (-3..=3).flat_map(|dy| {
        (-3..=3).map(move |dx| {
            (x + dx).clamp(0, size.width as i32 - 1) + (y + dy).clamp(0, size.height as i32 - 1) * size.width as i32
        })
    });
    let steps: Vec<i16> = near
        .flat_map(|pixel| 3 * pixel as usize..3 * pixel as usize + 3)
        .map(|at| i16::from(to.rgb[at]) - i16::from(from.rgb[at]))
        .collect();
    [-steps.iter().min().unwrap(), *steps.iter().max().unwrap()]
}

/// The fall and the rise at the births of some lone marks, then the rise at their deaths.
fn jumps(scene: &Scene) -> [Vec<i16>; 3] {
    let (mut simulation, mut renderer) =
        (Simulation::new(scene.clone(), Emitter::Main), ExactRenderer::new(&GPU, scene.clone()).unwrap());
    let mut jumps: [Vec<i16>; 3] = Default::default();
    for object in (1..=5).map(|index| *simulation.at(index * 400).objects().last().unwrap()) {
        let [before, first, last, after] = [object.appears - 1, object.appears, object.expires - 1, object.expires]
            .map(|frame| renderer.image(frame).unwrap());
        let [fall, rise] = jump(scene, &object, object.appears, [&before, &first]);
        for (list, step) in
            jumps.iter_mut().zip([fall, rise, jump(scene, &object, object.expires - 1, [&last, &after])[1]])
        {
            list.push(step);
        }
    }
    jumps
}

#[test]
fn the_verdicts_agree_with_the_jump_in_the_pixels() {
    let (mut rng, mut seen) = (Rng::with_seed(15), Vec::new());
    for round in 0..36 {
        let backdrop = match rng.u32(0..6) {
            0 => "bg_bright=0".to_owned(),
            1 => format!(
                "bg_band_amount={:.2}; bg_band_pos={}; bg_band_width=0.1; bg_band_hue=0.4",
                between(&mut rng, 0.1, 0.6),
                rng.choice([0.5, 0.95]).unwrap()
            ),
            2 => format!("bg_bright={:.3}", between(&mut rng, 0.001, 0.01)),
            _ => format!(
                "bg_bright={:.2}; bg_hue={:.2}; bg_hue_span=0.2; bg_vignette=0.3; bg_coord_mode={}; bg_center_y=1.5",
                between(&mut rng, 0.05, 0.6),
                rng.f32(),
                rng.u32(0..2)
            ),
        };
        let route = [
            "trails=0",
            "trails=0.3",
            "bloom_amount=0.5",
            "trails=0.2; occlude=0",
            "trails=0.1; ink_amount=1",
            "bloom_amount=1; occlude=0.6",
        ][round % 6];
        let (fade, brightness) = (rng.choice([0.0, 0.35, 0.35, 0.7]).unwrap(), rng.choice([0.3, 1.0, 3.0]).unwrap());
        // One mark at a time, all but still, and large enough for its core to cover some pixels.
        let params = format!(
            "spawn_rate=0.313; lifetime=2; lifetime_spread=0.2; source_y=0; source_width=0.7; gravity=0; launch_speed=0.01; size=9; size_spread=0; \
             spawn_fade={fade}; brightness={brightness}; {backdrop}; {route}"
        );
        let scene = small(scene(&params));
        let (pops, [falls, rises, death_rises]) = (figures(&scene).pops, jumps(&scene));
        let what = format!("{params}: {pops:?}, {falls:?} {rises:?} {death_rises:?}");
        let most = |steps: &[i16]| *steps.iter().max().unwrap();
        // Ink turns a dark spot pale. Either way it is the mark's coverage, and not its light, that jumps.
        let (coverage, light) =
            if route.contains("ink") { (most(&rises), most(&falls)) } else { (most(&falls), most(&rises)) };
        match pops.birth() {
            Birth::DarkSpot => assert!(coverage >= 15, "{what}"),
            Birth::Paid => assert!(coverage < 25 && light < 64, "{what}"),
            _ => assert!(fade == 0.0 && pops.birth() == Birth::Unpaid, "{what}"),
        }
        if !route.contains("ink") {
            assert!(
                if pops.death() == Death::DarkSpot { most(&death_rises) >= 12 } else { most(&death_rises) < 45 },
                "{what}"
            );
        }
        seen.push((pops.birth(), pops.death()));
    }
    for birth in [Birth::DarkSpot, Birth::Paid, Birth::Unpaid] {
        assert!(seen.iter().filter(|(found, _)| *found == birth).count() >= 3, "{birth:?} in {seen:?}");
    }
    assert!(seen.iter().any(|(_, death)| *death == Death::DarkSpot));
}
