// Shared by every program. Each declares its own uniforms at binding 0.

@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var first: texture_2d<f32>;
@group(0) @binding(3) var second: texture_2d<f32>;

const TAU = 6.283185307;
// Sums of marks can overflow 16 bits, and infinity would turn to NaN.
const MAX_LIGHT = 65000.0;

struct Weight {
    factor: f32,
    padding: f32,
    more_padding: vec2<f32>,
}

struct Pixel {
    @builtin(position) position: vec4<f32>,
    // From (0, 0) at the top left to (1, 1).
    @location(0) uv: vec2<f32>,
}

@vertex
fn whole_target(@builtin(vertex_index) index: u32) -> Pixel {
    let uv = vec2(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Pixel(vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

fn largest(color: vec3<f32>) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// pow() is undefined at 0.
fn power(base: f32, exponent: f32) -> f32 {
    return select(0.0, pow(base, exponent), base > 0.0);
}

// The sRGB curves, with each pow() replaced by a polynomial fit in a root of its base. They are within
// a few thousandths of an 8-bit level, and several times quicker on a software adapter.

fn decode(srgb: vec3<f32>) -> vec3<f32> {
    let base = (srgb + 0.055) / 1.055;
    let s = sqrt(base);
    let to_the_0_4 = 0.03693399 + s * (1.32544567 + s * (-0.76393945 + s * (0.69536441 + s * (-0.38582424 + s * 0.09202465))));
    return select(base * base * to_the_0_4, srgb / 12.92, srgb <= vec3(0.04045));
}

fn encode(light: vec3<f32>) -> vec3<f32> {
    let c = saturate(light);
    let s = sqrt(sqrt(c));
    let curve = -0.06148312 + s * (0.16349370 + s * (1.24978559 + s * (-0.56739591 + s * (0.28097658 + s * -0.06538202))));
    return select(curve, 12.92 * c, c <= vec3(0.0031308));
}

