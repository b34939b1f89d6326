//! Swatches for the ink and the paper.

use egui::Ui;
use egui::ecolor::{Hsva, Rgba};

use crate::expr::number;
use crate::preset::Pigment;
use crate::ui::context::{CurrentFrame, Cx};
use crate::ui::{color_picker, widgets};
use crate::workspace::Change;

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame) {
    for (pigment, name) in [(Pigment::Ink, "Ink colour"), (Pigment::Paper, "Paper colour")] {
        let [r, g, b] = pigment.linear(&now.values).to_array();
        let Some(picked) =
            widgets::labelled(ui, name, |ui| color_picker::show(ui, name, Rgba::from_rgb(r, g, b).into()))
        else {
            continue;
        };
        // egui's HSV is of linear light, as the engine's is.
        let Hsva { h, s, v, .. } = picked.color.into();
        let edits = pigment
            .params()
            .into_iter()
            .zip([h, s, v])
            .map(|(param, value)| now.edit_to(param, number::round(value, 4)))
            .collect();
        cx.change(Change::named(name, edits), picked.is_gesture);
    }
}
