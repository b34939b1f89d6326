//! Where the marks turn over: rise v²/2g, less the source's depth.

use std::f32::consts::PI;

use glam::Vec2;

use super::Moment;
use crate::expr::number;
use crate::preset::Param;
use crate::shape::{Direction, Kind};
use crate::sim::RETIREMENT_BOUND;

/// A throw this close to level has no crest to speak of; cos(π/2) is not quite 0 in single precision.
const LEVEL: f32 = 1e-6;

/// Heights are in world units, before zoom and pan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crest {
    /// Of the middle of the throw.
    pub y: f32,
    /// If the same speed went straight up.
    pub y_vertical: f32,
    pub source_y: f32,
    pub time_secs: f32,
    /// The lowest and highest crests over the source, the cone and the speeds.
    pub band: [f32; 2],
    /// How far `y` is above the top of the frame, after zoom and pan.
    pub above_frame: f32,
    /// Whether a mark of the usual lifetime gets there before it dies or is retired at the side.
    pub is_reached: bool,
    /// The upward part of the throw's direction.
    upward: f32,
    gravity: f32,
}

impl Crest {
    pub fn of(moment: &Moment<'_>) -> Option<Self> {
        let values = &moment.values;
        let (speed, gravity, source_y) = (values[Param::LaunchSpeed], values[Param::Gravity], values[Param::SourceY]);
        let Vec2 { x: across, y: upward } = middle_direction(moment);
        if gravity <= 0.0 || speed * upward <= 0.0 || upward.abs() < LEVEL {
            return None;
        }
        let rise = |vertical_speed: f32| vertical_speed.max(0.0).powi(2) / (2.0 * gravity);
        let half_range = moment.source.map_or(0.0, |source| source.speed_spread / 2.0);
        let mut band = [f32::INFINITY, f32::NEG_INFINITY];
        for (height, upwards) in launch_points(moment) {
            for vertical_speed in
                upwards.into_iter().flat_map(|up| [1.0 - half_range, 1.0 + half_range].map(|scale| speed * scale * up))
            {
                let y = source_y + height + rise(vertical_speed);
                band = [band[0].min(y), band[1].max(y)];
            }
        }
        let (y, time_secs) = (source_y + rise(speed * upward), speed * upward / gravity);
        Some(Self {
            y,
            y_vertical: source_y + rise(speed.abs()),
            source_y,
            time_secs,
            band,
            above_frame: moment.view().frame_from_world(Vec2::new(0.0, y)).y - 1.0,
            is_reached: time_secs <= values[Param::Lifetime]
                && (speed * across * time_secs).abs() <= moment.aspect * RETIREMENT_BOUND,
            upward,
            gravity,
        })
    }

    pub fn rise(&self) -> f32 {
        self.y - self.source_y
    }

    /// The sum, and where it leaves the crest: "2.60 − 1.12 = 1.48, 0.48 above the frame".
    pub fn arithmetic(&self) -> String {
        let figure = |value: f32| number::show_fixed(value, 2);
        let sign = if self.source_y < 0.0 { '−' } else { '+' };
        let place = match self.above_frame {
            above @ 0.0.. => format!("{} above the frame", figure(above)),
            above @ ..-2.0 => format!("{} below the frame", figure(-2.0 - above)),
            -2.0..0.0 => "inside the frame".to_owned(),
            _ => "not in view".to_owned(),
        };
        format!("{} {sign} {} = {}, {place}", figure(self.rise()), figure(self.source_y.abs()), figure(self.y))
    }

    /// What qualifies the sum, if anything: a throw that leans, or marks that die on the way up.
    pub fn remarks(&self) -> Vec<String> {
        let angle = self.upward.abs().acos().to_degrees();
        let lean = format!(
            "straight up {}; at {angle:.0}°, {}",
            number::show_fixed(self.y_vertical, 2),
            number::show_fixed(self.y, 2)
        );
        let unreached = format!("marks are gone before they reach it at {} s", number::show(self.time_secs, 2));
        [(self.y_vertical - self.y >= 0.005, lean), (!self.is_reached, unreached)]
            .into_iter()
            .filter_map(|(holds, remark)| holds.then_some(remark))
            .collect()
    }

    /// The crest's height at another launch speed.
    pub fn y_at_speed(&self, speed: f32) -> f32 {
        self.source_y + (speed * self.upward).powi(2) / (2.0 * self.gravity)
    }

    /// The launch speed that puts the crest at `y`, which must be above the source.
    pub fn speed_for(&self, y: f32) -> Option<f32> {
        (y > self.source_y).then(|| (2.0 * self.gravity * (y - self.source_y)).sqrt() / self.upward)
    }
}

/// The middle direction, as the picture shows it. Where marks go every way, the one that goes up.
fn middle_direction(moment: &Moment<'_>) -> Vec2 {
    let every_way = Vec2::Y * moment.values[Param::LaunchSpeed].signum();
    match moment.source.map(|source| (source.direction, &source.shape)) {
        None | Some((Direction::Throw, _)) => moment.values[Param::LaunchAngle].sin_cos().into(),
        Some((Direction::Shape, shape)) => shape.heading().map_or(every_way, |heading| heading.truncate()),
        Some((Direction::Outward, _)) => every_way,
    }
}

/// Heights on the edge of the source, each with the least and greatest upward part of the directions from there.
fn launch_points(moment: &Moment<'_>) -> Vec<(f32, [f32; 2])> {
    let half_spread = moment.values[Param::Spread].abs() / 2.0;
    let thrown = cosine_range(moment.values[Param::LaunchAngle], half_spread);
    let Some(source) = moment.source else { return vec![(0.0, thrown)] };
    let upwards = |point: Vec2| match (source.direction, source.shape.heading()) {
        (Direction::Throw, _) => thrown,
        (Direction::Shape | Direction::Outward, _) if point == Vec2::ZERO && source.shape.kind == Kind::Sphere => {
            [-1.0, 1.0]
        }
        (Direction::Shape, None) => [point.normalize().y; 2],
        (Direction::Shape, Some(heading)) => {
            cosine_range(heading.y.clamp(-1.0, 1.0).acos(), source.shape.half_spread())
        }
        (Direction::Outward, _) if point == Vec2::ZERO => [-1.0, 1.0],
        (Direction::Outward, _) => cosine_range(point.x.atan2(point.y), half_spread),
    };
    let mut points = Vec::new();
    for path in source.shape.outline() {
        // Outward is straight up where an edge passes over the centre, which may be between its corners.
        let over_centre =
            path.array_windows().filter(|[a, b]| a.x * b.x < 0.0).map(|[a, b]| a.lerp(*b, a.x / (a.x - b.x)));
        points.extend(over_centre.chain(path.iter().copied()).map(|point| (point.y, upwards(point))));
    }
    points
}

/// The least and greatest cosine within `half_width` of `angle`.
fn cosine_range(angle: f32, half_width: f32) -> [f32; 2] {
    let from_up = super::wrapped_angle(angle).abs();
    [(from_up + half_width).min(PI).cos(), (from_up - half_width).max(0.0).cos()]
}
