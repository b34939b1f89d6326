//! A command, or else the window.

use std::process::ExitCode;

use clap::Parser;
use emitter_studio::cli::Cli;
use emitter_studio::ui;

fn main() -> ExitCode {
    let cli = Cli::parse();
    if let Some(command) = cli.command {
        return command.run();
    }
    ui::run(|workspace| cli.window.apply(workspace)).map_or_else(
        |advice| {
            eprintln!("error: {advice}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}
