//! The count that the preset asks for, over the count that it really reaches.

use egui::{Align2, Ui};
use egui_plot::LineStyle;

use super::{captions, curve, label, plot, side_captions, side_curve};
use crate::analysis::{Count, Population};
use crate::expr::number::round_up;
use crate::sim::clock;
use crate::ui::context::{CurrentFrame, Cx};
use crate::ui::number_field::NumberField;
use crate::ui::{theme, widgets};
use crate::workspace::{Action, Change, Side};

const HELP: &str = "Rate × mean flight time, or where those move, the mean count over the drive. Type the count that you want, and the rate is solved for it. A burst is scaled, and stays a burst.";

fn headline(population: &Population) -> String {
    format!("{}, {:.0} in view", population.arithmetic(), population.in_view)
}

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame) {
    let (population, pool) = (cx.stats(Side::A).map(|stats| stats.population), now.scene.display.tier.pool() as f32);
    ui.horizontal(|ui| {
        ui.label(widgets::title("Population")).on_hover_text(HELP);
        if now.other.is_some() {
            widgets::caption(ui, now.emitter().label(), theme::emitter(now.emitter()));
        }
        let Some(population) = population.filter(|_| cx.is_editable()) else { return };
        let field =
            NumberField::new("Steady population", population.mean.round(), 0.0..=3000.0, 0).bar(None).width(64.0);
        let (response, entered) = widgets::from_right(ui, |ui| field.show(ui));
        response.on_hover_text(HELP);
        if let Some(entered) = entered
            && let Some(per_second) = population.rate_for(entered.value)
        {
            let change = Change::MeanRate {
                emitter: now.values.emitter(),
                per_second,
                drive: now.scene.drive.clone(),
                frames: population.frames,
            };
            cx.change(change, entered.is_gesture);
        }
    });
    if cx.is_comparing() {
        side_captions(ui, cx, |side, _| cx.stats(side).map_or_default(|stats| headline(&stats.population)));
    } else {
        let remark = |population: &Population| match (population.is_steady, population.peak > pool) {
            (true, false) => ("rate × mean flight time".to_owned(), theme::TEXT_DIM),
            (false, false) => (format!("the mean with the music; it peaks at {:.0}", population.peak), theme::TEXT_DIM),
            (_, true) => (format!("peaks at {:.0}; the pool holds {pool}", population.peak), theme::WARNING),
        };
        captions(
            ui,
            population.map_or_default(|population| [(headline(&population), theme::TEXT), remark(&population)]),
        );
    }

    let transport = &cx.workspace.playback.transport;
    let (unit, unit_secs) =
        if clock::seconds(transport.last_frame()) > 150.0 { ("time, min", 60.0) } else { ("time, s", 1.0) };
    let time = move |frame: u32| (clock::seconds(frame) / unit_secs) as f32;
    let (end, playhead) = (time(transport.last_frame()), time(transport.playhead().frame));
    let sides: Vec<_> = cx.sides().filter_map(|(side, _)| Some((side, cx.stats(side)?))).collect();
    let reached =
        sides.iter().flat_map(|(_, stats)| &stats.counts).map(|count| count.in_pool as f32).fold(0.0, f32::max);
    let tallest = sides.iter().map(|(_, stats)| stats.population.mean).chain([reached]);
    let tallest = tallest.fold(8.0, f32::max) * 1.3;
    let step = round_up(f64::from(tallest) / 8.0) as f32;
    let top = (tallest / step).ceil() * step;
    let is_comparing = cx.is_comparing();
    let shown = plot(ui, "Population plot", [unit, "marks"], [[0.0, 0.0], [end, top]], move |plot| {
        for (side, stats) in sides {
            let (color, counts, mean) = (theme::side(side), &stats.counts, stats.population.mean);
            let series = |count: fn(&Count) -> usize| {
                counts.iter().map(move |at| [time(stats.drive.rows_before() + at.frame), count(at) as f32])
            };
            plot.line(side_curve(series(|count| count.in_view), side, is_comparing, 0.45));
            plot.line(side_curve(series(|count| count.in_pool), side, is_comparing, 1.0));
            plot.line(
                curve([[0.0, mean], [end, mean]], if is_comparing { color } else { theme::CREST_GUIDE })
                    .width(1.0)
                    .style(LineStyle::dashed_dense()),
            );
        }
        if pool <= top {
            plot.line(curve([[0.0, pool], [end, pool]], theme::WARNING).width(1.0));
            plot.text(label(
                [end / 2.0, pool],
                if reached >= pool { "the pool is full" } else { "pool limit" },
                Align2::CENTER_BOTTOM,
                theme::WARNING,
            ));
        }
        plot.line(curve([[playhead, 0.0], [playhead, top]], theme::TEXT).width(1.0));
    });
    let mut corner = shown.transform.frame().right_top() - egui::vec2(0.0, 12.0);
    for (name, color) in
        [("mean", theme::CREST_GUIDE), ("in view", theme::ACCENT.gamma_multiply(0.6)), ("in the pool", theme::ACCENT)]
            .into_iter()
            .filter(|_| !is_comparing)
    {
        corner.x -= ui.painter().text(corner, Align2::RIGHT_TOP, name, theme::TINY, color).width() + 8.0;
    }
    if let Some(pointer) = shown.response.interact_pointer_pos() {
        let frame = clock::frame_at(shown.transform.value_from_position(pointer).x * unit_secs);
        cx.act(Action::Seek(frame));
    }
    shown.response.on_hover_text(
        "The simulated count: bright in the pool, dim in view. The dashes are the mean that the preset asks for. Click to go to a time.",
    );
}
