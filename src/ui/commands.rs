//! Every command, declared once for the menus, the keys, the command palette and the shortcuts sheet.

use egui::{Key, KeyboardShortcut, Modifiers};

use crate::preset::{Emitter, EmitterEdit};
use crate::workspace::{Showing, Side, Workspace};

/// Also the menus, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
pub enum Menu {
    File,
    Edit,
    View,
    Play,
    Compare,
    Help,
}

pub struct Spec {
    pub menu: Menu,
    pub label: &'static str,
    /// The first is the one that is shown.
    pub keys: &'static [KeyboardShortcut],
    pub help: &'static str,
    /// A rule comes before it in its menu.
    pub starts_section: bool,
}

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::SHIFT, key)
}

const fn ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

/// The Control key on macOS too, for where Cmd belongs to the system.
const fn control(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::CTRL, key)
}

const fn control_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::CTRL.plus(Modifiers::SHIFT), key)
}

pub(super) fn cannot_be_typing(key: Key, held: Modifiers) -> bool {
    held.command || held.ctrl || matches!(key, Key::F1 | Key::F11)
}

macro_rules! commands {
    ($($menu:ident { $([$($name:ident $label:literal [$($chord:ident $key:ident),*] $help:literal)+])+ })+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command { $($($($name,)+)+)+ }

        impl Command {
            pub const ALL: &[Self] = &[$($($(Self::$name,)+)+)+];
            const SECTIONS: &[&[Self]] = &[$($(&[$(Self::$name),+],)+)+];

            pub fn spec(self) -> Spec {
                let starts_section = Self::SECTIONS.iter().any(|section| section[0] == self);
                match self {
                    $($($(Self::$name => Spec {
                        menu: Menu::$menu, label: $label, keys: const { &[$($chord(Key::$key)),*] }, help: $help, starts_section,
                    },)+)+)+
                }
            }
        }
    };
}

commands! {
    File {
        [New "New" [ctrl N] "Start a preset in a new tab, from a fall, a burst or another starter"
         Open "Open…" [ctrl O] "Open a preset"
         OpenSong "Open song…" [ctrl_shift O] "Design to a song of your own. You can also drop one on the window"
         AddFolder "Add folder to library…" [] "Show a folder's presets in the library"]
        [Save "Save" [ctrl S] "Write the text as it stands"
         SaveAs "Save as…" [ctrl_shift S] "Save under another name"
         SaveRecording "Save recording…" [] "Keep what Listen heard, as a WAV file"
         Send "Send to Ritmolux" [ctrl R] "Put a copy in the player's folder, where it reloads live"
         Live "Live in Ritmolux" [ctrl_shift R] "Keep a working copy in the player's folder, so that the running show follows each edit"]
        [Export "Export picture or video…" [ctrl E] "Write a still, an animation, a loop or a video, of the preset or of the grid on show"
         CopyFrame "Copy the picture" [shift C] "Put this frame on the clipboard, at the display's size"
         Import "Import Modoki effect…" [] "Turn a .particle.json into a new preset"
         Export2d "Export Modoki 2D effect…" [] "Write a .particle.json for the 2D renderer"
         Export3d "Export Modoki 3D effect…" [] "Write a .particle.json for the 3D renderer"]
        [NextTab "Next tab" [control Tab, ctrl PageDown] "Go to the tab on the right"
         PreviousTab "Previous tab" [control_shift Tab, ctrl PageUp] "Go to the tab on the left"
         CloseTab "Close tab" [ctrl W] "Close this preset"
         Quit "Quit" [ctrl Q] "Close the studio"]
    }
    Edit {
        [Undo "Undo" [ctrl Z] "Take back the last step"
         Redo "Redo" [ctrl_shift Z, ctrl Y] "Make that step again"]
        [Paste "Paste" [] "Paste copied params, a palette or a list of hex colours. Ctrl+V does so too"
         Variations "Variations" [plain R] "Show the preset among random variations, and take one"
         AdaptToDisplay "Adapt to display…" [] "Make a copy that keeps the look on a portrait, square or ultrawide screen"]
        [Find "Find" [ctrl F] "Filter the params by name, or find words in the text view"
         Repair "Fix formatting errors" [] "Correct the mistakes in the file whose meaning is plain"]
        [AddEmitter "Add an emitter" [] "Give the preset a second emitter, in its layer"
         DuplicateEmitter "Duplicate the emitter" [ctrl D] "Make a second emitter like this one, a little apart from it"
         SwapEmitters "Swap the emitters" [] "Make the layer the main emitter, and the main emitter the layer"
         RemoveEmitter "Remove the emitter" [] "Remove the emitter that is being edited, and keep the other"
         OtherEmitter "Edit the other emitter" [plain E] "Turn the params, the handles and the plots to the other emitter"]
    }
    View {
        [FullScreen "Full screen" [plain F11, ctrl_shift F] "Show the picture alone. Esc comes back"
         OutputWindow "Output window" [shift F11] "Show the picture alone in a window of its own, for a second screen or a projector"]
        [ToggleText "Text view" [ctrl T] "Show the file itself in place of the params"
         ToggleLibrary "Library and history" [ctrl L] "Show or hide the left panel"
         TogglePlots "Plots" [ctrl G] "Show or hide the plots"
         ToggleReview "Review" [plain G] "Show the engine's gates, the response to the music and any flashing, in place of the plots"]
        [ToggleHandles "Handles" [plain H] "Show or hide the source, throw and crest handles"
         TogglePops "Pop rings" [plain P] "Ring marks as they pop in or out"
         Unfold "Unfold the kaleidoscope" [plain U] "Show the marks before they are folded, with the slice that is used"]
        [FitFrame "Fit the frame" [plain F] "Zoom so that the frame fills the viewport"
         ShowAll "Show source and bounds" [shift F] "Zoom out to the source, the crest and the bound where marks are retired"
         StudySource "Zoom to the source" [plain Z] "Look closely at where marks are born"]
        [ZoomInTimeline "Zoom the timeline in" [plain Plus, plain Equals] "Look more closely at the time around the playhead"
         ZoomOutTimeline "Zoom the timeline out" [plain Minus] "Show more of the timeline"
         WholeTimeline "Show the whole timeline" [plain Backslash] "Zoom the timeline all the way out"]
        [Larger "Larger interface" [ctrl Plus, ctrl Equals] "Scale the interface up"
         Smaller "Smaller interface" [ctrl Minus] "Scale the interface down"
         ActualSize "Usual interface size" [ctrl Num0] "Put the interface back to its usual scale"]
    }
    Play {
        [PlayPause "Play or pause" [plain Space] "Start or stop the clock"
         Restart "Restart" [plain Home] "Go to the start of the loop, or to where the preset comes on"
         StepBack "Step back" [plain ArrowLeft] "Go back one frame"
         StepForward "Step forward" [plain ArrowRight] "Go on one frame"
         JumpBack "Back a second" [shift ArrowLeft] "Go back sixty frames"
         JumpForward "Forward a second" [shift ArrowRight] "Go on sixty frames"]
        [Slower "Slower" [plain OpenBracket] "Play more slowly, down to 0.1×"
         Faster "Faster" [plain CloseBracket] "Play faster, up to 4×"]
        [LoopStart "Start the loop here" [plain I] "Loop from the playhead"
         LoopEnd "End the loop here" [plain O] "Loop up to the playhead"
         ToggleLoop "Loop" [plain L] "Loop four seconds from here, or end the loop"
         ComeOnHere "Preset comes on here" [plain S] "Start the preset at the playhead, as a show does in mid-song"]
        [Mute "Mute" [plain M] "Turn the sound off or on"
         Listen "Listen to this computer" [ctrl_shift L] "Record what this computer is playing and design to it live, or stop"]
    }
    Compare {
        [Compare "Compare" [plain C] "Show A beside B, with only the param that you last changed different, or else the spawn fade"
         CompareFade "Compare spawn fade" [] "Show A beside B, with only the spawn fade different"
         CompareSaved "Compare with the saved file" [] "Show the preset beside what was last saved"
         CompareFile "Compare with a file…" [] "Show the preset beside another"
         CompareLine "Compare with Ritmolux's line" [] "Show the shape beside what Ritmolux would draw"
         SweepFade "Sweep spawn fade" [] "Show several fades at once; any param's menu does the same for it"]
        [NextView "Next comparison view" [plain V] "Side by side, wipe or flip"
         Flip "Flip between A and B" [plain B] "Show one side at a time, in the same place"]
        [Swap "Swap" [plain X] "Make B the file, and A the side that it is compared with"
         EndComparison "End comparison" [] "Choose which side to keep"
         KeepA "Keep A" [] "End the comparison and leave the file as it is"
         KeepB "Keep B" [] "End the comparison and make the file B"
         SaveB "Save B as…" [] "Write B to a file of its own"]
    }
    Help {
        [Palette "Command palette" [ctrl K, ctrl_shift P] "Find any command by name"
         Shortcuts "Keyboard shortcuts" [plain F1] "List every key"
         About "About" [] "The version, the licence and credits"]
    }
}

impl Command {
    pub fn is_enabled(self, workspace: &Workspace) -> bool {
        let document = workspace.document();
        let preset = document.a().parsed.preset.as_ref();
        // Until a drive has loaded, an export would be made under the old one, or a part of the new.
        let can_export =
            preset.is_some() && workspace.playback.loading().is_none() && workspace.listener.input().is_none();
        match self {
            Self::Undo => document.head() > 0 || document.is_mid_gesture(),
            Self::Redo => document.head() < document.step_count(),
            Self::Repair => document.a().parsed.needs_repair(),
            Self::Export => can_export && workspace.exporter.running().is_none(),
            Self::CopyFrame | Self::Export2d | Self::Export3d => can_export,
            Self::Variations => preset.is_some() && document.comparison().is_none(),
            Self::Paste
            | Self::AdaptToDisplay
            | Self::Compare
            | Self::CompareFade
            | Self::CompareSaved
            | Self::CompareFile
            | Self::SweepFade => preset.is_some(),
            Self::CompareLine => preset.is_some_and(|preset| preset.source.is_some()),
            Self::NextView
            | Self::Flip
            | Self::Swap
            | Self::EndComparison
            | Self::KeepA
            | Self::KeepB
            | Self::SaveB => document.version(Side::B).is_some(),
            Self::SaveRecording => {
                let is_unsaved = workspace.playback.drive().song().is_some_and(|song| song.path().is_none());
                is_unsaved && workspace.listener.input().is_none() && workspace.listener.saving().is_none()
            }
            Self::AddEmitter | Self::DuplicateEmitter | Self::SwapEmitters | Self::RemoveEmitter => {
                let edit = self.emitter_edit(document.emitter(Side::A));
                preset.zip(edit).is_some_and(|(preset, edit)| edit.why_not(preset).is_none())
            }
            Self::OtherEmitter => preset.is_some_and(|preset| preset.emitters().count() > 1),
            Self::Unfold => document.monitor.is_unfolded || preset.is_some_and(|preset| preset.may_fold()),
            Self::NextTab | Self::PreviousTab => workspace.tabs.all().len() > 1,
            _ => true,
        }
    }

    /// For a command that changes the emitters, what it does while `edited` is the one being edited.
    pub fn emitter_edit(self, edited: Emitter) -> Option<EmitterEdit> {
        Some(match self {
            Self::AddEmitter => EmitterEdit::Add,
            Self::DuplicateEmitter => EmitterEdit::Duplicate(edited),
            Self::SwapEmitters => EmitterEdit::Swap,
            Self::RemoveEmitter => EmitterEdit::Remove(edited),
            _ => return None,
        })
    }

    /// For a command that switches something, whether that is on.
    pub fn is_on(self, workspace: &Workspace) -> Option<bool> {
        let layout = &workspace.settings.layout;
        Some(match self {
            Self::ToggleText => layout.shows_text,
            Self::ToggleLibrary => layout.shows_library,
            Self::TogglePlots => layout.shows_plots,
            Self::ToggleReview => layout.shows_review && layout.shows_plots,
            Self::ToggleHandles => layout.shows_handles,
            Self::TogglePops => layout.shows_pops,
            Self::ToggleLoop => workspace.playback.transport.loop_range().is_some(),
            Self::Unfold => workspace.document().monitor.is_unfolded,
            Self::Variations => workspace.variations.is_open(),
            Self::Live => workspace.live.is_on(),
            Self::FullScreen => workspace.showing.contains(&Showing::FullScreen),
            Self::OutputWindow => workspace.showing.contains(&Showing::OutputWindow),
            Self::Mute => workspace.settings.sound.is_muted,
            Self::Listen => workspace.listener.input().is_some(),
            _ => return None,
        })
    }

    pub fn shortcut(self, ctx: &egui::Context) -> String {
        let Some(keys) = self.spec().keys.first() else { return String::new() };
        let key = keys.logical_key;
        let is_punctuation =
            matches!(key, Key::OpenBracket | Key::CloseBracket | Key::Plus | Key::Minus | Key::Backslash);
        ctx.format_shortcut(keys).replace(key.name(), if is_punctuation { key.symbol_or_name() } else { key.name() })
    }

    pub fn tooltip(self, ctx: &egui::Context) -> String {
        match self.shortcut(ctx).as_str() {
            "" => self.spec().help.to_owned(),
            keys => format!("{} ({keys})", self.spec().help),
        }
    }

    pub(super) fn bound_to(key: Key, held: Modifiers) -> Option<(Self, &'static KeyboardShortcut)> {
        let bindings =
            Self::ALL.iter().flat_map(|command| command.spec().keys.iter().map(move |keys| (*command, keys)));
        // A shortcut without Shift also matches with it, so the one with Shift must win.
        bindings
            .filter(|(_, keys)| keys.logical_key == key && held.matches_logically(keys.modifiers))
            .max_by_key(|(_, keys)| keys.modifiers.shift)
    }

    /// Whether these keys run it even while a field is being typed in. A field has an undo of its own.
    pub(super) fn acts_from_a_field(self, keys: &KeyboardShortcut) -> bool {
        cannot_be_typing(keys.logical_key, keys.modifiers) && !matches!(self, Self::Undo | Self::Redo)
    }

    /// Takes this frame's presses of the shortcuts that `is_free` allows, in the order that they came.
    pub(super) fn take_pressed(ctx: &egui::Context, is_free: impl Fn(Self, &KeyboardShortcut) -> bool) -> Vec<Self> {
        let matching = |key, held| {
            Self::bound_to(key, held).filter(|(command, keys)| is_free(*command, keys)).map(|(command, _)| command)
        };
        let mut commands = Vec::new();
        ctx.input_mut(|input| {
            input.events.retain(|event| match event {
                egui::Event::Key { key, modifiers, pressed: true, .. } => {
                    matching(*key, *modifiers).map(|command| commands.push(command)).is_none()
                }
                _ => true,
            });
        });
        commands
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_commands_share_a_key() {
        let keys: Vec<_> = Command::ALL.iter().flat_map(|command| command.spec().keys).collect();
        assert!(keys.iter().enumerate().all(|(index, key)| !keys[..index].contains(key)));
    }
}
