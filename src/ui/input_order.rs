//! Keeps input in the order that it was made, and lets nothing overtake what is being typed.
//!
//! egui hands a frame all its events at once, so a quick Ctrl+S would act before the digits typed ahead of it.
//! Here a frame gets one kind of input, and the rest waits for the next. Input that leaves a field waits one frame
//! more, in which the field loses the focus and hands over its entry.

use egui::{Context, DroppedFileHandle, Event, Key, Order, RawInput, Response, Ui, accesskit};

use super::commands::cannot_be_typing;
use super::{Command, text_view};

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
                if cannot_be_typing(*key, *modifiers) || matches!(key, Key::Enter | Key::Tab | Key::Escape) =>
            {
                Self::Acting(*key)
            }
            Event::Key { .. } | Event::Text(_) | Event::Paste(_) | Event::Cut | Event::Ime(_) => Self::Typing,
            Event::PointerButton { .. } => Self::Clicking,
            _ => return None,
        })
    }
}

/// The field that is being typed in. The text view is not one, since each of its keys goes straight to the document.
fn field_in_use(ctx: &Context) -> Option<Response> {
    let focused = ctx.memory(|memory| memory.focused()).filter(|id| *id != text_view::id() && ctx.text_edit_focused());
    ctx.read_response(focused?)
}

/// Whether this frame has keys or clicks, or more are waiting.
pub fn is_busy(ctx: &Context) -> bool {
    ctx.with_plugin(|order: &mut InputOrder| order.is_busy).unwrap_or(false)
}

/// The field hands over its entry when it is next shown.
pub fn leave_field(ctx: &Context) {
    ctx.memory_mut(egui::Memory::stop_text_input);
}

fn leaves(ctx: &Context, field: &Response, event: &Event) -> bool {
    match event {
        Event::PointerButton { pos, pressed: true, .. } => {
            // Its own list of completions is above it.
            let is_above = |layer: egui::LayerId| layer != field.layer_id && layer.order >= Order::Foreground;
            !field.rect.contains(*pos) && !ctx.layer_id_at(*pos).is_some_and(is_above)
        }
        Event::Key { key, modifiers, pressed: true, .. } => {
            ctx.memory(|memory| memory.top_modal_layer().is_none())
                && Command::bound_to(*key, *modifiers).is_some_and(|(command, keys)| command.acts_from_a_field(keys))
        }
        Event::AccessKitActionRequest(request) => request.action == accesskit::Action::Click,
        _ => false,
    }
}

#[derive(Default)]
pub struct InputOrder {
    waiting: Vec<Event>,
    dropped: Vec<DroppedFileHandle>,
    /// A field was left for the input that is waiting. If it takes the focus back, that input goes ahead anyway.
    has_left_field: bool,
    is_busy: bool,
}

impl egui::Plugin for InputOrder {
    fn debug_name(&self) -> &'static str {
        "input order"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        // The output window has no fields, and must not be given this one's waiting input.
        if input.viewport_id != egui::ViewportId::ROOT {
            return;
        }
        self.waiting.append(&mut input.events);
        self.dropped.append(&mut input.dropped_files);
        let first = self.waiting.iter().find_map(Kind::of);
        self.is_busy = first.is_some();
        let other = self.waiting.iter().position(|event| Kind::of(event).is_some_and(|kind| Some(kind) != first));
        let next = &self.waiting[..other.unwrap_or(self.waiting.len())];
        let is_leaving = |field| !self.dropped.is_empty() || next.iter().any(|event| leaves(ctx, &field, event));
        self.has_left_field = !self.has_left_field && field_in_use(ctx).is_some_and(is_leaving);
        if self.has_left_field {
            return leave_field(ctx);
        }
        input.events = self.waiting.drain(..next.len()).collect();
        input.dropped_files = std::mem::take(&mut self.dropped);
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        if !self.waiting.is_empty() || !self.dropped.is_empty() {
            ui.ctx().request_repaint();
        }
    }
}
