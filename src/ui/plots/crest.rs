//! The crest: over the fan of arcs, or against the launch speed.

use egui::{Align2, Ui};
use egui_plot::{Axis, LineStyle, PlotUi, Points, Span};
use glam::Vec2;
use lucide_icons::Icon;

use super::{captions, curve, label, plot, ranges, side_captions, side_curve, with_equal_axes};
use crate::analysis::Crest;
use crate::expr::number::{round, show_fixed};
use crate::preset::Param::{Gravity, LaunchSpeed, SourceY};
use crate::sim::RETIREMENT_BOUND;
use crate::ui::context::{CurrentFrame, Cx};
use crate::ui::number_field::NumberField;
use crate::ui::theme;
use crate::ui::widgets::{self, IconButton};
use crate::workspace::{Action, Side};

const ARCS: u32 = 14;
const HELP: &str =
    "Crest = rise v²/2g − source depth. Type the height that you want, and the launch speed is solved for it.";

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame, against_speed: &mut bool) {
    let crest = now.crest;
    ui.horizontal(|ui| {
        ui.label(widgets::title("Crest")).on_hover_text(HELP);
        let switch = IconButton::new(Icon::ChartSpline, "Crest against speed").small().on(*against_speed);
        *against_speed ^= ui.add(switch).on_hover_text("Plot the crest's height against the launch speed").clicked();
        if let Some(crest) = crest.filter(|_| cx.is_editable()) {
            let field =
                NumberField::new("Crest height", round(crest.y, 2), crest.source_y + 0.01..=crest.source_y + 4.0, 2)
                    .symbol(" u")
                    .bar(None)
                    .width(74.0);
            let (response, entered) = widgets::from_right(ui, |ui| field.show(ui));
            response.on_hover_text(HELP);
            match entered.map(|entered| crest.speed_for(entered.value)) {
                Some(Some(speed)) => cx.enter(Side::A, entered, |_| now.edit_to(LaunchSpeed, round(speed, 3))),
                Some(None) => cx.act(Action::Complain(format!(
                    "The crest must be above the source, which is at {}.",
                    show_fixed(crest.source_y, 2)
                ))),
                None => {}
            }
        }
    });
    let headline =
        |now: &CurrentFrame| now.crest.map_or("None: the marks never turn over".to_owned(), |crest| crest.arithmetic());
    if cx.is_comparing() {
        side_captions(ui, cx, |_, now| headline(now));
    } else {
        let remarks = crest.map_or_default(|crest| crest.remarks());
        let why_none =
            if now.values[Gravity] <= 0.0 { "gravity does not pull them back" } else { "they are not thrown upward" };
        let otherwise = if crest.is_some() { "rise v²/2g − source depth" } else { why_none };
        captions(
            ui,
            [
                (headline(now), theme::TEXT),
                (if remarks.is_empty() { otherwise.to_owned() } else { remarks.join(" · ") }, theme::TEXT_DIM),
            ],
        );
    }
    ranges(ui, cx, 2, "", |stats| stats.crest_y);
    match crest.filter(|_| *against_speed) {
        Some(crest) => by_speed(ui, cx, now, crest),
        None => arcs(ui, cx, now),
    }
}

fn frame_and_source(plot: &mut PlotUi<'_>, now: &CurrentFrame) {
    let ((low, high), moment) = (now.moment().view().world_corners(), now.moment());
    plot.line(
        curve([[low.x, low.y], [high.x, low.y], [high.x, high.y], [low.x, high.y], [low.x, low.y]], theme::TEXT_DIM)
            .width(1.0),
    );
    for path in moment.source_outline() {
        let stride = path.len().div_ceil(200);
        plot.line(curve(path.into_iter().step_by(stride).map(Vec2::into), theme::SOURCE_GUIDE).width(2.0));
    }
}

fn arcs(ui: &mut Ui, cx: &Cx<'_>, now: &CurrentFrame) {
    let highest_over_time = cx.document().a().stats().map_or(0.0, |stats| stats.crest_y.max);
    let highest = cx
        .sides()
        .filter_map(|(_, now)| now.crest)
        .map(|crest| crest.y)
        .fold(highest_over_time.max(now.values[SourceY]), f32::max);
    // In steps, so that the plot does not breathe with the music.
    let top = (((highest.clamp(1.0, 50.0) + 0.3) * 2.0).ceil() / 2.0).max(1.5);
    let side = now.moment().aspect * RETIREMENT_BOUND;
    let bounds = with_equal_axes(ui, [[-side, -RETIREMENT_BOUND], [side, top]]);
    plot(ui, "Crest plot", ["across, u", "height, u"], bounds, |plot| {
        frame_and_source(plot, now);
        for (side, now) in cx.sides() {
            let guide = if cx.is_comparing() { theme::side(side) } else { theme::CREST_GUIDE };
            for flight in now.moment().flights(0..ARCS) {
                let path =
                    (0..=16_u8).map(|step| flight.position(flight.duration_secs * f32::from(step) / 16.0).into());
                plot.line(side_curve(path, side, cx.is_comparing(), 0.45));
            }
            if let Some(crest) = now.crest.filter(|crest| crest.band[1] < 1e4) {
                plot.span(
                    Span::new("", f64::from(crest.band[0])..=f64::from(crest.band[1]))
                        .axis(Axis::Y)
                        .fill(guide.gamma_multiply(0.14))
                        .border_width(0.0),
                );
                plot.line(curve([[bounds[0][0], crest.y], [bounds[1][0], crest.y]], guide).width(1.2));
            }
        }
    });
}

fn by_speed(ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame, crest: Crest) {
    let (speed, frame_top) = (now.values[LaunchSpeed], now.moment().view().world_corners().1.y);
    let fastest = speed.abs().ceil().max(*LaunchSpeed.spec().slider.end());
    let sides: Vec<_> = cx.sides().collect();
    let top = (crest.y + 0.5).clamp(4.0, 1e4).ceil();
    let shown = plot(
        ui,
        "Crest against speed plot",
        ["speed, u/s", "crest, u"],
        [[0.0, -RETIREMENT_BOUND], [fastest, top]],
        |plot| {
            plot.line(
                curve([[0.0, frame_top], [fastest, frame_top]], theme::TEXT_DIM)
                    .width(1.0)
                    .style(LineStyle::dashed_dense()),
            );
            plot.text(label([0.1, frame_top], "top of the frame", Align2::LEFT_BOTTOM, theme::TEXT_DIM));
            for (side, now, crest) in sides.into_iter().filter_map(|(side, now)| Some((side, now, now.crest?))) {
                let speeds = (0..=40_u8).map(|step| fastest * f32::from(step) / 40.0);
                plot.line(curve(speeds.map(|speed| [speed, crest.y_at_speed(speed)]), theme::side(side)));
                plot.points(
                    Points::new("", [now.values[LaunchSpeed].abs(), crest.y].map(f64::from))
                        .radius(5.0)
                        .color(theme::side(side)),
                );
            }
        },
    );
    if let Some(pointer) = shown.response.interact_pointer_pos().filter(|_| cx.is_editable()) {
        let wanted = (shown.transform.value_from_position(pointer).x as f32).clamp(0.05, fastest).copysign(speed);
        cx.adjust([now.edit_to(LaunchSpeed, LaunchSpeed.spec().snapped(wanted))]);
    }
    shown
        .response
        .on_hover_and_drag_cursor(egui::CursorIcon::ResizeHorizontal)
        .on_hover_text("Drag the point along the curve to set the launch speed");
}
