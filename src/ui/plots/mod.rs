//! The three plots under the picture. In a comparison each shows both sides in their colours.

mod crest;
mod light;
mod population;

use egui::{Color32, Ui};
use egui_plot::{AxisHints, Line, Plot, PlotBounds, PlotPoints, PlotUi};

use super::context::Cx;
use super::{theme, widgets};
use crate::analysis::{Extent, TimelineStats};
use crate::expr::number;
use crate::ui::widgets::Described;
use crate::workspace::Side;

pub use light::{birth_color, death_color};

#[derive(Default)]
pub struct Plots {
    shows_crest_against_speed: bool,
}

impl Plots {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        if cx.workspace.settings.layout.shows_review {
            return super::review::show(ui, cx);
        }
        let Some(now) = cx.now(Side::A) else {
            widgets::hint(
                ui,
                "The crest, the population and the light over a mark's life are plotted here once the file loads.",
            );
            return;
        };
        let has_crest = |(side, now): (Side, &super::context::CurrentFrame)| {
            now.crest.is_some() || cx.stats(side).is_some_and(|stats| stats.crest_y.min.is_finite())
        };
        let columns = u8::from(!cx.sides().any(has_crest))..3;
        for (rect, column) in widgets::equal_parts(ui, columns.len() as u8).into_iter().zip(columns) {
            widgets::within(ui, rect, column, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                match column {
                    0 => crest::show(ui, cx, now, &mut self.shows_crest_against_speed),
                    1 => population::show(ui, cx, now),
                    _ => light::show(ui, cx, now),
                }
            });
        }
    }
}

/// Two lines of small text, always, so that the plots line up.
fn captions(ui: &mut Ui, lines: [(String, Color32); 2]) {
    for (text, color) in lines {
        widgets::caption(ui, if text.is_empty() { " ".to_owned() } else { text }, color);
    }
}

/// A line about each side of a comparison.
fn side_captions(ui: &mut Ui, cx: &Cx<'_>, text: impl Fn(Side, &super::context::CurrentFrame) -> String) {
    captions(
        ui,
        Side::BOTH.map(|side| {
            (cx.now(side).map_or_default(|now| format!("{}  {}", side.letter(), text(side, now))), theme::side(side))
        }),
    );
}

/// How far the music takes a figure on each side, at the top right of the plot that comes next.
fn ranges(ui: &Ui, cx: &Cx<'_>, decimals: usize, unit: &str, extent_of: impl Fn(&TimelineStats) -> Extent) {
    let mut corner = ui.available_rect_before_wrap().right_top() + egui::vec2(0.0, 2.0);
    for side in Side::BOTH.into_iter().rev() {
        let extent = cx.stats(side).map(&extent_of);
        let Some(extent) = extent.filter(|extent| extent.is_wider_than(0.1_f32.powi(decimals as i32))) else {
            continue;
        };
        let range = format!(
            "{} to {}{unit}",
            number::show_fixed(extent.min, decimals),
            number::show_fixed(extent.max, decimals)
        );
        let (text, color) = match cx.is_comparing() {
            true => (format!("{} {range}", side.letter()), theme::side(side)),
            false => (format!("{range} with the music"), theme::LIVE),
        };
        corner.x -= ui.painter().text(corner, egui::Align2::RIGHT_TOP, text, theme::TINY, color).width() + 8.0;
    }
}

/// What the axes and their labels take from a plot's room.
const AXES: egui::Vec2 = egui::vec2(26.0, 27.0);

/// Widens the bounds one way, about their middle, so that a unit is as long across as it is up in the plot that comes next.
fn with_equal_axes(ui: &Ui, [low, high]: [[f32; 2]; 2]) -> [[f32; 2]; 2] {
    let (wanted, room) =
        (egui::Rect::from_min_max(low.into(), high.into()), (ui.available_size() - AXES).max(egui::Vec2::splat(1.0)));
    let equal = egui::Rect::from_center_size(wanted.center(), room * (wanted.size() / room).max_elem());
    [equal.min.into(), equal.max.into()]
}

/// A plot that stays where `bounds` put it. `units` name its axes.
fn plot<'a, R>(
    ui: &mut Ui,
    name: &str,
    [x_unit, y_unit]: [&str; 2],
    [low, high]: [[f32; 2]; 2],
    content: impl FnOnce(&mut PlotUi<'a>) -> R + 'a,
) -> egui_plot::PlotResponse<R> {
    let ticks = |axis: AxisHints<'a>, spacing: f32, blank_share: f32| {
        let text = move |mark: egui_plot::GridMark, range: &std::ops::RangeInclusive<f64>| {
            let is_at_end = mark.value > range.end() - (range.end() - range.start()) * f64::from(blank_share);
            if is_at_end { String::new() } else { number::show(mark.value as f32, 3) }
        };
        axis.formatter(text)
            .tick_label_font(theme::TINY)
            .tick_label_color(theme::TEXT_DIM)
            .label_spacing(spacing..=spacing + 1.0)
    };
    // Each unit stands at the end of its axis, in place of the last labels.
    ui.add_space(2.0);
    let (_, heading) = ui.allocate_space(egui::vec2(ui.available_width(), 11.0));
    ui.painter().text(heading.left_center(), egui::Align2::LEFT_CENTER, y_unit, theme::TINY, theme::TEXT_DIM);
    let unit = ui.painter().text(
        ui.max_rect().right_bottom(),
        egui::Align2::RIGHT_BOTTOM,
        x_unit,
        theme::TINY,
        theme::TEXT_DIM,
    );
    let blank_share = (unit.width() + 10.0) / (ui.available_width() - AXES.x);
    let shown = Plot::new(name)
        .custom_x_axes(vec![ticks(AxisHints::new_x(), 18.0, blank_share).min_thickness(13.0)])
        .custom_y_axes(vec![ticks(AxisHints::new_y(), 10.0, 0.04).min_thickness(AXES.x)])
        .x_grid_spacer(|input| round_marks(input.bounds, 5.0))
        .y_grid_spacer(|input| round_marks(input.bounds, 4.0))
        .grid_color(theme::RULE)
        .grid_fade(0.0)
        .show_background(false)
        .show_crosshair(false)
        .show_x(false)
        .show_y(false)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false)
        .sense(egui::Sense::CLICK | egui::Sense::DRAG)
        .show(ui, move |plot| {
            plot.set_plot_bounds(PlotBounds::from_min_max(low.map(f64::from), high.map(f64::from)));
            content(plot)
        });
    shown.response.clone().described(egui::Role::Figure, name);
    shown
}

/// At most about `count` grid lines, on round numbers.
fn round_marks((low, high): (f64, f64), count: f64) -> Vec<egui_plot::GridMark> {
    let step_size = number::round_up((high - low) / (count + 1.0));
    ((low / step_size).ceil() as i32..=(high / step_size).floor() as i32)
        .take(12)
        .map(|index| egui_plot::GridMark { value: f64::from(index) * step_size, step_size })
        .collect()
}

fn curve(points: impl IntoIterator<Item = [f32; 2]>, color: Color32) -> Line<'static> {
    // Far enough out to be off any plot, and near enough to draw.
    let drawable = |value: f32| f64::from(value.clamp(-1e6, 1e6));
    Line::new(
        "",
        points
            .into_iter()
            .filter(|[x, y]| x.is_finite() && y.is_finite())
            .map(|point| point.map(drawable))
            .collect::<PlotPoints>(),
    )
    .color(color)
    .width(1.5)
    .allow_hover(false)
}

/// A is drawn wider in a comparison, so that it still shows where B lies on top of it.
fn side_curve(
    points: impl IntoIterator<Item = [f32; 2]>,
    side: Side,
    is_comparing: bool,
    opacity: f32,
) -> Line<'static> {
    curve(points, theme::side(side).gamma_multiply(opacity)).width(if is_comparing && side == Side::A {
        3.2
    } else {
        1.3
    })
}

fn label(at: [f32; 2], text: impl Into<String>, anchor: egui::Align2, color: Color32) -> egui_plot::Text {
    egui_plot::Text::new("", at.map(f64::from).into(), egui::RichText::new(text).font(theme::TINY))
        .anchor(anchor)
        .color(color)
        .allow_hover(false)
}
