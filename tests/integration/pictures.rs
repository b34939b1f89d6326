//! The engine's recorded frames, and that every route to a frame gives the same picture.

use std::path::Path;

use emitter_studio::jobs::Progress;
use emitter_studio::preset::Size;
use emitter_studio::render::{
    BackgroundRenderer, Detail, Effort, ExactRenderer, Gpu, Image, Playhead, Preview, Quality, Reel, Refine, Take,
};
use emitter_studio::sim::{Display, Emitters, Scene};

use crate::support::*;

const COMETS: &str =
    "spawn_rate=40; size=3; brightness=2 + 30 * beat; trails=0.9 * (bar_phase < 0.8); bloom_amount=0.5; bg_bright=0.05";

pub fn assert_frames_match(list: &Path) {
    let mut failures = Vec::new();
    for case in Case::all(list) {
        let ours = ExactRenderer::new(&GPU, case.scene()).unwrap().image(case.frames).unwrap();
        let difference = difference(&ours, &png_frames(&case.recording("png"))[0].0);
        println!("{} on {}: {difference:?}", case.name, GPU.describe());
        if difference.mean > 0.5 || difference.share_over_two > 0.01 {
            failures.push(case.name);
        }
    }
    assert_eq!(failures, [""; 0]);
}

pub fn rendered(scene: &Scene, frame: u32) -> Image {
    ExactRenderer::new(&GPU, scene.clone()).unwrap().image(frame).unwrap()
}

pub fn at_rest(preview: &mut Preview, frame: u32, screen: Size) -> Image {
    let updates =
        std::iter::repeat_with(|| preview.update(frame.into(), screen, Effort { share: 0.05, refine: Refine::Yes }));
    let (texture, _) = updates.take(10_000).find(|(_, quality)| *quality == Quality::Exact).expect("it refines");
    GPU.read(&texture).unwrap()
}

#[test]
fn frames_match_the_recordings() {
    assert_frames_match(&cases().join("picture.json"));
}

#[test]
fn frames_match_the_recordings_of_each_stage() {
    assert_frames_match(&cases().join("stages.json"));
}

#[test]
fn frames_match_whether_drawn_together_or_alone() {
    let (renderer, progress) = (BackgroundRenderer::default(), Progress::default());
    let flickering = scene("size=9; trails=0.8 * (mod(time, 0.1) < 0.07); bloom_amount=2 * (mod(time, 0.08) < 0.05)");
    let staged = ["fb_add", "full_fireflies", "full_mandala", "full_print", "layer_add", "paper_layered"]
        .map(|name| scene_of(&text_of(cases().join(format!("stage_{name}.toml")))));
    // A frame that comes twice keeps its trails for the next sheet, in the lane that they were drawn in.
    let frames = Vec::from_iter((31..=38).chain(38..=47).chain([47, 50, 60, 40]));
    for (index, scene) in staged.into_iter().chain([flickering]).enumerate() {
        let scene = Scene { display: Display { size: Size::new(128, 72), ..Display::default() }, ..scene };
        let mut reel = Reel::new(&renderer, Emitters::new(scene.clone()), &progress).unwrap();
        let together = Vec::from_iter(reel.play(frames.iter().map(|frame| (*frame, Take::Whole))).map(Result::unwrap));
        assert_eq!(together.len(), frames.len());
        let mut alone = ExactRenderer::new(&GPU, scene).unwrap();
        for (frame, picture) in frames.iter().zip(&together) {
            let difference = difference(picture, &alone.image(*frame).unwrap());
            assert!(difference.largest <= 1, "scene {index}, frame {frame}: {difference:?}");
        }
    }
}

#[test]
fn trails_keep_no_negative_light() {
    let [negative, none] =
        [-9, 0].map(|light| format!("size=9; brightness={light}; trails=0.5; bg_bright=0.5; occlude=0"));
    assert_eq!(rendered(&small(scene(&negative)), 60), rendered(&small(scene(&none)), 60));
}

#[test]
fn a_draft_that_jumps_to_between_frames_shows_nothing_of_where_it_was() {
    let (scene, screen) = (scene("spawn_rate=40; size=3; trails=0.9"), Size::new(320, 180));
    let drafts = [&[][..], &[400, 401]].map(|earlier| {
        let mut preview = Preview::new(&GPU, scene.clone(), Detail::Display).unwrap();
        let mut draw =
            |playhead| preview.update(playhead, screen, Effort { share: 5e5 / GPU.frame_budget(), refine: Refine::No });
        earlier.iter().for_each(|frame: &u32| drop(draw((*frame).into())));
        GPU.read(&draw(Playhead { frame: 100, between: 0.5 }).0).unwrap()
    });
    assert_eq!(difference(&drafts[0], &drafts[1]).largest, 0);
}

#[test]
fn a_sought_frame_is_within_a_level_of_a_played_one() {
    let scene = small(scene(COMETS));
    let mut played = ExactRenderer::new(&GPU, scene.clone()).unwrap();
    for frame in 1..=260 {
        played.draw(frame).unwrap();
        if [95, 110, 125, 260].contains(&frame) {
            assert!(difference(&played.image(frame).unwrap(), &rendered(&scene, frame)).largest <= 1, "frame {frame}");
        }
    }
}

#[test]
fn ink_that_magnifies_faint_light_still_gets_all_its_trails() {
    for (gamma, bloom) in [(0.05, 0.0), (0.1, 1.0), (0.3, 0.0), (0.6, 1.0)] {
        let scene = small(scene(&format!(
            "spawn_rate=40; size=3; trails=0.85; ink_amount=1; ink_gamma={gamma}; bloom_amount={bloom}"
        )));
        let mut played = ExactRenderer::new(&GPU, scene.clone()).unwrap();
        (1..200).for_each(|frame| drop(played.draw(frame).unwrap()));
        let difference = difference(&played.image(200).unwrap(), &rendered(&scene, 200));
        assert!(difference.largest <= 1, "gamma {gamma}: {difference:?}");
    }
}

#[test]
fn a_paused_preview_is_what_render_writes() {
    let folder = Folder::new();
    folder.write("a.toml", preset(COMETS));
    assert_eq!(folder.run("render a.toml -o a.png --size 320x180 --frame 200").code, 0);
    let mut preview = Preview::new(&GPU, small(scene("size=9")), Detail::Display).unwrap();
    at_rest(&mut preview, 200, Size::new(320, 180));
    preview.set_scene(&small(scene(COMETS))).unwrap();
    at_rest(&mut preview, 300, Size::new(320, 180));
    assert!(
        difference(&at_rest(&mut preview, 200, Size::new(320, 180)), &png_frames(&folder.path("a.png"))[0].0).largest
            <= 1
    );
}

#[test]
fn trails_begun_for_one_frame_are_not_mistaken_for_anothers() {
    let (scene, screen) = (small(scene("spawn_rate=40; size=3; trails=0.9")), Size::new(320, 180));
    let mut preview = Preview::new(&GPU, scene.clone(), Detail::Display).unwrap();
    let share = 2e5 / GPU.frame_budget();
    for target in (280..300).step_by(4) {
        (0..3).for_each(|_| drop(preview.update(400.into(), screen, Effort { share, refine: Refine::Yes })));
        assert!(
            difference(&at_rest(&mut preview, target, screen), &rendered(&scene, target)).largest <= 1,
            "frame {target}"
        );
        at_rest(&mut preview, 500, screen);
    }
}

#[test]
fn a_draft_that_is_held_still_gets_its_whole_trails_long_before_the_exact_picture() {
    let display = Display { size: Size::new(1280, 720), ..Display::default() };
    let mut preview =
        Preview::new(&GPU, Scene { display, ..scene("spawn_rate=60; size=3; trails=0.94") }, Detail::Display).unwrap();
    let (screen, effort) = (Size::new(320, 180), Effort { share: 5e5 / GPU.frame_budget(), refine: Refine::Yes });
    let mut draft = || {
        let (texture, quality) = preview.update(120.into(), screen, effort);
        assert_eq!(quality, Quality::Draft(screen));
        GPU.read(&texture).unwrap()
    };
    let [first, .., last] = [(); 12].map(|()| draft());
    let exact = at_rest(&mut preview, 120, screen);
    assert!(difference(&last, &exact).mean < difference(&first, &exact).mean / 3.0);
}

#[test]
fn only_an_exact_picture_that_is_far_off_is_kept_waiting() {
    let (screen, effort) = (Size::new(320, 180), Effort { share: 5e5 / GPU.frame_budget(), refine: Refine::IfNear });
    let display = Display { size: Size::new(1280, 720), ..Display::default() };
    for (trails, at_last) in [(0.0, Quality::Exact), (0.94, Quality::Draft(screen))] {
        let scene = Scene { display, ..scene(&format!("spawn_rate=60; size=3; trails={trails}")) };
        let mut preview = Preview::new(&GPU, scene, Detail::Display).unwrap();
        let mut update = || (preview.update(120.into(), screen, effort).1, preview.is_refining());
        assert_eq!(update(), (Quality::Draft(screen), true));
        assert_eq!((0..30).map(|_| update()).find(|(_, is_refining)| !is_refining), Some((at_last, false)));
    }
}

#[test]
fn a_small_draft_keeps_the_displays_bloom() {
    let bloomy = scene("spawn_rate=8; size=5; brightness=8; bloom_amount=2; bloom_radius=3");
    let display = Scene { display: Display { size: Size::new(1280, 720), ..Display::default() }, ..bloomy.clone() };
    let mut preview = Preview::new(&GPU, display, Detail::Display).unwrap();
    let share = 5e5 / GPU.frame_budget();
    let (texture, quality) = preview.update(120.into(), Size::new(320, 180), Effort { share, refine: Refine::No });
    assert_eq!(quality, Quality::Draft(Size::new(320, 180)));
    let (draft, exact) = (GPU.read(&texture).unwrap(), at_rest(&mut preview, 120, Size::new(320, 180)));
    assert!(difference(&draft, &exact).mean < difference(&rendered(&small(bloomy), 120), &exact).mean / 4.0);
}

#[test]
fn a_tile_looks_like_the_displays_picture_made_small() {
    let (scene, tile) = (scene("spawn_rate=60; size=2; brightness=4; trails=0.8; bloom_amount=1"), Size::new(240, 135));
    let [as_tile, whole, earlier] = [(Detail::Tile, 120), (Detail::Display, 120), (Detail::Tile, 110)]
        .map(|(detail, frame)| at_rest(&mut Preview::new(&GPU, scene.clone(), detail).unwrap(), frame, tile));
    assert!(difference(&as_tile, &whole).mean < difference(&earlier, &whole).mean / 5.0);
}

#[test]
fn huge_marks_drawn_in_slices_are_the_same_picture() {
    let scene = small(scene("size=300; spawn_rate=30; brightness=0.02"));
    assert_eq!(
        at_rest(&mut Preview::new(&GPU, scene.clone(), Detail::Display).unwrap(), 120, Size::new(320, 180)),
        rendered(&scene, 120)
    );
}

#[test]
fn a_shader_that_is_not_ready_is_not_waited_for_and_spoils_no_picture() {
    let (gpu, screen) = (Gpu::headless().unwrap(), Size::new(320, 180));
    let [glints, hearts] = ["0", "4"].map(|shape| small(scene(&format!("size=4; trails=0.7; shape={shape}"))));
    let (mut preview, effort) =
        (Preview::new(&gpu, glints, Detail::Display).unwrap(), Effort { share: 9.0, refine: Refine::Yes });
    let (shown, _) = preview.update(100.into(), screen, effort);
    let before = gpu.read(&shown).unwrap();
    preview.set_scene(&hearts).unwrap();
    assert!(preview.try_update(100.into(), screen, effort).is_none() || gpu.describe().ends_with(" gl"));
    assert!(gpu.read(&shown).unwrap() == before || gpu.describe().ends_with(" gl"));
    let mut tries = std::iter::repeat_with(|| preview.try_update(100.into(), screen, effort)).flatten();
    let (exact, _) = tries.find(|(_, quality)| *quality == Quality::Exact).unwrap();
    assert_eq!(gpu.read(&exact).unwrap(), rendered(&hearts, 100));
}
