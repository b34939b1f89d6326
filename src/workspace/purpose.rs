//! Everything that needs a path from the designer.

use std::path::{Path, PathBuf};

use super::{Document, DocumentId, Settings, Side};
use crate::audio::Song;
use crate::export::Export;
use crate::modoki;
use crate::preset::file;

#[derive(Clone, Debug)]
pub enum Purpose {
    Open,
    Import,
    Compare,
    Drive,
    Song,
    /// A picture to take them from.
    Colors(super::Recipient),
    SaveRecording(Box<Song>),
    AddFolder,
    /// And what to do once it is known.
    PlayerFolder(Option<Box<super::Action>>),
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
            Self::Song => "Open a song",
            Self::Colors(_) => "Take colours from a picture",
            Self::SaveRecording(_) => "Save the recording",
            Self::AddFolder => "Add a folder to the library",
            Self::PlayerFolder(_) => "Choose Ritmolux's preset folder",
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
            Self::Colors(_) => "png",
            Self::Song | Self::SaveRecording(_) => "wav",
            Self::ExportPicture(export) => export.format.extension(),
            _ => file::EXTENSION,
        }
    }

    pub fn writes(&self) -> bool {
        matches!(
            self,
            Self::Save(..) | Self::Send(_) | Self::SaveRecording(_) | Self::ExportEffect(..) | Self::ExportPicture(_)
        )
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

impl PathRequest {
    /// It starts beside the last song for another, or else beside the document or a recent file.
    pub(super) fn new(purpose: Purpose, document: &Document, settings: &Settings) -> Self {
        let is_of_sound = matches!(purpose, Purpose::Song | Purpose::SaveRecording(_));
        let songs = settings.recent_songs.iter().filter(|_| is_of_sound).map(PathBuf::as_path);
        let near = songs
            .chain(document.path())
            .chain(settings.recent.iter().map(PathBuf::as_path))
            .filter_map(Path::parent)
            .find(|folder| folder.is_dir());
        let folder = near.map(Path::to_owned).or(std::env::current_dir().ok()).unwrap_or_default();
        let tag = if matches!(purpose, Purpose::Save(_, Side::B)) { "_b" } else { "" };
        let stem = if is_of_sound { "recording".to_owned() } else { document.file_stem() };
        let suggested_name = purpose.writes().then(|| format!("{stem}{tag}.{}", purpose.extension()));
        Self { purpose, folder, suggested_name }
    }
}
