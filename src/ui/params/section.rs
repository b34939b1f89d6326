//! The panel's sections, and the heading of each.

use egui::{Color32, Ui};
use lucide_icons::Icon;
use strum::IntoEnumIterator;

use super::emitters;
use crate::preset::{Address, Clip, Emitter, Group};
use crate::ui::context::{CurrentFrame, Cx, Request};
use crate::ui::theme;
use crate::ui::widgets::{self, Explained, IconButton};
use crate::workspace::Action;

/// A window this high, in points, has room for more to be open.
const TALL_WINDOW: f32 = 1150.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Params(Group),
    Burst,
    Latches,
}

impl Section {
    /// In order. How the layer joins is the first thing to know about it.
    pub fn all() -> impl Iterator<Item = Self> {
        let with_extras = |group| match group {
            Group::Layer => vec![],
            Group::Throw => vec![Self::Params(group), Self::Burst],
            Group::Unused => vec![Self::Latches, Self::Params(group)],
            _ => vec![Self::Params(group)],
        };
        [Self::Params(Group::Layer)].into_iter().chain(Group::iter().flat_map(with_extras))
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Params(group) => group.label(),
            Self::Burst => "Burst",
            Self::Latches => "Latches",
        }
    }

    fn starts_open(self, ui: &Ui) -> bool {
        use Group::*;
        match self {
            Self::Burst | Self::Params(Layer | Source | Throw | Distribution | Look) => true,
            Self::Params(Mark | Colour | Backdrop | Effects) => ui.ctx().content_rect().height() >= TALL_WINDOW,
            _ => false,
        }
    }

    /// `params` are those that it would show. Returns whether it is open.
    pub fn heading(
        self,
        ui: &mut Ui,
        cx: &mut Cx<'_>,
        now: &CurrentFrame,
        params: &[Address],
        is_forced: bool,
    ) -> bool {
        let label = self.label();
        let was_open = cx.workspace.settings.layout.open_groups.get(label).copied().unwrap_or(self.starts_open(ui));
        let is_open = widgets::fold(ui, label, label, was_open, is_forced, |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.add_space(4.0);
            let owner = match self {
                Self::Params(Group::Layer) => Some(Emitter::Layer),
                Self::Params(_) => params[0].emitter(),
                Self::Burst => Some(now.emitter()),
                Self::Latches => None,
            };
            emitters::owner_tag(ui, now, owner);
            if !was_open && !is_forced {
                self.summary(ui, cx, now, params);
            } else if let Self::Params(group) = self {
                buttons(ui, cx, now, group, owner.unwrap_or_default());
            }
        });
        if is_open != was_open && !is_forced {
            cx.ask(Request::RememberFold(label, is_open));
        }
        is_open
    }

    fn summary(self, ui: &mut Ui, cx: &Cx<'_>, now: &CurrentFrame, params: &[Address]) {
        let text = match (self, params.iter().filter(|param| now.preset().expr(**param).is_some()).count()) {
            (Self::Latches, _) => {
                Some(now.preset().latches.len()).filter(|count| *count > 0).map(|count| count.to_string())
            }
            (Self::Burst, _) => now.preset().burst(now.emitter()).map(|_| "on".to_owned()),
            (_, count) => (count > 0).then(|| format!("{count} set")),
        };
        text.map(|text| widgets::caption(ui, text, theme::TEXT_FAINT));
        let gravest = cx.findings().find(|finding| finding.params.iter().any(|param| params.contains(param)));
        gravest
            .map(|finding| theme::severity(finding.severity))
            .map(|(icon, color)| ui.label(widgets::icon(icon).color(color)));
    }
}

fn buttons(ui: &mut Ui, cx: &mut Cx<'_>, now: &CurrentFrame, group: Group, owner: Emitter) {
    let resting = if ui.rect_contains_pointer(ui.max_rect()) { theme::TEXT_DIM } else { Color32::TRANSPARENT };
    let mut is_clicked = |icon, verb: &str, is_on: bool, help: &str| {
        let name = format!("{verb} {}", group.label());
        ui.add(IconButton::new(icon, &name).small().resting(resting).on(is_on)).explained(help).clicked()
    };
    let is_bypassed = cx.document().bypassed.contains(&(group, owner));
    let is_set = group.params().any(|param| now.preset().expr(now.address(param)).is_some())
        || now.preset().has_table_of(group, owner);
    let help = "See the picture without this group. The file and exports keep it.";
    if (is_set || is_bypassed)
        && is_clicked(if is_bypassed { Icon::EyeOff } else { Icon::Eye }, "Bypass", is_bypassed, help)
    {
        cx.act(Action::ToggleBypass(group, owner));
    }
    let help = "Copy the whole group as TOML, to paste into another tab or emitter";
    if group != Group::Layer && is_clicked(Icon::Copy, "Copy", false, help) {
        cx.ask(Request::Copy(Clip::Group(group, now.emitter())));
    }
}
