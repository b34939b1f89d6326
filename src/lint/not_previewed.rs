//! Another system's scene, which changes the engine's picture and not ours.

use super::{Code, Finding};
use crate::analysis::Playthrough;

pub fn check(playthrough: &Playthrough) -> Vec<Finding> {
    let preset = &playthrough.scene.preset;
    let Some(system) = preset.other_scene() else { return Vec::new() };
    let (blend, place) =
        (preset.routing.blend, if preset.host.is_some() { "that hosts this emitter" } else { "in the layer" });
    let shown_otherwise = match playthrough.curves.used(1).blend_over() {
        Some(_) if blend.needs_light() => {
            format!(" Alone, {} shows nothing, so it is drawn as screen.", <&str>::from(blend))
        }
        _ => String::new(),
    };
    vec![Finding::new(Code::NotPreviewed, format!("Not previewed: the {system} scene {place}.{shown_otherwise}"))]
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;

    #[test]
    fn only_another_systems_scene_is_named() {
        let message = raised(Code::NotPreviewed, "\n[layer]\nsystem = 'swarm'\n").message;
        assert_eq!(message, "Not previewed: the swarm scene in the layer.");
        let guest = "system = 'swarm'\n[layer]\nsystem = 'emitter'\njoin = 'over'\nblend = 'multiply'\n";
        assert!(raised_by_text(Code::NotPreviewed, guest).message.ends_with("so it is drawn as screen."));
        not_raised(
            Code::NotPreviewed,
            "kaleido_order=6; fb_zoom=2; trails=0.5; bg_paper=1\n[layer]\nsystem = 'emitter'\n",
        );
    }
}
