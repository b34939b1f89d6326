//! What a new tab shows until work begins: the starters, all playing.

use egui::Ui;

use super::tiles::{Tile, Tiles};
use crate::preset::Size;
use crate::preset::builtin::{STARTERS, Starter};
use crate::sim::Drive;
use crate::ui::context::Cx;
use crate::ui::screen::Screen;
use crate::ui::{theme, widgets};
use crate::workspace::{Action, starter_for};

#[derive(Default)]
pub struct StarterGrid {
    grid: Tiles,
    made_for: Option<(Size, Drive)>,
    tiles: Vec<Tile>,
}

impl StarterGrid {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, screen: Option<&Screen>) {
        let is_closed = self.grid.header(ui, cx, ["Skip", "Start with the blank preset"], |ui, cx| {
            ui.label(egui::RichText::new("How should it move?").font(theme::strong(12.5)));
            super::header::display_button(ui, cx);
            widgets::caption(ui, "Click one to start from it.", theme::TEXT_DIM);
        });
        let (size, drive) = (cx.workspace.playback.display.size, cx.workspace.playback.judged_drive());
        if self.made_for.replace((size, drive.clone())) != self.made_for {
            let tile = |starter: &Starter| {
                let preset = starter_for(starter, size, drive).preset.unwrap_or_default();
                Tile { label: starter.name.to_owned(), preset, is_present: false }
            };
            self.tiles = STARTERS.iter().map(tile).collect();
        }
        let chosen = self.grid.show(ui, cx, screen, "Start with", &self.tiles).map(|index| &STARTERS[index]);
        if let Some(starter) = chosen.or(STARTERS.last().filter(|_| is_closed)) {
            cx.act(Action::Start(starter));
        }
    }
}
