//! Picking a source shape. Trying some and going back to the first leaves the preset as it was.

use std::sync::Arc;

use glam::Vec2;

use super::{Change, Document, Notice, Playback, Side};
use crate::analysis::{View, paying_fade};
use crate::expr::Expr;
use crate::preset::Param::{self, Gravity, LaunchSpeed, Lifetime, Prewarm, SourceY, SpawnFade};
use crate::preset::{Address, Edit, EditError, Emitter, Painted, ParsedPreset, Preset, SourceEdit};
use crate::shape::Kind;
use crate::sim::ParamEvaluator;

/// `None` is the engine's line.
type Choice = Option<Kind>;

#[derive(Clone)]
pub(super) struct ShapeTrial {
    home: Choice,
    emitter: Emitter,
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

impl Moved {
    /// Sizing a painted area is part of trying it.
    fn is_untouched_in(&self, preset: &Preset) -> bool {
        let base = self.to.as_deref().and_then(|text| preset.parse(text).ok()).map(|expr| expr.base());
        written(preset, self.param) == self.to || preset.is_painted(self.param) && base == Some(preset.base(self.param))
    }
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
    let emitter = document.emitter(Side::A);
    let present = current.editable()?.shape_kind(emitter);
    let trial = document.shape_trial.take().filter(|trial| trial.home != present && trial.emitter == emitter);
    let (home, before, mut moved) = match trial {
        // With nothing done since the last pick, this one takes its place.
        Some(trial) if trial.after == current.text => (trial.home, trial.before, trial.moved),
        Some(trial) => (trial.home, current, trial.moved),
        None => (present, current, Vec::new()),
    };
    let preset = before.editable()?;
    let is_other = choice != preset.shape_kind(emitter);
    let mut edits = if is_other { edits_to_become(choice, preset, emitter, playback) } else { Vec::new() };
    if choice == home {
        let untouched = moved.iter().filter(|moved| moved.is_untouched_in(preset));
        edits.extend(untouched.map(|moved| Edit::bind(moved.param, moved.from.as_deref())));
    }
    let showing = match choice.filter(|_| is_other && choice != home) {
        None | Some(Kind::Point) => Vec::new(),
        Some(kind) => edits_to_show_a_shape(kind, preset, emitter, playback),
    };
    let after = before.edited(&[edits, showing.clone()].concat())?;
    for param in preset.differing_params(after.editable()?) {
        let earlier = moved.extract_if(.., |earlier| earlier.param == param).last();
        let from = earlier.filter(|it| it.is_untouched_in(preset)).map_or(written(preset, param), |it| it.from);
        moved.push(Moved { param, from, to: written(after.editable()?, param) });
    }

    let label = format!("Source: {}", choice.map_or("line", Kind::name));
    document.change(Change::Text { text: after.text.clone(), label })?;
    document.shape_trial = (choice != home).then_some(ShapeTrial { home, emitter, before, after: after.text, moved });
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

/// The shapes that Ritmolux can play are written as it plays them.
fn edits_to_become(choice: Choice, preset: &Preset, emitter: Emitter, playback: &Playback) -> Vec<Edit> {
    let playable = choice.filter(|kind| Painted::KINDS.contains(kind));
    let source = choice.filter(|_| playable.is_none()).map_or(SourceEdit::Line, SourceEdit::Kind);
    let has_table = preset.source_of(emitter).is_some() || source != SourceEdit::Line;
    let painted = playable.map(|kind| Painted::usual(kind, playback.display.size.aspect()));
    // Under a shape of the studio's own, a point is as good a line as any.
    let is_kept = source != SourceEdit::Line && !preset.is_painted(SourceY.of(emitter));
    let paint = (!is_kept).then_some(Edit::Paint(emitter, painted));
    has_table.then_some(Edit::Source(source)).into_iter().chain(paint).collect()
}

/// A throw from outside the frame would hide a shape. It is moved to the middle, with a fade to pay for
/// that, and made gentle enough that its marks light up before they have left it.
fn edits_to_show_a_shape(kind: Kind, preset: &Preset, emitter: Emitter, playback: &Playback) -> Vec<Edit> {
    let frame = playback.playhead().frame;
    let curves =
        ParamEvaluator::rough(frame, Arc::new(preset.clone()), playback.drive().clone(), emitter).finish(frame);
    let mut values = curves.used(frame);
    // A prewarm is all thrown from the line of the first frame.
    let prewarm = (Painted::KINDS.contains(&kind) && values[Prewarm] > 0.0).then_some(Edit::Reset(Prewarm.of(emitter)));
    if preset.is_painted(SourceY.of(emitter)) {
        values[SourceY] = preset.base(SourceY.of(emitter));
    }
    let view = View::new(&values, playback.display.size.aspect());
    let middle = view.world_from_frame(Vec2::ZERO).y;
    if view.frame_from_world(Vec2::Y * values[SourceY]).y.abs() <= 0.6 || !middle.is_finite() {
        return Vec::from_iter(prewarm);
    }
    let gentle = |param: Param, limit: f32| (param, values[param].clamp(-limit, limit));
    let wanted = [
        (SourceY, SourceY.spec().snapped(SourceY.spec().used(middle))),
        (SpawnFade, values[SpawnFade].max(paying_fade(values[Lifetime]))),
        gentle(LaunchSpeed, 0.1),
        gentle(Gravity, 0.0),
    ];
    let changed = wanted.into_iter().filter(|(param, value)| values[*param] != *value);
    let now = |param| if param == SourceY { values[param] } else { curves.raw(frame, param) };
    changed.map(|(param, value)| Edit::shift(preset, param.of(emitter), now(param), value)).chain(prewarm).collect()
}
