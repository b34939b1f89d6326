//! Choosing the display that a copy of the preset is made for.

use egui::Ui;

use super::{buttons, is_entered};
use crate::preset::Size;
use crate::sim::Display;
use crate::ui::context::Cx;
use crate::ui::{theme, viewport, widgets};
use crate::workspace::{Action, Workspace};

pub struct AdaptForm {
    from: Size,
    to: Size,
}

impl AdaptForm {
    /// One who has just switched to another display, and seen the look break there, wants it made for that one.
    pub fn new(workspace: &Workspace) -> Self {
        let (present, usual) = (workspace.playback.display.size, Display::default().size);
        let has_its_own = workspace.document().a().last_good.as_ref().is_some_and(|preset| preset.display.is_some());
        match has_its_own || present.aspect() == usual.aspect() {
            true => Self { from: present, to: Size::new(present.height, present.width) },
            false => Self { from: usual, to: present },
        }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> bool {
        let is_entered = is_entered(ui);
        ui.heading("Adapt to display");
        widgets::hint(
            ui,
            "Makes a copy that has the same look on another screen: as dense, with marks of the same size, covering as much, and following the music as closely.",
        );
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::labelled(ui, "Looks right on", |ui| viewport::size_fields(ui, "Old display", &mut self.from));
        ui.separator();
        widgets::caption(ui, "Make it for", theme::TEXT_DIM);
        viewport::size_chooser(ui, "New display", &mut self.to);
        let pressed = buttons(ui, ["Make the copy", "Cancel"]).or(is_entered.then_some(0));
        if pressed == Some(0) {
            cx.act(Action::Adapt { from: self.from, to: self.to });
        }
        pressed.is_none()
    }
}
