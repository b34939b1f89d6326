//! A named change to a preset, to be looked at before it is taken.

use super::{Edit, EditError, ParsedPreset};

/// A tile of a sweep, or one of the ways in which side B differs.
#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    pub label: String,
    pub edits: Vec<Edit>,
}

impl Variant {
    pub fn applied_to(&self, original: &ParsedPreset) -> Result<ParsedPreset, EditError> {
        original.edited(&self.edits)
    }
}
