//! Where each panel goes.

use std::collections::HashMap;

use egui::{CentralPanel, Frame, Margin, Panel, Ui};

use super::context::{Cx, Request};
use super::library::LibraryPanel;
use super::params::ParamsPanel;
use super::plots::Plots;
use super::scene_view::{SceneView, Screen};
use super::text_view::TextView;
use super::timeline::Timeline;
use super::viewport::{Framing, Viewport};
use super::{Command, findings, history, status_bar, theme, top_bar, transport_bar, widgets};
use crate::workspace::{Document, DocumentId, Layout, Tabs};

/// What the panels remember between frames.
#[derive(Default)]
pub struct Panels {
    pub library: LibraryPanel,
    pub viewport: Viewport,
    pub timeline: Timeline,
    plots: Plots,
    documents: HashMap<DocumentId, DocumentPanels>,
}

/// The part of that which belongs to one document, and waits for it while another tab is in front.
#[derive(Default)]
pub struct DocumentPanels {
    pub params: ParamsPanel,
    pub text: TextView,
    history_head: usize,
    open_finding: usize,
}

fn padded(x: i8, y: i8) -> Frame {
    Frame::NONE.inner_margin(Margin::symmetric(x, y))
}

/// Shows a panel that can be resized, from `min` up to a share of the room, and notes its size.
fn resizable(
    ui: &mut Ui,
    panel: Panel,
    size: &mut f32,
    (axis, min, share): (usize, f32, f32),
    frame: Frame,
    content: impl FnOnce(&mut Ui),
) {
    let max = (ui.available_size()[axis] * share).max(min);
    let shown = panel.frame(frame).resizable(true).default_size(*size).size_range(min..=max).show(ui, |ui| {
        ui.take_available_space();
        content(ui);
    });
    *size = shown.response.rect.size()[axis].round();
}

impl Panels {
    pub fn of(&mut self, document: &Document) -> &mut DocumentPanels {
        self.documents.entry(document.id).or_default()
    }

    /// Another tab has come to the front.
    pub fn turn_to_active(&mut self, tabs: &Tabs) {
        self.viewport.sweep(None);
        self.viewport.frame(Framing::Frame);
        self.documents.retain(|id, _| tabs.find(*id).is_some());
    }

    /// Returns the layout as the designer has left it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx<'_>,
        screen: Option<&Screen>,
        scene_views: &mut [Option<SceneView>; 2],
    ) -> Layout {
        const WIDE: usize = 0;
        const HIGH: usize = 1;
        const NARROWEST_MIDDLE: f32 = 620.0;
        let (mut layout, margin) = (cx.workspace.settings.layout.clone(), padded(theme::MARGIN, 6));
        let document = self.documents.entry(cx.document().id).or_default();
        Panel::top("top").frame(margin).show(ui, |ui| top_bar::show(ui, cx));
        Panel::bottom("status").frame(padded(theme::MARGIN, 2)).show(ui, |ui| status_bar::show(ui, cx));

        // The picture and its plots keep enough to be read.
        let spare = 1.0
            - (NARROWEST_MIDDLE + if layout.shows_library { layout.library_width } else { 0.0 }) / ui.available_width();
        let (id, width) = if layout.shows_text {
            ("text view", &mut layout.text_width)
        } else {
            ("controls", &mut layout.params_width)
        };
        resizable(ui, Panel::right(id), width, (WIDE, 330.0, spare), Frame::NONE, |ui| {
            resizable(ui, Panel::bottom("findings"), &mut layout.findings_height, (HIGH, 70.0, 0.6), margin, |ui| {
                findings::show(ui, cx, &mut document.open_finding)
            });
            CentralPanel::no_frame().frame(margin).show(ui, |ui| document.inspector(ui, cx, screen));
        });
        if layout.shows_library {
            resizable(ui, Panel::left("library"), &mut layout.library_width, (WIDE, 140.0, 0.3), Frame::NONE, |ui| {
                resizable(ui, Panel::bottom("history"), &mut layout.history_height, (HIGH, 70.0, 0.7), margin, |ui| {
                    history::show(ui, cx, &mut document.history_head)
                });
                CentralPanel::no_frame().frame(margin).show(ui, |ui| self.library.show(ui, cx));
            });
        }
        if layout.shows_plots {
            resizable(ui, Panel::bottom("plots"), &mut layout.plots_height, (HIGH, 170.0, 0.5), margin, |ui| {
                self.plots.show(ui, cx)
            });
        }
        let (is_tall, frame) = (self.timeline.is_tall(cx), padded(theme::MARGIN, 4));
        // Its controls keep their identity, and so their open menus, whichever panel they are in.
        let scope = egui::UiBuilder::new().scope_id(egui::Id::unique("transport controls"));
        let transport =
            |ui: &mut Ui| drop(ui.scope_builder(scope, |ui| transport_bar::show(ui, cx, &mut self.timeline)));
        match is_tall {
            true => resizable(
                ui,
                Panel::bottom("timeline"),
                &mut layout.timeline_height,
                (HIGH, 96.0, 0.5),
                frame,
                transport,
            ),
            false => drop(Panel::bottom("transport").frame(frame).show(ui, transport)),
        }
        CentralPanel::no_frame().show(ui, |ui| self.viewport.show(ui, cx, screen, scene_views));
        layout
    }
}

impl DocumentPanels {
    fn inspector(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, screen: Option<&Screen>) {
        let shows_text = cx.workspace.settings.layout.shows_text;
        ui.horizontal(|ui| {
            if widgets::segmented(
                ui,
                shows_text,
                &[(false, "Params", "The preset as controls"), (true, "Text", &Command::ToggleText.tooltip(ui.ctx()))],
            )
            .is_some()
            {
                cx.ask(Request::Command(Command::ToggleText));
            }
            if !shows_text {
                ui.add_space(4.0);
                self.params.filter_box(ui);
            }
        });
        ui.add_space(2.0);
        if shows_text { self.text.show(ui, cx) } else { self.params.show(ui, cx, screen) }
    }
}
