//! The presets that ship inside the program.

/// A kind of movement to start a preset from.
#[derive(Debug, PartialEq, Eq)]
pub struct Starter {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! starters {
    ($($name:literal $file:literal),+) => {
        [$(Starter { name: $name, text: include_str!(concat!("../../presets/starters/", $file, ".toml")) }),+]
    };
}

/// The last is the plainest.
pub static STARTERS: [Starter; 7] = starters![
    "Fall" "fall",
    "Rain" "rain",
    "Burst" "burst",
    "Fountain" "fountain",
    "Rise" "rise",
    "Drift" "drift",
    "Blank" "blank"
];

/// What File ▸ New is until a starter is chosen.
pub const NEW: &str = include_str!("../../presets/starters/blank.toml");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Builtin {
    pub file_name: &'static str,
    pub text: &'static str,
}

macro_rules! builtins {
    ($($name:literal),+ $(,)?) => {
        &[$(Builtin {
            file_name: concat!("emitter_", $name, ".toml"),
            text: include_str!(concat!("../../presets/emitter_", $name, ".toml")),
        }),+]
    };
}

/// In the library's order. The first is what a first start shows.
pub const ALL: &[Builtin] = builtins![
    "fountain",
    "gold_pulse",
    "mandala",
    "tunnel",
    "halo",
    "bonfire",
    "nautilus",
    "new_year",
    "print",
    "ink",
    "snowfall",
    "comets",
    "lanterns",
    "pinwheel",
    "fireworks",
    "waterfall",
    "ridge",
    "heartbeat",
    "bubbles",
    "seasons",
    "fireflies",
    "orb",
    "confetti",
    "popping_sky"
];
