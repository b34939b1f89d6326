//! What differs between A and B, with a way to take each thing across.

use egui::{Ui, vec2};
use lucide_icons::Icon;

use crate::preset::Address;
use crate::ui::context::Cx;
use crate::ui::theme;
use crate::ui::widgets::{self, Described, Explained, IconButton};
use crate::workspace::{Action, Change, PresetPart, Side};

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let (Some(comparison), Some(a), Some(b)) = (cx.document().comparison(), cx.now(Side::A), cx.now(Side::B)) else {
        return;
    };
    let parts = PresetPart::differing(a.preset(), b.preset());
    egui::Frame::NONE.fill(theme::RAISED).corner_radius(theme::RADIUS).inner_margin(7).show(ui, |ui| {
        ui.take_available_width();
        ui.label(widgets::title(if parts.is_empty() { "A and B are the same" } else { "What differs" }));
        egui::ScrollArea::vertical().max_height(132.0).min_scrolled_height(132.0).show(ui, |ui| {
            for part in parts {
                ui.horizontal(|ui| row(ui, cx, part, [a, b].map(|now| part.show(now.preset())), comparison.focus));
            }
        });
        widgets::hint(
            ui,
            match comparison.other_name() {
                Some(name) => format!("Edits below change A only. B is {name}."),
                None => "Edits below reach both sides, unless marked A.".to_owned(),
            },
        );
    });
    ui.add_space(4.0);
}

fn row(ui: &mut Ui, cx: &mut Cx<'_>, part: PresetPart, values: [String; 2], focus: Address) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let (rect, label) = ui.allocate_exact_size(vec2(theme::LABEL_WIDTH - 9.0, theme::ROW_HEIGHT), egui::Sense::click());
    widgets::highlight(ui, &label, false);
    widgets::paint_line(ui, rect, part.label(), theme::BODY, theme::TEXT);
    let label = label.described(egui::Role::Button, format!("Difference in {}", part.label()));
    if let PresetPart::Param(param) = part
        && param != focus
        && label.explained("Put this param's sliders under the pictures").clicked()
    {
        cx.act(Action::Change(Change::Focus(param)));
    }
    let width = (ui.available_width() - 2.0 * theme::ROW_HEIGHT) / 2.0 - 3.0;
    let value = |ui: &mut Ui, side: Side| {
        let (rect, response) = ui.allocate_exact_size(vec2(width, theme::ROW_HEIGHT), egui::Sense::hover());
        widgets::paint_line(ui, rect.shrink2(vec2(3.0, 0.0)), &values[side as usize], theme::BODY, theme::side(side));
        response.explained(&values[side as usize]);
    };
    value(ui, Side::A);
    for (to, icon) in [(Side::A, Icon::ArrowLeft), (Side::B, Icon::ArrowRight)] {
        let name = format!("Take {} to {}", part.label(), to.letter());
        if ui
            .add(IconButton::new(icon, &name).small())
            .explained(format!("Give {} the value that {} has", to.letter(), to.other().letter()))
            .clicked()
        {
            cx.act(Action::Change(Change::Take { part, to }));
        }
    }
    value(ui, Side::B);
}
