//! Long work under a progress bar, which Ctrl+C stops in good order.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::Outcome;
use crate::jobs::{JobName, Jobs, Progress};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// `counted` names what its length counts.
pub fn bar(length: usize, counted: &str) -> Outcome<ProgressBar> {
    let template = format!("{{spinner}} {{wide_bar}} {{pos}}/{{len}} {counted}, {{eta}} left {{msg}}");
    Ok(ProgressBar::new(length as u64).with_style(ProgressStyle::with_template(&template)?))
}

/// `show` is called now and then while it runs.
pub fn watch<T: Send + 'static>(
    name: JobName,
    work: impl FnOnce(&Progress) -> T + Send + 'static,
    show: impl Fn(&Progress),
) -> Outcome<T> {
    // Stopping through the job lets it remove a half-written file, and leave the adapter idle.
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| drop(ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))));
    let job = Jobs::default().start(name, work);
    loop {
        if INTERRUPTED.load(Ordering::Relaxed) {
            job.progress().cancel();
        }
        if let Some(result) = job.wait(Duration::from_millis(100)) {
            return Ok(result?);
        }
        show(job.progress());
    }
}
