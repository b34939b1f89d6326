//! Every param that an emitter accepts. The loader, the fields, the findings and the reference read this table.

use std::f32::consts::{PI, TAU};

use super::{Group, ParamSpec, Sharing, Unit};

const INF: f32 = f32::INFINITY;

macro_rules! params {
    ($($group:ident $sharing:ident {
        $($name:ident $key:literal $label:literal $unit:ident ($default:expr, $slider:expr)
          $(.$rule:ident($($argument:expr),*))* $help:literal)+
    })+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Param { $($($name,)+)+ }

        impl Param {
            pub const ALL: [Self; [$($($key,)+)+].len()] = [$($(Self::$name,)+)+];
        }

        static SPECS: [ParamSpec; Param::ALL.len()] = [$($(
            ParamSpec {
                key: $key, label: $label, group: Group::$group, sharing: Sharing::$sharing, unit: Unit::$unit,
                default: $default, slider: $slider, limits: -INF..=INF, decades_from: None, off_below: false, falls_back: true,
                help: $help,
            }$(.$rule($($argument),*))*,
        )+)+];
    };
}

impl Param {
    pub fn spec(self) -> &'static ParamSpec {
        &SPECS[self as usize]
    }

    pub fn key(self) -> &'static str {
        self.spec().key
    }

    pub fn label(self) -> &'static str {
        self.spec().label
    }

    /// Of those that `[params]` can hold.
    pub fn from_key(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|param| param.key() == key && param.spec().sharing != Sharing::OfLayer)
    }

    /// The param that `key` is most likely a misspelling of.
    pub fn nearest(key: &str) -> Option<Self> {
        crate::expr::nearest(key, Self::ALL.map(Self::key)).and_then(Self::from_key)
    }
}

// A group says how its params are shared. A param has its name, key, label, unit, (default, slider), the engine's rules, then help.
params! {
    Source PerEmitter {
        SourceY "source_y" "Height" World (-1.12, -1.6..=1.6).limited(-1.6, 1.6)
            "Height of the source. The frame runs from −1 to 1."
        SourceWidth "source_width" "Width" Times (1.0, 0.0..=1.6).limited(0.0, 1.6)
            "Length of the source line: 1 spans the frame and 0 is a point."
        SpawnFade "spawn_fade" "Spawn fade" Life (0.0, 0.0..=1.0).limited(0.0, 1.0)
            "The share of its life over which a mark fades in. It hides a birth in view."
        Prewarm "prewarm" "Prewarm" Life (0.0, 0.0..=2.0).limited(0.0, 2.0)
            "Lifetimes of history to start with. Ritmolux prewarms every layer, but only the first main emitter after its launch."
    }
    Throw PerEmitter {
        SpawnRate "spawn_rate" "Rate" PerSecond (120.0, 0.0..=2000.0).limited(0.0, 20000.0).in_decades(4.0)
            "Marks born each second."
        Gravity "gravity" "Gravity" Acceleration (1.5, -4.0..=8.0)
            "Downward pull. Negative values lift."
        LaunchSpeed "launch_speed" "Speed" Speed (1.75, 0.0..=6.0)
            "How fast marks leave the source."
        LaunchAngle "launch_angle" "Angle" Angle (0.0, -PI..=PI)
            "Direction of the throw, clockwise from straight up."
        Lifetime "lifetime" "Lifetime" Seconds (3.0, 0.1..=20.0).limited(0.05, 60.0).in_decades(0.5)
            "How long a mark lives. It dims throughout, and is black at the end."
    }
    Distribution PerEmitter {
        Spread "spread" "Angle spread" Angle (0.55, 0.0..=TAU)
            "Full width of the cone that marks are thrown in."
        SizeSpread "size_spread" "Size spread" Times (0.6, 0.0..=2.0).limited(0.0, 2.0)
            "Full width of the range of sizes, as a fraction of the size."
        LifetimeSpread "lifetime_spread" "Life spread" Times (0.45, 0.0..=1.0).limited(0.0, 1.0)
            "Full width of the range of lives, as a fraction of the lifetime."
        Spin "spin" "Spin" Turning (0.0, -4.0..=4.0)
            "The fastest that a mark turns. Each has its own speed, either way."
        Twinkle "twinkle" "Twinkle" Plain (0.0, 0.0..=1.0).off_at_zero(INF)
            "Depth of the flicker. Each mark has its own rate and phase."
    }
    Look PerEmitter {
        Size "size" "Size" Times (1.0, 0.0..=10.0).in_decades(0.4)
            "Size of a mark. At 1 it is 1.9 % of the frame's height across."
        Brightness "brightness" "Brightness" Times (1.0, 0.0..=4.0).in_decades(0.2)
            "Gain on every mark's light."
    }
    Mark PerEmitter {
        Shape "shape" "Silhouette" Plain (0.0, 0.0..=4.0).limited(0.0, 4.0)
            "0 glint, 1 ring, 2 polygon, 3 star, 4 heart. Fractions blend two."
        Points "points" "Points" Count (5.0, 3.0..=12.0).limited(3.0, 12.0)
            "Corners of a polygon or star."
        StarValley "star_valley" "Star valley" Plain (0.45, 0.05..=0.95).limited(0.05, 0.95)
            "How far out a star's notches are, with its tips at 1."
        StarCurve "star_curve" "Star curve" Plain (0.0, -0.9..=0.9).limited(-0.9, 0.9)
            "Bows a star's edges: inward above 0, outward below."
        StarJitter "star_jitter" "Star jitter" Plain (0.0, 0.0..=1.0).limited(0.0, 1.0)
            "Makes a star's spikes uneven in length."
        StarWobble "star_wobble" "Star wobble" Plain (0.0, 0.0..=1.0).limited(0.0, 1.0)
            "Makes a star's edges wavy."
        StarWobbleFreq "star_wobble_freq" "Wobble waves" Plain (1.0, 0.5..=2.5).limited(0.5, 2.5)
            "Waves along an edge, from tip to notch."
        StarSeed "star_seed" "Star seed" Count (0.0, 0.0..=255.0).limited(0.0, 255.0)
            "Chooses the pattern of jitter and wobble."
    }
    Colour PerEmitter {
        HueCenter "hue_center" "Hue centre" Plain (0.5, 0.0..=1.0).without_fallback()
            "Middle of the stretch of palette that marks take their colours from."
        HueSpread "hue_spread" "Hue spread" Plain (1.0, 0.0..=1.0).without_fallback()
            "Full width of the stretch of palette that marks take their colours from."
        Hue "hue" "Hue shift" Plain (0.0, 0.0..=1.0).without_fallback()
            "Added to the hue centre. The sum wraps round the palette."
        Saturation "saturation" "Saturation" Times (1.0, 0.0..=2.0).without_fallback()
            "0 is grey. It reaches the backdrop too."
        PaletteSteps "palette_steps" "Palette steps" Count (0.0, 0.0..=16.0).without_fallback()
            "Cuts the palette into this many flat colours. Under 2 is off."
        PaletteMix "palette_mix" "Palette mix" Plain (0.0, 0.0..=1.0).limited(0.0, 1.0).without_fallback()
            "0 is the first palette and 1 is the second."
    }
    View PerEmitter {
        Zoom "zoom" "Zoom" Times (1.0, 0.25..=4.0).without_fallback().in_decades(0.1)
            "Scales positions about the centre. Marks keep their size."
        PanX "pan_x" "Pan across" World (0.0, -2.0..=2.0).without_fallback()
            "Moves the marks and their source to the right."
        PanY "pan_y" "Pan up" World (0.0, -2.0..=2.0).without_fallback()
            "Moves the marks and their source up."
        Exposure "exposure" "Exposure" Times (1.0, 0.0..=4.0).sharing(Sharing::Shared).limited(0.0, INF)
            "Gain on the whole picture, before the tonemap."
    }
    Backdrop Shared {
        BgBright "bg_bright" "Backdrop light" Plain (0.0, 0.0..=1.0).without_fallback()
            "Brightness of the backdrop. At 0 it is black."
        BgPaper "bg_paper" "Paper backdrop" Count (0.0, 0.0..=1.0).without_fallback()
            "1 makes the backdrop a page that can be pure white, and that marks cover. On white, dim marks are dark."
        BgHue "bg_hue" "Backdrop hue" Plain (0.0, 0.0..=1.0).without_fallback()
            "Place in the palette where the ramp starts. Exactly 0 mixes its two ends."
        BgHueSpan "bg_hue_span" "Hue span" Plain (0.0, -0.5..=0.5).without_fallback()
            "How much of the palette the ramp crosses."
        BgVignette "bg_vignette" "Vignette" Plain (0.0, 0.0..=1.0).without_fallback()
            "Darkens the backdrop towards the edges."
        BgAngle "bg_angle" "Ramp angle" Angle (0.0, 0.0..=TAU).without_fallback()
            "Direction of the ramp, clockwise from up."
        BgShade "bg_shade" "Start shade" Times (0.72, 0.0..=1.0).without_fallback()
            "Gain where the ramp starts."
        BgShadeEnd "bg_shade_end" "End shade" Times (1.0, 0.0..=1.0).without_fallback()
            "Gain where the ramp ends."
        BgRampGamma "bg_ramp_gamma" "Ramp gamma" Plain (1.0, 0.25..=4.0).limited(0.05, 20.0)
            "Above 1, the ramp stays longer near its start."
        BgCoordMode "bg_coord_mode" "Fan" Count (0.0, 0.0..=1.0).limited(0.0, 1.0)
            "0 is a straight ramp. 1 is a fan that runs once round a point."
        BgCenterX "bg_center_x" "Fan across" Plain (0.0, -2.0..=2.0).limited(-2.0, 2.0)
            "The fan's centre: −1 is the left edge and 1 the right."
        BgCenterY "bg_center_y" "Fan up" Plain (0.0, -2.0..=2.0).limited(-2.0, 2.0)
            "The fan's centre: −1 is the bottom edge and 1 the top."
    }
    Band Shared {
        BgBandAmount "bg_band_amount" "Band amount" Plain (0.0, 0.0..=1.0).off_at_zero(INF)
            "Brightness of a soft band over the backdrop. 0 is off."
        BgBandPos "bg_band_pos" "Band position" Plain (0.5, 0.0..=1.0).without_fallback()
            "Where the band lies, from 0 to 1 over the frame."
        BgBandWidth "bg_band_width" "Band width" Plain (0.15, 0.02..=1.0).limited(0.001, 100.0)
            "How far the band's glow reaches from its middle."
        BgBandAngle "bg_band_angle" "Band angle" Angle (0.0, 0.0..=TAU).without_fallback()
            "Turns the band. At 0 it lies level."
        BgBandCurve "bg_band_curve" "Band curve" Plain (0.0, -1.0..=1.0).without_fallback()
            "Bows the middle of the band."
        BgBandHue "bg_band_hue" "Band hue" Plain (0.0, 0.0..=1.0).without_fallback()
            "Place in the palette where the band starts."
        BgBandHueSpan "bg_band_hue_span" "Band hue span" Plain (0.0, -0.5..=0.5).without_fallback()
            "How much of the palette the band crosses along its length."
    }
    Effects Shared {
        Trails "trails" "Trails" Plain (0.0, 0.0..=0.98).off_at_zero(0.98)
            "The share of the past that each frame keeps. 0 is off."
        BloomAmount "bloom_amount" "Bloom" Plain (0.0, 0.0..=2.0).off_at_zero(4.0)
            "Strength of the halo round bright marks. 0 is off."
        BloomThreshold "bloom_threshold" "Bloom threshold" Plain (1.0, 0.0..=4.0).limited(0.0, 8.0)
            "Only light above this blooms."
        BloomRadius "bloom_radius" "Bloom radius" Plain (1.0, 0.25..=4.0).limited(0.0, 4.0)
            "How much of the halo is spread wide."
        Occlude "occlude" "Occlude" Plain (1.0, 0.0..=1.0).limited(0.0, 1.0)
            "How much marks hide the backdrop when trails, the kaleidoscope or bloom are on, or a layer joins over."
    }
    Feedback Shared {
        FbZoom "fb_zoom" "Trail zoom" Times (1.0, 0.1..=20.0).without_fallback().in_decades(0.1)
            "Enlarges the trails by this factor each second. Above 1 they rush outward, and below it they fall in."
        FbRotate "fb_rotate" "Trail turn" Turning (0.0, -6.0..=6.0).without_fallback()
            "Turns the trails clockwise."
        FbDx "fb_dx" "Drift across" Plain (0.0, -1.5..=1.5).without_fallback()
            "Slides the trails to the right, in frame heights a second."
        FbDy "fb_dy" "Drift down" Plain (0.0, -1.5..=1.5).without_fallback()
            "Slides the trails down, in frame heights a second. Negative values rise, as smoke does."
        FbWarp "fb_warp" "Warp amount" Plain (0.0, -12.0..=12.0).without_fallback()
            "Strength of the chosen warp. A ripple needs about 1, and a swirl or a fisheye about 6."
        FbCenterX "fb_center_x" "Trail centre x" Plain (0.5, -0.5..=1.5).without_fallback()
            "Centre of the trails' zoom, turn and warp: 0 is the left edge and 1 the right."
        FbCenterY "fb_center_y" "Trail centre y" Plain (0.5, -0.5..=1.5).without_fallback()
            "Centre of the trails' zoom, turn and warp: 0 is the top edge and 1 the bottom."
    }
    Kaleidoscope Shared {
        KaleidoOrder "kaleido_order" "Wedges" Count (1.0, 1.0..=24.0).off_at(1.0, 48.0)
            "Mirrored wedges, all made from one slice to the right of the centre. 1 is off."
        KaleidoAngle "kaleido_angle" "Wedge angle" Angle (0.0, -PI..=PI).without_fallback()
            "Turns the result anticlockwise. The slice stays where it is."
        KaleidoCenterX "kaleido_center_x" "Fold centre x" Plain (0.5, 0.0..=1.0).limited(0.0, 1.0)
            "Centre of the kaleidoscope: 0 is the left edge and 1 the right."
        KaleidoCenterY "kaleido_center_y" "Fold centre y" Plain (0.5, 0.0..=1.0).limited(0.0, 1.0)
            "Centre of the kaleidoscope: 0 is the top edge and 1 the bottom."
        KaleidoEdge "kaleido_edge" "Fold edge" Count (1.0, 0.0..=2.0).limited(0.0, 2.0)
            "Beyond the largest circle that fits: 0 fades, 1 mirrors, 2 squeezes."
        KaleidoTile "kaleido_tile" "Tiles" Plain (1.0, 1.0..=8.0).off_at(1.0, 16.0)
            "Mirrored cells across and down the picture. 1 is off."
        KaleidoRadial "kaleido_radial" "Ring ratio" Times (1.0, 1.0..=8.0).off_at(1.0, 8.0)
            "Repeats the picture in rings, each this much larger than the last. 1 is off."
        KaleidoSpiral "kaleido_spiral" "Spiral" Count (0.0, -8.0..=8.0).limited(-8.0, 8.0)
            "Winds the rings into a spiral that gains this many in a turn."
        KaleidoZoom "kaleido_zoom" "Ring travel" Plain (0.0, -1.0..=1.0)
            "Moves through the rings, of which 1 is one. With `time` in it, it is an endless tunnel."
        KaleidoInner "kaleido_inner" "Inner ring" Plain (0.06, 0.0..=1.0).limited(0.0, 1.0)
            "Where the rings stop, as a share of the largest circle that fits."
    }
    Ink Shared {
        InkAmount "ink_amount" "Ink amount" Plain (0.0, 0.0..=1.0).off_at_zero(1.0)
            "Turns light into ink on paper. 0 is off."
        InkGamma "ink_gamma" "Ink gamma" Plain (1.0, 0.25..=4.0).limited(0.05, 20.0)
            "Above 1, mid-tones lean towards the paper."
        InkHue "ink_hue" "Ink hue" Plain (0.0, 0.0..=1.0).without_fallback()
            "Hue of the ink, which white becomes, in turns."
        InkSat "ink_sat" "Ink saturation" Plain (0.0, 0.0..=1.0).without_fallback()
            "Saturation of the ink."
        InkBright "ink_bright" "Ink light" Plain (0.0, 0.0..=1.0).without_fallback()
            "Brightness of the ink."
        PaperHue "paper_hue" "Paper hue" Plain (0.0, 0.0..=1.0).without_fallback()
            "Hue of the paper, which black becomes, in turns."
        PaperSat "paper_sat" "Paper saturation" Plain (0.0, 0.0..=1.0).without_fallback()
            "Saturation of the paper."
        PaperBright "paper_bright" "Paper light" Plain (1.0, 0.0..=1.0).without_fallback()
            "Brightness of the paper."
    }
    Layer OfLayer {
        Mix "mix" "Mix" Plain (1.0, 0.0..=1.0).limited(0.0, 1.0)
            "How much of a layer that joins over is blended in. It keeps running at 0. It is written in [layer]."
    }
    Unused PerEmitter {
        PaletteContour "palette_contour" "Contour" Plain (0.0, 0.0..=1.0)
            "Accepted, and does nothing to an emitter."
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_has_the_engines_34_scene_params_and_50_shared_ones() {
        let count = |sharing| Param::ALL.iter().filter(|param| param.spec().sharing == sharing).count();
        assert_eq!([Sharing::PerEmitter, Sharing::Shared].map(count), [34, 50]);
    }

    #[test]
    fn labels_are_unique_and_defaults_are_on_their_sliders() {
        for param in Param::ALL {
            assert_eq!(Param::ALL.iter().filter(|other| other.label() == param.label()).count(), 1, "{param:?}");
            assert!(param.spec().slider.contains(&param.spec().default), "{param:?}");
        }
    }
}
