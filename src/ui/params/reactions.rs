//! A param's reactions as rows, and the buttons that add one.

use egui::{Button, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::row::BUTTONS_WIDTH;
use crate::preset::{Address, Edit, Param, Preset, Reacting, Reaction, ReactionEdit};
use crate::ui::context::Cx;
use crate::ui::number_field::NumberField;
use crate::ui::theme;
use crate::ui::widgets::{self, Explained, IconButton};
use crate::workspace::Side;

const INDENT: f32 = 14.0;

pub fn rows(ui: &mut Ui, cx: &mut Cx<'_>, preset: &Preset, param: Address) {
    for (index, reacting) in preset.reactions(param).iter().enumerate() {
        ui.push_id(("reaction", index), |ui| ui.horizontal(|ui| row(ui, cx, preset, param, index, reacting)));
    }
}

fn row(ui: &mut Ui, cx: &mut Cx<'_>, preset: &Preset, param: Address, index: usize, reacting: &Reacting) {
    let (reaction, edit) = (&reacting.reaction, |edit| Edit::React(param, edit));
    let name = format!("{} on {}", reaction.label(), param.label());
    ui.spacing_mut().item_spacing.x = 0.0;
    let (rect, signal) = ui.allocate_exact_size(vec2(theme::LABEL_WIDTH, theme::ROW_HEIGHT), egui::Sense::click());
    widgets::highlight(ui, &signal, false);
    let text = format!("{} {}", if reaction.is_centred() { "±" } else { "+" }, reaction.label());
    widgets::paint_line(ui, rect.with_min_x(rect.left() + INDENT), text, theme::SMALL, theme::LIVE);
    if signal.hovered() {
        widgets::paint_icon(ui.painter(), rect.right_center() - vec2(9.0, 0.0), Icon::ChevronDown, theme::TEXT_DIM);
    }
    let signal = widgets::Described::described(signal, egui::Role::ComboBox, format!("Signal {name}"));
    egui::Popup::menu(&signal.explained(format!("{}. Click to choose another signal.", reaction.help()))).show(|ui| {
        for other in offered(preset, param) {
            if ui.add(Button::selectable(other == *reaction, other.label())).on_hover_text(other.help()).clicked() {
                cx.edit(edit(ReactionEdit::Replace(index, other)));
            }
        }
    });

    let room = ui.available_width() - BUTTONS_WIDTH;
    let width = if reacting.period_secs.is_some() { 0.6 * room } else { room };
    let amount_name = format!("Amount of {name}");
    let field = NumberField::of_amount(&amount_name, param, reacting.amount).width(width);
    let (response, entered) = field.bar(Some(theme::LIVE)).show(ui);
    response.explained(if reaction.is_centred() {
        "How far it goes to either side"
    } else {
        "How much it adds at its peak"
    });
    cx.enter(Side::A, entered, |amount| edit(ReactionEdit::Amount(index, amount)));
    if let Some(secs) = reacting.period_secs {
        ui.add_space(2.0);
        let period_name = format!("Period of {name}");
        let field = NumberField::new(&period_name, secs, 0.1..=30.0, 1).in_decades(0.5).symbol(" s").bar(None);
        let (response, entered) = field.width(room - width - 2.0).show(ui);
        response.explained("How long one swing takes");
        cx.enter(Side::A, entered, |secs| edit(ReactionEdit::Period(index, secs.max(0.05))));
    }
    ui.add_space(3.0);
    let remove_name = format!("Remove {name}");
    if ui
        .add(IconButton::new(Icon::X, &remove_name).small().resting(theme::TEXT_FAINT))
        .explained("Remove this reaction")
        .clicked()
    {
        cx.edit(edit(ReactionEdit::Remove(index)));
    }
}

/// A burst's own latches are left to it.
fn offered(preset: &Preset, param: Address) -> impl Iterator<Item = Reaction> {
    let is_a_bursts = move |reaction: &Reaction| {
        param.param() == Param::SpawnRate && preset.burst_timed_by(reaction.label()).is_some()
    };
    Reaction::all(preset).filter(move |reaction| reaction.suits(param.param()) && !is_a_bursts(reaction))
}

pub fn adder(ui: &mut Ui, cx: &mut Cx<'_>, preset: &Preset, param: Address) {
    let present = preset.reactions(param);
    widgets::caption(ui, "Add a reaction", theme::TEXT_DIM);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        for reaction in offered(preset, param) {
            let is_new = present.iter().all(|reacting| reacting.reaction != reaction);
            let button = ui.add_enabled(is_new, Button::new(RichText::new(reaction.label()).color(theme::LIVE)));
            if button.explained(reaction.help()).clicked() {
                let amount = reaction.usual_amount(param, preset);
                cx.edit(Edit::React(param, ReactionEdit::Add(reaction, amount)));
            }
        }
    });
}
