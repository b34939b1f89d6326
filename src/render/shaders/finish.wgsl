// From light to bytes in one pass: the halo, the backdrop, exposure, tonemap, dither and ink.

override BLOOM: bool;
// The halo is the second input, unless it has been added already.
override READS_HALO: bool;
override PAPER: bool;
override INK: bool;
override GROUND: bool;
override FAN: bool;
override RAMP_BENDS: bool;
override RAMP_VARIES_IN_HUE: bool;
override BAND: bool;

struct Backdrop {
    start_color: vec4<f32>,
    ramp_axis: vec2<f32>,
    fan_centre: vec2<f32>,
    band_across: vec2<f32>,
    band_along: vec2<f32>,
    bright: f32,
    hue: f32,
    hue_span: f32,
    angle: f32,
    shade: f32,
    shade_end: f32,
    ramp_gamma: f32,
    vignette: f32,
    band_amount: f32,
    band_pos: f32,
    band_width: f32,
    band_curve: f32,
    band_hue: f32,
    band_hue_span: f32,
    aspect: f32,
    palette: array<vec4<f32>, 256>,
}

struct Look {
    paper: vec4<f32>,
    ink: vec4<f32>,
    exposure: f32,
    occlude: f32,
    ink_amount: f32,
    ink_gamma: f32,
    join: Join,
    backdrop: Backdrop,
}

@group(0) @binding(0) var<uniform> look: Look;

fn palette(t: f32) -> vec3<f32> {
    let place = 256.0 * fract(t) - 0.5;
    let below = i32(floor(place));
    return mix(look.backdrop.palette[below & 255].rgb, look.backdrop.palette[(below + 1) & 255].rgb, fract(place));
}

// `p` runs from -1 to 1 over the frame, with y up.
fn ground(p: vec2<f32>) -> vec3<f32> {
    var ramp = saturate(0.5 + dot(p, look.backdrop.ramp_axis));
    if FAN {
        let ray = p - look.backdrop.fan_centre;
        ramp = fract((atan2(look.backdrop.aspect * ray.x, ray.y + 1e-20) - look.backdrop.angle) / TAU);
    }
    if RAMP_BENDS {
        ramp = power(ramp, look.backdrop.ramp_gamma);
    }
    var color = look.backdrop.start_color.rgb;
    if RAMP_VARIES_IN_HUE {
        color = palette(look.backdrop.hue + look.backdrop.hue_span * ramp);
    }
    let vignette = 1.0 - look.backdrop.vignette * min(dot(p, p), 1.0);
    return color * (look.backdrop.bright * mix(look.backdrop.shade, look.backdrop.shade_end, ramp) * vignette);
}

fn band(p: vec2<f32>) -> vec3<f32> {
    let across = 0.5 + dot(p, look.backdrop.band_across);
    let along = 0.5 + dot(p, look.backdrop.band_along);
    let bow = 4.0 * look.backdrop.band_curve * along * (1.0 - along);
    let off_middle = (across - look.backdrop.band_pos - bow) / look.backdrop.band_width;
    let color = palette(look.backdrop.band_hue + look.backdrop.band_hue_span * along);
    return color * (look.backdrop.band_amount * exp(-off_middle * off_middle));
}

// All three channels scale together, so a bright colour keeps its hue.
fn tonemap(light: vec3<f32>) -> vec3<f32> {
    let peak = largest(light);
    return light * select(1.0, (1.0 - 0.16 / (peak - 0.2)) / peak, peak > 0.6);
}

fn scramble(x: u32) -> u32 {
    let a = 0x7FEB352Du * (x ^ (x >> 16u));
    let b = 0x846CA68Bu * (a ^ (a >> 15u));
    return b ^ (b >> 16u);
}

// The engine nudges the light by up to one level's worth and then encodes it. Expanding the
// encoding about the light itself gives the same bytes with one curve instead of two.
fn encode_dithered(light: vec3<f32>, at: vec2<u32>) -> vec3<f32> {
    let bits = scramble(at.x ^ scramble(at.y ^ 0x9E3779B9u));
    let noise = f32(i32((bits >> 8u) + (scramble(bits) >> 8u))) / 16777216.0 - 1.0;
    let srgb = encode(light);
    let is_linear = light <= vec3(0.0031308);
    let slope_times_light = select((srgb + 0.055) / 2.4, srgb, is_linear);
    let room = slope_times_light * min(vec3(1.0), (1.0 - light) / max(light, vec3(0.5)));
    let nudge = noise * clamp(room, vec3(0.0), vec3(1.0 / 255.0));
    return srgb + nudge * select(1.0 - (1.4 / 4.8) * nudge / slope_times_light, vec3(1.0), is_linear);
}

// Rounding here leaves nothing to an adapter's own idea of it.
fn to_byte(srgb: vec3<f32>) -> vec3<f32> {
    return floor(saturate(srgb) * 255.0 + 0.5) / 255.0;
}

@fragment
fn finish(pixel: Pixel) -> @location(0) vec4<f32> {
    var marks = joined(pixel);
    if READS_HALO {
        marks += textureSampleLevel(second, bilinear, pixel.uv, 0.0);
    }
    // Summed trails can cover more than all of the backdrop, and then take light from the marks.
    if BLOOM {
        marks.a = saturate(marks.a);
    }

    let p = vec2(2.0 * pixel.uv.x - 1.0, 1.0 - 2.0 * pixel.uv.y);
    var backdrop = vec3(0.0);
    if GROUND {
        backdrop += ground(p);
    }
    if BAND {
        backdrop += band(p);
    }
    var light = marks.rgb;
    if !PAPER {
        light += backdrop * (1.0 - look.occlude * marks.a);
    }
    let exposed = min(clamp(light, vec3(0.0), vec3(MAX_LIGHT)) * look.exposure, vec3(1e30));
    var srgb = encode_dithered(tonemap(exposed), vec2<u32>(pixel.position.xy));
    if PAPER {
        let page = decode(to_byte(encode(backdrop)));
        srgb = encode(decode(saturate(srgb)) + page * (1.0 - saturate(look.occlude * marks.a)));
    }
    srgb = to_byte(srgb);

    if INK {
        // Ink reads the bytes, dither and all.
        let seen = decode(srgb);
        let density = power(saturate(dot(seen, vec3(0.2126, 0.7152, 0.0722))), look.ink_gamma);
        srgb = to_byte(encode(mix(seen, mix(look.paper.rgb, look.ink.rgb, density), look.ink_amount)));
    }
    return vec4(srgb, 1.0);
}
