//! Controls that write expressions: each reads back what it wrote, and leaves what was written by hand.

use emitter_studio::preset::Emitter::Main;
use emitter_studio::preset::{
    Background, Burst, Clip, Edit, Emitter, EmitterEdit, Group, Painted, Param, ParsedPreset, Preset, Reaction,
    ReactionEdit, Size, Trigger, Verdict, builtin,
};
use emitter_studio::sim::{Simulation, clock};
use fastrand::Rng;

use crate::edits::{SPELLINGS, random_burst, random_reaction, random_trigger, spellings_with_a_layer};
use crate::support::*;

const BY_HAND: [&str; 6] = [
    "38 + clamp(bass * 35, 0, 30)",
    "2*  sin(time)+3",
    "select(bass > 0.5, 40, 10)",
    "12 - mid*mid / 2",
    "(5 + treb) * (1 + onset)",
    "max(beat, 0.2) * 30",
];

#[track_caller]
fn after(parsed: &ParsedPreset, edit: Edit) -> ParsedPreset {
    let edited = parsed.edited(std::slice::from_ref(&edit)).unwrap_or_else(|error| panic!("{edit:?}: {error}"));
    assert_eq!(edited.verdict, Verdict::Ok, "{edit:?}\n{}", edited.text);
    edited
}

fn read(parsed: &ParsedPreset) -> &Preset {
    parsed.editable().unwrap()
}

#[test]
fn a_reaction_is_read_back_changed_and_removed_without_a_trace() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..400 {
        let (param, own) = (rng.choice(Param::ALL).unwrap(), rng.choice(BY_HAND).unwrap());
        let Some(param) = (param != Param::Mix).then_some(param.of(Main)) else { continue };
        let original = ParsedPreset::new(preset(&format!("{}={own}", param.key())));
        let (mut parsed, mut expected) = (original.clone(), Vec::<(Reaction, f32)>::new());
        for _ in 0..6 {
            let (index, amount) = (rng.usize(..expected.len().max(1)), rng.i16(-300..300) as f32 / 8.0);
            let (reaction, old) = (random_reaction(&mut rng), expected.get_mut(index));
            let edit = match (rng.u8(..4), old) {
                (0, Some((_, old))) => {
                    *old = amount;
                    ReactionEdit::Amount(index, amount)
                }
                (1, Some((old, _))) => {
                    old.clone_from(&reaction);
                    ReactionEdit::Replace(index, reaction)
                }
                _ => {
                    expected.push((reaction.clone(), amount));
                    ReactionEdit::Add(reaction, amount)
                }
            };
            parsed = after(&parsed, Edit::React(param, edit));
            let found = Vec::from_iter(read(&parsed).reactions(param).into_iter().map(|it| (it.reaction, it.amount)));
            assert!(found == expected && parsed.text.contains(own), "{expected:?}\n{}", parsed.text);
        }
        for left in (1..=expected.len()).rev() {
            parsed = after(&parsed, Edit::React(param, ReactionEdit::Remove(rng.usize(..left))));
        }
        assert_eq!(parsed.text, original.text);
    }
}

#[test]
fn centred_reactions_go_as_far_each_way_and_keep_their_own_time() {
    let series = |reaction: Reaction, period: Option<f32>| {
        let param = Param::Gravity.of(Main);
        let edits = [ReactionEdit::Add(reaction, 1.0)].into_iter().chain(period.map(|it| ReactionEdit::Period(0, it)));
        let parsed =
            edits.fold(ParsedPreset::new(preset("gravity=5")), |it, edit| after(&it, Edit::React(param, edit)));
        assert_eq!(read(&parsed).reactions(param)[0].period_secs, period);
        let mut simulation = Simulation::new(scene_of(&parsed.text), Main);
        Vec::from_iter((1..=36_000).map(|frame| simulation.evaluator().raw(frame, Param::Gravity) - 5.0))
    };
    let (hits, cycle) = (series(Reaction::EachHit, None), series(Reaction::Cycle, Some(3.0)));
    for values in [&hits, &cycle, &series(Reaction::Wobble, Some(0.5)), &series(Reaction::Variety, None)] {
        assert_near(values.iter().sum::<f32>() / values.len() as f32, 0.0, 0.05, "the mean");
        assert!(values.iter().all(|value| value.abs() <= 1.001) && values.iter().any(|value| *value < -0.9));
    }
    assert_near(cycle[44], cycle[44 + 180], 0.001, "a period later");
    // The groove has seven hits in each bar of two seconds.
    assert_eq!(hits[..1200].chunk_by(|a, b| a == b).count(), 70);
}

#[test]
fn a_burst_is_read_back_changed_and_removed_without_a_trace() {
    let mut rng = Rng::with_seed(2);
    let rates = BY_HAND.map(|own| preset(&format!("spawn_rate={own}")));
    let rated = |text: &str| after(&ParsedPreset::new(text), Edit::Base(Param::SpawnRate.of(Main), 20.0)).text;
    for text in rates.into_iter().chain(SPELLINGS.map(rated)) {
        let mut parsed = ParsedPreset::new(text.as_str());
        let steady = read(&parsed).show(Param::SpawnRate.of(Main));
        for _ in 0..20 {
            let burst = random_burst(&mut rng);
            parsed = after(&parsed, Edit::Burst(Main, Some(burst)));
            assert!(read(&parsed).burst(Main) == Some(burst) && parsed.text.contains(&steady), "{}", parsed.text);
        }
        assert_eq!(after(&parsed, Edit::Burst(Main, None)).text, text);
    }
}

#[test]
fn a_burst_throws_as_many_as_it_says_whatever_the_steady_rate() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..120 {
        let steady = rng.choice([0_u16, 1, 5, 20, 150]).unwrap();
        // Spawns any closer together than these are moved by the rounding of the engine's clock.
        let (count, secs) = (rng.u32(1..100), rng.choice([0.05, 0.1, 0.2]).unwrap());
        let burst = Burst { count, secs, trigger: Some(random_trigger(&mut rng)) };
        let parsed = ParsedPreset::new(preset(&format!("spawn_rate={steady}; lifetime=0.6; gravity=0; prewarm=1")));
        let scene = scene_of(&after(&parsed, Edit::Burst(Main, Some(burst))).text);
        let latch = scene.preset.burst_latch(Main).unwrap();
        let mut simulation = Simulation::new(scene, Main);
        let firings = Vec::from_iter(simulation.evaluator().through(1300).firings(1..=1200, latch));
        let expected = match burst.trigger.unwrap() {
            Trigger::Kick(_) => 39,
            Trigger::Hit(..=0.0) => 69,
            Trigger::Hit(_) => 39,
            Trigger::Bar => 10,
            Trigger::Interval(secs) => (20.0 / secs) as usize,
        };
        let slack = usize::from(matches!(burst.trigger, Some(Trigger::Interval(_))));
        assert!(firings.len().abs_diff(expected) <= slack, "{burst:?}: {firings:?}");
        for first in firings {
            let born = simulation.at(first + clock::frames_in(burst.secs.into()));
            let born = born.objects().iter().filter(|object| object.appears >= first).count() as f32;
            let over = born - burst.count as f32 - (f32::from(steady) * burst.secs).floor();
            assert!((0.0..=1.0).contains(&over), "{born} for {burst:?} on {steady} at {first}");
        }
    }
}

#[test]
fn a_latch_is_made_retimed_renamed_and_removed_without_a_trace() {
    let mut rng = Rng::with_seed(4);
    for text in SPELLINGS {
        let gravity = Param::Gravity.of(Main);
        let mut parsed = after(&ParsedPreset::new(text), Edit::AddLatch(gravity, Trigger::Bar));
        for _ in 0..20 {
            let trigger = random_trigger(&mut rng);
            parsed = after(&parsed, Edit::Latch(trigger.latch("pulse", 0.25)));
            assert_eq!(Trigger::of(read(&parsed).latch("pulse").unwrap()), Some(trigger));
        }
        for taken in ["drop", "bass", "two words", ""] {
            assert!(parsed.edited(&[Edit::RenameLatch { from: "pulse".into(), to: taken.into() }]).is_err(), "{taken}");
        }
        parsed = after(&parsed, Edit::RenameLatch { from: "pulse".into(), to: "flash".into() });
        assert_eq!(read(&parsed).reactions(gravity)[0].reaction, Reaction::Latch("flash".into()));
        assert_eq!(Trigger::of(read(&parsed).latch("drop").unwrap()), None);
        assert_eq!(after(&parsed, Edit::RemoveLatch("flash".into())).text, text);
    }
}

#[test]
fn a_painted_source_is_read_back_and_keeps_the_heights_own_terms() {
    let mut rng = Rng::with_seed(5);
    for own in BY_HAND {
        let mut parsed = ParsedPreset::new(preset(&format!("source_y={own}")));
        for _ in 0..20 {
            let size = glam::Vec2::new(between(&mut rng, 0.1, 1.5), between(&mut rng, 0.1, 1.0));
            let painted = Painted::new(rng.choice(Painted::KINDS).unwrap(), size, 16.0 / 9.0);
            parsed = after(&parsed, Edit::Paint(Main, Some(painted)));
            assert!(read(&parsed).painted(Main) == Some(painted) && parsed.text.contains(own), "{}", parsed.text);
        }
        assert_eq!(read(&after(&parsed, Edit::Paint(Main, None))).show(Param::SourceY.of(Main)), own);
    }
}

#[test]
fn a_display_is_read_back_and_removed_without_a_trace() {
    for text in SPELLINGS {
        let parsed = after(&ParsedPreset::new(text), Edit::Display(Some(Size::new(1080, 1920))));
        assert_eq!(read(&parsed).display, Some(Size::new(1080, 1920)));
        assert_eq!(after(&parsed, Edit::Display(None)).text, text);
    }
}

#[test]
fn a_pasted_group_moves_as_it_did_and_changes_no_other() {
    let groups = [Group::Source, Group::Throw, Group::Distribution, Group::Look, Group::Mark, Group::Feedback];
    let targets = spellings_with_a_layer().map(ParsedPreset::new);
    for (index, from) in builtin::ALL.iter().enumerate() {
        let (source, target) = (scene_of(from.text), &targets[index % targets.len()]);
        let (leader, emitter) = (source.preset.leading_emitter(), Emitter::BOTH[index % 2]);
        for group in groups {
            // Another program may have been at the clipboard's line ends.
            let text = Clip::Group(group, leader).text(&source.preset).unwrap().replace('\n', "\r\n");
            let (_, edits) = Clip::paste(&text, read(target), emitter).unwrap();
            let pasted = scene_of(&target.edited(&edits).unwrap().text);
            let changed = pasted.preset.differing_params(read(target));
            assert!(changed.iter().all(|param| param.spec().group == group && param.acts_on(emitter)), "{changed:?}");
            let [was, now] = [(source.clone(), leader), (pasted, emitter)]
                .map(|(scene, emitter)| Simulation::new(scene, emitter).evaluator().used(190));
            for param in group.params() {
                assert_eq!(was[param], now[param], "{param:?} of {}", from.file_name);
            }
        }
    }
}

#[test]
fn a_pasted_latch_leaves_one_of_the_same_name_to_its_readers() {
    let target = ParsedPreset::new(SPELLINGS[0]);
    let text = "[latch]\ndrop = { arm = \"bass\", fire = \"mid\" }\n[params]\nspin = \"drop * 2\"";
    let pasted = target.edited(&Clip::paste(text, read(&target), Main).unwrap().1).unwrap();
    assert_eq!(read(&pasted).latch("drop"), read(&target).latch("drop"));
    assert_eq!(read(&pasted).show(Param::Spin.of(Main)), "drop2 * 2");
    for (text, cause) in [("hello", "no params"), ("gravty = \"1\"", "gravty"), ("size = \"1 +\"", "size")] {
        let error = Clip::paste(text, read(&target), Main).unwrap_err().to_string();
        assert!(error.starts_with("Nothing was pasted") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_duplicated_burst_is_retimed_alone() {
    let twins = after(&ParsedPreset::new(builtin::STARTERS[2].text), Edit::Emitters(EmitterEdit::Duplicate(Main)));
    let (first, second) = (read(&twins).burst(Main), Some(Burst { count: 90, secs: 0.3, trigger: Some(Trigger::Bar) }));
    let parted = after(&twins, Edit::Burst(Emitter::Layer, second));
    assert_eq!(Emitter::BOTH.map(|emitter| read(&parted).burst(emitter)), [first, second]);
}

#[test]
fn a_typed_expression_leaves_a_burst_and_a_pulse_leaves_variety_unsmoothed() {
    let (parsed, rate) = (ParsedPreset::new(builtin::STARTERS[2].text), Param::SpawnRate.of(Main));
    let typed = after(&parsed, read(&parsed).retyped(rate, "30 + 100 * bass"));
    assert_eq!((read(&typed).burst(Main), read(&typed).base(rate)), (read(&parsed).burst(Main), 30.0));
    let speed = Param::LaunchSpeed.of(Main);
    let pulsed = after(&parsed, Edit::React(speed, ReactionEdit::Add(Reaction::Beat, 0.2)));
    assert_eq!(read(&pulsed).timing(speed), Default::default());
}

#[test]
fn a_backdrop_that_moves_survives_the_clipboard() {
    let paste = |group, from: &str, to: &str| {
        let (text, to) = (Clip::Group(group, Main).text(&scene_of(from).preset).unwrap(), ParsedPreset::new(to));
        to.edited(&Clip::paste(&text, read(&to), Main).unwrap().1).unwrap().text
    };
    let (fall, moving) = (builtin::STARTERS[0].text, preset("bg_bright=0.2 * bass; bg_hue=0.1 * sin(time)"));
    assert!(paste(Group::Backdrop, &moving, fall).contains("0.1 * sin(time)"));
    assert!(!paste(Group::Backdrop, fall, &moving).contains("sin(time)"));
    assert!(!paste(Group::Colour, fall, &preset("bg_bright=0.2 * bass")).contains("bg_shade"));
}

#[test]
fn a_background_that_cannot_be_placed_is_refused() {
    let night = Edit::Background(Background::ready_made().nth(1).unwrap().1);
    assert!(ParsedPreset::new(preset("hue=2000000")).edited(&[night]).is_err());
}
