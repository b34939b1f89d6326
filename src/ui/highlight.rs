//! Colouring expressions and whole presets.

use std::ops::Range;

use egui::text::LayoutJob;
use egui::{Color32, Stroke, TextFormat};

use super::theme;
use crate::expr::{Function, TokenKind, tokens};
use crate::preset::Param;
use crate::preset::syntax::{Form, Layout};
use crate::preset::table::{LAYER, PARAMS};

/// A colour, and perhaps an underline, for every byte of a text.
pub struct Highlight<'a> {
    text: &'a str,
    styles: Vec<(Color32, Option<Color32>)>,
}

impl<'a> Highlight<'a> {
    fn plain(text: &'a str) -> Self {
        Self { text, styles: vec![(theme::TEXT_DIM, None); text.len()] }
    }

    pub fn of_expression(text: &'a str) -> Self {
        let mut highlight = Self::plain(text);
        highlight.expression(0..text.len());
        highlight
    }

    pub fn of_preset(text: &'a str) -> Self {
        let (mut highlight, layout) = (Self::plain(text), Layout::of(text));
        for entry in &layout.entries {
            entry.keys.iter().for_each(|key| highlight.color(key.clone(), theme::TEXT));
            let is_expression = entry.names().rev().nth(1).is_some_and(|table| table == PARAMS)
                || entry.is_within(&["latch"])
                || entry.is_at(&[LAYER, Param::Mix.key()]);
            match text[entry.value.clone()].chars().next() {
                _ if entry.form == Form::Header => highlight.color(entry.span.clone(), theme::ACCENT),
                Some('"' | '\'') if is_expression => highlight.expression(entry.value.clone()),
                Some('"' | '\'') => highlight.color(entry.value.clone(), theme::CODE_STRING),
                Some('[' | '{') | None => {}
                Some(_) => highlight.color(entry.value.clone(), theme::CODE_NUMBER),
            }
        }
        layout.comments.into_iter().for_each(|comment| highlight.color(comment, theme::COMMENT));
        highlight
    }

    fn color(&mut self, span: Range<usize>, color: Color32) {
        self.styles[span].iter_mut().for_each(|style| style.0 = color);
    }

    fn expression(&mut self, span: Range<usize>) {
        let text = &self.text[span.clone()];
        for token in tokens(text) {
            let color = match token.kind {
                TokenKind::Number(_) => theme::CODE_NUMBER,
                TokenKind::Name if text[token.span.clone()].parse::<Function>().is_ok() => theme::CODE_FUNCTION,
                TokenKind::Name => theme::LIVE,
                _ => continue,
            };
            self.color(span.start + token.span.start..span.start + token.span.end, color);
        }
    }

    /// The span may be out of date, and is kept within the text.
    pub fn underline(&mut self, span: Range<usize>, color: Color32) {
        let span = self.text.floor_char_boundary(span.start)
            ..self.text.ceil_char_boundary(span.end.max(span.start + 1).min(self.text.len()));
        self.styles[span].iter_mut().for_each(|style| style.1 = style.1.or(Some(color)));
    }

    pub fn job(&self, wrap_width: f32) -> LayoutJob {
        let (mut job, mut start) = (LayoutJob::default(), 0);
        job.wrap.max_width = wrap_width;
        for run in self.styles.chunk_by(|a, b| a == b) {
            let underline = run[0].1.map_or(Stroke::NONE, |color| Stroke::new(1.5, color));
            job.append(
                &self.text[start..start + run.len()],
                0.0,
                TextFormat { underline, line_height: Some(15.0), ..TextFormat::simple(theme::CODE, run[0].0) },
            );
            start += run.len();
        }
        if self.text.is_empty() {
            job.append("", 0.0, TextFormat::simple(theme::CODE, theme::TEXT));
        }
        job
    }
}
