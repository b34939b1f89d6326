//! From a preset, at its mean rate and otherwise frozen at one frame, to an effect.

use glam::Vec3;
use serde_json::{Value, json};

use super::effect::Range;
use super::{Conversion, KILL_BOX_HEIGHT, Losses, Options, Space, export_shape, numbers};
use crate::analysis::{Moment, Playthrough, Population};
use crate::expr::number::{json as number, show, tidy};
use crate::preset::{ColorTable, Emitter, Param, Values};
use crate::sim::{ParamEvaluator, RETIREMENT_BOUND, Scene, envelope, prewarm_secs};

/// Enough points to follow the engine's rise and dimming within 0.03.
const OPACITY_TIMES: [f32; 12] = [0.0, 0.02, 0.04, 0.06, 0.08, 0.25, 0.5, 0.7, 0.85, 0.95, 0.99, 1.0];

/// `id` is that of the effect being replaced, if any.
pub fn export(scene: &Scene, emitter: Emitter, frame: u32, options: Options, id: Option<String>) -> Conversion {
    let (preset, units) = (&scene.preset, options.units(Space::TwoD));
    let moment = Moment::new(scene, ParamEvaluator::new(preset.clone(), scene.drive.clone(), emitter).used(frame));
    let (values, launcher, mut losses) = (&moment.values, moment.launcher(), Losses::default());
    let (shape, speed_sign) = export_shape::shape(&moment, units, &mut losses);
    let range = |range: Range| json!({ "min": number(range.min), "max": number(range.max) });
    let population = Population::of(&Playthrough::new(scene.clone(), emitter, 0));
    let (rate, longest_life, fade) = (tidy(population.rate), launcher.life(1.0), values[Param::SpawnFade]);
    losses.approximated(
        preset.moves(Param::SpawnRate.of(emitter)),
        format!("spawn_rate, as its mean of {} a second, with no pulse", show(rate, 1)),
    );
    let (tier, room) = (scene.display.tier, (rate * (longest_life + 0.05)).ceil() as usize + 1);
    losses.approximated(
        population.mean > tier.pool() as f32,
        format!(
            "the {:.0} marks asked for, as the {} that the {} tier's pool holds",
            population.mean,
            tier.pool(),
            tier.name()
        ),
    );
    let prewarms = values[Param::Prewarm] > 0.0;
    let spin = values[Param::Spin].abs().to_degrees();
    let [r, g, b] = units.color_from_linear(mean_color(scene, values, &mut losses)).to_array().map(number);
    let mut times: Vec<f32> =
        OPACITY_TIMES.into_iter().chain([0.25, 0.5, 0.75, 1.0].map(|part| tidy(part * fade))).collect();
    times.sort_by(f32::total_cmp);
    times.dedup();
    let box_centre = KILL_BOX_HEIGHT / 2.0 - RETIREMENT_BOUND - values[Param::SourceY];

    let effect = json!({
        "id": id.or(preset.modoki_id.clone()).unwrap_or_else(|| uuid::Uuid::new_v4().to_string()),
        "version": 1,
        "name": preset.title(),
        "space": units.space,
        "duration": number(if prewarms { prewarm_secs(values) } else { longest_life }),
        "looping": true,
        "prewarm": prewarms,
        "maxParticles": if population.mean > tier.pool() as f32 { tier.pool() } else { room },
        "worldSpace": false,
        "emission": { "rateOverTime": number(rate) },
        "shape": shape,
        "startLifetime": range(Range::around(values[Param::Lifetime], values[Param::LifetimeSpread])),
        "startSpeed": range(Range::around(speed_sign * values[Param::LaunchSpeed] * units.scale, moment.source.map_or(0.0, |source| source.speed_spread))),
        "startSize": range(Range::around(values[Param::Size].abs() * units.sprite_size(), values[Param::SizeSpread])),
        "startRotation": range(Range { min: 0.0, max: 360.0 }),
        "rotationSpeed": range(Range { min: -spin, max: spin }),
        "startColor": { "r": r, "g": g, "b": b },
        "startOpacity": number(values[Param::Brightness].clamp(0.0, 1.0)),
        "gravity": numbers(&[0.0, -units.up() * units.scale * values[Param::Gravity], 0.0]),
        "sizeOverLife": { "points": [{ "t": 0, "v": 1 }, { "t": 1, "v": 1 }] },
        "opacityOverLife": { "points": times.iter().map(|t| json!({ "t": number(*t), "v": number(envelope(*t, fade)) })).collect::<Value>() },
        "collision": {
            "mode": "kill",
            "bounce": 0,
            "shape": "box",
            "invert": true,
            "center": numbers(&[0.0, units.up() * units.scale * box_centre, 0.0]),
            "width": number(2.0 * RETIREMENT_BOUND * moment.aspect * units.scale),
            "height": number(KILL_BOX_HEIGHT * units.scale),
            "depth": number(KILL_BOX_HEIGHT * units.scale),
        },
        "render": { "blend": "additive" },
    });

    let height = show(units.up() * units.scale * values[Param::SourceY], 2);
    losses.dropped(
        values[Param::SourceY] != 0.0,
        format!("the source's height; place the entity at y = {height} from the frame's centre"),
    );
    note_the_rest(scene, values, frame, &mut losses);
    Conversion { text: format!("{effect:#}\n"), losses: losses.into_sorted() }
}

/// The mean of the stretch of palette in use, in linear light.
fn mean_color(scene: &Scene, values: &Values, losses: &mut Losses) -> Vec3 {
    let palette = ColorTable::blend(&ColorTable::both_of(&scene.preset), values);
    let colors: Vec<Vec3> = (0..64).map(|step| palette.lookup(values.hue_of((step as f32 + 0.5) / 64.0))).collect();
    losses.approximated(colors.iter().any(|color| color.distance(colors[0]) > 0.01), "the palette, as its mean colour");
    colors.iter().sum::<Vec3>() / colors.len() as f32
}

fn note_the_rest(scene: &Scene, values: &Values, frame: u32, losses: &mut Losses) {
    let moving: Vec<&str> = Param::ALL
        .into_iter()
        .filter(|param| *param != Param::SpawnRate && scene.preset.moves(param.of(values.emitter())))
        .map(Param::key)
        .collect();
    losses.approximated(!moving.is_empty(), format!("{}, frozen at frame {frame}", moving.join(", ")));
    losses.approximated(values[Param::Shape] < 0.5, "the glint, as a round sprite");
    losses.approximated(!(0.0..=1.0).contains(&values[Param::Brightness]), "the brightness, as an opacity from 0 to 1");
    let stages = values.stages();
    let is_changed = |param: Param| values[param] != param.spec().default;
    for (present, what) in [
        (values[Param::Shape] >= 0.5, "the silhouette"),
        (values[Param::Twinkle] > 0.0, "twinkle"),
        (stages.trails, "trails"),
        (stages.bloom, "bloom"),
        (stages.have_backdrop(), "the backdrop"),
        (stages.ink, "ink"),
        (is_changed(Param::Exposure), "exposure"),
        (
            [Param::Zoom, Param::PanX, Param::PanY].into_iter().any(is_changed),
            "zoom and pan, which belong to the entity",
        ),
        (stages.feedback || stages.sums_trails, "feedback"),
        (stages.kaleidoscope, "the kaleidoscope"),
        (stages.paper, "paper"),
        (values.emitter() == Emitter::Main && scene.preset.layer_system.is_some(), "the layer"),
        (values.emitter() == Emitter::Layer && !scene.preset.is_idle(Emitter::Main), "all but the layer"),
    ] {
        losses.dropped(present, what);
    }
}
