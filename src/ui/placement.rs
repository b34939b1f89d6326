//! The window's size and place on the desk, which the next start restores.

use egui::{Context, Pos2, Rect, Vec2, ViewportCommand};

use crate::workspace::Layout;

/// What the title bar, and a task bar or a dock, may take of a screen. The toolkit cannot ask.
const BARS: Vec2 = Vec2::new(16.0, 110.0);

/// In the system's points, whatever the interface's scale.
pub fn size(ctx: &Context) -> Vec2 {
    (ctx.content_rect().size() * ctx.zoom_factor()).round()
}

pub fn restore(ctx: &Context, frame: &eframe::Frame, layout: &Layout) {
    let Some(window) = frame.winit_window() else { return };
    let screens = window.available_monitors().map(|screen| {
        let (corner, size) = (screen.position().cast(), screen.size().cast());
        Rect::from_min_size(Pos2::new(corner.x, corner.y), Vec2::new(size.width, size.height))
    });
    let (screens, pixels) = (Vec::from_iter(screens), ctx.content_rect().size() * ctx.pixels_per_point());
    let corner = layout.corner.map(Pos2::from).filter(|corner| is_on(&screens, Rect::from_min_size(*corner, pixels)));
    let room = ctx.input(|input| input.viewport().monitor_size).map(|screen| screen - BARS / ctx.zoom_factor());
    let fitted = room.map(|room| room.min(ctx.content_rect().size())).filter(|size| *size != ctx.content_rect().size());
    match (corner, fitted) {
        (Some(corner), _) => ctx.send_viewport_cmd(ViewportCommand::OuterPosition(corner / ctx.pixels_per_point())),
        (None, Some(size)) => ctx.send_viewport_cmd(ViewportCommand::InnerSize(size)),
        (None, None) => {}
    }
    // On a screen with no room to spare, only a maximised window fits the work area exactly.
    if layout.is_maximised || corner.is_none() && fitted.is_some() {
        ctx.send_viewport_cmd(ViewportCommand::Maximized(true));
    }
}

/// Whether its corners are all on screens, as they may not be once a projector has been unplugged.
fn is_on(screens: &[Rect], window: Rect) -> bool {
    // Windows counts an invisible border as part of a window.
    let window = window.shrink(BARS.x);
    [window.left_top(), window.right_top(), window.left_bottom(), window.right_bottom()]
        .into_iter()
        .all(|corner| screens.iter().any(|screen| screen.contains(corner)))
}

pub fn remember(ctx: &Context, layout: &mut Layout) {
    let window = ctx.input(|input| input.viewport().clone());
    if window.fullscreen == Some(true) || window.minimized == Some(true) {
        return;
    }
    // On macOS the toolkit does not follow this, and a zoomed window is only a large one.
    layout.is_maximised = window.maximized == Some(true) && !cfg!(target_os = "macos");
    if !layout.is_maximised {
        layout.window = size(ctx).into();
        layout.corner = window.outer_rect.map(|rect| (rect.min * ctx.pixels_per_point()).round().into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_goes_back_only_to_screens_that_are_still_there() {
        let rect = |x, y, width, height| Rect::from_min_size(Pos2::new(x, y), Vec2::new(width, height));
        let (laptop, projector) = (rect(0.0, 0.0, 1440.0, 900.0), rect(1440.0, 0.0, 1920.0, 1080.0));
        for window in [rect(1500.0, 40.0, 1200.0, 800.0), rect(800.0, 40.0, 1200.0, 800.0)] {
            assert!(is_on(&[laptop, projector], window) && !is_on(&[laptop], window));
        }
        assert!(is_on(&[laptop], rect(-7.0, 0.0, 1440.0, 860.0)));
        assert!(!is_on(&[laptop], rect(0.0, 0.0, 1440.0, 1200.0)));
    }
}
