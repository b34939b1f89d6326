// One quad for each mark, or for a rough star a kite for each spike.
// A silhouette is a depth: about 1 at its core, 0 on its outline, negative outside. How negative matters only to a blend.

override SHAPE: u32;
override BLEND: bool;
// More than 8.
override MANY_POINTS: bool;
override ROUGH_STAR: bool;

const SPIKE_ROWS = 7u;

struct Silhouette {
    // Two normals to each. See `folded`.
    wide_mirrors: vec4<f32>,
    narrow_mirrors: vec4<f32>,
    // The valleys' distance from the centre.
    valley: f32,
    blend: f32,
    core_radius: f32,
}

var<private> silhouette: Silhouette;

fn silhouette_of(row0: vec4<f32>, row1: vec4<f32>, row2: vec4<f32>) -> Silhouette {
    return Silhouette(row0, row1, row2.x, row2.y, row2.z);
}

// Of the spike that is being drawn: the points of its edge from tip to valley, and the way that it points.
var<private> edge: array<vec2<f32>, 9>;
var<private> heading: vec2<f32>;

struct Mark {
    @location(0) light: vec4<f32>,
    @location(1) centre: vec2<f32>,
    @location(2) along: vec2<f32>,
    @location(3) across: vec2<f32>,
}

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) local: vec2<f32>,
    @location(1) @interpolate(flat, either) light: vec4<f32>,
    @location(2) @interpolate(flat, either) row0: vec4<f32>,
    @location(3) @interpolate(flat, either) row1: vec4<f32>,
    @location(4) @interpolate(flat, either) row2: vec4<f32>,
}

@vertex
fn mark_corner(@location(0) light: vec4<f32>, @location(1) position: vec2<f32>, @location(2) local: vec2<f32>) -> Corner {
    return Corner(vec4(position, 0.0, 1.0), local, light, settings.rows[0], settings.rows[1], settings.rows[2]);
}

// It repeats `Corner`, since what passes between stages cannot hold another struct.
struct SpikeCorner {
    @builtin(position) position: vec4<f32>,
    @location(0) local: vec2<f32>,
    @location(1) @interpolate(flat, either) light: vec4<f32>,
    @location(2) @interpolate(flat, either) row0: vec4<f32>,
    @location(3) @interpolate(flat, either) row1: vec4<f32>,
    @location(4) @interpolate(flat, either) row2: vec4<f32>,
    // The spike's rows of the table, two points to each.
    @location(5) @interpolate(flat, either) a: vec4<f32>,
    @location(6) @interpolate(flat, either) b: vec4<f32>,
    @location(7) @interpolate(flat, either) c: vec4<f32>,
    @location(8) @interpolate(flat, either) d: vec4<f32>,
    @location(9) @interpolate(flat, either) e: vec4<f32>,
}

// A pixel then has its own spike's edge to hand, with no angle to work out and nothing to look up.
@vertex
fn spike(@builtin(vertex_index) index: u32, mark: Mark) -> SpikeCorner {
    let row = index / 6u * SPIKE_ROWS;
    let sides = table[row + 5u];
    let tip = table[row + 6u].xy;
    var corners = array(vec2(0.0), sides.xy, tip, vec2(0.0), tip, sides.zw);
    let local = corners[index % 6u];
    let position = mark.centre + mark.along * local.x + mark.across * local.y;
    return SpikeCorner(
        vec4(position, 0.0, 1.0), local, mark.light, settings.rows[0], settings.rows[1], settings.rows[2],
        table[row], table[row + 1u], table[row + 2u], table[row + 3u], table[row + 4u],
    );
}

fn cross2(a: vec2<f32>, b: vec2<f32>) -> f32 {
    return a.x * b.y - a.y * b.x;
}

fn squared_distance_to_segment(q: vec2<f32>, a: vec2<f32>, b: vec2<f32>) -> f32 {
    let along = b - a;
    let gap = q - a - along * saturate(dot(q - a, along) / dot(along, along));
    return dot(gap, gap);
}

fn mirrored(p: vec2<f32>, normal: vec2<f32>) -> vec2<f32> {
    return p - max(dot(p, normal), 0.0) * normal;
}

// The same place in the half-sector above the first point. The mirrors stand 8, 4, 2 and 1 half-sectors round, and
// cost far less than working out an angle.
fn folded(p: vec2<f32>) -> vec2<f32> {
    var wide = vec2(p.x, abs(p.y));
    if MANY_POINTS {
        wide = mirrored(wide, silhouette.wide_mirrors.xy);
    }
    wide = mirrored(wide, silhouette.wide_mirrors.zw);
    return mirrored(mirrored(wide, silhouette.narrow_mirrors.xy), silhouette.narrow_mirrors.zw);
}

// The unit vector along the last mirror.
fn sector_edge() -> vec2<f32> {
    return vec2(silhouette.narrow_mirrors.w, -silhouette.narrow_mirrors.z) * sqrt(0.5);
}

fn polygon(p: vec2<f32>) -> f32 {
    let corner = sector_edge();
    let q = vec2(dot(folded(p), corner), cross2(folded(p), corner));
    let inside = 1.0 - dot(folded(p), corner / corner.x);
    if !BLEND {
        return inside;
    }
    return select(-length(vec2(q.x - corner.x, max(q.y - corner.y, 0.0))) / corner.x, inside, inside >= 0.0);
}

fn star(p: vec2<f32>) -> f32 {
    let q = folded(p);
    let valley = silhouette.valley * sector_edge();
    let slope = (1.0 - valley.x) / valley.y;
    let inside = 1.0 - q.x - slope * q.y;
    if !BLEND {
        return inside;
    }
    let outside = -sqrt(squared_distance_to_segment(q, vec2(1.0, 0.0), valley) * (1.0 + slope * slope));
    return select(outside, inside, inside >= 0.0);
}

// The squared distance from the edge so far, and the side of it that a point is on.
struct Nearest {
    squared: f32,
    side: f32,
}

fn with_segment(so_far: Nearest, q: vec2<f32>, a: vec2<f32>, b: vec2<f32>) -> Nearest {
    // The edge winds one way round the centre, so the ray to q crosses the last segment that starts before it.
    let side = select(so_far.side, cross2(b - a, q - a), cross2(a, q) >= 0.0);
    return Nearest(min(so_far.squared, squared_distance_to_segment(q, a, b)), side);
}

fn rough_star(p: vec2<f32>) -> f32 {
    let q = vec2(dot(heading, p), abs(cross2(heading, p)));
    // A loop would be given a counter against running for ever, and then not be unrolled.
    var nearest = with_segment(Nearest(1e9, 1.0), q, edge[0], edge[1]);
    nearest = with_segment(nearest, q, edge[1], edge[2]);
    nearest = with_segment(nearest, q, edge[2], edge[3]);
    nearest = with_segment(nearest, q, edge[3], edge[4]);
    nearest = with_segment(nearest, q, edge[4], edge[5]);
    nearest = with_segment(nearest, q, edge[5], edge[6]);
    nearest = with_segment(nearest, q, edge[6], edge[7]);
    nearest = with_segment(nearest, q, edge[7], edge[8]);
    let depth = sqrt(nearest.squared) / silhouette.core_radius;
    return select(-depth, min(depth, 1.0), nearest.side > 0.0);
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
    } else if shape == 3u && ROUGH_STAR {
        depth = rough_star(p);
    } else if shape == 3u {
        depth = star(p);
    } else if shape == 4u {
        depth = heart(p);
    }
    return depth;
}

fn coverage(p: vec2<f32>) -> f32 {
    var depth = depth_of(SHAPE, p);
    if BLEND {
        depth = mix(depth, depth_of(SHAPE + 1u, p), silhouette.blend);
    }
    let inside = max(depth, 0.0);
    return inside * inside;
}

@fragment
fn mark_light(corner: Corner) -> @location(0) vec4<f32> {
    silhouette = silhouette_of(corner.row0, corner.row1, corner.row2);
    return corner.light * coverage(corner.local);
}

@fragment
fn spike_light(p: SpikeCorner) -> @location(0) vec4<f32> {
    silhouette = silhouette_of(p.row0, p.row1, p.row2);
    edge = array(p.a.xy, p.a.zw, p.b.xy, p.b.zw, p.c.xy, p.c.zw, p.d.xy, p.d.zw, p.e.xy);
    heading = p.e.zw;
    // A spike that leaves the mark's square is cut off.
    return p.light * select(0.0, coverage(p.local), all(abs(p.local) <= vec2(1.0)));
}
