//! Picking a source shape. Trying some and going back to the first leaves the preset as it was.

use std::sync::Arc;

use glam::Vec2;

use super::{Change, Document, Notice, Playback};
use crate::analysis::{View, paying_fade};
use crate::expr::Expr;
use crate::preset::Param::{self, Gravity, LaunchSpeed, Lifetime, SourceY, SpawnFade};
use crate::preset::{Address, Edit, EditError, Emitter, ParsedPreset, Preset, SourceEdit};
use crate::shape::Kind;
use crate::sim::ParamEvaluator;

/// `None` is the engine's line.
type Choice = Option<Kind>;

#[derive(Clone)]
pub(super) struct ShapeTrial {
    home: Choice,
    /// The text that the last pick started from, and the text that it left.
    before: Arc<ParsedPreset>,
    after: String,
    /// What was changed to bring a shape into view.
    moved: Vec<Moved>,
}

#[derive(Clone)]
struct Moved {
    param: Address,
    from: Option<String>,
    to: Option<String>,
}

fn choice_of(preset: &Preset) -> Choice {
    preset.source.as_ref().map(|source| source.shape.kind)
}

fn written(preset: &Preset, param: Address) -> Option<String> {
    preset.expr(param).map(Expr::text).map(str::to_owned)
}

/// Makes the choice as one step, and says what else that changed or why it could not be made.
pub(super) fn pick(document: &mut Document, choice: Choice, playback: &Playback) -> Option<Notice> {
    document
        .change(Change::Repair)
        .and_then(|()| try_shape(document, choice, playback))
        .unwrap_or_else(|error| Some(Notice::problem(error.to_string())))
}

fn try_shape(document: &mut Document, choice: Choice, playback: &Playback) -> Result<Option<Notice>, EditError> {
    let current = Arc::clone(&document.a().parsed);
    let present = choice_of(current.editable()?);
    let trial = document.shape_trial.take().filter(|trial| trial.home != present);
    let (home, before, mut moved) = match trial {
        // With nothing done since the last pick, this one takes its place.
        Some(trial) if trial.after == current.text => (trial.home, trial.before, trial.moved),
        Some(trial) => (trial.home, current, trial.moved),
        None => (present, current, Vec::new()),
    };
    let preset = before.editable()?;
    let is_other = choice != choice_of(preset);
    let mut edits = Vec::from_iter(is_other.then(|| Edit::Source(choice.map_or(SourceEdit::Line, SourceEdit::Kind))));
    if choice == home {
        let untouched = moved.iter().filter(|moved| written(preset, moved.param) == moved.to);
        edits.extend(untouched.map(|moved| Edit::bind(moved.param, moved.from.as_deref())));
    }
    let showing = if is_other && choice.is_some() && choice != home {
        edits_to_show_a_shape(preset, playback)
    } else {
        Vec::new()
    };
    let after = before.edited(&[edits, showing.clone()].concat())?;
    for param in showing.iter().filter_map(Edit::param) {
        moved.retain(|earlier| earlier.param != param);
        moved.push(Moved { param, from: written(preset, param), to: written(after.editable()?, param) });
    }

    let label = format!("Source: {}", choice.map_or("line", Kind::name));
    document.change(Change::Text { text: after.text.clone(), label })?;
    document.shape_trial = (choice != home).then_some(ShapeTrial { home, before, after: after.text, moved });
    let changed: Vec<String> =
        showing.iter().filter_map(Edit::param).map(|param| param.label().to_lowercase()).collect();
    Ok((!changed.is_empty()).then(|| {
        Notice::news(format!(
            "To bring the shape into view, this also set the {}. Going back to the {} restores them.",
            changed.join(", "),
            home.map_or("line", Kind::name)
        ))
    }))
}

/// A throw from outside the frame would hide a shape. It is moved to the middle, with a fade to pay for
/// that, and made gentle enough that its marks light up before they have left it.
fn edits_to_show_a_shape(preset: &Preset, playback: &Playback) -> Vec<Edit> {
    let frame = playback.playhead().frame;
    let curves =
        ParamEvaluator::rough(frame, Arc::new(preset.clone()), playback.drive().clone(), Emitter::Main).finish(frame);
    let values = curves.used(frame);
    let view = View::new(&values, playback.display.size.aspect());
    let middle = view.world_from_frame(Vec2::ZERO).y;
    if view.frame_from_world(Vec2::Y * values[SourceY]).y.abs() <= 0.6 || !middle.is_finite() {
        return Vec::new();
    }
    let gentle = |param: Param, limit: f32| (param, values[param].clamp(-limit, limit));
    let wanted = [
        (SourceY, SourceY.spec().snapped(SourceY.spec().used(middle))),
        (SpawnFade, values[SpawnFade].max(paying_fade(values[Lifetime]))),
        gentle(LaunchSpeed, 0.1),
        gentle(Gravity, 0.0),
    ];
    let changed = wanted.into_iter().filter(|(param, value)| values[*param] != *value);
    changed
        .map(|(param, value)| Edit::shift(preset, param.of(Emitter::Main), curves.raw(frame, param), value))
        .collect()
}
