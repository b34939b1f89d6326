//! Feedback, the kaleidoscope, paper and the layer: every route to a frame, the verdicts, and the command line.

use emitter_studio::analysis::Fold;
use emitter_studio::lint::{Checker, Code};
use emitter_studio::preset::{Edit, Emitter, EmitterEdit, ParsedPreset, Size, builtin};
use emitter_studio::render::{Detail, Effort, ExactRenderer, Image, Preview, Quality, Refine};
use emitter_studio::sim::{Display, Monitor, Scene, Simulation};

use crate::pictures::{at_rest, rendered};
use crate::support::*;

const SCREEN: Size = Size::new(320, 180);
const SPARKS: &str = "spawn_rate=40; size=3; launch_speed=2; brightness=1 + 6 * beat";
const SNOW: &str = "[layer.params]\nspawn_rate = '23'\nsource_y = '0.9'\nsize = '4'\nshape = '1'\nhue = '0.4'\n";

fn with_snow(params: &str, keys: &str) -> String {
    preset(&format!("{params}\n[layer]\nsystem = 'emitter'\n{keys}\n{SNOW}"))
}

fn is_black(image: &Image) -> bool {
    image.rgb.iter().all(|byte| *byte <= 1)
}

fn raises(text: &str, code: Code) -> bool {
    Checker::default().check(&ParsedPreset::new(text)).iter().any(|finding| finding.code == code)
}

#[test]
fn a_sought_frame_is_within_a_level_of_a_played_one_with_each_stage_on() {
    for text in [
        preset(&format!("{SPARKS}; trails=0.9; fb_zoom=1 + 3 * bass; fb_rotate=sin(time); fb_dy=-0.2")),
        preset(&format!("{SPARKS}; trails=0.9; fb_warp=6\n[feedback]\nwarp = 'swirl'\nblend = 'add'\n")),
        preset(&format!("{SPARKS}; trails=0.85 + 0.1 * bass; exposure=0.3\n[feedback]\nblend = 'add'\n")),
        preset(&format!(
            "{SPARKS}; trails=0.8; kaleido_order=5 + 2 * bass; kaleido_angle=time; kaleido_radial=2; bloom_amount=1"
        )),
        preset(&format!("{SPARKS}; trails=0.8; bg_bright=0.8; bg_paper=bar_phase < 0.6")),
        with_snow("spawn_rate=0; trails=0.9; fb_dx=0.3", ""),
        with_snow(&format!("{SPARKS}; trails=0.9; kaleido_order=4; bloom_amount=1"), "join = 'over'\nmix = 'bass'"),
    ] {
        let scene = small(scene_of(&text));
        let mut played = ExactRenderer::new(&GPU, scene.clone()).unwrap();
        (1..300).for_each(|frame| drop(played.draw(frame).unwrap()));
        let (played, sought) = (played.image(300).unwrap(), rendered(&scene, 300));
        assert!(!is_black(&sought) && difference(&played, &sought).largest <= 1, "{text}");
        // The preview gets there in slices.
        let previewed = at_rest(&mut Preview::new(&GPU, scene, Detail::Display).unwrap(), 300, SCREEN);
        assert_eq!(previewed, sought, "{text}");
    }
}

#[test]
fn a_draft_moves_the_past_as_the_exact_picture_does() {
    let display = Display { size: Size::new(1280, 720), ..Display::default() };
    for (movement, keys) in [
        ("fb_zoom=3; fb_rotate=2; fb_center_x=0.4", ""),
        ("fb_dx=0.5; fb_dy=-0.4", "blend = 'add'"),
        ("fb_warp=6", "warp = 'swirl'"),
        ("fb_warp=1", "warp = 'ripple'"),
        ("fb_warp=6", "warp = 'fisheye'"),
    ] {
        let preview = |movement: &str| {
            let params = format!("spawn_rate=20; size=6; launch_speed=2; trails=0.9; {movement}\n[feedback]\n{keys}\n");
            Preview::new(&GPU, Scene { display, ..scene(&params) }, Detail::Display).unwrap()
        };
        let draft = |preview: &mut Preview, frame: u32| {
            let (texture, quality) =
                preview.update(frame.into(), SCREEN, Effort { share: 1.5e6 / GPU.frame_budget(), refine: Refine::Yes });
            assert_eq!(quality, Quality::Draft(SCREEN));
            GPU.read(&texture).unwrap()
        };
        let [exact, unmoved] = [movement, "hue=0"].map(|movement| at_rest(&mut preview(movement), 120, SCREEN));
        let (mut paused, mut playing) = (preview(movement), preview(movement));
        // Each pass of a draft that is held still sketches more of the past.
        let [.., sought] = [120; 6].map(|frame| draft(&mut paused, frame));
        let [.., played] = [90, 93, 96, 99, 102, 105, 108, 111, 114, 117, 120].map(|frame| draft(&mut playing, frame));
        for (how, draft) in [("sought", sought), ("played", played)] {
            let (error, movements_share) = (difference(&draft, &exact).mean, difference(&unmoved, &exact).mean);
            assert!(error < movements_share / 3.0, "{how} with {movement} {keys}: {error} of {movements_share}");
        }
    }
}

#[test]
fn an_emitter_that_is_moved_into_the_layer_draws_the_same_picture() {
    for builtin in builtin::ALL {
        let before = ParsedPreset::new(builtin.text);
        if let Ok(after) = before.edited(&[Edit::Emitters(EmitterEdit::MoveToLayer)]) {
            let [before, after] = [&before, &after].map(|parsed| rendered(&small(scene_of(&parsed.text)), 20));
            assert_eq!(before, after, "{}", builtin.file_name);
        }
    }
}

#[test]
fn a_new_or_duplicated_emitter_is_seen_and_raises_nothing() {
    let new = ParsedPreset::new(builtin::NEW);
    let alone = rendered(&small(scene_of(builtin::NEW)), 240);
    for edit in [EmitterEdit::Add, EmitterEdit::Duplicate(Emitter::Main)] {
        let parsed = new.edited(&[Edit::Emitters(edit)]).unwrap();
        assert_eq!(Checker::default().check(&parsed), [], "{edit:?}");
        let both = rendered(&small(scene_of(&parsed.text)), 240);
        let lit = |image: &Image| image.rgb.iter().filter(|byte| **byte > 40).count();
        assert!(lit(&both) > lit(&alone) * 13 / 10, "{edit:?}");
    }
}

#[test]
fn a_muted_emitter_is_left_out_and_an_unfolded_picture_is_the_plain_one() {
    let monitored = |text: &str, monitor| {
        let mut preview = Preview::new(&GPU, small(scene_of(text)), Detail::Display).unwrap();
        at_rest(&mut preview, 90, SCREEN);
        preview.set_monitor(monitor);
        at_rest(&mut preview, 90, SCREEN)
    };
    let plain = |text: String| rendered(&small(scene_of(&text)), 90);
    let (both, muting) = (with_snow(SPARKS, ""), |is_muted| Monitor { is_muted, is_unfolded: false });
    assert_eq!(monitored(&both, muting([false, true])), plain(preset(SPARKS)));
    assert_eq!(monitored(&both, muting([true, false])), plain(with_snow("spawn_rate=0", "")));
    let folded = preset(&format!("{SPARKS}; kaleido_order=6"));
    assert_eq!(monitored(&folded, Monitor { is_unfolded: true, ..Monitor::default() }), plain(preset(SPARKS)));
}

#[test]
fn a_mark_is_said_to_be_in_the_slice_when_it_is_drawn() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut seen = 0;
    for _ in 0..60 {
        let fold = rng
            .choice([
                "kaleido_order=3",
                "kaleido_order=2; kaleido_edge=0",
                "kaleido_radial=2",
                "kaleido_order=4; kaleido_center_x=0.3; kaleido_center_y=0.4",
            ])
            .unwrap();
        let place = glam::Vec2::new(between(&mut rng, -0.6, 1.7), between(&mut rng, -0.9, 0.5));
        let still = format!(
            "source_width=0; source_y=0; gravity=0; launch_speed=0; size=1.5; pan_x={}; pan_y={}",
            place.x, place.y
        );
        let scene = small(scene(&format!("{still}; {fold}")));
        let fold_shape = Fold::new(&Simulation::new(scene.clone(), Emitter::Main).at(30).values, 16.0 / 9.0).unwrap();
        // A mark that only touches the slice could go either way.
        let near = [glam::Vec2::X, glam::Vec2::Y, -glam::Vec2::X, -glam::Vec2::Y]
            .map(|step| fold_shape.shows(place + 0.04 * step));
        if near.iter().all(|shows| *shows == near[0]) {
            assert_eq!(!is_black(&rendered(&scene, 30)), near[0], "{fold} at {place}");
            seen += usize::from(near[0]);
        }
    }
    assert!((8..45).contains(&seen), "{seen}");
}

#[test]
fn marks_that_are_left_out_for_missing_the_slice_would_not_have_shown() {
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..24 {
        let [order, x, y, edge, tile, radial] =
            [(2.0, 9.0), (0.0, 1.0), (0.0, 1.0), (0.0, 2.0), (-2.0, 3.0), (-3.0, 3.0)]
                .map(|(low, high)| between(&mut rng, low, high));
        let fold = format!(
            "kaleido_order={order}; kaleido_center_x={x}; kaleido_center_y={y}; kaleido_edge={edge}; kaleido_tile={tile}; kaleido_radial={radial}"
        );
        let display = Display { size: rng.choice([SCREEN, Size::new(120, 320)]).unwrap(), ..Display::default() };
        // With trails on, every mark is drawn.
        let [some, all] = ["0", "0.00001"].map(|trails| {
            rendered(
                &Scene { display, ..scene(&format!("size=5; launch_speed=2.6; prewarm=1; trails={trails}; {fold}")) },
                2,
            )
        });
        assert!(difference(&some, &all).largest <= 1, "{fold}");
    }
}

#[test]
fn a_pop_on_paper_is_raised_when_a_birth_darkens_the_page() {
    let page =
        "source_y=0; source_width=0; gravity=0; launch_speed=0; size=9; spawn_fade=0.35; bg_bright=0.8; bg_paper=1";
    for (route, darkens) in
        [("hue=0", true), ("occlude=0", true), ("trails=0.3", true), ("trails=0.3; occlude=0", false)]
    {
        let first_frame = |rate: u32| rendered(&small(scene(&format!("{page}; {route}; spawn_rate={rate}"))), 1);
        let (with, without) = (first_frame(1), first_frame(0));
        let darkest = with.rgb.iter().zip(&without.rgb).map(|(with, without)| without.saturating_sub(*with)).max();
        assert_eq!(darkest > Some(20), darkens, "{route}");
        assert_eq!(raises(&preset(&format!("{page}; {route}; spawn_rate=1")), Code::UnpayablePop), darkens, "{route}");
    }
}

#[test]
fn the_command_line_reads_and_sets_the_layer() {
    let folder = Folder::new();
    let text = with_snow("spawn_rate=60", "");
    folder.write("a.toml", &text);
    let rows = |args: &str| folder.run(&format!("objects a.toml --frame 30 {args}")).stdout.lines().count() - 1;
    assert_eq!((rows(""), rows("--layer")), (30, 12));
    assert!(folder.run("info a.toml --layer").stdout.contains("the layer"));
    folder
        .run("set a.toml layer.size=2 layer.join=over layer.blend=Add layer.mix=bass feedback.warp=swirl")
        .assert(0, "");
    let expected = text
        .replace("size = '4'", "size = '2'")
        .replace("system = 'emitter'\n", "system = 'emitter'\njoin = 'over'\nblend = 'add'\nmix = 'bass'\n");
    assert_eq!(scene_of(&folder.read("a.toml")), scene_of(&format!("{expected}[feedback]\nwarp = 'swirl'")));
    folder.run("set a.toml layer.trails=0.5").assert(2, "both emitters share `trails`");
    folder.run("set a.toml layer.sise=2").assert(2, "`layer.size`");
    folder.run("set a.toml layer.join=top").assert(2, "under, over");
    folder.write("one.toml", preset(""));
    folder.run("info one.toml --layer").assert(2, "no emitter in its [layer]");
}

#[test]
fn a_guest_is_edited_alone_and_its_host_is_left_as_it_was() {
    let folder = Folder::new();
    let text = format!("system = 'swarm'\n[params]\nsize = '9'\n[layer]\nsystem = 'emitter'\n{SNOW}");
    folder.write("a.toml", &text);
    assert!(folder.run("check a.toml").stdout.contains("the swarm scene that hosts this emitter"));
    assert_eq!(rendered(&small(scene_of(&text)), 60), rendered(&small(scene_of(&with_snow("spawn_rate=0", ""))), 60));
    assert_ne!(folder.run("set a.toml size=2").code, 0);
    folder.run("set a.toml layer.size=2").assert(0, "");
    assert_eq!(folder.read("a.toml"), text.replace("size = '4'", "size = '2'"));
}
