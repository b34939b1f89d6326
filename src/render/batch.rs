//! The marks of one frame, emitter by emitter.

use super::Playhead;
use super::marks::Quad;
use crate::preset::{Emitter, Values};
use crate::sim::{Emitters, Size};

/// One emitter's, which share a silhouette.
pub(super) struct Batch {
    pub values: Values,
    pub quads: Vec<Quad>,
}

/// Where marks join the picture.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Route {
    /// Through trails and the kaleidoscope.
    Under,
    Over,
}

impl Batch {
    /// A batch for each emitter that takes one of `routes`, even if it is not drawn. `fade` dims the marks.
    pub fn all(emitters: &mut Emitters, playhead: Playhead, routes: &[Route], fade: f32) -> Vec<Self> {
        let (display, drawn) = (emitters.scene().display.size, Vec::from_iter(emitters.drawn()));
        let has_layer = emitters.scene().preset.layer_system.is_some();
        let mut batch = |emitter: Emitter| {
            let mut values = Values::defaults(emitter);
            values.routing = emitters.scene().preset.routing;
            routes.contains(&Route::of(&values)).then_some(())?;
            if !drawn.contains(&emitter) {
                return Some(Self { values, quads: Vec::new() });
            }
            let (monitor, snapshot) = (emitters.monitor, emitters.of(emitter).at(playhead.frame));
            let values = monitor.applied_to(snapshot.values);
            Some(Self { values, quads: Quad::all(snapshot.marks(playhead.between), &values, display, fade).collect() })
        };
        Emitter::BOTH[..1 + usize::from(has_layer)].iter().filter_map(|emitter| batch(*emitter)).collect()
    }

    pub fn route(&self) -> Route {
        Route::of(&self.values)
    }

    /// Of drawing all those that take `route`.
    pub fn cost(batches: &[Self], route: Route, target: Size) -> f32 {
        let quads = batches.iter().filter(|batch| batch.route() == route).flat_map(|batch| &batch.quads);
        quads.map(|quad| quad.cost(target)).sum()
    }
}

impl Route {
    pub const BOTH: &[Self] = &[Self::Under, Self::Over];

    fn of(values: &Values) -> Self {
        if values.blend_over().is_some() { Self::Over } else { Self::Under }
    }
}
