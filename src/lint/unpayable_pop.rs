//! Pops that `spawn_fade` cannot hide: a dark spot on the backdrop, a life too short to fade in, or a cut at death.

use super::{Code, Finding, Fix, percent, secs, up_to};
use crate::analysis::{ARRIVAL_SECS, Birth, Death, Ending, Playthrough, Thrown, is_noticed, paying_fade, rate_scaled};
use crate::preset::Param::*;
use crate::preset::{Edit, Emitter};
use crate::sim::RETIREMENT_BOUND;

pub fn check(playthrough: &Playthrough) -> Vec<Finding> {
    dark_spots(playthrough).into_iter().chain(abrupt_light(playthrough)).collect()
}

pub(super) fn can_hide_the_backdrop(playthrough: &Playthrough) -> bool {
    playthrough.stages_at_most().occlusion
}

pub(super) fn unhide() -> Edit {
    Edit::Expression(Occlude.of(Emitter::Main), "0".to_owned())
}

fn dark_spots(playthrough: &Playthrough) -> Option<Finding> {
    let pops = playthrough.pops();
    let when = match [pops.dark_at_birth, pops.dark_at_death].map(is_noticed) {
        [true, true] => "appear and vanish",
        [true, false] => "appear",
        [false, true] => "vanish",
        [false, false] => return None,
    };
    let stages = playthrough.stages_at_most();
    let (cause, params) = match stages.paper {
        true => (
            "A mark covers the paper even while it has no light, so no fade helps: let them start and end outside the frame",
            [BgPaper, Occlude],
        ),
        false if stages.trails || stages.bloom => (
            "With trails or bloom on, a mark hides the backdrop even while it has no light, so no fade helps",
            [Occlude, BgBright],
        ),
        false => (
            "With the kaleidoscope or a layer that joins over, a mark hides the backdrop even while it has no light, so no fade helps",
            [Occlude, BgBright],
        ),
    };
    let message =
        format!("{} of the marks {when} as dark spots. {cause}.", percent(pops.dark_at_birth.max(pops.dark_at_death)));
    // On paper with no other stage, `occlude` has no say until the slightest trail gives it one.
    let slight_trails =
        (!stages.are_layered()).then(|| Edit::Expression(playthrough.address(Trails), "0.01".to_owned()));
    let fix = Fix::setting([unhide()].into_iter().chain(slight_trails).collect());
    Some(Finding::of(playthrough, Code::UnpayablePop, &params, message).with_fixes([fix]))
}

fn abrupt_light(playthrough: &Playthrough) -> Option<Finding> {
    let (pops, lifetime) = (playthrough.pops(), secs(playthrough.extent(Lifetime).min));
    let cut = percent(pops.cut_in_view);
    Some(match (pops.light_birth, pops.light_death) {
        (Birth::Unpayable, _) if playthrough.extent(Lifetime).min >= ARRIVAL_SECS => {
            let message = format!("Marks are born in view so bright that they flash on through any fade that a life of {lifetime} has room for.");
            short_life(playthrough, message)
        }
        (Birth::Unpayable, _) => short_life(playthrough, format!("Marks are born in view and live only {lifetime}, so no spawn fade is long enough to read as an arrival.")),
        (_, Death::CutAtBound) => at_bound(playthrough, &cut),
        (Birth::SoftSpark, _) => short_life(playthrough, format!("Marks are born in view and live only {lifetime}. With this fade each reads as a soft spark, not an arrival.")).softened(),
        (_, Death::CutByShortLife) => short_life(playthrough, format!("{cut} of the marks vanish in view while still bright: a life of {lifetime} is too short to dim, and no param fades a mark out.")),
        _ => return None,
    })
}

fn short_life(playthrough: &Playthrough, message: String) -> Finding {
    let (shortest, fade) = (playthrough.extent(Lifetime).min, playthrough.extent(SpawnFade).min);
    let enough = up_to(0.05, ARRIVAL_SECS / (1.0 - playthrough.extent(LifetimeSpread).max / 2.0));
    let lifetime = if shortest < enough { enough } else { up_to(0.05, 2.0 * shortest) };
    let mut shifts = vec![(Lifetime, shortest, lifetime)];
    if playthrough.pops().light_birth != Birth::NothingToPay && fade < paying_fade(lifetime) {
        shifts.push((SpawnFade, fade, paying_fade(lifetime)));
    }
    // A longer life means more marks that go further, unless the whole show is slowed to match.
    let (preset, slowing) = (
        &playthrough.scene.preset,
        playthrough.typical(Lifetime) / (playthrough.typical(Lifetime) + lifetime - shortest),
    );
    let longer = Fix::shifting(playthrough, &shifts);
    let fewer = longer.clone().and(rate_scaled(
        preset,
        playthrough.address(SpawnRate),
        playthrough.mean_rate(),
        playthrough.extent(SpawnRate).max,
        slowing,
    ));
    let scaled = |param, factor| Edit::scale(preset, playthrough.address(param), factor);
    let slower = fewer.clone().and(scaled(LaunchSpeed, slowing)).and(scaled(Gravity, slowing * slowing));
    let fixes = [longer, fewer, slower].into_iter().flat_map(|fix| {
        let unhidden = can_hide_the_backdrop(playthrough).then(|| fix.clone().and(unhide()));
        [fix].into_iter().chain(unhidden)
    });
    Finding::of(playthrough, Code::UnpayablePop, &[Lifetime, SpawnFade], message).with_fixes(fixes)
}

fn at_bound(playthrough: &Playthrough, cut: &str) -> Finding {
    let message = format!(
        "{cut} of the marks vanish in view while still bright: zoom or pan shows the bound where the engine retires them, and no param fades a mark out."
    );
    let reach = |param| playthrough.extent(param).max.max(-playthrough.extent(param).min);
    let needed =
        (1.0 + reach(PanY)).max(1.0 + reach(PanX) / playthrough.scene.display.size.aspect()) / RETIREMENT_BOUND;
    let is_cut =
        |mark: &&Thrown| playthrough.shading(mark.object.expires - 1).ending(&mark.object) == Some(Ending::Cut);
    let soonest =
        playthrough.seen().filter(is_cut).map(|mark| mark.flight().duration_secs).fold(f32::INFINITY, f32::min);
    let lifetime = -up_to(0.05, -soonest / (1.0 + playthrough.extent(LifetimeSpread).max / 2.0));
    let closer = (Zoom, playthrough.extent(Zoom).min, up_to(0.05, needed + 0.01));
    let shorter = (Lifetime, playthrough.extent(Lifetime).max, lifetime);
    let faded = (SpawnFade, playthrough.extent(SpawnFade).min, paying_fade(lifetime));
    Finding::of(playthrough, Code::UnpayablePop, &[Zoom, PanY, PanX], message)
        .with_fixes([&[closer][..], &[shorter], &[shorter, faded]].map(|shifts| Fix::shifting(playthrough, shifts)))
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;

    use crate::lint::Severity;

    #[test]
    fn a_short_life_in_view_is_lengthened_and_faded_in_one_step() {
        check_fix(Code::UnpayablePop, "source_y=0; lifetime=0.3", "spawn_fade = \"0.8\"\nspawn_rate = \"55.4\"\n");
        check_fix(Code::UnpayablePop, "source_y=0; source_width=0; lifetime=0.1", "launch_speed = \"0.269\"");
        not_raised(Code::UnpayablePop, "source_y=0; lifetime=0.5; lifetime_spread=0");
    }

    #[test]
    fn dark_spots_need_a_lit_backdrop_and_a_layered_route() {
        let dusk = "source_y=0; spawn_fade=0.35; bg_bright=0.3";
        for route in ["trails=0.01", "bloom_amount=0.1"] {
            check_fix(Code::UnpayablePop, &format!("{dusk}; {route}"), "occlude = \"0\"");
        }
        not_raised(Code::UnpayablePop, dusk);
        not_raised(Code::UnpayablePop, "source_y=0; spawn_fade=0.35; trails=0.5");
    }

    #[test]
    fn marks_that_dim_below_their_backdrop_vanish_as_dark_spots() {
        let message = raised(Code::UnpayablePop, "lifetime=1.5; bg_bright=0.5; bloom_amount=0.1").message;
        assert!(message.contains("marks vanish as dark spots"), "{message}");
    }

    #[test]
    fn paper_is_covered_on_every_route() {
        let page = "source_y=0; spawn_fade=0.35; bg_bright=0.3; bg_paper=1; size=3";
        check_fix(Code::UnpayablePop, page, "trails = \"0.01\"");
        assert!(raised(Code::UnpayablePop, &format!("{page}; occlude=0")).message.contains("paper"));
        not_raised(Code::UnpayablePop, &format!("{page}; occlude=0; trails=0.5"));
    }

    #[test]
    fn a_faded_spark_is_only_a_note() {
        assert_eq!(raised(Code::UnpayablePop, "source_y=0; lifetime=0.3; spawn_fade=0.35").severity, Severity::Note);
    }

    #[test]
    fn a_bound_on_screen_is_named_and_hidden() {
        assert!(raised(Code::UnpayablePop, "zoom=0.5; spawn_fade=0.35").message.contains("zoom or pan"));
        check_fix(Code::UnpayablePop, "zoom=0.5; spawn_fade=0.35", "zoom = \"0.65\"");
        not_raised(Code::UnpayablePop, "zoom=0.63; spawn_fade=0.35");
    }
}
