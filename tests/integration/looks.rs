//! Colours, variations and copies for other displays, held against the marks thrown and the pixels drawn.

use emitter_studio::analysis::adapted;
use emitter_studio::jobs::Progress;
use emitter_studio::lint::{Checker, Severity};
use emitter_studio::preset::Emitter::Main;
use emitter_studio::preset::{Background, Edit, Gradient, Group, Param, ParsedPreset, Preset, Size, Slot, builtin};
use emitter_studio::render::{ExactRenderer, Image};
use emitter_studio::sim::{Display, Scene, Simulation};
use emitter_studio::workspace::{Recipe, Variation, starter_for, varied_groups};
use glam::{Vec2, Vec3};

use crate::support::*;

const FRAME: u32 = 1210;

fn ours() -> impl Iterator<Item = ParsedPreset> {
    let texts = builtin::STARTERS.iter().map(|it| it.text).chain(builtin::ALL.iter().map(|it| it.text));
    texts.map(ParsedPreset::new)
}

fn picture(parsed: &ParsedPreset) -> Image {
    ExactRenderer::new(&GPU, small(scene_of(&parsed.text))).unwrap().image(FRAME).unwrap()
}

/// The middle of the bottom row and of the top one, with no marks.
fn ends_of_backdrop(parsed: &ParsedPreset) -> [[u8; 3]; 2] {
    let mut scene = small(scene_of(&parsed.text));
    scene.drive = drive("silence");
    scene.preset =
        scene_of(&parsed.edited(&[Edit::Expression(Param::SpawnRate.of(Main), "0".into())]).unwrap().text).preset;
    let image = ExactRenderer::new(&GPU, scene).unwrap().image(1).unwrap();
    [179, 0].map(|row| image.rgb[3 * (320 * row + 160)..][..3].try_into().unwrap())
}

fn colors_of_marks(parsed: &ParsedPreset) -> Vec<Vec3> {
    let scene = scene_of(&parsed.text);
    let of = |emitter| Vec::from_iter(Simulation::new(scene.clone(), emitter).at(200).marks(0.0).map(|it| it.color));
    scene.preset.throwing_emitters().flat_map(of).collect()
}

fn warnings(parsed: &ParsedPreset) -> Vec<&'static str> {
    let findings = Checker::usual_for(parsed).check_unproven(parsed).into_iter();
    findings.filter(|it| it.severity > Severity::Note && !it.allowed).map(|it| it.code.name()).collect()
}

#[test]
fn the_background_is_drawn_in_the_colours_that_were_picked() {
    let (mut rng, plain) = (fastrand::Rng::with_seed(1), ["", "exposure=2.5", "hue_center=0.1; hue_spread=0.4"]);
    let texts = builtin::STARTERS.iter().map(|starter| starter.text.to_owned()).chain(plain.map(preset));
    for mut parsed in texts.map(ParsedPreset::new) {
        for _ in 0..3 {
            let wanted = Background([(); 2].map(|()| [(); 3].map(|()| rng.u8(30..220))));
            parsed = parsed.edited(&[Edit::Background(wanted)]).unwrap();
            for (found, tolerance) in
                [(Background::of(parsed.editable().unwrap()).0, 4), (ends_of_backdrop(&parsed), 9)]
            {
                let errors = found.as_flattened().iter().zip(wanted.0.as_flattened()).map(|(a, b)| a.abs_diff(*b));
                assert!(errors.max() <= Some(tolerance), "{found:?} for {wanted:?}\n{}", parsed.text);
            }
        }
    }
}

#[test]
fn a_new_background_leaves_the_marks_their_colours() {
    let (night, mut changed) = (Background::ready_made().nth(2).unwrap().1, 0);
    for parsed in ours().chain(["", "hue_center=0.95; hue_spread=1.5"].map(preset).map(ParsedPreset::new)) {
        let Ok(edited) = parsed.edited(&[Edit::Background(night)]) else { continue };
        let pairs = Vec::from_iter(colors_of_marks(&parsed).into_iter().zip(colors_of_marks(&edited)));
        // A few fall on a hard edge of the palette, which is blended.
        let off = pairs.iter().filter(|(a, b)| a.distance(*b) > 0.06 * a.length().max(0.2)).count();
        assert!(off * 25 <= pairs.len(), "{off} of {}\n{}", pairs.len(), edited.text);
        changed += 1;
    }
    assert!(changed >= builtin::ALL.len() + 5, "{changed}");
}

#[test]
fn a_new_palette_leaves_the_background_and_is_read_back() {
    for starter in &builtin::STARTERS {
        let mut parsed = ParsedPreset::new(starter.text);
        let behind = ends_of_backdrop(&parsed);
        for (name, colors) in Gradient::ready_made() {
            parsed = parsed.edited(&[Edit::Colors(Main, Slot::A, colors.clone())]).unwrap();
            let found = parsed.editable().unwrap().colors_of_marks(Main, Slot::A);
            for at in [0.0, 0.2, 0.5, 0.8, 1.0] {
                assert!(found.at(at).distance(colors.at(at)) < 0.02, "{name} at {at} in {}", starter.name);
            }
        }
        assert_eq!(ends_of_backdrop(&parsed), behind);
        assert!(parsed.text.matches("at = ").count() <= 7, "stops pile up:\n{}", parsed.text);
    }
}

fn breed(parsed: &ParsedPreset, recipe: &Recipe) -> Vec<Variation> {
    Progress::unwatched(|progress| recipe.breed(parsed, &Checker::usual_for(parsed), progress))
}

/// The change between two pictures, as a share of the light in them.
fn unlikeness(a: &Image, b: &Image) -> f32 {
    let sum = |of: fn(u8, u8) -> u8| a.rgb.iter().zip(&b.rgb).map(|(a, b)| f32::from(of(*a, *b))).sum::<f32>();
    sum(u8::abs_diff) / sum(u8::max)
}

#[test]
fn variations_differ_in_their_pixels_keep_their_reactions_and_add_no_warning() {
    for (seed, parsed) in (0..).zip(ours().step_by(3)) {
        let (parent, known) = (parsed.editable().unwrap(), warnings(&parsed));
        let variations = breed(&parsed, &Recipe { seed, ..Recipe::default() });
        assert_eq!(variations.len(), 8, "{}", parent.title());
        let mut pictures = vec![picture(&parsed)];
        for Variation { variant, preset } in variations {
            let child = parsed.edited(&variant.edits).unwrap();
            assert!(warnings(&child).iter().all(|code| known.contains(code)), "{}", child.text);
            for param in parent.bindings.keys().copied() {
                let signals = |it: &Preset| Vec::from_iter(it.reactions(param).into_iter().map(|it| it.reaction));
                assert_eq!((preset.moves(param), signals(&preset)), (parent.moves(param), signals(parent)));
            }
            let drawn = picture(&child);
            let nearest = pictures.iter().map(|other| unlikeness(other, &drawn)).fold(1.0, f32::min);
            assert!(nearest > 0.05, "{} of {}: {nearest}", variant.label, parent.title());
            pictures.push(drawn);
        }
    }
}

#[test]
fn a_locked_group_does_not_vary() {
    let parsed = ParsedPreset::new(builtin::STARTERS[0].text);
    let parent = parsed.editable().unwrap();
    for free in [Group::Throw, Group::Look] {
        let locked = varied_groups(parent).into_iter().filter(|group| *group != free).collect();
        let variations = breed(&parsed, &Recipe { locked, ..Recipe::default() });
        assert!(variations.len() >= 4);
        for Variation { preset, .. } in variations {
            assert!(preset.differing_params(parent).iter().all(|param| param.spec().group == free));
            assert_eq!(preset.palette, parent.palette);
        }
    }
    assert!(breed(&parsed, &Recipe { strength: 0.0, ..Recipe::default() }).is_empty());
}

/// Of the marks in the frame on a few frames, with lengths in halves of the frame's shorter side.
struct Cover {
    /// In each of a grid of cells, on average.
    counts: [f32; 16],
    area: f32,
    half_size: f32,
}

impl Cover {
    fn of(parsed: &ParsedPreset, size: Size) -> Self {
        let scene = Scene { display: Display { size, ..Display::default() }, ..scene_of(&parsed.text) };
        let (mut simulation, half) = (Simulation::new(scene, Main), Vec2::new(size.aspect(), 1.0));
        let (mut counts, mut sizes) = ([0.0; 16], 0.0);
        for frame in (0..20).map(|index| FRAME + 67 * index) {
            for mark in simulation.at(frame).marks(0.0).filter(|mark| mark.position.abs().cmplt(half).all()) {
                let cell = (2.0 * (mark.position / half + 1.0)).as_usizevec2();
                counts[4 * cell.y.min(3) + cell.x.min(3)] += 0.05;
                sizes += 0.05 * mark.half_size / half.min_element();
            }
        }
        let area = half.element_product() / half.min_element().powi(2);
        Self { counts, area, half_size: sizes / counts.iter().sum::<f32>() }
    }

    fn count(&self) -> f32 {
        self.counts.iter().sum()
    }
}

const OTHER_DISPLAYS: [Size; 2] = [Size::new(1080, 1920), Size::new(3440, 1440)];

#[test]
fn an_adapted_starter_keeps_its_density_its_mark_size_and_its_cover() {
    for (starter, size) in builtin::STARTERS.iter().flat_map(|starter| OTHER_DISPLAYS.map(|size| (starter, size))) {
        let (parsed, copy) = (ParsedPreset::new(starter.text), starter_for(starter, size, &Default::default()));
        let (was, now) = (Cover::of(&parsed, Display::default().size), Cover::of(&copy, size));
        let what = format!("{} on {size}", starter.name);
        assert_near(now.half_size / was.half_size, 1.0, 0.05, &what);
        // A ball keeps its shape, so it has as many marks and not as many in each part of the frame.
        if starter.name == "Burst" {
            assert_near(now.count() / was.count(), 1.0, 0.2, &what);
            continue;
        }
        assert_near((now.count() / now.area) / (was.count() / was.area), 1.0, 0.12, &what);
        let moved = was.counts.iter().zip(now.counts).map(|(a, b)| (a / was.count() - b / now.count()).abs() / 2.0);
        assert_near(moved.sum(), 0.0, 0.12, &what);
    }
}

#[test]
fn an_adapted_preset_keeps_the_musics_terms_and_gains_no_warning() {
    for (parsed, size) in ours().flat_map(|parsed| OTHER_DISPLAYS.map(|size| (parsed.clone(), size))) {
        let (preset, known) = (parsed.editable().unwrap(), warnings(&parsed));
        let copy = adapted(&parsed, Display::usual_for(Some(preset)), size).unwrap();
        assert!(warnings(&copy).iter().all(|code| known.contains(code)), "{:?}\n{}", warnings(&copy), copy.text);
        assert_eq!(copy.editable().unwrap().display, Some(size));
        for word in ["bass", "mid", "treb", "onset", "beat", "time"] {
            assert_eq!(copy.text.matches(word).count(), parsed.text.matches(word).count(), "{}", copy.text);
        }
    }
}

#[test]
fn a_presets_own_display_is_used_unless_a_size_is_given() {
    let folder = Folder::new();
    folder.write("a.toml", preset("size=3\n[studio]\ndisplay = \"90x160\"\n"));
    for (options, size) in [("", Size::new(90, 160)), ("--size 64x32", Size::new(64, 32))] {
        folder.run(&format!("render a.toml -o a.png {options}")).assert(0, "");
        assert_eq!(png_frames(&folder.path("a.png"))[0].0.size, size);
    }
}
