//! The preset as controls, in groups.

mod differences;
mod emitters;
mod expression_field;
mod gradient;
mod motion_editor;
mod pigments;
mod points;
mod row;
mod search;
mod silhouettes;
mod source;
mod stages;

use std::collections::HashMap;

use egui::Ui;
use strum::IntoEnumIterator;

use self::gradient::GradientEditor;
use self::motion_editor::MotionEditor;
use self::silhouettes::Silhouettes;
use super::context::{CurrentFrame, Cx, Request};
use super::scene_view::Screen;
use super::{Command, theme, widgets};
use crate::preset::{Address, Edit, Emitter, Group, Param};
use crate::workspace::Side;

#[derive(Default)]
pub struct ParamsPanel {
    filter: String,
    focuses_filter: bool,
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
        self.revealing = Some(param.param());
        self.shows_unused |= param.spec().group == Group::Unused;
    }

    pub fn focus_filter(&mut self) {
        self.filter.clear();
        self.focuses_filter = true;
    }

    pub fn filter_box(&mut self, ui: &mut Ui) {
        let response = widgets::search_box(ui, &mut self.filter, "Find a param");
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
        emitters::list(ui, cx, now);
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if !cx.is_editable() {
                ui.disable();
            }
            ui.spacing_mut().item_spacing.y = 2.0;
            differences::show(ui, cx);
            let query = self.filter.to_lowercase();
            if query.is_empty() {
                name(ui, cx, now);
            }
            // How the layer joins is the first thing to know about it.
            let groups = [Group::Layer].into_iter().chain(Group::iter().filter(|group| *group != Group::Layer));
            let found: usize = groups.map(|group| self.group(ui, cx, now, group, &query, screen)).sum();
            if found == 0 {
                widgets::hint(ui, "No param has that in its name or its help.");
            }
        });
    }

    /// Returns how many of its params match.
    fn group(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx<'_>,
        now: &CurrentFrame,
        group: Group,
        query: &str,
        screen: Option<&Screen>,
    ) -> usize {
        let params: Vec<Address> =
            group.params().filter(|param| search::matches(*param, query)).map(|param| now.address(param)).collect();
        let set_count = params.iter().filter(|param| now.preset().expr(**param).is_some()).count();
        let is_wanted = match group {
            Group::Unused => self.shows_unused || set_count > 0 || !query.is_empty(),
            Group::Layer => {
                now.emitter() == Emitter::Layer
                    || now.other.is_some() && (!query.is_empty() || self.revealing == Some(Param::Mix))
            }
            _ => true,
        };
        if params.is_empty() || !is_wanted {
            return 0;
        }
        if self.revealing.is_some_and(|param| param.spec().group == group) {
            widgets::unfold(ui, group.label());
        }
        let starts_open =
            matches!(group, Group::Layer | Group::Source | Group::Throw | Group::Distribution | Group::Look);
        let gravest = cx
            .findings()
            .find(|finding| finding.params.iter().any(|param| params.contains(param)))
            .map(|finding| theme::severity(finding.severity));
        let is_open = widgets::fold(ui, group.label(), group.label(), starts_open, !query.is_empty(), |ui| {
            ui.add_space(4.0);
            emitters::owner_tag(ui, now, params[0].emitter().or((group == Group::Layer).then_some(Emitter::Layer)));
            if !starts_open {
                if set_count > 0 {
                    widgets::caption(ui, format!("{set_count} set"), theme::TEXT_FAINT);
                }
                gravest.map(|(icon, color)| ui.label(widgets::icon(icon).color(color)));
            }
        });
        if is_open {
            let is_whole = params.len() == group.params().count();
            match group {
                Group::Layer => emitters::join(ui, cx, now),
                Group::Feedback => stages::feedback(ui, cx, now),
                Group::Kaleidoscope => stages::kaleidoscope(ui, cx, now),
                Group::Source if params.contains(&Param::SourceY.of(Emitter::Main)) => {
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
                Group::Ink if is_whole => pigments::show(ui, cx, now),
                _ => {}
            }
            for param in &params {
                let is_revealed = self.revealing.take_if(|revealed| *revealed == param.param()).is_some();
                let is_editing = self.editing == Some(*param);
                ui.push_id(param, |ui| {
                    if row::show(ui, cx, now, *param, is_editing, is_revealed) {
                        self.editing = (!is_editing).then_some(*param);
                        ui.ctx().request_repaint();
                    }
                    if is_editing {
                        self.editors.entry(*param).or_default().show(ui, cx, now, *param);
                    }
                });
            }
        }
        params.len()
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
        ui.add(field).accessible_name("Name").on_hover_text("name: what Ritmolux calls this preset")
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
