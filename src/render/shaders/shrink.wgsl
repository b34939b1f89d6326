// Averages a finished picture over each pixel of a smaller one, in linear light.

struct Footprint {
    size: vec2<f32>,
    taps: f32,
}

@fragment
fn shrink(pixel: Pixel) -> @location(0) vec4<f32> {
    let footprint = Footprint(pixel.row0.xy, pixel.row0.z);
    var sum = vec3(0.0);
    for (var y = 0.5; y < footprint.taps; y += 1.0) {
        for (var x = 0.5; x < footprint.taps; x += 1.0) {
            let offset = (vec2(x, y) / footprint.taps - 0.5) * footprint.size;
            sum += decode(read_first(pixel, uv_of(pixel) + offset).rgb);
        }
    }
    return vec4(encode(sum / (footprint.taps * footprint.taps)), 1.0);
}
