//! The one place where requests and commands take effect.

use std::time::Duration;

use egui::Key;

use super::context::Request;
use super::dialogs::{Dialog, ExportForm};
use super::viewport::Framing;
use super::{Command, Studio};
use crate::modoki::Space;
use crate::preset::{Address, Emitter, Param};
use crate::sim::clock::FRAMES_PER_SECOND;
use crate::workspace::{Change, Comparison, Purpose, Settings, Side, Sweep};

/// Typing becomes a step after a pause this long.
const TYPING_PAUSE_SECS: f64 = 1.0;
const DEFAULT_LOOP_FRAMES: u32 = 4 * FRAMES_PER_SECOND;
const ARROWS: [Key; 4] = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown];

impl Studio {
    pub(super) fn act(&mut self, ctx: &egui::Context, mut requests: Vec<Request>) {
        let (time, is_pressed, escape) =
            ctx.input(|input| (input.time, input.pointer.any_down(), input.key_pressed(Key::Escape)));
        if escape && is_pressed && self.typing_ends_at.is_none() {
            self.workspace.document_mut().cancel();
            self.is_gesture_cancelled = true;
            ctx.request_repaint();
        }
        if !requests.is_empty() {
            ctx.request_repaint();
        }
        // An entry belongs to the document that it was typed in, and comes before a save.
        requests.sort_by_key(|request| !matches!(request, Request::Change(_) | Request::Type(_)));
        for request in requests {
            self.perform(request, time);
        }

        self.is_gesture_cancelled &= is_pressed;
        let is_held = is_pressed || ctx.input(|input| ARROWS.iter().any(|key| input.key_down(*key)));
        match self.typing_ends_at {
            Some(end) if time < end => ctx.request_repaint_after(Duration::from_secs_f64(end - time)),
            None if is_held || !self.workspace.document().is_mid_gesture() => {}
            _ => {
                self.typing_ends_at = None;
                self.workspace.document_mut().commit();
                ctx.request_repaint();
            }
        }
    }

    fn perform(&mut self, request: Request, time: f64) {
        if !matches!(request, Request::Type(_)) && self.typing_ends_at.take().is_some() {
            self.workspace.document_mut().commit();
        }
        if matches!(request, Request::Change(_) | Request::Adjust(_) | Request::Type(_)) {
            self.workspace.notice = None;
        }
        match request {
            Request::Change(change) => self.workspace.change(change),
            Request::Adjust(_) if self.is_gesture_cancelled => {}
            Request::Adjust(change) => self.workspace.adjust(change),
            Request::Type(text) => {
                self.workspace.adjust(Change::Text { text, label: "Typing".to_owned() });
                self.typing_ends_at = Some(time + TYPING_PAUSE_SECS);
            }
            Request::Command(command) if command.is_enabled(&self.workspace) => self.run(command),
            Request::Command(_) => {}
            Request::Workspace(action) => action(&mut self.workspace),
            Request::RevealParam(param) => {
                self.workspace.settings.layout.shows_text = false;
                self.panels.params.reveal(param);
            }
            Request::RevealText(offset) => {
                self.workspace.settings.layout.shows_text = true;
                self.panels.text.reveal(offset);
            }
            Request::Sweep(param) => self.sweep(param),
        }
    }

    fn sweep(&mut self, param: Address) {
        self.panels
            .viewport
            .sweep(self.workspace.document().a().last_good.as_ref().map(|preset| Sweep::around(param, preset)));
    }

    fn run(&mut self, command: Command) {
        let (workspace, viewport) = (&mut self.workspace, &mut self.panels.viewport);
        let (id, frame) = (workspace.document().id, workspace.transport.playhead().frame);
        let (loop_start, loop_end) = workspace
            .transport
            .loop_range()
            .map_or((1, workspace.transport.last_frame()), |range| range.clone().into_inner());
        let scale = workspace.settings.fitting_ui_scale();
        let scaled = |factor: f32| (scale * factor).clamp(*Settings::UI_SCALES.start(), *Settings::UI_SCALES.end());
        let (layout, transport) = (&mut workspace.settings.layout, &mut workspace.transport);
        match command {
            Command::New => workspace.new_document(),
            Command::Open => workspace.request_path(Purpose::Open),
            Command::AddFolder => workspace.request_path(Purpose::AddFolder),
            Command::Save => workspace.save(id),
            Command::SaveAs => workspace.request_path(Purpose::Save(id, Side::A)),
            Command::Send => workspace.send_to_player(),
            Command::Export => {
                self.dialogs.open = Some(Dialog::Export(ExportForm::new(workspace, self.dialogs.last_export.as_ref())))
            }
            Command::Import => workspace.request_path(Purpose::Import),
            Command::Export2d => workspace.request_path(Purpose::ExportEffect(id, Space::TwoD)),
            Command::Export3d => workspace.request_path(Purpose::ExportEffect(id, Space::ThreeD)),
            Command::NextTab => workspace.cycle_tabs(1),
            Command::PreviousTab => workspace.cycle_tabs(-1),
            Command::CloseTab => workspace.close(id),
            Command::Quit => workspace.quit(),
            Command::Undo => workspace.document_mut().undo(),
            Command::Redo => workspace.document_mut().redo(),
            Command::FindParam => {
                layout.shows_text = false;
                self.panels.params.focus_filter();
            }
            Command::Repair => workspace.change(Change::Repair),
            Command::ToggleText => layout.shows_text ^= true,
            Command::ToggleLibrary => layout.shows_library ^= true,
            Command::TogglePlots => layout.shows_plots ^= true,
            Command::ToggleHandles => layout.shows_handles ^= true,
            Command::TogglePops => layout.shows_pops ^= true,
            Command::FitFrame => viewport.frame(Framing::Frame),
            Command::ShowAll => viewport.frame(Framing::Everything),
            Command::StudySource => viewport.frame(Framing::Source),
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
            Command::CompareFade => workspace.compare_param(Param::SpawnFade.of(Emitter::Main)),
            Command::CompareSaved => workspace.compare_with_saved(),
            Command::CompareFile => workspace.request_path(Purpose::Compare),
            Command::CompareLine => workspace.compare(Comparison::with_the_engines_line()),
            Command::SweepFade => self.sweep(Param::SpawnFade.of(Emitter::Main)),
            Command::NextView => viewport.next_view(),
            Command::Flip => viewport.flip(),
            Command::Swap => workspace.change(Change::Swap),
            Command::KeepA => workspace.leave_comparison(),
            Command::KeepB => workspace.change(Change::Keep(Side::B)),
            Command::SaveB => workspace.request_path(Purpose::Save(id, Side::B)),
            Command::Palette => self.dialogs.open = Some(Dialog::Palette(Default::default())),
            Command::Shortcuts => self.dialogs.open = Some(Dialog::Shortcuts),
            Command::About => {
                let lines = [
                    "An independent editor for the emitter presets of the Ritmolux music visualizer. Its source shapes follow the Modoki engine's.",
                    "Licensed under MIT or Apache-2.0. The type is Inter and the icons are Lucide.",
                ];
                workspace.report(concat!("Emitter Studio ", env!("CARGO_PKG_VERSION")), lines.map(str::to_owned));
            }
        }
    }
}
