//! The list of findings, with their fixes.

use egui::{Button, Label, RichText, Sense, Ui};
use lucide_icons::Icon;

use super::context::{Cx, Request};
use super::widgets::{self, IconButton};
use super::{Command, review, theme};
use crate::expr::number;
use crate::lint::{Code, Finding, Severity};
use crate::preset::syntax::Lines;
use crate::preset::{Edit, Param};
use crate::sim::clock;
use crate::workspace::{Action, Side, Standing};

/// A file with more than this is better fixed from the top.
const MAX_LISTED: usize = 40;

/// What it needs while there is nothing to list but what has been dismissed.
pub fn height_if_empty(cx: &Cx<'_>) -> Option<f32> {
    let reviewed = Side::BOTH.into_iter().filter_map(|side| cx.workspace.reviews.standing(side));
    let rows = 1 + reviewed.count() + dismissed(cx).count().min(3);
    (cx.findings().next().is_none() && cx.document().crash().is_none()).then_some(11.0 + 23.0 * rows as f32)
}

/// One for each code.
fn dismissed<'a>(cx: &Cx<'a>) -> impl Iterator<Item = &'a Finding> + use<'a> {
    let mut all = cx.all_findings();
    all.dedup_by_key(|finding| finding.code);
    all.retain(|finding| cx.is_dismissed(finding));
    all.into_iter()
}

/// `open` is the one finding that is shown in full, so that the titles of the rest stay in sight.
pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, open: &mut usize) {
    let count = cx.findings().count();
    ui.horizontal(|ui| {
        ui.label(widgets::title(if cx.is_comparing() { "Findings for A" } else { "Findings" }));
        if count == 0 && cx.workspace.reviews.standing(Side::A).is_some_and(|standing| standing != Standing::Done) {
            ui.weak("None so far");
        } else if count == 0 && cx.document().findings().is_some() {
            ui.label(widgets::icon(Icon::CircleCheck).color(theme::GOOD));
            ui.colored_label(theme::GOOD, "No problems found").on_hover_text(
                "Pops, a full pool, flashing, a deaf picture and mistakes in the file are listed here, each with a fix.",
            );
        }
        for severity in [Severity::Error, Severity::Warning, Severity::Note] {
            let ((icon, color), count) =
                (theme::severity(severity), cx.findings().filter(|finding| finding.severity == severity).count());
            if count > 0 {
                ui.label(widgets::icon(icon).color(color)).on_hover_text(severity.name());
                widgets::caption(ui, count.to_string(), color);
            }
        }
    });
    review::summary(ui, cx);
    if let Some(crash) = cx.document().crash() {
        widgets::crash(ui, crash);
    }
    *open = if *open < count { *open } else { 0 };
    let lines = Lines::new(if count > 0 { cx.document().text() } else { "" });
    egui::ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| {
        for (index, finding) in cx.findings().take(MAX_LISTED).enumerate() {
            ui.push_id(index, |ui| {
                let is_stale =
                    finding.code.needs_pixels() && cx.workspace.reviews.standing(Side::A) == Some(Standing::Stale);
                if is_stale {
                    // Its fix was proven on another text.
                    ui.disable();
                }
                if heading(ui, cx, finding, &lines) {
                    *open = index;
                }
                if index == *open {
                    details(ui, cx, finding);
                    ui.add_space(4.0);
                }
            });
        }
        if count > MAX_LISTED {
            widgets::hint(ui, format!("And {} more.", count - MAX_LISTED));
        }
        for dismissed in dismissed(cx) {
            ui.horizontal(|ui| {
                widgets::caption(
                    ui,
                    format!("Dismissed in this preset: {}", dismissed.code.title()),
                    theme::TEXT_FAINT,
                )
                .on_hover_text(&dismissed.message);
                if ui
                    .add(IconButton::new(Icon::Eye, "Restore").small())
                    .on_hover_text("List this finding again")
                    .clicked()
                {
                    cx.edit(Edit::Allow(dismissed.code.name().to_owned(), false));
                }
            });
        }
    });
}

/// Returns whether it was clicked.
fn heading(ui: &mut Ui, cx: &mut Cx<'_>, finding: &Finding, lines: &Lines<'_>) -> bool {
    let (icon, color) = theme::severity(finding.severity);
    ui.horizontal(|ui| {
        ui.label(widgets::icon(icon).color(color));
        let title = RichText::new(finding.code.title()).font(theme::strong(12.5)).color(color);
        let response = ui.add(Label::new(title).sense(Sense::click())).on_hover_cursor(egui::CursorIcon::PointingHand);
        let is_clicked =
            response.on_hover_text(format!("{}: click to read it and go there", finding.code.name())).clicked();
        if is_clicked {
            finding.moment.inspect(|frame| cx.act(Action::GoTo(*frame)));
            let param = finding.params.first().filter(|_| !cx.workspace.settings.layout.shows_text);
            cx.ask(param.map_or(Request::RevealText(finding.span.start), |param| Request::RevealParam(*param)));
        }
        if let Some(emitter) = finding.emitter {
            widgets::caption(ui, emitter.label(), theme::emitter(emitter));
        }
        if !finding.code.is_about_the_look() {
            widgets::caption(ui, format!("line {}", lines.line(finding.span.start)), theme::TEXT_DIM);
        }
        if finding.severity < Severity::Error && cx.is_editable() {
            let dismiss = IconButton::new(Icon::EyeOff, "Dismiss").small().resting(theme::TEXT_FAINT);
            if widgets::from_right(ui, |ui| ui.add(dismiss))
                .on_hover_text("This is meant: stop listing it for this file")
                .clicked()
            {
                cx.edit(Edit::Allow(finding.code.name().to_owned(), true));
            }
        }
        is_clicked
    })
    .inner
}

fn details(ui: &mut Ui, cx: &mut Cx<'_>, finding: &Finding) {
    ui.label(widgets::prose(&finding.message, theme::SMALL, theme::TEXT_DIM));
    let comparison = match finding.code {
        Code::UnpayablePop if finding.params.iter().any(|param| param.param() == Param::Occlude) => None,
        Code::SpawnPop | Code::UnpayablePop => Some((Command::CompareFade, "Compare fades")),
        Code::ShapeNotInEngine => Some((Command::CompareLine, "Compare with the line")),
        _ => None,
    };
    if finding.fixes.is_empty() && comparison.is_none() && finding.moment.is_none() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for fix in &finding.fixes {
            if ui
                .add(Button::new(&fix.label).fill(theme::SELECTED))
                .on_hover_text("Make this fix, as one step that can be undone")
                .clicked()
            {
                if fix.is_repair() {
                    cx.ask(Request::Command(Command::Repair))
                } else {
                    cx.edit_as(&fix.label, fix.edits.clone())
                }
            }
        }
        if let Some(frame) = finding.moment {
            let button = ui.button(format!("Go to {}", number::show_time(clock::seconds(frame), 0)));
            if button.on_hover_text("Move the playhead to where this happens").clicked() {
                cx.act(Action::GoTo(frame));
            }
        }
        if let Some((command, label)) = comparison {
            if let Some(emitter) = finding.emitter.filter(|emitter| *emitter != cx.document().emitter(Side::A)) {
                if ui.button(format!("Edit {}", emitter.name())).clicked() {
                    cx.act(Action::SelectEmitter(emitter));
                }
            } else {
                cx.control(ui, command, Button::new(label));
            }
        }
    });
}
