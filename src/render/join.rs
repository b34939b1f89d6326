//! The kaleidoscope and a layer that joins over, as `join.wgsl` wants them.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use crate::analysis::Fold;
use crate::preset::Param::*;
use crate::preset::{Blend, Values};

/// What is done to the trailed marks as they are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct JoinSwitches {
    pub fold: Option<FoldSwitches>,
    pub over: Option<Blend>,
    /// The layer is in the lower half of the first input, where a pass cannot read a second.
    pub is_stacked: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct FoldSwitches {
    tiles: bool,
    wedges: bool,
    rings: bool,
    edge: u8,
}

impl FoldSwitches {
    pub fn of(values: &Values) -> Option<Self> {
        let rings = Fold::ring_ratio(values).is_some();
        let edge = if rings { 1 } else { values[KaleidoEdge] as u8 };
        values.stages().kaleidoscope.then_some(Self {
            tiles: values[KaleidoTile] > 1.0,
            wedges: values[KaleidoOrder] >= 2.0,
            rings,
            edge,
        })
    }
}

impl JoinSwitches {
    pub fn constants(self) -> [(&'static str, f64); 8] {
        let fold = self.fold.unwrap_or_default();
        [
            ("FOLD", self.fold.is_some().into()),
            ("TILES", fold.tiles.into()),
            ("WEDGES", fold.wedges.into()),
            ("RINGS", fold.rings.into()),
            ("EDGE", fold.edge.into()),
            ("OVER", self.over.is_some().into()),
            ("BLEND", (self.over.unwrap_or_default() as u8).into()),
            ("STACKED", self.is_stacked.into()),
        ]
    }
}

/// Has the numbers of `Join` in `join.wgsl`. Lengths are in frame heights.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(super) struct Join {
    centre: Vec2,
    aspect: f32,
    disc_radius: f32,
    turn: f32,
    wedge: f32,
    tiles: f32,
    log_ratio: f32,
    spiral: f32,
    travel: f32,
    inner_radius: f32,
    mix: f32,
}

impl Join {
    pub fn new(values: &Values, aspect: f32) -> Self {
        let disc_radius = Fold::new(values, aspect).map_or(0.0, |fold| fold.disc_radius / 2.0);
        Self {
            centre: Vec2::new(values[KaleidoCenterX], values[KaleidoCenterY]),
            aspect,
            disc_radius,
            turn: values[KaleidoAngle].rem_euclid(TAU),
            wedge: TAU / values[KaleidoOrder],
            tiles: values[KaleidoTile],
            log_ratio: Fold::ring_ratio(values).map_or(1.0, f32::log2),
            spiral: values[KaleidoSpiral] / TAU,
            travel: values[KaleidoZoom].rem_euclid(1.0),
            inner_radius: (values[KaleidoInner] * disc_radius).max(1e-8),
            mix: values[Mix],
        }
    }
}
