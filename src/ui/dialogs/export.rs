//! Choosing what to export.

use std::sync::Arc;

use egui::{Color32, Ui};

use super::buttons;
use crate::export::{Export, Format, MAX_SECONDS, Subject, VideoEncoder, whole_bars};
use crate::preset::{Preset, Size};
use crate::sim::{Display, Scene, clock};
use crate::ui::context::Cx;
use crate::ui::number_field::NumberField;
use crate::ui::viewport::size_fields;
use crate::ui::{review, theme, widgets};
use crate::workspace::{Action, ExportChoices, FlashCheck, Playback, Purpose, Side, Workspace};

#[derive(Clone, Copy, PartialEq)]
enum Shown {
    Side(Side),
    Pair,
    Sheet,
}

pub struct ExportForm {
    choices: ExportChoices,
    shown: Shown,
    /// The labels and presets of the grid that is on show, if one is.
    tiles: Vec<(String, Arc<Preset>)>,
    /// Of the pair or the sheet, once they have been worked out.
    captions: Option<Vec<String>>,
    size: Size,
    display: Size,
    still_frame: u32,
    first_frame: u32,
    /// It may be that of a stretch of the timeline, which is not remembered.
    seconds: f32,
    /// The video format that was last asked about, and why it cannot be made, if it cannot.
    obstacle: Option<(Format, Option<String>)>,
    flash_check: FlashCheck,
}

impl ExportForm {
    /// An animation starts as the timeline's loop, if there is one.
    pub fn new(workspace: &Workspace, tiles: Vec<(String, Arc<Preset>)>) -> Self {
        let (playback, frame, choices) =
            (&workspace.playback, workspace.playback.playhead().frame, workspace.settings.export.clone());
        let (display, (first_frame, seconds)) =
            (playback.display.size, looped(playback).unwrap_or((frame, choices.seconds)));
        let shown = match workspace.document().comparison() {
            _ if tiles.len() > 1 => Shown::Sheet,
            Some(_) => Shown::Pair,
            None => Shown::Side(Side::A),
        };
        let remembered = choices.size.filter(|[_, chosen_for]| *chosen_for == display && shown != Shown::Sheet);
        let mut form = Self {
            choices,
            shown,
            tiles,
            captions: None,
            size: display,
            display,
            still_frame: frame,
            first_frame,
            seconds,
            obstacle: None,
            flash_check: FlashCheck::default(),
        };
        form.size = remembered.map_or(form.usual_size(), |[size, _]| size);
        if form.choices.is_loop && looped(playback).is_none() {
            form.fit_to_bars(playback);
        }
        form
    }

    /// A GIF or a sheet of whole displays would be too large to send.
    fn usual_size(&self) -> Size {
        let is_small = self.choices.format == Format::Gif || self.shown == Shown::Sheet;
        if is_small { self.display.scaled(1.0 / 3.0) } else { self.display }
    }

    fn fit_to_bars(&mut self, playback: &Playback) {
        self.seconds = whole_bars(self.seconds.into(), playback.drive(), self.first_frame) as f32;
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> bool {
        let (is_entered, had_usual_size) = (super::is_entered(ui), self.size == self.usual_size());
        ui.heading("Export");
        let formats = Vec::from_iter(Format::all().map(|format| (format, format.words()[0], format.words()[2])));
        let format = widgets::labelled(ui, "Format", |ui| widgets::segmented(ui, self.choices.format, &formats));
        self.choices.format = format.unwrap_or(self.choices.format);
        self.subjects(ui, cx);
        if had_usual_size {
            self.size = self.usual_size();
        }
        self.sizes(ui);
        self.stretch(ui, &cx.workspace.playback);
        self.timing(ui);
        self.switches(ui, &cx.workspace.playback);
        let mut export = self.export(cx);
        if let Some(export) = &mut export {
            self.captions(ui, &mut export.subject);
        }
        widgets::hint(
            ui,
            "It is drawn as a screen of this size would show it. Bloom reaches further on a smaller one.",
        );
        for (warning, color) in export.iter().flat_map(|export| self.flash_warnings(cx, export)) {
            ui.label(widgets::prose(&warning, theme::SMALL, color));
        }
        self.remember(cx);
        if let Some(reason) = self.obstacle() {
            ui.label(widgets::prose(reason, theme::BODY, theme::WARNING));
            return buttons(ui, ["Close"]).is_none();
        }
        let pressed = buttons(ui, ["Export…", "Cancel"]).or(is_entered.then_some(0));
        if let Some(export) = export.filter(|_| pressed == Some(0)) {
            cx.act(Action::AskForPath(Purpose::ExportPicture(Box::new(export))));
        }
        pressed.is_none()
    }

    fn flash_warnings(&mut self, cx: &Cx<'_>, export: &Export) -> Vec<(String, Color32)> {
        let reviews = &cx.workspace.reviews;
        if !export.format.moves() || !reviews.is_on {
            return Vec::new();
        }
        let is_a_sheet = self.shown == Shown::Sheet;
        let sides = Side::BOTH.into_iter().filter(|side| !is_a_sheet && self.shown != Shown::Side(side.other()));
        let song_frames = cx.workspace.playback.drive().frames_left();
        let is_reviewed = !is_a_sheet && song_frames.is_some_and(|last| *export.frames().end() <= last);
        let is_known = |side: &Side| is_reviewed || reviews.flashing(*side).is_some();
        let known = Vec::from_iter(sides.filter(is_known).filter_map(|side| review::flash_warning(cx, side)));
        if is_reviewed || !known.is_empty() {
            return known;
        }
        // There is always a line, so that the buttons stay under the pointer.
        vec![match self.flash_check.of(export, cx.workspace) {
            Some(Some(flash)) => (flash.to_string(), theme::WARNING),
            Some(None) => ("No flashes were found in these frames.".to_owned(), theme::TEXT_DIM),
            None => ("These frames have not been checked for flashing yet.".to_owned(), theme::TEXT_DIM),
        }]
    }

    fn remember(&mut self, cx: &mut Cx<'_>) {
        if self.shown != Shown::Sheet {
            self.choices.size = Some([self.size, self.display]);
        }
        if self.choices != cx.workspace.settings.export {
            cx.act(Action::RememberExport(self.choices.clone()));
        }
    }

    fn obstacle(&mut self) -> Option<&str> {
        let format = Some(self.choices.format).filter(|format| format.is_video())?;
        self.obstacle.take_if(|(asked, _)| *asked != format);
        let ask = || (format, VideoEncoder::find(format).err().map(|error| error.to_string()));
        self.obstacle.get_or_insert_with(ask).1.as_deref()
    }

    fn subjects(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let a = Shown::Side(Side::A);
        let subjects: &[_] = match cx.is_comparing() {
            _ if self.tiles.len() > 1 => {
                &[(Shown::Sheet, "The grid", "One sheet, under captions"), (a, "The preset", "As it is")]
            }
            true => &[
                (Shown::Pair, "A and B", "Side by side, under captions"),
                (a, "A", "The file"),
                (Shown::Side(Side::B), "B", "The other side"),
            ],
            false => return,
        };
        self.shown =
            widgets::labelled(ui, "Show", |ui| widgets::segmented(ui, self.shown, subjects)).unwrap_or(self.shown);
    }

    fn sizes(&mut self, ui: &mut Ui) {
        let scales = [(1.0 / 3.0, "⅓"), (0.5, "½"), (1.0, "Display"), (2.0, "2×")]
            .map(|(scale, label)| (self.display.scaled(scale), label, "Of the display's size"));
        let scales =
            Vec::from_iter(scales.into_iter().filter(|(size, ..)| size.width.max(size.height) <= Size::MAX_SIDE));
        let label = if matches!(self.shown, Shown::Side(_)) { "Size" } else { "Each picture" };
        self.size = widgets::labelled(ui, label, |ui| widgets::segmented(ui, self.size, &scales)).unwrap_or(self.size);
        widgets::labelled(ui, "", |ui| size_fields(ui, "Export", &mut self.size));
    }

    fn stretch(&mut self, ui: &mut Ui, playback: &Playback) {
        let name = if playback.transport.rows_before() == 0 { "Whole song" } else { "Marker to end" };
        let whole = whole_song(playback)
            .map(|stretch| (stretch, name, "From where the preset comes on to the end of the song"));
        let looped = looped(playback).map(|stretch| (stretch, "Loop range", "The loop on the timeline"));
        let (mut stretches, now) = (Vec::from_iter(whole.into_iter().chain(looped)), (self.first_frame, self.seconds));
        if !stretches.is_empty() {
            let is_own = stretches.iter().all(|(stretch, ..)| *stretch != now);
            let own = if is_own { now } else { (self.still_frame, self.choices.seconds) };
            stretches.insert(0, (own, "A clip", "From the first frame below, for the duration below"));
            let choose = |ui: &mut Ui| widgets::labelled(ui, "Range", |ui| widgets::segmented(ui, now, &stretches));
            (self.first_frame, self.seconds) =
                ui.add_enabled_ui(self.choices.format.moves(), choose).inner.unwrap_or(now);
        }
    }

    fn timing(&mut self, ui: &mut Ui) {
        let field = |ui: &mut Ui, name, value: f32, [min, slider_max, max]: [f32; 3], decimals, symbol, help: &str| {
            let field = NumberField::new(name, value, min..=slider_max, decimals).reaching(max).symbol(symbol);
            field.row(ui, help).map(|entered| entered.clamp(min, max))
        };
        let (moves, fastest) = (self.choices.format.moves(), self.choices.format.max_fps() as f32);
        let (name, frame) =
            if moves { ("First frame", &mut self.first_frame) } else { ("Frame", &mut self.still_frame) };
        let help = "Counted from 1 where the preset comes on, at 60 frames a second";
        *frame = field(ui, name, *frame as f32, [1.0, 3600.0, clock::LAST_FRAME as f32], 0, "", help)
            .map_or(*frame, |frame| frame as u32);
        // They stay in place for a still, so that the buttons never move.
        ui.add_enabled_ui(moves, |ui| {
            let help = "How much of the show is exported";
            let seconds = field(ui, "Duration", self.seconds, [0.1, 30.0, MAX_SECONDS as f32], 1, " s", help);
            if let Some(seconds) = seconds.filter(|seconds| *seconds != self.seconds) {
                (self.seconds, self.choices.seconds) = (seconds, seconds);
            }
            let help = "Pictures a second in the file";
            let fps = field(ui, "Frame rate", self.choices.fps.min(fastest), [1.0, fastest, fastest], 0, " /s", help);
            self.choices.fps = fps.map_or(self.choices.fps, f32::round);
        });
    }

    fn switches(&mut self, ui: &mut Ui, playback: &Playback) {
        let format = self.choices.format;
        let switch = |ui: &mut Ui, is_on: &mut bool, label: &str, is_possible: bool, [help, why_not]: [&str; 2]| {
            let mut is_ticked = *is_on && is_possible;
            let checkbox = ui.add_enabled(is_possible, egui::Checkbox::new(&mut is_ticked, label));
            let is_changed = checkbox.on_hover_text(help).on_disabled_hover_text(why_not).changed();
            *is_on ^= is_changed;
            is_changed && is_ticked
        };
        widgets::labelled(ui, "", |ui| {
            ui.spacing_mut().item_spacing.x = 12.0;
            let helps = [
                "The end runs into the start. It is a whole number of bars, unless you set its length.",
                "A still cannot loop",
            ];
            let is_a_range = [looped(playback), whole_song(playback)].contains(&Some((self.first_frame, self.seconds)));
            if switch(ui, &mut self.choices.is_loop, "Seamless loop", format.moves(), helps) && !is_a_range {
                self.fit_to_bars(playback);
            }
            let helps =
                ["The marks and their glow alone, with straight alpha", "GIF and MP4 cannot hold a soft transparency"];
            switch(ui, &mut self.choices.wants_alpha, "Transparent", format.holds_alpha(), helps);
        });
    }

    /// Shows them for editing, and gives them to `subject`.
    fn captions(&mut self, ui: &mut Ui, subject: &mut Subject) {
        if subject.captioned().is_empty() {
            return;
        }
        let captions =
            self.captions.get_or_insert_with(|| subject.captions_mut().map(|caption| caption.clone()).collect());
        for (row, captions) in captions.chunks_mut(3).enumerate() {
            widgets::labelled(ui, if row == 0 { "Captions" } else { "" }, |ui| {
                let width = ui.available_width() / subject.captioned().len().min(3) as f32 - 3.0;
                for (number, caption) in (3 * row + 1..).zip(captions) {
                    let field = egui::TextEdit::singleline(caption).font(theme::SMALL);
                    ui.add_sized([width, theme::ROW_HEIGHT], field).accessible_name(format!("Caption {number}"));
                }
            });
        }
        subject.captions_mut().zip(captions).for_each(|(caption, edited)| caption.clone_from(edited));
    }

    fn export(&self, cx: &Cx<'_>) -> Option<Export> {
        let scene = |side| {
            cx.now(side)
                .map(|now| Scene { display: Display { size: self.size, ..now.scene.display }, ..now.scene.clone() })
        };
        let other = cx.document().comparison().and_then(|comparison| comparison.other_name()).unwrap_or("the trial");
        let (a, choices) = (scene(Side::A)?, &self.choices);
        let tile = |(label, preset): &(String, Arc<Preset>)| {
            (label.clone(), Scene { preset: Arc::clone(preset), ..a.clone() })
        };
        Some(Export {
            subject: match self.shown {
                Shown::Side(side) => Subject::One(scene(side)?),
                Shown::Pair => Subject::pair([cx.document().title(), other.to_owned()], [a, scene(Side::B)?]),
                Shown::Sheet => Subject::Sheet(self.tiles.iter().map(tile).collect()),
            },
            path: Default::default(),
            format: choices.format,
            first_frame: if choices.format.moves() { self.first_frame } else { self.still_frame },
            seconds: self.seconds.into(),
            fps: choices.fps as u32,
            is_loop: choices.is_loop,
            wants_alpha: choices.wants_alpha,
        })
    }
}

/// The first frame and the seconds of as much of the loop as the preset is on for.
fn looped(playback: &Playback) -> Option<(u32, f32)> {
    let (range, before) = (playback.transport.loop_range()?, playback.transport.rows_before());
    let (first, last) = (range.start().saturating_sub(before).max(1), range.end().saturating_sub(before));
    (last >= first).then(|| (first, clock::seconds(last + 1 - first) as f32))
}

/// Its first frame and its seconds.
fn whole_song(playback: &Playback) -> Option<(u32, f32)> {
    playback.drive().song().map(|_| (1, clock::seconds(playback.preset_frames()) as f32))
}
