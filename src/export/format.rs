//! The kinds of file that can be written, and what each can hold.

use std::path::Path;

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator};

use super::numbered;
use crate::files;
use crate::sim::clock;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumIter, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    #[default]
    Png,
    Gif,
    Apng,
    /// A numbered file for each picture.
    PngFrames,
    Mp4,
    ProRes,
    Hap,
}

impl Format {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    /// Its label, its extension, and what it is for.
    pub fn words(self) -> [&'static str; 3] {
        match self {
            Self::Png => ["PNG", "png", "This frame"],
            Self::Gif => ["GIF", "gif", "An animation that plays anywhere, in 256 colours a frame"],
            Self::Apng => ["APNG", "apng", "An animation in exact colour"],
            Self::PngFrames => ["Frames", "png", "A numbered PNG file for each picture"],
            Self::Mp4 => ["MP4", "mp4", "A small video that plays anywhere, with the song"],
            Self::ProRes => ["ProRes", "mov", "ProRes 4444, for After Effects and editors, with the song"],
            Self::Hap => ["HAP", "mov", "For Resolume and other VJ programs, with the song"],
        }
    }

    pub fn extension(self) -> &'static str {
        self.words()[1]
    }

    /// A `.mov` is taken for ProRes.
    pub fn of(path: &Path) -> Option<Self> {
        let format = Self::iter().find(|format| files::has_extension(path, format.extension()))?;
        Some(if format == Self::Png && numbered::path_of(path, 1).is_some() { Self::PngFrames } else { format })
    }

    /// Viewers slow down a GIF whose frames are shorter than 20 ms.
    pub fn max_fps(self) -> u32 {
        if self == Self::Gif { 50 } else { clock::FRAMES_PER_SECOND }
    }

    pub fn moves(self) -> bool {
        self != Self::Png
    }

    /// It is made by ffmpeg, and can carry the song.
    pub fn is_video(self) -> bool {
        matches!(self, Self::Mp4 | Self::ProRes | Self::Hap)
    }

    /// A GIF's pixel is clear or solid, which a glow is not.
    pub fn holds_alpha(self) -> bool {
        !matches!(self, Self::Gif | Self::Mp4)
    }
}
