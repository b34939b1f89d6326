//! One spawn at a tiny rate books the next far ahead, and a rising rate does not bring it back.

use super::{Code, Finding, secs};
use crate::analysis::{Extent, Survey};
use crate::preset::Param::SpawnRate;
use crate::sim::clock;

const NOTICED_SECS: f32 = 1.0;
/// At this rate the longest wait is a fifth of a second.
const SAFE_RATE: f32 = 5.0;

pub fn check(survey: &mut Survey) -> Vec<Finding> {
    let raw = survey.raw_with_break(SpawnRate);
    let (mut next_spawn, mut longest) = (0.0_f32, 0.0_f32);
    for (frame, rate) in (1..).zip(raw.iter().map(|raw| SpawnRate.spec().used(*raw))) {
        let now = clock::time(frame);
        if rate == 0.0 {
            next_spawn = now;
        } else if next_spawn <= now {
            // Of the spawns due, only the one booked after them matters.
            next_spawn += (((now - next_spawn) * rate).floor() + 1.0) / rate;
        } else {
            longest = longest.max(next_spawn - now - 1.0 / rate);
        }
    }
    if longest <= NOTICED_SECS {
        return Vec::new();
    }
    let lowest = raw.into_iter().collect::<Extent>().min;
    let wait = if longest > 600.0 { "over ten minutes".to_owned() } else { secs(longest) };
    let message = format!(
        "In a quiet moment the rate falls close to 0, and the source then stays silent for {wait} after the rate is back."
    );
    vec![
        Finding::new(Code::StalledSource, &[SpawnRate], message)
            .with_shifts(survey, &[(SpawnRate, lowest.floor(), SAFE_RATE)]),
    ]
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
    fn a_slow_or_gated_rate_is_not_a_stall() {
        not_raised(Code::StalledSource, "spawn_rate=0.2 + time * 0");
        not_raised(Code::StalledSource, "spawn_rate=200 * (bass > 0.5)");
    }
}
