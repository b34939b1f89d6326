//! The preset as controls, in groups.

mod burst;
mod colors;
mod differences;
mod emitters;
mod expression_field;
mod gradient;
mod latches;
mod motion_editor;
mod pigments;
mod points;
mod reactions;
mod row;
mod search;
mod section;
mod silhouettes;
mod source;
mod stages;
mod stretch;
mod trigger;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use egui::Ui;
use lucide_icons::Icon;

use self::gradient::GradientEditor;
use self::latches::LatchList;
use self::motion_editor::MotionEditor;
use self::section::Section;
use self::silhouettes::Silhouettes;
use super::context::{CurrentFrame, Cx, Request};
use super::screen::Screen;
use super::{Command, theme, widgets};
use crate::preset::{Address, Edit, Emitter, Group, Param, ParsedPreset};
use crate::ui::widgets::{Explained, IconButton};
use crate::workspace::Side;

pub use row::base_field;

#[derive(Default)]
pub struct ParamsPanel {
    filter: String,
    focuses_filter: bool,
    shows_only_changed: bool,
    /// The file's comments, and the text that they were read from.
    comments: (BTreeMap<Address, String>, Option<Arc<ParsedPreset>>),
    latches: LatchList,
    /// The param whose expression editor is open.
    pub editing: Option<Address>,
    editors: HashMap<Address, MotionEditor>,
    /// Which of a polyline's points has the fields.
    point: usize,
    /// The params that have no effect stay out of sight until one is set or asked for.
    shows_unused: bool,
    /// To be unfolded and scrolled to.
    revealing: Option<Param>,
    gradient: GradientEditor,
    silhouettes: Silhouettes,
}

impl ParamsPanel {
    pub fn reveal(&mut self, param: Address) {
        self.filter.clear();
        (self.revealing, self.shows_only_changed) = (Some(param.param()), false);
        self.shows_unused |= param.spec().group == Group::Unused;
    }

    pub fn focus_filter(&mut self) {
        self.filter.clear();
        self.focuses_filter = true;
    }

    pub fn filter_box(&mut self, ui: &mut Ui) {
        let response = widgets::from_right(ui, |ui| {
            let only = IconButton::new(Icon::ListFilter, "Changed only").on(self.shows_only_changed);
            self.shows_only_changed ^=
                ui.add(only).on_hover_text("Changed only: show just what the file sets").clicked();
            widgets::search_box(ui, &mut self.filter, "Find a param")
        });
        if std::mem::take(&mut self.focuses_filter) {
            response.request_focus();
        }
        if response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            let query = self.filter.to_lowercase();
            let named = Param::ALL.into_iter().find(|param| param.label().to_lowercase().starts_with(query.trim()));
            self.revealing = named.or(Param::ALL.into_iter().find(|param| search::matches(*param, &query)));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, screen: Option<&Screen>) {
        say_if_refused(ui, cx);
        let Some(now) = cx.now(Side::A) else { return };
        let parsed = &cx.document().a().parsed;
        if self.comments.1.as_ref() != Some(parsed) {
            self.comments = (parsed.comments(), Some(Arc::clone(parsed)));
        }
        widgets::keep_clear_of_tooltips(ui);
        emitters::list(ui, cx, now);
        egui::ScrollArea::vertical().id_salt(cx.document().id).auto_shrink(false).show(ui, |ui| {
            if !cx.is_editable() {
                ui.disable();
            }
            ui.spacing_mut().item_spacing.y = 2.0;
            differences::show(ui, cx);
            let query = self.filter.to_lowercase();
            let is_of_display = !query.is_empty() && search::has_words(&[search::DISPLAY_WORDS], &query);
            if query.is_empty() {
                name(ui, cx, now);
                colors::strip(ui, cx, now);
            } else if is_of_display {
                widgets::labelled(ui, "Display", |ui| super::viewport::display_button(ui, cx));
            }
            let found = Section::all().filter(|section| self.section(ui, cx, now, *section, &query, screen)).count();
            if found == 0 && !is_of_display {
                widgets::hint(
                    ui,
                    if query.is_empty() {
                        "The file sets no param."
                    } else {
                        "No param has that in its name or its help."
                    },
                );
            }
        });
    }

    /// Returns whether it has anything that passes the filters.
    fn section(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx<'_>,
        now: &CurrentFrame,
        section: Section,
        query: &str,
        screen: Option<&Screen>,
    ) -> bool {
        let (words, is_set) = match section {
            Section::Params(group) => return self.group(ui, cx, now, group, query, screen),
            Section::Burst => (search::BURST_WORDS, now.preset().burst(now.emitter()).is_some()),
            Section::Latches => (search::LATCH_WORDS, !now.preset().latches.is_empty()),
        };
        let is_found = search::has_words(&[words], query) && (is_set || !self.shows_only_changed);
        if is_found && section.heading(ui, cx, now, &[], self.shows_only_changed || !query.is_empty()) {
            if section == Section::Burst { burst::show(ui, cx, now) } else { self.latches.show(ui, cx, now) }
        }
        is_found
    }

    fn group(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx<'_>,
        now: &CurrentFrame,
        group: Group,
        query: &str,
        screen: Option<&Screen>,
    ) -> bool {
        let is_set = |param: &Address| now.preset().expr(*param).is_some();
        let matching = group.params().filter(|param| search::matches(*param, query)).map(|param| now.address(param));
        // The first param's row stands for a table that goes with the group.
        let leads_table = |param: &Address| {
            group.params().next() == Some(param.param()) && now.preset().has_table_of(group, now.emitter())
        };
        let params =
            Vec::from_iter(matching.filter(|param| !self.shows_only_changed || is_set(param) || leads_table(param)));
        let is_wanted = match group {
            Group::Unused => self.shows_unused || params.iter().any(is_set) || !query.is_empty(),
            Group::Layer => {
                now.emitter() == Emitter::Layer
                    || now.other.is_some() && (!query.is_empty() || self.revealing == Some(Param::Mix))
            }
            _ => true,
        };
        if params.is_empty() || !is_wanted {
            return false;
        }
        if self.revealing.is_some_and(|param| param.spec().group == group) {
            widgets::unfold(ui, group.label());
        }
        let is_open =
            Section::Params(group).heading(ui, cx, now, &params, self.shows_only_changed || !query.is_empty());
        if is_open {
            let is_whole = params.len() == group.params().count();
            match group {
                Group::Layer => emitters::join(ui, cx, now),
                Group::Feedback => stages::feedback(ui, cx, now),
                Group::Kaleidoscope => stages::kaleidoscope(ui, cx, now),
                Group::Source if params.contains(&now.address(Param::SourceY)) => {
                    source::show(ui, cx, now, &mut self.point)
                }
                Group::Mark if params.contains(&now.address(Param::Shape)) => {
                    self.silhouettes.show(ui, cx, now, screen)
                }
                Group::Colour => {
                    self.gradient.show(ui, cx, now);
                    if now.other.is_some() {
                        widgets::hint(ui, "Both emitters share the palettes, and each has its own place in them.");
                    }
                }
                Group::Backdrop => colors::background(ui, cx, now),
                Group::Ink if is_whole => pigments::show(ui, cx, now),
                _ => {}
            }
            // A disc's radius stands for its width.
            for param in
                params.iter().filter(|param| param.param() != Param::SourceWidth || !now.preset().is_painted(**param))
            {
                let is_revealed = self.revealing.take_if(|revealed| *revealed == param.param()).is_some();
                let is_editing = self.editing == Some(*param);
                ui.push_id(param, |ui| {
                    if row::show(
                        ui,
                        cx,
                        now,
                        *param,
                        is_editing,
                        is_revealed,
                        self.comments.0.get(param).map(String::as_str),
                    ) {
                        self.editing = (!is_editing).then_some(*param);
                        ui.ctx().request_repaint();
                    }
                    if is_editing {
                        self.editors.entry(*param).or_default().show(ui, cx, now, *param);
                    }
                });
            }
            self.revealing.take_if(|param| param.spec().group == group);
        }
        true
    }
}

fn name(ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame) {
    let id = ui.make_persistent_id("name");
    let edit = |ui: &mut Ui, text: &mut String| {
        let field = egui::TextEdit::singleline(text)
            .id(id)
            .hint_text("emitter")
            .background_color(theme::FIELD)
            .desired_width(ui.available_width() - row::BUTTONS_WIDTH);
        ui.add(field).accessible_name("Name").explained("name: what Ritmolux calls this preset")
    };
    if let Some(name) = widgets::labelled(ui, "Name", |ui| {
        widgets::draft_text(ui, id, now.preset().name.as_deref().unwrap_or_default(), edit)
    }) {
        cx.edit(Edit::Name(name));
    }
}

fn say_if_refused(ui: &mut Ui, cx: &mut Cx<'_>) {
    let parsed = &cx.document().a().parsed;
    if parsed.preset.is_some() && !parsed.needs_repair() {
        return;
    }
    egui::Frame::NONE.fill(theme::ERROR.gamma_multiply(0.12)).corner_radius(theme::RADIUS).inner_margin(8).show(ui, |ui| {
        ui.take_available_width();
        if parsed.preset.is_some() {
            ui.label("Ritmolux would refuse this file as it is written. You are looking at it repaired, and your first edit repairs it.");
            return cx.button(ui, Command::Repair);
        }
        ui.label(widgets::prose(&format!("The controls are off until the file loads. {}", parsed.fault_in_words()), theme::BODY, theme::TEXT));
        if ui.button("Show in the text").clicked() {
            cx.ask(Request::RevealText(parsed.fault().map_or(0, |fault| fault.span.start)));
        }
    });
}
