// One direction of the blur at one level of the bloom pyramid. Coverage is blurred like the colours.

fn tap(pixel: Pixel, steps: f32) -> vec4<f32> {
    return read_first(pixel, uv_of(pixel) + steps * pixel.row0.xy);
}

@fragment
fn blur(p: Pixel) -> @location(0) vec4<f32> {
    return (tap(p, -2.0) + tap(p, 2.0) + 4.0 * (tap(p, -1.0) + tap(p, 1.0)) + 6.0 * tap(p, 0.0)) / 16.0;
}
