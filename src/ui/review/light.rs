//! How much can be seen, how much is burnt out, and how much flashes.

use egui::Ui;

use crate::expr::number::percent;
use crate::review::{Light, Scan, Scores};
use crate::sim::DriveSpec;
use crate::ui::context::Cx;
use crate::ui::widgets;

pub fn show(ui: &mut Ui, cx: &Cx<'_>) {
    super::heading(
        ui,
        "Light and flashes",
        "Measured on two bars of the groove. Flashes are looked for all through the timeline.",
    );
    let mut rows_left = 7;
    let mut row = |label: &str, help: &str, limit: String, read: &dyn Fn(&Scores) -> Option<(f32, bool)>| {
        let figure = |scores: Option<&Scores>| scores.and_then(read).map(|(share, passes)| (percent(share), passes));
        let figures = Vec::from_iter(super::scores(cx).map(|(side, scores)| (side, figure(scores))));
        let room = super::row(ui, rows_left, label, &super::said(&figures), help);
        super::figures(ui, cx, room, &figures, &limit);
        rows_left -= 1;
    };
    let (help, limit) = ("The most of the picture that the marks ever light", percent(Light::LEAST_SEEN));
    row("Marks seen", help, format!("≥ {limit}"), &|scores| {
        scores.light.map(|light| (light.seen, !light.is_blank()))
    });
    let (help, limit) = ("How much of the picture is usually at full brightness", percent(Light::MOST_BURNT));
    row("Burnt out", help, format!("< {limit}"), &|scores| {
        scores.light.map(|light| (light.burnt, !light.is_washed_out()))
    });

    let help = "How much of the worst tenth of the frame flashes more than three times a second";
    let (limit, flashes) = (format!("< {}", percent(Scan::LIMIT)), |scan: &Scan| (scan.share(), !scan.fails()));
    for bpm in [120.0, 200.0] {
        let is_it = |scan: &&Scan| matches!(scan.drive.spec(), Some(DriveSpec::Groove(groove)) if groove.bpm == bpm);
        row(&format!("At {bpm} BPM"), help, limit.clone(), &|scores| {
            scores.groove_scans.iter().find(is_it).map(flashes)
        });
    }
    if cx.workspace.playback.drive().frames_left().is_some() {
        row("This song", help, limit, &|scores| scores.drive_scan.as_ref().map(flashes));
    } else if super::scores(cx).any(|(_, scores)| scores.is_some_and(|scores| scores.timeline_scan.is_some())) {
        // Where it is not scanned, the groove speaks for it.
        row("Timeline", help, limit, &|scores| {
            scores.timeline_scan.as_ref().or(scores.groove_scans.first()).map(flashes)
        });
    }
    widgets::hint(ui, "Flashing is of the frame's worst tenth. It is a guide: a show can still do harm.");
}
