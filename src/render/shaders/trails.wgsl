// Each channel keeps the brighter of this frame's marks and the faded past.

@group(0) @binding(0) var<uniform> fade: Weight;

@fragment
fn trails(pixel: Pixel) -> @location(0) vec4<f32> {
    let at = vec2<i32>(pixel.position.xy);
    return min(max(textureLoad(first, at, 0), textureLoad(second, at, 0) * fade.factor), vec4(MAX_LIGHT));
}
