//! Presets. The text is the document: the typed preset is read from it, and edits are spliced into it.

mod address;
mod background;
pub mod builtin;
mod burst;
pub mod clip;
mod color;
mod edit;
pub mod file;
mod latch;
mod listening;
mod load;
mod painted;
mod palette;
mod param;
mod param_table;
mod parsed;
mod pigment;
mod reach;
mod reaction;
mod recognise;
mod repair;
mod routing;
mod size;
mod splice;
mod stages;
mod stretch;
mod swatches;
pub mod syntax;
mod values;
mod variant;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use crate::expr::{Expr, ExprError, Salt};
use crate::shape::Source;

pub use address::{Address, Emitter, Owner, table};
pub use background::Background;
pub use burst::Burst;
pub use clip::Clip;
pub use color::{LINEAR_LEVELS, srgb_from_bytes, srgb_from_linear, tonemapped};
pub use edit::{Edit, EditError, EmitterEdit, PaletteEdit, SourceEdit};
pub use latch::{Latch, Trigger};
pub use load::{Problem, ProblemKind, Verdict};
pub use painted::Painted;
pub use palette::{ColorTable, Gradient, NamedGradient, Slot, Stop};
pub use param::{Group, ParamSpec, SILHOUETTES, Sharing, Unit};
pub use param_table::Param;
pub use parsed::ParsedPreset;
pub use pigment::Pigment;
pub use reaction::{Reacting, Reaction, ReactionEdit};
pub use routing::{Blend, Choice, Join, Routing, TrailBlend, Warp};
pub use size::Size;
pub use splice::Splice;
pub use stages::Stages;
pub use values::Values;
pub use variant::Variant;

/// An emitter preset that the engine would load.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preset {
    pub name: Option<String>,
    /// Of every emitter, and of the stages.
    pub bindings: BTreeMap<Address, Binding>,
    pub latches: Vec<Latch>,
    pub palette: Option<Gradient>,
    pub palette_b: Option<Gradient>,
    pub salt: Salt,
    /// The main emitter's. `None` is the engine's line.
    pub source: Option<Source>,
    /// Codes of the findings dismissed in `[studio]`.
    pub allowed: Vec<String>,
    /// Keys of the params whose clamps are meant to stay at their ceilings.
    pub exempt: Vec<String>,
    /// The effect that it was imported from, so that exporting it keeps that identity.
    pub modoki_id: Option<String>,
    /// The size of the screen that it is made for, if `[studio]` says.
    pub display: Option<Size>,
    pub routing: Routing,
    /// The other system that stands in the main emitter's place, if the emitter is in that one's layer.
    pub host: Option<&'static str>,
    /// The system of its `[layer]`, if it has one.
    pub layer_system: Option<&'static str>,
}

/// What the file says about one param.
#[derive(Clone, Debug, PartialEq)]
pub struct Binding {
    pub expr: Expr,
    pub hold: Option<Hold>,
    pub smoothing: Smoothing,
}

/// Time constants in seconds; 0 follows at once.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Smoothing {
    pub attack: f32,
    pub release: f32,
}

/// When a held param takes a new value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hold {
    Beat,
    Bar,
    Seconds(f32),
}

/// Nothing in a preset is NaN. Saying so lets two handles to the same one compare at once.
impl Eq for Preset {}

impl Preset {
    /// The name that the engine shows.
    pub fn title(&self) -> &str {
        self.name.as_deref().or(self.host).unwrap_or(load::EMITTER)
    }

    /// Its name, unless that is missing or blank.
    pub fn given_name(&self) -> Option<String> {
        self.name.clone().filter(|name| !name.trim().is_empty())
    }

    pub fn emitters(&self) -> impl Iterator<Item = Emitter> + use<> {
        let has = [self.host.is_none(), self.layer_system == Some(load::EMITTER)];
        Emitter::BOTH.into_iter().filter(move |emitter| has[*emitter as usize])
    }

    pub fn has(&self, emitter: Emitter) -> bool {
        self.emitters().any(|other| other == emitter)
    }

    /// Whether it is a main emitter that only holds its place beside the layer.
    pub fn is_idle(&self, emitter: Emitter) -> bool {
        let rate = Param::SpawnRate.of(emitter);
        emitter == Emitter::Main && self.has(Emitter::Layer) && !self.moves(rate) && self.base(rate) <= 0.0
    }

    pub fn throwing_emitters(&self) -> impl Iterator<Item = Emitter> {
        self.emitters().filter(|emitter| !self.is_idle(*emitter))
    }

    /// Whether the kaleidoscope is on, or is written so that it might come on.
    pub fn may_fold(&self) -> bool {
        Stages::KALEIDOSCOPE_SWITCHES
            .map(|param| param.of(Emitter::Main))
            .into_iter()
            .any(|param| self.moves(param) || param.spec().used(self.base(param)) > 1.0)
    }

    /// The one to show first.
    pub fn leading_emitter(&self) -> Emitter {
        self.throwing_emitters().next().unwrap_or_default()
    }

    /// The other system that is in its layer, or that it is the layer of.
    pub fn other_scene(&self) -> Option<&'static str> {
        self.host.or(self.layer_system.filter(|system| *system != load::EMITTER))
    }

    pub fn source_of(&self, emitter: Emitter) -> Option<&Source> {
        self.source.as_ref().filter(|_| emitter == Emitter::Main)
    }

    /// The params that the file sets, of those that act on `emitter`.
    pub fn bindings_of(&self, emitter: Emitter) -> impl Iterator<Item = (Param, &Binding)> {
        let acting = self.bindings.iter().filter(move |(address, _)| address.acts_on(emitter));
        acting.map(|(address, binding)| (address.param(), binding))
    }

    /// The params whose bindings are not the same in both.
    pub fn differing_params(&self, other: &Self) -> Vec<Address> {
        let written = BTreeSet::from_iter(self.bindings.keys().chain(other.bindings.keys()).copied());
        written.into_iter().filter(|param| self.bindings.get(param) != other.bindings.get(param)).collect()
    }

    pub fn expr(&self, param: Address) -> Option<&Expr> {
        self.bindings.get(&param).map(|binding| &binding.expr)
    }

    pub fn timing(&self, param: Address) -> (Smoothing, Option<Hold>) {
        self.bindings.get(&param).map_or_default(|binding| (binding.smoothing, binding.hold))
    }

    /// The number that a control for `param` moves.
    pub fn base(&self, param: Address) -> f32 {
        self.expr(param).map_or(param.spec().default, Expr::base)
    }

    pub fn expr_or_default(&self, param: Address) -> Cow<'_, Expr> {
        self.expr(param).map_or_else(|| Cow::Owned(Expr::of_number(param.spec().default)), Cow::Borrowed)
    }

    /// Whether `param` can change from frame to frame.
    pub fn moves(&self, param: Address) -> bool {
        self.expr(param).is_some_and(|expr| !expr.is_constant())
    }

    /// The value of `param` as a designer reads it: a number in its unit, or the expression.
    pub fn show(&self, param: Address) -> String {
        match self.expr(param) {
            Some(expr) if !expr.is_plain_number() => expr.text().to_owned(),
            _ => param.spec().show(self.base(param)),
        }
    }

    /// Parses an expression that may use this preset's latches.
    pub fn parse(&self, text: &str) -> Result<Expr, ExprError> {
        Expr::parse(text, &self.latches.iter().map(|latch| latch.name.as_str()).collect::<Vec<_>>())
    }

    /// As it would be if the file did not set these params.
    pub fn without(&self, params: impl IntoIterator<Item = Address>) -> Self {
        let mut rest = self.clone();
        for param in params {
            rest.bindings.remove(&param);
            rest.source.take_if(|_| param == Param::SourceY.of(Emitter::Main));
        }
        rest
    }

    /// The first palette, and the second if it is written.
    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        Slot::BOTH.into_iter().filter(|slot| *slot == Slot::A || self.written_gradient(*slot).is_some())
    }

    /// Whether the file has the table that goes with this group's params.
    pub fn has_table_of(&self, group: Group, emitter: Emitter) -> bool {
        match group {
            Group::Source => self.source_of(emitter).is_some(),
            Group::Colour => self.palette.is_some() || self.palette_b.is_some(),
            _ => false,
        }
    }

    /// As it would be if the file said nothing of this group. Without colour, the marks are white.
    pub fn bypassing(&self, group: Group, emitter: Emitter) -> Self {
        if group != Group::Colour {
            return self.without(group.params().map(|param| param.of(emitter)));
        }
        let palette = Gradient::through([[255; 3]]).map(|white| self.with_colors_of_marks(emitter, Slot::A, &white));
        Self { palette, ..self.without([Param::PaletteMix.of(emitter)]) }
    }

    /// The gradient as written, if it is.
    pub fn written_gradient(&self, slot: Slot) -> Option<&Gradient> {
        match slot {
            Slot::A => self.palette.as_ref(),
            Slot::B => self.palette_b.as_ref(),
        }
    }

    /// The gradient in effect.
    pub fn gradient(&self, slot: Slot) -> &Gradient {
        self.written_gradient(slot).or(self.palette.as_ref()).unwrap_or(&Gradient::Named(NamedGradient::Spectrum))
    }
}
