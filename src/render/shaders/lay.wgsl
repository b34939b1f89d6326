// A weighted copy at the target's size. The pipeline's blend says how it meets what is there.

@fragment
fn lay(pixel: Pixel) -> @location(0) vec4<f32> {
    let weight = pixel.row0.x;
    return min(read_first(uv_of(pixel)), vec4(MAX_LIGHT)) * weight;
}
