//! A preset whose marks never show.

use std::f32::consts::PI;

use glam::Vec2;

use super::{Code, Finding, Fix, Leeway, secs, up_to};
use crate::analysis::{Playthrough, Thrown, pans_into_slice, paying_fade};
use crate::expr::number;
use crate::preset::Param::{self, *};
use crate::preset::{Blend, Choice, Edit, Emitter};
use crate::sim::clock;

/// A mark that only grazes the edge does not count as seen.
const MARGIN: f32 = 0.1;
/// In 8-bit levels. Anything fainter is lost in the dither.
const FAINTEST: f32 = 2.0;
/// Levels times frames in view: a faint mark is seen if it stays, and a fleeting one if it is bright.
const LEAST_IMPRESSION: f32 = 64.0;
const GLANCES: [f32; 5] = [0.5, 0.3, 0.7, 0.1, 0.9];

pub fn check(playthrough: &Playthrough) -> Vec<Finding> {
    if playthrough.curves.used(1).blend_over().is_some_and(Blend::needs_light) {
        return shadow(playthrough).into_iter().collect();
    }
    let mut impressions = playthrough.seen().filter_map(|mark| impression(playthrough, mark)).peekable();
    let gets_inside = impressions.peek().is_some();
    if impressions.any(|impression| impression >= LEAST_IMPRESSION) {
        return Vec::new();
    }
    let moment = playthrough.typical_moment();
    let misses_the_slice = !gets_inside
        && moment.view().fold.is_some()
        && playthrough
            .marks()
            .iter()
            .any(|mark| moment.view().unfolded().inset(MARGIN).stretches(mark.flight()).secs() > 0.0);
    let blank = [Zoom, PanX, PanY, Hue, HueCenter, HueSpread, Saturation]
        .into_iter()
        .find(|param| !playthrough.typical(*param).is_finite());
    let is_off = |param: &Param| {
        playthrough.extent(*param).max <= 0.0 && (*param != Size || playthrough.extent(Size).min == 0.0)
    };
    let is_fleeting = playthrough.seen().all(|mark| mark.in_view.secs() < 2.0 * clock::DT);
    let finding = if playthrough.marks().is_empty() {
        let length = secs(clock::seconds(playthrough.frames()) as f32);
        to_default(
            playthrough,
            SpawnRate,
            format!("The rate never rises above 0 in {length} of the drive, so no mark is born."),
        )
    } else if let Some(param) = blank {
        Finding::of(
            playthrough,
            Code::NeverVisible,
            &[param],
            format!("`{}` is not a number, so no mark is drawn.", param.key()),
        )
        .with_fixes([Fix::new(
            format!("Reset {}", param.label().to_lowercase()),
            vec![Edit::Reset(playthrough.address(param))],
        )])
    } else if let Some(param) =
        [Brightness, Exposure, Size].into_iter().chain(moment.values.blend_over().map(|_| Mix)).find(is_off)
    {
        to_default(
            playthrough,
            param,
            format!("The {} never rises above 0, so no mark shows.", param.label().to_lowercase()),
        )
    } else if playthrough.seen().next().is_some()
        && is_fleeting
        && playthrough.typical(LaunchSpeed).abs() > *LaunchSpeed.spec().slider.end()
    {
        let speed = number::show(playthrough.typical(LaunchSpeed), 2);
        to_default(
            playthrough,
            LaunchSpeed,
            format!("At speed {speed}, marks cross the frame between one picture and the next."),
        )
    } else if gets_inside {
        let message = "Marks cross the frame, but cannot be told from what is behind them. Look at the brightness, the stretch of palette that they use, and any ink.";
        let to_default =
            |param| Fix::shifting(playthrough, &[(param, playthrough.typical(param), Param::spec(param).default)]);
        let suspects = [Brightness, Exposure, InkAmount, HueSpread];
        Finding::of(playthrough, Code::NeverVisible, &suspects, message).with_fixes(suspects.map(to_default))
    } else if misses_the_slice {
        let message = "Marks cross the frame, but miss the one slice that the kaleidoscope shows: from its centre to the right, and a little down.";
        let pan = |pan: Vec2| {
            Fix::shifting(playthrough, &[(PanX, moment.values[PanX], pan.x), (PanY, moment.values[PanY], pan.y)])
        };
        Finding::of(playthrough, Code::NeverVisible, &[KaleidoOrder, PanX, PanY], message)
            .with_fixes(pans_into_slice(&moment).into_iter().map(pan))
    } else {
        out_of_frame(playthrough)
    };
    // Marks that come to light may turn out to be born in view.
    let fade = Edit::shift(
        &playthrough.scene.preset,
        playthrough.address(SpawnFade),
        playthrough.typical(SpawnFade),
        paying_fade(playthrough.typical(Lifetime)),
    );
    let settings = finding.fixes.iter().filter(|fix| matches!(fix.edits[0], Edit::Base(..)));
    let faded: Vec<Fix> = settings.map(|fix| fix.clone().and(fade.clone())).collect();
    let mut finding = finding.with_fixes(faded).first_if(true);
    finding.fixes.iter_mut().for_each(|fix| fix.leeway = Leeway::Everything);
    vec![finding]
}

/// A layer that only shades what is beneath it is seen however dark it is, but not over nothing.
fn shadow(playthrough: &Playthrough) -> Option<Finding> {
    let (preset, message) =
        (&playthrough.scene.preset, "Its blend gives no light of its own, and there is none beneath it.");
    let screen = Fix::new("Blend by screen", vec![Edit::Choose(Choice::Blend, Blend::Screen.into())])
        .changing(Leeway::Everything);
    (preset.is_idle(Emitter::Main) && !playthrough.stages_at_most().have_backdrop())
        .then(|| Finding::of(playthrough, Code::NeverVisible, &[Mix], message).with_fixes([screen]))
}

/// How much of a mark there is to see, if it is ever drawn well inside the frame.
fn impression(playthrough: &Playthrough, thrown: &Thrown) -> Option<f32> {
    let frames_in_view = (thrown.in_view.secs() / clock::DT).max(1.0);
    let glance = |share: f32| {
        let shading = playthrough.shading(thrown.frame_at(thrown.in_view.age_at(share)));
        let mark = shading.mark(&thrown.object);
        shading.view.inset(MARGIN).contains(mark.position).then(|| shading.contrast(&mark))
    };
    let contrast = GLANCES.into_iter().filter_map(glance).reduce(f32::max)?;
    Some(if contrast >= FAINTEST { contrast * frames_in_view } else { 0.0 })
}

fn to_default(playthrough: &Playthrough, param: Param, message: String) -> Finding {
    let shift = (param, playthrough.typical(param), param.spec().default);
    Finding::of(playthrough, Code::NeverVisible, &[param], message).with_fixes([Fix::shifting(playthrough, &[shift])])
}

fn out_of_frame(playthrough: &Playthrough) -> Finding {
    let to = |param, wanted| (param, playthrough.typical(param), wanted);
    let (angle, height) = (playthrough.typical(LaunchAngle), playthrough.typical(SourceY));
    let moved: Vec<Param> =
        [Zoom, PanX, PanY].into_iter().filter(|param| playthrough.typical(*param) != param.spec().default).collect();
    let hint = match () {
        () if angle.cos().abs() < 0.3 => " Angles start from straight up, so this one throws sideways.",
        () if !moved.is_empty() => " Zoom or pan may have moved the frame away from them.",
        () => "",
    };
    let message = format!(
        "No mark gets inside the frame, thrown at {} with speed {} from a height of {}.{hint}",
        LaunchAngle.spec().show(angle),
        number::show(playthrough.typical(LaunchSpeed), 2),
        number::show(height, 2),
    );
    let inward = to(LaunchAngle, if height > 0.0 { LaunchAngle.spec().snapped(PI) } else { 0.0 });
    // Enough to reach the middle of the frame, by its rise or by its drift.
    let faster = to(LaunchSpeed, up_to(0.05, (2.0 * playthrough.typical(Gravity).max(0.2) * height.abs()).sqrt()));
    let unmoved: Vec<_> = moved.iter().map(|param| to(*param, param.spec().default)).collect();
    let choices = [&[inward][..], &unmoved, &[faster], &[inward, faster]];
    Finding::of(playthrough, Code::NeverVisible, &[LaunchAngle, LaunchSpeed, SourceY], message).with_fixes(
        choices.into_iter().filter(|shifts| !shifts.is_empty()).map(|shifts| Fix::shifting(playthrough, shifts)),
    )
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;

    #[test]
    fn a_quarter_turn_meant_as_up_is_turned_up() {
        check_fix(Code::NeverVisible, "launch_angle=1.57", "launch_angle = \"0\"");
        not_raised(Code::NeverVisible, "launch_angle=1.2");
    }

    #[test]
    fn other_causes_get_their_own_fixes() {
        check_fix(Code::NeverVisible, "launch_speed=0.5", "launch_speed = \"1.85\"");
        check_fix(Code::NeverVisible, "brightness=0", "brightness = \"1\"");
        check_fix(Code::NeverVisible, "spawn_rate=0", "spawn_rate = \"120\"");
        check_fix(Code::NeverVisible, "exposure=0; source_y=0", "spawn_fade = \"0.35\"");
        check_fix(Code::NeverVisible, "pan_y=9", "pan_y = \"0\"");
        check_fix(Code::NeverVisible, "hue=0/0; spin=1", "[params]\nspin");
        check_fix(Code::NeverVisible, "ink_amount=1; ink_bright=1", "ink_amount = \"0\"");
    }

    #[test]
    fn a_narrow_fountain_is_moved_into_the_slice() {
        let narrow = "source_width=0; spread=0.1; pan_x=-0.3; launch_speed=2.2";
        check_fix(Code::NeverVisible, &format!("{narrow}; kaleido_order=6"), "pan_x = \"0.");
        for stages in ["kaleido_tile=3", "kaleido_order=6; trails=0.9; fb_rotate=3"] {
            not_raised(Code::NeverVisible, &format!("{narrow}; {stages}"));
        }
    }

    #[test]
    fn a_zoom_about_the_folds_centre_carries_nothing_into_the_slice() {
        raised(Code::NeverVisible, "kaleido_order=6; source_width=0; spread=0.1; pan_x=-0.6; trails=0.9; fb_zoom=3");
    }

    #[test]
    fn a_shadow_needs_light_beneath_it_and_none_of_its_own() {
        let layer = "\n[layer]\nsystem = 'emitter'\njoin = 'over'\nblend = 'multiply'\n";
        not_raised(Code::NeverVisible, &format!("size=6{layer}params.brightness = '0'\n"));
        check_fix(Code::NeverVisible, &format!("spawn_rate=0{layer}"), "'screen'");
    }

    #[test]
    fn dark_marks_are_seen_on_a_lit_backdrop() {
        not_raised(Code::NeverVisible, "brightness=0; bg_bright=0.4; trails=0.1");
        raised(Code::NeverVisible, "brightness=0; bg_bright=0.4");
    }
}
