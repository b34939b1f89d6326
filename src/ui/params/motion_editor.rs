//! How a param moves: its expression, the numbers in it, reactions, smoothing and hold.

use egui::{Sense, Shape, Stroke, Ui, pos2, vec2};

use super::{expression_field, reactions, row};
use crate::analysis::Extent;
use crate::expr::{Expr, number};
use crate::preset::{Address, Edit, Hold, Smoothing};
use crate::ui::context::{CurrentFrame, Cx, FORECAST_SECS, Request};
use crate::ui::number_field::NumberField;
use crate::ui::widgets::Explained;
use crate::ui::{theme, widgets};
use crate::workspace::Side;

/// More numbers than this are better edited as text.
const MAX_NUMBERS: usize = 24;

#[derive(Default)]
pub struct MotionEditor {
    draft: Option<expression_field::Draft>,
    /// The power of ten of each number. It is fixed for the length of a drag, which would run away as the number grew.
    magnitudes: [i32; MAX_NUMBERS],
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
                reactions::adder(ui, cx, preset, param);
                widgets::caption(ui, "Or write the expression", theme::TEXT_DIM);
                if let Some(text) = expression_field::show(
                    ui,
                    preset,
                    &format!("Expression for {}", param.label()),
                    preset.expr(param).map_or(&default, Expr::text),
                    &mut self.draft,
                ) {
                    cx.edit(Edit::Expression(param, text));
                }
                if let Some(expr) = preset.expr(param).filter(|_| preset.is_written_by_hand(param)) {
                    self.numbers(ui, cx, param, expr);
                }
                if preset.moves(param) {
                    // Either would keep a burst or a painted area from working.
                    if preset.expr(param).and_then(Expr::gate).is_none() && !preset.is_painted(param) {
                        timing(ui, cx, now, param);
                    }
                    forecast(ui, cx, now, param);
                }
                ui.horizontal(|ui| {
                    let freeze =
                        ui.add_enabled(preset.moves(param) && now.raw[param].is_finite(), egui::Button::new("Freeze"));
                    if freeze.explained("Turn it into the value that it has now").clicked() {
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
                    if ui.button("Sweep").explained("See several values of its base at once").clicked() {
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
}

fn timing(ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame, param: Address) {
    let Some(binding) = now.preset().bindings.get(&param) else { return };
    let Smoothing { attack, release } = binding.smoothing;
    for (name, seconds, help) in
        [("Attack", attack, "How slowly it rises"), ("Release", release, "How slowly it falls")]
    {
        let (response, entered) =
            widgets::labelled(ui, name, |ui| NumberField::new(name, seconds, 0.0..=2.0, 2).symbol(" s").show(ui));
        response.explained(help);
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
        response.explained("How long each value is held");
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
    response
        .explained(format!("The next {FORECAST_SECS} seconds. It is {} now.", row::live_value(param, now.raw[param])));
}
