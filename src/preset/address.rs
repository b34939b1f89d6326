//! Whose param it is. A preset is its emitters, which each have their own, and the stages that they share.

use super::{Param, ParamSpec, Sharing};

/// The tables that say things about params. The layer has the same three inside its own.
pub mod table {
    pub const PARAMS: &str = "params";
    pub const SMOOTHING: &str = "smoothing";
    pub const HOLD: &str = "hold";
    pub const LAYER: &str = "layer";
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Emitter {
    #[default]
    Main,
    /// The one in `[layer]`. It inherits no param from the main one.
    Layer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Owner {
    Emitter(Emitter),
    Stages,
}

/// One param of one owner. [`Param::of`] makes it, so the two always go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    param: Param,
    owner: Owner,
}

impl Param {
    /// This param as it acts on `emitter`: the emitter's own, or the one that the stages have.
    pub fn of(self, emitter: Emitter) -> Address {
        let owner = match self.spec().sharing {
            Sharing::PerEmitter => Owner::Emitter(emitter),
            Sharing::Shared => Owner::Stages,
            Sharing::OfLayer => Owner::Emitter(Emitter::Layer),
        };
        Address { param: self, owner }
    }
}

impl Emitter {
    pub const BOTH: [Self; 2] = [Self::Main, Self::Layer];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    pub fn label(self) -> &'static str {
        ["Main", "Layer"][self as usize]
    }

    /// As it reads in a sentence.
    pub fn name(self) -> &'static str {
        ["the main emitter", "the layer"][self as usize]
    }

    /// Every param that acts on it.
    pub fn addresses(self) -> impl Iterator<Item = Address> {
        Param::ALL.into_iter().map(move |param| param.of(self))
    }

    /// The way from the top of the file to one of its tables.
    pub fn table_path(self, table: &'static str) -> Vec<&'static str> {
        match self {
            Self::Main => vec![table],
            Self::Layer => vec![table::LAYER, table],
        }
    }
}

impl Address {
    pub fn param(self) -> Param {
        self.param
    }

    pub fn owner(self) -> Owner {
        self.owner
    }

    pub fn spec(self) -> &'static ParamSpec {
        self.param.spec()
    }

    /// The emitter that it is one of the own params of, if it is.
    pub fn emitter(self) -> Option<Emitter> {
        (self.spec().sharing == Sharing::PerEmitter).then(|| self.written_with())
    }

    pub fn acts_on(self, emitter: Emitter) -> bool {
        self == self.param.of(emitter)
    }

    /// The emitter whose tables hold it. The stages' params are written among the main emitter's.
    pub fn written_with(self) -> Emitter {
        match self.owner {
            Owner::Emitter(emitter) => emitter,
            Owner::Stages => Emitter::Main,
        }
    }

    /// The way from the top of the file to its entry in `table`.
    pub fn path(self, table: &'static str) -> Vec<&'static str> {
        if self.spec().sharing == Sharing::OfLayer && table == table::PARAMS {
            return vec![table::LAYER, self.param.key()];
        }
        [self.written_with().table_path(table), vec![self.param.key()]].concat()
    }

    /// As it is named in messages: `gravity`, or `layer.gravity`.
    pub fn key(self) -> String {
        match self.written_with() {
            Emitter::Main => self.param.key().to_owned(),
            Emitter::Layer => format!("{}.{}", table::LAYER, self.param.key()),
        }
    }

    pub fn label(self) -> String {
        match self.written_with() {
            Emitter::Main => self.param.label().to_owned(),
            Emitter::Layer => format!("Layer {}", self.param.label().to_lowercase()),
        }
    }
}
