//! Edits to `[source]`.

use glam::{Vec2, Vec3};
use strum::IntoEnumIterator;

use super::{set_number, toml_number};
use crate::expr::number;
use crate::preset::Preset;
use crate::preset::syntax::TomlText;
use crate::shape::{Direction, Field, FieldValue, Kind, Source};

const TABLE: &str = "source";

#[derive(Clone, Debug, PartialEq)]
pub enum SourceEdit {
    /// Back to the engine's line.
    Line,
    /// Chooses a shape, and gives a size that fits the frame to any field that has none.
    Kind(Kind),
    Direction(Direction),
    Number(Field, f32),
    Vector(Field, Vec3),
    Points(Vec<Vec2>),
    MovePoint(usize, Vec2),
    /// Inserts a point so that it has this index, or else last.
    AddPoint(usize, Vec2),
    DeletePoint(usize),
}

impl SourceEdit {
    /// The edits that replace any source with this one.
    pub fn all_of(source: Option<&Source>) -> Vec<Self> {
        let Some(source) = source else { return vec![Self::Line] };
        let fields = source.shape.kind.fields().map(|field| Self::of(source, field));
        [Self::Line, Self::Kind(source.shape.kind), Self::Direction(source.direction)]
            .into_iter()
            .chain(fields)
            .collect()
    }

    /// The edit that gives `field` the value that it has in `source`.
    pub fn of(source: &Source, field: Field) -> Self {
        match (field.spec().value)(source) {
            FieldValue::Number(value) => Self::Number(field, value),
            FieldValue::Vector(value) => Self::Vector(field, value),
            FieldValue::Points(points) => Self::Points(points.to_vec()),
        }
    }

    pub(super) fn describe(&self, before: &Preset) -> String {
        let was = |field| match before.source.as_ref().map(|source| Self::of(source, field)) {
            Some(Self::Number(_, value)) => format!(" {}", number::show(value, 3)),
            _ => String::new(),
        };
        match self {
            Self::Line => "Source: line".to_owned(),
            Self::Kind(kind) => format!("Source: {}", kind.name()),
            Self::Direction(direction) => format!("Direction: {}", <&str>::from(direction)),
            Self::Number(field, value) => format!("{}{} → {}", field.label(), was(*field), number::show(*value, 3)),
            Self::Vector(field, value) => format!("{} → {}", field.label(), list(&value.to_array())),
            Self::Points(_) => "Replace points".to_owned(),
            Self::MovePoint(index, _) => format!("Move point {}", index + 1),
            Self::AddPoint(..) => "Add point".to_owned(),
            Self::DeletePoint(index) => format!("Delete point {}", index + 1),
        }
    }

    pub(super) fn apply(&self, text: &mut TomlText, preset: &Preset) {
        let chain = preset.source.as_ref().map(|source| &source.shape.chain);
        let written_at =
            |index: usize| chain.filter(|chain| index < chain.points().len()).map(|chain| chain.written_at(index));
        let points = [TABLE, "points"];
        match self {
            Self::Line => {
                let keys: Vec<_> =
                    text.layout().within(&[TABLE]).filter_map(|entry| entry.path.get(1).cloned()).collect();
                text.remove_all(&keys.iter().map(|key| vec![TABLE, &**key]).collect::<Vec<_>>());
                text.remove_if_empty(&[TABLE]);
                text.remove(&[TABLE]);
            }
            Self::Kind(kind) => choose(text, preset, *kind),
            Self::Direction(direction) => text.set_string(&[TABLE, "direction"], direction.into(), &[]),
            Self::Number(field, value) => set_number(text, &[TABLE, key(text, *field)], *value),
            Self::Vector(field, value) => set_list(text, &[TABLE, key(text, *field)], &value.to_array()),
            Self::Points(all) => text.set(&points, &point_list(all)),
            Self::MovePoint(index, point) => {
                if let Some(at) = written_at(*index) {
                    set_list(text, &[TABLE, "points", &at.to_string()], &point.to_array());
                }
            }
            Self::AddPoint(index, point) => {
                text.insert_item(&points, written_at(*index).unwrap_or(usize::MAX), &list(&point.to_array()))
            }
            Self::DeletePoint(index) => {
                if let Some(at) = written_at(*index) {
                    text.remove(&[TABLE, "points", &at.to_string()]);
                }
            }
        }
    }
}

/// The key that decides `field` in this file, or else the one we write.
fn key(text: &TomlText, field: Field) -> &'static str {
    let keys = field.spec().keys;
    keys.iter().find(|key| text.layout().contains(&[TABLE, key])).copied().unwrap_or(field.key())
}

fn list(numbers: &[f32]) -> String {
    format!("[{}]", numbers.iter().map(|number| toml_number(*number)).collect::<Vec<_>>().join(", "))
}

fn point_list(points: &[Vec2]) -> String {
    format!("[{}]", points.iter().map(|point| list(&point.to_array())).collect::<Vec<_>>().join(", "))
}

fn set_list(text: &mut TomlText, path: &[&str], numbers: &[f32]) {
    if !text.layout().contains(path) {
        return text.set(path, &list(numbers));
    }
    for (index, number) in numbers.iter().enumerate() {
        set_number(text, &[path, &[&index.to_string()]].concat(), *number);
    }
}

fn choose(text: &mut TomlText, preset: &Preset, kind: Kind) {
    if text.raw(&[TABLE]).is_some_and(|raw| !raw.starts_with('{')) {
        text.remove(&[TABLE]);
    }
    text.set_string(&[TABLE, "type"], kind.name(), &[]);
    // A circle's axis faces the viewer and the others' lie in the picture, so neither suits the other.
    if preset.source.as_ref().is_some_and(|source| (source.shape.kind == Kind::Circle) != (kind == Kind::Circle)) {
        text.remove(&[TABLE, "axis"]);
    }
    for field in Field::iter() {
        let Some(starter) = field.spec().starter.map(written) else { continue };
        let path = [TABLE, key(text, field)];
        match (field.spec().read_by.contains(&kind), text.raw(&path)) {
            (true, None) => text.set(&path, &starter),
            // Browsing the shapes should not litter the file; a value that was changed is kept.
            (false, Some(raw)) if raw == starter => text.remove(&path),
            _ => {}
        }
    }
}

fn written(value: FieldValue<'_>) -> String {
    match value {
        FieldValue::Number(value) => toml_number(value),
        FieldValue::Vector(value) => list(&value.to_array()),
        FieldValue::Points(points) => point_list(points),
    }
}
