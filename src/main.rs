use std::process::ExitCode;

use clap::Parser;
use emitter_studio::cli::Cli;

fn main() -> ExitCode {
    Cli::parse().command.map_or(ExitCode::SUCCESS, |command| command.run())
}
