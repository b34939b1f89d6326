//! A command, or else the window.

use std::process::ExitCode;

use emitter_studio::cli::{Cli, say};
use emitter_studio::{logging, ui};

fn main() -> ExitCode {
    logging::install();
    let cli = Cli::of_process();
    match cli.command {
        Some(command) => command.run(),
        None => cli.window.run(ui::run, say),
    }
}
