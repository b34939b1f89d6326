//! Shelves of presets with thumbnails. Only the rows in sight are laid out.

use std::collections::HashMap;

use egui::{Align2, Rect, Role, Sense, Ui, vec2};
use lucide_icons::Icon;

use super::context::Cx;
use super::screen::{self, Screen};
use super::widgets::{self, Described, IconButton};
use super::{Command, theme};
use crate::render::Texture;
use crate::workspace::{Action, Entry, Origin, Shelf, THUMBNAIL_SIZE};

const GAP: f32 = 6.0;
const NARROWEST_CARD: f32 = 84.0;
const TITLE_HEIGHT: f32 = 18.0;

#[derive(Default)]
pub struct LibraryPanel {
    query: String,
    textures: HashMap<u64, Texture>,
    in_sight: Vec<(u64, Origin)>,
    /// Since it was last taken.
    pub is_pointed_at: bool,
}

impl LibraryPanel {
    /// The entries shown since the last call. The pictures of the others are let go.
    pub fn take_in_sight(&mut self) -> Vec<(u64, Origin)> {
        self.textures.retain(|fingerprint, _| self.in_sight.iter().any(|(seen, _)| seen == fingerprint));
        std::mem::take(&mut self.in_sight)
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        ui.horizontal(|ui| {
            widgets::from_right(ui, |ui| {
                cx.icon_button(ui, Command::AddFolder, Icon::FolderPlus);
                widgets::search_box(ui, &mut self.query, "Search presets");
            });
        });
        if let Some(crash) = cx.workspace.library.crash() {
            widgets::crash(ui, crash);
        }
        self.is_pointed_at = ui.rect_contains_pointer(ui.max_rect());
        let query = self.query.to_lowercase();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let mut found = 0;
            for (index, shelf) in cx.workspace.library.shelves().iter().enumerate() {
                let entries: Vec<&Entry> = shelf.entries.iter().filter(|entry| entry.matches(&query)).collect();
                found += entries.len();
                if query.is_empty() || !entries.is_empty() {
                    ui.push_id((index == 0, &shelf.name, &shelf.added_folder), |ui| {
                        self.shelf(ui, cx, shelf, &entries)
                    });
                }
            }
            if found == 0 && !query.is_empty() {
                widgets::hint(ui, "No preset has that in its name or its opening comment.");
            }
        });
    }

    fn shelf(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, shelf: &Shelf, entries: &[&Entry]) {
        let is_open = widgets::fold(
            ui,
            &format!("{}  {}", shelf.name, entries.len()),
            &shelf.name,
            true,
            !self.query.is_empty(),
            |ui| {
                if let Some(folder) = shelf.added_folder.clone()
                    && ui
                        .add(IconButton::new(Icon::X, "Remove folder").small())
                        .on_hover_text("Take this folder out of the library. Its files stay.")
                        .clicked()
                {
                    cx.act(Action::RemoveFolder(folder));
                }
            },
        );
        if !is_open {
            return;
        }
        if let Some(first) = shelf.failures.first() {
            let more = if shelf.failures.len() > 1 {
                format!(" And {} more.", shelf.failures.len() - 1)
            } else {
                String::new()
            };
            ui.label(widgets::prose(&format!("{first}{more}"), theme::SMALL, theme::WARNING));
        } else if entries.is_empty() {
            widgets::hint(ui, "There are no presets here.");
        }
        let width = ui.available_width();
        let columns = (((width + GAP) / (NARROWEST_CARD + GAP)) as usize).max(1);
        let card_width = ((width + GAP) / columns as f32 - GAP).floor();
        let card = vec2(card_width, (card_width / THUMBNAIL_SIZE.aspect()).round() + TITLE_HEIGHT);
        let pitch = card + vec2(GAP, GAP / 2.0);
        let (_, grid) = ui.allocate_space(vec2(width, entries.len().div_ceil(columns) as f32 * pitch.y));
        // One row more at each end lets the keyboard's focus move on, and scroll.
        let row_at = |y: f32| ((y - grid.top()) / pitch.y).max(0.0) as usize;
        let rows = row_at(ui.clip_rect().top() - pitch.y)..row_at(ui.clip_rect().bottom() + 2.0 * pitch.y);
        for (index, entry) in entries.iter().enumerate().take(rows.end * columns).skip(rows.start * columns) {
            let corner = grid.min + pitch * vec2((index % columns) as f32, (index / columns) as f32);
            self.card(ui, cx, entry, Rect::from_min_size(corner, card));
        }
    }

    fn card(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, entry: &Entry, rect: Rect) {
        self.in_sight.push((entry.fingerprint, entry.origin.clone()));
        let response = ui
            .interact(rect, ui.make_persistent_id(&entry.origin), Sense::click())
            .described(Role::Button, format!("Open {}", entry.title));
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        let ((picture, title), card) =
            (rect.split_top_bottom_at_y(rect.bottom() - TITLE_HEIGHT), cx.workspace.library.card(entry));
        match card.and_then(|card| card.thumbnail.as_ref()).zip(Screen::of(ui.ctx())) {
            Some((image, Screen { gpu, .. })) => {
                let size = vec2(image.size.width as f32, image.size.height as f32) * picture.width()
                    / THUMBNAIL_SIZE.width as f32;
                let frame = Rect::from_center_size(picture.center(), size.min(picture.size()));
                let texture = self.textures.entry(entry.fingerprint).or_insert_with(|| gpu.texture_of(image));
                screen::fill_around(ui.painter(), picture, frame, theme::SUNKEN);
                screen::paint_picture(ui.painter(), texture, frame);
            }
            None => {
                ui.painter().rect_filled(picture, 0, theme::SUNKEN);
                ui.painter().text(
                    picture.center(),
                    Align2::CENTER_CENTER,
                    entry.other_system.unwrap_or_default(),
                    theme::SMALL,
                    theme::TEXT_FAINT,
                );
            }
        }
        let trouble = card.and_then(|card| card.trouble.as_ref());
        if let Some((icon, color)) = trouble.map(|(severity, _)| theme::severity(*severity)) {
            let corner = picture.right_top() + vec2(-11.0, 11.0);
            ui.painter().circle_filled(corner, 9.0, theme::SUNKEN);
            widgets::paint_icon(ui.painter(), corner, icon, color);
        }
        let is_open = cx.document().origin().as_ref() == Some(&entry.origin);
        if is_open || response.hovered() || response.has_focus() {
            ui.painter().rect_stroke(
                picture,
                0,
                (1.5, if is_open { theme::ACCENT } else { theme::TEXT }),
                egui::StrokeKind::Inside,
            );
        }
        widgets::paint_line(ui, title, &entry.title, theme::SMALL, if is_open { theme::TEXT } else { theme::TEXT_DIM });
        let response = response.on_hover_ui(|ui| {
            ui.label(egui::RichText::new(&entry.title).font(theme::strong(12.5)));
            if !entry.about.is_empty() {
                ui.label(&entry.about);
            }
            if let Some((severity, titles)) = trouble {
                ui.colored_label(theme::severity(*severity).1, titles.join("\n"));
            }
            widgets::hint(
                ui,
                match &entry.origin {
                    _ if entry.other_system.is_some() => {
                        "This is for another of Ritmolux's scenes, and the studio edits only emitters.".to_owned()
                    }
                    Origin::Builtin(_) => "Opens as an untitled copy.".to_owned(),
                    Origin::File(path) => path.display().to_string(),
                },
            );
        });
        if response.clicked() {
            cx.act(Action::Open(entry.origin.clone()));
        }
    }
}
