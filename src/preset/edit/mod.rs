//! What a control, a fix or the command line can ask for, and the text that results.

mod emitters;
mod palette;
mod source;

use std::collections::HashSet;

use super::syntax::{TomlText, quote};
use super::table::{HOLD, PARAMS, SMOOTHING};
use super::{
    Address, Background, Burst, Choice, Emitter, Gradient, Hold, Join, Latch, Owner, Painted, ParsedPreset, Preset,
    Problem, ReactionEdit, Routing, Size, Slot, Smoothing, Trigger, Verdict,
};
use crate::expr::number;

pub use emitters::EmitterEdit;
pub use palette::PaletteEdit;
pub use source::SourceEdit;

const DISPLAY: [&str; 2] = ["studio", "display"];
/// One that needs more plainer edits than this is going round in circles.
const MAX_STEPS_PER_EDIT: usize = 300;

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Moves the base of the param's expression and leaves the rest.
    Base(Address, f32),
    Expression(Address, String),
    /// Removes the param, with its smoothing and hold.
    Reset(Address),
    Smoothing(Address, Smoothing),
    Hold(Address, Option<Hold>),
    /// Adds the latch, or changes the one of that name.
    Latch(Latch),
    /// A new one, with a reaction to it on this param.
    AddLatch(Address, Trigger),
    RenameLatch {
        from: String,
        to: String,
    },
    RemoveLatch(String),
    React(Address, ReactionEdit),
    Burst(Emitter, Option<Burst>),
    /// `None` is the plain line.
    Paint(Emitter, Option<Painted>),
    /// Gives an emitter's marks these colours, and leaves the backdrop its own.
    Colors(Emitter, Slot, Gradient),
    /// Leaves the marks their colours.
    Background(Background),
    Display(Option<Size>),
    Name(String),
    Palette(Slot, PaletteEdit),
    Source(SourceEdit),
    Emitters(EmitterEdit),
    /// One of its words.
    Choose(Choice, &'static str),
    /// Dismisses a finding's code for this file, or brings it back.
    Allow(String, bool),
    Rename {
        path: Vec<String>,
        to: String,
    },
    Remove(Vec<String>),
    ModokiId(String),
}

/// Why an edit was not made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct EditError(pub String);

impl ParsedPreset {
    /// The repaired text with `edits` made in turn, less any latch or exemption that they leave with no use.
    /// Edits that the engine would refuse or warn of are not made.
    pub fn edited(&self, edits: &[Edit]) -> Result<ParsedPreset, EditError> {
        let result = self.edited_exactly(edits)?;
        let orphans: Vec<Vec<&str>> = result.warnings_not_in(self).filter_map(Problem::orphan).map(borrowed).collect();
        if orphans.is_empty() {
            return Ok(result);
        }
        let mut text = TomlText::new(&result.text);
        text.remove_all(&orphans);
        for same_table in orphans.chunk_by(|a, b| table_of(a) == table_of(b)) {
            text.remove_if_empty(table_of(&same_table[0]));
        }
        Ok(ParsedPreset::new(text.into_text()))
    }

    /// The same with nothing tidied away, for when there is no undo.
    pub fn edited_exactly(&self, edits: &[Edit]) -> Result<ParsedPreset, EditError> {
        let mut result: Option<ParsedPreset> = None;
        let mut waiting = Vec::from_iter(edits.iter().rev().cloned());
        let mut steps_left = MAX_STEPS_PER_EDIT * edits.len();
        while let Some(edit) = waiting.pop() {
            steps_left = steps_left
                .checked_sub(1)
                .ok_or_else(|| EditError("The preset's numbers are too extreme for that.".to_owned()))?;
            let current = result.as_ref().unwrap_or(self);
            let mut text = TomlText::new(current.repaired_text());
            waiting.extend(edit.apply(&mut text, current.editable()?)?.into_iter().rev());
            let text = text.into_text();
            if text != current.text {
                result = Some(ParsedPreset::new(text));
            }
        }
        let result = result.unwrap_or_else(|| ParsedPreset::new(self.repaired_text()));
        result.editable()?;
        if let Some(repairable) = result.repairable.first() {
            return Err(EditError(repairable.message.clone()));
        }
        if let Some(warning) = result.warnings_not_in(self).find(|warning| warning.orphan().is_none()) {
            return Err(EditError(warning.message.clone()));
        }
        Ok(result)
    }

    /// The preset, or why there is none to edit.
    pub fn editable(&self) -> Result<&Preset, EditError> {
        self.preset.as_deref().ok_or_else(|| {
            EditError(self.fault().map_or("This is not an emitter preset.".to_owned(), |fault| fault.message.clone()))
        })
    }

    /// What the engine would warn of here, and would not have `before`.
    pub fn warnings_not_in<'a>(&'a self, before: &'a ParsedPreset) -> impl Iterator<Item = &'a Problem> {
        let known: HashSet<&str> = before.problems.iter().map(|problem| problem.message.as_str()).collect();
        self.problems.iter().filter(move |problem| {
            problem.kind.verdict() == Verdict::Warning && !known.contains(problem.message.as_str())
        })
    }
}

impl Problem {
    /// The entry that is the whole of the trouble, so that removing it fixes it.
    fn orphan(&self) -> Option<&[String]> {
        match &self.remedy.as_ref()?.1[..] {
            [Edit::Remove(path)] => Some(path),
            _ => None,
        }
    }
}

impl Edit {
    /// Gives `param` this expression, or resets it if there is none.
    pub fn bind(param: Address, expression: Option<&str>) -> Self {
        expression.map_or(Self::Reset(param), |text| Self::Expression(param, text.to_owned()))
    }

    /// Makes a palette this gradient, or removes it if there is none.
    pub fn palette(slot: Slot, gradient: Option<&Gradient>) -> Self {
        let edit = match gradient {
            Some(Gradient::Named(named)) => PaletteEdit::Named(*named),
            Some(Gradient::Stops(stops)) => PaletteEdit::Stops(stops.clone()),
            None => PaletteEdit::Clear,
        };
        Self::Palette(slot, edit)
    }

    /// Multiplies a param, its reactions and all.
    pub fn scale(preset: &Preset, param: Address, factor: f32) -> Self {
        Self::Expression(param, preset.expr_or_default(param).scaled(factor))
    }

    /// Moves the base so that a param whose value is `now` has the value `wanted`.
    pub fn shift(preset: &Preset, param: Address, now: f32, wanted: f32) -> Self {
        let is_plain = preset.expr(param).is_none_or(|expr| expr.is_plain_number());
        Self::Base(param, if is_plain { wanted } else { number::round(preset.base(param) + (wanted - now), 4) })
    }

    /// The same for a value that is many times too small. What moves it grows with it, or would be drowned.
    pub fn raise(preset: &Preset, param: Address, now: f32, wanted: f32) -> Self {
        match preset.moves(param) && now > 0.0 {
            true => Self::scale(preset, param, number::significant(wanted / now, 2)),
            false => Self::shift(preset, param, now, wanted),
        }
    }

    /// The param whose value this changes.
    pub fn param(&self) -> Option<Address> {
        match self {
            Self::Base(param, _) | Self::Expression(param, _) | Self::Reset(param) | Self::React(param, _) => {
                Some(*param)
            }
            _ => None,
        }
    }

    /// One that stands for a whole control leaves the text alone, and returns the plainer edits that make it.
    fn apply(&self, text: &mut TomlText, preset: &Preset) -> Result<Vec<Self>, EditError> {
        match self {
            Self::AddLatch(param, trigger) => return preset.steps_to_add_latch(*param, *trigger),
            Self::RemoveLatch(name) => return Ok(preset.steps_to_remove_latch(name)),
            Self::React(param, edit) => return Ok(edit.steps(preset, *param).unwrap_or_default()),
            Self::Burst(emitter, Some(burst)) => return burst.steps(preset, *emitter),
            Self::Burst(emitter, None) => return Ok(Burst::steps_to_remove(preset, *emitter)),
            Self::Paint(emitter, painted) => return Ok(Painted::steps(*painted, preset, *emitter)),
            Self::Colors(emitter, slot, colors) => {
                return Ok(vec![Self::palette(*slot, Some(&preset.with_colors_of_marks(*emitter, *slot, colors)))]);
            }
            Self::Background(background) => return background.steps(preset),
            Self::RenameLatch { from, to } => rename_latch(text, preset, from, to)?,
            Self::Display(Some(Size { width, height })) => text.set_string(&DISPLAY, &format!("{width}x{height}"), &[]),
            Self::Display(None) => remove(text, &DISPLAY),
            Self::Base(param, value) if !value.is_finite() => {
                return Err(EditError(format!("{} must be a finite number.", param.label())));
            }
            Self::Base(param, value) => {
                let expression =
                    preset.expr(*param).map_or_else(|| number::write(*value), |expr| expr.with_base(*value));
                bind(text, preset, *param, &expression)?;
            }
            Self::Expression(param, expression) => bind(text, preset, *param, expression)?,
            Self::Reset(param) => {
                if param.emitter() == Some(Emitter::Main) {
                    require(preset, Emitter::Main)?;
                }
                text.remove(&param.path(PARAMS));
                remove(text, &param.path(SMOOTHING));
                remove(text, &param.path(HOLD));
            }
            Self::Smoothing(param, _) | Self::Hold(param, _) if preset.expr(*param).is_none() => {
                return Err(EditError(format!("{} is not set, so there is nothing to smooth or hold.", param.label())));
            }
            Self::Smoothing(param, smoothing) => smooth(text, *param, *smoothing),
            Self::Hold(param, when) => hold(text, *param, *when),
            Self::Latch(latch) => set_latch(text, preset, latch),
            Self::Name(name) => text.set_string(&["name"], name, &[("system", true)]),
            Self::Palette(slot, edit) => edit.apply(text, preset, *slot),
            Self::Source(_) if preset.host.is_some() => {
                return Err(EditError("Only a main emitter can have a shape.".to_owned()));
            }
            Self::Source(edit) => edit.apply(text, preset),
            Self::Emitters(edit) => edit.apply(text, preset)?,
            Self::Choose(choice, word) => choose(text, preset, *choice, word)?,
            Self::Allow(code, allowed) => match (preset.allowed.iter().position(|known| known == code), allowed) {
                (None, true) if preset.allowed.is_empty() => {
                    text.set(&["studio", "allow"], &format!("[{}]", quote(code, "")))
                }
                (None, true) => text.insert_item(&["studio", "allow"], preset.allowed.len(), &quote(code, "")),
                (Some(_), false) if preset.allowed.len() == 1 => remove(text, &["studio", "allow"]),
                (Some(index), false) => text.remove(&["studio", "allow", &index.to_string()]),
                _ => {}
            },
            Self::Rename { path, to } => text.rename(&borrowed(path), to),
            Self::Remove(path) => remove(text, &borrowed(path)),
            Self::ModokiId(id) => text.set_string(&["studio", "modoki_id"], id, &[]),
        }
        Ok(Vec::new())
    }

    /// Names this edit for the history, given the preset before and after it.
    pub fn describe(&self, before: &Preset, after: &Preset) -> String {
        match self {
            Self::Base(param, _) => {
                let show = |preset: &Preset| param.spec().show(preset.base(*param));
                format!("{} {} → {}", param.label(), show(before), show(after))
            }
            Self::Expression(param, _) => format!("{} = {}", param.label(), after.show(*param)),
            Self::Reset(param) => format!("Reset {}", param.label()),
            Self::Smoothing(param, Smoothing { attack, release }) => {
                format!("{} attack {attack} s, release {release} s", param.label())
            }
            Self::Hold(param, _) => format!("{} hold", param.label()),
            Self::Latch(latch) => format!("Latch {}", latch.name),
            Self::AddLatch(param, _) => format!("Add a latch for {}", param.label()),
            Self::RenameLatch { from, to } => format!("Rename {from} to {to}"),
            Self::RemoveLatch(name) => format!("Remove the latch {name}"),
            Self::React(param, edit) => edit.describe(before, *param),
            Self::Burst(emitter, _) => Burst::describe(*emitter, before, after),
            Self::Paint(_, painted) => format!("Source: {}", painted.map_or("line", |painted| painted.kind.name())),
            Self::Colors(..) => "Marks' colours".to_owned(),
            Self::Background(_) => "Background colours".to_owned(),
            Self::Display(size) => size.map_or("No display of its own".to_owned(), |size| format!("Display {size}")),
            Self::Name(name) => format!("Name “{name}”"),
            Self::Palette(_, edit) => edit.describe(),
            Self::Source(edit) => edit.describe(before),
            Self::Emitters(edit) => edit.label(),
            Self::Choose(choice, word) => format!("{} {word}", choice.label()),
            Self::Allow(code, true) => format!("Dismiss {code}"),
            Self::Allow(code, false) => format!("Restore {code}"),
            Self::Rename { to, .. } => format!("Rename to {to}"),
            Self::Remove(path) => format!("Remove {}", path.join(".")),
            Self::ModokiId(_) => "Modoki id".to_owned(),
        }
    }
}

fn borrowed(path: &[String]) -> Vec<&str> {
    path.iter().map(String::as_str).collect()
}

fn table_of<'a>(path: &'a [&'a str]) -> &'a [&'a str] {
    &path[..path.len() - 1]
}

/// Whole numbers too large for a TOML integer are written as floats.
fn toml_number(value: f32) -> String {
    number::write(value) + if value.abs() >= 1e15 { ".0" } else { "" }
}

/// Removes an entry, and its table if that empties it.
fn remove(text: &mut TomlText, path: &[&str]) {
    if text.layout().contains(path) {
        text.remove(path);
        text.remove_if_empty(table_of(path));
    }
}

fn require(preset: &Preset, emitter: Emitter) -> Result<(), EditError> {
    match (preset.has(emitter), emitter, preset.host) {
        (true, ..) => Ok(()),
        (false, Emitter::Main, Some(host)) => Err(EditError(format!(
            "The top-level params are the `{host}` scene's. The emitter's own start with `layer.`, as in `layer.size`."
        ))),
        _ => Err(EditError("This preset has no emitter in its [layer].".to_owned())),
    }
}

fn hold(text: &mut TomlText, param: Address, hold: Option<Hold>) {
    let path = param.path(HOLD);
    match hold {
        Some(Hold::Beat) => text.set_string(&path, "beat", &[]),
        Some(Hold::Bar) => text.set_string(&path, "bar", &[]),
        Some(Hold::Seconds(seconds)) => text.set(&path, &toml_number(seconds)),
        None => remove(text, &path),
    }
}

fn choose(text: &mut TomlText, preset: &Preset, choice: Choice, word: &str) -> Result<(), EditError> {
    let is_default = word == Routing::default().word(choice);
    if matches!(choice, Choice::Join | Choice::Blend) && preset.layer_system.is_none() {
        require(preset, Emitter::Layer)?;
    }
    if word != preset.routing.word(choice) {
        text.set_string(&choice.path(), word, &[("join", true), ("system", true)]);
    }
    // The engine warns of a blend that has nothing to do.
    if choice == Choice::Join && is_default && preset.routing.join == Join::Over {
        text.remove(&Choice::Blend.path());
    }
    Ok(())
}

fn bind(text: &mut TomlText, preset: &Preset, address: Address, expression: &str) -> Result<(), EditError> {
    if let Owner::Emitter(emitter) = address.owner() {
        require(preset, emitter)?;
    }
    preset.parse(expression).map_err(|error| EditError(format!("In `{}`, {error}", address.key())))?;
    if preset.expr(address).is_some_and(|expr| expr.text() == expression) {
        return Ok(());
    }
    // Best is after the nearest earlier param of its group, then before a later one, then near other groups.
    let in_its_table = preset
        .bindings
        .keys()
        .filter(|other| other.written_with() == address.written_with() && other.param() != super::Param::Mix);
    let (param, mut others) = (address.param(), Vec::from_iter(in_its_table.map(|other| other.param())));
    others.sort_by_key(|other| {
        (other.spec().group != param.spec().group, *other > param, (*other as usize).abs_diff(param as usize))
    });
    let neighbours: Vec<(&str, bool)> = others.into_iter().map(|other| (other.key(), other < param)).collect();
    text.set_string(&address.path(PARAMS), expression, &neighbours);
    Ok(())
}

fn set_latch(text: &mut TomlText, preset: &Preset, latch: &Latch) {
    let Some(old) = preset.latches.iter().find(|old| old.name == latch.name) else {
        let [arm, fire] = [&latch.arm, &latch.fire].map(|expr| quote(expr.text(), ""));
        let hold =
            if latch.hold_secs > 0.0 { format!(", hold = {}", toml_number(latch.hold_secs)) } else { String::new() };
        return text.set(&["latch", &latch.name], &format!("{{ arm = {arm}, fire = {fire}{hold} }}"));
    };
    for (key, old, new) in [("arm", &old.arm, &latch.arm), ("fire", &old.fire, &latch.fire)] {
        if old != new {
            text.set_string(&["latch", &latch.name, key], new.text(), &[]);
        }
    }
    if old.hold_secs != latch.hold_secs {
        set_number(text, &["latch", &latch.name, "hold"], latch.hold_secs);
    }
}

fn rename_latch(text: &mut TomlText, preset: &Preset, from: &str, to: &str) -> Result<(), EditError> {
    if !crate::expr::is_name(to) {
        return Err(EditError(super::load::LATCH_NAME_RULE.to_owned()));
    } else if preset.unused_latch_name(to) != to {
        return Err(EditError(format!("`{to}` already means something in expressions.")));
    }
    text.rename(&["latch", from], to);
    preset
        .readers_of(from)
        .for_each(|(param, expr)| text.set_string(&param.path(PARAMS), &expr.renamed(from, to), &[]));
    Ok(())
}

fn smooth(text: &mut TomlText, param: Address, smoothing: Smoothing) {
    let path = param.path(SMOOTHING);
    let within = |key| [&path[..], &[key]].concat();
    let times = [("attack", smoothing.attack), ("release", smoothing.release)];
    if smoothing == Smoothing::default() {
        remove(text, &path);
    } else if text.layout().contains(&within("attack")) {
        for (key, seconds) in times {
            set_number(text, &within(key), seconds);
        }
    } else if smoothing.attack == smoothing.release {
        set_number(text, &path, smoothing.attack);
    } else {
        text.set(
            &path,
            &format!("{{ {} }}", times.map(|(key, seconds)| format!("{key} = {}", toml_number(seconds))).join(", ")),
        );
    }
}

/// Leaves a number that is already right as it is spelt.
fn set_number(text: &mut TomlText, path: &[&str], value: f32) {
    if text.raw(path).and_then(number::read) != Some(value) {
        text.set(path, &toml_number(value));
    }
}
