//! The whole window, worked as a designer works it: by the names of its controls.

use std::path::Path;

use eframe::App;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, Node};
use emitter_studio::audio::SoundSystem;
use emitter_studio::preset::Size;
use emitter_studio::render::Image;
use emitter_studio::ui::{Command, Studio};
use emitter_studio::workspace::{Action, Clock, Origin, Places, Side, Workspace};

use crate::waiting::wait_until;

pub struct Window {
    pub harness: Harness<'static, Studio>,
    home: tempfile::TempDir,
}

const SMALL: [f32; 2] = [1280.0, 720.0];

/// It counts frames, so that a test sees the same marks however slow the machine is.
struct HarnessClock(egui::Context);

impl Clock for HarnessClock {
    fn secs(&self) -> f64 {
        self.0.input(|input| input.time)
    }
}

impl Window {
    /// Paused at four seconds. With no `pictures` it needs no adapter, and the library, which would draw, is hidden.
    pub fn new(size: [f32; 2], pictures: bool) -> Self {
        Self::with_sound(SoundSystem::Absent, size, pictures)
    }

    /// With the desktop's sound, so that it does not say that it has none.
    pub fn for_the_docs() -> Self {
        Self::with_sound(SoundSystem::Desktop, [1440.0, 900.0], true)
    }

    fn with_sound(sound: SoundSystem, size: [f32; 2], pictures: bool) -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut workspace = Workspace::new(&Places { sound, ..Places::under(home.path()) });
        workspace.settings.layout.shows_library = pictures;
        Self::around(workspace, home, size, pictures)
    }

    /// A small one that draws its picture, and no thumbnails.
    pub fn with_viewport() -> Self {
        Self::new(SMALL, false).reopened()
    }

    /// A new window and device for the same workspace.
    pub fn reopened(self) -> Self {
        Self::around(self.harness.into_state().into_workspace(), self.home, SMALL, true)
    }

    fn around(workspace: Workspace, home: tempfile::TempDir, size: [f32; 2], pictures: bool) -> Self {
        let builder = Harness::builder()
            .with_size(size)
            .with_step_dt(1.0 / 60.0)
            .with_render_cursor(false)
            .allow_missing_glyphs();
        let builder = if pictures { builder.wgpu() } else { builder };
        let harness = builder.build_eframe(|context| {
            let mut studio = Studio::new(context, workspace);
            studio.workspace.playback.set_clock(HarnessClock(context.egui_ctx.clone()));
            studio.use_file_dialog(None);
            studio.workspace.reviews.is_on = false;
            studio
        });
        let mut window = Self { harness, home };
        window.workspace().playback.transport.pause_at(240);
        window.settle();
        window
    }

    pub fn on(path: &Path) -> Self {
        let mut window = Self::new([1440.0, 900.0], false);
        window.open(path);
        window
    }

    pub fn open(&mut self, path: &Path) {
        self.workspace().perform(Action::Open(Origin::File(path.to_owned())));
        self.workspace().playback.transport.pause_at(240);
        self.settle();
    }

    pub fn workspace(&mut self) -> &mut Workspace {
        &mut self.harness.state_mut().workspace
    }

    pub fn text(&mut self, side: Side) -> String {
        self.workspace().document().version(side).unwrap().parsed.text.clone()
    }

    /// Runs frames until the findings and plots have caught up.
    pub fn settle(&mut self) {
        self.harness.run_steps(3);
        self.wait_for(|window| window.workspace().is_settled());
        self.harness.run_steps(2);
    }

    pub fn wait_for(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        if !is_done(self) {
            wait_until(|| {
                self.harness.step();
                is_done(self)
            });
        }
    }

    /// Of several with this name, the one drawn last, which is the one on top.
    #[track_caller]
    pub fn control<'a>(&'a self, name: &'a str) -> Node<'a> {
        self.harness.query_all_by_label(name).last().unwrap_or_else(|| panic!("nothing is named {name}"))
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Scrolls to the control, and returns its middle.
    #[track_caller]
    pub fn reach(&mut self, name: &str) -> Pos2 {
        self.control(name).scroll_to_me();
        self.harness.run_steps(24);
        self.control(name).rect().center()
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.harness.hover_at(pos);
        self.harness.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        self.harness.step();
    }

    #[track_caller]
    pub fn click_with(&mut self, name: &str, button: PointerButton) {
        let at = self.reach(name);
        self.button(at, button, true);
        self.button(at, button, false);
        self.settle();
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.click_with(name, PointerButton::Primary);
    }

    /// Presses on a control and moves by `travel`, without letting go. Returns where the pointer is.
    #[track_caller]
    pub fn hold(&mut self, name: &str, travel: impl Into<Vec2>) -> Pos2 {
        let (from, travel) = (self.reach(name), travel.into());
        self.button(from, PointerButton::Primary, true);
        for part in [0.5, 1.0] {
            self.harness.hover_at(from + travel * part);
            self.harness.run_steps(2);
        }
        from + travel
    }

    pub fn release(&mut self, at: Pos2) {
        self.button(at, PointerButton::Primary, false);
        self.settle();
    }

    #[track_caller]
    pub fn drag(&mut self, name: &str, travel: impl Into<Vec2>) {
        let at = self.hold(name, travel);
        self.release(at);
    }

    /// Replaces what is in a field, and leaves the caret there.
    #[track_caller]
    pub fn type_into(&mut self, name: &str, text: &str) {
        self.click(name);
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.write(text);
    }

    pub fn write(&mut self, text: &str) {
        self.harness.event(Event::Text(text.to_owned()));
        self.settle();
    }

    #[track_caller]
    pub fn enter(&mut self, name: &str, text: &str) {
        self.type_into(name, text);
        self.key(Key::Enter);
    }

    pub fn key(&mut self, key: Key) {
        self.harness.key_press(key);
        self.settle();
    }

    /// By its shortcut, or else through the command palette.
    pub fn press(&mut self, command: Command) {
        let Some(keys) = command.spec().keys.first() else {
            self.press(Command::Palette);
            self.write(command.spec().label);
            return self.key(Key::Enter);
        };
        self.harness.key_press_modifiers(keys.modifiers, keys.logical_key);
        self.settle();
    }

    pub fn picture(&mut self) -> Image {
        // The harness leaves out the window's background.
        let (rgba, background) =
            (self.harness.render().unwrap(), self.harness.state().clear_color(&Default::default()));
        let over_background = |pixel: [u8; 4]| {
            [0, 1, 2].map(|channel| {
                pixel[channel].saturating_add((background[channel] * f32::from(255 - pixel[3])).round() as u8)
            })
        };
        Image {
            size: Size::new(rgba.width(), rgba.height()),
            rgb: rgba.pixels().flat_map(|pixel| over_background(pixel.0)).collect(),
        }
    }

    /// With no pointer, once no picture is a draft.
    pub fn picture_at_rest(&mut self) -> Image {
        self.harness.remove_cursor();
        self.settle();
        self.wait_for(|window| !window.shows("Draft "));
        self.harness.run_steps(20);
        self.picture()
    }

    /// Switches reviews on, which most tests have no time for, and waits for them.
    pub fn review(&mut self) {
        self.workspace().reviews.is_on = true;
        self.settle();
        self.wait_for(|window| window.workspace().reviews.are_done());
        self.settle();
    }

    pub fn steps(&mut self) -> Vec<String> {
        let document = self.workspace().document();
        (0..document.head()).filter_map(|index| document.step_label(index)).map(str::to_owned).collect()
    }

    /// Until the presets that a window has room for have their thumbnails.
    pub fn wait_for_library(&mut self) {
        self.wait_for(|window| {
            let library = &window.workspace().library;
            library
                .shelves()
                .first()
                .is_some_and(|shelf| shelf.entries.iter().take(18).all(|entry| library.card(entry).is_some()))
        });
    }

    pub fn unfold_everything(&mut self) {
        for group in [
            "Mark",
            "Colour",
            "View",
            "Backdrop",
            "Backdrop band",
            "Trails and bloom",
            "Feedback",
            "Kaleidoscope",
            "Ink and paper",
        ] {
            self.click(&format!("{group} section"));
        }
    }
}
