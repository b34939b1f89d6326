//! Closing a comparison, a tab or everything, with a question for each piece of unsaved work.

use super::{Change, Document, DocumentId, Question, Side, Workspace};
use crate::files;
use crate::preset::{ParsedPreset, builtin};

pub(super) struct Closing {
    scope: Scope,
    /// Work that the designer has agreed to lose. It stays until the closing goes through.
    let_go: Vec<(DocumentId, Side)>,
    is_agreed: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Comparison(DocumentId),
    Tab(DocumentId),
    Everything,
}

impl Workspace {
    /// Keeps A.
    pub fn leave_comparison(&mut self) {
        self.begin_closing(Scope::Comparison(self.document().id));
    }

    pub fn close(&mut self, id: DocumentId) {
        self.begin_closing(Scope::Tab(id));
    }

    pub fn quit(&mut self) {
        self.begin_closing(Scope::Everything);
    }

    /// Whether quitting now would lose anything.
    pub fn has_work_at_stake(&self) -> bool {
        self.export.is_some()
            || self.documents.iter().any(|document| document.is_dirty() || document.unsaved_b().is_some())
    }

    /// Whether all unsaved work has been saved or given up, so that the window may close.
    pub fn may_quit(&self) -> bool {
        self.closing.as_ref().is_some_and(|closing| closing.is_agreed)
    }

    fn begin_closing(&mut self, scope: Scope) {
        self.document_mut().commit();
        self.questions.retain(|question| {
            !matches!(question, Question::Unsaved { .. } | Question::UnsavedB { .. } | Question::Exporting { .. })
        });
        self.closing = Some(Closing { scope, let_go: Vec::new(), is_agreed: false });
        self.continue_closing();
    }

    pub(super) fn let_go(&mut self, id: DocumentId, side: Side) {
        self.closing.iter_mut().for_each(|closing| closing.let_go.push((id, side)));
        self.continue_closing();
    }

    pub(super) fn continue_closing(&mut self) {
        let Some(closing) = &mut self.closing else { return };
        let question = |document: &Document| {
            let (id, scope) = (document.id, closing.scope);
            let closes = scope == Scope::Everything || scope == Scope::Tab(id);
            let at_stake = |side| !closing.let_go.contains(&(id, side));
            if closes && document.is_dirty() && at_stake(Side::A) {
                return Some((id, Question::Unsaved { id, title: document.title() }));
            }
            ((closes || scope == Scope::Comparison(id)) && document.unsaved_b().is_some() && at_stake(Side::B))
                .then_some((id, Question::UnsavedB { id }))
        };
        if let Some((id, question)) = self.documents.iter().find_map(question) {
            self.activate(id);
            return self.ask(question);
        }
        if let Some(job) = self.export.as_ref().filter(|_| closing.scope == Scope::Everything) {
            return self.ask(Question::Exporting { name: files::name_of(&job.export.path) });
        }
        match closing.scope {
            Scope::Everything => return closing.is_agreed = true,
            Scope::Comparison(id) => {
                self.activate(id);
                self.change(Change::Keep(Side::A));
            }
            Scope::Tab(id) => self.remove(id),
        }
        self.closing = None;
    }

    pub(super) fn remove(&mut self, id: DocumentId) {
        let Some(index) = self.documents.iter().position(|document| document.id == id) else { return };
        self.documents.remove(index);
        if self.documents.is_empty() {
            self.documents.push(Document::new(None, ParsedPreset::new(builtin::NEW)));
        }
        self.active = (self.active - usize::from(index < self.active)).min(self.documents.len() - 1);
    }
}
