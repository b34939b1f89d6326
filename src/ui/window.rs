//! Opening the native window, or saying plainly why it cannot open.

use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use eframe::egui_wgpu::{WgpuConfiguration, WgpuSetupCreateNew};

use super::{Studio, heap};
use crate::render::{ADAPTER_ADVICE, Gpu, RenderError, adapter_for};
use crate::workspace::{Action, Places, Settings, Workspace};
use crate::{jobs, logging};

const LIBRARY_ADVICE: &str = if cfg!(target_os = "linux") {
    "Check that the display is running. If a library is missing, on Debian or Ubuntu: `sudo apt install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1`."
} else {
    "Run it while you are signed in to the desktop. The commands in `emitter-studio --help` need no window."
};

static HAS_OPENED: AtomicBool = AtomicBool::new(false);
/// How many more windows are tried after a device is lost, and the time that a driver gets to restart before each.
const MAX_REOPENINGS: usize = 8;
const RESTART: Duration = Duration::from_secs(1);
const WORK_IS_KEPT: &str = "Any unsaved work will be offered at the next start.";

/// Runs until the window closes. `start` opens whatever was asked for.
pub fn run(start: impl FnOnce(&mut Workspace)) -> Result<(), String> {
    heap::give_back_large_blocks();
    let mut workspace = Workspace::new(&Places::of_user());
    start(&mut workspace);
    // The windowing library panics when a system library that it loads is missing. Until a window
    // exists, a panic's message is reported as the cause, with advice in place of a backtrace.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if HAS_OPENED.load(Ordering::Relaxed) {
            usual_hook(info);
        }
    }));
    let mut waiting = Some(workspace);
    let mut shown = show(&mut waiting);
    // The toolkit cannot change a window's device, so a lost one means a new window on the same workspace.
    for _ in 0..MAX_REOPENINGS {
        match shown {
            Ok(studio) if studio.has_lost_device() => {
                let notice = "The graphics device was lost, so the window was opened again, with your changes.";
                waiting.insert(studio.into_workspace()).perform(Action::Complain(notice.to_owned()));
            }
            Err(_) if HAS_OPENED.load(Ordering::Relaxed) && waiting.is_some() => {}
            _ => return shown.map(drop),
        }
        std::thread::sleep(RESTART);
        shown = show(&mut waiting);
    }
    match shown {
        Ok(studio) if !studio.has_lost_device() => Ok(()),
        _ => Err(format!(
            "The graphics device was lost, and has not come back. {WORK_IS_KEPT}{}",
            logging::account("wgpu")
        )),
    }
}

/// Takes the workspace if a window opens, and gives it back in its studio once that has closed.
fn show(waiting: &mut Option<Workspace>) -> Result<Studio, String> {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(env!("CARGO_PKG_NAME"))
        .with_inner_size(
            waiting.as_ref().map_or(Settings::SMALLEST_WINDOW, |workspace| workspace.settings.layout.window),
        )
        .with_min_inner_size(Settings::SMALLEST_WINDOW)
        .with_icon(eframe::icon_data::from_png_bytes(include_bytes!("../../packaging/icon.png")).unwrap_or_default());
    let setup = WgpuSetupCreateNew {
        instance_descriptor: Gpu::instance_descriptor(),
        device_descriptor: Arc::new(Gpu::device_descriptor),
        native_adapter_selector: Some(Arc::new(|adapters, surface| {
            adapter_for(adapters, surface).map_err(|failure| match failure {
                // The advice is added below.
                RenderError::NoAdapter(_) => "none was found".to_owned(),
                failure => failure.to_string(),
            })
        })),
        ..WgpuSetupCreateNew::without_display_handle()
    };
    let options = eframe::NativeOptions {
        viewport,
        // The pictures have their own dither, and must reach the screen unchanged.
        dithering: false,
        // The default menu takes Cmd+Q, and quits without asking about unsaved work.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        wgpu_options: WgpuConfiguration { wgpu_setup: setup.into(), ..Default::default() },
        ..Default::default()
    };
    let mut studio = None;
    let slot = &mut studio;
    let create: eframe::AppCreator<'_> = Box::new(move |context: &eframe::CreationContext<'_>| {
        HAS_OPENED.store(true, Ordering::Relaxed);
        let workspace = waiting.take().ok_or("there is no workspace to show")?;
        Ok(Box::new(Lent(slot.insert(Studio::new(context, workspace)))) as _)
    });
    match panic::catch_unwind(AssertUnwindSafe(|| eframe::run_native("Emitter Studio", options, create))) {
        Ok(Ok(())) => studio.ok_or_else(|| "The window closed before it opened.".to_owned()),
        Ok(Err(eframe::Error::Wgpu(cause))) => {
            Err(failure("No graphics adapter can draw the window", &cause, ADAPTER_ADVICE))
        }
        Ok(Err(cause)) if cfg!(target_os = "linux") && !has_display() => Err(failure(
            "There is no display to open the window on",
            &cause,
            "Run it from a desktop session. The commands in `emitter-studio --help` need none.",
        )),
        Ok(Err(cause)) => Err(failure("The window could not be opened", &cause, LIBRARY_ADVICE)),
        Err(_) if studio.as_ref().is_some_and(Studio::has_lost_device) => {
            Err(format!("The graphics device was lost. {WORK_IS_KEPT}"))
        }
        Err(bug) if studio.is_some() => panic::resume_unwind(bug),
        Err(panic) => Err(failure("The window could not be opened", &jobs::message_of(&*panic), LIBRARY_ADVICE)),
    }
}

/// eframe drops its app with the window, so it is only lent the studio.
struct Lent<'a>(&'a mut Studio);

impl eframe::App for Lent<'_> {
    fn logic(&mut self, ctx: &egui::Context, frame: &mut eframe::Frame) {
        self.0.logic(ctx, frame);
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        self.0.ui(ui, frame);
        heap::trim_now_and_then(ui.ctx());
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        self.0.clear_color(visuals)
    }
}

fn has_display() -> bool {
    ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
        .iter()
        .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()))
}

fn failure(what: &str, cause: &dyn Display, advice: &str) -> String {
    // winit begins its message with the line of its own source that made it.
    let cause = cause.to_string();
    let cause = cause.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": ")).map_or(&*cause, |(_, rest)| rest);
    format!("{what}.\n  {cause}{}\n{advice}", logging::account(""))
}
