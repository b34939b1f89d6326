//! The control for what stands in for the music, with meters of what the preset hears.

use std::sync::Arc;

use egui::{Rect, Ui, vec2};

use super::context::Cx;
use super::number_field::NumberField;
use super::{theme, widgets};
use crate::expr::Variable;
use crate::files;
use crate::sim::{DriveSpec, Groove, Levels};
use crate::workspace::{Action, Purpose};

/// What the meters show, and the level that each starts at when held.
const LEVELS: [(Variable, &str, f32); 4] = [
    (Variable::Bass, "Bass", 0.6),
    (Variable::Mid, "Mid", 0.45),
    (Variable::Treb, "Treble", 0.3),
    (Variable::Onset, "Onset", 0.4),
];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Groove,
    Held,
    Silence,
    Recorded,
}

/// For a row that is laid out from the right.
pub fn button(ui: &mut Ui, cx: &mut Cx<'_>) {
    let (kind, label) = match DriveSpec::from(cx.workspace.playback.drive()) {
        DriveSpec::Groove(groove) => (Kind::Groove, format!("Groove {}", groove.bpm)),
        DriveSpec::Held(_) => (Kind::Held, "Held levels".to_owned()),
        DriveSpec::File(path) => (Kind::Recorded, widgets::shortened(&files::name_of(&path), 14)),
        DriveSpec::Silence => (Kind::Silence, "Silence".to_owned()),
    };
    meters(ui, cx);
    let button = ui
        .add(egui::Button::new(label).min_size(vec2(88.0, 0.0)))
        .accessible_name("Drive")
        .on_hover_text("What stands in for the music");
    widgets::popover(&button, 270.0, |ui| controls(ui, cx, kind));
}

fn meters(ui: &mut Ui, cx: &Cx<'_>) {
    let inputs = cx.workspace.playback.drive().inputs(cx.workspace.playback.transport.playhead().frame);
    let (rect, response) = ui.allocate_exact_size(vec2(27.0, 18.0), egui::Sense::hover());
    for (index, (variable, ..)) in LEVELS.iter().enumerate() {
        let meter = Rect::from_min_size(rect.min + vec2(7.0 * index as f32, 0.0), vec2(5.0, rect.height()));
        ui.painter().rect_filled(meter, 1, theme::FIELD);
        ui.painter().rect_filled(
            meter.with_min_y(meter.bottom() - meter.height() * inputs[*variable].clamp(0.0, 1.0)),
            1,
            theme::LIVE,
        );
    }
    response.on_hover_ui(|ui| {
        drop(ui.label(LEVELS.map(|(variable, ..)| format!("{} {:.2}", variable.name(), inputs[variable])).join("\n")))
    });
}

fn controls(ui: &mut Ui, cx: &mut Cx<'_>, kind: Kind) {
    let choices = [
        (Kind::Groove, "Groove", "A four-on-the-floor pattern"),
        (Kind::Held, "Held", "Levels that never change"),
        (Kind::Silence, "Silence", "Every level at 0"),
        (Kind::Recorded, "CSV…", "A file with a row of levels for each frame"),
    ];
    let playing = DriveSpec::from(cx.workspace.playback.drive());
    let mut drive = playing.clone();
    match ui.horizontal(|ui| widgets::segmented(ui, kind, &choices)).inner {
        Some(Kind::Groove) => drive = DriveSpec::default(),
        Some(Kind::Silence) => drive = DriveSpec::Silence,
        Some(Kind::Recorded) => cx.act(Action::AskForPath(Purpose::Drive)),
        Some(Kind::Held) => {
            let mut levels = Levels::default();
            LEVELS.iter().for_each(|(variable, _, level)| levels.inputs[*variable] = *level);
            drive = DriveSpec::Held(Arc::new(levels));
        }
        None => {}
    }
    let field =
        |ui: &mut Ui, name, value: &mut f32, range: std::ops::RangeInclusive<f32>, decimals, symbol, help: &str| {
            let field = NumberField::new(name, *value, range.clone(), decimals).symbol(symbol);
            let (response, entered) = widgets::labelled(ui, name, |ui| field.show(ui));
            response.on_hover_text(help);
            *value = entered.map_or(*value, |entered| entered.value.clamp(*range.start(), *range.end()));
        };
    match &mut drive {
        DriveSpec::Groove(groove) => {
            field(ui, "Tempo", &mut groove.bpm, Groove::TEMPOS, 0, " BPM", "Beats a minute");
            field(
                ui,
                "Energy",
                &mut groove.energy,
                0.0..=1.0,
                2,
                "",
                "How loud and full the sound is. Each kick still reaches 1, as in quiet music.",
            );
        }
        DriveSpec::Held(levels) => LEVELS.iter().for_each(|(variable, name, _)| {
            let help = format!("What {} is on every frame", variable.name());
            field(ui, name, &mut Arc::make_mut(levels).inputs[*variable], 0.0..=1.0, 2, "", &help)
        }),
        DriveSpec::File(path) => {
            widgets::hint(ui, path.display().to_string());
            if ui.button("Choose another…").on_hover_text("Play a different CSV file").clicked() {
                cx.act(Action::AskForPath(Purpose::Drive));
            }
        }
        DriveSpec::Silence => drop(widgets::hint(ui, "What the preset does between songs.")),
    }
    if drive != playing {
        cx.act(Action::ChooseDrive(drive));
    }
}
