//! Any number of channels to two: each side is its front, with its surrounds and the centre 3 dB down, and no LFE.

use std::f32::consts::FRAC_1_SQRT_2 as DOWN;

use smallvec::SmallVec;
use symphonia::core::audio::{Channels, Position};

use crate::audio::Stereo;

const BOTH: Stereo = [1.0, 1.0];
const LEFT: Stereo = [1.0, 0.0];
const RIGHT: Stereo = [0.0, 1.0];
const CENTRE: Stereo = [DOWN, DOWN];
const LEFT_SURROUND: Stereo = [DOWN, 0.0];
const RIGHT_SURROUND: Stereo = [0.0, DOWN];
const UNHEARD: Stereo = [0.0, 0.0];

/// What each channel gives to each side.
pub(super) struct Downmix(SmallVec<Stereo, 8>);

impl Downmix {
    pub fn of(channels: &Channels) -> Self {
        match channels {
            Channels::Positioned(positions) if channels.count() > 2 => {
                Self(positions.iter_names().map(|(name, position)| share(name, position)).collect())
            }
            // The first channel of such a set hears all round.
            Channels::Ambisonic(_) => {
                Self((0..channels.count()).map(|at| if at == 0 { BOTH } else { UNHEARD }).collect())
            }
            _ => Self::unplaced(channels.count()),
        }
    }

    /// Opus has its channels in the order of Vorbis.
    pub fn of_opus(channels: usize) -> Self {
        let (front, surround) = ([LEFT, CENTRE, RIGHT], [LEFT_SURROUND, RIGHT_SURROUND]);
        Self(SmallVec::from(match channels {
            3 => front.to_vec(),
            4 => [[LEFT, RIGHT], surround].concat(),
            5 => [&front[..], &surround].concat(),
            6 => [&front[..], &surround, &[UNHEARD]].concat(),
            7 => [&front[..], &surround, &[CENTRE, UNHEARD]].concat(),
            8 => [&front[..], &surround, &surround, &[UNHEARD]].concat(),
            _ => return Self::unplaced(channels),
        }))
    }

    /// Channels that are only numbered are taken in pairs.
    fn unplaced(channels: usize) -> Self {
        let pairs = [LEFT, RIGHT].into_iter().chain([LEFT_SURROUND, RIGHT_SURROUND].into_iter().cycle());
        Self(if channels <= 1 { [BOTH].into() } else { pairs.take(channels).collect() })
    }

    pub fn apply(&self, interleaved: &[f32], samples: &mut Vec<Stereo>) {
        if self.0[..] == [LEFT, RIGHT] {
            return samples.extend_from_slice(interleaved.as_chunks().0);
        }
        let add = |[left, right]: Stereo, (sample, share): (&f32, &Stereo)| {
            [left + sample * share[0], right + sample * share[1]]
        };
        samples.extend(interleaved.chunks_exact(self.0.len()).map(|all| all.iter().zip(&self.0).fold([0.0; 2], add)));
    }
}

fn share(name: &str, position: Position) -> Stereo {
    match position {
        Position::FRONT_LEFT => LEFT,
        Position::FRONT_RIGHT => RIGHT,
        Position::LFE1 | Position::LFE2 => UNHEARD,
        _ if name.contains("LEFT") => LEFT_SURROUND,
        _ if name.contains("RIGHT") => RIGHT_SURROUND,
        _ => CENTRE,
    }
}
