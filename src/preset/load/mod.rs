//! From text to a typed preset, with the engine's verdict and every reason for it.

mod bindings;
mod node;
mod palette;
mod strays;
mod tables;

use std::ops::Range;

use serde::Serialize;
use toml::de::DeTable;

use self::node::{Node, Reader};
use super::{Edit, Emitter, Preset, Slot, file};
use crate::expr::nearest;

pub(super) use self::strays::HEADINGS;

pub(super) const EMITTER: &str = "emitter";
pub(super) const LATCH_NAME_RULE: &str = "A latch's name is a letter or `_`, then letters, digits or `_`.";
pub(super) const SYSTEMS: [&str; 17] = [
    EMITTER,
    "fragment_field",
    "swarm",
    "parametric_curve",
    "lsystem",
    "star_pattern",
    "reaction_diffusion",
    "attractor",
    "spectrum",
    "shape_field",
    "warp_mesh",
    "shape_collage",
    "analytic_field",
    "cellular",
    "plexus",
    "waterfall",
    "voxel",
];

/// What the engine does with a file. A worse verdict compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Ok,
    Warning,
    /// It turns on something past our limits, or that only another scene understands.
    Unknown,
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProblemKind {
    Refused,
    OverLimit,
    UnknownParam,
    /// Like an unknown param, but the engine says nothing about it.
    UnknownSmoothing,
    Misplaced,
    EngineWarning,
    BadSource,
}

impl ProblemKind {
    pub fn verdict(self) -> Verdict {
        match self {
            Self::Refused => Verdict::Error,
            Self::OverLimit => Verdict::Unknown,
            Self::UnknownParam | Self::EngineWarning => Verdict::Warning,
            Self::UnknownSmoothing | Self::Misplaced | Self::BadSource => Verdict::Ok,
        }
    }
}

/// Something wrong with how a file is written.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub kind: ProblemKind,
    pub span: Range<usize>,
    pub message: String,
    /// A label, and edits that may fix it.
    pub remedy: Option<(String, Vec<Edit>)>,
}

impl Problem {
    pub fn new(kind: ProblemKind, span: Range<usize>, message: impl Into<String>) -> Self {
        Self { kind, span, message: message.into(), remedy: None }
    }

    pub fn stops_loading(&self) -> bool {
        self.kind.verdict() > Verdict::Warning
    }

    fn remedy(&mut self, label: impl Into<String>, edits: Vec<Edit>) {
        self.remedy = Some((label.into(), edits));
    }
}

#[derive(Debug, Default)]
pub(super) struct Loaded {
    pub system: Option<&'static str>,
    /// What the player calls it, if it loads.
    pub player_name: Option<String>,
    /// Present for an emitter preset that loads.
    pub preset: Option<Preset>,
    /// As its system, or in its layer.
    pub has_emitter: bool,
    pub problems: Vec<Problem>,
    /// It is TOML, and has no `system` key.
    pub lacks_system: bool,
    doubts: Vec<Doubt>,
}

/// Something that the engine checks and we cannot.
#[derive(Debug)]
struct Doubt {
    what: String,
    /// The verdict if it is wrong.
    at_worst: Verdict,
}

impl Loaded {
    fn known_verdict(&self) -> Verdict {
        self.problems.iter().map(|problem| problem.kind.verdict()).max().unwrap_or(Verdict::Ok)
    }

    /// What we cannot check, and could make the verdict worse.
    pub fn unchecked(&self) -> Option<&str> {
        let known = self.known_verdict();
        self.doubts.iter().find(|doubt| doubt.at_worst > known).map(|doubt| doubt.what.as_str())
    }

    pub fn verdict(&self) -> Verdict {
        if self.unchecked().is_some() { Verdict::Unknown } else { self.known_verdict() }
    }
}

pub(super) fn load(text: &str) -> Loaded {
    let stopped = |problems| Loaded { problems, ..Loaded::default() };
    if text.len() > file::MAX_BYTES {
        return stopped(vec![file::too_large()]);
    }
    let (table, errors) = DeTable::parse_recoverable(text);
    if !errors.is_empty() {
        return stopped(syntax_problems(text, &errors));
    }
    let root = node::root_value(table);
    let root = Node::root(&root);
    let mut reader = Reader::new(text);
    let system = system(&mut reader, &root);

    let mut preset =
        Preset { name: root.get("name").and_then(|name| reader.string(&name)).map(str::to_owned), ..Preset::default() };
    if let Some(flag) = root.get("representative").filter(|flag| flag.value().as_bool().is_none()) {
        reader.mistyped(&flag, "true or false, without quotes");
    }
    preset.latches = bindings::latches(&mut reader, &root);
    preset.bindings = bindings::scene(&mut reader, &root, system, Emitter::Main);
    [preset.palette, preset.palette_b] = Slot::BOTH.map(|slot| palette::gradient(&mut reader, &root, slot));
    tables::read(&mut reader, &root, system, &mut preset);
    bindings::warn_of_unused_latches(&mut reader, &root);
    if system == Some(EMITTER) {
        strays::find(&mut reader, &root);
    }
    preset.host = system.filter(|system| *system != EMITTER);
    let has_emitter = system.is_some() && preset.emitters().next().is_some();
    if has_emitter {
        tables::read_ours(&mut reader, &root, &mut preset);
    }

    let mut problems = reader.problems;
    problems.sort_by_key(|problem| problem.span.start);
    let loads = !problems.iter().any(Problem::stops_loading);
    let player_name = preset.name.as_deref().or(system).filter(|_| loads).map(str::to_owned);
    Loaded {
        system,
        player_name,
        preset: (loads && has_emitter).then_some(preset),
        has_emitter,
        problems,
        lacks_system: root.get("system").is_none(),
        doubts: reader.doubts,
    }
}

/// One problem for each line that is not TOML; one slip often trips the parser several times.
fn syntax_problems(text: &str, errors: &[toml::de::Error]) -> Vec<Problem> {
    let problem = |error: &toml::de::Error| {
        let span = error.span().unwrap_or_default();
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        let is_code = |c: &char| *c != '#' && *c != '"';
        let has_odd_space = text[super::syntax::line_around(text, span.start)]
            .chars()
            .take(200)
            .take_while(is_code)
            .any(|c| c.is_whitespace() && !c.is_ascii());
        let cause = match error.message() {
            _ if has_odd_space => "there is a no-break space or the like here, which must be a plain space",
            message if message.contains("string, expected") && message.starts_with("invalid") => {
                "the closing quote is missing"
            }
            "duplicate key" => "this name is already set above",
            message => message,
        };
        Problem::new(ProblemKind::Refused, span, format!("This is not valid TOML: {cause}."))
    };
    let (lines, start) =
        (super::syntax::Lines::new(text), |error: &toml::de::Error| error.span().unwrap_or_default().start);
    let mut errors: Vec<&toml::de::Error> = errors.iter().collect();
    errors.sort_by_key(|error| start(error));
    errors.dedup_by_key(|error| lines.line(start(error)));
    errors.into_iter().map(problem).collect()
}

/// The `system` of the preset or of its layer.
fn system(reader: &mut Reader<'_>, table: &Node<'_>) -> Option<&'static str> {
    let Some(node) = table.get("system") else {
        reader.refuse(table.key_span(), "`system` is missing. An emitter needs `system = \"emitter\"`.");
        return None;
    };
    let name = reader.string(&node)?;
    let known = SYSTEMS.into_iter().find(|system| *system == name);
    if known.is_none() {
        let hint = nearest(name, SYSTEMS).map_or_default(|near| format!(" Did you mean `{near}`?"));
        reader.refuse(node.span(), format!("Ritmolux has no system `{name}`.{hint}"));
    }
    known
}
