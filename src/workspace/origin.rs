//! Where a preset can be opened from.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::files::FileError;
use crate::preset::builtin::{self, Builtin};
use crate::preset::{ParsedPreset, file};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// By file name.
    Builtin(String),
    File(PathBuf),
}

impl Origin {
    pub(super) fn builtin(&self) -> Option<&'static Builtin> {
        builtin::ALL.iter().find(|builtin| matches!(self, Self::Builtin(name) if name == builtin.file_name))
    }

    pub(super) fn read(&self) -> Result<ParsedPreset, FileError> {
        match self {
            Self::Builtin(_) => Ok(ParsedPreset::new(self.builtin().map_or("", |builtin| builtin.text))),
            Self::File(path) => file::read(path),
        }
    }
}
