//! Asking for a path: with the system's dialog, off the window's thread, or in the window where there is none.

use std::path::PathBuf;
use std::pin::Pin;

use egui::Key;
use egui::text::{CCursor, CCursorRange};
use rfd::{AsyncFileDialog, FileHandle};

use super::{buttons, modal};
use crate::jobs::Job;
use crate::ui::context::Cx;
use crate::ui::widgets;
use crate::workspace::{Action, PathRequest, Purpose, Workspace};
use crate::{audio, logging};

/// A file dialog outside the window, which answers with nothing if it is cancelled.
pub type FileDialog = fn(&PathRequest, &eframe::Frame) -> Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>>;

pub struct Paths {
    /// With none, paths are always typed.
    pub file_dialog: Option<FileDialog>,
    /// While the system's dialog is up.
    waiting: Option<(PathRequest, Job<Option<PathBuf>>)>,
    prompt: Option<Prompt>,
}

impl Default for Paths {
    fn default() -> Self {
        Self { file_dialog: Some(system_dialog), waiting: None, prompt: None }
    }
}

struct Prompt {
    request: PathRequest,
    text: String,
    is_new: bool,
}

impl Prompt {
    fn new(request: PathRequest) -> Self {
        let text = request.folder.join(request.suggested_name.as_deref().unwrap_or_default()).display().to_string();
        Self { request, text, is_new: true }
    }
}

impl Paths {
    pub fn is_prompting(&self) -> bool {
        self.prompt.is_some()
    }

    /// Takes up the workspace's request, and hands back an answer that has come.
    pub fn update(&mut self, ctx: &egui::Context, window: &eframe::Frame, workspace: &mut Workspace) {
        if let Some(answer) = self.waiting.as_ref().and_then(|(_, dialog)| dialog.poll())
            && let Some((request, _)) = self.waiting.take()
        {
            // With no dialog service, rfd answers as if cancelled. Only its log tells the two apart.
            let has_failed = |complaint: &logging::Complaint| {
                complaint.level == log::Level::Error && complaint.text.contains("zenity")
            };
            let is_missing = logging::take("rfd").iter().any(has_failed);
            match answer {
                // On Linux the dialog may be zenity, which does not always ask before replacing.
                Ok(path) if path.is_some() || !is_missing => workspace.perform(Action::UsePath {
                    purpose: request.purpose,
                    path,
                    is_confirmed: cfg!(not(target_os = "linux")),
                }),
                _ => self.prompt = Some(Prompt::new(request)),
            }
            ctx.request_repaint();
        }
        let Some(request) = workspace.prompts.path_request.take() else { return };
        if self.waiting.is_some() {
            workspace.perform(Action::UsePath { purpose: request.purpose, path: None, is_confirmed: false });
            workspace.perform(Action::Complain("A file dialog is already open.".to_owned()));
        } else if let Some(file_dialog) = self.file_dialog {
            let dialog = file_dialog(&request, window);
            let job = workspace.jobs.start("showing a file dialog", |_| pollster::block_on(dialog).map(PathBuf::from));
            self.waiting = Some((request, job));
        } else {
            self.prompt = Some(Prompt::new(request));
            ctx.request_repaint();
        }
    }

    pub(super) fn prompt(&mut self, ctx: &egui::Context, cx: &mut Cx<'_>) {
        let Some(prompt) = &mut self.prompt else { return };
        let (purpose, mut path) = (prompt.request.purpose.clone(), None);
        let stays_open = modal(ctx, super::centred("Path"), 520.0, |ui| {
            ui.heading(purpose.title());
            widgets::hint(ui, "This system has no file dialog (installing zenity gives it one), so type the path.");
            let mut output = egui::TextEdit::singleline(&mut prompt.text).desired_width(f32::INFINITY).show(ui);
            let response = output.response.response.accessible_name("Path");
            if std::mem::take(&mut prompt.is_new) {
                output.state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(prompt.text.chars().count()))));
                output.state.store(ctx, response.id);
                response.request_focus();
            }
            let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let pressed = buttons(ui, [if purpose.writes() { "Save here" } else { "Open this" }, "Cancel"])
                .or(is_entered.then_some(0));
            path = (pressed == Some(0)).then(|| prompt.request.folder.join(typed_path(&prompt.text)));
            pressed.is_none()
        });
        if !stays_open {
            self.prompt = None;
            cx.act(Action::UsePath { purpose, path, is_confirmed: false });
        }
    }
}

fn typed_path(text: &str) -> PathBuf {
    let text = text.trim().trim_matches('"');
    text.strip_prefix("~/").zip(std::env::home_dir()).map_or_else(|| text.into(), |(rest, home)| home.join(rest))
}

fn system_dialog(
    request: &PathRequest,
    window: &eframe::Frame,
) -> Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>> {
    let (purpose, extension) = (&request.purpose, request.purpose.extension());
    let dialog = AsyncFileDialog::new().set_parent(window).set_title(purpose.title()).set_directory(&request.folder);
    if matches!(purpose, Purpose::AddFolder | Purpose::PlayerFolder(_)) {
        return Box::pin(dialog.pick_folder());
    }
    // Some dialogs match case, and a song or a picture may have any name.
    let any_of = |dialog: AsyncFileDialog, name: &str, extensions: &[&str]| {
        let both_cases = extensions.iter().flat_map(|extension| [extension.to_string(), extension.to_uppercase()]);
        dialog.add_filter(name, &Vec::from_iter(both_cases)).add_filter("All files", &["*"])
    };
    let dialog = match purpose {
        Purpose::Song => any_of(dialog, "Songs", &audio::EXTENSIONS),
        Purpose::Colors(_) => any_of(dialog, "Pictures", &crate::workspace::PICTURE_EXTENSIONS),
        _ => dialog.add_filter(format!(".{extension} files"), &[extension.rsplit('.').next().unwrap_or(extension)]),
    };
    match &request.suggested_name {
        Some(name) => Box::pin(dialog.set_file_name(name).save_file()),
        None => Box::pin(dialog.pick_file()),
    }
}
