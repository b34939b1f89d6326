//! The engine's fixed random sequence: SplitMix64, keyed by the number of the spawn attempt.

const GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;
const SEED: u64 = 0x4C4D_565F_454D_4954;

/// Which of an object's random values decides what.
pub mod channel {
    pub const PLACE: u32 = 0;
    pub const HEADING: u32 = 1;
    pub const SIZE: u32 = 2;
    pub const LIFE: u32 = 3;
    pub const ANGLE: u32 = 4;
    pub const SPIN: u32 = 5;
    pub const TWINKLE_RATE: u32 = 6;
    pub const TWINKLE_PHASE: u32 = 7;
    pub const COLOR: u32 = 8;
    // The engine stops at 8, so with a shape a mark keeps the size, life and colour it had on the line.
    pub const SPEED: u32 = 9;
    pub const FIRST_OF_SHAPE: u32 = 10;
    pub const THINNING: u32 = 1000;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(u32);

impl Key {
    /// Attempts count from 1.
    pub fn of_attempt(attempt: u64) -> Self {
        Self((mix(SEED.wrapping_add(attempt.wrapping_mul(GAMMA))) >> 32) as u32)
    }

    /// Uniform in 0..1.
    pub fn draw(self, channel: u32) -> f32 {
        let bits = mix((u64::from(self.0) << 32 | u64::from(channel)).wrapping_add(GAMMA));
        (bits >> 40) as u32 as f32 / (1 << 24) as f32
    }
}

fn mix(z: u64) -> u64 {
    let b = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let c = (b ^ (b >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    c ^ (c >> 31)
}
