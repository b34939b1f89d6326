//! Marks that cross the frame from its top or its bottom, along its whole width, as rain and snow do.

use glam::Vec2;

use super::{Playthrough, Thrown, View, quantile, share};
use crate::expr::number;
use crate::preset::Edit;
use crate::preset::Param::{self, *};
use crate::sim::RETIREMENT_BOUND;

/// As a share of the frame's width. A narrower source is a curtain or a jet, which is not meant to fill it.
const WIDE: f32 = 0.95;
/// A source this far from the middle, in the frame's units, is at an edge.
const AT_AN_EDGE: f32 = 0.9;
const CELLS: [usize; 2] = [16, 8];
const SAMPLES_PER_MARK: u8 = 16;
/// A cell with less than this share of the marks of a well-covered one is dry.
const DRY: f32 = 0.15;

pub struct Sheet<'a> {
    playthrough: &'a Playthrough,
    view: View,
    /// −1 for marks that fall, and 1 for those that rise.
    way: f32,
    /// For each mark that would get there if it lived long enough, its age at the far edge and how far it has gone sideways.
    crossings: Vec<Vec2>,
}

impl<'a> Sheet<'a> {
    pub fn of(playthrough: &'a Playthrough) -> Option<Self> {
        let (moment, preset) = (playthrough.typical_moment(), &playthrough.scene.preset);
        let (view, height) = (moment.view(), moment.view().frame_from_world(Vec2::Y * moment.values[SourceY]).y);
        let is_a_line =
            preset.shape_kind(playthrough.emitter()).is_none() && !playthrough.stages_at_most().kaleidoscope;
        if !(is_a_line && moment.values[SourceWidth] * view.zoom >= WIDE && height.abs() >= AT_AN_EDGE) {
            return None;
        }
        let (way, far) = (-height.signum(), view.world_from_frame(Vec2::Y * -height.signum()).y);
        let cross = |mark: &Thrown| {
            let flight = mark.flight();
            let (speed, pull, distance) =
                (way * flight.velocity.y, -way * flight.gravity, way * (far - flight.origin.y));
            let secs = 2.0 * distance / (speed + (speed * speed + 2.0 * pull * distance).sqrt());
            (secs.is_finite() && secs > 0.0).then(|| Vec2::new(secs, secs * flight.velocity.x * view.zoom))
        };
        let crossings = Vec::from_iter(playthrough.marks().iter().filter_map(cross));
        (5 * crossings.len() > 4 * playthrough.marks().len()).then_some(Self { playthrough, view, way, crossings })
    }

    pub fn falls(&self) -> bool {
        self.way < 0.0
    }

    fn quantile(&self, share: f32, of: fn(&Vec2) -> f32) -> f32 {
        quantile(self.crossings.iter().map(of).collect(), share)
    }

    /// How long most marks would take to cross.
    pub fn crossing_secs(&self) -> f32 {
        self.quantile(0.7, |crossing| crossing.x)
    }

    /// How far the usual mark goes sideways as it crosses, in the frame's units.
    pub fn drift(&self) -> f32 {
        self.quantile(0.5, |crossing| crossing.y)
    }

    /// The share of the way across that three marks in four do not live to pass.
    pub fn reach(&self) -> f32 {
        let reach = |mark: &Thrown| {
            let flight = mark.flight();
            let turning_secs = (flight.velocity.y / flight.gravity).max(0.0).min(flight.life_secs);
            let along = |age| 0.5 + 0.5 * self.way * self.view.frame_from_world(flight.position(age)).y;
            along(turning_secs).max(along(flight.life_secs)).clamp(0.0, 1.0)
        };
        quantile(self.playthrough.marks().iter().map(reach).collect(), 0.75)
    }

    /// The share of the frame that hardly a mark passes through.
    pub fn dry_share(&self) -> f32 {
        let mut secs = vec![0.0; CELLS[0] * CELLS[1]];
        for mark in self.playthrough.seen() {
            for sample in 0..SAMPLES_PER_MARK {
                let age = mark.in_view.age_at((f32::from(sample) + 0.5) / f32::from(SAMPLES_PER_MARK));
                let place = self.view.frame_from_world(mark.flight().position(age)) / self.view.half_extents;
                let [column, row] =
                    [0, 1].map(|axis| (((0.5 + 0.5 * place[axis]) * CELLS[axis] as f32) as usize).min(CELLS[axis] - 1));
                secs[row * CELLS[0] + column] += mark.in_view.secs();
            }
        }
        // Marks that speed up thin out, so each row is held against its own best part.
        let rows = secs.chunks(CELLS[0]).map(|row| (row, quantile(row.to_vec(), 0.8)));
        share(rows.flat_map(|(row, wet)| row.iter().map(move |secs| *secs < DRY * wet)))
    }

    /// Puts the source upwind and widens it, at the same density. Past its greatest width, the whole throw is made
    /// smaller and the view zooms in on it.
    pub fn edits_to_cover(&self) -> Vec<Edit> {
        let (playthrough, half) = (self.playthrough, self.view.half_extents.x);
        let preset = &playthrough.scene.preset;
        let [left, right] = [0.1, 0.9].map(|share| self.quantile(share, |crossing| crossing.y));
        let (from, to) = (-half - right.max(0.0), half - left.min(0.0));
        let width = 1.04 * (to - from) / (2.0 * half);
        let zoom = number::significant(self.view.zoom.max(1.01 * width / RETIREMENT_BOUND), 3);
        let set = |(param, wanted): (Param, f32)| {
            let (now, wanted) = (playthrough.typical(param), number::round(wanted, 2));
            (number::round(now, 2) != wanted).then(|| Edit::shift(preset, playthrough.address(param), now, wanted))
        };
        let (smaller, wider) = (self.view.zoom / zoom, width / (playthrough.typical(SourceWidth) * self.view.zoom));
        let scale = |(param, factor): (Param, f32)| {
            let changes =
                (factor - 1.0).abs() > 0.005 && (playthrough.moves(param) || playthrough.typical(param) != 0.0);
            changes.then(|| Edit::scale(preset, playthrough.address(param), factor))
        };
        let set = [(PanX, from.midpoint(to)), (Zoom, zoom), (SourceWidth, width / zoom)].map(set);
        let scaled = [(SpawnRate, wider), (SourceY, smaller), (LaunchSpeed, smaller), (Gravity, smaller)].map(scale);
        set.into_iter().chain(scaled).flatten().collect()
    }
}
