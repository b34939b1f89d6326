//! One param: its label, its number, its buttons, and its expression if it has one.

use egui::{Color32, Response, RichText, Sense, Ui, vec2};
use lucide_icons::Icon;

use super::reactions;
use crate::expr::number;
use crate::preset::{Address, Clip, Edit, Param};
use crate::shape::Direction;
use crate::ui::context::{CurrentFrame, Cx, Request};
use crate::ui::highlight::Highlight;
use crate::ui::number_field::{self, Entered, Entry, NumberField};
use crate::ui::widgets::{self, Described, Explained, IconButton};
use crate::ui::{Command, theme};
use crate::workspace::{Action, Change, CompareWith, PresetPart, Side};

/// What the three buttons take at the right of a row.
pub const BUTTONS_WIDTH: f32 = 3.0 * (theme::ROW_HEIGHT - 1.0) + 3.0;

/// Returns whether its expression editor is to be opened or closed.
pub fn show(
    ui: &mut Ui,
    cx: &mut Cx<'_>,
    now: &CurrentFrame,
    param: Address,
    is_editing: bool,
    is_revealed: bool,
    comment: Option<&str>,
) -> bool {
    let preset = now.preset();
    let (is_set, expr) = (preset.expr(param).is_some(), preset.expr(param).filter(|expr| !expr.is_plain_number()));
    let is_pointed_at = ui.rect_contains_pointer(ui.cursor().with_max_y(ui.cursor().top() + theme::ROW_HEIGHT));
    let quiet = |is_relevant: bool| if is_relevant || is_pointed_at { theme::TEXT_FAINT } else { Color32::TRANSPARENT };
    let mut toggles_editor = false;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let (label, name) = (label(ui, cx, now, param), param.label());
        let range = cx.stats(Side::A).and_then(|stats| stats.params.get(&param).copied());
        let field = NumberField::of_param(&name, param, preset.base(param)).width(ui.available_width() - BUTTONS_WIDTH);
        let bar = if is_set && why_idle(now, param).is_none() { theme::ACCENT } else { theme::TEXT_FAINT };
        let field = field.bar(Some(bar)).live(preset.moves(param).then_some((now.raw[param], range)));
        let field = base_field(ui, cx, Side::A, param, field);
        if is_revealed {
            field.request_focus();
            field.scroll_to_me(Some(egui::Align::Center));
        }
        if (field.has_focus() || is_pointed_at) && !ui.ctx().text_edit_focused() && take_copy(ui) {
            cx.ask(Request::Copy(Clip::Param(param)));
        }
        for response in [label, field] {
            response.explained_by(|ui| tooltip(ui, cx, now, param)).context_menu(|ui| menu(ui, cx, param, is_set));
        }
        ui.add_space(3.0);
        let mut button = |icon, verb: &str, color, is_on, help: &str| {
            ui.add(IconButton::new(icon, &format!("{verb} {name}")).small().resting(color).on(is_on))
                .explained(help)
                .clicked()
        };
        let color = if expr.is_some() { theme::LIVE } else { theme::TEXT_FAINT };
        toggles_editor = button(
            Icon::AudioWaveform,
            "Animate",
            color,
            is_editing,
            "Make it move: react to the music, write an expression, smooth or hold it",
        );
        if button(
            Icon::Columns2,
            "Compare",
            quiet(param.param() == Param::SpawnFade),
            false,
            "Compare two values side by side",
        ) {
            cx.act(Action::Compare(CompareWith::Param(param)));
        }
        if is_set
            && button(
                Icon::RotateCcw,
                "Reset",
                quiet(false),
                false,
                "Remove it from the file, so that it has its default",
            )
        {
            cx.edit(Edit::Reset(param));
        }
    });
    if let Some(comment) = comment {
        comment_line(ui, comment);
    }
    reactions::rows(ui, cx, preset, param);
    if let Some(expr) = expr.filter(|_| !is_editing && preset.is_written_by_hand(param)) {
        toggles_editor |= expression_line(ui, expr.text(), param, now.raw[param]).clicked();
    }

    toggles_editor
}

/// Shows `field` for the base of a param. It takes an expression too.
pub fn base_field(ui: &mut Ui, cx: &mut Cx<'_>, side: Side, param: Address, field: NumberField<'_>) -> Response {
    let preset = cx.now(side).map(CurrentFrame::preset);
    let (response, entry) = field.show_with_expressions(ui, preset);
    match entry.zip(preset) {
        Some((Entry::Number(entered), _)) => cx.enter(side, Some(entered), |value| Edit::Base(param, value)),
        Some((Entry::Expression(text), preset)) => {
            cx.change(Change::Edit { side, edits: vec![preset.retyped(param, &text)], label: None }, false);
        }
        None => {}
    }
    response
}

/// A label and a field that line up with the params'.
pub fn labelled_field(ui: &mut Ui, label: &str, field: NumberField<'_>) -> (Response, Option<Entered>) {
    widgets::labelled(ui, label, |ui| field.width(ui.available_width() - BUTTONS_WIDTH).show(ui))
}

fn take_copy(ui: &Ui) -> bool {
    ui.input_mut(|input| input.events.extract_if(.., |event| *event == egui::Event::Copy).count() > 0)
}

fn comment_line(ui: &mut Ui, comment: &str) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 13.0), Sense::hover());
    let text = widgets::shortened(comment, 600);
    widgets::paint_line(ui, rect.with_min_x(rect.left() + 14.0), format!("# {text}"), theme::SMALL, theme::COMMENT);
    response.described(egui::Role::Note, &text).explained(text);
}

fn why_idle(now: &CurrentFrame, param: Address) -> Option<&'static str> {
    match (param.param(), now.moment().source.map(|source| source.direction)) {
        (Param::SourceWidth, Some(_)) => Some("With a shape, only Ritmolux's line uses this."),
        (Param::LaunchAngle, Some(Direction::Shape | Direction::Outward)) | (Param::Spread, Some(Direction::Shape)) => {
            Some("The shape gives the direction, so only Ritmolux's line uses this.")
        }
        _ => now.values.why_idle(param.param()),
    }
}

/// With a dot if the param is set, and a badge for its gravest finding.
fn label(ui: &mut Ui, cx: &Cx<'_>, now: &CurrentFrame, param: Address) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(theme::LABEL_WIDTH, theme::ROW_HEIGHT), Sense::CLICK);
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let is_set = now.preset().expr(param).is_some();
    if is_set {
        ui.painter().circle_filled(rect.left_center() + vec2(3.0, 0.0), 2.0, theme::ACCENT);
    }
    let (mut text, badge) = (rect.with_min_x(rect.left() + 9.0), rect.right_center() - vec2(10.0, 0.0));
    let is_a_only = cx
        .document()
        .comparison()
        .is_some_and(|comparison| comparison.other_name().is_none() && !comparison.shares(PresetPart::Param(param)));
    if is_a_only {
        ui.painter().text(badge, egui::Align2::CENTER_CENTER, "A", theme::strong(12.5), theme::side(Side::A));
    } else if let Some((icon, color)) =
        cx.findings().find(|finding| finding.params.contains(&param)).map(|finding| theme::severity(finding.severity))
    {
        widgets::paint_icon(ui.painter(), badge, icon, color);
        text.max.x -= 16.0;
    }
    let color = if why_idle(now, param).is_some() {
        theme::TEXT_FAINT
    } else if is_set {
        theme::TEXT
    } else {
        theme::TEXT_DIM
    };
    let both = if now.other.is_some() && param.param() == Param::Exposure { " (both)" } else { "" };
    widgets::paint_line(ui, text, format!("{}{both}", param.param().label()), theme::BODY, color);
    response
}

fn tooltip(ui: &mut Ui, cx: &Cx<'_>, now: &CurrentFrame, param: Address) {
    let (spec, written) = (param.spec(), now.preset().expr(param));
    let value = written.map_or(format!("is not set, so {}", spec.default), |expr| {
        format!("= \"{}\"", widgets::shortened(expr.text(), 200))
    });
    ui.label(
        RichText::new(format!("{} {value}{}", param.key(), if spec.unit.is_angular() { " (radians)" } else { "" }))
            .monospace()
            .color(theme::CODE_NUMBER),
    );
    ui.label(spec.help);
    why_idle(now, param).map(|reason| ui.colored_label(theme::WARNING, reason));
    for finding in cx.findings().filter(|finding| finding.params.contains(&param)) {
        ui.label(widgets::prose(&finding.message, theme::BODY, theme::severity(finding.severity).1));
    }
    if written.is_some_and(|expr| !expr.is_plain_number()) {
        widgets::hint(ui, "The number is the expression's base. The dot is its value now, and the band its range.");
    }
    widgets::hint(
        ui,
        format!("{} {} Right-click to sweep or copy.", spec.unit.explanation(), number_field::USAGE).trim_start(),
    );
}

fn menu(ui: &mut Ui, cx: &mut Cx<'_>, param: Address, is_set: bool) {
    if ui.button("Compare two values").clicked() {
        cx.act(Action::Compare(CompareWith::Param(param)));
    }
    if ui.button("Sweep several values").clicked() {
        cx.ask(Request::Sweep(param));
    }
    if ui.button("Show on the timeline").clicked() {
        cx.ask(Request::ShowLane(param));
    }
    ui.separator();
    if ui.add_enabled(param.param() != Param::Mix, egui::Button::new("Copy")).clicked() {
        cx.ask(Request::Copy(Clip::Param(param)));
    }
    cx.button(ui, Command::Paste);
    if ui.add_enabled(is_set, egui::Button::new("Reset")).clicked() {
        cx.edit(Edit::Reset(param));
    }
}

/// The value that an expression has now, in the param's unit.
pub fn live_value(param: Address, raw: f32) -> String {
    let spec = param.spec();
    format!(
        "{}{}",
        number::show_fixed(spec.unit.shown(raw), spec.decimals()),
        if spec.unit.is_angular() { spec.unit.symbol() } else { "" }
    )
}

fn expression_line(ui: &mut Ui, text: &str, param: Address, raw: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::CLICK);
    if ui.is_rect_visible(rect) {
        let (code, value) =
            rect.with_min_x(rect.left() + 9.0).split_left_right_at_x(rect.right() - BUTTONS_WIDTH + 3.0);
        let mut job = Highlight::of_expression(&widgets::shortened(&text.replace(char::is_whitespace, " "), 80))
            .job(f32::INFINITY);
        job.wrap = egui::text::TextWrapping::truncate_at_width(code.width() - 6.0);
        job.sections.iter_mut().for_each(|section| section.format.font_id.size = 10.5);
        ui.painter().galley(code.min, ui.painter().layout_job(job), theme::TEXT);
        widgets::paint_line(ui, value, format!("= {}", live_value(param, raw)), theme::SMALL, theme::LIVE);
    }
    response
        .described(egui::Role::Button, format!("Expression of {}", param.label()))
        .on_hover_cursor(egui::CursorIcon::PointingHand)
        .explained("Click to edit the expression")
}
