//! The switches and the choices of feedback and the kaleidoscope, above their params.

use egui::Ui;

use crate::preset::{Choice, Edit, Param, Stages};
use crate::ui::context::{CurrentFrame, Cx};
use crate::ui::widgets::Explained;
use crate::ui::{Command, widgets};
use crate::workspace::stage_edits;

/// A row of its words. `helps` are in their order.
pub fn choice(ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame, choice: Choice, helps: &[&str]) {
    let labels = Vec::from_iter(choice.words().iter().map(|word| word[..1].to_uppercase() + &word[1..]));
    let words = choice.words().iter().zip(&labels).zip(helps);
    let words = Vec::from_iter(words.map(|((word, label), help)| (*word, label.as_str(), *help)));
    let segments = |ui: &mut Ui| {
        ui.spacing_mut().button_padding.x = 4.0;
        widgets::segmented(ui, now.preset().routing.word(choice), &words)
    };
    if let Some(word) = widgets::labelled(ui, choice.label(), segments) {
        cx.edit(Edit::Choose(choice, word));
    }
}

/// Returns whether it has just been switched on, or off.
fn switch(ui: &mut Ui, name: &str, is_on: bool, help: &str) -> Option<bool> {
    let mut wanted = is_on;
    ui.checkbox(&mut wanted, "On").accessible_name(format!("{name} on")).explained(help);
    (wanted != is_on).then_some(wanted)
}

pub fn feedback(ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame) {
    let (preset, stages) = (now.preset(), now.values.stages());
    let is_on = stages.feedback
        || stages.trails && Stages::FEEDBACK_SWITCHES.into_iter().any(|param| preset.moves(now.address(param)));
    match widgets::labelled(ui, "", |ui| {
        switch(ui, "Feedback", is_on, "Move the trails, for tunnels, spirals and smoke")
    }) {
        Some(true) => cx.edit_as("Feedback on", stage_edits::feedback_on(&now.values)),
        Some(false) => cx.edit_as("Feedback off", stage_edits::off(preset, &Stages::FEEDBACK_SWITCHES)),
        None => {}
    }
    if !stages.trails && !preset.moves(now.address(Param::Trails)) {
        widgets::labelled(ui, "", |ui| widgets::hint(ui, "It needs trails. Any change here switches them on."));
    }
    let warps =
        ["Only zoom, turn and drift", "Twists the middle", "Gathers the trails into rings", "Draws the rim inward"];
    choice(ui, cx, now, Choice::Warp, &warps);
    choice(
        ui,
        cx,
        now,
        Choice::TrailBlend,
        &["Each pixel keeps the brighter of now and the past", "The past piles up, for glow and smoke"],
    );
}

pub fn kaleidoscope(ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame) {
    widgets::labelled(ui, "", |ui| {
        match switch(ui, "Kaleidoscope", now.preset().may_fold(), "Fold one slice of the picture into mirrored wedges")
        {
            Some(true) => cx.edit_as(
                "Kaleidoscope on",
                stage_edits::kaleidoscope_on(&now.scene, cx.workspace.playback.playhead().frame),
            ),
            Some(false) => {
                cx.edit_as("Kaleidoscope off", stage_edits::off(now.preset(), &Stages::KALEIDOSCOPE_SWITCHES))
            }
            None => {}
        }
        ui.add_space(12.0);
        let unfold =
            egui::Button::selectable(cx.document().monitor.is_unfolded, "Show the slice").frame_when_inactive(true);
        cx.control(ui, Command::Unfold, unfold);
    });
}
