//! The library's pictures and badges, made one at a time in the background and cached on disk.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};

use super::Origin;
use crate::export::write_png;
use crate::files;
use crate::jobs::{self, Crash, Jobs, Latest};
use crate::lint::{Checker, Severity};
use crate::preset::Size;
use crate::render::{self, BackgroundRenderer, Image};
use crate::sim::{Display, Drive, Scene};

/// A preset for a display of another shape fills only part of it.
pub const THUMBNAIL_SIZE: Size = Size::new(192, 108);
/// Beyond these, those out of sight are dropped; they are quick to get back.
const MAX_IN_MEMORY: usize = 200;
const MAX_ON_DISK: usize = 5000;

#[derive(Clone, Debug)]
pub struct Card {
    pub thumbnail: Option<Image>,
    /// The gravest finding's severity, and the titles of all the errors and warnings.
    pub trouble: Option<(Severity, Vec<&'static str>)>,
}

type Wanted = Vec<(u64, Origin)>;

/// Those in sight that had no card when the view last changed.
#[derive(Clone, Default, PartialEq)]
struct Batch {
    wanted: Wanted,
    /// Counted from 0, so that the same cards can be asked for again once they have been dropped.
    number: u32,
}

pub(super) struct Thumbnails {
    cards: HashMap<u64, Card>,
    batch: Batch,
    /// Its cards come through the channel one by one, so that the first need not wait for the last.
    maker: Latest<Batch, ()>,
    finished: Sender<(u64, Card)>,
    made: Receiver<(u64, Card)>,
    cache: PathBuf,
    renderer: BackgroundRenderer,
}

impl Thumbnails {
    pub fn new(cache: PathBuf, renderer: BackgroundRenderer) -> Self {
        let ((finished, made), maker) = (mpsc::channel(), Latest::new("drawing thumbnails").awaited());
        Self { cards: HashMap::new(), batch: Batch::default(), maker, finished, made, cache, renderer }
    }

    pub fn crash(&self) -> Option<&Crash> {
        self.maker.crash()
    }

    pub fn get(&self, fingerprint: u64) -> Option<&Card> {
        self.cards.get(&fingerprint)
    }

    pub fn want(&mut self, mut entries: Wanted) {
        if self.cards.len() > MAX_IN_MEMORY {
            self.cards.retain(|fingerprint, _| entries.iter().any(|(wanted, _)| wanted == fingerprint));
            self.batch.wanted.clear();
        }
        entries.retain(|(fingerprint, _)| !self.cards.contains_key(fingerprint));
        if !self.batch.wanted.ends_with(&entries) {
            self.batch = Batch { wanted: entries, number: self.batch.number + 1 };
        }
    }

    pub fn update(&mut self, jobs: &Jobs) {
        self.cards.extend(self.made.try_iter());
        let (finished, cache, renderer, waker) =
            (self.finished.clone(), self.cache.clone(), self.renderer.clone(), jobs.clone());
        self.maker.update(jobs, self.batch.clone(), move |Batch { wanted, number }, progress| {
            jobs::give_way();
            // The cache is looked over once a run.
            if number == 0 && fs::read_dir(&cache).is_ok_and(|entries| entries.count() > MAX_ON_DISK) {
                fs::remove_dir_all(&cache).ok();
            }
            for (fingerprint, origin) in wanted {
                progress.check()?;
                finished.send((fingerprint, card(&origin, &cache, &renderer))).ok();
                waker.wake();
            }
            Ok(())
        });
    }
}

fn card(origin: &Origin, cache: &Path, renderer: &BackgroundRenderer) -> Card {
    let Ok(parsed) = origin.read() else { return Card { thumbnail: None, trouble: None } };
    // The file may have changed since it was listed.
    let cached = &cache.join(format!("{:016x}.png", super::library::fingerprint(&parsed.text)));
    let mut findings = Checker::usual_for(&parsed).check_unproven(&parsed);
    findings.retain(|finding| !finding.allowed && finding.severity > Severity::Note);
    findings.dedup_by_key(|finding| finding.code);
    let draw = |preset: std::sync::Arc<crate::preset::Preset>| {
        let scene = Scene { display: Display::usual_for(Some(&preset)), preset, drive: Drive::default() };
        let size = scene.display.size.fitted_into(THUMBNAIL_SIZE);
        let image = renderer.take_turn(|gpu| render::thumbnail(gpu, scene, size)).ok()?;
        let mut png = Vec::new();
        // With no cache, thumbnails are only slower.
        if write_png(image.clone(), &mut png).and_then(|()| fs::create_dir_all(cache)).is_ok() {
            files::write(cached, &png).ok();
        }
        Some(image)
    };
    Card {
        thumbnail: parsed.preset.and_then(|preset| read_cached(cached).or_else(|| draw(preset))),
        trouble: findings
            .first()
            .map(|gravest| (gravest.severity, findings.iter().map(|finding| finding.code.title()).collect())),
    }
}

fn read_cached(path: &Path) -> Option<Image> {
    let picture = image::open(path).ok()?.into_rgb8();
    Some(Image { size: Size::new(picture.width(), picture.height()), rgb: picture.into_raw() })
}
