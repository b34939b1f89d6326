//! The review, in the plots' place: the engine's gates, the response to the music, and light and flashes.

mod gates;
mod light;
mod response;
mod summary;

use egui::{Color32, Rect, Sense, Ui, vec2};
use lucide_icons::Icon;

use super::context::Cx;
use super::widgets::{self, Described, IconButton};
use super::{Command, theme};
use crate::review::Scores;
use crate::workspace::{Side, Standing};

pub use summary::{flash_warning, summary};

/// How much of its colour a figure keeps while it is of an earlier text.
const STALE_OPACITY: f32 = 0.4;
const LIMIT_WIDTH: f32 = 40.0;

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let (room, cells) = (ui.available_rect_before_wrap(), widgets::equal_parts(ui, 3));
    let parts: [fn(&mut Ui, &Cx<'_>); 3] = [gates::show, response::show, light::show];
    for (index, (cell, part)) in cells.into_iter().zip(parts).enumerate() {
        widgets::within(ui, cell, index, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            if cx.sides().any(|(side, _)| cx.workspace.reviews.standing(side) == Some(Standing::Stale)) {
                ui.multiply_opacity(STALE_OPACITY);
            }
            part(ui, cx);
        });
    }
    let corner = Rect::from_min_size(
        room.right_top() - vec2(theme::ROW_HEIGHT, 2.0),
        vec2(theme::ROW_HEIGHT, theme::ROW_HEIGHT),
    );
    widgets::within(ui, corner, "close", |ui| {
        cx.control(ui, Command::ToggleReview, IconButton::new(Icon::X, "Back to the plots").small())
    });
}

fn scores<'a>(cx: &Cx<'a>) -> impl Iterator<Item = (Side, Option<&'a Scores>)> + use<'a> {
    let reviews = &cx.workspace.reviews;
    cx.sides().map(move |(side, _)| (side, reviews.of(side).map(|review| &review.scores)))
}

fn heading(ui: &mut Ui, title: &str, help: &str) {
    ui.label(widgets::title(title)).on_hover_text(help);
    ui.add_space(3.0);
}

/// A row with its label, which is one of `rows` that share what is left. Returns the room beside the label.
fn row(ui: &mut Ui, rows: usize, label: &str, said: &str, help: &str) -> Rect {
    let height = ((ui.available_height() - 2.0) / rows as f32 - 1.0).clamp(13.0, 24.0);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    response.described(egui::Role::Figure, format!("{label}: {said}")).on_hover_text(help);
    let (name, rest) = rect.split_left_right_at_x(rect.left() + 68.0);
    widgets::paint_line(ui, name, label, theme::SMALL, theme::TEXT_DIM);
    rest
}

/// Figures of each side in turn, with whether they pass, and then their limit.
fn figures(ui: &Ui, cx: &Cx<'_>, room: Rect, figures: &[(Side, Option<(String, bool)>)], limit: &str) {
    let room = room.with_max_x(room.right().min(room.left() + 50.0 + 110.0 * figures.len() as f32));
    ui.painter().text(room.right_center(), egui::Align2::RIGHT_CENTER, limit, theme::TINY, theme::TEXT_FAINT);
    let width = (room.width() - LIMIT_WIDTH) / figures.len() as f32;
    for (place, (side, figure)) in (0_u8..).zip(figures) {
        let cell = Rect::from_min_size(room.min + vec2(width * f32::from(place), 0.0), vec2(width, room.height()));
        let Some((text, passes)) = figure else {
            widgets::paint_line(ui, cell, "…", theme::SMALL, theme::TEXT_FAINT);
            continue;
        };
        let (icon, color) = verdict(*passes);
        widgets::paint_icon(ui.painter(), cell.left_center() + vec2(6.0, 0.0), icon, color);
        let color = if cx.is_comparing() { theme::side(*side) } else { theme::TEXT };
        widgets::paint_line(ui, cell.with_min_x(cell.left() + 16.0), text, theme::SMALL, color);
    }
}

/// For a screen reader.
fn said(figures: &[(Side, Option<(String, bool)>)]) -> String {
    let say = |(_, figure): &(Side, Option<(String, bool)>)| match figure {
        Some((text, passes)) => format!("{text}, {}", if *passes { "passes" } else { "fails" }),
        None => "not known yet".to_owned(),
    };
    Vec::from_iter(figures.iter().map(say)).join("; ")
}

fn verdict(passes: bool) -> (Icon, Color32) {
    if passes { (Icon::Check, theme::GOOD) } else { (Icon::TriangleAlert, theme::WARNING) }
}
