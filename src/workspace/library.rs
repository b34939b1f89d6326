//! Presets to start from: ours, the player's, recent ones and the designer's folders.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::background::Latest;
use super::thumbnails::Thumbnails;
use super::{Card, Places, Settings, Waker};
use crate::preset::builtin::{self, Builtin};
use crate::preset::{Reading, file};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// By file name.
    Builtin(String),
    File(PathBuf),
}

impl Origin {
    pub(super) fn builtin(&self) -> Option<&'static Builtin> {
        builtin::ALL.iter().find(|builtin| matches!(self, Self::Builtin(name) if name == builtin.file_name))
    }

    pub(super) fn read(&self) -> Option<Reading> {
        match self {
            Self::Builtin(_) => self.builtin().map(|builtin| Reading::new(builtin.text)),
            Self::File(path) => file::read(path).ok(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub origin: Origin,
    pub title: String,
    /// The first paragraph of the file's opening comment.
    pub about: String,
    /// The system of a preset that is not an emitter.
    pub other_system: Option<&'static str>,
    /// Of the text, so that a changed file gets a new thumbnail.
    pub fingerprint: u64,
    searched_text: String,
}

impl Entry {
    fn read(origin: Origin) -> Option<Self> {
        let reading = origin.read()?;
        let file_name = match &origin {
            Origin::Builtin(name) => name.clone(),
            Origin::File(path) => file::name_of(path),
        };
        let name = reading.preset.as_ref().and_then(|preset| preset.given_name());
        let comment =
            reading.text.trim_start_matches('\u{feff}').lines().map_while(|line| line.strip_prefix('#')).map(str::trim);
        let about = comment.take_while(|line| !line.is_empty()).take(6).collect::<Vec<_>>().join(" ");
        let mut hasher = DefaultHasher::new();
        (env!("CARGO_PKG_VERSION"), &reading.text).hash(&mut hasher);
        let searched_text = format!("{} {file_name} {about}", name.as_deref().unwrap_or_default()).to_lowercase();
        Some(Self {
            origin,
            title: name.unwrap_or(file_name),
            about,
            other_system: reading.other_system,
            fingerprint: hasher.finish(),
            searched_text,
        })
    }

    /// `query` is in lower case. Each of its words must be in the name, the file's name or the opening comment.
    pub fn matches(&self, query: &str) -> bool {
        query.split_whitespace().all(|word| self.searched_text.contains(word))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shelf {
    pub name: String,
    /// For a folder that the designer added, and may take away.
    pub added_folder: Option<PathBuf>,
    pub entries: Vec<Entry>,
}

#[derive(Clone, PartialEq)]
struct Scan {
    recent: Vec<PathBuf>,
    folders: Vec<PathBuf>,
    player: Option<PathBuf>,
    round: u32,
}

pub struct Library {
    shelves: Latest<Scan, Vec<Shelf>>,
    thumbnails: Thumbnails,
    player: Option<PathBuf>,
    round: u32,
    waker: Waker,
}

impl Library {
    pub(super) fn new(places: &Places, waker: Waker) -> Self {
        Self {
            shelves: Latest::default(),
            thumbnails: Thumbnails::start(places.thumbnails.clone(), waker.clone()),
            player: places.player.clone(),
            round: 0,
            waker,
        }
    }

    pub fn shelves(&self) -> &[Shelf] {
        self.shelves.get().map_or(&[], Vec::as_slice)
    }

    /// `None` until it has been made; see [`Library::want_cards`].
    pub fn card(&self, entry: &Entry) -> Option<&Card> {
        self.thumbnails.get(entry.fingerprint)
    }

    /// Has cards made for these, which are the ones in sight, and for no others.
    pub fn want_cards(&mut self, entries: Vec<(u64, Origin)>) {
        self.thumbnails.want(entries);
    }

    /// Reads the folders again.
    pub fn refresh(&mut self) {
        self.round += 1;
    }

    pub(super) fn update(&mut self, settings: &Settings) {
        let scan = Scan {
            recent: settings.recent.clone(),
            folders: settings.folders.clone(),
            player: self.player.clone(),
            round: self.round,
        };
        self.shelves.update(scan, &self.waker, shelves);
        self.thumbnails.collect();
    }
}

fn shelves(scan: Scan) -> Vec<Shelf> {
    let shelf = |name: String, added_folder, origins: Vec<Origin>| Shelf {
        name,
        added_folder,
        entries: origins.into_par_iter().filter_map(Entry::read).collect(),
    };
    let files = |paths: Vec<PathBuf>| paths.into_iter().map(Origin::File).collect();
    let mut shelves = vec![shelf(
        "Built in".to_owned(),
        None,
        builtin::ALL.iter().map(|builtin| Origin::Builtin(builtin.file_name.to_owned())).collect(),
    )];
    shelves
        .extend(Some(shelf("Recent".to_owned(), None, files(scan.recent))).filter(|recent| !recent.entries.is_empty()));
    shelves.extend(
        scan.player
            .and_then(|folder| file::presets_in(&folder).ok())
            .map(|paths| shelf("Ritmolux".to_owned(), None, files(paths))),
    );
    for folder in scan.folders {
        shelves.push(shelf(
            file::name_of(&folder),
            Some(folder.clone()),
            files(file::presets_in(&folder).unwrap_or_default()),
        ));
    }
    shelves
}
