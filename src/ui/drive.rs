//! The control for the music or what stands in for it, with meters of what the preset hears.

use std::sync::Arc;

use egui::{Button, Rect, Ui, vec2};
use lucide_icons::Icon;

use super::context::Cx;
use super::number_field::NumberField;
use super::timeline::LEVELS;
use super::{Command, theme, widgets};
use crate::audio::{Input, Levels};
use crate::files;
use crate::sim::{DriveSpec, Groove};
use crate::workspace::{Action, Purpose};

/// What each of [`LEVELS`] starts at when held.
const HELD: [f32; LEVELS.len()] = [0.6, 0.45, 0.3, 0.4];
const LISTED_SONGS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Song,
    Groove,
    Held,
    Silence,
    Recorded,
}

/// For a row that is laid out from the right.
pub fn button(ui: &mut Ui, cx: &mut Cx<'_>) {
    let drive = cx.workspace.playback.drive();
    let (kind, label) = match (drive.song(), drive.spec()) {
        (Some(song), _) => (Kind::Song, widgets::shortened(&song.name(), 22)),
        (_, Some(DriveSpec::Groove(groove))) => (Kind::Groove, format!("Groove {}", groove.bpm)),
        (_, Some(DriveSpec::Held(_))) => (Kind::Held, "Held levels".to_owned()),
        (_, Some(DriveSpec::File(path))) => (Kind::Recorded, widgets::shortened(&files::name_of(&path), 14)),
        (_, Some(DriveSpec::Silence) | None) => (Kind::Silence, "Silence".to_owned()),
    };
    meters(ui, cx);
    let button = ui
        .add(Button::new((widgets::icon(Icon::Music), label.replace(char::is_control, " "))).min_size(vec2(88.0, 0.0)))
        .accessible_name("Drive")
        .on_hover_text("The music: a song of your own, what you are listening to, or a stand-in");
    if button.clicked() {
        cx.act(Action::LookForInputs);
    }
    widgets::popover(&button, 270.0, |ui| {
        songs(ui, cx);
        ui.separator();
        inputs(ui, cx);
        ui.separator();
        ui.label(widgets::title("Stand-ins"));
        stand_ins(ui, cx, kind);
    });
}

/// A row of the menu, which closes when one is chosen.
fn choice<'a>(ui: &Ui, icon: Icon, text: &str, is_chosen: bool) -> Button<'a> {
    Button::selectable(is_chosen, (widgets::icon(icon), text.replace(char::is_control, " "), egui::Atom::grow()))
        .truncate()
        .min_size(vec2(ui.available_width(), 0.0))
}

fn songs(ui: &mut Ui, cx: &mut Cx<'_>) {
    ui.label(widgets::title("Songs"));
    let open = choice(ui, Icon::FolderOpen, Command::OpenSong.spec().label, false);
    if cx.control(ui, Command::OpenSong, open).accessible_name(Command::OpenSong.spec().label).clicked() {
        ui.close();
    }
    for path in cx.workspace.settings.recent_songs.iter().take(LISTED_SONGS) {
        let (name, is_playing) = (files::name_of(path), cx.workspace.playback.drive().path() == Some(path));
        let row = ui.add(choice(ui, Icon::Music, &name, is_playing)).accessible_name(format!("Play {name}"));
        if row.on_hover_text(path.display().to_string()).clicked() {
            if !is_playing {
                cx.act(Action::ChooseDrive(DriveSpec::File(path.clone())));
            }
            ui.close();
        }
    }
}

fn inputs(ui: &mut Ui, cx: &mut Cx<'_>) {
    let listener = &cx.workspace.listener;
    ui.label(widgets::title("Listen"));
    let devices = listener.inputs().and_then(|inputs| inputs.as_deref().ok()).unwrap_or_default();
    for input in [&Input::Computer].into_iter().chain(devices) {
        let (icon, text) = match input {
            Input::Computer => (Icon::Speaker, "What this computer is playing"),
            Input::Device { name, .. } => (Icon::Mic, name.as_str()),
        };
        let is_on = listener.input() == Some(input);
        let row = ui.add(choice(ui, icon, text, is_on)).accessible_name(format!("Listen to {}", input.name()));
        if row.on_hover_text("Record this and design to it live. Nothing is kept unless you save it.").clicked() {
            cx.act(if is_on { Action::StopListening } else { Action::Listen(input.clone()) });
            ui.close();
        }
    }
    if let Some(Err(trouble)) = listener.inputs() {
        widgets::hint(ui, format!("{trouble}."));
    }
}

fn meters(ui: &mut Ui, cx: &Cx<'_>) {
    let inputs = cx.workspace.playback.drive().inputs_of_row(cx.workspace.playback.transport.playhead().frame);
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

fn stand_ins(ui: &mut Ui, cx: &mut Cx<'_>, kind: Kind) {
    let choices = [
        (Kind::Groove, "Groove", "A four-on-the-floor pattern"),
        (Kind::Held, "Held", "Levels that never change"),
        (Kind::Silence, "Silence", "Every level at 0"),
        (Kind::Recorded, "CSV…", "A file with a row of levels for each frame"),
    ];
    let playing = cx.workspace.playback.drive().spec().filter(|_| kind != Kind::Song);
    let mut drive = playing.clone();
    match ui.horizontal(|ui| widgets::segmented(ui, kind, &choices)).inner {
        Some(Kind::Groove) => drive = Some(DriveSpec::default()),
        Some(Kind::Silence) => drive = Some(DriveSpec::Silence),
        Some(Kind::Recorded) => cx.act(Action::AskForPath(Purpose::Drive)),
        Some(Kind::Held) => {
            let mut levels = Levels::default();
            LEVELS.iter().zip(HELD).for_each(|((variable, _), level)| levels.inputs[*variable] = level);
            drive = Some(DriveSpec::Held(Arc::new(levels)));
        }
        Some(Kind::Song) | None => {}
    }
    let field =
        |ui: &mut Ui, name, value: &mut f32, range: std::ops::RangeInclusive<f32>, decimals, symbol, help: &str| {
            let field = NumberField::new(name, *value, range.clone(), decimals).symbol(symbol);
            *value = field.row(ui, help).map_or(*value, |entered| entered.clamp(*range.start(), *range.end()));
        };
    let Some(mut drive) = drive else { return };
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
        DriveSpec::Held(levels) => LEVELS.iter().for_each(|(variable, name)| {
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
    if Some(&drive) != playing.as_ref() {
        cx.act(Action::ChooseDrive(drive));
    }
}
