//! Rain or snow that does not get to all of the frame: it dies on the way, or it slants and leaves a corner dry.

use super::{Code, Finding, Fix, Leeway, percent, secs, up_to};
use crate::analysis::{Playthrough, Sheet};
use crate::preset::Edit;
use crate::preset::Param::{LaunchAngle, Lifetime, PanX, SourceWidth, SpawnFade, SpawnRate};

/// Snow is meant to reach the ground, while embers are meant to go out on their way up.
const SHORT_FALL: f32 = 0.65;
const SHORT_RISE: f32 = 0.35;
const NOTICED_DRY_SHARE: f32 = 0.06;

pub fn check(playthrough: &Playthrough) -> Vec<Finding> {
    let Some(sheet) = Sheet::of(playthrough).filter(|_| playthrough.seen().next().is_some()) else { return Vec::new() };
    Vec::from_iter(dies_early(playthrough, &sheet).or_else(|| uneven_cover(playthrough, &sheet)))
}

fn dies_early(playthrough: &Playthrough, sheet: &Sheet<'_>) -> Option<Finding> {
    let short = if sheet.falls() { SHORT_FALL } else { SHORT_RISE };
    let (reach, life) = (Some(sheet.reach()).filter(|reach| *reach < short)?, playthrough.typical(Lifetime));
    let message = format!(
        "Most marks have faded out {} of the way {}. They live for {}, and would need {} to cross.",
        percent(reach),
        if sheet.falls() { "down" } else { "up" },
        secs(life),
        secs(sheet.crossing_secs()),
    );
    // A mark dims all its life, so it needs some to spare to be seen at the edge.
    let longer = up_to(0.5, 1.3 * sheet.crossing_secs());
    let scaled = |param, factor| Edit::scale(&playthrough.scene.preset, playthrough.address(param), factor);
    let mut edits = vec![Edit::shift(&playthrough.scene.preset, playthrough.address(Lifetime), life, longer)];
    edits.extend((playthrough.typical(SpawnFade) > 0.0).then(|| scaled(SpawnFade, 1.02 * life / longer)));
    let fewer = [edits.clone(), vec![scaled(SpawnRate, life / longer)]].concat();
    let fixes =
        [Fix::new("Live until the far edge", edits), Fix::new("Live until the far edge, at a lower rate", fewer)];
    let finding = Finding::of(playthrough, Code::DiesEarly, &[Lifetime], message);
    Some(finding.with_fixes(fixes.map(|fix| fix.changing(Leeway::Everything))))
}

fn uneven_cover(playthrough: &Playthrough, sheet: &Sheet<'_>) -> Option<Finding> {
    let dry = Some(sheet.dry_share()).filter(|dry| *dry >= NOTICED_DRY_SHARE)?;
    let message = format!(
        "{} of the frame stays almost bare, since the source does not lie upwind of it. The fix moves and widens the source.",
        percent(dry)
    );
    let fix = Fix::new("Cover the frame", sheet.edits_to_cover()).changing(Leeway::Everything);
    Some(Finding::of(playthrough, Code::UnevenCover, &[LaunchAngle, SourceWidth, PanX], message).with_fixes([fix]))
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;

    const SNOW: &str = "source_y=1.1; launch_angle=3.14; gravity=0; launch_speed=0.2; spawn_rate=40";
    const RAIN: &str = "source_y=1.05; gravity=0; launch_speed=1.5; spread=0.05; lifetime=8";

    #[test]
    fn snow_is_made_to_live_until_the_ground() {
        check_fix(Code::DiesEarly, SNOW, "lifetime = \"14\"");
        check_fix(Code::DiesEarly, &SNOW.replace("=40", "=900"), "spawn_rate = \"193\"");
        not_raised(Code::DiesEarly, &format!("{SNOW}; lifetime=8"));
    }

    #[test]
    fn rain_covers_the_frame_at_any_slant() {
        check_fix(Code::UnevenCover, &format!("{RAIN}; launch_angle=2.5"), "pan_x = \"-0.8");
        check_fix(Code::UnevenCover, &format!("{RAIN}; launch_angle=-1.95"), "zoom = \"1.");
        not_raised(Code::UnevenCover, &format!("{RAIN}; launch_angle=3.1"));
    }

    #[test]
    fn jets_curtains_ceilings_and_sparks_are_meant() {
        let curtain = format!("{RAIN}; launch_angle=2.5; source_width=0.4");
        for params in [
            "source_width=0",
            "",
            "launch_speed=2.6; lifetime=6",
            "gravity=0; launch_speed=0.4",
            "source_y=0; launch_speed=0.1; gravity=0",
            &curtain,
        ] {
            [Code::DiesEarly, Code::UnevenCover].into_iter().for_each(|code| not_raised(code, params));
        }
    }
}
