//! A picture in a few numbers, to tell whether a change has kept it.

use glam::Vec2;

use super::{Playthrough, golden_fraction};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// The mean count, within the pool's limit.
    pub in_view: f32,
    /// What a mark in view gives, on average: its brightness times its area.
    pub light: f32,
    /// The mean and the standard deviation of their places in the frame.
    pub centre: Vec2,
    pub spread: Vec2,
}

impl Look {
    pub(super) fn of(playthrough: &Playthrough) -> Option<Self> {
        let (mut secs, mut light, mut places, mut squares) = (0.0, 0.0, Vec2::ZERO, Vec2::ZERO);
        for (index, thrown) in playthrough.seen().enumerate() {
            // One instant of each mark's time in view stands for all of it.
            let (age, weight) = (thrown.in_view.age_at(golden_fraction(index)), thrown.in_view.secs());
            let shading = playthrough.shading(thrown.frame_at(age));
            let (mark, half) = (shading.mark(&thrown.object), shading.view.half_extents);
            let place = shading.view.frame_from_world(thrown.flight().position(age)).clamp(-half, half);
            secs += weight;
            light += weight * mark.color.abs().max_element() * mark.half_size.powi(2);
            (places, squares) = (places + weight * place, squares + weight * place * place);
        }
        let kept = 1.0 - playthrough.overflow().map_or(0.0, |counts| counts.dropped);
        (secs > 0.0).then(|| Self {
            in_view: kept * playthrough.mean_rate() * secs / playthrough.marks().len() as f32,
            light: light / secs,
            centre: places / secs,
            spread: (squares / secs - (places / secs).powf(2.0)).max(Vec2::ZERO).map(f32::sqrt),
        })
    }

    pub fn has_count_of(&self, other: &Self) -> bool {
        (0.6..=1.7).contains(&(self.in_view / other.in_view))
    }

    /// The longest fade takes the light down to 0.42 of what it was.
    pub fn has_light_of(&self, other: &Self) -> bool {
        !other.light.is_normal() || (0.38..=2.5).contains(&(self.light / other.light))
    }

    pub fn has_layout_of(&self, other: &Self) -> bool {
        let size = self.spread.length().max(other.spread.length()).max(0.02);
        self.centre.distance(other.centre) <= 0.75 * size && self.spread.distance(other.spread) <= 0.45 * size
    }
}
