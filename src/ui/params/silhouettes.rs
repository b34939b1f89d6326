//! The silhouettes as pictures, drawn by the renderer itself.

use egui::{Ui, vec2};

use crate::preset::{Group, Param, SILHOUETTES, Values};
use crate::render::{self, Texture};
use crate::ui::context::{CurrentFrame, Cx};
use crate::ui::screen::{self, Screen};
use crate::ui::widgets::Explained;
use crate::ui::{theme, widgets};

const PIXELS: u32 = 72;
/// The engine has no disc, since its first silhouette is an oval. A polygon with the most corners passes for one.
const DOT: Choice = Choice { label: "Dot", shape: 2.0, points: Some(12.0) };

#[derive(Clone, Copy)]
struct Choice {
    label: &'static str,
    shape: f32,
    /// If they must change for it to look as its label says.
    points: Option<f32>,
}

fn choices(values: &Values) -> impl Iterator<Item = Choice> {
    let points = (Some(values[Param::Points]) == DOT.points).then_some(Param::Points.spec().default);
    let own = SILHOUETTES.iter().zip(0_u8..).map(move |((label, _), shape)| Choice {
        label,
        shape: shape.into(),
        points: points.filter(|_| matches!(shape, 2 | 3)),
    });
    [DOT].into_iter().chain(own)
}

#[derive(Default)]
pub struct Silhouettes {
    /// The params that the pictures were drawn with.
    drawn_with: Vec<f32>,
    pictures: Vec<Texture>,
}

impl Silhouettes {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame, screen: Option<&Screen>) {
        let silhouette: Vec<f32> =
            Group::Mark.params().filter(|param| *param != Param::Shape).map(|param| now.values[param]).collect();
        if let Some(screen) = screen.filter(|_| silhouette != self.drawn_with) {
            let picture = |choice: Choice| {
                let mut values = now.values;
                values[Param::Points] = choice.points.unwrap_or(values[Param::Points]);
                render::silhouette(&screen.gpu, &values, choice.shape, PIXELS)
            };
            match screen.gpu.without_waiting(|| choices(&now.values).map(picture).collect()) {
                Some(pictures) => (self.pictures, self.drawn_with) = (pictures, silhouette),
                None => ui.ctx().request_repaint(),
            }
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let width = (ui.available_width() / 6.0 - 2.0).floor();
            for (index, Choice { label, shape, points }) in choices(&now.values).enumerate() {
                let has_its_points = points.is_none_or(|points| points == now.values[Param::Points]);
                let is_chosen = now.values[Param::Shape].round() == shape && has_its_points;
                let response = widgets::tile(ui, vec2(width, 60.0), label, is_chosen);
                if let Some(picture) = self.pictures.get(index) {
                    screen::paint_picture(
                        ui.painter(),
                        picture,
                        egui::Rect::from_center_size(response.rect.center() - vec2(0.0, 8.0), vec2(36.0, 36.0)),
                    );
                }
                let color = if is_chosen { theme::TEXT } else { theme::TEXT_DIM };
                ui.painter().text(
                    response.rect.center_bottom() - vec2(0.0, 3.0),
                    egui::Align2::CENTER_BOTTOM,
                    label,
                    egui::FontId::proportional(10.0),
                    color,
                );
                if response.explained(format!("shape = \"{shape}\"")).clicked() {
                    let points = points.filter(|_| !has_its_points).map(|points| now.edit_to(Param::Points, points));
                    cx.edit_as(
                        format!("Silhouette: {label}"),
                        [now.edit_to(Param::Shape, shape)].into_iter().chain(points).collect(),
                    );
                }
            }
        });
    }
}
