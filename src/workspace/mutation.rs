//! Random changes to a look, and how far apart two looks are. One table serves both.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Quat, Vec3};

use crate::expr::number;
use crate::preset::Param::{self, *};
use crate::preset::{Address, Background, Edit, Emitter, Gradient, Group, Preset, SILHOUETTES, Slot, Stop, Values};

#[derive(Clone, Copy)]
enum Scale {
    /// A step is a number of doublings.
    Doublings,
    Even,
}

/// A param, its scale, a step along that which is plain to see, and words for less and for more.
type Trait = (Param, Scale, f32, [&'static str; 2]);

const TRAITS: [Trait; 17] = [
    (SourceWidth, Scale::Even, 0.3, ["narrower source", "wider source"]),
    (SpawnRate, Scale::Doublings, 0.7, ["sparser", "denser"]),
    (LaunchSpeed, Scale::Doublings, 0.3, ["gentler", "stronger throw"]),
    (Gravity, Scale::Doublings, 0.7, ["lighter", "heavier"]),
    (LaunchAngle, Scale::Even, 0.25, ["turned left", "turned right"]),
    (Spread, Scale::Doublings, 0.7, ["tighter", "more spread"]),
    (SizeSpread, Scale::Even, 0.9, ["more even", "mixed sizes"]),
    (Twinkle, Scale::Even, 0.7, ["steadier", "twinkling"]),
    (Size, Scale::Doublings, 0.55, ["smaller", "larger"]),
    (Brightness, Scale::Doublings, 1.0, ["dimmer", "brighter"]),
    (Trails, Scale::Even, 0.4, ["shorter trails", "longer trails"]),
    (BloomAmount, Scale::Even, 1.1, ["less glow", "more glow"]),
    (FbZoom, Scale::Doublings, 0.8, ["slower tunnel", "faster tunnel"]),
    (FbRotate, Scale::Even, 0.8, ["twisted left", "twisted right"]),
    (FbWarp, Scale::Doublings, 1.0, ["less warp", "more warp"]),
    (KaleidoOrder, Scale::Even, 2.0, ["fewer wedges", "more wedges"]),
    (KaleidoRadial, Scale::Doublings, 0.4, ["closer rings", "wider rings"]),
];
/// At full strength, a param moves by up to this many steps.
const LONGEST_STRIDE: f32 = 2.6;
/// In sRGB, from 0 to 1.
const COLOR_STEP: f32 = 0.22;
const BACKGROUND_STEP: f32 = 0.1;

/// The groups that have something to vary in this preset.
pub fn groups_of(preset: &Preset) -> Vec<Group> {
    let stages = preset.values_at_rest(Emitter::Main).stages();
    let stages = [
        (Group::Backdrop, stages.ground && !stages.paper && !stages.ink),
        (Group::Effects, true),
        (Group::Feedback, stages.feedback),
        (Group::Kaleidoscope, stages.kaleidoscope),
    ];
    let own = [Group::Source, Group::Throw, Group::Distribution, Group::Look, Group::Mark, Group::Colour];
    own.into_iter().chain(stages.into_iter().filter_map(|(group, is_on)| is_on.then_some(group))).collect()
}

/// `strength` is from 0 to 1.
pub(super) fn mutate(preset: &Preset, group: Group, strength: f32, rng: &mut Rng) -> Vec<Edit> {
    let mut edits = Vec::new();
    for emitter in preset.throwing_emitters() {
        let (values, is_first) = (preset.values_at_rest(emitter), emitter == preset.leading_emitter());
        for &(param, scale, step, _) in TRAITS.iter().filter(|(param, ..)| param.spec().group == group) {
            let stride = signed(rng) * strength * LONGEST_STRIDE * step;
            if rng.f32() < 0.65 && (is_first || param.of(emitter).emitter().is_some()) {
                edits.extend(moved(preset, &values, param.of(emitter), scale, stride));
            }
        }
        match group {
            Group::Mark if !preset.moves(Shape.of(emitter)) && rng.f32() < strength => {
                edits.push(Edit::Expression(Shape.of(emitter), rng.usize(..SILHOUETTES.len()).to_string()));
                let points = Points.of(emitter);
                edits.extend((!preset.moves(points)).then(|| Edit::Expression(points, rng.usize(4..=8).to_string())));
            }
            Group::Colour if !values.stages().ink => {
                let ready_made =
                    rng.choice(Vec::from_iter(Gradient::ready_made())).filter(|_| rng.f32() < 1.5 * strength);
                let colors = ready_made.map(|(_, colors)| colors).unwrap_or_else(|| {
                    let (turn, stops) = (hue_turn(strength, rng), preset.colors_of_marks(emitter, Slot::A).stops());
                    Gradient::Stops(stops.into_iter().map(&turn).collect())
                });
                // Where the backdrop has the marks' own colours, it would change with them.
                edits.extend(preset.can_color_marks_alone(emitter).then_some(Edit::Colors(emitter, Slot::A, colors)));
            }
            Group::Backdrop if is_first && Background::why_not(preset).is_none() => {
                let turn = hue_turn(strength, rng);
                let turned = Background::of(preset).0.map(|end| turn(Stop::from_bytes(0.0, end)).bytes());
                edits.push(Edit::Background(Background(turned)));
            }
            _ => {}
        }
    }
    edits
}

/// From −1 to 1, and never too near 0 to be seen.
fn signed(rng: &mut Rng) -> f32 {
    (0.35 + 0.65 * rng.f32()) * if rng.bool() { 1.0 } else { -1.0 }
}

fn hue_turn(strength: f32, rng: &mut Rng) -> impl Fn(Stop) -> Stop + use<> {
    let turn = Quat::from_axis_angle(Vec3::ONE.normalize(), signed(rng) * strength * TAU / 2.0);
    move |stop| Stop { srgb: (turn * stop.srgb).clamp(Vec3::ZERO, Vec3::ONE), ..stop }
}

/// Reactions stay in proportion to their param. Of an expression that was written by hand, only the base moves.
fn moved(preset: &Preset, values: &Values, param: Address, scale: Scale, stride: f32) -> Option<Edit> {
    let (spec, now) = (param.spec(), values[param]);
    let is_switched_off = matches!(param.param(), KaleidoOrder | KaleidoRadial) && now <= 1.0;
    let has_no_way = matches!(param.param(), LaunchAngle | Spread) && values[Spread] > 6.0;
    let is_a_shape = param.param() == SourceWidth
        && (preset.painted(values.emitter()).is_some() || preset.source_of(values.emitter()).is_some());
    if is_switched_off || has_no_way || is_a_shape || values.why_idle(param.param()).is_some() {
        return None;
    }
    let wanted = match scale {
        Scale::Doublings => now * stride.exp2(),
        Scale::Even => now + stride,
    };
    let floor = if param.param() == KaleidoOrder { 2.0 } else { spec.slider.start().min(now) };
    let ceiling = if param.param() == Trails { 0.94_f32.max(now) } else { spec.slider.end().max(now) };
    let wanted = spec.rounded(number::significant(wanted.clamp(floor, ceiling), 3));
    match scale {
        _ if wanted == now => None,
        Scale::Doublings if !preset.is_written_by_hand(param) => Some(Edit::scale(preset, param, wanted / now)),
        _ => Some(Edit::shift(preset, param, now, wanted)),
    }
}

/// How `after` differs from `before`, in steps that are plain to see and in words, the largest first.
pub(super) fn differences(before: &Preset, after: &Preset) -> Vec<(f32, &'static str)> {
    let mut found = Vec::new();
    for emitter in before.throwing_emitters() {
        let [was, now] = [before, after].map(|preset| preset.values_at_rest(emitter));
        for (param, scale, step, words) in TRAITS {
            let change = match scale {
                Scale::Doublings => (now[param] / was[param]).log2(),
                Scale::Even => now[param] - was[param],
            };
            found.extend(change.is_normal().then_some((change.abs() / step, words[usize::from(change > 0.0)])));
        }
        if was[Shape] != now[Shape] {
            // A silhouette cannot be made out on a small mark.
            found.push((now[Size] / 2.0, "another silhouette"));
        }
        let color = |preset: &Preset, values: &Values, draw: f32| {
            preset.gradient(Slot::A).stop_at(values.hue_of(draw).rem_euclid(1.0)).srgb
        };
        let apart = [0.1, 0.3, 0.5, 0.7, 0.9].map(|draw| color(before, &was, draw).distance(color(after, &now, draw)));
        found.push((crate::analysis::mean(apart) / COLOR_STEP, "new colours"));
    }
    let [was, now] = [before, after].map(|preset| Background::of(preset).0.map(crate::preset::srgb_from_bytes));
    found.push((was[0].distance(now[0]).max(was[1].distance(now[1])) / BACKGROUND_STEP, "new background"));
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    found
}
