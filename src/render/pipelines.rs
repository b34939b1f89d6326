//! Each program's pipeline, compiled when it is first needed.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use eframe::wgpu::{BindGroupLayout, Device, RenderPipeline};
use parking_lot::Mutex;

use super::program::Program;

pub(super) struct Pipelines {
    device: Device,
    layout: BindGroupLayout,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    slots: HashMap<Program, Arc<OnceLock<RenderPipeline>>>,
    patience: Patience,
    compilers: Vec<JoinHandle<()>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Patience {
    #[default]
    Waits,
    DoesNotWait,
    /// Every later pass is left out too, so that the last picture is not drawn over with a wrong one.
    HasMissedOne,
}

impl Pipelines {
    pub fn new(device: &Device, layout: &BindGroupLayout) -> Self {
        Self { device: device.clone(), layout: layout.clone(), state: Mutex::default() }
    }

    pub fn wait_for(&self, program: Program) -> RenderPipeline {
        let slot = Arc::clone(self.state.lock().slots.entry(program).or_default());
        slot.get_or_init(|| program.compile(&self.device, &self.layout)).clone()
    }

    /// `None` only within [`Self::without_waiting`].
    pub fn get(&self, program: Program) -> Option<RenderPipeline> {
        if self.state.lock().patience == Patience::Waits {
            return Some(self.wait_for(program));
        }
        let state = &mut *self.state.lock();
        let (is_new, slot) = (!state.slots.contains_key(&program), state.slots.entry(program).or_default());
        if is_new {
            let (slot, device, layout) = (Arc::clone(slot), self.device.clone(), self.layout.clone());
            state.compilers.retain(|compiler| !compiler.is_finished());
            state.compilers.push(thread::spawn(move || _ = slot.get_or_init(|| program.compile(&device, &layout))));
        }
        let ready = slot.get().filter(|_| !is_new && state.patience == Patience::DoesNotWait).cloned();
        if ready.is_none() {
            state.patience = Patience::HasMissedOne;
        }
        ready
    }

    pub fn without_waiting<T>(&self, draw: impl FnOnce() -> T) -> Option<T> {
        self.state.lock().patience = Patience::DoesNotWait;
        let drawn = draw();
        (std::mem::take(&mut self.state.lock().patience) == Patience::DoesNotWait).then_some(drawn)
    }
}

/// Some drivers crash if the process ends while they are at work.
impl Drop for Pipelines {
    fn drop(&mut self) {
        self.state.get_mut().compilers.drain(..).for_each(|compiler| drop(compiler.join()));
    }
}
