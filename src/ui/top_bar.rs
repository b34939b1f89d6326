//! Menus, tabs, and the main buttons.

use egui::{Button, RichText, Ui};
use lucide_icons::Icon;
use strum::IntoEnumIterator;

use super::commands::Menu;
use super::context::Cx;
use super::widgets::{self, IconButton};
use super::{Command, theme};
use crate::workspace::{Action, CompareWith, Document};

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding = egui::vec2(7.0, 3.0);
        for menu in Menu::iter() {
            ui.menu_button(<&str>::from(menu), |ui| menu_items(ui, cx, menu));
        }
        ui.separator();
        widgets::from_right(ui, |ui| {
            cx.control(ui, Command::Export, Button::new("Export").fill(theme::FIELD));
            super::live::switch(ui, cx);
            match cx.is_comparing() {
                true => cx.control(ui, Command::EndComparison, Button::new("End comparison").fill(theme::SELECTED)),
                false => cx.control(ui, Command::Compare, Button::new("Compare A/B").fill(theme::FIELD)),
            };
            let fill = if cx.workspace.variations.is_open() { theme::SELECTED } else { theme::FIELD };
            cx.control(ui, Command::Variations, Button::new("Variations").fill(fill));
            widgets::from_left(ui, |ui| {
                let hidden = egui::scroll_area::ScrollBarVisibility::AlwaysHidden;
                let tabs = egui::ScrollArea::horizontal()
                    .id_salt("tabs")
                    .scroll_bar_visibility(hidden)
                    .max_width(ui.available_width() - 36.0);
                ui.style_mut().always_scroll_the_only_direction = true;
                let letters = ((ui.available_width() / cx.workspace.tabs.all().len() as f32 - 48.0) / 6.5)
                    .clamp(8.0, 28.0) as usize;
                tabs.show(ui, |ui| cx.workspace.tabs.all().iter().for_each(|document| tab(ui, cx, document, letters)));
                cx.icon_button(ui, Command::New, Icon::Plus);
            });
        });
    });
}

fn menu_items(ui: &mut Ui, cx: &mut Cx<'_>, menu: Menu) {
    ui.set_min_width(230.0);
    for (index, &command) in Command::ALL.iter().filter(|command| command.spec().menu == menu).enumerate() {
        if index > 0 && command.spec().starts_section {
            ui.separator();
        }
        let is_on = command.is_on(cx.workspace) == Some(true);
        let tick = widgets::icon(Icon::Check).color(if is_on { theme::TEXT } else { egui::Color32::TRANSPARENT });
        cx.control(ui, command, Button::new((tick, command.spec().label)).shortcut_text(command.shortcut(ui.ctx())))
            .accessible_name(format!("{} {}", command.spec().label, command.shortcut(ui.ctx())).trim_end());
        if command == Command::CompareFile {
            for other in cx.workspace.tabs.all().iter().filter(|other| other.id != cx.workspace.document().id) {
                if ui
                    .button((
                        widgets::icon(Icon::Check).color(egui::Color32::TRANSPARENT),
                        format!("Compare with {}", other.title()),
                    ))
                    .accessible_name(format!("Compare with {}", other.title()))
                    .on_hover_text("Show the preset beside that tab's")
                    .clicked()
                {
                    cx.act(Action::Compare(CompareWith::Tab(other.id)));
                }
            }
        }
    }
}

fn tab(ui: &mut Ui, cx: &mut Cx<'_>, document: &Document, letters: usize) {
    let (id, title, is_active) = (document.id, document.name(), document.id == cx.document().id);
    let fill = if is_active { theme::FIELD } else { egui::Color32::TRANSPARENT };
    let contents = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let text = format!("{}{}", widgets::shortened(&title, letters), if document.is_dirty() { " •" } else { "" });
        let button = Button::new(RichText::new(text).color(if is_active { theme::TEXT } else { theme::TEXT_DIM }))
            .fill(egui::Color32::TRANSPARENT);
        let place = document.path().map_or("Not saved to a file yet".to_owned(), |path| path.display().to_string());
        let response = ui.add(button).accessible_name(format!("Tab {title}")).on_hover_text(place);
        widgets::focus_ring(ui, &response);
        if response.clicked() {
            cx.act(Action::Activate(id));
        }
        if is_active
            && ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(egui::Id::unique("active tab"), id), id)) != id
        {
            ui.scroll_to_rect(response.rect.expand(30.0), None);
        }
        let close = ui
            .add(IconButton::new(Icon::X, &format!("Close {title}")).small().resting(theme::TEXT_FAINT))
            .on_hover_text("Close");
        if close.clicked() || response.middle_clicked() {
            cx.act(Action::Close(id));
        }
    };
    egui::Frame::NONE.fill(fill).corner_radius(theme::RADIUS).show(ui, contents);
}
