//! How a param moves: its expression, the numbers in it, reactions, smoothing and hold.

use egui::{Sense, Shape, Stroke, Ui, pos2, vec2};

use super::{expression_field, row};
use crate::analysis::Extent;
use crate::expr::{Expr, number};
use crate::preset::{Address, Edit, Hold, Reaction, Smoothing};
use crate::ui::context::{CurrentFrame, Cx, FORECAST_SECS, Request};
use crate::ui::number_field::NumberField;
use crate::ui::{theme, widgets};
use crate::workspace::{Action, Change, Side};

/// More numbers than this are better edited as text.
const MAX_NUMBERS: usize = 24;

#[derive(Default)]
pub struct MotionEditor {
    draft: Option<expression_field::Draft>,
    /// The power of ten of each number. It is fixed for the length of a drag, which would run away as the number grew.
    magnitudes: [i32; MAX_NUMBERS],
    reaction: Option<Reaction>,
    /// For the next reaction, while the expression has none.
    amount: Option<f32>,
}

impl MotionEditor {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame, param: Address) {
        egui::Frame::NONE
            .stroke((1.0, theme::LIVE.gamma_multiply(0.35)))
            .corner_radius(theme::RADIUS)
            .inner_margin(7)
            .outer_margin(egui::Margin::symmetric(0, 2))
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing = vec2(3.0, 4.0);
                let (preset, default) = (now.preset(), number::write(param.spec().default));
                if let Some(text) = expression_field::show(
                    ui,
                    preset,
                    &format!("Expression for {}", param.label()),
                    preset.expr(param).map_or(&default, Expr::text),
                    &mut self.draft,
                ) {
                    cx.edit(Edit::Expression(param, text));
                }
                if let Some(expr) = preset.expr(param).filter(|expr| !expr.is_plain_number()) {
                    self.numbers(ui, cx, param, expr);
                }
                self.react(ui, cx, now, param);
                if preset.moves(param) {
                    timing(ui, cx, now, param);
                    forecast(ui, cx, now, param);
                }
                ui.horizontal(|ui| {
                    let freeze =
                        ui.add_enabled(preset.moves(param) && now.raw[param].is_finite(), egui::Button::new("Freeze"));
                    if freeze.on_hover_text("Turn it into the value that it has now").clicked() {
                        let value = number::write(number::round(now.raw[param], param.spec().decimals().max(3)));
                        cx.edit_as(
                            format!("Freeze {}", param.label()),
                            vec![
                                Edit::Expression(param, value),
                                Edit::Smoothing(param, Smoothing::default()),
                                Edit::Hold(param, None),
                            ],
                        );
                    }
                    if ui.button("Sweep").on_hover_text("See several values of its base at once").clicked() {
                        cx.ask(Request::Sweep(param));
                    }
                    if param.spec().unit.is_angular() {
                        widgets::caption(ui, "  Expressions are in radians.", theme::TEXT_DIM);
                    }
                });
            });
    }

    /// The expression again, with a field in the place of each number.
    fn numbers(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, param: Address, expr: &Expr) {
        let (text, numbers) = (expr.text(), expr.numbers());
        if numbers.is_empty() || numbers.len() > MAX_NUMBERS {
            return;
        }
        let between = |ui: &mut Ui, words: &str| {
            for word in words.split_whitespace() {
                ui.add(egui::Label::new(egui::RichText::new(word).monospace().color(theme::TEXT_DIM)).extend());
            }
        };
        ui.horizontal_wrapped(|ui| {
            let mut shown = 0;
            for (index, (span, value)) in numbers.into_iter().enumerate() {
                between(ui, &text[shown..span.start]);
                if ui.ctx().dragged_id().is_none() {
                    self.magnitudes[index] =
                        if value == 0.0 { 0 } else { value.abs().log10().floor().clamp(-3.0, 6.0) as i32 };
                }
                let magnitude = self.magnitudes[index];
                let (reach, name) = (10_f32.powi(magnitude + 1), format!("Number {} of {}", index + 1, param.label()));
                let field = NumberField::new(&name, value, 0.0..=reach / 2.0, (1 - magnitude).max(0) as usize);
                let (_, entered) =
                    field.bar(None).unbounded().width(10.0 + 7.0 * span.len().clamp(3, 8) as f32).show(ui);
                cx.enter(Side::A, entered, |value| {
                    Edit::Expression(
                        param,
                        format!("{}{}{}", &text[..span.start], number::write(value), &text[span.end..]),
                    )
                });
                shown = span.end;
            }
            between(ui, &text[shown..]);
        });
    }

    /// The amount is that of the chosen reaction's term in the expression. With none there, it is kept for the next.
    fn react(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame, param: Address) {
        let (spec, preset) = (param.spec(), now.preset());
        let present = |reaction: Reaction| Some((reaction, reaction.amount_in(preset, param)?));
        let chosen = self.reaction.and_then(present).or_else(|| Reaction::ALL.into_iter().find_map(present));
        let unused_amount = || self.amount.unwrap_or_else(|| Reaction::usual_amount(param, preset));
        let amount = chosen.map_or_else(unused_amount, |(_, amount)| amount);
        let change = |reaction: Reaction, amount: f32| Change::Edit {
            side: Side::A,
            edits: reaction.edits(preset, param, amount),
            label: Some(format!("{} reacts to {} by {}", spec.label, reaction.label(), spec.show(amount))),
        };
        let label = chosen.map_or("React by adding".to_owned(), |(reaction, _)| format!("Add on {}", reaction.label()));
        widgets::labelled(ui, &label, |ui| {
            let name = format!("Reaction amount for {}", spec.label);
            let width = spec.slider.end() - spec.slider.start();
            let field =
                NumberField::of_param(&name, param, amount).range(-width / 2.0..=width / 2.0).bar(Some(theme::LIVE));
            let (response, entered) = field.show(ui);
            response.on_hover_text("How much the reaction chosen below adds at its peak");
            match (entered, chosen) {
                (Some(entered), Some((reaction, _))) => cx.change(change(reaction, entered.value), entered.is_gesture),
                (Some(entered), None) => self.amount = Some(entered.value),
                (None, _) => {}
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding.x = 5.0;
            ui.add_space(9.0);
            ui.weak("×");
            for reaction in Reaction::ALL {
                let is_present = present(reaction).is_some();
                let text =
                    egui::RichText::new(reaction.label()).color(if is_present { theme::LIVE } else { theme::TEXT });
                let button = egui::Button::new(text).selected(chosen.is_some_and(|(chosen, _)| chosen == reaction));
                let help = if is_present {
                    "Change its amount above".to_owned()
                } else {
                    format!("Add {}", reaction.term(amount))
                };
                if ui.add(button).on_hover_text(help).clicked() {
                    self.reaction = Some(reaction);
                    ui.ctx().request_repaint();
                    if !is_present {
                        cx.act(Action::Change(change(reaction, amount)));
                    }
                }
            }
        });
    }
}

fn timing(ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame, param: Address) {
    let Some(binding) = now.preset().bindings.get(&param) else { return };
    let Smoothing { attack, release } = binding.smoothing;
    for (name, seconds, help) in
        [("Attack", attack, "How slowly it rises"), ("Release", release, "How slowly it falls")]
    {
        let (response, entered) =
            widgets::labelled(ui, name, |ui| NumberField::new(name, seconds, 0.0..=2.0, 2).symbol(" s").show(ui));
        response.on_hover_text(help);
        cx.enter(Side::A, entered, |value| {
            Edit::Smoothing(
                param,
                if name == "Attack" {
                    Smoothing { attack: value.max(0.0), release }
                } else {
                    Smoothing { attack, release: value.max(0.0) }
                },
            )
        });
    }
    let period = if let Some(Hold::Seconds(seconds)) = binding.hold { seconds } else { 0.5 };
    let holds = [
        (None, "Off", "Take a new value on every frame"),
        (Some(Hold::Beat), "Beat", "Take a new value on each hit, which `beat` marks"),
        (Some(Hold::Bar), "Bar", "Take a new value on each bar"),
        (Some(Hold::Seconds(period)), "Timed", "Take a new value every so many seconds"),
    ];
    if let Some(hold) = widgets::labelled(ui, "Hold", |ui| widgets::segmented(ui, binding.hold, &holds)) {
        cx.edit(Edit::Hold(param, hold));
    }
    if let Some(Hold::Seconds(_)) = binding.hold {
        let (response, entered) = widgets::labelled(ui, "Every", |ui| {
            NumberField::new("Hold time", period, 0.02..=4.0, 2).symbol(" s").show(ui)
        });
        response.on_hover_text("How long each value is held");
        cx.enter(Side::A, entered, |seconds| Edit::Hold(param, Some(Hold::Seconds(seconds.max(0.01)))));
    }
}

/// The value over the next few seconds.
fn forecast(ui: &mut Ui, cx: &Cx<'_>, now: &CurrentFrame, param: Address) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 44.0), Sense::hover());
    let values = &now.forecast;
    let extent = cx
        .document()
        .a()
        .stats()
        .and_then(|stats| stats.params.get(&param).copied())
        .unwrap_or_else(|| values.iter().copied().collect::<Extent>());
    ui.painter().rect_filled(rect, theme::RADIUS, theme::SUNKEN);
    let inner = rect.shrink(4.0).with_min_x(rect.left() + 46.0);
    let height = |value: f32| {
        if extent.is_wider_than(0.0) {
            egui::remap_clamp(value, extent.min..=extent.max, inner.bottom()..=inner.top())
        } else {
            inner.center().y
        }
    };
    let point = |(index, value): (usize, &f32)| {
        pos2(inner.left() + inner.width() * index as f32 / values.len() as f32, height(*value))
    };
    ui.painter().add(Shape::line(
        values.iter().enumerate().map(point).filter(|point| point.is_finite()).collect(),
        Stroke::new(1.3, theme::LIVE),
    ));
    for (value, anchor) in [(extent.max, egui::Align2::LEFT_TOP), (extent.min, egui::Align2::LEFT_BOTTOM)]
        .into_iter()
        .filter(|(value, _)| value.is_finite())
    {
        ui.painter().text(
            anchor.pos_in_rect(&rect.shrink(3.0)),
            anchor,
            row::live_value(param, value),
            theme::TINY,
            theme::TEXT_DIM,
        );
    }
    response.on_hover_text(format!(
        "The next {FORECAST_SECS} seconds. It is {} now.",
        row::live_value(param, now.raw[param])
    ));
}
