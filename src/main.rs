//! A command, or else the window.

use std::process::ExitCode;

use emitter_studio::cli::{self, Cli};
use emitter_studio::{logging, ui};

fn main() -> ExitCode {
    logging::install();
    let cli = Cli::of_process();
    if let Some(command) = cli.command {
        return command.run();
    }
    ui::run(|workspace| cli.window.apply(workspace)).map_or_else(
        |advice| {
            cli::say(format!("error: {advice}"));
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}
