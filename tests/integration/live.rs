//! The working copy in the player's folder. The folder and the listener are the tests' own.

use std::fs;
use std::net::UdpSocket;
use std::time::Duration;

use emitter_studio::preset::{Edit, Emitter, Param, ParsedPreset, Verdict};
use emitter_studio::workspace::{Action, Answer, Change, Places, Workspace};
use rosc::OscPacket;

use crate::losing_work::tick_until;
use crate::support::*;
use crate::waiting::wait_until;

struct Player {
    presets: Folder,
    home: Folder,
    socket: UdpSocket,
}

impl Player {
    fn new() -> Self {
        let (presets, socket) = (Folder::new(), UdpSocket::bind("127.0.0.1:0").unwrap());
        presets.write("emitter_mine.toml", preset("size=2"));
        Self { presets, home: Folder::new(), socket }
    }

    fn studio(&self) -> Workspace {
        Workspace::new(&Places { player: Some(self.presets.path("")), ..Places::under(&self.home.path("")) })
    }

    fn live(&self, gives_address: bool) -> Workspace {
        let mut studio = self.studio();
        studio.perform(opening(&self.presets.path("emitter_mine.toml")));
        if gives_address {
            studio.perform(Action::ChoosePlayerAddress(format!(" {} ", self.socket.local_addr().unwrap())));
        }
        studio.perform(Action::GoLive(true));
        self.wait_for_copy(&mut studio, "size = \"2\"");
        studio
    }

    fn copy(&self) -> Option<String> {
        let name =
            self.presets.names().into_iter().find(|name| name != "emitter_mine.toml" && name.ends_with(".toml"))?;
        fs::read_to_string(self.presets.path(&name)).ok()
    }

    fn wait_for_copy(&self, studio: &mut Workspace, holding: &str) {
        studio.tick();
        wait_until(|| self.copy().is_some_and(|text| text.contains(holding)));
    }

    fn hears(&self, within: Duration) -> Option<String> {
        let mut bytes = [0; 256];
        self.socket.set_read_timeout(Some(within)).unwrap();
        let length = self.socket.recv(&mut bytes).ok()?;
        let OscPacket::Message(message) = rosc::decoder::decode_udp(&bytes[..length]).unwrap().1 else { panic!() };
        Some(format!("{} {}", message.addr, message.args[0].clone().string().unwrap()))
    }

    fn hears_next(&self) -> String {
        self.hears(Duration::from_secs(60)).unwrap()
    }

    fn assert_as_it_was(&self) {
        assert_eq!((self.presets.names().len(), self.presets.read("emitter_mine.toml")), (1, preset("size=2")));
    }
}

#[test]
fn the_copy_follows_edits_always_loads_and_goes_with_the_switch() {
    let player = Player::new();
    let mut studio = player.live(false);
    assert_eq!(ParsedPreset::new(player.copy().unwrap()).player_name, Some(studio.live.name()));
    studio.perform(Action::Adjust(Change::of([Edit::Expression(Param::Size.of(Emitter::Main), "1 + bass".into())])));
    player.wait_for_copy(&mut studio, "1 + bass");
    let typing = |text: &str| Action::Change(Change::Text { text: text.to_owned(), label: String::new() });
    studio.perform(typing(&preset("size=1 +")));
    studio.tick();
    std::thread::sleep(Duration::from_millis(300));
    assert!(player.copy().unwrap().contains("1 + bass"));
    studio.perform(typing("size = 3.5"));
    player.wait_for_copy(&mut studio, "3.5");
    assert_eq!(ParsedPreset::new(player.copy().unwrap()).verdict, Verdict::Ok);

    studio.perform(Action::GoLive(false));
    studio.tick();
    wait_until(|| player.copy().is_none());
    drop(studio);
    player.assert_as_it_was();
    assert_eq!(player.hears(Duration::from_millis(50)), None);
}

#[test]
fn with_an_address_the_copy_is_selected_and_the_rotation_is_given_back_at_exit() {
    let player = Player::new();
    let studio = player.live(true);
    assert_eq!(player.hears_next(), "/rlx/v1/ctl/transport hold");
    assert_eq!(player.hears_next(), format!("/rlx/v1/ctl/preset {}", studio.live.name()));
    drop(studio);
    assert_eq!(player.hears_next(), "/rlx/v1/ctl/transport auto");
    player.assert_as_it_was();
}

#[test]
fn a_copy_that_a_crash_left_is_removed_and_a_running_studios_is_not() {
    let player = Player::new();
    let running = player.live(true);
    drop(player.studio());
    let files =
        [player.presets.path(""), player.home.path("live")].into_iter().flat_map(|it| fs::read_dir(it).unwrap());
    let files = Vec::from_iter(files.map(|file| file.unwrap().path()).map(|path| (fs::read(&path).unwrap(), path)));
    assert_eq!(files.len(), 3);
    drop(running);
    (0..3).for_each(|_| drop(player.hears_next()));

    files.into_iter().for_each(|(bytes, path)| fs::write(path, bytes).unwrap());
    drop(player.studio());
    player.assert_as_it_was();
    assert_eq!(player.hears_next(), "/rlx/v1/ctl/transport auto");
}

#[test]
fn a_folder_that_is_not_found_can_be_chosen_and_a_bad_address_is_named() {
    let player = Player::new();
    let mut studio = Workspace::new(&Places::under(&player.home.path("")));
    studio.perform(Action::ChoosePlayerAddress("9001".to_owned()));
    studio.perform(Action::GoLive(true));
    studio.perform(Action::Answer(Answer::Accept));
    let purpose = studio.prompts.path_request.take().unwrap().purpose;
    studio.perform(Action::UsePath { purpose, path: Some(player.presets.path("")), is_confirmed: false });
    player.wait_for_copy(&mut studio, "Emitter Studio live");
    tick_until(&mut studio, |studio| {
        studio.prompts.notice.as_ref().is_some_and(|notice| notice.text.contains("cannot send to `9001`"))
    });
    let shelves = studio.library.shelves();
    assert!(shelves.iter().flat_map(|shelf| &shelf.entries).all(|entry| !entry.title.contains("live")));
}
