//! Playing and listening, against a real PulseAudio server of the test's own with a null sink.

use std::io::Read;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use emitter_studio::audio::{Input, SoundSystem};
use emitter_studio::expr::Variable;
use emitter_studio::sim::DriveSpec;
use emitter_studio::workspace::{Action, Places, Purpose, SoundSettings, Workspace};

use crate::support::*;

const RATE: f64 = 48_000.0;

/// Ends its process when dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

struct Stage {
    workspace: Workspace,
    server: Option<Process>,
    folder: Folder,
    /// These tests keep real time, so they do not crowd each other.
    _turn: MutexGuard<'static, ()>,
}

impl Stage {
    fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let (_turn, folder) = (TURN.lock().unwrap_or_else(PoisonError::into_inner), Folder::new());
        let places =
            Places { sound: SoundSystem::Server(folder.path("socket")), ..Places::under(&folder.path("home")) };
        let mut stage = Self { workspace: Workspace::new(&places), server: None, folder, _turn };
        stage.start_server();
        stage
    }

    fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("PULSE_SERVER", format!("unix:{}", self.folder.path("socket").display()));
        command
            .env("HOME", self.folder.path(""))
            .env("XDG_RUNTIME_DIR", self.folder.path(""))
            .env_remove("XDG_CONFIG_HOME");
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    fn start_server(&mut self) {
        let mut server = self.tool("pulseaudio");
        server.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm=yes"]);
        server.args(["-L", "module-null-sink sink_name=speakers rate=48000 format=float32le norewinds=1"]);
        server.args(["-L", "module-null-source source_name=microphone description=Microphone"]);
        server.args([
            "-L",
            &format!("module-native-protocol-unix socket={} auth-anonymous=1", self.folder.path("socket").display()),
        ]);
        self.server = Some(Process(server.spawn().expect("tests/run installs it")));
        self.run_until(|stage| stage.tool("pactl").arg("info").status().unwrap().success());
    }

    /// One frame of the window.
    fn step(&mut self) {
        std::thread::sleep(Duration::from_millis(4));
        self.workspace.tick();
        self.workspace.follow_clock();
    }

    #[track_caller]
    fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !is_done(self) {
            assert!(Instant::now() < deadline, "it never happened");
            self.step();
        }
    }

    /// Returns the frame that was shown at each moment.
    fn run_for(&mut self, secs: f64) -> Vec<(Instant, u32)> {
        let (start, mut shown) = (Instant::now(), Vec::new());
        while start.elapsed().as_secs_f64() < secs {
            self.step();
            shown.push((Instant::now(), self.frame()));
        }
        shown
    }

    fn frame(&self) -> u32 {
        self.workspace.playback.transport.playhead().frame
    }

    /// Its left channel is a ramp, so that each sample tells its own place.
    fn play_ramp(&mut self) {
        let path = self.folder.write_sound("ramp.wav", (0..RAMP).map(|index| [index as f32 / RAMP as f32, 0.5]));
        self.workspace.perform(Action::OpenAny(path));
        self.run_until(|stage| stage.workspace.playback.loading().is_none());
    }
}

const RAMP: u32 = 1 << 21;

/// What comes out of the speakers, taken by another program.
struct Recorder {
    _process: Process,
    taken: Arc<Mutex<Taken>>,
}

#[derive(Default)]
struct Taken {
    bytes: Vec<u8>,
    /// How many samples had come by each moment.
    arrivals: Vec<(Instant, usize)>,
}

impl Recorder {
    fn start(stage: &mut Stage) -> Self {
        let mut parec = stage.tool("parec");
        parec.args([
            "-d",
            "speakers.monitor",
            "--format=float32le",
            "--rate=48000",
            "--channels=2",
            "--latency-msec=4",
        ]);
        let mut process = Process(parec.stdout(Stdio::piped()).spawn().unwrap());
        let (mut out, taken) = (process.0.stdout.take().unwrap(), Arc::<Mutex<Taken>>::default());
        let shared = Arc::clone(&taken);
        std::thread::spawn(move || {
            let mut block = [0; 65_536];
            while let Ok(count @ 1..) = out.read(&mut block) {
                let Taken { bytes, arrivals } = &mut *shared.lock().unwrap();
                bytes.extend(&block[..count]);
                arrivals.push((Instant::now(), bytes.len() / 8));
            }
        });
        stage.run_until(|_| taken.lock().unwrap().arrivals.len() > 50);
        Self { _process: process, taken }
    }

    fn samples(&self) -> Vec<[f32; 2]> {
        self.taken.lock().unwrap().bytes.as_chunks::<8>().0.iter().copied().map(bytemuck::cast).collect()
    }

    /// For each moment at which the ramp was heard at full volume, how many frames the picture was ahead of it.
    fn leads(&self, shown: &[(Instant, u32)]) -> Vec<f64> {
        let (samples, arrivals) = (self.samples(), self.taken.lock().unwrap().arrivals.clone());
        let lead = |&(moment, frame): &(Instant, u32)| {
            // A block can only be late, so the promptest of those nearby tells the time.
            let since = |at: Instant| (moment - arrivals[0].0).as_secs_f64() - (at - arrivals[0].0).as_secs_f64();
            let nearby = arrivals.iter().filter(|(at, _)| since(*at).abs() < 0.1);
            let index = nearby.map(|(at, count)| (*count as f64 + since(*at) * RATE) as usize).max()?;
            let [place, _] = *samples.get(index).filter(|[_, gain]| *gain == 0.5)?;
            // From the middle of the frame.
            Some(f64::from(frame) - 0.5 - f64::from(place) * f64::from(RAMP) / 800.0)
        };
        shown.iter().filter_map(lead).collect()
    }
}

/// A busy machine can hold the test up between a look and its time, and a loop wraps, so a few may be out.
#[track_caller]
fn assert_ahead_by(leads: Vec<f64>, frames: f64, what: &str) {
    let within = leads.iter().filter(|lead| (*lead - frames).abs() <= 1.0).count();
    assert!(leads.len() >= 20 && 10 * within >= 9 * leads.len(), "{what}: {leads:.2?}");
}

#[test]
fn sound_and_picture_are_within_a_frame_after_play_seek_loop_and_pause() {
    let mut stage = Stage::new();
    let recorder = Recorder::start(&mut stage);
    let compare = |stage: &mut Stage, ahead: f64, what: &str| {
        stage.run_for(0.5);
        let shown = stage.run_for(1.0);
        stage.run_for(0.2);
        assert_ahead_by(recorder.leads(&shown), ahead, what);
        shown
    };
    stage.play_ramp();
    compare(&mut stage, 0.0, "playing");

    stage.workspace.perform(Action::Seek(1500));
    assert!(compare(&mut stage, 0.0, "after a seek")[0].1 > 1500);
    let is_sought = |[[place, _], [next, _]]: &&[[f32; 2]; 2]| *place > 0.5 && next - place == 1.0 / RAMP as f32;
    let sought = recorder.samples().array_windows().find(is_sought).unwrap()[0][0];
    assert_near(sought * RAMP as f32, 1499.0 * 800.0 + 240.0, 2.0, "the end of the fade in");

    [Action::SetLoop([601, 645]), Action::Seek(601)].into_iter().for_each(|action| stage.workspace.perform(action));
    let shown = compare(&mut stage, 0.0, "in a loop");
    assert!(shown.iter().all(|(_, frame)| (601..=645).contains(frame)));
    let (samples, pass) = (recorder.samples(), 45 * 800);
    assert!(samples[samples.len() - pass..] == samples[samples.len() - 2 * pass..][..pass], "each pass is the same");

    stage.workspace.playback.transport.set_loop(None);
    stage.run_for(0.3);
    stage.workspace.playback.transport.set_playing(false);
    stage.run_until(|stage| !stage.workspace.playback.is_moving());
    stage.run_for(0.3);
    let samples = recorder.samples();
    let last = samples.iter().rfind(|[_, gain]| *gain == 0.5).unwrap()[0] * RAMP as f32 / 800.0;
    assert_near(stage.frame() as f32 - 0.5, last, 1.0, "where it paused");
    assert_eq!(samples[samples.len() - 4800..], [[0.0; 2]; 4800]);

    stage.workspace.playback.transport.set_playing(true);
    compare(&mut stage, 0.0, "after a pause");
    stage.workspace.perform(Action::ChooseSound(SoundSettings { latency_ms: 200.0, ..Default::default() }));
    compare(&mut stage, -12.0, "waiting for wireless speakers");

    for (sound, gain) in [
        (SoundSettings { volume: 0.5, ..Default::default() }, 0.125),
        (SoundSettings { is_muted: true, ..Default::default() }, 0.0),
    ] {
        stage.workspace.perform(Action::ChooseSound(sound));
        stage.run_until(|_| recorder.samples().last().unwrap()[1] == 0.5 * gain);
    }
    let steepest = recorder
        .samples()
        .array_windows()
        .map(|[a, b]| (a[0] - b[0]).abs().max((a[1] - b[1]).abs()))
        .fold(0.0, f32::max);
    assert!(steepest < 0.01, "something clicked, by {steepest}");
}

#[test]
fn playing_goes_on_when_the_server_dies_and_the_sound_comes_back_with_it() {
    let mut stage = Stage::new();
    stage.play_ramp();
    stage.run_until(|stage| stage.frame() > 30 && stage.workspace.playback.sound_trouble().is_none());
    stage.server = None;
    stage.run_until(|stage| stage.workspace.playback.sound_trouble().is_some());
    let shown = stage.run_for(1.0);
    let [(start, first), (end, last)] = [shown[0], shown[shown.len() - 1]];
    assert_near((last - first) as f32, 60.0 * (end - start).as_secs_f32(), 3.0, "frames by the wall");

    stage.start_server();
    let recorder = Recorder::start(&mut stage);
    stage.run_until(|_| recorder.samples().last().unwrap()[1] == 0.5);
    stage.run_for(0.5);
    let shown = stage.run_for(1.0);
    stage.run_for(0.2);
    assert!(shown[0].1 > last && stage.workspace.playback.sound_trouble().is_none());
    assert_ahead_by(recorder.leads(&shown), 0.0, "on the new server");
}

#[test]
fn a_device_that_stands_still_does_not_hold_the_picture() {
    let mut stage = Stage::new();
    stage.play_ramp();
    stage.run_until(|stage| stage.frame() > 30 && stage.workspace.playback.sound_trouble().is_none());
    assert!(stage.tool("pactl").args(["suspend-sink", "speakers", "1"]).status().unwrap().success());
    stage.run_until(|stage| stage.workspace.playback.sound_trouble().is_some());
    let shown = stage.run_for(5.0);
    assert_near((shown[shown.len() - 1].1 - shown[0].1) as f32, 300.0, 40.0, "frames by the wall");
}

#[test]
fn listening_to_a_known_signal_gives_its_levels_and_keeps_nothing_until_it_is_saved() {
    let mut stage = Stage::new();
    // Bass on the left and a quieter treble on the right, each a whole number of waves to a hop.
    let wave = |index: u32, waves: u32| (std::f32::consts::TAU * (index * waves % 512) as f32 / 512.0).sin();
    let path = stage
        .folder
        .write_sound("tones.wav", (0..48_000 * 30).map(|index| [0.4 * wave(index, 1), 0.1 * wave(index, 60)]));
    let expected = DriveSpec::File(path.clone()).load(None, &Default::default(), |_| ()).unwrap().inputs(100);
    let _player = Process(stage.tool("paplay").arg("--latency-msec=300").arg(path).spawn().unwrap());
    stage.run_for(0.3);
    assert!(stage.workspace.playback.drive().song().is_none());

    stage.workspace.perform(Action::Listen(Input::Computer));
    let heard = |stage: &Stage| stage.workspace.playback.drive().inputs(stage.frame());
    stage.run_until(|stage| stage.frame() > 90 && heard(stage)[Variable::BassRaw] > 0.0);
    stage.run_for(0.5);
    assert_eq!(stage.frame(), stage.workspace.playback.transport.last_frame(), "the picture is live");
    stage.workspace.perform(Action::StopListening);
    let frames = stage.frame();
    for variable in [
        Variable::BassRaw,
        Variable::TrebRaw,
        Variable::Bass,
        Variable::Balance,
        Variable::TrebBalance,
        Variable::Spread,
    ] {
        assert_near(heard(&stage)[variable], expected[variable], 0.01 * expected[variable].abs(), variable.name());
    }
    stage.workspace.perform(Action::Seek(20));
    stage.run_for(0.3);
    assert_eq!((stage.frame(), stage.workspace.playback.transport.last_frame()), (20, frames));
    let kept = std::fs::read_dir(stage.folder.path("home")).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(kept.into_iter().all(|name| name == "settings.json" || name == "recovery" || name == "thumbnails"));

    let (recorded, saved) = (stage.workspace.playback.drive().clone(), stage.folder.path("kept.wav"));
    stage.workspace.perform(Action::UsePath {
        purpose: Purpose::SaveRecording(Box::new(recorded.song().unwrap().clone())),
        path: Some(saved.clone()),
        is_confirmed: false,
    });
    stage.run_until(|stage| stage.workspace.playback.drive().path() == Some(&saved));
    let reopened = DriveSpec::File(saved.clone()).load(None, &Default::default(), |_| ()).unwrap();
    assert!((1..=frames).all(|frame| reopened.inputs(frame) == recorded.inputs(frame)));
    assert_eq!(stage.workspace.settings.recent_songs, [saved]);
}

#[test]
fn listening_to_an_input_that_goes_away_keeps_what_was_heard() {
    let mut stage = Stage::new();
    stage.workspace.perform(Action::LookForInputs);
    stage.run_until(|stage| stage.workspace.listener.inputs().is_some());
    let inputs = stage.workspace.listener.inputs().unwrap().clone().unwrap();
    assert_eq!(Vec::from_iter(inputs.iter().map(Input::name)), ["Microphone"]);
    stage.workspace.perform(Action::Listen(inputs[0].clone()));
    stage.run_until(|stage| stage.workspace.playback.transport.is_live() && stage.frame() > 30);
    assert!(stage.tool("pactl").args(["unload-module", "module-null-source"]).status().unwrap().success());
    stage.run_until(|stage| stage.workspace.listener.input().is_none());
    assert!(stage.workspace.prompts.notice.as_ref().unwrap().text.contains("The sound device has gone"));
    assert!(stage.workspace.playback.drive().song().unwrap().frames() > 30);
}
