//! Keeps input in the order that it was made.
//!
//! egui hands a frame all its events at once, so a quick Ctrl+S would act before the digits typed ahead of it.
//! Here a frame gets one kind of input, and the rest waits for the next.

use egui::{Context, Event, Key, RawInput, Ui};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Typing,
    Clicking,
    /// A key that ends typing, or a shortcut. Repeats of one stay together, so that a held key builds no backlog.
    Acting(Key),
}

impl Kind {
    fn of(event: &Event) -> Option<Self> {
        Some(match event {
            Event::Key { pressed: false, .. } => return None,
            Event::Key { key, modifiers, .. }
                if modifiers.command || matches!(key, Key::Enter | Key::Tab | Key::Escape) =>
            {
                Self::Acting(*key)
            }
            Event::Key { .. } | Event::Text(_) | Event::Paste(_) | Event::Cut | Event::Ime(_) => Self::Typing,
            Event::PointerButton { .. } => Self::Clicking,
            _ => return None,
        })
    }
}

#[derive(Default)]
pub struct InputOrder {
    waiting: Vec<Event>,
}

impl egui::Plugin for InputOrder {
    fn debug_name(&self) -> &'static str {
        "input order"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        self.waiting.append(&mut input.events);
        let first = self.waiting.iter().find_map(Kind::of);
        let other = self.waiting.iter().position(|event| Kind::of(event).is_some_and(|kind| Some(kind) != first));
        input.events = self.waiting.drain(..other.unwrap_or(self.waiting.len())).collect();
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        if !self.waiting.is_empty() {
            ui.ctx().request_repaint();
        }
    }
}
