//! Which of the stages between the marks and the screen are on. Nothing else decides that.

use super::Param::{self, *};
use super::{Blend, Join, Routing, TrailBlend, Warp};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stages {
    pub trails: bool,
    /// The past is moved before each frame joins it.
    pub feedback: bool,
    /// Each frame is added to the past, in place of the brighter being kept.
    pub sums_trails: bool,
    pub kaleidoscope: bool,
    /// The blend of a layer that joins after those.
    pub over: Option<Blend>,
    pub bloom: bool,
    /// The backdrop's gradient.
    pub ground: bool,
    pub band: bool,
    /// The backdrop is a page, which stays out of the tonemap.
    pub paper: bool,
    /// Marks hide the backdrop, however dim they are.
    pub occlusion: bool,
    pub ink: bool,
}

impl Stages {
    /// Each is off at 1, and any one puts the stage on.
    pub const KALEIDOSCOPE_SWITCHES: [Param; 3] = [KaleidoOrder, KaleidoTile, KaleidoRadial];
    /// Those that move the past.
    pub const FEEDBACK_SWITCHES: [Param; 5] = [FbZoom, FbRotate, FbDx, FbDy, FbWarp];

    /// `value` gives a param as the engine uses it.
    pub fn of(routing: Routing, value: impl Fn(Param) -> f32) -> Self {
        let is_on = |amount| value(amount) > 0.0;
        let trails = is_on(Trails);
        let moves = || {
            let slides = [FbRotate, FbDx, FbDy].into_iter().any(|param| value(param) != 0.0);
            let zooms = is_on(FbZoom) && value(FbZoom) != 1.0;
            // Any one that is not a number stops them all.
            (slides || zooms || routing.warp != Warp::None && value(FbWarp) != 0.0)
                && Self::FEEDBACK_SWITCHES
                    .into_iter()
                    .chain([FbCenterX, FbCenterY])
                    .all(|param| value(param).is_finite())
        };
        let stages = Self {
            trails,
            feedback: trails && moves(),
            sums_trails: trails && routing.trail_blend == TrailBlend::Add,
            kaleidoscope: Self::KALEIDOSCOPE_SWITCHES.into_iter().any(|param| value(param) > 1.0),
            over: (routing.join == Join::Over).then_some(routing.blend),
            bloom: is_on(BloomAmount),
            ground: is_on(BgBright),
            band: is_on(BgBandAmount),
            paper: value(BgPaper) >= 0.5,
            occlusion: false,
            ink: is_on(InkAmount),
        };
        let hides = if stages.are_layered() { is_on(Occlude) } else { stages.paper };
        Self { occlusion: hides && stages.have_backdrop(), ..stages }
    }

    pub fn have_backdrop(self) -> bool {
        self.ground || self.band
    }

    /// Whether marks are drawn at the grid's size, and not at the display's.
    pub fn use_grid(self) -> bool {
        self.trails || self.kaleidoscope || self.bloom
    }

    /// Whether marks are laid over the backdrop, instead of being added straight to it.
    pub fn are_layered(self) -> bool {
        self.use_grid() || self.over.is_some()
    }
}
