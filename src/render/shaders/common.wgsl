// Shared by every program.

@group(0) @binding(0) var<uniform> settings: Settings;
// What is looked up by index: a palette, or a star's edges.
@group(0) @binding(1) var<uniform> table: array<vec4<f32>, 256>;
@group(0) @binding(2) var first: texture_2d<f32>;
@group(0) @binding(3) var first_sampler: sampler;
@group(0) @binding(4) var second: texture_2d<f32>;
@group(0) @binding(5) var second_sampler: sampler;

const TAU = 6.283185307;
// Sums of marks can overflow 16 bits, and infinity would turn to NaN.
const MAX_LIGHT = 65000.0;

// A pass's settings, four numbers to a row. They reach the pixels through the corners, because a software adapter
// takes ten times as long to read a uniform as a flat input.
struct Settings {
    // The corner of what is drawn, in pixels, and then the size of a pixel in uv.
    placement: vec4<f32>,
    // Where each input lies on its sheet. See `in_sheet`.
    first_rows: vec4<f32>,
    second_rows: vec4<f32>,
    rows: array<vec4<f32>, 12>,
}

struct Pixel {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat, either) placement: vec4<f32>,
    @location(1) @interpolate(flat, either) row0: vec4<f32>,
    @location(2) @interpolate(flat, either) row1: vec4<f32>,
    @location(3) @interpolate(flat, either) row2: vec4<f32>,
    @location(4) @interpolate(flat, either) row3: vec4<f32>,
    @location(5) @interpolate(flat, either) row4: vec4<f32>,
    @location(6) @interpolate(flat, either) row5: vec4<f32>,
    @location(7) @interpolate(flat, either) row6: vec4<f32>,
    @location(8) @interpolate(flat, either) row7: vec4<f32>,
    @location(9) @interpolate(flat, either) row8: vec4<f32>,
    @location(10) @interpolate(flat, either) row9: vec4<f32>,
    @location(11) @interpolate(flat, either) row10: vec4<f32>,
    @location(12) @interpolate(flat, either) row11: vec4<f32>,
    @location(13) @interpolate(flat, either) first_rows: vec4<f32>,
    @location(14) @interpolate(flat, either) second_rows: vec4<f32>,
}

@vertex
fn whole_target(@builtin(vertex_index) index: u32) -> Pixel {
    let position = vec4(vec2(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
    let s = settings.rows;
    return Pixel(
        position, settings.placement, s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7], s[8], s[9], s[10], s[11],
        settings.first_rows, settings.second_rows,
    );
}

// In pixels from the top left.
fn place_of(pixel: Pixel) -> vec2<f32> {
    return pixel.position.xy - pixel.placement.xy;
}

// From (0, 0) at the top left to (1, 1).
fn uv_of(pixel: Pixel) -> vec2<f32> {
    return place_of(pixel) * pixel.placement.zw;
}

// A tile's edge goes on for ever, like a sheet's, so that nothing is read from its neighbours.
fn in_sheet(uv: vec2<f32>, rows: vec4<f32>) -> vec2<f32> {
    return vec2(uv.x, clamp(uv.y * rows.x + rows.y, rows.z, rows.w));
}

fn read_first(pixel: Pixel, uv: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(first, first_sampler, in_sheet(uv, pixel.first_rows), 0.0);
}

fn read_second(pixel: Pixel, uv: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(second, second_sampler, in_sheet(uv, pixel.second_rows), 0.0);
}

fn largest(color: vec3<f32>) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// pow() is undefined at 0.
fn power(base: f32, exponent: f32) -> f32 {
    return select(0.0, pow(base, exponent), base > 0.0);
}

// The sRGB curves, with each pow() replaced by a polynomial fit in a root of its base. They are within
// a few thousandths of an 8-bit level, and several times quicker on a software adapter. Even and odd terms are
// summed apart, so that they need not wait for each other.

fn decode(srgb: vec3<f32>) -> vec3<f32> {
    let base = (srgb + 0.055) * (1.0 / 1.055);
    let s = sqrt(base);
    let square = base * base;
    let to_the_0_4 = (0.03693399 - 0.76393945 * base - 0.38582424 * square) + s * (1.32544567 + 0.69536441 * base + 0.09202465 * square);
    return select(base * base * to_the_0_4, srgb * (1.0 / 12.92), srgb <= vec3(0.04045));
}

fn encode(light: vec3<f32>) -> vec3<f32> {
    let c = saturate(light);
    let s2 = sqrt(c);
    let s = sqrt(s2);
    let curve = (-0.06148312 + 1.24978559 * s2 + 0.28097658 * c) + s * (0.16349370 - 0.56739591 * s2 - 0.06538202 * c);
    return select(curve, 12.92 * c, c <= vec3(0.0031308));
}
