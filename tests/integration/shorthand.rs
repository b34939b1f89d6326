//! Presets written short, for these tests and for the unit tests of the findings.

/// A preset from `key=expression; key=expression`, then any further lines as they are.
pub fn preset(params: &str) -> String {
    let (params, tables) = params.split_once('\n').unwrap_or((params, ""));
    let lines = params
        .split(';')
        .filter_map(|pair| pair.split_once('='))
        .map(|(key, value)| format!("{} = \"{value}\"\n", key.trim()));
    format!("system = \"emitter\"\n\n[params]\n{}{tables}", lines.collect::<String>())
}
