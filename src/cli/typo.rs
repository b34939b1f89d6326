//! A mistyped command would otherwise be taken for a file to open in the window.

use std::ffi::OsStr;
use std::path::Path;

use clap::CommandFactory;
use clap::error::ErrorKind;

use super::Cli;
use crate::expr::nearest;

/// `first` is the first argument.
pub fn check(first: &OsStr) -> Result<(), clap::Error> {
    let Some(word) = first.to_str().filter(|word| !word.starts_with('-') && !word.contains(['.', '/', '\\'])) else {
        return Ok(());
    };
    let mut cli = Cli::command();
    let commands: Vec<&str> = cli.get_subcommands().map(clap::Command::get_name).chain(["help"]).collect();
    if commands.contains(&word) || Path::new(word).exists() {
        return Ok(());
    }
    let advice = match nearest(word, commands.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("the commands are {}", commands.join(", ")),
    };
    Err(cli.error(ErrorKind::InvalidSubcommand, format!("`{word}` is neither a command nor a file; {advice}")))
}
