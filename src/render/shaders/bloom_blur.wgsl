// One direction of the blur at one level of the bloom pyramid. Coverage is blurred like the colours.

// The input is the level above, whose edge lies beyond the middle of our outermost pixels.
override HALVES: bool;

fn tap(pixel: Pixel, steps: f32) -> vec4<f32> {
    let step = pixel.row0.xy;
    var uv = uv_of(pixel) + steps * step;
    if HALVES {
        uv = clamp(uv, step / 2.0, 1.0 - step / 2.0);
    }
    return read_first(uv);
}

@fragment
fn blur(p: Pixel) -> @location(0) vec4<f32> {
    return (tap(p, -2.0) + tap(p, 2.0) + 4.0 * (tap(p, -1.0) + tap(p, 1.0)) + 6.0 * tap(p, 0.0)) / 16.0;
}
