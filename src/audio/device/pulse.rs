//! Linux: the PulseAudio protocol, which PipeWire also speaks.

use std::ffi::{CStr, CString};
use std::os::unix::net::UnixStream;
use std::path::Path;

use pollster::block_on;
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, ChannelMap, Prop, Props, PulseError, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client, ClientError, PlaybackStream, RecordStream};

use super::{DeviceError, Input};
use crate::audio::{RATE, Stereo};

const NAME: &CStr = c"Emitter Studio";
const FORMAT: SampleSpec = SampleSpec {
    format: if cfg!(target_endian = "little") { SampleFormat::Float32Le } else { SampleFormat::Float32Be },
    channels: 2,
    sample_rate: RATE,
};
const SAMPLE_BYTES: usize = size_of::<Stereo>();
const BYTES_PER_MS: u32 = RATE / 1000 * SAMPLE_BYTES as u32;
/// Enough to ride out a machine whose every core is drawing.
const PLAYING_BUFFER_MS: u32 = 100;
/// Under a frame.
const RECORDING_BUFFER_MS: u32 = 10;

pub struct Connection(Client);

pub struct Output(PlaybackStream);

pub struct Capture(RecordStream);

impl From<ClientError> for DeviceError {
    fn from(error: ClientError) -> Self {
        match error {
            ClientError::ServerUnavailable | ClientError::Io(_) => Self::NoServer,
            ClientError::Disconnected => Self::Gone,
            ClientError::ServerError(PulseError::NoEntity) => Self::NoDevice,
            ClientError::ServerError(PulseError::AccessDenied) => Self::Forbidden,
            other => Self::Other(other.to_string()),
        }
    }
}

fn named(stream: &CStr) -> Props {
    let mut props = Props::new();
    props.set(Prop::MediaName, stream);
    props
}

impl Connection {
    pub fn to_desktop() -> Result<Self, DeviceError> {
        Self::to_socket(&pulseaudio::socket_path_from_env().ok_or(DeviceError::NoServer)?)
    }

    pub fn to_socket(socket: &Path) -> Result<Self, DeviceError> {
        let socket = UnixStream::connect(socket).or(Err(DeviceError::NoServer))?;
        // A server that wants no cookie still wants its 256 bytes.
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        Ok(Self(Client::new_unix(NAME, socket, cookie.or(Some(vec![0; 256])))?))
    }

    pub fn inputs(&self) -> Result<Vec<Input>, DeviceError> {
        let text = |text: &CStr| text.to_string_lossy().into_owned();
        let sources =
            block_on(self.0.list_sources())?.into_iter().filter(|source| source.monitor_of_sink_index.is_none());
        let input = |source: protocol::SourceInfo| Input::Device {
            name: text(source.description.as_ref().unwrap_or(&source.name)),
            id: text(&source.name),
        };
        Ok(sources.map(input).collect())
    }

    pub fn play(self, mut fill: impl FnMut(&mut [Stereo]) + Send + 'static) -> Result<Output, DeviceError> {
        let params = protocol::PlaybackStreamParams {
            sample_spec: FORMAT,
            channel_map: ChannelMap::stereo(),
            buffer_attr: BufferAttr { target_length: PLAYING_BUFFER_MS * BYTES_PER_MS, ..Default::default() },
            flags: StreamFlags { adjust_latency: true, ..Default::default() },
            props: named(c"Song"),
            ..Default::default()
        };
        // The server's bytes are not aligned for floats.
        let mut samples = Vec::new();
        let source = move |bytes: &mut [u8]| {
            samples.resize(bytes.len() / SAMPLE_BYTES, [0.0; 2]);
            fill(&mut samples);
            bytes[..samples.len() * SAMPLE_BYTES].copy_from_slice(bytemuck::cast_slice(&samples));
            samples.len() * SAMPLE_BYTES
        };
        Ok(Output(block_on(self.0.create_playback_stream(params, source.as_playback_source()))?))
    }

    pub fn record(
        self,
        input: &Input,
        mut take: impl FnMut(Vec<Stereo>) + Send + 'static,
    ) -> Result<Capture, DeviceError> {
        let source = match input {
            Input::Computer => c"@DEFAULT_MONITOR@".to_owned(),
            Input::Device { id, .. } => CString::new(id.as_str()).or(Err(DeviceError::NoDevice))?,
        };
        let params = protocol::RecordStreamParams {
            sample_spec: FORMAT,
            channel_map: ChannelMap::stereo(),
            source_name: Some(source),
            buffer_attr: BufferAttr { fragment_size: RECORDING_BUFFER_MS * BYTES_PER_MS, ..Default::default() },
            // If its source went, the server would move it to another, which might be a microphone.
            flags: StreamFlags { adjust_latency: true, no_move: true, ..Default::default() },
            props: named(c"Listen"),
            ..Default::default()
        };
        let mut waiting = Vec::new();
        let sink = move |bytes: &[u8]| {
            waiting.extend_from_slice(bytes);
            let (samples, _) = waiting.as_chunks::<SAMPLE_BYTES>();
            take(samples.iter().copied().map(bytemuck::cast).collect());
            waiting.drain(..samples.len() * SAMPLE_BYTES);
        };
        Ok(Capture(block_on(self.0.create_record_stream(params, sink))?))
    }
}

impl Output {
    /// How many of those that were filled have come out of the speakers. It is below 0 at first.
    pub fn samples_heard(&self) -> Result<f64, DeviceError> {
        let timing = block_on(self.0.timing_info()).or(Err(DeviceError::Gone))?;
        Ok(timing.read_offset as f64 / SAMPLE_BYTES as f64 - timing.sink_usec as f64 * 1e-6 * f64::from(RATE))
    }
}

impl Capture {
    /// A stream whose device has gone only falls silent.
    pub fn check(&self) -> Result<(), DeviceError> {
        block_on(self.0.timing_info()).map(drop).or(Err(DeviceError::Gone))
    }
}
