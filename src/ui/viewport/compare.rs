//! A beside B: the three ways of showing them, and each side's own slider.

use egui::{Align2, Rect, RichText, Sense, Stroke, Ui, pos2, vec2};
use lucide_icons::Icon;

use super::Pane;
use crate::expr::number::show_fixed;
use crate::ui::context::{CurrentFrame, Cx};
use crate::ui::number_field::NumberField;
use crate::ui::plots::{birth_color, death_color};
use crate::ui::widgets::Described;
use crate::ui::{Command, theme, widgets};
use crate::workspace::Side;

const BAR_HEIGHT: f32 = 54.0;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    SideBySide,
    Wipe,
    Flip,
}

pub struct CompareView {
    mode: Mode,
    /// How far across the wipe is, 0 to 1.
    wipe: f32,
    pub flipped_to: Side,
}

impl Default for CompareView {
    fn default() -> Self {
        Self { mode: Mode::SideBySide, wipe: 0.5, flipped_to: Side::A }
    }
}

impl CompareView {
    pub fn next_view(&mut self) {
        self.mode = [Mode::Wipe, Mode::Flip, Mode::SideBySide][self.mode as usize];
    }

    pub fn flip(&mut self) {
        (self.mode, self.flipped_to) = (Mode::Flip, self.flipped_to.other());
    }

    pub fn header(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let modes = [
            (Mode::SideBySide, "Side by side", "Both whole, with one zoom and pan (V)"),
            (Mode::Wipe, "Wipe", "One frame, with a divider to drag (V)"),
            (Mode::Flip, "Flip", "One at a time; press B to flip"),
        ];
        ui.horizontal(|ui| {
            ui.set_height(24.0);
            self.mode = widgets::segmented(ui, self.mode, &modes).unwrap_or(self.mode);
            widgets::from_right(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                cx.icon_button(ui, Command::SaveB, Icon::Save);
                for (command, side) in [(Command::KeepB, Side::B), (Command::KeepA, Side::A)] {
                    cx.control(
                        ui,
                        command,
                        egui::Button::new(RichText::new(command.spec().label).color(theme::side(side))),
                    );
                }
                cx.button(ui, Command::Swap);
                if let (Some(a), Some(b)) = (cx.now(Side::A), cx.now(Side::B))
                    && !crate::sim::marks_pair_up(a.preset(), b.preset(), a.values.emitter())
                {
                    widgets::from_left(ui, |ui| widgets::caption(ui, "  The marks do not pair up", theme::WARNING))
                        .on_hover_text(
                            "The sides spawn at different times, so the same mark is not in the same place on each",
                        );
                }
            });
        });
    }

    pub(super) fn panes(&self, room: Rect) -> Vec<Pane> {
        let (left, right) = room.split_left_right_at_fraction(if self.mode == Mode::Wipe { self.wipe } else { 0.5 });
        let pane =
            |side, clip: Rect| Pane { side, clip, view: if self.mode == Mode::SideBySide { clip } else { room } };
        match self.mode {
            Mode::Flip => vec![pane(self.flipped_to, room)],
            _ => vec![pane(Side::A, left), pane(Side::B, right)],
        }
    }

    /// Shows the bars at the bottom of `room`, and returns the rest.
    pub fn side_bars(&self, ui: &mut Ui, cx: &mut Cx<'_>, room: Rect) -> Rect {
        let (pictures, bars) = room.split_top_bottom_at_y(room.bottom() - BAR_HEIGHT);
        let (left, right) = bars.split_left_right_at_fraction(0.5);
        for ((side, now), bar) in cx.sides().zip([left, right]) {
            ui.painter().hline(bar.shrink(1.0).x_range(), bar.top() + 1.0, Stroke::new(2.0, theme::side(side)));
            widgets::within(ui, bar.shrink2(vec2(10.0, 7.0)), side, |ui| side_bar(ui, cx, side, now));
        }
        pictures
    }

    pub(super) fn label_panes(&mut self, ui: &mut Ui, cx: &Cx<'_>, panes: &[Pane], room: Rect) {
        let other = cx.document().comparison().and_then(|comparison| comparison.other_name());
        for pane in panes {
            let name = if pane.side == Side::A { "as it is" } else { other.unwrap_or("the trial") };
            let hint = if self.mode == Mode::Flip { "  ·  press B to flip" } else { "" };
            let corner =
                if self.mode == Mode::Wipe && pane.side == Side::B { Align2::RIGHT_TOP } else { Align2::LEFT_TOP };
            widgets::chip(
                &ui.painter_at(pane.clip),
                corner.pos_in_rect(&pane.clip.shrink(8.0)),
                corner,
                format!("{}  {name}{hint}", pane.side.letter()),
                theme::side(pane.side),
            );
        }
        if let [left, _] = panes {
            let is_wipe = self.mode == Mode::Wipe;
            let middle = pos2(left.clip.right(), room.center().y);
            ui.painter().vline(
                middle.x,
                room.y_range(),
                Stroke::new(if is_wipe { 1.5 } else { 2.0 }, if is_wipe { theme::TEXT } else { theme::PANEL }),
            );
            if is_wipe {
                // The handles of the source and the throw gather about the middle.
                let knob = pos2(middle.x, egui::lerp(room.y_range(), 0.25));
                ui.painter().circle(knob, 11.0, theme::RAISED, (1.5, theme::TEXT));
                widgets::paint_icon(ui.painter(), knob, Icon::ChevronsLeftRight, theme::TEXT);
                let grip = ui
                    .interact(
                        Rect::from_center_size(middle, vec2(22.0, room.height())),
                        ui.make_persistent_id("wipe"),
                        Sense::drag(),
                    )
                    .described(egui::Role::Splitter, "Wipe divider");
                widgets::focus_ring(ui, &grip);
                let steps = if grip.has_focus() { arrow_steps(ui, grip.id) } else { 0.0 };
                let pointer = grip.on_hover_and_drag_cursor(egui::CursorIcon::ResizeHorizontal).interact_pointer_pos();
                if pointer.is_some() || steps != 0.0 {
                    let pointed = pointer.map(|pointer| egui::remap(pointer.x, room.x_range(), 0.0..=1.0));
                    self.wipe = pointed.unwrap_or(self.wipe + 0.05 * steps).clamp(0.02, 0.98);
                    ui.ctx().request_repaint();
                }
            }
        }
    }
}

/// This frame's presses of the right arrow less those of the left, which the focused control `id` keeps for itself.
fn arrow_steps(ui: &Ui, id: egui::Id) -> f32 {
    let arrows = egui::EventFilter { horizontal_arrows: true, ..Default::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(id, arrows));
    ui.input(|input| input.num_presses(egui::Key::ArrowRight) as f32 - input.num_presses(egui::Key::ArrowLeft) as f32)
}

fn side_bar(ui: &mut Ui, cx: &mut Cx<'_>, side: Side, now: &CurrentFrame) {
    let Some(param) = cx.document().comparison().map(|comparison| comparison.focus) else { return };
    ui.horizontal(|ui| {
        widgets::side_letter(ui, side);
        ui.label(param.label());
        let name = format!("{} of {}", param.label(), side.letter());
        let live = (now.preset().moves(param) && param.acts_on(now.emitter())).then(|| (now.raw[param], None));
        let field =
            NumberField::of_param(&name, param, now.preset().base(param)).bar(Some(theme::side(side))).live(live);
        let help = format!("{}: changes side {} only", param.key(), side.letter());
        crate::ui::params::base_field(ui, cx, side, param, field).on_hover_text(help);
    });
    let arrival = now.values.arrival_secs();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 10.0;
        widgets::caption(ui, format!("Arrives in {} s", show_fixed(arrival, 2)), theme::TEXT);
        if let Some((birth, death)) = cx.stats(side).map(|stats| (stats.pops.birth(), stats.pops.death())) {
            widgets::caption(ui, format!("Birth: {}", birth.label()), birth_color(birth));
            if ui.available_width() > 80.0 {
                widgets::caption(ui, format!("Death: {}", death.label()), death_color(death));
            }
        }
    });
}
