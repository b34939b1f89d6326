//! One spawn at a tiny rate books the next far ahead, and a rising rate does not bring it back.

use super::{Code, Finding, Fix, Leeway, percent, secs, when};
use crate::analysis::{Extent, Playthrough, Throughput};
use crate::expr::{Expr, MAX_LATCHES, Variable, number};
use crate::preset::Param::{Prewarm, SpawnRate};
use crate::preset::{Edit, Latch, Smoothing};
use crate::sim::clock;

const NOTICED_SECS: f32 = 1.0;
/// At the first the longest wait is a fifth of a second, and at the last a frame.
const SAFE_RATES: [f32; 3] = [5.0, 20.0, 60.0];

pub fn check(playthrough: &Playthrough) -> Vec<Finding> {
    if !playthrough.moves(SpawnRate) {
        return Vec::new();
    }
    let (played, with_break) = (playthrough.throughput(), playthrough.curves_with_break());
    let Throughput { rate, swallowed, bursts, swallowed_bursts, .. } = played;
    let stall_secs =
        with_break.map_or(0.0, |curves| Throughput::of(curves).longest_stall_secs).max(played.longest_stall_secs);
    let all_asked = rate.asked * clock::seconds(playthrough.frames()) as f32;
    let swallows = 10 * swallowed_bursts >= bursts && swallowed.asked - swallowed.thrown > 0.02 * all_asked;
    let moment = match swallows {
        true => Some(played.first_swallowed_frame),
        false => (played.longest_stall_secs >= stall_secs).then_some(played.longest_stall_frame),
    };
    let message = if swallows {
        format!(
            "A spawn at the low rate before a burst books the next one late, and what falls due meanwhile is lost. {swallowed_bursts} of {bursts} bursts throw {} of their marks.",
            if swallowed.thrown < 0.005 * swallowed.asked {
                "none".to_owned()
            } else {
                format!("only {}", percent(swallowed.thrown / swallowed.asked))
            },
        )
    } else if stall_secs > NOTICED_SECS {
        let wait = if stall_secs > 600.0 { "over ten minutes".to_owned() } else { secs(stall_secs) };
        let when = moment.map_or_default(|frame| format!(" {}", when(playthrough, frame)));
        format!(
            "In a quiet moment{when} the rate falls close to 0, and the source then stays silent for {wait} after the rate is back."
        )
    } else {
        return Vec::new();
    };

    let curves = [&playthrough.curves].into_iter().chain(with_break);
    let lowest = curves.flat_map(|curves| curves.raw_series(SpawnRate)).collect::<Extent>().min;
    let floors = SAFE_RATES
        .into_iter()
        .filter(|floor| *floor > lowest)
        .map(|floor| Fix::shifting(playthrough, &[(SpawnRate, lowest.floor(), floor)]));
    // A rate that reaches 0 clears the booking.
    let trough = played.swallowing_rate.max(lowest).max(1.0).ceil();
    let gates =
        [trough.max(SAFE_RATES[1]), trough].map(|cleared| Fix::shifting(playthrough, &[(SpawnRate, cleared, 0.0)]));
    let cuts = cut_before_bursts(playthrough, played).into_iter();
    let fixes: Vec<Fix> = match swallows {
        true => cuts.chain(gates).chain(floors).collect(),
        false => floors.chain(gates).collect(),
    };
    let finding = Finding::of(playthrough, Code::StalledSource, &[SpawnRate], message)
        .at(playthrough, moment)
        .first_if(rate.thrown < 0.1 * rate.asked);
    vec![finding.with_fixes(fixes.into_iter().map(|fix| fix.changing(Leeway::LostMarks)))]
}

/// Drops the rate to 0 on the frame that a burst begins. Where it can, it starts the burst a frame later to make room.
fn cut_before_bursts(playthrough: &Playthrough, played: Throughput) -> Option<Fix> {
    let preset = &playthrough.scene.preset;
    // Smoothing would keep it from reaching 0.
    let binding = preset
        .bindings
        .get(&playthrough.address(SpawnRate))
        .filter(|rate| rate.smoothing == Smoothing::default() && rate.hold.is_none())?;
    let (rate, cut) = (&binding.expr, preset.unused_latch_name("cut"));
    let latch = |name: &str, trigger: &str, hold_secs| {
        let trigger = preset.parse(trigger).ok()?;
        Some(Latch { name: name.to_owned(), arm: trigger.clone(), fire: trigger, hold_secs })
    };
    let one_frame_longer = |hold_secs: f32| number::round(hold_secs.max(clock::DT / 2.0) + clock::DT, 3);
    let heard: Vec<&Latch> =
        (0..).zip(&preset.latches).filter(|(index, _)| rate.mentions_latch(*index)).map(|(_, latch)| latch).collect();
    let (text, mut latches) = match heard[..] {
        [go] => {
            let longer = Latch { hold_secs: one_frame_longer(go.hold_secs), ..go.clone() };
            (rate.text().to_owned(), vec![longer, Latch { name: cut.clone(), hold_secs: 0.0, ..go.clone() }])
        }
        [] if rate.mentions(Variable::Beat) => {
            let go = preset.unused_latch_name("go");
            (rate.renamed("beat", &go), vec![latch(&go, "beat", one_frame_longer(0.0))?, latch(&cut, "beat", 0.0)?])
        }
        [] => {
            // Well clear of the troughs, so that it also fires on music whose troughs are higher.
            let level = (playthrough.extent(SpawnRate).max / 4.0).min(SAFE_RATES[2]).max(3.0 * played.swallowing_rate);
            let level = number::write(number::significant(level, 2));
            (rate.text().to_owned(), vec![latch(&cut, &format!("({}) > {level}", rate.text().trim()), 0.0)?])
        }
        _ => return None,
    };
    // A cut on the first frame would lose the prewarm.
    if playthrough.curves.value(1, Prewarm) > 0.0 {
        for latch in &mut latches {
            latch.fire = Expr::parse(&format!("({}){}", latch.fire.text(), Latch::AFTER_THE_START), &[]).ok()?;
        }
    }
    let added = latches.len() - heard.len();
    let rate = Edit::Expression(playthrough.address(SpawnRate), crate::expr::gated(&cut, text.trim()));
    let edits = latches.into_iter().map(Edit::Latch).chain([rate]).collect();
    (preset.latches.len() + added <= MAX_LATCHES)
        .then(|| Fix::new("Drop the rate to 0 for a frame before each burst", edits))
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;

    #[test]
    fn a_rate_with_no_floor_is_given_one() {
        check_fix(Code::StalledSource, "spawn_rate=200 * bass", "\"200 * bass + 5\"");
    }

    #[test]
    fn swallowed_bursts_are_brought_back_on_top_of_their_base() {
        check_fix(Code::StalledSource, "spawn_rate=5 + 2000 * beat", "\"(1 - cut) * (5 + 2000 * go)\"");
        check_fix(Code::StalledSource, "spawn_rate=5 + 2000 * beat; prewarm=1", "(beat) * (time > 0.1)");
        check_fix(Code::StalledSource, "spawn_rate=3 + 500 * (mod(time, 1.3) < 0.2)", "(1 - cut) * (3 + ");
        let latched =
            "spawn_rate=5 + 500 * go\n[latch]\ngo = { arm = 'bar_phase < 0.5', fire = 'beat', hold = 0.092 }\n";
        check_fix(Code::StalledSource, latched, "hold = 0.109 }\ncut = { arm = \"bar_phase < 0.5\", fire = \"beat\" }");
    }

    #[test]
    fn a_smoothed_burst_is_let_down_to_nothing() {
        check_fix(
            Code::StalledSource,
            "spawn_rate=3000 * beat\n[smoothing]\nspawn_rate = { attack = 0, release = 0.02 }",
            "3000 * beat - ",
        );
    }

    #[test]
    fn a_slow_or_gated_rate_is_not_a_stall() {
        not_raised(Code::StalledSource, "spawn_rate=0.2 + time * 0");
        not_raised(Code::StalledSource, "spawn_rate=200 * (bass > 0.5)");
        not_raised(Code::StalledSource, "spawn_rate=2000 * beat");
        not_raised(Code::StalledSource, "spawn_rate=400 + 2000 * beat");
    }
}
