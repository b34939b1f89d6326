//! One param at several values, all playing. Clicking one takes it.

use std::sync::Arc;

use egui::Ui;
use lucide_icons::Icon;

use super::tiles::{Tile, Tiles};
use crate::preset::{ParsedPreset, Preset, Variant};
use crate::ui::context::{Cx, Request};
use crate::ui::number_field::NumberField;
use crate::ui::screen::Screen;
use crate::ui::{theme, widgets};
use crate::workspace::{Action, Change, Side, Sweep};

pub struct SweepStrip {
    sweep: Sweep,
    grid: Tiles,
    made_from: Option<(Sweep, Arc<ParsedPreset>)>,
    /// Those that cannot be applied are left out.
    variants: Vec<Variant>,
    tiles: Vec<Tile>,
}

impl SweepStrip {
    pub fn new(sweep: Sweep) -> Self {
        Self { sweep, grid: Tiles::default(), made_from: None, variants: Vec::new(), tiles: Vec::new() }
    }

    /// The values, each with the param's name.
    pub fn captioned(&self) -> Vec<(String, Arc<Preset>)> {
        self.grid
            .shown
            .iter()
            .map(|(value, preset)| (format!("{} {value}", self.sweep.param.label()), Arc::clone(preset)))
            .collect()
    }

    /// Returns whether the sweep is still wanted.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, screen: Option<&Screen>) -> bool {
        let close = ["Close sweep", "Leave the value as it is"];
        let (is_closed, parsed) =
            (self.grid.header(ui, cx, close, |ui, cx| controls(ui, cx, &mut self.sweep)), &cx.document().a().parsed);
        let Some(present) = parsed.preset.as_ref().filter(|_| !is_closed) else { return false };
        let (param, source) = (self.sweep.param, Some((self.sweep, Arc::clone(parsed))));
        if self.made_from != source {
            let with_tile = |variant: Variant| {
                let preset = variant.applied_to(parsed).ok()?.preset?;
                let is_present = param.spec().snapped(present.base(param)) == preset.base(param);
                Some((Tile { label: variant.label.clone(), preset, is_present }, variant))
            };
            (self.tiles, self.variants) = self.sweep.variants().into_iter().filter_map(with_tile).unzip();
            self.made_from = source;
        }
        let Some(taken) = self.grid.show(ui, cx, screen, "Take", &self.tiles) else { return true };
        cx.act(Action::Change(Change::of(self.variants[taken].edits.clone())));
        false
    }
}

fn controls(ui: &mut Ui, cx: &mut Cx<'_>, sweep: &mut Sweep) {
    let name = egui::RichText::new(sweep.param.label()).font(theme::strong(12.5));
    let chooser = ui.button((name, widgets::icon(Icon::ChevronDown))).accessible_name("Swept param");
    widgets::popover(&chooser.on_hover_text("Sweep another param"), 170.0, |ui| {
        let Some(now) = cx.now(Side::A) else { return };
        let list = |ui: &mut Ui| {
            for param in now.emitter().addresses().filter(|param| now.values.why_idle(param.param()).is_none()) {
                if ui.selectable_label(param == sweep.param, param.label()).clicked() {
                    cx.ask(Request::Sweep(param));
                    ui.close();
                }
            }
        };
        let column = egui::Layout::top_down_justified(egui::Align::Min);
        egui::ScrollArea::vertical()
            .max_height(360.0)
            .min_scrolled_height(360.0)
            .show(ui, |ui| ui.with_layout(column, list));
    });
    for (word, name, end) in [("from", "Sweep from", &mut sweep.from), ("to", "Sweep to", &mut sweep.to)] {
        ui.weak(word);
        let (response, entered) = NumberField::of_param(name, sweep.param, *end).width(90.0).show(ui);
        response.on_hover_text("The value at this end of the sweep");
        *end = entered.map_or(*end, |entered| entered.value);
    }
    ui.weak("in");
    let counts = [(4, "4", "Four values"), (5, "5", "Five values"), (6, "6", "Six values")];
    sweep.count = widgets::segmented(ui, sweep.count, &counts).unwrap_or(sweep.count);
    widgets::caption(ui, "pictures. Click to take one.", theme::TEXT_DIM);
}
