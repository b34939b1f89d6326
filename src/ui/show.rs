//! The picture alone, with no handles, rings or pointer: on the whole screen, or in a window of its own.

use egui::{Align2, Color32, CursorIcon, Key, Rect, Sense, Ui, ViewportBuilder, ViewportCommand, ViewportId};

use super::Command;
use super::commands::Menu;
use super::context::{Cx, Request};
use super::scene_view::SceneView;
use super::screen::Screen;
use super::{theme, widgets};
use crate::render::{Detail, Effort, Refine};
use crate::sim::Monitor;
use crate::workspace::{Action, Showing, Side};

const HINT_SECS: f32 = 1.5;

/// Says why a show that was asked for has not begun.
pub fn waiting(ui: &Ui, cx: &mut Cx<'_>) {
    let Some(showing) = cx.workspace.about_to_show else { return };
    let text = "Checking for flashes first. Ask again to go on now, or press Esc to cancel.";
    let painter = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, ui.make_persistent_id("waiting")));
    widgets::chip(
        &painter,
        ui.ctx().content_rect().center_top() + egui::vec2(0.0, 110.0),
        Align2::CENTER_TOP,
        text,
        theme::TEXT,
    );
    if ui.input(|input| input.key_pressed(Key::Escape)) {
        cx.act(Action::Show(showing, false));
    }
}

/// Keys that change the preset, or open something, have no place in front of an audience.
pub fn answers_to(command: Command) -> bool {
    let is_of_transport =
        command.spec().menu == Menu::Play && !matches!(command, Command::Listen | Command::ComeOnHere);
    is_of_transport || matches!(command, Command::Flip | Command::FullScreen | Command::NextTab | Command::PreviousTab)
}

/// It has views of its own, since the viewport's may be zoomed, muted or small.
#[derive(Default)]
pub struct Show {
    views: [Option<SceneView>; 2],
}

impl Show {
    /// Fills `ui`. Returns whether it was double-clicked.
    fn picture(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, screen: Option<&Screen>, side: Side) -> bool {
        let (room, playback) = (ui.max_rect(), &cx.workspace.playback);
        ui.painter().rect_filled(room, 0, Color32::BLACK);
        let response = ui.interact(room, ui.make_persistent_id("show"), Sense::CLICK).on_hover_cursor(CursorIcon::None);
        let is_on = playback.transport.playhead().frame > playback.transport.rows_before();
        if let Some(now) = cx.now(side).or(cx.now(Side::A)).filter(|_| is_on) {
            let view = SceneView::showing(&mut self.views[side as usize], screen, now.scene.clone(), Detail::Display);
            cx.prepare(view, Monitor::default(), 1.0);
            let aspect = playback.display.size.aspect();
            let frame = Rect::from_center_size(
                room.center(),
                egui::vec2(aspect, 1.0) * room.height().min(room.width() / aspect),
            );
            view.paint(
                ui.painter(),
                frame,
                playback.playhead(),
                Effort { share: 1.0, refine: if playback.transport.is_playing() { Refine::No } else { Refine::Yes } },
            );
        }
        response.double_clicked()
    }

    pub fn full_screen(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, screen: Option<&Screen>, side: Side) {
        if self.picture(ui, cx, screen, side) || ui.input(|input| input.key_pressed(Key::Escape)) {
            cx.act(Action::Show(Showing::FullScreen, false));
        }
        // An audience sees none of this unless the pointer moves.
        let still_secs = ui.input(|input| input.pointer.time_since_last_movement());
        if still_secs < HINT_SECS {
            let side =
                if cx.is_comparing() { format!("Side {}  ·  B flips  ·  ", side.letter()) } else { String::new() };
            let place = ui.max_rect().center_bottom() - egui::vec2(0.0, 24.0);
            widgets::chip(ui.painter(), place, Align2::CENTER_BOTTOM, side + "Esc comes back", theme::TEXT);
            ui.ctx().request_repaint_after_secs(HINT_SECS - still_secs);
        }
    }

    pub fn output_window(&mut self, ctx: &egui::Context, cx: &mut Cx<'_>, screen: Option<&Screen>, side: Side) {
        let size = cx.workspace.playback.display.size.fitted_into(crate::preset::Size::new(640, 640));
        let window = ViewportBuilder::default()
            .with_title("Output — drag it to a screen, then double-click")
            .with_inner_size([size.width as f32, size.height as f32]);
        ctx.show_viewport_immediate(ViewportId::from_hash_of("output"), window, |ui, class| {
            let is_double_clicked = self.picture(ui, cx, screen, side);
            // Where a platform has only one window, this is drawn inside it, and the keys are that window's.
            if class != egui::ViewportClass::Immediate {
                return;
            }
            let (is_full, is_closed, is_escaped) = ui.input(|input| {
                (
                    input.viewport().fullscreen == Some(true),
                    input.viewport().close_requested(),
                    input.key_pressed(Key::Escape),
                )
            });
            let (toggles, others): (Vec<_>, _) = Command::take_pressed(ui.ctx(), |command, _| answers_to(command))
                .into_iter()
                .partition(|it| *it == Command::FullScreen);
            others.into_iter().for_each(|command| cx.ask(Request::Command(command)));
            if is_double_clicked || !toggles.is_empty() || is_escaped && is_full {
                ui.ctx().send_viewport_cmd(ViewportCommand::Fullscreen(!is_full));
            }
            if is_closed {
                cx.act(Action::Show(Showing::OutputWindow, false));
            }
        });
    }
}
