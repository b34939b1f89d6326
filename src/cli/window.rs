//! What the window's arguments do to its workspace.

use super::args::WindowArgs;
use crate::workspace::Workspace;

impl WindowArgs {
    pub fn apply(self, workspace: &mut Workspace) {
        self.files.iter().for_each(|path| workspace.open_path(path));
        if let Some(other) = &self.compare {
            workspace.compare_with_file(other);
        }
        let display = &mut workspace.settings.display;
        (display.size, display.tier) =
            (self.conditions.size.unwrap_or(display.size), self.conditions.tier.unwrap_or(display.tier));
        if let Some(drive) = self.conditions.drive {
            workspace.drive = drive;
        }
        if let Some(frame) = self.when.given() {
            workspace.transport.pause_at(frame);
        }
    }
}
