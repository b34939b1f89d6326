//! Where the studio keeps its own files, where the player keeps presets, and where sound goes.

use std::path::{Path, PathBuf};

use directories::{BaseDirs, ProjectDirs};

use crate::audio::SoundSystem;

#[derive(Clone, Debug)]
pub struct Places {
    pub settings: PathBuf,
    pub recovery: PathBuf,
    /// For notes of the live copies, so that one that a crash leaves behind can be removed.
    pub live: PathBuf,
    pub palettes: PathBuf,
    pub thumbnails: PathBuf,
    /// For the samples of the song that is open. A temporary folder might be in memory.
    pub spool: PathBuf,
    pub sound: SoundSystem,
    /// Ritmolux's preset folder, which may not exist.
    pub player: Option<PathBuf>,
}

impl Places {
    /// The system's usual folders, or those under `EMITTER_STUDIO_HOME`.
    pub fn of_user() -> Self {
        let named = |variable| std::env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from);
        let player =
            named("RLX_PRESET_DIR").or(BaseDirs::new().map(|dirs| dirs.data_dir().join("Ritmolux").join("presets")));
        let ours = match (named("EMITTER_STUDIO_HOME"), ProjectDirs::from("", "", env!("CARGO_PKG_NAME"))) {
            (None, Some(dirs)) => Self::in_folders(dirs.config_dir(), dirs.data_local_dir(), dirs.cache_dir()),
            (home, _) => Self::under(&home.unwrap_or_else(|| std::env::temp_dir().join(env!("CARGO_PKG_NAME")))),
        };
        Self { player, sound: SoundSystem::Desktop, ..ours }
    }

    pub fn under(home: &Path) -> Self {
        Self::in_folders(home, home, home)
    }

    fn in_folders(config: &Path, data: &Path, cache: &Path) -> Self {
        Self {
            settings: config.join("settings.json"),
            recovery: data.join("recovery"),
            live: data.join("live"),
            palettes: config.join("palettes"),
            thumbnails: cache.join("thumbnails"),
            spool: cache.to_owned(),
            sound: SoundSystem::Absent,
            player: None,
        }
    }
}
