//! Each way that an editor can lose work, with real files and really killed processes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, SystemTime};

use emitter_studio::files;
use emitter_studio::preset::{Edit, Emitter, Param, file};
use emitter_studio::sim::Drive;
use emitter_studio::workspace::{Action, Answer, Change, CompareWith, Places, Purpose, Question, Side, Workspace};

use crate::edits::{SPELLINGS, random_edit, spellings_with_a_layer};
use crate::support::*;
use crate::waiting::wait_until;

pub fn start(home: &Path) -> Workspace {
    Workspace::new(&Places::under(home))
}

fn editing(folder: &Folder) -> (Workspace, PathBuf) {
    let (mut workspace, path) = (start(&folder.path("home")), folder.write("a.toml", preset("size=1")));
    workspace.perform(opening(&path));
    (workspace, path)
}

/// As [`editing`], once the file is watched and the library has read it for its recent shelf. Windows lets no
/// other program replace a file in the moment that it is being read.
fn watching(folder: &Folder) -> (Workspace, PathBuf) {
    let (mut workspace, path) = editing(folder);
    tick_until(&mut workspace, |workspace| !workspace.library.shelves().is_empty());
    (workspace, path)
}

fn set_size(workspace: &mut Workspace, size: f32) {
    workspace.perform(Action::Change(Change::of([Edit::Base(Param::Size.of(Emitter::Main), size)])));
}

fn save(workspace: &mut Workspace) {
    workspace.perform(Action::Save);
}

pub fn tick_until(workspace: &mut Workspace, is_done: impl Fn(&Workspace) -> bool) {
    wait_until(|| {
        workspace.tick();
        is_done(workspace)
    });
}

pub fn settle(workspace: &mut Workspace) {
    tick_until(workspace, Workspace::is_settled);
}

/// As when the window closes.
pub fn stop(mut workspace: Workspace) {
    settle(&mut workspace);
}

/// Runs the named test again in a process of its own, where [`victims_folder`] gives `folder`.
fn spawn_victim(test: &str, folder: &Folder) -> Child {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command
        .args(["--exact", &format!("losing_work::{test}")])
        .env("VICTIMS_FOLDER", folder.path(""))
        .stdout(Stdio::null())
        .spawn()
        .unwrap()
}

fn victims_folder() -> Option<PathBuf> {
    std::env::var_os("VICTIMS_FOLDER").map(PathBuf::from)
}

fn kill(mut victim: Child) {
    victim.kill().unwrap();
    victim.wait().unwrap();
}

#[test]
fn any_edits_then_undo_restore_the_bytes() {
    let (mut rng, folder) = (fastrand::Rng::with_seed(8), Folder::new());
    let mut workspace = start(&folder.path("home"));
    let layered = spellings_with_a_layer();
    for (index, text) in
        SPELLINGS.into_iter().chain(layered.iter().map(String::as_str)).chain(["size = 2\r\n"]).enumerate()
    {
        workspace.perform(opening(&folder.write(&format!("{index}.toml"), text)));
        let mut texts = vec![text.to_owned()];
        for _ in 0..150 {
            workspace.perform(Action::Change(Change::of([random_edit(&mut rng)])));
            texts.resize(workspace.document().head() + 1, workspace.document().text().to_owned());
        }
        for head in (2..texts.len()).rev().chain([0, texts.len() - 1, 0]) {
            workspace.perform(Action::GoToStep(head));
            assert_eq!(workspace.document().text(), texts[head]);
        }
        assert!(texts.len() > 50 && !workspace.document().is_dirty());
    }
}

#[test]
fn the_history_forgets_its_oldest_steps_and_knows_where_the_file_was_saved() {
    let folder = Folder::new();
    let (mut workspace, _) = editing(&folder);
    (2..=10_002_u16).for_each(|size| set_size(&mut workspace, size.into()));
    assert_eq!((workspace.document().step_count(), workspace.document().saved_head()), (10_000, None));
    workspace.perform(Action::GoToStep(0));
    assert!(workspace.document().text() == preset("size=2") && workspace.document().is_dirty());
    workspace.perform(Action::Redo);
    save(&mut workspace);
    workspace.perform(Action::Redo);
    assert!(workspace.document().saved_head() == Some(1) && workspace.document().is_dirty());
    set_size(&mut workspace, 3.0);
    assert!(!workspace.document().is_dirty());
}

#[test]
fn a_failed_save_keeps_the_old_file_and_the_edits_and_says_why() {
    let folder = Folder::new();
    let (mut workspace, path) = editing(&folder);
    set_size(&mut workspace, 2.0);
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    workspace.perform(Action::Close(workspace.document().id));
    workspace.perform(Action::Answer(Answer::Accept));
    assert!(workspace.prompts.question().unwrap().lines()[0].contains("read-only"));
    workspace.perform(Action::Answer(Answer::Cancel));

    workspace.perform(Action::UsePath {
        purpose: Purpose::Save(workspace.document().id, Side::A),
        path: Some(folder.path("gone/a.toml")),
        is_confirmed: false,
    });
    assert!(workspace.prompts.question().unwrap().lines()[0].contains("no such file or folder"));
    assert_eq!((folder.read("a.toml"), workspace.document().text()), (preset("size=1"), preset("size=2").as_str()));
    assert!(workspace.document().is_dirty() && workspace.document().path() == Some(&path));
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    use std::os::unix::process::CommandExt;

    use super::*;

    #[test]
    fn running_out_of_room_or_rights_leaves_the_old_file_and_nothing_else() {
        let (folder, tools) = (Folder::new(), Folder::new());
        let (path, program) = (folder.write("a.toml", preset("size=1")), env!("CARGO_BIN_EXE_emitter-studio"));
        let full = run(Command::new("sh")
            .args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" set \"$1\" size=2", program])
            .arg(&path));
        assert!(full.code == 2 && full.stderr.contains("Cannot write"), "{}", full.stderr);

        // Root may write anywhere, so it lends the job, and a copy of the program, to nobody.
        wait_until(|| Command::new("cp").arg(program).arg(tools.path("studio")).status().unwrap().success());
        [(&tools, 0o755), (&folder, 0o555)]
            .iter()
            .for_each(|(folder, mode)| fs::set_permissions(folder.path(""), PermissionsExt::from_mode(*mode)).unwrap());
        let (mut command, owner) = (Command::new(tools.path("studio")), fs::metadata(&path).unwrap().uid());
        let forbidden = run(command.arg("set").arg(&path).arg("size=2").uid(if owner == 0 { 65534 } else { owner }));
        assert!(forbidden.code == 2 && forbidden.stderr.contains("permission"), "{}", forbidden.stderr);
        assert_eq!((folder.read("a.toml"), folder.names()), (preset("size=1"), vec!["a.toml".to_owned()]));
        fs::set_permissions(folder.path(""), PermissionsExt::from_mode(0o755)).unwrap();
    }

    #[test]
    fn a_change_is_noticed_through_links_and_after_the_folder_is_replaced() {
        let (folder, elsewhere) = (Folder::new(), Folder::new());
        fs::create_dir(elsewhere.path("real")).unwrap();
        let target = elsewhere.write("real/a.toml", preset("size=1"));
        symlink(&target, folder.path("link.toml")).unwrap();
        fs::hard_link(&target, elsewhere.path("twin")).unwrap();
        let mut workspace = start(&folder.path("home"));
        workspace.perform(opening(&folder.path("link.toml")));
        let mut wait_for =
            |size: &str| tick_until(&mut workspace, |workspace| workspace.document().text() == preset(size));
        wait_for("size=1");
        elsewhere.write("twin", preset("size=2"));
        wait_for("size=2");
        fs::rename(elsewhere.write("new", preset("size=3")), &target).unwrap();
        wait_for("size=3");
        fs::rename(elsewhere.path("real"), elsewhere.path("old")).unwrap();
        fs::create_dir(elsewhere.path("real")).unwrap();
        elsewhere.write("real/a.toml", preset("size=4"));
        wait_for("size=4");
    }

    #[test]
    fn saving_keeps_permissions_and_follows_a_link_which_is_the_same_tab() {
        let folder = Folder::new();
        let target = folder.write("real.toml", preset("size=1"));
        fs::set_permissions(&target, PermissionsExt::from_mode(0o640)).unwrap();
        symlink("real.toml", folder.path("link.toml")).unwrap();
        let mut workspace = start(&folder.path("home"));
        workspace.perform(opening(&folder.path("link.toml")));
        set_size(&mut workspace, 2.0);
        save(&mut workspace);
        assert!(folder.path("link.toml").is_symlink() && folder.read("real.toml") == preset("size=2"));
        assert_eq!(fs::metadata(&target).unwrap().mode() & 0o777, 0o640);
        workspace.perform(opening(&target));
        assert_eq!(workspace.tabs.all().len(), 1);
    }
}

#[test]
fn a_kill_in_mid_save_leaves_the_old_file_or_the_new() {
    let versions = ["a", "b"].map(|filler| filler.repeat(500_000));
    if let Some(folder) = victims_folder() {
        versions
            .iter()
            .cycle()
            .take(20_000)
            .for_each(|text| files::write(&folder.join("a.toml"), text.as_bytes()).unwrap());
    }
    for round in 0..8 {
        let folder = Folder::new();
        let victim = spawn_victim("a_kill_in_mid_save_leaves_the_old_file_or_the_new", &folder);
        wait_until(|| folder.path("a.toml").exists());
        std::thread::sleep(Duration::from_micros(700 * round));
        kill(victim);
        assert!(versions.contains(&folder.read("a.toml")));
        assert_eq!(file::presets_in(&folder.path("")).unwrap(), [folder.path("a.toml")]);
    }
}

#[test]
fn unsaved_work_outlives_a_kill_and_is_left_alone_until_then() {
    const HALF_TYPED: &str = "system = \"emi";
    if let Some(folder) = victims_folder() {
        let mut workspace = start(&folder.join("home"));
        workspace.perform(opening(&folder.join("a.toml")));
        set_size(&mut workspace, 2.0);
        workspace.perform(Action::New);
        workspace.perform(Action::Adjust(Change::Text { text: HALF_TYPED.to_owned(), label: "Typing".to_owned() }));
        tick_until(&mut workspace, |_| false);
    }
    let (folder, copies) = (Folder::new(), |folder: &Folder| {
        fs::read_dir(folder.path("home/recovery"))
            .map_or(0, |entries| entries.flatten().filter(|entry| files::has_extension(&entry.path(), "json")).count())
    });
    folder.write("a.toml", preset("size=1"));
    let victim = spawn_victim("unsaved_work_outlives_a_kill_and_is_left_alone_until_then", &folder);
    wait_until(|| copies(&folder) == 1);
    let mut second_studio = start(&folder.path("home"));
    second_studio.tick();
    assert!(second_studio.prompts.question().is_none());
    drop(second_studio);
    kill(victim);

    start(&folder.path("home")).perform(Action::Answer(Answer::Cancel));
    // A process that another test is starting can hold the lock for a moment, between its fork and its exec.
    let mut workspace = start(&folder.path("home"));
    wait_until(|| {
        workspace.prompts.question().is_some()
            || std::mem::replace(&mut workspace, start(&folder.path("home"))).prompts.question().is_some()
    });
    assert!(matches!(workspace.prompts.question(), Some(Question::Recover { titles }) if titles.len() == 2));
    workspace.perform(Action::Answer(Answer::Accept));
    let texts: Vec<&str> = workspace.tabs.all().iter().map(|document| document.text()).collect();
    assert_eq!((texts, folder.read("a.toml")), (vec![preset("size=2").as_str(), HALF_TYPED], preset("size=1")));
    assert!(workspace.tabs.all().iter().all(|document| document.is_dirty()));

    workspace.perform(Action::Quit);
    [Answer::Accept, Answer::Decline].into_iter().for_each(|answer| workspace.perform(Action::Answer(answer)));
    workspace.tick();
    assert!(workspace.may_quit());
    drop(workspace);
    assert_eq!((copies(&folder), folder.read("a.toml")), (0, preset("size=2")));
}

#[test]
fn a_clean_document_reloads_as_a_step_even_after_a_rename_with_an_older_time() {
    let folder = Folder::new();
    let (mut workspace, path) = watching(&folder);
    let other = folder.write("new", preset("size=3"));
    fs::File::options().write(true).open(&other).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    fs::rename(other, &path).unwrap();
    tick_until(&mut workspace, |workspace| workspace.document().text() == preset("size=3"));
    assert!(!workspace.document().is_dirty() && workspace.prompts.question().is_none());
    workspace.perform(Action::Undo);
    assert!(workspace.document().text() == preset("size=1") && workspace.document().is_dirty());
}

#[test]
fn an_edited_document_asks_and_save_checks_again() {
    let folder = Folder::new();
    let (mut workspace, _) = editing(&folder);
    set_size(&mut workspace, 2.0);
    folder.write("a.toml", preset("size=3"));
    save(&mut workspace);
    assert!(matches!(workspace.prompts.question(), Some(Question::Overwrite { .. })));
    workspace.perform(Action::Answer(Answer::Cancel));

    folder.write("a.toml", preset("size=4"));
    tick_until(&mut workspace, |workspace| {
        matches!(workspace.prompts.question(), Some(Question::ChangedOnDisk { .. }))
    });
    workspace.perform(Action::Answer(Answer::Cancel));
    assert_eq!((folder.read("a.toml"), workspace.document().text()), (preset("size=4"), preset("size=2").as_str()));
    save(&mut workspace);
    workspace.perform(Action::Answer(Answer::Accept));
    assert!(folder.read("a.toml") == preset("size=2") && !workspace.document().is_dirty());
}

#[test]
fn work_on_b_is_still_asked_about_while_a_does_not_load() {
    let folder = Folder::new();
    let (mut workspace, _) = editing(&folder);
    workspace.perform(Action::Compare(CompareWith::Param(Param::Size.of(Emitter::Main))));
    workspace.perform(Action::Change(Change::Edit {
        side: Side::B,
        edits: vec![Edit::Base(Param::Size.of(Emitter::Main), 9.0)],
        label: None,
    }));
    workspace.perform(Action::Change(Change::Text { text: "\"".to_owned(), label: String::new() }));
    workspace.perform(Action::LeaveComparison);
    assert!(matches!(workspace.prompts.question(), Some(Question::UnsavedB { .. })));
    assert_eq!(workspace.document().unsaved_b(), Some(preset("size=9").as_str()));
}

#[test]
fn work_that_was_let_go_and_then_edited_again_is_asked_about_again() {
    let folder = Folder::new();
    let (mut workspace, _) = editing(&folder);
    let first = workspace.document().id;
    set_size(&mut workspace, 2.0);
    workspace.perform(Action::New);
    set_size(&mut workspace, 5.0);
    [Action::Quit, Action::Answer(Answer::Decline), Action::Answer(Answer::Accept), Action::Activate(first)]
        .into_iter()
        .for_each(|action| workspace.perform(action));
    set_size(&mut workspace, 3.0);
    let purpose = workspace.prompts.path_request.take().unwrap().purpose;
    workspace.perform(Action::UsePath { purpose, path: Some(folder.path("b.toml")), is_confirmed: false });
    assert!(matches!(workspace.prompts.question(), Some(Question::Unsaved { id, .. }) if *id == first));
}

#[test]
fn a_deleted_file_stays_open_and_unsaved() {
    let folder = Folder::new();
    let (mut workspace, path) = watching(&folder);
    fs::remove_file(path).unwrap();
    tick_until(&mut workspace, |workspace| workspace.document().is_dirty());
    save(&mut workspace);
    assert_eq!(folder.read("a.toml"), preset("size=1"));
}

#[test]
fn save_as_adds_the_extension_and_asks_if_that_name_exists() {
    let folder = Folder::new();
    let (mut workspace, _) = editing(&folder);
    folder.write("v1.2.toml", "precious");
    for (answer, expected) in [(Answer::Cancel, "precious".to_owned()), (Answer::Accept, preset("size=1"))] {
        workspace.perform(Action::UsePath {
            purpose: Purpose::Save(workspace.document().id, Side::A),
            path: Some(folder.path("v1.2")),
            is_confirmed: true,
        });
        workspace.perform(Action::Answer(answer));
        assert_eq!(folder.read("v1.2.toml"), expected);
    }
}

#[test]
fn saving_text_that_the_engine_refuses_says_so() {
    let folder = Folder::new();
    let (mut workspace, _) = editing(&folder);
    workspace.perform(Action::Change(Change::Text { text: "size = 2".to_owned(), label: String::new() }));
    save(&mut workspace);
    assert!(folder.read("a.toml") == "size = 2" && workspace.prompts.notice.unwrap().text.contains("refuse"));
}

#[test]
fn files_that_saving_would_damage_open_as_copies() {
    let folder = Folder::new();
    let mut workspace = start(&folder.path("home"));
    for (name, bytes, says) in [
        ("latin.toml", &b"system = \"emitter\"\n# caf\xe9"[..], "Line 2"),
        ("a.particle.json", b"{\"drag\": 1}", "drag"),
    ] {
        workspace.perform(opening(&folder.write(name, bytes)));
        assert!(workspace.prompts.question().unwrap().lines().concat().contains(says));
        assert!(workspace.document().path().is_none() && workspace.document().a().parsed.preset.is_some());
        workspace.perform(Action::Answer(Answer::Cancel));
    }
}

#[test]
fn the_last_run_comes_back_and_damaged_settings_never_stop_it() {
    let folder = Folder::new();
    let (mut workspace, path) = editing(&folder);
    workspace.perform(opening(&folder.write("b.toml", preset(""))));
    workspace.perform(opening(&path));
    (workspace.settings.ui_scale, workspace.settings.layout.params_width) = (1.5, 400.0);
    workspace.perform(Action::ChooseDrive("bass=0.5,bin3=1".parse().unwrap()));
    workspace.tick();
    let (drive, settings) = (workspace.playback.drive().clone(), workspace.settings.clone());
    // They are written once they have settled, without waiting for the end.
    wait_until(|| start(&folder.path("home")).settings == settings);
    let again = start(&folder.path("home"));
    assert_eq!(
        (again.tabs.all().len(), again.document().path(), again.playback.drive()),
        (2, Some(path.as_path()), &drive)
    );

    for damaged in [
        "",
        "\0\u{1}",
        "[1]",
        r#"{"ui_scale": 1e30, "display": {"size": "0x0"}, "tabs": 7, "drive": "gone.csv", "timeline_secs": 0}"#,
    ] {
        folder.write("home/settings.json", damaged);
        let workspace = start(&folder.path("home"));
        assert!(
            workspace.settings.ui_scale <= 2.5
                && workspace.playback.drive() == &Drive::default()
                && workspace.document().title() == "Fountain"
        );
    }
}
