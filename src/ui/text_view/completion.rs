//! Words that could finish the one being typed. egui's own list hangs from the whole field, and this from the caret.

use std::ops::Range;

use egui::{Button, Key, Modifiers, Pos2, Ui};

use crate::preset::Preset;
use crate::ui::vocabulary::{self, Word};

const MAX_LISTED: usize = 8;

#[derive(Default)]
pub struct Completion {
    /// The part that has been typed, in bytes, and what it could become.
    offer: Option<(Range<usize>, Vec<Word>)>,
    chosen: usize,
    is_accepted: bool,
}

impl Completion {
    pub fn is_open(&self) -> bool {
        self.offer.is_some()
    }

    pub fn close(&mut self) {
        *self = Self::default();
    }

    /// Call it after typing has left the caret at this byte.
    pub fn offer(&mut self, text: &str, caret: usize, preset: &Preset) {
        let start = text[..caret].trim_end_matches(vocabulary::is_in_word).len();
        let is_at_its_end = !text[caret..].starts_with(vocabulary::is_in_word);
        let mut words =
            if is_at_its_end { vocabulary::in_file(&text[..start], &text[start..caret], preset) } else { Vec::new() };
        words.truncate(MAX_LISTED);
        *self = Self { offer: (!words.is_empty()).then_some((start..caret, words)), ..Self::default() };
    }

    /// Takes the keys that are meant for the list. Returns what to replace and with what, once a word is accepted.
    pub fn take_input(&mut self, ui: &Ui) -> Option<(Range<usize>, Word)> {
        let count = self.offer.as_ref()?.1.len();
        let [up, down, tab, enter, escape] = [Key::ArrowUp, Key::ArrowDown, Key::Tab, Key::Enter, Key::Escape]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        self.chosen = (self.chosen + count + usize::from(down) - usize::from(up)) % count;
        let (chosen, is_accepted) = (self.chosen, self.is_accepted || tab || enter);
        let (typed, mut words) = self.offer.take_if(|_| is_accepted || escape)?;
        self.close();
        is_accepted.then(|| (typed, words.swap_remove(chosen)))
    }

    /// Returns whether the pointer is on the list.
    pub fn show(&mut self, ui: &Ui, below: Pos2) -> bool {
        let Some((_, words)) = &self.offer else { return false };
        let popup = egui::Popup::new(super::id().with("completion"), ui.ctx().clone(), below, ui.layer_id());
        let list = popup.kind(egui::PopupKind::Popup).width(420.0).show(|ui| {
            for (index, word) in words.iter().enumerate() {
                let row =
                    Button::selectable(index == self.chosen, word.row()).truncate().min_size(egui::vec2(420.0, 0.0));
                if ui.add(row).accessible_name(format!("Complete {}", word.name)).clicked() {
                    (self.chosen, self.is_accepted) = (index, true);
                    ui.ctx().request_repaint();
                }
            }
        });
        list.is_some_and(|list| list.response.contains_pointer())
    }
}
