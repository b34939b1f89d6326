//! What the window's arguments do to its workspace.

use std::process::ExitCode;

use super::args::WindowArgs;
use super::{Outcome, exit_code, input, wrong_call};
use crate::sim::{Drive, DriveSpec};
use crate::workspace::{Action, CompareWith, Cue, Workspace};

/// Sets up a workspace that has just been made.
pub type Start = Box<dyn FnOnce(&mut Workspace)>;

impl WindowArgs {
    /// `open_window` runs until the window closes. A drive that is wrong is refused before it opens.
    /// `tell` is given any error.
    pub fn run(self, open_window: impl FnOnce(Start) -> Result<(), String>, tell: fn(String)) -> ExitCode {
        exit_code(
            self.given_drive().and_then(|drive| {
                let start = move |workspace: &mut Workspace| {
                    self.files.into_iter().for_each(|path| workspace.perform(Action::OpenAny(path)));
                    if let Some(path) = self.compare {
                        workspace.perform(Action::Compare(CompareWith::File(path)));
                    }
                    // These last for this run, and are not stored.
                    let playback = &mut workspace.playback;
                    playback.use_size_for_this_run(self.conditions.size);
                    playback.display.tier = self.conditions.tier.unwrap_or(playback.display.tier);
                    let rows_before = self.conditions.start.rows_before().or(drive.as_ref().map(|_| 0));
                    match drive {
                        Some(Given::Loaded(drive)) => playback.set_drive(drive),
                        Some(Given::Song(spec)) => playback.load_for_this_run(spec, &workspace.jobs),
                        None => {}
                    }
                    playback.cue(Cue { rows_before, pause_at: self.when.given() });
                };
                open_window(Box::new(start)).or_else(wrong_call)
            }),
            tell,
        )
    }

    fn given_drive(&self) -> Outcome<Option<Given>> {
        let Some(spec) = &self.conditions.drive else { return Ok(None) };
        Ok(Some(match spec.open_song()? {
            Some(_) => Given::Song(spec.clone()),
            None => Given::Loaded(input::load_drive(spec, &self.conditions.start, None)?),
        }))
    }
}

enum Given {
    Loaded(Drive),
    /// It is known to play, and loads behind the window.
    Song(DriveSpec),
}
