//! An effect as Modoki's loader sees it, with its defaults filled in.

use glam::Vec3;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{ImportError, Space, unread};
use crate::files;
use crate::preset::file;
use crate::shape::{Field, Kind, MAX_POINTS, Shape, SourceTable};

#[derive(Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an effect, which is a JSON object")]
pub struct Effect {
    pub id: Option<String>,
    pub name: String,
    space: Value,
    duration: Value,
    pub looping: bool,
    pub prewarm: bool,
    max_particles: f32,
    pub emission: Emission,
    shape: Map<String, Value>,
    start_lifetime: Value,
    start_speed: Value,
    start_size: Value,
    rotation_speed: Value,
    pub start_color: Color,
    pub start_opacity: f32,
    gravity: Value,
    pub size_over_life: Curve,
    pub opacity_over_life: Curve,
    pub color_over_life: Option<ColorOverLife>,
    pub drag: f32,
    pub noise: Value,
    pub forces: Vec<Force>,
    pub collision: Value,
    pub trail: Value,
    pub sub_emitters: Vec<Value>,
    pub render: Value,
    #[serde(skip)]
    pub unread: Vec<String>,
}

impl Default for Effect {
    fn default() -> Self {
        let curve = |points: &[(f32, f32)]| Curve {
            points: points.iter().map(|&(t, v)| CurvePoint { t, v }).collect(),
            scale: None,
        };
        Self {
            id: None,
            name: "New Effect".to_owned(),
            space: Value::Null,
            duration: Value::Null,
            looping: true,
            prewarm: false,
            max_particles: 1000.0,
            emission: Emission::default(),
            shape: Map::new(),
            start_lifetime: Value::Null,
            start_speed: Value::Null,
            start_size: Value::Null,
            rotation_speed: Value::Null,
            start_color: Color { r: 1.0, g: 0.6, b: 0.2 },
            start_opacity: 1.0,
            gravity: json!(2),
            size_over_life: curve(&[(0.0, 1.0), (1.0, 0.0)]),
            opacity_over_life: curve(&[(0.0, 1.0), (0.8, 1.0), (1.0, 0.0)]),
            color_over_life: None,
            drag: 0.0,
            noise: Value::Null,
            forces: Vec::new(),
            collision: Value::Null,
            trail: Value::Null,
            sub_emitters: Vec::new(),
            render: Value::Null,
            unread: Vec::new(),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Emission {
    rate_over_time: Option<f32>,
    pub bursts: Vec<Burst>,
    pub fill_pool: bool,
}

#[derive(Deserialize)]
pub struct Burst {
    pub count: f32,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Color {
    r: f32,
    g: f32,
    b: f32,
}

impl From<Color> for Vec3 {
    fn from(color: Color) -> Self {
        Self::new(color.r, color.g, color.b)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ColorOverLife {
    pub color_stops: Vec<ColorStop>,
    pub alpha_stops: Vec<CurvePoint>,
}

#[derive(Deserialize)]
pub struct ColorStop {
    pub t: f32,
    pub color: Color,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Force {
    #[serde(rename = "type")]
    pub kind: String,
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub strength: f32,
}

#[derive(Clone, Deserialize)]
pub struct Curve {
    pub points: Vec<CurvePoint>,
    pub scale: Option<f32>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct CurvePoint {
    pub t: f32,
    #[serde(alias = "alpha")]
    pub v: f32,
}

impl Curve {
    pub fn at(&self, t: f32) -> f32 {
        let next = self.points.partition_point(|point| point.t <= t);
        let value = match (self.points[..next].last(), self.points.get(next)) {
            (Some(a), Some(b)) if b.t > a.t => a.v + (b.v - a.v) * (t - a.t) / (b.t - a.t),
            (before, after) => before.or(after).map_or(1.0, |point| point.v),
        };
        value * self.scale.unwrap_or(1.0)
    }

    pub fn mean(&self) -> f32 {
        (0..200).map(|step| self.at((step as f32 + 0.5) / 200.0)).sum::<f32>() / 200.0
    }

    pub fn is_flat(&self) -> bool {
        self.points.array_windows().all(|[a, b]| a.v == b.v)
    }
}

/// A uniform range, as its middle and its full width over the middle.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub min: f32,
    pub max: f32,
}

impl Range {
    pub fn around(middle: f32, width: f32) -> Self {
        Self::between(middle * (1.0 - width / 2.0), middle * (1.0 + width / 2.0))
    }

    fn between(a: f32, b: f32) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// An end that is missing or not a number takes its default.
    fn read(value: &Value, min: f32, max: f32) -> Self {
        Self::between(number(&value["min"]).unwrap_or(min), number(&value["max"]).unwrap_or(max))
    }

    pub fn middle(self) -> f32 {
        self.min.midpoint(self.max)
    }

    pub fn width(self) -> f32 {
        if self.middle() == 0.0 { 0.0 } else { (self.max - self.min) / self.middle().abs() }
    }
}

pub fn number(value: &Value) -> Option<f32> {
    value.as_f64().map(|number| number as f32)
}

fn remove_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, value| !value.is_null());
            fields.values_mut().for_each(remove_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(remove_nulls),
        _ => {}
    }
}

impl Effect {
    pub fn parse(bytes: &[u8]) -> Result<Self, ImportError> {
        if bytes.len() > file::MAX_BYTES {
            return Err(ImportError("the file is over the limit of 1 MiB".to_owned()));
        }
        let json = serde_json::from_str(&files::decode(bytes)).map_err(|error| ImportError(error.to_string()))?;
        let Value::Object(mut fields) = json else {
            return Err(ImportError("this is not an effect, which is a JSON object".to_owned()));
        };
        if !unread::is_effect(&fields) {
            return Err(ImportError(
                "this is not an effect, which has fields such as `emission` and `shape`".to_owned(),
            ));
        }
        let unread = unread::list(&fields);
        // Modoki takes a null as absent, except for gravity, where it means none.
        if let Some(gravity) = fields.get_mut("gravity").filter(|gravity| gravity.is_null()) {
            *gravity = json!(0);
        }
        let mut json = Value::Object(fields);
        remove_nulls(&mut json);
        let effect = serde_path_to_error::deserialize(json).map_err(|error| ImportError(error.to_string()))?;
        Ok(Self { unread, ..effect })
    }

    pub fn space(&self) -> Space {
        Space::deserialize(&self.space).unwrap_or(Space::ThreeD)
    }

    pub fn duration(&self) -> f32 {
        number(&self.duration).filter(|seconds| *seconds > 0.0).unwrap_or(5.0)
    }

    pub fn pool(&self) -> f32 {
        self.max_particles.floor().clamp(1.0, 1e6)
    }

    pub fn rate(&self) -> f32 {
        self.emission.rate_over_time.unwrap_or(50.0).max(0.0)
    }

    pub fn lifetime(&self) -> Range {
        Range::read(&self.start_lifetime, 1.5, 2.5)
    }

    pub fn speed(&self) -> Range {
        Range::read(&self.start_speed, 3.0, 5.0)
    }

    pub fn size(&self) -> Range {
        Range::read(&self.start_size, 0.3, 0.6)
    }

    pub fn spin_degrees(&self) -> Range {
        Range::read(&self.rotation_speed, 0.0, 0.0)
    }

    /// Gravity and the directional forces together.
    pub fn acceleration(&self) -> Vec3 {
        let gravity = number(&self.gravity).map_or_else(
            || Vec3::from([0, 1, 2].map(|axis| number(&self.gravity[axis]).unwrap_or(0.0))),
            |down| -Vec3::Y * down,
        );
        let pushes = self.forces.iter().filter(|force| force.kind == "directional");
        gravity + pushes.map(|force| Vec3::new(force.x, force.y, force.z) * force.strength).sum::<Vec3>()
    }

    /// In Modoki's own axes and units.
    pub fn shape(&self) -> Result<Shape, ImportError> {
        let kind = self.shape.get("type").map_or(Kind::Cone, |kind| Kind::deserialize(kind).unwrap_or(Kind::Point));
        let mut table = json!({ "type": kind, "angle": 20, "radius": 0.3 });
        // Modoki's editor leaves the fields of other shapes in the file, in whatever state.
        let read = kind
            .fields()
            .filter(|field| *field != Field::SpeedSpread && (kind, *field) != (Kind::Circle, Field::Axis))
            .flat_map(|field| field.spec().keys);
        for &key in read.chain(&["fromShell"]).filter(|key| !key.contains('_')) {
            let Some(value) = self.shape.get(key) else { continue };
            table[key] = value.clone();
            SourceTable::deserialize(&table).map_err(|error| ImportError(format!("shape.{key}: {error}")))?;
        }
        let table = SourceTable::deserialize(&table).map_err(|error| ImportError(format!("shape: {error}")))?;
        if table.point_count() > MAX_POINTS {
            return Err(ImportError(format!(
                "shape.points has {} points, and the limit is {MAX_POINTS}",
                table.point_count()
            )));
        }
        let shape = table.resolve().shape;
        // Modoki's circle lies flat, whatever its axis says.
        Ok(if shape.kind == Kind::Circle { Shape { axis: Vec3::Y, ..shape } } else { shape })
    }

    pub fn unknown_shape_type(&self) -> Option<&Value> {
        self.shape.get("type").filter(|kind| Kind::deserialize(*kind).is_err())
    }
}
