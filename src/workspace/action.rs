//! Everything that can be asked of the workspace.

use std::path::PathBuf;

use super::{Answer, Change, CompareWith, DocumentId, Origin, Purpose, Recipe, SoundSettings};
use crate::audio::Input;
use crate::preset::builtin::Starter;
use crate::preset::{Address, Emitter, EmitterEdit, Gradient, Group, Size, Variant};
use crate::shape::Kind;
use crate::sim::{DriveSpec, Monitor, Tier};

/// The ways of showing the picture alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Showing {
    FullScreen,
    OutputWindow,
}

/// One that names no document is for the active one.
#[derive(Clone, Debug)]
pub enum Action {
    New,
    /// Takes the place of a new document.
    Start(&'static Starter),
    /// Opens a copy that looks on one display as the preset does on another.
    Adapt {
        from: Size,
        to: Size,
    },
    /// Opens a preset, imports an effect, or adds a folder to the library.
    Open(Origin),
    /// The same, but a song or a CSV file becomes the drive.
    OpenAny(PathBuf),
    Activate(DocumentId),
    /// Goes this many tabs to the right, round the end.
    CycleTabs(isize),
    Close(DocumentId),
    Quit,

    /// One step.
    Change(Change),
    /// Part of a gesture, in place of whatever that gesture has done so far.
    Adjust(Change),
    /// Makes the gesture one step.
    EndGesture,
    CancelGesture,
    Undo,
    Redo,
    /// Leaves this many of the steps applied.
    GoToStep(usize),
    /// `None` is the engine's line.
    PickShape(Option<Kind>),
    /// The one that the panels, the handles and the plots are of.
    SelectEmitter(Emitter),
    ChangeEmitters(EmitterEdit),
    Monitor(Monitor),
    /// Leaves a group out of the picture, or puts it back.
    ToggleBypass(Group, Emitter),
    /// Text from the clipboard.
    Paste(String),
    SavePalette {
        name: String,
        colors: Gradient,
    },
    DeletePalette(super::palettes::SavedPalette),
    ShowVariations(bool),
    ChooseRecipe(Recipe),
    /// Makes it one step, and varies that in turn.
    TakeVariation(Variant),
    /// Switches on whatever this param needs to have any effect.
    MakeLive(Address),
    Compare(CompareWith),
    /// Asks which side to keep.
    EndComparison,
    /// Keeps A.
    LeaveComparison,

    Save,
    Send,
    AskForPath(Purpose),
    /// `is_confirmed` says that the dialog asks before a file is replaced. No path is a cancelled dialog.
    UsePath {
        purpose: Purpose,
        path: Option<PathBuf>,
        is_confirmed: bool,
    },
    CancelExport,
    RememberExport(super::ExportChoices),
    /// To the clipboard.
    CopyFrame,
    /// Starts or stops keeping a working copy in the player's folder.
    GoLive(bool),
    ChoosePlayerAddress(String),
    /// Starts or stops it. It asks first if the picture flashes.
    Show(Showing, bool),
    RemoveFolder(PathBuf),
    /// Looks at the open files and the library's folders again.
    Refresh,

    /// Like the other frames here, it counts from the top of the drive.
    Seek(u32),
    /// The same, and leaves a loop that would not reach it.
    GoTo(u32),
    SetSpeed(f32),
    /// Either end may come first.
    SetLoop([u32; 2]),
    ChooseTimelineSecs(u32),
    /// It goes into a preset that has a display of its own, and otherwise holds for all that have none.
    ChooseDisplaySize {
        size: Size,
        is_gesture: bool,
    },
    ChooseTier(Tier),
    ChooseDrive(DriveSpec),
    CancelLoadingDrive,
    /// Has the preset come on at this frame.
    ComeOnAt(u32),
    ChooseSound(SoundSettings),
    Listen(Input),
    StopListening,
    LookForInputs,

    /// To the first question.
    Answer(Answer),
    Tell(String),
    Complain(String),
}
