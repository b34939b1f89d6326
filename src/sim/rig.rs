//! Ways of playing an emitter that only a measurement wants.

use std::sync::Arc;

use super::Attempt;
use super::random::channel;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rig {
    /// The clock has run for this many frames before the preset's first.
    pub frames_before: u32,
    /// From frame 1, a rate to schedule by that is no lower than the emitter's own. The surplus is thinned out, so runs
    /// that share it have the same marks in the same places, only more or fewer.
    pub shared_rates: Option<Arc<[f32]>>,
}

impl Rig {
    pub(super) fn scheduled_rate(&self, frame: u32, own: f32) -> f32 {
        self.shared_rates.as_ref().and_then(|rates| rates.get(frame as usize - 1)).map_or(own, |shared| *shared)
    }

    /// `share` is the emitter's own rate over the scheduled one.
    pub(super) fn keeps(attempt: Attempt, share: f32) -> bool {
        share >= 1.0 || attempt.key().draw(channel::THINNING) < share
    }
}
