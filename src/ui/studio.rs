//! One frame of the window: take input, show the panels, then do what they asked.

use egui::{Key, Ui, ViewportCommand};

use super::context::{CurrentFrame, Cx, Request};
use super::dialogs::{Dialogs, FileDialog};
use super::gesture::Gesture;
use super::input_order::{self, InputOrder};
use super::number_field::NumberField;
use super::panels::Panels;
use super::scene_view::SceneView;
use super::screen::Screen;
use super::show::{self, Show};
use super::{Command, placement, text_view, theme};
use crate::render::{Detail, Gpu};
use crate::workspace::{Action, DocumentId, Showing, Side, Workspace};

pub struct Studio {
    pub workspace: Workspace,
    pub(super) panels: Panels,
    pub(super) dialogs: Dialogs,
    pub(super) gesture: Gesture,
    screen: Option<Screen>,
    scene_views: [Option<SceneView>; 2],
    /// By the way of showing, while that is on.
    shows: [Option<Show>; 2],
    shown_document: Option<DocumentId>,
    title: String,
    is_asked_to_close: bool,
}

impl Studio {
    pub fn new(context: &eframe::CreationContext<'_>, mut workspace: Workspace) -> Self {
        let ctx = context.egui_ctx.clone();
        theme::install(&ctx);
        ctx.add_plugin(InputOrder::default());
        let screen = context.wgpu_render_state.as_ref().map(Screen::new);
        if let Some(screen) = &screen {
            ctx.add_plugin(screen.clone());
        }
        workspace.reviews.is_on = screen.is_some();
        workspace.reviews.is_in_software = screen.as_ref().is_some_and(|screen| screen.gpu.is_software());
        workspace.jobs.set_waker(move || ctx.request_repaint());
        Self {
            workspace,
            panels: Panels::default(),
            dialogs: Dialogs::default(),
            gesture: Gesture::default(),
            screen,
            scene_views: [None, None],
            shows: [None, None],
            shown_document: None,
            title: String::new(),
            is_asked_to_close: false,
        }
    }

    /// In place of the system's. With none, paths are typed in the window, as where the system has no dialog.
    pub fn use_file_dialog(&mut self, dialog: Option<FileDialog>) {
        self.dialogs.paths.file_dialog = dialog;
    }

    pub fn gpu(&self) -> Option<&Gpu> {
        self.screen.as_ref().map(|screen| &screen.gpu)
    }

    /// Nothing more can be drawn in this window, and it is closing.
    pub fn has_lost_device(&self) -> bool {
        self.gpu().is_some_and(Gpu::is_lost)
    }

    /// Everything but the window, for a new one to carry on with.
    pub fn into_workspace(mut self) -> Workspace {
        self.workspace.perform(Action::EndGesture);
        self.workspace
    }

    /// Commands from keys, dropped files and the window's close button.
    fn take_input(&mut self, ctx: &egui::Context) -> Vec<Request> {
        let (focus, is_typing) = (ctx.memory(|memory| memory.focused()), ctx.text_edit_focused());
        let (on_number, is_modal) = (NumberField::is_focused(ctx), self.dialogs.is_open(&self.workspace));
        let is_full_screen = self.workspace.showing.contains(&Showing::FullScreen);
        let mut commands = Command::take_pressed(ctx, |command, keys| match keys.logical_key {
            _ if is_modal => false,
            _ if is_full_screen => show::answers_to(command) || matches!(command, Command::Save | Command::Quit),
            _ if command.acts_from_a_field(keys) => true,
            // The text view shares the document's history.
            _ if matches!(command, Command::Undo | Command::Redo) => !is_typing || focus == Some(text_view::id()),
            Key::Space => focus.is_none() || on_number,
            Key::ArrowLeft | Key::ArrowRight => focus.is_none(),
            _ => !is_typing,
        });
        // The close button is no event of egui's, so it waits its turn here.
        if self.is_asked_to_close {
            if !input_order::is_busy(ctx) {
                input_order::leave_field(ctx);
                commands.push(Command::Quit);
                self.is_asked_to_close = false;
            }
            ctx.request_repaint();
        }
        let mut actions: Vec<Action> = ctx.input(|input| {
            input.raw.dropped_files.iter().map(|file| Action::OpenAny(file.path().to_owned())).collect()
        });
        actions.extend(
            ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true))).then_some(Action::Refresh),
        );
        if !is_typing && !is_modal && !is_full_screen {
            let paste = |event: &egui::Event| {
                if let egui::Event::Paste(text) = event { Some(Action::Paste(text.clone())) } else { None }
            };
            actions.extend(ctx.input(|input| input.events.iter().find_map(paste)));
        }
        commands.into_iter().map(Request::Command).chain(actions.into_iter().map(Request::Action)).collect()
    }

    fn current_frames(&mut self) -> [Option<CurrentFrame>; 2] {
        let editing = self.panels.of(self.workspace.document()).params.editing;
        let frame = self.workspace.playback.playhead().frame;
        let share = if self.workspace.document().comparison().is_some() { 0.5 } else { 1.0 };
        Side::BOTH.map(|side| {
            let slot = &mut self.scene_views[side as usize];
            let Some(scene) =
                self.workspace.document().version(side).and_then(|version| version.scene(&self.workspace.playback))
            else {
                *slot = None;
                return None;
            };
            let scene_view = SceneView::showing(slot, self.screen.as_ref(), scene, Detail::Display);
            if let Err(crash) =
                scene_view.prepare(frame, self.workspace.document().monitor, share, &self.workspace.jobs)
            {
                self.workspace.perform(Action::Complain(crash.to_string()));
            }
            Some(CurrentFrame::of(scene_view.emitters(), self.workspace.document().emitter(side), frame, editing))
        })
    }

    /// A file that cannot be repaired opens in the text view, at its fault.
    fn greet_document(&mut self) -> Option<Request> {
        let document = self.workspace.document();
        (self.shown_document.replace(document.id) != Some(document.id)).then_some(())?;
        self.panels.turn_to_active(&self.workspace.tabs);
        // A playing draft keeps its trails through edits, but must not show those of another preset.
        self.scene_views = [None, None];
        self.shows.iter_mut().flatten().for_each(|show| *show = Show::default());
        document
            .a()
            .parsed
            .fault()
            .filter(|_| document.a().last_good.is_none())
            .map(|fault| Request::RevealText(fault.span.start))
    }

    fn update_window(&mut self, ctx: &egui::Context, frame: &eframe::Frame) {
        let document = self.workspace.document();
        let title = format!(
            "{}{}{} — Emitter Studio",
            if self.workspace.listener.input().is_some() { "Recording · " } else { "" },
            document.title().replace(char::is_control, " "),
            if document.is_dirty() { " •" } else { "" }
        );
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        // A window manager takes no notice of a window until its first frame has shown it.
        match ctx.cumulative_frame_nr() {
            0 => ctx.request_repaint(),
            1 => placement::restore(ctx, frame, &self.workspace.settings.layout),
            _ if self.shows[Showing::FullScreen as usize].is_some() => {}
            _ => placement::remember(ctx, &mut self.workspace.settings.layout),
        }
        for showing in [Showing::FullScreen, Showing::OutputWindow] {
            let (show, is_on) = (&mut self.shows[showing as usize], self.workspace.showing.contains(&showing));
            if show.is_some() != is_on {
                *show = is_on.then(Show::default);
                if showing == Showing::FullScreen {
                    ctx.send_viewport_cmd(ViewportCommand::Fullscreen(is_on));
                }
            }
        }
        match self.workspace.exporter.take_copied() {
            Some(Ok(image)) => {
                ctx.copy_image(egui::ColorImage::from_rgb(
                    [image.size.width as usize, image.size.height as usize],
                    &image.rgb,
                ));
                self.workspace.perform(Action::Tell(format!("Copied the picture, {}.", image.size)));
            }
            Some(Err(cause)) => self.workspace.perform(Action::Complain(cause)),
            None => {}
        }
        ctx.set_zoom_factor(self.workspace.settings.fitting_ui_scale(placement::size(ctx).into()));
        if self.workspace.may_quit() {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
        if self.workspace.playback.is_moving() && ctx.input(|input| input.viewport().minimized != Some(true)) {
            ctx.request_repaint();
        }
        if let Some(failure) = self.gpu().and_then(Gpu::take_passing_failure) {
            self.workspace.perform(Action::Complain(failure.to_string()));
        }
    }
}

impl eframe::App for Studio {
    /// This runs even while the window is hidden, when it can still be closed from a task bar.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        if self.has_lost_device() {
            return ctx.send_viewport_cmd(ViewportCommand::Close);
        }
        if !ctx.input(|input| input.viewport().close_requested()) || self.workspace.may_quit() {
            return;
        }
        if self.workspace.has_work_at_stake() || ctx.text_edit_focused() || input_order::is_busy(ctx) {
            [ViewportCommand::CancelClose, ViewportCommand::Minimized(false), ViewportCommand::Focus]
                .into_iter()
                .for_each(|command| ctx.send_viewport_cmd(command));
            self.is_asked_to_close = true;
            ctx.request_repaint();
        }
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        if self.has_lost_device() {
            return;
        }
        let ctx = ui.ctx().clone();
        let input = self.take_input(&ctx);
        self.workspace.tick();
        self.workspace.follow_clock();
        let (greeting, current_frames) = (self.greet_document(), self.current_frames());

        let mut cx =
            Cx { workspace: &self.workspace, current_frames: &current_frames, requests: Vec::from_iter(greeting) };
        let ([full_screen, output], side) = (&mut self.shows, self.panels.viewport.flipped_to());
        let layout = match full_screen {
            Some(show) => {
                show.full_screen(ui, &mut cx, self.screen.as_ref(), side);
                self.workspace.settings.layout.clone()
            }
            None => self.panels.show(ui, &mut cx, self.screen.as_ref(), &mut self.scene_views),
        };
        if let Some(show) = output {
            show.output_window(&ctx, &mut cx, self.screen.as_ref(), side);
        }
        show::waiting(ui, &mut cx);
        self.dialogs.show(&ctx, &mut cx);
        let requests = cx.requests.into_iter().chain(input).collect();
        self.workspace.settings.layout = layout;
        self.workspace.library.want_cards(self.panels.library.take_in_sight());

        self.workspace.library.is_held_still = std::mem::take(&mut self.panels.library.is_pointed_at);
        self.act(&ctx, requests);
        self.dialogs.paths.update(&ctx, frame, &mut self.workspace);
        self.update_window(&ctx, frame);
        self.workspace.tick();
    }

    /// Panels paint no background of their own, since each full fill is slow on a software adapter.
    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        theme::PANEL.to_normalized_gamma_f32()
    }
}
