//! The one or two emitters: which is being edited, which are heard from, and how the layer joins.

use egui::{Button, RichText, Ui};
use lucide_icons::Icon;

use super::stages;
use crate::preset::{Choice, Emitter, Join};
use crate::sim::Monitor;
use crate::ui::context::{CurrentFrame, Cx};
use crate::ui::widgets::{self, Explained, IconButton};
use crate::ui::{Command, theme};
use crate::workspace::Action;

/// It stays in sight while the params scroll.
pub fn list(ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        match (now.other, now.preset().host) {
            (Some(_), _) => Emitter::BOTH.into_iter().for_each(|emitter| tab(ui, cx, now, emitter)),
            (None, Some(host)) => {
                drop(widgets::caption(ui, format!("The layer of a {host} preset"), theme::emitter(Emitter::Layer)))
            }
            (None, None) => {
                let add =
                    Button::new((widgets::icon(Icon::Plus), "Second emitter, as a layer")).frame_when_inactive(false);
                cx.control(ui, Command::AddEmitter, add).accessible_name(Command::AddEmitter.spec().label);
            }
        }
        let commands = [
            (Command::RemoveEmitter, Icon::Trash2),
            (Command::SwapEmitters, Icon::ArrowLeftRight),
            (Command::DuplicateEmitter, Icon::Copy),
        ];
        widgets::from_right(ui, |ui| {
            for (command, icon) in commands.into_iter().filter(|(command, _)| command.is_enabled(cx.workspace)) {
                cx.control(ui, command, IconButton::new(icon, command.spec().label).small());
            }
        });
    });
    ui.add_space(2.0);
}

fn tab(ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame, emitter: Emitter) {
    let (monitor, is_edited, color) = (cx.document().monitor, emitter == now.emitter(), theme::emitter(emitter));
    let idle = if now.preset().is_idle(emitter) { ", idle" } else { "" };
    let text = RichText::new(format!("{}{idle}", emitter.label())).font(theme::strong(12.5));
    let button = Button::new(text.color(if is_edited { theme::SUNKEN } else { color })).min_size(egui::vec2(76.0, 0.0));
    let response = ui
        .add(button.fill(if is_edited { color } else { theme::FIELD }))
        .accessible_name(format!("Edit {}", emitter.name()));
    if response.explained(format!("Edit {} ({})", emitter.name(), Command::OtherEmitter.shortcut(ui.ctx()))).clicked() {
        cx.act(Action::SelectEmitter(emitter));
    }
    let (this, alone) = (monitor.is_muted[emitter as usize], Emitter::BOTH.map(|other| other != emitter));
    let mut toggled = monitor.is_muted;
    toggled[emitter as usize].toggle();
    let is_solo = monitor.is_muted == alone;
    for (icon, verb, is_on, is_muted, help) in [
        (
            if this { Icon::EyeOff } else { Icon::Eye },
            "Mute",
            this,
            toggled,
            "Hide it here. The file and exports keep it.",
        ),
        (
            Icon::Focus,
            "Solo",
            is_solo,
            if is_solo { [false; 2] } else { alone },
            "Show it alone here. The file and exports keep both.",
        ),
    ] {
        if ui
            .add(IconButton::new(icon, &format!("{verb} {}", emitter.name())).small().on(is_on))
            .explained(help)
            .clicked()
        {
            cx.act(Action::Monitor(Monitor { is_muted, ..monitor }));
        }
    }
    ui.add_space(10.0);
}

/// Above the layer's mix.
pub fn join(ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame) {
    let joins = [
        "With the main emitter's marks, through trails and the kaleidoscope",
        "After trails and the kaleidoscope, with a blend and a mix",
    ];
    stages::choice(ui, cx, now, Choice::Join, &joins);
    if now.preset().routing.join == Join::Over {
        let blends = [
            "Adds its light, and is the only one that can pass white",
            "Lightens, up to white",
            "Tints or shadows the light beneath, and gives none of its own",
            "Raises the contrast of the light beneath, and gives none of its own",
        ];
        stages::choice(ui, cx, now, Choice::Blend, &blends);
    }
}

/// What says whose a group's params are, where there are two emitters.
pub fn owner_tag(ui: &mut Ui, now: &CurrentFrame, emitter: Option<Emitter>) {
    if now.other.is_some() {
        let (text, color) =
            emitter.map_or(("Both", theme::TEXT_DIM), |emitter| (emitter.label(), theme::emitter(emitter)));
        widgets::caption(ui, text, color);
    }
}
