//! The stable names of the findings. Their doc comments become `docs/findings.md`.

use strum::{EnumIter, EnumMessage, IntoEnumIterator, IntoStaticStr};

use super::Severity;
use crate::preset::Preset;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, EnumIter, EnumMessage, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Code {
    /// A reason that Ritmolux would skip the file. Where the meaning is plain (a number without quotes, a decimal
    /// comma, an exponent, a shape by name, a bare list of params, a three-digit colour, a word in the wrong case),
    /// the studio shows the repaired preset and the fix applies the repairs. A file that is not a preset is never repaired.
    #[strum(message = "Ritmolux would refuse this")]
    LoadError,
    /// The file is past one of the studio's own [limits](files.md#limits).
    #[strum(message = "Too large for the studio")]
    OverLimit,
    /// A name in `[params]` or `[smoothing]` that the engine ignores. The fix renames it to the nearest param.
    #[strum(message = "Not a param")]
    UnknownParam,
    /// A param outside `[params]`, or a table such as `[Params]`, which the engine drops without a word. The fix moves or
    /// renames it.
    #[strum(message = "Ignored parameter")]
    MisplacedParam,
    /// Any other warning that the engine prints on loading, such as a hold on a param that is not set.
    #[strum(message = "Ritmolux would warn")]
    EngineWarning,
    /// `[source]` is malformed, so the line is drawn.
    #[strum(message = "The shape cannot be read")]
    BadSource,
    /// The file's name ends in `.TOML` or the like, which the player passes over.
    #[strum(message = "Ritmolux will not find this file")]
    WrongExtension,
    /// No mark that can be told from its background gets more than 0.1 inside the frame. The usual cause is a
    /// `launch_angle` of 1.57 meant as "up", or marks that miss the kaleidoscope's slice.
    #[strum(message = "Nothing is ever seen")]
    NeverVisible,
    /// From the [review](review.md#flashing). Part of the picture flashes more than three times a second. The fix
    /// lengthens releases, and failing that slows and halves the movement, or lowers the exposure or the size.
    #[strum(message = "It flashes")]
    Flashing,
    /// From the [review](review.md#blank-and-washed-out). Marks are in the frame, but light under 0.05 % of its pixels.
    /// The fix raises the exposure, the brightness or the size.
    #[strum(message = "The picture is blank")]
    Blank,
    /// From the [review](review.md#blank-and-washed-out). Half of the picture is at full brightness. The fix lowers the
    /// brightness, the exposure or the backdrop's light, or else the size.
    #[strum(message = "The picture is washed out")]
    WashedOut,
    /// From the [review](review.md#response). No step in the music makes a change that can be seen. It is a note if the
    /// preset reads no audio. The fix shortens a slow attack, or pulses the size or the brightness with the bass.
    #[strum(message = "It ignores the music")]
    IgnoresMusic,
    /// 5 % or more of the marks are born in view and [switch on](figures.md#pops), which a longer `spawn_fade` would
    /// hide. The fix sets a fade that gives about a second, and passes 0.35 only if it must.
    #[strum(message = "Marks pop into view")]
    SpawnPop,
    /// A [pop](figures.md#pops) that no fade can hide. Where marks come or go as dark spots on a lit backdrop, the fix
    /// is `occlude = "0"`. Otherwise it lengthens a short life, or hides a retirement bound that zoom or pan has brought
    /// on screen. A short life with a fade of 0.35 or more is only a note.
    #[strum(message = "Unpayable pop")]
    UnpayablePop,
    /// The first frame is in a burst, so prewarm asks for over twice the marks of any later moment, or fills a pool that
    /// is otherwise enough. The fix prewarms at the mean rate.
    #[strum(message = "Prewarm floods the start")]
    PrewarmFlood,
    /// The pool is full at some moment, and drops new marks. It is a note if only the floor tier's 2,000 is passed. The
    /// fix lowers the rate until the peak fits.
    #[strum(message = "More marks than the pool holds")]
    PoolOverflow,
    /// The engine clamps a value. Rounding, "0 or less is off" and a moving rate that dips below 0 do not count.
    #[strum(message = "A value is clamped")]
    Clamped,
    /// An expression turns NaN or infinite.
    #[strum(message = "Not a number")]
    NotFinite,
    /// A spawn at a low `spawn_rate` books the next far ahead. That silences the source for over a second after the rate
    /// is back, or costs a tenth of the bursts over a third of their marks. The fix gives the rate a floor, or
    /// [drops it to 0 just before each burst](drives.md#bursts).
    #[strum(message = "The source stalls")]
    StalledSource,
    /// Over half of the layer's marks lie on the main emitter's, since both draw the same random numbers. The fix lowers
    /// the layer's rate by a fifth.
    #[strum(message = "Two emitters look like one")]
    TwinEmitters,
    /// Marks are under a pixel across on the display, or under three as ink, which has no glow to help it.
    #[strum(message = "Marks too small to see")]
    TinyMarks,
    /// Ritmolux ignores `[source]` and draws its line. For a point, a level line, a solid box or a solid facing circle,
    /// the fix writes params that [the engine can play](shapes.md#playing-a-shape-in-ritmolux).
    #[strum(message = "Ritmolux draws a line instead")]
    ShapeNotInEngine,
    /// From the [review](review.md#response). The picture answers the music, but not within 0.27 s. The fix is that of
    /// `ignores-music`.
    #[strum(message = "It answers late")]
    LateResponse,
    /// From the [review](review.md#the-engines-gates). It fails a test that the engine's own presets must pass. The fix
    /// adds a prewarm or a pulse, or enlarges the marks, where that is enough.
    #[strum(message = "Under one of the engine's gates")]
    UnderGate,
    /// The source is at least a quarter of the frame wide, and half or more of the marks turn over alive and in view,
    /// which draws a ceiling. The fix throws them past the top.
    #[strum(message = "A ceiling in the frame")]
    CrestInFrame,
    /// Marks that cross from a source as wide as the frame, at its top or bottom, are mostly gone within 65 % of the way
    /// down or 35 % of the way up. The fix lengthens their life.
    #[strum(message = "Marks fade out early")]
    DiesEarly,
    /// Such marks slant, and leave 6 % or more of the frame dry. The fix pans the source upwind and widens it at the same
    /// density, and for a steep slant shrinks the throw and zooms in.
    #[strum(message = "Part of the frame stays dry")]
    UnevenCover,
    /// Trails are 0.6 or more, and half of the marks in view move more than their own width in a frame. The fix makes them
    /// larger, and if that is not enough, plays them in slow motion.
    #[strum(message = "Trails break into beads")]
    BeadedTrails,
    /// Over half of the marks born in view also end there, where only the engine's own dimming covers it.
    #[strum(message = "Marks die in view")]
    DiesInView,
    /// The picture takes over 3 s to reach 80 % of its steady count in view. The fix sets the least `prewarm` that covers
    /// the longest flight.
    #[strum(message = "Slow to fill")]
    SlowStart,
    /// The preset would be slow to fill without its prewarm, which Ritmolux gives only to the first emitter after its
    /// launch. The fix moves the emitter into the layer, which is prewarmed every time, if that is free and there is no shape.
    #[strum(message = "Prewarmed only once")]
    PrewarmOnce,
    /// Over half of the pool's time goes on marks that have left the view for good. The fix shortens the life.
    #[strum(message = "Life spent out of sight")]
    WastedLifetime,
    /// Every mark rides the same arc at the same size. The fix brings back the default spreads.
    #[strum(message = "Every mark is the same")]
    NoVariation,
    /// Another system's scene is in the layer, or hosts the emitter. The studio keeps it and does not draw it.
    #[strum(message = "Kept, but not previewed")]
    NotPreviewed,
}

impl Code {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn title(self) -> &'static str {
        self.get_message().unwrap_or_default()
    }

    pub fn explanation(self) -> String {
        self.get_documentation().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Its usual severity; three codes are sometimes softened to notes.
    pub fn severity(self) -> Severity {
        use Code::*;
        match self {
            LoadError | OverLimit => Severity::Error,
            UnknownParam | MisplacedParam | EngineWarning | BadSource | WrongExtension | NeverVisible | SpawnPop
            | UnpayablePop | PrewarmFlood | PoolOverflow | Clamped | NotFinite | StalledSource | TwinEmitters
            | TinyMarks | ShapeNotInEngine | Flashing | Blank | WashedOut | IgnoresMusic => Severity::Warning,
            CrestInFrame | DiesInView | SlowStart | PrewarmOnce | WastedLifetime | NoVariation | NotPreviewed
            | LateResponse | UnderGate | DiesEarly | UnevenCover | BeadedTrails => Severity::Note,
        }
    }

    /// Whether it comes from what the preset does, and not from how it is written.
    pub fn is_about_the_look(self) -> bool {
        use Code::*;
        !matches!(
            self,
            LoadError | OverLimit | UnknownParam | MisplacedParam | EngineWarning | BadSource | WrongExtension
        )
    }

    /// Whether it comes from the review, which draws the picture.
    pub fn needs_pixels(self) -> bool {
        use Code::*;
        matches!(self, Flashing | Blank | WashedOut | IgnoresMusic | LateResponse | UnderGate)
    }

    /// Whether the designer has dismissed it for this preset.
    pub fn is_allowed_by(self, preset: &Preset) -> bool {
        preset.allowed.iter().any(|code| code == self.name())
    }
}
