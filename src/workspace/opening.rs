//! Getting presets and effects into tabs, or in as side B.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disk::OnDisk;
use super::{Change, Comparison, Document, DocumentId, Origin, Purpose, Transport, Workspace};
use crate::files;
use crate::modoki::{self, Conversion};
use crate::preset::{Address, ParsedPreset, builtin, file};

impl Workspace {
    pub(super) fn find(&self, id: DocumentId) -> Option<&Document> {
        self.documents.iter().find(|document| document.id == id)
    }

    pub fn new_document(&mut self) {
        self.add_tab(Document::new(None, ParsedPreset::new(builtin::NEW)));
    }

    pub(super) fn add_tab(&mut self, document: Document) {
        let id = document.id;
        self.documents.push(document);
        self.activate(id);
        self.transport = Transport::new(self.transport.length_secs());
    }

    /// Browsing should not leave a tab behind for every preset that was only looked at.
    pub(super) fn show(&mut self, document: Document) {
        let looked_at = Some(self.document()).filter(|document| document.is_pristine()).map(|document| document.id);
        self.add_tab(document);
        looked_at.inspect(|id| self.remove(*id));
    }

    pub fn open(&mut self, origin: &Origin) {
        match origin {
            Origin::File(path) => self.open_path(path),
            Origin::Builtin(_) => {
                origin.builtin().into_iter().for_each(|builtin| self.show(Document::of_builtin(builtin)))
            }
        }
    }

    /// Opens a preset, imports an effect, or adds a folder to the library.
    pub fn open_path(&mut self, path: &Path) {
        let (path, name) = (std::path::absolute(path).unwrap_or_else(|_| path.to_owned()), files::name_of(path));
        if let Some(id) = self.tab_of(&path) {
            return self.activate(id);
        }
        if path.is_dir() {
            return self.settings.add_folder(path);
        }
        let refusal = match files::read(&path, file::MAX_BYTES) {
            Err(error) => error.to_string(),
            Ok(bytes) if modoki::is_effect(&path) => match modoki::import(&bytes, modoki::Options::default()) {
                Ok(conversion) => return self.show_import(&name, conversion),
                Err(error) => format!("It is not a Modoki effect: {error}."),
            },
            Ok(bytes) => match file::interpret(&bytes) {
                Ok(parsed) if parsed.other_system.is_some() => parsed.why_declined().unwrap_or_default(),
                Ok(parsed) => {
                    self.settings.remember(&path);
                    return self.show(Document::new(Some(path), parsed));
                }
                Err(unreadable) if bytes.len() > file::MAX_BYTES || !files::has_extension(&path, "toml") => {
                    unreadable.fault_in_words()
                }
                // Saving what we can make of it would damage the original, so it opens as a copy.
                Err(unreadable) => {
                    self.show(Document::new(None, ParsedPreset::new(files::decode(&bytes))));
                    let outcome =
                        "It is open as an untitled copy, with � for anything that could not be read.".to_owned();
                    return self.report(format!("{name} is not UTF-8"), [unreadable.fault_in_words(), outcome]);
                }
            },
        };
        self.report(format!("Cannot open {name}"), [refusal]);
    }

    /// Like [`Self::open_path`], but a CSV becomes the drive.
    pub fn open_dropped(&mut self, path: PathBuf) {
        self.fulfil(if files::has_extension(&path, "csv") { Purpose::Drive } else { Purpose::Open }, path);
    }

    pub(super) fn tab_of(&self, path: &Path) -> Option<DocumentId> {
        let is_this = |open: &Path| open == path || files::is_same(open, path);
        self.documents.iter().find(|document| document.path.as_deref().is_some_and(is_this)).map(|document| document.id)
    }

    fn show_import(&mut self, name: &str, conversion: Conversion) {
        let mut document = Document::new(None, ParsedPreset::new(conversion.text.as_str()));
        document.on_disk = OnDisk::Missing;
        self.show(document);
        self.report_conversion(format!("Imported {name}"), &conversion);
    }

    pub(super) fn report_conversion(&mut self, title: String, conversion: &Conversion) {
        let exact = conversion.losses.is_empty().then(|| "Nothing was approximated or dropped.".to_owned());
        self.report(title, conversion.losses.iter().map(ToString::to_string).chain(exact));
    }

    pub(super) fn reopen_tabs(&mut self) {
        let (first, mut active) = (self.document().id, None);
        let mut failures = Vec::new();
        for origin in &self.settings.tabs {
            let document = match origin {
                Origin::Builtin(_) => origin.builtin().map(Document::of_builtin),
                Origin::File(path) => reopen(path).map_err(|failure| failures.push(failure)).ok(),
            };
            if self.settings.active_tab.as_ref() == Some(origin) {
                active = document.as_ref().map(|document| document.id);
            }
            self.documents.extend(document);
        }
        if self.documents.len() > 1 {
            self.remove(first);
        }
        active.inspect(|id| self.activate(*id));
        if !failures.is_empty() {
            self.report("Not every tab could be opened again", failures);
        }
    }

    /// Opens a comparison in which `param` differs, or turns an open one to it.
    pub fn compare_param(&mut self, param: Address) {
        let Some(preset) = self.document().a().parsed.preset.clone() else { return };
        self.change(match self.document().comparison() {
            Some(open) if open.has_work || open.other_name().is_some() => Change::Focus(param),
            _ => Change::Compare(Comparison::of_param(param, &preset)),
        });
    }

    /// Opens `comparison`, unless that would push aside work on the present B.
    pub fn compare(&mut self, comparison: Comparison) {
        match self.document().unsaved_b() {
            Some(_) => self.report(
                "Side B has changes of its own",
                ["Keep A, keep B or save B before you compare with something else.".to_owned()],
            ),
            None => self.change(Change::Compare(comparison)),
        }
    }

    pub fn compare_with_saved(&mut self) {
        let name = if self.document().path.is_some() { "the saved file" } else { "how it began" };
        self.compare_with(name.to_owned(), Arc::new(ParsedPreset::new(self.document().saved.as_str())));
    }

    pub fn compare_with_tab(&mut self, id: DocumentId) {
        if let Some(other) = self.find(id) {
            self.compare_with(other.title(), Arc::clone(&other.a().parsed));
        }
    }

    pub fn compare_with_file(&mut self, path: &Path) {
        match file::read(path) {
            Ok(parsed) => self.compare_with(files::name_of(path), Arc::new(parsed)),
            Err(error) => self.report(format!("Cannot compare with {}", files::name_of(path)), [error.to_string()]),
        }
    }

    fn compare_with(&mut self, name: String, other: Arc<ParsedPreset>) {
        match (&other.preset, self.document().a().last_good.clone()) {
            (Some(_), a) => self.compare(Comparison::with_other(name, other, &a.unwrap_or_default())),
            (None, _) => self.report(format!("Cannot compare with {name}"), [other.fault_in_words()]),
        }
    }
}

fn reopen(path: &Path) -> Result<Document, String> {
    let bytes = files::read(path, file::MAX_BYTES).map_err(|error| format!("{error}."))?;
    let parsed =
        file::interpret(&bytes).map_err(|unreadable| format!("{}: {}", path.display(), unreadable.fault_in_words()))?;
    Ok(Document::new(Some(path.to_owned()), parsed))
}
