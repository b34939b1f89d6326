//! Keeps the sound and the transport together. While a song is heard, the device's clock moves the playhead.

use serde::{Deserialize, Serialize};

use super::Transport;
use crate::audio::{DeviceError, Player, SAMPLES_PER_FRAME, Song, SoundSystem};
use crate::jobs::Jobs;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SoundSettings {
    /// 0 to 1, as it seems to the ear.
    pub volume: f32,
    pub is_muted: bool,
    /// How much later the speakers are than the system knows. The picture waits that long.
    pub latency_ms: f32,
}

impl Default for SoundSettings {
    fn default() -> Self {
        Self { volume: 1.0, is_muted: false, latency_ms: 0.0 }
    }
}

impl SoundSettings {
    /// Below 0 is for a screen that is later than the speakers.
    pub const LATENCIES_MS: std::ops::RangeInclusive<f32> = -200.0..=1000.0;

    pub(super) fn within_limits(self) -> Self {
        let (earliest, latest) = Self::LATENCIES_MS.into_inner();
        Self { volume: self.volume.clamp(0.0, 1.0), latency_ms: self.latency_ms.clamp(earliest, latest), ..self }
    }

    fn gain(self) -> f32 {
        if self.is_muted { 0.0 } else { self.volume.powi(3) }
    }
}

pub(super) struct Speakers {
    system: SoundSystem,
    /// Only while there is a song.
    player: Option<Player>,
    state: State,
    /// The transport's count of them, when it was last looked at.
    seeks: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Silent,
    Playing,
    /// Paused, while the last of the sound is still on its way to the ears.
    Stopping,
}

impl Speakers {
    pub fn new(system: SoundSystem) -> Self {
        Self { system, player: None, state: State::Silent, seeks: 0 }
    }

    /// Holds a device, or lets it go.
    pub fn want_device(&mut self, is_wanted: bool, jobs: &Jobs) {
        match (is_wanted, &self.player) {
            (true, None) => self.player = Some(Player::start(self.system.clone(), jobs)),
            (false, Some(_)) => {
                self.silence();
                self.player = None;
            }
            _ => {}
        }
    }

    pub fn trouble(&self) -> Option<DeviceError> {
        self.player.as_ref()?.trouble()
    }

    pub fn is_sounding(&self) -> bool {
        self.state != State::Silent
    }

    pub fn silence(&mut self) {
        self.player.iter().for_each(Player::pause);
        self.state = State::Silent;
    }

    /// Call it once a frame. Returns whether the device keeps the time, and so the wall must not.
    pub fn lead(&mut self, transport: &mut Transport, song: Option<&Song>, settings: SoundSettings) -> bool {
        let has_sought = std::mem::replace(&mut self.seeks, transport.seeks()) != transport.seeks();
        let player = self.player.as_mut().filter(|player| player.is_ready());
        let Some((player, sound)) = player.zip(song.and_then(Song::sound)).filter(|_| transport.can_be_heard()) else {
            self.silence();
            return false;
        };
        let sample_of = |frame: u32| u64::from(frame - 1) * SAMPLES_PER_FRAME;
        let looped = transport.looped().map(|frames| sample_of(*frames.start())..sample_of(frames.end() + 1));
        player.adjust(looped.unwrap_or(0..u64::MAX), settings.gain());
        match (self.state, transport.is_playing()) {
            // Sound waits for a frame with no seek, so a scrub does not stutter.
            _ if has_sought => self.silence(),
            (State::Silent, false) => {}
            (State::Silent | State::Stopping, true) => {
                player.play(sound, sample_of(transport.playhead().frame));
                self.state = State::Playing;
            }
            (State::Playing, false) => {
                player.pause();
                self.state = State::Stopping;
            }
            (State::Playing, true) | (State::Stopping, false) => {}
        }
        if let Some(player) = self.player.as_mut().filter(|_| self.state != State::Silent) {
            let heard = player.heard(f64::from(settings.latency_ms) / 1000.0);
            heard.inspect(|heard| transport.follow(1.0 + heard.sample / SAMPLES_PER_FRAME as f64));
            if heard.is_none_or(|heard| heard.has_stopped) {
                self.state = State::Silent;
            }
        }
        true
    }
}
