//! Where each panel goes.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use egui::{CentralPanel, Frame, Margin, Panel, Ui};

use super::context::{Cx, Request};
use super::library::LibraryPanel;
use super::params::ParamsPanel;
use super::plots::Plots;
use super::scene_view::SceneView;
use super::screen::Screen;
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

/// A panel that can be resized. Until it has been, its size suits the window.
struct Resizable<'a> {
    name: &'static str,
    side: fn(&'static str) -> Panel,
    /// As it is stored, and as that is by default.
    size: (&'a mut f32, f32),
    suited: f32,
    range: RangeInclusive<f32>,
}

impl Resizable<'_> {
    /// With nothing in it, it keeps only this much room.
    fn emptied(self, size: Option<f32>) -> Self {
        Self { range: size.map_or(self.range, |size| size..=size), ..self }
    }

    fn show(self, ui: &mut Ui, frame: Frame, content: impl FnOnce(&mut Ui)) {
        let ((stored, default), (min, max)) = (self.size, self.range.into_inner());
        let size = if *stored == default { self.suited } else { *stored }.min(max).max(min).round();
        // egui would remember a size of its own.
        let id = ui.scope_id().with(self.name);
        ui.data_mut(|data| data.remove::<egui::PanelState>(id));
        let panel =
            (self.side)(self.name).frame(frame).resizable(min < max).default_size(size).size_range(min..=max.max(min));
        let room = ui.available_size();
        panel.show(ui, |ui| {
            ui.take_available_space();
            content(ui);
        });
        let taken = (room - ui.available_size()).max_elem().round();
        if (taken - size).abs() > 1.0
            && ui.ctx().dragged_id().or(ui.ctx().drag_stopped_id()) == Some(id.with("__resize"))
        {
            *stored = taken;
        }
    }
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
        const NARROWEST_MIDDLE: f32 = 620.0;
        const CONTROLS_AND_RULER: f32 = 62.0;
        let (mut layout, margin) = (cx.workspace.settings.layout.clone(), padded(theme::MARGIN, 6));
        let document = self.documents.entry(cx.document().id).or_default();
        Panel::top("top").frame(margin).show(ui, |ui| top_bar::show(ui, cx));
        Panel::bottom("status").frame(padded(theme::MARGIN, 2)).show(ui, |ui| status_bar::show(ui, cx));

        let (usual, window) = (Layout::default(), ui.ctx().content_rect().size());
        let library = Resizable {
            name: "library",
            side: Panel::left,
            size: (&mut layout.library_width, usual.library_width),
            suited: (0.15 * window.x).clamp(208.0, 320.0),
            range: 140.0..=0.3 * window.x,
        };
        if layout.shows_library {
            library.show(ui, Frame::NONE, |ui| {
                let size = (&mut layout.history_height, usual.history_height);
                Resizable {
                    name: "history",
                    side: Panel::bottom,
                    size,
                    suited: 0.19 * window.y,
                    range: 70.0..=0.6 * window.y,
                }
                .emptied((cx.document().step_count() == 0).then_some(60.0))
                .show(ui, margin, |ui| history::show(ui, cx, &mut document.history_head));
                CentralPanel::no_frame().frame(margin).show(ui, |ui| self.library.show(ui, cx));
            });
        }
        let (name, size, suited) = match layout.shows_text {
            true => ("text view", (&mut layout.text_width, usual.text_width), usual.text_width.max(0.3 * window.x)),
            false => {
                ("controls", (&mut layout.params_width, usual.params_width), (0.22 * window.x).clamp(356.0, 560.0))
            }
        };
        // The picture and its plots keep enough to be read.
        let range = 330.0..=ui.available_width() - NARROWEST_MIDDLE;
        Resizable { name, side: Panel::right, size, suited, range }.show(ui, Frame::NONE, |ui| {
            let size = (&mut layout.findings_height, usual.findings_height);
            Resizable {
                name: "findings",
                side: Panel::bottom,
                size,
                // Side B's verdicts take a row.
                suited: (0.22 * window.y).max(172.0) + if cx.is_comparing() { theme::ROW_HEIGHT } else { 0.0 },
                range: 70.0..=0.55 * window.y,
            }
            .emptied(findings::height_if_empty(cx))
            .show(ui, margin, |ui| findings::show(ui, cx, &mut document.open_finding));
            CentralPanel::no_frame().frame(margin).show(ui, |ui| document.inspector(ui, cx, screen));
        });
        // A grid needs the room more than the plots do, and a portrait picture needs the height.
        let shows_plots = layout.shows_plots && !cx.workspace.variations.is_open() && !cx.document().offers_starters();
        let has_plots_beside = cx.workspace.playback.display.size.aspect() < 0.9;
        if shows_plots && !has_plots_beside {
            let (size, suited) = ((&mut layout.plots_height, usual.plots_height), (0.235 * window.y).min(300.0));
            Resizable { name: "plots", side: Panel::bottom, size, suited, range: 170.0..=0.45 * window.y }.show(
                ui,
                margin,
                |ui| self.plots.show(ui, cx),
            );
        }
        self.timeline.lanes.is_window_short = window.y < 800.0;
        let (is_tall, frame) = (self.timeline.is_tall(cx), padded(theme::MARGIN, 4));
        let for_lanes = CONTROLS_AND_RULER + self.timeline.lanes.least_height(cx);
        // Its controls keep their identity, and so their open menus, whichever panel they are in.
        let scope = egui::UiBuilder::new().scope_id(egui::Id::unique("transport controls"));
        let transport =
            |ui: &mut Ui| drop(ui.scope_builder(scope, |ui| transport_bar::show(ui, cx, &mut self.timeline)));
        match is_tall {
            true => {
                let size = (&mut layout.timeline_height, usual.timeline_height);
                let suited = (0.16 * window.y).min(220.0).max(for_lanes);
                let range = 96.0..=0.5 * ui.available_height();
                Resizable { name: "timeline", side: Panel::bottom, size, suited, range }.show(ui, frame, transport);
            }
            false => drop(Panel::bottom("transport").frame(frame).show(ui, transport)),
        }
        if shows_plots && has_plots_beside {
            let beside = Panel::right("plots beside")
                .resizable(false)
                .exact_size((0.36 * ui.available_width()).clamp(230.0, 440.0));
            beside.frame(margin).show(ui, |ui| self.plots.show(ui, cx));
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
            ui.add_space(4.0);
            if shows_text { self.text.find.bar(ui, cx.document().text()) } else { self.params.filter_box(ui) }
        });
        ui.add_space(2.0);
        if shows_text { self.text.show(ui, cx) } else { self.params.show(ui, cx, screen) }
    }
}
