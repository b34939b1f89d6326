//! Every colour, font and size, named for its job.

use std::sync::Arc;

use egui::{Color32, FontData, FontFamily, FontId, Stroke, TextStyle, vec2};
use lucide_icons::Icon;

use crate::export::{SIDE_COLORS, strong_family, text_fonts};
use crate::lint::Severity;
use crate::preset::Emitter;
use crate::workspace::Side;

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub const PANEL: Color32 = rgb(0x1b1c1f);
pub const SUNKEN: Color32 = rgb(0x111214);
pub const RAISED: Color32 = rgb(0x24262a);
pub const FIELD: Color32 = rgb(0x2a2c31);
pub const FIELD_HOVERED: Color32 = rgb(0x35383f);
pub const RULE: Color32 = rgb(0x303238);
pub const TEXT: Color32 = rgb(0xe4e5e8);
pub const TEXT_DIM: Color32 = rgb(0x9da1a9);
pub const TEXT_FAINT: Color32 = rgb(0x6d717a);
/// Also side A's colour, since A is the document.
pub const ACCENT: Color32 = side(Side::A);
pub const SELECTED: Color32 = rgb(0x27425e);
pub const GOOD: Color32 = rgb(0x7fd6a8);
pub const WARNING: Color32 = rgb(0xf2b84b);
pub const ERROR: Color32 = rgb(0xff7070);
/// Whatever moves with the music.
pub const LIVE: Color32 = rgb(0xc7a6ff);
pub const BURST: Color32 = rgb(0xffd36e);
pub const MATCH: Color32 = rgb(0xffe98a);
pub const WAVE: Color32 = rgb(0x8e9bb0);
pub const RECORDING: Color32 = rgb(0xe5484d);
/// Where the preset comes on.
pub const MARKER: Color32 = GOOD;
pub const SOURCE_GUIDE: Color32 = rgb(0xd8dbe0);
pub const THROW_GUIDE: Color32 = rgb(0xa9d6ff);
pub const FOLD_GUIDE: Color32 = rgb(0xffe98a);
pub const FEEDBACK_GUIDE: Color32 = rgb(0x7fe8e0);
pub const CREST_GUIDE: Color32 = GOOD;
pub const COMMENT: Color32 = rgb(0x7c828d);
pub const CODE_NUMBER: Color32 = rgb(0x8fd0ff);
pub const CODE_STRING: Color32 = rgb(0xb5d99c);
pub const CODE_FUNCTION: Color32 = rgb(0xe6c589);

pub const ROW_HEIGHT: f32 = 20.0;
pub const LABEL_WIDTH: f32 = 114.0;
pub const RADIUS: u8 = 4;
pub const MARGIN: i8 = 8;

pub const BODY: FontId = FontId::proportional(12.5);
pub const SMALL: FontId = FontId::proportional(11.0);
pub const TINY: FontId = FontId::proportional(9.5);
pub const CODE: FontId = FontId::monospace(11.5);

pub fn strong(size: f32) -> FontId {
    FontId::new(size, strong_family())
}

pub fn icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

pub const fn side(side: Side) -> Color32 {
    let [r, g, b] = SIDE_COLORS[side as usize];
    Color32::from_rgb(r, g, b)
}

pub const fn emitter(emitter: Emitter) -> Color32 {
    [THROW_GUIDE, rgb(0xffc48a)][emitter as usize]
}

pub fn severity(severity: Severity) -> (Icon, Color32) {
    match severity {
        Severity::Error => (Icon::CircleAlert, ERROR),
        Severity::Warning => (Icon::TriangleAlert, WARNING),
        Severity::Note => (Icon::Info, TEXT_DIM),
    }
}

pub fn install(ctx: &egui::Context) {
    ctx.set_fonts(fonts());
    ctx.set_theme(egui::Theme::Dark);
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.all_styles_mut(|style| {
        let sizes = [
            (TextStyle::Body, BODY),
            (TextStyle::Button, BODY),
            (TextStyle::Small, SMALL),
            (TextStyle::Monospace, CODE),
        ];
        style.text_styles.extend(sizes.into_iter().chain([(TextStyle::Heading, strong(15.0))]));
        style.interaction.selectable_labels = false;
        // Every animated frame is a whole redraw, which a software adapter feels.
        style.animation_time = 0.0;
        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding, spacing.interact_size) =
            (vec2(6.0, 3.0), vec2(7.0, 2.0), vec2(ROW_HEIGHT, ROW_HEIGHT));
        (spacing.tooltip_width, spacing.window_margin) = (320.0, 18.into());
        spacing.scroll =
            egui::style::ScrollStyle { bar_width: 7.0, floating_width: 4.0, ..egui::style::ScrollStyle::thin() };

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, RAISED, SUNKEN);
        (visuals.window_stroke, visuals.weak_text_color) = (Stroke::new(1.0, FIELD_HOVERED), Some(TEXT_DIM));
        (visuals.selection.bg_fill, visuals.selection.stroke) = (SELECTED, Stroke::new(1.0, TEXT));
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        for (state, fill, outline) in [
            (&mut widgets.noninteractive, PANEL, Stroke::new(1.0, RULE)),
            (&mut widgets.inactive, rgb(0x31343a), Stroke::NONE),
            (&mut widgets.hovered, rgb(0x3d4048), Stroke::NONE),
            (&mut widgets.active, rgb(0x3d4048), Stroke::new(1.0, ACCENT)),
            (&mut widgets.open, FIELD_HOVERED, Stroke::NONE),
        ] {
            (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, outline);
            (state.fg_stroke, state.corner_radius, state.expansion) = (Stroke::new(1.0, TEXT), RADIUS.into(), 0.0);
        }
    });
}

fn fonts() -> egui::FontDefinitions {
    let mut fonts = text_fonts();
    fonts.font_data.insert("icons".to_owned(), Arc::new(FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES)));
    // Icons need a family of their own: that font also claims the alphabet, and Inter claims their code points.
    fonts.families.insert(icons(1.0).family, ["icons", "inter"].map(str::to_owned).into());
    fonts
}
