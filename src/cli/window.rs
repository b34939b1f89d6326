//! What the window's arguments do to its workspace.

use std::process::ExitCode;

use super::args::WindowArgs;
use super::{exit_code, input, wrong_call};
use crate::workspace::{Action, CompareWith, Origin, Workspace};

/// Sets up a workspace that has just been made.
pub type Start = Box<dyn FnOnce(&mut Workspace)>;

impl WindowArgs {
    /// `open_window` runs until the window closes. A drive that is wrong is refused before it opens.
    pub fn run(self, open_window: impl FnOnce(Start) -> Result<(), String>) -> ExitCode {
        let drive = self.conditions.drive.as_ref().map(input::load_drive).transpose();
        exit_code(drive.and_then(|drive| {
            let start = move |workspace: &mut Workspace| {
                self.files.into_iter().for_each(|path| workspace.perform(Action::Open(Origin::File(path))));
                if let Some(path) = self.compare {
                    workspace.perform(Action::Compare(CompareWith::File(path)));
                }
                // These last for this run, and are not stored.
                let playback = &mut workspace.playback;
                playback.display.size = self.conditions.size.unwrap_or(playback.display.size);
                playback.display.tier = self.conditions.tier.unwrap_or(playback.display.tier);
                if let Some(drive) = drive {
                    playback.set_drive(drive);
                }
                if let Some(frame) = self.when.given() {
                    playback.transport.pause_at(frame);
                }
            };
            open_window(Box::new(start)).or_else(wrong_call)
        }))
    }
}
