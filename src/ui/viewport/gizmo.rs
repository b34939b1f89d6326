//! A draggable handle in the world. Drags are relative, so one that is pinned to the pane's edge still works.

use std::sync::Arc;

use egui::{Align2, Color32, CursorIcon, Painter, Pos2, Rect, Response, Role, Sense, Shape, Stroke, Ui, vec2};
use glam::Vec2;

use super::camera::Lens;
use crate::preset::{Edit, Param, Preset, Values};
use crate::ui::context::{CurrentFrame, Cx};
use crate::ui::widgets::Described;
use crate::ui::{theme, widgets};
use crate::workspace::{Action, Change, Side};

const GRIP: f32 = 14.0;
/// In points. More line than this would hide the picture and take long to draw, so it is shown by a faint sample.
const MAX_LINE: f32 = 15_000.0;
/// Of a segment that zooming has made far longer than the pane.
const LONGEST_SEEN: f32 = 1000.0;

pub struct Gizmo<'a, 'cx> {
    pub ui: &'a Ui,
    pub cx: &'a mut Cx<'cx>,
    pub painter: Painter,
    pub lens: Lens,
    pub now: &'a CurrentFrame,
    /// Whose handles these are.
    pub side: Side,
}

/// A drag, with the preset as it was at the press, so that the music cannot shake the value.
#[derive(Clone)]
pub struct Grab {
    pub preset: Arc<Preset>,
    pub values: Values,
    /// In world units.
    pub to: Vec2,
}

impl Grab {
    /// Moves the base of `param` so that its value is `wanted`, rounded as its slider would.
    pub fn edit(&self, param: Param, wanted: f32) -> Edit {
        let spec = param.spec();
        Edit::shift(
            &self.preset,
            param.of(self.values.emitter()),
            spec.snapped(self.values[param]),
            spec.snapped(spec.used(wanted)),
        )
    }

    /// Where it has got to, from the middle of the source.
    pub fn offset(&self) -> Vec2 {
        self.to - Vec2::Y * self.values[Param::SourceY]
    }
}

impl Gizmo<'_, '_> {
    /// With no label, the first edit names the step.
    pub fn adjust_as(&mut self, label: Option<String>, edits: impl Into<Vec<Edit>>) {
        self.cx.act(Action::Adjust(Change::Edit { side: self.side, edits: edits.into(), label }));
    }

    pub fn adjust(&mut self, edits: impl Into<Vec<Edit>>) {
        self.adjust_as(None, edits);
    }

    /// The middle of the source.
    pub fn origin(&self) -> Vec2 {
        Vec2::Y * self.now.values[Param::SourceY]
    }

    /// On screen, and within the pane.
    pub fn pinned(&self, world: Vec2) -> Pos2 {
        // A wipe can leave a pane too narrow for `clamp`, which would panic.
        let room = self.painter.clip_rect().shrink(GRIP / 2.0 + 2.0);
        self.lens.screen_from_world(world).min(room.max).max(room.min)
    }

    pub fn line(&self, path: impl IntoIterator<Item = Vec2>, color: Color32) {
        let mut points: Vec<Pos2> = path.into_iter().map(|point| self.lens.screen_from_world(point)).collect();
        points.dedup_by(|next, kept| next.distance_sq(*kept) < 2.0);
        let length: f32 = points.array_windows().map(|[from, to]| from.distance(*to).min(LONGEST_SEEN)).sum();
        if length > MAX_LINE {
            let stroke = Stroke::new(1.0, color.gamma_multiply(0.35));
            let sample = points.array_windows().step_by((length / MAX_LINE).ceil() as usize);
            return self.painter.extend(sample.map(|ends| Shape::line_segment(*ends, stroke)));
        }
        // The dark edge keeps it readable over a bright picture.
        self.painter.add(Shape::line(
            points.clone(),
            Stroke::new(3.2, theme::SUNKEN.gamma_multiply(0.45 * f32::from(color.a()) / 255.0)),
        ));
        self.painter.add(Shape::line(points, Stroke::new(1.2, color)));
    }

    pub fn arrow(&self, from: Vec2, tip: Vec2, color: Color32) {
        let barb = (tip - from).normalize_or_zero() * 14.0 / (self.lens.scale * self.lens.view.zoom.abs());
        self.line([from, tip], color);
        self.line([tip - barb + barb.perp() * 0.45, tip, tip - barb - barb.perp() * 0.45], color);
    }

    /// A diamond at `world`, which shows `value` while it is pointed at.
    pub fn handle(&self, name: &str, world: Vec2, color: Color32, value: &str) -> Option<Grab> {
        self.handle_at(name, world, self.pinned(world), color, value).1
    }

    pub fn handle_at(
        &self,
        name: &str,
        world: Vec2,
        at: Pos2,
        color: Color32,
        value: &str,
    ) -> (Response, Option<Grab>) {
        let (response, grab) = self.area(name, world, Rect::from_center_size(at, vec2(GRIP, GRIP)), CursorIcon::Move);
        let is_lit = response.hovered() || response.dragged();
        let reach = if is_lit { 7.5 } else { 5.5 };
        let corners =
            [vec2(0.0, -reach), vec2(reach, 0.0), vec2(0.0, reach), vec2(-reach, 0.0)].map(|corner| at + corner);
        self.painter.add(Shape::convex_polygon(corners.into(), color, Stroke::new(1.0, theme::SUNKEN)));
        if is_lit {
            widgets::chip(
                &self.painter,
                at - vec2(0.0, 12.0),
                Align2::CENTER_BOTTOM,
                format!("{name}  {value}"),
                color,
            );
        }
        (response, grab)
    }

    /// An unpainted area that drags the point `world`.
    pub fn area(&self, name: &str, world: Vec2, rect: Rect, cursor: CursorIcon) -> (Response, Option<Grab>) {
        let id = self.ui.make_persistent_id(("handle", name, self.side));
        let response = self
            .ui
            .interact(rect.intersect(self.painter.clip_rect()), id, Sense::CLICK | Sense::DRAG)
            .on_hover_and_drag_cursor(cursor)
            .described(Role::Button, format!("{name} handle{}", if self.side == Side::B { " of B" } else { "" }));
        if response.drag_started() {
            let grab = Grab { preset: Arc::clone(&self.now.scene.preset), values: self.now.values, to: world };
            self.ui.data_mut(|data| data.insert_temp(id, grab));
        }
        let grab =
            self.ui.data(|data| data.get_temp::<Grab>(id)).filter(|_| response.dragged()).and_then(|mut grab| {
                let travel = widgets::drag_travel(&response);
                grab.to +=
                    self.lens.world_step(travel) * if self.ui.input(|input| input.modifiers.shift) { 0.1 } else { 1.0 };
                self.ui.data_mut(|data| data.insert_temp(id, grab.clone()));
                (travel != egui::Vec2::ZERO && grab.to.is_finite()).then_some(grab)
            });
        (response, grab)
    }
}
