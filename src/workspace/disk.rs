//! What happens when another program changes or removes an open file.

use super::document::OnDisk;
use super::{Document, Notice, Prompts, Question, Tabs};
use crate::preset::file;

/// Reloads clean documents whose files have changed, and asks about the others.
pub(super) fn reconcile(tabs: &mut Tabs, prompts: &mut Prompts) {
    for document in tabs.all_mut() {
        let (id, title, found) = (document.id, document.title(), document.look_at_file());
        if !document.note_on_disk(&found) {
            continue;
        }
        match found {
            OnDisk::Changed(bytes)
                if bytes == document.text().as_bytes()
                    || document.text() == document.saved_text() && file::interpret(&bytes).is_ok() =>
            {
                reload(document, prompts)
            }
            OnDisk::Changed(_) => prompts.ask(Question::ChangedOnDisk { id, title }),
            OnDisk::Missing => {
                prompts.complain(format!("{title} has gone from its folder. It is still open here, unsaved."))
            }
            OnDisk::Unreadable(cause) => prompts.complain(format!("{cause}. It is still open here, unsaved.")),
            OnDisk::AsSaved => {}
        }
    }
}

/// Takes the file's new text as a step that can be undone.
pub(super) fn reload(document: &mut Document, prompts: &mut Prompts) {
    let title = document.title();
    let parsed = match document.look_at_file() {
        OnDisk::Changed(bytes) => file::interpret(&bytes).map_err(|unreadable| unreadable.fault_in_words()),
        OnDisk::Unreadable(cause) => Err(cause),
        OnDisk::AsSaved | OnDisk::Missing => return,
    };
    match (parsed, document.path().map(ToOwned::to_owned)) {
        (Ok(parsed), Some(path)) => {
            document.replace_text(parsed.text, "Reload from disk");
            document.mark_saved(path);
            prompts.notice = Some(Notice::news(format!("Reloaded {title}, which another program changed.")));
        }
        (Ok(_), None) => {}
        (Err(cause), _) => prompts.ask(Question::report(format!("Cannot reload {title}"), [cause])),
    }
}
