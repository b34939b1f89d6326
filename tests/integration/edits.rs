//! Edits change only what they must, in the file's own style.

use emitter_studio::preset::{
    Background, Burst, Choice, Edit, Emitter, EmitterEdit, Gradient, Hold, Join, NamedGradient, Painted, PaletteEdit,
    Param, ParsedPreset, Preset, Reaction, ReactionEdit, Slot, Smoothing, SourceEdit, Trigger, Verdict,
};
use emitter_studio::shape::{Direction, Field, Kind};
use glam::{Vec2, Vec3};
use strum::IntoEnumIterator;

use crate::support::*;

/// One preset, as different people would write it.
pub const SPELLINGS: [&str; 5] = [
    "# Sky\nsystem = \"emitter\"\n\n[params]\n# the pull\ngravity      = \"1.5\"  # gentle\nlaunch_speed = \"2 + drop\"\nsize         = \"bass\"\n\n\
     [smoothing]\nsize = { attack = 0.1, release = 0.5 }\n\n[hold]\nsize = \"beat\"\n\n[latch]\ndrop = { arm = \"1\", fire = \"beat\" }\n\n\
     [occupancy]\nexempt = [\"size\", \"gravity\"]\n\n[palette]\nstops = [\n  { at = 0, color = \"#000000\" }, # night\n  { at = 1, color = \"#ffffff\" }, # day\n]\n",
    "\u{feff}system='emitter'\r\n[params]\r\n\tgravity='1.5' # 重力\r\n\tlaunch_speed='2 + drop'\r\n\tsize='''\r\nbass'''\r\n[smoothing.size]\r\nattack=0.1\r\nrelease=0.5\r\n\
     [hold]\r\nsize='beat'\r\n[latch.drop]\r\narm='1'\r\nfire='beat'\r\n[[palette.stops]]\r\nat=0\r\ncolor='000000'\r\n[[palette.stops]]\r\nat=1\r\ncolor=[1,1,1]",
    "system = \"emitter\"\nparams.gravity = \"1.5\"\nsmoothing.size.attack = 0.1\n\"params\" . launch_speed = \"2 + drop\"\nparams.'size' = \"b\\u0061ss\"\n\
     smoothing.size.release = 0.5\nhold.size = \"beat\"\nlatch.drop.arm = \"1\"\nlatch.drop.fire = \"beat\"\npalette.stops = [[0, \"#000000\"], [1, \"#FFFFFF\"]]",
    "params = { gravity = \"1.5\", launch_speed = \"2 + drop\", size = \"bass\" }\nsystem = \"emitter\"\nsmoothing = { size.attack = 0.1, size.release = 0.5 }\n\
     hold = {size=\"beat\"}\nlatch = { drop = { arm = \"1\", fire = \"beat\" } }\npalette = { stops = [{ at = 0, color = \"#000000\" }, { at = 1, color = \"#ffffff\" }] }\n",
    "system = \"emitter\"\nparams = {\n  gravity = \"1.5\" # a, b\n  , launch_speed = \"2 + drop\", # fast\n  size = \"bass\" # last\n}\n\
     smoothing = {\n  size = { attack = 0.1, release = 0.5, },\n}\n[hold]\nsize = \"beat\"\n[latch]\ndrop.arm = \"1\"\ndrop.fire = \"beat\"\n\
     [palette]\nstops = [{ at = 0, color = \"#000000\" },\n         { at = 1, color = \"#ffffff\" }]\n",
];

/// One layer and its feedback, to go with each of those.
const LAYERS: [&str; 5] = [
    "\n[feedback]\nwarp = \"swirl\"\n\n[layer]\nsystem = \"emitter\"\njoin   = \"over\"\nmix    = \"0.7\"\n\n[layer.params]\n# snow\ngravity = \"0.25\"  # light\nsize    = \"mid\"\n\n\
     [layer.smoothing]\nsize = 0.2\nmix = 0.3\n\n[layer.hold]\nsize = \"bar\"\n",
    "\r\n[layer.hold]\r\nsize='bar'\r\n[ layer . 'params' ]\r\n\tgravity='0.25' # 雪\r\n\tsize='mid'\r\n[feedback]\r\nwarp='swirl'\r\n[layer]\r\nsystem='emitter'\r\njoin='over'\r\nmix='0.7'\r\n\
     smoothing.size=0.2\r\nsmoothing.mix=0.3",
    "\nlayer.system = \"emitter\"\nlayer.params.gravity = \"0.25\"\nfeedback.warp = \"swirl\"\nlayer.join = \"over\"\nlayer.mix = \"0.7\"\n\"layer\" . params.size = \"mid\"\n\
     layer.smoothing = { size = 0.2, mix = 0.3 }\nlayer.hold.size = \"bar\"",
    "feedback = { warp = \"swirl\" }\nlayer = { system = \"emitter\", join = \"over\", mix = \"0.7\", params = { gravity = \"0.25\", size = \"mid\" }, \
     smoothing.size = 0.2, smoothing.mix = 0.3, hold = {size=\"bar\"} }\n",
    "[feedback]\nwarp = \"swirl\"\n[layer]\nparams = {\n  gravity = \"0.25\", # light\n  size = \"mid\",\n}\nsystem = \"emitter\"\njoin = \"over\"\nmix = \"0.7\"\nhold.size = \"bar\"\n\
     [layer.smoothing]\nsize = 0.2\nmix = 0.3\n",
];

pub fn spellings_with_a_layer() -> [String; 5] {
    std::array::from_fn(|index| format!("{}{}", SPELLINGS[index], LAYERS[index]))
}

pub fn random_trigger(rng: &mut fastrand::Rng) -> Trigger {
    // Levels that lie between the groove's hats and its kicks.
    let (level, secs) = (f32::from(rng.u8(75..100)) / 100.0, f32::from(rng.u8(5..40)) / 10.0);
    let all = [Trigger::Kick(level), Trigger::Hit(level), Trigger::Hit(0.0), Trigger::Bar, Trigger::Interval(secs)];
    rng.choice(all).unwrap()
}

pub fn random_burst(rng: &mut fastrand::Rng) -> Burst {
    Burst { count: rng.u32(1..800), secs: f32::from(rng.u8(1..20)) / 20.0, trigger: Some(random_trigger(rng)) }
}

pub fn random_reaction(rng: &mut fastrand::Rng) -> Reaction {
    rng.choice(Vec::from_iter(Reaction::all(&Default::default()))).unwrap()
}

/// Anything that a control can ask for.
pub fn random_edit(rng: &mut fastrand::Rng) -> Edit {
    let param =
        if rng.bool() { rng.choice([Param::Gravity, Param::LaunchSpeed, Param::Size]) } else { rng.choice(Param::ALL) }
            .unwrap()
            .of(rng.choice(Emitter::BOTH).unwrap());
    let number = rng.choice([0.0, -1.5, 0.1, 1e-7, 1e20, 3.0]).unwrap() * rng.f32();
    let (slot, index, unit) = (rng.choice(Slot::BOTH).unwrap(), rng.usize(0..3), rng.f32());
    let (emitter, choice) = (rng.choice(Emitter::BOTH).unwrap(), rng.choice(Choice::ALL).unwrap());
    match rng.u32(0..36) {
        0..=3 => Edit::Base(param, number),
        4..=5 => Edit::Reset(param),
        6 => Edit::Expression(
            param,
            rng.choice(["1 + mid", "bass > 0.5", "index", "x", "1 +", "1\n+ 2"]).unwrap().to_owned(),
        ),
        7 => Edit::Smoothing(param, Smoothing { attack: number.abs(), release: rng.choice([0.0, unit]).unwrap() }),
        8 => Edit::Hold(param, rng.choice([None, Some(Hold::Bar), Some(Hold::Seconds(0.5))]).unwrap()),
        9 => Edit::Name(rng.choice(["", "it's \"here\"", "a\\b\n[params]", "流星 é"]).unwrap().to_owned()),
        10 => Edit::Palette(slot, PaletteEdit::Add(unit)),
        11 => Edit::Palette(slot, PaletteEdit::Move(index, unit)),
        12 => Edit::Palette(slot, PaletteEdit::Recolor(index, [1, 2, 250])),
        13 => Edit::Palette(slot, PaletteEdit::Delete(index)),
        14 => Edit::Palette(slot, rng.choice([PaletteEdit::Named(NamedGradient::Ice), PaletteEdit::Clear]).unwrap()),
        15 => Edit::Source(rng.choice(Kind::iter().collect::<Vec<_>>()).map(SourceEdit::Kind).unwrap()),
        16 => Edit::Source(rng.choice([SourceEdit::Line, SourceEdit::Direction(Direction::Outward)]).unwrap()),
        17 => Edit::Source(SourceEdit::Number(Field::OuterRadius, number)),
        18 => Edit::Source(SourceEdit::Vector(Field::Axis, Vec3::splat(number))),
        19 => Edit::Source(SourceEdit::AddPoint(index, Vec2::splat(unit))),
        20 => Edit::Source(
            rng.choice([SourceEdit::DeletePoint(index), SourceEdit::MovePoint(index, Vec2::splat(number))]).unwrap(),
        ),
        21..=23 => {
            use EmitterEdit::*;
            Edit::Emitters(rng.choice([Add, Duplicate(emitter), Remove(emitter), Swap, MoveToLayer]).unwrap())
        }
        24..=25 => Edit::Choose(choice, rng.choice(choice.words()).unwrap()),
        26..=27 => Edit::React(param, ReactionEdit::Add(random_reaction(rng), number)),
        28 => Edit::React(param, rng.choice([ReactionEdit::Remove(0), ReactionEdit::Amount(0, number)]).unwrap()),
        29..=30 => Edit::Burst(emitter, rng.bool().then(|| random_burst(rng))),
        31 => rng.choice([Edit::AddLatch(param, Trigger::Bar), Edit::RemoveLatch("drop".to_owned())]).unwrap(),
        32 => Edit::Paint(emitter, Painted::KINDS.get(rng.usize(..4)).map(|kind| Painted::usual(*kind, 1.5))),
        33 => Edit::Colors(emitter, slot, Gradient::ready_made().nth(index).unwrap().1),
        34 => Edit::Background(Background::ready_made().nth(index).unwrap().1),
        _ => Edit::Allow(rng.choice(["slow-start", "clamped"]).unwrap().to_owned(), rng.bool()),
    }
}

#[track_caller]
fn edited(text: &str, edit: Edit) -> String {
    ParsedPreset::new(text).edited(&[edit]).unwrap().text
}

/// Only the first spelling has exemptions.
fn meaning(text: &str) -> Preset {
    Preset { exempt: Vec::new(), ..Preset::clone(&scene_of(text).preset) }
}

#[test]
fn every_spelling_is_the_same_preset() {
    for text in SPELLINGS {
        assert_eq!(meaning(text), meaning(SPELLINGS[0]));
    }
    for text in spellings_with_a_layer() {
        assert_eq!(meaning(&text), meaning(&spellings_with_a_layer()[0]));
    }
}

#[test]
fn an_edit_to_the_layer_changes_only_its_own_bytes() {
    let of_layer = |param: Param| param.of(Emitter::Layer);
    for text in spellings_with_a_layer() {
        assert_eq!(edited(&text, Edit::Base(of_layer(Param::Gravity), 2.0)), text.replacen("0.25", "2", 1));
        assert_eq!(edited(&text, Edit::Base(of_layer(Param::Mix), 0.4)), text.replacen("0.7", "0.4", 1));
        assert_eq!(edited(&text, Edit::Choose(Choice::Warp, "ripple")), text.replacen("swirl", "ripple", 1));
        let spin = of_layer(Param::Spin);
        let there_and_back = [Edit::Base(spin, 1.0), Edit::Hold(spin, Some(Hold::Beat)), Edit::Reset(spin)];
        assert_eq!(ParsedPreset::new(text.as_str()).edited(&there_and_back).unwrap().text, text);
    }
}

#[test]
fn an_emitter_that_is_added_and_removed_leaves_no_trace() {
    for text in SPELLINGS {
        for added in [EmitterEdit::Add, EmitterEdit::Duplicate(Emitter::Main)] {
            let edits = [added, EmitterEdit::Remove(Emitter::Layer)].map(Edit::Emitters);
            assert_eq!(ParsedPreset::new(text).edited(&edits).unwrap().text, text);
        }
    }
}

#[test]
fn the_emitter_that_is_kept_keeps_its_comments_and_a_silenced_one_is_not_replaced() {
    for text in spellings_with_a_layer().map(|text| text.replace("\n[layer]\n", "\n# slow\n[layer]\n")) {
        let kept = edited(&text, Edit::Emitters(EmitterEdit::Remove(Emitter::Main)));
        assert!(
            ["# snow", "# light", "# 雪", "# slow"].iter().all(|said| kept.contains(said) == text.contains(said)),
            "{kept}"
        );
        let edits = [
            Edit::Base(Param::SpawnRate.of(Emitter::Main), 0.0),
            Edit::Emitters(EmitterEdit::Duplicate(Emitter::Layer)),
        ];
        assert!(ParsedPreset::new(text).edited(&edits).is_err());
    }
}

#[test]
fn swapped_emitters_take_their_timing_and_comments_along() {
    for text in spellings_with_a_layer() {
        let swapped = edited(&text, Edit::Emitters(EmitterEdit::Swap));
        let (before, after) = (scene_of(&text).preset, scene_of(&swapped).preset);
        for (param, emitter) in [Param::Gravity, Param::Size].into_iter().zip(Emitter::BOTH) {
            let (was, is) = (param.of(emitter), param.of(emitter.other()));
            assert_eq!((after.show(is), after.timing(is)), (before.show(was), before.timing(was)));
        }
        assert_eq!(swapped.matches('#').count(), text.matches('#').count(), "{swapped}");
        assert_eq!(scene_of(&edited(&swapped, Edit::Emitters(EmitterEdit::Swap))).preset, before);
    }
    let swapped = edited(&spellings_with_a_layer()[0], Edit::Emitters(EmitterEdit::Swap));
    assert!(swapped.contains("[params]\n# snow\ngravity = \"0.25\"  # light\n"), "{swapped}");
}

#[test]
fn a_value_changes_only_its_own_bytes() {
    for text in SPELLINGS {
        assert_eq!(edited(text, Edit::Base(Param::Gravity.of(Emitter::Main), 0.1)), text.replacen("1.5", "0.1", 1));
        assert_eq!(
            edited(text, Edit::Base(Param::LaunchSpeed.of(Emitter::Main), 0.001)),
            text.replacen("2 + drop", "0.001 + drop", 1)
        );
    }
}

#[test]
fn a_new_param_lands_beside_its_neighbours_in_the_files_style() {
    let expected = [
        ("2 + drop\"\n", "lifetime     = \"4\"\n"),
        ("2 + drop'\r\n", "\tlifetime='4'\r\n"),
        ("2 + drop\"\n", "\"params\" . lifetime = \"4\"\n"),
        ("2 + drop\"", ", lifetime = \"4\""),
        ("2 + drop\"", ", lifetime = \"4\""),
    ];
    for (text, (after, added)) in SPELLINGS.into_iter().zip(expected) {
        assert_eq!(
            edited(text, Edit::Base(Param::Lifetime.of(Emitter::Main), 4.0)),
            text.replacen(after, &format!("{after}{added}"), 1)
        );
    }
    assert!(
        edited(SPELLINGS[0], Edit::Base(Param::SpawnRate.of(Emitter::Main), 9.0))
            .contains("[params]\nspawn_rate   = \"9\"\n# the pull\n")
    );
    assert_eq!(
        edited("system = \"emitter\"", Edit::Base(Param::Size.of(Emitter::Main), 2.0)),
        "system = \"emitter\"\n\n[params]\nsize = \"2\""
    );
}

#[test]
fn a_reset_takes_its_smoothing_and_hold_and_leaves_the_comments() {
    assert!(
        edited(SPELLINGS[0], Edit::Reset(Param::Gravity.of(Emitter::Main)))
            .contains("[params]\n# the pull\n# gentle\nlaunch_speed")
    );
    for text in SPELLINGS {
        let reset = edited(text, Edit::Reset(Param::Size.of(Emitter::Main)));
        assert!(!reset.contains("size") && reset.matches('#').count() == text.matches('#').count(), "{reset}");
    }
}

#[test]
fn adding_then_removing_gives_back_the_bytes() {
    let shape = [
        Edit::Source(SourceEdit::Kind(Kind::Box)),
        Edit::Source(SourceEdit::Kind(Kind::Circle)),
        Edit::Source(SourceEdit::Line),
    ];
    let spin = [
        Edit::Base(Param::Spin.of(Emitter::Main), 1.0),
        Edit::Hold(Param::Spin.of(Emitter::Main), Some(Hold::Bar)),
        Edit::Reset(Param::Spin.of(Emitter::Main)),
    ];
    for text in SPELLINGS {
        for edits in [&shape, &spin] {
            assert_eq!(ParsedPreset::new(text).edited(edits).unwrap().text, text);
        }
    }
}

#[test]
fn stops_keep_their_comments() {
    let edits = [PaletteEdit::Add(0.5), PaletteEdit::Recolor(2, [255, 170, 0]), PaletteEdit::Move(0, 0.9)]
        .map(|edit| Edit::Palette(Slot::A, edit));
    let expected = "  { at = 0.5, color = \"#bcbcbc\" },\n  { at = 0.9, color = \"#000000\" }, # night\n  { at = 1, color = \"#ffaa00\" }, # day\n]";
    assert!(ParsedPreset::new(SPELLINGS[0]).edited(&edits).unwrap().text.contains(expected));
}

#[test]
fn editing_a_named_palette_writes_out_its_stops() {
    let text =
        edited("system = \"emitter\"\n[palette]\nname = \"ice\"\n", Edit::Palette(Slot::A, PaletteEdit::Delete(1)));
    assert!(matches!(scene_of(&text).preset.gradient(Slot::A), Gradient::Stops(stops) if stops.len() == 3));
}

#[test]
fn no_edit_makes_the_engine_refuse_or_warn_and_every_spelling_agrees() {
    for seed in 0..60 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut readings = if seed % 2 == 0 {
            SPELLINGS.map(ParsedPreset::new)
        } else {
            spellings_with_a_layer().map(ParsedPreset::new)
        };
        for _ in 0..25 {
            let edit = [random_edit(&mut rng)];
            let preset = readings[0].preset.clone().unwrap();
            let may_be_refused = match edit[0] {
                Edit::Expression(..) | Edit::Smoothing(..) | Edit::Hold(..) => true,
                Edit::Emitters(edit) => edit.why_not(&preset).is_some(),
                Edit::Choose(Choice::Blend, _) => preset.routing.join == Join::Under,
                Edit::Choose(Choice::Join, _) => !preset.has(Emitter::Layer),
                Edit::Background(_) => Background::why_not(&preset).is_some(),
                Edit::Burst(emitter, _) => !preset.has(emitter) || preset.latches.len() > 2,
                Edit::AddLatch(param, _) => !preset.has(param.written_with()) || preset.latches.len() > 3,
                Edit::Paint(emitter, _) => !preset.has(emitter),
                Edit::Base(param, _) | Edit::React(param, _) => !preset.has(param.written_with()),
                _ => false,
            };
            for parsed in &mut readings {
                match parsed.edited(&edit) {
                    Ok(after) => *parsed = after,
                    Err(error) => assert!(may_be_refused, "{edit:?}: {error}\n{}", parsed.text),
                }
                assert_eq!(parsed.verdict, Verdict::Ok, "{edit:?}\n{}", parsed.text);
            }
            for parsed in &readings {
                assert_eq!(meaning(&parsed.text), meaning(&readings[0].text), "{edit:?}\n{}", parsed.text);
            }
            assert!(!readings[1].text.replace("\r\n", "").contains('\n'), "{edit:?}: a CRLF file gained an LF");
        }
    }
}
