//! Every key, from the list of commands, and what the mouse does.

use egui::Ui;

use super::buttons;
use crate::ui::commands::Menu;
use crate::ui::{Command, theme, widgets};

const MOUSE: [(&str, &str); 7] = [
    ("Change a number", "drag it"),
    ("Change it finely", "Shift+drag"),
    ("Type it", "click"),
    ("Put it back", "Esc, in mid-drag"),
    ("Zoom the picture", "wheel"),
    ("Pan the picture", "drag"),
    ("Choose a loop", "Shift+drag the timeline"),
];

/// Returns whether it stays open.
pub fn show(ui: &mut Ui) -> bool {
    ui.heading("Keyboard shortcuts");
    let section = |ui: &mut Ui, title: &str, rows: Vec<(&str, String)>| {
        ui.label(widgets::title(title));
        for (what, how) in rows {
            ui.horizontal(|ui| {
                ui.label(what);
                widgets::from_right(ui, |ui| ui.colored_label(theme::TEXT_DIM, how));
            });
        }
        ui.add_space(10.0);
    };
    egui::ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 160.0).min_scrolled_height(460.0).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(28.0, 0.0);
            ui.columns(3, |columns| {
                for (ui, menus) in columns.iter_mut().zip([
                    &[Menu::File, Menu::Edit, Menu::Help][..],
                    &[Menu::View, Menu::Compare],
                    &[Menu::Play],
                ]) {
                    for menu in menus {
                        let commands = Command::ALL
                            .iter()
                            .filter(|command| command.spec().menu == *menu && !command.spec().keys.is_empty());
                        section(
                            ui,
                            menu.into(),
                            commands.map(|command| (command.spec().label, command.shortcut(ui.ctx()))).collect(),
                        );
                    }
                }
                section(&mut columns[2], "Mouse", MOUSE.map(|(what, how)| (what, how.to_owned())).into());
            });
        },
    );
    buttons(ui, ["Close"]).is_none()
}
