//! The one clock that every picture on screen follows. Its frames count from the top of the drive.

use std::ops::RangeInclusive;

use crate::render::Playhead;
use crate::sim::clock::FRAMES_PER_SECOND;

#[derive(Clone, Debug, PartialEq)]
pub struct Transport {
    /// In frames, with the fraction that real time has added.
    position: f64,
    /// Of the timeline, while there is no song.
    length_secs: u32,
    song_frames: Option<u32>,
    growth: Growth,
    /// Before the preset comes on.
    rows_before: u32,
    is_playing: bool,
    speed: f32,
    loop_range: Option<RangeInclusive<u32>>,
    seeks: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Growth {
    Done,
    /// Playing waits at the end for more.
    Loading,
    /// Playing keeps to the end, which is now.
    Live,
}

impl Transport {
    pub const SPEEDS: [f32; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
    pub const LENGTHS_SECS: RangeInclusive<u32> = 1..=3600;

    pub fn new(length_secs: u32) -> Self {
        let mut transport = Self {
            position: 1.0,
            length_secs,
            song_frames: None,
            growth: Growth::Done,
            rows_before: 0,
            is_playing: true,
            speed: 1.0,
            loop_range: None,
            seeks: 0,
        };
        transport.set_length_secs(length_secs);
        transport
    }

    pub(super) fn start_over(&mut self) {
        (self.speed, self.loop_range) = (1.0, None);
        self.is_playing = true;
        self.restart();
    }

    pub fn playhead(&self) -> Playhead {
        let is_slow_motion = self.is_playing && self.speed < 1.0;
        Playhead {
            frame: self.position as u32,
            between: if is_slow_motion { self.position.fract() as f32 } else { 0.0 },
        }
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// Pausing snaps to a whole frame.
    pub fn set_playing(&mut self, is_playing: bool) {
        (self.is_playing, self.position) = (is_playing, self.position.floor());
    }

    /// Moves by real time, so a slow adapter shows fewer frames and never slower marks.
    pub fn advance(&mut self, real_secs: f64) {
        if self.is_playing && !self.is_live() {
            self.follow(self.position + real_secs * f64::from(self.speed) * f64::from(FRAMES_PER_SECOND));
        }
    }

    /// Moves as playing does, and so round the loop.
    pub(super) fn follow(&mut self, position: f64) {
        let looped = self.looped().map(|frames| (f64::from(*frames.start()), f64::from(frames.end() + 1)));
        self.position = match looped {
            Some((start, end)) if position >= end => start + (position - end) % (end - start),
            Some(_) => position,
            None => position.min(self.last_frame().into()),
        };
    }

    /// The frames that playing goes round: the loop, or else those of the preset once there is an end.
    pub(super) fn looped(&self) -> Option<RangeInclusive<u32>> {
        self.loop_range.clone().or((!self.is_growing()).then(|| self.rows_before + 1..=self.last_frame()))
    }

    pub fn seek(&mut self, frame: u32) {
        self.position = frame.clamp(1, self.last_frame()).into();
        self.is_playing &= !self.is_live();
        self.seeks += 1;
    }

    /// How many there have been.
    pub(super) fn seeks(&self) -> u64 {
        self.seeks
    }

    /// Lengthens the timeline if it must, as far as it can.
    pub fn pause_at(&mut self, frame: u32) {
        if frame > self.last_frame() && self.song_frames.is_none() {
            self.set_length_secs(frame.div_ceil(FRAMES_PER_SECOND));
        }
        self.set_playing(false);
        self.seek(frame);
    }

    /// Goes back to the start of the loop, or of the preset.
    pub fn restart(&mut self) {
        self.seek(self.loop_range.as_ref().map_or(self.rows_before + 1, |range| *range.start()));
    }

    pub fn step(&mut self, frames: i32) {
        self.set_playing(false);
        self.seek(self.playhead().frame.saturating_add_signed(frames));
    }

    pub fn speed(&self) -> f32 {
        self.speed
    }

    pub fn set_speed(&mut self, speed: f32) {
        self.speed = speed;
    }

    /// Moves along [`Self::SPEEDS`].
    pub fn shift_speed(&mut self, step: isize) {
        let index = Self::SPEEDS.partition_point(|speed| *speed < self.speed).saturating_add_signed(step);
        self.speed = Self::SPEEDS[index.min(Self::SPEEDS.len() - 1)];
    }

    pub fn loop_range(&self) -> Option<&RangeInclusive<u32>> {
        self.loop_range.as_ref()
    }

    /// Either end may come first; `None` loops the whole timeline.
    pub fn set_loop(&mut self, ends: Option<[u32; 2]>) {
        let ends = ends.map(|ends| ends.map(|frame| frame.clamp(1, self.last_frame())));
        self.loop_range = ends.filter(|[a, b]| a != b).map(|[a, b]| a.min(b)..=a.max(b));
    }

    pub fn last_frame(&self) -> u32 {
        self.song_frames.unwrap_or(self.length_secs * FRAMES_PER_SECOND).max(1)
    }

    pub fn length_secs(&self) -> u32 {
        self.length_secs
    }

    pub fn set_length_secs(&mut self, seconds: u32) {
        self.length_secs = seconds.clamp(*Self::LENGTHS_SECS.start(), *Self::LENGTHS_SECS.end());
        self.set_loop(self.loop_range.clone().map(|range| range.into_inner().into()));
        self.set_rows_before(self.rows_before);
        self.position = self.position.min(self.last_frame().into());
    }

    pub fn rows_before(&self) -> u32 {
        self.rows_before
    }

    pub(super) fn set_rows_before(&mut self, rows: u32) {
        self.rows_before = rows.min(self.last_frame() - 1);
    }

    /// Lengthens a timeline that would end before these rows do.
    pub(super) fn make_room_after(&mut self, rows: u32) {
        if rows >= self.last_frame() && self.song_frames.is_none() {
            self.set_length_secs(rows.div_ceil(FRAMES_PER_SECOND) + self.length_secs);
        }
    }

    pub(super) fn set_song(&mut self, frames: Option<u32>, growth: Growth) {
        (self.song_frames, self.growth) = (frames, growth);
        if self.is_live() && self.is_playing {
            self.position = self.last_frame().into();
        }
    }

    pub(super) fn stop_growing_live(&mut self) {
        if self.is_live() {
            (self.growth, self.is_playing) = (Growth::Done, false);
        }
    }

    pub fn is_growing(&self) -> bool {
        self.growth != Growth::Done
    }

    pub fn is_live(&self) -> bool {
        self.growth == Growth::Live
    }

    /// Other speeds are silent, and so is what is being recorded, or it would be recorded again.
    pub fn can_be_heard(&self) -> bool {
        self.speed == 1.0 && !self.is_live()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_real_time_however_seldom_it_is_drawn() {
        let (mut often, mut seldom) = (Transport::new(60), Transport::new(60));
        (0..64).for_each(|_| often.advance(1.0 / 32.0));
        seldom.advance(2.0);
        assert_eq!((often.playhead(), seldom.playhead()), (121.into(), 121.into()));
    }

    #[test]
    fn slow_motion_is_between_frames_until_it_pauses() {
        let mut transport = Transport::new(60);
        transport.set_speed(0.25);
        transport.advance(0.1);
        assert_eq!(transport.playhead(), Playhead { frame: 2, between: 0.5 });
        transport.set_playing(false);
        assert_eq!(transport.playhead(), 2.into());
    }

    #[test]
    fn it_wraps_within_the_loop() {
        let mut transport = Transport::new(60);
        transport.set_loop(Some([119, 60]));
        transport.advance(2.5);
        assert_eq!(transport.playhead().frame, 91);
    }
}
