//! The file itself, editable, with findings on their lines.

mod completion;
mod find;

use std::ops::Range;
use std::sync::Arc;

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::{Align, Align2, Galley, Id, Rect, Sense, TextBuffer, TextEdit, Ui, pos2, vec2};

use self::completion::Completion;
use self::find::Find;
use super::context::{Cx, Request};
use super::highlight::Highlight;
use super::{Command, theme, widgets};
use crate::lint::Finding;
use crate::preset::Splice;
use crate::preset::syntax::{Layout, Lines, PlainText};
use crate::preset::table::PARAMS;

const GUTTER: f32 = 50.0;
/// Marking more than this would only slow the typing.
const MAX_MARKED: usize = 200;

pub fn id() -> Id {
    Id::unique("text view")
}

#[derive(Default)]
pub struct TextView {
    pub find: Find,
    completion: Completion,
    reveal: Option<usize>,
    /// Kept here because every document's text is shown in the same widget.
    selection: Option<CCursorRange>,
    /// What was last shown or typed. Any other text comes from an undo, a fix or the disk.
    known: Option<String>,
    /// The last text that was coloured, the findings that were marked in it, and the result.
    colored: Option<(Vec<Finding>, LayoutJob)>,
}

impl TextView {
    pub fn reveal(&mut self, offset: usize) {
        self.reveal = Some(offset);
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let plain = PlainText::new(cx.document().text());
        let findings: Vec<Finding> = cx.findings().take(MAX_MARKED).cloned().collect();
        let cursor_at =
            |offset: usize| CCursor::new(plain.shown[..plain.shown.floor_char_boundary(offset)].chars().count());
        let reveal = self.reveal.take().map(|offset| cursor_at(plain.shown_offset(offset)));
        // Left where it was, the caret would be somewhere else in the changed text.
        let known = self.known.take().filter(|known| *known != plain.shown);
        let changed_at = known
            .map(|known| Splice::between(&known, &plain.shown))
            .map(|change| cursor_at(change.start + change.inserted.len()));
        let mut text = plain.shown.clone();
        let completed = self.completion.take_input(ui).filter(|(typed, _)| text.get(typed.clone()).is_some()).map(
            |(typed, word)| {
                let has_its_own = text[typed.end..].trim_start_matches([' ', '\t']).starts_with(['=', '(']);
                let [before, after] = if has_its_own { ["", ""] } else { word.trimmings };
                text.replace_range(typed.clone(), &format!("{}{before}{after}", word.name));
                ui.memory_mut(|memory| memory.request_focus(id()));
                cursor_at(typed.start) + word.name.len() + before.len()
            },
        );
        let matches = self.find.matches(&plain.shown);
        let chosen =
            self.find.chosen(&matches).map(|found| CCursorRange::two(cursor_at(found.start), cursor_at(found.end)));
        let found = chosen.filter(|_| self.find.take_move());
        let mut state = TextEdit::load_state(ui.ctx(), id()).unwrap_or_default();
        state
            .cursor
            .set_char_range(reveal.or(changed_at).or(completed).map(CCursorRange::one).or(found).or(self.selection));
        state.store(ui.ctx(), id());
        let keys = egui::EventFilter {
            tab: self.completion.is_open(),
            escape: self.completion.is_open(),
            horizontal_arrows: true,
            vertical_arrows: true,
        };
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _| -> Arc<Galley> {
            let known = self.colored.take().filter(|(marked, job)| job.text == text.as_str() && *marked == findings);
            let (_, job) = self.colored.insert(known.unwrap_or_else(|| {
                let mut highlight = Highlight::of_preset(text.as_str());
                for finding in &findings {
                    highlight.underline(
                        plain.shown_offset(finding.span.start)..plain.shown_offset(finding.span.end),
                        theme::severity(finding.severity).1,
                    );
                }
                (findings.clone(), highlight.job(f32::INFINITY))
            }));
            ui.painter().layout_job(job.clone())
        };

        let whole = ui.available_rect_before_wrap();
        let (gutter, page) = whole.split_left_right_at_x(whole.left() + GUTTER);
        let edit = TextEdit::multiline(&mut text)
            .id(id())
            .font(theme::CODE)
            .event_filter(keys)
            .frame(egui::Frame::NONE)
            .min_size(page.size() - vec2(10.0, 10.0))
            .layouter(&mut layouter);
        let scrolled = |ui: &mut Ui| {
            let mut output = edit.show(ui);
            if reveal.is_some() {
                output.response.request_focus();
            }
            paint_matches(ui, &output, &matches, self.find.chosen(&matches));
            if let Some(cursor) = reveal.or(changed_at).or(found.map(|found| found.primary)) {
                let place = output.galley.pos_from_cursor(cursor).translate(output.galley_pos.to_vec2());
                ui.scroll_to_rect(place.expand(40.0), reveal.map(|_| Align::Center));
            }
            // The document's history is the only one.
            output.state.clear_undoer();
            output.state.clone().store(ui.ctx(), id());
            output
        };
        let output = widgets::within(ui, page, "page", |ui| {
            egui::ScrollArea::both().id_salt(cx.document().id).auto_shrink(false).show(ui, scrolled).inner
        });
        output.response.response.clone().accessible_name("Preset text");
        show_gutter(ui, gutter, &output.galley, output.galley_pos.y, &findings, cx.document().text());
        let (response, selection) = (&output.response.response, output.state.cursor.char_range());
        let has_moved = selection != self.selection;
        // The click that opens the menu must not lose what it is about.
        let is_selection_kept = self.selection.is_some_and(|selection| !selection.is_empty())
            && ui.input(|input| input.pointer.secondary_down() || input.pointer.secondary_clicked());
        self.selection = if is_selection_kept { self.selection } else { selection };
        response.context_menu(|ui| self.menu(ui, cx, &mut text));

        if let Some(caret) = selection.map(|selection| selection.primary) {
            let below = output.galley_pos + output.galley.pos_from_cursor(caret).left_bottom().to_vec2();
            let is_on_list = self.completion.show(ui, below);
            if text.len() > plain.shown.len() && completed.is_none() && response.changed() {
                self.completion.offer(
                    &text,
                    byte_of(&text, caret),
                    &cx.document().a().last_good.clone().unwrap_or_default(),
                );
            } else if (has_moved || !response.has_focus()) && !is_on_list {
                self.completion.close();
            }
        }
        if text != plain.shown {
            cx.ask(Request::Type(plain.with_edit(&text)));
        }
        self.known = Some(text);
    }

    fn menu(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, text: &mut String) {
        let [start, end] = self.selection.unwrap_or_default().sorted_cursors();
        let selected = byte_of(text, start)..byte_of(text, end);
        for (label, removes) in [("Cut", true), ("Copy", false)] {
            if ui.add_enabled(!selected.is_empty(), egui::Button::new(label)).clicked() {
                ui.ctx().copy_text(text[selected.clone()].to_owned());
                if removes {
                    text.replace_range(selected, "");
                    self.selection = Some(CCursorRange::one(start));
                }
                return;
            }
        }
        let is_pasted = ui.button("Paste").clicked();
        if is_pasted {
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::RequestPaste);
        }
        let selects_all = ui.button("Select all").clicked();
        if selects_all {
            self.selection = Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count())));
        }
        if is_pasted || selects_all {
            ui.memory_mut(|memory| memory.request_focus(id()));
        }
        ui.separator();
        [Command::Undo, Command::Redo, Command::Find].into_iter().for_each(|command| cx.button(ui, command));
        let (layout, params) =
            (Layout::of(text), cx.document().a().parsed.preset.iter().flat_map(|preset| preset.bindings.keys()));
        let is_here = |param: &&crate::preset::Address| {
            layout
                .get(&param.path(PARAMS))
                .is_some_and(|entry| (entry.span.start..=entry.span.end).contains(&selected.start))
        };
        if let Some(param) = params.into_iter().find(is_here)
            && ui.button(format!("Go to the control for {}", param.label())).clicked()
        {
            cx.ask(Request::RevealParam(*param));
        }
    }
}

fn byte_of(text: &str, cursor: CCursor) -> usize {
    egui::TextBuffer::byte_index_from_char_index(&text, cursor.index).0
}

fn paint_matches(
    ui: &Ui,
    output: &egui::text_edit::TextEditOutput,
    matches: &[Range<usize>],
    chosen: Option<&Range<usize>>,
) {
    let (text, mut counted) = (output.galley.text(), (0, 0));
    let mut place = |byte: usize| {
        counted = (byte, counted.1 + text.get(counted.0..byte)?.chars().count());
        Some(output.galley.pos_from_cursor(CCursor::new(counted.1)).translate(output.galley_pos.to_vec2()))
    };
    let first = chosen
        .map_or(0, |chosen| matches.partition_point(|other| other.start < chosen.start))
        .saturating_sub(MAX_MARKED / 2);
    for found in matches.iter().skip(first).take(MAX_MARKED) {
        let Some((from, to)) = place(found.start).zip(place(found.end)) else { return };
        ui.painter().rect_filled(
            from.union(to),
            2,
            theme::MATCH.gamma_multiply(if Some(found) == chosen { 0.4 } else { 0.15 }),
        );
    }
}

fn show_gutter(ui: &Ui, gutter: Rect, galley: &Galley, top: f32, findings: &[Finding], text: &str) {
    let (painter, lines) = (ui.painter_at(gutter), Lines::new(text));
    let first = galley.rows.partition_point(|row| top + row.rect().bottom() < gutter.top());
    for (index, row) in
        galley.rows.iter().enumerate().skip(first).take_while(|(_, row)| top + row.rect().top() < gutter.bottom())
    {
        let y = top + row.rect().center().y;
        painter.text(pos2(gutter.right() - 8.0, y), Align2::RIGHT_CENTER, index + 1, theme::CODE, theme::TEXT_FAINT);
        let here: Vec<&Finding> =
            findings.iter().filter(|finding| lines.line(finding.span.start) == index + 1).collect();
        if let Some((icon, color)) = here.first().map(|gravest| theme::severity(gravest.severity)) {
            widgets::paint_icon(&painter, pos2(gutter.left() + 7.0, y), icon, color);
            let messages: Vec<&str> = here.iter().map(|finding| finding.message.as_str()).collect();
            let line = Rect::from_x_y_ranges(gutter.x_range(), y - 7.0..=y + 7.0);
            ui.interact(line, id().with(index), Sense::hover()).on_hover_text(widgets::prose(
                &messages.join("\n\n"),
                theme::BODY,
                theme::TEXT,
            ));
        }
    }
}
