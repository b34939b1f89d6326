//! What the active document can be compared with.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Change, Comparison, DocumentId, Question, Tabs};
use crate::files;
use crate::preset::{Address, ParsedPreset, file};

#[derive(Clone, Debug)]
pub enum CompareWith {
    /// Itself, with another value of this.
    Param(Address),
    /// What Ritmolux would draw in place of its shape.
    EnginesLine,
    Saved,
    Tab(DocumentId),
    File(PathBuf),
}

impl CompareWith {
    /// The change that opens the comparison. It never pushes aside work on the present B.
    pub(super) fn change(self, tabs: &Tabs) -> Result<Option<Change>, Question> {
        let document = tabs.active();
        let refusal = |name: &str, cause| Question::report(format!("Cannot compare with {name}"), [cause]);
        let with = |name: String, other: Arc<ParsedPreset>| match other.preset {
            Some(_) => Ok(Comparison::with_other(name, other, &document.a().last_good.clone().unwrap_or_default())),
            None => Err(refusal(&name, other.fault_in_words())),
        };
        let comparison = match self {
            Self::Param(param) => {
                return Ok(document.a().parsed.preset.as_ref().map(|preset| match document.comparison() {
                    Some(open) if open.has_work || open.other_name().is_some() => Change::Focus(param),
                    _ => Change::Compare(Comparison::of_param(param, preset)),
                }));
            }
            Self::EnginesLine => Comparison::with_the_engines_line(),
            Self::Saved => {
                let name = if document.path().is_some() { "the saved file" } else { "how it began" };
                with(name.to_owned(), Arc::new(ParsedPreset::new(document.saved_text())))?
            }
            Self::Tab(id) => {
                let Some(other) = tabs.find(id) else { return Ok(None) };
                with(other.title(), Arc::clone(&other.a().parsed))?
            }
            Self::File(path) => {
                let name = files::name_of(&path);
                let other = file::read(&path).map_err(|error| refusal(&name, error.to_string()))?;
                with(name, Arc::new(other))?
            }
        };
        if document.unsaved_b().is_some() {
            let advice = "Keep A, keep B or save B before you compare with something else.".to_owned();
            return Err(Question::report("Side B has changes of its own", [advice]));
        }
        Ok(Some(Change::Compare(comparison)))
    }
}
