// What is drawn on the window itself: a finished picture, and the toolkit's triangles.

// The window's surface encodes what it is given.
override DECODES: bool;

fn for_surface(srgb: vec4<f32>) -> vec4<f32> {
    if DECODES {
        return vec4(decode(srgb.rgb), srgb.a);
    }
    return srgb;
}

@fragment
fn picture(pixel: Pixel) -> @location(0) vec4<f32> {
    return for_surface(read_first(pixel, uv_of(pixel)));
}

struct Tinted {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) tint: vec4<f32>,
}

@vertex
fn mesh_corner(@location(0) place: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) tint: vec4<f32>) -> Tinted {
    return Tinted(vec4(place * settings.placement.zw * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), uv, tint);
}

@fragment
fn mesh(pixel: Tinted) -> @location(0) vec4<f32> {
    return for_surface(pixel.tint * textureSampleLevel(first, first_sampler, pixel.uv, 0.0));
}
