//! Finding words in the text.

use std::ops::Range;

use egui::{Key, Ui};
use lucide_icons::Icon;

use crate::ui::theme;
use crate::ui::widgets::{self, IconButton};

#[derive(Default)]
pub struct Find {
    query: String,
    /// Among the matches.
    chosen: usize,
    pub wants_focus: bool,
    /// The chosen one is to be scrolled to.
    has_moved: bool,
}

impl Find {
    /// In any case, as bytes of `text`.
    pub fn matches(&self, text: &str) -> Vec<Range<usize>> {
        let (text, query) = (text.to_ascii_lowercase(), self.query.to_ascii_lowercase());
        let starts = text.match_indices(&query).map(|(start, _)| start).take_while(|_| !query.is_empty());
        starts.map(|start| start..start + query.len()).collect()
    }

    pub fn chosen<'a>(&self, matches: &'a [Range<usize>]) -> Option<&'a Range<usize>> {
        matches.get(self.chosen.min(matches.len().saturating_sub(1)))
    }

    pub fn take_move(&mut self) -> bool {
        std::mem::take(&mut self.has_moved)
    }

    pub fn bar(&mut self, ui: &mut Ui, text: &str) {
        let (count, mut step) = (self.matches(text).len(), 0);
        widgets::from_right(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (icon, name, way) in [(Icon::ChevronDown, "Next match", 1), (Icon::ChevronUp, "Previous match", -1)] {
                step += way
                    * isize::from(
                        ui.add_enabled(count > 0, IconButton::new(icon, name).small()).on_hover_text(name).clicked(),
                    );
            }
            let tally = match count {
                0 if self.query.is_empty() => String::new(),
                0 => "No match".to_owned(),
                _ => format!("{} of {count}", self.chosen.min(count - 1) + 1),
            };
            widgets::caption(ui, tally, theme::TEXT_DIM);
            let field = ui.push_id("find", |ui| widgets::search_box(ui, &mut self.query, "Find in the text")).inner;
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if std::mem::take(&mut self.wants_focus) || is_entered {
                field.request_focus();
            }
            step += isize::from(is_entered) * if ui.input(|input| input.modifiers.shift) { -1 } else { 1 };
            if field.changed() {
                (self.chosen, self.has_moved) = (0, true);
            }
        });
        if step != 0 && count > 0 {
            self.chosen =
                (self.chosen.min(count - 1).cast_signed() + step).rem_euclid(count.cast_signed()).cast_unsigned();
            self.has_moved = true;
        }
    }
}
