//! A shape as it is written, in a preset's `[source]` or an effect's `shape`.

use glam::{Vec2, Vec3};
use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer};

use strum::IntoEnumIterator;

use super::{Chain, Direction, Field, Kind, Shape, Source};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct SourceTable {
    #[serde(rename = "type")]
    kind: Kind,
    radius: Option<Finite>,
    #[serde(alias = "radiusStart")]
    radius_start: Option<Finite>,
    #[serde(alias = "radiusEnd")]
    radius_end: Option<Finite>,
    #[serde(default, alias = "fromShell")]
    from_shell: bool,
    angle: Option<Finite>,
    axis: Option<Triple>,
    length: Option<Finite>,
    size: Option<Triple>,
    #[serde(alias = "sizeStart")]
    size_start: Option<Triple>,
    #[serde(alias = "sizeEnd")]
    size_end: Option<Triple>,
    #[serde(default)]
    points: Vec<OrJunk<Vec<OrJunk<Finite>>>>,
    #[serde(default)]
    direction: Direction,
    #[serde(alias = "speedSpread")]
    speed_spread: Option<Finite>,
}

impl SourceTable {
    /// Every key, in the engine's style of spelling.
    pub fn keys() -> impl Iterator<Item = &'static str> {
        let of_fields =
            Field::iter().flat_map(|field| field.spec().keys).copied().filter(|key| !key.contains(char::is_uppercase));
        ["type", "direction", "from_shell"].into_iter().chain(of_fields)
    }

    pub fn point_count(&self) -> usize {
        self.points.len()
    }

    pub fn resolve(&self) -> Source {
        let number = |written: Option<Finite>, fallback| written.map_or(fallback, |Finite(value)| value);
        let vector = |written: Option<Triple>, fallback| written.map_or(fallback, |Triple(value)| value);
        let point = |entry: &OrJunk<Vec<OrJunk<Finite>>>| match entry {
            OrJunk::Value(numbers) => match numbers[..] {
                [OrJunk::Value(Finite(x)), OrJunk::Value(Finite(y)), ..] => Some(Vec2::new(x, y)),
                _ => None,
            },
            OrJunk::Junk(_) => None,
        };
        let outer_radius = number(self.radius_end.or(self.radius), 1.0);
        let shape = Shape {
            kind: self.kind,
            inner_radius: number(self.radius_start, if self.from_shell { outer_radius } else { 0.0 }),
            outer_radius,
            half_angle_degrees: number(self.angle, 25.0),
            // A circle faces the viewer, so that it looks like a circle.
            axis: vector(self.axis, if self.kind == Kind::Circle { Vec3::Z } else { Vec3::Y }),
            length: number(self.length, 1.0),
            inner_extents: vector(self.size_start, Vec3::ZERO),
            outer_extents: vector(self.size_end.or(self.size), Vec3::ONE),
            chain: Chain::new(self.points.iter().map(point)),
        };
        Source { shape, direction: self.direction, speed_spread: number(self.speed_spread, 0.0) }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged)]
enum OrJunk<T> {
    Value(T),
    Junk(IgnoredAny),
}

#[derive(Clone, Copy, Debug)]
struct Finite(f32);

impl<'de> Deserialize<'de> for Finite {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match OrJunk::<f32>::deserialize(deserializer)? {
            OrJunk::Value(value) if value.is_finite() => Ok(Self(value)),
            _ => Err(D::Error::custom("expected a finite number, without quotes")),
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Triple(Vec3);

impl<'de> Deserialize<'de> for Triple {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if let OrJunk::Value(numbers) = OrJunk::<Vec<Finite>>::deserialize(deserializer)?
            && let [Finite(x), Finite(y), Finite(z)] = numbers[..]
        {
            return Ok(Self(Vec3::new(x, y, z)));
        }
        Err(D::Error::custom("expected three finite numbers, as [x, y, z]"))
    }
}
