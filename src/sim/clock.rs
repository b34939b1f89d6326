//! The engine's clock: a running single-precision sum, which drifts from frame ÷ 60.

use std::sync::LazyLock;

pub const FRAMES_PER_SECOND: u32 = 60;
pub const DT: f32 = 1.0 / FRAMES_PER_SECOND as f32;
/// One hour.
pub const LAST_FRAME: u32 = 3600 * FRAMES_PER_SECOND;
/// Four seconds in, by when most presets have filled. Stills show it unless told otherwise.
pub const SETTLED_FRAME: u32 = 240;
/// More frames than the longest life, 60 s, can span.
pub(super) const LONGEST_LIFE_FRAMES: u32 = 4096;

static TIMES: LazyLock<Vec<f32>> = LazyLock::new(|| {
    std::iter::successors(Some(0.0), |time| Some(time + DT)).take((LAST_FRAME + LONGEST_LIFE_FRAMES) as usize).collect()
});

/// The value of `time` on `frame`.
pub fn time(frame: u32) -> f32 {
    TIMES[frame as usize]
}

/// The frame nearest to a time as people count it.
pub fn frame_at(seconds: f64) -> u32 {
    frames_in(seconds).max(1)
}

pub fn frames_in(seconds: f64) -> u32 {
    (seconds * f64::from(FRAMES_PER_SECOND)).round() as u32
}

/// A frame's time as people count it, without the drift.
pub fn seconds(frame: u32) -> f64 {
    f64::from(frame) / f64::from(FRAMES_PER_SECOND)
}

/// The first frame after `now` on which the clock has reached `moment`.
pub(super) fn first_frame_reaching(moment: f32, now: u32) -> u32 {
    let times = &TIMES[now as usize..][..LONGEST_LIFE_FRAMES as usize];
    let mut ahead = (((moment - times[0]) * FRAMES_PER_SECOND as f32) as usize + 1).min(times.len() - 1);
    while ahead > 1 && times[ahead - 1] >= moment {
        ahead -= 1;
    }
    while ahead < times.len() - 1 && times[ahead] < moment {
        ahead += 1;
    }
    now + ahead as u32
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_clock_drifts_as_the_engines_does() {
        assert_eq!([1, 60, 600, 3600].map(super::time), [0.016666668, 0.9999997, 10.000019, 59.999256]);
    }
}
