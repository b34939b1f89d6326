// Averages a finished picture over each pixel of a smaller one, in linear light.

struct Footprint {
    size: vec2<f32>,
    taps: f32,
    padding: f32,
}

@group(0) @binding(0) var<uniform> footprint: Footprint;

@fragment
fn shrink(pixel: Pixel) -> @location(0) vec4<f32> {
    var sum = vec3(0.0);
    for (var y = 0.5; y < footprint.taps; y += 1.0) {
        for (var x = 0.5; x < footprint.taps; x += 1.0) {
            let offset = (vec2(x, y) / footprint.taps - 0.5) * footprint.size;
            sum += decode(textureSampleLevel(first, bilinear, pixel.uv + offset, 0.0).rgb);
        }
    }
    return vec4(encode(sum / (footprint.taps * footprint.taps)), 1.0);
}
