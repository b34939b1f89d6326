//! What undo works on: the text, and the comparison beside it.

use super::Comparison;
use crate::preset::Splice;

pub(super) const MAX_STEPS: usize = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct State {
    pub text: String,
    pub comparison: Option<Comparison>,
}

/// Only the changed bytes are kept, so a long history of a large file stays small.
pub(super) struct Step {
    pub label: String,
    splice: Splice,
    /// Whichever comparison is not in the state.
    other_comparison: Option<Comparison>,
}

impl Step {
    pub fn new(label: String, before: &State, after: State) -> Self {
        Self { label, splice: Splice::between(&before.text, &after.text), other_comparison: after.comparison }
    }
}

impl undo::Edit for Step {
    type Target = State;
    type Output = ();

    fn edit(&mut self, state: &mut State) {
        self.splice.apply(&mut state.text);
        std::mem::swap(&mut state.comparison, &mut self.other_comparison);
    }

    fn undo(&mut self, state: &mut State) {
        self.splice.revert(&mut state.text);
        std::mem::swap(&mut state.comparison, &mut self.other_comparison);
    }
}
