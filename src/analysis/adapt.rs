//! The same look on a display of another shape.
//!
//! Marks keep their size against the shorter side, and their density. A round figure keeps its shape and is scaled with
//! them. Anything else is drawn out or in sideways, so that it covers the same part of the frame, but slanting
//! rain keeps its slant, and its source is moved to suit.

use std::f32::consts::PI;
use std::sync::Arc;

use glam::Vec2;

use super::{Playthrough, Sheet};
use crate::expr::number;
use crate::preset::Param::{self, *};
use crate::preset::{Edit, EditError, Emitter, Painted, ParsedPreset, Preset, Size, SourceEdit};
use crate::shape::{Direction, Field, Kind};
use crate::sim::{Display, Drive, Scene};

/// Of the pool, so that louder music than the groove still has room.
const FULLEST: f32 = 0.85;

/// How far a mark goes sideways in crossing the frame, in its units, for that to be part of the look.
const SLANTED: f32 = 0.3;

/// `parsed` as it looks on `from`, made for a display of the size `to`.
pub fn adapted(parsed: &ParsedPreset, from: Display, to: Size) -> Result<ParsedPreset, EditError> {
    let preset = parsed.editable()?;
    let scene = Scene { preset: Arc::new(preset.clone()), drive: Drive::default(), display: from };
    let [was, now] = [from.size, to].map(Size::aspect);
    let (widening, mark_scale) = (now / was, now.min(1.0) / was.min(1.0));
    let (mut edits, mut covering) = (vec![Edit::Display(Some(to))], Vec::new());
    for emitter in preset.throwing_emitters() {
        let playthrough = Playthrough::new(scene.clone(), emitter, 0);
        let scale = if is_round(&playthrough) { Vec2::splat(mark_scale) } else { Vec2::new(widening, 1.0) };
        let count = scale.element_product() / mark_scale.powi(2);
        let factors =
            [(Param::Size, mark_scale), (SpawnRate, count), (PanX, scale.x), (PanY, scale.y), (Gravity, scale.y)];
        edits.extend(factors.into_iter().filter_map(|(param, factor)| scaled(preset, param, emitter, factor)));
        edits.extend(source(&playthrough, scale, widening));
        match Sheet::of(&playthrough).filter(|sheet| sheet.drift().abs() > SLANTED && sheet.dry_share() < 0.05) {
            Some(_) => covering.push(emitter),
            None => edits.extend(throw(&playthrough, scale, mark_scale)),
        }
        if emitter == preset.leading_emitter() {
            edits.extend(
                [(FbDx, scale.x), (FbDy, scale.y)]
                    .into_iter()
                    .filter_map(|(param, by)| scaled(preset, param, emitter, by)),
            );
        }
    }
    let mut copy = parsed.edited(&edits)?;
    let play = |copy: &ParsedPreset, emitter| {
        let (preset, display) = (copy.preset.clone().unwrap_or_default(), Display { size: to, ..from });
        Playthrough::new(Scene { preset, display, ..scene.clone() }, emitter, 0)
    };
    for emitter in preset.throwing_emitters() {
        if let Some(sheet) = covering.contains(&emitter).then(|| play(&copy, emitter)).as_ref().and_then(Sheet::of) {
            copy = copy.edited(&sheet.edits_to_cover())?;
        }
        let [was, now] = [Playthrough::new(scene.clone(), emitter, 0), play(&copy, emitter)]
            .map(|played| played.asked_counts().settled_peak().max(1) as f32);
        let room = (FULLEST * from.tier.pool() as f32).max(was) / now;
        copy = copy.edited(&Vec::from_iter(scaled(copy.editable()?, SpawnRate, emitter, room.min(1.0))))?;
    }
    Ok(copy)
}

fn scaled(preset: &Preset, param: Param, emitter: Emitter, factor: f32) -> Option<Edit> {
    let param = param.of(emitter);
    let is_nothing = !preset.moves(param) && preset.at_rest(param) == 0.0;
    ((factor - 1.0).abs() > 0.005 && !is_nothing).then(|| Edit::scale(preset, param, factor))
}

fn is_round(playthrough: &Playthrough) -> bool {
    let moment = playthrough.typical_moment();
    let is_in_frame = moment.view().unfolded().contains(Vec2::Y * moment.values[SourceY]);
    let is_compact = moment.source_half_width() < 1.0;
    let goes_all_ways = moment.values[Spread].abs() >= PI
        || playthrough.extent(LaunchAngle).is_wider_than(PI)
        || moment.source.is_some_and(|source| source.direction != Direction::Throw)
        || moment.values.stages().feedback && moment.values[FbZoom] != 1.0;
    // Tiles show the frame out to its edges, and wedges only a slice of its largest circle.
    let is_a_rosette = playthrough.stages_at_most().kaleidoscope && playthrough.extent(KaleidoTile).max <= 1.0;
    is_a_rosette || is_in_frame && is_compact && goes_all_ways
}

/// The line's width is a share of the frame's, and so follows the display by itself.
fn source(playthrough: &Playthrough, scale: Vec2, widening: f32) -> Vec<Edit> {
    let (preset, emitter) = (&playthrough.scene.preset, playthrough.emitter());
    let mut edits = Vec::from_iter(scaled(preset, SourceY, emitter, scale.y));
    match preset.painted(emitter).filter(|painted| painted.kind == Kind::Circle) {
        Some(disc) => {
            let aspect = playthrough.scene.display.size.aspect();
            let resized = Painted::new(disc.kind, disc.half_extents(aspect) * scale.min_element(), aspect * widening);
            edits.push(Edit::Paint(emitter, Some(resized)));
        }
        None if preset.source_of(emitter).is_some() => {}
        None => {
            let room = SourceWidth.spec().limits.end() / playthrough.extent(SourceWidth).max;
            edits.extend(scaled(preset, SourceWidth, emitter, (scale.x / widening).min(room)));
        }
    }
    let Some(source) = preset.source_of(emitter).filter(|_| scale != Vec2::ONE) else { return edits };
    let short = |length: f32| number::round(length, 3);
    let resized = |field: Field| match SourceEdit::of(source, field) {
        SourceEdit::Number(_, length) if field.is_length() => {
            Some(SourceEdit::Number(field, short(length * scale.min_element())))
        }
        SourceEdit::Vector(_, size) if field.is_length() => {
            Some(SourceEdit::Vector(field, (size * scale.extend(1.0)).map(short)))
        }
        SourceEdit::Points(points) => {
            Some(SourceEdit::Points(points.iter().map(|point| (point * scale).map(short)).collect()))
        }
        _ => None,
    };
    edits.extend(source.shape.kind.fields().filter_map(resized).map(Edit::Source));
    edits
}

fn throw(playthrough: &Playthrough, scale: Vec2, mark_scale: f32) -> Vec<Edit> {
    let (preset, emitter) = (&playthrough.scene.preset, playthrough.emitter());
    let [angle, spread] = [LaunchAngle, Spread].map(|param| playthrough.typical(param));
    // A throw that goes every way has no one direction to lean.
    if scale.x == scale.y || spread.abs() >= PI || playthrough.extent(LaunchAngle).is_wider_than(PI) {
        return Vec::from_iter(scaled(preset, LaunchSpeed, emitter, mark_scale));
    }
    let way = |angle: f32| Vec2::from(angle.sin_cos()) * scale;
    let leaned = |angle: f32| angle + super::wrapped_angle(way(angle).x.atan2(way(angle).y) - angle);
    let [left, right] = [-0.5, 0.5].map(|side| leaned(angle + side * spread));
    let gain = scale.element_product() / way(angle).length_squared();

    let mut edits = Vec::from_iter(scaled(preset, LaunchSpeed, emitter, way(angle).length()));
    edits.extend(scaled(preset, Spread, emitter, if spread == 0.0 { gain } else { (right - left) / spread }));
    let (address, base) = (playthrough.address(LaunchAngle), playthrough.base(LaunchAngle));
    let swing = playthrough.expr(LaunchAngle).filter(|expr| !expr.is_plain_number());
    edits.extend(swing.map(|expr| Edit::Expression(address, expr.scaled_above_base(gain))));
    let new_base = number::round(left.midpoint(right) - gain * (angle - base), 3);
    edits.extend(((new_base - base).abs() > 0.002).then_some(Edit::Base(address, new_base)));
    edits
}
