//! What only the window's own pixels show. `docs/remake` takes the snapshots again; look at each before keeping it.

use std::fs::File;

use egui::{Rect, pos2};
use emitter_studio::export::write_png;
use emitter_studio::preset::Size;
use emitter_studio::render::Image;
use emitter_studio::sim::Display;
use emitter_studio::ui::Command;

use crate::driver::Window;
use crate::support::*;

fn showing(params: &str) -> (Window, Folder) {
    let (folder, mut window) = (Folder::new(), Window::with_viewport());
    window.workspace().perform(choosing_display(Size::new(640, 360)));
    window.open(&folder.write("a.toml", preset(params)));
    (window, folder)
}

fn crop(image: &Image, rect: Rect) -> Image {
    let [left, top, right, bottom] = [rect.left(), rect.top(), rect.right(), rect.bottom()].map(|edge| edge as usize);
    let rows = image.rgb.chunks(3 * image.size.width as usize).take(bottom).skip(top);
    let rgb = rows.flat_map(|row| &row[3 * left..3 * right]).copied().collect();
    Image { size: Size::new((right - left) as u32, (bottom - top) as u32), rgb }
}

fn light(image: &Image) -> f32 {
    image.rgb.iter().map(|byte| f32::from(*byte)).sum::<f32>() / image.rgb.len() as f32
}

/// Adapters may round a blend differently, but no pixel may move.
#[track_caller]
fn assert_snapshot(window: &mut Window, name: &str, [left, top, right, bottom]: [f32; 4]) {
    let found = crop(&window.picture_at_rest(), Rect::from_min_max(pos2(left, top), pos2(right, bottom)));
    let path = cases().join(format!("window/{name}.png"));
    if std::env::var_os("REMAKE_DOCS").is_some() {
        write_png(found.clone(), File::create(&path).unwrap()).unwrap();
    }
    let difference = difference(&found, &png_frames(&path)[0].0);
    assert!(difference.largest <= 2, "{name}: {difference:?}");
}

#[test]
fn the_panels_look_as_they_did() {
    let (mut window, _folder) = showing("spawn_rate=80 + 200 * bass; source_y=-0.5; launch_speed=1.6");
    window.click("Animate Rate");
    assert_snapshot(&mut window, "controls", [920.0, 38.0, 1280.0, 520.0]);
    assert_snapshot(&mut window, "findings", [920.0, 524.0, 1280.0, 696.0]);
    assert_snapshot(&mut window, "plots", [0.0, 430.0, 918.0, 696.0]);
}

#[test]
fn the_picture_is_in_its_true_colour() {
    let (mut window, _folder) = showing("spawn_rate=0; ink_amount=1; paper_bright=0.5");
    window.press(Command::ToggleHandles);
    let middle = Rect::from_center_size(window.control("Picture").rect().center().round(), egui::Vec2::splat(2.0));
    assert_eq!(crop(&window.picture_at_rest(), middle).rgb, [188; 12]);
}

#[test]
fn each_side_of_a_comparison_shows_just_what_its_preset_would_alone() {
    let flipped_to_a_then_b = |params: &str, b_fade: &str| {
        let (mut window, _folder) = showing(params);
        [Command::ToggleHandles, Command::TogglePops, Command::CompareFade].into_iter().for_each(|it| window.press(it));
        window.enter("Spawn fade of B", b_fade);
        window.key(egui::Key::Escape);
        let sides = [(); 2].map(|()| {
            window.press(Command::Flip);
            // Below the label that names the side.
            crop(&window.picture_at_rest(), window.control("Picture").rect().shrink(36.0))
        });
        [sides[1].clone(), sides[0].clone()]
    };
    let sky = |fade: &str| format!("source_y=-0.3; size=4; brightness=2; trails=0.5; spawn_fade={fade}");
    let ([sharp, faded], [faded_as_a, sharp_as_b]) =
        (flipped_to_a_then_b(&sky("0"), "0.8"), flipped_to_a_then_b(&sky("0.8"), "0"));
    assert!(sharp == sharp_as_b && faded == faded_as_a);
    assert!(light(&faded) < 0.9 * light(&sharp));
}

#[test]
fn playing_shows_moving_drafts_that_look_like_the_exact_picture_which_a_pause_brings() {
    let (mut window, _folder) = showing("source_y=-0.9; size=4; trails=0.8; bloom_amount=0.5; prewarm=1.3");
    window.workspace().perform(choosing_display(Display::default().size));
    [Command::ToggleHandles, Command::TogglePops, Command::PlayPause].into_iter().for_each(|it| window.press(it));
    let frame = window.control("Picture").rect();
    let [earlier, draft] = [(); 2].map(|()| {
        window.harness.run_steps(10);
        assert!(window.shows("Draft "));
        crop(&window.picture(), frame)
    });
    window.workspace().playback.transport.set_playing(false);
    let exact = crop(&window.picture_at_rest(), frame);
    assert!(difference(&draft, &exact).mean < difference(&draft, &earlier).mean / 3.0);
    assert_near(light(&draft) / light(&exact), 1.0, 0.1, "the draft's light");
}
