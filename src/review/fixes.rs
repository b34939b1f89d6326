//! What might fix each finding, the gentlest first, and the proof that one does.

use std::sync::Arc;

use super::findings::{self, LIGHT, SLOW_SECS};
use super::probe::{Probe, Stage};
use super::{Light, Reviewer, Scores};
use crate::expr::number;
use crate::jobs::Progress;
use crate::lint::{Code, Finding, Fix, Severity};
use crate::preset::Param::{self, *};
use crate::preset::{Address, Edit, Emitter, ParsedPreset, Preset, Reaction, ReactionEdit, Smoothing};
use crate::render::{BackgroundRenderer, Stopped};

pub(super) struct Prover<'a> {
    pub reviewer: &'a Reviewer,
    pub parsed: &'a ParsedPreset,
    pub renderer: &'a BackgroundRenderer,
    pub progress: &'a Progress,
}

enum Proof {
    Holds,
    Refuted,
    /// The fixed preset can be seen at last, and what is seen ignores the music.
    LeavesItDeaf(Arc<Preset>),
}

impl Prover<'_> {
    /// The first that removes `finding`, which `before` raised, and adds no warning.
    pub fn fix(&self, finding: &Finding, before: &Scores) -> Result<Option<Fix>, Stopped> {
        let Some(preset) = self.parsed.preset.as_deref().filter(|_| !finding.allowed) else { return Ok(None) };
        let checker = &self.reviewer.checker;
        let original = checker.try_out(self.parsed);
        let try_out = |fix: &Fix| {
            let is_sound = |fixed: &ParsedPreset| {
                fixed.text != self.parsed.text && checker.try_out(fixed).adds_no_warning_to(&original)
            };
            let fixed = self.parsed.edited(&fix.edits).ok().filter(is_sound);
            fixed.map_or(Ok(Proof::Refuted), |fixed| self.prove(finding.code, before, &fixed))
        };
        for fix in candidates(finding.code, preset, before) {
            match try_out(&fix)? {
                Proof::Holds => return Ok(Some(fix)),
                Proof::Refuted => {}
                Proof::LeavesItDeaf(fixed) => {
                    for pulsed in pulses(&fixed).map(|pulse| both(&fix, &pulse)) {
                        if let Proof::Holds = try_out(&pulsed)? {
                            return Ok(Some(pulsed));
                        }
                    }
                }
            }
        }
        Ok(None)
    }

    fn prove(&self, code: Code, before: &Scores, fixed: &ParsedPreset) -> Result<Proof, Stopped> {
        let preset = fixed.preset.clone().unwrap_or_default();
        let listens = findings::listening(&preset).next().is_some();
        let (probe, mut after) =
            (Probe::new(self.reviewer, preset.clone(), self.renderer, self.progress), Scores::default());
        let is_refuted_by = |other: Code| match other {
            Code::IgnoresMusic | Code::LateResponse if matches!(code, Code::IgnoresMusic | Code::LateResponse) => true,
            // Then it is only a note.
            Code::IgnoresMusic if !listens => false,
            _ => other == code || other.severity() == Severity::Warning && !before.raises(other),
        };
        // One that only just gets under the line would still look burnt, or blank.
        let is_too_slight = |light: Light| match code {
            Code::WashedOut => light.looks_burnt(),
            Code::Blank => light.seen <= 10.0 * Light::LEAST_SEEN,
            _ => false,
        };
        // What is most likely to refute it comes first.
        let stages: &[Stage] = match code {
            Code::UnderGate => &[Stage::Gates, Stage::Groove, Stage::Response],
            Code::Flashing if before.drive_scan.is_some() => &[Stage::Drive, Stage::Groove, Stage::Response],
            Code::Flashing => &[Stage::Groove, Stage::Response, Stage::Timeline],
            Code::Blank | Code::WashedOut => &[Stage::Groove, Stage::Response],
            _ => &[Stage::Response, Stage::Groove],
        };
        for stage in stages {
            probe.measure(*stage, &mut after)?;
            match Vec::from_iter(Code::all().filter(|other| after.raises(*other) && is_refuted_by(*other)))[..] {
                _ if after.light.is_some_and(is_too_slight) => return Ok(Proof::Refuted),
                [] => {}
                [Code::IgnoresMusic] if !before.is_visible() => return Ok(Proof::LeavesItDeaf(preset)),
                _ => return Ok(Proof::Refuted),
            }
        }
        Ok(Proof::Holds)
    }
}

/// One after the other.
fn both(first: &Fix, second: &Fix) -> Fix {
    let label = format!("{}, and {}", first.label, second.label.to_lowercase());
    Fix::new(label, [first.edits.clone(), second.edits.clone()].concat())
}

fn candidates(code: Code, preset: &Preset, scores: &Scores) -> Vec<Fix> {
    match code {
        Code::IgnoresMusic | Code::LateResponse => quicker(preset).into_iter().chain(pulses(preset)).collect(),
        Code::UnderGate => for_the_gates(preset, scores),
        Code::Blank => {
            let raised =
                [Exposure, Brightness, Size].map(|param| [1.0, 2.5].map(|least| at_least(preset, param, least)));
            let all = [Exposure, Brightness, Size].into_iter().filter_map(|param| at_least(preset, param, 1.0));
            let all = Fix::setting(all.flat_map(|fix| fix.edits).collect());
            let inkless = Fix::new("Turn the ink off", vec![Edit::Reset(InkAmount.of(Emitter::Main))]);
            raised.into_iter().flatten().flatten().chain([all, inkless]).collect()
        }
        Code::WashedOut => {
            // The one that is furthest above its usual range is the likely cause.
            let excess = |param: &Param| {
                let highest = each(preset, *param).map(|param| preset.at_rest(param)).fold(0.0, f32::max);
                highest / param.spec().slider.end()
            };
            let mut params = LIGHT.map(|param| (excess(&param), param));
            // Less light keeps the look, and smaller marks do not.
            let is_last_resort = |&(excess, param): &(f32, Param)| param == Size && excess < 2.0;
            params.sort_by(|a, b| is_last_resort(a).cmp(&is_last_resort(b)).then(b.0.total_cmp(&a.0)));
            let steps = |(excess, param): (f32, Param)| {
                [0.5, 0.2, 0.05].map(|factor| scaled(preset, param, number::significant(factor / excess.max(1.0), 1)))
            };
            params.into_iter().filter(|(excess, _)| *excess > 0.0).flat_map(steps).collect()
        }
        Code::Flashing => calmer(preset),
        _ => Vec::new(),
    }
}

/// `param` of each emitter that throws marks, or just once if they share it.
fn each(preset: &Preset, param: Param) -> impl Iterator<Item = Address> {
    std::collections::BTreeSet::from_iter(preset.throwing_emitters().map(|emitter| param.of(emitter))).into_iter()
}

fn at_least(preset: &Preset, param: Param, least: f32) -> Option<Fix> {
    let low = each(preset, param).filter(|param| preset.at_rest(*param) < least);
    let edits = Vec::from_iter(low.map(|param| Edit::raise(preset, param, preset.at_rest(param), least)));
    (!edits.is_empty()).then(|| Fix::setting(edits))
}

fn scaled(preset: &Preset, param: Param, factor: f32) -> Fix {
    Fix::setting(each(preset, param).map(|param| Edit::scale(preset, param, factor)).collect())
}

/// With a release much longer than a beat, it would stay at its peak.
fn prompt(smoothing: Smoothing) -> Smoothing {
    Smoothing { attack: smoothing.attack.min(0.03), release: smoothing.release.clamp(0.2, 0.4) }
}

fn quicker(preset: &Preset) -> Option<Fix> {
    let shorten = |param: Address| {
        let smoothing = preset.timing(param).0;
        (smoothing.attack > SLOW_SECS && !param.param().acts_at_birth())
            .then_some(Edit::Smoothing(param, prompt(smoothing)))
    };
    let edits = Vec::from_iter(findings::listening(preset).filter_map(shorten));
    (!edits.is_empty()).then(|| Fix::new("Shorten the attack", edits))
}

/// The base goes down by about what the bass adds on average, so that the look is kept.
fn pulse(preset: &Preset, param: Param, depth: f32) -> Fix {
    const USUAL_BASS: f32 = 0.6;
    let edits = each(preset, param).flat_map(|param| {
        let (now, smoothing) = (preset.at_rest(param), preset.timing(param).0);
        let amount = number::significant(depth * now, 2);
        let present = preset.reactions(param).into_iter().find(|it| it.reaction == Reaction::Bass);
        let total = number::significant(amount + present.map_or(0.0, |present| present.amount), 2);
        [
            Edit::shift(preset, param, now, number::significant(now - USUAL_BASS * amount, 2)),
            Edit::React(param, ReactionEdit::Set(Reaction::Bass, total)),
            Edit::Smoothing(param, prompt(smoothing)),
        ]
    });
    Fix::new(format!("Pulse the {} with the bass", param.label().to_lowercase()), edits.collect())
}

fn pulses(preset: &Preset) -> [Fix; 3] {
    [(Size, 0.4), (Size, 0.8), (Brightness, 1.0)].map(|(param, depth)| pulse(preset, param, depth))
}

fn for_the_gates(preset: &Preset, scores: &Scores) -> Vec<Fix> {
    // No fix for the rest would be enough while a clamp is pinned.
    if scores.gates.as_ref().is_none_or(|gates| !gates.reading(super::Gate::Ceiling).passes()) {
        return Vec::new();
    }
    let is_painted = each(preset, SourceY).any(|param| preset.is_painted(param));
    let prewarm = at_least(preset, Prewarm, 1.0).filter(|_| !is_painted);
    let with_prewarm = |fix: Fix| match &prewarm {
        Some(prewarm) => both(&fix, &Fix::new("Prewarm", prewarm.edits.clone())),
        None => fix,
    };
    let larger = [1.5, 2.0, 3.0].map(|factor| scaled(preset, Size, factor));
    prewarm.clone().into_iter().chain(pulses(preset).into_iter().chain(larger).map(with_prewarm)).collect()
}

fn calmer(preset: &Preset) -> Vec<Fix> {
    let params = findings::flashers(preset);
    let slowed = |attack: f32, release: f32| {
        let slow = move |param: &Address| {
            let now = preset.timing(*param).0;
            Edit::Smoothing(*param, Smoothing { attack: now.attack.max(attack), release: now.release.max(release) })
        };
        Vec::from_iter(params.iter().map(slow))
    };
    let halved =
        params.iter().filter_map(|param| Some(Edit::Expression(*param, preset.expr(*param)?.scaled_above_base(0.5))));
    let smoother = [
        Fix::new("Lengthen the release to 0.6 s", slowed(0.0, 0.6)),
        Fix::new("Lengthen the release to 2 s", slowed(0.0, 2.0)),
        Fix::new("Slow the attack and the release", slowed(0.2, 2.0)),
        Fix::new("Halve the movement, and slow it", halved.chain(slowed(0.2, 2.0)).collect()),
    ];
    let less = [(Exposure, 0.6), (Exposure, 0.3), (Exposure, 0.1), (Size, 0.5), (Size, 0.2)];
    smoother.into_iter().chain(less.map(|(param, factor)| scaled(preset, param, factor))).collect()
}
