//! A drive on its way from a file. The old one plays until there is enough of the new.

use std::path::{Path, PathBuf};

use super::Transport;
use super::growing::Growing;
use crate::jobs::{Jobs, Progress};
use crate::sim::{Drive, DriveError, DriveSpec};

pub struct LoadingDrive {
    spec: DriveSpec,
    growing: Growing<Result<Drive, DriveError>>,
    pub(super) reason: Reason,
    pub(super) cue: Cue,
    /// What comes back if it is cancelled, once a part of it has begun to play.
    pub(super) replaced: Option<(Drive, Transport)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reason {
    /// It is stored once it has loaded.
    Chosen,
    Restored,
    ForThisRun,
}

/// Where a drive is to start. What is not given stays as it is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cue {
    /// Before the preset comes on.
    pub rows_before: Option<u32>,
    /// A frame of the preset.
    pub pause_at: Option<u32>,
}

pub(super) enum Arrival {
    Part(Drive),
    Whole(Drive),
    Failure(String),
}

impl LoadingDrive {
    pub(super) fn start(spec: DriveSpec, reason: Reason, spool_folder: PathBuf, jobs: &Jobs) -> Self {
        let loaded = spec.clone();
        let growing = Growing::start(jobs, "loading the drive", move |progress, show| {
            loaded.load(Some(&spool_folder), progress, show)
        });
        Self { spec, growing, reason, cue: Cue::default(), replaced: None }
    }

    pub fn path(&self) -> Option<&Path> {
        self.spec.path()
    }

    pub fn progress(&self) -> &Progress {
        self.growing.job.progress()
    }

    pub(super) fn poll(&self) -> Option<Arrival> {
        let needed = self.cue.rows_before.unwrap_or(0) + self.cue.pause_at.unwrap_or(1);
        Some(match self.growing.job.poll() {
            Some(Ok(Ok(drive))) => Arrival::Whole(drive),
            Some(Ok(Err(error))) => Arrival::Failure(error.to_string()),
            Some(Err(crash)) => Arrival::Failure(crash.to_string()),
            None => Arrival::Part(self.growing.take_latest().filter(|song| song.frames() >= needed)?.into()),
        })
    }
}
