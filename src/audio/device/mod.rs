//! Sound out and in, as 48 kHz stereo. Linux speaks to PulseAudio or PipeWire itself, so it needs no library.

#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod platform;

use super::Stereo;

/// Where the devices are. Each call may wait on it, so none is made on the window's thread.
#[derive(Clone, Debug, PartialEq)]
pub enum SoundSystem {
    Absent,
    /// The user's own.
    Desktop,
    /// A PulseAudio server at this socket.
    #[cfg(target_os = "linux")]
    Server(std::path::PathBuf),
}

/// What can be listened to.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// Whatever the computer is playing.
    Computer,
    Device {
        id: String,
        name: String,
    },
}

impl Input {
    pub fn name(&self) -> &str {
        match self {
            Self::Computer => "this computer",
            Self::Device { name, .. } => name,
        }
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum DeviceError {
    #[error("No sound server is running. The studio needs PulseAudio, or PipeWire with pipewire-pulse")]
    #[cfg(target_os = "linux")]
    NoServer,
    #[error("There is no sound device")]
    NoDevice,
    #[error("The sound device has gone")]
    Gone,
    #[error("The sound device has stopped answering")]
    Stalled,
    #[error("The system does not let the studio use the sound device. Allow it in the privacy settings")]
    Forbidden,
    #[error("The sound device failed: {0}")]
    Other(String),
}

impl SoundSystem {
    fn connect(&self) -> Result<platform::Connection, DeviceError> {
        match self {
            Self::Absent => Err(DeviceError::NoDevice),
            Self::Desktop => platform::Connection::to_desktop(),
            #[cfg(target_os = "linux")]
            Self::Server(socket) => platform::Connection::to_socket(socket),
        }
    }

    /// Microphones and line inputs.
    pub fn inputs(&self) -> Result<Vec<Input>, DeviceError> {
        self.connect()?.inputs()
    }

    /// `fill` is called on another thread until the result is dropped.
    pub(super) fn play(
        &self,
        fill: impl FnMut(&mut [Stereo]) + Send + 'static,
    ) -> Result<platform::Output, DeviceError> {
        self.connect()?.play(fill)
    }

    /// And so is `take`.
    pub(super) fn record(
        &self,
        input: &Input,
        take: impl FnMut(Vec<Stereo>) + Send + 'static,
    ) -> Result<platform::Capture, DeviceError> {
        self.connect()?.record(input, take)
    }
}
