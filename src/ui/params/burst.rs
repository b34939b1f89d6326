//! So many marks, over so long, on each kick, hit, bar or interval.

use egui::{Button, RichText, Ui};

use super::row::{self, labelled_field};
use super::trigger;
use crate::preset::{Burst, Edit, Param, Reaction, ReactionEdit, Trigger};
use crate::ui::context::{CurrentFrame, Cx};
use crate::ui::number_field::NumberField;
use crate::ui::theme;
use crate::ui::widgets::{self, Explained};
use crate::workspace::{Change, Side};

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame) {
    let (preset, emitter) = (now.preset(), now.emitter());
    let (burst, edit) = (preset.burst(emitter), |burst| Edit::Burst(emitter, Some(burst)));
    widgets::labelled(ui, "On each", |ui| {
        let off = RichText::new("Off").color(if burst.is_none() { theme::TEXT } else { theme::TEXT_DIM });
        let off = ui.add(Button::selectable(burst.is_none(), off)).accessible_name("No burst");
        if off.explained("Only the steady rate").clicked() && burst.is_some() {
            cx.edit(Edit::Burst(emitter, None));
        }
        if let Some(trigger) = trigger::kinds(ui, cx, burst.and_then(|burst| burst.trigger)) {
            cx.edit(edit(Burst { trigger: Some(trigger), ..burst.unwrap_or(Burst::usual(preset, emitter, trigger)) }));
        }
    });
    let Some(burst) = burst else { return };
    if let Some((trigger, is_gesture)) = burst.trigger.and_then(|trigger| trigger::field(ui, "Burst", trigger)) {
        cx.change(Change::of([edit(Burst { trigger: Some(trigger), ..burst })]), is_gesture);
    }
    if let Some((text, is_silent)) = preset.burst_latch(emitter).and_then(|latch| trigger::tally(cx, latch)) {
        let own = if burst.trigger.is_none() { ", by its own latch" } else { "" };
        widgets::labelled(ui, "", |ui| {
            widgets::caption(ui, text + own, if is_silent { theme::WARNING } else { theme::TEXT_DIM });
            if let (Some(kick @ Trigger::Kick(_)), Some(_)) = (burst.trigger, cx.workspace.playback.drive().song())
                && ui
                    .small_button("Fit")
                    .explained("Set the threshold so that this song has about one to a beat")
                    .clicked()
            {
                cx.edit(edit(Burst { trigger: Some(trigger::fitted(cx, kick)), ..burst }));
            }
        });
    }

    let field = NumberField::new("Burst marks", burst.count as f32, 1.0..=2000.0, 0).in_decades(5.0).reaching(6000.0);
    let (response, entered) = labelled_field(ui, "Marks", field);
    response.explained("How many each burst throws, on top of the steady rate");
    cx.enter(Side::A, entered, |count| edit(Burst { count: count as u32, ..burst }));

    let field = NumberField::new("Burst length", burst.secs, Burst::STEP_SECS..=1.0, 2)
        .reaching(8.0)
        .step(Burst::STEP_SECS)
        .symbol(" s");
    let (response, entered) = labelled_field(ui, "Over", field);
    response.explained("How long it takes to throw them. A firing within that time starts it again.");
    cx.enter(Side::A, entered, |secs| edit(Burst { secs, ..burst }));

    let rate = now.address(Param::SpawnRate);
    let field = NumberField::of_param("Rate between bursts", rate, preset.base(rate));
    let response = widgets::labelled(ui, "Rate between", |ui| {
        row::base_field(ui, cx, Side::A, rate, field.width(ui.available_width() - row::BUTTONS_WIDTH))
    });
    response.explained("The steady rate, which each burst comes on top of. It is the same number as Rate.");

    let speed = now.address(Param::LaunchSpeed);
    let variety = preset.reactions(speed).into_iter().find(|it| it.reaction == Reaction::Variety);
    let field = NumberField::of_param("Speed variety", speed, variety.map_or(0.0, |it| it.amount));
    let (response, entered) =
        labelled_field(ui, "Speed variety", field.range(0.0..=preset.base(speed).abs().max(0.5)).reaching(12.0));
    response.explained(
        "How far the speed may be from its base. One frame's marks share a speed, so a longer burst fills in more.",
    );
    cx.enter(Side::A, entered, |amount| Edit::React(speed, ReactionEdit::Set(Reaction::Variety, amount)));
}
