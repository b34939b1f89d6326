//! Choosing what to export.

use egui::Ui;

use super::buttons;
use crate::export::{Export, Format, H264Encoder, MAX_SECONDS, Subject};
use crate::sim::{Display, Scene, Size, clock};
use crate::ui::context::Cx;
use crate::ui::number_field::NumberField;
use crate::ui::viewport::size_fields;
use crate::ui::{review, theme, widgets};
use crate::workspace::{Action, Playback, Purpose, Side, Workspace};

#[derive(Clone)]
pub struct ExportForm {
    format: Format,
    /// `None` is the labelled pair.
    side: Option<Side>,
    size: Size,
    display: Size,
    still_frame: u32,
    first_frame: u32,
    seconds: f32,
    fps: f32,
    /// Whether an MP4 can be made, and if not why. It is found out when MP4 is first chosen.
    mp4_support: Option<Result<(), String>>,
}

impl ExportForm {
    /// An animation starts as the loop, if there is one. The format, size and rate are those of the `last` export.
    pub fn new(workspace: &Workspace, last: Option<&Self>) -> Self {
        let (playback, frame) = (&workspace.playback, workspace.playback.playhead().frame);
        let (display, (first_frame, seconds)) = (playback.display.size, looped(playback).unwrap_or((frame, 4.0)));
        Self {
            format: last.map_or(Format::Png, |last| last.format),
            side: workspace.document().comparison().is_none().then_some(Side::A),
            size: last.filter(|last| last.display == display).map_or(display, |last| last.size),
            display,
            still_frame: frame,
            first_frame,
            seconds,
            fps: last.map_or(30.0, |last| last.fps),
            mp4_support: None,
        }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> bool {
        let is_entered = super::is_entered(ui);
        ui.heading("Export");
        let formats = [
            (Format::Png, "PNG", "This frame"),
            (Format::Gif, "GIF", "An animation that plays anywhere, in 256 colours a frame"),
            (Format::Apng, "APNG", "An animation in exact colour"),
            (Format::Mp4, "MP4", "A video, with the song if there is one, made by ffmpeg"),
        ];
        if let Some(format) = widgets::labelled(ui, "Format", |ui| widgets::segmented(ui, self.format, &formats)) {
            // A GIF of the whole display would be too large to send.
            let usual = |format| if format == Format::Gif { self.display.scaled(1.0 / 3.0) } else { self.display };
            (self.format, self.size) =
                (format, if self.size == usual(self.format) { usual(format) } else { self.size });
        }
        if cx.is_comparing() {
            let sides = [
                (None, "A and B", "Side by side, under labels"),
                (Some(Side::A), "A", "The file"),
                (Some(Side::B), "B", "The other side"),
            ];
            self.side =
                widgets::labelled(ui, "Show", |ui| widgets::segmented(ui, self.side, &sides)).unwrap_or(self.side);
        }
        let display = self.display;
        let scales = [(1.0 / 3.0, "⅓"), (0.5, "½"), (1.0, "Display"), (2.0, "2×")]
            .map(|(scale, label)| (display.scaled(scale), label, "Of the display's size"));
        let scales: Vec<_> =
            scales.into_iter().filter(|(size, ..)| size.width.max(size.height) <= Size::MAX_SIDE).collect();
        self.size = widgets::labelled(ui, if self.side.is_none() { "Each side" } else { "Size" }, |ui| {
            widgets::segmented(ui, self.size, &scales)
        })
        .unwrap_or(self.size);
        widgets::labelled(ui, "", |ui| size_fields(ui, "Export", &mut self.size));
        self.stretch(ui, &cx.workspace.playback);
        self.timing(ui);
        widgets::hint(
            ui,
            "It is drawn as a screen of this size would show it. Bloom reaches further on a smaller one.",
        );
        let shown =
            Side::BOTH.into_iter().filter(|side| self.format != Format::Png && self.side.is_none_or(|it| it == *side));
        for (warning, color) in shown.filter_map(|side| review::flash_warning(cx, side)) {
            ui.label(widgets::prose(&warning, theme::SMALL, color));
        }
        let find = || H264Encoder::find().map(drop).map_err(|error| error.to_string());
        if self.format == Format::Mp4
            && let Err(reason) = self.mp4_support.get_or_insert_with(find)
        {
            ui.colored_label(theme::WARNING, reason.as_str());
            return buttons(ui, ["Close"]).is_none();
        }
        let pressed = buttons(ui, ["Export…", "Cancel"]).or(is_entered.then_some(0));
        if let Some(export) = self.export(cx).filter(|_| pressed == Some(0)) {
            cx.act(Action::AskForPath(Purpose::ExportPicture(Box::new(export))));
        }
        pressed.is_none()
    }

    fn stretch(&mut self, ui: &mut Ui, playback: &Playback) {
        if playback.drive().song().is_none() {
            return;
        }
        let whole = (1, clock::seconds(playback.preset_frames()) as f32);
        let name = if playback.transport.rows_before() == 0 { "Whole song" } else { "Marker to end" };
        let mut stretches = vec![(whole, name, "From where the preset comes on to the end of the song")];
        stretches.extend(looped(playback).map(|stretch| (stretch, "Loop", "The loop on the timeline")));
        let now = (self.first_frame, self.seconds);
        let choose = |ui: &mut Ui| widgets::labelled(ui, "Range", |ui| widgets::segmented(ui, now, &stretches));
        (self.first_frame, self.seconds) = ui.add_enabled_ui(self.format != Format::Png, choose).inner.unwrap_or(now);
    }

    fn timing(&mut self, ui: &mut Ui) {
        let field = |ui: &mut Ui, name, value: f32, [min, slider_max, max]: [f32; 3], decimals, symbol, help: &str| {
            let (response, entered) = widgets::labelled(ui, name, |ui| {
                NumberField::new(name, value, min..=slider_max, decimals).symbol(symbol).show(ui)
            });
            response.on_hover_text(help);
            entered.map_or(value, |entered| entered.value).clamp(min, max)
        };
        let frames = [1.0, 3600.0, clock::LAST_FRAME as f32];
        let (is_still, fastest) = (self.format == Format::Png, self.format.max_fps() as f32);
        let (name, frame) =
            if is_still { ("Frame", &mut self.still_frame) } else { ("First frame", &mut self.first_frame) };
        *frame = field(
            ui,
            name,
            *frame as f32,
            frames,
            0,
            "",
            "Counted from 1 where the preset comes on, at 60 frames a second",
        ) as u32;
        // They stay in place for a still, so that the buttons never move.
        ui.add_enabled_ui(!is_still, |ui| {
            self.seconds = field(
                ui,
                "Duration",
                self.seconds,
                [0.1, 30.0, MAX_SECONDS as f32],
                1,
                " s",
                "How much of the show is exported",
            );
            self.fps =
                field(ui, "Frame rate", self.fps, [1.0, fastest, fastest], 0, " /s", "Pictures a second in the file")
                    .round();
        });
    }

    fn export(&self, cx: &Cx<'_>) -> Option<Export> {
        let scene = |side| {
            cx.now(side)
                .map(|now| Scene { display: Display { size: self.size, ..now.scene.display }, ..now.scene.clone() })
        };
        let other = cx.document().comparison().and_then(|comparison| comparison.other_name()).unwrap_or("the trial");
        let subject = match self.side {
            Some(side) => Subject::One(scene(side)?),
            None => Subject::pair([cx.document().title(), other.to_owned()], [scene(Side::A)?, scene(Side::B)?]),
        };
        let first_frame = if self.format == Format::Png { self.still_frame } else { self.first_frame };
        Some(Export {
            subject,
            path: Default::default(),
            format: self.format,
            first_frame,
            seconds: self.seconds.into(),
            fps: self.fps as u32,
        })
    }
}

/// The first frame and the seconds of as much of the loop as the preset is on for.
fn looped(playback: &Playback) -> Option<(u32, f32)> {
    let (range, before) = (playback.transport.loop_range()?, playback.transport.rows_before());
    let (first, last) = (range.start().saturating_sub(before).max(1), range.end().saturating_sub(before));
    (last >= first).then(|| (first, clock::seconds(last + 1 - first) as f32))
}
