//! Play controls, around the timeline or above it.

use egui::{Ui, vec2};
use lucide_icons::Icon;

use super::context::Cx;
use super::number_field::NumberField;
use super::timeline::Timeline;
use super::{Command, drive, sound, widgets};
use crate::expr::number;
use crate::sim::clock;
use crate::workspace::{Action, Transport};

const HEIGHT: f32 = 24.0;

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, timeline: &mut Timeline) {
    let (transport, is_tall) = (&cx.workspace.playback.transport, timeline.is_tall(cx));
    ui.horizontal(|ui| {
        ui.set_height(HEIGHT);
        ui.spacing_mut().item_spacing.x = 1.0;
        cx.icon_button(ui, Command::Restart, Icon::SkipBack);
        cx.icon_button(ui, Command::StepBack, Icon::ChevronLeft);
        cx.icon_button(ui, Command::PlayPause, if transport.is_playing() { Icon::Pause } else { Icon::Play });
        cx.icon_button(ui, Command::StepForward, Icon::ChevronRight);
        cx.icon_button(ui, Command::ToggleLoop, Icon::Repeat);
        ui.spacing_mut().item_spacing.x = 6.0;
        widgets::from_right(ui, |ui| {
            drive::button(ui, cx);
            sound::button(ui, cx);
            speed(ui, cx);
            time(ui, cx);
            timeline.lanes.button(ui, cx);
            match is_tall {
                true => widgets::from_left(ui, |ui| sound::status(ui, cx)),
                false => timeline.show(ui, cx, vec2(ui.available_width().max(40.0), HEIGHT)),
            }
        });
    });
    if is_tall {
        timeline.show(ui, cx, ui.available_size());
    }
}

fn time(ui: &mut Ui, cx: &mut Cx<'_>) {
    let playback = &cx.workspace.playback;
    let (frame, length) = (playback.transport.playhead().frame, clock::seconds(playback.transport.last_frame()) as f32);
    let field = NumberField::new("Time", number::round(clock::seconds(frame) as f32, 2), 0.0..=length, 2).bar(None);
    let field = if playback.drive().song().is_some() { field.time() } else { field.symbol(" s") };
    let (response, entered) = field.width(if length < 600.0 { 62.0 } else { 74.0 }).show(ui);
    response.on_hover_text(format!("Frame {} of the preset. Click to type a time.", playback.playhead().frame));
    if let Some(entered) = entered {
        cx.act(Action::Seek(clock::frame_at(entered.value.into())));
    }
}

fn speed(ui: &mut Ui, cx: &mut Cx<'_>) {
    let transport = &cx.workspace.playback.transport;
    let button = ui
        .add(egui::Button::new(format!("{}×", transport.speed())).min_size(vec2(44.0, 0.0)))
        .accessible_name("Playback speed");
    widgets::popover(&button.on_hover_text("Playback speed"), 250.0, |ui| {
        ui.horizontal(|ui| {
            for speed in Transport::SPEEDS {
                let choice = ui.selectable_label(speed == transport.speed(), format!("{speed}×"));
                if choice.on_hover_text("Play at this speed. The preset does not change.").clicked() {
                    cx.act(Action::SetSpeed(speed));
                    ui.close();
                }
            }
        });
        if cx.workspace.playback.drive().song().is_some() {
            return drop(widgets::hint(ui, "The song is heard only at 1×."));
        }
        let field = NumberField::new("Timeline length", transport.length_secs() as f32, 1.0..=600.0, 0).symbol(" s");
        if let Some(secs) = field.row(ui, "How much of the show is played and plotted, up to an hour") {
            cx.act(Action::ChooseTimelineSecs(secs as u32));
        }
    });
}
