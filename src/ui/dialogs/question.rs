//! The workspace's questions and reports.

use super::{buttons, centred, is_entered, modal};
use crate::ui::context::Cx;
use crate::ui::{theme, widgets};
use crate::workspace::{Action, Answer, Question};

pub fn show(ctx: &egui::Context, cx: &mut Cx<'_>, question: &Question) {
    let (choices, heading) = (question.choices(), question.heading());
    let mut answer = None;
    let is_escaped = !modal(ctx, centred(&heading), 420.0, |ui| {
        ui.heading(&heading);
        egui::ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
            for line in question.lines() {
                match question {
                    Question::Flashes { .. } => ui.label(widgets::prose(&line, theme::BODY, theme::TEXT)),
                    // The others name files, where a backtick is only a backtick.
                    _ => ui.label(line),
                };
            }
        });
        let is_entered = is_entered(ui);
        answer = buttons(ui, choices.iter().map(|(_, label)| *label))
            .or(is_entered.then_some(0))
            .map(|index| choices[index].0);
        true
    });
    if let Some(answer) = answer.or(is_escaped.then_some(Answer::Cancel)) {
        cx.act(Action::Answer(answer));
    }
}
