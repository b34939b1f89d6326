//! The marks of one frame, emitter by emitter.

use super::Playhead;
use super::marks::Quad;
use crate::preset::{Emitter, Size, Values};
use crate::sim::Emitters;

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
        let mut batches = Self::empty(emitters, routes);
        for batch in batches.iter_mut().filter(|batch| drawn.contains(&batch.values.emitter())) {
            let (monitor, snapshot) = (emitters.monitor, emitters.of(batch.values.emitter()).at(playhead.frame));
            batch.values = monitor.applied_to(snapshot.values);
            batch.quads.extend(Quad::all(snapshot.marks(playhead.between), &batch.values, display, fade));
        }
        batches
    }

    /// The same with no marks.
    pub fn empty(emitters: &Emitters, routes: &[Route]) -> Vec<Self> {
        let preset = &emitters.scene().preset;
        let batch = |emitter: &Emitter| {
            let mut values = Values::defaults(*emitter);
            values.routing = preset.routing;
            routes.contains(&Route::of(&values)).then_some(Self { values, quads: Vec::new() })
        };
        Emitter::BOTH[..1 + usize::from(preset.layer_system.is_some())].iter().filter_map(batch).collect()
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
