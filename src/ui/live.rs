//! The switch that keeps the running show in step with the edits, and what it needs to know of the player.

use egui::{Button, RichText, Ui};
use lucide_icons::Icon;

use super::context::Cx;
use super::widgets::{self, IconButton};
use super::{Command, theme};
use crate::workspace::{Action, Purpose};

/// For a row that is laid out from the right.
pub fn switch(ui: &mut Ui, cx: &mut Cx<'_>) {
    let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 0.0);
    let options = ui.add(IconButton::new(Icon::ChevronDown, "Live options").small());
    widgets::popover(&options.on_hover_text("Ritmolux's folder and address"), 340.0, |ui| player(ui, cx));
    ui.spacing_mut().item_spacing.x = gap;
    let is_on = cx.workspace.live.is_on();
    let icon = widgets::icon(Icon::Radio).color(if is_on { theme::RECORDING } else { theme::TEXT_DIM });
    cx.control(ui, Command::Live, Button::new((icon, "Live")).fill(if is_on { theme::SELECTED } else { theme::FIELD }))
        .accessible_name("Live");
}

fn player(ui: &mut Ui, cx: &mut Cx<'_>) {
    let workspace = cx.workspace;
    ui.label(RichText::new("Live in Ritmolux").font(theme::strong(12.5)));
    let name = workspace.live.name();
    widgets::hint(
        ui,
        format!(
            "Ritmolux is the player that runs the show. While Live is on, it has a preset named “{name}” that follows every edit. It goes when you switch off or quit."
        ),
    );
    widgets::labelled(ui, "Preset folder", |ui| {
        widgets::from_right(ui, |ui| {
            if ui.button("Choose…").clicked() {
                cx.act(Action::AskForPath(Purpose::PlayerFolder(None)));
                ui.close();
            }
            let folder = workspace.library.player_folder(&workspace.settings).filter(|folder| folder.is_dir());
            let text = folder.map_or("Not found".to_owned(), |folder| folder.display().to_string());
            widgets::from_left(ui, |ui| {
                widgets::caption(ui, text, if folder.is_some() { theme::TEXT } else { theme::WARNING })
            });
        });
    });
    let id = ui.make_persistent_id("address");
    let edit = |ui: &mut Ui, text: &mut String| {
        ui.add(egui::TextEdit::singleline(text).id(id).hint_text("None").desired_width(f32::INFINITY))
            .accessible_name("Control address")
    };
    let address = |ui: &mut Ui| widgets::draft_text(ui, id, &workspace.settings.player_address, edit);
    if let Some(address) = widgets::labelled(ui, "Control address", address) {
        cx.act(Action::ChoosePlayerAddress(address));
    }
    widgets::hint(
        ui,
        "If the player was started with --control, give that address, usually 127.0.0.1:9001. The studio then selects the preset and holds the rotation. Otherwise select it there yourself.",
    );
}
