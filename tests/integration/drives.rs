//! The groove, `levels`, and CSV files as people save them.

use crate::support::*;

#[test]
fn the_groove_matches_its_recording() {
    let (recording, printed) =
        (text_of(cases().join("groove_120.frames.csv")), Folder::new().run("levels groove --duration 8").stdout);
    let ours = columns(&printed);
    assert_eq!(ours.len(), 22 + 64);
    for (name, recorded) in columns(&recording) {
        let (_, levels) = ours.iter().find(|(column, _)| *column == name).expect(name);
        assert_eq!(levels.len(), recorded.len());
        for (level, recorded) in levels.iter().zip(recorded) {
            assert_near(*level, recorded, 1e-4 * recorded.abs() + 1e-6, name);
        }
    }
}

#[test]
fn every_tempo_has_its_hits_and_levels_within_their_scale() {
    for (drive, hits) in [("groove:20:0", 35), ("groove:128:0.5", 224), ("groove:280", 490), ("groove:400", 400)] {
        let printed = Folder::new().run(&format!("levels {drive}")).stdout;
        for (name, levels) in columns(&printed) {
            assert_eq!(levels.len(), 3600);
            match name {
                "beat" => assert_eq!(levels.iter().sum::<f32>(), hits as f32, "{drive}"),
                "bass" | "mid" | "treb" | "onset" | "bar" | "bar_phase" => {
                    assert!(levels.iter().all(|level| (0.0..=1.0).contains(level)), "{name} of {drive}");
                }
                _ => assert!(levels.iter().all(|level| level.is_finite()), "{name} of {drive}"),
            }
        }
    }
}

#[test]
fn printed_levels_are_the_same_drive() {
    let folder = Folder::new();
    folder.write("a.toml", preset("spawn_rate=900 * bin(0.3) + 500 * beat; size=1 + onset_raw * 900"));
    folder.write("a.csv", folder.run("levels groove:133:0.7 --duration 5").stdout);
    assert_eq!(
        folder.run("objects a.toml --drive a.csv").stdout,
        folder.run("objects a.toml --drive groove:133:0.7").stdout
    );
    assert_eq!(folder.run("levels a.csv").stdout, folder.read("a.csv"));
    assert_eq!(folder.run("levels a.csv --duration 7").stdout.lines().count(), 421);
}

#[test]
fn titles_comments_and_remarks_are_read_past_and_an_open_quote_is_refused() {
    let bass = |name: &str| {
        let run = Folder::new().with_fault(name).run(&format!("levels {name}"));
        run.assert(0, "");
        columns(&run.stdout).swap_remove(0).1
    };
    assert_eq!(
        ["comment_above.csv", "title_tempo.csv", "remark_808.csv"].map(bass),
        [vec![0.1], vec![0.1], vec![0.1, 0.2]]
    );
    let folder = Folder::new().with_fault("open_quote.csv").with_fault("show_bass.toml");
    folder.run("info show_bass.toml --drive open_quote.csv --frame 3").assert(2, "open_quote.csv:3: a quote");
}

#[test]
fn a_huge_header_or_endless_titles_are_refused() {
    let folder = Folder::new();
    folder.write("wide.csv", format!("bass{}\n1", ",x".repeat(3_000_000)));
    folder.write("titles.csv", format!("{}bass\n1", "a title\n".repeat(800_000)));
    folder.run("levels wide.csv").assert(2, "wide.csv:1: this line is over the limit");
    folder.run("levels titles.csv").assert(2, "first 1,000");
}
