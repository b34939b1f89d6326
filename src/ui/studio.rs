//! One frame of the window: take input, show the panels, then do what they asked.

use std::sync::Arc;

use egui::{Key, Ui, ViewportCommand};

use super::context::{CurrentFrame, Cx, Request};
use super::dialogs::{Dialogs, FileDialog};
use super::input_order::InputOrder;
use super::number_field::NumberField;
use super::panels::Panels;
use super::scene_view::{SceneView, Screen};
use super::{Command, text_view, theme};
use crate::workspace::{DocumentId, Places, Side, Workspace};

/// A longer gap between frames means that the window was hidden, and nobody saw the marks stand still.
const LONGEST_FRAME_SECS: f64 = 2.0;

pub struct Studio {
    pub workspace: Workspace,
    pub(super) panels: Panels,
    pub(super) dialogs: Dialogs,
    /// When a pause in typing will make it a step.
    pub(super) typing_ends_at: Option<f64>,
    /// Esc has cancelled the gesture that the held button began.
    pub(super) is_gesture_cancelled: bool,
    screen: Option<Screen>,
    scene_views: [Option<SceneView>; 2],
    /// When the last frame began, if the clock was running then.
    played_at: Option<f64>,
    shown_document: Option<DocumentId>,
    title: String,
    is_asked_to_close: bool,
}

impl Studio {
    pub fn new(context: &eframe::CreationContext<'_>, places: Places) -> Self {
        let ctx = context.egui_ctx.clone();
        theme::install(&ctx);
        ctx.add_plugin(InputOrder::default());
        Self {
            workspace: Workspace::new(places, Arc::new(move || ctx.request_repaint())),
            panels: Panels::default(),
            dialogs: Dialogs::default(),
            typing_ends_at: None,
            is_gesture_cancelled: false,
            screen: context.wgpu_render_state.as_ref().map(Screen::new),
            scene_views: [None, None],
            played_at: None,
            shown_document: None,
            title: String::new(),
            is_asked_to_close: false,
        }
    }

    /// In place of the system's. With none, paths are typed in the window, as where the system has no dialog.
    pub fn use_file_dialog(&mut self, dialog: Option<FileDialog>) {
        self.dialogs.paths.file_dialog = dialog;
    }

    /// Commands from keys, dropped files and the window's close button.
    fn take_input(&mut self, ctx: &egui::Context) -> Vec<Request> {
        let (focus, is_typing) = (ctx.memory(|memory| memory.focused()), ctx.text_edit_focused());
        let (on_number, is_modal) = (NumberField::is_focused(ctx), self.dialogs.is_open(&self.workspace));
        let mut commands = Command::take_pressed(ctx, |command, keys| match keys.logical_key {
            _ if is_modal => false,
            // A field has an undo of its own for what is being typed; the text view shares the document's.
            _ if matches!(command, Command::Undo | Command::Redo) => !is_typing || focus == Some(text_view::id()),
            _ if keys.modifiers.command => true,
            Key::F1 => true,
            Key::Space => focus.is_none() || on_number,
            Key::ArrowLeft | Key::ArrowRight => focus.is_none(),
            _ => !is_typing,
        });
        commands.extend(std::mem::take(&mut self.is_asked_to_close).then_some(Command::Quit));
        let mut requests: Vec<Request> = commands.into_iter().map(Request::Command).collect();
        for path in
            ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect::<Vec<_>>())
        {
            requests.push(Request::Workspace(Box::new(move |workspace| workspace.open_dropped(path))));
        }
        // Losing the focus makes a field hand over what was typed, which then comes before the command.
        if !requests.is_empty() && is_typing && focus != Some(text_view::id()) {
            ctx.memory_mut(egui::Memory::stop_text_input);
        }
        if ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true))) {
            self.workspace.library.refresh();
        }
        requests
    }

    fn advance(&mut self, now: f64) -> [Option<CurrentFrame>; 2] {
        if let Some(then) = self.played_at {
            self.workspace.transport.advance((now - then).min(LONGEST_FRAME_SECS));
        }
        self.played_at = self.workspace.transport.is_playing().then_some(now);
        Side::BOTH.map(|side| {
            let slot = &mut self.scene_views[side as usize];
            let Some(scene) = self.workspace.document().version(side).and_then(|version| self.workspace.scene(version))
            else {
                *slot = None;
                return None;
            };
            let scene_view = slot.get_or_insert_with(|| SceneView::new(self.screen.as_ref(), scene.clone()));
            scene_view.set_scene(self.screen.as_ref(), scene);
            Some(CurrentFrame::of(
                scene_view.simulation(),
                self.workspace.transport.playhead().frame,
                self.panels.params.editing,
            ))
        })
    }

    /// A file that cannot be repaired opens in the text view, at its fault.
    fn greet_document(&mut self) -> Option<Request> {
        let document = self.workspace.document();
        (self.shown_document.replace(document.id) != Some(document.id)).then_some(())?;
        self.panels.forget_document();
        // A playing draft keeps its trails through edits, but must not show those of another preset.
        self.scene_views = [None, None];
        document
            .a()
            .parsed
            .fault()
            .filter(|_| document.a().last_good.is_none())
            .map(|fault| Request::RevealText(fault.span.start))
    }

    fn update_window(&mut self, ctx: &egui::Context) {
        let document = self.workspace.document();
        let title = format!(
            "{}{} — Emitter Studio",
            document.title().replace(char::is_control, " "),
            if document.is_dirty() { " •" } else { "" }
        );
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        self.workspace.settings.layout.window = (ctx.content_rect().size() * ctx.zoom_factor()).round().into();
        ctx.set_zoom_factor(self.workspace.settings.fitting_ui_scale());
        if self.workspace.may_quit() {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
        if self.workspace.transport.is_playing() && ctx.input(|input| input.viewport().minimized != Some(true)) {
            ctx.request_repaint();
        }
        if let Some(Err(error)) = self.screen.as_ref().map(|screen| screen.gpu.take_failure()) {
            self.workspace.complain(error.to_string());
        }
    }
}

impl eframe::App for Studio {
    /// This runs even while the window is hidden, when it can still be closed from a task bar.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        if !ctx.input(|input| input.viewport().close_requested()) || self.workspace.may_quit() {
            return;
        }
        if self.workspace.has_work_at_stake() || ctx.text_edit_focused() {
            [ViewportCommand::CancelClose, ViewportCommand::Minimized(false), ViewportCommand::Focus]
                .into_iter()
                .for_each(|command| ctx.send_viewport_cmd(command));
            self.is_asked_to_close = true;
            ctx.request_repaint();
        }
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        let ctx = ui.ctx().clone();
        let mut later = self.take_input(&ctx);
        self.workspace.tick();
        later.extend(self.greet_document());
        let current_frames = self.advance(ctx.input(|input| input.time));

        let mut cx = Cx { workspace: &self.workspace, current_frames: &current_frames, requests: Vec::new() };
        let layout = self.panels.show(ui, &mut cx, self.screen.as_ref(), &mut self.scene_views);
        self.dialogs.show(&ctx, &mut cx);
        let mut requests = cx.requests;
        requests.append(&mut later);
        self.workspace.settings.layout = layout;
        self.workspace.library.want_cards(self.panels.library.take_in_sight());

        self.act(&ctx, requests);
        self.dialogs.paths.update(&ctx, frame, &mut self.workspace);
        self.workspace.tick();
        if !ctx.input(|input| input.pointer.any_down()) {
            self.workspace.store_settings();
        }
        self.update_window(&ctx);
    }

    /// Panels paint no background of their own, since each full fill is slow on a software adapter.
    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        theme::PANEL.to_normalized_gamma_f32()
    }
}
