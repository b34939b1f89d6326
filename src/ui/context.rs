//! What a panel may look at, and how it asks for things.

use egui::{Button, Response, Ui};
use lucide_icons::Icon;

use super::Command;
use super::number_field::Entered;
use super::scene_view::SceneView;
use super::widgets::IconButton;
use crate::analysis::{Crest, Moment, TimelineStats};
use crate::lint::Finding;
use crate::preset::{Address, Edit, Emitter, Param, Preset, Values};
use crate::sim::{Emitters, Monitor, Scene, clock};
use crate::workspace::{Action, Change, Document, Side, Workspace};

pub const FORECAST_SECS: u32 = 4;

pub enum Request {
    Action(Action),
    /// The whole text, as typing in the text view has left it.
    Type(String),
    Command(Command),
    RevealParam(Address),
    /// A byte offset in the text.
    RevealText(usize),
    Sweep(Address),
    Copy(crate::preset::Clip),
    /// The section of this name has been opened, or closed.
    RememberFold(&'static str, bool),
    /// On the timeline.
    ShowLane(Address),
}

/// One side at the playhead, for the emitter that is being edited.
pub struct CurrentFrame {
    pub scene: Scene,
    pub values: Values,
    /// Before fallbacks and clamps.
    pub raw: Values,
    pub crest: Option<Crest>,
    pub live_count: usize,
    /// The values and the live count of the emitter that is not being edited, if there are two.
    pub other: Option<(Values, usize)>,
    /// The raw values to come, frame by frame, of the param that was asked for.
    pub forecast: Vec<f32>,
}

impl CurrentFrame {
    pub fn of(emitters: &mut Emitters, emitter: Emitter, frame: u32, forecast_of: Option<Address>) -> Self {
        let other = emitters.scene().preset.has(emitter.other()).then(|| emitters.of(emitter.other()).at(frame));
        let other = other.map(|snapshot| (snapshot.values, snapshot.objects().len()));
        let simulation = emitters.of(emitter);
        let scene = simulation.scene().clone();
        let mut raw = simulation.evaluator().through(frame).all_raw(frame);
        // What comes after the end of a song is not known while it is still growing.
        let end = scene.drive.song_frames_left().unwrap_or(u32::MAX);
        let ahead = frame..=end.clamp(frame, frame + FORECAST_SECS * clock::FRAMES_PER_SECOND);
        let forecast = forecast_of
            .map_or_default(|param| ahead.map(|frame| simulation.evaluator().raw(frame, param.param())).collect());
        let snapshot = simulation.at(frame);
        let (mut values, live_count) = (snapshot.values, snapshot.objects().len());
        // The line that paints an area is somewhere else on each frame, and controls want the area.
        let height = Param::SourceY.of(emitter);
        if let Some(painted) = scene.preset.painted(emitter).filter(|_| scene.preset.is_painted(height)) {
            for values in [&mut values, &mut raw] {
                (values[Param::SourceY], values[Param::SourceWidth]) = (scene.preset.base(height), painted.width);
            }
        }
        Self { crest: Crest::of(&Moment::new(&scene, values)), scene, values, raw, live_count, other, forecast }
    }

    pub fn preset(&self) -> &Preset {
        &self.scene.preset
    }

    /// `param` as it acts on the emitter that this is a frame of.
    pub fn address(&self, param: Param) -> Address {
        param.of(self.values.emitter())
    }

    pub fn emitter(&self) -> Emitter {
        self.values.emitter()
    }

    pub fn moment(&self) -> Moment<'_> {
        Moment::new(&self.scene, self.values)
    }

    /// Moves the base so that `param` has the value `wanted` at this moment.
    pub fn edit_to(&self, param: Param, wanted: f32) -> Edit {
        Edit::shift(self.preset(), self.address(param), self.raw[param], wanted)
    }
}

pub struct Cx<'a> {
    pub workspace: &'a Workspace,
    /// By side. A side has none if it is not open, or has never loaded.
    pub current_frames: &'a [Option<CurrentFrame>; 2],
    pub requests: Vec<Request>,
}

impl<'a> Cx<'a> {
    pub fn document(&self) -> &'a Document {
        self.workspace.document()
    }

    pub fn now(&self, side: Side) -> Option<&'a CurrentFrame> {
        self.current_frames[side as usize].as_ref()
    }

    /// It may be a moment behind the text.
    pub fn stats(&self, side: Side) -> Option<&'a TimelineStats> {
        let stats = self.document().version(side)?.stats();
        stats.filter(|stats| stats.curves.emitter() == self.document().emitter(side))
    }

    /// A, then B if there is a comparison.
    pub fn sides(&self) -> impl Iterator<Item = (Side, &'a CurrentFrame)> + use<'a> {
        Side::BOTH.into_iter().zip(self.current_frames).filter_map(|(side, now)| Some((side, now.as_ref()?)))
    }

    pub fn is_comparing(&self) -> bool {
        self.now(Side::B).is_some()
    }

    /// Whether the text loads, so that controls can change it.
    pub fn is_editable(&self) -> bool {
        self.document().a().parsed.preset.is_some()
    }

    /// The checker's and the review's, the gravest first.
    pub fn all_findings(&self) -> Vec<&'a Finding> {
        let reviewed = self.workspace.reviews.of(Side::A).map_or(&[][..], |review| &review.findings);
        let mut all = Vec::from_iter(self.document().findings().unwrap_or_default().iter().chain(reviewed));
        all.sort_by_key(|finding| finding.rank());
        all
    }

    /// The review takes a while to catch up with a finding being dismissed.
    pub fn is_dismissed(&self, finding: &Finding) -> bool {
        match &self.document().a().last_good {
            Some(preset) if finding.code.needs_pixels() => finding.code.is_allowed_by(preset),
            _ => finding.allowed,
        }
    }

    /// The findings that have not been dismissed.
    pub fn findings(&self) -> impl Iterator<Item = &'a Finding> + use<'a> {
        let mut all = self.all_findings();
        all.retain(|finding| !self.is_dismissed(finding));
        all.into_iter()
    }

    pub fn ask(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub fn act(&mut self, action: Action) {
        self.ask(Request::Action(action));
    }

    /// Gets `view` ready to show the playhead's frame.
    pub fn prepare(&mut self, view: &mut SceneView, monitor: Monitor, share: f32) {
        let Workspace { playback, jobs, .. } = self.workspace;
        if let Err(crash) = view.prepare(playback.playhead().frame, monitor, share, jobs) {
            self.act(Action::Complain(crash.to_string()));
        }
    }

    pub fn edit(&mut self, edit: Edit) {
        self.act(Action::Change(Change::of([edit])));
    }

    pub fn edit_as(&mut self, label: impl Into<String>, edits: Vec<Edit>) {
        self.act(Action::Change(Change::named(label, edits)));
    }

    pub fn adjust(&mut self, edits: impl Into<Vec<Edit>>) {
        self.act(Action::Adjust(Change::of(edits)));
    }

    /// Passes on what a number field gave, as the edit that `edit` makes of it.
    pub fn enter(&mut self, side: Side, entered: Option<Entered>, edit: impl FnOnce(f32) -> Edit) {
        if let Some(Entered { value, is_gesture }) = entered {
            self.change(Change::Edit { side, edits: vec![edit(value)], label: None }, is_gesture);
        }
    }

    pub fn change(&mut self, change: Change, is_gesture: bool) {
        self.act(if is_gesture { Action::Adjust(change) } else { Action::Change(change) });
    }

    /// Shows `widget` as the control for `command`.
    pub fn control(&mut self, ui: &mut Ui, command: Command, widget: impl egui::Widget) -> Response {
        let explain = |ui: &mut Ui| drop(ui.label(command.tooltip(ui.ctx())));
        let response = ui
            .add_enabled(command.is_enabled(self.workspace), widget)
            .on_hover_ui(explain)
            .on_disabled_hover_ui(explain);
        if response.clicked() {
            self.ask(Request::Command(command));
        }
        response
    }

    pub fn button(&mut self, ui: &mut Ui, command: Command) {
        self.control(ui, command, Button::new(command.spec().label));
    }

    pub fn icon_button(&mut self, ui: &mut Ui, command: Command, icon: Icon) {
        self.control(
            ui,
            command,
            IconButton::new(icon, command.spec().label).on(command.is_on(self.workspace) == Some(true)),
        );
    }
}
