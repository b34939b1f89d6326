//! Parts of a preset on the clipboard, as the TOML that a preset would have for them.

use serde::Deserialize;

use super::color::hex;
use super::{
    Address, Background, Choice, Edit, EditError, Emitter, Gradient, Group, Latch, Param, ParsedPreset, Preset,
    ProblemKind, Slot, SourceEdit,
};
use crate::expr::{Expr, number};

const HEADING: &str = "system = \"emitter\"\n";
const FEEDBACK_CHOICES: [Choice; 2] = [Choice::Warp, Choice::TrailBlend];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clip {
    Param(Address),
    Group(Group, Emitter),
    /// The marks' part of it.
    Palette(Slot, Emitter),
}

impl Clip {
    pub fn label(self) -> String {
        match self {
            Self::Param(param) => param.label(),
            Self::Group(group, _) => group.label().to_owned(),
            Self::Palette(slot, _) => slot.label().to_owned(),
        }
    }

    /// Params that are not set are written with their defaults, so that pasting them resets them.
    pub fn text(self, preset: &Preset) -> Result<String, EditError> {
        let params: Vec<Address> = match self {
            Self::Param(param) => vec![param],
            Self::Group(group, emitter) => group.params().map(|param| param.of(emitter)).collect(),
            Self::Palette(slot, emitter) => return Ok(text_of_palette(None, &preset.colors_of_marks(emitter, slot))),
        };
        let is_read = |latch: &&Latch| preset.readers_of(&latch.name).any(|(reader, _)| params.contains(&reader));
        let mut edits = Vec::from_iter(preset.latches.iter().filter(is_read).cloned().map(Edit::Latch));
        for param in params {
            let (to, (smoothing, hold)) = (param.param().of(Emitter::Main), preset.timing(param));
            let text = preset.expr(param).map_or(number::write(param.spec().default), |expr| expr.text().to_owned());
            edits.extend([Edit::Expression(to, text), Edit::Smoothing(to, smoothing), Edit::Hold(to, hold)]);
        }
        let mut after = String::new();
        match self {
            Self::Group(Group::Source, emitter) => {
                edits.extend(SourceEdit::all_of(preset.source_of(emitter)).into_iter().map(Edit::Source));
            }
            Self::Group(Group::Colour, _) => {
                edits.extend(preset.slots().map(|slot| Edit::palette(slot, Some(preset.gradient(slot)))));
            }
            Self::Group(Group::Feedback, _) => {
                edits.extend(FEEDBACK_CHOICES.map(|choice| Edit::Choose(choice, preset.routing.word(choice))));
            }
            // Its hue is a place in a palette that stays behind.
            Self::Group(Group::Backdrop, _) if colors_of_backdrop(preset).is_some() => {
                let [start, end] = Background::of(preset).0.map(hex);
                after = format!("\n[studio]\nbackground = \"{start} {end}\"\n");
            }
            _ => {}
        }
        Ok(ParsedPreset::new(HEADING).edited(&edits)?.text[HEADING.len()..].trim_start().to_owned() + &after)
    }

    /// The name of the step, and the edits that paste `text` into `emitter`. It may also be a list of hex colours.
    pub fn paste(text: &str, preset: &Preset, emitter: Emitter) -> Result<(String, Vec<Edit>), EditError> {
        let colors = |colors| ("Paste a palette".to_owned(), vec![Edit::Colors(emitter, Slot::A, colors)]);
        let parsed = read(text);
        let Some(clip) = parsed.preset.as_deref().filter(|clip| !clip.bindings.is_empty() || clip.palette.is_some())
        else {
            let is_toml = text.lines().any(|line| line.contains(" = ") || line.trim_end().ends_with("params]"));
            return Gradient::of_hex_colors(text).filter(|_| !is_toml).map(colors).ok_or_else(|| {
                let fault = parsed.problems.first().filter(|_| is_toml).map(|problem| problem.message.as_str());
                EditError(format!(
                    "Nothing was pasted. {}",
                    fault.unwrap_or("The clipboard has no params, palette or hex colours.")
                ))
            });
        };
        if let Some(problem) = parsed.problems.iter().find(|problem| problem.kind == ProblemKind::UnknownParam) {
            return Err(EditError(format!("Nothing was pasted. {}", problem.message)));
        }
        let params = Vec::from_iter(
            clip.bindings_of(Emitter::Main).map(|(param, _)| param).filter(|param| *param != Param::Mix),
        );
        let has_all = |group: Group| group.params().all(|param| params.contains(&param));
        let Some(first) = params.first() else { return Ok(colors(clip.gradient(Slot::A).clone())) };

        let background = background_in(text);
        let replaced = Vec::from_iter(params.iter().map(|param| param.of(emitter)));
        let mut edits = param_edits(clip, preset, &replaced);
        if emitter == Emitter::Main && (has_all(Group::Source) || clip.source.is_some()) && clip.source != preset.source
        {
            edits.extend(SourceEdit::all_of(clip.source.as_ref()).into_iter().map(Edit::Source));
        }
        if has_all(Group::Feedback) {
            edits.extend(FEEDBACK_CHOICES.map(|choice| Edit::Choose(choice, clip.routing.word(choice))));
        }
        let mut kept = None;
        if clip.palette.is_some() {
            edits.extend(Slot::BOTH.map(|slot| Edit::palette(slot, clip.written_gradient(slot))));
            let can_keep = Background::why_not(clip).is_none() && !params.contains(&Param::BgBright);
            kept = colors_of_backdrop(preset).filter(|_| can_keep);
        }
        edits.extend(background.or(kept).map(Edit::Background));
        let group = first.spec().group;
        let label = match params.len() {
            1 => first.label().to_lowercase(),
            count if has_all(group) && count == group.params().count() => group.label().to_lowercase(),
            count => format!("{count} params"),
        };
        Ok((format!("Paste {label}"), edits))
    }
}

/// Unless they move, or it is dark in silence, when two colours cannot stand for it.
fn colors_of_backdrop(preset: &Preset) -> Option<Background> {
    let is_still = ![Param::BgHue, Param::BgHueSpan].into_iter().any(|param| preset.moves(param.of(Emitter::Main)));
    Some(Background::of(preset)).filter(|colors| is_still && *colors != Background::BLACK)
}

/// A palette on its own, as it is copied and saved.
pub fn text_of_palette(name: Option<&str>, gradient: &Gradient) -> String {
    let edits =
        name.map(|name| Edit::Name(name.to_owned())).into_iter().chain([Edit::palette(Slot::A, Some(gradient))]);
    let text =
        ParsedPreset::new(HEADING).edited(&Vec::from_iter(edits)).map_or(HEADING.to_owned(), |parsed| parsed.text);
    text[HEADING.len()..].trim_start().to_owned()
}

/// As a preset, though it may be only some tables of one, or some lines of its params.
pub fn read(text: &str) -> ParsedPreset {
    let text = text.trim_start_matches('\u{feff}');
    let starts = |word: &str| text.lines().any(|line| line.trim_start().starts_with(word));
    ParsedPreset::new(match (starts("system"), starts("[")) {
        (true, _) => text.to_owned(),
        (false, true) => format!("{HEADING}{text}"),
        (false, false) => format!("{HEADING}[params]\n{text}"),
    })
}

fn background_in(text: &str) -> Option<Background> {
    #[derive(Deserialize)]
    struct Root {
        studio: Studio,
    }
    #[derive(Deserialize)]
    struct Studio {
        background: String,
    }
    let stops = Gradient::of_hex_colors(&toml::from_str::<Root>(text).ok()?.studio.background)?.stops();
    Some(Background([stops.first()?.bytes(), stops.last()?.bytes()]))
}

/// A latch whose name is taken by a different one, which something else still reads, comes in under another.
fn param_edits(clip: &Preset, preset: &Preset, replaced: &[Address]) -> Vec<Edit> {
    let (mut edits, mut renamed, mut known) = (Vec::new(), Vec::new(), preset.clone());
    known.latches.extend(clip.latches.iter().cloned());
    for latch in clip.latches.iter().filter(|latch| clip.readers_of(&latch.name).next().is_some()) {
        let is_needed = preset.readers_of(&latch.name).any(|(reader, _)| !replaced.contains(&reader));
        let clashes = is_needed && preset.latch(&latch.name) != Some(latch);
        let name = if clashes { known.unused_latch_name(&latch.name) } else { latch.name.clone() };
        known.latches.push(Latch { name: name.clone(), ..latch.clone() });
        edits.extend(known.latches.last().cloned().map(Edit::Latch));
        renamed.push((&latch.name, name));
    }
    for &to in replaced {
        let from = to.param().of(Emitter::Main);
        let rename = |expr: Expr, (old, new): &(&String, String)| known.parse(&expr.renamed(old, new)).unwrap_or(expr);
        let Some(expr) = clip.expr(from).map(|expr| renamed.iter().fold(expr.clone(), rename)) else { continue };
        let (smoothing, hold) = clip.timing(from);
        if expr.is_plain_number() && expr.base() == to.spec().default {
            edits.push(Edit::Reset(to));
        } else {
            edits.extend([
                Edit::Expression(to, expr.text().to_owned()),
                Edit::Smoothing(to, smoothing),
                Edit::Hold(to, hold),
            ]);
        }
    }
    edits
}
