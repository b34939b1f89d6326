//! Which of the stages between the marks and the screen are on. Nothing else decides that.

use super::Param;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stages {
    pub trails: bool,
    pub bloom: bool,
    /// The backdrop's gradient.
    pub ground: bool,
    pub band: bool,
    /// Marks hide the backdrop, however dim they are.
    pub occlusion: bool,
    pub ink: bool,
}

impl Stages {
    /// `value` gives a param as the engine uses it.
    pub fn of(value: impl Fn(Param) -> f32) -> Self {
        let is_on = |amount| value(amount) > 0.0;
        let stages = Self {
            trails: is_on(Param::Trails),
            bloom: is_on(Param::BloomAmount),
            ground: is_on(Param::BgBright),
            band: is_on(Param::BgBandAmount),
            occlusion: false,
            ink: is_on(Param::InkAmount),
        };
        Self { occlusion: stages.use_grid() && stages.have_backdrop() && is_on(Param::Occlude), ..stages }
    }

    pub fn have_backdrop(self) -> bool {
        self.ground || self.band
    }

    /// Whether marks go onto the grid and are laid over the backdrop, instead of being added straight to it.
    pub fn use_grid(self) -> bool {
        self.trails || self.bloom
    }
}
