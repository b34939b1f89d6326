//! The picture: one preset, two on one clock, or a grid to choose from.

mod bypass;
mod camera;
mod compare;
mod gizmo;
mod header;
mod overlay;
mod shape_handles;
mod stage_handles;
mod starters;
mod sweep;
mod throw_handles;
mod tiles;
mod variations;

use egui::{Align2, Rect, Ui, vec2};

use self::camera::{Camera, Lens};
use self::compare::CompareView;
use self::gizmo::Gizmo;
use self::sweep::SweepStrip;
use super::context::Cx;
use super::scene_view::SceneView;
use super::screen::Screen;
use super::{theme, widgets};
use crate::analysis::{Fold, View};
use crate::render::{Effort, Quality, Refine};
use crate::workspace::{Side, Sweep};

pub use camera::Framing;
pub use header::{display_button, size_chooser, size_fields};

/// A smaller pane could not hold a handle.
const SMALLEST_ROOM: f32 = 48.0;

#[derive(Default)]
pub struct Viewport {
    camera: Camera,
    compare: CompareView,
    sweep: Option<SweepStrip>,
    starters: Option<starters::StarterGrid>,
    variations: Option<tiles::Tiles>,
    /// A comparison that opens takes the place of a sweep.
    was_comparing: bool,
    bypass: bypass::Bypass,
    /// Of the picture last drawn.
    quality: Option<Quality>,
}

impl Viewport {
    pub fn frame(&mut self, framing: Framing) {
        self.camera.framing = Some(framing);
    }

    pub fn next_view(&mut self) {
        self.compare.next_view();
    }

    pub fn flip(&mut self) {
        self.compare.flip();
    }

    /// The one that a picture with room for only one shows.
    pub fn flipped_to(&self) -> Side {
        self.compare.flipped_to
    }

    /// The labels and the presets of the sweep or the variations, if either is on show.
    pub fn tiles(&self) -> Vec<(String, std::sync::Arc<crate::preset::Preset>)> {
        let variations = || self.variations.as_ref().map(|grid| grid.shown.clone());
        self.sweep.as_ref().map(SweepStrip::captioned).or_else(variations).unwrap_or_default()
    }

    pub fn sweep(&mut self, sweep: Option<Sweep>) {
        self.sweep = sweep.map(SweepStrip::new);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx<'_>,
        screen: Option<&Screen>,
        scene_views: &mut [Option<SceneView>; 2],
    ) {
        let quality = self.quality.take();
        let was_comparing = std::mem::replace(&mut self.was_comparing, cx.is_comparing());
        self.sweep.take_if(|_| cx.is_comparing() && !was_comparing);
        self.variations.take_if(|_| !cx.workspace.variations.is_open());
        self.starters.take_if(|_| !cx.document().offers_starters());
        if self.sweep.is_some() || cx.workspace.variations.is_open() || cx.document().offers_starters() {
            scene_views.iter_mut().flatten().for_each(SceneView::put_away);
        }
        if let Some(sweep) = &mut self.sweep {
            let is_wanted = sweep.show(ui, cx, screen);
            self.sweep.take_if(|_| !is_wanted);
            return;
        } else if cx.workspace.variations.is_open() {
            return variations::show(ui, cx, self.variations.get_or_insert_default(), screen);
        } else if cx.document().offers_starters() {
            return self.starters.get_or_insert_default().show(ui, cx, screen);
        }
        strip(egui::Panel::top("viewport header")).show(ui, |ui| header::show(ui, cx, quality));
        if cx.is_comparing() {
            strip(egui::Panel::top("compare header")).show(ui, |ui| self.compare.header(ui, cx));
        } else {
            self.compare = CompareView::default();
        }
        let mut room = ui.available_rect_before_wrap();
        let Some(now) = cx.now(Side::A) else {
            ui.painter().rect_filled(room, 0, theme::SUNKEN);
            ui.painter().text(
                room.center(),
                Align2::CENTER_CENTER,
                "There is nothing to show until the file loads.\nThe findings say what is in the way.",
                theme::BODY,
                theme::TEXT_DIM,
            );
            return;
        };
        if cx.is_comparing() {
            room = self.compare.side_bars(ui, cx, room);
        }
        if room.size().min_elem() < SMALLEST_ROOM {
            return;
        }
        let panes = if cx.is_comparing() {
            self.compare.panes(room)
        } else {
            vec![Pane { side: Side::A, view: room, clip: room }]
        };
        for pane in &panes {
            self.camera.follow_input(ui, pane, now);
        }
        let refine = match cx.workspace.reviews.claim_on_the_cores() {
            _ if cx.workspace.playback.transport.is_playing() => Refine::No,
            Some(time_left) => {
                ui.ctx().request_repaint_after(time_left);
                Refine::IfNear
            }
            None => Refine::Yes,
        };
        let effort = Effort { share: 1.0 / panes.len() as f32, refine };
        let mut bypass = std::mem::take(&mut self.bypass);
        for pane in &panes {
            if let Some(view) =
                bypass.view(cx, pane.side, screen, effort.share).or(scene_views[pane.side as usize].as_mut())
            {
                self.show_pane(ui, cx, pane, view, effort);
            }
        }
        self.bypass = bypass;
        if cx.is_comparing() {
            self.compare.label_panes(ui, cx, &panes, room);
        }
        if !cx.is_editable() {
            widgets::chip(
                ui.painter(),
                room.center_top() + vec2(0.0, 8.0),
                Align2::CENTER_TOP,
                "The text does not load, so this is the last picture that did",
                theme::ERROR,
            );
        }
    }

    fn show_pane(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, pane: &Pane, scene_view: &mut SceneView, effort: Effort) {
        let Some(now) = cx.now(pane.side) else { return };
        let (painter, layout, playhead) =
            (ui.painter_at(pane.clip), &cx.workspace.settings.layout, cx.workspace.playback.playhead());
        let lens = Lens::new(&self.camera, pane.view, now.moment().view());
        overlay::surround(&painter, lens.frame_rect());
        let quality = scene_view.paint(&painter, lens.frame_rect(), playhead, effort);
        self.quality = self.quality.filter(|other| *other != Quality::Exact).or(quality);

        let transport = &cx.workspace.playback.transport;
        if transport.playhead().frame <= transport.rows_before() {
            return overlay::not_on_yet(&painter, lens.frame_rect(), transport.rows_before());
        }
        // What is drawn over the picture is of the whole preset.
        if !cx.document().bypassed.is_empty() {
            return;
        }
        let snapshot = scene_view.emitters().of(now.emitter()).at(playhead.frame);
        if self.camera.is_zoomed_out() {
            overlay::beyond_the_frame(&painter, &lens, &snapshot);
        }
        if let Some(stats) = cx.stats(pane.side).filter(|_| layout.shows_pops) {
            // A comparison gives the verdicts under each side.
            overlay::pops(&painter, &lens, now, stats, &snapshot, !cx.is_comparing());
        }
        let (aspect, is_unfolded) = (now.moment().aspect, cx.document().monitor.is_unfolded);
        let (fold, of_frame) =
            (Fold::new(&now.values, aspect), Lens::new(&self.camera, pane.view, View::of_frame(aspect)));
        let mut gizmo = Gizmo { ui, cx, painter, lens: of_frame, now, side: pane.side };
        if let Some(fold) = fold.filter(|_| is_unfolded || layout.shows_handles) {
            stage_handles::slice(&gizmo, &fold, is_unfolded);
        }
        if !layout.shows_handles {
            return;
        }
        // In a wipe the two sides' handles would lie on top of each other.
        let has_handles = gizmo.cx.is_editable() && (pane.side == Side::A || pane.view == pane.clip);
        if has_handles {
            let mut taken = vec![lens.screen_from_world(gizmo.origin())];
            fold.inspect(|fold| stage_handles::kaleidoscope(&mut gizmo, fold, &mut taken));
            stage_handles::feedback(&mut gizmo, &mut taken);
        }
        gizmo.lens = lens;
        let color = if now.other.is_some() { theme::emitter(now.emitter()) } else { theme::SOURCE_GUIDE };
        let (color, source) = (color.gamma_multiply(if has_handles { 1.0 } else { 0.35 }), now.moment().source);
        let area = now
            .preset()
            .painted(now.emitter())
            .filter(|painted| source.is_none() && painted.kind != crate::shape::Kind::Point);
        match area {
            Some(painted) => throw_handles::painted_area(&mut gizmo, painted, color, has_handles),
            None => now.moment().source_outline().into_iter().for_each(|path| gizmo.line(path, color)),
        }
        if has_handles {
            match source {
                Some(source) => shape_handles::show(&mut gizmo, source),
                None if area.is_none() => throw_handles::source_line(&mut gizmo),
                None => {}
            }
            throw_handles::show(&mut gizmo);
        }
    }
}

fn strip(panel: egui::Panel) -> egui::Panel {
    panel.frame(egui::Frame::NONE.inner_margin(egui::Margin::symmetric(theme::MARGIN, 3)))
}

/// Where one side is shown.
struct Pane {
    side: Side,
    /// What the camera fits the frame into.
    view: Rect,
    clip: Rect,
}
