//! What is drawn round and over the picture, apart from the handles.

use egui::{Align2, Painter, Rect, Shape, Stroke, vec2};
use glam::Vec2;

use super::camera::Lens;
use crate::analysis::{Birth, Ending, Pop, Shading, TimelineStats};
use crate::expr::number;
use crate::lint::Code;
use crate::preset::Emitter;
use crate::sim::clock;
use crate::sim::{RETIREMENT_BOUND, Snapshot};
use crate::ui::context::CurrentFrame;
use crate::ui::{screen, theme, widgets};

/// How long a ring lasts, after a birth or before a death.
const RING_SECS: f32 = 0.3;
/// Points of the source's width for each ring; any closer and they would hide the marks.
const RING_SPACING: f32 = 36.0;
const MAX_DOTS: usize = 1500;

pub fn surround(painter: &Painter, frame: Rect) {
    screen::fill_around(painter, painter.clip_rect(), frame, theme::SUNKEN);
    painter.rect_stroke(frame, 0, (1.0, theme::RULE), egui::StrokeKind::Outside);
}

pub fn dashed(painter: &Painter, path: &[egui::Pos2], color: egui::Color32) {
    let room = painter.clip_rect().expand(4.0);
    painter.extend(Shape::dashed_line(
        &path.iter().map(|point| room.clamp(*point)).collect::<Vec<_>>(),
        Stroke::new(1.0, color),
        5.0,
        5.0,
    ));
}

/// The marks that are out of shot, and the bound where they are retired.
pub fn beyond_the_frame(painter: &Painter, lens: &Lens, snapshot: &Snapshot<'_>) {
    let mut dots = egui::Mesh::default();
    let positions = snapshot.objects().iter().map(|object| object.flight.position(snapshot.time() - object.birth));
    for position in positions.filter(|position| !lens.view.unfolded().contains(*position)).take(MAX_DOTS) {
        dots.add_colored_rect(
            Rect::from_center_size(lens.screen_from_world(position), vec2(1.5, 1.5)),
            theme::TEXT_FAINT,
        );
    }
    painter.add(dots);
    let corner = |x: f32, y: f32| lens.screen_from_world(Vec2::new(x * lens.view.half_extents.x, y) * RETIREMENT_BOUND);
    dashed(painter, &[corner(-1.0, 50.0), corner(-1.0, -1.0), corner(1.0, -1.0), corner(1.0, 50.0)], theme::TEXT_FAINT);
    painter.text(
        corner(1.0, -1.0) + vec2(-4.0, 3.0),
        Align2::RIGHT_TOP,
        "marks are retired here",
        theme::SMALL,
        theme::TEXT_FAINT,
    );
}

/// An amber ring is a pop that a fade can pay for. A red, crossed one is not.
pub fn pops(
    painter: &Painter,
    lens: &Lens,
    now: &CurrentFrame,
    stats: &TimelineStats,
    snapshot: &Snapshot<'_>,
    has_legend: bool,
) {
    let (verdict, is_listed) = (stats.pops, |code: Code| !code.is_allowed_by(now.preset()));
    let rings_payable = verdict.light_birth == Birth::Unpaid && is_listed(Code::SpawnPop);
    let [rings_births, rings_deaths] = [verdict.birth().is_unpayable(), verdict.death().is_unpayable()]
        .map(|pops| pops && is_listed(Code::UnpayablePop));
    if !(rings_payable || rings_births || rings_deaths) {
        return;
    }
    let palettes = Shading::palettes(snapshot.palettes.clone());
    let shading = Shading::new(snapshot.values, &palettes, snapshot.frame(), now.scene.display.size);
    let main = now.other.map(|(values, _)| values).filter(|values| values.emitter() == Emitter::Main);
    let shading = main.map_or(shading, |main| shading.with_backdrop_of(&main));
    // Thinning by birth time picks the same marks on every frame.
    let wanted = (2.0 * now.moment().source_half_width() * lens.scale / RING_SPACING).clamp(2.5, 30.0);
    let kept = (wanted / (stats.population.rate * RING_SECS)).min(1.0);
    for object in snapshot.objects().iter().filter(|object| (object.birth * 617.0).fract().abs() <= kept) {
        let (age, left) = (snapshot.time() - object.birth, object.death() - snapshot.time());
        let arrival = (age < RING_SECS).then(|| shading.arrival(object)).flatten();
        let (pop, progress) = match arrival
            .map(|arrival| if arrival.is_dark_spot && rings_births { Some(Pop::Unpayable) } else { arrival.pop })
        {
            Some(Some(Pop::Payable)) if rings_payable => (Pop::Payable, age / RING_SECS),
            Some(Some(Pop::Unpayable)) if rings_births => (Pop::Unpayable, age / RING_SECS),
            _ if rings_deaths
                && left < RING_SECS
                && shading.ending(object).is_some_and(|ending| ending != Ending::Dimmed) =>
            {
                (Pop::Unpayable, left / RING_SECS)
            }
            _ => continue,
        };
        ring(painter, lens.screen_from_world(object.flight.position(age)), pop, progress);
    }
    let legend = [
        (rings_payable, Pop::Payable, "      pops in: spawn fade can hide it"),
        (rings_births || rings_deaths, Pop::Unpayable, "      pops: no fade can hide it"),
    ];
    let mut corner = painter.clip_rect().left_bottom() + vec2(8.0, -8.0);
    for (_, pop, text) in legend.into_iter().filter(|(shown, ..)| *shown && has_legend) {
        let plate = widgets::chip(painter, corner, Align2::LEFT_BOTTOM, text, color(pop));
        ring(painter, plate.left_center() + vec2(11.0, 0.0), pop, 0.0);
        corner.y -= plate.height() + 2.0;
    }
}

fn color(pop: Pop) -> egui::Color32 {
    if pop == Pop::Payable { theme::WARNING } else { theme::ERROR }
}

fn ring(painter: &Painter, centre: egui::Pos2, pop: Pop, progress: f32) {
    let (radius, stroke) =
        (5.0 + 8.0 * progress, Stroke::new(1.3, color(pop).gamma_multiply((1.0 - progress).clamp(0.0, 1.0))));
    painter.circle_stroke(centre, radius, stroke);
    if pop == Pop::Unpayable {
        for arm in [vec2(0.7, 0.7), vec2(0.7, -0.7)] {
            painter.line_segment([centre - arm * radius, centre + arm * radius], stroke);
        }
    }
}

/// Dims the preset's first frame, while the song has not reached the marker.
pub fn not_on_yet(painter: &Painter, frame: Rect, rows_before: u32) {
    painter.rect_filled(frame, 0, theme::SUNKEN.gamma_multiply(0.8));
    let text = format!("The preset comes on at {}", number::show_time(clock::seconds(rows_before), 2));
    widgets::chip(painter, frame.center(), Align2::CENTER_CENTER, text, theme::TEXT);
}
