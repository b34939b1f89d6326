//! Everything that stops the window for an answer.

mod adapt;
mod export;
mod palette;
mod paths;
mod question;
mod shortcuts;

use egui::{Align2, Area, Id, Modal, Ui, vec2};

use self::palette::Palette;
use self::paths::Paths;
use super::context::Cx;
use crate::workspace::Workspace;

pub use adapt::AdaptForm;
pub use export::ExportForm;
pub use paths::FileDialog;

pub enum Dialog {
    Adapt(AdaptForm),
    Export(Box<ExportForm>),
    Palette(Palette),
    Shortcuts,
}

#[derive(Default)]
pub struct Dialogs {
    pub open: Option<Dialog>,
    pub paths: Paths,
}

impl Dialogs {
    pub fn is_open(&self, workspace: &Workspace) -> bool {
        self.open.is_some() || self.paths.is_prompting() || workspace.prompts.question().is_some()
    }

    pub fn show(&mut self, ctx: &egui::Context, cx: &mut Cx<'_>) {
        if let Some(question) = cx.workspace.prompts.question() {
            return question::show(ctx, cx, question);
        }
        self.paths.prompt(ctx, cx);
        let stays_open = match &mut self.open {
            Some(Dialog::Adapt(form)) => modal(ctx, centred("Adapt to display"), 340.0, |ui| form.show(ui, cx)),
            Some(Dialog::Export(form)) => modal(ctx, hanging(ctx, "Export"), 490.0, |ui| form.show(ui, cx)),
            Some(Dialog::Palette(palette)) => modal(ctx, centred("Command palette"), 480.0, |ui| palette.show(ui, cx)),
            Some(Dialog::Shortcuts) => modal(ctx, centred("Keyboard shortcuts"), 820.0, shortcuts::show),
            None => return,
        };
        if !stays_open {
            self.open = None;
            ctx.request_repaint();
        }
    }
}

fn centred(name: &str) -> Area {
    Modal::default_area(Id::unique(name))
}

/// For a dialog that gains and loses rows, so that those above them stay under the pointer.
fn hanging(ctx: &egui::Context, name: &str) -> Area {
    centred(name).anchor(Align2::CENTER_TOP, vec2(0.0, ctx.content_rect().height() / 5.0))
}

/// `content` and this both return whether the dialog stays open. Esc closes it.
fn modal(ctx: &egui::Context, area: Area, width: f32, content: impl FnOnce(&mut Ui) -> bool) -> bool {
    let frame = egui::Frame::window(&ctx.global_style());
    let shown = Modal::new(area.layer().id).area(area).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 60.0));
        ui.spacing_mut().item_spacing.y = 7.0;
        content(ui)
    });
    shown.inner
        && (shown.any_popup_open || !ctx.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Escape)))
}

/// Whether Enter was pressed with no control to take it. Ask before the controls are shown.
fn is_entered(ui: &Ui) -> bool {
    ui.memory(|memory| memory.focused().is_none()) && ui.input(|input| input.key_pressed(egui::Key::Enter))
}

/// Buttons at the right, the first of them the main one. Returns the index of one that was pressed.
fn buttons<'a>(ui: &mut Ui, labels: impl IntoIterator<Item = &'a str>) -> Option<usize> {
    ui.add_space(6.0);
    let row = |ui: &mut Ui| {
        ui.spacing_mut().button_padding = vec2(12.0, 4.0);
        let button = |(index, label): (usize, &str)| {
            ui.add(if index == 0 { super::widgets::primary(label) } else { egui::Button::new(label) })
                .clicked()
                .then_some(index)
        };
        labels.into_iter().enumerate().filter_map(button).last()
    };
    ui.horizontal(|ui| super::widgets::from_right(ui, row)).inner
}
