//! What the designer must decide, or be told, before work goes on.

use std::path::PathBuf;

use super::{Action, DocumentId, Purpose, Showing};
use crate::files;
use crate::modoki::Conversion;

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
    DeletePalette(super::palettes::SavedPalette),
    /// Before a comparison ends.
    WhichSide {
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
        path: PathBuf,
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
    /// `then` is done once the designer has chosen one.
    NoPlayerFolder {
        expected: Option<PathBuf>,
        then: Box<Action>,
    },
    /// Before the picture is shown to others.
    Flashes {
        /// In a comparison.
        side: Option<super::Side>,
        warning: String,
        showing: Showing,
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
    pub fn report(title: impl Into<String>, lines: impl IntoIterator<Item = String>) -> Self {
        Self::Report { title: title.into(), lines: lines.into_iter().collect() }
    }

    pub(super) fn of_conversion(title: String, conversion: &Conversion) -> Self {
        let exact = conversion.losses.is_empty().then(|| "Nothing was approximated or dropped.".to_owned());
        Self::report(title, conversion.losses.iter().map(ToString::to_string).chain(exact))
    }

    pub(super) fn is_about_closing(&self) -> bool {
        matches!(self, Self::Unsaved { .. } | Self::UnsavedB { .. } | Self::Exporting { .. })
    }

    pub(super) fn is_repeated_by(&self, later: &Self) -> bool {
        match (self, later) {
            (Self::ChangedOnDisk { id, .. }, Self::ChangedOnDisk { id: other, .. }) => id == other,
            (Self::Report { title, lines }, Self::Report { title: other, lines: others }) => {
                (title, lines) == (other, others)
            }
            _ => false,
        }
    }

    pub fn heading(&self) -> String {
        match self {
            Self::Unsaved { title, .. } => format!("Save the changes to {title}?"),
            Self::UnsavedB { .. } => "Side B has changes of its own".to_owned(),
            Self::DeletePalette(palette) => format!("Delete the palette “{}”?", palette.name),
            Self::WhichSide { .. } => "Which side do you keep?".to_owned(),
            Self::Exporting { name } => format!("{name} is still being exported"),
            Self::ChangedOnDisk { title, .. } => format!("Another program changed {title}"),
            Self::Overwrite { path, .. } => format!("Another program changed {}", files::name_of(path)),
            Self::Replace { path, .. } => format!("Replace {}?", files::name_of(path)),
            Self::SameName { name, .. } => format!("Ritmolux already has a preset named “{name}”"),
            Self::NoPlayerFolder { .. } => "Where does Ritmolux keep its presets?".to_owned(),
            Self::Flashes { side, .. } => format!("{} flashes", side.map_or("This preset", |side| side.letter())),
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
            Self::DeletePalette(_) => "Presets that use its colours keep them.".to_owned(),
            Self::WhichSide { .. } => {
                "A is the preset as it stands, and B is the trial. Undo brings the comparison back.".to_owned()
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
            Self::NoPlayerFolder { expected, .. } => format!(
                "There is no preset folder{}. Ritmolux makes it when it first runs. If yours is elsewhere, choose it.",
                expected.as_ref().map_or_default(|folder| format!(" at {}", folder.display()))
            ),
            Self::Flashes { warning, .. } => warning.clone(),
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
            Self::DeletePalette(_) => &[(Cancel, "Cancel"), (Accept, "Delete")],
            Self::WhichSide { .. } => &[(Accept, "Keep A"), (Decline, "Keep B"), (Cancel, "Cancel")],
            Self::Exporting { .. } => &[(Cancel, "Don't quit"), (Decline, "Stop and quit")],
            Self::ChangedOnDisk { .. } => &[(Cancel, "Keep mine"), (Decline, "Load theirs")],
            Self::Overwrite { .. } => &[(Cancel, "Cancel"), (Decline, "Load theirs"), (Accept, "Overwrite")],
            Self::Replace { .. } => &[(Cancel, "Cancel"), (Accept, "Replace")],
            Self::SameName { .. } => &[(Cancel, "Cancel"), (Accept, "Send anyway")],
            Self::NoPlayerFolder { .. } => &[(Accept, "Choose the folder…"), (Cancel, "Cancel")],
            Self::Flashes { .. } => &[(Cancel, "Cancel"), (Accept, "Show it anyway")],
            Self::Recover { .. } => &[(Accept, "Restore"), (Decline, "Discard"), (Cancel, "Ask next time")],
            Self::Report { .. } => &[(Cancel, "OK")],
        }
    }
}
