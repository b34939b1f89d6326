//! Handles for the kaleidoscope and for feedback, and the slice that a fold shows. Their world is the frame itself.

use egui::{Align2, Color32, Mesh, Pos2, vec2};
use glam::Vec2;

use super::gizmo::{Gizmo, Grab};
use crate::analysis::Fold;
use crate::expr::number::show_fixed;
use crate::preset::Param::{self, *};
use crate::preset::{Edit, Group, Stages};
use crate::ui::{theme, widgets};

/// The arrow is the way that a trail drifts in this time.
const DRIFT_SECS: f32 = 0.6;
/// How far the angle's handle is from the centre.
const ANGLE_REACH: f32 = 0.7;
/// In points: handles this near would hide each other, and one of them moves this far.
const TOO_NEAR: f32 = 14.0;
const ASIDE: f32 = 18.0;
const STEPS: u8 = 48;

fn shares() -> impl DoubleEndedIterator<Item = f32> + Clone {
    (0..=STEPS).map(|step| f32::from(step) / f32::from(STEPS))
}

/// As near to `wanted` as a handle can be without hiding one of those that are `taken`, which it joins.
fn free_spot(wanted: Pos2, taken: &mut Vec<Pos2>) -> Pos2 {
    let mut spots = [[0.0, 0.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0], [1.0, 1.0]]
        .into_iter()
        .map(|step| wanted + ASIDE * egui::Vec2::from(step));
    let spot = spots.find(|spot| taken.iter().all(|other| other.distance(*spot) >= TOO_NEAR)).unwrap_or(wanted);
    taken.push(spot);
    spot
}

/// A handle for a centre whose params are shares of the frame, from the top left. Returns where it is.
fn centre(gizmo: &mut Gizmo<'_, '_>, name: &str, [x, y]: [Param; 2], color: Color32, taken: &mut Vec<Pos2>) -> Vec2 {
    let (values, half) = (gizmo.now.values, gizmo.lens.view.half_extents * Vec2::new(1.0, -1.0));
    let place = (2.0 * Vec2::new(values[x], values[y]) - 1.0) * half;
    let at = free_spot(gizmo.pinned(place), taken);
    let shown = format!("{}, {}", show_fixed(values[x], 2), show_fixed(values[y], 2));
    if let (_, Some(grab)) = gizmo.handle_at(name, place, at, color, &shown) {
        let wanted = (grab.to / half + 1.0) / 2.0;
        adjust_both(gizmo, name, &grab, [(x, wanted.x), (y, wanted.y)]);
    }
    place
}

fn adjust_both(gizmo: &mut Gizmo<'_, '_>, name: &str, grab: &Grab, wanted: [(Param, f32); 2]) {
    let edits: Vec<Edit> = wanted.map(|(param, value)| grab.edit(param, value)).into();
    let label = Some(format!("{name} {}, {}", show_fixed(wanted[0].1, 2), show_fixed(wanted[1].1, 2)));
    gizmo.adjust_as(label, edits);
}

/// Lit while the picture is unfolded, and otherwise only a faint outline.
pub fn slice(gizmo: &Gizmo<'_, '_>, fold: &Fold, is_unfolded: bool) {
    let (frame, lens) = (gizmo.lens.view, gizmo.lens);
    let sides = shares().map(|along| fold.place(along, 0.0)).chain(shares().map(|across| fold.place(1.0, across)));
    let back =
        shares().rev().map(|along| fold.place(along, 1.0)).chain(shares().rev().map(|across| fold.place(0.0, across)));
    let outline = Vec::from_iter(sides.chain(back));
    if !is_unfolded {
        let runs =
            outline.chunk_by(|a, b| frame.contains(*a) == frame.contains(*b)).filter(|run| frame.contains(run[0]));
        return runs.for_each(|run| gizmo.line(run.iter().copied(), theme::FOLD_GUIDE.gamma_multiply(0.4)));
    }
    let mut mesh = Mesh::default();
    for (index, across) in (0..).zip(shares()) {
        for along in [0.0, 1.0] {
            mesh.colored_vertex(
                lens.screen_from_world(fold.place(along, across)),
                theme::FOLD_GUIDE.gamma_multiply(0.13),
            );
        }
        if index > 0 {
            mesh.add_triangle(2 * index - 2, 2 * index - 1, 2 * index);
            mesh.add_triangle(2 * index - 1, 2 * index, 2 * index + 1);
        }
    }
    gizmo.painter.with_clip_rect(lens.frame_rect()).add(mesh);
    gizmo.line(outline.into_iter().map(|place| fold.mirrored(place)), theme::FOLD_GUIDE);
    let text = "Unfolded: the kaleidoscope shows only the lit slice";
    widgets::chip(
        &gizmo.painter,
        lens.frame_rect().left_top() + vec2(6.0, 6.0),
        Align2::LEFT_TOP,
        text,
        theme::FOLD_GUIDE,
    );
}

pub fn kaleidoscope(gizmo: &mut Gizmo<'_, '_>, fold: &Fold, taken: &mut Vec<Pos2>) {
    let angle = gizmo.now.values[KaleidoAngle];
    let tip = fold.centre + Vec2::from_angle(angle) * ANGLE_REACH;
    if tip.is_finite() {
        gizmo.line([fold.centre, tip], theme::FOLD_GUIDE.gamma_multiply(0.7));
        let shown = KaleidoAngle.spec().show(KaleidoAngle.spec().snapped(angle));
        if let Some(grab) = gizmo.handle("Wedge angle", tip, theme::FOLD_GUIDE, &shown) {
            let was = grab.values[KaleidoAngle];
            gizmo.adjust([grab.edit(KaleidoAngle, was + Vec2::from_angle(was).angle_to(grab.to - fold.centre))]);
        }
    }
    centre(gizmo, "Fold centre", [KaleidoCenterX, KaleidoCenterY], theme::FOLD_GUIDE, taken);
}

pub fn feedback(gizmo: &mut Gizmo<'_, '_>, taken: &mut Vec<Pos2>) {
    let (now, values) = (gizmo.now, gizmo.now.values);
    let is_written = Stages::FEEDBACK_SWITCHES.into_iter().any(|param| now.preset().expr(now.address(param)).is_some());
    if !(values.stages().trails && is_written && Group::Feedback.params().all(|param| values[param].is_finite())) {
        return;
    }
    let from = centre(gizmo, "Trail centre", [FbCenterX, FbCenterY], theme::FEEDBACK_GUIDE, taken);
    // A frame height is two of the frame's units, and drift counts downward.
    let scale = Vec2::new(2.0, -2.0) * DRIFT_SECS;
    let tip = from + Vec2::new(values[FbDx], values[FbDy]) * scale;
    let at = free_spot(gizmo.pinned(tip), taken);
    if gizmo.pinned(tip).distance(gizmo.pinned(from)) >= TOO_NEAR {
        gizmo.arrow(from, tip, theme::FEEDBACK_GUIDE);
    }
    let shown = format!("{} across, {} down", show_fixed(values[FbDx], 2), show_fixed(values[FbDy], 2));
    if let (_, Some(grab)) = gizmo.handle_at("Trail drift", tip, at, theme::FEEDBACK_GUIDE.gamma_multiply(0.8), &shown)
    {
        let wanted = (grab.to - from) / scale;
        adjust_both(gizmo, "Trail drift", &grab, [(FbDx, wanted.x), (FbDy, wanted.y)]);
    }
}
