//! Scores in a designer's words, with the params that are behind them.

use super::probe::WATCHED;
use super::{Flash, Gate, Gates, Light, Readings, Response, Scan, Scores};
use crate::expr::number;
use crate::expr::number::{percent, secs};
use crate::lint::{Checker, Code, Finding};
use crate::preset::Param::{self, *};
use crate::preset::{Address, Emitter, Hold, ParsedPreset, Preset};
use crate::sim::{DriveSpec, clock};

/// A smoothing that is slower than this has done less than two thirds of its work by when an answer is late.
pub(super) const SLOW_SECS: f32 = 0.25;

pub(super) fn of(scores: &Scores, parsed: &ParsedPreset, checker: &Checker) -> Vec<Finding> {
    let Some(preset) = parsed.preset.as_deref() else { return Vec::new() };
    let is_raised = |code: &Code| match code {
        _ if !scores.raises(*code) => false,
        Code::WashedOut | Code::Flashing => true,
        // The scene that is not drawn here may be what gives the picture its cover and its movement.
        _ if preset.other_scene().is_some() => false,
        // That finding's fixes are for marks with no light, and these may have plenty.
        Code::Blank if has_ink(preset) => checker.try_out(parsed).looks.iter().any(Option::is_some),
        Code::Blank => !checker.try_out(parsed).raises(Code::NeverVisible),
        _ => true,
    };
    let finding = |code: Code| {
        Some(match code {
            Code::UnderGate => under_gate(scores.gates.as_ref()?),
            Code::IgnoresMusic | Code::LateResponse => {
                unanswered(code, scores.response.as_ref()?, scores.light, preset)
            }
            Code::Blank => {
                let message = "Marks are in the frame, but no pixel can be told from what is behind it.";
                let ink = if has_ink(preset) { " The ink may be too like the paper." } else { "" };
                Finding::about(code, written(preset, &LIGHT), format!("{message}{ink}"))
            }
            Code::WashedOut => {
                let burnt = percent(scores.light?.burnt);
                let message = format!("{burnt} of the picture is at full brightness, where marks merge into a sheet.");
                Finding::about(code, written(preset, &LIGHT), message)
            }
            _ => flashing(scores.failing_scan()?, preset),
        })
    };
    let mut findings = Vec::from_iter(Code::all().filter(is_raised).filter_map(finding));
    Finding::place_all(&mut findings, parsed);
    findings
}

pub(super) const LIGHT: [Param; 4] = [Exposure, Brightness, Size, BgBright];

pub(super) fn has_ink(preset: &Preset) -> bool {
    preset.expr(InkAmount.of(Emitter::Main)).is_some()
}

fn written(preset: &Preset, params: &[Param]) -> Vec<Address> {
    preset.bindings.keys().copied().filter(|param| params.contains(&param.param())).collect()
}

fn listed(params: &[Address]) -> String {
    Vec::from_iter(params.iter().map(|param| format!("`{}`", param.key()))).join(", ")
}

fn under_gate(gates: &Gates) -> Finding {
    let shortfall = |gate: Gate| {
        let reading = gates.reading(gate);
        match (gate, gates.pinned) {
            (Gate::Blot, _) => "what is lit is one flat blot".to_owned(),
            (Gate::Quadrants, _) => "fewer than two quarters of the frame have a mark".to_owned(),
            (Gate::Ceiling, Some(param)) => {
                format!("a clamp in `{}` is at its ceiling for {} of a song", param.key(), percent(reading.value))
            }
            _ => format!("{} is {}, under {}", gate.words()[0].to_lowercase(), reading.show(), reading.limit),
        }
    };
    let advice = |gate: Gate| match gate {
        Gate::Coverage | Gate::Quadrants | Gate::Moderate => "More or larger marks, or a prewarm, light more of it.",
        Gate::Blot => "Smaller or dimmer marks keep their edges.",
        Gate::Motion => "Faster marks, or a twinkle, would move it.",
        Gate::Reactivity if gates.coverage >= Gates::LEAST_COVERAGE => {
            "Let the music move the size or the backdrop further."
        }
        Gate::Reactivity => "That is of the whole frame, so a few marks score low however well they answer.",
        Gate::Ceiling => "Lower what goes into the clamp, or raise its ceiling.",
    };
    let message = format!(
        "It plays, but would not pass Ritmolux's own tests, which watch the first second: {}. {}",
        Vec::from_iter(gates.failed().map(shortfall)).join("; "),
        gates.failed().next().map_or("", advice)
    );
    Finding::about(
        Code::UnderGate,
        Vec::from_iter(gates.pinned.filter(|_| !gates.reading(Gate::Ceiling).passes())),
        message,
    )
}

/// The params that follow the music in some way.
pub(super) fn listening(preset: &Preset) -> impl Iterator<Item = Address> {
    preset.bindings.keys().copied().filter(|param| preset.listens(*param))
}

fn unanswered(code: Code, response: &Response, light: Option<Light>, preset: &Preset) -> Finding {
    if response.0.is_empty() {
        return Finding::about(code, Vec::new(), "No param reads the music, so it looks the same to any song.")
            .softened();
    }
    let (at_birth, rest): (Vec<_>, Vec<_>) = listening(preset).partition(|param| param.param().acts_at_birth());
    let is_slow = |param: &Address| match preset.timing(*param) {
        (_, Some(Hold::Seconds(secs))) if secs > SLOW_SECS => true,
        (smoothing, _) => smoothing.attack > SLOW_SECS,
    };
    let (slow, weak): (Vec<_>, Vec<_>) = rest.into_iter().partition(is_slow);
    let best = response.best();
    let mut message = match best.lag_secs() {
        Some(lag) => {
            format!("The picture takes about {} to answer the music, so it swells and does not pulse.", secs(lag))
        }
        None => format!(
            "The music changes the picture by at most {}, and it takes {:.1} % to be noticed.",
            percent(best.swell()),
            100.0 * Readings::NOTICED
        ),
    };
    for (params, reason) in [
        (&at_birth, "reaches only the marks that are born after it"),
        (&slow, "is behind a slow attack or hold"),
        (&weak, "changes too little"),
    ] {
        if !params.is_empty() {
            message += &format!(" The music on {} {reason}.", listed(params));
        }
    }
    if let Some(light) = light.filter(|light| !weak.is_empty() && light.looks_burnt()) {
        message +=
            &format!(" {} of the picture is at full brightness, where more light does not show.", percent(light.burnt));
    }
    Finding::about(code, [at_birth, slow, weak].concat(), message)
}

/// Those that can change the whole picture's light from one frame to the next.
pub(super) fn flashers(preset: &Preset) -> Vec<Address> {
    let can_flash = |param: &Address| preset.moves(*param) && !param.param().acts_at_birth();
    preset.bindings.keys().copied().filter(can_flash).collect()
}

fn flashing(scan: &Scan, preset: &Preset) -> Finding {
    let (first, before) = (scan.moments.first().map_or(1, |moment| *moment.start()), scan.drive.rows_before());
    let is_a_sample = scan.frames == WATCHED;
    let when = match scan.drive.spec() {
        Some(DriveSpec::Groove(groove)) if is_a_sample => format!("At {} BPM", groove.bpm),
        _ if is_a_sample => "Under these levels".to_owned(),
        _ => {
            let more = scan.moments.len().saturating_sub(1);
            let others = match more {
                0 => String::new(),
                1 => ", and once more".to_owned(),
                _ => format!(", and {more} more times"),
            };
            format!("At {}{others}", number::show_time(clock::seconds(before + first), 0))
        }
    };
    let (params, is_a_patch) = (flashers(preset), scan.frame_share < Scan::LIMIT);
    let message = format!(
        "{when}, up to {} of the frame flashes{} more than three times a second, which can cause seizures.{} {}",
        percent(scan.frame_share),
        if scan.kind() == Flash::Red { " in deep red" } else { "" },
        if is_a_patch { " In one patch, 3 % is too much." } else { "" },
        match params.is_empty() {
            true => "Large, bright marks can do that just by passing.".to_owned(),
            false if is_a_patch => format!("Look at {}, and at large, bright marks.", listed(&params)),
            false => format!("Look at {}.", listed(&params)),
        }
    );
    let mut finding = Finding::about(Code::Flashing, params, message);
    finding.moment = (!is_a_sample).then_some(before + first);
    finding
}
