//! Choosing the display that a copy of the preset is made for.

use egui::Ui;

use super::{buttons, is_entered};
use crate::preset::Size;
use crate::ui::context::Cx;
use crate::ui::{viewport, widgets};
use crate::workspace::Action;

pub struct AdaptForm {
    size: Size,
}

impl AdaptForm {
    /// It starts with the present display on its side.
    pub fn new(present: Size) -> Self {
        Self { size: Size::new(present.height, present.width) }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> bool {
        let (is_entered, present) = (is_entered(ui), cx.workspace.playback.display.size);
        ui.heading("Adapt to display");
        widgets::hint(
            ui,
            format!(
                "Makes a copy that looks on another screen as this does on {present}: as dense, with marks of the same size, covering as much, and following the music as closely."
            ),
        );
        ui.spacing_mut().item_spacing.y = 2.0;
        viewport::size_chooser(ui, "New display", &mut self.size);
        let pressed = buttons(ui, ["Make the copy", "Cancel"]).or(is_entered.then_some(0));
        if pressed == Some(0) {
            cx.act(Action::Adapt(self.size));
        }
        pressed.is_none()
    }
}
