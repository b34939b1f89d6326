//! Commands that must change only what was asked for, and say what they cannot do.

use emitter_studio::lint::Checker;
use emitter_studio::preset::{Group, ParsedPreset};
use serde_json::{Value, json};

use crate::support::*;

#[test]
fn files_that_are_not_presets_are_never_repaired() {
    let names = ["not_presets/editor.toml", "not_presets/site.toml"];
    let folder = Folder::new().with_fault(names[0]).with_fault(names[1]);
    let run = folder.run("check --fix not_presets");
    assert!(run.code == 1 && run.stdout.matches("not a Ritmolux preset").count() == 2, "{}", run.stdout);
    assert_eq!(folder.run("set not_presets/editor.toml size=2").code, 1);
    assert_eq!(names.map(|name| folder.read(name)), names.map(fault));
    for text in [
        "system = 'linux'\n[params]\nthreads = 4\nsize = 2",
        "size = 12\rfont = 'Inter'\r",
        "zoom = 2\nsize = 9\n[window]\nx = 1",
    ] {
        assert!(!ParsedPreset::new(text).needs_repair(), "{text}");
    }
}

#[test]
fn set_leaves_a_latch_that_is_no_longer_used_and_says_so() {
    let folder = Folder::new().with_fault("latch.toml");
    folder.run("set latch.toml spawn_rate=100+bass").assert(0, "latch `shell`. It is now unused");
    assert_eq!(folder.read("latch.toml"), fault("latch.toml").replace("120 * shell", "100+bass"));
}

#[test]
fn many_writers_at_once_all_keep_their_edits() {
    let folder = Folder::new();
    folder.write("a.toml", preset(""));
    let keys: Vec<&str> = Group::Backdrop.params().map(|param| param.key()).collect();
    let writers: Vec<_> =
        keys.iter().map(|key| folder.command(&format!("set a.toml {key}=1")).spawn().unwrap()).collect();
    assert!(writers.into_iter().all(|mut writer| writer.wait().unwrap().success()));
    assert_eq!((scene_of(&folder.read("a.toml")).preset.bindings.len(), folder.names().len()), (keys.len(), 1));
}

#[test]
fn a_megabyte_of_lone_carriage_returns_is_repaired() {
    let parsed = ParsedPreset::new(format!("system = 'emitter'\r{}[params]\rsize = '2'\n", "# a\r".repeat(250_000)));
    assert!(parsed.preset.is_some() && !parsed.repaired_text().contains('\r'));
    assert_eq!(Checker::default().check(&parsed)[0].span.start, 18);
}

#[test]
fn a_preset_that_the_player_would_pass_over_is_reported() {
    let folder = Folder::new();
    folder.write("Sky.TOML", preset(""));
    assert_eq!(folder.run("check . --json").json()[0]["findings"][0]["code"], "wrong-extension");
}

#[test]
fn a_mistyped_command_gets_a_suggestion_and_no_window() {
    for args in ["chek a.toml", "chek a.toml --json", "Check"] {
        Folder::new().run(args).assert(2, "did you mean `check`?");
    }
    Folder::new().run("export a.toml").assert(2, "the commands are check, review, info");
}

fn converted(effect: &Value) -> (Run, Folder) {
    let folder = Folder::new();
    folder.write("a.particle.json", effect.to_string());
    (folder.run("convert a.particle.json a.toml"), folder)
}

#[test]
fn json_that_is_not_an_effect_is_refused() {
    let folder = Folder::new().with_fault("package.json");
    folder.run("convert package.json x.toml").assert(1, "not an effect");
    assert_eq!(folder.names(), ["package.json"]);
    converted(&json!({ "compilerOptions": {} })).0.assert(1, "not an effect");
}

#[test]
fn no_value_of_an_effect_is_dropped_in_silence() {
    let folder = Folder::new().with_fault("gravity_object.particle.json");
    folder.run("convert gravity_object.particle.json x.toml").assert(0, "Dropped: gravity, which is not");
    for (effect, named) in [
        (json!({ "drag": 0, "gravty": 3 }), "gravty"),
        (json!({ "emission": { "rate": 3 } }), "emission.rate"),
        (json!({ "startSpeed": { "min": "1" } }), "startSpeed.min"),
        (json!({ "startSize": 2 }), "startSize"),
        (json!({ "space": "2D" }), "space"),
        (json!({ "shape": { "type": "polyline", "points": [[0, 0], "x"] } }), "shape.points"),
    ] {
        converted(&effect).0.assert(0, named);
    }
    converted(&json!({ "emission": { "bursts": [{ "count": "many" }] } })).0.assert(1, "emission.bursts[0].count");
}

#[test]
fn a_null_in_an_effect_is_absent() {
    let nulls = json!({
        "drag": null, "name": null, "forces": null, "shape": null, "maxParticles": null, "subEmitters": null,
        "emission": { "bursts": null, "fillPool": null }, "startSpeed": { "min": null },
    });
    let [(run, with), (plain, without)] = [nulls, json!({})].map(|effect| converted(&effect));
    assert_eq!((run.code, run.stderr, with.read("a.toml")), (0, plain.stderr, without.read("a.toml")));
}

#[cfg(windows)]
#[test]
fn a_save_waits_for_a_file_that_is_briefly_held_open() {
    use std::os::windows::fs::OpenOptionsExt;

    // Others may read it; or read and write it, but not replace it.
    for sharing in [1, 3] {
        let folder = Folder::new();
        let path = folder.write("a.toml", "old");
        let held = std::fs::File::options().read(true).share_mode(sharing).open(&path).unwrap();
        std::thread::spawn(move || {
            std::thread::sleep(std::time::Duration::from_millis(200));
            drop(held);
        });
        emitter_studio::files::write(&path, b"new").unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), b"new");
    }
}

#[test]
fn a_preset_is_saved_at_a_path_longer_than_windows_once_allowed() {
    let (folder, name) = (Folder::new(), format!("{}a.toml", "a_long_name_for_a_folder/".repeat(12)));
    std::fs::create_dir_all(folder.path(&name).parent().unwrap()).unwrap();
    folder.write(&name, preset("size=1"));
    assert_eq!(folder.run(&format!("set {name} size=2")).code, 0);
    assert_eq!(folder.read(&name), preset("size=2"));
}

#[cfg(unix)]
mod unix {
    use std::fs;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    use std::process::Command;

    use emitter_studio::preset::{Edit, Emitter, Param};
    use emitter_studio::workspace::{Action, Answer, Change, Question};

    use super::*;
    use crate::losing_work::start;

    #[test]
    fn a_file_keeps_its_owner_its_attributes_and_its_other_names() {
        for is_linked in [false, true] {
            let folder = Folder::new();
            let path = folder.write("a.toml", preset("size=1.000001"));
            // Only root may give a file away, and not every disk has attributes. What could be set must be kept.
            chown(&path, Some(65534), Some(100)).ok();
            xattr::set(&path, "user.tag", b"blue").ok();
            fs::set_permissions(&path, PermissionsExt::from_mode(0o640)).unwrap();
            is_linked.then(|| fs::hard_link(&path, folder.path("b.toml")).unwrap());
            let identity = || {
                let metadata = fs::metadata(&path).unwrap();
                (metadata.uid(), metadata.gid(), metadata.mode(), metadata.nlink(), xattr::get(&path, "user.tag").ok())
            };
            let before = identity();
            for size in ["2", "2.000000001+bass"] {
                folder.run(&format!("set a.toml size={size}")).assert(0, "");
                assert_eq!(identity(), before);
                assert!(folder.names().iter().all(|name| folder.read(name) == preset(&format!("size={size}"))));
            }
        }
    }

    #[test]
    fn an_output_that_leads_to_a_preset_is_refused() {
        let folder = Folder::new();
        let (path, other) = (folder.write("q.toml", preset("")), folder.write("other.toml", preset("")));
        symlink(&path, folder.path("q.png")).unwrap();
        fs::hard_link(&path, folder.path("hard.png")).unwrap();
        symlink(&other, folder.path("other.png")).unwrap();
        symlink(&other, folder.path("other.particle.json")).unwrap();
        folder.run("render q.toml -o q.png").assert(2, "same file as q.toml");
        folder.run("render q.toml -o hard.png").assert(2, "same file as q.toml");
        folder.run("render q.toml -o other.png").assert(2, "link to other.toml");
        folder.run("convert q.toml other.particle.json --force").assert(2, "link to other.toml");
        assert_eq!([folder.read("q.toml"), folder.read("other.toml")], [preset(""), preset("")]);
    }

    fn make_pipe(folder: &Folder, name: &str) {
        assert!(Command::new("mkfifo").arg(folder.path(name)).status().unwrap().success());
    }

    #[test]
    fn a_named_pipe_is_refused_and_not_waited_for() {
        let folder = Folder::new();
        make_pipe(&folder, "f.toml");
        for args in ["set f.toml size=2", "info f.toml", "check ."] {
            folder.run(args).assert(2, "not an ordinary file");
        }
        let mut workspace = start(&folder.path("home"));
        workspace.perform(opening(&folder.path("f.toml")));
        assert!(workspace.prompts.question().unwrap().lines()[0].contains("not an ordinary file"));
    }

    #[test]
    fn saving_over_a_file_that_can_no_longer_be_read_asks_first() {
        let folder = Folder::new();
        let (mut workspace, path) = (start(&folder.path("home")), folder.write("a.toml", preset("")));
        workspace.perform(opening(&path));
        workspace.perform(Action::Change(Change::of([Edit::Base(Param::Size.of(Emitter::Main), 2.0)])));
        // Root can read any file, but nobody can read a link to itself.
        fs::remove_file(&path).unwrap();
        symlink(&path, &path).unwrap();
        workspace.perform(Action::Save);
        assert!(matches!(workspace.prompts.question(), Some(Question::Overwrite { .. })) && path.is_symlink());
        workspace.perform(Action::Answer(Answer::Decline));
        assert!(
            workspace.prompts.question().unwrap().lines()[0].contains("Cannot read") && workspace.document().is_dirty()
        );
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_full_stderr_changes_no_exit_code() {
        let folder = Folder::new();
        folder.write("bare.toml", "size = 2");
        folder.write("broken.toml", preset("size=1 +"));
        for (args, code) in [
            ("info bare.toml", 0),
            ("convert bare.toml a.particle.json", 0),
            ("info broken.toml", 1),
            ("info gone.toml", 2),
            ("chek", 2),
            ("check --fix bare.toml", 0),
        ] {
            let full = fs::File::options().write(true).open("/dev/full").unwrap();
            assert_eq!(
                folder.command(args).stdout(std::process::Stdio::null()).stderr(full).status().unwrap().code(),
                Some(code),
                "{args}"
            );
        }
    }
}
