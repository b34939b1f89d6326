//! Handles for the source line, the throw, its cone and the crest.

use std::f32::consts::TAU;

use egui::{Align2, CursorIcon, Rect, vec2};
use glam::Vec2;

use super::gizmo::Gizmo;
use super::overlay::dashed;
use crate::analysis::{Crest, Moment};
use crate::expr::number::{round, show_fixed};
use crate::preset::Param::{self, LaunchAngle, LaunchSpeed, PanX, SourceWidth, SourceY, Spread, Zoom};
use crate::preset::{Edit, Painted};
use crate::shape::{Direction, Kind};
use crate::ui::{theme, widgets};

/// A drag that strays no further sideways than this, in the frame's units, was meant to be straight up or down.
const STRAIGHT: f32 = 0.04;
/// The arrow is the way that a mark would go in this time, with no gravity.
const ARROW_SECS: f32 = 0.28;
/// So that it can be grabbed even at no speed.
const ARROW_STUB: f32 = 0.22;

/// Angles run clockwise from straight up.
fn heading(angle: f32) -> Vec2 {
    Vec2::new(angle.sin(), angle.cos())
}

/// The turn, within half a circle either way, from `angle` to the direction of `offset`.
fn turn_to(offset: Vec2, angle: f32) -> f32 {
    crate::analysis::wrapped_angle(offset.x.atan2(offset.y) - angle)
}

fn shown(gizmo: &Gizmo<'_, '_>, param: Param) -> String {
    param.spec().show(param.spec().snapped(gizmo.now.values[param]))
}

pub fn source_line(gizmo: &mut Gizmo<'_, '_>) {
    let (origin, moment) = (gizmo.origin(), gizmo.now.moment());
    let (middle, half) = (gizmo.pinned(origin), Vec2::X * moment.source_half_width());
    let line = Rect::from_two_pos(gizmo.pinned(origin - half), gizmo.pinned(origin + half)).expand2(vec2(0.0, 4.0));
    if let (_, Some(grab)) = gizmo.area("Source line", origin, line, CursorIcon::ResizeVertical) {
        gizmo.adjust([grab.edit(SourceY, grab.to.y)]);
    }
    for (name, way) in [("Left end", -1.0), ("Right end", 1.0)] {
        // A point source has no ends, so they stand a little apart.
        let (end, on_screen) = (origin + half * way, way * gizmo.lens.view.zoom.signum());
        let at = middle + vec2((gizmo.pinned(end).x - middle.x).abs().max(18.0) * on_screen, 0.0);
        if let (_, Some(grab)) =
            gizmo.handle_at(name, end, at, theme::SOURCE_GUIDE, &format!("width {}", shown(gizmo, SourceWidth)))
        {
            gizmo.adjust([grab.edit(SourceWidth, grab.to.x * way / moment.aspect)]);
        }
    }
}

/// The outline of the area that the line paints, and with `has_handles`, one to size it.
pub fn painted_area(gizmo: &mut Gizmo<'_, '_>, painted: Painted, color: egui::Color32, has_handles: bool) {
    let (origin, aspect, is_disc) = (gizmo.origin(), gizmo.now.moment().aspect, painted.kind == Kind::Circle);
    let half = painted.half_extents(aspect);
    let outline = match is_disc {
        true => (0..=48_u8).map(|step| heading(TAU * f32::from(step) / 48.0)).collect(),
        false => Vec::from([(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].map(Vec2::from)),
    };
    gizmo.line(outline.into_iter().map(|point: Vec2| origin + point * half), color);
    let (name, place) = if is_disc { ("Radius", half * Vec2::X) } else { ("Corner", half) };
    if has_handles && let Some(grab) = gizmo.handle(name, origin + place, color, &show_fixed(place.x, 2)) {
        let size = if is_disc { Vec2::splat(grab.offset().length()) } else { grab.offset() };
        let resized = Painted::new(painted.kind, size.map(|half| round(half, 2)), aspect);
        gizmo.adjust([Edit::Paint(gizmo.now.emitter(), Some(resized))]);
    }
}

pub fn show(gizmo: &mut Gizmo<'_, '_>) {
    crest(gizmo);
    if gizmo.now.moment().source.is_none_or(|source| source.direction == Direction::Throw) {
        throw(gizmo);
    }
    if let Some(grab) =
        gizmo.handle("Source", gizmo.origin(), theme::SOURCE_GUIDE, &format!("height {}", shown(gizmo, SourceY)))
    {
        // The source is always in the middle of the world, so sideways it is the view that moves.
        let across = grab.to.x * grab.values[Zoom];
        let pan = (across.abs() > STRAIGHT).then(|| grab.edit(PanX, grab.values[PanX] + across));
        let label = pan.is_some().then(|| "Move the source".to_owned());
        let edits = [grab.edit(SourceY, grab.to.y)].into_iter().chain(pan).collect::<Vec<_>>();
        gizmo.adjust_as(label, edits);
    }
}

fn throw(gizmo: &mut Gizmo<'_, '_>) {
    let (origin, values) = (gizmo.origin(), gizmo.now.values);
    let color = theme::emitter(values.emitter());
    let (angle, speed, spread) = (values[LaunchAngle], values[LaunchSpeed], values[Spread].abs().min(TAU));
    let arrow = heading(angle) * (ARROW_STUB + speed.abs() * ARROW_SECS).copysign(speed);
    let cone_radius = (0.65 * arrow.length()).copysign(speed);
    gizmo.line(
        (0..=24).map(|step| origin + heading(angle + spread * (step as f32 / 24.0 - 0.5)) * cone_radius),
        color.gamma_multiply(0.6),
    );
    for (name, way) in [("Left edge", -1.0), ("Right edge", 1.0)] {
        let edge = origin + heading(angle + way * spread / 2.0) * cone_radius;
        gizmo.line([origin, edge], color.gamma_multiply(0.6));
        if let Some(grab) =
            gizmo.handle(name, edge, color.gamma_multiply(0.8), &format!("spread {}", shown(gizmo, Spread)))
        {
            gizmo.adjust([
                grab.edit(Spread, 2.0 * turn_to(grab.offset() * speed.signum(), grab.values[LaunchAngle]).abs())
            ]);
        }
    }
    let tip = origin + arrow;
    gizmo.arrow(origin, tip, color);
    if let Some(grab) = gizmo.handle(
        "Throw",
        tip,
        color,
        &format!("{} at speed {}", shown(gizmo, LaunchAngle), shown(gizmo, LaunchSpeed)),
    ) {
        let (was, way) = (grab.values[LaunchAngle], grab.values[LaunchSpeed].signum());
        let (angle, speed) = (
            was + turn_to(grab.offset() * way, was),
            way * (grab.offset().length() - ARROW_STUB).max(0.0) / ARROW_SECS,
        );
        let label = format!(
            "Throw {} at speed {}",
            LaunchAngle.spec().show(LaunchAngle.spec().snapped(angle)),
            show_fixed(speed, 2)
        );
        let edits = vec![grab.edit(LaunchAngle, angle), grab.edit(LaunchSpeed, speed)];
        gizmo.adjust_as(Some(label), edits);
    }
}

fn crest(gizmo: &mut Gizmo<'_, '_>) {
    let Some(crest) = gizmo.now.crest else { return };
    let (world, room) = (Vec2::Y * crest.y, gizmo.painter.clip_rect());
    let (y, span) = (gizmo.pinned(world).y, gizmo.lens.frame_rect().intersect(room).x_range());
    let beyond = gizmo.lens.screen_from_world(world).y - y;
    let arrow = if beyond < -1.0 {
        " ↑"
    } else if beyond > 1.0 {
        " ↓"
    } else {
        ""
    };
    let at = egui::pos2(span.max - 14.0, y);
    dashed(
        &gizmo.painter,
        &[egui::pos2(span.min, y), egui::pos2(span.max, y)],
        theme::CREST_GUIDE.gamma_multiply(0.55),
    );
    // Pulled in from the edge where it is pinned, it follows the pointer. Pushed out, it goes on from where it is.
    let is_pulled_in =
        gizmo.ui.input(|input| input.pointer.total_drag_delta()).is_some_and(|travel| travel.y * beyond < 0.0);
    let held = if is_pulled_in { world - gizmo.lens.world_step(vec2(0.0, beyond)) } else { world };
    let (_, by_line) =
        gizmo.area("Crest line", held, Rect::from_x_y_ranges(span, y - 4.0..=y + 4.0), CursorIcon::ResizeVertical);
    let value = format!("{}, at speed {}", show_fixed(crest.y, 2), shown(gizmo, LaunchSpeed));
    let (handle, by_handle) = gizmo.handle_at("Crest", held, at, theme::CREST_GUIDE, &value);
    if !handle.hovered() && !handle.dragged() {
        widgets::chip(
            &gizmo.painter,
            at - vec2(11.0, 0.0),
            Align2::RIGHT_CENTER,
            format!("crest {}{arrow}", show_fixed(crest.y, 2)),
            theme::CREST_GUIDE,
        );
    }
    // Just above the source is as low as it goes, so that there is still a crest to hold.
    if let Some(grab) = by_line.or(by_handle)
        && let Some(start) = Crest::of(&Moment { values: grab.values, ..gizmo.now.moment() })
        && let Some(speed) = start.speed_for(grab.to.y.max(start.source_y + 0.01))
    {
        gizmo.adjust([grab.edit(LaunchSpeed, speed)]);
    }
}
