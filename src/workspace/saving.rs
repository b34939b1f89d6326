//! Everything that needs a path from the designer, and the writing that follows.

use std::path::{Path, PathBuf};

use super::disk::OnDisk;
use super::sending::Sent;
use super::{Document, DocumentId, ExportJob, Question, Side, Workspace};
use crate::export::Export;
use crate::files::{self, FileError};
use crate::modoki;
use crate::preset::{Verdict, file};
use crate::sim::Drive;

#[derive(Clone, Debug)]
pub enum Purpose {
    Open,
    Import,
    Compare,
    Drive,
    AddFolder,
    Save(DocumentId, Side),
    Send(DocumentId),
    ExportEffect(DocumentId, modoki::Space),
    /// Its path is filled in once chosen.
    ExportPicture(Box<Export>),
}

impl Purpose {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a preset",
            Self::Import => "Import a Modoki effect",
            Self::Compare => "Compare with a preset",
            Self::Drive => "Choose a drive",
            Self::AddFolder => "Add a folder to the library",
            Self::Save(_, Side::A) | Self::Send(_) => "Save the preset",
            Self::Save(_, Side::B) => "Save side B",
            Self::ExportEffect(..) => "Export a Modoki effect",
            Self::ExportPicture(_) => "Export",
        }
    }

    pub fn extension(&self) -> &'static str {
        match self {
            Self::Import | Self::ExportEffect(..) => modoki::EXTENSION,
            Self::Drive => "csv",
            Self::ExportPicture(export) => export.format.extension(),
            _ => file::EXTENSION,
        }
    }

    pub fn writes(&self) -> bool {
        matches!(self, Self::Save(..) | Self::Send(_) | Self::ExportEffect(..) | Self::ExportPicture(_))
    }
}

#[derive(Clone, Debug)]
pub struct PathRequest {
    pub purpose: Purpose,
    /// It exists.
    pub folder: PathBuf,
    /// For a file to be written.
    pub suggested_name: Option<String>,
}

impl Document {
    /// The file's own, or one in the engine's style made from the preset's name.
    pub(super) fn file_stem(&self) -> String {
        let from_name = || {
            let title = self.title().to_lowercase();
            let words: Vec<&str> =
                title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
            format!("emitter_{}", words.join("_").chars().take(60).collect::<String>())
        };
        self.path
            .as_deref()
            .and_then(Path::file_stem)
            .map_or_else(from_name, |stem| stem.to_string_lossy().into_owned())
    }
}

impl Workspace {
    pub fn request_path(&mut self, purpose: Purpose) {
        let document = self.document();
        let near = document
            .path
            .iter()
            .chain(&self.settings.recent)
            .filter_map(|path| path.parent())
            .find(|folder| folder.is_dir());
        let folder = near.map(Path::to_owned).or(std::env::current_dir().ok()).unwrap_or_default();
        let tag = if matches!(purpose, Purpose::Save(_, Side::B)) { "_b" } else { "" };
        let suggested_name = purpose.writes().then(|| format!("{}{tag}.{}", document.file_stem(), purpose.extension()));
        self.path_request = Some(PathRequest { purpose, folder, suggested_name });
    }

    /// `None` is a cancelled dialog. `dialog_confirms` says that it asks before a file is replaced.
    pub fn path_chosen(&mut self, purpose: Purpose, path: Option<PathBuf>, dialog_confirms: bool) {
        let Some(chosen) = path else { return self.closing = None };
        let path = if purpose.writes() { with_ending(&chosen, purpose.extension()) } else { chosen.clone() };
        let is_export = matches!(purpose, Purpose::ExportEffect(..) | Purpose::ExportPicture(_));
        let open_files = self.documents.iter().filter_map(|document| document.path.as_deref()).chain(self.drive.path());
        if let Some(Err(error)) = is_export.then(|| files::check_destination(&path, open_files)) {
            return self.report(format!("{} was not exported", files::name_of(&path)), [format!("{error}.")]);
        }
        if purpose.writes() && path.exists() && !(dialog_confirms && path == chosen) {
            return self.ask(Question::Replace { path, purpose });
        }
        self.fulfil(purpose, path);
    }

    pub fn save(&mut self, id: DocumentId) {
        self.document_mut().commit();
        let Some(document) = self.find(id) else { return };
        match (document.path.clone(), document.look_at_file()) {
            (None, _) => self.request_path(Purpose::Save(id, Side::A)),
            (Some(_), OnDisk::Changed(_) | OnDisk::Unreadable(_)) => {
                self.ask(Question::Overwrite { id, title: document.title() })
            }
            (Some(path), _) => self.write_side(id, Side::A, path, Some(&document.saved.clone())),
        }
    }

    pub(super) fn fulfil(&mut self, purpose: Purpose, path: PathBuf) {
        match purpose {
            Purpose::Open | Purpose::Import | Purpose::AddFolder => self.open_path(&path),
            Purpose::Compare => self.compare_with_file(&path),
            Purpose::Drive => match Drive::from_csv(&path) {
                Ok(drive) => self.choose_drive(drive),
                Err(error) => self.report("Cannot use that drive", [error.to_string()]),
            },
            Purpose::Save(id, side) => self.write_side(id, side, path, None),
            Purpose::Send(id) => {
                if let Some((document, text)) = self.write_preset(id, Side::A, &path, None, "Sent") {
                    let name = document.a().parsed.player_name.clone().unwrap_or_default();
                    document.sent = Some(Sent { path, name, text });
                }
            }
            Purpose::ExportEffect(id, space) => {
                let Some(scene) = self.find(id).and_then(|document| self.scene(document.a())) else { return };
                let options = modoki::Options { space: Some(space), scale: None };
                let conversion = modoki::export(&scene, self.transport.playhead().frame, options, modoki::id_of(&path));
                if self.reported(&path, files::write(&path, conversion.text.as_bytes())).is_some() {
                    self.report_conversion(format!("Exported {}", files::name_of(&path)), &conversion);
                }
            }
            Purpose::ExportPicture(export) => {
                self.notice = None;
                self.export = Some(ExportJob::start(Export { path, ..*export }, self.waker.clone()))
            }
        }
    }

    /// With an `expected` text, a file that holds anything else is asked about and not replaced.
    fn write_side(&mut self, id: DocumentId, side: Side, path: PathBuf, expected: Option<&str>) {
        let displaced = self.tab_of(&path).filter(|other| *other != id && side == Side::A);
        let Some((document, text)) = self.write_preset(id, side, &path, expected, "Saved") else { return };
        match side {
            Side::A => (document.path, document.saved, document.on_disk) = (Some(path.clone()), text, OnDisk::AsSaved),
            Side::B => document.mark_b_saved(),
        }
        // A file has one tab. The one that had it keeps its text, untitled.
        if let Some(other) = self.documents.iter_mut().find(|document| Some(document.id) == displaced) {
            (other.path, other.on_disk) = (None, OnDisk::Missing);
        }
        self.settings.remember(&path);
        self.continue_closing();
    }

    /// Writes the text as it stands, and says if the engine will refuse it.
    fn write_preset(
        &mut self,
        id: DocumentId,
        side: Side,
        path: &Path,
        expected: Option<&str>,
        verb: &str,
    ) -> Option<(&mut Document, String)> {
        self.document_mut().commit();
        let parsed = std::sync::Arc::clone(&self.find(id)?.version(side)?.parsed);
        let written = match expected {
            Some(expected) => files::write_if_unchanged(path, expected.as_bytes(), parsed.text.as_bytes()),
            None => files::write(path, parsed.text.as_bytes()).map(|()| true),
        };
        if !self.reported(path, written)? {
            self.ask(Question::Overwrite { id, title: files::name_of(path) });
            return None;
        }
        if parsed.verdict == Verdict::Error {
            self.complain(format!(
                "{verb} {}, but Ritmolux will refuse it until its errors are mended.",
                files::name_of(path)
            ));
        } else {
            self.tell(format!("{verb} {}", path.display()));
        }
        self.library.refresh();
        self.documents.iter_mut().find(|document| document.id == id).map(|document| (document, parsed.text.clone()))
    }

    /// Passes on a success, and tells the designer of a failure.
    fn reported<T>(&mut self, path: &Path, written: Result<T, FileError>) -> Option<T> {
        let report = |error: FileError| {
            self.closing = None;
            let comfort = "Nothing on the disk was changed, and your edits are still here.".to_owned();
            self.report(format!("{} was not saved", files::name_of(path)), [format!("{error}."), comfort]);
        };
        written.map_err(report).ok()
    }
}

/// Other programs read only the exact ending, so one that is in the wrong case or cut short is replaced by it.
fn with_ending(chosen: &Path, ending: &str) -> PathBuf {
    let mut path = chosen.to_owned();
    for part in ending.rsplit('.') {
        if path.extension().is_some_and(|found| found.eq_ignore_ascii_case(part)) {
            path.set_extension("");
        }
    }
    path.add_extension(ending);
    path
}
