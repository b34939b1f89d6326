//! All that a scene's picture is drawn from: its one or two emitters, and the stages.

use super::{Rig, Scene, Simulation};
use crate::preset::{Blend, Emitter, Stages, Values};

/// Ways of looking at a preset while working on it. The file and the exports know nothing of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Monitor {
    /// By emitter.
    pub is_muted: [bool; 2],
    /// With the kaleidoscope off, to see where its slice comes from.
    pub is_unfolded: bool,
}

impl Monitor {
    pub fn applied_to(self, mut values: Values) -> Values {
        if self.is_unfolded {
            Stages::KALEIDOSCOPE_SWITCHES.into_iter().for_each(|param| values[param] = 1.0);
        }
        values
    }
}

pub struct Emitters {
    /// It has the stages' values even where another scene takes its place.
    main: Simulation,
    layer: Option<Simulation>,
    pub monitor: Monitor,
}

impl Emitters {
    pub fn new(scene: Scene) -> Self {
        Self::rigged(scene, |_| Rig::default())
    }

    pub fn rigged(scene: Scene, rig: impl Fn(Emitter) -> Rig) -> Self {
        let simulation = |emitter| Simulation::rigged(scene.clone(), emitter, rig(emitter));
        let layer = scene.preset.has(Emitter::Layer).then(|| simulation(Emitter::Layer));
        Self { main: simulation(Emitter::Main), layer, monitor: Monitor::default() }
    }

    /// Whether `other`, the same preset under another drive, gives every param the same values up to `frame`.
    pub fn plays_like(&mut self, other: &mut Self, frame: u32) -> bool {
        let mut pairs = self.all().zip(other.all());
        pairs.all(|(a, b)| a.evaluator().through(frame).has_values_of(b.evaluator().through(frame)))
    }

    pub fn scene(&self) -> &Scene {
        self.main.scene()
    }

    /// Returns whether the frames played so far have changed.
    pub fn set_scene(&mut self, scene: &Scene) -> bool {
        self.layer = scene.preset.has(Emitter::Layer).then(|| {
            let mut layer = self.layer.take().unwrap_or_else(|| Simulation::new(scene.clone(), Emitter::Layer));
            layer.set_scene(scene);
            layer
        });
        self.main.set_scene(scene)
    }

    /// The main one, if there is no other.
    pub fn of(&mut self, emitter: Emitter) -> &mut Simulation {
        self.layer.as_mut().filter(|_| emitter == Emitter::Layer).unwrap_or(&mut self.main)
    }

    pub fn all(&mut self) -> impl Iterator<Item = &mut Simulation> {
        [&mut self.main].into_iter().chain(&mut self.layer)
    }

    pub fn is_rough(&self) -> bool {
        self.main.is_rough() || self.layer.as_ref().is_some_and(Simulation::is_rough)
    }

    /// Those whose marks are in the picture.
    pub fn drawn(&self) -> impl Iterator<Item = Emitter> + use<> {
        let (emitters, monitor) = (self.scene().preset.emitters(), self.monitor);
        let is_alone = self.scene().preset.emitters().count() == 1;
        emitters.filter(move |emitter| is_alone || !monitor.is_muted[*emitter as usize])
    }

    /// The values that the stages and the backdrop are drawn with.
    pub fn stage_values(&mut self, frame: u32) -> Values {
        let mut values = self.monitor.applied_to(self.main.evaluator().used(frame));
        // On its own, such a layer would leave nothing to see.
        if values.routing.blend.needs_light() && self.drawn().eq([Emitter::Layer]) {
            values.routing.blend = Blend::Screen;
        }
        values
    }
}
