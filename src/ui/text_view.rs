//! The file itself, editable, with findings on their lines.

use std::sync::Arc;

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::{Align, Align2, Galley, Id, Rect, Sense, TextBuffer, TextEdit, Ui, pos2, vec2};

use super::context::{Cx, Request};
use super::highlight::Highlight;
use super::{theme, widgets};
use crate::lint::Finding;
use crate::preset::Splice;
use crate::preset::syntax::{Lines, PlainText};

const GUTTER: f32 = 50.0;
/// Marking more than this would only slow the typing.
const MAX_MARKED: usize = 200;

pub fn id() -> Id {
    Id::unique("text view")
}

#[derive(Default)]
pub struct TextView {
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
        let mut state = TextEdit::load_state(ui.ctx(), id()).unwrap_or_default();
        state.cursor.set_char_range(reveal.or(changed_at).map(CCursorRange::one).or(self.selection));
        state.store(ui.ctx(), id());
        let mut text = plain.shown.clone();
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
            .frame(egui::Frame::NONE)
            .min_size(page.size() - vec2(10.0, 10.0))
            .layouter(&mut layouter);
        let scrolled = |ui: &mut Ui| {
            let mut output = edit.show(ui);
            if reveal.is_some() {
                output.response.request_focus();
            }
            if let Some(cursor) = reveal.or(changed_at) {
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
        if text != plain.shown {
            cx.ask(Request::Type(plain.with_edit(&text)));
        }
        (self.known, self.selection) = (Some(text), output.state.cursor.char_range());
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
