//! The open documents, and which one is in front.

use std::path::Path;

use super::{Document, DocumentId, Origin, Prompts, Question, Settings};
use crate::files;
use crate::preset::{builtin, file};

pub struct Tabs {
    /// Never empty.
    documents: Vec<Document>,
    active: usize,
}

impl Tabs {
    /// Those of the last run.
    pub(super) fn reopen(settings: &Settings, prompts: &mut Prompts) -> Self {
        let mut failures = Vec::new();
        let reopen = |origin: &Origin| match origin {
            Origin::Builtin(_) => origin.builtin().map(Document::of_builtin),
            Origin::File(path) => read_again(path).map_err(|failure| failures.push(failure)).ok(),
        };
        let mut documents: Vec<Document> = settings.tabs.iter().filter_map(reopen).collect();
        if documents.is_empty() {
            documents.push(Document::of_builtin(&builtin::ALL[0]));
        }
        if !failures.is_empty() {
            prompts.ask(Question::report("Not every tab could be opened again", failures));
        }
        let active = documents.iter().position(|document| document.origin() == settings.active_tab).unwrap_or(0);
        Self { documents, active }
    }

    /// For the next run.
    pub(super) fn note_in(&self, settings: &mut Settings) {
        settings.active_tab = self.active().origin();
        settings.tabs = self.documents.iter().filter_map(Document::origin).collect();
    }

    pub fn all(&self) -> &[Document] {
        &self.documents
    }

    pub(super) fn all_mut(&mut self) -> &mut [Document] {
        &mut self.documents
    }

    pub fn active(&self) -> &Document {
        &self.documents[self.active]
    }

    pub(super) fn active_mut(&mut self) -> &mut Document {
        &mut self.documents[self.active]
    }

    fn position(&self, id: DocumentId) -> Option<usize> {
        self.documents.iter().position(|document| document.id == id)
    }

    pub fn find(&self, id: DocumentId) -> Option<&Document> {
        self.documents.get(self.position(id)?)
    }

    pub(super) fn find_mut(&mut self, id: DocumentId) -> Option<&mut Document> {
        self.position(id).map(|index| &mut self.documents[index])
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &Path> + Clone {
        self.documents.iter().filter_map(Document::path)
    }

    /// A file has one tab, by whatever name it is reached.
    pub(super) fn of_file(&self, path: &Path) -> Option<&Document> {
        let is_this = |open: &Path| open == path || files::is_same(open, path);
        self.documents.iter().find(|document| document.path().is_some_and(is_this))
    }

    pub(super) fn activate(&mut self, id: DocumentId) {
        self.active_mut().commit();
        self.active = self.position(id).unwrap_or(self.active);
    }

    pub(super) fn cycle(&mut self, step: isize) {
        let index = (self.active.cast_signed() + step).rem_euclid(self.documents.len().cast_signed());
        self.activate(self.documents[index.cast_unsigned()].id);
    }

    pub(super) fn add(&mut self, document: Document) {
        let id = document.id;
        self.documents.push(document);
        self.activate(id);
    }

    /// Like [`Self::add`], but browsing should not leave a tab behind for every preset that was only looked at.
    pub(super) fn show(&mut self, document: Document) {
        let looked_at = Some(self.active()).filter(|document| document.is_pristine()).map(|document| document.id);
        self.add(document);
        if let Some(id) = looked_at {
            self.remove(id);
        }
    }

    pub(super) fn remove(&mut self, id: DocumentId) {
        let Some(index) = self.position(id) else { return };
        self.documents.remove(index);
        if self.documents.is_empty() {
            self.documents.push(Document::blank());
        }
        self.active = (self.active - usize::from(index < self.active)).min(self.documents.len() - 1);
    }
}

fn read_again(path: &Path) -> Result<Document, String> {
    let bytes = files::read(path, file::MAX_BYTES).map_err(|error| format!("{error}."))?;
    let parsed =
        file::interpret(&bytes).map_err(|unreadable| format!("{}: {}", path.display(), unreadable.fault_in_words()))?;
    Ok(Document::new(Some(path.to_owned()), parsed))
}
