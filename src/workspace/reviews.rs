//! The review of each side of the active document. It starts once edits pause, and the next edit cancels it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use super::{Document, DocumentId, Playback, Side};
use crate::jobs::{self, Jobs, Latest, Progress};
use crate::lint::{Checker, Code, Finding};
use crate::preset::ParsedPreset;
use crate::render::BackgroundRenderer;
use crate::review::{Review, Reviewer};

/// Edits that come sooner than this after another are part of the same thought.
const PAUSE: Duration = Duration::from_millis(120);
/// Only very long trails take longer than this to score.
const LONGEST_CLAIM: Duration = Duration::from_secs(5);
/// So that undoing, or coming back to a tab, need not wait.
const MAX_REMEMBERED: usize = 32;

type Subject = (Arc<ParsedPreset>, Reviewer);
type Reviewed = (Subject, Review);

#[derive(Clone, Debug, PartialEq)]
pub enum Standing {
    /// What is shown, if anything, is of an earlier text or drive.
    Stale,
    /// What is shown is of the present text, and more is to come.
    Partial,
    /// The scores are all in. It has got this far through the song or the timeline, from 0 to 1.
    Scanning(f32),
    Done,
    Failed(String),
}

struct Reviewing {
    wanted: Option<Subject>,
    /// The latest news, and what it is of.
    shown: Option<Reviewed>,
    /// `None` stops it. Its news comes through the channel, so that the first need not wait for the last.
    job: Latest<Option<Subject>, Result<Option<Reviewed>, String>>,
    news: (Sender<Reviewed>, Receiver<Reviewed>),
}

impl Reviewing {
    /// Whether all the scores on the probe are in, for the present text.
    fn is_scored(&self) -> bool {
        let shown = self.shown.as_ref().filter(|(subject, _)| Some(subject) == self.wanted.as_ref());
        shown.is_some_and(|(_, review)| review.scores.response.is_some())
    }
}

pub struct Reviews {
    /// Nothing is reviewed until there is a window that can draw.
    pub is_on: bool,
    /// The window draws on the same cores.
    pub is_in_software: bool,
    document: Option<DocumentId>,
    sides: [Reviewing; 2],
    finished: VecDeque<Reviewed>,
    renderer: BackgroundRenderer,
}

impl Reviews {
    pub(super) fn new(renderer: BackgroundRenderer) -> Self {
        let side = |_| Reviewing {
            wanted: None,
            shown: None,
            job: Latest::new("reviewing the picture").awaited().impatient(),
            news: mpsc::channel(),
        };
        Self {
            is_on: false,
            is_in_software: false,
            document: None,
            sides: Side::BOTH.map(side),
            finished: VecDeque::new(),
            renderer,
        }
    }

    pub fn of(&self, side: Side) -> Option<&Review> {
        self.sides[side as usize].shown.as_ref().map(|(_, review)| review)
    }

    /// `None` for a side that is not being reviewed.
    pub fn standing(&self, side: Side) -> Option<Standing> {
        let Reviewing { wanted, shown, job, .. } = &self.sides[side as usize];
        let wanted = wanted.as_ref()?;
        let failure = job.get().and_then(|result| result.clone().err()).or(job.crash().map(ToString::to_string));
        Some(match shown.as_ref().filter(|(subject, _)| subject == wanted) {
            _ if self.finished.iter().any(|(subject, _)| subject == wanted) => Standing::Done,
            _ if job.is_current()
                && let Some(failure) = failure =>
            {
                Standing::Failed(failure)
            }
            None => Standing::Stale,
            Some(((parsed, reviewer), Review { scores, .. }))
                if scores.response.is_some()
                    && parsed.preset.as_ref().is_some_and(|preset| reviewer.has_more_to_scan(preset, scores)) =>
            {
                Standing::Scanning(job.progress().map_or(0.0, Progress::share))
            }
            Some(_) => Standing::Partial,
        })
    }

    /// What the review of the present text has found, even if the file dismisses it.
    pub fn flashing(&self, side: Side) -> Option<&Finding> {
        let review = self.of(side).filter(|_| self.standing(side) != Some(Standing::Stale))?;
        review.findings.iter().find(|finding| finding.code == Code::Flashing)
    }

    /// Whether it is too soon to say if either side flashes. A song's own scan is not waited for.
    pub fn await_flashes(&self) -> bool {
        Side::BOTH.into_iter().any(|side| match self.standing(side) {
            Some(Standing::Stale) => true,
            Some(Standing::Partial) => self.of(side).is_some_and(|review| review.scores.groove_scans.is_empty()),
            _ => false,
        })
    }

    /// For how much longer, at most, a slow exact picture should wait. On shared cores it would hold up the scores, and
    /// a draft says more in its place than an old score does in theirs.
    pub fn claim_on_the_cores(&self) -> Option<Duration> {
        let unscored = self.sides.iter().filter(|side| self.is_in_software && !side.is_scored());
        unscored.filter_map(|side| LONGEST_CLAIM.checked_sub(side.job.elapsed()?)).max()
    }

    /// For tests and benchmarks to wait on.
    pub fn are_done(&self) -> bool {
        Side::BOTH.iter().all(|side| matches!(self.standing(*side), None | Some(Standing::Done | Standing::Failed(_))))
    }

    pub(super) fn update(&mut self, document: &Document, playback: &Playback, jobs: &Jobs) {
        let is_another = self.document.replace(document.id) != Some(document.id);
        let playing = Some(playback.judged_drive().clone());
        let is_recorded = playback.judged_drive().frames_left().is_some();
        let (drive, timeline) = if is_recorded { (playing, None) } else { (None, playing) };
        let reviewer = Reviewer { checker: Checker { path: None, ..document.checker(playback) }, drive, timeline };
        let is_held_up = document.is_mid_gesture() || playback.loading().is_some();
        for (side, reviewing) in Side::BOTH.into_iter().zip(&mut self.sides) {
            let parsed =
                document.version(side).map(|version| &version.parsed).filter(|it| self.is_on && it.preset.is_some());
            reviewing.wanted = parsed.map(|parsed| (Arc::clone(parsed), reviewer.clone()));
            let is_wanted = |(subject, _): &&Reviewed| Some(subject) == reviewing.wanted.as_ref();
            if let Some(Ok(Some(done))) = reviewing.job.get()
                && is_wanted(&done)
                && !self.finished.iter().any(|known| known.0 == done.0)
            {
                self.finished.push_front(done.clone());
                self.finished.truncate(MAX_REMEMBERED);
            }
            let (known, news) =
                (self.finished.iter().find(is_wanted), reviewing.news.1.try_iter().filter(|it| is_wanted(&it)).last());
            let earlier = reviewing.shown.take().filter(|_| !is_another && reviewing.wanted.is_some());
            reviewing.shown = known.cloned().or(news).or(earlier);

            // What follows the scores, such as a whole song, is in no hurry.
            let eases_off = reviewing.is_scored() && self.is_in_software && playback.transport.is_playing();
            reviewing.job.progress().inspect(|progress| progress.ease_off(eases_off));

            let subject = reviewing.wanted.clone().filter(|_| known.is_none() && !is_held_up);
            let (renderer, sender, waker) = (self.renderer.clone(), reviewing.news.0.clone(), jobs.clone());
            reviewing.job.update(jobs, subject, move |subject, progress| {
                let Some(subject) = subject else { return Ok(Ok(None)) };
                let start = Instant::now();
                let publish = |review: &Review| {
                    let known = if review.scores.response.is_some() { "all scores" } else { "the gates" };
                    log::debug!("It has {known} after {:.2} s", start.elapsed().as_secs_f32());
                    sender.send((subject.clone(), review.clone())).ok();
                    waker.wake();
                };
                std::thread::sleep(PAUSE);
                jobs::give_way();
                match subject.1.review_with_fixes(&subject.0, &renderer, progress, publish) {
                    Ok(review) => Ok(Ok(Some((subject, review)))),
                    Err(stopped) => Ok(Err(stopped.into_failure()?.to_string())),
                }
            });
        }
    }
}
