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
    start_color: vec3<f32>,
    bright: f32,
    ramp_axis: vec2<f32>,
    fan_centre: vec2<f32>,
    band_across: vec2<f32>,
    band_along: vec2<f32>,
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
}

struct Look {
    paper: vec3<f32>,
    ink_amount: f32,
    ink: vec3<f32>,
    ink_gamma: f32,
    join: Join,
    backdrop: Backdrop,
    exposure: f32,
    occlude: f32,
}

var<private> look: Look;

fn look_of(p: Pixel) -> Look {
    let join = Join(p.row2.xy, p.row2.z, p.row2.w, p.row3.x, p.row3.y, p.row3.z, p.row3.w, p.row4.x, p.row4.y, p.row4.z, p.row4.w);
    let backdrop = Backdrop(
        p.row5.rgb, p.row5.w, p.row6.xy, p.row6.zw, p.row7.xy, p.row7.zw,
        p.row8.x, p.row8.y, p.row8.z, p.row8.w, p.row9.x, p.row9.y, p.row9.z, p.row9.w,
        p.row10.x, p.row10.y, p.row10.z, p.row10.w, p.row11.x, p.row11.y,
    );
    return Look(p.row0.rgb, p.row0.w, p.row1.rgb, p.row1.w, join, backdrop, p.row11.z, p.row11.w);
}

fn palette(t: f32) -> vec3<f32> {
    let place = 256.0 * fract(t) - 0.5;
    let below = i32(floor(place));
    return mix(table[below & 255].rgb, table[(below + 1) & 255].rgb, fract(place));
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
    var color = look.backdrop.start_color;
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
fn tonemap(unbounded: vec3<f32>, exposure: f32) -> vec3<f32> {
    let light = min(unbounded, vec3(MAX_LIGHT));
    let peak = largest(light);
    let exposed = peak * exposure;
    return light * select(exposure, (exposed - 0.36) / ((exposed - 0.2) * peak), exposed > 0.6);
}

fn scramble(x: u32) -> u32 {
    let a = 0x7FEB352Du * (x ^ (x >> 16u));
    let b = 0x846CA68Bu * (a ^ (a >> 15u));
    return b ^ (b >> 16u);
}

// Rounding here leaves nothing to an adapter's own idea of it.
fn to_byte(levels: vec3<f32>) -> vec3<f32> {
    return floor(levels + 0.5) * (1.0 / 255.0);
}

// The engine nudges the light by up to one level's worth, and less next to black and white, and then encodes it.
// Nudging the levels themselves differs from that by under a thirtieth of one, and needs one curve instead of two.
fn dithered(levels: vec3<f32>, at: vec2<u32>) -> vec3<f32> {
    let bits = scramble(at.x ^ scramble(at.y ^ 0x9E3779B9u));
    let noise = f32(i32((bits >> 8u) + (scramble(bits) >> 8u))) / 16777216.0 - 1.0;
    return levels + noise * saturate(127.5 - abs(levels - 127.5));
}

@fragment
fn finish(pixel: Pixel) -> @location(0) vec4<f32> {
    look = look_of(pixel);
    var marks = joined(pixel);
    if READS_HALO {
        marks += read_second(pixel, uv_of(pixel));
    }
    // Summed trails can cover more than all of the backdrop, and then take light from the marks.
    if BLOOM {
        marks.a = saturate(marks.a);
    }

    let p = uv_of(pixel) * vec2(2.0, -2.0) + vec2(-1.0, 1.0);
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
    var levels = dithered(255.0 * encode(tonemap(light, look.exposure)), vec2<u32>(place_of(pixel)));
    if PAPER {
        let page = decode(to_byte(255.0 * encode(backdrop)));
        levels = 255.0 * encode(decode(saturate(levels / 255.0)) + page * (1.0 - saturate(look.occlude * marks.a)));
    }
    var srgb = to_byte(levels);

    if INK {
        // Ink reads the bytes, dither and all.
        let seen = decode(srgb);
        let density = power(saturate(dot(seen, vec3(0.2126, 0.7152, 0.0722))), look.ink_gamma);
        srgb = to_byte(255.0 * encode(mix(seen, mix(look.paper, look.ink, density), look.ink_amount)));
    }
    return vec4(srgb, 1.0);
}
