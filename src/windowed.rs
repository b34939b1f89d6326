//! The window alone, for Windows. There a program either opens a console when it is double-clicked, or is not waited
//! for by a shell, so the download has one of each.

#![windows_subsystem = "windows"]

use std::process::ExitCode;

use clap::Parser;
use emitter_studio::cli::Cli;
use emitter_studio::{logging, ui};

fn main() -> ExitCode {
    logging::install();
    match Cli::try_parse() {
        Ok(Cli { command: None, window }) => return window.run(ui::run, tell),
        Ok(_) => tell("This program only opens the window. Give commands to emitter-studio.exe, beside it.".to_owned()),
        Err(advice) => tell(advice.to_string()),
    }
    ExitCode::from(2)
}

fn tell(message: String) {
    rfd::MessageDialog::new().set_title("Emitter Studio").set_description(message).show();
}
