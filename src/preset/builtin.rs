//! The presets that ship inside the program.

/// What File ▸ New starts from.
pub const NEW: &str = "\
# An emitter preset for Ritmolux.
system = \"emitter\"
name = \"Untitled\"

[palette]
name = \"ember\"

[params]
prewarm = \"1\"
spawn_rate = \"160\"
gravity = \"1.3\"
launch_speed = \"2.6\"
size = \"1.4\"
brightness = \"1.5\"
";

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
    "mandala",
    "tunnel",
    "halo",
    "bonfire",
    "nautilus",
    "new_year",
    "print",
    "ink",
    "comets",
    "lanterns",
    "pinwheel",
    "fireworks",
    "ridge",
    "heartbeat",
    "bubbles",
    "seasons",
    "orb",
    "confetti",
    "popping_sky"
];
