//! A mark's light over its life, and the verdicts on its birth and death.

use egui::{Align2, Color32, Ui};
use egui_plot::{LineStyle, Span};

use super::{captions, curve, label, plot, ranges, side_captions, side_curve};
use crate::analysis::{ARRIVAL_SECS, Birth, Death, peak_light};
use crate::expr::number::show_fixed;
use crate::preset::Param::{Lifetime, SpawnFade};
use crate::sim::envelope;
use crate::ui::context::{CurrentFrame, Cx};
use crate::ui::{theme, widgets};
use crate::workspace::Side;

pub fn birth_color(birth: Birth) -> Color32 {
    match birth {
        Birth::NothingToPay | Birth::SoftSpark => theme::TEXT_DIM,
        Birth::Paid => theme::GOOD,
        Birth::Unpaid => theme::WARNING,
        Birth::Unpayable | Birth::DarkSpot => theme::ERROR,
    }
}

pub fn death_color(death: Death) -> Color32 {
    if death.is_unpayable() { theme::ERROR } else { theme::TEXT_DIM }
}

pub fn show(ui: &mut Ui, cx: &Cx<'_>, now: &CurrentFrame) {
    let (stats, fade) = (cx.stats(Side::A), now.values[SpawnFade]);
    let arrival = |now: &CurrentFrame| format!("{} s", show_fixed(now.values.arrival_secs(), 2));
    ui.horizontal(|ui| {
        ui.label(widgets::title("Light over life")).on_hover_text(format!("A mark born in view seems to switch on. It fades in if its arrival takes {ARRIVAL_SECS} s or more, which is spawn fade × lifetime. A pop that no fade can hide is unpayable."));
        widgets::from_right(ui, |ui| {
            widgets::caption(ui, format!("peaks at {:.0} %", 100.0 * peak_light(fade)), theme::TEXT_DIM)
        });
    });
    let birth_line = |birth: Birth, now: &CurrentFrame| match birth {
        Birth::NothingToPay => format!("Birth: {}", birth.label()),
        Birth::DarkSpot => format!("Birth: {}, as a dark spot", birth.label()),
        _ => format!("Birth: {}, arrives in {}", birth.label(), arrival(now)),
    };
    if cx.is_comparing() {
        side_captions(ui, cx, |side, now| cx.stats(side).map_or_default(|stats| birth_line(stats.pops.birth(), now)));
    } else {
        let lines = stats.map(|stats| (stats.pops.birth(), stats.pops.death())).map(|(birth, death)| {
            let how = if death == Death::DarkSpot { ", as a dark spot" } else { "" };
            [
                (birth_line(birth, now), birth_color(birth)),
                (format!("Death: {}{how}", death.label()), death_color(death)),
            ]
        });
        captions(ui, lines.unwrap_or_default());
    }

    ranges(ui, cx, 2, " s", |stats| stats.arrival_secs);
    let longest = cx.sides().map(|(_, now)| now.values[Lifetime]).fold(0.0, f32::max);
    plot(ui, "Light plot", ["age, s", "light"], [[0.0, 0.0], [longest, 1.2]], |plot| {
        if let Some(ages) = stats.and_then(|stats| stats.life_in_view) {
            let [first, last] = ages.map(|share| share * now.values[Lifetime]);
            plot.span(
                Span::new("", f64::from(first)..=f64::from(last))
                    .fill(theme::TEXT.gamma_multiply(0.06))
                    .border_width(0.0),
            );
            plot.text(label([first.midpoint(last), 1.18], "in view", Align2::CENTER_TOP, theme::TEXT_DIM));
        }
        let light = |lifetime: f32, fade: f32| {
            (0..=100_u8)
                .map(move |step| f32::from(step) / 100.0)
                .map(move |life| [life * lifetime, envelope(life, fade)])
        };
        if fade > 0.0 && !cx.is_comparing() {
            plot.line(curve(light(now.values[Lifetime], 0.0), theme::TEXT_FAINT).width(1.0));
        }
        for (side, now) in cx.sides() {
            let (lifetime, fade, color) = (now.values[Lifetime], now.values[SpawnFade], theme::side(side));
            plot.line(side_curve(light(lifetime, fade), side, cx.is_comparing(), 1.0));
            if fade > 0.0 {
                plot.line(
                    curve([[fade * lifetime, 0.0], [fade * lifetime, envelope(fade, fade)]], color)
                        .width(1.0)
                        .style(LineStyle::dashed_dense()),
                );
                plot.text(label(
                    [fade * lifetime, 0.2 + 0.18 * side as u8 as f32],
                    format!(" {}", arrival(now)),
                    Align2::LEFT_BOTTOM,
                    color,
                ));
            }
        }
    });
}
