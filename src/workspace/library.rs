//! Presets to start from: ours, the player's, recent ones and the designer's folders.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use rayon::iter::Either;
use rayon::prelude::*;

use super::thumbnails::Thumbnails;
use super::{Card, Origin, Places, Settings};
use crate::files::{self, FileError};
use crate::jobs::{Cancelled, Crash, Jobs, Latest, Progress};
use crate::preset::{builtin, file};
use crate::render::BackgroundRenderer;

/// Raise it when the same text would be pictured differently, so that no cached thumbnail is stale.
const THUMBNAIL_EDITION: u32 = 2;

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
    fn read(origin: Origin) -> Result<Self, FileError> {
        let parsed = origin.read()?;
        let file_name = match &origin {
            Origin::Builtin(name) => name.clone(),
            Origin::File(path) => files::name_of(path),
        };
        let name = parsed.preset.as_ref().and_then(|preset| preset.given_name());
        let comment =
            parsed.text.trim_start_matches('\u{feff}').lines().map_while(|line| line.strip_prefix('#')).map(str::trim);
        let about = comment.take_while(|line| !line.is_empty()).take(6).collect::<Vec<_>>().join(" ");
        let searched_text = format!("{} {file_name} {about}", name.as_deref().unwrap_or_default()).to_lowercase();
        Ok(Self {
            origin,
            title: name.unwrap_or(file_name),
            about,
            other_system: parsed.other_system,
            fingerprint: fingerprint(&parsed.text),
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
    /// Why the folder, or files in it, could not be read.
    pub failures: Vec<String>,
}

#[derive(Clone, PartialEq)]
struct Scan {
    recent: Vec<PathBuf>,
    folders: Vec<PathBuf>,
    chosen_player: Option<PathBuf>,
    usual_player: Option<PathBuf>,
    round: u32,
}

pub struct Library {
    shelves: Latest<Scan, Vec<Shelf>>,
    thumbnails: Thumbnails,
    player: Option<PathBuf>,
    round: u32,
    /// Set while the pointer is over the shelves, so that opening a preset does not move the others from under it.
    pub is_held_still: bool,
    recent: Vec<PathBuf>,
}

impl Library {
    pub(super) fn new(places: &Places, renderer: BackgroundRenderer) -> Self {
        Self {
            shelves: Latest::new("reading the library"),
            thumbnails: Thumbnails::new(places.thumbnails.clone(), renderer),
            player: places.player.clone(),
            round: 0,
            is_held_still: false,
            recent: Vec::new(),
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

    /// Why there are no shelves, or why pictures are missing.
    pub fn crash(&self) -> Option<&Crash> {
        self.shelves.crash().or(self.thumbnails.crash())
    }

    pub fn player_folder<'a>(&'a self, settings: &'a Settings) -> Option<&'a Path> {
        player_folder(settings.player_folder.as_deref(), self.player.as_deref())
    }

    /// Reads the folders again.
    pub(super) fn refresh(&mut self) {
        self.round += 1;
    }

    pub(super) fn update(&mut self, settings: &Settings, jobs: &Jobs) {
        if !self.is_held_still {
            self.recent.clone_from(&settings.recent);
        }
        let scan = Scan {
            recent: self.recent.clone(),
            folders: settings.folders.clone(),
            chosen_player: settings.player_folder.clone(),
            usual_player: self.player.clone(),
            round: self.round,
        };
        self.shelves.update(jobs, scan, shelves);
        self.thumbnails.update(jobs);
    }
}

pub(super) fn fingerprint(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    (env!("CARGO_PKG_VERSION"), THUMBNAIL_EDITION, text).hash(&mut hasher);
    hasher.finish()
}

/// The one that the designer has chosen, while it is there, or else the usual one, which may not exist.
fn player_folder<'a>(chosen: Option<&'a Path>, usual: Option<&'a Path>) -> Option<&'a Path> {
    chosen.filter(|folder| folder.is_dir()).or(usual)
}

impl Shelf {
    fn read(name: String, origins: Vec<Origin>) -> Self {
        let (entries, failures) = origins.into_par_iter().map(Entry::read).partition_map(|entry| match entry {
            Ok(entry) => Either::Left(entry),
            Err(error) => Either::Right(format!("{error}.")),
        });
        Self { name, added_folder: None, entries, failures }
    }

    fn of_folder(name: String, folder: &Path) -> Self {
        match file::presets_in(folder) {
            Ok(paths) => Self::read(
                name,
                paths.into_iter().filter(|path| !super::live::is_a_copy(path)).map(Origin::File).collect(),
            ),
            Err(error) => Self { failures: vec![format!("{error}.")], ..Self::read(name, Vec::new()) },
        }
    }
}

fn shelves(scan: Scan, progress: &Progress) -> Result<Vec<Shelf>, Cancelled> {
    let builtins = builtin::ALL.iter().map(|builtin| Origin::Builtin(builtin.file_name.to_owned()));
    // A recent file that has gone, and a player that is not installed, are nothing to report.
    let is_there = |path: &PathBuf| path.try_exists().unwrap_or(true);
    let recent: Vec<Origin> = scan.recent.into_iter().filter(is_there).map(Origin::File).collect();
    let mut shelves = vec![Shelf::read("Built in".to_owned(), builtins.collect())];
    shelves.extend((!recent.is_empty()).then(|| Shelf::read("Recent".to_owned(), recent)));
    let player = player_folder(scan.chosen_player.as_deref(), scan.usual_player.as_deref()).map(Path::to_owned);
    shelves.extend(player.filter(is_there).map(|folder| Shelf::of_folder("Ritmolux".to_owned(), &folder)));
    for folder in scan.folders {
        progress.check()?;
        let shelf = Shelf::of_folder(files::name_of(&folder), &folder);
        shelves.push(Shelf { added_folder: Some(folder), ..shelf });
    }
    Ok(shelves)
}
