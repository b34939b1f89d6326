// The light that is bright enough to bloom. Coverage goes with it, so the halo also hides the backdrop.

struct Selection {
    exposure: f32,
    threshold: f32,
    gain: f32,
}

@fragment
fn select_bright(pixel: Pixel) -> @location(0) vec4<f32> {
    let selection = Selection(pixel.row0.x, pixel.row0.y, pixel.row0.z);
    let light = clamp(read_first(pixel, uv_of(pixel)), vec4(0.0), vec4(MAX_LIGHT));
    let exposed = selection.exposure * largest(light.rgb);
    let over = max(exposed - selection.threshold, 0.0);
    let knee = min(over / max(selection.threshold / 2.0, 0.05), 1.0);
    // Everything after this is linear, so the halo's gain can go in here. The sixth leaves room for the levels' sum.
    let share = min(over * knee * knee * (3.0 - 2.0 * knee) / max(exposed, 0.0001), 1.0);
    return min(light * share * selection.gain, vec4(MAX_LIGHT / 6.0));
}
