//! A swatch that opens a picker: a square of saturation and brightness over a strip of hues.

use egui::ecolor::{hsv_from_rgb, rgb_from_hsv};
use egui::{Color32, Mesh, Pos2, Rect, Role, Sense, Ui, vec2};

use super::widgets::Described;
use super::{theme, widgets};

const WIDTH: f32 = 200.0;

/// Hue, saturation and value of the sRGB bytes, as designers' pickers have them.
type Hsv = (f32, f32, f32);

fn color_of(hsv: Hsv) -> Color32 {
    let [r, g, b] = rgb_from_hsv(hsv).map(|channel| (channel * 255.0).round() as u8);
    Color32::from_rgb(r, g, b)
}

/// A colour, and whether it is part of a drag.
pub struct Picked {
    pub color: Color32,
    pub is_gesture: bool,
}

/// The swatch, and its hex digits in a field beside it.
pub fn show(ui: &mut Ui, name: &str, color: Color32) -> Option<Picked> {
    let response =
        widgets::tile(ui, vec2(36.0, theme::ROW_HEIGHT), name, false).on_hover_text("Click to choose a colour");
    ui.painter().rect(
        response.rect.shrink(1.0),
        theme::RADIUS,
        color,
        (1.0, theme::TEXT_FAINT),
        egui::StrokeKind::Inside,
    );
    let (id, mut dragged) = (ui.make_persistent_id(name), None);
    widgets::popover(&response, WIDTH, |ui| {
        // A grey has no hue of its own, so the last one chosen is kept for as long as it gives this colour.
        let kept = ui.data(|data| data.get_temp::<Hsv>(id)).filter(|hsv| color_of(*hsv) == color);
        let (hue, saturation, value) =
            kept.unwrap_or_else(|| hsv_from_rgb([color.r(), color.g(), color.b()].map(|byte| f32::from(byte) / 255.0)));
        let in_square =
            field(ui, "Saturation and brightness", 130.0, [saturation, 1.0 - value], |x, y| (hue, x, 1.0 - y));
        let in_strip =
            field(ui, "Hue", 14.0, [hue, 0.5], |x, _| (x, 1.0, 1.0)).map(|(hue, ..)| (hue, saturation, value));
        dragged = in_square.or(in_strip).inspect(|hsv| ui.data_mut(|data| _ = data.insert_temp(id, *hsv)));
    });

    let read = |text: &str| {
        Color32::from_hex(&format!("#{}", text.trim().trim_start_matches('#'))).ok().filter(Color32::is_opaque)
    };
    let edit = |ui: &mut Ui, text: &mut String| {
        let tint = if read(text).is_some() { theme::TEXT } else { theme::ERROR };
        let field = egui::TextEdit::singleline(text)
            .id(id.with("hex"))
            .font(theme::CODE)
            .text_color(tint)
            .desired_width(66.0)
            .align(egui::Align2::LEFT_CENTER)
            .min_size(vec2(0.0, theme::ROW_HEIGHT));
        ui.add(field).accessible_name(format!("{name} hex")).on_hover_text("Hex digits, such as #ffaa00")
    };
    let typed = widgets::draft_text(ui, id.with("hex"), &color.to_hex()[..7], edit).and_then(|text| read(&text));
    typed
        .map(|color| Picked { color, is_gesture: false })
        .or(dragged.map(|hsv| Picked { color: color_of(hsv), is_gesture: true }))
}

/// An area painted by `hsv_at`, with a ring at `chosen`. Places run from 0 to 1 each way.
fn field(ui: &mut Ui, name: &str, height: f32, chosen: [f32; 2], hsv_at: impl Fn(f32, f32) -> Hsv) -> Option<Hsv> {
    const CELLS: u32 = 12;
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, height), Sense::CLICK | Sense::DRAG);
    let mut mesh = Mesh::default();
    for index in 0..(CELLS + 1).pow(2) {
        let (column, row) = (index % (CELLS + 1), index / (CELLS + 1));
        let place = [column, row].map(|cell| cell as f32 / CELLS as f32);
        mesh.colored_vertex(rect.lerp_inside(place), color_of(hsv_at(place[0], place[1])));
        if column > 0 && row > 0 {
            mesh.add_triangle(index, index - 1, index - CELLS - 1);
            mesh.add_triangle(index - 1, index - CELLS - 1, index - CELLS - 2);
        }
    }
    ui.painter().add(mesh);
    for (width, color) in [(3.0, theme::SUNKEN), (1.5, theme::TEXT)] {
        ui.painter().circle_stroke(rect.lerp_inside(chosen), 5.0, (width, color));
    }
    let place = |pointer: Pos2, rect: Rect| (rect.clamp(pointer) - rect.min) / rect.size();
    response
        .described(Role::ColorWell, name)
        .interact_pointer_pos()
        .map(|pointer| place(pointer, rect))
        .map(|at| hsv_at(at.x, at.y))
}
