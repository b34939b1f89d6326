//! The preset's latches: each with its trigger, its hold, what reads it, and its signal.

use std::collections::HashMap;

use egui::{Rect, Role, Sense, Ui, vec2};
use lucide_icons::Icon;

use super::{expression_field, row, trigger};
use crate::expr::{MAX_LATCHES, Variable};
use crate::preset::{Edit, Group, Latch, Preset, Trigger};
use crate::sim::clock::FRAMES_PER_SECOND;
use crate::ui::context::{CurrentFrame, Cx};
use crate::ui::number_field::NumberField;
use crate::ui::theme;
use crate::ui::widgets::{self, Described, Explained, IconButton};
use crate::workspace::{Change, Side};

/// The groups whose params a new latch is offered to.
const DRIVEN: [Group; 4] = [Group::Look, Group::Throw, Group::Colour, Group::Effects];

#[derive(Default)]
pub struct LatchList {
    /// Of `arm` and `fire`, by the latch's name.
    drafts: HashMap<String, [Option<expression_field::Draft>; 2]>,
    /// The new one is to be scrolled to.
    is_adding: bool,
}

impl LatchList {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame) {
        let preset = now.preset();
        if preset.latches.is_empty() {
            widgets::hint(
                ui,
                "A latch picks out moments, such as each kick, and is 1 for a while after them. Any param can react to one.",
            );
        }
        for (index, latch) in preset.latches.iter().enumerate() {
            let card = egui::Frame::NONE.stroke((1.0, theme::RULE)).corner_radius(theme::RADIUS).inner_margin(5);
            ui.push_id(&latch.name, |ui| card.show(ui, |ui| self.latch(ui, cx, preset, index, latch)));
        }
        if std::mem::take(&mut self.is_adding) {
            ui.scroll_to_cursor(None);
        }
        ui.add_enabled_ui(preset.latches.len() < MAX_LATCHES, |ui| {
            let menu = ui.menu_button((widgets::icon(Icon::Plus), "Add a latch that moves…"), |ui| {
                for param in DRIVEN.into_iter().flat_map(Group::params).map(|param| now.address(param)) {
                    if ui.button(param.label()).accessible_name(format!("Latch for {}", param.label())).clicked() {
                        let bursts = preset.burst(now.emitter()).and_then(|burst| burst.trigger);
                        cx.edit(Edit::AddLatch(param, bursts.unwrap_or(trigger::fitted(cx, Trigger::USUAL[0]))));
                        self.is_adding = true;
                    }
                }
            });
            menu.response
                .accessible_name("Add a latch")
                .on_disabled_hover_text(format!("Ritmolux allows {MAX_LATCHES}"));
        });
    }

    fn latch(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, preset: &Preset, index: usize, latch: &Latch) {
        let name = &latch.name;
        ui.horizontal(|ui| {
            let id = ui.make_persistent_id("name");
            let edit = |ui: &mut Ui, text: &mut String| {
                let field = egui::TextEdit::singleline(text).id(id).font(theme::CODE).text_color(theme::LIVE);
                ui.add(field.desired_width(theme::LABEL_WIDTH - 14.0)).accessible_name(format!("Name of {name}"))
            };
            if let Some(to) = widgets::draft_text(ui, id, name, edit) {
                cx.edit(Edit::RenameLatch { from: name.clone(), to: to.trim().to_owned() });
            }
            plot(ui, cx, index, name, ui.available_width() - theme::ROW_HEIGHT - 6.0);
            let remove = ui.add(IconButton::new(Icon::Trash2, &format!("Remove the latch {name}")).small());
            if remove.explained("Remove it, with its reactions or its burst").clicked() {
                cx.edit(Edit::RemoveLatch(name.clone()));
            }
        });
        let present = Trigger::of(latch);
        if preset.burst_timed_by(name).is_some() {
            let role =
                if latch.hold_secs > 0.0 { "Opens the source for a burst" } else { "Clears the way for a burst" };
            widgets::caption(ui, format!("{role}. Change it under Burst."), theme::TEXT_DIM);
            return;
        }
        let with = |trigger: Trigger| Edit::Latch(trigger.latch(name, latch.hold_secs));
        widgets::labelled(ui, "On each", |ui| trigger::kinds(ui, cx, present))
            .inspect(|trigger| cx.edit(with(*trigger)));
        if let Some((trigger, is_gesture)) = present.and_then(|trigger| trigger::field(ui, name, trigger)) {
            cx.change(Change::of([with(trigger)]), is_gesture);
        }
        let hold_name = format!("{name} hold");
        let field = NumberField::new(&hold_name, latch.hold_secs, 0.0..=4.0, 2).in_decades(0.1).symbol(" s");
        let (response, entered) = row::labelled_field(ui, "Holds for", field);
        response.explained("How long it stays at 1. At 0, that is one frame.");
        cx.enter(Side::A, entered, |secs| Edit::Latch(Latch { hold_secs: secs.max(0.0), ..latch.clone() }));
        if widgets::fold(ui, "Arm and fire", &format!("{name} arm and fire"), present.is_none(), false, |_| ()) {
            self.expressions(ui, cx, latch);
        }
        let readers = Vec::from_iter(preset.readers_of(name).map(|(param, _)| param.label()));
        let tally = trigger::tally(cx, index).map_or_default(|(text, _)| format!("{text}. "));
        widgets::hint(
            ui,
            format!("{tally}Moves: {}.", if readers.is_empty() { "nothing".to_owned() } else { readers.join(", ") }),
        );
    }

    fn expressions(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, latch: &Latch) {
        // A latch cannot read another.
        let (plain, drafts) = (Preset::default(), self.drafts.entry(latch.name.clone()).or_default());
        let [arm, fire] = [(0, "Arm", &latch.arm), (1, "Fire", &latch.fire)].map(|(index, label, expr)| {
            let name = format!("{label} of {}", latch.name);
            let field = |ui: &mut Ui| expression_field::show(ui, &plain, &name, expr.text(), &mut drafts[index]);
            plain.parse(&ui.push_id(label, field).inner?).ok()
        });
        widgets::hint(
            ui,
            "Each time the first turns true, the latch may fire once: when the second turns true while the first still is.",
        );
        if arm.is_some() || fire.is_some() {
            let (arm, fire) = (arm.unwrap_or(latch.arm.clone()), fire.unwrap_or(latch.fire.clone()));
            cx.edit(Edit::Latch(Latch { arm, fire, ..latch.clone() }));
        }
    }
}

/// From a second ago to three ahead, over the drive's hits.
fn plot(ui: &mut Ui, cx: &Cx<'_>, latch: usize, name: &str, width: f32) {
    const FRAMES: u32 = 4 * FRAMES_PER_SECOND;
    let (rect, response) = ui.allocate_exact_size(vec2(width, theme::ROW_HEIGHT), Sense::hover());
    response
        .described(Role::Figure, format!("Signal of {name}"))
        .explained("When it is 1, from a second ago to three ahead. The ticks are hits.");
    let (painter, playhead) = (ui.painter_at(rect), cx.workspace.playback.playhead().frame);
    painter.rect_filled(rect, theme::RADIUS, theme::SUNKEN);
    let (Some(stats), true) = (cx.stats(Side::A), ui.is_rect_visible(rect)) else { return };
    let first = playhead.saturating_sub(FRAMES_PER_SECOND).max(1);
    let x_of = |frame: u32| rect.left() + rect.width() * (frame - first) as f32 / FRAMES as f32;
    for frame in first..first + FRAMES {
        let across = x_of(frame)..=x_of(frame + 1).max(x_of(frame) + 1.0);
        if stats.curves.holds(frame, latch) {
            painter.rect_filled(Rect::from_x_y_ranges(across, rect.shrink(3.0).y_range()), 0, theme::LIVE);
        } else if stats.drive.inputs(frame)[Variable::Beat] > 0.5 {
            painter.rect_filled(
                Rect::from_x_y_ranges(across, rect.bottom() - 7.0..=rect.bottom() - 3.0),
                0,
                theme::TEXT_FAINT,
            );
        }
    }
    painter.vline(x_of(playhead), rect.y_range(), (1.0, theme::TEXT));
}
