//! When a burst or a latch fires.

use egui::Ui;

use crate::analysis::kick_threshold;
use crate::preset::Trigger;
use crate::sim::clock;
use crate::ui::context::Cx;
use crate::ui::number_field::NumberField;
use crate::ui::widgets::{self, Explained};
use crate::workspace::Side;

const HELPS: [&str; 4] = [
    "On each hit that is strong in the bass",
    "On each kick, snare or hat",
    "On the first hit of each bar",
    "By the clock, whatever the music does",
];

/// A row of the kinds, after any others. Returns one that was newly chosen, in its usual form.
pub fn kinds(ui: &mut Ui, cx: &Cx<'_>, present: Option<Trigger>) -> Option<Trigger> {
    ui.spacing_mut().button_padding.x = 5.0;
    let choices: [_; 4] = std::array::from_fn(|index| {
        let label = Trigger::USUAL[index].label();
        (Some(label), label, HELPS[index])
    });
    let chosen = widgets::segmented(ui, present.map(Trigger::label), &choices)?;
    Trigger::USUAL.into_iter().find(|trigger| Some(trigger.label()) == chosen).map(|trigger| fitted(cx, trigger))
}

/// A kick's threshold suits the song, if there is one.
pub fn fitted(cx: &Cx<'_>, trigger: Trigger) -> Trigger {
    match trigger {
        Trigger::Kick(usual) => Trigger::Kick(kick_threshold(cx.workspace.playback.judged_drive()).unwrap_or(usual)),
        other => other,
    }
}

/// Its threshold or its interval. Returns the changed trigger, and whether that is part of a drag.
pub fn field(ui: &mut Ui, owner: &str, trigger: Trigger) -> Option<(Trigger, bool)> {
    let (label, value, help, with): (_, _, _, fn(f32) -> Trigger) = match trigger {
        Trigger::Kick(level) => {
            ("Threshold", level, "How strong the bass must be. Lower it if kicks are missed.", Trigger::Kick)
        }
        Trigger::Hit(level) => ("Threshold", level, "How sharp the hit must be. At 0 every one counts.", Trigger::Hit),
        Trigger::Interval(secs) => {
            ("Every", secs, "The time from one firing to the next", |secs| Trigger::Interval(secs.max(0.1)))
        }
        Trigger::Bar => return None,
    };
    let name = format!("{owner} {}", label.to_lowercase());
    let field = match trigger {
        Trigger::Interval(_) => NumberField::new(&name, value, 0.1..=30.0, 1).in_decades(0.5).symbol(" s"),
        _ => NumberField::new(&name, value, 0.0..=0.99, 2),
    };
    let (response, entered) = super::row::labelled_field(ui, label, field);
    response.explained(help);
    entered.map(|entered| (with(entered.value), entered.is_gesture))
}

/// How often the latch in this place fires under the present drive, once that is known.
pub fn tally(cx: &Cx<'_>, latch: usize) -> Option<(String, bool)> {
    let curves = &cx.stats(Side::A)?.curves;
    let count = curves.firings(1..=curves.frames(), latch).count();
    let per_minute = 60.0 * count as f64 / clock::seconds(curves.frames());
    let text = if count == 0 {
        "Never fires on this music".to_owned()
    } else {
        format!("Fires {:.0} times a minute", per_minute.max(1.0))
    };
    Some((text, count == 0))
}
