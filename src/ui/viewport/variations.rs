//! The preset among its variations, all playing, with a lock and a strength for each group.

use egui::{Align2, Ui};
use lucide_icons::Icon;

use super::tiles::{Tile, Tiles};
use crate::preset::{Group, Preset};
use crate::ui::context::Cx;
use crate::ui::number_field::NumberField;
use crate::ui::screen::Screen;
use crate::ui::theme;
use crate::ui::widgets::{self, IconButton};
use crate::workspace::{Action, Recipe, Variation, varied_groups};

const GROUP_WIDTH: f32 = 172.0;

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, grid: &mut Tiles, screen: Option<&Screen>) {
    let (variations, document) = (&cx.workspace.variations, cx.document());
    let mut recipe = variations.recipe.clone();
    let is_closed = grid.header(ui, cx, ["Done", "Keep the preset as it is now"], |ui, _| controls(ui, &mut recipe));
    let Some(present) = document.a().parsed.preset.clone().filter(|_| !is_closed) else {
        return cx.act(Action::ShowVariations(false));
    };
    super::strip(egui::Panel::bottom("varied groups")).show(ui, |ui| groups(ui, &present, &mut recipe));
    if recipe != variations.recipe {
        cx.act(Action::ChooseRecipe(recipe));
    }

    let tile = |it: &Variation| Tile { label: it.variant.label.clone(), preset: it.preset.clone(), is_present: false };
    let (mut tiles, middle) = (Vec::from_iter(variations.all().iter().map(tile)), variations.all().len() / 2);
    tiles.insert(middle, Tile { label: document.name(), preset: present, is_present: true });
    let (room, is_ready) = (ui.available_rect_before_wrap(), variations.are_current());
    match grid.show(ui, cx, screen, "Take", &tiles) {
        Some(index) if index == middle => cx.act(Action::ShowVariations(false)),
        Some(index) if is_ready => {
            cx.act(Action::TakeVariation(variations.all()[index - usize::from(index > middle)].variant.clone()));
        }
        _ => {}
    }
    let trouble = variations.crash().map(ToString::to_string).or_else(|| match (is_ready, tiles.len()) {
        (false, _) => Some("Trying variations…".to_owned()),
        (true, 1) => {
            Some("What is unlocked gives nothing that looks different and has no new warning. Unlock more.".to_owned())
        }
        _ => None,
    });
    trouble.map(|text| widgets::chip(ui.painter(), room.center_top(), Align2::CENTER_TOP, text, theme::TEXT));
}

fn strength(ui: &mut Ui, name: &str, share: f32, width: f32) -> Option<f32> {
    let field = NumberField::new(name, (100.0 * share).round(), 0.0..=100.0, 0).symbol(" %").width(width);
    let (response, entered) = field.show(ui);
    response.on_hover_text("How far the variations stray");
    entered.map(|entered| (entered.value / 100.0).clamp(0.0, 1.0))
}

fn controls(ui: &mut Ui, recipe: &mut Recipe) {
    ui.label(egui::RichText::new("Variations").font(theme::strong(12.5)));
    ui.weak("Strength");
    if let Some(strength) = strength(ui, "Strength", recipe.strength, 110.0) {
        recipe.strength = strength;
        recipe.strengths.clear();
    }
    let more = ui.button((widgets::icon(Icon::Dices), "Others")).accessible_name("Other variations");
    recipe.seed += u64::from(more.on_hover_text("Throw these away and make new ones").clicked());
    widgets::caption(ui, "Click one to take it and vary that.", theme::TEXT_DIM);
}

fn groups(ui: &mut Ui, preset: &Preset, recipe: &mut Recipe) {
    let columns = ((ui.available_width() / GROUP_WIDTH) as usize).max(1);
    for row in varied_groups(preset).chunks(columns) {
        ui.horizontal(|ui| row.iter().for_each(|group| self::group(ui, *group, recipe)));
    }
}

fn group(ui: &mut Ui, group: Group, recipe: &mut Recipe) {
    let (is_locked, label) = (recipe.locked.contains(&group), group.label());
    ui.spacing_mut().item_spacing.x = 1.0;
    let name = format!("Lock {label}");
    let lock = IconButton::new(if is_locked { Icon::Lock } else { Icon::LockOpen }, &name).small().on(is_locked);
    if ui.add(lock).on_hover_text("Keep this group as it is").clicked() && !recipe.locked.remove(&group) {
        recipe.locked.insert(group);
    }
    let (_, rect) = ui.allocate_space(egui::vec2(GROUP_WIDTH - 82.0, theme::ROW_HEIGHT));
    widgets::paint_line(ui, rect, label, theme::SMALL, if is_locked { theme::TEXT_FAINT } else { theme::TEXT });
    let field = |ui: &mut Ui| strength(ui, &format!("Strength of {label}"), recipe.strength_of(group), 50.0);
    if let Some(strength) = ui.add_enabled_ui(!is_locked, field).inner {
        recipe.strengths.insert(group, strength);
    }
    ui.add_space(10.0);
}
