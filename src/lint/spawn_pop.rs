//! A mark born in view with too short a fade seems to switch on.

use super::{Code, Finding, Fix, percent, secs, unpayable_pop};
use crate::analysis::{ARRIVAL_SECS, Birth, Extent, Playthrough, Thrown, is_noticed, paying_fade, peak_light};
use crate::preset::Param::{self, Lifetime, SourceY, SpawnFade};

pub fn check(playthrough: &Playthrough) -> Vec<Finding> {
    let pops = playthrough.pops();
    if pops.light_birth != Birth::Unpaid {
        return Vec::new();
    }
    let pops_in = |mark: &&Thrown| {
        playthrough.shading(mark.object.appears).arrival(&mark.object).is_some_and(|arrival| arrival.pop.is_some())
    };
    let frames: Vec<u32> = playthrough.seen().filter(pops_in).map(|mark| mark.object.appears).collect();
    let least =
        |param: Param| frames.iter().map(|frame| playthrough.curves.value(*frame, param)).collect::<Extent>().min;
    let (now, lifetime) = (least(SpawnFade), least(Lifetime).max(ARRIVAL_SECS));
    // Very bright marks can flash on through a fade that would do for others.
    let mut fades = vec![paying_fade(lifetime), 0.5, 0.75, 1.0];
    fades.retain(|fade| *fade > now && *fade >= paying_fade(lifetime));
    let outlook = match fades.first().filter(|_| now * lifetime < ARRIVAL_SECS) {
        Some(fade) => format!(
            "A fade of {fade} gives them {} and leaves {} of their light at its peak.",
            secs(fade * lifetime),
            percent(peak_light(*fade))
        ),
        None => "They are bright enough to need a longer fade than most.".to_owned(),
    };
    let message = format!(
        "{} of the marks are born in view with {} to arrive, so they seem to switch on. {outlook}",
        percent(pops.popping_in),
        secs(now * lifetime),
    );
    // A faded mark is dim for longer, and while it is it must not hide the backdrop.
    let fixes = fades.into_iter().flat_map(|fade| {
        let faded = Fix::shifting(playthrough, &[(SpawnFade, now, fade)]);
        let unhidden =
            unpayable_pop::can_hide_the_backdrop(playthrough).then(|| faded.clone().and(unpayable_pop::unhide()));
        (!is_noticed(pops.dark_at_birth)).then_some(faded).into_iter().chain(unhidden)
    });
    vec![Finding::of(playthrough, Code::SpawnPop, &[SpawnFade, SourceY], message).with_fixes(fixes)]
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;

    #[test]
    fn a_mid_frame_source_pops_until_it_is_faded() {
        check_fix(Code::SpawnPop, "source_y=0", "spawn_fade = \"0.35\"");
        not_raised(Code::SpawnPop, "source_y=0; spawn_fade=0.35");
        not_raised(Code::SpawnPop, "source_y=-1.01");
    }

    #[test]
    fn the_fade_suits_the_lifetime() {
        check_fix(Code::SpawnPop, "source_y=0; lifetime=10", "spawn_fade = \"0.1\"");
        check_fix(Code::SpawnPop, "source_y=0; lifetime=1", "spawn_fade = \"0.5\"");
    }

    #[test]
    fn the_pixels_overrule_the_length_of_the_fade() {
        check_fix(Code::SpawnPop, "source_y=0; spawn_fade=0.2; brightness=50", "spawn_fade = \"0.35\"");
        not_raised(Code::SpawnPop, "source_y=0; lifetime=20; brightness=0.2; bg_bright=0.8");
    }

    #[test]
    fn a_fade_that_would_leave_dark_spots_comes_with_their_fix() {
        check_fix(Code::SpawnPop, "source_y=0; bg_bright=0.3; trails=0.2", "occlude = \"0\"");
    }

    #[test]
    fn the_source_is_judged_after_pan() {
        raised(Code::SpawnPop, "pan_y=0.3");
    }

    #[test]
    fn a_fade_that_only_passes_through_zero_is_fine() {
        not_raised(Code::SpawnPop, "source_y=0; spawn_fade=min(time * 0.5, 0.4)");
    }
}
