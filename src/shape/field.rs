//! The fields of `[source]`. The edits, the controls and the suggestions for a misspelt key read this table.

use std::ops::RangeInclusive;

use glam::{Vec2, Vec3};
use strum::EnumIter;

use super::Kind::{self, Box, Circle, Cone, Cylinder, Point, Polyline, Sphere};
use super::Source;

/// A quantity that a designer can change, whichever of its keys the file uses. They are shown in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter)]
pub enum Field {
    OuterRadius,
    InnerRadius,
    Angle,
    Length,
    OuterExtents,
    InnerExtents,
    Points,
    Axis,
    SpeedSpread,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FieldValue<'a> {
    Number(f32),
    Vector(Vec3),
    Points(&'a [Vec2]),
}

pub struct FieldSpec {
    /// The keys that can hold it, strongest first. The last is the one we write.
    pub keys: &'static [&'static str],
    pub label: &'static str,
    pub read_by: &'static [Kind],
    pub value: fn(&Source) -> FieldValue<'_>,
    /// A first value that fits the frame, if its fallback does not.
    pub starter: Option<FieldValue<'static>>,
    pub slider: RangeInclusive<f32>,
    pub decimals: usize,
    pub symbol: &'static str,
    pub help: &'static str,
}

const ROUND: &[Kind] = &[Circle, Sphere, Cone, Cylinder];
const ZIGZAG: &[Vec2] = &[Vec2::new(-0.9, -0.4), Vec2::new(-0.4, 0.1), Vec2::new(0.3, -0.5), Vec2::new(0.9, -0.1)];

impl Field {
    pub fn key(self) -> &'static str {
        self.spec().keys.last().expect("a field has a key")
    }

    /// Whether it is in world units.
    pub fn is_length(self) -> bool {
        !matches!(self, Self::Angle | Self::Axis | Self::SpeedSpread)
    }

    pub fn label(self) -> &'static str {
        self.spec().label
    }

    pub fn spec(self) -> FieldSpec {
        use FieldValue::{Number, Points, Vector};
        match self {
            Self::OuterRadius => FieldSpec {
                keys: &["radius_end", "radiusEnd", "radius"],
                label: "Radius",
                read_by: ROUND,
                value: |source| Number(source.shape.outer_radius),
                starter: Some(Number(0.4)),
                slider: 0.0..=2.0,
                decimals: 2,
                symbol: " u",
                help: "The outer edge.",
            },
            Self::InnerRadius => FieldSpec {
                keys: &["radiusStart", "radius_start"],
                label: "Inner radius",
                read_by: ROUND,
                value: |source| Number(source.shape.inner_radius),
                starter: None,
                slider: 0.0..=2.0,
                decimals: 2,
                symbol: " u",
                help: "The inner edge. At the radius, the shape is a thin shell.",
            },
            Self::Angle => FieldSpec {
                keys: &["angle"],
                label: "Cone angle",
                read_by: &[Cone],
                value: |source| Number(source.shape.half_angle_degrees),
                starter: None,
                slider: 0.0..=90.0,
                decimals: 0,
                symbol: "°",
                help: "Half the cone's opening. It counts when the direction is Shape.",
            },
            Self::Length => FieldSpec {
                keys: &["length"],
                label: "Length",
                read_by: &[Cylinder],
                value: |source| Number(source.shape.length),
                starter: Some(Number(0.8)),
                slider: 0.0..=4.0,
                decimals: 2,
                symbol: " u",
                help: "The full length along the axis.",
            },
            Self::OuterExtents => FieldSpec {
                keys: &["size_end", "sizeEnd", "size"],
                label: "Half-size",
                read_by: &[Box],
                value: |source| Vector(source.shape.outer_extents),
                starter: Some(Vector(Vec3::new(0.7, 0.3, 0.3))),
                slider: 0.0..=2.0,
                decimals: 2,
                symbol: "",
                help: "Half the box's width, height and depth.",
            },
            Self::InnerExtents => FieldSpec {
                keys: &["sizeStart", "size_start"],
                label: "Hollow",
                read_by: &[Box],
                value: |source| Vector(source.shape.inner_extents),
                starter: None,
                slider: 0.0..=2.0,
                decimals: 2,
                symbol: "",
                help: "Half the width, height and depth of the hollow. All 0 is solid.",
            },
            Self::Points => FieldSpec {
                keys: &["points"],
                label: "Points",
                read_by: &[Polyline],
                value: |source| Points(source.shape.chain.points()),
                starter: Some(Points(ZIGZAG)),
                slider: -2.0..=2.0,
                decimals: 2,
                symbol: "",
                help: "The number of the point whose x and y are below. You can also drag points in the picture.",
            },
            Self::Axis => FieldSpec {
                keys: &["axis"],
                label: "Axis",
                read_by: &[Circle, Cone, Cylinder, Polyline],
                value: |source| Vector(source.shape.axis),
                starter: None,
                slider: -1.0..=1.0,
                decimals: 2,
                symbol: "",
                help: "x, y and z, where z faces you.",
            },
            Self::SpeedSpread => FieldSpec {
                keys: &["speedSpread", "speed_spread"],
                label: "Speed spread",
                read_by: &[Point, Circle, Sphere, Cone, Cylinder, Box, Polyline],
                value: |source| Number(source.speed_spread),
                starter: None,
                slider: 0.0..=2.0,
                decimals: 2,
                symbol: "×",
                help: "Full width of the range of speeds, as a fraction of the speed.",
            },
        }
    }
}
