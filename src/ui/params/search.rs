//! Finding params by the engine's words or by a designer's.

use crate::preset::Group;
use crate::preset::Param::{self, *};

/// Every word of `query`, which is in lower case, must start a word that is about the param.
pub fn matches(param: Param, query: &str) -> bool {
    let spec = param.spec();
    has_words(
        &[spec.key, spec.label, spec.group.label(), spec.help, other_names(param), other_group_names(spec.group)],
        query,
    )
}

pub const BURST_WORDS: &str = "burst explosion pulse kick hit beat bar interval trigger threshold";
pub const LATCH_WORDS: &str = "latches trigger event arm fire kick";
pub const DISPLAY_WORDS: &str =
    "display screen wall portrait vertical landscape ultrawide square aspect resolution adapt";

pub fn has_words(texts: &[&str], query: &str) -> bool {
    let has =
        |text: &str, word: &str| text.match_indices(word).any(|(at, _)| !text[..at].ends_with(char::is_alphabetic));
    query.split_whitespace().all(|word| texts.iter().any(|text| has(&text.to_lowercase(), word)))
}

fn other_names(param: Param) -> &'static str {
    match param {
        SourceY => "shape position origin",
        Shape => "dot round circle sprite",
        SpawnRate => "burst amount count density particles",
        LaunchSpeed => "velocity fast slow",
        LaunchAngle => "wind direction slant",
        FbDx => "wind",
        Gravity => "fall weight",
        Spread => "cone burst",
        Twinkle => "sparkle flicker",
        Spin => "rotation",
        Size => "scale",
        Brightness => "opacity intensity",
        Trails => "tail streak blur",
        BloomAmount | BloomRadius | BloomThreshold => "glow",
        PanX | PanY => "position move",
        FbCenterX | FbCenterY | KaleidoCenterX | KaleidoCenterY => "center",
        _ => "",
    }
}

fn other_group_names(group: Group) -> &'static str {
    match group {
        Group::Colour => "color palette gradient",
        Group::Backdrop | Group::Band => "background sky colour color",
        Group::Feedback => "tunnel smoke",
        Group::Kaleidoscope => "mirror symmetry mandala",
        _ => "",
    }
}
