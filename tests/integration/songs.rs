//! Sound files: their levels against the engine's, every format, damage, and the command line.

use std::collections::HashMap;
use std::fs;

use serde::Deserialize;

use crate::support::*;

type Table<'a> = HashMap<&'a str, Vec<f32>>;

fn table(csv: &str) -> Table<'_> {
    columns(csv).into_iter().collect()
}

#[track_caller]
fn levels(folder: &Folder, name: &str) -> String {
    let run = run(folder.command("levels").arg(name));
    assert!(run.code == 0 && run.stderr.is_empty(), "{name}: {}", run.stderr);
    run.stdout
}

fn recording(name: &str) -> String {
    text_of(cases().join(format!("audio/{name}.frames.csv")))
}

fn assert_exact(found: &Table<'_>, recorded: &Table<'_>, case: &str) {
    for (&name, recorded) in recorded {
        assert_eq!(found[name].len(), recorded.len(), "{case}");
        for (frame, (found, recorded)) in (1..).zip(found[name].iter().zip(recorded)) {
            let error = (found - recorded).abs();
            let is_within = match name {
                "beat" | "beat_index" | "beat_in_bar" | "bar_index" => error == 0.0,
                "tempo" => error <= 0.02,
                "bar" => error.min(1.0 - error) <= 1e-3,
                _ if name.ends_with("_raw") => error <= 1e-3 * recorded + 1e-7,
                _ => error <= 1e-3 * recorded.abs().max(1.0),
            };
            assert!(is_within, "{case}: {name} is {found} on frame {frame}, not {recorded}");
        }
    }
}

/// For sound that has been resampled or compressed.
#[derive(Clone, Copy)]
struct Rule {
    rows: usize,
    level: f32,
    raw: f32,
    beats: f32,
    beat_frames: usize,
}

const CLOSE: Rule = Rule { rows: 1, level: 0.002, raw: 0.02, beats: 0.95, beat_frames: 1 };
const LOSSY: Rule = Rule { rows: 5, level: 0.04, raw: 0.1, beats: 0.8, beat_frames: 1 };
/// The encoder's delay is still there.
const LATE: Rule = Rule { level: f32::INFINITY, beat_frames: 3, ..LOSSY };

fn assert_like(found: &Table<'_>, recorded: &Table<'_>, rule: Rule, case: &str) {
    use emitter_studio::analysis::{mean, share};
    assert!(found["bass"].len().abs_diff(recorded["bass"].len()) <= rule.rows, "{case}");
    let pairs = |name: &str| Vec::from_iter(found[name].iter().copied().zip(recorded[name].iter().copied()));
    for name in "bass mid treb onset novelty balance spread bass_balance mid_balance treb_balance".split(' ') {
        let error = mean(pairs(name).iter().map(|(a, b)| (a - b).abs()));
        assert!(error <= rule.level, "{case}: {name} is out by {error}");
    }
    for name in ["bass_raw", "mid_raw", "treb_raw", "onset_raw"] {
        let (found, recorded): (Vec<f32>, Vec<f32>) = pairs(name).into_iter().unzip();
        assert_near(mean(found) / mean(recorded), 1.0, rule.raw, &format!("{case}: {name}"));
    }
    let (ours, theirs): (Vec<f32>, Vec<f32>) = pairs("beat").into_iter().unzip();
    let [ours, theirs] = [ours, theirs].map(|beats| Vec::from_iter((0..beats.len()).filter(|at| beats[*at] == 1.0)));
    for (these, those) in [(&ours, &theirs), (&theirs, &ours)] {
        let matched = share(these.iter().map(|this| those.iter().any(|that| this.abs_diff(*that) <= rule.beat_frames)));
        assert!(matched >= rule.beats, "{case}: {matched} of the beats");
    }
    let tempos = pairs("tempo").into_iter().filter(|(_, recorded)| *recorded > 0.0);
    assert!(share(tempos.map(|(found, recorded)| (found / recorded - 1.0).abs() <= 0.01)) >= 0.95, "{case}: tempo");
}

#[test]
fn every_signal_gives_the_engines_levels() {
    #[derive(Deserialize)]
    struct Signal {
        name: String,
        audio: String,
        r#match: String,
    }
    let signals: Vec<Signal> = serde_json::from_str(&text_of(cases().join("audio/audio.json"))).unwrap();
    assert_eq!(signals.len(), 9);
    for Signal { name, audio, r#match } in signals {
        let (found, recorded) =
            (levels(&Folder::new(), cases().join("audio").join(audio).to_str().unwrap()), recording(&name));
        match r#match.as_str() {
            "exact" => assert_exact(&table(&found), &table(&recorded), &name),
            _ => assert_like(&table(&found), &table(&recorded), CLOSE, &name),
        }
    }
}

#[test]
fn lossy_copies_give_nearly_the_same_levels() {
    let (folder, recorded) = (Folder::new().with_sound("song"), recording("audio_song"));
    for (args, rule) in [
        ("-b:a 160k a.mp3", LOSSY),
        ("-q:a 5 a.ogg", LOSSY),
        ("-b:a 128k a.opus", LOSSY),
        ("-b:a 160k -ar 44100 slower.mp3", LOSSY),
        ("-b:a 160k a.m4a", LOSSY),
        ("-b:a 160k a.aac", LATE),
        ("-f lavfi -i testsrc=d=1:s=64x36 -b:a 160k video.mp4", LOSSY),
        ("-q:a 2 -write_xing 0 bare.mp3", LATE),
    ] {
        folder.ffmpeg(&format!("-i song.flac {args}"));
        assert_like(&table(&levels(&folder, args.rsplit(' ').next().unwrap())), &table(&recorded), rule, args);
    }
}

#[test]
fn an_mp3_with_no_length_header_keeps_its_end() {
    // Its length is guessed from the first frames, which here are by far the largest.
    let (folder, mut rng) = (Folder::new(), fastrand::Rng::with_seed(1));
    let tone = |index: u32| [0.3 * (index as f32 * 0.01).sin(); 2];
    folder.write_sound(
        "a.wav",
        (0..480_000).map(|index| if index < 48_000 { [rng.f32() - 0.5, rng.f32() - 0.5] } else { tone(index) }),
    );
    folder.ffmpeg("-i a.wav -q:a 2 -write_xing 0 a.mp3");
    let bass = &table(&levels(&folder, "a.mp3"))["bass"].clone();
    assert!((600..=605).contains(&bass.len()) && bass[598] > 0.9, "{}", bass.len());
}

#[test]
fn joined_mp3s_and_trimmed_videos_have_the_length_that_players_give_them() {
    let folder = Folder::new().with_sound("song");
    let rows = |name: &str| levels(&folder, name).lines().count() - 1;
    folder.ffmpeg("-i song.flac -t 5 a.mp3 -t 5 -ar 44100 b.mp3");
    let [a, b] = ["a.mp3", "b.mp3"].map(|name| fs::read(folder.path(name)).unwrap());
    folder.write("joined.mp3", [&a[..], &a].concat());
    assert!(rows("a.mp3") == 300 && (600..610).contains(&rows("joined.mp3")));
    folder.write("mixed.mp3", [a, b].concat());
    folder.run("levels mixed.mp3").assert(0, "has only 0:05 of sound");

    folder.ffmpeg("-f lavfi -i testsrc=d=6:s=64x36 -i song.flac -t 6 whole.mp4");
    folder.ffmpeg("-ss 2 -i whole.mp4 -c copy trimmed.mp4");
    assert_eq!([rows("whole.mp4"), rows("trimmed.mp4")], [360, 240]);
}

#[test]
fn lossless_copies_with_tags_art_and_any_name_give_the_same_levels() {
    let folder = Folder::new().with_sound("stereo");
    let clean = levels(&folder, "stereo.flac");
    folder.ffmpeg("-f lavfi -i testsrc=s=600x600 -frames:v 1 art.png");
    let art = "-i art.png -map 0 -map 1 -c:v copy -disposition:v attached_pic";
    for args in [
        "a.wav".to_owned(),
        "-c:a pcm_s24le deep.wav".to_owned(),
        "-c:a pcm_f32le float.wav".to_owned(),
        "-write_id3v2 1 a.aiff".to_owned(),
        format!("{art} art.flac"),
        format!("{art} -c:a alac art.m4a"),
    ] {
        let (options, name) =
            args.rsplit_once(' ').map_or((String::new(), &*args), |(options, name)| (format!(" {options}"), name));
        folder.ffmpeg(&format!("-i stereo.flac{options} -metadata title=Größe♪ {name}"));
        assert!(levels(&folder, name) == clean, "{args}");
    }
    folder.write("tagged.flac", [&fs::read(folder.path("stereo.flac")).unwrap()[..], b"TAG", &[b' '; 125]].concat());
    assert!(levels(&folder, "tagged.flac") == clean);
    folder.write("piped.wav", folder.ffmpeg("-i stereo.flac -f wav -"));
    assert!(levels(&folder, "piped.wav") == clean);
    for name in ["no ending", "LOUD.FLAC", "really flac.mp3", "bass=1, mid=2.flac", "groove:1.flac", "歌 '$(x)'.flac"]
    {
        fs::copy(folder.path("stereo.flac"), folder.path(name)).unwrap();
        assert!(levels(&folder, name) == clean, "{name}");
    }
}

#[test]
fn each_channel_of_surround_sound_goes_to_its_side_in_every_codec() {
    let (folder, recorded) = (Folder::new().with_sound("surround"), recording("audio_surround"));
    for args in ["a.wav", "-c:a alac a.m4a", "-q:a 8 a.ogg", "-af channelmap=channel_layout=5.1 -b:a 640k a.opus"] {
        folder.ffmpeg(&format!("-i surround.flac {args}"));
        let found = levels(&folder, args.rsplit(' ').next().unwrap());
        for (name, tolerance) in [("balance", 0.04), ("mid_raw", 2e-4), ("bass_raw", 2e-3)] {
            let errors =
                table(&found)[name].iter().zip(&table(&recorded)[name]).map(|(a, b)| (a - b).abs()).collect::<Vec<_>>();
            assert_near(emitter_studio::analysis::mean(errors), 0.0, tolerance, &format!("{args}: {name}"));
        }
    }
}

#[test]
fn a_cut_off_file_gives_what_it_has_and_says_so() {
    let folder = Folder::new().with_sound("song");
    for args in ["a.wav", "a.aiff", "a.flac", "a.mp3", "a.ogg", "a.opus", "-movflags +faststart a.m4a"] {
        folder.ffmpeg(&format!("-i song.flac {args}"));
        let name = args.rsplit(' ').next().unwrap();
        let (whole, bytes) = (levels(&folder, name), fs::read(folder.path(name)).unwrap());
        folder.write(name, &bytes[..bytes.len() / 2]);
        let run = folder.run(&format!("levels {name}"));
        run.assert(0, &format!("{name} is cut off"));
        assert!((550..750).contains(&run.stdout.lines().count()), "{name}");
        assert!(run.stdout.lines().take(540).eq(whole.lines().take(540)), "{name}");
    }
}

#[test]
fn damage_in_the_middle_leaves_the_rest_in_time() {
    let (folder, recorded) = (Folder::new().with_sound("song"), recording("audio_song"));
    for name in ["a.flac", "a.ogg", "a.opus"] {
        folder.ffmpeg(&format!("-i song.flac {name}"));
        let mut bytes = fs::read(folder.path(name)).unwrap();
        bytes[60_000..63_000].fill(0x55);
        folder.write(name, bytes);
        let run = folder.run(&format!("levels {name}"));
        run.assert(0, "is damaged, first at 0:0");
        assert!(table(&run.stdout)["bass"].len().abs_diff(table(&recorded)["bass"].len()) <= 1, "{name}");
    }
}

#[test]
fn what_cannot_be_played_is_refused_with_the_cause() {
    let (folder, key) = (Folder::new().with_sound("mono"), "0".repeat(32));
    folder.write("empty.mp3", "");
    folder.write("page.mp3", "<html>Not found</html>");
    fs::copy(cases().join("audio/undeclared_he.aac"), folder.path("radio.aac")).unwrap();
    for args in [
        "-i mono.flac -t 0 none.wav",
        "-i mono.flac -ac 6 six.m4a",
        "-i mono.flac -c:a ac3 dolby.mp4",
        "-i radio.aac -c copy radio.m4a",
        "-f lavfi -i testsrc=d=1:s=64x36 mute.mp4",
        &format!("-i mono.flac -encryption_scheme cenc-aes-ctr -encryption_key {key} -encryption_kid {key} bought.m4a"),
    ] {
        folder.ffmpeg(args);
    }
    for (name, cause) in [
        ("empty.mp3", "it is empty"),
        ("page.mp3", "it is not in a sound format"),
        ("none.wav", "it holds no sound"),
        ("mute.mp4", "it holds no sound"),
        ("six.m4a", "AAC with more than two channels"),
        ("radio.aac", "HE-AAC"),
        ("radio.m4a", "HE-AAC"),
        ("dolby.mp4", "Dolby"),
        ("bought.m4a", "it is copy-protected"),
    ] {
        folder.run(&format!("levels {name}")).assert(2, &format!("Cannot play {name}: {cause}"));
    }
    folder.run("levels gone.mp3").assert(2, "there is no file `gone.mp3`");
    // Plain AAC at the rates of HE-AAC's core is not taken for it.
    for source in ["-i mono.flac -ar 22050", "-i mono.flac -ar 24000 -ac 2", "-f lavfi -i anullsrc=r=24000:d=3"] {
        folder.ffmpeg(&format!("{source} plain.aac"));
        levels(&folder, "plain.aac");
    }
}

#[test]
fn mangled_files_never_panic() {
    let (folder, mut rng) = (Folder::new().with_sound("mono"), fastrand::Rng::with_seed(2));
    for name in ["a.wav", "a.aiff", "a.flac", "a.mp3", "a.ogg", "a.opus", "a.m4a"] {
        folder.ffmpeg(&format!("-i mono.flac -t 0.4 {name}"));
        let clean = fs::read(folder.path(name)).unwrap();
        for round in 0..40 {
            let mut bytes = clean.clone();
            let (reach, is_from_end) =
                (if round % 2 == 0 { 80 } else { bytes.len() }, name == "a.m4a" && round % 4 == 0);
            for _ in 0..rng.usize(1..6) {
                let at = if is_from_end { clean.len() - rng.usize(1..700) } else { rng.usize(..reach) };
                bytes[at] = rng.choice([0, 1, 0x7f, 0xff]).unwrap();
            }
            let spec = emitter_studio::sim::DriveSpec::File(folder.write(name, bytes));
            if let Ok(drive) = spec.load(None, &Default::default(), |_| ()) {
                let signals = emitter_studio::sim::Signal::all;
                assert!(
                    (1..=drive.frames_left().unwrap()).all(|frame| drive.levels(frame, signals()).all(f32::is_finite))
                );
            }
        }
    }
}

#[test]
#[ignore = "it analyses an hour of sound"]
fn only_the_first_hour_is_used() {
    let folder = Folder::new();
    folder.ffmpeg("-f lavfi -i anullsrc=r=48000:cl=mono:d=3605 -compression_level 0 mix.flac");
    let run = folder.run("levels mix.flac --from 59:59");
    run.assert(0, "mix.flac is over an hour long");
    assert_eq!(run.stdout.lines().count(), 1 + 60);
}

#[test]
fn a_song_drives_as_its_printed_levels_do_from_any_start_and_then_falls_silent() {
    let folder = Folder::new().with_sound("song");
    folder.write("a.toml", preset("spawn_rate=200 + 900 * bin(0.3) + 500 * beat; size=1 + time + bar_phase"));
    let (whole, late) = (levels(&folder, "song.flac"), folder.run("levels song.flac --from 0:10.5").stdout);
    assert!(late.lines().skip(1).eq(whole.lines().skip(1 + 630)));
    folder.write("whole.csv", &whole);
    folder.write("late.csv", late);
    let objects = |drive: &str| folder.run(&format!("objects a.toml --time 3 --drive {drive}")).stdout;
    assert!(objects("song.flac").lines().count() > 50 && objects("song.flac") == objects("whole.csv"));
    for drive in ["song.flac --from 10.5", "whole.csv --from 10.5", "whole.csv --from 32.5"] {
        assert!(objects(drive) == objects("late.csv") && objects(drive) != objects("song.flac"), "{drive}");
    }
    let past_the_end = folder.run("levels song.flac --from 21 --duration 2").stdout;
    assert!(columns(&past_the_end).iter().all(|(_, levels)| levels.len() == 120 && levels[60..] == [0.0; 60]));
    folder.run("info a.toml --drive song.flac --from 30").assert(0, "hears only silence");
}

#[test]
fn findings_and_figures_are_about_the_song_and_no_further() {
    // Twenty seconds of quiet noise, and then four of loud.
    let (folder, mut rng) = (Folder::new(), fastrand::Rng::with_seed(1));
    folder.write_sound(
        "a.wav",
        (0..1_152_000).map(|index| [(rng.f32() - 0.5) * if index < 960_000 { 0.01 } else { 1.0 }; 2]),
    );
    folder.write(
        "a.toml",
        preset("spawn_rate=select(mid_raw > 0.002, 20000, 100); lifetime=1; gravity=0; launch_speed=0.5"),
    );
    for from in [0, 10] {
        let said = folder.run(&format!("check a.toml --drive a.wav --from {from}")).stdout;
        assert!(said.contains("pool-overflow") && said.contains("at 0:20"), "{said}");
    }
    folder.write("a.toml", preset("spawn_rate=select(mid_raw > 0, 100, 0); lifetime=1; gravity=0; launch_speed=0.5"));
    let population = folder.run("info a.toml --json --drive a.wav").json()["population"].as_f64().unwrap();
    assert_near(population as f32, 100.0, 2.0, "the mean, with no silence in it");
}

/// The times at which a picture lights up, and at which a sound starts.
fn flashes_and_clicks(folder: &Folder, name: &str, fps: f32) -> [Vec<f32>; 2] {
    let onsets = |is_on: Vec<bool>, rate: f32| {
        let gap = (rate / 4.0) as usize;
        let is_onset = |at: &usize| is_on[*at] && !is_on[at.saturating_sub(gap)..*at].contains(&true);
        (0..is_on.len()).filter(is_onset).map(|at| at as f32 / rate).collect()
    };
    let light = folder.ffmpeg(&format!("-i {name} -vf scale=1:1:flags=area -pix_fmt gray -f rawvideo -"));
    let sound = folder.ffmpeg(&format!("-i {name} -af aresample=async=1:first_pts=0 -ac 1 -f f32le -"));
    let is_loud = sound.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes).abs() > 0.2);
    [onsets(light.iter().map(|light| *light > 20).collect(), fps), onsets(is_loud.collect(), 48_000.0)]
}

#[test]
fn an_mp4_from_mid_song_has_each_click_with_its_flash() {
    let folder = Folder::new();
    let clicks = [1.0, 6.31, 7.777, 9.5].map(|secs| (secs * 48_000.0) as u32);
    let click = |index: u32| clicks.iter().any(|at| (*at..at + 48).contains(&index));
    folder.write_sound("clicks.wav", (0..480_000).map(|index| [0.9 * f32::from(click(index)); 2]));
    folder.write(
        "a.toml",
        preset(
            "spawn_rate=0; bg_bright=0.5 * (time_since_beat < 0.1) * (time_since_beat + beat > 0) * (beat_index > 0)",
        ),
    );
    let render = "render a.toml -o a.mp4 --size 64x36 --fps 60 --drive clicks.wav";
    for (args, start, length) in
        [("--from 5 --time 1 --duration 2", 6.0 - 1.0 / 60.0, 2.0), ("--from 5.5 --duration all", 5.5, 4.5)]
    {
        folder.run(&format!("{render} {args}")).assert(0, "");
        let [flashes, heard] = flashes_and_clicks(&folder, "a.mp4", 60.0);
        let expected = Vec::from_iter(
            clicks.map(|at| at as f32 / 48_000.0 - start).into_iter().filter(|at| (0.0..length).contains(at)),
        );
        assert_eq!((flashes.len(), heard.len()), (expected.len(), expected.len()), "{flashes:?} {heard:?}");
        for ((flash, heard), expected) in flashes.into_iter().zip(heard).zip(expected) {
            assert_near(heard, expected, 0.001, "the click");
            assert_near(flash, heard, 1.0 / 60.0, "its flash");
        }
        assert_eq!(folder.ffmpeg("-i a.mp4 -vf scale=1:1 -pix_fmt gray -f rawvideo -").len(), (length * 60.0) as usize);
    }
    assert_eq!(folder.names(), ["a.mp4", "a.toml", "clicks.wav"]);
    folder.run(&format!("{render} --from 9 --time 2 --duration all")).assert(2, "over before the first picture");
    folder.run("render a.toml -o a.mp4 --duration all").assert(2, "needs `--drive SONG`");
}
