//! The review in one line, and the word on flashing that comes before a picture is shown to others.

use std::time::Duration;

use egui::{Button, Color32, RichText, Ui};
use lucide_icons::Icon;

use crate::review::Readings;
use crate::ui::context::Cx;
use crate::ui::{Command, theme, widgets};
use crate::workspace::{Side, Standing};

/// A line for each side that is being reviewed.
pub fn summary(ui: &mut Ui, cx: &mut Cx<'_>) {
    Side::BOTH.into_iter().for_each(|side| verdicts(ui, cx, side));
}

fn verdicts(ui: &mut Ui, cx: &mut Cx<'_>, side: Side) {
    let (reviews, has_song) = (&cx.workspace.reviews, cx.workspace.playback.drive().frames_left().is_some());
    let Some(standing) = reviews.standing(side) else { return };
    let scores = reviews.of(side).map(|review| &review.scores).filter(|_| standing != Standing::Stale);
    let gates = scores.and_then(|scores| scores.gates.as_ref()).map(|gates| gates.failed().next().is_none());
    let music = scores.and_then(|scores| scores.response.as_ref()).map(|it| it.best().hit() >= Readings::NOTICED);
    let flashes = scores.filter(|_| music.is_some()).map(|scores| scores.failing_scan().is_none());
    let flashes = flashes.filter(|passes| !(*passes && has_song && matches!(standing, Standing::Scanning(_))));
    let is_open = Command::ToggleReview.is_on(cx.workspace) == Some(true);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 4.0;
        let mut verdicts = egui::Atoms::default();
        if cx.is_comparing() {
            verdicts
                .push_right(RichText::new(format!("{} ", side.letter())).font(theme::SMALL).color(theme::side(side)));
        }
        for (label, passes) in [("Gates", gates), ("Music", music), ("Flashes", flashes)] {
            let (icon, color) = passes.map_or((Icon::Ellipsis, theme::TEXT_FAINT), super::verdict);
            let said = if (label, passes) == ("Flashes", Some(true)) { "No flashes found" } else { label };
            let text = RichText::new(format!("{said} ")).font(theme::SMALL).color(if passes.is_some() {
                theme::TEXT
            } else {
                theme::TEXT_DIM
            });
            verdicts.push_right(widgets::icon(icon).color(color));
            verdicts.push_right(text);
        }
        let button = Button::new(verdicts).gap(3.0).fill(if is_open { theme::SELECTED } else { theme::FIELD });
        cx.control(ui, Command::ToggleReview, button).accessible_name("Open the review");
        ui.add_space(4.0);
        let (text, color) = match standing {
            Standing::Stale if reviews.of(side).is_some() => ("Out of date. Reviewing…".to_owned(), theme::TEXT_DIM),
            Standing::Partial if flashes.is_some() => ("Trying fixes…".to_owned(), theme::TEXT_DIM),
            Standing::Stale | Standing::Partial => ("Reviewing…".to_owned(), theme::TEXT_DIM),
            Standing::Scanning(share) => {
                ui.ctx().request_repaint_after(Duration::from_secs(1));
                (
                    format!("Scanning{}, {:.0} %", if has_song { " the song" } else { "" }, 100.0 * share),
                    theme::TEXT_DIM,
                )
            }
            Standing::Failed(cause) => (format!("Not reviewed. {cause}"), theme::ERROR),
            Standing::Done => return,
        };
        widgets::caption(ui, text, color);
    });
}

/// What there is to say before `side` is shown to others, if anything. A dismissed finding is still said.
pub fn flash_warning(cx: &Cx<'_>, side: Side) -> Option<(String, Color32)> {
    let reviews = &cx.workspace.reviews;
    let standing = reviews.standing(side)?;
    let review = reviews.of(side).filter(|_| standing != Standing::Stale);
    let subject = if cx.is_comparing() { side.letter() } else { "This preset" };
    let is_known =
        review.is_some_and(|review| review.scores.response.is_some()) && !matches!(standing, Standing::Scanning(_));
    match reviews.flashing(side) {
        Some(finding) => Some((format!("{subject} flashes. {}", finding.message), theme::WARNING)),
        None => (!is_known).then(|| (format!("{subject} has not been checked for flashing yet."), theme::TEXT_DIM)),
    }
}
