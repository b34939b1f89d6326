//! The times along the top, and the moments that findings are about.

use egui::{Align2, Painter, Rect, Stroke, pos2};

use super::view::Scale;
use crate::expr::number;
use crate::sim::clock::{self, FRAMES_PER_SECOND as SECOND};
use crate::ui::context::Cx;
use crate::ui::{theme, widgets};
use crate::workspace::Standing;

/// In frames.
const STEPS: [u32; 14] = [
    1,
    3,
    6,
    15,
    30,
    SECOND,
    2 * SECOND,
    5 * SECOND,
    10 * SECOND,
    30 * SECOND,
    60 * SECOND,
    120 * SECOND,
    300 * SECOND,
    600 * SECOND,
];
/// In points.
const LABEL_ROOM: f32 = 52.0;
const FRAME_TICK_ROOM: f32 = 6.0;

pub(super) fn paint(painter: &Painter, rect: Rect, scale: Scale, has_minutes: bool) {
    let step =
        STEPS.into_iter().find(|step| *step as f32 * scale.points_per_frame() >= LABEL_ROOM).unwrap_or(1200 * SECOND);
    let (first, last) = (scale.start.ceil() as u32, (scale.start + scale.frames) as u32);
    for frame in (first.next_multiple_of(step)..last).step_by(step as usize) {
        let (x, seconds, decimals) = (scale.x_of(frame), clock::seconds(frame), if step < SECOND { 2 } else { 0 });
        let text =
            if has_minutes { number::show_time(seconds, decimals) } else { number::show(seconds as f32, decimals) };
        painter.vline(x, rect.top() + 3.0..=rect.top() + 12.0, Stroke::new(1.0, theme::RULE));
        let label = painter.layout_no_wrap(text, theme::TINY, theme::TEXT_DIM);
        if x + label.size().x <= rect.right() {
            painter.galley(pos2(x + 3.0, rect.top() + 2.0), label, theme::TEXT_DIM);
        }
    }
    if scale.points_per_frame() >= FRAME_TICK_ROOM {
        for frame in first..=last {
            painter.vline(scale.x_of(frame), rect.bottom() - 3.0..=rect.bottom(), Stroke::new(1.0, theme::TEXT_FAINT));
        }
    }
}

/// Where it flashes, and where other findings show.
pub(super) fn moments(painter: &Painter, rect: Rect, scale: Scale, cx: &Cx<'_>) {
    let (drive, reviews) = (cx.workspace.playback.drive(), &cx.workspace.reviews);
    for (side, _) in cx.sides().filter(|(side, _)| reviews.standing(*side) != Some(Standing::Stale)) {
        let scans = reviews.of(side).into_iter().flat_map(|review| review.scores.scans());
        for moment in scans.filter(|scan| scan.drive == *drive).last().into_iter().flat_map(|scan| &scan.moments) {
            let [from, to] = [moment.start(), moment.end()].map(|frame| scale.x_of(drive.rows_before() + frame));
            let (whole, top) = (painter.clip_rect(), rect.top() + 3.0 * f32::from(side as u8));
            let color = if cx.is_comparing() { theme::side(side) } else { theme::ERROR };
            painter.rect_filled(
                Rect::from_x_y_ranges(from..=to.max(from + 2.0), whole.y_range()),
                0,
                theme::ERROR.gamma_multiply(0.15),
            );
            painter.rect_filled(Rect::from_x_y_ranges(from..=to.max(from + 2.0), top..=top + 3.0), 0, color);
        }
    }
    for (frame, severity) in cx.findings().filter_map(|finding| Some((finding.moment?, finding.severity))) {
        let ((icon, color), centre) = (theme::severity(severity), pos2(scale.x_of(frame), rect.top() + 9.0));
        painter.rect_filled(Align2::CENTER_CENTER.anchor_size(centre, egui::Vec2::splat(14.0)), 4, theme::SUNKEN);
        widgets::paint_icon(painter, centre, icon, color);
    }
}
