//! Work done off the window's thread, of which only the latest request matters.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

/// Asks the window for another frame.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// The result of a function of `I`, kept up to date. The old result stands until the new one is ready.
pub struct Latest<I, O> {
    started_with: Option<I>,
    running: Option<Receiver<O>>,
    output: Option<O>,
    is_behind: bool,
}

impl<I, O> Default for Latest<I, O> {
    fn default() -> Self {
        Self { started_with: None, running: None, output: None, is_behind: true }
    }
}

impl<I: Clone + PartialEq + Send + 'static, O: Send + 'static> Latest<I, O> {
    pub fn update(&mut self, input: I, waker: &Waker, work: fn(I) -> O) {
        match self.running.as_ref().map(Receiver::try_recv) {
            Some(Ok(output)) => (self.output, self.running) = (Some(output), None),
            Some(Err(TryRecvError::Disconnected)) => self.running = None,
            Some(Err(TryRecvError::Empty)) | None => {}
        }
        if self.running.is_none() && self.started_with.as_ref() != Some(&input) {
            let ((sender, receiver), waker) = (mpsc::channel(), Arc::clone(waker));
            (self.started_with, self.running) = (Some(input.clone()), Some(receiver));
            std::thread::spawn(move || {
                if sender.send(work(input)).is_ok() {
                    waker();
                }
            });
        }
        self.is_behind = self.running.is_some();
    }

    pub fn get(&self) -> Option<&O> {
        self.output.as_ref()
    }

    pub fn is_current(&self) -> bool {
        !self.is_behind
    }
}
