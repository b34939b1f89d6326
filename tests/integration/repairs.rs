//! Files as people write them.

use emitter_studio::lint::{Checker, Code};
use emitter_studio::preset::{ParsedPreset, Verdict, file};

const HEAD: &str = "system = \"emitter\"\n[params]\n";

#[test]
fn plain_slips_are_named_and_repaired() {
    for (written, cause, repaired) in [
        ("size = 1.5", "only in quotes", "size = \"1.5\""),
        ("size = 1 + clamp(bass, 0, 1) # big", "only in quotes", "size = \"1 + clamp(bass, 0, 1)\" # big"),
        ("size = '0,5'", "comma", "size = '0.5'"),
        ("size = 0,5\r\nspin = \"1\"", "comma", "size = \"0.5\"\r\nspin = \"1\""),
        ("size = \"0,5 + min(1,2)\"", "comma", "size = \"0.5 + min(1,2)\""),
        ("size = \"1e-3\"", "exponent", "size = \"0.001\""),
        ("size = 2E2", "exponent", "size = \"200\""),
        ("size = 1_000", "`_`", "size = \"1000\""),
        ("size = “2”", "curly", "size = \"2\""),
        ("size = \"Bass × 2\"", "`*`", "size = \"bass * 2\""),
        ("shape = \"Star\"", "not a name", "shape = \"3\""),
        ("shape = disc", "not a name", "shape = \"0\""),
        ("[smoothing]\nsize = \"0.2\"", "without quotes", "[smoothing]\nsize = 0.2"),
        ("[smoothing]\nsize = .5", "each side", "[smoothing]\nsize = 0.5"),
        (
            "[smoothing]\nsize = { Attack = 0, release = 1 }",
            "exactly",
            "[smoothing]\nsize = { attack = 0, release = 1 }",
        ),
        ("[palette]\nname = \"Ice\"", "lower case", "[palette]\nname = \"ice\""),
        (
            "[palette]\nstops = [{at=0,color=\"#Fa0\"},{at=1,colour=\"#000000\"}]",
            "six hex",
            "[palette]\nstops = [{at=0,color=\"#ffaa00\"},{at=1,color=\"#000000\"}]",
        ),
    ] {
        let parsed = ParsedPreset::new(format!("{HEAD}{written}"));
        assert_eq!(parsed.verdict, Verdict::Error, "{written}");
        assert_eq!(parsed.repaired_text(), format!("{HEAD}{repaired}"));
        assert!(parsed.preset.is_some() && parsed.repairable[0].message.contains(cause), "{:?}", parsed.repairable);
    }
}

#[test]
fn a_bare_list_of_params_gets_its_header() {
    let parsed = ParsedPreset::new("# jet\nsource_width = 0\nname = \"Jet\"\nshape = disc\n");
    assert_eq!(
        parsed.repaired_text(),
        "# jet\nsystem = \"emitter\"\nname = \"Jet\"\n\n[params]\nsource_width = \"0\"\nshape = \"0\"\n"
    );
    assert_eq!(ParsedPreset::new("System = \"Emitter\"").repaired_text(), "system = \"emitter\"");
}

#[test]
fn only_params_go_under_the_new_heading_and_repairs_build_on_each_other() {
    let parsed = ParsedPreset::new("trails = 0.5\rauthor = \"Ann\"\rpalette = { name = \"Ice\" }\rsize = 2\r");
    assert_eq!(
        parsed.repaired_text(),
        "system = \"emitter\"\nauthor = \"Ann\"\npalette = { name = \"ice\" }\n\n[params]\ntrails = \"0.5\"\nsize = \"2\"\n"
    );
}

#[test]
fn a_key_in_the_wrong_case_beside_the_right_one_is_left_alone() {
    let rest = "\n[palette]\nname = \"ice\"\nName = \"My ice\"\nSTOPS = 1";
    assert_eq!(ParsedPreset::new(format!("{HEAD}size = 1{rest}")).repaired_text(), format!("{HEAD}size = \"1\"{rest}"));
}

#[test]
fn what_is_unclear_is_not_guessed() {
    for written in [
        "size = \"1,000\"",
        "size = 1,000",
        "size = true",
        "size = nan",
        "shape = \"blob\"",
        "size = \"star\"",
        "size =",
    ] {
        let parsed = ParsedPreset::new(format!("{HEAD}{written}"));
        assert!(parsed.preset.is_none() && !parsed.needs_repair(), "{written}");
        assert!(parsed.fault().unwrap().span.start >= HEAD.len());
    }
}

#[test]
fn findings_of_the_repaired_text_point_into_the_text_as_written() {
    let text = "size = 2\nlifetime = 99\n";
    let findings = Checker::default().check(&ParsedPreset::new(text));
    let clamped = findings.iter().find(|finding| finding.code == Code::Clamped).unwrap();
    assert_eq!(&text[clamped.span.clone()], "lifetime = 99");
}

#[test]
fn every_fault_is_reported_at_once() {
    let parsed =
        ParsedPreset::new(format!("name = 1\n{HEAD}size = \"1 +\"\nspin = \"foo\"\n[palette]\nname = \"sunset\""));
    assert_eq!(parsed.problems.len(), 4);
}

#[test]
fn other_encodings_are_told_so_with_the_place() {
    let parsed = file::interpret(b"system = \"emitter\"\nname = \"caf\xe9\"").unwrap_err();
    assert_eq!((parsed.verdict, parsed.problems[0].span.start), (Verdict::Error, 30));
    assert!(parsed.problems[0].message.contains("not UTF-8"));
}
