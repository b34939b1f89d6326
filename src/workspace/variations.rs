//! Variations of a preset to choose from. Each is played before it is offered.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Document, mutation};
use crate::analysis::Look;
use crate::jobs::{Cancelled, Crash, Jobs, Latest, Progress};
use crate::lint::{Checker, Trial};
use crate::preset::{Group, ParsedPreset, Preset, Variant};

/// With the preset itself, they fill a grid of three by three.
const COUNT: usize = 8;
const MAX_TRIES: u16 = 160;

/// What may change, and by how much. Strengths are from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub seed: u64,
    pub strength: f32,
    /// Of the groups that have one of their own.
    pub strengths: BTreeMap<Group, f32>,
    pub locked: BTreeSet<Group>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { seed: 0, strength: 0.5, strengths: BTreeMap::new(), locked: BTreeSet::new() }
    }
}

#[derive(Clone, Debug)]
pub struct Variation {
    pub variant: Variant,
    pub preset: Arc<Preset>,
}

impl Recipe {
    pub fn strength_of(&self, group: Group) -> f32 {
        self.strengths.get(&group).copied().unwrap_or(self.strength)
    }

    /// Fewer than a full grid if what is unlocked does not give enough that differ and are sound.
    pub fn breed(
        &self,
        parent: &ParsedPreset,
        checker: &Checker,
        progress: &Progress,
    ) -> Result<Vec<Variation>, Cancelled> {
        let Some(preset) = &parent.preset else { return Ok(Vec::new()) };
        let (mut rng, original) = (fastrand::Rng::with_seed(self.seed), checker.try_out(parent));
        let mut groups = mutation::groups_of(preset);
        groups.retain(|group| !self.locked.contains(group) && self.strength_of(*group) > 0.0);
        let (mut found, mut boost): (Vec<Variation>, f32) = (Vec::new(), 1.0);
        for tries in 0..MAX_TRIES {
            progress.check()?;
            rng.shuffle(&mut groups);
            // A few things changed by much are easier to tell apart than everything changed by a little.
            let chosen = &groups[..rng.usize(3..=5).min(groups.len())];
            let mutate =
                |group: &Group| mutation::mutate(preset, *group, (boost * self.strength_of(*group)).min(1.0), &mut rng);
            let edits = Vec::from_iter(chosen.iter().flat_map(mutate));
            let Ok(child) = parent.edited(&edits) else { continue };
            let Some(varied) = child.preset.clone() else { continue };
            let is_like = |other: &Preset| mutation::differences(other, &varied)[0].0 < 1.0;
            if is_like(preset) || found.iter().any(|sibling| is_like(&sibling.preset)) {
                boost *= 1.05;
                continue;
            }
            let label = label(preset, &varied);
            let is_told_apart = tries > MAX_TRIES / 2 || found.iter().all(|sibling| sibling.variant.label != label);
            if is_told_apart && is_sound(&checker.try_out(&child), &original) {
                found.push(Variation { variant: Variant { label, edits }, preset: varied });
            }
            if found.len() == COUNT {
                break;
            }
        }
        Ok(found)
    }
}

fn label(parent: &Preset, child: &Preset) -> String {
    let mut words = Vec::new();
    for (_, word) in mutation::differences(parent, child).into_iter().filter(|(steps, _)| *steps > 0.5) {
        words.extend((words.len() < 2 && !words.contains(&word)).then_some(word));
    }
    let mut label = words.join(", ");
    label[..1].make_ascii_uppercase();
    label
}

/// It adds no warning, and its marks are still in the frame, neither lost in the dark nor a blaze.
fn is_sound(child: &Trial, parent: &Trial) -> bool {
    let is_in_frame = |(child, parent): (&Option<Look>, &Option<Look>)| match (child, parent) {
        (Some(child), Some(parent)) => {
            let light = child.in_view * child.light / (parent.in_view * parent.light);
            child.in_view >= 0.3 * parent.in_view
                && (light.is_nan() || (0.35..=3.5).contains(&light))
                && child.centre.abs().cmple(parent.centre.abs() + 0.25).all()
                && child.spread.cmpge(0.6 * parent.spread).all()
        }
        (_, parent) => parent.is_none(),
    };
    child.adds_no_warning_to(parent) && child.looks.iter().zip(&parent.looks).all(is_in_frame)
}

type Breeding = (Arc<ParsedPreset>, Checker, Recipe);

/// Those of the active document, which follow its text for as long as they are open.
pub struct Variations {
    pub recipe: Recipe,
    bred: Option<Latest<Breeding, Vec<Variation>>>,
}

impl Variations {
    pub(super) fn closed() -> Self {
        Self { recipe: Recipe::default(), bred: None }
    }

    pub fn is_open(&self) -> bool {
        self.bred.is_some()
    }

    pub(super) fn set_open(&mut self, is_open: bool) {
        self.bred = is_open.then(|| self.bred.take().unwrap_or_else(|| Latest::new("making variations")));
    }

    /// They may be of an earlier text or recipe.
    pub fn all(&self) -> &[Variation] {
        self.bred.as_ref().and_then(Latest::get).map_or(&[], Vec::as_slice)
    }

    pub fn are_current(&self) -> bool {
        self.bred.as_ref().is_none_or(Latest::is_current)
    }

    pub fn crash(&self) -> Option<&Crash> {
        self.bred.as_ref()?.crash()
    }

    pub(super) fn update(&mut self, document: &Document, checker: Checker, jobs: &Jobs) {
        let Some(bred) = &mut self.bred else { return };
        // Each step brings new ones, and undoing it brings the old ones back.
        let recipe = Recipe { seed: (self.recipe.seed << 16) + document.head() as u64, ..self.recipe.clone() };
        bred.update(
            jobs,
            (Arc::clone(&document.a().parsed), checker, recipe),
            |(parent, checker, recipe), progress| recipe.breed(&parent, &checker, progress),
        );
    }
}
