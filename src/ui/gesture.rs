//! When a drag, a held key or a run of typing is over, and becomes one step.

use std::time::Duration;

use egui::Key;

use crate::workspace::{Action, Change, Workspace};

/// Typing becomes a step after a pause this long.
const TYPING_PAUSE_SECS: f64 = 1.0;
const ARROWS: [Key; 4] = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Gesture {
    /// None, or one that lasts as long as its button or key is down.
    #[default]
    Held,
    /// Esc has put the value back, and the rest of this drag does nothing.
    Cancelled,
    Typing {
        ends_at: f64,
    },
}

impl Gesture {
    pub fn cancel_on_escape(&mut self, ctx: &egui::Context, workspace: &mut Workspace) {
        if *self == Self::Held && ctx.input(|input| input.pointer.any_down() && input.key_pressed(Key::Escape)) {
            workspace.perform(Action::CancelGesture);
            *self = Self::Cancelled;
            ctx.request_repaint();
        }
    }

    pub fn type_text(&mut self, text: String, ctx: &egui::Context, workspace: &mut Workspace) {
        workspace.perform(Action::Adjust(Change::Text { text, label: "Typing".to_owned() }));
        *self = Self::Typing { ends_at: ctx.input(|input| input.time) + TYPING_PAUSE_SECS };
    }

    pub fn end_typing(&mut self, workspace: &mut Workspace) {
        if matches!(self, Self::Typing { .. }) {
            workspace.perform(Action::EndGesture);
            *self = Self::Held;
        }
    }

    pub fn end_if_over(&mut self, ctx: &egui::Context, workspace: &mut Workspace) {
        let (time, is_pressed) = ctx.input(|input| (input.time, input.pointer.any_down()));
        let is_held = is_pressed || ctx.input(|input| ARROWS.iter().any(|key| input.key_down(*key)));
        match *self {
            Self::Typing { ends_at } if time < ends_at => {
                ctx.request_repaint_after(Duration::from_secs_f64(ends_at - time))
            }
            Self::Cancelled if is_pressed => {}
            Self::Held if is_held || !workspace.document().is_mid_gesture() => {}
            _ => {
                workspace.perform(Action::EndGesture);
                *self = Self::Held;
                ctx.request_repaint();
            }
        }
    }
}
