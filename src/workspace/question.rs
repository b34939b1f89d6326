//! What the designer must decide, or be told, before work goes on.

use std::path::PathBuf;

use super::{DocumentId, Purpose, Side, Workspace};
use crate::files;

#[derive(Clone, Debug)]
pub enum Question {
    /// Before a document closes.
    Unsaved {
        id: DocumentId,
        title: String,
    },
    /// Before a document closes, or only its comparison does.
    UnsavedB {
        id: DocumentId,
    },
    /// Before the studio quits.
    Exporting {
        name: String,
    },
    ChangedOnDisk {
        id: DocumentId,
        title: String,
    },
    /// Saving has found that the file changed.
    Overwrite {
        id: DocumentId,
        title: String,
    },
    Replace {
        path: PathBuf,
        purpose: Purpose,
    },
    /// Sending has found another preset in the player's folder with this name.
    SameName {
        id: DocumentId,
        path: PathBuf,
        name: String,
        other: String,
    },
    Recover {
        titles: Vec<String>,
    },
    Report {
        title: String,
        lines: Vec<String>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Accept,
    Decline,
    /// Also what Esc means. It never loses anything.
    Cancel,
}

impl Question {
    pub fn heading(&self) -> String {
        match self {
            Self::Unsaved { title, .. } => format!("Save the changes to {title}?"),
            Self::UnsavedB { .. } => "Side B has changes of its own".to_owned(),
            Self::Exporting { name } => format!("{name} is still being exported"),
            Self::ChangedOnDisk { title, .. } | Self::Overwrite { title, .. } => {
                format!("Another program changed {title}")
            }
            Self::Replace { path, .. } => format!("Replace {}?", files::name_of(path)),
            Self::SameName { name, .. } => format!("Ritmolux already has a preset named “{name}”"),
            Self::Recover { .. } => "Restore unsaved work?".to_owned(),
            Self::Report { title, .. } => title.clone(),
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let line = match self {
            Self::Unsaved { .. } => "They will be lost if you do not.".to_owned(),
            Self::UnsavedB { .. } => {
                "You can save B as a preset of its own first, or cancel and choose Keep B.".to_owned()
            }
            Self::Exporting { .. } => {
                "Wait here, and the studio quits when it is done. Stopping leaves no file.".to_owned()
            }
            Self::ChangedOnDisk { .. } => {
                "You have changes here too. Loading the file's version can be undone.".to_owned()
            }
            Self::Overwrite { .. } => {
                "Saving now would replace its changes with yours. Loading its version can be undone.".to_owned()
            }
            Self::Replace { path, .. } => format!("{} already exists.", path.display()),
            Self::SameName { other, .. } => format!(
                "That one is {other}. The player can select only one of two with the same name, so change the name of this one first."
            ),
            Self::Recover { titles } => format!("The studio last stopped without saving {}.", titles.join(", ")),
            Self::Report { lines, .. } => return lines.clone(),
        };
        vec![line]
    }

    /// The first is the one that Enter takes.
    pub fn choices(&self) -> &'static [(Answer, &'static str)] {
        use Answer::{Accept, Cancel, Decline};
        match self {
            Self::Unsaved { .. } => &[(Accept, "Save"), (Decline, "Don't save"), (Cancel, "Cancel")],
            Self::UnsavedB { .. } => &[(Accept, "Save B as…"), (Decline, "Discard B"), (Cancel, "Cancel")],
            Self::Exporting { .. } => &[(Cancel, "Don't quit"), (Decline, "Stop and quit")],
            Self::ChangedOnDisk { .. } => &[(Cancel, "Keep mine"), (Decline, "Load theirs")],
            Self::Overwrite { .. } => &[(Cancel, "Cancel"), (Decline, "Load theirs"), (Accept, "Overwrite")],
            Self::Replace { .. } => &[(Cancel, "Cancel"), (Accept, "Replace")],
            Self::SameName { .. } => &[(Cancel, "Cancel"), (Accept, "Send anyway")],
            Self::Recover { .. } => &[(Accept, "Restore"), (Decline, "Discard"), (Cancel, "Ask next time")],
            Self::Report { .. } => &[(Cancel, "OK")],
        }
    }
}

impl Workspace {
    pub fn question(&self) -> Option<&Question> {
        self.questions.front()
    }

    pub(super) fn ask(&mut self, question: Question) {
        let repeats = |asked: &Question| match (asked, &question) {
            (Question::ChangedOnDisk { id, .. }, Question::ChangedOnDisk { id: other, .. }) => id == other,
            (Question::Report { title, lines }, Question::Report { title: other, lines: others }) => {
                (title, lines) == (other, others)
            }
            _ => false,
        };
        if !self.questions.iter().any(repeats) {
            self.questions.push_back(question);
        }
    }

    pub fn report(&mut self, title: impl Into<String>, lines: impl IntoIterator<Item = String>) {
        self.ask(Question::Report { title: title.into(), lines: lines.into_iter().collect() });
    }

    pub fn answer(&mut self, answer: Answer) {
        let Some(question) = self.questions.pop_front() else { return };
        match (question, answer) {
            (Question::Recover { .. }, _) => self.settle_recovery(answer),
            (Question::Report { .. }, _) | (Question::ChangedOnDisk { .. }, Answer::Cancel | Answer::Accept) => {}
            (_, Answer::Cancel) | (Question::Replace { .. } | Question::SameName { .. }, Answer::Decline) => {
                self.closing = None
            }
            (Question::Unsaved { id, .. }, Answer::Accept) => self.save(id),
            (Question::Unsaved { id, .. }, Answer::Decline) => self.let_go(id, Side::A),
            (Question::UnsavedB { id }, Answer::Accept) => self.request_path(Purpose::Save(id, Side::B)),
            (Question::UnsavedB { id }, Answer::Decline) => self.let_go(id, Side::B),
            (Question::ChangedOnDisk { id, .. } | Question::Overwrite { id, .. }, Answer::Decline) => {
                self.closing = None;
                self.reload(id);
            }
            (Question::Exporting { .. }, _) => {
                self.export = None;
                self.continue_closing();
            }
            (Question::Overwrite { id, .. }, Answer::Accept) => {
                if let Some(path) = self.find(id).and_then(|document| document.path.clone()) {
                    self.fulfil(Purpose::Save(id, Side::A), path);
                }
            }
            (Question::SameName { id, path, .. }, Answer::Accept) => self.send_as(id, path),
            (Question::Replace { path, purpose }, Answer::Accept) => self.fulfil(purpose, path),
        }
    }
}
