//! Source shapes: where marks are born when a preset has a `[source]` table.
//!
//! Shapes are sampled in 3D and seen along z.

mod chain;
mod field;
mod outline;
mod sample;
mod table;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

pub use chain::Chain;
pub use field::{Field, FieldSpec, FieldValue};
pub use sample::Emission;
pub use table::SourceTable;

/// The most points that a polyline may have.
pub const MAX_POINTS: usize = 10_000;

/// A shape and the way that marks leave it.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub shape: Shape,
    pub direction: Direction,
    /// Full width of the range of speeds, as a fraction of `launch_speed`.
    pub speed_spread: f32,
}

/// A shape with every fallback resolved. Each kind reads only its [`Kind::fields`].
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub kind: Kind,
    pub inner_radius: f32,
    pub outer_radius: f32,
    pub half_angle_degrees: f32,
    /// As written; it need not be of unit length.
    pub axis: Vec3,
    pub length: f32,
    pub inner_extents: Vec3,
    pub outer_extents: Vec3,
    pub chain: Chain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, EnumIter, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Point,
    Circle,
    Sphere,
    Cone,
    Cylinder,
    Box,
    Polyline,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, EnumIter, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Direction {
    /// Along `launch_angle`, within `spread`, as from the line.
    #[default]
    Throw,
    /// The shape's own direction. The part of it along z is lost, not made up for.
    Shape,
    /// Away from the centre, within `spread`.
    Outward,
}

impl Kind {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Those that it reads, in the order that they are shown.
    pub fn fields(self) -> impl Iterator<Item = Field> {
        Field::iter().filter(move |field| field.spec().read_by.contains(&self))
    }
}

impl Shape {
    /// The unit axis, which is zero if the written one is.
    pub fn unit_axis(&self) -> Vec3 {
        self.axis.normalize_or_zero()
    }

    /// Two unit vectors across the axis. The first lies in the picture's plane.
    pub fn across(&self) -> (Vec3, Vec3) {
        let axis = self.unit_axis();
        if axis == Vec3::ZERO {
            return (Vec3::ZERO, Vec3::ZERO);
        }
        let first = Vec2::new(axis.y, -axis.x).normalize_or(Vec2::X).extend(0.0);
        (first, axis.cross(first))
    }

    pub fn is_hollow_box(&self) -> bool {
        self.kind == Kind::Box && self.inner_extents.max_element() > 0.0
    }

    /// The middle of the shape's own directions, or `None` for a sphere, which fires every way.
    pub fn heading(&self) -> Option<Vec3> {
        match self.kind {
            Kind::Sphere => None,
            Kind::Point | Kind::Box => Some(Vec3::Y),
            Kind::Circle | Kind::Cone | Kind::Cylinder | Kind::Polyline => Some(self.unit_axis()),
        }
    }

    /// The widest angle between one of the shape's own directions and its heading, in radians.
    pub fn half_spread(&self) -> f32 {
        match self.kind {
            Kind::Sphere => std::f32::consts::PI,
            Kind::Cone => self.half_angle_degrees.abs().min(180.0).to_radians(),
            _ => 0.0,
        }
    }
}
