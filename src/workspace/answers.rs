//! What goes on after a question or a request for a path: saving, sending, exporting and closing.

use std::path::PathBuf;

use super::closing::{Closing, Scope};
use super::exporter::ExportOutcome;
use super::perform::{Performed, failed};
use super::{
    Action, Answer, Change, CompareWith, Document, DocumentId, Origin, PathRequest, Purpose, Question, Side, Workspace,
    disk, saving, sending,
};
use crate::export::Export;
use crate::files;
use crate::preset::Edit;
use crate::sim::DriveSpec;

impl Workspace {
    pub(super) fn ask_for_path(&mut self, purpose: Purpose) {
        self.prompts.path_request = Some(PathRequest::new(purpose, self.document(), &self.settings));
    }

    pub(super) fn fulfil(&mut self, purpose: Purpose, path: PathBuf) -> Performed {
        match purpose {
            Purpose::Open => self.open_any(path)?,
            Purpose::Import | Purpose::AddFolder => self.open(Origin::File(path))?,
            Purpose::PlayerFolder(_) if !path.is_dir() => {
                return Err(Question::report(
                    "That is not a folder",
                    [format!("There is no folder at {}.", path.display())],
                ));
            }
            Purpose::PlayerFolder(then) => {
                self.settings.player_folder = Some(files::absolute(&path));
                let then = then.map(|action| *action).or(self.live.is_on().then_some(Action::GoLive(true)));
                then.map_or(Ok(()), |action| self.try_to_perform(action))?;
            }
            Purpose::Compare => self.try_to_perform(Action::Compare(CompareWith::File(path)))?,
            Purpose::Drive | Purpose::Song => self.try_to_perform(Action::ChooseDrive(DriveSpec::File(path)))?,
            Purpose::Colors(recipient) => self.palettes.read_picture(path, recipient, &self.jobs),
            Purpose::SaveRecording(song) => self.listener.save(&song, path, &self.jobs),
            Purpose::Save(id, side) => self.save_as(id, side, path, saving::Replacing::Anything)?,
            Purpose::Send(id) => {
                let Some(document) = self.tabs.find_mut(id) else { return Ok(()) };
                self.prompts.notice = Some(sending::send(document, path)?);
                self.library.refresh();
            }
            Purpose::ExportEffect(id, space) => {
                let Some(document) = self.tabs.find(id) else { return Ok(()) };
                let Some(scene) = document.a().scene(&self.playback) else { return Ok(()) };
                let conversion = saving::export_effect(
                    &scene,
                    document.emitter(Side::A),
                    self.playback.playhead().frame,
                    space,
                    &path,
                )?;
                self.prompts.ask(Question::of_conversion(format!("Exported {}", files::name_of(&path)), &conversion));
            }
            Purpose::ExportPicture(export) => {
                self.prompts.notice = None;
                self.exporter.start(Export { path, ..*export }, &self.jobs);
            }
        }
        Ok(())
    }

    pub(super) fn save(&mut self, id: DocumentId) -> Performed {
        match self.tabs.find(id).and_then(Document::path) {
            Some(path) => self.save_as(id, Side::A, path.to_owned(), saving::Replacing::WhatWasRead)?,
            None => self.ask_for_path(Purpose::Save(id, Side::A)),
        }
        Ok(())
    }

    fn save_as(&mut self, id: DocumentId, side: Side, path: PathBuf, replacing: saving::Replacing) -> Performed {
        self.prompts.notice = saving::save(&mut self.tabs, id, side, &path, replacing)?;
        self.settings.remember(&path);
        self.library.refresh();
        self.continue_closing()
    }

    pub(super) fn send(&mut self, id: DocumentId, path: PathBuf) -> Performed {
        match self.tabs.find(id) {
            Some(document) if document.path() == Some(&path) => self.save(id),
            Some(document) if !sending::may_replace(document, &path) => {
                Err(Question::Replace { path, purpose: Purpose::Send(id) })
            }
            _ => self.fulfil(Purpose::Send(id), path),
        }
    }

    pub(super) fn begin_closing(&mut self, scope: Scope) -> Performed {
        self.tabs.active_mut().commit();
        self.prompts.withdraw(Question::is_about_closing);
        self.closing = Some(Closing::new(scope));
        self.continue_closing()
    }

    fn continue_closing(&mut self) -> Performed {
        let Some(closing) = &mut self.closing else { return Ok(()) };
        closing.go_on(&mut self.tabs, self.exporter.running())?;
        if !closing.is_agreed {
            self.closing = None;
        }
        Ok(())
    }

    fn let_go(&mut self, id: DocumentId, side: Side) -> Performed {
        if let Some((closing, document)) = self.closing.as_mut().zip(self.tabs.find(id)) {
            closing.let_go(document, side);
        }
        self.continue_closing()
    }

    pub(super) fn after_export(&mut self, outcome: ExportOutcome) {
        let is_holding_up_quit = self.prompts.withdraw(|question| matches!(question, Question::Exporting { .. }));
        match outcome {
            Ok(notice) => {
                self.prompts.notice = Some(notice);
                if is_holding_up_quit {
                    let performed = self.continue_closing();
                    self.ask_if_stopped(performed);
                }
            }
            Err(failure) if is_holding_up_quit => self.ask_if_stopped(Err(failure)),
            Err(failure) => self.prompts.ask(failure),
        }
    }

    pub(super) fn after_picture(&mut self, id: DocumentId, edit: Result<Edit, String>) {
        let Some(document) = self.tabs.find_mut(id) else { return };
        let change = |edit| Change::named("Colours of a picture", vec![edit]);
        if let Err(cause) = edit.and_then(|edit| document.change(change(edit)).map_err(|error| error.to_string())) {
            self.prompts.ask(Question::report("Cannot take colours from that picture", [cause]));
        }
    }

    pub(super) fn answer(&mut self, answer: Answer) -> Performed {
        let Some(question) = self.prompts.take_question() else { return Ok(()) };
        match (question, answer) {
            (Question::Recover { .. }, _) => {
                self.recovery.settle(answer, &mut self.tabs);
                disk::reconcile(&mut self.tabs, &mut self.prompts);
            }
            (Question::Report { .. }, _) | (Question::ChangedOnDisk { .. }, Answer::Cancel | Answer::Accept) => {}
            (_, Answer::Cancel) | (Question::Replace { .. } | Question::SameName { .. }, Answer::Decline) => {
                self.closing = None
            }
            (Question::NoPlayerFolder { then, .. }, _) => self.ask_for_path(Purpose::PlayerFolder(Some(then))),
            (Question::Flashes { showing, .. }, _) => _ = self.showing.insert(showing),
            (Question::DeletePalette(palette), _) => {
                self.palettes.delete(&palette.path).map_err(failed("Cannot delete the palette"))?
            }
            (Question::WhichSide { id }, _) => {
                self.tabs.activate(id);
                self.change(Change::Keep(if answer == Answer::Accept { Side::A } else { Side::B }));
            }
            (Question::Unsaved { id, .. }, Answer::Accept) => self.save(id)?,
            (Question::Unsaved { id, .. }, Answer::Decline) => self.let_go(id, Side::A)?,
            (Question::UnsavedB { id }, Answer::Accept) => self.ask_for_path(Purpose::Save(id, Side::B)),
            (Question::UnsavedB { id }, Answer::Decline) => self.let_go(id, Side::B)?,
            (Question::ChangedOnDisk { id, .. } | Question::Overwrite { id, .. }, Answer::Decline) => {
                self.closing = None;
                if let Some(document) = self.tabs.find_mut(id) {
                    disk::reload(document, &mut self.prompts);
                }
            }
            (Question::Exporting { .. }, _) => {
                self.exporter.stop();
                self.continue_closing()?;
            }
            (Question::Overwrite { id, path }, Answer::Accept) => self.fulfil(Purpose::Save(id, Side::A), path)?,
            (Question::SameName { id, path, .. }, Answer::Accept) => self.send(id, path)?,
            (Question::Replace { path, purpose }, Answer::Accept) => self.fulfil(purpose, path)?,
        }
        Ok(())
    }
}
