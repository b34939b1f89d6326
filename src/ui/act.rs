//! Carries out the panels' requests and the commands, after the panels have been shown.

use super::context::Request;
use super::dialogs::{AdaptForm, Dialog, ExportForm};
use super::gesture::Gesture;
use super::viewport::Framing;
use super::{Command, Studio};
use crate::audio::Input;
use crate::modoki::Space;
use crate::preset::{Address, Param};
use crate::sim::Monitor;
use crate::sim::clock::FRAMES_PER_SECOND;
use crate::workspace::{Action, Change, CompareWith, Purpose, Question, Settings, Showing, Side, Sweep};

const DEFAULT_LOOP_FRAMES: u32 = 4 * FRAMES_PER_SECOND;

impl Studio {
    pub(super) fn act(&mut self, ctx: &egui::Context, requests: Vec<Request>) {
        self.gesture.cancel_on_escape(ctx, &mut self.workspace);
        for request in requests {
            self.perform(ctx, request);
            ctx.request_repaint();
        }
        self.gesture.end_if_over(ctx, &mut self.workspace);
    }

    fn perform(&mut self, ctx: &egui::Context, request: Request) {
        if !matches!(request, Request::Type(_)) {
            self.gesture.end_typing(&mut self.workspace);
        }
        if matches!(request, Request::Action(Action::Change(_) | Action::Adjust(_)) | Request::Type(_)) {
            self.workspace.prompts.notice = None;
        }
        match request {
            Request::Action(Action::Adjust(_)) if self.gesture == Gesture::Cancelled => {}
            Request::Action(action) => self.workspace.perform(action),
            Request::Type(text) => self.gesture.type_text(text, ctx, &mut self.workspace),
            Request::Command(command) if command.is_enabled(&self.workspace) => self.run(ctx, command),
            Request::Command(_) => {}
            Request::RevealParam(param) => {
                param.emitter().inspect(|emitter| self.workspace.perform(Action::SelectEmitter(*emitter)));
                self.workspace.settings.layout.shows_text = false;
                self.panels.of(self.workspace.document()).params.reveal(param);
            }
            Request::RevealText(offset) => {
                self.workspace.settings.layout.shows_text = true;
                self.panels.of(self.workspace.document()).text.reveal(offset);
            }
            Request::Copy(clip) => self.copy(ctx, clip),
            Request::RememberFold(name, is_open) => {
                _ = self.workspace.settings.layout.open_groups.insert(name.to_owned(), is_open)
            }
            Request::Sweep(param) => self.sweep(param),
            Request::ShowLane(param) => self.panels.timeline.lanes.show_param(param),
        }
    }

    fn copy(&mut self, ctx: &egui::Context, clip: crate::preset::Clip) {
        let action = match self.workspace.document().a().parsed.editable().and_then(|preset| clip.text(preset)) {
            Ok(text) => {
                ctx.copy_text(text);
                Action::Tell(format!("Copied {}. Paste it into any tab.", clip.label()))
            }
            Err(error) => Action::Complain(error.to_string()),
        };
        self.workspace.perform(action);
    }

    fn sweep(&mut self, param: Address) {
        self.workspace.perform(Action::ShowVariations(false));
        self.workspace.perform(Action::MakeLive(param));
        self.panels
            .viewport
            .sweep(self.workspace.document().a().last_good.as_ref().map(|preset| Sweep::around(param, preset)));
    }

    fn run(&mut self, ctx: &egui::Context, command: Command) {
        let (workspace, viewport) = (&mut self.workspace, &mut self.panels.viewport);
        let (id, frame) = (workspace.document().id, workspace.playback.transport.playhead().frame);
        let (loop_start, loop_end) = workspace
            .playback
            .transport
            .loop_range()
            .map_or((1, workspace.playback.transport.last_frame()), |range| range.clone().into_inner());
        let (edited, monitor) = (workspace.document().emitter(Side::A), workspace.document().monitor);
        let (fade, is_on) = (Param::SpawnFade.of(edited), command.is_on(workspace) == Some(true));
        let scale = workspace.settings.fitting_ui_scale(super::placement::size(ctx).into());
        let scaled = |factor: f32| (scale * factor).clamp(*Settings::UI_SCALES.start(), *Settings::UI_SCALES.end());
        let (layout, transport) = (&mut workspace.settings.layout, &mut workspace.playback.transport);
        match command {
            Command::New => workspace.perform(Action::New),
            Command::Open => workspace.perform(Action::AskForPath(Purpose::Open)),
            Command::OpenSong => workspace.perform(Action::AskForPath(Purpose::Song)),
            Command::SaveRecording => {
                if let Some(song) = workspace.playback.drive().song() {
                    workspace.perform(Action::AskForPath(Purpose::SaveRecording(Box::new(song.clone()))));
                }
            }
            Command::AddFolder => workspace.perform(Action::AskForPath(Purpose::AddFolder)),
            Command::Save => workspace.perform(Action::Save),
            Command::SaveAs => workspace.perform(Action::AskForPath(Purpose::Save(id, Side::A))),
            Command::Send => workspace.perform(Action::Send),
            Command::Export => {
                self.dialogs.open = Some(Dialog::Export(Box::new(ExportForm::new(workspace, viewport.tiles()))))
            }
            Command::CopyFrame => workspace.perform(Action::CopyFrame),
            Command::Live => workspace.perform(Action::GoLive(!is_on)),
            Command::FullScreen => workspace.perform(Action::Show(Showing::FullScreen, !is_on)),
            Command::OutputWindow => workspace.perform(Action::Show(Showing::OutputWindow, !is_on)),
            Command::Import => workspace.perform(Action::AskForPath(Purpose::Import)),
            Command::Export2d => workspace.perform(Action::AskForPath(Purpose::ExportEffect(id, Space::TwoD))),
            Command::Export3d => workspace.perform(Action::AskForPath(Purpose::ExportEffect(id, Space::ThreeD))),
            Command::NextTab => workspace.perform(Action::CycleTabs(1)),
            Command::PreviousTab => workspace.perform(Action::CycleTabs(-1)),
            Command::CloseTab => workspace.perform(Action::Close(id)),
            Command::Quit => workspace.perform(Action::Quit),
            Command::Undo => workspace.perform(Action::Undo),
            Command::Redo => workspace.perform(Action::Redo),
            Command::Paste => ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            Command::Variations => {
                viewport.sweep(None);
                workspace.perform(Action::ShowVariations(!workspace.variations.is_open()));
            }
            Command::AdaptToDisplay => self.dialogs.open = Some(Dialog::Adapt(AdaptForm::new(workspace))),
            Command::Find if layout.shows_text => {
                self.panels.of(self.workspace.document()).text.find.wants_focus = true
            }
            Command::Find => self.panels.of(self.workspace.document()).params.focus_filter(),
            Command::AddEmitter | Command::DuplicateEmitter | Command::RemoveEmitter | Command::SwapEmitters => {
                command.emitter_edit(edited).inspect(|edit| workspace.perform(Action::ChangeEmitters(*edit)));
            }
            Command::OtherEmitter => workspace.perform(Action::SelectEmitter(edited.other())),
            Command::Unfold => {
                workspace.perform(Action::Monitor(Monitor { is_unfolded: !monitor.is_unfolded, ..monitor }))
            }
            Command::Repair => workspace.perform(Action::Change(Change::Repair)),
            Command::ToggleText => layout.shows_text.toggle(),
            Command::ToggleLibrary => layout.shows_library.toggle(),
            Command::TogglePlots => layout.shows_plots.toggle(),
            Command::ToggleReview => (layout.shows_review, layout.shows_plots) = (!is_on, true),
            Command::ToggleHandles => layout.shows_handles.toggle(),
            Command::TogglePops => layout.shows_pops.toggle(),
            Command::FitFrame => viewport.frame(Framing::Frame),
            Command::ShowAll => viewport.frame(Framing::Everything),
            Command::StudySource => viewport.frame(Framing::Source),
            Command::ZoomInTimeline => self.panels.timeline.view.zoom(2.0, frame.into()),
            Command::ZoomOutTimeline => self.panels.timeline.view.zoom(0.5, frame.into()),
            Command::WholeTimeline => self.panels.timeline.view.show_all(),
            Command::Larger => workspace.settings.ui_scale = scaled(1.1),
            Command::Smaller => workspace.settings.ui_scale = scaled(1.0 / 1.1),
            Command::ActualSize => workspace.settings.ui_scale = 1.0,
            Command::PlayPause => transport.set_playing(!transport.is_playing()),
            Command::Restart => transport.restart(),
            Command::StepBack => transport.step(-1),
            Command::StepForward => transport.step(1),
            Command::JumpBack => transport.seek(frame.saturating_sub(FRAMES_PER_SECOND)),
            Command::JumpForward => transport.seek(frame + FRAMES_PER_SECOND),
            Command::Slower => transport.shift_speed(-1),
            Command::Faster => transport.shift_speed(1),
            Command::LoopStart => transport.set_loop(Some([frame, loop_end])),
            Command::LoopEnd => transport.set_loop(Some([loop_start, frame])),
            Command::ToggleLoop => {
                transport.set_loop(transport.loop_range().is_none().then_some([frame, frame + DEFAULT_LOOP_FRAMES - 1]))
            }
            Command::ComeOnHere => workspace.perform(Action::ComeOnAt(frame)),
            Command::Mute => workspace.settings.sound.is_muted.toggle(),
            Command::Listen if workspace.listener.input().is_some() => workspace.perform(Action::StopListening),
            Command::Listen => workspace.perform(Action::Listen(Input::Computer)),
            Command::Compare => {
                workspace.perform(Action::Compare(CompareWith::Param(workspace.document().param_to_compare())))
            }
            Command::EndComparison => workspace.perform(Action::EndComparison),
            Command::CompareFade => workspace.perform(Action::Compare(CompareWith::Param(fade))),
            Command::CompareSaved => workspace.perform(Action::Compare(CompareWith::Saved)),
            Command::CompareFile => workspace.perform(Action::AskForPath(Purpose::Compare)),
            Command::CompareLine => workspace.perform(Action::Compare(CompareWith::EnginesLine)),
            Command::SweepFade => self.sweep(fade),
            Command::NextView => viewport.next_view(),
            Command::Flip => viewport.flip(),
            Command::Swap => workspace.perform(Action::Change(Change::Swap)),
            Command::KeepA => workspace.perform(Action::LeaveComparison),
            Command::KeepB => workspace.perform(Action::Change(Change::Keep(Side::B))),
            Command::SaveB => workspace.perform(Action::AskForPath(Purpose::Save(id, Side::B))),
            Command::Palette => self.dialogs.open = Some(Dialog::Palette(Default::default())),
            Command::Shortcuts => self.dialogs.open = Some(Dialog::Shortcuts),
            Command::About => {
                let lines = [
                    "An independent editor for the emitter presets of the Ritmolux music visualizer. Its source shapes follow the Modoki engine's.",
                    "Licensed under MIT or Apache-2.0. The type is Inter and the icons are Lucide.",
                ];
                workspace.prompts.ask(Question::report(
                    concat!("Emitter Studio ", env!("CARGO_PKG_VERSION")),
                    lines.map(str::to_owned),
                ));
            }
        }
    }
}
