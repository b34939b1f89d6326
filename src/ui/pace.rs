//! How far a drag moves a number.

use std::ops::RangeInclusive;

/// A drag is even along a track, and this says which value lies where on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    Even,
    /// Each step multiplies the value, down to about this one. Below it they are even, so that 0 can be reached.
    Proportional(f32),
    /// Even, and comes back in at one end of the range as it leaves the other.
    Circular,
}

impl Pace {
    pub fn place_of(self, value: f32) -> f32 {
        match self {
            Self::Proportional(smallest) => (value / smallest).asinh(),
            Self::Even | Self::Circular => value,
        }
    }

    pub fn value_at(self, place: f32, range: &RangeInclusive<f32>) -> f32 {
        match self {
            Self::Proportional(smallest) => smallest * place.sinh(),
            Self::Circular if !range.contains(&place) => {
                range.start() + (place - range.start()).rem_euclid(range.end() - range.start())
            }
            Self::Even | Self::Circular => place,
        }
    }

    /// The stretch of track that these values take.
    pub fn places_of(self, range: &RangeInclusive<f32>) -> RangeInclusive<f32> {
        self.place_of(*range.start())..=self.place_of(*range.end())
    }
}
