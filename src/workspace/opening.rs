//! Turning a file, an effect or a built-in preset into a document.

use std::path::{Path, PathBuf};

use super::{Document, DocumentId, Origin, Question, Tabs};
use crate::preset::{ParsedPreset, file};
use crate::{files, modoki};

pub(super) enum Opened {
    AlreadyIn(DocumentId),
    Folder(PathBuf),
    /// With anything that the designer should know about it.
    Document(Box<Document>, Option<Question>),
}

pub(super) fn open(origin: Origin, tabs: &Tabs) -> Result<Opened, Question> {
    let (document, report) = match origin {
        Origin::Builtin(ref name) => {
            let unknown =
                || Question::report(format!("Cannot open {name}"), ["No built-in preset has that name.".to_owned()]);
            (Document::of_builtin(origin.builtin().ok_or_else(unknown)?), None)
        }
        Origin::File(path) => {
            let path = files::absolute(&path);
            if let Some(document) = tabs.of_file(&path) {
                return Ok(Opened::AlreadyIn(document.id));
            } else if path.is_dir() {
                return Ok(Opened::Folder(path));
            }
            read(&path).map_err(|cause| Question::report(format!("Cannot open {}", files::name_of(&path)), [cause]))?
        }
    };
    Ok(Opened::Document(Box::new(document), report))
}

fn read(path: &Path) -> Result<(Document, Option<Question>), String> {
    let (name, bytes) = (files::name_of(path), files::read(path, file::MAX_BYTES).map_err(|error| error.to_string())?);
    if modoki::is_effect(path) {
        let conversion = modoki::import(&bytes, modoki::Options::default())
            .map_err(|error| format!("It is not a Modoki effect: {error}."))?;
        let report = Question::of_conversion(format!("Imported {name}"), &conversion);
        return Ok((Document::unsaved(conversion.text, None), Some(report)));
    }
    match file::interpret(&bytes) {
        Ok(parsed) => match parsed.why_declined() {
            Some(reason) => Err(reason),
            None => Ok((Document::new(Some(path.to_owned()), parsed), None)),
        },
        Err(unreadable) if bytes.len() > file::MAX_BYTES || !files::has_extension(path, file::EXTENSION) => {
            Err(unreadable.fault_in_words())
        }
        // Saving what we can make of it would damage the original, so it opens as a copy.
        Err(unreadable) => {
            let outcome = "It is open as an untitled copy, with � for anything that could not be read.".to_owned();
            let report = Question::report(format!("{name} is not UTF-8"), [unreadable.fault_in_words(), outcome]);
            Ok((Document::new(None, ParsedPreset::new(files::decode(&bytes))), Some(report)))
        }
    }
}
