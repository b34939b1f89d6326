//! The review as the window shows it.

use std::time::Instant;

use emitter_studio::ui::Command;
use emitter_studio::workspace::Side::{A, B};
use emitter_studio::workspace::{Action, Showing, Standing};

use crate::losing_work::tick_until;
use crate::review::{case, strobe};
use crate::support::*;
use crate::window::open;

#[test]
fn flashing_is_found_said_before_an_export_fixed_and_remembered() {
    let (mut window, _folder) = open(&case("hit_flash"));
    window.review();
    assert!(window.shows("It flashes"));
    window.press(Command::Export);
    window.click("GIF");
    assert!(window.shows("This preset flashes. At 120 BPM"));
    window.click("Cancel");
    let fix = window.workspace().reviews.of(A).unwrap().findings[0].fixes[0].label.clone();
    window.click(&fix);
    window.review();
    assert!(!window.shows("It flashes") && window.steps() == [fix]);
    window.workspace().perform(Action::Undo);
    window.harness.run_steps(2);
    assert!(window.shows("It flashes") && window.workspace().reviews.standing(A) == Some(Standing::Done));
}

#[test]
fn an_export_is_checked_on_its_own_frames() {
    let (mut window, _folder) = open(&strobe("time > 71"));
    window.review();
    window.press(Command::Export);
    window.click("GIF");
    window.wait_for(|window| window.shows("No flashes were found in these frames"));
    window.enter("First frame", "4200");
    window.wait_for(|window| window.shows("0:01 into this animation it flashes"));
}

#[test]
fn the_export_formats_stay_under_the_pointer_as_rows_come_and_go() {
    let (mut window, _folder) = open(&case("pulse"));
    window.review();
    window.press(Command::Export);
    let [before, after] = ["PNG", "GIF"].map(|format| {
        window.click(format);
        window.harness.run_steps(3);
        ["GIF", "Cancel"].map(|name| window.control(name).rect())
    });
    assert_eq!(before[0], after[0]);
    assert!(before[1].top() < after[1].top());
}

#[test]
fn full_screen_waits_to_hear_whether_the_picture_flashes() {
    for (name, flashes) in [("hit_flash", true), ("pulse", false)] {
        let (mut window, _folder) = open(&case(name));
        window.workspace().reviews.is_on = true;
        window.workspace().tick();
        window.workspace().perform(Action::Show(Showing::FullScreen, true));
        assert!(window.workspace().showing.is_empty());
        window.workspace().perform(Action::Show(Showing::FullScreen, false));
        assert!(window.workspace().about_to_show.is_none());
        window.workspace().perform(Action::Show(Showing::FullScreen, true));
        window.review();
        assert_eq!(window.workspace().showing.is_empty(), flashes);
        assert_eq!(window.workspace().prompts.question().is_some(), flashes);
    }
}

#[test]
fn a_drag_leaves_the_review_plainly_stale_until_it_ends() {
    let (mut window, _folder) = open(&case("pulse"));
    window.review();
    window.click("Open the review");
    assert!(window.shows("Reactivity: 0.053, passes") && window.shows("Bass: answers in 0.02 s"));
    assert!(window.shows("Mid: no answer"));
    let at = window.hold("Amount of bass on Size", [-300.0, 0.0]);
    window.settle();
    assert!(window.shows("Out of date") && window.workspace().reviews.standing(A) == Some(Standing::Stale));
    window.release(at);
    window.review();
    assert!(!window.shows("Out of date") && !window.shows("Reactivity: 0.053"));
}

#[test]
fn in_software_the_exact_picture_waits_for_the_scores_and_no_longer() {
    let (mut window, _folder) = open(&case("pulse"));
    let workspace = window.workspace();
    (workspace.reviews.is_on, workspace.reviews.is_in_software) = (true, true);
    workspace.tick();
    let lapses_at = Instant::now() + workspace.reviews.claim_on_the_cores().unwrap();
    workspace.reviews.is_in_software = false;
    assert_eq!(workspace.reviews.claim_on_the_cores(), None);
    workspace.reviews.is_in_software = true;
    tick_until(workspace, |workspace| {
        let is_scored = workspace.reviews.of(A).is_some_and(|review| review.scores.response.is_some());
        assert!(is_scored || workspace.reviews.claim_on_the_cores().is_some() || Instant::now() >= lapses_at);
        is_scored
    });
    assert_eq!(workspace.reviews.claim_on_the_cores(), None);
}

#[test]
fn both_sides_are_reviewed_and_a_song_is_scanned_to_its_end() {
    let (mut window, _folder) = open(&case("kick_flash").replace("0.9", "0.4"));
    window.workspace().perform(Action::OpenAny(sound("song")));
    window.click("Backdrop section");
    window.click("Compare Backdrop light");
    window.enter("Backdrop light of B", "0.1 + 0 * bass");
    window.review();
    let [a, b] = [A, B].map(|side| window.workspace().reviews.of(side).unwrap().scores.drive_scan.clone().unwrap());
    assert!(a.fails() && !a.moments.is_empty() && !b.fails(), "{:?}", [a.shares, b.shares]);
    window.workspace().perform(Action::Show(Showing::FullScreen, true));
    assert_eq!(window.workspace().prompts.question().unwrap().heading(), "A flashes");
}

#[test]
fn render_says_that_an_animation_flashes() {
    let folder = Folder::new();
    folder.write("a.toml", case("red_strobe"));
    folder.run("render a.toml -o a.gif --size 64x36 --duration 1.5").assert(0, "it flashes");
    assert_eq!(folder.run("render a.toml -o a.png --size 64x36").stderr, "");
}
