//! The palettes that the designer has saved, a file for each, and palettes taken from pictures.

use std::fs;
use std::path::{Path, PathBuf};

use quantette::PaletteSize;
use quantette::deps::palette::Srgb;
use quantette::wu::{BinnerU8x3, WuU8x3};

use super::DocumentId;
use crate::files::{self, FileError};
use crate::jobs::{Job, Jobs};
use crate::preset::{Edit, Emitter, Gradient, Slot, clip, file};

pub const PICTURE_EXTENSIONS: [&str; 4] = ["png", "jpg", "jpeg", "webp"];
const COLORS_OF_A_PICTURE: u8 = 5;
/// Marks are light, so a picture's shadows would only give marks that cannot be seen.
const DARKEST: u8 = 56;

#[derive(Clone, Debug, PartialEq)]
pub struct SavedPalette {
    pub name: String,
    pub colors: Gradient,
    pub path: PathBuf,
}

/// Whose marks a palette is for.
#[derive(Clone, Copy, Debug)]
pub struct Recipient {
    pub document: DocumentId,
    pub emitter: Emitter,
    pub slot: Slot,
}

pub struct Palettes {
    folder: PathBuf,
    saved: Vec<SavedPalette>,
    reading: Option<(Recipient, Job<Result<Gradient, String>>)>,
}

impl Palettes {
    pub(super) fn new(folder: PathBuf) -> Self {
        let mut palettes = Self { folder, saved: Vec::new(), reading: None };
        palettes.refresh();
        palettes
    }

    /// By name.
    pub fn saved(&self) -> &[SavedPalette] {
        &self.saved
    }

    pub(super) fn refresh(&mut self) {
        let read = |path: PathBuf| {
            let preset = clip::read(&files::decode(&files::read(&path, file::MAX_BYTES).ok()?)).preset?;
            let name = preset.given_name().unwrap_or_else(|| files::name_of(&path));
            Some(SavedPalette { name, colors: preset.palette.clone()?, path })
        };
        self.saved = file::presets_in(&self.folder).unwrap_or_default().into_iter().filter_map(read).collect();
        self.saved.sort_by_key(|palette| palette.name.to_lowercase());
    }

    /// It never replaces another, even of the same name.
    pub(super) fn save(&mut self, name: &str, colors: &Gradient) -> Result<(), FileError> {
        let path = self.folder.join(uuid::Uuid::new_v4().to_string()).with_extension(file::EXTENSION);
        fs::create_dir_all(&self.folder).map_err(FileError::writing(&path))?;
        files::write(&path, clip::text_of_palette(Some(name), colors).as_bytes())?;
        self.refresh();
        Ok(())
    }

    pub(super) fn delete(&mut self, path: &Path) -> Result<(), FileError> {
        fs::remove_file(path).map_err(FileError::writing(path))?;
        self.refresh();
        Ok(())
    }

    pub(super) fn read_picture(&mut self, path: PathBuf, recipient: Recipient, jobs: &Jobs) {
        let read = move |_: &_| colors_of(&path).map_err(|cause| format!("{}: {cause}", path.display()));
        self.reading = Some((recipient, jobs.start("reading a picture", read)));
    }

    pub(super) fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    /// Once a picture has been read: the document that it is for, and the edit or why there is none.
    pub(super) fn take_read(&mut self) -> Option<(DocumentId, Result<Edit, String>)> {
        let colors = self.reading.as_ref()?.1.poll_or_cause()?;
        let (Recipient { document, emitter, slot }, _) = self.reading.take()?;
        Some((document, colors.map(|colors| Edit::Colors(emitter, slot, colors))))
    }
}

/// Its main colours, from the darkest to the lightest.
fn colors_of(path: &Path) -> anyhow::Result<Gradient> {
    const SAMPLES: usize = 40_000;
    let picture = image::ImageReader::open(path)?.with_guessed_format()?.decode()?.into_rgba8();
    let sampled = picture.pixels().step_by((picture.pixels().len() / SAMPLES) | 1).map(|pixel| pixel.0);
    let lit = sampled.filter(|[r, g, b, alpha]| *alpha >= 128 && *r.max(g).max(b) >= DARKEST);
    let pixels = Vec::from_iter(lit.map(|[r, g, b, _]| Srgb::new(r, g, b)));
    let histogram = WuU8x3::run_slice(&pixels, BinnerU8x3::<32, 32, 32>::new()).ok();
    let palette = histogram.map(|histogram| histogram.palette(PaletteSize::from_u8_clamped(COLORS_OF_A_PICTURE)));
    let mut colors =
        Vec::from_iter(palette.iter().flat_map(|palette| palette.iter()).map(|color| <[u8; 3]>::from(*color)));
    colors.sort_by_key(|[r, g, b]| 3 * u32::from(*r) + 6 * u32::from(*g) + u32::from(*b));
    Gradient::through(colors).ok_or_else(|| anyhow::anyhow!("it is too dark or too clear to take colours from"))
}
