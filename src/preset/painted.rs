//! The sources that Ritmolux can play. It has only a line, but reads params on every frame, so the line can shrink to a
//! point, or jump about and paint an area.

use glam::Vec2;

use super::Param::{SourceWidth, SourceY};
use super::{Address, Edit, Emitter, Preset, Smoothing};
use crate::expr::{Term, form, number};
use crate::shape::Kind;

const BOX_HEIGHT: &str = "(2 * hash(time) - 1)";
/// The height is that of a uniform point of the disc, and the width is the chord through it.
const DISC_HEIGHT: &str = "sqrt(hash(time)) * sin(tau * hash(-time))";
const DISC_WIDTH: &str = "# * sqrt(1 - hash(time) * pow(sin(tau * hash(-time)), 2))";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Painted {
    /// A point, a circle or a box.
    pub kind: Kind,
    /// As `source_width` has it, a share of the frame's width.
    pub width: f32,
    /// In world units.
    pub half_height: f32,
}

impl Painted {
    pub const KINDS: [Kind; 3] = [Kind::Point, Kind::Circle, Kind::Box];

    /// `half_extents` are in world units, on a display of this `aspect`.
    pub fn new(kind: Kind, half_extents: Vec2, aspect: f32) -> Self {
        let half_extents = if kind == Kind::Point { Vec2::ZERO } else { half_extents.abs() };
        Self { kind, width: number::round(half_extents.x / aspect, 4), half_height: number::round(half_extents.y, 4) }
    }

    /// Of a size that fits the frame.
    pub fn usual(kind: Kind, aspect: f32) -> Self {
        let half_extents = if kind == Kind::Box { Vec2::new(0.45 * aspect, 0.4) } else { Vec2::splat(0.5) };
        Self::new(kind, half_extents, aspect)
    }

    pub fn half_extents(self, aspect: f32) -> Vec2 {
        Vec2::new(self.width * aspect, self.half_height)
    }

    /// With none, it is the plain line again.
    pub(super) fn steps(painted: Option<Self>, preset: &Preset, emitter: Emitter) -> Vec<Edit> {
        let ([height, width], old) = ([SourceY, SourceWidth].map(|param| param.of(emitter)), preset.painted(emitter));
        let expr = &*preset.expr_or_default(height);
        let signal = painted.and_then(|painted| height_form(painted.kind));
        let term = painted.zip(signal).map(|(it, signal)| format!("{} * {signal}", number::write(it.half_height)));
        let new_height = match (height_term(preset, emitter), term) {
            (Some((_, old)), Some(term)) => Some(expr.with(old.unsigned(), &term)),
            (Some((_, old)), None) => Some(expr.without(&old)),
            (None, term) => term.map(|term| expr.plus(&term)),
        };
        let was_box = old.is_some_and(|old| old.kind == Kind::Box);
        let new_width = match painted {
            Some(Self { kind: Kind::Circle, width: share, .. }) => {
                Some(Edit::Expression(width, form::write(DISC_WIDTH, &[share])))
            }
            Some(Self { kind: Kind::Box, width: share, .. }) if was_box => {
                Some(Edit::shift(preset, width, preset.at_rest(width), share))
            }
            Some(Self { width: share, .. }) => Some(Edit::Expression(width, number::write(share))),
            None => (old.is_some() && !was_box).then_some(Edit::Reset(width)),
        };
        // A line that is smoothed or held would not reach the whole area.
        let untimed = [height, width]
            .into_iter()
            .filter(|_| signal.is_some())
            .flat_map(|param| [Edit::Smoothing(param, Smoothing::default()), Edit::Hold(param, None)]);
        new_height.map(|text| Edit::Expression(height, text)).into_iter().chain(new_width).chain(untimed).collect()
    }
}

fn height_form(kind: Kind) -> Option<&'static str> {
    match kind {
        Kind::Circle => Some(DISC_HEIGHT),
        Kind::Box => Some(BOX_HEIGHT),
        _ => None,
    }
}

fn height_term(preset: &Preset, emitter: Emitter) -> Option<(Kind, Term)> {
    let expr = preset.expr(SourceY.of(emitter))?;
    expr.moving_terms().into_iter().find_map(|term| {
        let is_it = |kind: &Kind| {
            height_form(*kind).and_then(|form| form::read(form, &expr.text()[term.signal.clone()])).is_some()
        };
        Some((Painted::KINDS.into_iter().find(is_it)?, term))
    })
}

impl Preset {
    /// What the engine's line paints, unless it is just a line.
    pub fn painted(&self, emitter: Emitter) -> Option<Painted> {
        let width = SourceWidth.of(emitter);
        match height_term(self, emitter) {
            Some((Kind::Circle, term)) => {
                let [width] = form::numbers(DISC_WIDTH, self.expr(width)?.text())?;
                Some(Painted { kind: Kind::Circle, width, half_height: term.weight })
            }
            Some((kind, term)) => Some(Painted { kind, width: self.at_rest(width), half_height: term.weight }),
            None => (!self.moves(width) && self.at_rest(width) == 0.0).then(|| Painted::usual(Kind::Point, 1.0)),
        }
    }

    /// Of `[source]`, or else of what the line paints. `None` is the plain line.
    pub fn shape_kind(&self, emitter: Emitter) -> Option<Kind> {
        self.source_of(emitter).map(|source| source.shape.kind).or(self.painted(emitter).map(|painted| painted.kind))
    }

    pub(super) fn painting_term(&self, param: Address) -> Option<Term> {
        Some(height_term(self, param.emitter().filter(|_| param.param() == SourceY)?)?.1)
    }

    /// Whether a term of this param's expression is what paints an area.
    pub fn is_painted(&self, param: Address) -> bool {
        let kind = || self.painted(param.emitter()?).map(|painted| painted.kind);
        match param.param() {
            SourceY => kind().and_then(height_form).is_some(),
            SourceWidth => kind() == Some(Kind::Circle),
            _ => false,
        }
    }
}
