//! The steady count that the preset asks for, over the count that it really reaches.

use egui::{Align2, Ui};
use egui_plot::LineStyle;

use super::{captions, curve, label, plot, ranges, side_captions, side_curve};
use crate::analysis::Count;
use crate::expr::number::{round, round_up, show_fixed};
use crate::preset::Param::SpawnRate;
use crate::sim::clock;
use crate::ui::context::{Cx, Now};
use crate::ui::number_field::NumberField;
use crate::ui::{theme, widgets};
use crate::workspace::Side;

const HELP: &str =
    "The steady count: rate × mean flight time. Type the count that you want, and the rate is solved for it.";

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, now: &Now) {
    let (population, pool) = (now.figures.population, now.scene.display.tier.pool() as f32);
    ui.horizontal(|ui| {
        ui.label(widgets::title("Population")).on_hover_text(HELP);
        if cx.is_editable() {
            let field =
                NumberField::new("Steady population", population.steady.round(), 0.0..=3000.0, 0).bar(None).width(64.0);
            let (response, entered) = widgets::from_right(ui, |ui| field.show(ui));
            response.on_hover_text(HELP);
            if let Some(rate) = entered.and_then(|entered| population.rate_for(entered.value)) {
                cx.enter(Side::A, entered, |_| now.edit_to(SpawnRate, round(rate, 1)));
            }
        }
    });
    let headline = |now: &Now| {
        let population = now.figures.population;
        format!(
            "{:.0}/s × {} s = {:.0}, {:.0} in view",
            now.values[SpawnRate],
            show_fixed(population.flight_secs, 2),
            population.steady,
            population.in_view
        )
    };
    if cx.is_comparing() {
        side_captions(ui, cx, headline);
        ranges(ui, cx, 0, "", |census| census.population);
    } else {
        let range = cx.document().a().census().map(|census| census.population).filter(|range| range.is_wider_than(2.0));
        let remark = range.map_or("rate × mean flight time".to_owned(), |range| {
            format!("asks for {:.0} to {:.0} with the music", range.min, range.max)
        });
        let capped = (population.steady > pool && range.is_none())
            .then(|| (format!("but the pool holds only {pool}"), theme::WARNING));
        captions(ui, [(headline(now), theme::TEXT), capped.unwrap_or((remark, theme::TEXT_DIM))]);
    }

    let transport = &cx.workspace.transport;
    let (end, playhead) = (transport.length_secs() as f32, clock::seconds(transport.playhead().frame) as f32);
    let sides: Vec<_> = cx
        .sides()
        .map(|(side, now)| (side, now, cx.document().version(side).and_then(|version| version.census())))
        .collect();
    // A steady rate's line is always in sight. A moving one may leap far past anything that is reached.
    let tallest = sides.iter().flat_map(|(_, now, census)| {
        let reached = census.iter().flat_map(|census| &census.counts).map(|count| count.in_pool as f32);
        reached.chain((!now.preset().moves(SpawnRate)).then_some(now.figures.population.steady))
    });
    let tallest = tallest.fold(8.0, f32::max) * 1.3;
    let step = round_up(f64::from(tallest) / 8.0) as f32;
    let top = (tallest / step).ceil() * step;
    let is_comparing = cx.is_comparing();
    let shown = plot(ui, "Population plot", ["time, s", "marks"], [[0.0, 0.0], [end, top]], move |plot| {
        for (side, now, census) in sides {
            let (color, counts) = (theme::side(side), census.map_or(&[][..], |census| &census.counts));
            let series = |count: fn(&Count) -> usize| {
                counts.iter().map(move |at| [clock::seconds(at.frame) as f32, count(at) as f32])
            };
            plot.line(side_curve(series(|count| count.in_view), side, is_comparing, 0.45));
            plot.line(side_curve(series(|count| count.in_pool), side, is_comparing, 1.0));
            // A line that leapt with every beat would say less than its mean.
            let mean = census.filter(|_| now.preset().moves(SpawnRate)).map(|census| census.mean_population);
            let steady = mean.unwrap_or(now.figures.population.steady);
            plot.line(
                curve([[0.0, steady], [end, steady]], if is_comparing { color } else { theme::CREST_GUIDE })
                    .width(1.0)
                    .style(LineStyle::dashed_dense()),
            );
        }
        if pool <= top {
            plot.line(curve([[0.0, pool], [end, pool]], theme::WARNING).width(1.0));
            plot.text(label([end / 2.0, pool], "the pool is full", Align2::CENTER_BOTTOM, theme::WARNING));
        }
        plot.line(curve([[playhead, 0.0], [playhead, top]], theme::TEXT).width(1.0));
    });
    let mut corner = shown.transform.frame().right_top() - egui::vec2(0.0, 12.0);
    for (name, color) in
        [("steady", theme::CREST_GUIDE), ("in view", theme::ACCENT.gamma_multiply(0.6)), ("in the pool", theme::ACCENT)]
            .into_iter()
            .filter(|_| !is_comparing)
    {
        corner.x -= ui.painter().text(corner, Align2::RIGHT_TOP, name, theme::TINY, color).width() + 8.0;
    }
    if let Some(pointer) = shown.response.interact_pointer_pos() {
        let frame = clock::frame_at(shown.transform.value_from_position(pointer).x);
        cx.act(move |workspace| workspace.transport.seek(frame));
    }
    shown.response.on_hover_text(
        "The simulated count: bright in the pool, dim in view. The dashes are the steady count, or its mean if the rate moves. Click to go to a time.",
    );
}
