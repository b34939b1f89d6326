//! A text field for an expression, with colours, completion and the fault underlined. Only a whole expression leaves it.

use egui::{CompletionPopup, CompletionQuery, Key, Suggestion, TextBuffer, TextEdit, Ui};

use crate::preset::Preset;
use crate::ui::highlight::Highlight;
use crate::ui::vocabulary::{self, Word};
use crate::ui::{theme, widgets};

/// What has been typed. If it does not parse it stays, for as long as the expression that it was to replace does.
pub struct Draft {
    replaces: String,
    text: String,
}

/// Returns a new expression once it parses and the field is left.
pub fn show(ui: &mut Ui, preset: &Preset, name: &str, current: &str, draft: &mut Option<Draft>) -> Option<String> {
    let id = ui.make_persistent_id("expression");
    let mut text =
        draft.take().filter(|draft| draft.replaces == current).map_or_else(|| current.to_owned(), |draft| draft.text);
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
        let mut highlight = Highlight::of_expression(text.as_str());
        if let Err(error) = preset.parse(text.as_str()) {
            highlight.underline(error.span, theme::ERROR);
        }
        ui.painter().layout_job(highlight.job(width))
    };
    let edit = TextEdit::multiline(&mut text)
        .font(theme::CODE)
        .desired_rows(1)
        .desired_width(f32::INFINITY)
        .return_key(None)
        .layouter(&mut layouter);
    let completion =
        CompletionPopup::new(id).word_boundary(|c| !vocabulary::is_in_word(c)).align(egui::RectAlign::BOTTOM_START);
    let output = completion.show(ui, edit, |query| suggestions(preset, query));
    let response = output.text_edit.response.response.accessible_name(name);
    let (parsed, [enter, escape]) =
        (preset.parse(&text), [Key::Enter, Key::Escape].map(|key| ui.input(|input| input.key_pressed(key))));
    if enter && parsed.is_ok() {
        response.surrender_focus();
    }
    let has_left = !response.has_focus();
    match &parsed {
        Err(error) if !(escape && has_left) => {
            ui.label(widgets::prose(&format!("Not applied: {error}"), theme::SMALL, theme::ERROR));
        }
        _ if text != current && !has_left => drop(widgets::hint(ui, "Enter applies it, and Esc puts it back.")),
        _ => {}
    }
    let is_finished = has_left && (parsed.is_ok() || escape);
    *draft = (!is_finished).then(|| Draft { replaces: current.to_owned(), text: text.clone() });
    (is_finished && !escape && text != current).then_some(text)
}

fn suggestions(preset: &Preset, query: &CompletionQuery<'_>) -> Vec<Suggestion> {
    let suggest = |word: Word| Suggestion::new(format!("{}{}", word.name, word.trimmings[0])).content(word.row());
    vocabulary::in_expression(query.word, preset).into_iter().map(suggest).collect()
}
