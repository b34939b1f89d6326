//! The picture with some groups left out. The panels and the findings go on seeing the whole preset.

use std::sync::Arc;

use crate::preset::Preset;
use crate::render::Detail;
use crate::sim::Scene;
use crate::ui::context::Cx;
use crate::ui::scene_view::SceneView;
use crate::ui::screen::Screen;
use crate::workspace::Side;

#[derive(Default)]
pub struct Bypass {
    views: [Option<SceneView>; 2],
}

impl Bypass {
    /// What to show in place of this side's picture, if anything is bypassed.
    pub fn view(&mut self, cx: &mut Cx<'_>, side: Side, screen: Option<&Screen>, share: f32) -> Option<&mut SceneView> {
        let (document, slot) = (cx.document(), &mut self.views[side as usize]);
        let Some(now) = cx.now(side).filter(|_| !document.bypassed.is_empty()) else {
            *slot = None;
            return None;
        };
        let bypass = |preset: Preset, (group, emitter): &_| preset.bypassing(*group, *emitter);
        let scene = Scene {
            preset: Arc::new(document.bypassed.iter().fold(now.preset().clone(), bypass)),
            ..now.scene.clone()
        };
        let view = SceneView::showing(slot, screen, scene, Detail::Display);
        cx.prepare(view, document.monitor, share);
        Some(view)
    }
}
