//! The volume and the latency, and what must be said about the sound: that it is being recorded, or cannot be heard.

use egui::{Button, RichText, Ui};
use lucide_icons::Icon;

use super::context::Cx;
use super::number_field::NumberField;
use super::widgets::{self, IconButton};
use super::{Command, theme};
use crate::workspace::{Action, SoundSettings};

pub fn button(ui: &mut Ui, cx: &mut Cx<'_>) {
    let (playback, old) = (&cx.workspace.playback, cx.workspace.settings.sound);
    if playback.drive().song().is_none() {
        return;
    }
    let trouble = playback.sound_trouble();
    let button = match &trouble {
        Some(_) => IconButton::new(Icon::VolumeOff, "Sound").resting(theme::WARNING),
        None if old.is_muted || old.volume == 0.0 => IconButton::new(Icon::VolumeX, "Sound").resting(theme::WARNING),
        None => IconButton::new(Icon::Volume2, "Sound"),
    };
    widgets::popover(&ui.add(button).on_hover_text("Volume, mute and latency"), 270.0, |ui| {
        let mut sound = old;
        let volume = NumberField::new("Volume", (100.0 * old.volume).round(), 0.0..=100.0, 0).symbol(" %");
        if let Some(percent) = volume.row(ui, "Only what you hear. The preset hears the song as it is.") {
            (sound.volume, sound.is_muted) = (percent / 100.0, false);
        }
        let latency = NumberField::new("Latency", old.latency_ms, SoundSettings::LATENCIES_MS, 0).symbol(" ms");
        sound.latency_ms = latency.row(ui, "How long the picture waits for the sound").unwrap_or(old.latency_ms);
        widgets::labelled(ui, "", |ui| cx.control(ui, Command::Mute, Button::new("Mute").selected(old.is_muted)));
        widgets::hint(ui, "If the picture is ahead of wireless speakers, raise the latency. Most need 150 to 250 ms.");
        if let Some(trouble) = trouble {
            ui.label(widgets::prose(&format!("{trouble}."), theme::SMALL, theme::WARNING));
        }
        if sound != old {
            cx.act(Action::ChooseSound(sound));
        }
    });
}

/// One line, for the room between the play controls and the rest.
pub fn status(ui: &mut Ui, cx: &mut Cx<'_>) {
    let (playback, song) = (&cx.workspace.playback, cx.workspace.playback.drive().song());
    ui.add_space(4.0);
    if let Some(input) = cx.workspace.listener.input() {
        let stop = (
            widgets::icon(Icon::CircleStop).color(theme::TEXT),
            RichText::new("Stop listening").font(theme::strong(12.5)),
        );
        cx.control(ui, Command::Listen, Button::new(stop).fill(theme::RECORDING)).accessible_name("Stop listening");
        let is_behind = playback.transport.is_live() && !playback.transport.is_playing();
        let advice = if is_behind { ". Play goes back to now" } else { "" };
        widgets::caption(ui, format!("Recording {}{advice}", input.name()), theme::ERROR);
        return;
    }
    if Command::SaveRecording.is_enabled(cx.workspace) {
        cx.button(ui, Command::SaveRecording);
    }
    if let Some(trouble) = playback.sound_trouble() {
        widgets::caption(ui, format!("Playing silently. {trouble}"), theme::WARNING);
    } else if let Some(remarks @ [_, ..]) = song.map(|song| song.remarks()) {
        widgets::caption(ui, remarks.join(" "), theme::WARNING);
    } else if song.is_some_and(|song| song.path().is_none()) {
        widgets::caption(ui, "Not kept unless you save it", theme::TEXT_DIM);
    } else if song.is_some() && !playback.transport.can_be_heard() {
        widgets::caption(ui, "Silent at this speed", theme::TEXT_DIM);
    }
}
