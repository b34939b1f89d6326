// A weighted copy at the target's size, or one value all over. The pipeline's blend says how it meets what is there.

@fragment
fn lay(pixel: Pixel) -> @location(0) vec4<f32> {
    let weight = pixel.row0.x;
    return min(read_first(pixel, uv_of(pixel)), vec4(MAX_LIGHT)) * weight;
}

@fragment
fn fill(pixel: Pixel) -> @location(0) vec4<f32> {
    return vec4(pixel.row0.x);
}
