//! One param at several values, all playing. Clicking one takes it.

use egui::Ui;

use super::variant_grid::VariantGrid;
use crate::preset::Preset;
use crate::ui::context::Cx;
use crate::ui::number_field::NumberField;
use crate::ui::scene_view::Screen;
use crate::ui::{theme, widgets};
use crate::workspace::{Action, Change, Sweep};

pub struct SweepStrip {
    sweep: Sweep,
    grid: VariantGrid,
    /// A field, a menu or a dialog was open on the last frame, and Esc is meant for that.
    is_escape_taken: bool,
}

impl SweepStrip {
    pub fn new(sweep: Sweep) -> Self {
        Self { sweep, grid: VariantGrid::default(), is_escape_taken: false }
    }

    /// Returns whether the sweep is still wanted, as does [`Self::show`].
    pub fn header(&mut self, ui: &mut Ui, cx: &Cx<'_>) -> bool {
        let is_escaped = !self.is_escape_taken
            && ui.input(|input| input.key_pressed(egui::Key::Escape) && !input.pointer.any_down());
        self.is_escape_taken = ui.ctx().text_edit_focused()
            || ui.ctx().any_popup_open()
            || ui.memory(|memory| memory.top_modal_layer().is_some());
        let (sweep, quality) = (&mut self.sweep, self.grid.quality.take());
        let row = |ui: &mut Ui| {
            ui.set_height(24.0);
            ui.label(egui::RichText::new(sweep.param.label()).font(theme::strong(12.5)));
            for (word, name, end) in [("from", "Sweep from", &mut sweep.from), ("to", "Sweep to", &mut sweep.to)] {
                ui.weak(word);
                let (response, entered) = NumberField::of_param(name, sweep.param, *end).width(90.0).show(ui);
                response.on_hover_text("The value at this end of the sweep");
                *end = entered.map_or(*end, |entered| entered.value);
            }
            ui.weak("in");
            let counts = [(4, "4", "Four values"), (5, "5", "Five values"), (6, "6", "Six values")];
            sweep.count = widgets::segmented(ui, sweep.count, &counts).unwrap_or(sweep.count);
            ui.weak("pictures. Click one to take its value.");
            widgets::from_right(ui, |ui| {
                let close = ui.button("Close sweep").on_hover_text("Leave the value as it is (Esc)");
                super::header::draft_badge(ui, cx, quality);
                close.clicked()
            })
        };
        !(ui.horizontal(row).inner || is_escaped)
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, screen: Option<&Screen>) -> bool {
        let Some(present) = cx.document().a().parsed.preset.as_ref() else { return false };
        let param = self.sweep.param;
        let is_present = |variant: &Preset| param.spec().snapped(present.base(param)) == variant.base(param);
        let Some(taken) = self.grid.show(ui, cx, screen, self.sweep.variants(), is_present) else { return true };
        cx.act(Action::Change(Change::of(taken.edits)));
        false
    }
}
