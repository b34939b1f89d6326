//! What is under each point's width of the timeline, and one mesh to draw a row of those.

use std::ops::Range;

use egui::{Color32, Mesh, Painter, Rangef, Rect};

use super::view::Scale;
use crate::audio::{Song, WAVE_SLICES};
use crate::expr::Variable;
use crate::sim::Drive;

/// About the most frames that are read for one column, so that an hour costs no more to draw than a few minutes.
const MAX_FRAMES_READ: usize = 12;

/// What the music does in each column, as far as the timeline goes.
#[derive(Default)]
pub(super) struct Columns {
    of: Option<(Drive, Scale)>,
    columns: Vec<Column>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Column {
    /// The mean of each of [`LEVELS`].
    pub levels: [f32; LEVELS.len()],
    /// How many, or about how many where they are dense.
    pub hits: f32,
    pub peak: f32,
    pub rms: f32,
}

pub const LEVELS: [(Variable, &str); 4] =
    [(Variable::Bass, "Bass"), (Variable::Mid, "Mid"), (Variable::Treb, "Treble"), (Variable::Onset, "Onset")];

impl Columns {
    pub fn of(&mut self, drive: &Drive, scale: Scale) -> &[Column] {
        let of = Some((drive.starting_after(0), scale));
        if self.of != of {
            self.columns = spans(scale).map(|span| Column::of(drive, span)).collect();
            self.of = of;
        }
        &self.columns
    }
}

/// The places under each column, from the left.
pub(super) fn spans(scale: Scale) -> impl Iterator<Item = Range<f64>> {
    let place = move |column: u32| scale.place_at(scale.x.min + column as f32);
    (0..scale.x.span() as u32)
        .map(move |at| place(at)..place(at + 1))
        .take_while(move |span| span.start < scale.last_frame.into())
}

/// The frames that `span` is a part of. Each reaches back to the one before, as the sound that it hears does.
pub(super) fn frames(span: &Range<f64>) -> Range<u32> {
    let first = span.start as u32 + 1;
    first..(span.end as u32 + 1).max(first + 1)
}

impl Column {
    fn of(drive: &Drive, span: Range<f64>) -> Self {
        let (frames, mut column) = (frames(&span), Self::default());
        // An odd stride drifts across the beat.
        let rows = frames.clone().step_by((frames.len() / MAX_FRAMES_READ) | 1);
        let share = 1.0 / rows.len() as f32;
        for inputs in rows.map(|row| drive.inputs_of_row(row)) {
            column.levels.iter_mut().zip(LEVELS).for_each(|(level, (variable, _))| *level += share * inputs[variable]);
            // A hit is a tick on its frame, however wide a frame is.
            column.hits += share * inputs[Variable::Beat] * (span.end.floor() - span.start.floor()) as f32;
        }
        drive.song().inspect(|song| column.hear(song, span));
        column
    }

    fn hear(&mut self, song: &Song, span: Range<f64>) {
        let [first, end] = [span.start, span.end].map(|place| (place * WAVE_SLICES as f64) as usize);
        let slices = first..end.max(first + 1);
        let slices = slices.clone().step_by((slices.len() / (MAX_FRAMES_READ * WAVE_SLICES)) | 1);
        let (count, mut power) = (slices.len() as f32, 0.0);
        for slice in slices.map(|slice| song.wave(slice)) {
            self.peak = self.peak.max(f32::from(slice.peak) / 255.0);
            power += (f32::from(slice.rms) / 255.0).powi(2);
        }
        self.rms = (power / count).sqrt();
    }
}

/// A bar one point wide for each column from `left` on.
pub(super) fn paint_bars(painter: &Painter, left: f32, bars: impl Iterator<Item = (Rangef, Color32)>) {
    let mut mesh = Mesh::default();
    for (index, (height, color)) in bars.enumerate().filter(|(_, (height, color))| height.span() > 0.0 && color.a() > 0)
    {
        mesh.add_colored_rect(Rect::from_x_y_ranges(left + index as f32..=left + index as f32 + 1.0, height), color);
    }
    painter.add(mesh);
}
