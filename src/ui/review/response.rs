//! For each part of the music, bars of how much the picture has changed as time passes after a step in it.

use egui::{Align2, Rect, Ui, pos2};

use crate::expr::number::secs;
use crate::review::{Input, Readings};
use crate::ui::context::Cx;
use crate::ui::theme;
use crate::workspace::Side;

/// A bar is full at this reading.
const FULL: f32 = 0.4;
const WORD_WIDTH: f32 = 42.0;

pub fn show(ui: &mut Ui, cx: &Cx<'_>) {
    let help = "How much the picture changes after that sound jumps, from the next frame to four seconds later";
    super::heading(ui, "Response to the music", help);
    let mut chart = Rect::NOTHING;
    for (index, input) in Input::all().enumerate() {
        let readings = |scores: Option<&crate::review::Scores>| {
            Some(scores?.response.as_ref()?.of_input(input).unwrap_or_default())
        };
        let sides = Vec::from_iter(super::scores(cx).map(|(side, scores)| (side, readings(scores))));
        let said = Vec::from_iter(sides.iter().map(|(_, readings)| in_full(readings.as_ref()))).join("; ");
        let room = super::row(ui, Input::all().count() + 1 - index, input.label(), &said, &said);
        let bars = room.with_min_x(room.left() - 12.0).with_max_x(room.right() - 8.0 - WORD_WIDTH * sides.len() as f32);
        ui.painter().rect_filled(bars, 2, theme::SUNKEN);
        for (place, (side, readings)) in (0_u8..).zip(&sides) {
            let share = [f32::from(place), f32::from(place + 1)].map(|end| end / sides.len() as f32);
            let color = if cx.is_comparing() { theme::side(*side) } else { theme::LIVE };
            readings.inspect(|readings| paint_bars(ui, bars, share, readings, color));
            let (word, is_prompt) = word(readings.as_ref());
            let at = pos2(bars.right() + 6.0 + WORD_WIDTH * f32::from(place), room.center().y);
            let font = if *side == Side::A && !cx.is_comparing() { theme::SMALL } else { theme::TINY };
            ui.painter().text(at, Align2::LEFT_CENTER, word, font, if is_prompt { color } else { theme::TEXT_FAINT });
        }
        chart |= bars;
    }
    let late = egui::lerp(chart.x_range(), Readings::PROMPT as f32 / Readings::COUNT as f32);
    ui.painter().vline(late, chart.y_range(), (1.0, theme::TEXT_FAINT));
    for (x, anchor, text) in [
        (chart.left(), Align2::LEFT_TOP, if cx.is_comparing() { "0" } else { "at once" }.to_owned()),
        (late, Align2::CENTER_TOP, secs(Readings::secs(Readings::PROMPT - 1))),
        (chart.right(), Align2::RIGHT_TOP, "4 s".to_owned()),
    ] {
        ui.painter().text(pos2(x, chart.bottom() + 2.0), anchor, text, theme::TINY, theme::TEXT_DIM);
    }
}

/// Each takes this `share` of its column.
fn paint_bars(ui: &Ui, room: Rect, share: [f32; 2], readings: &Readings, color: egui::Color32) {
    for (index, reading) in (0_u8..).zip(readings.0) {
        let [left, right] =
            share.map(|end| egui::lerp(room.x_range(), (f32::from(index) + 0.1 + 0.8 * end) / Readings::COUNT as f32));
        let top = room.bottom() - (room.height() - 1.0) * (reading / FULL).min(1.0);
        let opacity = if reading >= Readings::NOTICED { 1.0 } else { 0.35 };
        ui.painter().rect_filled(
            Rect::from_x_y_ranges(left..=right, top..=room.bottom()),
            0,
            color.gamma_multiply(opacity),
        );
    }
}

/// And whether that is prompt.
fn word(readings: Option<&Readings>) -> (String, bool) {
    match readings.map(|readings| (readings.lag_secs(), readings.hit() >= Readings::NOTICED)) {
        None => ("…".to_owned(), false),
        Some((None, _)) => ("none".to_owned(), false),
        Some((Some(_), true)) => ("prompt".to_owned(), true),
        Some((Some(_), false)) => ("late".to_owned(), false),
    }
}

fn in_full(readings: Option<&Readings>) -> String {
    readings.map_or("not known yet".to_owned(), Readings::to_string)
}
