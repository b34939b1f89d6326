//! Any command or param, found by typing part of its name.

use egui::{Button, Key, Modifiers, Ui, vec2};

use crate::preset::Param;
use crate::ui::context::{Cx, Request};
use crate::ui::{Command, widgets};
use crate::workspace::Side;

const ROWS: usize = 12;

#[derive(Default)]
pub struct Palette {
    query: String,
    selected: usize,
}

impl Palette {
    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> bool {
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let search = widgets::search_box(ui, &mut self.query, "Type a command or a param");
        search.request_focus();
        let commands = Command::ALL.iter().filter(|command| command.is_enabled(cx.workspace));
        let commands = commands.map(|command| {
            (
                command.spec().label.to_owned(),
                command.shortcut(ui.ctx()),
                command.spec().help,
                Request::Command(*command),
            )
        });
        let params = Param::ALL.into_iter().map(|param| {
            (
                format!("Go to {}", param.label()),
                param.key().to_owned(),
                "",
                Request::RevealParam(param.of(cx.document().emitter(Side::A))),
            )
        });
        let query = self.query.to_lowercase();
        let has_all_words = |text: String| query.split_whitespace().all(|word| text.to_lowercase().contains(word));
        let mut found: Vec<_> = commands
            .chain(params)
            .filter(|(label, aside, help, _)| has_all_words(format!("{label} {aside} {help}")))
            .collect();
        found.sort_by_key(|(label, ..)| (!label.to_lowercase().starts_with(&query), !has_all_words(label.clone())));

        self.selected = if search.changed() {
            0
        } else {
            (self.selected + down).saturating_sub(up).min(found.len().saturating_sub(1))
        };
        let mut chosen = (enter > 0).then_some(self.selected);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.allocate_ui(vec2(ui.available_width(), ROWS as f32 * 24.0), |ui| {
            ui.set_min_height(ROWS as f32 * 24.0);
            for (index, (label, aside, ..)) in
                found.iter().enumerate().skip((self.selected + 1).saturating_sub(ROWS)).take(ROWS)
            {
                if ui
                    .add(
                        Button::selectable(index == self.selected, label)
                            .shortcut_text(aside)
                            .min_size(vec2(ui.available_width(), 24.0)),
                    )
                    .clicked()
                {
                    chosen = Some(index);
                }
            }
            if found.is_empty() {
                widgets::hint(ui, "Nothing matches.");
            }
        });
        let is_clicked_away =
            ui.input(|input| input.pointer.any_click()) && !ui.rect_contains_pointer(ui.min_rect().expand(18.0));
        chosen.and_then(|index| found.into_iter().nth(index)).map(|(.., request)| cx.ask(request)).is_none()
            && !is_clicked_away
    }
}
