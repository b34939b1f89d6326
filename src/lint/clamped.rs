//! A value that the engine does not use as written.

use super::{Code, Finding, Fix, when};
use crate::analysis::{Extent, Playthrough};
use crate::preset::Param;

pub fn check(playthrough: &Playthrough) -> Vec<Finding> {
    playthrough.written_params().filter_map(|param| check_param(playthrough, param)).collect()
}

fn check_param(playthrough: &Playthrough, param: Param) -> Option<Finding> {
    let (spec, moves) = (param.spec(), playthrough.moves(param));
    let Extent { min, max } = playthrough.curves.raw_series(param).collect();
    let may_dip = spec.off_below || moves && param == Param::SpawnRate;
    let (value, limit) = if spec.rounded(max) > *spec.limits.end() {
        (max, *spec.limits.end())
    } else if spec.rounded(min) < *spec.limits.start() && !may_dip {
        (min, *spec.limits.start())
    } else {
        return None;
    };
    let verb = if moves { "reaches" } else { "is" };
    let moment =
        (1..).zip(playthrough.curves.raw_series(param)).find(|(_, raw)| moves && *raw == value).map(|(frame, _)| frame);
    let when = moment.map_or_default(|frame| format!(" {}", when(playthrough, frame)));
    let message =
        format!("`{}` {verb} {}{when}, and the engine uses {}.", spec.key, spec.show(value), spec.show(limit));
    // A moving value needs a hair more, since its new base is rounded.
    let wanted = if moves { limit + 1e-3_f32.copysign(limit - value) } else { limit };
    Some(
        Finding::of(playthrough, Code::Clamped, &[param], message)
            .at(playthrough, moment)
            .with_fixes([Fix::shifting(playthrough, &[(param, value, wanted)])]),
    )
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;

    #[test]
    fn a_clamped_value_is_set_to_what_the_engine_uses() {
        check_fix(Code::Clamped, "source_width=1.7", "source_width = \"1.6\"");
        check_fix(Code::Clamped, "trails=0.5 + bass * 0.5", "trails = \"0.479 + bass * 0.5\"");
        raised(Code::Clamped, "spawn_rate=-1");
    }

    #[test]
    fn rounding_off_and_a_dipping_rate_do_not_count() {
        not_raised(Code::Clamped, "source_width=1.6; points=12.4; trails=-1; twinkle=-1; spawn_rate=400 * bass - 100");
    }
}
