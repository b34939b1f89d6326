// The trailed marks as the later stages read them: resampled or folded, and with a layer blended over.
// It comes before `finish.wgsl`, whose uniforms it shares.

override SAME_WIDTH: bool;
override SAME_HEIGHT: bool;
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

// A bilinear sample. Where the marks' pixels line up with ours it needs fewer than four loads,
// which is most of the cost on a software adapter.
fn resampled_marks(pixel: Pixel) -> vec4<f32> {
    let at = vec2<i32>(pixel.position.xy);
    if SAME_WIDTH && SAME_HEIGHT {
        return textureLoad(first, at, 0);
    } else if SAME_WIDTH {
        let height = f32(textureDimensions(first).y);
        let row = clamp(pixel.uv.y * height - 0.5, 0.0, height - 1.0);
        let above = min(floor(row), height - 2.0);
        return mix(textureLoad(first, vec2(at.x, i32(above)), 0), textureLoad(first, vec2(at.x, i32(above) + 1), 0), row - above);
    } else {
        return textureSampleLevel(first, bilinear, pixel.uv, 0.0);
    }
}

// 1 at every even number and 0 at every odd one.
fn zigzag(x: vec2<f32>) -> vec2<f32> {
    return abs(2.0 * fract(0.5 * x) - 1.0);
}

fn folded_marks(pixel: Pixel) -> vec4<f32> {
    var uv = pixel.uv;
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
    return gain * textureSampleLevel(first, bilinear, 1.0 - zigzag(source), 0.0);
}

fn layer_at(pixel: Pixel) -> vec4<f32> {
    let at = vec2<i32>(pixel.position.xy);
    if STACKED {
        return textureLoad(first, at + vec2(0, i32(textureDimensions(first).y / 2u)), 0);
    } else if BLOOM {
        return textureSampleLevel(second, bilinear, pixel.uv, 0.0);
    } else {
        return textureLoad(second, at, 0);
    }
}

fn blended(below: vec4<f32>, layer: vec4<f32>) -> vec4<f32> {
    let share = saturate(layer.a) * look.join.mix;
    let color = min(layer.rgb, vec3(MAX_LIGHT)) / max(layer.a, 0.0001);
    let b = below.rgb;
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
    } else {
        marks = resampled_marks(pixel);
    }
    if OVER {
        marks = blended(min(marks, vec4(MAX_LIGHT)), layer_at(pixel));
    }
    return marks;
}

// For when the bloom must read the result.
@fragment
fn join(pixel: Pixel) -> @location(0) vec4<f32> {
    return min(joined(pixel), vec4(MAX_LIGHT));
}

