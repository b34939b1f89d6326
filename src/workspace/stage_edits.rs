//! What else must be switched on for a control of a stage to show anything.

use super::Change;
use crate::analysis::{Moment, pans_into_slice, slice_cover};
use crate::preset::Param::{self, *};
use crate::preset::{Address, Choice, Edit, Emitter, Group, Preset, Values, Warp};
use crate::sim::{ParamEvaluator, Scene};

/// Long enough for any movement of the past to be seen.
const TRAILS_FOR_FEEDBACK: f32 = 0.92;
const WEDGES: f32 = 6.0;
/// A slice with less of its length in marks than this makes a thin picture.
const GOOD_COVER: f32 = 0.5;

/// The edits that go with `edits`, given the preset before them.
pub(super) fn companions(preset: &Preset, edits: &[Edit]) -> Vec<Edit> {
    let shared = |param: Param| param.of(Emitter::Main);
    let is_off = |param: Param| !preset.moves(shared(param)) && preset.base(shared(param)) == 0.0;
    let is_set = |param: Param| edits.iter().any(|edit| edit.param() == Some(shared(param)));
    let mut wanted = Vec::new();
    for edit in edits {
        match edit {
            Edit::Base(param, _) | Edit::Expression(param, _) if param.spec().group == Group::Feedback => {
                wanted.push((Trails, TRAILS_FOR_FEEDBACK));
            }
            Edit::Choose(choice @ (Choice::Warp | Choice::TrailBlend), word) if *word != choice.words()[0] => {
                wanted.push((Trails, if *choice == Choice::Warp { TRAILS_FOR_FEEDBACK } else { 0.7 }));
                wanted
                    .extend(word.parse().ok().map(|warp: Warp| (FbWarp, if warp == Warp::Ripple { 1.0 } else { 6.0 })));
            }
            Edit::Base(param, 0.5..) if param.param() == BgPaper && is_off(BgBandAmount) => {
                wanted.push((BgBright, 0.8))
            }
            _ => {}
        }
    }
    wanted.dedup();
    let missing = wanted.into_iter().filter(|(param, _)| is_off(*param) && !is_set(*param));
    let lacks_warp = preset.routing.warp == Warp::None
        && edits.iter().any(|edit| matches!(edit, Edit::Base(param, _) if param.param() == FbWarp));
    let warp = lacks_warp.then_some(Edit::Choose(Choice::Warp, Warp::Swirl.into()));
    missing.map(|(param, value)| Edit::Base(shared(param), value)).chain(warp).collect()
}

/// What must come on before values of `param` can be told apart.
pub(super) fn needed_by(preset: &Preset, param: Address) -> Option<Change> {
    let edits = companions(preset, &[Edit::Base(param, 0.0)]);
    (!edits.is_empty()).then(|| Change::of(edits))
}

/// Movement that is written already needs only its trails.
pub fn feedback_on(values: &Values) -> Vec<Edit> {
    let mut trailed = *values;
    trailed[Trails] = TRAILS_FOR_FEEDBACK;
    if trailed.stages().feedback {
        return vec![Edit::Base(Trails.of(Emitter::Main), TRAILS_FOR_FEEDBACK)];
    }
    vec![Edit::Base(FbZoom.of(Emitter::Main), 3.0), Edit::Base(FbRotate.of(Emitter::Main), 0.5)]
}

/// Six wedges, with any emitter that would miss their slice panned into it.
pub fn kaleidoscope_on(scene: &Scene, frame: u32) -> Vec<Edit> {
    let (preset, mut edits) = (&scene.preset, vec![Edit::Base(KaleidoOrder.of(Emitter::Main), WEDGES)]);
    for emitter in preset.throwing_emitters() {
        let mut moment =
            Moment::new(scene, ParamEvaluator::rough(frame, preset.clone(), scene.drive.clone(), emitter).used(frame));
        moment.values[KaleidoOrder] = WEDGES;
        let pan = (slice_cover(&moment) < GOOD_COVER).then(|| pans_into_slice(&moment).into_iter().next()).flatten();
        let shifts = pan
            .into_iter()
            .flat_map(|pan| [(PanX, pan.x), (PanY, pan.y)])
            .filter(|(param, wanted)| moment.values[*param] != *wanted);
        edits
            .extend(shifts.map(|(param, wanted)| Edit::shift(preset, param.of(emitter), moment.values[param], wanted)));
    }
    edits
}

/// Removes those of `switches` that are set, and leaves the stage's other params for when it is on again.
pub fn off(preset: &Preset, switches: &[Param]) -> Vec<Edit> {
    let written = switches.iter().map(|param| param.of(Emitter::Main)).filter(|param| preset.expr(*param).is_some());
    written.map(Edit::Reset).collect()
}
