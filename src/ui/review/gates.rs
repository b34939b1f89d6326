//! Each of the engine's gates beside its limit.

use egui::Ui;

use crate::review::{Gate, Reading};
use crate::ui::context::Cx;

pub fn show(ui: &mut Ui, cx: &Cx<'_>) {
    let help = "The tests that Ritmolux's own presets must pass. The player itself never refuses a file for them.";
    super::heading(ui, "The engine's gates", help);
    for (index, gate) in Gate::all().enumerate() {
        let readings = Vec::from_iter(super::scores(cx).map(|(side, scores)| {
            (side, scores.and_then(|scores| scores.gates.as_ref()).map(|gates| gates.reading(gate)))
        }));
        let limits = Reading::show_limits(readings.iter().filter_map(|(_, reading)| *reading));
        // Two sides leave little room for units.
        let has_unit = !cx.is_comparing() || gate == Gate::Coverage;
        let figure = |it: Reading| (Reading { unit: if has_unit { it.unit } else { "" }, ..it }.show(), it.passes());
        let figures = Vec::from_iter(readings.iter().map(|(side, reading)| (*side, reading.map(figure))));
        let [label, help] = gate.words();
        let room = super::row(ui, Gate::all().count() - index, label, &super::said(&figures), help);
        super::figures(ui, cx, room, &figures, &limits);
    }
}
