//! A polyline, measured along its length.

use glam::Vec2;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chain {
    points: Vec<Vec2>,
    /// Each point's place in the list as written, which may also hold entries that are not points.
    written_at: Vec<usize>,
    /// The distance along the chain to each point.
    distances: Vec<f32>,
}

impl Chain {
    /// Joins the neighbours of any entry that is `None`.
    pub fn new(entries: impl IntoIterator<Item = Option<Vec2>>) -> Self {
        let mut chain = Self::default();
        for (index, point) in entries.into_iter().enumerate() {
            let Some(point) = point else { continue };
            let step = chain.points.last().map_or(0.0, |last| last.distance(point));
            chain.distances.push(chain.length() + step);
            chain.points.push(point);
            chain.written_at.push(index);
        }
        chain
    }

    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Where point `index` stands in the written list.
    pub fn written_at(&self, index: usize) -> usize {
        self.written_at[index]
    }

    pub fn length(&self) -> f32 {
        self.distances.last().copied().unwrap_or(0.0)
    }

    /// The point that lies `fraction` of the way along.
    pub fn at(&self, fraction: f32) -> Vec2 {
        let distance = fraction * self.length();
        let next = self.distances.partition_point(|reached| *reached <= distance);
        if next == 0 || next == self.points.len() {
            return self.points.last().copied().unwrap_or_default();
        }
        let (from, to) = (self.distances[next - 1], self.distances[next]);
        self.points[next - 1].lerp(self.points[next], (distance - from) / (to - from))
    }
}
