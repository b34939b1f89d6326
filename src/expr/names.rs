//! The names an expression may use. Their doc comments are the help that designers read.

use strum::{EnumCount, EnumIter, EnumMessage, EnumString, IntoStaticStr};

pub const CONSTANTS: [(&str, f32); 2] = [("pi", std::f32::consts::PI), ("tau", std::f32::consts::TAU)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, EnumIter, EnumMessage, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Variable {
    /// Low end, 0 to 1 of its recent peak
    Bass,
    /// Middle of the spectrum, 0 to 1 of its recent peak
    Mid,
    /// High end, 0 to 1 of its recent peak
    Treb,
    /// How sharply the sound is changing, 0 to 1
    Onset,
    /// 1 on the frame of a hit: a kick, snare or hat, so 1.3 to 2 times a musical beat
    Beat,
    /// Seconds on the clock
    Time,
    /// Beats since the latest hit, wrapping at 1 (not the bar, despite its name)
    Bar,
    /// Beats per minute, or 0 while unknown
    Tempo,
    /// Hits so far, which is more than the musical beats
    BeatIndex,
    /// Seconds since the latest hit
    TimeSinceBeat,
    /// Which musical beat of the bar this is, 0 to 3
    BeatInBar,
    /// Bars so far
    BarIndex,
    /// Progress through the bar, 0 to 1
    BarPhase,
    /// How far the sound is from its recent average; about 0.6 with drums
    Novelty,
    /// Bass before it is scaled to its peak; about 0.1
    BassRaw,
    /// Mid before it is scaled to its peak; about 0.013
    MidRaw,
    /// Treble before it is scaled to its peak; about 0.0024
    TrebRaw,
    /// Onset before it is scaled to its peak; about 0.001
    OnsetRaw,
    /// Stereo position, -1 (left) to 1 (right)
    Balance,
    /// Stereo position of the bass
    BassBalance,
    /// Stereo position of the mids
    MidBalance,
    /// Stereo position of the treble
    TrebBalance,
    /// Stereo width, 0 to 1 (not the param of this name)
    Spread,
    Index,
    X,
    Y,
    Rad,
    Ang,
}

impl Variable {
    /// Variables of other scenes, which draw an engine warning in an emitter.
    pub const PER_VERTEX: [Self; 4] = [Self::X, Self::Y, Self::Rad, Self::Ang];

    /// Whether the music sets it.
    pub fn is_audio(self) -> bool {
        !matches!(self, Self::Time | Self::Index) && !Self::PER_VERTEX.contains(&self)
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// `None` for the variables that are always 0 in an emitter.
    pub fn help(self) -> Option<&'static str> {
        self.get_documentation()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, EnumMessage, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Function {
    /// clamp(a, low, high): a, kept between the two
    Clamp,
    /// noise(a): a smooth random drift, 0 to 1
    Noise,
    /// hash(a): a fresh random number for each a, 0 to 1
    Hash,
    /// sin(a): sine, in radians
    Sin,
    /// cos(a): cosine, in radians
    Cos,
    /// abs(a): a without its sign
    Abs,
    /// floor(a): a rounded down
    Floor,
    /// sqrt(a): square root
    Sqrt,
    /// log(a): natural logarithm
    Log,
    /// pow(a, b): a to the power b
    Pow,
    /// min(a, b): the smaller
    Min,
    /// max(a, b): the larger
    Max,
    /// mod(a, b): a wrapped into 0 to b
    Mod,
    /// lerp(a, b, t): a at t = 0, b at t = 1
    Lerp,
    /// smoothstep(p, q, a): eases from 0 to 1 as a goes from p to q
    Smoothstep,
    /// select(c, a, b): a unless c is 0, then b
    Select,
    /// bin(a): the spectrum's level at a, 0 (lowest) to 1 (highest)
    Bin,
}

impl Function {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn help(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }

    pub fn arity(self) -> usize {
        match self {
            Self::Clamp | Self::Lerp | Self::Smoothstep | Self::Select => 3,
            Self::Pow | Self::Min | Self::Max | Self::Mod => 2,
            _ => 1,
        }
    }
}

pub fn is_name(text: &str) -> bool {
    super::tokens(text)
        .next()
        .is_some_and(|token| token.kind == super::TokenKind::Name && token.span == (0..text.len()))
}

pub fn is_builtin(name: &str) -> bool {
    name.parse::<Variable>().is_ok()
        || name.parse::<Function>().is_ok()
        || CONSTANTS.iter().any(|(constant, _)| *constant == name)
}

/// The candidate that `name` is most likely a misspelling of.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name: String = name.chars().take(40).flat_map(char::to_lowercase).collect();
    let allowed = name.len().div_ceil(3);
    candidates
        .into_iter()
        .map(|candidate| (strsim::osa_distance(&name, candidate), candidate))
        .filter(|(distance, _)| *distance <= allowed && *distance < name.len())
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}
