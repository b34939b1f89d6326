//! The library's pictures and badges, made one at a time in the background and cached on disk.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};

use super::{Origin, Waker};
use crate::export::write_png;
use crate::files;
use crate::lint::{Checker, Severity};
use crate::render::{self, Gpu, Image};
use crate::sim::{Display, Drive, Scene, Size};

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

pub(super) struct Thumbnails {
    cards: HashMap<u64, Card>,
    asked_for: Wanted,
    /// `None` only while being dropped.
    worker: Option<(Sender<Wanted>, std::thread::JoinHandle<()>)>,
    made: Receiver<(u64, Card)>,
}

impl Thumbnails {
    pub fn start(cache: PathBuf, waker: Waker) -> Self {
        let ((requests, wanted), (finished, made)) = (mpsc::channel(), mpsc::channel());
        let worker = std::thread::spawn(move || make_cards(&cache, &wanted, &finished, &waker));
        Self { cards: HashMap::new(), asked_for: Vec::new(), worker: Some((requests, worker)), made }
    }

    pub fn get(&self, fingerprint: u64) -> Option<&Card> {
        self.cards.get(&fingerprint)
    }

    pub fn want(&mut self, mut entries: Wanted) {
        if self.cards.len() > MAX_IN_MEMORY {
            self.cards.retain(|fingerprint, _| entries.iter().any(|(wanted, _)| wanted == fingerprint));
            self.asked_for.clear();
        }
        entries.retain(|(fingerprint, _)| !self.cards.contains_key(fingerprint));
        if let Some((requests, _)) = self.worker.as_ref().filter(|_| !self.asked_for.ends_with(&entries)) {
            self.asked_for.clone_from(&entries);
            requests.send(entries).ok();
        }
    }

    pub fn collect(&mut self) {
        self.cards.extend(self.made.try_iter());
    }
}

/// Some drivers crash if the process ends while a device is at work.
impl Drop for Thumbnails {
    fn drop(&mut self) {
        if let Some((requests, worker)) = self.worker.take() {
            drop(requests);
            worker.join().ok();
        }
    }
}

fn make_cards(cache: &Path, requests: &Receiver<Wanted>, finished: &Sender<(u64, Card)>, waker: &Waker) {
    if fs::read_dir(cache).is_ok_and(|entries| entries.count() > MAX_ON_DISK) {
        fs::remove_dir_all(cache).ok();
    }
    while let Ok(mut queue) = requests.recv() {
        // A device of its own keeps this out of the window's queue. It is opened only if the cache misses.
        let gpu = std::cell::LazyCell::new(|| Gpu::headless().ok());
        while !queue.is_empty() {
            let (fingerprint, origin) = queue.remove(0);
            finished
                .send((fingerprint, card(&origin, &cache.join(format!("{fingerprint:016x}.png")), || (*gpu).as_ref())))
                .ok();
            waker();
            loop {
                match requests.try_recv() {
                    Ok(newer) => queue = newer,
                    Err(mpsc::TryRecvError::Empty) => break,
                    Err(mpsc::TryRecvError::Disconnected) => return,
                }
            }
        }
    }
}

fn card<'a>(origin: &Origin, cached: &Path, gpu: impl FnOnce() -> Option<&'a Gpu>) -> Card {
    let Ok(parsed) = origin.read() else { return Card { thumbnail: None, trouble: None } };
    let mut findings = Checker::default().check_unproven(&parsed);
    findings.retain(|finding| !finding.allowed && finding.severity > Severity::Note);
    findings.dedup_by_key(|finding| finding.code);
    let draw = |preset| {
        let image = render::thumbnail(
            gpu()?,
            Scene { preset, drive: Drive::default(), display: Display::default() },
            THUMBNAIL_SIZE,
        )
        .ok()?;
        let mut png = Vec::new();
        // With no cache, thumbnails are only slower.
        if write_png(image.clone(), &mut png)
            .and_then(|()| fs::create_dir_all(cached.parent().unwrap_or(cached)))
            .is_ok()
        {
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
    let mut reader = png::Decoder::new(std::io::Cursor::new(fs::read(path).ok()?)).read_info().ok()?;
    let mut rgb = vec![0; 3 * THUMBNAIL_SIZE.pixels() as usize];
    (reader.next_frame(&mut rgb).ok()?.buffer_size() == rgb.len()).then_some(Image { size: THUMBNAIL_SIZE, rgb })
}
