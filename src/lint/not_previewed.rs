//! Features that change the engine's picture and not ours.

use super::{Code, Finding};
use crate::analysis::Playthrough;
use crate::preset::Param::{
    self, BgPaper, FbDx, FbDy, FbRotate, FbWarp, FbZoom, KaleidoOrder, KaleidoRadial, KaleidoTile, Trails,
};

pub fn check(playthrough: &Playthrough) -> Vec<Finding> {
    let preset = &playthrough.scene.preset;
    let most = |param| playthrough.extent(param).max;
    let is_changed = |param: Param| playthrough.curves.varies(param) || most(param) != param.spec().default;
    let feeds_back = preset.sums_trails
        || preset.warps_trails && is_changed(FbWarp)
        || [FbZoom, FbRotate, FbDx, FbDy].into_iter().any(is_changed);
    let features: [(bool, &str, &[Param]); 4] = [
        (
            most(KaleidoOrder) >= 2.0 || most(KaleidoRadial) > 1.0 || most(KaleidoTile) > 1.0,
            "the kaleidoscope",
            &[KaleidoOrder, KaleidoRadial, KaleidoTile],
        ),
        (feeds_back && most(Trails) > 0.0, "trail feedback", &[FbZoom, FbRotate, FbDx, FbDy, FbWarp]),
        (most(BgPaper) >= 0.5, "the paper backdrop", &[BgPaper]),
        (preset.layer_system.is_some(), "the layer", &[]),
    ];
    let (names, params): (Vec<&str>, Vec<&[Param]>) =
        features.into_iter().filter(|(used, ..)| *used).map(|(_, name, params)| (name, params)).unzip();
    if names.is_empty() {
        return Vec::new();
    }
    let written: Vec<Param> = params.concat().into_iter().filter(|param| playthrough.expr(*param).is_some()).collect();
    vec![Finding::of(playthrough, Code::NotPreviewed, &written, format!("Not previewed: {}.", names.join(", ")))]
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;

    #[test]
    fn features_are_named_only_when_they_are_on() {
        let message =
            raised(Code::NotPreviewed, "kaleido_order=6; fb_zoom=2; trails=0.5\n[layer]\nsystem = 'swarm'\n").message;
        assert_eq!(message, "Not previewed: the kaleidoscope, trail feedback, the layer.");
        not_raised(Code::NotPreviewed, "kaleido_order=1; kaleido_angle=1; fb_zoom=2; bg_paper=0.4; palette_contour=1");
    }
}
