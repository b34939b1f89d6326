// The trailed marks as the later stages read them: resampled or folded, and with a layer blended over.
// It comes before `finish.wgsl`, whose settings it shares.

override FOLD: bool;
override TILES: bool;
override WEDGES: bool;
override RINGS: bool;
override EDGE: u32;
override OVER: bool;
override BLEND: u32;
override STACKED: bool;

const EDGE_FADES = 0u;
const EDGE_SQUEEZES = 2u;
const ADD = 0u;
const SCREEN = 1u;
const MULTIPLY = 2u;

struct Join {
    centre: vec2<f32>,
    aspect: f32,
    disc_radius: f32,
    turn: f32,
    wedge: f32,
    tiles: f32,
    log_ratio: f32,
    spiral: f32,
    travel: f32,
    inner_radius: f32,
    mix: f32,
}

// 1 at every even number and 0 at every odd one.
fn zigzag(x: vec2<f32>) -> vec2<f32> {
    return abs(2.0 * fract(0.5 * x) - 1.0);
}

fn folded_marks(pixel: Pixel) -> vec4<f32> {
    var uv = uv_of(pixel);
    if TILES {
        uv = zigzag(look.join.tiles * uv);
    }
    let ray = (uv - look.join.centre) * vec2(look.join.aspect, 1.0);
    let turned = atan2(ray.y, ray.x + 1e-20) + look.join.turn;
    var angle = turned;
    if WEDGES {
        angle = abs(fract(turned / look.join.wedge) - 0.5) * look.join.wedge;
    }
    let disc = look.join.disc_radius;
    var radius = length(ray);
    var gain = 1.0;
    if RINGS {
        let rings = log2(disc / max(radius, look.join.inner_radius)) / look.join.log_ratio;
        radius = disc * exp2(-look.join.log_ratio * fract(rings - look.join.travel - look.join.spiral * turned));
    } else if EDGE == EDGE_FADES {
        gain = 1.0 - smoothstep(1.0, 1.35, radius / disc);
        radius = min(radius, disc);
    } else if EDGE == EDGE_SQUEEZES {
        radius = disc * tanh(min(radius / disc, 10.0));
    }
    let source = look.join.centre + radius * vec2(cos(angle) / look.join.aspect, sin(angle));
    return gain * read_first(pixel, 1.0 - zigzag(source));
}

fn blended(below: vec4<f32>, layer: vec4<f32>) -> vec4<f32> {
    let share = saturate(layer.a) * look.join.mix;
    let color = min(layer.rgb, vec3(MAX_LIGHT)) * (1.0 / max(layer.a, 0.0001));
    let b = min(below.rgb, vec3(MAX_LIGHT));
    let s = saturate(color);
    var result = select(1.0 - 2.0 * (1.0 - b) * (1.0 - s), 2.0 * b * s, b < vec3(0.5));
    if BLEND == ADD {
        result = b + color;
    } else if BLEND == SCREEN {
        result = max(b, b + (1.0 - b) * s);
    } else if BLEND == MULTIPLY {
        result = b * s;
    }
    return vec4(mix(b, result, share), below.a + share * (1.0 - below.a));
}

fn joined(pixel: Pixel) -> vec4<f32> {
    var marks: vec4<f32>;
    if FOLD {
        marks = folded_marks(pixel);
    } else if STACKED {
        marks = read_first(pixel, uv_of(pixel) * vec2(1.0, 0.5));
    } else {
        marks = read_first(pixel, uv_of(pixel));
    }
    if STACKED {
        marks = blended(marks, read_first(pixel, (uv_of(pixel) + vec2(0.0, 1.0)) * vec2(1.0, 0.5)));
    } else if OVER {
        marks = blended(marks, read_second(pixel, uv_of(pixel)));
    }
    return marks;
}

// For when the bloom must read the result.
@fragment
fn join(pixel: Pixel) -> @location(0) vec4<f32> {
    look = look_of(pixel);
    return min(joined(pixel), vec4(MAX_LIGHT));
}

