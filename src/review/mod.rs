//! Verdicts from the drawn picture: whether it passes the engine's gates, follows the music, can be seen, and flashes.

mod findings;
mod fixes;
mod flashes;
mod gates;
mod light;
mod pixels;
mod probe;
mod response;
mod scanning;

use crate::expr::Variable;
use crate::jobs::Progress;
use crate::lint::{Checker, Code, Finding};
use crate::preset::{ParsedPreset, Preset};
use crate::render::{BackgroundRenderer, Stopped};
use crate::sim::Drive;

pub use flashes::{Flash, Scan};
pub use gates::{Band, Gate, Gates, Reading};
pub use light::Light;
pub use probe::Scores;
pub use response::{Input, Readings, Response};
pub use scanning::{FirstFlash, first_flash, scan};

use self::probe::{Probe, Stage};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    pub scores: Scores,
    /// Those that the scores so far bear out. Their fixes are proven.
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reviewer {
    /// It gives the display's shape, and what a fix must not add a warning under.
    pub checker: Checker,
    /// Scanned for flashes in place of the groove's two tempos. Every other score is of the groove.
    pub drive: Option<Drive>,
    /// One with no end, whose first minute is on show. It is scanned as well as the groove.
    pub timeline: Option<Drive>,
}

impl Reviewer {
    /// With no fixes. It has no scores if the preset does not load.
    pub fn review(
        &self,
        parsed: &ParsedPreset,
        renderer: &BackgroundRenderer,
        progress: &Progress,
    ) -> Result<Review, Stopped> {
        self.measure(parsed, &[&Stage::SCORES[..], &Stage::LONG_SCANS].concat(), renderer, progress, |_| ())
    }

    /// Tells `publish` each time that it knows more. The groove's flashes stand in until a long drive's are known.
    pub fn review_with_fixes(
        &self,
        parsed: &ParsedPreset,
        renderer: &BackgroundRenderer,
        progress: &Progress,
        mut publish: impl FnMut(&Review),
    ) -> Result<Review, Stopped> {
        let mut review = self.measure(parsed, &Stage::SCORES, renderer, progress, &mut publish)?;
        let Some(preset) = &parsed.preset else { return Ok(review) };
        let prover = fixes::Prover { reviewer: self, parsed, renderer, progress };
        let waits = |finding: &Finding| self.drive.is_some() && finding.code == Code::Flashing;
        for index in 0..review.findings.len() {
            if !waits(&review.findings[index]) {
                let fix = prover.fix(&review.findings[index], &review.scores)?;
                review.findings[index].fixes.extend(fix);
                publish(&review);
            }
        }
        if self.has_more_to_scan(preset, &review.scores) {
            let was_tried = self.drive.is_none() && review.scores.failing_scan().is_some();
            let probe = Probe::new(self, preset.clone(), renderer, progress);
            for stage in Stage::LONG_SCANS {
                probe.measure(stage, &mut review.scores)?;
            }
            let earlier = std::mem::replace(&mut review.findings, findings::of(&review.scores, parsed, &self.checker));
            for finding in &mut review.findings {
                finding
                    .fixes
                    .extend(earlier.iter().filter(|it| it.code == finding.code).flat_map(|it| it.fixes.clone()));
            }
            publish(&review);
            if let Some(flashing) =
                review.findings.iter_mut().find(|finding| finding.code == Code::Flashing && !was_tried)
            {
                flashing.fixes.extend(prover.fix(flashing, &review.scores)?);
            }
        }
        Ok(review)
    }

    /// Whether a long scan is still to come after these `scores`.
    pub fn has_more_to_scan(&self, preset: &Preset, scores: &Scores) -> bool {
        self.drive.is_some() && scores.drive_scan.is_none()
            || self.timeline_to_scan(preset, scores).is_some() && scores.timeline_scan.is_none()
    }

    /// Two calm bars of the groove speak for all of it, unless the preset can tell one bar from another.
    fn timeline_to_scan(&self, preset: &Preset, scores: &Scores) -> Option<&Drive> {
        let tells_time =
            [Variable::Time, Variable::BeatIndex, Variable::BarIndex].into_iter().any(|it| preset.reads(it));
        let is_calm = !scores.groove_scans.iter().any(Scan::fails);
        self.timeline.as_ref().filter(|drive| tells_time || !is_calm || **drive != Drive::default())
    }

    fn measure(
        &self,
        parsed: &ParsedPreset,
        stages: &[Stage],
        renderer: &BackgroundRenderer,
        progress: &Progress,
        mut publish: impl FnMut(&Review),
    ) -> Result<Review, Stopped> {
        let Some(preset) = &parsed.preset else { return Ok(Review::default()) };
        let (probe, mut review) = (Probe::new(self, preset.clone(), renderer, progress), Review::default());
        for stage in stages {
            probe.measure(*stage, &mut review.scores)?;
            review.findings = findings::of(&review.scores, parsed, &self.checker);
            publish(&review);
        }
        Ok(review)
    }
}
