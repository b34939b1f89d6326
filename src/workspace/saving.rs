//! Writing a document, and what the designer is told of it.

use std::path::{Path, PathBuf};

use super::{DocumentId, Notice, Purpose, Question, Side, Tabs};
use crate::export::{Format, numbered};
use crate::files::{self, FileError};
use crate::modoki;
use crate::preset::{Emitter, ParsedPreset, Verdict};
use crate::sim::Scene;

/// What a save may replace without asking.
#[derive(Clone, Copy)]
pub(super) enum Replacing {
    WhatWasRead,
    Anything,
}

pub(super) fn save(
    tabs: &mut Tabs,
    id: DocumentId,
    side: Side,
    path: &Path,
    replacing: Replacing,
) -> Result<Option<Notice>, Question> {
    let displaced = tabs.of_file(path).map(|other| other.id).filter(|other| *other != id && side == Side::A);
    let Some(document) = tabs.find_mut(id) else { return Ok(None) };
    document.commit();
    let Some(parsed) = document.version(side).map(|version| version.parsed.clone()) else { return Ok(None) };
    let is_written = match replacing {
        Replacing::WhatWasRead if document.look_at_file().has_been_changed() => Ok(false),
        Replacing::WhatWasRead => {
            files::write_if_unchanged(path, document.saved_text().as_bytes(), parsed.text.as_bytes())
        }
        Replacing::Anything => files::write(path, parsed.text.as_bytes()).map(|()| true),
    };
    if !is_written.map_err(failure(path))? {
        return Err(Question::Overwrite { id, path: path.to_owned() });
    }
    match side {
        Side::A => document.mark_saved(path.to_owned()),
        Side::B => document.mark_b_saved(),
    }
    // A file has one tab. The one that had it keeps its text, untitled.
    if let Some(other) = displaced.and_then(|other| tabs.find_mut(other)) {
        other.lose_file();
    }
    Ok(Some(notice("Saved", &parsed, path)))
}

/// The text is written as it stands, so this says if the engine will refuse it.
pub(super) fn notice(verb: &str, written: &ParsedPreset, path: &Path) -> Notice {
    let name = files::name_of(path);
    match written.verdict {
        Verdict::Error => {
            Notice::problem(format!("{verb} {name}, but Ritmolux will refuse it until its errors are fixed."))
        }
        _ => Notice::news(format!("{verb} {}", path.display())),
    }
}

pub(super) fn failure(path: &Path) -> impl FnOnce(FileError) -> Question {
    move |error| {
        let comfort = "Nothing on the disk was changed, and your edits are still here.".to_owned();
        Question::report(format!("{} was not saved", files::name_of(path)), [format!("{error}."), comfort])
    }
}

pub(super) fn export_effect(
    scene: &Scene,
    emitter: Emitter,
    frame: u32,
    space: modoki::Space,
    path: &Path,
) -> Result<modoki::Conversion, Question> {
    let options = modoki::Options { space: Some(space), scale: None };
    let conversion = modoki::export(scene, emitter, frame, options, modoki::id_of(path));
    files::write(path, conversion.text.as_bytes()).map_err(failure(path))?;
    Ok(conversion)
}

/// The path to use for the one that was `chosen`. An export must not land on a file that is `in_use`.
pub(super) fn checked_path<'a>(
    purpose: &Purpose,
    chosen: PathBuf,
    is_confirmed: bool,
    in_use: impl Iterator<Item = &'a Path>,
) -> Result<PathBuf, Question> {
    if !purpose.writes() {
        return Ok(chosen);
    }
    let mut path = with_ending(&chosen, purpose.extension());
    if matches!(purpose, Purpose::ExportPicture(export) if export.format == Format::PngFrames) {
        path = numbered::pattern_from(path);
        if numbered::path_of(&path, 1).is_some_and(|first| first.exists()) {
            return Err(Question::Replace { path, purpose: purpose.clone() });
        }
    }
    if matches!(purpose, Purpose::ExportEffect(..) | Purpose::ExportPicture(_)) {
        files::check_destination(&path, in_use).map_err(|error| {
            Question::report(format!("{} was not exported", files::name_of(&path)), [format!("{error}.")])
        })?;
    }
    if path.exists() && !(is_confirmed && path == chosen) {
        return Err(Question::Replace { path, purpose: purpose.clone() });
    }
    Ok(path)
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
