//! Getting from arguments to a preset that can be played or edited.

use std::path::Path;

use super::args::{Conditions, EmitterArgs, FrameArgs, Start};
use super::{Failure, Outcome, diagnostic, say, wrong_call};
use crate::expr::number;
use crate::jobs::Progress;
use crate::lint::{Checker, Severity};
use crate::preset::{Choice, Edit, Emitter, Param, ParsedPreset, file};
use crate::sim::{Drive, DriveSpec, Scene, clock};

/// A preset that loads, if need be after repair. Otherwise its errors are printed.
pub fn read(path: &Path) -> Outcome<ParsedPreset> {
    let parsed = file::read(path)?;
    if let Some(reason) = parsed.why_declined() {
        return Err(Failure::Input(format!("{}: {reason}", path.display())));
    }
    if parsed.preset.is_none() {
        let mut errors = Checker::default().check_unproven(&parsed);
        errors.retain(|finding| finding.severity == Severity::Error);
        say(diagnostic::render(path, &parsed.text, &errors).trim_end());
        return Err(Failure::Findings);
    }
    Ok(parsed)
}

/// Like [`read`], for the commands that leave the file alone.
pub fn read_to_play(path: &Path) -> Outcome<ParsedPreset> {
    let parsed = read(path)?;
    if parsed.needs_repair() {
        say(format!(
            "note: Ritmolux would refuse {}. Using its repaired text and leaving the file alone; `check --fix` repairs it.",
            path.display()
        ));
    }
    for problem in parsed.problems.iter().filter(|problem| problem.kind == crate::preset::ProblemKind::BadSource) {
        say(format!("note: {}: {}", path.display(), problem.message));
    }
    Ok(parsed)
}

/// A song's sound is kept only if there is a `spool_folder` for it.
pub fn load_drive(spec: &DriveSpec, start: &Start, spool_folder: Option<&Path>) -> Outcome<Drive> {
    let drive = spec.load(spool_folder, &Progress::default(), |_| ())?;
    let drive = drive.starting_after(start.rows_before().unwrap_or(0));
    drive.remarks().iter().for_each(|remark| say(format!("note: {remark}")));
    if let Some(song) = drive.song().filter(|_| drive.frames_left() == Some(0)) {
        let end = number::show_time(clock::seconds(song.frames()), 2);
        say(format!("note: {} ends at {end}, so from there the preset hears only silence.", song.name()));
    }
    Ok(drive)
}

impl Conditions {
    pub(super) fn drive(&self) -> Outcome<Drive> {
        self.drive_with_sound(None)
    }

    pub(super) fn drive_with_sound(&self, spool_folder: Option<&Path>) -> Outcome<Drive> {
        load_drive(&self.drive.clone().unwrap_or_default(), &self.start, spool_folder)
    }

    pub(super) fn scene(&self, parsed: &ParsedPreset, drive: Drive) -> Scene {
        Scene { preset: parsed.preset.clone().unwrap_or_default(), drive, display: self.display(parsed) }
    }
}

impl EmitterArgs {
    pub(super) fn scene(&self) -> Outcome<(Scene, Emitter)> {
        let FrameArgs { file, conditions, .. } = &self.frame;
        let drive = conditions.drive()?;
        let scene = conditions.scene(&read_to_play(file)?, drive);
        let emitter = if self.layer || !scene.preset.has(Emitter::Main) { Emitter::Layer } else { Emitter::Main };
        if !scene.preset.has(emitter) {
            return wrong_call(format!("{} has no emitter in its [layer]", file.display()));
        }
        if scene.preset.is_idle(emitter) {
            say("note: the main emitter is idle. Add --layer for the one that throws the marks.");
        }
        Ok((scene, emitter))
    }
}

/// Reads `KEY=VALUE`. With `base_only`, a number leaves the rest of an expression as it is.
pub fn edit(assignment: &str, base_only: bool) -> Outcome<Edit> {
    let Some((key, value)) = assignment.split_once('=').map(|(key, value)| (key.trim(), value.trim())) else {
        return wrong_call(format!("`{assignment}` is not KEY=VALUE"));
    };
    if key == "name" {
        return Ok(Edit::Name(value.to_owned()));
    }
    if let Some(choice) = Choice::ALL.into_iter().find(|choice| choice.path().join(".") == key) {
        return match choice.words().iter().find(|word| word.eq_ignore_ascii_case(value.trim_matches(['"', '\'']))) {
            Some(word) => Ok(Edit::Choose(choice, word)),
            None => wrong_call(format!("`{key}` is one of {}", choice.words().join(", "))),
        };
    }
    let (emitter, own_key) = key.strip_prefix("layer.").map_or((Emitter::Main, key), |own| (Emitter::Layer, own));
    let Some(param) = Param::from_key(own_key).or((key == "layer.mix").then_some(Param::Mix)) else {
        let hint = Param::nearest(own_key).map(|near| format!("; did you mean `{}`?", near.of(emitter).key()));
        return wrong_call(format!("`{key}` is not a param of an emitter{}", hint.unwrap_or_default()));
    };
    if param.of(emitter).written_with() != emitter {
        return wrong_call(format!("both emitters share `{own_key}`, so it is set without `layer.`"));
    }
    Ok(match number::read(value) {
        Some(number) if base_only => Edit::Base(param.of(emitter), number),
        Some(number) => Edit::Expression(param.of(emitter), number::write(number)),
        None => Edit::Expression(param.of(emitter), value.to_owned()),
    })
}
