// A weighted copy at the target's size. The pipeline's blend says how it meets what is there.

@group(0) @binding(0) var<uniform> weight: Weight;

@fragment
fn lay(pixel: Pixel) -> @location(0) vec4<f32> {
    return min(textureSampleLevel(first, bilinear, pixel.uv, 0.0), vec4(MAX_LIGHT)) * weight.factor;
}
