//! Adding, copying, removing and exchanging whole emitters. The stages, the palettes and `[source]` stay where they are.

use super::{EditError, bind, hold, remove, smooth};
use crate::expr::number;
use crate::preset::Emitter::{self, Layer, Main};
use crate::preset::Param::{self, *};
use crate::preset::load::EMITTER;
use crate::preset::syntax::{Comments, TomlText};
use crate::preset::table::{HOLD, LAYER, PARAMS, SMOOTHING};
use crate::preset::{Binding, Preset};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EmitterEdit {
    /// A layer with every param at its default, unless there is one.
    Blank,
    /// A layer that is unlike what a main emitter usually is.
    Add,
    /// Into the other place, which is free, or idle with nothing to lose.
    Duplicate(Emitter),
    /// The one that is left is then the main emitter.
    Remove(Emitter),
    Swap,
    /// Leaves an idle main emitter, and the picture as it was.
    MoveToLayer,
}

const HUE_SHIFT_OF_A_COPY: f32 = 0.15;
/// Large, soft and slow, from above.
const NEW_LAYER: [(Param, f32); 11] = [
    (SourceY, 1.2),
    (Prewarm, 1.25),
    (SpawnRate, 23.0),
    (Gravity, 0.03),
    (LaunchSpeed, 0.3),
    (LaunchAngle, std::f32::consts::PI),
    (Lifetime, 7.0),
    (SizeSpread, 1.2),
    (Size, 3.5),
    (Shape, 1.0),
    (HueSpread, 0.2),
];
/// The main emitter's also colour the backdrop.
const OF_THE_BACKDROP: [Param; 2] = [Saturation, PaletteMix];

/// A param on its way to the other emitter.
struct Carried<'a> {
    param: Param,
    binding: &'a Binding,
    comments: Comments,
}

impl EmitterEdit {
    /// Both emitters draw the same random numbers. With one at this share of the other's rate, twins are born seconds
    /// apart within the first quarter of a minute.
    pub const PARTING_RATE: f32 = 0.8;

    pub fn label(self) -> String {
        match self {
            Self::Blank | Self::Add => "Add an emitter".to_owned(),
            Self::Duplicate(emitter) => format!("Duplicate {}", emitter.name()),
            Self::Remove(emitter) => format!("Remove {}", emitter.name()),
            Self::Swap => "Swap the emitters".to_owned(),
            Self::MoveToLayer => "Move the emitter into the layer".to_owned(),
        }
    }

    pub fn why_not(self, preset: &Preset) -> Option<&'static str> {
        let is_full = preset.has(Layer);
        Some(match self {
            Self::Blank if is_full => return None,
            Self::Remove(Layer) if preset.layer_system.is_none() => return None,
            _ if preset.host.is_some() => "Another scene has the main emitter's place.",
            Self::Remove(Layer) => return None,
            _ if preset.other_scene().is_some() => "Another scene is in the layer.",
            Self::Duplicate(Layer) if preset.is_idle(Main) && is_bare(preset) => return None,
            Self::Add | Self::Duplicate(_) | Self::MoveToLayer if is_full => "A preset has at most two emitters.",
            Self::Duplicate(Layer) | Self::Remove(Main) | Self::Swap if !is_full => "There is only one emitter.",
            Self::MoveToLayer if preset.source.is_some() => "Only the main emitter can have a shape.",
            _ => return None,
        })
    }

    pub(super) fn apply(self, text: &mut TomlText, preset: &Preset) -> Result<(), EditError> {
        if let Some(reason) = self.why_not(preset) {
            return Err(EditError(reason.to_owned()));
        }
        if !preset.has(Layer) && self != Self::Remove(Layer) {
            text.set_string(&[LAYER, "system"], EMITTER, &[]);
        }
        match self {
            Self::Blank => {}
            Self::Add => add(text, preset),
            Self::Duplicate(original) => duplicate(text, preset, original)?,
            Self::Remove(removed) => {
                take(text, preset, removed);
                if removed == Main {
                    let kept = take(text, preset, Layer);
                    text.remove(&["source"]);
                    put(text, kept, Main);
                }
                remove_layer(text);
            }
            Self::Swap => {
                let [main, layer] = Emitter::BOTH.map(|emitter| take(text, preset, emitter));
                put(text, main, Layer);
                put(text, layer, Main);
            }
            Self::MoveToLayer => {
                let moved = take(text, preset, Main);
                put(text, moved, Layer);
                text.set_string(&SpawnRate.of(Main).path(PARAMS), "0", &[]);
                put(text, copied(preset, Main).filter(|own| OF_THE_BACKDROP.contains(&own.param)), Main);
            }
        }
        Ok(())
    }
}

/// Whether the main emitter has no more than a move to the layer leaves.
fn is_bare(preset: &Preset) -> bool {
    preset.source.is_none()
        && copied(preset, Main).all(|own| own.param == SpawnRate || OF_THE_BACKDROP.contains(&own.param))
}

fn add(text: &mut TomlText, preset: &Preset) {
    let hue = number::round((preset.base(HueCenter.of(Main)) + 0.3).rem_euclid(1.0), 2);
    for (param, value) in NEW_LAYER.into_iter().chain([(HueCenter, hue)]) {
        text.set_string(&param.of(Layer).path(PARAMS), &number::write(number::round(value, 4)), &[]);
    }
}

fn duplicate(text: &mut TomlText, preset: &Preset, original: Emitter) -> Result<(), EditError> {
    take(text, preset, original.other());
    put(text, copied(preset, original), original.other());
    let rate = preset.expr_or_default(SpawnRate.of(original)).scaled(EmitterEdit::PARTING_RATE);
    let hue = number::round(preset.base(Hue.of(original)) + HUE_SHIFT_OF_A_COPY, 4);
    let hue = preset.expr(Hue.of(original)).map_or(number::write(hue), |expr| expr.with_base(hue));
    // As it is, the preset has no such emitter, or has the idle one's params.
    let room = Preset { layer_system: Some(EMITTER), latches: preset.latches.clone(), ..Preset::default() };
    [(SpawnRate, rate), (Hue, hue)]
        .into_iter()
        .try_for_each(|(param, expression)| bind(text, &room, param.of(original.other()), &expression))
}

/// An emitter's own params.
fn copied(preset: &Preset, emitter: Emitter) -> impl Iterator<Item = Carried<'_>> {
    let own = preset.bindings.iter().filter(move |(address, _)| address.emitter() == Some(emitter));
    own.map(|(address, binding)| Carried { param: address.param(), binding, comments: Comments::default() })
}

/// Removes them, and returns them in the order that they were written in.
fn take<'a>(text: &mut TomlText, preset: &'a Preset, emitter: Emitter) -> Vec<Carried<'a>> {
    let mut taken = Vec::from_iter(copied(preset, emitter));
    taken.sort_by_key(|own| text.layout().get(&own.param.of(emitter).path(PARAMS)).map(|entry| entry.span.start));
    for Carried { param, comments, .. } in &mut taken {
        *comments = text.take_comments(&param.of(emitter).path(PARAMS));
        text.remove_with_gap(&param.of(emitter).path(PARAMS));
        [SMOOTHING, HOLD].into_iter().for_each(|table| remove(text, &param.of(emitter).path(table)));
    }
    taken
}

fn put<'a>(text: &mut TomlText, params: impl IntoIterator<Item = Carried<'a>>, emitter: Emitter) {
    for Carried { param, binding, comments } in params {
        let address = param.of(emitter);
        text.set_string(&address.path(PARAMS), binding.expr.text(), &[]);
        text.put_comments(&address.path(PARAMS), comments);
        smooth(text, address, binding.smoothing);
        hold(text, address, binding.hold);
    }
}

/// Its headings go last, so that they take the gaps before them along. Their comments may be about anything, and stay.
fn remove_layer(text: &mut TomlText) {
    let mut paths =
        Vec::from_iter(text.layout().within(&[LAYER]).map(|entry| Vec::from_iter(entry.names().map(str::to_owned))));
    paths.sort_by_key(|path| std::cmp::Reverse(path.len()));
    for path in paths.iter().map(|path| super::borrowed(path)) {
        text.lift_comments(&path);
        text.remove_if_empty(&path);
        text.remove(&path);
    }
}
