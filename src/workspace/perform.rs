//! What each action does. Each part does its own share, and here they are put in order.

use std::path::PathBuf;

use super::closing::Scope;
use super::opening::Opened;
use super::{
    Action, Change, CompareWith, Document, Origin, PICTURE_EXTENSIONS, Purpose, Question, Recipient, Side, Workspace,
    copies, opening, saving, sending, shape_trial, stage_edits,
};
use crate::preset::{Address, Clip, Edit, Emitter, EmitterEdit, Param, Slot, Variant};
use crate::sim::{Display, DriveSpec};
use crate::{audio, files};

/// An action stops short when the designer must be asked, or told, something.
pub(super) type Performed = Result<(), Question>;

pub(super) fn failed(title: &str) -> impl FnOnce(files::FileError) -> Question {
    move |error| Question::report(title, [format!("{error}.")])
}

impl Workspace {
    pub fn perform(&mut self, action: Action) {
        let (id, performed) = (self.document().id, self.try_to_perform(action));
        if self.document().id != id || self.document().comparison().is_some() {
            self.variations.set_open(false);
        }
        self.follow_display();
        self.ask_if_stopped(performed);
    }

    pub(super) fn ask_if_stopped(&mut self, performed: Performed) {
        let Err(question) = performed else { return };
        // A failure is to be read before anything closes.
        if matches!(question, Question::Report { .. }) {
            self.closing = None;
            self.prompts.withdraw(Question::is_about_closing);
        }
        self.prompts.ask(question);
    }

    pub(super) fn try_to_perform(&mut self, action: Action) -> Performed {
        let (id, document, transport) = (self.document().id, self.tabs.active_mut(), &mut self.playback.transport);
        match action {
            Action::New => {
                self.tabs.add(Document::blank());
                self.playback.start_over();
            }
            Action::Start(starter) => {
                self.tabs.show(Document::new(
                    None,
                    copies::starter_for(starter, self.playback.display.size, self.playback.judged_drive()),
                ));
            }
            Action::Adapt { from, to } => {
                document.commit();
                let copy =
                    copies::adapted_copy(&document.a().parsed, Display { size: from, ..self.playback.display }, to);
                let copy = copy.map_err(|error| Question::report("Cannot adapt this preset", [error.to_string()]))?;
                self.playback.use_size_for_this_run(None);
                self.tabs.add(Document::unsaved(copy.text, None));
            }
            Action::Open(origin) => self.open(origin)?,
            Action::OpenAny(path) => self.open_any(path)?,
            Action::Activate(id) => self.tabs.activate(id),
            Action::CycleTabs(step) => self.tabs.cycle(step),
            Action::Close(id) => self.begin_closing(Scope::Tab(id))?,
            Action::Quit => self.begin_closing(Scope::Everything)?,

            Action::Change(change) => self.change(change),
            Action::Adjust(change) => self.adjust(change),
            Action::EndGesture => document.commit(),
            Action::CancelGesture => document.cancel(),
            Action::Undo => document.undo(),
            Action::Redo => document.redo(),
            Action::GoToStep(head) => document.go_to(head),
            Action::PickShape(kind) => self.prompts.notice = shape_trial::pick(document, kind, &self.playback),
            Action::SelectEmitter(emitter) => document.select(emitter),
            Action::ChangeEmitters(edit) => self.change_emitters(edit),
            Action::Monitor(monitor) => document.monitor = monitor,
            Action::ToggleBypass(group, emitter) => {
                if !document.bypassed.remove(&(group, emitter)) {
                    document.bypassed.insert((group, emitter));
                }
            }
            Action::Paste(text) => {
                let emitter = document.emitter(Side::A);
                match document.a().parsed.editable().and_then(|preset| Clip::paste(&text, preset, emitter)) {
                    Ok((label, edits)) => self.change(Change::named(label, edits)),
                    Err(error) => self.prompts.complain(error.to_string()),
                }
            }
            Action::SavePalette { name, colors } => {
                self.palettes.save(&name, &colors).map_err(failed("Cannot save the palette"))?
            }
            Action::DeletePalette(palette) => return Err(Question::DeletePalette(palette)),
            Action::ShowVariations(is_open) => self.variations.set_open(is_open),
            Action::ChooseRecipe(recipe) => self.variations.recipe = recipe,
            Action::TakeVariation(Variant { label, edits }) => {
                self.change(Change::named(format!("Variation: {}", label.to_lowercase()), edits));
            }
            Action::MakeLive(param) => {
                let needed =
                    document.a().parsed.preset.as_ref().and_then(|preset| stage_edits::needed_by(preset, param));
                needed.into_iter().for_each(|change| self.change(change));
            }
            Action::Compare(other) => {
                if let CompareWith::Param(param) = other {
                    self.try_to_perform(Action::MakeLive(param))?;
                }
                if let Some(change) = other.change(&self.tabs)? {
                    self.change(change);
                }
            }
            Action::EndComparison if document.version(Side::B).is_some_and(|b| b.parsed.text != document.text()) => {
                return Err(Question::WhichSide { id });
            }
            Action::EndComparison | Action::LeaveComparison => self.begin_closing(Scope::Comparison(id))?,

            Action::Save => self.save(id)?,
            Action::Send => {
                document.commit();
                let folder = sending::existing(self.library.player_folder(&self.settings), Action::Send)?;
                let path = sending::destination(document, folder)?;
                self.send(id, path)?;
            }
            Action::AskForPath(purpose) => self.ask_for_path(purpose),
            Action::UsePath { path: None, .. } => self.closing = None,
            Action::UsePath { purpose, path: Some(chosen), is_confirmed } => {
                let in_use = self.tabs.paths().chain(self.playback.drive().path());
                let path = saving::checked_path(&purpose, chosen, is_confirmed, in_use)?;
                self.fulfil(purpose, path)?;
            }
            Action::CancelExport => self.exporter.cancel(),
            Action::RememberExport(choices) => self.settings.export = choices,
            Action::CopyFrame => {
                let scene = document.a().scene(&self.playback);
                scene
                    .into_iter()
                    .for_each(|scene| self.exporter.copy(scene, self.playback.playhead().frame, &self.jobs));
            }
            Action::GoLive(false) => self.live.stop(),
            Action::GoLive(true) => {
                self.live.go(sending::existing(self.library.player_folder(&self.settings), Action::GoLive(true))?)
            }
            Action::ChoosePlayerAddress(address) => address.trim().clone_into(&mut self.settings.player_address),
            Action::Show(showing, false) => {
                self.about_to_show = None;
                self.showing.remove(&showing);
            }
            Action::Show(showing, true) => {
                match Side::BOTH.into_iter().find_map(|side| Some((side, self.reviews.flashing(side)?))) {
                    Some((side, finding)) => {
                        let side = self.tabs.active().comparison().map(|_| side);
                        return Err(Question::Flashes { side, warning: finding.message.clone(), showing });
                    }
                    None if self.about_to_show.take() != Some(showing) && self.reviews.await_flashes() => {
                        self.about_to_show = Some(showing)
                    }
                    None => _ = self.showing.insert(showing),
                }
            }
            Action::RemoveFolder(folder) => self.settings.folders.retain(|known| *known != folder),
            Action::Refresh => {
                self.library.refresh();
                self.palettes.refresh();
                self.watcher.look_again();
            }

            Action::Seek(frame) => transport.seek(frame),
            Action::GoTo(frame) => {
                if transport.loop_range().is_some_and(|range| !range.contains(&frame)) {
                    transport.set_loop(None);
                }
                transport.seek(frame);
            }
            Action::SetSpeed(speed) => transport.set_speed(speed),
            Action::SetLoop(ends) => transport.set_loop(Some(ends)),
            Action::ChooseTimelineSecs(seconds) => self.playback.choose_length(seconds, &mut self.settings),
            Action::ChooseDisplaySize { size, is_gesture } => {
                self.playback.use_size_for_this_run(None);
                let change = Change::of([Edit::Display(Some(size))]);
                match document.a().last_good.as_ref().and_then(|preset| preset.display) {
                    Some(_) if is_gesture => self.adjust(change),
                    Some(_) => self.change(change),
                    None => self.settings.display.size = size,
                }
            }
            Action::ChooseTier(tier) => self.playback.choose_tier(tier, &mut self.settings),
            Action::ChooseDrive(spec) => {
                self.listener.stop(&mut self.playback);
                self.prompts.notice = None;
                self.playback.choose_drive(spec, &mut self.settings, &self.jobs);
            }
            Action::CancelLoadingDrive => self.playback.cancel_loading(),
            Action::ComeOnAt(frame) => self.playback.choose_rows_before(frame.saturating_sub(1), &mut self.settings),
            Action::ChooseSound(sound) => self.settings.sound = sound.within_limits(),
            Action::Listen(input) => {
                self.prompts.notice = None;
                self.listener.start(input, &mut self.playback, &self.jobs);
            }
            Action::StopListening => self.listener.stop(&mut self.playback),
            Action::LookForInputs => self.listener.look_for_inputs(),

            Action::Answer(answer) => self.answer(answer)?,
            Action::Tell(text) => self.prompts.notice = Some(super::Notice::news(text)),
            Action::Complain(text) => self.prompts.complain(text),
        }
        Ok(())
    }

    pub(super) fn change(&mut self, change: Change) {
        self.tabs.active_mut().commit();
        self.adjust(change);
        self.tabs.active_mut().commit();
    }

    /// The designer goes on with the new one, or with the one that they were editing.
    fn change_emitters(&mut self, edit: EmitterEdit) {
        let edited = self.document().emitter(Side::A);
        self.change(Change::of([Edit::Emitters(edit)]));
        let document = self.tabs.active_mut();
        document.monitor.is_muted = [false; 2];
        document.bypassed.clear();
        document.select(match edit {
            EmitterEdit::Duplicate(original) => original.other(),
            EmitterEdit::Swap => edited.other(),
            EmitterEdit::Remove(_) => Emitter::Main,
            _ => Emitter::Layer,
        });
    }

    fn adjust(&mut self, change: Change) {
        // Prewarm acts only at the start, so that is where it can be seen. But no edit interrupts a song.
        let is_of_prewarm = change.params().map(Address::param).any(|param| param == Param::Prewarm);
        if is_of_prewarm && self.playback.drive().song().is_none() {
            self.playback.transport.seek(self.playback.transport.rows_before() + 1);
            self.playback.transport.set_playing(true);
        }
        if let Err(error) = self.tabs.active_mut().adjust(change) {
            self.prompts.complain(error.to_string());
        }
    }

    pub(super) fn open_any(&mut self, path: PathBuf) -> Performed {
        if PICTURE_EXTENSIONS.iter().any(|extension| files::has_extension(&path, extension)) {
            let recipient =
                Recipient { document: self.document().id, emitter: self.document().emitter(Side::A), slot: Slot::A };
            return self.fulfil(Purpose::Colors(recipient), path);
        }
        match !path.is_dir() && (files::has_extension(&path, "csv") || audio::is_sound(&path)) {
            true => self.try_to_perform(Action::ChooseDrive(DriveSpec::File(path))),
            false => self.open(Origin::File(path)),
        }
    }

    pub(super) fn open(&mut self, origin: Origin) -> Performed {
        match opening::open(origin, &self.tabs)? {
            Opened::AlreadyIn(id) => self.tabs.activate(id),
            Opened::Folder(path) => self.settings.add_folder(path),
            Opened::Document(document, report) => {
                if let Some(path) = document.path() {
                    self.settings.remember(path);
                }
                self.tabs.show(*document);
                self.playback.start_over();
                if let Some(report) = report {
                    self.prompts.ask(report);
                }
            }
        }
        Ok(())
    }
}
