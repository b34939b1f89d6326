//! Closing a comparison, a tab or everything, with a question for each piece of unsaved work.

use super::{Change, Document, DocumentId, Question, RunningExport, Side, Tabs};
use crate::files;

pub(super) struct Closing {
    scope: Scope,
    /// The texts that the designer has agreed to lose. One that is edited again while a dialog is up is asked about again.
    let_go: Vec<(DocumentId, Side, String)>,
    /// Everything may close, which is the window's to do.
    pub is_agreed: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    Comparison(DocumentId),
    Tab(DocumentId),
    Everything,
}

impl Closing {
    pub fn new(scope: Scope) -> Self {
        Self { scope, let_go: Vec::new(), is_agreed: false }
    }

    pub fn let_go(&mut self, document: &Document, side: Side) {
        self.let_go.push(work(document, side));
    }

    /// Goes through with it, or stops at the next thing to ask about, with its tab in front.
    pub fn go_on(&mut self, tabs: &mut Tabs, export: Option<&RunningExport>) -> Result<(), Question> {
        if let Some((id, question)) =
            tabs.all().iter().find_map(|document| Some((document.id, self.question(document)?)))
        {
            tabs.activate(id);
            return Err(question);
        }
        match (self.scope, export) {
            (Scope::Everything, Some(running)) => {
                return Err(Question::Exporting { name: files::name_of(&running.export.path) });
            }
            (Scope::Everything, None) => self.is_agreed = true,
            (Scope::Comparison(id), _) => {
                tabs.activate(id);
                // It fails only if there is no comparison left to close.
                tabs.active_mut().change(Change::Keep(Side::A)).ok();
            }
            (Scope::Tab(id), _) => tabs.remove(id),
        }
        Ok(())
    }

    fn question(&self, document: &Document) -> Option<Question> {
        let id = document.id;
        let closes = self.scope == Scope::Everything || self.scope == Scope::Tab(id);
        let at_stake = |side| !self.let_go.contains(&work(document, side));
        if closes && document.is_dirty() && at_stake(Side::A) {
            return Some(Question::Unsaved { id, title: document.title() });
        }
        ((closes || self.scope == Scope::Comparison(id)) && document.unsaved_b().is_some() && at_stake(Side::B))
            .then_some(Question::UnsavedB { id })
    }
}

fn work(document: &Document, side: Side) -> (DocumentId, Side, String) {
    (document.id, side, document.version(side).map_or_default(|version| version.parsed.text.clone()))
}
