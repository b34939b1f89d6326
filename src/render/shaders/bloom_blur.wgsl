// One direction of the blur at one level of the bloom pyramid. Coverage is blurred like the colours.

struct Blur {
    step: vec2<f32>,
    padding: vec2<f32>,
}

@group(0) @binding(0) var<uniform> taps: Blur;

fn binomial(a: vec4<f32>, b: vec4<f32>, c: vec4<f32>, d: vec4<f32>, e: vec4<f32>) -> vec4<f32> {
    return (a + e + 4.0 * (b + d) + 6.0 * c) / 16.0;
}

fn neighbour(pixel: Pixel, steps: f32, size: vec2<f32>) -> vec2<f32> {
    return clamp(pixel.position.xy + steps * taps.step, vec2(0.5), size - 0.5);
}

// Plain loads are much quicker than bilinear samples on a software adapter.
fn loaded(pixel: Pixel, steps: f32) -> vec4<f32> {
    return textureLoad(first, vec2<i32>(neighbour(pixel, steps, vec2<f32>(textureDimensions(first)))), 0);
}

fn halved(pixel: Pixel, steps: f32) -> vec4<f32> {
    let size = vec2<f32>(textureDimensions(first)) / 2.0;
    return textureSampleLevel(first, bilinear, neighbour(pixel, steps, size) / size, 0.0);
}

@fragment
fn blur(p: Pixel) -> @location(0) vec4<f32> {
    return binomial(loaded(p, -2.0), loaded(p, -1.0), loaded(p, 0.0), loaded(p, 1.0), loaded(p, 2.0));
}

@fragment
fn halve_and_blur(p: Pixel) -> @location(0) vec4<f32> {
    return binomial(halved(p, -2.0), halved(p, -1.0), halved(p, 0.0), halved(p, 1.0), halved(p, 2.0));
}
