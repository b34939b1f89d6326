//! The kaleidoscope as a shape: which part of the unfolded picture it shows.
//!
//! Places are in the frame's units, with y up and the frame's half-height at 1.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use super::{Moment, View};
use crate::expr::number;
use crate::preset::Param::{self, *};
use crate::preset::{Values, Warp};
use crate::sim::{Flight, HALF_SIZE};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fold {
    pub centre: Vec2,
    /// Of the largest circle about the centre that fits in the frame.
    pub disc_radius: f32,
    /// The slice runs from the ray that points right, clockwise through this angle.
    pub angle: f32,
    /// From the centre, where the slice starts and ends.
    pub reach: [f32; 2],
    half_extents: Vec2,
    /// A mark this near the slice shows in it.
    margin: f32,
}

impl Fold {
    /// Those that move the slice.
    pub const PARAMS: [Param; 6] =
        [KaleidoOrder, KaleidoCenterX, KaleidoCenterY, KaleidoEdge, KaleidoRadial, KaleidoTile];

    /// None if the kaleidoscope is off.
    pub fn new(values: &Values, aspect: f32) -> Option<Self> {
        values.stages().kaleidoscope.then_some(())?;
        let half_extents = Vec2::new(aspect, 1.0);
        let centre = Vec2::new(2.0 * values[KaleidoCenterX] - 1.0, 1.0 - 2.0 * values[KaleidoCenterY]) * half_extents;
        let disc_radius = (half_extents - centre.abs()).min_element().max(0.002);
        let farthest = (half_extents + centre.abs()).length();
        let reach = match (Self::ring_ratio(values), values[KaleidoEdge]) {
            (Some(ratio), _) => [disc_radius / ratio, disc_radius],
            (None, 1.0) => [0.0, farthest],
            (None, _) => [0.0, disc_radius],
        };
        let angle = if values[KaleidoOrder] >= 2.0 { PI / values[KaleidoOrder] } else { TAU };
        Some(Self { centre, disc_radius, angle, reach, half_extents, margin: 0.5 * HALF_SIZE * values[Size].abs() })
    }

    pub fn ring_ratio(values: &Values) -> Option<f32> {
        (values[KaleidoRadial] > 1.0).then(|| values[KaleidoRadial].max(1.02))
    }

    /// Whether feedback carries trails in from outside the slice, so that marks anywhere may be seen.
    pub fn is_fed_by_trails(&self, values: &Values) -> bool {
        let swirls = values.routing.warp == Warp::Swirl && values[FbWarp] != 0.0;
        let is_radial = !swirls
            && [FbRotate, FbDx, FbDy].into_iter().all(|param| values[param] == 0.0)
            && [values[FbCenterX], values[FbCenterY]] == [values[KaleidoCenterX], values[KaleidoCenterY]];
        values.stages().feedback && !(is_radial && self.reach[1] > self.disc_radius)
    }

    /// False only if nothing within `radius` of `place` can be in the picture.
    pub fn may_show(&self, place: Vec2, radius: f32) -> bool {
        // Only a slice that is mirrored no more than once is followed.
        let far_corner = self.centre.abs() + self.reach[1] * Vec2::new(1.0, self.angle.sin());
        self.angle > PI
            || far_corner.cmpge(3.0 * self.half_extents).any()
            || Self { margin: radius, ..*self }.shows(place)
    }

    /// Whether a mark at this place in the frame is seen. Where the slice leaves the frame, it is mirrored back in.
    pub fn shows(&self, place: Vec2) -> bool {
        let far_side = Vec2::from_angle(-self.angle);
        let is_in_slice = |place: Vec2| {
            let ray = place - self.centre;
            let is_within_angle = self.angle > PI
                || ray.y <= self.margin && far_side.perp_dot(ray) >= -self.margin && ray.x >= -self.margin;
            is_within_angle && (self.reach[0] - self.margin..=self.reach[1] + self.margin).contains(&ray.length())
        };
        let images = |place: f32, half: f32| [place, 2.0 * half.copysign(place) - place, 2.0 * half - place];
        let (across, up) = (images(place.x, self.half_extents.x), images(-place.y, 1.0));
        across.into_iter().any(|x| up.into_iter().any(|down| is_in_slice(Vec2::new(x, -down))))
    }

    /// The place that is `along` the slice and `across` it, each from 0 to 1, before any mirroring.
    pub fn place(&self, along: f32, across: f32) -> Vec2 {
        self.centre + Vec2::from_angle(-self.angle * across) * (self.reach[0] + along * (self.reach[1] - self.reach[0]))
    }

    /// A place beyond the frame, mirrored into it.
    pub fn mirrored(&self, place: Vec2) -> Vec2 {
        let half = self.half_extents;
        half - ((place + half).rem_euclid(4.0 * half) - 2.0 * half).abs()
    }
}

/// The places in the frame that an even spread of the marks pass through.
fn paths(moment: &Moment<'_>) -> Vec<Vec2> {
    let (view, steps) = (moment.view().unfolded(), 24_u8);
    let path = |flight: Flight| {
        (0..steps).map(move |step| flight.position(flight.duration_secs * f32::from(step) / f32::from(steps)))
    };
    moment.flights(0..64).flat_map(path).map(|place| view.frame_from_world(place)).collect()
}

/// The share of the slice's length within the frame that marks pass through, if they are moved by `shift`.
fn cover(fold: &Fold, paths: &[Vec2], shift: Vec2) -> f32 {
    const BANDS: usize = 10;
    let (mut is_crossed, frame) = ([false; BANDS], View::of_frame(fold.half_extents.x));
    let length = fold.reach[1].min(1.5) - fold.reach[0];
    for place in paths.iter().map(|place| *place + shift).filter(|place| frame.contains(*place) && fold.shows(*place)) {
        let band = (place.distance(fold.centre) - fold.reach[0]) / length * BANDS as f32;
        is_crossed[(band as usize).min(BANDS - 1)] = true;
    }
    super::share(is_crossed)
}

/// How much of the slice has marks in it, from 0 to 1. With no slice, it is 1.
pub fn slice_cover(moment: &Moment<'_>) -> f32 {
    moment.view().fold.map_or(1.0, |fold| cover(&fold, &paths(moment), Vec2::ZERO))
}

/// Pans that put marks in the slice, best first. Of those that do as well, the smallest move is best.
pub fn pans_into_slice(moment: &Moment<'_>) -> Vec<Vec2> {
    let (view, paths) = (moment.view(), paths(moment));
    let Some(fold) = view.fold else { return Vec::new() };
    let shifts = (-6..=6_i8).flat_map(|x| (-3..=3_i8).map(move |y| 0.25 * Vec2::new(x.into(), y.into())));
    let covered = shifts.map(|shift| (cover(&fold, &paths, shift), shift)).filter(|(cover, _)| *cover > 0.0);
    let mut scored =
        Vec::from_iter(covered.map(|(cover, shift)| (cover - 0.15 * shift.x.abs() - 0.4 * shift.y.abs(), shift)));
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().take(4).map(|(_, shift)| (view.pan + shift).map(|pan| number::round(pan, 2))).collect()
}
