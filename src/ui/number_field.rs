//! The one number field: drag it, click it to type, or step it with the arrows. Showing a value never changes it.

use std::f32::consts::PI;
use std::ops::RangeInclusive;

use egui::text::{CCursor, CCursorRange};
use egui::{
    Align2, Color32, EventFilter, Id, Key, Rect, Response, Sense, Stroke, TextEdit, Ui, WidgetInfo, accesskit, vec2,
};

use super::pace::Pace;
use super::{theme, widgets};
use crate::analysis::Extent;
use crate::expr::{CONSTANTS, number};
use crate::preset::{Address, Preset, Unit};

/// A drag this long crosses the range, however narrow the field is.
const SHORTEST_SWEEP: f32 = 200.0;
pub const USAGE: &str = "Drag, with Shift for fine. Click to type. Arrows step.";

pub struct NumberField<'a> {
    name: &'a str,
    /// Like the range and the results, in the file's unit.
    value: f32,
    /// Soft: typing may pass it.
    range: RangeInclusive<f32>,
    /// Where a drag stops. With none, it only takes its pace from the range.
    reach: Option<RangeInclusive<f32>>,
    pace: Pace,
    unit: Unit,
    symbol: &'a str,
    decimals: usize,
    step: Option<f32>,
    /// Seconds, shown and typed as a player has them.
    is_time: bool,
    width: Option<f32>,
    color: Option<Color32>,
    /// Where the music takes it: now, and over the timeline.
    live: Option<(f32, Option<Extent>)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Entered {
    pub value: f32,
    /// Part of a drag or a held key, and not a finished entry.
    pub is_gesture: bool,
}

pub enum Entry {
    Number(Entered),
    /// In the file's unit.
    Expression(String),
}

/// The value at the press, and where the drag has got to on its track.
#[derive(Clone, Copy, Default)]
struct Drag {
    start: f32,
    place: f32,
}

/// What is being typed, and what it was when it was last in step with the value.
#[derive(Clone, Default)]
struct Typing {
    text: String,
    unchanged: String,
}

impl<'a> NumberField<'a> {
    pub fn new(name: &'a str, value: f32, range: RangeInclusive<f32>, decimals: usize) -> Self {
        Self {
            name,
            value,
            reach: Some(range.clone()),
            range,
            pace: Pace::Even,
            unit: Unit::Plain,
            symbol: "",
            decimals,
            step: None,
            is_time: false,
            width: None,
            color: Some(theme::ACCENT),
            live: None,
        }
    }

    /// In a row that is labelled with its name. Returns what was entered.
    pub fn row(self, ui: &mut Ui, help: &str) -> Option<f32> {
        let (response, entered) = widgets::labelled(ui, self.name, |ui| self.show(ui));
        response.on_hover_text(help);
        entered.map(|entered| entered.value)
    }

    pub fn of_param(name: &'a str, param: Address, value: f32) -> Self {
        let spec = param.spec();
        let pace = match spec.decades_from {
            Some(smallest) => Pace::Proportional(smallest),
            None if spec.unit == Unit::Angle && spec.slider == (-PI..=PI) => Pace::Circular,
            None => Pace::Even,
        };
        Self {
            reach: Some(spec.reach()),
            pace,
            unit: spec.unit,
            symbol: spec.unit.symbol(),
            ..Self::new(name, value, spec.slider.clone(), spec.decimals())
        }
    }

    /// How much a reaction adds to `param`, either way.
    pub fn of_amount(name: &'a str, param: Address, amount: f32) -> Self {
        let (spec, field) = (param.spec(), Self::of_param(name, param, amount));
        let half = (spec.slider.end() - spec.slider.start()) / 2.0;
        let pace = spec.decades_from.map_or(Pace::Even, Pace::Proportional);
        Self { pace, reach: Some(-8.0 * half..=8.0 * half), ..field.range(-half..=half) }
    }

    /// Drags are in proportion, down to about `smallest`.
    pub fn in_decades(self, smallest: f32) -> Self {
        Self { pace: Pace::Proportional(smallest), ..self }
    }

    /// Drags and the arrows go by this much.
    pub fn step(self, step: f32) -> Self {
        Self { step: Some(step), ..self }
    }

    pub fn symbol(self, symbol: &'a str) -> Self {
        Self { symbol, ..self }
    }

    pub fn range(self, range: RangeInclusive<f32>) -> Self {
        Self { reach: Some(range.clone()), range, pace: Pace::Even, ..self }
    }

    /// A drag may go on past the range, as far as `end`, and as far the other way if the range goes below 0.
    pub fn reaching(self, end: f32) -> Self {
        Self { reach: Some(if *self.range.start() < 0.0 { -end } else { *self.range.start() }..=end), ..self }
    }

    pub fn time(self) -> Self {
        Self { is_time: true, ..self }
    }

    pub fn unbounded(self) -> Self {
        Self { reach: None, ..self }
    }

    pub fn width(self, width: f32) -> Self {
        Self { width: Some(width.max(24.0)), ..self }
    }

    /// The colour of the bar that shows its place in the range, or `None` for no bar.
    pub fn bar(self, color: Option<Color32>) -> Self {
        Self { color, ..self }
    }

    pub fn live(self, live: Option<(f32, Option<Extent>)>) -> Self {
        Self { live, ..self }
    }

    /// Whether the keyboard is on a number field, which has no use for Space.
    pub fn is_focused(ctx: &egui::Context) -> bool {
        ctx.memory(|memory| memory.focused()).is_some_and(|id| ctx.data(|data| data.get_temp::<Drag>(id)).is_some())
    }

    pub fn show(self, ui: &mut Ui) -> (Response, Option<Entered>) {
        match self.show_with_expressions(ui, None) {
            (response, Some(Entry::Number(entered))) => (response, Some(entered)),
            (response, _) => (response, None),
        }
    }

    /// It also takes any expression that `preset` can parse.
    pub fn show_with_expressions(self, ui: &mut Ui, preset: Option<&Preset>) -> (Response, Option<Entry>) {
        let (_, rect) = ui.allocate_space(vec2(self.width.unwrap_or(ui.available_width()), theme::ROW_HEIGHT));
        let id = ui.make_persistent_id(self.name);
        match ui.data(|data| data.get_temp::<Typing>(id)) {
            Some(typing) => self.type_in(ui, id, rect, typing, preset),
            None => {
                let (response, entered) = self.slide(ui, id, rect);
                (response, entered.map(Entry::Number))
            }
        }
    }

    fn shown(&self) -> f32 {
        self.unit.shown(self.value)
    }

    /// Rounds a value as it is shown, within the reach.
    fn snapped(&self, shown: f32, origin: f32, is_fine: bool) -> f32 {
        let [low, high] = self.ends(origin).map(|end| self.unit.shown(end));
        let decimals = self.decimals + usize::from(is_fine && self.unit != Unit::Count);
        let shown = self.step.map_or(shown, |step| (shown / step).round() * step);
        self.unit.stored(number::round(shown.clamp(low, high), decimals))
    }

    /// They take in `origin`, which may have been typed.
    fn ends(&self, origin: f32) -> [f32; 2] {
        self.reach.as_ref().map_or([f32::MIN, f32::MAX], |reach| [reach.start().min(origin), reach.end().max(origin)])
    }

    /// Takes this frame's presses of the two keys as steps down and up from `value`.
    fn stepped(&self, ui: &Ui, value: f32, [down, up]: [Key; 2]) -> Option<f32> {
        let (steps, is_fine) = ui.input_mut(|input| {
            let [down, up] = [down, up].map(|key| input.count_and_consume_key(egui::Modifiers::NONE, key) as f32);
            (up - down, input.modifiers.shift && self.unit != Unit::Count)
        });
        let step = self.step.unwrap_or(0.1_f32.powi((self.decimals + usize::from(is_fine)) as i32));
        (steps != 0.0).then(|| self.snapped(self.unit.shown(value) + steps * step, value, true))
    }

    fn slide(&self, ui: &mut Ui, id: Id, rect: Rect) -> (Response, Option<Entered>) {
        let response =
            ui.interact(rect, id, Sense::click_and_drag()).on_hover_and_drag_cursor(egui::CursorIcon::ResizeHorizontal);
        response.widget_info(|| WidgetInfo::slider(ui.is_enabled(), self.shown().into(), self.name));
        let mut drag = ui.data(|data| data.get_temp::<Drag>(id)).unwrap_or_default();
        let mut moved = None;
        if response.drag_started() {
            drag = Drag { start: self.value, place: self.pace.place_of(self.value) };
            response.request_focus();
        }
        if response.dragged() {
            let (is_fine, track) = (ui.input(|input| input.modifiers.shift), self.pace.places_of(&self.range));
            let per_point =
                (track.end() - track.start()) / rect.width().max(SHORTEST_SWEEP) * if is_fine { 0.1 } else { 1.0 };
            let (travel, [low, high]) =
                (widgets::drag_travel(&response).x, self.ends(drag.start).map(|end| self.pace.place_of(end)));
            drag.place = (drag.place + travel * per_point).clamp(low, high);
            let is_back = (drag.place - self.pace.place_of(drag.start)).abs() < per_point / 2.0;
            let shown = self.unit.shown(self.pace.value_at(drag.place, &self.range));
            moved =
                (travel != 0.0).then(|| if is_back { drag.start } else { self.snapped(shown, drag.start, is_fine) });
        } else if response.drag_stopped() && ui.input(|input| input.key_pressed(Key::Escape)) {
            moved = Some(drag.start);
        } else if response.has_focus() {
            let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(id, arrows));
            moved = self
                .stepped(ui, self.value, [Key::ArrowLeft, Key::ArrowRight])
                .or_else(|| self.stepped(ui, self.value, [Key::ArrowDown, Key::ArrowUp]));
        }
        let asked = ui.input(|input| {
            input.accesskit_action_requests(id, accesskit::Action::SetValue).find_map(|request| match request.data {
                Some(accesskit::ActionData::NumericValue(value)) if value.is_finite() => {
                    Some(self.unit.stored(value as f32))
                }
                _ => None,
            })
        });
        if response.has_focus() || response.dragged() {
            ui.data_mut(|data| data.insert_temp(id, drag));
        }
        if response.clicked() {
            self.begin_typing(ui, id, self.value, None);
        } else if response.has_focus() {
            let digits = |event: &egui::Event| match event {
                egui::Event::Text(text) if text.starts_with(|c: char| c.is_ascii_digit() || "-.,".contains(c)) => {
                    Some(text.clone())
                }
                _ => None,
            };
            let typed: String = ui.input(|input| input.events.iter().filter_map(digits).collect());
            if !typed.is_empty() {
                self.begin_typing(ui, id, self.value, Some(typed));
            }
        }
        if ui.is_rect_visible(rect) {
            self.paint(ui, &response);
        }
        (
            response,
            moved.or(asked).filter(|value| *value != self.value).map(|value| Entered { value, is_gesture: true }),
        )
    }

    /// With nothing `typed` yet, the value is there and selected.
    fn begin_typing(&self, ui: &Ui, id: Id, value: f32, typed: Option<String>) {
        let unchanged = if self.is_time {
            number::show_time(value.into(), self.decimals)
        } else {
            number::write(self.unit.shown(value))
        };
        let start = typed.as_ref().map_or(0, String::len);
        let text = typed.unwrap_or_else(|| unchanged.clone());
        let mut state = egui::text_edit::TextEditState::default();
        state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(start), CCursor::new(text.len()))));
        state.store(ui.ctx(), id.with("text"));
        ui.data_mut(|data| data.insert_temp(id, Typing { unchanged, text }));
        ui.memory_mut(|memory| memory.request_focus(id.with("text")));
        ui.ctx().request_repaint();
    }

    fn type_in(
        &self,
        ui: &mut Ui,
        id: Id,
        rect: Rect,
        mut typing: Typing,
        preset: Option<&Preset>,
    ) -> (Response, Option<Entry>) {
        let read = |text: &str| match text.trim().strip_suffix("rad").filter(|_| self.unit.is_angular()) {
            Some(radians) => number::read_typed(radians),
            None if self.unit.is_angular() && CONSTANTS.iter().any(|(name, _)| text.contains(name)) => {
                number::read_typed(text)
            }
            None if self.is_time && text.contains(':') => number::read_time(text),
            None => number::read_typed(text.trim().trim_end_matches(self.symbol.trim()))
                .map(|shown| self.unit.stored(shown)),
        };
        let stepped = ui
            .memory(|memory| memory.has_focus(id.with("text")))
            .then(|| self.stepped(ui, read(&typing.text).unwrap_or(self.value), [Key::ArrowDown, Key::ArrowUp]))
            .flatten();
        let fault = |text: &str| match preset {
            _ if read(text).is_some() => None,
            Some(preset) => preset
                .parse(text)
                .err()
                .map(|error| format!("Type a number, or an expression such as 1 + bass. {error}")),
            None => Some("Type a number, such as 0.5, 0,5 or 7/8.".to_owned()),
        };
        let color = if fault(&typing.text).is_none() { theme::TEXT } else { theme::ERROR };
        let edit =
            TextEdit::singleline(&mut typing.text).id(id.with("text")).text_color(color).align(Align2::RIGHT_CENTER);
        let response = ui.place(rect, edit).accessible_name(self.name);
        let (value, [enter, escape]) =
            (read(&typing.text), [Key::Enter, Key::Escape].map(|key| ui.input(|input| input.key_pressed(key))));
        let fault = fault(&typing.text);
        if let Some(fault) = &fault {
            if enter {
                response.request_focus();
            }
            response.show_tooltip_text(fault);
        } else if value.is_none() && self.unit.is_angular() {
            response.show_tooltip_text("An expression is in radians, not degrees.");
        }
        if let Some(value) = stepped {
            self.begin_typing(ui, id, value, None);
            return (response, Some(Entry::Number(Entered { value, is_gesture: true })));
        }
        if response.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, typing));
            return (response, None);
        }
        ui.data_mut(|data| data.remove::<Typing>(id));
        if enter {
            // The keyboard keeps its place.
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        ui.ctx().request_repaint();
        let is_entered = fault.is_none() && !escape && typing.text != typing.unchanged;
        let number = value.map(|value| Entry::Number(Entered { value, is_gesture: false }));
        (response, is_entered.then(|| number.unwrap_or(Entry::Expression(typing.text.trim().to_owned()))))
    }

    fn paint(&self, ui: &Ui, response: &Response) {
        let (painter, rect) = (ui.painter(), response.rect);
        painter.rect_filled(
            rect,
            theme::RADIUS,
            if response.hovered() || response.dragged() { theme::FIELD_HOVERED } else { theme::FIELD },
        );
        let x_of = |value: f32| {
            egui::remap_clamp(
                self.pace.place_of(value),
                self.pace.places_of(&self.range),
                rect.left() + 2.0..=rect.right() - 2.0,
            )
        };
        let unit = painter.layout_no_wrap(self.symbol.to_owned(), theme::SMALL, theme::TEXT_DIM);
        let lay_out = |text| painter.layout_no_wrap(text, theme::BODY, theme::TEXT);
        let mut digits = lay_out(self.digits());
        if digits.size().x + unit.size().x + 8.0 > rect.width() && !self.is_time {
            digits = lay_out(number::show_fixed(self.shown(), self.decimals));
        }
        let unit_at = Align2::RIGHT_CENTER.anchor_size(rect.right_center() - vec2(6.0, 0.0), unit.size());
        let digits_at = Align2::RIGHT_CENTER.anchor_size(unit_at.left_center(), digits.size());
        if let Some(color) = self.color {
            // A range that goes both ways fills from 0.
            let ends = [x_of(0.0), x_of(self.value)];
            let bar = Rect::from_x_y_ranges(ends[0].min(ends[1])..=ends[0].max(ends[1]), rect.shrink(2.0).y_range());
            painter.rect_filled(bar, 2, color.gamma_multiply(0.22));
            if ends[1] < digits_at.left() - 2.0 {
                painter.vline(ends[1], bar.y_range(), Stroke::new(1.5, color.gamma_multiply(0.8)));
            }
        }
        if let Some((now, extent)) = self.live.filter(|(now, _)| now.is_finite()) {
            let y = rect.bottom() - 1.5;
            if let Some(extent) = extent.filter(|extent| extent.is_wider_than(0.0)) {
                painter.hline(
                    x_of(extent.min)..=x_of(extent.max),
                    y,
                    Stroke::new(3.0, theme::LIVE.gamma_multiply(0.55)),
                );
            }
            painter.circle_filled(egui::pos2(x_of(now), y), 2.5, theme::LIVE);
        }
        painter.galley(unit_at.min, unit, theme::TEXT_DIM);
        painter.with_clip_rect(rect).galley(digits_at.min, digits, theme::TEXT);
        widgets::focus_ring(ui, response);
    }

    /// The field's decimals, or more if the value has them. One that stands in an expression shows no more than it must.
    fn digits(&self) -> String {
        let shown = self.shown();
        if self.is_time {
            return number::show_time(shown.into(), self.decimals);
        }
        number::show_fixed(
            shown,
            (if self.reach.is_some() { self.decimals } else { 0 }..4)
                .find(|decimals| number::round(shown, *decimals) == shown)
                .unwrap_or(4),
        )
    }
}
