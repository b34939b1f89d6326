// The bloom pyramid. Every step treats coverage like the colours, so the halo also hides the backdrop.

// Selecting: exposure, threshold, gain. Blurring: the step between taps.
@group(0) @binding(0) var<uniform> setting: vec4<f32>;

@fragment
fn select_bright(pixel: Pixel) -> @location(0) vec4<f32> {
    let light = clamp(textureSampleLevel(first, bilinear, pixel.uv, 0.0), vec4(0.0), vec4(MAX_LIGHT));
    let exposed = setting.x * largest(light.rgb);
    let over = max(exposed - setting.y, 0.0);
    let knee = min(over / max(setting.y / 2.0, 0.05), 1.0);
    // Everything after this is linear, so the halo's gain can go in here. The sixth leaves room for the levels' sum.
    let share = min(over * knee * knee * (3.0 - 2.0 * knee) / max(exposed, 0.0001), 1.0);
    return min(light * share * setting.z, vec4(MAX_LIGHT / 6.0));
}

fn binomial(a: vec4<f32>, b: vec4<f32>, c: vec4<f32>, d: vec4<f32>, e: vec4<f32>) -> vec4<f32> {
    return (a + e + 4.0 * (b + d) + 6.0 * c) / 16.0;
}

fn neighbour(pixel: Pixel, steps: f32, size: vec2<f32>) -> vec2<f32> {
    return clamp(pixel.position.xy + steps * setting.xy, vec2(0.5), size - 0.5);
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
