//! Above the picture: the display that it stands for, badges, and the view's switches.

use egui::Ui;
use lucide_icons::Icon;

use crate::lint::Code;
use crate::preset::{Emitter, Size};
use crate::render::Quality;
use crate::sim::Tier;
use crate::ui::context::Cx;
use crate::ui::number_field::NumberField;
use crate::ui::{Command, theme, widgets};
use crate::workspace::{Action, Side};

const DISPLAYS: [(&str, Size); 7] = [
    ("16:9", Size::new(1920, 1080)),
    ("16:9, small", Size::new(1280, 720)),
    ("16:9, 4K", Size::new(3840, 2160)),
    ("4:3", Size::new(1440, 1080)),
    ("21:9", Size::new(3440, 1440)),
    ("Square", Size::new(1080, 1080)),
    ("Portrait", Size::new(1080, 1920)),
];

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, quality: Option<Quality>) {
    ui.horizontal(|ui| {
        ui.set_height(24.0);
        display_button(ui, cx);
        for &(group, emitter) in &cx.document().bypassed {
            let text = egui::RichText::new(format!("Without {}", group.label().to_lowercase()))
                .font(theme::SMALL)
                .color(theme::WARNING);
            if ui.button(text).on_hover_text("This group is bypassed. Click to put it back.").clicked() {
                cx.act(Action::ToggleBypass(group, emitter));
            }
        }
        if let Some(now) = cx.now(Side::A).filter(|now| now.other.is_some()) {
            widgets::caption(ui, format!("Editing {}", now.emitter().name()), theme::emitter(now.emitter()));
            let muted = Emitter::BOTH.into_iter().filter(|emitter| cx.document().monitor.is_muted[*emitter as usize]);
            muted.for_each(|emitter| {
                drop(widgets::caption(ui, format!("{} is muted", emitter.label()), theme::WARNING))
            });
        }
        widgets::from_right(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (command, icon) in [
                (Command::FullScreen, Icon::Maximize2),
                (Command::OutputWindow, Icon::Projector),
                (Command::FitFrame, Icon::Scan),
                (Command::ShowAll, Icon::ZoomOut),
                (Command::StudySource, Icon::ZoomIn),
                (Command::TogglePops, Icon::CircleDot),
                (Command::ToggleHandles, Icon::Move),
            ] {
                cx.icon_button(ui, command, icon);
            }
            if Command::Unfold.is_enabled(cx.workspace) {
                cx.icon_button(ui, Command::Unfold, Icon::ChartPie);
            }
            ui.add_space(8.0);
            draft_badge(ui, cx, quality);
            let missing =
                cx.document().findings().unwrap_or_default().iter().find(|finding| finding.code == Code::NotPreviewed);
            if let Some(finding) = missing {
                widgets::from_left(ui, |ui| widgets::caption(ui, &finding.message, theme::WARNING));
            }
        });
    });
}

pub fn draft_badge(ui: &mut Ui, cx: &Cx<'_>, quality: Option<Quality>) {
    let Some(Quality::Draft(size)) = quality else { return };
    let why = if cx.workspace.playback.transport.is_playing() {
        "Smaller, to keep up. Pause for the exact picture."
    } else {
        "The exact picture is on its way."
    };
    widgets::caption(ui, format!("Draft {size}"), theme::TEXT_DIM).on_hover_text(why);
}

pub fn display_button(ui: &mut Ui, cx: &mut Cx<'_>) {
    let display = cx.workspace.playback.display;
    let button =
        egui::Button::new((widgets::icon(Icon::Monitor), format!("{}, {}", display.size, display.tier.name())));
    let button = ui.add(button.frame_when_inactive(false)).accessible_name("Display");
    widgets::popover(&button.on_hover_text("The screen that the show will run on"), 250.0, |ui| {
        display_chooser(ui, cx)
    });
}

/// The usual screens, and fields for any other.
pub fn size_chooser(ui: &mut Ui, name: &str, size: &mut Size) {
    for (label, usual) in DISPLAYS {
        let button = egui::Button::selectable(usual == *size, label).shortcut_text(usual.to_string());
        if ui.add(button.min_size(egui::vec2(ui.available_width(), 0.0))).clicked() {
            *size = usual;
        }
    }
    ui.separator();
    widgets::labelled(ui, "Custom", |ui| size_fields(ui, name, size));
}

fn display_chooser(ui: &mut Ui, cx: &mut Cx<'_>) {
    let display = cx.workspace.playback.display;
    let mut size = display.size;
    size_chooser(ui, "Display", &mut size);
    if size != display.size {
        cx.act(Action::ChooseDisplaySize { size, is_gesture: ui.ctx().dragged_id().is_some() });
    }
    let tiers = [
        (Tier::Rich, "Rich", "6,000 marks and a wide bloom. Ritmolux starts here."),
        (Tier::Floor, "Floor", "2,000 marks and a tighter bloom. A slow machine falls to this."),
    ];
    if let Some(tier) = widgets::labelled(ui, "Tier", |ui| widgets::segmented(ui, display.tier, &tiers)) {
        cx.act(Action::ChooseTier(tier));
    }
    ui.separator();
    let mut is_own = cx.now(Side::A).is_some_and(|now| now.preset().display.is_some());
    let keep = ui.add_enabled(cx.is_editable(), egui::Checkbox::new(&mut is_own, "Keep this size in the preset"));
    if keep.on_hover_text("It then opens, is checked and is exported at this size. Ritmolux ignores it.").changed() {
        cx.edit(crate::preset::Edit::Display(is_own.then_some(display.size)));
    }
    if cx.control(ui, Command::AdaptToDisplay, egui::Button::new(Command::AdaptToDisplay.spec().label)).clicked() {
        ui.close();
    }
}

pub fn size_fields(ui: &mut Ui, name: &str, size: &mut Size) {
    let width = ui.available_width() / 2.0 - 2.0;
    for (axis, side) in [("width", &mut size.width), ("height", &mut size.height)] {
        let name = format!("{name} {axis}");
        let (response, entered) =
            NumberField::new(&name, *side as f32, 16.0..=4096.0, 0).symbol(" px").bar(None).width(width).show(ui);
        response.on_hover_text(format!("The {axis}, up to {}", Size::MAX_SIDE));
        *side = entered.map_or(*side, |entered| (entered.value as u32).clamp(1, Size::MAX_SIDE));
    }
}
