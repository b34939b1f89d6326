//! Small pieces that many panels use.

use egui::{
    Align, Align2, Button, Color32, FontId, Galley, Label, Layout, Pos2, Rect, Response, RichText, Role, Sense, Stroke,
    Ui, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::theme;
use crate::workspace::Side;

/// A button that shows only an icon. `name` is what a screen reader says.
pub struct IconButton<'a> {
    icon: Icon,
    name: &'a str,
    is_on: bool,
    color: Color32,
    side: f32,
}

impl<'a> IconButton<'a> {
    pub fn new(icon: Icon, name: &'a str) -> Self {
        Self { icon, name, is_on: false, color: theme::TEXT_DIM, side: 24.0 }
    }

    /// To fit a row of fields.
    pub fn small(self) -> Self {
        Self { side: theme::ROW_HEIGHT - 1.0, ..self }
    }

    pub fn on(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }

    /// Its colour while it is neither hovered nor focused.
    pub fn resting(self, color: Color32) -> Self {
        Self { color, ..self }
    }
}

impl egui::Widget for IconButton<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let (rect, response) = ui.allocate_exact_size(vec2(self.side, self.side), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), self.is_on, self.name));
        let is_lit = response.hovered() || response.has_focus();
        if ui.is_rect_visible(rect) && (is_lit || self.is_on || self.color != Color32::TRANSPARENT) {
            highlight(ui, &response, self.is_on);
            let color = if is_lit || self.is_on { theme::TEXT } else { self.color };
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                self.icon.unicode(),
                theme::icons(self.side * 0.62),
                color,
            );
        }
        response
    }
}

/// The backing of something selected, hovered or focused, and nothing otherwise.
pub fn highlight(ui: &Ui, response: &Response, is_selected: bool) {
    if is_selected || response.hovered() {
        ui.painter().rect_filled(
            response.rect,
            theme::RADIUS,
            if is_selected { theme::SELECTED } else { theme::FIELD_HOVERED },
        );
    }
    focus_ring(ui, response);
}

/// This frame's part of a drag. The first also counts the way that the pointer came before it was taken for one.
pub fn drag_travel(response: &Response) -> egui::Vec2 {
    response.total_drag_delta().filter(|_| response.drag_started()).unwrap_or(response.drag_delta())
}

pub fn focus_ring(ui: &Ui, response: &Response) {
    if response.has_focus() {
        ui.painter().rect_stroke(
            response.rect,
            theme::RADIUS,
            Stroke::new(1.0, theme::ACCENT),
            egui::StrokeKind::Inside,
        );
    }
}

pub fn paint_icon(painter: &egui::Painter, centre: Pos2, icon: Icon, color: Color32) {
    painter.text(centre, Align2::CENTER_CENTER, icon.unicode(), theme::icons(12.5), color);
}

/// An icon, to stand beside text in a row or a button.
pub fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(theme::icons(13.0))
}

pub fn title(text: &str) -> RichText {
    RichText::new(text.to_uppercase()).font(theme::strong(10.5)).extra_letter_spacing(0.5).color(theme::TEXT_DIM)
}

/// Small text on one line, with the whole of it in a tooltip if it is cut short.
pub fn caption(ui: &mut Ui, text: impl Into<String>, color: Color32) -> Response {
    ui.add(Label::new(RichText::new(text).font(theme::SMALL).color(color)).truncate())
}

pub fn hint(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Label::new(RichText::new(text).font(theme::SMALL).color(theme::TEXT_DIM)).wrap())
}

/// A message, with what it has between backticks set as code.
pub fn prose(text: &str, font: FontId, color: Color32) -> egui::text::LayoutJob {
    let mut job = egui::text::LayoutJob::default();
    let formats = [(font.clone(), color), (FontId::monospace(font.size - 0.5), theme::TEXT)];
    for (part, (font, color)) in shortened(text, 600).split('`').zip(formats.into_iter().cycle()) {
        job.append(part, 0.0, egui::TextFormat { valign: Align::Center, ..egui::TextFormat::simple(font, color) });
    }
    job
}

pub fn side_letter(ui: &mut Ui, side: Side) -> Response {
    ui.label(RichText::new(side.letter()).font(theme::strong(12.5)).color(theme::side(side)))
}

pub fn one_line(ui: &Ui, text: impl Into<String>, font: FontId, color: Color32, width: f32) -> std::sync::Arc<Galley> {
    let mut job = egui::text::LayoutJob::simple_singleline(text.into(), font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width);
    ui.painter().layout_job(job)
}

/// Paints one line from the left of `rect`, cut short to fit.
pub fn paint_line(ui: &Ui, rect: Rect, text: impl Into<String>, font: FontId, color: Color32) {
    let galley = one_line(ui, text, font, color, rect.width());
    ui.painter().galley(rect.left_center() - vec2(0.0, galley.size().y / 2.0), galley, color);
}

/// Text on a dark plate, readable over any picture. It is moved if need be to stay in sight.
pub fn chip(painter: &egui::Painter, at: Pos2, anchor: Align2, text: impl Into<String>, color: Color32) -> Rect {
    let galley = painter.layout_no_wrap(text.into(), theme::SMALL, color);
    let (wanted, room) = (anchor.anchor_size(at, galley.size() + vec2(10.0, 4.0)), painter.clip_rect());
    let plate = Rect::from_min_size(wanted.min.min(room.max - wanted.size()).max(room.min), wanted.size());
    painter.rect_filled(plate, theme::RADIUS, theme::SUNKEN.gamma_multiply(0.85));
    painter.galley(plate.min + vec2(5.0, 2.0), galley, color);
    plate
}

/// A label in the label column, then `controls`.
pub fn labelled<R>(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let (_, rect) = ui.allocate_space(vec2(theme::LABEL_WIDTH, theme::ROW_HEIGHT));
        paint_line(ui, rect.with_min_x(rect.left() + 9.0), label, theme::BODY, theme::TEXT_DIM);
        ui.spacing_mut().item_spacing.x = 3.0;
        controls(ui)
    };
    ui.horizontal(row).inner
}

/// A row of choices, each a value, a label and a tooltip. Returns one that was newly chosen.
pub fn segmented<T: Copy + PartialEq>(ui: &mut Ui, current: T, choices: &[(T, &str, &str)]) -> Option<T> {
    let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 2.0);
    let mut chosen = None;
    for (value, label, help) in choices {
        let text = RichText::new(*label).color(if *value == current { theme::TEXT } else { theme::TEXT_DIM });
        if ui.add(Button::selectable(*value == current, text)).explained(*help).clicked() && *value != current {
            chosen = Some(*value);
        }
    }
    ui.spacing_mut().item_spacing.x = gap;
    chosen
}

/// The button that most will want.
pub fn primary(text: impl Into<String>) -> Button<'static> {
    Button::new(RichText::new(text).color(theme::SUNKEN).font(theme::strong(12.5))).fill(theme::ACCENT)
}

/// Lays `controls` out from the right edge of a row.
pub fn from_right<R>(ui: &mut Ui, controls: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), controls).inner
}

/// Fills what is left of a right-to-left row from its left edge.
pub fn from_left<R>(ui: &mut Ui, controls: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::left_to_right(Align::Center), controls).inner
}

/// Lays out `content` inside `rect`, and takes no space from `ui`.
pub fn within<R>(ui: &mut Ui, rect: Rect, salt: impl egui::AsIdSalt, content: impl FnOnce(&mut Ui) -> R) -> R {
    let mut child =
        ui.new_child(egui::UiBuilder::new().id_salt(salt).max_rect(rect).layout(Layout::top_down(Align::Min)));
    child.shrink_clip_rect(rect.expand(2.0));
    content(&mut child)
}

/// The room that is left in equal parts: side by side, or stacked where it is higher than it is wide.
pub fn equal_parts(ui: &Ui, count: u8) -> Vec<Rect> {
    const GAP: f32 = 16.0;
    let room = ui.available_rect_before_wrap();
    let along = if room.height() > room.width() { egui::Vec2::Y } else { egui::Vec2::X };
    let pitch = (room.size().dot(along) + GAP) / f32::from(count);
    let size = room.size() + along * (pitch - GAP - room.size().dot(along));
    (0..count).map(|place| Rect::from_min_size(room.min + along * pitch * f32::from(place), size)).collect()
}

/// A button whose panel of controls stays open until a click outside it.
pub fn popover(button: &Response, width: f32, content: impl FnOnce(&mut Ui)) {
    // egui remembers only one open popup, and one of these may hold another.
    let id = button.id.with("popover");
    let mut is_open = button.ctx.data(|data| data.get_temp(id)).unwrap_or(false) ^ button.clicked();
    let is_on_a_popup = |pointer| {
        button
            .ctx
            .layer_id_at(pointer)
            .is_some_and(|layer| layer != button.layer_id && layer.order == egui::Order::Foreground)
    };
    let stays = button.ctx.pointer_interact_pos().is_some_and(is_on_a_popup)
        && button.layer_id.order != egui::Order::Foreground;
    let behavior =
        if stays { egui::PopupCloseBehavior::IgnoreClicks } else { egui::PopupCloseBehavior::CloseOnClickOutside };
    egui::Popup::from_response(button).open_bool(&mut is_open).close_behavior(behavior).show(|ui| {
        ui.set_width(width);
        content(ui);
    });
    button.ctx.data_mut(|data| data.insert_temp(id, is_open));
}

pub fn search_box(ui: &mut Ui, text: &mut String, name: &str) -> Response {
    let edit = egui::TextEdit::singleline(text)
        .prefix(icon(Icon::Search).color(theme::TEXT_FAINT))
        .hint_text(name)
        .desired_width(ui.available_width());
    let response = ui.add(edit).accessible_name(name);
    if response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        text.clear();
    }
    response
}

/// Shows `value` for editing, through `edit`, which must use the id that it is given. What is typed is
/// held here and returned once, when the focus leaves by any way but Esc.
pub fn draft_text(
    ui: &mut Ui,
    id: egui::Id,
    value: &str,
    edit: impl FnOnce(&mut Ui, &mut String) -> Response,
) -> Option<String> {
    /// It lasts only while the field has the focus.
    #[derive(Clone, Default)]
    struct Draft(String);

    let mut text = ui.data(|data| data.get_temp(id)).map_or_else(|| value.to_owned(), |Draft(text)| text);
    let is_typing = edit(ui, &mut text).has_focus();
    ui.data_mut(|data| match is_typing && text != value {
        true => drop(data.insert_temp(id, Draft(text.clone()))),
        false => data.remove::<Draft>(id),
    });
    (!is_typing && text != value && !ui.input(|input| input.key_pressed(egui::Key::Escape))).then_some(text)
}

/// In the place of what a job should have given.
pub fn crash(ui: &mut Ui, crash: &crate::jobs::Crash) -> Response {
    ui.label(prose(&format!("{crash}. Your work is safe."), theme::SMALL, theme::ERROR))
}

pub fn shortened(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A heading that folds what follows it, with `extras` at its right. Returns whether it is open.
pub fn fold(
    ui: &mut Ui,
    heading: &str,
    name: &str,
    starts_open: bool,
    force_open: bool,
    extras: impl FnOnce(&mut Ui),
) -> bool {
    let id = ui.make_persistent_id(("fold", name));
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 22.0));
    let response = ui.interact(rect, id, Sense::click());
    let is_unfolded = ui.data(|data| data.get_temp(id)).unwrap_or(starts_open);
    // A click counts from the next frame, so that a field inside can hand over what was being typed.
    if response.clicked() {
        ui.data_mut(|data| data.insert_temp(id, !is_unfolded));
        ui.ctx().request_repaint();
    }
    let is_open = is_unfolded || force_open;
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_open, format!("{name} section")));
    if ui.is_rect_visible(rect) {
        let color = if response.hovered() { theme::TEXT } else { theme::TEXT_DIM };
        let arrow = if is_open { Icon::ChevronDown } else { Icon::ChevronRight };
        paint_icon(ui.painter(), rect.left_center() + vec2(4.0, 1.0), arrow, color);
        paint_line(
            ui,
            rect.shrink2(vec2(12.0, 0.0)).translate(vec2(0.0, 1.0)),
            heading.to_uppercase(),
            theme::strong(10.5),
            color,
        );
        focus_ring(ui, &response);
    }
    extras(
        &mut ui
            .new_child(egui::UiBuilder::new().id_salt(id).max_rect(rect).layout(Layout::right_to_left(Align::Center))),
    );
    is_open
}

/// Opens the fold of this name, which must be shown in the same `ui`.
pub fn unfold(ui: &Ui, name: &str) {
    let id = ui.make_persistent_id(("fold", name));
    ui.data_mut(|data| data.insert_temp(id, true));
}

/// One of a set of choices, for the caller to draw a picture on.
pub fn tile(ui: &mut Ui, size: egui::Vec2, name: &str, is_chosen: bool) -> Response {
    let (_, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, ui.is_enabled(), is_chosen, name));
    highlight(ui, &response, is_chosen);
    response
}

/// Tooltips for a panel of rows. They stand beside the panel, so that they never cover the next row to be dragged.
pub trait Explained: Sized {
    fn explained_by(self, content: impl FnOnce(&mut Ui)) -> Self;

    fn explained(self, text: impl Into<String>) -> Self {
        self.explained_by(|ui| drop(ui.label(text.into())))
    }
}

/// The panel of rows fills this `ui`.
pub fn keep_clear_of_tooltips(ui: &Ui) {
    ui.data_mut(|data| data.insert_temp(egui::Id::unique("rows"), ui.max_rect()));
}

impl Explained for Response {
    fn explained_by(self, content: impl FnOnce(&mut Ui)) -> Self {
        let panel = self.ctx.data(|data| data.get_temp::<Rect>(egui::Id::unique("rows")));
        let mut tooltip = egui::Tooltip::for_enabled(&self);
        if let Some(panel) =
            panel.filter(|panel| self.layer_id.order == egui::Order::Background && panel.intersects(self.rect))
        {
            let row = self.rect.with_min_x(panel.left() - f32::from(theme::MARGIN));
            tooltip.popup = tooltip
                .popup
                .anchor(row)
                .align(egui::RectAlign::LEFT_START)
                .align_alternatives(&[egui::RectAlign::LEFT_END]);
        }
        tooltip.show(|ui| {
            ui.set_max_width(ui.spacing().tooltip_width);
            content(ui);
        });
        self
    }
}

/// Says what an area that we paint ourselves is, for screen readers and tests.
pub trait Described {
    fn described(self, role: Role, name: impl ToString) -> Self;
}

impl Described for Response {
    fn described(self, role: Role, name: impl ToString) -> Self {
        self.widget_info(|| WidgetInfo::labeled(role, self.enabled(), name.to_string()));
        self
    }
}
