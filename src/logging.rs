//! What the libraries say when something goes wrong, which is often the only account of its cause.

use std::collections::VecDeque;

use log::{Level, LevelFilter, Log, Metadata, Record};
use parking_lot::Mutex;

const MAX_KEPT: usize = 32;

/// A warning or an error from a library.
#[derive(Clone, Debug, PartialEq)]
pub struct Complaint {
    pub level: Level,
    /// The module that made it.
    pub source: String,
    pub text: String,
}

static KEPT: Mutex<VecDeque<Complaint>> = Mutex::new(VecDeque::new());

/// Prints what `RUST_LOG` asks for. Drivers complain even when all is well, so otherwise it only listens.
struct Logger(env_logger::Logger);

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.level() <= Level::Warn || self.0.enabled(metadata)
    }

    fn log(&self, record: &Record<'_>) {
        self.0.log(record);
        if record.level() <= Level::Warn {
            let text = record.args().to_string();
            let mut kept = KEPT.lock();
            if kept.len() == MAX_KEPT {
                kept.pop_front();
            }
            kept.push_back(Complaint { level: record.level(), source: record.target().to_owned(), text });
        }
    }

    fn flush(&self) {}
}

/// Only the first call counts.
pub fn install() {
    let printer = env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("off")).build();
    let level = printer.filter().max(LevelFilter::Warn);
    if log::set_boxed_logger(Box::new(Logger(printer))).is_ok() {
        log::set_max_level(level);
    }
}

/// The latest complaints, oldest first, of the libraries whose names start with `library`. Each is given only once.
pub fn take(library: &str) -> Vec<Complaint> {
    let mut kept = KEPT.lock();
    let (taken, left): (VecDeque<_>, _) = kept.drain(..).partition(|complaint| complaint.source.starts_with(library));
    *kept = left;
    taken.into()
}

/// The same as indented lines, to follow the message of a failure.
pub fn account(library: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for complaint in take(library) {
        let line = format!("\n  {}", complaint.text.split_whitespace().collect::<Vec<_>>().join(" "));
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines.concat()
}
