// One quad for each mark. A silhouette is a depth: about 1 at its core, 0 on its outline, negative outside.

override GLINT: bool;
override SHAPE: u32;
override BLEND: bool;
override ROUGH_STAR: bool;

const GLINT_WIDTH = 0.55;
const EDGE_SEGMENTS = 8;

struct Silhouette {
    half_sector: f32,
    points: f32,
    sector_edge: vec2<f32>,
    valley: vec2<f32>,
    blend: f32,
    core_radius: f32,
    edges: array<vec4<f32>, 108>,
}

@group(0) @binding(0) var<uniform> silhouette: Silhouette;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) local: vec2<f32>,
    @location(1) @interpolate(flat, either) light: vec4<f32>,
}

@vertex
fn quad(
    @builtin(vertex_index) index: u32,
    @location(0) light: vec4<f32>,
    @location(1) centre: vec2<f32>,
    @location(2) along: vec2<f32>,
    @location(3) across: vec2<f32>,
) -> Corner {
    let local = vec2(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    // A glint is a circle on a narrower quad, which also saves filling the rest.
    let width = select(1.0, GLINT_WIDTH, GLINT);
    return Corner(vec4(centre + along * local.x + across * (local.y * width), 0.0, 1.0), local, light);
}

fn cross2(a: vec2<f32>, b: vec2<f32>) -> f32 {
    return a.x * b.y - a.y * b.x;
}

fn squared_distance_to_segment(q: vec2<f32>, a: vec2<f32>, b: vec2<f32>) -> f32 {
    let along = b - a;
    let gap = q - a - along * saturate(dot(q - a, along) / dot(along, along));
    return dot(gap, gap);
}

// The tiny offset keeps atan2 defined at the centre.
fn angle_of(p: vec2<f32>) -> f32 {
    return atan2(p.y, p.x + 1e-20);
}

fn polygon(p: vec2<f32>) -> f32 {
    let sector = 2.0 * silhouette.half_sector;
    let from_side = fract(angle_of(p) / sector) * sector - silhouette.half_sector;
    let q = length(p) * vec2(cos(from_side), abs(sin(from_side)));
    let inside = 1.0 - q.x / silhouette.sector_edge.x;
    let beyond = q - silhouette.sector_edge;
    return select(-length(vec2(beyond.x, max(beyond.y, 0.0))) / silhouette.sector_edge.x, inside, inside >= 0.0);
}

fn star(p: vec2<f32>) -> f32 {
    // Fold into half of one spike.
    let angle = angle_of(p);
    let spike = floor((angle + silhouette.half_sector) / (2.0 * silhouette.half_sector));
    let folded = min(abs(angle - 2.0 * silhouette.half_sector * spike), silhouette.half_sector);
    let ray = vec2(cos(folded), sin(folded));
    let q = length(p) * ray;
    if !ROUGH_STAR {
        let slope = (1.0 - silhouette.valley.x) / silhouette.valley.y;
        let inside = 1.0 - q.x - slope * q.y;
        let outside = -sqrt(squared_distance_to_segment(q, vec2(1.0, 0.0), silhouette.valley) * (1.0 + slope * slope));
        return select(outside, inside, inside >= 0.0);
    }
    let start = i32(select(spike, spike + silhouette.points, spike < 0.0)) * (EDGE_SEGMENTS + 1);
    var a = silhouette.edges[start].xy;
    var nearest = 1e9;
    var is_inside = false;
    for (var index = 1; index <= EDGE_SEGMENTS; index++) {
        let b = silhouette.edges[start + index].xy;
        nearest = min(nearest, squared_distance_to_segment(q, a, b));
        // The edge winds one way round the centre, so the ray crosses the last segment that starts before it.
        is_inside = select(is_inside, cross2(b - a, q - a) > 0.0, index == 1 || cross2(a, ray) >= 0.0);
        a = b;
    }
    let depth = sqrt(nearest) / silhouette.core_radius;
    return select(-depth, min(depth, 1.0), is_inside);
}

fn heart(p: vec2<f32>) -> f32 {
    let q = vec2(0.65 * abs(p.x), 0.65 * p.y + 0.552);
    let lobe = sqrt(2.0) / 4.0 - distance(q, vec2(0.25, 0.75));
    let point = sign(q.y - q.x) * min(distance(q, vec2(0.0, 1.0)), distance(q, vec2(max(q.x + q.y, 0.0) / 2.0)));
    return select(point, lobe, q.x + q.y > 1.0) / (sqrt(2.0) - 1.0);
}

fn depth_of(shape: u32, p: vec2<f32>) -> f32 {
    var depth = 1.0 - length(p);
    if shape == 1u {
        depth = 1.0 - abs(length(p) - 0.7) / 0.3;
    } else if shape == 2u {
        depth = polygon(p);
    } else if shape == 3u {
        depth = star(p);
    } else if shape == 4u {
        depth = heart(p);
    }
    return depth;
}

@fragment
fn mark(corner: Corner) -> @location(0) vec4<f32> {
    var depth = depth_of(SHAPE, corner.local);
    if BLEND {
        depth = mix(depth, depth_of(SHAPE + 1u, corner.local), silhouette.blend);
    }
    let inside = max(depth, 0.0);
    return corner.light * (inside * inside);
}
