//! The params' values on one frame.

use std::ops::{Index, IndexMut};

use super::{Address, Blend, Emitter, Group, Param, Routing, Stages, Warp};

/// One number for every param that acts on one emitter: its own, and the stages'.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Values {
    emitter: Emitter,
    pub routing: Routing,
    numbers: [f32; Param::ALL.len()],
}

impl Index<Address> for Values {
    type Output = f32;

    fn index(&self, address: Address) -> &f32 {
        debug_assert!(address.acts_on(self.emitter), "{address:?} is another emitter's");
        &self[address.param()]
    }
}

impl Index<Param> for Values {
    type Output = f32;

    fn index(&self, param: Param) -> &f32 {
        &self.numbers[param as usize]
    }
}

impl IndexMut<Param> for Values {
    fn index_mut(&mut self, param: Param) -> &mut f32 {
        &mut self.numbers[param as usize]
    }
}

impl Values {
    pub fn defaults(emitter: Emitter) -> Self {
        Self { emitter, routing: Routing::default(), numbers: Param::ALL.map(|param| param.spec().default) }
    }

    pub fn emitter(&self) -> Emitter {
        self.emitter
    }

    /// How long a mark of the usual lifetime takes to fade in.
    pub fn arrival_secs(&self) -> f32 {
        self[Param::SpawnFade] * self[Param::Lifetime]
    }

    pub fn stages(&self) -> Stages {
        Stages::of(self.routing, |param| self[param])
    }

    /// How much of the backdrop a mark's core hides, however dim the mark is.
    pub fn occlusion(&self) -> f32 {
        match self.stages() {
            Stages { occlusion: false, .. } => 0.0,
            stages if stages.are_layered() => self[Param::Occlude],
            _ => 1.0,
        }
    }

    /// How this emitter's marks are blended, if they join after trails and the kaleidoscope.
    pub fn blend_over(&self) -> Option<Blend> {
        (self.emitter == Emitter::Layer && self.routing.join == super::Join::Over).then_some(self.routing.blend)
    }

    /// The place in the palette of a mark whose colour draw is `u`, from 0 to 1.
    pub fn hue_of(&self, u: f32) -> f32 {
        let hue = self[Param::HueCenter] + (u - 0.5) * self[Param::HueSpread] + self[Param::Hue];
        let steps = self[Param::PaletteSteps];
        if steps < 2.0 { hue } else { ((hue * steps).floor() + 0.5) / steps }
    }

    /// Why `param` has no effect on the picture at these values, if it has none.
    pub fn why_idle(&self, param: Param) -> Option<&'static str> {
        use Param::*;
        let stages = self.stages();
        let shape_between = |low: f32, high: f32| self[Shape] > low && self[Shape] < high;
        let (idle, reason) = match (param, param.spec().group) {
            (Points, _) => (!shape_between(1.0, 4.0), "Only polygons and stars have points."),
            (StarValley | StarCurve | StarJitter | StarWobble | StarWobbleFreq | StarSeed, _) => {
                (!shape_between(2.0, 4.0), "Only stars use this.")
            }
            (BloomThreshold | BloomRadius, _) => (!stages.bloom, "Bloom is off."),
            (Occlude, _) => {
                (!stages.are_layered(), "This needs trails, the kaleidoscope, bloom or a layer that joins over.")
            }
            (Mix, _) => (stages.over.is_none(), "Only a layer that joins over has a mix."),
            (_, Group::Feedback) if !stages.trails => (true, "Feedback moves the trails, which are off."),
            (FbWarp, _) => (self.routing.warp == Warp::None, "No warp is chosen."),
            (KaleidoOrder | KaleidoTile | KaleidoRadial, _) => return None,
            (_, Group::Kaleidoscope) if !stages.kaleidoscope => (true, "The kaleidoscope is off."),
            (KaleidoSpiral | KaleidoZoom | KaleidoInner, _) => (self[KaleidoRadial] <= 1.0, "Only rings use this."),
            (KaleidoEdge, _) => (self[KaleidoRadial] > 1.0, "Rings fill the frame, so there is no edge."),
            (BgBright | BgBandAmount | InkAmount, _) => return None,
            (_, Group::Backdrop) if !stages.ground => (true, "The backdrop's brightness is 0."),
            (BgCenterX | BgCenterY, _) => (self[BgCoordMode] == 0.0, "Only a fan has a centre."),
            (_, Group::Band) => (!stages.band, "The band's amount is 0."),
            (_, Group::Ink) => (!stages.ink, "The ink's amount is 0."),
            _ => return None,
        };
        idle.then_some(reason)
    }
}
