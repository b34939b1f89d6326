//! The five silhouettes as pictures, drawn by the renderer itself.

use egui::{Ui, vec2};

use crate::preset::{Group, Param, SILHOUETTES};
use crate::render;
use crate::ui::context::{CurrentFrame, Cx};
use crate::ui::scene_view::{Picture, Screen};
use crate::ui::{theme, widgets};

const PIXELS: u32 = 72;

#[derive(Default)]
pub struct Silhouettes {
    /// The params that the pictures were drawn with.
    drawn_with: Vec<f32>,
    pictures: Vec<Picture>,
}

impl Silhouettes {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame, screen: Option<&Screen>) {
        let silhouette: Vec<f32> =
            Group::Mark.params().filter(|param| *param != Param::Shape).map(|param| now.values[param]).collect();
        if let Some(screen) = screen.filter(|_| silhouette != self.drawn_with) {
            self.pictures = (0..5_u8)
                .map(|shape| screen.register(render::silhouette(&screen.gpu, &now.values, shape.into(), PIXELS)))
                .collect();
            self.drawn_with = silhouette;
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let width = (ui.available_width() / 5.0 - 2.0).floor();
            for (index, (label, _)) in SILHOUETTES.iter().enumerate() {
                let is_chosen = now.values[Param::Shape].round() as usize == index;
                let response = widgets::tile(ui, vec2(width, 60.0), label, is_chosen);
                if let Some(picture) = self.pictures.get(index) {
                    picture.paint(
                        ui.painter(),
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
                if response.on_hover_text(format!("shape = \"{index}\"")).clicked() {
                    cx.edit_as(format!("Silhouette: {label}"), vec![now.edit_to(Param::Shape, index as f32)]);
                }
            }
        });
    }
}
