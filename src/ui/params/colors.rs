//! Colour by eye: palettes for the marks, and the background's two colours.

use egui::{Button, Color32, Rect, Response, Ui, vec2};
use lucide_icons::Icon;
use strum::IntoEnumIterator;

use super::gradient::paint_gradient;
use crate::preset::{Background, Clip, Edit, Gradient, NamedGradient, PaletteEdit, Param, Slot};
use crate::ui::commands::Command;
use crate::ui::context::{CurrentFrame, Cx, Request};
use crate::ui::widgets::{self, Explained, IconButton};
use crate::ui::{color_picker, theme};
use crate::workspace::{Action, Change, Purpose, Recipient, Side};

pub const POPOVER_WIDTH: f32 = 330.0;
const COLUMNS: usize = 5;

/// The marks' colours beside the background's, each of which opens its choices.
pub fn strip(ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame) {
    widgets::labelled(ui, "Colours", |ui| {
        let width = ((ui.available_width() - 9.0) / 2.0).floor();
        let colors = now.preset().colors_of_marks(now.emitter(), Slot::A);
        let marks = swatch_button(ui, width, "Marks", &colors).explained("Choose the marks' colours");
        widgets::popover(&marks, POPOVER_WIDTH, |ui| palettes(ui, cx, now, Slot::A));
        let present = Background::of(now.preset());
        let Some(ends) = Gradient::through(present.0) else { return };
        let behind = swatch_button(ui, width, "Background", &ends).explained("Choose the background's colours");
        widgets::popover(&behind, POPOVER_WIDTH, |ui| {
            let all =
                Background::ready_made().filter_map(|(name, it)| Some((name.to_owned(), Gradient::through(it.0)?)));
            let chosen = ui.add_enabled_ui(Background::why_not(now.preset()).is_none(), |ui| {
                grid(ui, "Background", &Vec::from_iter(all), Some(&ends), |_, _| ())
            });
            if let Some((name, background)) = chosen.inner.and_then(|index| Background::ready_made().nth(index)) {
                cx.edit_as(format!("Background: {name}"), vec![Edit::Background(background)]);
            }
            ui.separator();
            background(ui, cx, now);
        });
    });
}

fn swatch_button(ui: &mut Ui, width: f32, label: &str, colors: &Gradient) -> Response {
    let response = widgets::tile(ui, vec2(width, theme::ROW_HEIGHT), &format!("{label} colours"), false);
    let (rect, outline) = (response.rect, if response.hovered() { theme::TEXT } else { theme::TEXT_FAINT });
    paint_gradient(ui, rect.shrink(1.0), colors);
    ui.painter().rect_stroke(rect, 2, (1.0, outline), egui::StrokeKind::Inside);
    let is_light = colors.at(0.25).dot(glam::Vec3::new(0.2, 0.7, 0.1)) > 0.22;
    widgets::paint_line(
        ui,
        rect.shrink2(vec2(6.0, 0.0)),
        label,
        theme::SMALL,
        if is_light { Color32::BLACK } else { Color32::WHITE },
    );
    response
}

/// Named swatches in rows. Returns the place of one that was clicked.
fn grid(
    ui: &mut Ui,
    kind: &str,
    swatches: &[(String, Gradient)],
    present: Option<&Gradient>,
    mut extras: impl FnMut(usize, &Response),
) -> Option<usize> {
    let (width, mut clicked) = ((POPOVER_WIDTH / COLUMNS as f32).floor(), None);
    let is_alike = |a: &Gradient, b: &Gradient| {
        [0.0, 0.3, 0.7, 1.0].iter().all(|at| a.stop_at(*at).srgb.distance(b.stop_at(*at).srgb) < 0.025)
    };
    for (row, swatches) in swatches.chunks(COLUMNS).enumerate() {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (index, (name, colors)) in (row * COLUMNS..).zip(swatches) {
                let is_chosen = present.is_some_and(|present| is_alike(present, colors));
                let response = widgets::tile(ui, vec2(width, 42.0), &format!("{kind} {name}"), is_chosen);
                let (bar, label) = response.rect.shrink(3.0).split_top_bottom_at_y(response.rect.top() + 25.0);
                paint_gradient(ui, bar, colors);
                widgets::paint_line(
                    ui,
                    Rect::from_min_max(label.min, response.rect.max),
                    name,
                    theme::TINY,
                    theme::TEXT,
                );
                clicked = clicked.or(response.clicked().then_some(index));
                extras(index, &response);
            }
        });
    }
    clicked
}

/// What a popover of palettes holds.
pub fn palettes(ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame, slot: Slot) {
    let (emitter, saved) = (now.emitter(), cx.workspace.palettes.saved());
    let present = now.preset().colors_of_marks(emitter, slot);
    let ours = Gradient::ready_made().map(|(name, colors)| (name.to_owned(), colors));
    let engines = NamedGradient::iter().map(|named| (format!("{named:?}"), Gradient::Named(named)));
    let theirs = saved.iter().map(|palette| (palette.name.clone(), palette.colors.clone()));
    let shelves = [
        ("", Vec::from_iter(ours)),
        ("Ritmolux's", engines.collect()),
        ("Yours. Right-click one to delete it.", theirs.collect()),
    ];
    egui::ScrollArea::vertical().max_height(380.0).min_scrolled_height(380.0).show(ui, |ui| {
        for (shelf, (title, palettes)) in shelves.iter().enumerate().filter(|(_, (_, palettes))| !palettes.is_empty()) {
            (!title.is_empty()).then(|| widgets::caption(ui, *title, theme::TEXT_DIM));
            let offer_to_delete = |index: usize, response: &Response| {
                if let Some(palette) = saved.get(index).filter(|_| shelf == 2 && response.secondary_clicked()) {
                    cx.act(Action::DeletePalette(palette.clone()));
                }
            };
            if let Some((name, colors)) =
                grid(ui, "Palette", palettes, Some(&present), offer_to_delete).map(|index| &palettes[index])
            {
                cx.edit_as(format!("Palette: {name}"), vec![Edit::Colors(emitter, slot, colors.clone())]);
            }
        }
    });
    ui.separator();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if ui.button("Reverse").on_hover_text("Turn the marks' colours end for end").clicked() {
            cx.edit_as("Reverse the palette", vec![Edit::Colors(emitter, slot, present.reversed())]);
        }
        if ui
            .button("From a picture…")
            .on_hover_text("Take the main colours of a PNG, JPEG or WebP. You can also drop one on the window.")
            .clicked()
        {
            cx.act(Action::AskForPath(Purpose::Colors(Recipient { document: cx.document().id, emitter, slot })));
            ui.close();
        }
        if ui
            .button("Copy")
            .accessible_name("Copy the palette")
            .on_hover_text("Put it on the clipboard, as TOML")
            .clicked()
        {
            cx.ask(Request::Copy(Clip::Palette(slot, emitter)));
        }
        if slot == Slot::A {
            cx.control(ui, Command::Paste, Button::new("Paste"));
        }
        let is_written = now.preset().written_gradient(slot).is_some();
        let clear = ui.add_enabled(is_written, IconButton::new(Icon::Trash2, "Remove from the file").small());
        if clear.on_hover_text("Remove this palette from the file").clicked() {
            cx.edit(Edit::Palette(slot, PaletteEdit::Clear));
        }
    });
    if let Some(text) = entry(ui, "Hex colours", "As in #f94 #fd6 #fff") {
        match Gradient::of_hex_colors(&text) {
            Some(colors) => cx.edit_as("Palette of hex colours", vec![Edit::Colors(emitter, slot, colors)]),
            None => cx.act(Action::Complain("A palette is 1 to 32 hex colours, such as #ff9944 #ffdd66.".to_owned())),
        }
    }
    if let Some(name) = entry(ui, "Save as", "A name, to keep these colours") {
        cx.act(Action::SavePalette { name, colors: present });
    }
}

/// A field that starts empty, and gives what was typed once it is left.
fn entry(ui: &mut Ui, name: &str, hint: &str) -> Option<String> {
    let id = ui.make_persistent_id(name);
    let edit = |ui: &mut Ui, text: &mut String| {
        ui.add(egui::TextEdit::singleline(text).id(id).hint_text(hint).desired_width(f32::INFINITY))
            .accessible_name(name)
    };
    let typed = widgets::labelled(ui, name, |ui| widgets::draft_text(ui, id, "", edit))?;
    Some(typed.trim().to_owned()).filter(|text| !text.is_empty())
}

/// A swatch for each end of the backdrop's ramp.
pub fn background(ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame) {
    let (present, refusal) = (Background::of(now.preset()), Background::why_not(now.preset()));
    let is_upright = now.values[Param::BgAngle] == 0.0 && now.values[Param::BgCoordMode] == 0.0;
    let names = if is_upright { ["Bottom colour", "Top colour"] } else { ["Start colour", "End colour"] };
    ui.add_enabled_ui(refusal.is_none(), |ui| {
        for end in [1, 0] {
            let [r, g, b] = present.0[end];
            let Some(picked) =
                widgets::labelled(ui, names[end], |ui| color_picker::show(ui, names[end], Color32::from_rgb(r, g, b)))
            else {
                continue;
            };
            let mut wanted = present;
            wanted.0[end] = [picked.color.r(), picked.color.g(), picked.color.b()];
            let (edits, label) =
                (vec![Edit::Background(wanted)], Some(format!("Background {}", names[end].to_lowercase())));
            cx.change(Change::Edit { side: Side::A, edits, label }, picked.is_gesture);
        }
    });
    refusal.map(|reason| widgets::hint(ui, reason));
}
