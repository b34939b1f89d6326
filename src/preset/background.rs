//! The backdrop as two colours. The engine takes it from the marks' palette, so it is given a stretch that they do not use.

use glam::Vec3;

use super::Param::{self, *};
use super::color::{GREY, before_tonemap, bytes_from_srgb, linear_from_srgb, srgb_from_bytes, tonemapped};
use super::stretch::Stretch;
use super::{ColorTable, Edit, EditError, Emitter, Gradient, PaletteEdit, Preset, Stop, srgb_from_linear};
use crate::expr::number;

pub(super) const GROUND: [Param; 3] = [BgBright, BgHue, BgHueSpan];
pub(super) const BAND: [Param; 3] = [BgBandAmount, BgBandHue, BgBandHueSpan];
/// How the palette is shared out when everything else has to move up.
const ROOM: Stretch = Stretch { from: 0.0, to: 0.1 };
const REST: Stretch = Stretch { from: 0.11, to: 0.99 };
/// From each end of the backdrop's room to its own stops.
const INSET: f32 = 0.01;

/// The sRGB that is seen where the ramp starts and where it ends, in silence, before any vignette, band or ink.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Background(pub [[u8; 3]; 2]);

impl Background {
    pub const BLACK: Self = Self([[0; 3]; 2]);

    pub fn of(preset: &Preset) -> Self {
        let values = preset.values_at_rest(Emitter::Main);
        let palettes = ColorTable::both_of(preset).each_ref().map(ColorTable::in_eight_bits);
        Self([(0.0, BgShade), (1.0, BgShadeEnd)].map(|(along, shade)| {
            let color = ColorTable::color(&palettes, &values, values[BgHue] + along * values[BgHueSpan]);
            let light = (color * values[BgBright].max(0.0) * values[shade]).max(Vec3::ZERO);
            let seen = if values.stages().paper { light } else { tonemapped(light * values[Exposure]) };
            bytes_from_srgb(srgb_from_linear(seen))
        }))
    }

    /// Why its colours cannot be chosen without changing the marks' or an expression.
    pub fn why_not(preset: &Preset) -> Option<&'static str> {
        if [BgHue, BgHueSpan].into_iter().any(|param| preset.moves(param.of(Emitter::Main))) {
            Some("The backdrop's hue moves. Freeze it to choose its colours.")
        } else if free_room(preset).is_none() && !can_move_up(preset) {
            Some(
                "The marks move or step through the whole palette, which the backdrop shares. Narrow their stretch of it first.",
            )
        } else {
            None
        }
    }

    pub(super) fn steps(self, preset: &Preset) -> Result<Vec<Edit>, EditError> {
        let (shared, values) = (|param: Param| param.of(Emitter::Main), preset.values_at_rest(Emitter::Main));
        let set = |param: Param, wanted: f32| {
            let wanted = number::significant(wanted, 4);
            (values[param] != wanted).then(|| Edit::shift(preset, shared(param), values[param], wanted))
        };
        let keeps_brightness = preset.moves(shared(BgBright)) && values[BgBright] > 0.0;
        if self == Self::BLACK {
            let dark: &[Param] = if preset.moves(shared(BgBright)) { &[BgShade, BgShadeEnd] } else { &[BgBright] };
            return Ok(dark.iter().filter_map(|param| set(*param, 0.0)).collect());
        }
        if let Some(reason) = Self::why_not(preset) {
            return Err(EditError(reason.to_owned()));
        }
        let Some(room) = free_room(preset) else {
            return Ok([steps_to_move_up(preset), vec![Edit::Background(self)]].concat());
        };
        let lights = self.0.map(|bytes| {
            let seen = linear_from_srgb(srgb_from_bytes(bytes));
            let light = if values.stages().paper { seen } else { before_tonemap(seen) / values[Exposure].max(0.01) };
            let grey = light.dot(GREY);
            (grey + (light - grey) / values[Saturation].max(0.05)).max(Vec3::ZERO)
        });
        // The backdrop reads its palette in eight bits, so the stops are at full brightness and the shades dim them.
        let peaks = lights.map(Vec3::max_element);
        let hue = |end: usize| (peaks[end] > 0.0).then(|| srgb_from_linear(lights[end] / peaks[end]));
        let places = [room.from + INSET, room.to - INSET].map(ColorTable::nearest_entry);
        let inlay = [0, 1].map(|end| Stop { at: places[end], srgb: hue(end).or(hue(1 - end)).unwrap_or_default() });
        let brightness = if keeps_brightness { values[BgBright] } else { peaks[0].max(peaks[1]) };

        let mut steps = Vec::from_iter(
            preset
                .slots()
                .map(|slot| Edit::Palette(slot, PaletteEdit::Stops(preset.gradient(slot).inlaid(room, inlay)))),
        );
        let wanted = [
            (BgBright, brightness),
            (BgHue, places[0]),
            (BgHueSpan, places[1] - places[0]),
            (BgShade, peaks[0] / brightness),
            (BgShadeEnd, peaks[1] / brightness),
        ];
        steps.extend(wanted.into_iter().filter_map(|(param, value)| set(param, value)));
        // Marks would otherwise be dark spots on it until they light up.
        let was_black = !values.stages().have_backdrop() && !values.stages().paper;
        steps.extend(set(Occlude, 0.0).filter(|_| was_black && preset.expr(shared(Occlude)).is_none()));
        Ok(steps)
    }
}

/// The stretches that are not the backdrop's.
fn taken(preset: &Preset) -> Vec<Stretch> {
    preset.throwing_emitters().map(|emitter| preset.stretch_of_marks(emitter)).chain(preset.stretch_of(BAND)).collect()
}

/// Where the backdrop is now if nothing else is there, or else the first place that is free.
fn free_room(preset: &Preset) -> Option<Stretch> {
    let taken = taken(preset);
    let present = preset.stretch_of(GROUND).map(|now| now.after(0.0)).filter(|now| now.width() > 0.03 && now.to < 1.0);
    let present = present.map(|now| {
        let [from, to] = [now.from - INSET, now.to + INSET].map(|end| number::round(end.clamp(0.0, 1.0), 2));
        Stretch { from, to }
    });
    let others = (0..=90_u8).map(f32::from).map(|start| Stretch { from: start / 100.0, to: (start + 10.0) / 100.0 });
    present.into_iter().chain(others).find(|room| !taken.iter().any(|other| room.touches(*other)))
}

/// All that is taken, as one stretch that may go round more than once.
fn unrolled(preset: &Preset) -> Stretch {
    let taken = taken(preset);
    let from = taken.iter().copied().max_by(|a, b| a.width().total_cmp(&b.width())).map_or(0.0, |widest| widest.from);
    Stretch { from, to: taken.iter().map(|stretch| stretch.after(from).to).fold(from + 0.01, f32::max) }
}

fn can_move_up(preset: &Preset) -> bool {
    let is_still = |emitter: Emitter| {
        let params = [HueCenter, Hue, HueSpread, PaletteSteps, BgBandHue, BgBandHueSpan];
        !params.into_iter().any(|param| preset.moves(param.of(emitter)))
            && preset.at_rest(PaletteSteps.of(emitter)) < 2.0
    };
    preset.throwing_emitters().all(is_still) && unrolled(preset).width() <= 3.0
}

/// Draws the palette into [`REST`], and takes the marks and the band along, so that each keeps its colour.
fn steps_to_move_up(preset: &Preset) -> Vec<Edit> {
    let whole = unrolled(preset);
    let scale = REST.width() / whole.width();
    let moved = |place: f32, stretch: Stretch| {
        REST.at((place + stretch.after(whole.from).from - stretch.from - whole.from) / whole.width())
    };
    let mut wanted = Vec::new();
    for emitter in preset.throwing_emitters() {
        let [centre, shift, spread] = [HueCenter, Hue, HueSpread].map(|param| preset.at_rest(param.of(emitter)));
        wanted.push((HueCenter.of(emitter), moved(centre + shift, preset.stretch_of_marks(emitter)) - shift));
        wanted.push((HueSpread.of(emitter), spread * scale));
    }
    if let Some(band) = preset.stretch_of(BAND) {
        let [hue, span] = [BgBandHue, BgBandHueSpan].map(|param| param.of(Emitter::Main));
        wanted.extend([(hue, moved(preset.at_rest(hue), band)), (span, preset.at_rest(span) * scale)]);
    }
    let palette = |slot| {
        let stops = preset.gradient(slot).cropped(whole).into_iter().map(|stop| Stop { at: REST.at(stop.at), ..stop });
        let gradient = Gradient::Stops(stops.collect());
        Edit::Palette(slot, PaletteEdit::Stops(gradient.inlaid(ROOM, [])))
    };
    let shifts = wanted
        .into_iter()
        .map(|(param, value)| Edit::shift(preset, param, preset.at_rest(param), number::round(value, 4)));
    preset.slots().map(palette).chain(shifts).collect()
}
