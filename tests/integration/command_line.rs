//! The commands, their output and their exit codes.

use serde_json::{Value, json};

use crate::support::*;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("good.toml", preset("launch_speed=2.6; gravity=1.3; size=1 + bass"));
    folder.write("pops.toml", preset("source_y=0"));
    folder.write("bare.toml", "system = \"emitter\"\r\n[params]\r\nsize = 1.5\r\n");
    folder.write("broken é.toml", preset("size=1 + bas"));
    folder.write("swarm.toml", "system = \"swarm\"\n[params]\nwhatever = \"1\"\n");
    folder
}

#[test]
fn exit_codes_tell_a_bad_file_from_a_bad_call() {
    let folder = folder();
    for (args, code) in [
        ("check good.toml swarm.toml --strict", 0),
        ("check pops.toml", 0),
        ("check pops.toml --strict", 1),
        ("check bare.toml", 1),
        ("check .", 1),
        ("check good.toml missing.toml", 2),
        ("info bare.toml", 0),
        ("info swarm.toml", 1),
        ("objects good.toml --frame 0", 2),
        ("objects good.toml --frame 999999999", 2),
        ("objects good.toml --drive bas=1", 2),
        ("render good.toml -o a.png --size 9000x10", 2),
        ("render good.toml -o a.gif --duration 1e9", 2),
        ("render good.toml -o a.jpg", 2),
        ("render good.toml -o nowhere/a.png", 2),
        ("completions zsh", 0),
    ] {
        assert_eq!(folder.run(args).code, code, "{args}");
    }
}

#[test]
fn check_prints_the_place_the_line_and_the_fix() {
    let out = folder().run("check pops.toml").stdout;
    assert!(out.starts_with("pops.toml:4:1: warning[spawn-pop]: "), "{out}");
    assert!(out.contains("source_y = \"0\"") && out.contains("fix: Set spawn fade to 0.35"), "{out}");
}

#[test]
fn check_json_has_an_entry_for_each_file() {
    let report: Value = serde_json::from_str(&folder().run("check . --json").stdout).unwrap();
    let verdicts: Vec<&Value> = report.as_array().unwrap().iter().map(|file| &file["engine"]).collect();
    assert_eq!(verdicts, ["error", "error", "ok", "ok", "unknown"]);
    let message = "In `size`, there is no variable `bas`; did you mean `bass`?";
    assert_eq!(
        report[1]["findings"],
        json!([{ "code": "load-error", "severity": "error", "line": 4, "column": 13, "message": message }])
    );
}

#[test]
fn fix_makes_repairs_and_nothing_else() {
    let folder = folder();
    assert_eq!(folder.run("check bare.toml pops.toml --fix").code, 0);
    assert_eq!(folder.read("bare.toml"), "system = \"emitter\"\r\n[params]\r\nsize = \"1.5\"\r\n");
    assert_eq!(folder.read("pops.toml"), preset("source_y=0"));
}

#[test]
fn playing_a_repairable_file_says_so_and_leaves_it() {
    let folder = folder();
    let run = folder.run("objects bare.toml --time 1");
    assert!(run.code == 0 && run.stderr.contains("repaired") && folder.read("bare.toml").contains("= 1.5"));
    assert!(run.stdout.starts_with("birth,death,x,y,size,angle,r,g,b\n"));
    assert_eq!(run.stdout, folder.run("objects bare.toml --frame 60").stdout);
}

#[test]
fn info_gives_the_figures() {
    let folder = folder();
    let info: Value = serde_json::from_str(&folder.run("info good.toml --json").stdout).unwrap();
    assert_eq!((&info["crest_y"], &info["time_to_crest"]), (&json!(1.48), &json!(2)));
    assert!(folder.run("info good.toml").stdout.contains("2.60 − 1.12 = 1.48"));
}

#[test]
fn set_writes_all_or_nothing() {
    let folder = folder();
    let before = folder.read("good.toml");
    for args in ["gravity=2 gravty=1", "gravity=2 size=1+", "gravity=NaN", "gravity", "size=x"] {
        assert_eq!(
            (folder.run(&format!("set good.toml {args}")).code, folder.read("good.toml")),
            (2, before.clone()),
            "{args}"
        );
    }
    assert_eq!(folder.run("set good.toml gravity=1e-3 size=0,5 --base").code, 0);
    assert_eq!(folder.read("good.toml"), preset("launch_speed=2.6; gravity=0.001; size=0.5 + bass"));
    assert!(folder.run("set good.toml size=2").stderr.contains("no longer moves"));
    assert_eq!(folder.read("good.toml"), preset("launch_speed=2.6; gravity=0.001; size=2"));
}

#[test]
fn convert_overwrites_nothing_unasked_and_keeps_an_effects_id() {
    let folder = folder();
    assert!(folder.run("convert good.toml a.particle.json").stderr.contains("Dropped: "));
    let first = folder.read("a.particle.json");
    assert_eq!(folder.run("convert pops.toml a.particle.json").code, 2);
    assert_eq!(folder.run("convert a.particle.json a.particle.json --force").code, 2);
    assert_eq!(folder.run("convert good.toml a.particle.json --force").code, 0);
    assert_eq!(folder.read("a.particle.json"), first);
    assert_eq!(folder.run("convert a.particle.json back.toml").code, 0);
    assert!(folder.read("back.toml").contains("gravity = \"1.3\""));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_adapter_only_render_fails_and_it_says_what_to_install() {
    let folder = folder();
    let without_drivers = |args| {
        run(folder.command(args).envs(
            ["VK_DRIVER_FILES", "VK_ICD_FILENAMES", "__EGL_VENDOR_LIBRARY_FILENAMES"].map(|name| (name, "/nothing")),
        ))
    };
    let render = without_drivers("render good.toml -o a.png");
    assert!(render.code == 2 && render.stderr.contains("mesa-vulkan-drivers"), "{}", render.stderr);
    assert_eq!(without_drivers("info good.toml").code, 0);
}
