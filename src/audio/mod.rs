//! Sound: decoding it, turning it into the levels that Ritmolux would hear, playing it and listening to it.
//!
//! Everything past the decoder is 48 kHz stereo, as in the player.

mod analyser;
mod chunked;
mod decode;
mod device;
mod levels;
mod listen;
mod load;
mod mixer;
mod player;
mod resample;
mod song;
mod spool;

pub use decode::{EXTENSIONS, has_sound_extension, is_sound};
pub use device::{DeviceError, Input, SoundSystem};
pub use levels::Levels;
pub use listen::listen;
pub use load::{SongError, SongFile};
pub use player::{Heard, Player};
pub use song::{Song, WAVE_SLICES, WaveSlice};
pub use spool::Spool;

/// Samples a second.
pub const RATE: u32 = 48_000;
/// Frame k, counted from 1, lasts from sample 800·(k − 1) up to sample 800·k.
pub const SAMPLES_PER_FRAME: u64 = 800;
/// One hour.
const MAX_SAMPLES: u64 = 3600 * RATE as u64;

/// One sample, left then right, with full scale at 1.
pub type Stereo = [f32; 2];
