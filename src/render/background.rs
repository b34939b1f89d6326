//! The device that all drawing outside the viewport shares, which keeps that work out of the window's queue.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};

use super::{Gpu, RenderError};

/// It is opened when first needed, and again after a failure. Clones are the same.
#[derive(Clone, Default)]
pub struct BackgroundRenderer {
    device: Device,
    spare: Device,
}

type Device = Arc<Mutex<Option<Gpu>>>;

impl BackgroundRenderer {
    /// Waits for the device to be free, since GL gives up on a thread that is kept from it for long.
    /// Long work should take many turns.
    pub fn take_turn<T, E: From<RenderError>>(&self, draw: impl FnOnce(&Gpu) -> Result<T, E>) -> Result<T, E> {
        self.in_turn(|open| {
            let gpu = open.take().filter(Gpu::is_sound).map_or_else(Gpu::headless, Ok)?;
            draw(open.insert(gpu))
        })
    }

    /// Each has a device and a thread of its own. One device draws small pictures on little more than one core, since
    /// its passes wait for each other.
    pub fn side_by_side<A, B: Send>(&self, a: impl FnOnce(&Self) -> A, b: impl FnOnce(&Self) -> B + Send) -> (A, B) {
        let other = Self { device: Arc::clone(&self.spare), spare: Arc::clone(&self.device) };
        std::thread::scope(|scope| {
            let b = scope.spawn(|| b(&other));
            (a(self), b.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }

    /// Each piece of `work` goes to whichever of those two is free. The results are in its order.
    pub fn share_out<W, T: Send>(
        &self,
        work: impl Iterator<Item = W> + Send,
        draw: impl Fn(W, &Self) -> T + Sync,
    ) -> Vec<T> {
        let work = Mutex::new(work.enumerate());
        let pieces = || std::iter::from_fn(|| work.lock().next());
        let worker = |renderer: &Self| Vec::from_iter(pieces().map(|(index, piece)| (index, draw(piece, renderer))));
        let (own, other) = self.side_by_side(worker, worker);
        BTreeMap::from_iter(own.into_iter().chain(other)).into_values().collect()
    }

    /// A turn for work that already has its device from an earlier one.
    pub fn carry_on<T>(&self, draw: impl FnOnce() -> T) -> T {
        self.in_turn(|_| draw())
    }

    fn in_turn<T>(&self, draw: impl FnOnce(&mut Option<Gpu>) -> T) -> T {
        let mut open = self.device.lock();
        let drawn = draw(&mut open);
        // Long work asks again at once, and would otherwise keep the others waiting until it is done.
        MutexGuard::unlock_fair(open);
        drawn
    }
}
