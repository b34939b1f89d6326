//! The rows under the ruler: the waveform, the hits, the levels, and any params that the designer has chosen.

use std::collections::BTreeSet;

use egui::{Align2, Color32, Painter, Rangef, Rect, Role, Sense, Ui, vec2};
use lucide_icons::Icon;

use super::GUTTER;
use super::columns::{self, Column, Columns, LEVELS, paint_bars};
use super::view::Scale;
use crate::analysis::{Extent, TimelineStats};
use crate::expr::number;
use crate::preset::Address;
use crate::ui::context::Cx;
use crate::ui::theme;
use crate::ui::widgets::{self, Described, IconButton};
use crate::workspace::Side;

#[derive(Default)]
pub struct Lanes {
    /// Until the designer chooses, a song has them all, or the bass alone in a short window, and any other drive none.
    levels: Option<[bool; LEVELS.len()]>,
    pub is_window_short: bool,
    params: Vec<Address>,
    columns: Columns,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lane {
    Wave,
    Hits,
    Bursts,
    Level(usize),
    Param(Address),
}

impl Lane {
    fn name(self) -> String {
        match self {
            Self::Wave => "Sound".to_owned(),
            Self::Hits => "Hits".to_owned(),
            Self::Bursts => "Bursts".to_owned(),
            Self::Level(index) => LEVELS[index].1.to_owned(),
            Self::Param(param) => param.label().to_string(),
        }
    }

    /// Its share of the height.
    fn weight(self) -> f32 {
        match self {
            Self::Wave => 2.6,
            Self::Hits | Self::Bursts => 0.9,
            Self::Level(_) => 1.0,
            Self::Param(_) => 2.0,
        }
    }
}

impl Lanes {
    fn levels(&self, cx: &Cx<'_>) -> [bool; LEVELS.len()] {
        let has_song = cx.workspace.playback.drive().song().is_some();
        self.levels.unwrap_or(std::array::from_fn(|index| has_song && (index == 0 || !self.is_window_short)))
    }

    /// In points, for each to have a label that can be read.
    pub fn least_height(&self, cx: &Cx<'_>) -> f32 {
        self.shown(cx).iter().map(|lane| 11.0 * lane.weight()).sum()
    }

    pub fn show_param(&mut self, param: Address) {
        if !self.params.contains(&param) {
            self.params.push(param);
        }
    }

    /// From the top.
    pub(super) fn shown(&self, cx: &Cx<'_>) -> Vec<Lane> {
        let levels = (0..).zip(self.levels(cx)).filter_map(|(index, is_shown)| is_shown.then_some(Lane::Level(index)));
        let params = self.params.iter().copied().filter(|param| param.acts_on(cx.document().emitter(Side::A)));
        let wave = cx.workspace.playback.drive().song().map(|_| Lane::Wave);
        let mut lanes: Vec<Lane> = wave.into_iter().chain(levels).chain(params.map(Lane::Param)).collect();
        if !lanes.is_empty() {
            let place = usize::from(wave.is_some());
            lanes.splice(place..place, [Lane::Hits].into_iter().chain(burst_latch(cx).map(|_| Lane::Bursts)));
        }
        lanes
    }

    pub fn button(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let button = ui.add(IconButton::new(Icon::Rows3, "Lanes")).on_hover_text("Choose the timeline's lanes");
        widgets::popover(&button, 200.0, |ui| {
            let mut levels = self.levels(cx);
            for (is_shown, (_, name)) in levels.iter_mut().zip(LEVELS) {
                ui.checkbox(is_shown, name).accessible_name(format!("{name} lane"));
            }
            if levels != self.levels(cx) {
                self.levels = Some(levels);
            }
            ui.separator();
            let moving = cx
                .sides()
                .flat_map(|(_, now)| now.values.emitter().addresses().filter(|param| now.preset().moves(*param)));
            for param in BTreeSet::from_iter(moving.chain(self.params.iter().copied())) {
                let mut is_shown = self.params.contains(&param);
                if ui
                    .checkbox(&mut is_shown, param.label())
                    .accessible_name(format!("{} lane", param.label()))
                    .changed()
                {
                    self.params.retain(|other| *other != param);
                    self.params.extend(is_shown.then_some(param));
                }
            }
            widgets::hint(ui, "These params move. Right-click any other to show it too.");
        });
    }

    /// With no lanes, only the hits and the bursts are ticked along the bottom.
    pub(super) fn paint(&mut self, ui: &Ui, cx: &Cx<'_>, rect: Rect, scale: Scale) {
        let (lanes, painter) = (self.shown(cx), ui.painter_at(rect));
        let columns = self.columns.of(cx.workspace.playback.drive(), scale);
        if lanes.is_empty() {
            hits(&painter, rect.with_min_y(rect.bottom() - 6.0), columns, theme::TEXT_FAINT);
            return firings(&painter, rect.with_min_y(rect.bottom() - 9.0), cx, scale);
        }
        let (unit, mut top) = ((rect.height() - 7.0) / lanes.iter().map(|lane| lane.weight()).sum::<f32>(), rect.top());
        for lane in lanes {
            let row = Rect::from_x_y_ranges(rect.x_range(), top.round()..=(top + unit * lane.weight()).round() - 1.0);
            top += unit * lane.weight();
            let label = Rect::from_x_y_ranges(rect.left() - GUTTER + 6.0..=rect.left() - 4.0, row.y_range());
            if row.height() >= 7.0 {
                widgets::paint_line(ui, label, lane.name(), theme::TINY, theme::TEXT_DIM);
            }
            ui.interact(label, ui.make_persistent_id(lane.name()), Sense::hover())
                .described(Role::Figure, format!("{} over time", lane.name()));
            match lane {
                Lane::Wave => wave(&painter, row, columns),
                Lane::Hits => hits(&painter, row.shrink2(vec2(0.0, 1.0)), columns, theme::TEXT_DIM),
                Lane::Bursts => firings(&painter, row.shrink2(vec2(0.0, 1.0)), cx, scale),
                Lane::Level(index) => {
                    let bar = |column: &Column| {
                        Rangef::new(row.bottom() - row.height() * column.levels[index].clamp(0.0, 1.0), row.bottom())
                    };
                    paint_bars(
                        &painter,
                        row.left(),
                        columns.iter().map(|column| (bar(column), theme::LIVE.gamma_multiply(0.6))),
                    );
                }
                Lane::Param(param) => curves(&painter, row, cx, param, scale),
            }
        }
    }
}

fn wave(painter: &Painter, row: Rect, columns: &[Column]) {
    let bar = |level: f32| Rangef::point(row.center().y).expand((level * row.height() / 2.0).max(0.5));
    paint_bars(painter, row.left(), columns.iter().map(|column| (bar(column.peak), theme::WAVE.gamma_multiply(0.45))));
    paint_bars(painter, row.left(), columns.iter().map(|column| (bar(column.rms), theme::WAVE)));
}

/// Where they are too many to tell apart, they are a shade.
fn hits(painter: &Painter, row: Rect, columns: &[Column], color: Color32) {
    let most = columns.iter().map(|column| column.hits).fold(1.0, f32::max);
    paint_bars(
        painter,
        row.left(),
        columns.iter().map(|column| (row.y_range(), color.gamma_multiply(column.hits / most))),
    );
}

fn burst_latch(cx: &Cx<'_>) -> Option<usize> {
    cx.now(Side::A).and_then(|now| now.preset().burst_latch(now.emitter()))
}

/// Where the edited emitter bursts, if it does.
fn firings(painter: &Painter, row: Rect, cx: &Cx<'_>, scale: Scale) {
    let (Some(latch), Some(stats)) = (burst_latch(cx), cx.stats(Side::A)) else { return };
    let bar = |span| {
        let mut frames = columns::frames(&span).filter_map(|row| row.checked_sub(stats.drive.rows_before()));
        (
            if frames.any(|frame| stats.curves.holds(frame, latch)) { row.y_range() } else { Rangef::NOTHING },
            theme::BURST,
        )
    };
    paint_bars(painter, row.left(), columns::spans(scale).map(bar));
}

/// The values that the engine uses, from the lowest to the highest that either side reaches.
fn curves(painter: &Painter, row: Rect, cx: &Cx<'_>, param: Address, scale: Scale) {
    let sides = || Side::BOTH.into_iter().filter_map(|side| Some((side, cx.stats(side)?)));
    let ends = |stats: &TimelineStats| {
        let still = stats.curves.value(1, param.param());
        stats.params.get(&param).map_or([still; 2], |raw| [raw.min, raw.max].map(|value| param.spec().used(value)))
    };
    let extent: Extent = sides().flat_map(|(_, stats)| ends(stats)).collect();
    let y_of = |value: f32| match extent.is_wider_than(0.0) {
        true => egui::remap_clamp(value, extent.min..=extent.max, row.bottom() - 1.0..=row.top() + 1.0),
        false => row.center().y,
    };
    for (side, stats) in sides() {
        let (before, mut previous) = (stats.drive.rows_before(), None);
        let color = theme::side(side).gamma_multiply(if cx.is_comparing() { 0.7 } else { 0.9 });
        let bar = |span| {
            let rows = columns::frames(&span);
            let frames = rows.start.saturating_sub(before).max(1)
                ..=(rows.end - 1).saturating_sub(before).min(stats.curves.frames());
            let used: Extent = stats.curves.values(frames, param.param()).collect();
            if used.min > used.max {
                return (Rangef::NOTHING, color);
            }
            let here = Rangef::new(y_of(used.max), y_of(used.min));
            // It reaches to the bar before, so that the line has no gaps.
            let joined = previous
                .replace(here)
                .map_or(here, |last: Rangef| Rangef::new(here.min.min(last.max), here.max.max(last.min)));
            (joined.expand(0.6), color)
        };
        paint_bars(painter, row.left(), columns::spans(scale).map(bar));
    }
    if extent.min <= extent.max {
        let [low, high] =
            [extent.min, extent.max].map(|value| number::show(param.spec().unit.shown(value), param.spec().decimals()));
        let text = if low == high { low } else { format!("{low} to {high}") };
        let label = painter.layout_no_wrap(text, theme::TINY, theme::TEXT);
        let plate = Align2::RIGHT_TOP.anchor_size(row.right_top(), label.size() + vec2(4.0, 0.0));
        painter.rect_filled(plate, 2, theme::SUNKEN.gamma_multiply(0.8));
        painter.galley(plate.min + vec2(2.0, 0.0), label, theme::TEXT);
    }
}
