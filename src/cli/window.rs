//! What the window's arguments do to its workspace.

use super::args::WindowArgs;
use crate::workspace::Workspace;

impl WindowArgs {
    pub fn apply(self, workspace: &mut Workspace) {
        self.files.iter().for_each(|path| workspace.open_path(path));
        if let Some(other) = &self.compare {
            workspace.compare_with_file(other);
        }
        // These last for this run, and are not stored.
        let display = &mut workspace.display;
        (display.size, display.tier) =
            (self.conditions.size.unwrap_or(display.size), self.conditions.tier.unwrap_or(display.tier));
        if self.conditions.drive.is_some() {
            workspace.drive = self.conditions.drive();
        }
        if let Some(frame) = self.when.given() {
            workspace.transport.pause_at(frame);
        }
    }
}
