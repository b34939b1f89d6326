// The past, moved and faded. The pipeline's blend says how it meets this frame's marks.

override MOVES: bool;
override WARP: u32;

const SWIRL = 1u;
const RIPPLE = 2u;
const FISHEYE = 3u;

struct Feedback {
    centre: vec2<f32>,
    slide: vec2<f32>,
    unturn: vec2<f32>,
    warp: f32,
    aspect: f32,
    fade: f32,
}

fn turned(p: vec2<f32>, by: vec2<f32>) -> vec2<f32> {
    return vec2(p.x * by.x - p.y * by.y, p.x * by.y + p.y * by.x);
}

// What was a frame ago where this pixel has come from.
fn moved_past(pixel: Pixel, feedback: Feedback) -> vec4<f32> {
    let stretch = vec2(feedback.aspect, 1.0);
    var ray = turned(uv_of(pixel) * stretch - feedback.centre - feedback.slide, feedback.unturn);
    if WARP == SWIRL {
        let angle = feedback.warp * exp(dot(ray, ray) * (-1.0 / 0.245));
        ray = turned(ray, vec2(cos(angle), -sin(angle)));
    } else if WARP == RIPPLE {
        let radius = length(ray);
        ray *= 1.0 - feedback.warp * sin(18.0 * radius) / max(radius, 0.0001);
    } else if WARP == FISHEYE {
        ray *= 1.0 + feedback.warp * dot(ray, ray);
    }
    let source = (feedback.centre + ray) / stretch;
    let is_inside = all(abs(source - 0.5) <= vec2(0.5));
    return select(vec4(0.0), read_first(pixel, source), is_inside);
}

@fragment
fn trails(pixel: Pixel) -> @location(0) vec4<f32> {
    let feedback = Feedback(pixel.row0.xy, pixel.row0.zw, pixel.row1.xy, pixel.row1.z, pixel.row1.w, pixel.row2.x);
    var light: vec4<f32>;
    if MOVES {
        light = moved_past(pixel, feedback);
    } else {
        light = read_first(pixel, uv_of(pixel));
    }
    return min(light, vec4(MAX_LIGHT)) * feedback.fade;
}
