//! The command line: a thin face over the same calls that the window makes.

mod args;
mod check;
mod convert;
mod diagnostic;
mod info;
mod input;
mod levels;
mod objects;
mod progress;
mod render;
mod report;
mod review;
mod set;
mod typo;
mod window;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

pub use args::{Cli, Command, WindowArgs};

/// Why a command did not succeed.
enum Failure {
    /// The file is at fault, and its findings have been printed. Exit 1.
    Findings,
    /// The file is at fault. Exit 1.
    Input(String),
    /// The call or the machine is at fault. Exit 2.
    Call(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Call(error.into())
    }
}

type Outcome<T = ()> = Result<T, Failure>;

fn wrong_call<T>(message: impl Into<String>) -> Outcome<T> {
    Err(anyhow::Error::msg(message.into()).into())
}

/// A line on stderr. If that cannot be written there is nobody to tell, and the command's outcome stands.
pub fn say(line: impl Display) {
    // In one piece, so that runs side by side do not mix their lines.
    anstream::stderr().write_all(format!("{line}\n").as_bytes()).ok();
}

impl Cli {
    /// Exits with advice if the arguments are wrong.
    pub fn of_process() -> Self {
        if let Some(Err(mistyped)) = std::env::args_os().nth(1).map(|first| typo::check(&first)) {
            mistyped.exit();
        }
        Self::parse()
    }
}

impl Command {
    pub fn run(self) -> ExitCode {
        let outcome = match self {
            Self::Check(args) => check::run(&args),
            Self::Review(args) => review::run(&args),
            Self::Info(args) => info::run(&args),
            Self::Set(args) => set::run(&args),
            Self::Render(args) => render::run(&args),
            Self::Objects(args) => objects::run(&args),
            Self::Levels(args) => levels::run(&args),
            Self::Convert(args) => convert::run(&args),
            Self::Completions { shell } => completions(shell),
        };
        exit_code(outcome, say)
    }
}

/// Says why, if it is a failure.
fn exit_code(outcome: Outcome, tell: fn(String)) -> ExitCode {
    let (code, message) = match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        // A reader such as `head` has seen all that it wants.
        Err(Failure::Call(error))
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Findings) => return ExitCode::from(1),
        Err(Failure::Input(message)) => (1, message),
        Err(Failure::Call(error)) => (2, error.to_string()),
    };
    tell(format!("error: {message}"));
    ExitCode::from(code)
}

fn completions(shell: clap_complete::Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
    Ok(io::stdout().write_all(&script)?)
}
