//! Swatches for the ink and the paper.

use egui::Ui;
use egui::ecolor::{Hsva, Rgba};

use super::row::BUTTONS_WIDTH;
use crate::expr::number;
use crate::render::Pigment;
use crate::ui::context::{Cx, Now, Request};
use crate::ui::widgets;
use crate::workspace::{Change, Side};

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, now: &Now) {
    for (pigment, name) in [(Pigment::Ink, "Ink colour"), (Pigment::Paper, "Paper colour")] {
        let [r, g, b] = pigment.linear(&now.values).to_array();
        let picked = widgets::labelled(ui, name, |ui| {
            widgets::swatch(ui, name, ui.available_width() - BUTTONS_WIDTH, Rgba::from_rgb(r, g, b).into())
        });
        // egui's HSV is of linear light, as the engine's is.
        if let Some(Hsva { h, s, v, .. }) = picked.map(Hsva::from) {
            let edits = pigment
                .params()
                .into_iter()
                .zip([h, s, v])
                .map(|(param, value)| now.edit_to(param, number::round(value, 4)))
                .collect();
            cx.ask(Request::Adjust(Change::Edit { side: Side::A, edits, label: Some(name.to_owned()) }));
        }
    }
}
