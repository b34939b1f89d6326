//! Side B: the document with some things overridden, so that every other edit reaches both sides.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::analysis::JUDGED_FADE;
use crate::expr::{Expr, number};
use crate::preset::{
    Address, Choice, Edit, EditError, Emitter, EmitterEdit, Gradient, Param, ParsedPreset, Preset, Slot, SourceEdit,
    Variant,
};

/// A is the document itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    A,
    B,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    pub fn letter(self) -> &'static str {
        ["A", "B"][self as usize]
    }
}

/// A part of a preset that can differ between the sides, and be taken across.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PresetPart {
    /// Whether there is a second emitter. It comes first, since its params need it.
    Layer,
    Choice(Choice),
    Param(Address),
    /// Smoothing and hold.
    Timing(Address),
    Palette(Slot),
    Source,
}

impl PresetPart {
    pub fn differing(a: &Preset, b: &Preset) -> Vec<Self> {
        // The params of an emitter that only one side has would bury the rest.
        let both_have =
            |param: &Address| param.written_with() == Emitter::Main || a.has(Emitter::Layer) == b.has(Emitter::Layer);
        let params = a.differing_params(b).into_iter().filter(both_have);
        [Self::Layer]
            .into_iter()
            .chain(params.flat_map(|param| [Self::Param(param), Self::Timing(param)]))
            .chain(Choice::ALL.map(Self::Choice))
            .chain(Slot::BOTH.map(Self::Palette))
            .chain([Self::Source])
            .filter(|part| {
                part.show(a) != part.show(b) || *part != Self::Layer && part.edits_to_match(a) != part.edits_to_match(b)
            })
            .collect()
    }

    pub fn label(self) -> String {
        match self {
            Self::Layer => "Second emitter".to_owned(),
            Self::Choice(choice) => choice.label().to_owned(),
            Self::Param(param) => param.label(),
            Self::Timing(param) => format!("{} timing", param.label()),
            Self::Palette(slot) => slot.label().to_owned(),
            Self::Source => "Shape".to_owned(),
        }
    }

    /// How it stands in `preset`, in a few words.
    pub fn show(self, preset: &Preset) -> String {
        match self {
            Self::Layer => if preset.has(Emitter::Layer) { "yes" } else { "none" }.to_owned(),
            Self::Choice(choice) => preset.routing.word(choice).to_owned(),
            Self::Param(param) => preset.show(param),
            Self::Timing(param) => {
                let (smoothing, hold) = preset.timing(param);
                format!("{} / {} s{}", smoothing.attack, smoothing.release, if hold.is_some() { ", held" } else { "" })
            }
            Self::Palette(slot) => match preset.written_gradient(slot) {
                Some(Gradient::Named(named)) => named.name().to_owned(),
                Some(Gradient::Stops(stops)) => format!("{} stops", stops.len()),
                None => "not set".to_owned(),
            },
            Self::Source => preset.source.as_ref().map_or("line", |source| source.shape.kind.name()).to_owned(),
        }
    }

    fn overridden_by(self, edits: Vec<Edit>) -> (Self, Variant) {
        (self, Variant { label: self.label(), edits })
    }

    /// The edits that make any preset the same as `model` in this.
    pub fn edits_to_match(self, model: &Preset) -> Vec<Edit> {
        match self {
            Self::Layer if !model.has(Emitter::Layer) => vec![Edit::Emitters(EmitterEdit::Remove(Emitter::Layer))],
            Self::Layer => {
                let params = model.bindings.keys().filter(|param| param.written_with() == Emitter::Layer);
                let parts = params.flat_map(|param| [Self::Param(*param), Self::Timing(*param)]);
                let edits = [Choice::Join, Choice::Blend]
                    .map(Self::Choice)
                    .into_iter()
                    .chain(parts)
                    .flat_map(|part| part.edits_to_match(model));
                [Edit::Emitters(EmitterEdit::Blank)].into_iter().chain(edits).collect()
            }
            Self::Choice(choice) => vec![Edit::Choose(choice, model.routing.word(choice))],
            Self::Param(param) => vec![Edit::bind(param, model.expr(param).map(Expr::text))],
            Self::Timing(param) => {
                let (smoothing, hold) = model.timing(param);
                vec![Edit::Smoothing(param, smoothing), Edit::Hold(param, hold)]
            }
            Self::Palette(slot) => vec![Edit::palette(slot, model.written_gradient(slot))],
            Self::Source => SourceEdit::all_of(model.source.as_ref()).into_iter().map(Edit::Source).collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// The param whose slider stands under each picture.
    pub focus: Address,
    /// A name and a text that B is built on in place of A.
    other: Option<(String, Arc<ParsedPreset>)>,
    overrides: BTreeMap<PresetPart, Variant>,
    /// The new A and the old, straight after a swap. Until something changes, B is the old one byte for byte.
    swapped_texts: Option<[Arc<ParsedPreset>; 2]>,
    /// Whether B holds anything that the designer made, and that leaving would lose.
    pub(super) has_work: bool,
}

impl Comparison {
    /// B differs in `param` alone, by enough to be seen.
    pub fn of_param(param: Address, a: &Preset) -> Self {
        let (spec, base) = (param.spec(), a.base(param));
        let step = (spec.slider.end() - spec.slider.start()) / 5.0;
        let edit = match param.param() {
            Param::SpawnFade if base == 0.0 && !a.moves(param) => Edit::Expression(param, number::write(JUDGED_FADE)),
            Param::SpawnFade => Edit::Expression(param, "0".to_owned()),
            _ => Edit::Base(
                param,
                spec.snapped(if base + step <= *spec.slider.end() { base + step } else { base - step }),
            ),
        };
        Self {
            focus: param,
            other: None,
            overrides: [PresetPart::Param(param).overridden_by(vec![edit])].into(),
            swapped_texts: None,
            has_work: false,
        }
    }

    /// B is what Ritmolux would draw.
    pub fn with_the_engines_line() -> Self {
        Self {
            focus: Param::SourceWidth.of(Emitter::Main),
            other: None,
            overrides: [PresetPart::Source.overridden_by(vec![Edit::Source(SourceEdit::Line)])].into(),
            swapped_texts: None,
            has_work: false,
        }
    }

    pub fn with_other(name: String, other: Arc<ParsedPreset>, a: &Preset) -> Self {
        let focus = other
            .preset
            .as_ref()
            .and_then(|b| {
                a.differing_params(b)
                    .into_iter()
                    .find(|param| param.emitter().is_none_or(|emitter| a.has(emitter) && b.has(emitter)))
            })
            .unwrap_or(Param::SpawnFade.of(a.leading_emitter()));
        Self { focus, other: Some((name, other)), overrides: BTreeMap::new(), swapped_texts: None, has_work: false }
    }

    /// What B is built on, if it is not A.
    pub fn other_name(&self) -> Option<&str> {
        self.other.as_ref().map(|(name, _)| name.as_str())
    }

    /// What it was opened to compare.
    pub(super) fn subject(&self) -> String {
        match self.other_name() {
            Some(name) => format!("with {name}"),
            None if self.overrides.contains_key(&PresetPart::Source) => "with the line".to_owned(),
            None => self.focus.label().to_lowercase(),
        }
    }

    /// Whether an edit to this part of A also reaches B.
    pub fn shares(&self, part: PresetPart) -> bool {
        self.other.is_none() && !self.overrides.contains_key(&part)
    }

    pub(super) fn b(&self, a: &Arc<ParsedPreset>) -> Arc<ParsedPreset> {
        if let Some([_, b]) = self.swapped_texts.as_ref().filter(|[swapped_a, _]| swapped_a == a) {
            return Arc::clone(b);
        }
        let base = self.other.as_ref().map_or(a, |(_, other)| other);
        // An override can stop making sense, as when A loses a latch that it used; B then follows A in that.
        self.overrides.values().fold(Arc::clone(base), |b, variant| variant.applied_to(&b).map_or(b, Arc::new))
    }

    /// Holds B to `model` in this part.
    pub(super) fn pin(&mut self, part: PresetPart, model: &Preset) {
        self.swapped_texts = None;
        self.overrides.extend([part.overridden_by(part.edits_to_match(model))]);
    }

    pub(super) fn pin_overrides(&mut self, model: &Preset) {
        self.overrides.iter_mut().for_each(|(part, variant)| variant.edits = part.edits_to_match(model));
    }

    /// Makes B the same as A in this part, and from now on if B is built on A.
    pub(super) fn follow(&mut self, part: PresetPart, a: &Preset) {
        // The sliders under the pictures stay independent, even at the same value.
        if self.other.is_some() || part == PresetPart::Param(self.focus) {
            self.pin(part, a);
        } else {
            self.swapped_texts = None;
            self.overrides.remove(&part);
        }
    }

    /// The comparison to hold once the document has taken B's text, so that B is the old A.
    pub(super) fn swapped(&self, a: &Arc<ParsedPreset>, b: &Arc<ParsedPreset>) -> Result<Self, EditError> {
        let mut swapped = Self { swapped_texts: Some([b, a].map(Arc::clone)), has_work: true, ..self.clone() };
        match self.other {
            None => swapped.pin_overrides(a.editable()?),
            Some(_) => {
                (swapped.other, swapped.overrides) = (Some(("the former A".to_owned(), Arc::clone(a))), BTreeMap::new())
            }
        }
        Ok(swapped)
    }
}
