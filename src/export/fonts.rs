//! The type that the window and the exports share.

use std::sync::Arc;

use epaint::text::{FontData, FontDefinitions, FontFamily, FontTweak, VariationCoords};

static INTER: &[u8] = include_bytes!("../../fonts/InterVariable.ttf");

/// The family for headings.
pub fn strong_family() -> FontFamily {
    FontFamily::Name("strong".into())
}

/// Inter, with the toolkit's own fonts behind it.
pub fn text_fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (family, face, weight) in [(FontFamily::Proportional, "inter", 420.0), (strong_family(), "inter-strong", 620.0)]
    {
        let tweak = FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..Default::default() };
        let data = FontData::from_static(INTER).tweak(tweak);
        fonts.font_data.insert(face.to_owned(), Arc::new(data));
        fonts.families.insert(family, [face.to_owned()].into_iter().chain(fallbacks.clone()).collect());
    }
    fonts
}
