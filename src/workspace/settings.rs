//! What comes back on the next start.

use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{ExportChoices, Origin, Places, Prompts, SoundSettings};
use crate::files::{self, FileError};
use crate::jobs::{Deferred, Jobs, Pace};
use crate::preset::file;
use crate::sim::{Display, DriveSpec, clock};

const MAX_RECENT: usize = 12;
/// A resize or a drag changes them on every frame, and each write waits for the disk.
const SETTLING: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    pub display: Display,
    pub layout: Layout,
    pub ui_scale: f32,
    pub recent: Vec<PathBuf>,
    pub recent_songs: Vec<PathBuf>,
    pub sound: SoundSettings,
    /// Added to the library.
    pub folders: Vec<PathBuf>,
    pub export: ExportChoices,
    /// Where the designer has said that Ritmolux keeps its presets.
    pub(super) player_folder: Option<PathBuf>,
    /// Where it listens for control, as `host:port`. With none, nothing is sent.
    pub player_address: String,
    pub(super) drive: DriveSpec,
    /// Of that drive, before the preset comes on.
    pub(super) rows_before: u32,
    pub(super) timeline_secs: u32,
    pub(super) tabs: Vec<Origin>,
    pub(super) active_tab: Option<Origin>,
}

/// Sizes are in points. A panel that is still at its default size takes one that suits the window.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    /// Its size while it is not maximised.
    pub window: [f32; 2],
    /// Its top left corner then, in pixels across all the screens.
    pub corner: Option<[f32; 2]>,
    pub is_maximised: bool,
    pub library_width: f32,
    pub history_height: f32,
    pub params_width: f32,
    pub text_width: f32,
    pub findings_height: f32,
    pub plots_height: f32,
    pub timeline_height: f32,
    pub shows_library: bool,
    pub shows_plots: bool,
    /// In the plots' place.
    pub shows_review: bool,
    pub shows_text: bool,
    pub shows_handles: bool,
    pub shows_pops: bool,
    /// By name, the sections of the params that the designer has opened or closed.
    pub open_groups: std::collections::BTreeMap<String, bool>,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            window: [1440.0, 900.0],
            corner: None,
            is_maximised: false,
            library_width: 216.0,
            history_height: 170.0,
            params_width: 360.0,
            text_width: 620.0,
            findings_height: 176.0,
            plots_height: 234.0,
            timeline_height: 160.0,
            shows_library: true,
            shows_plots: true,
            shows_review: false,
            shows_text: false,
            shows_handles: true,
            shows_pops: true,
            open_groups: Default::default(),
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: 1,
            display: Display::default(),
            layout: Layout::default(),
            ui_scale: 1.0,
            recent: Vec::new(),
            recent_songs: Vec::new(),
            sound: SoundSettings::default(),
            folders: Vec::new(),
            export: ExportChoices::default(),
            player_folder: None,
            player_address: String::new(),
            drive: DriveSpec::default(),
            rows_before: 0,
            timeline_secs: 60,
            tabs: Vec::new(),
            active_tab: None,
        }
    }
}

impl Settings {
    pub const UI_SCALES: RangeInclusive<f32> = 0.6..=2.5;
    pub const SMALLEST_WINDOW: [f32; 2] = [1000.0, 600.0];

    /// The chosen scale, or as much of it as leaves the panels room in the window.
    pub fn fitting_ui_scale(&self, window: [f32; 2]) -> f32 {
        let [across, down] = [0, 1].map(|axis| window[axis] / Self::SMALLEST_WINDOW[axis]);
        // In steps, so that rounding the window's size cannot make it flicker.
        self.ui_scale.min(((20.0 * across.min(down) + 0.25).floor() / 20.0).max(1.0))
    }

    /// Whatever is damaged takes its default, and the rest is kept.
    pub fn load(places: &Places) -> Self {
        let bytes = files::read(&places.settings, file::MAX_BYTES).unwrap_or_default();
        let mut stored: Map<String, Value> = serde_json::from_str(&files::decode(&bytes)).unwrap_or_default();
        stored.retain(|key, value| Self::deserialize(serde_json::json!({ key: value })).is_ok());
        let mut settings = Self::deserialize(Value::Object(stored)).unwrap_or_default();
        settings.ui_scale = settings.ui_scale.clamp(*Self::UI_SCALES.start(), *Self::UI_SCALES.end());
        settings.sound = settings.sound.within_limits();
        settings.rows_before = settings.rows_before.min(clock::LAST_FRAME);
        settings.layout.window = settings.layout.window.map(|side| side.clamp(600.0, 4096.0));
        settings
    }

    fn store(&self, path: &Path) -> Result<(), FileError> {
        fs::create_dir_all(path.parent().unwrap_or(path)).map_err(FileError::writing(path))?;
        // JSON cannot hold a path that is not Unicode, so those are forgotten.
        let mut storable = self.clone();
        [&mut storable.recent, &mut storable.recent_songs, &mut storable.folders]
            .into_iter()
            .for_each(|paths| paths.retain(|path| path.to_str().is_some()));
        if storable.drive.path().is_some_and(|path| path.to_str().is_none()) {
            (storable.drive, storable.rows_before) = Default::default();
        }
        storable.player_folder.take_if(|path| path.to_str().is_none());
        storable.tabs.retain(|origin| serde_json::to_value(origin).is_ok());
        storable.active_tab.take_if(|origin| !storable.tabs.contains(origin));
        files::write(path, &serde_json::to_vec_pretty(&storable).expect("what is left is JSON"))
    }

    pub(super) fn remember(&mut self, path: &Path) {
        put_first(&mut self.recent, path);
    }

    pub(super) fn remember_song(&mut self, path: &Path) {
        put_first(&mut self.recent_songs, path);
    }

    pub(super) fn add_folder(&mut self, folder: PathBuf) {
        self.layout.shows_library = true;
        if !self.folders.contains(&folder) {
            self.folders.push(folder);
        }
    }
}

fn put_first(recent: &mut Vec<PathBuf>, path: &Path) {
    recent.retain(|known| known != path);
    recent.insert(0, path.to_owned());
    recent.truncate(MAX_RECENT);
}

/// Writes the settings once they have settled. They are a convenience, so a failure only costs that.
pub(super) struct SettingsFile {
    kept: Settings,
    writer: Deferred<Settings>,
}

impl SettingsFile {
    pub fn start(places: &Places, loaded: &Settings, jobs: &Jobs) -> Self {
        let path = places.settings.clone();
        let write = move |settings: &Settings| settings.store(&path).map_err(|error| error.to_string());
        Self {
            kept: loaded.clone(),
            writer: Deferred::start(jobs, "storing the settings", Pace::OnceSettled(SETTLING), write),
        }
    }

    pub fn keep(&mut self, settings: &Settings, prompts: &mut Prompts) {
        if *settings != self.kept {
            self.kept.clone_from(settings);
            self.writer.set(settings.clone());
        }
        if let Some(cause) = self.writer.take_failure() {
            prompts.complain(format!("Settings will not be remembered. {cause}"));
        }
    }
}
