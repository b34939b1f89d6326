//! From an effect to a new preset.

use std::f32::consts::PI;

use glam::Vec3;

use super::effect::{Curve, Effect, number};
use super::{Conversion, ImportError, KILL_BOX_HEIGHT, Losses, Options, Space, Units, has_fixed_direction};
use crate::expr::number::{show, tidy};
use crate::preset::{Edit, Emitter, PaletteEdit, Param, ParsedPreset, Size, Slot, SourceEdit, Stop};
use crate::shape::{Chain, Direction, Kind, Shape, Source};
use crate::sim::{RETIREMENT_BOUND, envelope};

const BLANK: &str = "# Imported from a Modoki effect.\nsystem = \"emitter\"\n";

pub fn import(bytes: &[u8], options: Options) -> Result<Conversion, ImportError> {
    let effect = Effect::parse(bytes)?;
    let mut import = Import {
        units: options.units(effect.space()),
        effect: &effect,
        edits: vec![Edit::Name(effect.name.clone())],
        losses: Losses::default(),
    };
    import.emission();
    import.throw(&effect.shape()?);
    import.look();
    import.note_the_rest();
    // Params first, so that they come first in the file.
    import.edits.sort_by_key(|edit| edit.param().is_none());
    import.edits.extend(effect.id.clone().map(Edit::ModokiId));
    let parsed = ParsedPreset::new(BLANK).edited(&import.edits).map_err(|error| ImportError(error.to_string()))?;
    if let Some(problem) = parsed.problems.first() {
        return Err(ImportError(problem.message.clone()));
    }
    Ok(Conversion { text: parsed.text, losses: import.losses.into_sorted() })
}

struct Import<'a> {
    effect: &'a Effect,
    units: Units,
    edits: Vec<Edit>,
    losses: Losses,
}

impl Import<'_> {
    fn set(&mut self, param: Param, value: f32) {
        let (wanted, limits) = (tidy(value), &param.spec().limits);
        let kept = wanted.clamp(*limits.start(), *limits.end());
        self.losses.approximated(
            kept != wanted,
            format!("`{}` would be {}, and the engine's limit is {kept}", param.key(), show(wanted, 3)),
        );
        self.edits.push(Edit::Base(param.of(Emitter::Main), kept));
    }

    fn emission(&mut self) {
        let (effect, life) = (self.effect, self.effect.lifetime());
        let lifetime = life.middle().max(0.01);
        let (in_bursts, most) = (
            effect.emission.bursts.iter().map(|burst| burst.count).sum::<f32>() / effect.duration(),
            effect.pool() / lifetime,
        );
        let (rate, prewarm) = if effect.emission.fill_pool {
            self.losses.approximated(true, "fillPool, as a steady rate and a full prewarm");
            (most, 2.0)
        } else {
            self.losses.approximated(
                in_bursts > 0.0,
                format!("bursts, as {} more marks a second with no pulse", show(in_bursts, 1)),
            );
            self.losses.approximated(effect.rate() + in_bursts > most, "maxParticles, as a lower rate");
            (
                (effect.rate() + in_bursts).min(most),
                if effect.prewarm { (effect.duration() / lifetime).min(2.0) } else { 0.0 },
            )
        };
        self.losses.approximated(!effect.looping, "a one-shot effect, as a continuous one");
        self.set(Param::SpawnRate, rate);
        self.set(Param::Lifetime, lifetime);
        self.set(Param::LifetimeSpread, life.width());
        self.set(Param::Prewarm, prewarm);
    }

    fn throw(&mut self, theirs: &Shape) {
        let (units, speed) = (self.units, self.effect.speed());
        let acceleration = units.flip(self.effect.acceleration()) / units.scale;
        self.set(Param::Gravity, -acceleration.y);
        self.losses.dropped(acceleration.x != 0.0, "sideways gravity");
        self.losses.dropped(acceleration.z != 0.0 && units.space == Space::ThreeD, "gravity along z");
        self.losses.approximated(speed.middle() == 0.0 && speed.max > 0.0, "speeds either side of 0, as no speed");

        // Where +Y would be down the screen, a throw stands in for it.
        let is_thrown = has_fixed_direction(theirs.kind) && (units.space == Space::TwoD || speed.middle() < 0.0);
        let axis = if theirs.kind == Kind::Circle { Vec3::Y } else { units.flip(theirs.axis) };
        let heading = Shape { axis, ..theirs.clone() }.heading().unwrap_or(Vec3::Y);
        let (angle, launch_speed) = match is_thrown {
            true => (if speed.middle() * units.up() > 0.0 { 0.0 } else { PI }, speed.middle().abs()),
            false => (heading.x.atan2(heading.y + 0.0), speed.middle()),
        };
        self.set(Param::LaunchSpeed, launch_speed / units.scale);
        // With a shape these three matter only to Ritmolux, which then shows something near.
        self.set(Param::LaunchAngle, angle);
        self.set(Param::Spread, 2.0 * theirs.half_spread());
        self.set(
            Param::SourceWidth,
            (theirs.half_width() / units.scale / Size::default().aspect()).min(RETIREMENT_BOUND),
        );
        self.set(Param::SourceY, self.source_y_from_kill_box().unwrap_or(0.0));

        let length = |value: f32| tidy(value / units.scale);
        let shape = Shape {
            inner_radius: length(theirs.inner_radius),
            outer_radius: length(theirs.outer_radius),
            length: length(theirs.length),
            inner_extents: theirs.inner_extents.map(length),
            outer_extents: theirs.outer_extents.map(length),
            chain: Chain::new(
                theirs.chain.points().iter().map(|point| Some(units.flip(point.extend(0.0)).truncate().map(length))),
            ),
            axis,
            ..*theirs
        };
        let direction = if is_thrown { Direction::Throw } else { Direction::Shape };
        let source = Source { shape, direction, speed_spread: tidy(speed.width()) };
        self.edits.extend(SourceEdit::all_of(Some(&source)).into_iter().map(Edit::Source));
    }

    /// The box that we export stands for the retirement bound, and so tells where the source was.
    fn source_y_from_kill_box(&self) -> Option<f32> {
        let collision = &self.effect.collision;
        let is_kill_box = collision["mode"] == "kill" && collision["shape"] == "box" && collision["invert"] == true;
        let height = number(&collision["height"]).filter(|_| is_kill_box)? / self.units.scale;
        let source_y =
            height / 2.0 - RETIREMENT_BOUND - self.units.up() * number(&collision["center"][1])? / self.units.scale;
        ((height - KILL_BOX_HEIGHT).abs() < 0.01 && source_y.abs() <= RETIREMENT_BOUND + 0.01)
            .then(|| crate::expr::number::round(source_y, 3))
    }

    fn look(&mut self) {
        let (effect, size, spin) = (self.effect, self.effect.size(), self.effect.spin_degrees());
        self.set(Param::Size, size.middle() * effect.size_over_life.mean() / self.units.sprite_size());
        self.set(Param::SizeSpread, size.width());
        self.losses.approximated(!effect.size_over_life.is_flat(), "size over life, as its mean");
        self.set(Param::Spin, spin.max.max(-spin.min).to_radians());
        self.losses.approximated(spin.min != -spin.max, "rotation speed, as a spin that goes both ways");
        self.set(Param::Brightness, effect.start_opacity * effect.opacity_over_life.scale.unwrap_or(1.0));

        let over_life = effect.color_over_life.as_ref();
        let alpha = Curve { points: over_life.map_or_default(|colors| colors.alpha_stops.clone()), scale: None };
        let opacity = |t: f32| effect.opacity_over_life.at(t) * alpha.at(t);
        let mut times: Vec<f32> =
            effect.opacity_over_life.points.iter().chain(&alpha.points).map(|point| point.t.clamp(0.0, 1.0)).collect();
        times.sort_by(f32::total_cmp);
        times.dedup();
        let is_ours =
            |fade: &f32| times.len() > 10 && times.iter().all(|t| (opacity(*t) - envelope(*t, *fade)).abs() < 1e-3);
        let ours = times.iter().copied().take(20).find(is_ours);
        let first_peak = times
            .array_windows()
            .find(|[a, b]| opacity(*a) > 0.0 && opacity(*b) <= opacity(*a))
            .map(|[a, _]| *a)
            .or(times.last().copied());
        self.set(Param::SpawnFade, ours.or(first_peak.filter(|_| opacity(0.0) == 0.0)).unwrap_or(0.0));
        self.losses.approximated(ours.is_none(), "opacity over life, as the engine's own rise and dimming");

        let tinted = |at: f32, color: Vec3| Stop {
            at: at.clamp(0.0, 1.0),
            srgb: self.units.srgb_from_color(Vec3::from(effect.start_color) * color),
        };
        let mut stops: Vec<Stop> = over_life
            .iter()
            .flat_map(|colors| &colors.color_stops)
            .map(|stop| tinted(stop.t, stop.color.into()))
            .collect();
        stops.sort_by(|a, b| a.at.total_cmp(&b.at));
        self.losses.approximated(
            stops.iter().any(|stop| stop.srgb != stops[0].srgb),
            "colour over life, as a palette from which each mark takes one colour",
        );
        if stops.len() < 2 {
            let only = stops.first().copied().unwrap_or(tinted(0.0, Vec3::ONE));
            stops = vec![Stop { at: 0.0, ..only }, Stop { at: 1.0, ..only }];
        }
        self.edits.push(Edit::Palette(Slot::A, PaletteEdit::Stops(stops)));
    }

    fn note_the_rest(&mut self) {
        let (effect, render) = (self.effect, &self.effect.render);
        let collides = effect.collision["mode"].as_str().is_some_and(|mode| mode != "none")
            && self.source_y_from_kill_box().is_none();
        let blend = render["blend"].as_str().unwrap_or("additive");
        let exceeds = |value, plain: f32| number(value).is_some_and(|value| value != plain);
        for (present, what) in [
            (effect.drag != 0.0, "drag"),
            (exceeds(&effect.noise["strength"], 0.0), "noise"),
            (effect.forces.iter().any(|force| force.kind != "directional"), "point forces"),
            (collides, "collision"),
            (effect.trail["enabled"] == true, "trails"),
            (!effect.sub_emitters.is_empty(), "sub-emitters"),
            (
                render["texture"].as_str().is_some_and(|texture| !texture.is_empty()),
                "the texture, so sizes are those of the built-in sprite",
            ),
            (exceeds(&render["tilesX"], 1.0) || exceeds(&render["tilesY"], 1.0), "the flipbook"),
            (exceeds(&render["aspect"], 1.0), "the sprite's aspect"),
            (render["mode"] == "mesh", "meshes"),
            (render["alignToVelocity"] == true, "alignToVelocity"),
            (blend != "additive", &format!("the {blend} blend; marks always add")),
        ] {
            self.losses.dropped(present, what);
        }
        effect.unread.iter().for_each(|what| self.losses.dropped(true, what));
        if let Some(kind) = effect.unknown_shape_type() {
            self.losses.approximated(true, format!("the unknown shape {kind}, as a point, as Modoki does"));
        }
    }
}
