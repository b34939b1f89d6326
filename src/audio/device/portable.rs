//! Windows and macOS: cpal, in each device's own rate and channels.

use std::sync::{Arc, OnceLock};
use std::time::Instant;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, InputCallbackInfo, OutputCallbackInfo, Stream, StreamConfig};
use parking_lot::Mutex;

use super::{DeviceError, Input};
use crate::audio::resample::Resampler;
use crate::audio::{RATE, Stereo};

/// How much is asked of the mixer at a time.
const BLOCK: usize = 256;

pub struct Connection(cpal::Host);

pub struct Output {
    stream: Capture,
    /// How many samples had been heard at the latest callback, and when that was.
    heard: Arc<Mutex<Option<(f64, Instant)>>>,
}

/// A running stream, and the error that ended it.
pub struct Capture {
    _stream: Stream,
    failure: Arc<OnceLock<DeviceError>>,
}

impl From<cpal::Error> for DeviceError {
    fn from(error: cpal::Error) -> Self {
        match error.kind() {
            ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated => Self::Gone,
            ErrorKind::PermissionDenied => Self::Forbidden,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl Connection {
    pub fn to_desktop() -> Result<Self, DeviceError> {
        Ok(Self(cpal::default_host()))
    }

    pub fn inputs(&self) -> Result<Vec<Input>, DeviceError> {
        let input =
            |device: cpal::Device| Some(Input::Device { id: device.id().ok()?.to_string(), name: device.to_string() });
        Ok(self.0.input_devices()?.filter_map(input).collect())
    }

    pub fn play(self, mut fill: impl FnMut(&mut [Stereo]) + Send + 'static) -> Result<Output, DeviceError> {
        let device = self.0.default_output_device().ok_or(DeviceError::NoDevice)?;
        let config: StreamConfig = device.default_output_config()?.into();
        let (channels, rate) = (usize::from(config.channels), f64::from(config.sample_rate));
        let (mut resampler, mut ready, mut written) = (Resampler::new(RATE, config.sample_rate), Vec::new(), 0);
        let heard = Arc::new(Mutex::new(None));
        let told = Arc::clone(&heard);
        let write = move |output: &mut [f32], info: &OutputCallbackInfo| {
            let ahead = info.timestamp().playback.saturating_duration_since(info.timestamp().callback);
            let secs = written as f64 / rate - ahead.as_secs_f64();
            *told.lock() = Some((secs * f64::from(RATE), Instant::now()));
            let wanted = output.len() / channels;
            while ready.len() < wanted {
                let mut block = [[0.0; 2]; BLOCK];
                fill(&mut block);
                resampler.push(&block, &mut ready);
            }
            output.fill(0.0);
            for (all, [left, right]) in output.chunks_exact_mut(channels).zip(ready.drain(..wanted)) {
                match all {
                    [first, second, ..] => (*first, *second) = (left, right),
                    only => only.fill(0.5 * (left + right)),
                }
            }
            written += wanted as u64;
        };
        Ok(Output { stream: Capture::start(|fail| device.build_output_stream(config, write, fail, None))?, heard })
    }

    pub fn record(
        self,
        input: &Input,
        mut take: impl FnMut(Vec<Stereo>) + Send + 'static,
    ) -> Result<Capture, DeviceError> {
        let device = match input {
            // An input stream on an output device hears what it plays.
            Input::Computer => self.0.default_output_device(),
            Input::Device { id, .. } => id.parse().ok().and_then(|id| self.0.device_by_id(&id)),
        };
        let device = device.ok_or(DeviceError::NoDevice)?;
        let config =
            if *input == Input::Computer { device.default_output_config() } else { device.default_input_config() };
        let config: StreamConfig = config?.into();
        let (channels, mut resampler) = (usize::from(config.channels), Resampler::new(config.sample_rate, RATE));
        let read = move |input: &[f32], _: &InputCallbackInfo| {
            let stereo: Vec<Stereo> =
                input.chunks_exact(channels).map(|all| [all[0], all[1.min(channels - 1)]]).collect();
            let mut samples = Vec::new();
            resampler.push(&stereo, &mut samples);
            take(samples);
        };
        Capture::start(|fail| device.build_input_stream(config, read, fail, None))
    }
}

impl Output {
    /// How many of those that were filled have come out of the speakers. It is below 0 at first.
    pub fn samples_heard(&self) -> Result<f64, DeviceError> {
        /// Longer than any gap between callbacks, so that only a stream that has hung stands still.
        const LONGEST_GUESS_SECS: f64 = 0.25;
        self.stream.check()?;
        let heard = *self.heard.lock();
        Ok(heard.map_or(0.0, |(samples, at)| {
            samples + at.elapsed().as_secs_f64().min(LONGEST_GUESS_SECS) * f64::from(RATE)
        }))
    }
}

impl Capture {
    fn start(
        build: impl FnOnce(Box<dyn FnMut(cpal::Error) + Send>) -> Result<Stream, cpal::Error>,
    ) -> Result<Self, DeviceError> {
        let failure = Arc::<OnceLock<DeviceError>>::default();
        let told = Arc::clone(&failure);
        let stream = build(Box::new(move |error| {
            if !matches!(error.kind(), ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied) {
                told.get_or_init(|| error.into());
            }
        }))?;
        stream.play()?;
        Ok(Self { _stream: stream, failure })
    }

    pub fn check(&self) -> Result<(), DeviceError> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }
}
