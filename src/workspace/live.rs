//! A working copy of the active preset in the player's folder, so that the running show follows each edit.
//!
//! Each running studio that has one holds a lock on a note of it. The system frees the lock however the process ends, so
//! a note whose lock is free tells of a copy that a crash has left behind.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::net::{ToSocketAddrs, UdpSocket};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rosc::{OscMessage, OscPacket};
use serde::{Deserialize, Serialize};

use super::{Places, Prompts};
use crate::files::{self, FileError};
use crate::jobs::{Deferred, Jobs, Pace};
use crate::preset::{Edit, ParsedPreset, Verdict};

const FILE_PREFIX: &str = "emitter_studio_live_";
/// The player looks at its folder about this often, so more writes would be wasted.
const PACE: Duration = Duration::from_millis(120);
/// It cannot be told to select the copy until it has looked, and loaded it.
const LOADING: Duration = Duration::from_millis(500);

pub(super) fn is_a_copy(path: &Path) -> bool {
    files::name_of(path).strip_circumfix(FILE_PREFIX, ".toml").is_some_and(|id| uuid::Uuid::try_parse(id).is_ok())
}

/// What has been put into the player's hands, and must be taken back.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Loan {
    copy: PathBuf,
    /// Where its rotation has been held, or empty.
    address: String,
}

type Wanted = Option<(Loan, Arc<ParsedPreset>)>;

pub struct Live {
    /// It is part of the copy's file name and of its preset name, so that neither is a designer's or another studio's.
    id: uuid::Uuid,
    folder: Option<PathBuf>,
    wanted: Wanted,
    keeper: Deferred<Wanted>,
}

impl Live {
    pub(super) fn start(places: &Places, jobs: &Jobs) -> Self {
        let id = uuid::Uuid::new_v4();
        let mut keeper = Keeper { notes: places.live.clone(), id, open: None, is_selected: false };
        let act = move |wanted: &Wanted| keeper.keep(wanted).map_err(|error| error.to_string());
        let keeper = Deferred::start(jobs, "keeping the live copy", Pace::Within(PACE), act);
        keeper.set(None);
        Self { id, folder: None, wanted: None, keeper }
    }

    pub fn is_on(&self) -> bool {
        self.folder.is_some()
    }

    /// What the player knows the copy by.
    pub fn name(&self) -> String {
        name_of(self.id)
    }

    pub(super) fn go(&mut self, folder: &Path) {
        self.folder = Some(folder.to_owned());
    }

    pub(super) fn stop(&mut self) {
        self.folder = None;
    }

    pub(super) fn follow(&mut self, parsed: &Arc<ParsedPreset>, address: &str, prompts: &mut Prompts) {
        let copy = self.folder.as_ref().map(|folder| folder.join(format!("{FILE_PREFIX}{}.toml", self.id.simple())));
        let wanted = copy.map(|copy| (Loan { copy, address: address.to_owned() }, Arc::clone(parsed)));
        if wanted != self.wanted {
            self.wanted.clone_from(&wanted);
            self.keeper.set(wanted);
        }
        if let Some(cause) = self.keeper.take_failure() {
            prompts.complain(format!("Live in Ritmolux: {cause}"));
        }
    }
}

fn name_of(id: uuid::Uuid) -> String {
    format!("Emitter Studio live {}", &id.simple().to_string()[..4])
}

/// Works off the window's thread. Dropping it takes the copy back.
struct Keeper {
    notes: PathBuf,
    id: uuid::Uuid,
    /// With its note, which is locked.
    open: Option<(Loan, File)>,
    is_selected: bool,
}

impl Keeper {
    fn note_path(&self) -> PathBuf {
        self.notes.join(format!("{}.json", self.id))
    }

    fn keep(&mut self, wanted: &Wanted) -> anyhow::Result<()> {
        if self.open.as_ref().map(|(loan, _)| loan) != wanted.as_ref().map(|(loan, _)| loan) {
            self.close()?;
        }
        if self.open.is_none() {
            self.take_back_what_crashes_left();
        }
        let Some((loan, parsed)) = wanted else { return Ok(()) };
        // While the text does not load, the show goes on with the last that did.
        let copy = parsed.edited(&[Edit::Name(name_of(self.id))]).ok().filter(|copy| copy.verdict != Verdict::Error);
        let Some(copy) = copy else { return Ok(()) };
        if self.open.is_none() {
            let note = self.write_note(loan).map_err(FileError::writing(&self.note_path()))?;
            self.open = Some((loan.clone(), note));
        }
        files::write(&loan.copy, copy.text.as_bytes())?;
        if !loan.address.is_empty() && !std::mem::replace(&mut self.is_selected, true) {
            tell(&loan.address, "transport", "hold")?;
            std::thread::sleep(LOADING);
            tell(&loan.address, "preset", &name_of(self.id))?;
        }
        Ok(())
    }

    fn write_note(&self, loan: &Loan) -> io::Result<File> {
        fs::create_dir_all(&self.notes)?;
        let mut note = File::create(self.note_path())?;
        note.lock()?;
        note.write_all(&serde_json::to_vec(loan)?)?;
        Ok(note)
    }

    fn close(&mut self) -> Result<(), FileError> {
        if let Some((loan, _)) = &self.open {
            loan.take_back()?;
            (self.open, self.is_selected) = (None, false);
            fs::remove_file(self.note_path()).ok();
        }
        Ok(())
    }

    /// What cannot be removed now is tried again at the next start.
    fn take_back_what_crashes_left(&self) {
        let take_back = |path: &Path| -> anyhow::Result<()> {
            let (mut note, mut text) = (File::open(path)?, String::new());
            note.try_lock()?;
            note.read_to_string(&mut text)?;
            serde_json::from_str::<Loan>(&text)?.take_back()?;
            Ok(fs::remove_file(path)?)
        };
        fs::read_dir(&self.notes).into_iter().flatten().flatten().for_each(|note| drop(take_back(&note.path())));
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.close().ok();
    }
}

impl Loan {
    fn take_back(&self) -> Result<(), FileError> {
        if !self.address.is_empty() {
            // One that cannot be reached was never told to hold.
            tell(&self.address, "transport", "auto").ok();
        }
        match is_a_copy(&self.copy).then(|| fs::remove_file(&self.copy)) {
            Some(Err(error)) if error.kind() != io::ErrorKind::NotFound => Err(FileError::writing(&self.copy)(error)),
            _ => Ok(()),
        }
    }
}

/// One OSC message. The player never replies.
fn tell(address: &str, what: &str, word: &str) -> anyhow::Result<()> {
    let send = || -> anyhow::Result<()> {
        let player = address
            .to_socket_addrs()?
            .min_by_key(|found| found.is_ipv6())
            .ok_or(io::Error::from(io::ErrorKind::NotFound))?;
        let message = OscMessage { addr: format!("/rlx/v1/ctl/{what}"), args: vec![word.into()] };
        let socket = UdpSocket::bind(if player.is_ipv6() { "[::]:0" } else { "0.0.0.0:0" })?;
        socket.send_to(&rosc::encoder::encode(&OscPacket::Message(message))?, player)?;
        Ok(())
    };
    send().map_err(|cause| anyhow::anyhow!("cannot send to `{address}` ({cause}). An address is like 127.0.0.1:9001."))
}
