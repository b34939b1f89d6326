//! Choosing the adapter: the fastest that can build our pipelines.

use eframe::wgpu::{self, Adapter, DeviceType};

use super::{Gpu, RenderError};
use crate::logging;

/// What to do when there is nothing to draw with.
pub const ADAPTER_ADVICE: &str = if cfg!(windows) {
    "Install the latest driver from the maker of your graphics card."
} else if cfg!(target_os = "macos") {
    "The studio needs a Mac that supports Metal."
} else {
    "Install your graphics card's driver, or a software one: on Debian or Ubuntu, `sudo apt install mesa-vulkan-drivers libvulkan1`."
};

/// For the window, which opens a device of its own on it.
pub fn adapter_for(adapters: &[Adapter], surface: Option<&wgpu::Surface<'_>>) -> Result<Adapter, RenderError> {
    let can_show = |adapter: &&Adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface));
    let adapters = fastest_first(adapters.iter().filter(can_show).cloned().collect());
    first_that_works(adapters, |adapter| Gpu::open(&adapter).map(|_| adapter))
}

impl Gpu {
    /// A device of its own, with no window. `WGPU_BACKEND` chooses the backend.
    pub fn headless() -> Result<Self, RenderError> {
        // Starting GL is slow, so it is started only when nothing else works.
        let adapters = [wgpu::Backends::PRIMARY, wgpu::Backends::SECONDARY].into_iter().flat_map(|backends| {
            let mut descriptor = Self::instance_descriptor();
            descriptor.backends &= backends;
            fastest_first(pollster::block_on(wgpu::Instance::new(descriptor).enumerate_adapters(backends)))
        });
        first_that_works(adapters, |adapter| Self::open(&adapter))
    }

    fn open(adapter: &Adapter) -> Result<Self, RenderError> {
        let (device, queue) = pollster::block_on(adapter.request_device(&Self::device_descriptor(adapter)))
            .map_err(|error| RenderError::Device(error.to_string()))?;
        let gpu = Self::new(device, queue, adapter.get_info());
        gpu.test_compiler().map(|()| gpu)
    }
}

fn fastest_first(mut adapters: Vec<Adapter>) -> Vec<Adapter> {
    adapters.sort_by_cached_key(|adapter| match adapter.get_info().device_type {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::Other | DeviceType::VirtualGpu => 2,
        DeviceType::Cpu => 3,
    });
    adapters
}

/// If none does, the failure is that of the first, which is the one worth putting right.
fn first_that_works<A, T>(
    adapters: impl IntoIterator<Item = A>,
    open: impl Fn(A) -> Result<T, RenderError>,
) -> Result<T, RenderError> {
    let mut first_failure = None;
    let opened = adapters.into_iter().find_map(|adapter| {
        let note = |failure| {
            log::warn!("An adapter was passed over. {failure}");
            first_failure.get_or_insert(failure);
        };
        open(adapter).map_err(note).ok()
    });
    opened.ok_or_else(|| first_failure.unwrap_or_else(|| RenderError::NoAdapter(logging::account("wgpu"))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_adapter_that_fails_gives_way_to_the_next() {
        let open = |name: &'static str| if name == "good" { Ok(name) } else { Err(RenderError::Device(name.into())) };
        let never_started = std::iter::from_fn(|| panic!("a later backend was started"));
        assert_eq!(first_that_works(["bad", "good"].into_iter().chain(never_started), open).unwrap(), "good");
        assert!(first_that_works(["first", "second"], open).unwrap_err().to_string().ends_with("first"));
        std::assert_matches!(first_that_works([], open), Err(RenderError::NoAdapter(_)));
    }
}
